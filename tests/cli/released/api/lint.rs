//! `scratchproof::verify::lint`

use std::path::Path;

use scratchproof::verify::{Result, Sb3};
use scratchproof::verify::lint::{Finding, Severity};

fn check(file: &Sb3) -> Vec<Finding> { scratchproof::verify::lint::check(file) }
fn check_file(path: &Path) -> Result<Vec<Finding>> { scratchproof::verify::lint::check_file(path) }

mod finding_items {
    use super::*;
    fn traits() where Finding: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + std::fmt::Display {}
    fields!(Finding { severity: Severity, rule: &'static str, target: Option<String>,
        block: Option<String>, message: String });
    fn is_error(it: &Finding) -> bool { it.is_error() }
}

mod severity_items {
    use super::*;
    fn traits() where Severity: Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::Serialize + std::fmt::Display {}
    const VARIANTS: &[Severity] = &[Severity::Error, Severity::Warning];
}
