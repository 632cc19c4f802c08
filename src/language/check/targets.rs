//! What a sprite is saved with: costumes, sounds, its pose and its monitors.

use std::sync::Arc;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::media;
use scratchproof_sb3::model::{self, Scalar};

use super::Checker;
use super::assets::add_media;
use super::types::Type;
use crate::ir::program::{Media, MonitorDeclaration};
use crate::ir::tree::Node;
use crate::language::files::read_bytes;
use crate::language::syntax::{Asset, AssetKind, Expression, Name, Setting};

const SPRITE_SETTINGS: [&str; 10] = [
    "x",
    "y",
    "size",
    "direction",
    "visible",
    "draggable",
    "rotation_style",
    "layer",
    "volume",
    "current_costume",
];
const STAGE_SETTINGS: [&str; 3] = ["volume", "tempo", "current_backdrop"];
const MONITOR_SETTINGS: [&str; 11] =
    ["x", "y", "width", "height", "layer", "visible", "mode", "min", "max", "whole", "value"];
const MODES: &str = r#"write "large" or "slider""#;

impl Checker<'_> {
    pub(super) fn report_unknown_setting(&mut self, name: &Name, known: &[&str]) {
        let message = format!("there is no setting called `{}` here", name.text);
        self.report(name.span, message, format!("the settings are: {}", known.join(", ")));
    }

    fn scalar(&mut self, expression: &Expression, wanted: Type) -> Option<Scalar> {
        let value = self.constant(expression);
        // A setting is checked even where scripts are not.
        let checks = std::mem::replace(&mut self.options.checks, true);
        let node = self.fitted(value, wanted, expression.span).pop();
        self.options.checks = checks;
        if let Some(Node::Constant(value)) = node { Some(value) } else { None }
    }

    pub(super) fn words(&mut self, expression: &Expression) -> Option<String> {
        self.scalar(expression, Type::Text).map(|value| value.to_string())
    }

    fn number(&mut self, expression: &Expression) -> Option<f64> {
        self.scalar(expression, Type::Num)?.as_number()
    }

    pub(super) fn flag(&mut self, expression: &Expression) -> Option<bool> {
        self.scalar(expression, Type::Bool).map(|value| value == Scalar::Bool(true))
    }

    fn saved_target(&mut self) -> &mut model::Target {
        &mut self.program.targets[&self.frame.owner].saved
    }

    pub(super) fn set_pose(&mut self, Setting { name, value }: &Setting) {
        let known: &[&str] =
            if self.frame.owner == self.stage { &STAGE_SETTINGS } else { &SPRITE_SETTINGS };
        let mut saved = std::mem::take(self.saved_target());
        match name.text.as_str() {
            other if !known.contains(&other) => self.report_unknown_setting(name, known),
            "x" => saved.x = self.number(value),
            "y" => saved.y = self.number(value),
            "size" => saved.size = self.number(value),
            "direction" => saved.direction = self.number(value),
            "volume" => saved.volume = self.number(value),
            "tempo" => saved.tempo = self.number(value),
            "visible" => saved.visible = self.flag(value),
            "draggable" => saved.draggable = self.flag(value),
            "layer" => saved.layer_order = self.number(value).map(|layer| layer as i64),
            "rotation_style" => {
                let style = self.scalar(value, Type::Choice("RotationStyle"));
                saved.rotation_style = style.map(|style| style.to_string());
            }
            _ => saved.current_costume = self.costume_position(value).unwrap_or_default(),
        }
        *self.saved_target() = saved;
    }

    /// Of a costume that is given by its name, or by its number from 1.
    fn costume_position(&mut self, value: &Expression) -> Option<usize> {
        let wanted = self.scalar(value, Type::Any)?;
        let mut costumes = self.program.targets[&self.frame.owner].costumes.iter().zip(1_u32..);
        let position = costumes.position(|(costume, number)| {
            wanted.as_text() == Some(costume.saved.name.as_str()) || wanted == Scalar::from(number)
        });
        let hint = "give a costume's name in quotes, or its number";
        position.or_else(|| self.fail(value.span, "there is no such costume here", hint))
    }

    /// Numbers the layers from 1. A sprite that names none lies where its place in the source puts it.
    pub(super) fn rank_layers(&mut self) {
        let mut sprites: Vec<_> = self.program.targets.values_mut().zip(0_i64..).skip(1).collect();
        sprites.sort_by_key(|(sprite, place)| sprite.saved.layer_order.unwrap_or(*place));
        for ((sprite, _), layer) in sprites.into_iter().zip(1_i64..) {
            sprite.saved.layer_order = Some(layer);
        }
        // Monitors are drawn in the file's order.
        self.monitors.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        self.program.monitors.extend(self.monitors.drain(..).map(|(_, monitor)| monitor));
    }

    pub(super) fn declare_asset(&mut self, asset: &Asset) {
        self.outline_asset(asset);
        let bytes: Arc<[u8]> = self.asset_bytes(asset).unwrap_or_default().into();
        let (stem, ending) =
            asset.path.text.rsplit_once('.').unwrap_or((asset.path.text.as_str(), ""));
        let id = if asset.is_missing { stem.to_owned() } else { media::md5(&bytes) };
        let (name, source, owner) =
            (asset.name.text.clone(), asset.name.span.into(), self.frame.owner);
        if asset.kind == AssetKind::Sound {
            let info = self.examine(asset, &bytes, media::sound_info, "use a WAV or MP3 file");
            let mut saved = model::Sound::default();
            (saved.name, saved.asset_id) = (name, id);
            saved.data_format = info.map_or(ending, |info| info.format).to_owned();
            (saved.rate, saved.sample_count) =
                info.map(|info| (u64::from(info.rate), info.samples)).unzip();
            for Setting { name, value } in &asset.settings {
                match name.text.as_str() {
                    "rate" => saved.rate = self.number(value).map(|rate| rate as u64),
                    "samples" => saved.sample_count = self.number(value).map(|count| count as u64),
                    _ => self.report_unknown_setting(name, &["rate", "samples"]),
                }
            }
            saved.md5ext = Some(saved.file_name());
            let sounds = &mut self.program.targets[&owner].sounds;
            return add_media(sounds, Media { saved, bytes, source }, &self.patterns, |it| {
                &it.name
            });
        }
        let read =
            if self.options.checks { media::checked_picture_info } else { media::picture_info };
        let info = self.examine(asset, &bytes, read, "use an SVG, PNG or JPEG file");
        let centre = info.map(|info| (info.width / 2.0, info.height / 2.0));
        let format = info.map_or(ending, |info| info.format);
        let mut saved = model::Costume::new(&name, &id, format, centre);
        for Setting { name, value } in &asset.settings {
            match name.text.as_str() {
                "centre_x" => saved.rotation_center_x = self.number(value),
                "centre_y" => saved.rotation_center_y = self.number(value),
                "resolution" => saved.bitmap_resolution = self.number(value).map(|it| it as u32),
                _ => self.report_unknown_setting(name, &["centre_x", "centre_y", "resolution"]),
            }
        }
        let costumes = &mut self.program.targets[&owner].costumes;
        add_media(costumes, Media { saved, bytes, source }, &self.patterns, |it| &it.name);
    }

    fn asset_bytes(&mut self, asset: &Asset) -> Option<Vec<u8>> {
        if asset.is_missing {
            return None;
        }
        let span = asset.path.span;
        let bytes = self.input(&asset.path.text, span, read_bytes)?;
        if bytes.is_empty() && self.options.checks {
            self.report(span, "this file is empty", "save or export it again");
        }
        Some(bytes)
    }

    fn examine<T>(
        &mut self,
        asset: &Asset,
        bytes: &[u8],
        read: fn(&[u8]) -> Result<T, scratchproof_sb3::Error>,
        hint: &str,
    ) -> Option<T> {
        let info = read(bytes);
        if let Err(error) = &info
            && self.options.checks
            && !bytes.is_empty()
        {
            self.report(asset.path.span, error.to_string(), hint);
        }
        info.ok()
    }

    pub(super) fn declare_monitor(&mut self, shown: &Expression, settings: &[Setting]) {
        let mut saved = model::Monitor::default();
        saved.visible = true;
        let mut layer = 0.0;
        let stored = self.named_data(shown);
        let data = stored.as_ref().and_then(|stored| self.only_id(stored, shown.span));
        if stored.is_none() {
            self.monitor_reporter(shown, &mut saved);
        }
        for Setting { name, value } in settings {
            match name.text.as_str() {
                "x" => saved.x = self.number(value),
                "y" => saved.y = self.number(value),
                "width" => saved.width = self.number(value),
                "height" => saved.height = self.number(value),
                "layer" => layer = self.number(value).unwrap_or_default(),
                "visible" => saved.visible = self.flag(value).unwrap_or(true),
                "min" => saved.slider_min = self.scalar(value, Type::Any),
                "max" => saved.slider_max = self.scalar(value, Type::Any),
                "value" => saved.value = serde_json::json!(self.scalar(value, Type::Any)),
                "whole" => saved.is_discrete = self.flag(value),
                "mode" => match self.words(value) {
                    Some(mode) if mode == "large" || mode == "slider" => saved.mode = mode,
                    Some(_) => self.report(value.span, "a monitor has no such mode", MODES),
                    None => {}
                },
                _ => self.report_unknown_setting(name, &MONITOR_SETTINGS),
            }
        }
        let ends = saved.slider_min.iter().chain(&saved.slider_max);
        if ends.filter_map(Scalar::as_number).any(|end| end.fract() != 0.0) {
            saved.is_discrete.get_or_insert(false);
        }
        if saved.is_discrete == Some(false)
            && stored.is_some_and(|stored| !self.fits(Type::Num, stored.kind))
        {
            let hint = "give it whole ends, or start the variable with `0.0`";
            self.report(shown.span, "this slider would put fractions in the variable", hint);
        }
        self.monitors.push((layer, MonitorDeclaration { data, saved, source: shown.span.into() }));
    }

    fn monitor_reporter(&mut self, shown: &Expression, saved: &mut model::Monitor) {
        use Opcode::{CostumeNumberName, Direction, Size, Volume, XPosition, YPosition};
        let of_a_sprite = [XPosition, YPosition, Direction, Size, CostumeNumberName, Volume];
        let node = self.single(shown, Type::Any);
        let (opcode, slots, is_own): (&str, Vec<&str>, bool) = match &node {
            Node::Block(opcode, _) if opcode.slots().iter().all(|slot| slot.kind.is_field()) => {
                let slots = opcode.slots().iter().map(|slot| slot.name);
                (opcode.name(), slots.collect(), of_a_sprite.contains(opcode))
            }
            Node::General(block, _) => {
                (&block.opcode, block.slots.iter().map(|slot| slot.name.as_str()).collect(), true)
            }
            _ if !self.mistakes.is_empty() && node == Node::Empty => return,
            _ => {
                let hint = "name a variable, a list or a block such as `timer()`";
                return self.report(shown.span, "a monitor cannot show this", hint);
            }
        };
        let owner = self.frame.owner;
        saved.sprite_name = (is_own && owner != self.stage)
            .then(|| self.program.targets[&owner].saved.name.clone());
        let short = opcode.split_once('_').map_or(opcode, |(_, short)| short);
        let sprite = saved.sprite_name.as_ref().map(|sprite| format!("{sprite}_"));
        saved.id = sprite.unwrap_or_default() + short;
        for (slot, operand) in slots.into_iter().zip(node.operands()) {
            let Node::Constant(choice) = operand else {
                let hint = "put only fixed choices in its slots";
                return self.report(shown.span, "a monitor cannot show this", hint);
            };
            saved.id = format!("{}_{}", saved.id, choice.to_string().to_lowercase());
            saved.params.insert(slot.to_owned(), choice.clone());
        }
        (saved.opcode, saved.mode, saved.value) =
            (opcode.to_owned(), "default".to_owned(), "".into());
        (saved.width, saved.height) = (Some(0.0), Some(0.0));
    }
}
