//! Costumes and sounds.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use scratchproof_base::files::{Disk, Files};
use scratchproof_sb3::{Sb3, Sprite3, media, model};

use super::Target;
use crate::error::{Mistake, Source, suggest};
use crate::ir::program::Media;

/// A picture (SVG, PNG, JPEG) or a recording (WAV, MP3). If it cannot be read, that is reported
/// when the project is built.
#[derive(Clone, Debug)]
#[must_use = "give it to `Target::costume` or `Target::sound`"]
pub struct Asset {
    bytes: Result<Arc<[u8]>, Mistake>,
    centre: Option<(f64, f64)>,
}

impl Asset {
    /// A file, whose path is relative to the folder that the program runs in.
    #[track_caller]
    pub fn file(path: impl AsRef<Path>) -> Self {
        let (path, source) = (path.as_ref(), Source::caller());
        let bytes = Disk.read_start(path, usize::MAX).map(Arc::from).map_err(|error| {
            let hint = "paths are relative to the folder that the program runs in";
            Mistake::new(source, format!("cannot read {}: {error}", path.display()), hint)
        });
        Asset { bytes, centre: None }
    }

    /// A file's contents, for instance from `include_bytes!`, or the text of an SVG.
    pub fn bytes(bytes: impl AsRef<[u8]>) -> Self {
        Asset { bytes: Ok(bytes.as_ref().into()), centre: None }
    }

    /// An SVG in which each `{{name}}` is replaced by its value. Values stay text: `<`, `&` and
    /// quotes are escaped.
    #[track_caller]
    pub fn svg_template(template: &str, values: &[(&str, &dyn Display)]) -> Self {
        let mut svg = String::new();
        let mut rest = template;
        while let Some((before, (name, after))) =
            rest.split_once("{{").and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
        {
            let Some((_, value)) = values.iter().find(|(known, _)| *known == name.trim()) else {
                let hint =
                    suggest(name, values.iter().map(|(known, _)| *known), "add it to the values");
                let message = format!("the template needs a value for {name:?}");
                let mistake = Mistake::new(Source::caller(), message, hint);
                return Asset { bytes: Err(mistake), centre: None };
            };
            svg.push_str(before);
            push_escaped(&mut svg, &value.to_string());
            rest = after;
        }
        Asset::bytes(svg + rest)
    }

    /// Puts a costume's centre of rotation this far from its top left corner, in the picture's own
    /// pixels. The default is the middle.
    pub fn centre(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Asset { centre: Some((x.into(), y.into())), ..self }
    }
}

fn push_escaped(svg: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '<' | '>' | '&' | '"' | '\'' => svg.push_str(&format!("&#{};", u32::from(character))),
            // XML has no way to write these.
            '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                svg.push('\u{fffd}')
            }
            _ => svg.push(character),
        }
    }
}

/// Costumes and sounds.
impl Target<'_> {
    /// Adds a costume, or to the stage a backdrop. The first one is worn. As in the editor, a bitmap
    /// has two pixels to a stage unit, so 960x720 fills the stage.
    #[track_caller]
    pub fn costume(self, name: &str, asset: Asset) -> Self {
        let (bytes, info) =
            self.examine(asset.bytes, media::checked_picture_info, "use an SVG, PNG or JPEG file");
        let centre = asset.centre.or(info.map(|info| (info.width / 2.0, info.height / 2.0)));
        let saved = model::Costume::new(name, "", info.map_or("", |info| info.format), centre);
        self.add_costume(saved, bytes)
    }

    /// Adds a sound.
    #[track_caller]
    pub fn sound(self, name: &str, asset: Asset) -> Self {
        let mut saved = model::Sound::default();
        saved.name = name.to_owned();
        let (bytes, info) = self.examine(asset.bytes, media::sound_info, "use a WAV or MP3 file");
        if let Some(info) = info {
            (saved.rate, saved.sample_count) = (Some(info.rate.into()), Some(info.samples));
            saved.data_format = info.format.to_owned();
        }
        self.add_sound(saved, bytes)
    }

    /// Adds every costume and sound of a sprite in an `.sb3` file. The stage is called `Stage`.
    #[track_caller]
    pub fn art_from_project(self, path: impl AsRef<Path>, sprite: &str) -> Self {
        let path = path.as_ref();
        let file = match Sb3::open(path) {
            Ok(file) => file,
            Err(error) => {
                return self.complain(error.to_string(), "give a file saved by Scratch 3");
            }
        };
        let targets = &file.project().targets;
        if let Some(target) = targets.iter().find(|target| target.name == sprite) {
            return self.copy_art(target, |name| file.asset(name));
        }
        let names: Vec<_> = targets.iter().map(|target| target.name.as_str()).collect();
        let hint = suggest(sprite, names.clone(), &format!("it has {names:?}"));
        self.complain(format!("{} has no sprite {sprite:?}", path.display()), hint)
    }

    /// Adds every costume and sound of a `.sprite3` file.
    #[track_caller]
    pub fn art_from_sprite(self, path: impl AsRef<Path>) -> Self {
        let hint = "right-click a sprite in Scratch 3 and export it";
        match Sprite3::open(path.as_ref()) {
            Ok(file) => self.copy_art(file.target(), |name| file.asset(name)),
            Err(error) => self.complain(error.to_string(), hint),
        }
    }

    /// An asset that is unusable still takes its name, so that blocks which use it are not blamed.
    #[track_caller]
    fn examine<T>(
        self,
        bytes: Result<Arc<[u8]>, Mistake>,
        read: fn(&[u8]) -> Result<T, scratchproof_sb3::Error>,
        hint: &str,
    ) -> (Arc<[u8]>, Option<T>) {
        match bytes.map(|bytes| (read(&bytes), bytes)) {
            Ok((Ok(info), bytes)) => return (bytes, Some(info)),
            Ok((Err(error), _)) => _ = self.complain(error.to_string(), hint),
            Err(mistake) => self.project.program().mistakes.push(mistake),
        }
        (Arc::default(), None)
    }

    #[track_caller]
    fn copy_art<'a>(self, from: &model::Target, find: impl Fn(&str) -> Option<&'a [u8]>) -> Self {
        for costume in &from.costumes {
            let bytes = self.data_of(&costume.name, find(&costume.file_name()));
            self.add_costume(costume.clone(), bytes);
        }
        for sound in &from.sounds {
            self.add_sound(sound.clone(), self.data_of(&sound.name, find(&sound.file_name())));
        }
        self
    }

    #[track_caller]
    fn data_of(self, name: &str, found: Option<&[u8]>) -> Arc<[u8]> {
        if found.is_none() {
            let hint = "save it from Scratch again";
            self.complain(format!("the file lacks the data of {name:?}"), hint);
        }
        found.unwrap_or_default().into()
    }

    #[track_caller]
    fn add_costume(self, mut saved: model::Costume, bytes: Arc<[u8]>) -> Self {
        saved.asset_id = media::md5(&bytes);
        saved.md5ext = Some(format!("{}.{}", saved.asset_id, saved.data_format));
        let costume = Media { saved, bytes, source: Source::caller() };
        self.project.program().targets[&self.id].costumes.push(costume);
        self
    }

    #[track_caller]
    fn add_sound(self, mut saved: model::Sound, bytes: Arc<[u8]>) -> Self {
        saved.asset_id = media::md5(&bytes);
        saved.md5ext = Some(format!("{}.{}", saved.asset_id, saved.data_format));
        let sound = Media { saved, bytes, source: Source::caller() };
        self.project.program().targets[&self.id].sounds.push(sound);
        self
    }
}
