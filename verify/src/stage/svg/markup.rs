//! Turns a costume's text into markup that is safe to hand to the SVG library.
//!
//! Scratch first passes an SVG through an HTML sanitiser. So it ignores the document type with
//! its entities, forgives missing namespaces, and shows no `<use>`.

use roxmltree::{Document, Node, ParsingOptions};

use super::style::{self, StyleSheet};
use super::{expansion, limits};

/// The start tag of the outermost `<svg>`, and what follows it.
pub(super) struct Root<'a> {
    attributes: Vec<(&'a str, &'a str)>,
    /// From the `>` or `/>` of the start tag to the end of the element.
    rest: &'a str,
}

impl<'a> Root<'a> {
    pub(super) fn find(text: &'a str) -> Result<Self, String> {
        Root::after_prologue(text).ok_or_else(|| "it has no whole <svg> element".to_owned())
    }

    fn after_prologue(mut text: &'a str) -> Option<Self> {
        loop {
            text = text.split_once('<')?.1;
            if let Some(comment) = text.strip_prefix("!--") {
                text = comment.split_once("-->")?.1;
            } else if let Some(tag) = text.strip_prefix("svg")
                && tag.starts_with([' ', '\t', '\r', '\n', '>', '/'])
            {
                return Root::after_name(tag);
            }
        }
    }

    fn after_name(mut text: &'a str) -> Option<Self> {
        let mut attributes = Vec::new();
        while attributes.len() <= limits::SVG_ATTRIBUTES {
            text = text.trim_start();
            if text.starts_with("/>") {
                return Some(Root { attributes, rest: "/>" });
            }
            if text.starts_with('>') {
                let end_tag = text.rfind("</svg")?;
                let end = end_tag + text[end_tag..].find('>')?;
                return Some(Root { attributes, rest: &text[..=end] });
            }
            let (name, quoted) = text.split_once('=')?;
            let quoted = quoted.trim_start();
            let quote = quoted.chars().next().filter(|first| matches!(first, '"' | '\''))?;
            let (value, rest) = quoted[1..].split_once(quote)?;
            if name.contains(['<', '>']) {
                return None;
            }
            attributes.push((name.trim_end(), value));
            text = rest;
        }
        None
    }

    /// The value of an attribute, unless it is missing or empty.
    pub(super) fn attribute(&self, name: &str) -> Option<&'a str> {
        let found = self.attributes.iter().find(|attribute| attribute.0 == name);
        found.map(|attribute| attribute.1).filter(|value| !value.is_empty())
    }

    /// The element as a document of its own. An incomplete size gives way to the frame's.
    fn document(&self) -> String {
        let is_sized =
            ["viewBox", "width", "height"].iter().all(|name| self.attribute(name).is_some());
        let mut text = String::from(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#,
        );
        for &(name, value) in &self.attributes {
            let is_kept = match name {
                "xmlns" | "xmlns:xlink" => false,
                "width" | "height" => is_sized,
                _ => true,
            };
            if is_kept {
                text += &format!(r#" {name}="{}""#, value.replace('"', "&quot;"));
            }
        }
        text += self.rest;
        without_entities(&text)
    }
}

/// Makes plain text of every `&` that XML does not itself define.
fn without_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let defined = ["#", "amp;", "lt;", "gt;", "quot;", "apos;"];
        if let Some(rest) = piece.strip_prefix("nbsp;") {
            plain.extend(["\u{a0}", rest]);
        } else if defined.into_iter().any(|name| piece.starts_with(name)) {
            plain.extend(["&", piece]);
        } else {
            plain.extend(["&amp;", piece]);
        }
    }
    plain
}

pub(super) struct Cleaned {
    pub(super) text: String,
    pub(super) style_sheet: String,
    /// Scratch leaves room for this around a drawing with no `viewBox`.
    pub(super) widest_stroke: f64,
}

/// Whether an element is cut from the markup. Style sheets are passed on separately.
pub(super) fn is_cut(node: Node<'_, '_>) -> bool {
    matches!(node.tag_name().name(), "use" | "tref" | "style")
}

pub(super) fn clean(root: &Root<'_>) -> Result<Cleaned, String> {
    let text = root.document();
    if text.split('<').any(|tag| tag.matches('=').count() > limits::SVG_ATTRIBUTES)
        || text.matches("xmlns").count() > limits::SVG_NAMESPACES
    {
        return Err("it has too many attributes".to_owned());
    }
    let options = ParsingOptions { nodes_limit: limits::SVG_NODES, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(&text, options).map_err(|error| error.to_string())?;
    if document.descendants().any(|node| node.ancestors().nth(limits::SVG_DEPTH).is_some()) {
        return Err(format!("its elements nest more than {} deep", limits::SVG_DEPTH));
    }
    let rules = style::source(&document);
    let style_sheet = StyleSheet::read(&rules, &document)?;
    expansion::check(&document, &style_sheet)?;

    let mut kept = String::new();
    let mut position = 0;
    for cut in document.descendants().filter(|node| is_cut(*node)).map(|node| node.range()) {
        if cut.start >= position {
            kept += &text[position..cut.start];
            position = cut.end;
        }
    }
    kept += &text[position..];
    let widest_stroke = document.descendants().map(stroke_width).fold(0.0, f64::max);
    Ok(Cleaned { text: kept, style_sheet: style_sheet.text(), widest_stroke })
}

fn stroke_width(node: Node<'_, '_>) -> f64 {
    let declared =
        node.attribute("stroke-width").and_then(|width| width.trim().parse::<f64>().ok());
    declared.unwrap_or(0.0).max(f64::from(node.has_attribute("stroke")))
}
