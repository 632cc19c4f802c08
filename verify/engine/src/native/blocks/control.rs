//! Waits, messages, clones, and the commands that belong to no larger family.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::limits::CLONES;

use super::Arguments;
use super::role::Action::{self, *};
use super::role::Control::{self, *};
use super::sound::Awaited;
use crate::SpeechKind;
use crate::guess::Lesson;
use crate::native::casts::clamp;
use crate::native::machine::threads::{Status, ThreadId, Wait as Waiting};
use crate::native::machine::{Machine, STAGE, Target, drawable};
use crate::native::program::{Expression, Trigger};
use crate::native::relevance::Slice;
use crate::native::value::Value;
use scratchproof_stage::Layer;

/// What a script does after a command that may wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// Yields, and runs the command again.
    Retry,
    /// Runs the command again in the next frame.
    Rest,
    /// Goes on when it is woken.
    Park,
}

impl Machine {
    /// Operands are evaluated anew on every try, as in scratch-vm.
    pub fn control(&mut self, slot: usize, block: Control, operands: &[Expression]) -> Flow {
        let [first, second, third] = match (block, operands) {
            (WaitUntil, [condition]) => [self.decide(condition).into(); 3],
            _ => self.arguments(operands),
        };
        let number = |machine: &Machine, value| machine.heap.number(value);
        let is_new = matches!(self.threads[slot].wait, Waiting::NotStarted);
        // Scripts that wait for some time meet in an order that depends on what else there is to do.
        let is_timeless = matches!(block, WaitUntil | BroadcastAndWait | Stop | DeleteClone)
            || block == Wait && number(self, first) <= 0.0;
        let is_racing = |slice: &Slice| slice.scripts.len() > 1 || block == SwitchBackdropAndWait;
        if !is_timeless && self.slice().is_some_and(is_racing) {
            self.doubt(Lesson::RunEveryScript);
        }
        match block {
            Wait => {
                self.time.wants_redraw |= is_new;
                self.wait(slot, 1000.0 * number(self, first))
            }
            WaitUntil if !self.heap.truth(first) => Flow::Retry,
            WaitUntil => Flow::Next,
            PlayNote if is_new && number(self, second) <= 0.0 => Flow::Next,
            Rest | PlayNote | PlayDrum | PlayMidiDrum => {
                let beats =
                    clamp(number(self, if block == Rest { first } else { second }), 0.0, 100.0);
                self.wait(slot, 60.0 / self.globals.tempo * beats * 1000.0)
            }
            BroadcastAndWait | SwitchBackdropAndWait => {
                if is_new {
                    let started = if block == BroadcastAndWait {
                        self.broadcast(first)
                    } else {
                        self.switch_backdrop(first)
                    };
                    self.time.is_frame_cut_short =
                        block == SwitchBackdropAndWait && !started.is_empty();
                    self.heap.charge(size_of_val(started.as_slice()));
                    self.threads[slot].wait = Waiting::Threads(started);
                }
                self.wait_for_threads(slot)
            }
            GlideToXy => {
                self.glide(slot, number(self, first), [number(self, second), number(self, third)])
            }
            GlideTo => self
                .destination(second)
                .map_or(Flow::Next, |to| self.glide(slot, number(self, first), to)),
            SayForSeconds | ThinkForSeconds => {
                let kind = if block == SayForSeconds { SpeechKind::Say } else { SpeechKind::Think };
                self.speak(kind, first);
                if self.program.options.whole_turns {
                    return Flow::Next;
                }
                let bubble = Awaited::Bubble(self.targets[self.me].bubble.serial);
                self.park_for(slot, 1000.0 * number(self, second), bubble)
            }
            Ask => {
                self.keep_turn(slot);
                self.ask(slot, first)
            }
            PlaySoundUntilDone => self.play_until_done(slot, first),
            SetVolume | ChangeVolume | SetSoundEffect | ChangeSoundEffect => {
                self.adjust_sound(slot, block, first, second)
            }
            Stop | DeleteClone => {
                match self.heap.string(first).as_str() {
                    _ if block == DeleteClone => self.delete_clone(self.me),
                    "all" => self.stop_all(),
                    "other scripts in sprite" | "other scripts in stage" => {
                        self.stop_scripts_of(self.me, Some(slot))
                    }
                    _ => {}
                }
                Flow::Next
            }
        }
    }

    #[inline(never)]
    pub(super) fn act(&mut self, block: Action, [first, ..]: Arguments) {
        match block {
            Broadcast => drop(self.broadcast(first)),
            CreateClone if self.heap.is(first, "_myself_") => self.create_clone(self.me),
            CreateClone => {
                self.sprite_named(first).into_iter().for_each(|sprite| self.create_clone(sprite))
            }
            StartSound => drop(self.start_sound(first)),
            StopAllSounds => self.stop_sounds(|_| true),
            ClearSoundEffects => self.target().pitch = 0.0,
            ResetTimer => self.time.timer_start = self.time.now,
            SetDragMode if self.me != STAGE => {
                self.target().is_draggable = self.heap.is(first, "draggable")
            }
            SetTempo => self.globals.tempo = clamp(self.heap.number(first), 20.0, 500.0),
            ChangeTempo => {
                self.globals.tempo =
                    clamp(self.heap.number(first) + self.globals.tempo, 20.0, 500.0)
            }
            IncrementCounter => self.globals.counter += 1.0,
            ClearCounter => self.globals.counter = 0.0,
            // The stage cannot be dragged, and no block can tell the instrument.
            SetDragMode | SetInstrument | SetMidiInstrument => {}
        }
    }

    /// Yields at least once.
    fn wait(&mut self, slot: usize, milliseconds: f64) -> Flow {
        match &mut self.threads[slot].wait {
            Waiting::Timer { start, milliseconds } if self.time.now - *start >= *milliseconds => {
                return Flow::Next;
            }
            Waiting::Timer { .. } => {}
            other => *other = Waiting::Timer { start: self.time.now, milliseconds },
        }
        Flow::Retry
    }

    fn wait_for_threads(&self, slot: usize) -> Flow {
        let Waiting::Threads(started) = &self.threads[slot].wait else { return Flow::Next };
        let mut listed = started.iter().filter_map(|id| self.threads.listed_status(*id)).peekable();
        if listed.peek().is_none() {
            Flow::Next
        } else if listed.any(|status| status == Status::Running) {
            Flow::Retry
        } else {
            Flow::Rest
        }
    }

    fn broadcast(&mut self, name: Value) -> Vec<ThreadId> {
        self.start_trigger(self.trigger_of_message(name), true, None)
    }

    pub fn trigger_of_message(&self, name: Value) -> Option<Trigger> {
        self.look_up(&self.program.message_names, name).unwrap_or_else(|| {
            let name = self.lower_case(name);
            self.program.messages.iter().find(|(known, _)| *known == name)?.1
        })
    }

    fn create_clone(&mut self, parent: usize) {
        if self.program.options.caps && self.targets.clones().len() >= CLONES {
            if !std::mem::replace(&mut self.budget.has_dropped_clone, true) {
                self.program.dropped.clone_of_a_sprite();
            }
            return;
        } else if parent == STAGE || self.slice().is_some() {
            return;
        }
        let index = self.targets.add_clone(parent);
        self.heap.charge(2 * size_of::<Target>() + self.targets[index].survey(|_| {}));
        self.stage.create(drawable(index), Layer::Sprite);
        self.send_whole_look(index);
        self.start_hats(Opcode::WhenStartAsClone, "", Some(index));
        let parent_order = self.stage.set_order(drawable(parent), 0.0, true);
        self.stage.set_order(drawable(index), parent_order as f64, false);
    }

    pub fn delete_clone(&mut self, target: usize) {
        if self.targets.remove_clone(target) {
            self.stop_scripts_of(target, None);
            self.set_bubble(target, SpeechKind::Say, String::new());
            self.stage.destroy(drawable(target));
            self.redraw_if_visible(target);
        }
    }
}
