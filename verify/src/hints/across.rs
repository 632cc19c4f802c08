//! Bugs that show only across scripts, most of them the missing half of a pair.

use std::collections::{HashMap, HashSet};

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::model::{Operand, Project};

use super::Site;
use super::within::is_endless;
use crate::play::Slider;
use crate::results::Bug;

type Found<'a> = Vec<(Site<'a>, Bug)>;

struct Index<'a> {
    project: &'a Project,
    by_opcode: HashMap<Opcode, Vec<Site<'a>>>,
}

pub(super) fn find<'a>(project: &'a Project, sites: &[Site<'a>]) -> Found<'a> {
    let mut index = Index { project, by_opcode: HashMap::new() };
    sites.iter().for_each(|&site| index.by_opcode.entry(site.opcode).or_default().push(site));
    let unasked = index.all(&[Answer]).next().filter(|_| !index.has(Ask));
    let mut found = [
        index.messages(),
        index.backdrops(),
        index.clones(),
        index.hidden(),
        index.never_reset(),
        index.names_as_text(sites),
        index.pen(),
        index.custom_blocks(),
        index.missing(),
    ]
    .concat();
    found.extend(unasked.map(|site| (site, Bug::AnswerWithoutAsk)));
    // One sprite's mistake with one name is said once.
    let mut said = HashSet::new();
    found.retain(|(site, bug)| said.insert((site.owner, bug.clone())));
    found
}

impl<'a> Index<'a> {
    fn all(&self, opcodes: &[Opcode]) -> impl Iterator<Item = Site<'a>> {
        opcodes.iter().filter_map(|opcode| self.by_opcode.get(opcode)).flatten().copied()
    }

    fn has(&self, opcode: Opcode) -> bool {
        self.by_opcode.contains_key(&opcode)
    }

    fn owners(&self, opcodes: &[Opcode]) -> HashSet<usize> {
        self.all(opcodes).map(|it| it.owner).collect()
    }

    /// In lower case. `None` if one is computed, and so may be any.
    fn choices(&self, opcodes: &[Opcode]) -> Option<HashSet<String>> {
        self.all(opcodes).map(|site| Some(site.choice()?.to_lowercase())).collect()
    }

    /// The blocks whose choice is none of those of the others. A hat with nothing below it harms nobody.
    fn unmatched(&self, own: &[Opcode], others: &[Opcode], bug: fn(String) -> Bug) -> Found<'a> {
        let Some(others) = self.choices(others) else { return Vec::new() };
        let sites = self.all(own).filter(|site| site.id != site.hat.0 || site.block.next.is_some());
        let named = sites.filter_map(|site| Some((site, site.choice()?)));
        let alone = named.filter(|(_, name)| !others.contains(&name.to_lowercase()));
        alone.map(|(site, name)| (site, bug(name))).collect()
    }

    fn messages(&self) -> Found<'a> {
        let (senders, hats) = ([Broadcast, BroadcastAndWait], [WhenReceived]);
        let unsent = self.unmatched(&hats, &senders, Bug::MessageNeverSent);
        [unsent, self.unmatched(&senders, &hats, Bug::MessageNeverReceived)].concat()
    }

    fn backdrops(&self) -> Found<'a> {
        let switches = [SwitchBackdrop, SwitchBackdropAndWait];
        let costumes = self.project.stage().map_or(&[][..], |stage| &stage.costumes);
        let is_by_name =
            |choice: &String| costumes.iter().any(|it| it.name.to_lowercase() == *choice);
        let are_named = self.choices(&switches).is_some_and(|all| all.iter().all(is_by_name));
        if !are_named || self.has(NextBackdrop) {
            return Vec::new();
        }
        self.unmatched(&[WhenBackdropSwitches], &switches, Bug::BackdropNeverShown)
    }

    /// The indices of the sprites that may get clones.
    fn cloned(&self) -> HashSet<usize> {
        let cloned = self.all(&[CreateClone]).flat_map(|site| {
            let (choice, targets) = (site.choice(), self.project.targets.iter().enumerate());
            targets.filter(move |(index, target)| match choice.as_deref() {
                // A clone cannot make the first one.
                Some("_myself_") => *index == site.owner && !site.is_under(WhenStartAsClone),
                name => name.is_none_or(|name| target.name == name),
            })
        });
        cloned.map(|(index, _)| index).collect()
    }

    fn clones(&self) -> Found<'a> {
        let (cloned, hats) = (self.cloned(), self.all(&[WhenStartAsClone]));
        let idle = hats.filter(|hat| hat.block.next.is_some() && !cloned.contains(&hat.owner));
        idle.map(|hat| (hat, Bug::CloneNeverMade)).collect()
    }

    fn hidden(&self) -> Found<'a> {
        let excused = &self.owners(&[Show, PenDown, PenStamp, WhenStartAsClone]) | &self.cloned();
        let meant_to_show = self.owners(&[
            WhenSpriteClicked,
            SayForSeconds,
            ThinkForSeconds,
            NextCostume,
            GlideToXy,
            MoveSteps,
        ]);
        // A helper hides as the flag is clicked, and then keeps to data.
        let is_helper = |site: &Site| {
            let mut first = site.at(site.hat.0).into_iter().flat_map(Site::onwards).skip(1);
            site.is_under(WhenFlagClicked)
                && first.next().is_some_and(|it| it.id == site.id)
                && !meant_to_show.contains(&site.owner)
        };
        let lost = self
            .all(&[Hide])
            .filter(|it| !it.target.is_stage && !excused.contains(&it.owner) && !is_helper(it));
        lost.map(|site| (site, Bug::HiddenForGood)).collect()
    }

    fn pen(&self) -> Found<'a> {
        let drawing = self.owners(&[PenDown, PenStamp]);
        let lifted = self.all(&[PenUp]).filter(|it| !drawing.contains(&it.owner));
        let marks = self.all(&[PenDown, PenStamp]).take(1).filter(|_| !self.has(PenClear));
        let lifted = lifted.map(|site| (site, Bug::PenNeverDown));
        lifted.chain(marks.map(|site| (site, Bug::PenNeverErased))).collect()
    }

    fn custom_blocks(&self) -> Found<'a> {
        let (mut found, mut endless) = (Vec::new(), HashMap::new());
        for hat in self.all(&[Definition]) {
            let is_endless = hat.onwards().last().is_some_and(is_endless);
            if endless.insert((hat.owner, hat.label()), is_endless).is_some() {
                found.push((hat, Bug::BlockDefinedTwice));
            }
        }
        let calls = self.all(&[Call]).filter(|it| it.block.next.is_some());
        let calls = calls.filter(|it| endless.get(&(it.owner, it.label())) == Some(&true));
        found.extend(calls.map(|site| (site, Bug::CallNeverReturns)));
        found
    }

    /// Menus that still name a sprite, costume or sound that was deleted.
    fn missing(&self) -> Found<'a> {
        let is_missing = |site: &Site| {
            // Scratch also takes a number, and has words of its own, such as `_mouse_`.
            let is_name = |it: &String| {
                !it.starts_with('_') && it.parse::<f64>().is_err() && !it.ends_with(" costume")
            };
            site.choice().filter(is_name).is_some_and(|name| match site.opcode {
                SwitchCostume => site.target.costumes.iter().all(|it| it.name != name),
                StartSound | PlaySoundUntilDone => {
                    site.target.sounds.iter().all(|it| it.name != name)
                }
                _ => self.project.targets.iter().all(|it| it.name != name),
            })
        };
        let menus = [
            SwitchCostume,
            StartSound,
            PlaySoundUntilDone,
            Touching,
            DistanceTo,
            GoTo,
            PointTowards,
            CreateClone,
        ];
        self.all(&menus).filter(is_missing).map(|site| (site, Bug::ChoiceMissing)).collect()
    }

    /// The variable that a block names, as its owner's index and its name.
    fn variable(&self, site: &Site, name: String) -> (usize, String) {
        let is_own = site.target.variables.values().any(|it| it.name == name);
        (if is_own { site.owner } else { 0 }, name)
    }

    fn never_reset(&self) -> Found<'a> {
        let named = |site: Site<'a>| Some((site, self.variable(&site, site.choice()?)));
        // Any message or custom block may come from the flag.
        let by_hand = [WhenKeyPressed, WhenSpriteClicked, WhenStageClicked];
        let scope = |site: &Site<'a>| {
            by_hand.iter().any(|&hat| site.is_under(hat)).then_some((site.owner, site.hat.0))
        };
        let set = self.all(&[SetVariable, ForEach]).filter_map(named);
        let set: HashSet<_> = set.map(|(site, it)| (it, scope(&site))).collect();
        let sliders = self.project.monitors.iter().filter_map(|it| Slider::of(self.project, it));
        let mut kept: HashSet<String> = sliders.map(|slider| slider.variable).collect();
        let all = self.project.targets.iter().flat_map(|target| target.variables.values());
        kept.extend(all.filter(|variable| variable.is_cloud).map(|variable| variable.name.clone()));
        let mut changes: Vec<_> = self.all(&[ChangeVariable]).filter_map(named).collect();
        changes.retain(|(site, it)| {
            // Each clone starts with its parent's.
            let is_of_clone = it.0 == site.owner && site.is_under(WhenStartAsClone);
            !is_of_clone
                && !kept.contains(&it.1)
                && [None, scope(site)].iter().all(|&scope| !set.contains(&(it.clone(), scope)))
        });
        changes.into_iter().map(|(site, (_, name))| (site, Bug::NeverReset(name))).collect()
    }

    fn names_as_text(&self, sites: &[Site<'a>]) -> Found<'a> {
        let operands =
            sites.iter().flat_map(|site| site.block.inputs.values().filter_map(|it| it.active()));
        let mut read = HashSet::new();
        for operand in operands {
            if let Operand::Variable(variable) = operand {
                read.insert(variable.name.as_str());
            }
        }
        let mut found = Vec::new();
        let blocks = [Equals, LessThan, GreaterThan, Say, SayForSeconds, Think, ThinkForSeconds];
        for site in self.all(&blocks) {
            let typed: Vec<_> =
                site.opcode.slots().iter().map(|it| site.constant(it.name)).collect();
            let scope = [Some(site.target), self.project.stage()].into_iter().flatten();
            let known = |text: &&String| {
                text.parse::<f64>().is_err()
                    && scope.clone().any(|it| it.variables.values().any(|it| it.name == **text))
            };
            let Some(name) = typed.iter().flatten().find(known) else { continue };
            // A word can be compared with a variable or be said, and still happen to be a name.
            let is_mistake = match site.opcode {
                Equals => typed.iter().all(Option::is_some),
                LessThan | GreaterThan => true,
                _ => !read.contains(name.as_str()),
            };
            found.extend(is_mistake.then(|| (site, Bug::NameAsText(name.clone()))));
        }
        found
    }
}
