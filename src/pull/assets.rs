//! Costumes and sounds.

use scratchproof_base::files::Files;
use scratchproof_sb3::model::{Costume, Sound};

use super::compare::{BUILT, Comparison, EDITED, Reach, printed};
use super::pictures::{dropped_elements, is_doubled};
use super::source::Edit;
use crate::import::folder::stem;
use crate::import::spell::build::name;
use crate::language::syntax::{Asset, AssetKind, Item, Name, Span};

/// A costume or a sound, as a file has it.
#[derive(Clone, Copy)]
struct Media<'a> {
    name: &'a str,
    id: &'a str,
    format: &'a str,
    bytes: Option<&'a [u8]>,
    costume: Option<&'a Costume>,
    sound: Option<&'a Sound>,
}

/// The line that names it. For a pattern, `asset` is the line that would stand for it alone.
struct Declared {
    span: Span,
    asset: Asset,
    is_pattern: bool,
}

impl Media<'_> {
    /// How many of its pixels stand for one of `old`.
    fn scale(&self, old: &Media<'_>) -> f64 {
        let [old, new] = [old.costume, self.costume].map(|costume| {
            let bitmap = costume.filter(|it| it.data_format != "svg");
            f64::from(bitmap.and_then(|it| it.bitmap_resolution).unwrap_or(1))
        });
        new / old
    }

    fn has_contents_of(&self, old: &Media<'_>) -> bool {
        match old.bytes.zip(self.bytes).filter(|_| self.costume.is_some()) {
            _ if self.id == old.id => self.scale(old) == 1.0,
            Some((before, after)) if self.format == "svg" => {
                dropped_elements(before, after).is_some()
            }
            Some((before, after)) => self.scale(old) == 2.0 && is_doubled(before, after),
            None => false,
        }
    }

    fn has_centre_of(&self, old: &Media<'_>) -> bool {
        let Some((before, after)) = old.costume.zip(self.costume) else { return true };
        let across = before.rotation_center_x.zip(after.rotation_center_x);
        let down = before.rotation_center_y.zip(after.rotation_center_y);
        let mut centres = across.into_iter().chain(down);
        centres.all(|(before, after)| (before * self.scale(old) - after).abs() < 1e-6)
    }
}

impl<'a> Comparison<'a> {
    fn media(&self, side: usize, is_sound: bool) -> Vec<Media<'a>> {
        let (file, target) = (self.sides[side].file, self.target(side));
        let sounds = target.sounds.iter().map(|it| Media {
            name: &it.name,
            id: &it.asset_id,
            format: &it.data_format,
            bytes: file.asset(&it.file_name()),
            costume: None,
            sound: Some(it),
        });
        let costumes = target.costumes.iter().map(|it| Media {
            name: &it.name,
            id: &it.asset_id,
            format: &it.data_format,
            bytes: file.asset(&it.file_name()),
            costume: Some(it),
            sound: None,
        });
        if is_sound { sounds.collect() } else { costumes.collect() }
    }

    fn declared(&self, media: &Media<'_>) -> Option<Declared> {
        self.members().iter().rev().find_map(|&(span, item)| {
            let (asset, is_pattern) = match item {
                Item::Asset(asset) if asset.name.text == media.name => (asset.clone(), false),
                Item::Assets(kind, pattern, settings) => {
                    let (start, _) = pattern.text.split_once('*')?;
                    let path = format!("{}{}.{}", folder_in(start), media.name, media.format);
                    let is_found = path.starts_with(start)
                        && self.source.drafts.is_file(&self.source.path(span, &path));
                    let (path, name) = (is_found.then(|| name(path))?, name(media.name));
                    let (kind, settings) = (*kind, settings.clone());
                    (Asset { kind, name, path, is_missing: false, settings }, true)
                }
                _ => return None,
            };
            let is_of_kind = (asset.kind == AssetKind::Sound) == media.costume.is_none();
            is_of_kind.then_some(Declared { span, asset, is_pattern })
        })
    }

    pub fn compare_assets(&mut self) {
        self.compare_media("costume", false);
        self.compare_media("sound", true);
    }

    fn compare_media(&mut self, noun: &str, is_sound: bool) {
        let (mut ours, theirs) = (self.media(BUILT, is_sound), self.media(EDITED, is_sound));
        // The blank costume that a sprite gets for lack of any goes with the first that is declared.
        if let ([blank], [first, more @ ..]) = (&ours[..], &theirs[..])
            && self.home().is_some()
            && self.declared(blank).is_none()
            && blank.name == "blank"
            && !(more.is_empty() && first.name == blank.name && first.has_contents_of(blank))
        {
            ours.clear();
        }
        let (mut order, mut above) = (Vec::new(), None);
        for new in &theirs {
            let found =
                (0..ours.len()).find(|at| !order.contains(at) && ours[*at].name == new.name);
            let subject = format!("the {noun} {}", new.name);
            let Some(at) = found else {
                let first = ours.first().and_then(|it| self.declared(it));
                let ways = self.adding(new, above, first).map(|edit| vec![edit]);
                let difference = self.differ(&format!("{subject} is new"), None);
                (difference.ways, difference.reach) = (Vec::from_iter(ways), Reach::Neighbours);
                continue;
            };
            let (old, declared) = (&ours[at], self.declared(&ours[at]));
            let span = declared.as_ref().map(|it| it.span);
            if !new.has_contents_of(old) || !new.has_centre_of(old) {
                let edit = declared.and_then(|it| self.replacing(old, new, &it));
                let ways = Vec::from_iter(edit.map(|edit| vec![edit]));
                self.differ(&format!("{subject} has changed"), span).ways = ways;
            }
            let both = old.bytes.zip(new.bytes).filter(|_| old.id != new.id && new.format == "svg");
            if both.and_then(|(before, after)| dropped_elements(before, after)) > Some(0) {
                let words = format!("{subject} lacks parts, as when Scratch cannot read them");
                self.differ(&words, span).is_left_alone = true;
            }
            order.push(at);
            above = span.or(above);
        }
        for old in (0..ours.len()).filter(|at| !order.contains(at)).map(|at| &ours[at]) {
            let declared = self.declared(old);
            let removal =
                declared.as_ref().filter(|it| !it.is_pattern).map(|it| self.source.remove(it.span));
            let words = format!("the {noun} {} is gone, and its file stays", old.name);
            self.differ(&words, declared.map(|it| it.span)).or_try(removal).reach =
                Reach::Neighbours;
        }
        if !order.is_sorted() {
            let lines = order.iter().filter_map(|at| self.declared(&ours[*at]));
            let mut places: Vec<_> = lines.map(|it| self.source.with_remark(it.span)).collect();
            let texts: Vec<_> = places.iter().map(|it| self.source.text(*it).to_owned()).collect();
            places.sort();
            let edit = Edit::of(places.into_iter().zip(texts));
            let difference = self.differ(&format!("the {noun}s are in another order"), None);
            difference.edited = theirs.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
            (difference.ways, difference.reach) = (vec![vec![edit]], Reach::Neighbours);
        }
    }

    /// The line that `import` would write, but for its path.
    fn spelled(&mut self, new: &Media<'_>) -> Option<Asset> {
        let item = match new.costume {
            Some(costume) => self.sides[EDITED].costume(costume),
            None => self.sides[EDITED].sound(new.sound?),
        };
        if let Item::Asset(asset) = item { Some(asset) } else { None }
    }

    /// A path for a new file: beside a neighbour's, unless that is outside the project.
    fn new_path(&self, span: Span, new: &Media<'_>, neighbour: Option<&Name>) -> Name {
        let beside =
            neighbour.filter(|path| is_inside(path)).map(|path| folder_in(&path.text).to_owned());
        let folder = beside.unwrap_or_else(|| format!("{}/", stem(&self.target(EDITED).name)));
        name(self.source.free_path(span, &(folder + stem(new.name).as_str()), &stem(new.format)))
    }

    fn adding(
        &mut self,
        new: &Media,
        above: Option<Span>,
        first: Option<Declared>,
    ) -> Option<Edit> {
        let (asset, first_span) = (self.spelled(new)?, first.as_ref().map(|it| it.span));
        let span = above.or(first_span).or(self.home()?.span).unwrap_or_default();
        let path = self.new_path(span, new, first.as_ref().map(|it| &it.asset.path));
        let files = vec![(self.source.path(span, &path.text), new.bytes?.into())];
        let item = Item::Asset(Asset { path, ..asset });
        let splice = match (above, first_span) {
            (Some(above), _) => self.source.after(above, &printed(item)),
            (_, Some(first)) => self.source.before(first, &printed(item)),
            _ => self.add_item(item)?,
        };
        Some(Edit { splices: vec![splice], files })
    }

    fn replacing(&mut self, old: &Media<'_>, new: &Media<'_>, declared: &Declared) -> Option<Edit> {
        let (Declared { span, asset: written, is_pattern }, mut edit) = (declared, Edit::default());
        if !written.settings.iter().all(|it| self.is_typed_in(it.value.span)) {
            return None;
        }
        let mut asset = Asset { path: written.path.clone(), ..self.spelled(new)? };
        if !new.has_contents_of(old) || new.scale(old) != 1.0 {
            // A file that something else uses is not written over.
            let targets = self.sides[BUILT].targets.iter();
            let costumes = targets.clone().flat_map(|it| &it.costumes).map(|it| &it.asset_id);
            let ids = costumes.chain(targets.flat_map(|it| &it.sounds).map(|it| &it.asset_id));
            let is_own = ids.filter(|id| *id == old.id).count() == 1 && is_inside(&written.path);
            if !is_own || old.format != new.format || written.is_missing {
                asset.path = self.new_path(*span, new, Some(&written.path).filter(|_| !is_pattern));
            }
            edit.files.push((self.source.path(*span, &asset.path.text), new.bytes?.into()));
        }
        let line = printed(Item::Asset(asset));
        if line != printed(Item::Asset(written.clone())) {
            edit.splices.push(if *is_pattern {
                self.source.after(*span, &line)
            } else {
                self.source.replace(*span, &line)
            });
        }
        Some(edit)
    }
}

/// All up to the last `/`.
fn folder_in(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn is_inside(path: &Name) -> bool {
    std::path::Path::new(&path.text).is_relative() && !path.text.contains("..")
}
