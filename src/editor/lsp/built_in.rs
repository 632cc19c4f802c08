//! The language's own names, each with the block that it becomes. None has a place.

use scratchproof_engine::NAMED_KEYS;
use scratchproof_sb3::catalogue::Opcode;

use crate::builder::MENUS;
use crate::language;
use crate::language::check::outline::{COMPOUNDS, Kind, METHODS, Reach, Symbol};
use crate::language::palette::{Fill, PALETTE};
use crate::language::syntax::{Name, Span};

const SYNTAX: [(&str, Opcode); 20] = [
    ("if", Opcode::If),
    ("else", Opcode::IfElse),
    ("match", Opcode::IfElse),
    ("forever", Opcode::Forever),
    ("repeat", Opcode::Repeat),
    ("for", Opcode::Repeat),
    ("until", Opcode::RepeatUntil),
    ("while", Opcode::RepeatUntil),
    ("let", Opcode::SetVariable),
    ("and", Opcode::And),
    ("or", Opcode::Or),
    ("not", Opcode::Not),
    ("+", Opcode::Add),
    ("-", Opcode::Subtract),
    ("*", Opcode::Multiply),
    ("/", Opcode::Divide),
    ("%", Opcode::Mod),
    ("==", Opcode::Equals),
    ("<", Opcode::LessThan),
    (">", Opcode::GreaterThan),
];
const OTHER_WORDS: [&str; 34] = [
    "any",
    "backdrop",
    "backdrops",
    "bool",
    "break",
    "cloud",
    "colour",
    "const",
    "continue",
    "costume",
    "costumes",
    "enum",
    "false",
    "fn",
    "grid",
    "in",
    "int",
    "keep",
    "list",
    "message",
    "monitor",
    "num",
    "on",
    "return",
    "sound",
    "sounds",
    "sprite",
    "stage",
    "struct",
    "test",
    "true",
    "use",
    "var",
    "warp",
];
const HATS: [(&str, Opcode); 8] = [
    ("flag", Opcode::WhenFlagClicked),
    ("click", Opcode::WhenSpriteClicked),
    ("clone", Opcode::WhenStartAsClone),
    ("key", Opcode::WhenKeyPressed),
    ("message", Opcode::WhenReceived),
    ("backdrop", Opcode::WhenBackdropSwitches),
    ("timer", Opcode::WhenGreaterThan),
    ("loudness", Opcode::WhenGreaterThan),
];

fn symbol(name: &str, kind: Kind, signature: String, meaning: &str) -> Symbol {
    let name = Name { text: name.to_owned(), span: Span::default() };
    Symbol::new(&name, kind, Reach::Everywhere, signature, meaning)
}

fn call(name: &str, parameters: &[&str], result: Option<&str>, meaning: &str) -> Symbol {
    let arrow = result.map(|result| format!(" -> {result}")).unwrap_or_default();
    let signature = format!("{name}({}){arrow}", parameters.join(", "));
    let type_name = result.unwrap_or_default().to_owned();
    Symbol { type_name, ..symbol(name, Kind::Function { takes_list: false }, signature, meaning) }
}

/// The block's words, with the choices that `fills` fixes.
fn block(opcode: Opcode, fills: &[Fill]) -> String {
    let mut label = opcode.label().to_owned();
    for (index, slot) in opcode.slots().iter().enumerate() {
        let filling = match fills.get(index) {
            Some(Fill::Fixed(choice)) => choice.trim_matches('_'),
            _ => "",
        };
        label = label.replace(&format!("{{{}}}", slot.name), &format!("({filling})"));
    }
    format!("`{label}`")
}

fn calls() -> impl Iterator<Item = Symbol> {
    let blocks = PALETTE.iter().map(|entry| {
        let meaning = block(entry.opcode, entry.fills);
        call(entry.name, &entry.parameters(), entry.result.map(|it| it.word()), &meaning)
    });
    blocks.chain(COMPOUNDS.map(|(name, parameters, result)| {
        let meaning = match name {
            "log" | "assert" => "nothing; only our commands run it".to_owned(),
            "comment" => "a comment on the next block".to_owned(),
            "letter" => block(Opcode::LetterOf, &[]),
            "abs" => block(Opcode::MathOp, &[Fill::Fixed("abs")]),
            "show_monitor" => block(Opcode::ShowVariable, &[]),
            "hide_monitor" => block(Opcode::HideVariable, &[]),
            "num" | "any" | "as_number" => "the value itself".to_owned(),
            _ => "a few blocks".to_owned(),
        };
        call(name, parameters, result, &meaning)
    }))
}

/// All that can start a statement or a value.
pub fn names() -> impl Iterator<Item = Symbol> {
    let menus = MENUS.iter().map(|(menu, choices)| {
        let members = choices.iter().map(|(name, text)| {
            symbol(name, Kind::Choice, format!("{menu}.{name}"), &format!("the choice `{text}`"))
        });
        let members = members.collect();
        Symbol { members, ..symbol(menu, Kind::Type, format!("enum {menu}"), "a menu") }
    });
    let word = |word: &str, meaning: &str| symbol(word, Kind::Keyword, word.to_owned(), meaning);
    calls()
        .chain(menus)
        .chain([symbol("Stage", Kind::Sprite, "stage".to_owned(), "the stage")])
        .chain(SYNTAX.map(|(name, opcode)| word(name, &block(opcode, &[]))))
        .chain(OTHER_WORDS.map(|name| word(name, "no block of its own")))
}

pub fn hats() -> Vec<Symbol> {
    let hat =
        |(name, opcode)| symbol(name, Kind::Keyword, format!("on {name}"), &block(opcode, &[]));
    HATS.map(hat).into()
}

/// The reporters that take a value, which may stand before a dot.
pub fn methods() -> Vec<Symbol> {
    let takes_value =
        |it: &Symbol| !it.signature.contains("()") && !it.signature.contains("sprite");
    calls().filter(|it| !it.type_name.is_empty() && takes_value(it)).collect()
}

pub fn list_methods(item: &str) -> Vec<Symbol> {
    let method = |(name, parameters, result, opcode): (_, _, Option<&str>, _)| {
        let result = result.map(|it| if it == "item" { item } else { it });
        call(name, parameters, result, &block(opcode, &[]))
    };
    METHODS.map(method).into()
}

pub fn properties(is_stage: bool) -> Vec<Symbol> {
    let property = |(name, choice, kind): (_, _, language::Type)| {
        call(name, &[], Some(kind.word()), &block(Opcode::PropertyOf, &[Fill::Fixed(choice)]))
    };
    language::properties(is_stage).map(property).collect()
}

pub fn keys() -> Vec<Symbol> {
    let names = NAMED_KEYS.into_iter().map(|(name, _)| name).chain(["any"]);
    names.map(|name| symbol(name, Kind::Choice, format!("key {name:?}"), "a key")).collect()
}
