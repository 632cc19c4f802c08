//! `scratchproof test`: scenarios and self-checking projects.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use scratchproof::verify::Engine;
use scratchproof::verify::report::PageFolder;
use scratchproof::verify::scenario::{Settings, Suite};
use scratchproof::verify::testing::{NameEncoding, NamesIn, Reading, SCREENSHOTS, Work};
use scratchproof_base::files::Disk;

use super::pages::{GradebookFlags, LanguageFlag};
use super::progress::Progress;
use super::project::open_to_check;
use super::{Outcome, Verdict, console, outputs};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenarios (.toml), suites (.js), projects and folders. A scenario or suite given here runs on the projects given here
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What runs the projects: native, node or boa
    #[arg(long, default_value = "native")]
    engine: Engine,
    /// Where a count of seeds starts, so that several jobs can each play a part
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Save the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Save a row of points for each project
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Take a folder or zip from Moodle, Canvas or Google Classroom, and give each pupil one row
    #[arg(long)]
    class: bool,
    /// Where the pupils' names are, if the files cannot say: folder, inner-folder, file, start or end
    #[arg(long, value_name = "PLACE", requires = "class")]
    names: Option<NamesIn>,
    /// The encoding of files' names that are not UTF-8, such as big5 or cp437
    #[arg(long, value_name = "LABEL", requires = "class")]
    name_encoding: Option<NameEncoding>,
    /// Save web pages: an overview, and feedback for each pupil
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// What the pupils were given, so that the overview singles out those who handed it back as it was
    #[arg(long, value_name = "FILE", requires = "report")]
    starter: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    gradebook: GradebookFlags,
    /// Save the results.json of a Gradescope autograder, for one pupil's files
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// List the scripts and blocks, or the lines of source, that never ran
    #[arg(long)]
    coverage: bool,
    /// Test the checks: list the copies with one mistake that they let through
    #[arg(long, conflicts_with_all = ["class", "gradescope"])]
    mutants: bool,
    /// Save which lines of source ran, as an LCOV tracefile
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Write the scenarios' reference pictures from what the project shows
    #[arg(long)]
    update_pictures: bool,
    /// The folder for a screenshot of each check that fails
    #[arg(long, value_name = "DIR", default_value = SCREENSHOTS)]
    screenshots: PathBuf,
    #[command(flatten)]
    world: super::run::World,
    /// The frames in which a self-checking project must say `end`, and a test of a suite must end
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_MAX_FRAMES)]
    frames: u64,
    /// The most frames, script turns, loop passes and custom block calls in one run
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_WORK_BUDGET)]
    work_budget: u64,
    /// The most CPU time for one run [default: 15 on native, else 600]
    #[arg(long, value_name = "SECONDS", value_parser = super::run::seconds)]
    time_limit: Option<Duration>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut settings = Settings::default();
    settings.engine = arguments.engine;
    settings.first_seed = arguments.first_seed;
    settings.work_budget = arguments.work_budget;
    settings.time_limit = arguments.time_limit;
    settings.max_frames = arguments.frames;
    settings.skip_extensions = arguments.world.skip_extensions;
    settings.caps = !arguments.world.no_caps;
    settings.rounds_per_frame = arguments.world.rounds_per_frame;
    settings.draw_scripts = arguments.report.is_some();
    settings.coverage = arguments.coverage || settings.draw_scripts || arguments.lcov.is_some();
    settings.update_pictures = arguments.update_pictures;
    settings.screenshots = Some(arguments.screenshots);

    let work = match (arguments.class, &arguments.gradescope) {
        (true, _) => {
            Work::Class(Reading { names: arguments.names, encoding: arguments.name_encoding })
        }
        (false, Some(_)) => Work::OnePupil,
        (false, None) => Work::Projects,
    };
    // Whoever names the checks, or marks a pupil, wants none that the source brings along.
    let is_of_checks =
        |ending: &OsStr| ["toml", "js", "cjs"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    let names_checks = arguments.paths.iter().filter_map(|path| path.extension()).any(is_of_checks);
    let runs_tests = matches!(work, Work::Projects) && !names_checks;
    let suite = Suite::find_in(Arc::new(Disk), &arguments.paths, work)?;
    let suite =
        suite.opening_with(match (runs_tests, arguments.coverage || arguments.lcov.is_some()) {
            (true, true) => open_to_check::<true, true>,
            (true, false) => open_to_check::<true, false>,
            (false, true) => open_to_check::<false, true>,
            (false, false) => open_to_check::<false, false>,
        });
    let files = [&arguments.junit, &arguments.csv, &arguments.gradescope, &arguments.lcov];
    let files: Vec<&PathBuf> = files.into_iter().flatten().collect();
    let (language, gradebook) = (arguments.language.open()?, arguments.gradebook.open()?);
    let starter = arguments.starter.as_deref().map(super::project::open).transpose()?;
    let pages = arguments.report.as_ref();
    let pages = pages
        .map(|it| PageFolder::new(Arc::new(Disk), it, language, starter.as_ref()))
        .transpose()?;
    let overview = pages.as_ref().map(PageFolder::overview);
    let mut inputs = suite.files();
    inputs.extend(arguments.gradebook.gradebook.iter().chain(&arguments.starter).cloned());
    outputs::reserve(&inputs, files.iter().copied().chain(&overview), None)?;
    suite.warnings().iter().for_each(console::warning);
    let mut report = suite.run_with_progress(&settings, Progress::callback("testing"))?;
    if arguments.mutants {
        suite.run_mutants(&mut report, &settings, Progress::callback("mutants"))?;
    }
    let lcov = arguments.lcov.as_ref().map(|path| (path, report.to_lcov()));
    if !arguments.coverage {
        report.projects.iter_mut().for_each(|project| project.coverage = None);
    }

    for project in &report.projects {
        for warning in &project.warnings {
            console::warning(format!("{}: {warning}", project.project));
        }
    }
    console::result(&report, arguments.json)?;
    if !arguments.json {
        let style = if report.ok { console::GOOD } else { console::BAD };
        console::line(console::paint(style, report.summary()))?;
    }
    if let Some(path) = &arguments.junit {
        console::save(path, report.to_junit())?;
    }
    if let (Some(path), None) = (&arguments.csv, &gradebook) {
        console::save(path, report.to_csv())?;
    }
    if let Some(pages) = pages {
        // The pages' names are known only now.
        outputs::reserve([], files.into_iter().chain(&pages.paths(&report)?), None)?;
        pages.save(&report)?;
        console::note(format!("the report starts at {}", pages.overview().display()));
    }
    if let Some(path) = &arguments.gradescope {
        console::save(path, report.to_gradescope()?)?;
    }
    report.obstacle().map_or(Ok(()), Err)?;
    if let (Some(path), Some(gradebook)) = (&arguments.csv, gradebook) {
        super::pages::fill(gradebook, &report, path)?;
    }
    if let Some((path, lcov)) = lcov {
        console::save(path, lcov?)?;
    }
    Ok(Verdict::of(report.ok))
}
