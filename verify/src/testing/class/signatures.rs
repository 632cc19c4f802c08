//! `title - Name.sb3`, as Google Classroom names an upload, and `Name - title.sb3`, as it names a
//! copy that it made. The whole class decides which it is.

use std::collections::{BTreeMap, BTreeSet};

use crate::testing::NamesIn;
use crate::{Error, Result};

pub(super) const MARK: &str = " - ";
/// What pupils add to a title when they save it again.
const VERSION_WORDS: [&str; 11] =
    ["backup", "copy", "draft", "final", "fixed", "latest", "new", "old", "remix", "v", "version"];
const TITLE_WORDS: [&str; 9] =
    ["assignment", "game", "homework", "lesson", "my", "project", "task", "the", "untitled"];
/// More projects than this are hardly one pupil's.
pub(super) const MOST_VERSIONS: usize = 3;

/// A name without its ending, and without the `(2)` of a copy, which is given as a number.
pub(super) fn stem_and_copy(file: &str) -> (&str, u32) {
    let mut stem = file;
    // Two endings, as in `.sb3.zip`. A full stop in a person's name is none.
    for is_last in [true, false] {
        let is_ending = |ending: &str| {
            let is_short =
                ending.len() <= 10 && ending.bytes().all(|it| it.is_ascii_alphanumeric());
            ending.eq_ignore_ascii_case("sb3") || (is_last && is_short)
        };
        if let Some((start, _)) = stem.rsplit_once('.').filter(|(_, ending)| is_ending(ending)) {
            stem = start;
        }
    }
    let copy = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    // A longer number is more likely a pupil's own.
    let copy = copy.filter(|(_, number)| number.len() <= 2);
    let numbered = copy.and_then(|(start, number)| Some((start.trim_end(), number.parse().ok()?)));
    let (stem, number) = numbered.unwrap_or((stem, 0));
    (stem.strip_suffix(" - Copy").unwrap_or(stem), number)
}

pub(super) fn is_signed(file: &str) -> bool {
    stem_and_copy(file).0.contains(MARK)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}

/// A title without what tells its versions apart.
pub(super) fn without_version(title: &str) -> Vec<String> {
    words(title).filter(|word| !VERSION_WORDS.contains(&word.as_str())).collect()
}

/// The pupil's name in a file's. A file that no one has named stands for itself, since its copies
/// are more likely from several pupils than from one.
pub(super) fn name_in(file: &str, side: NamesIn) -> &str {
    let mut parts = stem_and_copy(file).0.split(MARK).collect::<Vec<_>>().into_iter();
    let name = if side == NamesIn::Start { parts.next() } else { parts.next_back() };
    let is_unnamed = |name: &&str| {
        name.trim().is_empty()
            || words(name).any(|word| word == "scratch" || word.starts_with("scratchpro"))
            || TITLE_WORDS.contains(&name.trim().to_lowercase().as_str())
    };
    name.filter(|name| !is_unnamed(name)).unwrap_or(file)
}

fn looks_like_full_name(text: &str) -> bool {
    let parts: Vec<_> = text.split_whitespace().collect();
    let is_capital = |part: &&str| part.starts_with(char::is_uppercase);
    let is_of_title = |word: String| {
        TITLE_WORDS.iter().chain(&VERSION_WORDS).any(|it| it.len() > 1 && *it == word)
    };
    matches!(&parts[..], [first, .., last] if is_capital(first) && is_capital(last))
        && !text.contains(|it: char| it.is_ascii_digit())
        && !words(text).any(is_of_title)
}

/// Where the names are in these projects. It is an error if the likelier side could put two pupils
/// in one row, or a title in place of a name.
pub(super) fn side_of_names<'a>(projects: impl Iterator<Item = &'a str>) -> Result<NamesIn> {
    let stems: BTreeSet<&str> =
        projects.filter(|file| is_signed(file)).map(|file| stem_and_copy(file).0).collect();
    let [starts, ends] = [true, false].map(|is_start| {
        let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let mut full_names = 0;
        for stem in &stems {
            let halves = if is_start { stem.split_once(MARK) } else { stem.rsplit_once(MARK) };
            let part = halves.map_or("", |(start, end)| if is_start { start } else { end });
            groups.entry(part.to_lowercase()).or_default().push(stem);
            full_names += usize::from(looks_like_full_name(part));
        }
        let largest = groups.values().max_by_key(|it| it.len()).cloned().unwrap_or_default();
        let has_title = groups.keys().any(|part| TITLE_WORDS.contains(&part.as_str()));
        let has_full_names = 2 * full_names > stems.len();
        Side { count: groups.len(), largest, has_title, has_full_names }
    });
    let (all, shared) = (stems.len(), ends.largest.len());
    let is_only_at = |one: &Side, other: &Side| one.has_full_names && !other.has_full_names;
    let ends_are_titles = ends.count == 1 || shared >= 3 && 2 * shared >= all;
    // In `title - Name - class`, neither end is the name.
    let mut by_ends = BTreeMap::new();
    for stem in &stems {
        if let Some(other) =
            by_ends.insert((stem.split(MARK).next(), stem.rsplit(MARK).next()), stem)
        {
            return Err(Error::input(format!(
                "cannot tell whether \"{other}\" and \"{stem}\" are from one pupil; give --names start or \
                 --names end if they are, and else --names file"
            )));
        }
    }
    Ok(match () {
        _ if is_only_at(&starts, &ends) && starts.count > ends.count => NamesIn::Start,
        _ if is_only_at(&starts, &ends) && starts.count == all && all > 1 => {
            return Err(unsure(&stems));
        }
        _ if ends.count == all && all > 1 && ends.has_title && !starts.has_title => {
            return Err(unsure(&stems));
        }
        _ if ends.count == all => NamesIn::End,
        _ if is_only_at(&ends, &starts) && shared <= MOST_VERSIONS => NamesIn::End,
        _ if starts.count == all && ends_are_titles || 2 * ends.count < starts.count => {
            NamesIn::Start
        }
        _ if starts.count < ends.count => NamesIn::End,
        _ => return Err(unsure(&ends.largest.iter().copied().collect())),
    })
}

/// What stands at one end of the files' names.
struct Side<'a> {
    /// How many different texts.
    count: usize,
    /// The files that share the most common one.
    largest: Vec<&'a str>,
    has_title: bool,
    has_full_names: bool,
}

fn unsure(stems: &BTreeSet<&str>) -> Error {
    let shown: Vec<_> = stems.iter().take(2).map(|stem| format!("\"{stem}\"")).collect();
    Error::input(format!(
        "cannot tell where the pupil's name is in {}; give --names start or --names end",
        shown.join(" and ")
    ))
}
