//! A small language for what JSON must look like, and the walk that compares a file with it.

use std::collections::HashSet;

use serde_json::Value as Json;

use super::finding::{Findings, Place};
use super::rule::Rule;

/// What a JSON value must be. The texts read on from "should be".
pub(super) enum Form {
    /// A value that passes a test.
    Value(&'static str, fn(&Json) -> bool),
    /// One of these texts.
    Among(&'static [&'static str]),
    /// An object, which may have other keys too.
    Object { required: &'static [(&'static str, Form)], optional: &'static [(&'static str, Form)] },
    /// An object whose values all have one form.
    Map(&'static Form),
    /// An array with a form for each of its first items, and one for the rest.
    Array { first: &'static [Form], rest: &'static Form, shortest: usize, longest: usize },
    /// If it is an array, one with no two equal items.
    Distinct,
    /// A value that has every one of these forms.
    All(&'static [Form]),
    /// If it passes a test, a value of this form.
    When(fn(&Json) -> bool, &'static Form),
    /// A value whose form depends on how it starts.
    Chosen(&'static str, fn(&Json) -> Option<&'static Form>),
}

/// Reports each place where a `project.json` differs from a form.
pub(super) fn compare(project: &Json, form: &Form, rule: Rule, findings: &mut Findings) {
    Walk { project, rule, path: Vec::new(), findings }.visit(project, form);
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

struct Walk<'a, 'f> {
    project: &'a Json,
    rule: Rule,
    path: Vec<Step<'a>>,
    findings: &'f mut Findings,
}

impl<'a> Walk<'a, '_> {
    /// Recursion goes only as deep as the forms do.
    fn visit(&mut self, json: &'a Json, form: &Form) {
        match (form, json) {
            (Form::Value(_, passes), _) if passes(json) => {}
            (Form::Value(expected, _), _) => self.mismatch(json, expected),
            (Form::Among(texts), Json::String(text)) if texts.contains(&text.as_str()) => {}
            (Form::Among(texts), _) => {
                self.mismatch(json, &format!("\"{}\"", texts.join("\" or \"")));
            }
            (Form::Object { required, optional }, Json::Object(entries)) => {
                for (key, _) in required.iter().filter(|(key, _)| !entries.contains_key(*key)) {
                    self.report(&format!("has no `{key}`"));
                }
                for (key, form) in required.iter().chain(optional.iter()) {
                    if let Some(value) = entries.get(*key) {
                        self.descend(Step::Key(key), value, form);
                    }
                }
            }
            (Form::Map(form), Json::Object(entries)) => {
                for (key, value) in entries {
                    self.descend(Step::Key(key), value, form);
                }
            }
            (Form::Object { .. } | Form::Map(_), _) => self.mismatch(json, "an object"),
            (&Form::Array { first, rest, shortest, longest }, Json::Array(items)) => {
                if items.len() < shortest {
                    self.report(&format!("has {} items and needs {shortest}", items.len()));
                } else if items.len() > longest {
                    self.report(&format!("has {} items and may have {longest}", items.len()));
                }
                for (index, item) in items.iter().enumerate().take(longest) {
                    self.descend(Step::Index(index), item, first.get(index).unwrap_or(rest));
                }
            }
            (Form::Array { .. }, _) => self.mismatch(json, "an array"),
            (Form::Distinct, _) => {
                let mut seen = HashSet::new();
                let mut items = json.as_array().into_iter().flatten();
                if let Some(index) = items.position(|item| !seen.insert(item)) {
                    self.report(&format!("has an item twice, the second time at [{index}]"));
                }
            }
            (Form::All(forms), _) => forms.iter().for_each(|form| self.visit(json, form)),
            (Form::When(applies, form), _) if applies(json) => self.visit(json, form),
            (Form::When(..), _) => {}
            (Form::Chosen(expected, choose), _) => match choose(json) {
                Some(form) => self.visit(json, form),
                None => self.mismatch(json, expected),
            },
        }
    }

    fn descend(&mut self, step: Step<'a>, json: &'a Json, form: &Form) {
        self.path.push(step);
        self.visit(json, form);
        self.path.pop();
    }

    fn mismatch(&mut self, json: &Json, expected: &str) {
        let found = match json {
            Json::String(text) if text.len() > 60 => {
                format!("a text of {} characters", text.chars().count())
            }
            Json::Array(_) => "an array".to_owned(),
            Json::Object(_) => "an object".to_owned(),
            _ => json.to_string(),
        };
        self.report(&format!("should be {expected}, not {found}"));
    }

    fn report(&mut self, problem: &str) {
        let name_of = |index: usize| self.project["targets"][index]["name"].as_str();
        let place = match self.path[..] {
            [Step::Key("targets"), Step::Index(index), Step::Key("blocks"), Step::Key(id), ..] => {
                Place { target: name_of(index), block: Some(id) }
            }
            [Step::Key("targets"), Step::Index(index), ..] => {
                Place { target: name_of(index), block: None }
            }
            _ => Place::default(),
        };
        let steps = self.path.iter().map(|step| match step {
            Step::Key(key) if is_word(key) => format!(".{key}"),
            Step::Key(key) => format!("[\"{key:.60}\"]"),
            Step::Index(index) => format!("[{index}]"),
        });
        let path: String = steps.collect();
        let subject = path.strip_prefix('.').unwrap_or("project.json");
        self.findings.add(self.rule, place, format_args!("{subject} {problem}"));
    }
}

fn is_word(key: &str) -> bool {
    (1..=60).contains(&key.len()) && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}
