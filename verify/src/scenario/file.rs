//! A scenario file, read and checked before any project runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use scratchproof_base::files::Files;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::claims::Claims;
use super::explore_table::WrittenExploreTable;
use super::lines::Lines;
use super::matcher::Written;
use super::mentions::mentioned_in;
use super::rules::WrittenRules;
use super::step::{Action, WrittenStep};
use super::{ExploreTable, Rules, parse_toml};
use crate::play::{Move, Names, Settings, test_name};
use crate::results::Bound;
use crate::text::{quoted, suggestion};
use crate::{Error, Result, Sb3, Scalar};

const NEWEST_VERSION: u64 = 2;
const MOST_SEEDS: f64 = 100_000.0;

pub(crate) struct Scenario {
    pub path: PathBuf,
    /// Where it and its pictures are.
    pub files: Arc<dyn Files>,
    /// A project or a folder of them.
    pub project: Option<PathBuf>,
    pub skip_extensions: bool,
    pub names: Names,
    pub checks: Vec<Check>,
    pub explore: Option<ExploreTable>,
}

#[derive(Default)]
pub(crate) struct Check {
    pub name: String,
    pub line: usize,
    pub points: f64,
    pub hint: Option<String>,
    pub seeds: Seeds,
    pub rules: Rules,
    pub claims: Claims,
    /// The checks without which it earns nothing.
    pub needs: Vec<String>,
    /// Taken before the green flag.
    pub(super) before: Vec<Step>,
    pub(super) steps: Vec<Step>,
    /// For a `test` block, which takes the place of the green flag and the steps: the frames that it has.
    pub(super) test_frames: Option<u64>,
}

pub(super) struct Step {
    pub line: usize,
    pub action: Action,
}

/// Read by itself first, since a newer file may have keys that this version refuses.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenScenario {
    #[serde(rename = "version")]
    _version: Option<u64>,
    project: Option<String>,
    seeds: Option<Seeds>,
    skip_extensions: bool,
    other_names: BTreeMap<String, Vec<String>>,
    check: Vec<WrittenCheck>,
    explore: Option<WrittenExploreTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCheck {
    name: Spanned<String>,
    points: Option<f64>,
    hint: Option<String>,
    seeds: Option<Seeds>,
    always: Option<WrittenRules>,
    never: Option<WrittenRules>,
    pass_percent: Option<Bound>,
    #[serde(default)]
    record: Vec<String>,
    #[serde(default)]
    mean: IndexMap<String, Bound>,
    #[serde(default)]
    median: IndexMap<String, Bound>,
    needs: Option<Written<String, IgnoredAny>>,
    #[serde(default)]
    before: Vec<Spanned<WrittenStep>>,
    steps: Vec<Spanned<WrittenStep>>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Written<u64, IgnoredAny>")]
pub(crate) enum Seeds {
    Count(u32),
    List(Vec<u64>),
}

impl Default for Seeds {
    fn default() -> Self {
        Seeds::Count(1)
    }
}

impl Seeds {
    /// A list names its seeds, so a first seed does not move it.
    pub fn under(&self, settings: &Settings) -> Vec<u64> {
        match (settings.games, self) {
            (Some(count), _) | (None, &Seeds::Count(count)) => {
                (u64::from(settings.first_seed)..).take(count as usize).collect()
            }
            (None, Seeds::List(seeds)) => seeds.clone(),
        }
    }
}

impl TryFrom<Written<u64, IgnoredAny>> for Seeds {
    type Error = String;

    fn try_from(written: Written<u64, IgnoredAny>) -> Result<Self, String> {
        match written {
            Written::Value(Scalar::Number(count))
                if count.fract() == 0.0 && (1.0..=MOST_SEEDS).contains(&count) =>
            {
                Ok(Seeds::Count(count as u32))
            }
            Written::Array(seeds) if !seeds.is_empty() => Ok(Seeds::List(seeds)),
            _ => Err(format!("`seeds` is a count from 1 to {MOST_SEEDS}, or a list like `[3, 7]`")),
        }
    }
}

impl WrittenCheck {
    fn read(self, seeds_of_file: Option<&Seeds>, lines: &Lines) -> Result<Check> {
        let line = lines.of(&self.name);
        let steps =
            lines.read_all(self.steps, |line, it| Ok(Step { line, action: it.into_action()? }))?;
        let before = lines.read_all(self.before, |line, it| match it.into_action()? {
            action @ (Action::Set { .. } | Action::Move(Move::Put { .. })) => {
                Ok(Step { line, action })
            }
            _ => Err(Error::input("`before` takes only `place` and `set` steps")),
        })?;
        let needs = match self.needs {
            None => Vec::new(),
            Some(Written::Value(name)) => vec![name.to_string()],
            Some(Written::Array(names)) => names,
            Some(Written::Table(_)) => {
                return Err(lines.fault(line, "`needs` takes a check's name, or a list of them"));
            }
        };
        let points = self.points.unwrap_or(1.0);
        if !points.is_finite() || points < 0.0 {
            return Err(lines.fault(line, "`points` is a number from 0 up"));
        }
        let rules = Rules::read(self.always, self.never, lines)?;
        let WrittenCheck { pass_percent, record, mean, median, .. } = self;
        let bounded = mean.keys().chain(median.keys()).cloned();
        let recorded = record.into_iter().chain(bounded).collect();
        let claims = Claims { pass_percent, recorded, mean, median };
        let can_fail = !rules.is_empty() || steps.iter().any(|it| it.action.condition().is_some());
        if !can_fail && (claims.recorded.is_empty() || claims.allows_failures()) {
            let complaint = "this check expects nothing; add an `expect` step, `always` or `never`";
            return Err(lines.fault(line, complaint));
        }
        let seeds = self.seeds.or_else(|| seeds_of_file.cloned()).unwrap_or_default();
        let hint = self.hint.map(|hint| hint.trim().to_owned()).filter(|hint| !hint.is_empty());
        Ok(Check {
            name: self.name.into_inner(),
            line,
            points,
            hint,
            seeds,
            rules,
            claims,
            needs,
            before,
            steps,
            test_frames: None,
        })
    }
}

/// The text of a scenario that has checks and no mistake.
pub fn text_of_checks(files: Arc<dyn Files>, path: &Path) -> Result<String> {
    let text = super::read_text(&*files, path)?;
    if Scenario::parse(&text, files, path)?.checks.is_empty() {
        return Err(Error::input("this has no [[check]]").in_file(Some(path)));
    }
    Ok(text)
}

impl Scenario {
    /// Whether a TOML file that was found in a folder is meant as a scenario. Either sign is
    /// enough, so that one misspelling cannot hide a scenario.
    pub fn is_meant(text: &str) -> bool {
        let dense: String = text.split_whitespace().collect();
        ["[[check]]", "{expect=", "{wait_until="].into_iter().any(|sign| dense.contains(sign))
    }

    pub fn parse(text: &str, files: Arc<dyn Files>, path: &Path) -> Result<Self> {
        let origin = path.display().to_string();
        let version = parse_toml::<Header>(text, &origin)?.version.unwrap_or(NEWEST_VERSION);
        if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(Error::input(format!(
                "{origin} has version {version}, and this scratchproof reads versions 1 to \
                 {NEWEST_VERSION}; use a newer scratchproof"
            )));
        }
        let mut written: WrittenScenario = parse_toml(text, &origin)?;
        if version == 1 {
            let steps = written.check.iter_mut().flat_map(|check| &mut check.steps);
            steps.for_each(|step| step.get_mut().migrate_from_version_1());
        }
        if written.check.is_empty() && written.explore.is_none() {
            return Err(Error::input(format!(
                "{origin} expects nothing; add a [[check]] with a `name` and `steps`"
            )));
        }
        let lines = Lines::new(text, &origin);
        let mut checks = Vec::new();
        let mut names = BTreeSet::new();
        for check in written.check {
            let check = check.read(written.seeds.as_ref(), &lines)?;
            if !names.insert(check.name.clone()) {
                let name = quoted(&check.name);
                return Err(lines.fault(check.line, format!("an earlier check is named {name}")));
            }
            checks.push(check);
        }
        check_needs(&checks, &lines)?;
        let mentioned = mentioned_in(&parse_toml::<toml::Table>(text, &origin)?);
        Ok(Scenario {
            path: path.to_owned(),
            files,
            project: written.project.map(|project| beside(path, Path::new(&project))),
            skip_extensions: written.skip_extensions,
            names: Names { others: written.other_names, mentioned },
            checks,
            explore: written.explore.map(|table| table.read(&lines)).transpose()?,
        })
    }

    /// The `test` blocks in a build of source, as a scenario for each file that has some.
    pub fn of_tests(file: &Sb3, files: &Arc<dyn Files>, points: f64, frames: u64) -> Vec<Self> {
        let mut by_file = IndexMap::<&str, Vec<Check>>::new();
        for (index, target) in file.project().targets.iter().enumerate() {
            for (id, top) in target.scripts() {
                if let Some(name) = test_name(file, top)
                    && let Some((map, origin)) = file.source_map().zip(file.origin(index, id))
                {
                    let (name, line, test_frames) =
                        (name.into(), origin.line as usize, Some(frames));
                    let check = Check { name, line, points, test_frames, ..Check::default() };
                    by_file.entry(map.path(origin)).or_default().push(check);
                }
            }
        }
        let scenario = |(path, checks): (&str, _)| Scenario {
            path: path.into(),
            files: files.clone(),
            project: None,
            skip_extensions: false,
            names: Names::default(),
            checks,
            explore: None,
        };
        by_file.into_iter().map(scenario).collect()
    }

    /// Each reference picture, with the line that names it.
    pub fn pictures(&self) -> impl Iterator<Item = (usize, PathBuf)> {
        self.checks.iter().flat_map(|check| &check.steps).filter_map(|step| {
            Some((step.line, beside(&self.path, step.action.condition()?.picture.as_ref()?)))
        })
    }
}

/// Refuses a check that needs one which is not there, or that needs itself at any remove.
fn check_needs(checks: &[Check], lines: &Lines) -> Result<()> {
    let names: BTreeSet<&str> = checks.iter().map(|check| check.name.as_str()).collect();
    for check in checks {
        if let Some(unknown) = check.needs.iter().find(|name| !names.contains(name.as_str())) {
            let hint = suggestion(unknown, names.iter().copied()).map(|it| format!("; {it}"));
            let complaint = format!("no check is named {}", quoted(unknown));
            return Err(lines.fault(check.line, complaint + &hint.unwrap_or_default()));
        }
    }
    let (mut open, mut settled) = (Vec::from_iter(checks), BTreeSet::new());
    while let Some(first) = open.first().copied() {
        let count = open.len();
        open.retain(|check| {
            !(check.needs.iter().all(|name| settled.contains(name)) && settled.insert(&check.name))
        });
        if open.len() == count {
            return Err(lines.fault(first.line, "what this check `needs` leads in a circle"));
        }
    }
    Ok(())
}

/// A path that a scenario gives, from the scenario's folder. One written on Windows works anywhere.
pub(super) fn beside(scenario: &Path, path: &Path) -> PathBuf {
    scenario.parent().unwrap_or(Path::new("")).join(path.to_string_lossy().replace('\\', "/"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::play::Spot;

    const EXAMPLE: &str = "seeds = 3\n[[check]]\nname = 'a'\nsteps = [\n{ press = 'space' },\n\
        { expect = { sprite = 'Cat', x = { above = 0 }, lists = { all = [1] }, said = 'é' } },\n]";

    fn parse(text: &str) -> Result<Scenario> {
        Scenario::parse(text, Arc::new(scratchproof_base::files::Disk), Path::new("s.toml"))
    }

    #[track_caller]
    fn check(old: &str, new: &str, expected: &str) {
        let error = parse(&EXAMPLE.replace(old, new)).err().expect("an error").to_string();
        assert!(error.contains(expected), "{error}");
    }

    #[test]
    fn an_explore_table_needs_no_check() {
        let text = "[explore]\nnever.said = 'Oops'\nkeys = ['Space', 1]\n\
            clicks = ['Cat', [0, 5]]\nanswers = ['Ada', 7]";
        let table = parse(text).unwrap().explore.unwrap();
        assert!(!table.rules.is_empty());
        assert_eq!(table.keys.unwrap(), ["space", "1"]);
        assert_eq!(table.clicks.unwrap(), [Spot::Sprite("Cat".into()), Spot::Point([0.0, 5.0])]);
        assert_eq!(table.answers.unwrap(), ["Ada", "7"]);
        check(EXAMPLE, &text.replace("Space", "spaec"), "line 3: Scratch has no key");
    }

    #[test]
    fn mistakes_are_named() {
        let table: BTreeMap<String, Vec<[String; 3]>> =
            toml::from_str(include_str!("mistakes.toml")).unwrap();
        table["cases"].iter().for_each(|[old, new, expected]| check(old, new, expected));
        check(EXAMPLE, "", "s.toml expects nothing");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_damaged_file_is_read_or_named(at in 0..EXAMPLE.len(), cut in 0..9_usize, new in ".{0,3}") {
            let rest = EXAMPLE.chars().skip(at + cut);
            let text: String = EXAMPLE.chars().take(at).chain(new.chars()).chain(rest).collect();
            if let Err(error) = parse(&text) {
                prop_assert!(error.to_string().contains("s.toml"));
            }
        }
    }
}
