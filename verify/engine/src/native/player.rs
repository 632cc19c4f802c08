//! A machine as tools see it.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use scratchproof_sb3::catalogue::Opcode;

use super::machine::threads::Status;
use super::machine::{Machine, drawable};
use super::program::Program;
use super::value::Value;
use super::writes::Datum;
use crate::instruments::{BlockName, Data, Instruments, Selection, Snapshot, Steering, Who};
use crate::page::{self, Page, Signal, Vm};
use crate::stopwatch::Stopwatch;
use crate::watch::{Edit, Recorder, Tally};
use crate::{Frame, Player, Prepared, Result, Scalar, Sensor, input};
use scratchproof_stage::Stage;

impl Prepared for Program {
    fn start(self: Arc<Self>, seed: u64) -> Result<Box<dyn Player>> {
        Ok(Box::new(Machine::new(self, seed)))
    }
}

impl Vm for Machine {
    fn signal(&mut self, signal: Signal) -> Result<()> {
        match signal {
            Signal::GreenFlag => self.green_flag(),
            Signal::Key { browser_key, is_down } => self.set_key(browser_key, is_down),
            Signal::Mouse { position, is_down, ends_drag } => {
                self.set_mouse(position, is_down, ends_drag)
            }
            Signal::StartDrag(drawable) => self.start_drag(drawable as usize / 2),
            Signal::DragTo(position) => self.drag_to(position),
            Signal::StopDrag => self.targets.iter_mut().for_each(|it| it.is_dragged = false),
            Signal::Answer(answer) => self.take_answer(answer),
            Signal::Broadcast(message) => {
                drop(self.start_hats(Opcode::WhenReceived, message, None))
            }
            Signal::Place(drawable, position) => {
                self.me = drawable as usize / 2;
                self.place_at(position);
                self.record_poses(self.me, &["x", "y"]);
            }
            Signal::Dress(drawable, opcode, values) => {
                self.me = drawable as usize / 2;
                let value = |slot| values.get(slot).map_or(Value::EMPTY, |it| self.heap.import(it));
                let arguments = std::array::from_fn(value);
                self.command(opcode, &[], arguments);
            }
            Signal::Loudness(loudness) => self.devices.loudness = loudness,
            Signal::Click(drawable) => self.click(drawable as usize / 2),
            Signal::Stop => self.stop_all(),
            Signal::Seed(random) => self.random = random,
        }
        self.settle(&Arc::clone(&self.program));
        Ok(())
    }

    fn run_frame(&mut self) -> Result<Frame> {
        let mut has_run = false;
        if self.failure().is_none() {
            self.recorder.bytes = 0;
            let span = self.stopwatch.start_frame();
            self.heap.deadline = Some(span.deadline);
            self.stage.set_deadline(self.heap.deadline);
            self.begin_watching();
            has_run = self.play_frame(&Arc::clone(&self.program));
            self.end_watching();
            self.tidy_up();
            self.heap.deadline = None;
            self.stage.set_deadline(None);
            if let Err(limit) = self.stopwatch.stop(span) {
                self.fail(limit);
            }
        }
        match self.failure() {
            Some(limit) => Err(limit.into()),
            None => Ok(Frame {
                events: self.take_events(),
                is_running: self.threads.order().iter().any(|&slot| !self.threads[slot].is_killed),
                may_wake: self.may_wake(has_run),
                question: self.question(),
            }),
        }
    }

    fn update_stage(&mut self) -> Result<Option<String>> {
        for &target in self.targets.layers() {
            let (id, bubble) = (drawable(target), &self.targets[target].bubble);
            if bubble.is_drawn {
                self.stage.set_bubble(id + 1, id, bubble.kind, &bubble.text);
            }
        }
        Ok(self.question())
    }

    fn parts(&mut self) -> (&mut Page, &mut Stage, &mut Stopwatch) {
        (&mut self.page, &mut self.stage, &mut self.stopwatch)
    }

    fn recorder(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    fn heed_subscription(&mut self) -> Result<()> {
        self.hooks().followed = self.places_of(&self.recorder.subscription.subjects);
        Ok(())
    }
}

impl Instruments for Machine {
    fn file(&self) -> &crate::Sb3 {
        self.program.art.file()
    }

    fn snapshot(&mut self, selection: &Selection) -> Result<Snapshot> {
        Ok(self.read(selection)?)
    }

    fn write(&mut self, who: Who, name: &str, data: Data) -> Result<()> {
        data.check_lengths()?;
        let place = self.find(who, name, matches!(data, Data::Items(_)));
        let (target, index) = place.ok_or_else(|| data.homeless(who, name))?;
        match data {
            Data::Value(value) => {
                let value = self.heap.import(&value);
                self.targets[target].variables[index] = value;
                self.record(target, Datum::Variable(index), Edit::Set, value);
            }
            Data::Items(items) => {
                let items = items.iter().map(|item| self.heap.import(item)).collect();
                let list = &mut self.targets[target].lists[index];
                *list = list.with_items(items);
                self.record(target, Datum::List(index), Edit::Fill, Value::EMPTY);
            }
        }
        Ok(())
    }

    fn touches(&mut self, who: Who, sensor: &Sensor) -> Result<bool> {
        let missing = || input::no_such_sprite(who.sprite.unwrap_or_default());
        let target = self.find_target(who).ok_or_else(missing)?;
        page::timed(self, |machine| Ok(machine.senses(target, sensor)))
    }

    fn fix_draws(&mut self, results: &[f64]) -> Result<()> {
        self.hooks().fixed = results.iter().copied().collect();
        Ok(())
    }

    fn tally(&mut self) -> Result<&mut Tally> {
        Ok(&mut self.recorder.tally)
    }

    fn steering(&mut self) -> Option<&mut dyn Steering> {
        Some(self)
    }

    fn backtrace(&mut self) -> Vec<BlockName> {
        // Rounds that change nothing spend their work in no one turn.
        let is_running = |slot: &usize| self.threads[*slot].status == Status::Running;
        let slot =
            self.budget.culprit.or_else(|| self.threads.order().iter().copied().find(is_running));
        let Some(cursor) = slot.map(|slot| &self.threads[slot].cursor) else { return Vec::new() };
        let calls: IndexSet<_> = cursor.callers(&self.program).collect();
        let addresses = std::iter::once(cursor.address).chain(calls);
        addresses.filter_map(|address| self.program.block_at(address)).collect()
    }

    fn time_used(&self) -> Duration {
        self.stopwatch.used()
    }
}

impl Player for Machine {
    fn variable(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Scalar>> {
        Ok(self
            .find(Who::original(sprite), name, false)
            .map(|(target, index)| self.heap.export(self.targets[target].variables[index])))
    }

    fn list(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Vec<Scalar>>> {
        let Some((target, index)) = self.find(Who::original(sprite), name, true) else {
            return Ok(None);
        };
        let items = self.targets[target].lists[index].items();
        self.check_reportable(items.iter(), usize::MAX)?;
        Ok(Some(items.iter().map(|item| self.heap.export(*item)).collect()))
    }

    fn set_work_budget(&mut self, work: u64) -> Result<()> {
        self.budget.work_left = work.try_into().unwrap_or(i64::MAX);
        Ok(())
    }

    fn fork(&self) -> Option<Box<dyn Player>> {
        Some(Box::new(self.clone()))
    }
}

impl Machine {
    fn question(&self) -> Option<String> {
        self.globals.questions.front().map(|question| question.text.clone())
    }
}
