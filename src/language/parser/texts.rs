//! What is between quotes: escapes, and values in braces.

use super::{Parsed, Parser};
use crate::language::lexer::{Kind, Token, closing, tokens};
use crate::language::syntax::{Expression, Name, Piece};

impl<'a> Parser<'a> {
    /// A text with no values in it.
    pub(super) fn plain_text(&mut self, hint: &str) -> Parsed<Name> {
        let token = self.peek();
        if token.kind != Kind::Text {
            return self.missing("a text in quotes", hint);
        }
        let text = self.unescaped(token)?;
        self.advance();
        Ok(Name { text, span: token.span })
    }

    pub(super) fn unescaped(&mut self, token: Token<'a>) -> Parsed<String> {
        match self.pieces(token)?.as_mut_slice() {
            [] => Ok(String::new()),
            [Piece::Words(words)] => Ok(std::mem::take(words)),
            _ => self.fail(token.span, "this text cannot hold a value", "a brace is written `{{`"),
        }
    }

    pub(super) fn pieces(&mut self, token: Token<'a>) -> Parsed<Vec<Piece>> {
        let mut rest = &token.text[1..token.text.len() - 1];
        let (mut pieces, mut words) = (Vec::new(), String::new());
        while let Some(first) = rest.chars().next() {
            rest = &rest[first.len_utf8()..];
            match first {
                '\\' => {
                    let Some((character, after)) = escape(rest) else {
                        let hint = r#"write `\\` for a backslash; the other escapes are \n, \r, \t, \", \` and \u{1f600}"#;
                        return self.fail(token.span, "a backslash in here starts no escape", hint);
                    };
                    words.push(character);
                    rest = after;
                }
                _ if token.kind == Kind::Backticked => words.push(first),
                '{' | '}' if rest.starts_with(first) => {
                    words.push(first);
                    rest = &rest[1..];
                }
                '{' => {
                    let Some(length) = closing(rest, b'{') else {
                        let hint = "a brace is written `{{`";
                        return self.fail(token.span, "a `{` in this text is never closed", hint);
                    };
                    if !words.is_empty() {
                        pieces.push(Piece::Words(std::mem::take(&mut words)));
                    }
                    let offset = token.span.end - 1 - rest.len() as u32;
                    let inner = tokens(&rest[..length], token.span.file, offset);
                    pieces.push(Piece::Value(self.value_in_text(inner)?));
                    rest = &rest[length..];
                }
                _ => words.push(first),
            }
        }
        pieces.extend((!words.is_empty()).then_some(Piece::Words(words)));
        Ok(pieces)
    }

    /// `inner` ends with the closing brace.
    fn value_in_text(&mut self, inner: Vec<Token<'a>>) -> Parsed<Expression> {
        let outer = (std::mem::replace(&mut self.tokens, inner), self.position, self.previous);
        self.position = 0;
        let value = self.expression().and_then(|value| {
            self.expect("}", "braces in a text hold one value; a brace itself is written `{{`")?;
            Ok(value)
        });
        (self.tokens, self.position, self.previous) = outer;
        if self.gave_up {
            self.position = self.tokens.len() - 1;
        }
        value
    }
}

/// The character that a backslash before `rest` stands for, and what follows it.
fn escape(rest: &str) -> Option<(char, &str)> {
    if let Some(code) = rest.strip_prefix("u{") {
        let (digits, after) = code.split_once('}')?;
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after));
    }
    let character = match rest.chars().next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        same @ ('\\' | '"' | '`') => same,
        _ => return None,
    };
    Some((character, &rest[1..]))
}
