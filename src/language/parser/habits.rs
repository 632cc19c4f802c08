//! What people bring from other languages and from word processors, and how it is spelled here.

use crate::language::lexer::{Kind, Token};

/// A message and a hint, if the token is wrong wherever it stands.
pub fn of_sign(token: Token<'_>) -> Option<(String, &'static str)> {
    if token.text == "++" {
        return Some(("there is no `++`".to_owned(), "write `+= 1`"));
    }
    let first = token.text.chars().next().filter(|_| token.kind == Kind::Odd)?;
    let (message, hint) = match first {
        '"' => (
            "this text has no end",
            "close it with `\"` on the same line; a brace in a text is written `{{`",
        ),
        '`' => ("this name has no end", "close it with a backtick on the same line"),
        '\'' | '‘' | '’' | '“' | '”' | '„' => {
            ("these quotes do not make a text", "use straight double quotes, as in \"hello\"")
        }
        '#' => (
            "`#` starts a colour, which has six digits",
            "write a colour as `#ff8800`, and start a comment with `//`",
        ),
        '&' => ("there is no `&`", "write `and`"),
        '|' => ("there is no `|`", "write `or`"),
        '^' => ("there is no `^`", "write `use std.math.power`, and then `power(2, 8)`"),
        '（' | '）' | '，' | '；' | '：' | '｛' | '｝' | '＝' => {
            ("this is a full-width sign", "switch the keyboard to English, and type it again")
        }
        _ if first.is_whitespace() => {
            ("this is not an ordinary space", "delete it, and type a space")
        }
        _ => {
            let message = format!("the sign {first:?} means nothing here");
            return Some((message, "remove it; a name with such signs goes in backticks"));
        }
    };
    Some((message.to_owned(), hint))
}

/// The spelling here of an operator or keyword from elsewhere.
pub fn spelling(foreign: &str) -> Option<&'static str> {
    Some(match foreign {
        "&&" => "and",
        "||" => "or",
        "!" => "not",
        "===" => "==",
        "!==" => "!=",
        "mod" => "%",
        "elif" | "elseif" | "elsif" => "else if",
        "def" | "function" | "func" | "define" | "proc" => "fn",
        "when" => "on",
        "import" | "include" => "use",
        _ => return None,
    })
}
