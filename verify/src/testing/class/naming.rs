//! Whose a file is. Two pupils must never share a row, so what cannot be told is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::signatures::{
    MARK, MOST_VERSIONS, is_signed, name_in, side_of_names, stem_and_copy, without_version,
};
use super::systems::{canvas, is_from_canvas, moodle};
use crate::results::System;
use crate::testing::NamesIn;
use crate::testing::plan::is_project;
use crate::{Error, Result};

/// Marks, rosters and scenarios, which a teacher keeps beside the pupils' work.
const TEACHERS_ENDINGS: [&str; 8] = ["csv", "xlsx", "ods", "xml", "json", "toml", "js", "ini"];

/// What a teacher calls a folder of several pupils' work.
const GROUP_WORDS: [&str; 14] = [
    "absent",
    "class",
    "done",
    "extra",
    "group",
    "late",
    "marked",
    "misc",
    "other",
    "others",
    "period",
    "resubmissions",
    "resubmitted",
    "submissions",
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    pub name: String,
    /// What tells namesakes apart: the system's own number, or else a place.
    pub id: Option<String>,
    /// Whose number that is.
    pub system: Option<System>,
}

impl Owner {
    pub fn new(name: &str, id: Option<&str>) -> Self {
        Owner { name: name.trim().to_owned(), id: id.map(str::to_owned), system: None }
    }

    pub fn in_system(system: System, name: &str, id: &str) -> Self {
        Owner { system: Some(system), ..Owner::new(name, Some(id)) }
    }
}

/// The owner of each path, which is not empty. One name may be read in several ways, so the whole
/// class decides which system it comes from, unless the teacher has `said`.
pub(super) fn owners(paths: &[&[String]], said: Option<NamesIn>) -> Result<Vec<Option<Owner>>> {
    let depth = wrappers(paths);
    let files = paths.iter().filter_map(|path| path.last()).filter(|file| !is_teachers(file));
    let is_canvas = is_from_canvas(&files.map(String::as_str).collect::<Vec<_>>());
    let by_system = |path: &[String]| {
        let by_canvas = || Some(canvas(path.last()?).filter(|_| is_canvas)?.0);
        path.iter().find_map(|part| moodle(part)).or_else(by_canvas)
    };
    let open = paths.iter().filter(|path| by_system(path).is_none());
    let open: Vec<&[String]> = open.filter_map(|path| path.get(depth..)).collect();
    let layout = match said {
        Some(names) => Layout::told(names),
        None => Layout::of(&open)?,
    };
    let owner = |path: &&[String]| by_system(path).or_else(|| layout.owner(path.get(depth..)?));
    Ok(paths.iter().map(owner).collect())
}

/// Where the names are in files that lie loose, and in those that lie in folders.
struct Layout {
    loose: NamesIn,
    in_folders: NamesIn,
    /// Where the others bear names, `game(1).sb3` need not be from whoever sent `game.sb3`.
    parts_copies: bool,
}

impl Layout {
    fn told(names: NamesIn) -> Self {
        let is_by_folder = matches!(names, NamesIn::Folder | NamesIn::InnerFolder);
        let loose = if is_by_folder { NamesIn::End } else { names };
        Layout { loose, in_folders: names, parts_copies: false }
    }

    fn of(paths: &[&[String]]) -> Result<Self> {
        let is_work = |file: &String| {
            let name = file.to_lowercase();
            is_project(&name) || name.ends_with(".zip")
        };
        let projects = paths.iter().copied().filter(|path| path.last().is_some_and(is_work));
        let (loose, inside): (Vec<_>, Vec<_>) = projects.partition(|path| path.len() == 1);
        // In a group's folder, a photo may be all that one pupil sent.
        let is_in_group = |path: &&[String]| {
            let is_unzipped =
                |it: &&[String]| matches!(it, [a, b] if *a == path[0] && b == "project.json");
            matches!(path, [folder, file] if is_group(folder) && !is_teachers(file))
                && !paths.iter().any(is_unzipped)
        };
        let others = paths.iter().copied().filter(|it| it.last().is_some_and(|it| !is_work(it)));
        let all: Vec<_> = inside.iter().copied().chain(others.filter(is_in_group)).collect();
        let crowded = crowded_folder(&all, loose.len());
        let are_signed = inside.iter().all(|path| is_signed(&path[path.len() - 1]));
        if let Some((folder, [one, other])) = crowded.as_ref().filter(|_| !are_signed) {
            return Err(Error::input(format!(
                "cannot tell whether \"{folder}\" is one pupil or several: it holds \"{one}\" and \
                 \"{other}\"; give --names folder if it is one, and else --names file or --names \
                 inner-folder"
            )));
        }
        let named = loose.iter().chain(inside.iter().filter(|_| crowded.is_some()));
        let side = side_of_names(named.map(|path| path[path.len() - 1].as_str()))?;
        let signed = loose.iter().filter(|path| is_signed(&path[0])).count();
        let parts_copies = 2 * signed > loose.len();
        if !parts_copies {
            check_copies(loose.iter().map(|path| path[0].as_str()), loose.len() + inside.len())?;
        }
        let in_folders = if crowded.is_some() { side } else { NamesIn::Folder };
        Ok(Layout { loose: side, in_folders, parts_copies })
    }

    fn owner(&self, path: &[String]) -> Option<Owner> {
        let (file, folders) = path.split_last()?;
        let place = folders.join("/");
        let place = Some(place.as_str()).filter(|it| !it.is_empty());
        match (if folders.is_empty() { self.loose } else { self.in_folders }, folders) {
            (NamesIn::Folder, [outer, ..]) => Some(Owner::new(outer, None)),
            (NamesIn::InnerFolder, [.., inner]) if !file.is_empty() => {
                Some(Owner::new(inner, place))
            }
            _ if is_teachers(file) => None,
            (NamesIn::File, _) => Some(Owner::new(stem_and_copy(file).0, Some(&path.join("/")))),
            _ if self.parts_copies && !is_signed(file) && stem_and_copy(file).1 > 0 => {
                Some(Owner::new(file, place))
            }
            (side, _) => Some(Owner::new(name_in(file, side), place)),
        }
    }
}

/// A folder that may be a whole group's, with two of its projects. `loose` more lie in no folder.
fn crowded_folder<'a>(projects: &[&'a [String]], loose: usize) -> Option<(&'a str, [String; 2])> {
    let mut folders: BTreeMap<&str, BTreeMap<String, &[String]>> = BTreeMap::new();
    for path in projects {
        let (file, inner) = (&path[path.len() - 1], &path[1..path.len() - 1]);
        // A project's source has its own build beside it.
        if !file.ends_with(".scratch") {
            let title = format!("{}/{}", inner.join("/"), stem_and_copy(file).0).to_lowercase();
            folders.entry(&path[0]).or_default().insert(title, &path[1..]);
        }
    }
    let singles = folders.values().filter(|titles| titles.len() == 1).count();
    let others = folders.len() - singles;
    folders.iter().find_map(|(folder, titles)| {
        let kinds: BTreeSet<_> = titles.keys().map(|title| without_version(title)).collect();
        let are_versions = kinds.len() == 1
            && singles + loose >= others
            && !folder.contains(|it: char| it.is_ascii_digit());
        let inner: BTreeSet<_> =
            titles.values().filter(|it| it.len() > 1).map(|it| &it[0]).collect();
        let is_among_pupils = singles >= 3 * others && inner.len() < 2 && !is_group(folder);
        let is_one_pupil = titles.len() <= MOST_VERSIONS && (are_versions || is_among_pupils);
        let mut paths = titles.values().map(|path| path.join("/"));
        Some((*folder, [paths.next()?, paths.next()?])).filter(|_| !is_one_pupil)
    })
}

/// Such as `7a` or `Late work`.
fn is_group(folder: &str) -> bool {
    let is_form = folder.len() <= 4 && folder.starts_with(|it: char| it.is_ascii_digit());
    let mut words = folder.split(|it: char| !it.is_alphabetic());
    is_form && folder.ends_with(char::is_alphabetic)
        || words.any(|word| GROUP_WORDS.contains(&word.to_lowercase().as_str()))
}

/// A browser numbers the files of one name that it saves, whoever sent them.
fn check_copies<'a>(files: impl Iterator<Item = &'a str>, projects: usize) -> Result<()> {
    let mut copies: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for file in files.filter(|file| !is_signed(file)) {
        copies.entry(name_in(file, NamesIn::End)).or_default().push(file);
    }
    let is_many = |count: usize| count > MOST_VERSIONS || count > 2 && 2 * count > projects;
    match copies.values().find(|all| is_many(all.len()) || all.len() == projects && projects > 1) {
        Some(all) => Err(Error::input(format!(
            "cannot tell whether \"{}\" and \"{}\" are from one pupil; give --names end if they \
             are, and else --names file",
            all[0], all[1]
        ))),
        None => Ok(()),
    }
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
    let is_signed = file.contains(MARK) || file == "project.json";
    file.is_empty() || file.eq_ignore_ascii_case("thumbs.db") || (is_listed && !is_signed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(paths: &str, said: Option<&str>) -> String {
        let paths: Vec<Vec<String>> =
            paths.split('|').map(|path| path.split('/').map(str::to_owned).collect()).collect();
        let paths: Vec<_> = paths.iter().map(Vec::as_slice).collect();
        let name = |owner: Option<Owner>| owner.map_or("-".to_owned(), |it| it.name);
        match owners(&paths, said.map(|word| word.parse().unwrap())) {
            Ok(owners) => owners.into_iter().map(name).collect::<Vec<_>>().join("|"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_file_gets_its_pupil_or_a_refusal_that_names_the_option() {
        let lines = include_str!("naming-cases.txt").lines();
        for case in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (paths, rest) = case.split_once(" => ").unwrap();
            let (expected, said) =
                rest.split_once(" if ").map_or((rest, None), |it| (it.0, Some(it.1)));
            assert_eq!(read(paths, said), expected, "{case}");
            let is_asked_for = |said| read(paths, None).contains(&format!("--names {said}"));
            assert!(said.is_none_or(is_asked_for), "{case}");
        }
    }
}
