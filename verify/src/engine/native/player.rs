//! A machine as tools see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use scratchproof_sb3::catalogue::Opcode;

use super::list::List;
use super::machine::{Machine, STAGE, drawable};
use super::program::Program;
use super::value::Value;
use crate::engine::player::sealed::Sealed;
use crate::engine::{Prepared, input};
use crate::stage::Effect;
use crate::value::reported;
use crate::{
    BlockCount, Frame, Input, Picture, Player, Result, Scalar, Sensor, State, TargetState,
};

impl Prepared for Program {
    fn start(self: Arc<Self>, seed: u64) -> Result<Box<dyn Player>> {
        Ok(Box::new(Machine::new(self, seed)))
    }
}

impl Sealed for Machine {}

impl Player for Machine {
    fn send(&mut self, input: Input) -> Result<()> {
        match input {
            Input::GreenFlag => self.green_flag(),
            Input::KeyDown(key) => self.set_key(input::browser_key(&key)?, true),
            Input::KeyUp(key) => self.set_key(input::browser_key(&key)?, false),
            Input::Mouse { x, y, down } => self.set_mouse(input::client_position(x, y)?, down),
            Input::Answer(answer) => self.take_answer(&answer),
            Input::Broadcast(message) => {
                drop(self.start_hats(Opcode::WhenReceived, &message, None))
            }
        }
        self.settle(&Arc::clone(&self.program));
        Ok(())
    }

    fn step(&mut self) -> Result<Frame> {
        if self.failure.is_none() {
            self.output_bytes = 0;
            self.stopwatch.start();
            self.heap.deadline = self.stopwatch.deadline();
            self.run_frame(&Arc::clone(&self.program));
            self.heap.deadline = None;
            self.failure = self.failure.or(self.stopwatch.stop().err());
        }
        match self.failure {
            Some(limit) => Err(limit.into()),
            None => Ok(Frame {
                events: std::mem::take(&mut self.events),
                is_running: self.order.iter().any(|&slot| !self.threads[slot].is_killed),
                question: self.questions.front().map(|question| question.text.clone()),
            }),
        }
    }

    fn state(&mut self) -> Result<State> {
        let data = self.living_targets().map(|target| &self.targets[target]);
        Machine::check_reportable(data.flat_map(|target| {
            target.lists.iter().flat_map(List::items).chain(&target.variables)
        }))?;
        let mut layer_of = vec![0; self.targets.len()];
        self.layers.iter().enumerate().for_each(|(layer, &target)| layer_of[target] = layer);
        Ok(State {
            frame: self.frame,
            timer: self.timer(),
            answer: self.heap.string(self.answer),
            targets: self
                .living_targets()
                .map(|target| self.target_state(target, layer_of[target]))
                .collect(),
        })
    }

    fn variable(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Scalar>> {
        Ok(self
            .find(sprite, name, false)
            .map(|(target, index)| self.heap.export(self.targets[target].variables[index])))
    }

    fn list(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Vec<Scalar>>> {
        let Some((target, index)) = self.find(sprite, name, true) else { return Ok(None) };
        let list = &self.targets[target].lists[index];
        Machine::check_reportable(list.items().iter())?;
        Ok(Some(self.export_list(list)))
    }

    fn set_variable(&mut self, sprite: Option<&str>, name: &str, value: Scalar) -> Result<()> {
        let (target, index) = self
            .find(sprite, name, false)
            .ok_or_else(|| input::no_such_data("variable", sprite, name))?;
        self.targets[target].variables[index] = self.heap.import(&value);
        Ok(())
    }

    fn set_list(&mut self, sprite: Option<&str>, name: &str, items: Vec<Scalar>) -> Result<()> {
        let (target, index) = self
            .find(sprite, name, true)
            .ok_or_else(|| input::no_such_data("list", sprite, name))?;
        self.targets[target].lists[index] =
            List::new(items.iter().map(|item| self.heap.import(item)).collect());
        Ok(())
    }

    fn is_touching(&mut self, sprite: &str, sensor: &Sensor) -> Result<bool> {
        let sprite = self.original(Some(sprite)).ok_or_else(|| input::no_such_sprite(sprite))?;
        let choice = sensor.choice().map(|choice| self.heap.text(choice));
        let copies: Vec<_> = self.copies_of(sprite).collect();
        Ok(copies.into_iter().any(|target| match choice {
            Ok(choice) => self.touches(target, choice),
            Err(colour) => self.stage.touches_colour(drawable(target), colour, None),
        }))
    }

    fn screenshot(&mut self) -> Result<Picture> {
        for target in self.living_targets().collect::<Vec<_>>() {
            let bubble = &self.targets[target].bubble;
            if bubble.is_drawn {
                self.stage.set_bubble(
                    drawable(target) + 1,
                    drawable(target),
                    bubble.kind,
                    &bubble.text,
                );
            }
        }
        let state = self.state()?;
        Ok(self
            .stage
            .screenshot(&state, self.questions.front().map(|question| question.text.as_str())))
    }

    fn block_counts(&mut self) -> Result<Vec<BlockCount>> {
        // Two scripts can share a block in a damaged file.
        let mut sums = BTreeMap::new();
        for (block, &count) in
            self.program.counted.iter().zip(&self.block_counts).filter(|(_, count)| **count > 0)
        {
            *sums.entry(block.clone()).or_default() += count;
        }
        Ok(sums
            .into_iter()
            .map(|((target, block), blocks_run)| BlockCount { target, block, blocks_run })
            .collect())
    }

    fn set_work_budget(&mut self, work: u64) -> Result<()> {
        self.work_left = work.try_into().unwrap_or(i64::MAX);
        Ok(())
    }

    fn fork(&self) -> Option<Box<dyn Player>> {
        Some(Box::new(self.clone()))
    }
}

impl Machine {
    fn original(&self, sprite: Option<&str>) -> Option<usize> {
        sprite.map_or(Some(STAGE), |name| {
            Some(1 + self.program.sprites[1..].iter().position(|sprite| sprite.name == name)?)
        })
    }

    /// The target and the index in it.
    fn find(&self, sprite: Option<&str>, name: &str, is_list: bool) -> Option<(usize, usize)> {
        let target = self.original(sprite)?;
        let sprite = &self.program.sprites[target];
        let names = if is_list { &sprite.list_names } else { &sprite.variable_names };
        Some((target, names.iter().position(|known| known == name)?))
    }

    fn export_list(&self, list: &List) -> Vec<Scalar> {
        list.items().iter().map(|item| self.heap.export(*item)).collect()
    }

    fn target_state(&self, index: usize, layer: usize) -> TargetState {
        let (target, sprite) = (&self.targets[index], self.sprite_of(index));
        let effects =
            Effect::ALL.into_iter().zip(target.effects).filter(|(_, amount)| *amount != 0.0);
        let export = |value: &Value| self.heap.export(*value);
        TargetState {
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
                .map(|(effect, amount)| (effect.name().to_owned(), reported(amount.into())))
                .collect(),
            bubble: (!target.bubble.text.is_empty())
                .then(|| (target.bubble.kind, target.bubble.text.clone())),
            // Of two with one name, blocks find the first.
            variables: sprite
                .variable_names
                .iter()
                .cloned()
                .zip(target.variables.iter().map(export))
                .rev()
                .collect(),
            lists: sprite
                .list_names
                .iter()
                .cloned()
                .zip(target.lists.iter().map(|list| self.export_list(list)))
                .rev()
                .collect(),
        }
    }
}
