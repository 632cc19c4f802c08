//! Paths as a scenario file: one that fails at a broken rule, or a suite that expects what was seen.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use scratchproof_engine::instruments::{Selection, Sighting, Targets};
use scratchproof_sb3::source_map::is_generated;

use super::archive::Archive;
use super::shrink::{merged, shrink};
use super::{Harness, Route, Stop, commands_run};
use crate::play::{Move, Session, in_toml};
use crate::{Result, Scalar};

/// What the shrinking of all of a suite's checks may play.
const FRAMES_FOR_SHRINKING: u64 = 300_000;
/// A check looks at the project about this often at most, so that it can still be read.
const MOST_LOOKS: usize = 12;
/// Of one sprite's data, or of speech, in one look.
const MOST_FACTS: usize = 12;
const LONGEST_TEXT: usize = 200;
const LONGEST_LIST: usize = 12;

/// The steps as a file has them. No draws at the start need no step, unless other draws follow.
pub(super) fn steps(path: &Route) -> Vec<String> {
    let moves = merged(path.moves.clone());
    let is_needless = matches!(&moves[..], [Move::Draws(none), ..] if none.is_empty())
        && !matches!(moves.get(1), Some(Move::Draws(_)));
    moves[usize::from(is_needless)..].iter().map(Move::to_string).collect()
}

pub(super) fn check(name: &str, seed: u64, rules: &str, steps: &[String]) -> String {
    let steps: String = steps.iter().map(|step| format!("  {step},\n")).collect();
    let name = in_toml(&name.into());
    format!("\n[[check]]\nname = {name}\nseeds = [{seed}]\n{rules}steps = [\n{steps}]\n")
}

/// A few checks that together reach every command which the archive has a path to.
pub(super) fn suite(harness: &Harness, archive: &Archive, patient: &Harness) -> Result<String> {
    let moments: IndexSet<usize> = archive.commands.iter().flatten().map(|it| it.1).collect();
    let mut candidates = Vec::new();
    for moment in moments.into_iter().chain((!archive.moments.is_empty()).then_some(0)) {
        let path = archive.path(moment);
        let commands: BTreeSet<usize> = commands_run(&mut patient.replay(&path)?.0)?.collect();
        candidates.push((path, commands));
    }
    let mut chosen: Vec<(Route, BTreeSet<usize>)> = Vec::new();
    while let Some((best, _)) = candidates.iter().enumerate().rev().max_by_key(|(_, it)| it.1.len())
    {
        let (path, commands) = candidates.swap_remove(best);
        candidates.iter_mut().for_each(|(_, others)| others.retain(|it| !commands.contains(it)));
        candidates.retain(|(_, others)| !others.is_empty());
        chosen.push((path, commands));
    }
    let (mut text, frames) = (String::new(), FRAMES_FOR_SHRINKING / chosen.len().max(1) as u64);
    for (index, (path, commands)) in chosen.into_iter().enumerate() {
        let serves = |session: &mut Session, stop: Option<Stop>| {
            Ok(stop.is_none() && commands.is_subset(&commands_run(session)?.collect()))
        };
        let path = shrink(harness, path, frames, serves)?;
        let targets = &harness.runner.file().project().targets;
        let sprites: BTreeSet<_> =
            harness.named(commands.iter().copied())?.into_iter().map(|it| it.0).collect();
        let sprites: Vec<_> =
            sprites.iter().take(4).map(|&sprite| targets[sprite].name.as_str()).collect();
        let name = format!("Game {}, for blocks of {}", index + 1, sprites.join(", "));
        text += &check(&name, path.seed, "", &with_expectations(patient, &path)?);
    }
    Ok(text)
}

fn with_expectations(harness: &Harness, path: &Route) -> Result<Vec<String>> {
    let mut session = harness.start(path.seed)?;
    let mut observer = Observer::default();
    let Ok(rest) = harness.begin(&mut session, &path.moves) else { return Ok(Vec::new()) };
    let first =
        Route { seed: path.seed, moves: path.moves[..path.moves.len() - rest.len()].to_vec() };
    let mut lines = steps(&first);
    lines.extend(observer.look(&mut session)?);
    let stride = rest.len().div_ceil(MOST_LOOKS).max(1);
    let (mut looked_at, mut frame) = (0, session.frame());
    for (index, step) in rest.iter().enumerate() {
        if step.is_input() {
            observer.heard = session.said().len();
        }
        if harness.make(&mut session, step).is_err() {
            break;
        }
        lines.push(step.to_string());
        if session.frame() > frame && (index + 1 >= looked_at + stride || index + 1 == rest.len()) {
            (looked_at, frame) = (index + 1, session.frame());
            lines.extend(observer.look(&mut session)?);
        }
    }
    // What the last blocks did may show only a little later.
    let pause = Move::Wait(10);
    if harness.make(&mut session, &pause).is_ok() {
        let facts = observer.look(&mut session)?;
        lines.extend((!facts.is_empty()).then(|| pause.to_string()).into_iter().chain(facts));
    }
    Ok(lines)
}

/// Writes down what has changed since its last look.
#[derive(Default)]
struct Observer {
    /// By sprite, table and key.
    known: IndexMap<(Option<String>, &'static str, String), String>,
    /// The first speech that a `said` would still match, and that has not been written.
    heard: usize,
}

impl Observer {
    fn look(&mut self, session: &mut Session) -> Result<Vec<String>> {
        let whole = Selection::whole(Targets::All);
        let selection = Selection { items: 0..LONGEST_LIST, letters: LONGEST_TEXT + 1, ..whole };
        let mut all = session.player.snapshot(&selection)?.sightings;
        // Their names and values change with every edit of the source.
        for target in &session.player.file().project().targets {
            let is_own = |it: &&mut Sighting| {
                it.state.is_stage == target.is_stage && it.state.name == target.name
            };
            for Sighting { state, .. } in all.iter_mut().filter(is_own) {
                let (variables, lists) = (target.variables.iter(), target.lists.iter());
                for (_, own) in variables.filter(|(id, _)| is_generated(id)) {
                    state.variables.remove(&own.name);
                }
                for (_, own) in lists.filter(|(id, _)| is_generated(id)) {
                    state.lists.remove(&own.name);
                }
            }
        }
        let mut lines = Vec::new();
        for original in all.iter().filter(|it| !it.state.is_clone) {
            let state = &original.state;
            let clones = all.iter().filter(|it| it.state.is_clone && it.state.name == state.name);
            let shown =
                clones.clone().find(|it| !state.visible && it.state.visible).unwrap_or(original);
            let sprite = (!state.is_stage).then(|| state.name.clone());
            let mut facts = match sprite {
                Some(_) => pose(shown, clones.count()),
                None => self.scene(session, &state.costume),
            };
            facts.extend(data(shown));
            lines.extend(self.expectation(sprite, facts));
        }
        Ok(lines)
    }

    fn scene(&mut self, session: &Session, backdrop: &str) -> Vec<Fact> {
        let mut facts = vec![("", "backdrop".into(), in_toml(&backdrop.into()))];
        facts.push(("", "running".into(), session.is_running().to_string()));
        let question = session.question().and_then(|it| plain(&it.into()));
        facts.extend(question.map(|it| ("", "question".into(), it)));
        let mut said =
            session.said()[std::mem::replace(&mut self.heard, session.said().len())..].to_vec();
        said.dedup();
        let said: Vec<_> =
            said.iter().filter_map(|it| plain(&it.as_str().into())).take(MOST_FACTS).collect();
        self.known.swap_remove(&(None, "", "said".to_owned()));
        let in_order = format!("[{}]", said.join(", "));
        facts.extend((!said.is_empty()).then(|| ("", "said".into(), in_order)));
        facts
    }

    fn expectation(&mut self, sprite: Option<String>, facts: Vec<Fact>) -> Option<String> {
        let mut tables: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (table, key, value) in facts {
            let place = (sprite.clone(), table, key.clone());
            let has_room = tables.get(table).is_none_or(|keys| keys.len() < MOST_FACTS);
            if has_room && self.known.insert(place, value.clone()).as_ref() != Some(&value) {
                tables.entry(table).or_default().push(format!("{key} = {value}"));
            }
        }
        let tables = tables.iter().map(|(table, keys)| match *table {
            "" => keys.join(", "),
            _ => format!("{table} = {{ {} }}", keys.join(", ")),
        });
        let tables: Vec<_> = tables.collect();
        let sprite = sprite.map(|name| format!("sprite = {}, ", in_toml(&name.as_str().into())));
        (!tables.is_empty()).then(|| {
            format!("{{ expect = {{ {}{} }} }}", sprite.unwrap_or_default(), tables.join(", "))
        })
    }
}

/// The table that it goes in, if any, its key and its value.
type Fact = (&'static str, String, String);

fn pose(Sighting { state, .. }: &Sighting, clones: usize) -> Vec<Fact> {
    let bubble = state.bubble.as_ref().map_or("", |bubble| &bubble.1);
    let all = [
        ("visible", state.visible.into()),
        ("clones", Scalar::Number(clones as f64)),
        ("x", state.x.clone()),
        ("y", state.y.clone()),
        ("direction", state.direction.into()),
        ("size", state.size.into()),
        ("costume", state.costume.as_str().into()),
        ("bubble", bubble.into()),
    ];
    all.into_iter().filter_map(|(key, value)| Some(("", key.to_owned(), plain(&value)?))).collect()
}

fn data(Sighting { state, lengths, .. }: &Sighting) -> impl Iterator<Item = Fact> {
    let variables = state.variables.iter();
    let variables = variables.filter_map(|(name, it)| Some(("variables", key(name), plain(it)?)));
    let lists = state.lists.iter().map(|(name, items)| {
        let test = match items.iter().map(plain).collect::<Option<Vec<_>>>() {
            Some(all) if all.len() == lengths[name] => format!("[{}]", all.join(", ")),
            _ => format!("{{ length = {} }}", lengths[name]),
        };
        ("lists", key(name), test)
    });
    variables.chain(lists)
}

fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if is_bare { name.to_owned() } else { in_toml(&name.into()) }
}

/// A value for a condition, unless it is too long to be read.
fn plain(value: &Scalar) -> Option<String> {
    let text = in_toml(value);
    match *value {
        Scalar::Number(number) if number.abs() < 1e6 && text.len() > 9 => {
            Some(format!("{{ near = {number:.2}, within = 0.01 }}"))
        }
        _ => (text.encode_utf16().count() <= LONGEST_TEXT).then_some(text),
    }
}
