//! Likely bugs: scripts that Scratch runs, and that can hardly do what their author meant.

mod across;
mod by_running;
mod within;

use scratchproof_engine::instruments::BlockName;
use scratchproof_sb3::catalogue::{Opcode, Shape};
use scratchproof_sb3::model::{Block, Project, Target};
use scratchproof_sb3::source_map::Origin;

use crate::Sb3;
use crate::play::{LOOPS, Places};
use crate::results::{Bug, Hint};

const MOST_HINTS: usize = 100;

/// A block that we know, in a script that can start.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The target's index in the project.
    pub owner: usize,
    pub target: &'a Target,
    pub id: &'a str,
    pub block: &'a Block,
    pub opcode: Opcode,
    /// The top of its script.
    hat: (&'a str, &'a Block),
}

impl<'a> Site<'a> {
    /// The top block of each script, with no true opcode yet: [`at`](Self::at) gives that.
    pub fn tops(project: &'a Project) -> impl Iterator<Item = Self> {
        project.targets.iter().enumerate().flat_map(|(owner, target)| {
            let opcode = Opcode::WhenFlagClicked;
            let site = move |hat @ (id, block)| Site { owner, target, id, block, opcode, hat };
            target.scripts().map(site)
        })
    }

    pub fn name(self) -> BlockName {
        (self.owner, self.id.to_owned())
    }

    /// All the blocks of its script.
    pub fn script(self) -> impl Iterator<Item = Self> {
        self.target.blocks_from(self.hat.0).into_iter().filter_map(move |it| self.at(it.0))
    }

    /// Of the custom block that it calls or defines.
    pub fn label(self) -> Option<&'a str> {
        self.inside("custom_block").unwrap_or(self).block.mutation.as_ref()?.proccode()
    }

    pub fn takes_time(self) -> bool {
        within::LASTING.contains(&self.opcode) || LOOPS.contains(&self.opcode)
    }

    pub fn at(self, id: &'a str) -> Option<Self> {
        let block = self.target.block(id)?;
        Some(Site { id, block, opcode: Opcode::from_name(&block.opcode)?, ..self })
    }

    pub fn inside(self, slot: &str) -> Option<Self> {
        self.at(self.block.input(slot)?.block_id()?)
    }

    pub fn next(self) -> Option<Self> {
        self.at(self.block.next.as_deref()?)
    }

    /// It and the commands below it.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |site| site.next()).take(self.target.blocks.len())
    }

    /// What a slot holds, unless that is computed.
    pub fn constant(self, slot: &str) -> Option<String> {
        self.target.constant(self.block, slot)
    }

    /// The same of its first slot.
    pub fn choice(self) -> Option<String> {
        self.constant(self.opcode.slots().first()?.name)
    }

    fn is_under(self, hat: Opcode) -> bool {
        self.hat.1.opcode == hat.name()
    }
}

/// In the order of the sprites. A comment with a rule's name silences it for that block's script, or
/// for the sprite if it is on no block.
pub fn hints(file: &Sb3) -> Vec<Hint> {
    let (mut sites, mut found) = (Vec::new(), Vec::new());
    for top in Site::tops(file.project()) {
        let all: Vec<_> = top.script().collect();
        let is_command = |it: &&Site| matches!(it.opcode.shape(), Shape::Stack | Shape::Cap);
        match top.at(top.id).filter(|top| top.opcode.shape() != Shape::Hat) {
            // A single block that lies about is more likely being tried out.
            Some(top) => {
                found.extend(all.iter().filter(is_command).nth(1).map(|_| (top, Bug::NoHat)))
            }
            None => sites.extend(all),
        }
    }
    found.extend(across::find(file.project(), &sites));
    found.extend(by_running::find(file, &sites));
    for (site, bug) in within::find(&sites) {
        // A name typed as text says more than that both sides are typed.
        let is_named = |(other, _): &(Site, Bug)| (other.owner, other.id) == (site.owner, site.id);
        if bug != Bug::ComparesConstants || !found.iter().take(MOST_HINTS).any(is_named) {
            found.push((site, bug));
        }
    }
    found.retain(|(site, bug)| {
        // In source a body is empty on purpose, or because the optimiser emptied it.
        let is_authors =
            |it: Origin| (it.is_authors || site.id == site.hat.0) && *bug != Bug::EmptyBody;
        file.origin(site.owner, site.id).is_none_or(is_authors) && !is_silenced(site, bug)
    });
    found.sort_by_key(|(site, _)| (site.owner, site.target.blocks.get_index_of(site.id)));
    let mut places = Places::new(file);
    let hint = |(site, bug): (Site, Bug)| {
        let mut place = places.of(&site.name());
        place.script = places.of(&(site.owner, site.hat.0.to_owned())).block;
        Hint { bug, place, block: site.name() }
    };
    found.into_iter().take(MOST_HINTS).map(hint).collect()
}

fn is_silenced(site: &Site, bug: &Bug) -> bool {
    let mut comments = site.target.comments.values().filter(|it| it.text.contains(bug.rule()));
    comments.any(|comment| {
        let is_in_script =
            |id: &String| site.target.blocks_from(site.hat.0).iter().any(|it| it.0 == id);
        comment.block_id.as_ref().is_none_or(is_in_script)
    })
}
