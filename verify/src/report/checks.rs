//! How projects did in their checks, as text, CSV and JUnit.

use indexmap::IndexSet;

use super::escape::csv;
use super::junit::{Case, junit};
use super::{Shown, Text};
use crate::results::{CheckResult, Coverage, Fault, ProjectResult, Report, Series, Unjudged};
use crate::{Error, ErrorKind};

impl Fault {
    pub(super) fn lines(&self, scenario: Option<&str>) -> Vec<String> {
        let mut lines = match self.cause.sides() {
            Some((expected, seen)) => {
                vec![format!("expected: {expected}"), format!("seen:     {seen}")]
            }
            None => vec![self.to_string()],
        };
        lines.extend(self.last_write.iter().map(|write| format!("written:  {write}")));
        let step = scenario.zip(self.line).map(|(path, line)| format!("{path}, line {line}"));
        let run = self.frame.zip(self.seed);
        let run = run.map(|(frame, seed)| format!("frame {frame}, seed {seed}"));
        let place: Vec<String> = step.into_iter().chain(run).collect();
        lines.extend((!place.is_empty()).then(|| format!("at:       {}", place.join(", "))));
        lines.extend(self.screenshot.iter().map(|path| format!("picture:  {path}")));
        lines
    }
}

impl CheckResult {
    fn case(&self, project: &str) -> Case {
        let in_a_line = |fault: &Fault| match fault.cause.sides() {
            Some((expected, seen)) => format!("expected: {expected}; seen: {seen}"),
            None => fault.to_string(),
        };
        let scenario = self.scenario.as_ref().map(|path| format!("{path}: "));
        Case {
            // Jenkins would take `sb3` for the class, and the rest for its package.
            class: project.replace('.', "_"),
            name: scenario.unwrap_or_default() + &self.name,
            time: self.time,
            failure: (!self.ok).then(|| self.failure.as_ref().map(in_a_line).unwrap_or_default()),
            is_skipped: self.unjudged.is_some(),
            details: self.explanation(),
        }
    }

    fn explanation(&self) -> Vec<String> {
        let mut lines = self.failure_in_lines();
        let hint = self.hint.iter().flat_map(|hint| hint.lines());
        lines.extend(hint.map(|line| format!("hint:     {line}")));
        lines.extend(self.series.iter().flat_map(Series::lines));
        lines.extend(self.log.iter().map(|line| format!("log:      {line}")));
        lines
    }

    /// A missed claim belongs to no one run, so the first run that failed is shown below it.
    pub(super) fn failure_in_lines(&self) -> Vec<String> {
        let Some(fault) = &self.failure else { return Vec::new() };
        let mut lines = fault.lines(self.scenario.as_deref());
        let first = self.series.as_ref().and_then(|series| series.first_failure.as_ref());
        if let Some(first) = first.filter(|_| fault.frame.is_none()) {
            lines.push("the first seed that failed:".to_owned());
            let run = first.lines(self.scenario.as_deref());
            lines.extend(run.iter().map(|line| format!("  {line}")));
        }
        lines
    }
}

impl ProjectResult {
    /// How it went, in a few words.
    pub(super) fn outcome(&self) -> String {
        let outcome = match self.checks.iter().filter(|check| check.has_failed()).count() {
            _ if self.error.is_some() => "could not run".to_owned(),
            0 if self.ok => "passed".to_owned(),
            0 => "failed none".to_owned(),
            failed => format!("failed {failed} of {}", self.checks.len()),
        };
        outcome + &unjudged(self.checks.iter())
    }

    fn lines(&self, lists_passes: bool) -> Vec<String> {
        let mut lines = vec![format!("{} {}", label(self.ok), self.project)];
        if let Some(error) = &self.error {
            // Only the tool's own errors have lines. In another, a line end belongs to a name.
            let has_lines = error.kind() == ErrorKind::Tool;
            let text = error.to_string();
            let parts = text.split(|character| has_lines && character == '\n');
            lines.extend(parts.map(|line| format!("     {line}")));
            return lines;
        }
        for check in self.checks.iter().filter(|check| lists_passes || !check.ok) {
            let mut indent = "     ";
            if check.scenario.is_some() {
                lines.push(match check.unjudged {
                    Some(why) => format!("{indent}--   {} ({why})", check.name),
                    None => format!("{indent}{} {}", label(check.ok), check.name),
                });
                indent = "          ";
            }
            lines.extend(check.explanation().iter().map(|line| format!("{indent}{line}")));
        }
        let coverage = self.coverage.iter().flat_map(Coverage::lines);
        let mutants = self.mutants.iter().flat_map(|mutants| mutants.lines());
        lines.extend(coverage.chain(mutants).map(|line| format!("     {line}")));
        lines
    }
}

fn label(ok: bool) -> &'static str {
    if ok { "ok  " } else { "FAIL" }
}

/// Such as `, 2 skipped`, to follow other counts.
fn unjudged<'a>(checks: impl Iterator<Item = &'a CheckResult> + Clone) -> String {
    let part = |why: Unjudged| match checks.clone().filter(|it| it.unjudged == Some(why)).count() {
        0 => String::new(),
        count => format!(", {count} {why}"),
    };
    [Unjudged::Skipped, Unjudged::Broken].map(part).concat()
}

impl Report {
    /// Why the report is not [conclusive](Self::is_conclusive).
    pub fn obstacle(&self) -> Option<Error> {
        // Beside a broken test, a file that is no project is only that pupil's result.
        let reason = match self.broken_test() {
            Some(test) => format!("could not judge \"{}\": {}", test.name, test.failure.as_ref()?),
            None if self.is_conclusive() => return None,
            None => {
                format!("could not test {}", self.projects.iter().find_map(|it| it.stopped_by())?)
            }
        };
        Some(Error::tool(reason))
    }

    /// One line with the counts.
    pub fn summary(&self) -> String {
        format!(
            "{} of {} projects and {} of {} checks passed on {}{}",
            self.projects.iter().filter(|project| project.ok).count(),
            self.projects.len(),
            self.checks().filter(|check| check.ok).count(),
            self.checks().count(),
            self.engine,
            unjudged(self.checks())
        )
    }

    /// A row for each project: `project`, `points`, `max_points`, `error`, then each check's points.
    /// A class also has `student` first and `not_marked` last, and starts with the byte-order mark
    /// by which Excel knows UTF-8.
    pub fn to_csv(&self) -> String {
        let columns: IndexSet<(Option<&str>, &str)> = self.checks().map(CheckResult::key).collect();
        let scenarios: IndexSet<Option<&str>> = columns.iter().map(|column| column.0).collect();
        let mut header = row!["project", "points", "max_points", "error"];
        let fixed = header.len();
        header.extend(columns.iter().map(|&(scenario, name)| match scenario {
            Some(path) if scenarios.len() > 1 => format!("{path}: {name}"),
            _ => name.to_owned(),
        }));
        let mut rows = vec![header];
        for project in &self.projects {
            let mut row = row![project.project, project.points, project.max_points];
            row.extend(project.error.as_ref().map(Error::to_string));
            row.resize(fixed + columns.len(), String::new());
            for check in &project.checks {
                if let Some(column) = columns.get_index_of(&check.key()) {
                    let word = check.unjudged.map(|why| why.to_string());
                    row[fixed + column] = word.unwrap_or_else(|| check.points.to_string());
                }
            }
            if project.is_unmarked() {
                row[1] = "not marked".to_owned();
                row[fixed..].fill(String::new());
            }
            rows.push(row);
        }
        if !self.is_of_class() {
            return csv(rows);
        }
        let pupils = self.projects.iter().map(|it| (it.student.clone(), it.not_marked.join("; ")));
        let titles = (Some("student".to_owned()), "not_marked".to_owned());
        for (row, (student, others)) in rows.iter_mut().zip([titles].into_iter().chain(pupils)) {
            row.insert(0, student.unwrap_or_default());
            row.push(others);
        }
        format!("\u{feff}{}", csv(rows))
    }

    /// JUnit XML with a case for each check of each project.
    pub fn to_junit(&self) -> String {
        let cases = |it: &ProjectResult| {
            Vec::from_iter(it.checks.iter().map(|check| check.case(&it.project)))
        };
        let cases = self.projects.iter().flat_map(cases).collect();
        junit("scratchproof test", &[("engine", &self.engine.to_string())], cases)
    }
}

impl Shown for Report {
    /// Each project with its failures, then the points if there are scenarios.
    fn to_text(&self) -> Text {
        if self.is_of_class() {
            return self.marks();
        }
        let (mut text, mut rows) =
            (Text::default(), vec![row!["project", "points", "of", "result"]]);
        for project in &self.projects {
            project.lines(self.projects.len() == 1).into_iter().for_each(|line| text.line(line));
            rows.push(row![project.project, project.points, project.max_points, project.outcome()]);
        }
        text.line("");
        if self.checks().any(|check| check.scenario.is_some()) {
            text.table(&rows);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::Engine;
    use crate::results::Cause;

    const NAME: &str = "a\nb\u{202e}.sb3";
    const VISIBLE: &str = r"a\nb\u{202e}.sb3";

    fn report(error: Option<Error>) -> Report {
        let mut check = CheckResult::new(Some(Path::new("cat.toml")), NAME, 1.0);
        let sides = Some(("x = 1".to_owned(), NAME.to_owned()));
        check.record(Some(Cause::Assertion { message: String::new(), sides }.into()));
        check.time = std::time::Duration::from_millis(1_250);
        let project = ProjectResult::new(Path::new(NAME), vec![check]).conclude(error);
        Report::new(Engine::Native, vec![project])
    }

    #[test]
    fn junit_has_the_time_a_whole_class_and_both_sides() {
        let xml = report(None).to_junit();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let find = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag)).unwrap();
        assert_eq!(find("testcase").attribute("time"), Some("1.250"));
        assert_eq!(find("testcase").attribute("classname"), Some(r"a\nb\u{202e}_sb3"));
        let message = format!("expected: x = 1; seen: {VISIBLE}");
        assert_eq!(find("failure").attribute("message"), Some(message.as_str()));
        assert!(!serde_json::to_string(&report(None)).unwrap().contains("1.25"));
    }

    #[test]
    fn a_name_is_visible_in_every_form() {
        for report in [report(None), report(Some(Error::project(format!("no sprite {NAME}"))))] {
            for text in [report.to_string(), report.to_csv(), report.to_junit()] {
                assert!(text.contains(VISIBLE), "{text}");
                assert!(!text.contains("a\n") && !text.contains('\u{202e}'), "{text}");
            }
        }
    }
}
