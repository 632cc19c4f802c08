//! Turns a costume's text into markup that is safe to hand to the SVG library.

use roxmltree::{Document, ParsingOptions};

use super::normal_form::{self, NormalForm};
use super::style::{self, StyleSheet};
use super::{expansion, limits, sanitiser};

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Text that can stand between tags or double quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn parse(xml: &str) -> Result<Document<'_>, String> {
    let options = ParsingOptions { nodes_limit: limits::SVG_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|error| error.to_string())
}

/// Says why Scratch would show its stand-in for a file. Only a doubtful file is read.
pub(super) fn check(text: &str) -> Result<(), String> {
    if sanitiser::is_doubtful(text) {
        parse(&sanitiser::sanitise(text)?)?;
    }
    Ok(())
}

pub(super) fn clean(text: &str) -> Result<NormalForm, String> {
    let xml = sanitiser::sanitise(text)?;
    let document = parse(&xml)?;
    let rules = style::source(&document);
    let style_sheet = StyleSheet::read(&rules, &document)?;
    expansion::check(&document, &style_sheet)?;
    Ok(normal_form::write(&document, &style_sheet))
}
