//! A scenario file, read and checked before any project runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::matcher::{Written, quoted};
use super::names::Names;
use super::step::{Action, WrittenStep};
use crate::text_file::parse_toml;
use crate::{Error, Result, Scalar};

const NEWEST_VERSION: u64 = 2;
const MOST_SEEDS: f64 = 100_000.0;

pub(super) struct Scenario {
    pub path: PathBuf,
    /// A project or a folder of them.
    pub project: Option<PathBuf>,
    pub skip_extensions: bool,
    pub names: Names,
    pub checks: Vec<Check>,
}

pub(super) struct Check {
    pub name: String,
    pub line: usize,
    pub points: f64,
    pub seeds: Vec<u64>,
    pub steps: Vec<Step>,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenScenario {
    #[serde(rename = "version")]
    _version: Option<u64>,
    project: Option<String>,
    seeds: Option<Seeds>,
    #[serde(default)]
    skip_extensions: bool,
    #[serde(default)]
    other_names: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    check: Vec<WrittenCheck>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCheck {
    name: Spanned<String>,
    points: Option<f64>,
    seeds: Option<Seeds>,
    steps: Vec<Spanned<WrittenStep>>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Written<u64, IgnoredAny>")]
struct Seeds(Vec<u64>);

impl TryFrom<Written<u64, IgnoredAny>> for Seeds {
    type Error = String;

    fn try_from(written: Written<u64, IgnoredAny>) -> Result<Self, String> {
        match written {
            Written::Value(Scalar::Number(count))
                if count.fract() == 0.0 && (1.0..=MOST_SEEDS).contains(&count) =>
            {
                Ok(Seeds((1..=count as u64).collect()))
            }
            Written::Array(seeds) if !seeds.is_empty() => Ok(Seeds(seeds)),
            _ => Err(format!("`seeds` is a count from 1 to {MOST_SEEDS}, or a list like `[3, 7]`")),
        }
    }
}

impl Scenario {
    /// Whether a TOML file that was found in a folder is meant as a scenario. Either sign is
    /// enough, so that one misspelling cannot hide a scenario.
    pub fn is_meant(text: &str) -> bool {
        let dense: String = text.split_whitespace().collect();
        ["[[check]]", "{expect=", "{wait_until="].into_iter().any(|sign| dense.contains(sign))
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let origin = path.display().to_string();
        let version = parse_toml::<Header>(text, &origin)?.version.unwrap_or(1);
        if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(Error::input(format!(
                "{origin} has version {version}, and this scratchproof reads versions 1 to \
                 {NEWEST_VERSION}; use a newer scratchproof"
            )));
        }
        let written: WrittenScenario = parse_toml(text, &origin)?;
        if written.check.is_empty() {
            return Err(Error::input(format!(
                "{origin} expects nothing; add a [[check]] with a `name` and `steps`"
            )));
        }
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let fault = |line: usize, what: &dyn Display| {
            Error::input(format!("{origin}, line {line}: {what}"))
        };
        let mut checks = Vec::new();
        let mut names = BTreeSet::new();
        for check in written.check {
            let line = line_at(check.name.span().start);
            let name = check.name.into_inner();
            let mut steps = Vec::new();
            for step in check.steps {
                let line = line_at(step.span().start);
                let action =
                    step.into_inner().into_action().map_err(|error| fault(line, &error))?;
                steps.push(Step { line, action });
            }
            let points = check.points.unwrap_or(1.0);
            if !points.is_finite() || points < 0.0 {
                return Err(fault(line, &"`points` is a number from 0 up"));
            }
            if steps.iter().all(|step| step.action.condition().is_none()) {
                return Err(fault(line, &"this check expects nothing; add an `expect` step"));
            }
            if !names.insert(name.clone()) {
                return Err(fault(line, &format!("an earlier check is named {}", quoted(&name))));
            }
            let seeds = check.seeds.or_else(|| written.seeds.clone());
            let seeds = seeds.map_or_else(|| vec![1], |seeds| seeds.0);
            checks.push(Check { name, line, points, seeds, steps });
        }
        Ok(Scenario {
            path: path.to_owned(),
            project: written.project.map(|project| beside(path, Path::new(&project))),
            skip_extensions: written.skip_extensions,
            names: Names { others: written.other_names, is_loose: version >= 2 },
            checks,
        })
    }

    /// Each reference picture, with the line that names it.
    pub fn pictures(&self) -> impl Iterator<Item = (usize, PathBuf)> {
        self.checks.iter().flat_map(|check| &check.steps).filter_map(|step| {
            Some((step.line, beside(&self.path, step.action.condition()?.picture.as_ref()?)))
        })
    }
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

    const EXAMPLE: &str = "seeds = 3\n[[check]]\nname = 'a'\nsteps = [\n{ press = 'space' },\n\
        { expect = { sprite = 'Cat', x = { above = 0 }, lists = { all = [1] }, said = 'é' } },\n]";

    fn parse(text: &str) -> Result<Scenario> {
        Scenario::parse(text, Path::new("s.toml"))
    }

    #[track_caller]
    fn check(old: &str, new: &str, expected: &str) {
        let error = parse(&EXAMPLE.replace(old, new)).err().expect("an error").to_string();
        assert!(error.contains(expected), "{error}");
    }

    #[test]
    fn steps_know_their_lines() {
        let check = parse(EXAMPLE).unwrap().checks.remove(0);
        assert_eq!(check.seeds, [1, 2, 3]);
        assert_eq!(check.steps.iter().map(|step| step.line).collect::<Vec<_>>(), [5, 6]);
    }

    #[test]
    fn mistakes_are_named() {
        check("'space'", "'spaec'", "s.toml, line 5: Scratch has no key \"spaec\"");
        check(
            "press = 'space'",
            "press = 'a', hold = 'b'",
            "s.toml, line 5: a step does one thing",
        );
        check("press = 'space'", "click = [0, 999]", "off the stage");
        check(
            "press = 'space'",
            "expect = { sprite = 'Cat' }",
            "s.toml, line 5: this expects nothing",
        );
        check("sprite = 'Cat',", "", "s.toml, line 6: `x` needs a `sprite");
        check("{ expect", "# { expect", "s.toml, line 3: this check expects nothing");
        check("above", "abve", "above");
        check("seeds = 3", "seeds = 0", "`seeds` is a count");
        check("seeds = 3", "version = 3\nnovelty = 1", "use a newer scratchproof");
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
