//! What a school's system hands over, as one project for each pupil.

mod files;
mod gradebook;
mod naming;
mod pupil;
mod reading;
mod signatures;
mod systems;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rayon::prelude::*;
use scratchproof_base::files::Files;

use self::files::{HandedIn, list};
pub use self::gradebook::Gradebook;
use self::naming::{Owner, owners};
pub(super) use self::pupil::Pupil;
use self::reading::unknown_encoding;
pub use self::reading::{NameEncoding, NamesIn, Reading};
use super::plan::{is_scenario, is_script};
use crate::{Error, Result};

/// Scenario files, and the pupils in a folder or zip from Moodle, Canvas or Google Classroom.
///
/// A zip is unpacked into a temporary folder, so keep the class until its suite has run.
pub(super) struct Class {
    pub(super) scenarios: Vec<PathBuf>,
    pub(super) pupils: Vec<Pupil>,
    pub(super) warnings: Vec<String>,
    /// All that was given and found, marked or not.
    pub(super) files: Vec<PathBuf>,
    _unzipped: Box<dyn AsRef<Path> + Send + Sync>,
}

type Sources = Vec<(PathBuf, Vec<HandedIn>)>;

impl Class {
    /// Takes the scenarios and suites among `paths`, and finds the pupils in the others. No scenario is read
    /// from inside a folder or zip. It is an error if the files cannot say who is who.
    pub fn find(files: &dyn Files, paths: &[&Path], reading: Reading) -> Result<Self> {
        let Some((mut class, sources)) = Class::read(files, paths, reading)? else {
            return Err(Error::input(
                "a class is marked with a scenario and a folder or zip; give both, as in \
                 `scratchproof test checks.toml submissions.zip --class`",
            ));
        };
        let nobody = Error::input(format!("found no pupil in {}", sources[0].0.display()));
        let mut groups: IndexMap<Owner, Vec<HandedIn>> = IndexMap::new();
        // Single files are read together, as if they lay in one folder.
        let mut downloads: IndexMap<Option<PathBuf>, Vec<HandedIn>> = IndexMap::new();
        for (source, work) in sources {
            let is_single = matches!(&work[..], [only] if only.shown == source);
            downloads.entry((!is_single).then_some(source)).or_default().extend(work);
        }
        for (source, work) in downloads {
            let paths: Vec<_> = work.iter().map(|file| &file.parts[..]).collect();
            let owners = owners(&paths, reading.names);
            check_encoding(&work, owners.as_deref().ok())?;
            for (owner, file) in owners?.into_iter().zip(work) {
                let Some(mut owner) = owner else {
                    let warning = format!("left out {}, as no pupil's work", file.shown.display());
                    class.warnings.extend((!file.name().is_empty()).then_some(warning));
                    continue;
                };
                // Namesakes in two downloads may well be two pupils.
                let place = source.as_deref().or(file.place.parent());
                let place = place.map(|it| it.display().to_string()).filter(|it| !it.is_empty());
                owner.id = owner.id.or(place);
                class.files.push(file.place.clone());
                groups.entry(owner).or_default().push(file);
            }
        }
        if groups.is_empty() {
            return Err(nobody);
        }
        groups.sort_by_cached_key(|owner, _| (owner.name.to_lowercase(), owner.id.clone()));
        let has_namesake =
            |owner: &Owner| groups.keys().any(|other| other.name == owner.name && other != owner);
        let pupil = |(owner, work): (&Owner, &Vec<HandedIn>)| {
            let name = match &owner.id {
                Some(id) if has_namesake(owner) => format!("{} ({id})", owner.name),
                _ => owner.name.clone(),
            };
            let account = owner.system.zip(owner.id.clone());
            Pupil { name: Some(name), account, ..Pupil::new(files, work) }
        };
        class.pupils = groups.iter().collect::<Vec<_>>().into_par_iter().map(pupil).collect();
        Ok(class)
    }

    /// Like [`find`](Self::find), where all the files come from one pupil, who has no name. `None`
    /// unless there is a scenario and something else.
    pub fn of_one(files: &dyn Files, paths: &[&Path]) -> Result<Option<Self>> {
        let Some((mut class, sources)) = Class::read(files, paths, Reading::default())? else {
            return Ok(None);
        };
        let nothing = HandedIn::at(files, &sources[0].0, Vec::new());
        let mut work: Vec<_> = sources.into_iter().flat_map(|(_, work)| work).collect();
        if work.is_empty() {
            work.push(nothing);
        }
        class.files.extend(work.iter().map(|file| file.place.clone()));
        class.pupils.push(Pupil::new(files, &work));
        Ok(Some(class))
    }

    /// A class with no pupils yet, and what each path that is no scenario holds. `None` unless
    /// there are paths of both kinds.
    fn read(
        files: &dyn Files,
        paths: &[&Path],
        reading: Reading,
    ) -> Result<Option<(Self, Sources)>> {
        let given: Vec<PathBuf> = paths.iter().map(|&path| path.to_owned()).collect();
        let is_check = |path: &PathBuf| is_scenario(files, path) || is_script(files, path);
        let (scenarios, others): (Vec<_>, Vec<_>) = given.iter().cloned().partition(is_check);
        let failed = |error| Error::tool(format!("cannot make a temporary folder: {error}"));
        let folder = files.temporary_folder().map_err(failed)?;
        if scenarios.is_empty() || others.is_empty() {
            return Ok(None);
        }
        let checks: Vec<PathBuf> = scenarios.iter().map(|path| files.identity(path)).collect();
        let (spare, mut sources): (&Path, _) = ((*folder).as_ref(), Vec::new());
        for (index, source) in others.into_iter().enumerate() {
            let mut work = list(files, &source, &spare.join(index.to_string()), reading)?;
            work.retain(|file| !checks.contains(&files.identity(&file.place)));
            sources.push((source, work));
        }
        let (pupils, warnings) = (Vec::new(), Vec::new());
        Ok(Some((Class { scenarios, pupils, warnings, files: given, _unzipped: folder }, sources)))
    }
}

/// A guess at an encoding does no harm where it touches no pupil's name.
fn check_encoding(files: &[HandedIn], owners: Option<&[Option<Owner>]>) -> Result<()> {
    for (index, file) in files.iter().enumerate() {
        let is_plain = |owners: &[Option<Owner>]| owners[index].iter().all(|it| it.name.is_ascii());
        if let Some(bytes) = file.undecoded.as_ref().filter(|_| !owners.is_some_and(is_plain)) {
            return Err(unknown_encoding(bytes, &file.parts.join("/")));
        }
    }
    Ok(())
}
