//! What a name or a text at the cursor can mean.

use super::built_in;
use super::cursor::Cursor;
use crate::language::check::outline::{Kind, Reach, Symbol};
use crate::language::lexer::{Kind as TokenKind, Token};
use crate::language::syntax::{AssetKind, Span};

/// Of fields, items and calls, one after the other.
const LONGEST_CHAIN: usize = 32;

pub fn symbol_at(cursor: &Cursor) -> Option<(Symbol, Span)> {
    let token = cursor.token?;
    let symbols = cursor.analysis.outline.symbols.iter();
    let mut all = symbols.flat_map(|it| std::iter::once(it).chain(&it.members));
    if let Some(symbol) = all.find(|it| it.span == token.span) {
        return Some((symbol.clone(), token.span));
    }
    let is_called = cursor.next.is_some_and(|it| it.text == "(");
    let found = match cursor.quoted() {
        Some(_) => texts(cursor).into_iter().find(|it| it.name == token.text.trim_matches('"')),
        None => named(cursor, &cursor.before, token, is_called, 0),
    };
    Some((found?, token.span))
}

/// The start of the file that a `use` at the cursor names.
pub fn used_file(cursor: &Cursor) -> Option<Span> {
    let mut links = cursor.analysis.sources.links.iter();
    let (_, &file) = links.find(|(span, _)| {
        span.file == cursor.file && span.range().contains(&(cursor.offset as usize))
    })?;
    Some(Span { file: file as u32, start: 0, end: 0 })
}

fn named(
    cursor: &Cursor,
    before: &[Token],
    token: Token,
    is_called: bool,
    depth: usize,
) -> Option<Symbol> {
    let name = token.text.trim_matches('`');
    let fitting = candidates(cursor, before, depth).into_iter().filter(|it| it.name == name);
    // A variable may share its name with a block.
    fitting.min_by_key(|it| matches!(it.kind, Kind::Function { .. }) != is_called)
}

/// The names that may follow these tokens, the innermost meaning first.
pub fn candidates(cursor: &Cursor, before: &[Token], depth: usize) -> Vec<Symbol> {
    let visible = cursor.visible();
    match before {
        [.., last] if last.text == "on" => built_in::hats(),
        [receiver @ .., last] if last.text == "." => {
            members(cursor, &visible, receiver, depth).unwrap_or_default()
        }
        _ => {
            let is_name = |it: &&Symbol| !matches!(it.kind, Kind::Asset(_) | Kind::Message);
            visible.into_iter().filter(is_name).cloned().chain(built_in::names()).collect()
        }
    }
}

/// What may follow a dot after the value that these tokens end with.
fn members(
    cursor: &Cursor,
    visible: &[&Symbol],
    tokens: &[Token],
    depth: usize,
) -> Option<Vec<Symbol>> {
    let functions = |for_list: bool| {
        let fitting =
            visible.iter().filter(move |it| it.kind == Kind::Function { takes_list: for_list });
        fitting.filter(|it| !it.signature.contains("()")).map(|it| (*it).clone())
    };
    let of_plain_value = || built_in::methods().into_iter().chain(functions(false)).collect();
    let last = tokens.last().filter(|_| depth < LONGEST_CHAIN)?;
    let (mut rest, mut indices) = (&tokens[..opening(tokens).unwrap_or(tokens.len())], 1);
    if last.text == "]" && rest.last()?.text == "]" {
        (rest, indices) = (&rest[..opening(rest)?], 2);
    }
    let (&name, before) = rest.split_last()?;
    if !matches!(name.kind, TokenKind::Word | TokenKind::Backticked) {
        return (last.kind != TokenKind::Number).then(of_plain_value);
    }
    let symbol = named(cursor, before, name, last.text == ")", depth + 1)?;
    Some(match symbol.kind {
        Kind::Type => symbol.members.into_iter().filter(|it| it.kind == Kind::Choice).collect(),
        Kind::Sprite => {
            let outline = &cursor.analysis.outline;
            let reach = Reach::Scope(*outline.targets.get(&symbol.name)?);
            let own =
                outline.symbols.iter().filter(|it| it.reach == reach && it.kind == Kind::Variable);
            own.cloned().chain(built_in::properties(symbol.name == "Stage")).collect()
        }
        Kind::Module(scope) => {
            let all = cursor.analysis.outline.symbols.iter();
            let is_data =
                |it: &Symbol| it.signature.starts_with("var ") || it.signature.starts_with("list ");
            let is_offered = |it: &&Symbol| !is_data(it) && !matches!(it.kind, Kind::Module(_));
            all.filter(|it| it.reach == Reach::Scope(scope)).filter(is_offered).cloned().collect()
        }
        Kind::Grid if indices < 2 => {
            built_in::list_methods("").into_iter().filter(|it| it.name == "len").collect()
        }
        Kind::List if indices == 2 => of_plain_value(),
        Kind::List if last.text != "]" => {
            built_in::list_methods(&symbol.type_name).into_iter().chain(functions(true)).collect()
        }
        _ => match type_of(cursor, visible, &symbol) {
            Some(kind) => {
                let fields = kind.members.iter().filter(|it| it.kind == Kind::Field);
                fields.cloned().chain(functions(false)).collect()
            }
            None => of_plain_value(),
        },
    })
}

/// The declaration of a symbol's type, which may stand in a module.
fn type_of<'a>(cursor: &Cursor<'a>, visible: &[&'a Symbol], symbol: &Symbol) -> Option<&'a Symbol> {
    let own = symbol.type_name.rsplit('.').next()?;
    let mut all = visible.iter().copied().chain(&cursor.analysis.outline.symbols);
    all.find(|it| it.kind == Kind::Type && (it.name == symbol.type_name || it.name == own))
}

/// The position of the bracket that the last token closes.
fn opening(tokens: &[Token]) -> Option<usize> {
    tokens.last().filter(|last| matches!(last.text, ")" | "]"))?;
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth +=
            i32::from(matches!(token.text, ")" | "]")) - i32::from(matches!(token.text, "(" | "["));
        depth == 0
    })
}

/// The costumes, sounds, messages or keys that a text at the cursor may name.
pub fn texts(cursor: &Cursor) -> Vec<Symbol> {
    let word = match [4, 3, 2, 1].map(|count| cursor.earlier(count)) {
        [_, _, word, "(" | "="] | [_, _, "on", word] | [word, "(", ")", "==" | "!="] => word,
        _ => return Vec::new(),
    };
    let kind = match word {
        "switch_costume" | "current_costume" | "costume_name" => Kind::Asset(AssetKind::Costume),
        "switch_backdrop"
        | "switch_backdrop_and_wait"
        | "current_backdrop"
        | "backdrop_name"
        | "backdrop" => Kind::Asset(AssetKind::Backdrop),
        "start_sound" | "play_sound_until_done" => Kind::Asset(AssetKind::Sound),
        "broadcast" | "broadcast_and_wait" | "message" => Kind::Message,
        "key_pressed" | "key" => return built_in::keys(),
        _ => return Vec::new(),
    };
    cursor.visible().into_iter().filter(|it| it.kind == kind).cloned().collect()
}
