//! Which scenarios run on which projects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use scratchproof_base::files::{FileKind, Files};

use super::Whose;
use super::class::{Class, Pupil};
use crate::scenario::{Scenario, read_text};
use crate::suite::ScriptSuite;
use crate::{Error, Result, Sb3};

const PROJECT_ENDINGS: [&str; 4] = [".sb3", ".sb3.zip", ".sb2", ".sb"];
/// Stands for a folder of source, which whoever runs the suite may know how to open.
const MAIN_SOURCE: &str = "main.scratch";
/// What a pupil may hand in by mistake. A teacher is told, or the pupil would go unnoticed.
const MISTAKEN_ENDINGS: [&str; 6] = [".zip", ".sprite3", ".html", ".htm", ".crdownload", ".part"];

pub(super) struct Plan {
    pub files: Arc<dyn Files>,
    pub scenarios: Vec<Scenario>,
    /// Each of these runs on every project.
    pub suites: Vec<ScriptSuite>,
    /// By canonical path, so that a project that is reached in two ways runs once.
    pub jobs: IndexMap<PathBuf, Job>,
    pub warnings: Vec<String>,
    pub class: Option<Class>,
}

pub(super) struct Job {
    pub project: PathBuf,
    /// Indices into the plan's scenarios. With none, and no suite, the project checks itself.
    pub scenarios: Vec<usize>,
    pub pupil: Option<Pupil>,
    pub whose: Whose,
}

impl Job {
    fn new(project: PathBuf, scenarios: Vec<usize>) -> Self {
        Job { project, scenarios, pupil: None, whose: Whose::Others }
    }

    /// Its path for people.
    pub fn shown(&self) -> &Path {
        self.pupil.as_ref().map_or(&self.project, |pupil| &pupil.shown)
    }
}

#[derive(Default)]
struct Found {
    projects: Vec<PathBuf>,
    tomls: Vec<PathBuf>,
    /// Why each file that looks like a submission is none.
    left_out: Vec<String>,
}

impl Plan {
    fn empty(files: Arc<dyn Files>) -> Self {
        let (scenarios, suites, jobs, warnings, class) = Default::default();
        Plan { files, scenarios, suites, jobs, warnings, class }
    }

    pub fn new(files: Arc<dyn Files>, paths: &[&Path]) -> Result<Self> {
        let (mut plan, files) = (Plan::empty(files.clone()), &*files);
        let (scripts, paths): (Vec<&Path>, Vec<&Path>) =
            paths.iter().copied().partition(|path| is_script(files, path));
        let (named, others): (Vec<&Path>, Vec<&Path>) =
            paths.iter().copied().partition(|path| is_scenario(files, path));
        let mut found = Found::default();
        for path in &others {
            found.add(files, path)?;
        }
        for path in &scripts {
            if plan.suites.iter().all(|suite| files.identity(&suite.path) != files.identity(path)) {
                plan.suites.push(ScriptSuite::read(files, path)?);
            }
        }
        let is_any_named = !named.is_empty() || !scripts.is_empty();
        if is_any_named {
            plan.warnings.append(&mut found.left_out);
        }
        for path in &named {
            plan.add_scenario(path, &read_text(files, path)?)?;
        }
        for path in &found.tomls {
            if named.iter().any(|one| files.identity(one) == files.identity(path)) {
                continue;
            } else if is_any_named {
                plan.warnings
                    .push(format!("{} is left out, as a scenario is named", path.display()));
                continue;
            }
            let text = read_text(files, path)?;
            if Scenario::is_meant(&text) {
                plan.add_scenario(path, &text)?;
            }
        }
        let overrides = !named.is_empty() && !others.is_empty();
        let mut open = Vec::new();
        for index in 0..plan.scenarios.len() {
            match plan.scenarios[index].project.clone().filter(|_| !overrides) {
                Some(path) => plan.add_own_projects(index, &path)?,
                None => open.push(index),
            }
        }
        let claimed = plan.jobs.len();
        for project in found.projects {
            plan.jobs.entry(files.identity(&project)).or_insert(Job::new(project, open.clone()));
        }
        let no_project = |path: &Path, more: &str| {
            let advice = "give an .sb3 file or a folder of them after it";
            Error::input(format!("found no project for {}; {advice}{more}", path.display()))
        };
        if let Some(&index) = open.first().filter(|_| plan.jobs.len() == claimed) {
            return Err(no_project(&plan.scenarios[index].path, ", or set `project` in it"));
        } else if let Some(path) = scripts.first().filter(|_| plan.jobs.is_empty()) {
            return Err(no_project(path, ""));
        } else if plan.jobs.is_empty() {
            return Err(Error::input("found nothing to test: no .sb3 file and no scenario"));
        }
        // What is found by searching a folder, or is one of several that are given, may be anyone's.
        let by_scenarios = plan.scenarios.iter().take(named.len()).filter(|_| !overrides);
        let given = others.iter().copied().filter(|_| others.len() == 1 || !is_any_named);
        for path in by_scenarios.filter_map(|it| it.project.as_deref()).chain(given) {
            let main = if files.is_folder(path) { path.join(MAIN_SOURCE) } else { path.to_owned() };
            if let Some(job) =
                plan.jobs.get_mut(&files.identity(&main)).filter(|_| !files.is_link(&main))
            {
                job.whose = Whose::Own;
            }
        }
        Ok(plan)
    }

    /// Every scenario runs on every pupil's project.
    pub fn of_class(files: Arc<dyn Files>, class: Class) -> Result<Self> {
        let (mut plan, files) = (Plan::empty(files.clone()), &*files);
        plan.warnings.clone_from(&class.warnings);
        for path in &class.scenarios {
            if is_script(files, path) {
                plan.suites.push(ScriptSuite::read(files, path)?);
            } else {
                plan.add_scenario(path, &read_text(files, path)?)?;
            }
        }
        for pupil in &class.pupils {
            let job = Job::new(pupil.place.clone(), (0..plan.scenarios.len()).collect());
            // Not by canonical path: a pupil whose file is a link to another's still has a row.
            plan.jobs.insert(pupil.place.clone(), Job { pupil: Some(pupil.clone()), ..job });
        }
        Ok(Plan { class: Some(class), ..plan })
    }

    fn add_scenario(&mut self, path: &Path, text: &str) -> Result<()> {
        let (files, file) = (&*self.files, self.files.identity(path));
        if self.scenarios.iter().all(|scenario| files.identity(&scenario.path) != file) {
            let scenario = Scenario::parse(text, self.files.clone(), path)?;
            if scenario.checks.is_empty() && scenario.explore.is_some() {
                return Err(Error::input(format!(
                    "{} has [explore] and no [[check]]; give it to `scratchproof explore`",
                    path.display()
                )));
            }
            self.scenarios.push(scenario);
        }
        Ok(())
    }

    fn add_own_projects(&mut self, index: usize, path: &Path) -> Result<()> {
        let (files, origin) = (&*self.files, self.scenarios[index].path.display().to_string());
        let mut found = Found::default();
        found.add(files, path).map_err(|error| Error::input(format!("{origin}: {error}")))?;
        if found.projects.is_empty() {
            return Err(Error::input(format!("{origin}: found no project in {}", path.display())));
        }
        self.warnings.append(&mut found.left_out);
        for project in found.projects {
            let entry = self.jobs.entry(files.identity(&project));
            let job = entry.or_insert(Job::new(project, Vec::new()));
            if !job.scenarios.contains(&index) {
                job.scenarios.push(index);
            }
        }
        Ok(())
    }
}

impl Found {
    /// Adds a project of any name, or all that is in a folder.
    fn add(&mut self, files: &dyn Files, path: &Path) -> Result<()> {
        let unreadable = |error: std::io::Error| {
            Error::input(format!("cannot read {}: {error}", path.display()))
        };
        if files.metadata(path).map_err(unreadable)?.kind != FileKind::Folder {
            self.projects.push(path.to_owned());
            return Ok(());
        }
        let mut pending = entries(files, path).map_err(unreadable)?;
        while let Some(entry) = pending.pop() {
            let name = lower_name(&entry);
            if is_passed_over(files, &entry) {
                continue;
            }
            // Links to folders are not followed, since they can form a loop.
            if files.is_folder(&entry) && !files.is_link(&entry) {
                match entries(files, &entry) {
                    Ok(inner) => pending.extend(inner),
                    // It may hold a submission, so it gets a row that says what is wrong.
                    Err(_) => self.projects.push(entry),
                }
            } else if files.is_file(&entry) && is_toml(&entry) {
                self.tomls.push(entry);
            } else if files.is_file(&entry) && is_project(&name) {
                self.projects.push(entry);
            } else if files.is_file(&entry) {
                self.add_by_contents(files, entry, &name);
            }
        }
        Ok(())
    }

    /// Mail and school systems zip and rename what they are given.
    fn add_by_contents(&mut self, files: &dyn Files, path: PathBuf, lower_name: &str) {
        let is_mistaken = MISTAKEN_ENDINGS.into_iter().any(|end| lower_name.ends_with(end));
        if is_mistaken || is_zip(files, &path) {
            match Sb3::open_in(files, &path) {
                Ok(_) => self.projects.push(path),
                // It gets a row, which for several projects says why it cannot be marked.
                Err(error) if error.is_about_a_project() => self.projects.push(path),
                Err(error) if is_mistaken => self.left_out.push(format!("left out {error}")),
                Err(_) => {}
            }
        }
    }
}

pub(super) fn is_clutter(lower_name: &str) -> bool {
    lower_name.starts_with('.') || lower_name == "__macosx" || lower_name == "node_modules"
}

fn is_passed_over(files: &dyn Files, entry: &Path) -> bool {
    let name = lower_name(entry);
    let is_built = name == "dist" && files.is_file(&entry.with_file_name(MAIN_SOURCE));
    is_clutter(&name) || is_built || files.is_file(&entry.join("CACHEDIR.TAG"))
}

/// Of a path that the user gave.
pub(super) fn is_scenario(files: &dyn Files, path: &Path) -> bool {
    is_toml(path) && !files.is_folder(path)
}

pub(super) fn is_zip(files: &dyn Files, path: &Path) -> bool {
    files.read_start(path, 2).is_ok_and(|start| start == b"PK")
}

/// A folder's entries, last first.
fn entries(files: &dyn Files, folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = files.list(folder)?;
    paths.sort_by_cached_key(|path| std::cmp::Reverse((lower_name(path), path.clone())));
    Ok(paths)
}

pub(super) fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_toml(path: &Path) -> bool {
    lower_name(path).ends_with(".toml")
}

pub(super) fn is_script(files: &dyn Files, path: &Path) -> bool {
    [".js", ".cjs"].into_iter().any(|end| lower_name(path).ends_with(end)) && !files.is_folder(path)
}

pub(super) fn is_project(lower_name: &str) -> bool {
    ["project.json", MAIN_SOURCE].contains(&lower_name)
        || PROJECT_ENDINGS.into_iter().any(|end| lower_name.ends_with(end))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use scratchproof_base::files::Disk;

    use super::*;

    /// Gives each job as `project:scenario,scenario`, or the error.
    fn plan(arguments: &[&str]) -> String {
        let root = tempfile::tempdir().unwrap();
        let open = "[[check]]\nname = 'a'\nsteps = [{ expect = { running = true } }]";
        let own = format!("project = 'game.sb3'\n{open}");
        let files = [
            ("open.toml", open),
            ("mixed/own.toml", own.as_str()),
            ("mixed/Cargo.toml", "[package]"),
            ("mixed/game.sb3", ""),
            ("mixed/self.sb3", ""),
            ("class/B.SB3", ""),
            ("class/a/project.json", ""),
            ("class/__MACOSX/B.sb3", ""),
            ("class/._B.sb3", ""),
            ("empty/notes.txt", ""),
        ];
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let paths: Vec<PathBuf> = arguments.iter().map(|path| root.path().join(path)).collect();
        let paths: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let plan = match Plan::new(Arc::new(Disk), &paths) {
            Ok(plan) => plan,
            Err(error) => return error.to_string(),
        };
        let jobs = plan.jobs.values().map(|job| {
            let names = job.scenarios.iter().map(|&index| lower_name(&plan.scenarios[index].path));
            format!("{}:{}", lower_name(&job.project), names.collect::<Vec<_>>().join(","))
        });
        jobs.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn scenarios_meet_their_projects() {
        assert_eq!(plan(&["class", "class/B.SB3"]), "project.json: b.sb3:");
        assert_eq!(plan(&["mixed"]), "game.sb3:own.toml self.sb3:");
        assert_eq!(plan(&["mixed/own.toml"]), "game.sb3:own.toml");
        assert_eq!(plan(&["mixed/own.toml", "class/B.SB3"]), "b.sb3:own.toml");
        assert_eq!(plan(&["open.toml", "mixed"]), "game.sb3:open.toml self.sb3:open.toml");
    }

    #[test]
    fn nothing_to_test_is_an_error() {
        assert!(plan(&["mixed/own.toml", "empty"]).starts_with("found no project for"));
        assert!(plan(&["missing"]).starts_with("cannot read"));
    }
}
