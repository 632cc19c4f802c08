//! The blocks that start scripts.

use scratchproof_sb3::catalogue::Opcode;

use super::expr::node;
use super::{Is, Message, Num, Script, Target};
use crate::error::{Mistake, Source};
use crate::ir::program::{Head, Routine};
use crate::ir::tree::{Id, Node};

/// Scripts. Within a sprite, scripts with the same hat start in the order that they were added.
impl Target<'_> {
    /// `when flag clicked`
    #[track_caller]
    pub fn when_flag_clicked(self, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenFlagClicked, [], body);
    }

    /// `when key pressed`, for a letter, a digit, `space`, `up arrow` and the like, or `any`.
    /// A press is lost while the script still runs from the last one.
    #[track_caller]
    pub fn when_key_pressed(self, key: &str, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenKeyPressed, [node(key)], body);
    }

    /// `when this sprite clicked`, or on the stage `when stage clicked`
    #[track_caller]
    pub fn when_clicked(self, body: impl FnOnce(&mut Script)) {
        let is_stage = self.project.program().is_stage(self.id);
        let opcode = if is_stage { Opcode::WhenStageClicked } else { Opcode::WhenSpriteClicked };
        self.hat(opcode, [], body);
    }

    /// `when backdrop switches to`
    #[track_caller]
    pub fn when_backdrop_switches_to(self, backdrop: &str, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenBackdropSwitches, [node(backdrop)], body);
    }

    /// `when timer >`
    #[track_caller]
    pub fn when_timer_above(self, seconds: impl Is<Num>, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenGreaterThan, [node("TIMER"), node(seconds)], body);
    }

    /// `when loudness >`
    #[track_caller]
    pub fn when_loudness_above(self, loudness: impl Is<Num>, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenGreaterThan, [node("LOUDNESS"), node(loudness)], body);
    }

    /// `when I receive`. A second broadcast restarts the script.
    #[track_caller]
    pub fn when_received(self, message: Message, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenReceived, [Node::Message(message.id)], body);
    }

    /// `when I start as a clone`
    #[track_caller]
    pub fn when_cloned(self, body: impl FnOnce(&mut Script)) {
        self.hat(Opcode::WhenStartAsClone, [], body);
    }

    #[track_caller]
    fn hat(self, opcode: Opcode, operands: impl Into<Vec<Node>>, body: impl FnOnce(&mut Script)) {
        let (mut script, ()) = Script::written_by(body);
        if let Some(source) = script.warp {
            let message = "only a custom block can run without screen refresh";
            let hint = "move the work into a custom block, and call `warp` there";
            script.mistakes.push(Mistake::new(source, message, hint));
        }
        let (id, head) = (Id::fresh(), Head::Hat(opcode, operands.into()));
        self.project.program().routines.insert(id, Routine::new(self.id, head, Source::caller()));
        self.project.give_body(id, script);
    }
}
