//! Users' text in scratchblocks' syntax, escaped so that it stays text.

use crate::model::{LiteralKind, Scalar};
use scratchproof_base::printable;

pub(super) fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b"e.-".contains(&byte))
}

fn escaped(text: &str, is_special: impl Fn(char, Option<char>) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = None;
    for character in text.chars() {
        if character == '\\' || is_special(character, previous) {
            escaped.push('\\');
        }
        escaped.push(character);
        previous = Some(character);
    }
    // A final " v" would make a menu, and a first "#" a colour.
    if text.ends_with(" v") {
        escaped.insert(escaped.len() - 1, '\\');
    }
    if text.starts_with('#') {
        escaped.insert(0, '\\');
    }
    // scratchblocks undoes these two escapes of HTML before it reads anything.
    printable(&escaped.replace("&lt;", "&\\lt;").replace("&gt;", "&\\gt;")).into_owned()
}

/// Words of a block, or of anything in round or pointed brackets.
pub(super) fn words(text: &str) -> String {
    escaped(text, |character, previous| match character {
        '(' | ')' | '[' | ']' | '<' | '>' | '{' | '}' | '@' => true,
        ':' | '/' => previous == Some(character),
        _ => false,
    })
}

fn in_square_brackets(text: &str) -> String {
    escaped(text, |character, _| character == ']')
}

pub(super) fn literal(kind: LiteralKind, value: &Scalar) -> String {
    let text = value.to_string();
    let is_colour = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    match kind {
        LiteralKind::Colour if text.strip_prefix('#').is_some_and(is_colour) => format!("[{text}]"),
        LiteralKind::Colour | LiteralKind::Text => format!("[{}]", in_square_brackets(&text)),
        _ if is_number(&text) => format!("({text})"),
        _ => format!("[{}]", in_square_brackets(&text)),
    }
}

/// A menu that takes no blocks.
pub(super) fn square_menu(field: &str, value: &Scalar) -> String {
    format!("[{} v]", in_square_brackets(&menu_text(field, value)))
}

/// A menu that a reporter can be dropped on.
pub(super) fn round_menu(field: &str, value: &Scalar) -> String {
    format!("({} v)", words(&menu_text(field, value)))
}

/// What the editor shows for a menu's saved value.
pub fn menu_text(field: &str, value: &Scalar) -> String {
    let saved = value.to_string();
    let shown = match field {
        "EFFECT" | "CURRENTMENU" | "WHENGREATERTHANMENU" => match saved.as_str() {
            "DAYOFWEEK" => "day of week",
            "PAN" => "pan left/right",
            other => return other.to_lowercase(),
        },
        "TO" | "TOWARDS" | "CLONE_OPTION" | "TOUCHINGOBJECTMENU" | "DISTANCETOMENU" | "OBJECT" => {
            match saved.as_str() {
                "_mouse_" => "mouse-pointer",
                "_random_" => "random position",
                "_edge_" => "edge",
                "_myself_" => "myself",
                "_stage_" => "Stage",
                other => other,
            }
        }
        _ => saved.as_str(),
    };
    shown.to_owned()
}
