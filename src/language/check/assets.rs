//! Costumes and sounds from a pattern, such as `art/tile*.svg`.

use std::collections::BTreeSet;
use std::path::Path;

use super::Checker;
use crate::error::Source;
use crate::ir::program::Media;
use crate::language::syntax::{Asset, AssetKind, Name, Setting};

const MAX_MATCHES: usize = 5_000;

impl Checker<'_> {
    pub(super) fn declare_assets(&mut self, kind: AssetKind, pattern: &Name, settings: &[Setting]) {
        let (span, text) = (pattern.span, pattern.text.as_str());
        let (folder, wanted) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
        let Some((start, end)) = wanted.split_once('*').filter(|_| text.matches('*').count() == 1)
        else {
            let hint = "write it as \"art/tile*.svg\"";
            return self.report(span, "a pattern has one `*`, in the name of the file", hint);
        };
        let path = match self.sources.path_of(self.files, &format!("{folder}."), span) {
            Ok(path) => path,
            Err(mistake) => return self.mistakes.push(mistake),
        };
        let listed = self.files.list(&path).unwrap_or_default();
        let files = listed.iter().filter(|path| !self.files.is_folder(path));
        // Systems leave files of their own in folders, and start their names with a dot.
        let fits = |name: &&str| {
            name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
                && (!name.starts_with('.') || !start.is_empty())
        };
        let mut names: Vec<_> =
            files.filter_map(|path| path.file_name()?.to_str()).filter(fits).collect();
        if names.is_empty() {
            let hint = "check it; a path starts from the folder of the file that holds it";
            return self.report(span, "no file fits this pattern", hint);
        }
        if names.len() > MAX_MATCHES {
            let message = format!("more than {MAX_MATCHES} files fit this pattern");
            return self.report(span, message, "keep those that you need in a folder of their own");
        }
        names.sort_by_cached_key(|name| (counting_order(stem(name)), *name));
        self.patterns.insert(span.into());
        for file in names {
            let name = Name { text: stem(file).to_owned(), span };
            let path = Name { text: format!("{folder}{file}"), span };
            let settings = settings.to_vec();
            self.declare_asset(&Asset { kind, name, path, is_missing: false, settings });
        }
    }
}

/// A line of its own takes the place of what a pattern above it has found under the same name.
pub fn add_media<T>(
    all: &mut Vec<Media<T>>,
    new: Media<T>,
    patterns: &BTreeSet<Source>,
    name: fn(&T) -> &String,
) {
    let gives_way = |old: &Media<T>| {
        patterns.contains(&old.source)
            && !patterns.contains(&new.source)
            && name(&old.saved) == name(&new.saved)
    };
    match all.iter().position(gives_way) {
        Some(position) => all[position] = new,
        None => all.push(new),
    }
}

fn stem(file: &str) -> &str {
    Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}

/// A key that puts `tile2` before `tile10`: a run of digits goes by its length first.
fn counting_order(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let keys = runs.map(|run| {
        let digits = &run[run.iter().take_while(|byte| **byte == b'0').count()..];
        if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, run) }
    });
    keys.collect()
}
