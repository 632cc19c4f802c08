//! Whose a file is, by the names that school systems give to what pupils upload.

use std::collections::{HashMap, HashSet};

use crate::scenario::plan::is_project;

const MOODLE_MARK: &str = "_assignsubmission_";
const CLASSROOM_MARK: &str = " - ";
/// Marks, rosters and scenarios, which a teacher keeps beside the pupils' work.
const TEACHERS_ENDINGS: [&str; 8] = ["csv", "xlsx", "ods", "xml", "json", "toml", "js", "ini"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    pub name: String,
    /// The system's own number, which tells namesakes apart.
    pub id: Option<String>,
}

impl Owner {
    fn new(name: &str, id: Option<&str>) -> Self {
        Owner { name: name.trim().to_owned(), id: id.map(str::to_owned) }
    }
}

/// The owner of each path, which is not empty. One name may be read in several ways, so the whole
/// class decides which system it comes from.
pub(super) fn owners(paths: &[&[String]]) -> Vec<Option<Owner>> {
    let depth = wrappers(paths);
    let loose: Vec<&str> = paths
        .iter()
        .filter(|path| path.len() == depth + 1 && !is_teachers(&path[depth]))
        .map(|path| path[depth].as_str())
        .collect();
    let (is_canvas, is_name_first) = (is_from_canvas(&loose), names_come_first(&loose));
    let is_signed = |file: &str| stem_and_copy(file).0.contains(CLASSROOM_MARK);
    let is_classroom = 2 * loose.iter().filter(|file| is_signed(file)).count() > loose.len();
    // Where the others bear names, `game(1).sb3` need not be from whoever sent `game.sb3`.
    let is_stray_copy = |file: &str| is_classroom && !is_signed(file) && stem_and_copy(file).1 > 0;
    let owner = |path: &[String]| {
        if let Some(owner) = path.iter().find_map(|part| moodle(part)) {
            return Some(owner);
        }
        match path.get(depth..)? {
            [] => None,
            [file] => match canvas(file).filter(|_| is_canvas) {
                Some((owner, _)) => Some(owner),
                None if is_teachers(file) => None,
                None if is_stray_copy(file) => Some(Owner::new(file, None)),
                None => Some(Owner::new(classroom(file, is_name_first), None)),
            },
            [folder, ..] => Some(Owner::new(folder, None)),
        }
    };
    paths.iter().map(|path| owner(path)).collect()
}

/// How many folders lie around the whole class, as when its folder was zipped.
fn wrappers(paths: &[&[String]]) -> usize {
    let files: Vec<&[String]> =
        paths.iter().copied().filter(|path| path.last().is_some_and(|it| !it.is_empty())).collect();
    let Some(first) = files.first() else { return 0 };
    let is_shared = |depth: &usize| {
        let is_inside = |path: &&[String]| path.len() > depth + 1 && path[*depth] == first[*depth];
        // A zip also lists the folders themselves, and an outer one is too short to differ.
        let is_beside = |path: &&[String]| path.len() > depth + 1 && path[*depth] != first[*depth];
        files.iter().all(is_inside) && !paths.iter().any(is_beside)
    };
    let shared = (0..first.len()).take_while(is_shared).count();
    // The folder of a class of one is the pupil's.
    let is_one_project =
        files.len() == 1 || files.iter().any(|path| path[shared..] == ["project.json"]);
    shared.saturating_sub(usize::from(is_one_project))
}

fn is_teachers(file: &str) -> bool {
    let ending = file.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    let is_listed = ending.is_some_and(|ending| TEACHERS_ENDINGS.contains(&ending.as_str()));
    let is_signed = file.contains(CLASSROOM_MARK) || file == "project.json";
    file.is_empty() || file.eq_ignore_ascii_case("thumbs.db") || (is_listed && !is_signed)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_1234_assignsubmission_file`, as a folder or as the start of a file's name.
fn moodle(part: &str) -> Option<Owner> {
    let (start, _) = part.split_once(MOODLE_MARK)?;
    Some(match start.rsplit_once('_').filter(|(_, id)| is_number(id)) {
        Some((name, id)) => Owner::new(name, Some(id)),
        None => Owner::new(start, None),
    })
}

/// `lastfirst_1234_56789_game.sb3`, with `LATE` after the name if it was, or
/// `lastfirst_1234_link.html`. The second number is the upload's, and grows with time.
pub(super) fn canvas(file: &str) -> Option<(Owner, Option<u64>)> {
    let words: Vec<&str> = file.split('_').collect();
    (1..words.len()).find_map(|index| {
        let (id, upload) = match words[index..] {
            [id, "link.html" | "text.html"] if is_number(id) => (id, None),
            [id, upload, _, ..] if is_number(id) && is_number(upload) => (id, upload.parse().ok()),
            _ => return None,
        };
        let is_late = index > 1 && words[index - 1].eq_ignore_ascii_case("late");
        Some((Owner::new(&words[..index - usize::from(is_late)].join("_"), Some(id)), upload))
    })
}

/// A date in pupils' own names for their files looks much the same, but its numbers come again.
fn is_from_canvas(files: &[&str]) -> bool {
    let uploads: Vec<Option<u64>> = files.iter().filter_map(|it| Some(canvas(it)?.1)).collect();
    let mut seen = HashSet::new();
    2 * uploads.len() > files.len() && uploads.iter().flatten().all(|&upload| seen.insert(upload))
}

/// Google Classroom puts the name after an upload's title, and before that of a copy that it made.
/// Any other file is named after its pupil.
fn classroom(file: &str, is_name_first: bool) -> &str {
    let (stem, _) = stem_and_copy(file);
    let name = if is_name_first {
        stem.split(CLASSROOM_MARK).next()
    } else {
        stem.rsplit(CLASSROOM_MARK).next()
    };
    // Copies of a file that no one has named are more likely from several pupils than from one.
    let is_unnamed = |name: &str| {
        let name = name.trim().to_lowercase();
        let is_default = name
            .split(|letter: char| !letter.is_ascii_alphabetic())
            .any(|word| word == "scratch" || word.starts_with("scratchpro"));
        name.is_empty() || name == "untitled" || is_default
    };
    name.filter(|name| !is_unnamed(name)).unwrap_or(file)
}

/// Whether the files share their last words, which are then a title.
fn names_come_first(files: &[&str]) -> bool {
    let mut starts: HashMap<String, HashSet<&str>> = HashMap::new();
    let mut count = 0;
    for file in files {
        let Some((start, end)) = stem_and_copy(file).0.rsplit_once(CLASSROOM_MARK) else {
            continue;
        };
        // One pupil may well send many photos.
        let project = is_project(&file.to_lowercase()).then_some(start);
        starts.entry(end.to_lowercase()).or_default().extend(project);
        count += 1;
    }
    let most = starts.values().map(HashSet::len).max().unwrap_or_default();
    (most >= 2 && starts.len() == 1) || (most >= 3 && 2 * most >= count)
}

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

#[cfg(test)]
mod tests {
    use super::*;

    /// Paths and names have `|` between them. `-` is no pupil.
    #[track_caller]
    fn check(paths: &str, expected: &str) {
        let paths: Vec<Vec<String>> =
            paths.split('|').map(|path| path.split('/').map(str::to_owned).collect()).collect();
        let owners = owners(&paths.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let names: Vec<&str> =
            owners.iter().map(|it| it.as_ref().map_or("-", |it| it.name.as_str())).collect();
        assert_eq!(names.join("|"), expected);
    }

    #[test]
    fn moodle_has_folders_or_long_names() {
        check("A B_1_assignsubmission_file_/x.sb3|C_2_assignsubmission_onlinetext/t.html", "A B|C");
        check("A_B_1_assignsubmission_file_x - y.sb3|C_2_assignsubmission_file_x.sb3", "A_B|C");
    }

    #[test]
    fn canvas_is_told_from_a_date() {
        check("ab_1_50_x_1_2_y.sb3|cd_LATE_2_51_x.sb3|e_f_3_link.html|marks.csv", "ab|cd|e_f|-");
        check("game_2025_10_a.sb3|game_2025_10_b.sb3", "game_2025_10_a|game_2025_10_b");
    }

    #[test]
    fn classroom_has_the_name_at_either_end() {
        check("x - A B.sb3|y - z - A B(1).sb3|photo - C. D.jpeg", "A B|A B|C. D");
        check("A - Maze.sb3|B - Maze.sb3|C - maze.sb3|D - My maze.sb3", "A|B|C|D");
        check("x - A Scratchley.sb3|Scratch-Projekt.sb3", "A Scratchley|Scratch-Projekt.sb3");
        check("x - A.sb3|y - B.sb3|z - C.sb3|x.sb3|x(1).sb3", "A|B|C|x|x(1).sb3");
    }

    #[test]
    fn otherwise_a_folder_or_a_file_is_a_pupil() {
        check("7b/|7b/A/x.sb3|7b/B/|7b/C.sb3.zip|7b/C (2).sb3|7b/d.e.sb3", "-|A|B|C|C|d.e");
        check("A/x.sb3|A/y.sb3|B/", "A|A|B");
        check("Untitled.sb3|Untitled (1).sb3", "Untitled.sb3|Untitled (1).sb3");
        check("A/project.json|A/0.svg", "A|A");
    }
}
