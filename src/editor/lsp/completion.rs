//! What could be typed at the cursor.

use std::collections::HashSet;

use lsp_types::{CompletionItem, CompletionItemKind, Documentation, TextEdit};

use super::cursor::Cursor;
use super::{names, protocol};
use crate::language::check::outline::{Kind, Symbol};
use crate::language::lexer::{Kind as TokenKind, is_word};
use crate::language::syntax::KEYWORDS;

pub fn complete(cursor: &Cursor) -> Vec<CompletionItem> {
    let escaped = |text: &str| text.replace('\\', r"\\").replace('\n', r"\n");
    let in_quotes =
        |it: &Symbol| escaped(&it.name).replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
    let texts = names::texts(cursor).into_iter();
    let here = cursor.offset as usize..cursor.offset as usize;
    let takes_no_name =
        |kind| matches!(kind, TokenKind::Comment | TokenKind::Number | TokenKind::Text);
    let (replaced, offers): (_, Vec<_>) = match (cursor.quoted(), cursor.token) {
        (Some(inside), _) => (inside, texts.map(|it| (in_quotes(&it), it)).collect()),
        (_, Some(token)) if takes_no_name(token.kind) => return Vec::new(),
        (_, token) => {
            let typed = token.filter(|it| it.kind != TokenKind::Sign).map(|it| it.span.range());
            let names = names::candidates(cursor, &cursor.before, 0).into_iter();
            let names =
                names.filter(|it| it.name.starts_with(|first: char| first != '_') && !is_sign(it));
            let spelled = names.map(|it| {
                match is_word(&it.name) && (it.span.end == 0 || !KEYWORDS.contains(&&*it.name)) {
                    true => (it.name.clone(), it),
                    false => (format!("`{}`", escaped(&it.name).replace('`', r"\`")), it),
                }
            });
            let texts = texts.map(|it| (format!("\"{}\"", in_quotes(&it)), it));
            (typed.unwrap_or(here), texts.chain(spelled).collect())
        }
    };
    let (range, mut seen) = (cursor.lines.range(replaced), HashSet::new());
    let is_function = |it: &Symbol| matches!(it.kind, Kind::Function { .. });
    let offers = offers.iter().filter(|(text, it)| seen.insert((text, is_function(it))));
    let items = offers.enumerate().map(|(rank, (text, symbol))| CompletionItem {
        label: symbol.name.clone(),
        kind: Some(icon(symbol)),
        detail: Some(symbol.signature.clone()),
        documentation: Some(Documentation::MarkupContent(protocol::documentation(symbol, false))),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(TextEdit::new(range, text.clone()).into()),
        ..CompletionItem::default()
    });
    items.collect()
}

/// Operators have a description, and nobody needs help to type one.
fn is_sign(symbol: &Symbol) -> bool {
    symbol.span.end == 0 && !is_word(&symbol.name)
}

fn icon(symbol: &Symbol) -> CompletionItemKind {
    match symbol.kind {
        Kind::Function { .. } => CompletionItemKind::FUNCTION,
        Kind::Field => CompletionItemKind::FIELD,
        Kind::Variable | Kind::List | Kind::Grid => CompletionItemKind::VARIABLE,
        Kind::Sprite => CompletionItemKind::CLASS,
        Kind::Module(_) => CompletionItemKind::MODULE,
        Kind::Keyword => CompletionItemKind::KEYWORD,
        Kind::Asset(_) => CompletionItemKind::FILE,
        Kind::Choice => CompletionItemKind::ENUM_MEMBER,
        Kind::Constant => CompletionItemKind::CONSTANT,
        Kind::Type => CompletionItemKind::STRUCT,
        Kind::Message => CompletionItemKind::EVENT,
    }
}
