use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::limits::BUBBLE_CHARACTERS;

use super::Arguments;
use super::role::{Looks, Monitor};
use crate::native::case::lower_unit;
use crate::native::casts::{clamp, round, to_fixed, wrap};
use crate::native::heap::Spelling;
use crate::native::machine::threads::ThreadId;
use crate::native::machine::{Machine, RotationStyle, STAGE, drawable};
use crate::native::value::Value;
use crate::watch::Cause;
use crate::{Event, SpeechKind};
use scratchproof_stage::{Effect, Layer};

#[derive(Clone, Default)]
pub struct Bubble {
    pub kind: SpeechKind,
    pub text: String,
    /// Changes with every use, so that `say for` clears only its own text.
    pub serial: u64,
    /// Whether it has a place among the stage's layers.
    pub is_drawn: bool,
}

impl Machine {
    #[inline(never)]
    pub(super) fn looks_command(&mut self, block: Looks, [first, second, _]: Arguments) {
        let me = self.me;
        match block {
            Looks::Say => self.speak(SpeechKind::Say, first),
            Looks::Think => self.speak(SpeechKind::Think, first),
            Looks::SwitchCostume => self.switch_costume(me, first, "costume"),
            Looks::NextCostume => self.wear(me, self.targets[me].costume as f64 + 1.0),
            Looks::SwitchBackdrop => drop(self.switch_backdrop(first)),
            Looks::NextBackdrop => {
                drop(self.switch_backdrop((self.targets[STAGE].costume + 2).into()))
            }
            Looks::ChangeEffect | Looks::SetEffect => {
                self.set_effect(first, self.heap.number(second), block == Looks::ChangeEffect)
            }
            Looks::ClearEffects => self.clear_effects(me),
            Looks::Show | Looks::Hide => self.set_visible(block == Looks::Show),
            _ if me == STAGE => {}
            Looks::ChangeSize => self.set_size(self.targets[me].size + self.heap.number(first)),
            Looks::SetSize => self.set_size(self.heap.number(first)),
            Looks::GoToFrontBack => self.move_layers(if self.heap.is(first, "front") {
                f64::INFINITY
            } else {
                f64::NEG_INFINITY
            }),
            Looks::GoForwardBackward => self.move_layers(
                self.heap.number(second) * if self.heap.is(first, "forward") { 1.0 } else { -1.0 },
            ),
            // These do nothing in Scratch either.
            Looks::HideAllSprites | Looks::ChangeStretch | Looks::SetStretch => {}
        }
    }

    #[inline(never)]
    pub(super) fn monitor_command(&mut self, block: Monitor, [id, ..]: Arguments) {
        let is_shown = match block {
            Monitor::ShowVariable | Monitor::ShowList => true,
            Monitor::HideVariable | Monitor::HideList => false,
        };
        self.stage.show_monitor(&self.heap.string(id), is_shown);
    }

    pub(super) fn speak(&mut self, kind: SpeechKind, message: Value) {
        let text = self.heap.string(message);
        let is_rounded = |it: &f64| it.is_finite() && it.abs() >= 0.01 && it.fract() != 0.0;
        let rounded = message.as_number().filter(is_rounded).map(|number| to_fixed(number, 2));
        let rounded = rounded.filter(|rounded| *rounded != text);
        let shown = match &rounded {
            Some(rounded) => rounded.clone(),
            None if text.len() <= BUBBLE_CHARACTERS => text.clone(),
            None => cut_for_bubble(self.heap.units(message, &mut Spelling::default())),
        };
        let (sprite, bytes) = (self.sprite_of(self.me).name.clone(), text.len());
        self.report(Event::Speech { sprite, kind, text, rounded }, bytes);
        self.set_bubble(self.me, kind, shown);
        if self.hooks.is_some() {
            self.notice(Cause::Speech, self.me);
        }
    }

    pub(super) fn set_bubble(&mut self, target: usize, kind: SpeechKind, text: String) {
        let serial = self.next_serial();
        let bubble = &mut self.targets[target].bubble;
        (bubble.kind, bubble.text, bubble.serial) = (kind, text, serial);
        self.draw_bubble(target);
    }

    pub fn draw_bubble(&mut self, target: usize) {
        let (id, target) = (drawable(target) + 1, &mut self.targets[target]);
        let is_drawn = target.is_visible && !target.bubble.text.is_empty();
        match (std::mem::replace(&mut target.bubble.is_drawn, is_drawn), is_drawn) {
            (false, false) => return,
            (false, true) => self.stage.create(id, Layer::Sprite),
            (true, false) => self.stage.destroy(id),
            (true, true) => {}
        }
        self.time.wants_redraw = true;
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        if self.me != STAGE {
            self.target().is_visible = is_visible;
            self.stage.set_visible(drawable(self.me), is_visible);
            self.redraw_if_visible(self.me);
        }
        self.draw_bubble(self.me);
    }

    /// `noun` is `costume` or `backdrop`, as in the menu's special choices.
    fn switch_costume(&mut self, target: usize, choice: Value, noun: &str) {
        if let Some(number) = choice.as_number() {
            return self.wear(target, number - 1.0);
        }
        let sprite = self.sprite_of(target);
        if let Some(index) = self.look_up(&sprite.costume_names, choice) {
            return self.wear(target, index as f64);
        }
        let (worn, count) = (self.targets[target].costume as f64, sprite.skins.len());
        let number = self.heap.javascript_number(choice);
        match self.heap.string(choice).strip_suffix(noun) {
            Some("next ") => self.wear(target, worn + 1.0),
            Some("previous ") => self.wear(target, worn - 1.0),
            Some("random ") if noun == "backdrop" && count > 1 => {
                let other = self.draw_position(count - 1) - 1.0;
                self.wear(target, if other >= worn { other + 1.0 } else { other });
            }
            _ if !number.is_nan() => self.wear(target, number - 1.0),
            _ => {}
        }
    }

    pub(super) fn switch_backdrop(&mut self, choice: Value) -> Vec<ThreadId> {
        self.switch_costume(STAGE, choice, "backdrop");
        let name = self.heap.string(self.costume_name(STAGE));
        self.start_hats(Opcode::WhenBackdropSwitches, &name, None)
    }

    pub(super) fn costume_name(&self, target: usize) -> Value {
        self.sprite_of(target).name_of_costume[self.targets[target].costume]
    }

    fn wear(&mut self, target: usize, index: f64) {
        let skins = &self.sprite_of(target).skins;
        let index =
            if index.is_finite() { wrap(round(index), 0.0, skins.len() as f64 - 1.0) } else { 0.0 };
        let index = (index as usize).min(skins.len() - 1);
        self.stage.set_skin(drawable(target), skins[index]);
        self.targets[target].costume = index;
        self.redraw_if_visible(target);
    }

    fn set_effect(&mut self, name: Value, amount: f64, is_change: bool) {
        let spelling = &mut Spelling::default();
        let name = self.heap.units(name, spelling);
        let is_named = |effect: &&Effect| {
            let letters = <&str>::from(**effect).bytes().map(|letter| Some(letter.into()));
            name.iter().copied().map(lower_unit).eq(letters)
        };
        let Some(&effect) = Effect::ALL.iter().find(is_named) else { return };
        let held = &mut self.targets[self.me].effects[effect as usize];
        let amount = if is_change { amount + *held } else { amount };
        *held = match effect {
            Effect::Ghost => clamp(amount, 0.0, 100.0),
            Effect::Brightness => clamp(amount, -100.0, 100.0),
            _ => amount,
        };
        self.stage.set_effect(drawable(self.me), effect, *held);
        self.redraw_if_visible(self.me);
    }

    pub fn clear_effects(&mut self, target: usize) {
        self.targets[target].effects.fill(0.0);
        self.send_effects(target);
        self.redraw_if_visible(target);
    }

    /// A sprite stays at least 5 units, and at most one and a half stages, wide and high.
    fn set_size(&mut self, percent: f64) {
        let [width, height] = self.stage.skin_size(drawable(self.me));
        let (least, most) =
            ((5.0 / width).max(5.0 / height).min(1.0), (720.0 / width).min(540.0 / height));
        self.target().size = match self.program.options.headless {
            true => percent,
            false => clamp(percent / 100.0, least, most) * 100.0,
        };
        self.send_direction_and_scale(self.me);
    }

    pub(super) fn move_layers(&mut self, by: f64) {
        self.stage.set_order(drawable(self.me), by, true);
        self.targets.move_layers(self.me, by);
    }

    pub(super) fn redraw_if_visible(&mut self, target: usize) {
        self.time.wants_redraw |= self.targets[target].is_visible;
    }

    pub(super) fn send_direction_and_scale(&mut self, index: usize) {
        let target = &self.targets[index];
        let (direction, flip) = match target.rotation_style {
            RotationStyle::AllAround => (target.direction, 1.0),
            RotationStyle::LeftRight if target.direction < 0.0 => (90.0, -1.0),
            RotationStyle::LeftRight | RotationStyle::Fixed => (90.0, 1.0),
        };
        let scale = [flip * target.size, target.size];
        self.stage.set_direction_and_scale(drawable(index), direction, scale);
        self.redraw_if_visible(index);
    }

    pub fn send_whole_look(&mut self, index: usize) {
        let (id, target) = (drawable(index), &self.targets[index]);
        self.stage.set_skin(id, self.program.sprites[target.sprite].skins[target.costume]);
        self.stage.set_position(id, target.position);
        self.stage.set_visible(id, target.is_visible);
        self.send_effects(index);
        self.send_direction_and_scale(index);
    }

    fn send_effects(&mut self, target: usize) {
        for (&effect, amount) in Effect::ALL.iter().zip(self.targets[target].effects) {
            self.stage.set_effect(drawable(target), effect, amount);
        }
    }
}

pub(super) fn cut_for_bubble(units: &[u16]) -> String {
    String::from_utf16_lossy(&units[..units.len().min(BUBBLE_CHARACTERS)])
}
