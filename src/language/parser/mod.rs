//! Tokens to a syntax tree. A line with a mistake is reported and skipped, and reading goes on.

mod expressions;
mod habits;
mod items;
mod statements;
mod texts;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

pub use self::habits::WHOLE_DIVISION;
use super::lexer::{Kind, Token, tokens};
use super::syntax::{Content, Item, KEYWORDS, Line, Lines, MAX_DEPTH, Name, Placement, Span};
use crate::error::Mistake;

/// What reading has found wrong so far, over all files.
#[derive(Default)]
pub struct Damage {
    pub mistakes: Vec<Mistake>,
    /// The names in skipped lines. They may have been declared there.
    pub skipped_names: BTreeSet<String>,
}

pub fn parse(text: &str, file: u32, damage: &mut Damage) -> Lines<Item> {
    let (comments, tokens): (Vec<_>, Vec<_>) =
        tokens(text, file, 0).into_iter().partition(|token| token.kind == Kind::Comment);
    let mut parser = Parser {
        tokens,
        comments: comments.into(),
        position: 0,
        previous: Span { file, start: 0, end: 0 },
        head: 0,
        brackets: 0,
        depth: 0,
        gave_up: false,
        cut_short: None,
        text,
        damage,
    };
    let mut items = parser.lines(Parser::item, ";");
    while parser.peek().kind != Kind::End {
        let span = parser.advance().span;
        parser.report(span, "this `}` closes nothing", "remove it, or add the `{` that is missing");
        items.extend(parser.lines(Parser::item, ";"));
    }
    items
}

/// The mistake has been reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// Those that are not yet in the tree.
    comments: VecDeque<Token<'a>>,
    position: usize,
    /// The last token that was taken, line ends aside.
    previous: Span,
    /// Where the line at hand starts, or where its last body ended.
    head: u32,
    /// Inside brackets, line ends mean nothing.
    brackets: usize,
    depth: usize,
    gave_up: bool,
    /// The last token before a comment that hid the end of its line.
    cut_short: Option<Span>,
    damage: &'a mut Damage,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    /// How far ahead the first token is that is no line end, starting `from` tokens ahead.
    fn past_line_ends(&self, from: usize) -> usize {
        let is_code = |count: &usize| self.ahead(*count).kind != Kind::LineEnd;
        (from..self.tokens.len()).find(is_code).unwrap_or(from)
    }

    fn skip_line_ends(&mut self) {
        self.position += self.past_line_ends(0);
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        if !matches!(token.kind, Kind::LineEnd | Kind::End) {
            self.previous = token.span;
        }
        if self.brackets > 0 {
            self.skip_line_ends();
        }
        token
    }

    fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.at(text);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// What `read` finds after `sign`, if that comes next.
    fn after<T>(&mut self, sign: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(sign).then(|| read(self)).transpose()
    }

    fn at_line_end(&self) -> bool {
        matches!(self.peek().text, "\n" | ";" | "}" | "")
    }

    fn report(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        let is_repeat = self.damage.mistakes.last().is_some_and(|last| last.span() == span);
        if !self.gave_up && !is_repeat {
            self.damage.mistakes.push(Mistake::new(span, message, hint));
        }
    }

    fn fail<T>(&mut self, span: Span, message: impl Into<String>, hint: &str) -> Parsed<T> {
        self.report(span, message, hint);
        Err(Failed)
    }

    /// Fails because the next token is not `wanted`.
    fn missing<T>(&mut self, wanted: &str, hint: &str) -> Parsed<T> {
        let token = self.peek();
        let gap = self.text.get(self.previous.end as usize..token.span.start as usize);
        let before = self.text.get(self.previous.range()).unwrap_or_default();
        let comment = gap.and_then(|gap| gap.trim_start_matches(' ').strip_prefix("//"));
        let swallowed = comment.and_then(|words| words.lines().next()).filter(|words| {
            let count = |signs: [char; 2]| words.matches(signs).count();
            self.brackets > 0 && count([')', ']']) > count(['(', '['])
        });
        if let Some(words) = swallowed {
            let start = self.previous.end + gap.and_then(|gap| gap.find('/')).unwrap_or(0) as u32;
            let span = Span { start, end: start + 2, ..self.previous };
            self.report(span, "`//` does not divide", WHOLE_DIVISION);
            // With a brace in the comment, nothing tells where things end.
            self.gave_up |= words.contains(['{', '}']);
            self.cut_short = Some(self.previous);
            return Err(Failed);
        }
        let hint = habits::of_neighbours(before, token.text, self.ahead(1).text).unwrap_or(hint);
        let lacking = habits::of_lacking(before, token.text, self.brackets > 0);
        if let Some((message, hint)) = habits::of_sign(token).or(lacking) {
            self.fail(token.span, message, hint)
        } else if matches!(token.kind, Kind::LineEnd | Kind::End)
            || self.brackets > 0 && gap.is_some_and(|gap| gap.contains('\n'))
        {
            self.fail(self.previous, format!("{wanted} is missing after this"), hint)
        } else {
            let message = format!("{wanted} should come here, not `{:.40}`", token.text);
            self.fail(token.span, message, hint)
        }
    }

    fn expect(&mut self, text: &str, hint: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.missing(&format!("`{text}`"), hint) }
    }

    fn name(&mut self) -> Parsed<Name> {
        let Token { kind, text, span } = self.peek();
        let text = match kind {
            Kind::Backticked => self.unescaped(self.peek())?,
            Kind::Word if KEYWORDS.contains(&text) => {
                let message = format!("`{text}` is a word of the language, so it cannot be a name");
                return self.fail(span, message, "choose another name, or put it in backticks");
            }
            Kind::Word => text.to_owned(),
            _ => {
                let hint =
                    "a name starts with a letter; any other goes in backticks, like `best time`";
                return self.missing("a name", hint);
            }
        };
        self.advance();
        Ok(Name { text, span })
    }

    fn too_deep<T>(&mut self) -> Parsed<T> {
        let message = format!("this is nested more than {MAX_DEPTH} deep");
        self.report(self.peek().span, message, "move parts of it into functions or `let`s");
        self.gave_up = true;
        self.position = self.tokens.len() - 1;
        Err(Failed)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > MAX_DEPTH {
            return self.too_deep();
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// What `read` finds between the next token, which is a bracket, and `close`.
    fn enclosed<T>(&mut self, close: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.brackets += 1;
        self.advance();
        let hint = "close every bracket, and put a comma between values";
        let result = match read(self) {
            Ok(_) if !self.at(close) => self.missing(&format!("`{close}`"), hint),
            result => result,
        };
        self.brackets -= 1;
        if result.is_ok() {
            self.advance();
        }
        result
    }

    fn commas<T>(&mut self, close: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.enclosed(close, |parser| parser.separated(close, read))
    }

    fn separated<T>(&mut self, close: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut parts = Vec::new();
        while !self.at(close) {
            parts.push(read(self)?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(parts)
    }

    fn braces<T>(&mut self, read: fn(&mut Self) -> Parsed<T>, separator: &str) -> Parsed<Lines<T>> {
        if self.ahead(self.past_line_ends(0)).text == "{" {
            self.skip_line_ends();
        }
        let open = self.peek().span;
        self.expect("{", "what belongs inside goes between `{` and `}`")?;
        let mut lines = Vec::new();
        self.take_inner_comments(open.end, Placement::InHead, &mut lines);
        let line_end = self.peek().span.start;
        // A `///` belongs to the block below it.
        if self.comments.front().is_some_and(|it| it.span.end == line_end && !it.is_for_editor()) {
            self.take_comments(line_end, &Placement::AfterBrace, &mut lines);
        }
        lines.extend(self.nested(|parser| Ok(parser.lines(read, separator)))?);
        if !self.eat("}") {
            self.report(open, "this `{` is never closed", "add a `}` where its lines end");
        }
        self.head = self.previous.end;
        Ok(lines)
    }

    /// Reads up to a `}` or the end of the file.
    fn lines<T>(&mut self, read: fn(&mut Self) -> Parsed<T>, separator: &str) -> Lines<T> {
        let mut lines = Vec::new();
        loop {
            while self.at("\n") || self.at(separator) {
                self.position += 1;
            }
            let (first, start) = (self.peek(), self.position);
            self.take_comments(first.span.start, &Placement::OwnLine, &mut lines);
            self.head = first.span.start;
            if first.kind == Kind::End || first.text == "}" {
                return lines;
            }
            let code = match read(self) {
                Ok(_) if !self.at_line_end() && !self.at(separator) => {
                    self.missing("the end of the line", "write one thing on each line")
                }
                code => code,
            };
            if code.is_err() {
                self.skip_line(start);
            }
            let (span, above) = (first.span.to(self.previous), lines.len());
            self.take_inner_comments(span.end, Placement::InCode, &mut lines);
            let mut follows_blank = self.follows_blank(span);
            for moved in &mut lines[above..] {
                moved.follows_blank = std::mem::take(&mut follows_blank);
            }
            self.eat(separator);
            let next = self.peek();
            let remark = self.comments.pop_front_if(|comment| comment.span.end == next.span.start);
            let remark = remark.map(|comment| comment.text[2..].trim_end().to_owned());
            let content = code.map_or(Content::Unreadable, Content::Code);
            lines.push(Line { follows_blank, remark, ..Line::new(content, span) });
        }
    }

    /// Takes the comments from the line's head up to `end`, with that stretch of code.
    fn take_inner_comments<T>(
        &mut self,
        end: u32,
        placement: fn(Arc<str>) -> Placement,
        lines: &mut Lines<T>,
    ) {
        if self.comments.front().is_some_and(|next| next.span.start < end) {
            let code = self.text.get(self.head as usize..end as usize).unwrap_or_default();
            self.take_comments(end, &placement(code.into()), lines);
        }
    }

    fn take_comments<T>(&mut self, before: u32, placement: &Placement, lines: &mut Lines<T>) {
        while let Some(comment) = self.comments.pop_front_if(|next| next.span.start < before) {
            let text = comment.text[2..].trim_end();
            let content = match text.strip_prefix('/').filter(|_| comment.is_for_editor()) {
                Some(words) => {
                    Content::EditorComment(words.strip_prefix(' ').unwrap_or(words).into())
                }
                None => Content::Comment(text.to_owned()),
            };
            let (span, placement) = (comment.span, placement.clone());
            let follows_blank = self.follows_blank(span);
            lines.push(Line { content, span, follows_blank, remark: None, placement });
        }
    }

    fn follows_blank(&self, span: Span) -> bool {
        let before = self.text.as_bytes()[..span.start as usize].iter().rev();
        let space = before.take_while(|byte| byte.is_ascii_whitespace());
        space.filter(|byte| **byte == b'\n').nth(1).is_some()
    }

    /// Skips the line that began at token `start`, with the braces that it opens.
    fn skip_line(&mut self, start: usize) {
        let (mut failed_at, mut open) = (self.position, 0_usize);
        // The lines that were read in search of the closing bracket have no part in the mistake.
        if let Some(last) = self.cut_short.take() {
            failed_at = self.tokens.partition_point(|token| token.span.start <= last.start);
        }
        if !self.gave_up {
            self.position = start;
        }
        loop {
            let token = self.peek();
            // Once a text with no end has swallowed a brace, nothing tells where things end.
            let count = |brace| token.text.matches(brace).count();
            self.gave_up |= token.kind == Kind::Odd && count('{') != count('}');
            match token.text {
                "" => return,
                "\n" | "}" if self.gave_up => {}
                "\n" if open == 0 && self.position >= failed_at => return,
                "}" if open == 0 => return,
                "}" => open -= 1,
                "{" => open += 1,
                name if token.kind == Kind::Odd => {
                    let words = name.split(|sign| !unicode_ident::is_xid_continue(sign));
                    self.damage.skipped_names.extend(words.map(str::to_owned));
                }
                name => _ = self.damage.skipped_names.insert(name.trim_matches('`').to_owned()),
            }
            self.advance();
        }
    }
}
