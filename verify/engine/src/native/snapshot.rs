//! Finds targets and their data by name, and reads a part of the state.

use std::collections::BTreeMap;

use super::heap::Spelling;
use super::machine::{Machine, STAGE, drawable};
use super::value::Value;
use crate::instruments::{Selection, Sighting, Snapshot, Targets, Who};
use crate::limits::Limit;
use crate::value::reported;
use crate::{Scalar, TargetState};
use scratchproof_stage::Effect;

/// The wanted names with their indices. Of two with one name, blocks find the first, so it is last.
fn chosen<'a>(
    names: &'a [String],
    wanted: Option<&'a [&str]>,
) -> impl Iterator<Item = (usize, &'a String)> + Clone {
    let candidates = if wanted.is_some_and(<[_]>::is_empty) { &[] } else { names };
    let all = candidates.iter().enumerate().rev();
    all.filter(move |(_, name)| wanted.is_none_or(|wanted| wanted.contains(&name.as_str())))
}

impl Machine {
    pub fn find_target(&self, who: Who) -> Option<usize> {
        let Some(name) = who.sprite else { return Some(STAGE) };
        let sprite = 1 + self.program.sprites[1..].iter().position(|sprite| sprite.name == name)?;
        self.targets.copies_of(sprite).find(|&copy| self.targets[copy].clone == who.clone)
    }

    /// The target and the index in it.
    pub fn find(&self, who: Who, name: &str, is_list: bool) -> Option<(usize, usize)> {
        let target = self.find_target(who)?;
        let sprite = self.sprite_of(target);
        let names = if is_list { &sprite.list_names } else { &sprite.variable_names };
        Some((target, names.iter().position(|known| known == name)?))
    }

    pub fn read(&self, selection: &Selection) -> Result<Snapshot, Limit> {
        let targets: Vec<usize> = match selection.targets {
            Targets::All => self.targets.living().collect(),
            Targets::Copies(name) => {
                let original = self.find_target(Who::original(Some(name)));
                original.into_iter().flat_map(|sprite| self.targets.copies_of(sprite)).collect()
            }
            Targets::One(who) => self.find_target(who).into_iter().collect(),
        };
        let values = targets.iter().flat_map(|&index| {
            let (target, sprite) = (&self.targets[index], self.sprite_of(index));
            let variables = chosen(&sprite.variable_names, selection.variables);
            let lists = chosen(&sprite.list_names, selection.lists);
            let items = lists.flat_map(move |(list, _)| self.items(index, list, selection));
            variables.map(|(variable, _)| &target.variables[variable]).chain(items)
        });
        self.check_reportable(values, selection.letters)?;
        let mut layer_of = vec![0; self.targets.len()];
        self.targets
            .layers()
            .iter()
            .enumerate()
            .for_each(|(layer, &target)| layer_of[target] = layer);
        let sighting = |&target: &usize| self.sighting(target, layer_of[target], selection);
        Ok(Snapshot {
            frame: self.time.frame,
            timer: self.timer(),
            answer: self.heap.string(self.globals.answer),
            sightings: targets.iter().map(sighting).collect(),
        })
    }

    fn items(&self, target: usize, list: usize, selection: &Selection) -> &[Value] {
        let items = self.targets[target].lists[list].items();
        items.get(selection.items.start..selection.items.end.min(items.len())).unwrap_or_default()
    }

    fn export_cut(&self, value: Value, letters: usize) -> Scalar {
        if value < Value::FIRST_PACKED {
            return self.heap.export(value);
        }
        let spelling = &mut Spelling::default();
        let units = self.heap.units(value, spelling);
        reported(Scalar::Text(String::from_utf16_lossy(&units[..letters.min(units.len())])))
    }

    fn sighting(&self, index: usize, layer: usize, selection: &Selection) -> Sighting {
        let (target, sprite) = (&self.targets[index], self.sprite_of(index));
        let effects = Effect::ALL.iter().zip(target.effects).filter(|(_, amount)| *amount != 0.0);
        let export = |value: &Value| self.export_cut(*value, selection.letters);
        let lists = chosen(&sprite.list_names, selection.lists);
        let lengths: BTreeMap<_, _> =
            lists.clone().map(|(list, name)| (name.clone(), target.lists[list].length())).collect();
        let state = TargetState {
            name: sprite.name.clone(),
            is_stage: index == STAGE,
            is_clone: index != target.sprite,
            x: reported(target.position[0].into()),
            y: reported(target.position[1].into()),
            direction: target.direction + 0.0,
            size: target.size + 0.0,
            visible: target.is_visible,
            costume: self.heap.string(sprite.name_of_costume[target.costume]),
            costume_number: target.costume + 1,
            layer,
            volume: target.volume + 0.0,
            effects: effects
                .map(|(effect, amount)| (<&str>::from(effect).to_owned(), reported(amount.into())))
                .collect(),
            bubble: (!target.bubble.text.is_empty())
                .then(|| (target.bubble.kind, target.bubble.text.clone())),
            variables: chosen(&sprite.variable_names, selection.variables)
                .map(|(variable, name)| (name.clone(), export(&target.variables[variable])))
                .collect(),
            lists: lists
                .map(|(list, name)| {
                    (name.clone(), self.items(index, list, selection).iter().map(export).collect())
                })
                .collect(),
        };
        let (moves, from) = target.last_move;
        Sighting {
            state,
            clone: target.clone,
            lengths,
            rotation_style: <&'static str>::from(target.rotation_style).into(),
            last_move: (moves > 0).then(|| (moves, from.map(|it| reported(it.into())))),
            is_draggable: target.is_draggable,
            drawable: drawable(index),
        }
    }
}
