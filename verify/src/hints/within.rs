//! Bugs that show in one script.

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::catalogue::Shape;
use scratchproof_sb3::model::Operand;

use super::Site;
use crate::play::LOOPS;
use crate::results::Bug;

const SENSORS: [Opcode; 6] =
    [Touching, TouchingColour, ColourTouchingColour, KeyPressed, MouseDown, DistanceTo];
/// Beside loops, what may take time before the next block.
pub(super) const LASTING: [Opcode; 12] = [
    Wait,
    WaitUntil,
    GlideTo,
    GlideToXy,
    SayForSeconds,
    ThinkForSeconds,
    Ask,
    BroadcastAndWait,
    SwitchBackdropAndWait,
    PlaySoundUntilDone,
    PlayNote,
    Call,
];

pub(super) fn find<'a>(sites: &[Site<'a>]) -> Vec<(Site<'a>, Bug)> {
    let rules = [sensing_once, hole, constants, cut_off, broken_loop, recursion, stray_input];
    let more =
        [stuck, glides_blindly, key_jumps, overwritten, wrong_kind, twin_inputs, flag_deletes];
    let rules = [rules, more].concat();
    sites.iter().flat_map(|&site| rules.iter().filter_map(move |rule| rule(site))).collect()
}

fn sensing_once(hat: Site) -> Option<(Site, Bug)> {
    let at_once = hat.next().filter(|_| hat.opcode == WhenFlagClicked)?.onwards();
    let looks = |site: &Site| {
        let is_last = site.block.next.is_none() && matches!(site.opcode, GoTo | PointTowards);
        senses(*site, &SENSORS) || is_last && site.choice().is_some_and(|it| it == "_mouse_")
    };
    Some((at_once.take_while(|it| !it.takes_time()).find(looks)?, Bug::SensingWithoutLoop))
}

fn senses(site: Site, sensors: &[Opcode]) -> bool {
    let blocks = site.inside("CONDITION").map(|it| it.target.blocks_from(it.id));
    blocks.into_iter().flatten().any(|it| sensors.iter().any(|sensor| sensor.name() == it.1.opcode))
}

/// The commands right inside a loop.
fn loop_body(site: Site) -> impl Iterator<Item = Site> {
    let first = site.inside("SUBSTACK").filter(|_| LOOPS.contains(&site.opcode));
    first.into_iter().flat_map(Site::onwards)
}

fn hole(site: Site) -> Option<(Site, Bug)> {
    let lacks = |slot| site.block.input(slot).is_none();
    let bug = match site.opcode {
        If | IfElse | WaitUntil | RepeatUntil | While if lacks("CONDITION") => Bug::EmptyCondition,
        // An empty `repeat until` is a way to wait, and an empty half a way to say `not`.
        If | Forever | Repeat if lacks("SUBSTACK") => Bug::EmptyBody,
        IfElse if lacks("SUBSTACK") && lacks("SUBSTACK2") => Bug::EmptyBody,
        _ => return None,
    };
    Some((site, bug))
}

fn constants(site: Site) -> Option<(Site, Bug)> {
    matches!(site.opcode, Equals | LessThan | GreaterThan).then_some(())?;
    let typed = ["OPERAND1", "OPERAND2"].map(|slot| match site.block.input(slot) {
        Some(Operand::Literal(_, value)) => Some(value.to_string()),
        _ => None,
    });
    // These stand for false and true.
    let is_truth = |side: &Option<String>| matches!(side.as_deref(), Some("0" | "1"));
    (typed.iter().all(Option::is_some) && !typed.iter().all(is_truth))
        .then_some((site, Bug::ComparesConstants))
}

fn cut_off(site: Site) -> Option<(Site, Bug)> {
    let next = site.next().filter(|_| matches!(site.opcode, Say | Think))?;
    let clears = match next.opcode {
        Stop => next.choice()? == "all",
        DeleteClone => site.is_under(WhenStartAsClone),
        _ => false,
    };
    (clears && site.choice().is_none_or(|words| !words.is_empty()))
        .then_some((site, Bug::SpeechCutOff))
}

fn broken_loop(site: Site) -> Option<(Site, Bug)> {
    let last = loop_body(site).last()?;
    match last.opcode {
        Stop if matches!(last.choice()?.as_str(), "all" | "this script") => {
            Some((last, Bug::LoopEndsAtOnce))
        }
        Forever if site.opcode != Forever || site.inside("SUBSTACK")?.id != last.id => {
            Some((last, Bug::ForeverInLoop))
        }
        _ => None,
    }
}

/// A call of a custom block in its own top level, with nothing before it that could stop or wait.
fn recursion(hat: Site) -> Option<(Site, Bug)> {
    let label = hat.label().filter(|_| hat.opcode == Definition)?;
    let mut plain = hat.next()?.onwards().take_while(|it| {
        it.opcode == Call
            || !it.block.inputs.contains_key("SUBSTACK") && !LASTING.contains(&it.opcode)
    });
    let call = plain.find(|it| it.opcode == Call)?;
    (call.label()? == label).then_some((call, Bug::EndlessRecursion))
}

fn stray_input(site: Site) -> Option<(Site, Bug)> {
    let name = site.choice().filter(|_| site.opcode == Argument && !site.block.shadow)?;
    let prototype = site.at(site.hat.0)?.inside("custom_block");
    let names = prototype.and_then(|it| it.block.mutation.as_ref()?.items("argumentnames"));
    let is_known = names.into_iter().flatten().any(|known| known.to_string() == name);
    (!is_known).then_some((site, Bug::InputOutsideBlock(name)))
}

/// A loop senses something, and then never comes round to sense it again.
fn stuck(site: Site) -> Option<(Site, Bug)> {
    let branches =
        loop_body(site).filter(|it| matches!(it.opcode, If | IfElse) && senses(*it, &SENSORS));
    let mut lasts = branches.filter_map(|it| it.inside("SUBSTACK")?.onwards().last());
    Some((lasts.find(|it| is_endless(*it))?, Bug::ForeverInIf))
}

pub(super) fn is_endless(site: Site) -> bool {
    let ends = |it: Site| matches!(it.opcode, Stop | DeleteClone);
    site.opcode == Forever && !site.script().any(ends)
}

fn glides_blindly(site: Site) -> Option<(Site, Bug)> {
    let glide = loop_body(site).find(|it| matches!(it.opcode, GlideTo | GlideToXy))?;
    let secs: f64 = glide.choice()?.parse().ok()?;
    let looks = |it: Site| it.opcode == If && senses(it, &[Touching, TouchingColour]);
    // One that glides to a sprite means to look only once it is there.
    let passes_by = matches!(glide.constant("TO").as_deref(), Some("" | "_random_"));
    (secs >= 1.0 && passes_by && loop_body(site).any(looks))
        .then_some((glide, Bug::SensingInterrupted))
}

/// An arrow key's only block sets x or y to a small step.
fn key_jumps(hat: Site) -> Option<(Site, Bug)> {
    let set =
        hat.next().filter(|it| matches!(it.opcode, SetX | SetY) && it.block.next.is_none())?;
    let is_step = (1.0..=20.0).contains(&set.choice()?.parse::<f64>().ok()?.abs());
    (is_step && hat.opcode == WhenKeyPressed && hat.choice()?.ends_with("arrow"))
        .then_some((set, Bug::KeySetsPosition))
}

fn overwritten(site: Site) -> Option<(Site, Bug)> {
    let next = site.next()?;
    let is_undone = match (site.opcode, next.opcode) {
        // A plain `say` after another is how a program for a console prints.
        (Say | Think, SayForSeconds | ThinkForSeconds) => !site.choice()?.is_empty(),
        // A computed name may fit no costume, and the first is then the one that stays.
        (SwitchCostume, SwitchCostume) => next.choice().is_some(),
        _ => false,
    };
    is_undone.then_some((site, Bug::NeverSeen))
}

/// A true-or-false block stands for a sprite or a colour, or is compared with a word or a number.
fn wrong_kind(site: Site) -> Option<(Site, Bug)> {
    let [first, rest @ ..] = site.opcode.slots() else { return None };
    site.inside(first.name).filter(|it| it.opcode.shape() == Shape::Boolean)?;
    let is_wrong = match site.opcode {
        Touching | TouchingColour | DistanceTo | GoTo | PointTowards | KeyPressed => true,
        Equals => {
            let typed = site.constant(rest.first()?.name)?.to_lowercase();
            !matches!(typed.as_str(), "true" | "false" | "0" | "1")
        }
        _ => false,
    };
    is_wrong.then_some((site, Bug::WrongKindOfBlock))
}

fn twin_inputs(hat: Site) -> Option<(Site, Bug)> {
    let names = hat.inside("custom_block")?.block.mutation.as_ref()?.items("argumentnames")?;
    let has_twins = (1..names.len()).any(|it| names[..it].contains(&names[it]));
    has_twins.then_some((hat, Bug::InputNamedTwice))
}

fn flag_deletes(site: Site) -> Option<(Site, Bug)> {
    (site.opcode == DeleteClone && site.is_under(WhenFlagClicked))
        .then_some((site, Bug::DeleteWithoutClone))
}
