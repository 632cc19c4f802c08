//! What one block may mean to someone who watches the stage.

use scratchproof_sb3::catalogue::Opcode::*;
use scratchproof_sb3::model::{Operand, Project, Target};
use scratchproof_sb3::source_map::is_generated;

use super::behaviours::Way;
use crate::hints::Site;
use crate::results::{Cue, Deed, Effect, Trend};

/// Of the ways to make one condition true, or to state one effect.
const MOST_WAYS: usize = 4;

pub(super) struct Reader<'a> {
    /// The variables on the stage, or all if none is. The others are the model's own business.
    shown: Vec<&'a str>,
    backdrops: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(project: &'a Project) -> Self {
        let all = project.targets.iter().flat_map(|target| &target.variables);
        let mut all: Vec<_> = all.filter(|(id, _)| !is_generated(id)).collect();
        let is_shown = |id: &String| project.monitors.iter().any(|it| it.visible && it.id == *id);
        if all.iter().any(|(id, _)| is_shown(id)) {
            all.retain(|(id, _)| is_shown(id));
        }
        let backdrops = project.stage().into_iter().flat_map(|stage| &stage.costumes);
        Reader {
            shown: all.into_iter().map(|(_, it)| it.name.as_str()).collect(),
            backdrops: backdrops.map(|it| it.name.as_str()).collect(),
        }
    }

    pub fn cloned_by(site: Site) -> Option<String> {
        site.choice().map(|it| if it == "_myself_" { site.target.name.clone() } else { it })
    }

    pub fn cue_of_hat(hat: Site) -> Option<Cue> {
        match hat.opcode {
            WhenKeyPressed => key(hat),
            WhenSpriteClicked | WhenStageClicked => Some(Cue::Click(sprite_of(hat))),
            _ => None,
        }
    }

    /// Each list of cues, given or held back, may give the condition this value. An empty one leaves that to the run.
    pub fn cues(&self, condition: Option<Site>, is_true: bool) -> Vec<Vec<(Cue, bool)>> {
        let Some(site) = condition else { return vec![Vec::new()] };
        let side = |slot: &str| self.cues(site.inside(slot), is_true);
        let mut ways = match (site.opcode, is_true) {
            (Not, _) => self.cues(site.inside("OPERAND"), !is_true),
            (Or, true) | (And, false) => [side("OPERAND1"), side("OPERAND2")].concat(),
            (And | Or, _) => {
                let second = side("OPERAND2").swap_remove(0);
                side("OPERAND1").into_iter().map(|first| [first, second.clone()].concat()).collect()
            }
            _ => vec![Vec::from_iter(self.cue(site).map(|it| (it, is_true)))],
        };
        ways.truncate(MOST_WAYS);
        ways
    }

    fn cue(&self, site: Site) -> Option<Cue> {
        match site.opcode {
            KeyPressed => key(site),
            MouseDown => Some(Cue::MouseDown),
            Touching => touch(site),
            TouchingColour => Some(Cue::Colour(sprite_of(site)?, site.choice()?)),
            Equals => self.comparison(site, 0.0),
            LessThan => self.comparison(site, -1.0),
            GreaterThan => self.comparison(site, 1.0),
            _ => None,
        }
    }

    /// It holds if the left side is the right side and `excess`.
    fn comparison(&self, site: Site, excess: f64) -> Option<Cue> {
        let (slot, text, excess) = match site.constant("OPERAND2") {
            Some(text) => ("OPERAND1", text, excess),
            None => ("OPERAND2", site.constant("OPERAND1")?, -excess),
        };
        let number = text.parse::<f64>().ok().map(|it| it + excess);
        if let Some(Operand::Variable(variable)) = site.block.input(slot) {
            let name = self.shown.iter().find(|it| **it == variable.name)?;
            return Some(Cue::Reaches((*name).to_owned(), number?));
        }
        let reporter = site.inside(slot)?;
        match reporter.opcode {
            Answer => Some(Cue::Answer(number.map_or(text, |it| it.to_string()))),
            DistanceTo if excess < 0.0 => touch(reporter),
            _ => None,
        }
    }

    /// Ways to state what a command does, the best first.
    pub fn effects(&self, site: Site, way: &Way) -> Vec<Effect> {
        let own = |deed, name| Effect { name, ..effect(site, deed) };
        let general = |deed, name| Effect { sprite: None, ..own(deed, name) };
        let clones = |trend| Effect { trend, ..own(Deed::Clones, None) };
        let (choice, is_start) = (site.choice(), way.is_setting_up && way.through.is_empty());
        let is_shown = self.shown.iter().any(|it| Some(*it) == choice.as_deref());
        vec![match site.opcode {
            Say | SayForSeconds | Think | ThinkForSeconds => match (choice, way.cues.last()) {
                (None, Some(Cue::Answer(answer))) => {
                    return vec![own(Deed::Echoes, Some(answer.clone())), own(Deed::Speaks, None)];
                }
                (Some(words), _) if words.is_empty() => return Vec::new(),
                _ => own(Deed::Speaks, None),
            },
            // A condition knows a backdrop only by its name.
            SwitchBackdrop | SwitchBackdropAndWait | NextBackdrop if !way.is_setting_up => {
                let named = self.backdrops.iter().find(|it| Some(**it) == choice.as_deref());
                let names = named.map_or(&self.backdrops[..], std::slice::from_ref).iter();
                let backdrop = |&name: &&str| general(Deed::Backdrop, Some(name.to_owned()));
                return names.take(MOST_WAYS).map(backdrop).collect();
            }
            Ask => general(Deed::Asks, None),
            StartSound | PlaySoundUntilDone if choice.is_some() => own(Deed::Plays, choice),
            PenDown | PenStamp => own(Deed::Draws, None),
            Stop if choice.as_deref() == Some("all") => general(Deed::Stops, None),
            CreateClone => Effect { sprite: Reader::cloned_by(site), ..clones(Trend::Up) },
            DeleteClone => clones(Trend::Down),
            SetVariable | ChangeVariable if !is_shown => return Vec::new(),
            SetVariable if is_start && amount(site) == Some(0.0) => general(Deed::Zeroes, choice),
            SetVariable => general(if is_start { Deed::Resets } else { Deed::Variable }, choice),
            ChangeVariable => Effect { trend: trend(site), ..general(Deed::Variable, choice) },
            _ if site.target.visible == Some(false) && !can_show(site.target) => return Vec::new(),
            _ => return pose(site, way),
        }]
    }
}

fn pose(site: Site, way: &Way) -> Vec<Effect> {
    use Deed::{Approaches, Costume, Faces, Look, Position, Visible, Wears, X, Y};
    use Trend::{Down, Up};
    let signed = |deed, trend| Effect { trend, ..effect(site, deed) };
    let named = |deed, name| Effect { name, ..effect(site, deed) };
    let or =
        |exact: Option<Effect>, loose| exact.into_iter().chain([effect(site, loose)]).collect();
    let in_script = |opcode| site.script().find(|it| it.opcode == opcode);
    // Which way a sprite walks or turns is its author's choice, unless a key steers it.
    let is_steered = matches!(way.cues.last(), Some(Cue::Key(key)) if key.ends_with("arrow"));
    let gets_ready = way.is_setting_up || site.next().is_some_and(|it| it.opcode == WaitUntil);
    match site.opcode {
        MoveSteps => match in_script(PointTowards).and_then(goal) {
            None if is_steered => {
                let ways = [(X, Up), (X, Down), (Y, Up), (Y, Down), (Position, Trend::Any)];
                ways.map(|(deed, trend)| signed(deed, trend)).into()
            }
            goal => or(goal.map(|it| named(Approaches, it)), Position),
        },
        ChangeX => or(amount(site).map(|_| signed(X, trend(site))), Position),
        ChangeY => or(amount(site).map(|_| signed(Y, trend(site))), Position),
        TurnRight | TurnLeft => {
            let trend = if (site.opcode == TurnRight) == (trend(site) == Up) { Up } else { Down };
            or(is_steered.then(|| signed(Deed::Direction, trend)), Deed::Direction)
        }
        NextCostume => or(None, Costume),
        ChangeSize => vec![signed(Deed::Size, trend(site))],
        // Where and how a sprite starts is no part of a task.
        _ if gets_ready && !matches!(site.opcode, ChangeEffect | GlideTo | GlideToXy) => Vec::new(),
        ChangeEffect | SetEffect => vec![named(Look, site.choice().map(|it| it.to_lowercase()))],
        GoTo | GoToXy | GlideTo | GlideToXy | SetX | SetY => {
            or(goal(site).map(|it| named(Approaches, it)), Position)
        }
        PointTowards | PointInDirection if in_script(MoveSteps).is_none() => {
            or(goal(site).map(|it| named(Faces, it)), Deed::Direction)
        }
        // A project that was saved in that costume shows no change.
        SwitchCostume => vec![effect(site, Costume), named(Wears, site.choice())],
        SetSize => or(None, Deed::Size),
        Show => vec![signed(Visible, Up)],
        Hide => vec![signed(Visible, Down)],
        _ => Vec::new(),
    }
}

pub(super) fn effect(site: Site, deed: Deed) -> Effect {
    Effect { sprite: sprite_of(site), deed, name: None, trend: Trend::Any }
}

pub(super) fn can_show(sprite: &Target) -> bool {
    sprite.all_blocks().any(|(_, block)| block.opcode == Show.name())
}

fn sprite_of(site: Site) -> Option<String> {
    (!site.target.is_stage).then(|| site.target.name.clone())
}

fn key(site: Site) -> Option<Cue> {
    site.choice().map(|key| Cue::Key(if key == "any" { "space".to_owned() } else { key }))
}

fn touch(site: Site) -> Option<Cue> {
    let (sprite, other) = (sprite_of(site)?, site.choice()?);
    Some(match other.as_str() {
        "_mouse_" => Cue::Hover(sprite),
        "_edge_" => Cue::Edge(sprite),
        _ => Cue::Touch(sprite, other),
    })
}

fn last_slot(site: Site) -> Option<String> {
    site.constant(site.opcode.slots().last()?.name)
}

/// The sprite that a block heads for, or `Some(None)` for the mouse.
fn goal(site: Site) -> Option<Option<String>> {
    let name = last_slot(site).filter(|_| matches!(site.opcode, GoTo | GlideTo | PointTowards))?;
    (name != "_random_").then(|| (name != "_mouse_").then_some(name))
}

fn amount(site: Site) -> Option<f64> {
    last_slot(site)?.parse().ok()
}

fn trend(site: Site) -> Trend {
    amount(site).map_or(Trend::Any, |it| if it < 0.0 { Trend::Down } else { Trend::Up })
}
