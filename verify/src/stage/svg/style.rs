//! The simple rules of an SVG's style sheets, which are all that drawing programs write.
//! Longer selectors are left out, because matching them can take exponential time.

use roxmltree::{Document, Node};

use super::limits;

/// Scratch strips the steps out of every `<filter>`, so no filter is applied here.
const NO_FILTERS: &str = "*{filter:none !important}";

pub(super) struct StyleSheet {
    rules: Vec<Rule>,
}

struct Rule {
    selector: String,
    declarations: String,
}

impl StyleSheet {
    pub(super) fn read(document: &Document<'_>) -> Result<Self, String> {
        let elements = document.descendants().filter(Node::is_element).count();
        let source: String = document
            .descendants()
            .filter(|node| node.is_text())
            .filter(|node| node.parent().is_some_and(|parent| parent.tag_name().name() == "style"))
            .filter_map(|node| node.text())
            .collect();
        let source = without_comments(&source.replace(['"', '\'', '\\'], ""));
        let mut rules = Vec::new();
        let mut bytes = 0;
        for (selectors, declarations) in source.split('}').filter_map(|rule| rule.split_once('{')) {
            if declarations.contains('{') || !has_closed_brackets(declarations) {
                continue;
            }
            for selector in selectors.split(',').map(str::trim).filter(|text| is_simple(text)) {
                bytes += selector.len() + declarations.len() + "{}".len();
                if bytes > limits::SVG_STYLE_WORK / elements {
                    return Err("its style sheet is too long".to_owned());
                }
                let (selector, declarations) = (selector.to_owned(), declarations.to_owned());
                rules.push(Rule { selector, declarations });
            }
        }
        Ok(StyleSheet { rules })
    }

    /// The declarations of every rule that may apply to an element.
    pub(super) fn declarations_for(&self, node: Node<'_, '_>) -> Vec<&str> {
        let classes = node.attribute("class").unwrap_or_default();
        let applies = |rule: &&Rule| {
            let name = rule.selector.rsplit([' ', '>', '.', '#']).next().unwrap_or_default();
            name == node.tag_name().name()
                || node.attribute("id") == Some(name)
                || classes.split_whitespace().any(|class| class == name)
        };
        self.rules.iter().filter(applies).map(|rule| rule.declarations.as_str()).collect()
    }

    pub(super) fn text(&self) -> String {
        let mut text = NO_FILTERS.to_owned();
        for rule in &self.rules {
            text.extend([rule.selector.as_str(), "{", rule.declarations.as_str(), "}"]);
        }
        text
    }
}

fn without_comments(source: &str) -> String {
    let mut pieces = source.split("/*");
    let first = pieces.next();
    let rest = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
    first.into_iter().chain(rest).collect::<Vec<_>>().join(" ")
}

/// An open bracket would swallow the next rule.
fn has_closed_brackets(declarations: &str) -> bool {
    declarations.split('(').skip(1).all(|inside| inside.contains(')'))
}

fn is_simple(selector: &str) -> bool {
    let steps = selector.split([' ', '>']).filter(|step| !step.is_empty()).count();
    let is_plain = |character: char| character.is_alphanumeric() || "-_.#> ".contains(character);
    (1..=2).contains(&steps) && selector.chars().all(is_plain)
}
