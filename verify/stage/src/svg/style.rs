//! The simple rules of an SVG's style sheets, which are all that drawing programs write.
//! Longer selectors are left out, because matching them can take exponential time.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, PseudoClass, Rule};

use super::limits;

pub(super) struct StyleSheet<'a>(Vec<Rule<'a>>);

/// The text of all `<style>` elements.
pub(super) fn source(document: &Document<'_>) -> String {
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style");
    sheets.filter_map(|sheet| sheet.text()).collect()
}

impl<'a> StyleSheet<'a> {
    pub(super) fn read(source: &'a str, document: &Document<'_>) -> Result<Self, String> {
        let too_long = || Err("its style sheet is too long".to_owned());
        let count = |marks: &[char]| source.matches(marks).count();
        // The reader counts lines anew at each mark, and copies declarations for each selector.
        let reading = source.len() / 32 * count(&[':', ',', '@', '{']);
        if reading + 8 * count(&[',']) * count(&[':']) > limits::SVG_STYLE_WORK {
            return too_long();
        }
        let mut rules = simplecss::StyleSheet::parse(source).rules;
        let mut bytes = 0;
        rules.retain(|rule| {
            let selector = rule.selector.to_string();
            let lengths = rule.declarations.iter().map(|one| one.name.len() + one.value.len());
            bytes += selector.len() + lengths.sum::<usize>();
            selector.split(' ').filter(|step| !matches!(*step, ">" | "+")).count() <= 2
        });
        let elements = document.descendants().filter(Node::is_element).count();
        if bytes > limits::SVG_STYLE_WORK / elements { too_long() } else { Ok(StyleSheet(rules)) }
    }

    /// The declarations of every rule that applies to an element, the most specific last.
    pub(super) fn declarations_for(&self, node: Node<'_, '_>) -> Vec<Declaration<'a>> {
        let rules = self.0.iter().filter(|rule| rule.selector.matches(&Element(node)));
        rules.flat_map(|rule| rule.declarations.iter().copied()).collect()
    }
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
