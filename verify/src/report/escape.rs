use std::borrow::Cow;

/// Whether a character can move a terminal's cursor, reorder a line or break an XML file.
fn is_unsafe(character: char) -> bool {
    let is_direction_mark = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control()
        || is_direction_mark
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

fn push_visible(text: &mut String, character: char) {
    if is_unsafe(character) {
        text.extend(character.escape_default());
    } else {
        text.push(character);
    }
}

/// Text as one harmless line for a terminal: control characters and marks of writing direction are
/// spelled out.
///
/// ```
/// use scratchproof_verify::report::printable;
///
/// assert_eq!(printable("café\n\u{1b}[2J"), r"café\n\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut visible = String::with_capacity(text.len());
    text.chars().for_each(|character| push_visible(&mut visible, character));
    Cow::Owned(visible)
}

/// Text for an XML element or a quoted attribute. What XML cannot hold is spelled out.
pub(crate) fn xml_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            '\t' => escaped.push_str("&#9;"),
            '\n' => escaped.push_str("&#10;"),
            _ => push_visible(&mut escaped, character),
        }
    }
    escaped
}

/// Text for a CSV cell, with an apostrophe before what a spreadsheet would take for a formula.
/// Quoting is left to the CSV writer.
pub(crate) fn csv_text(text: &str) -> Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if !is_number && text.trim_start().starts_with(['=', '+', '-', '@']) {
        Cow::Owned(format!("'{}", printable(text)))
    } else {
        printable(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xml_text_reads_back() {
        let text = xml_text("<a b=\"c\">&'\n\0\u{ffff}]]>");
        let xml = format!("<x y='{text}'>{text}</x>");
        let document = roxmltree::Document::parse(&xml).unwrap();
        let expected = Some("<a b=\"c\">&'\n\\u{0}\\u{ffff}]]>");
        assert_eq!(document.root_element().attribute("y"), expected);
        assert_eq!(document.root_element().text(), expected);
    }

    #[test]
    fn formulas_are_defused_and_numbers_kept() {
        let check = |text: &str, expected: &str| assert_eq!(csv_text(text), expected);
        check("=1+1", "'=1+1");
        check("\t@SUM(A1)", "'\\t@SUM(A1)");
        check("-1-2", "'-1-2");
        check("-1.5", "-1.5");
        check("a=b", "a=b");
    }

    #[test]
    fn direction_marks_are_shown() {
        assert_eq!(printable("a\u{202e}b"), "a\\u{202e}b");
    }
}
