//! Breaks a line of code that is too long: after its loosest operators, or else inside brackets.

use super::{INDENT, WIDTH};
use crate::language::lexer::{Kind, Token, tokens};
use crate::language::syntax::Infix;

/// Deeper than this, a break would gain too little room.
const MAX_LEVELS: usize = WIDTH / INDENT.len() * 3 / 4;

/// `out` ends with the start of a line at this level. `after` columns are kept free at the end.
pub fn write_wrapped(out: &mut String, code: &str, level: usize, after: usize) {
    let mut all = tokens(code, 0, 0);
    all.pop();
    Wrapper { out, code }.write(&all, level, after, true);
}

/// Whether the last line of `out` has room for `words` and `more` columns.
pub fn fits(out: &str, words: &str, more: usize) -> bool {
    let line = out.rsplit('\n').next().unwrap_or_default();
    line.chars().chain(words.chars()).take(WIDTH + 1).count() + more <= WIDTH
}

pub fn new_line(out: &mut String, level: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(INDENT, level));
}

struct Wrapper<'a> {
    out: &'a mut String,
    code: &'a str,
}

impl<'a> Wrapper<'a> {
    fn text(&self, run: &[Token]) -> &'a str {
        match run.first().zip(run.last()) {
            Some((first, last)) => &self.code[first.span.to(last.span).range()],
            None => "",
        }
    }

    /// `hangs` if lines that continue it are indented further.
    fn write(&mut self, run: &[Token], level: usize, after: usize, hangs: bool) {
        if fits(self.out, self.text(run), after) || level > MAX_LEVELS {
            return self.out.push_str(self.text(run));
        }
        let outer = outermost(run);
        let is_choice = outer.iter().any(|at| run[*at].text == "else");
        let binding = |at: &usize| {
            // A minus with no space after it is a sign.
            let is_spaced = self.code[run[*at].span.end as usize..].starts_with(' ');
            Infix::from_sign(run[*at].text)
                .filter(|_| is_spaced && *at + 1 < run.len())
                .map(Infix::binding)
        };
        if let Some(loosest) = outer.iter().filter_map(binding).min().filter(|_| !is_choice) {
            let ends = outer.iter().filter(|at| binding(at) == Some(loosest));
            let parts = split_after(run, ends.copied());
            return self.fill(&parts, level, level + usize::from(hangs), after);
        }
        let pairs = outer.windows(2).map(|pair| (pair[0], pair[1]));
        let groups: Vec<_> = if is_choice {
            let is_branch = |(open, close): &(usize, usize)| {
                run[*open].text == "{"
                    && run.get(close + 1).is_none_or(|it| matches!(it.text, "else" | ","))
            };
            pairs.filter(is_branch).collect()
        } else {
            let filled = pairs.filter(|(open, close)| close - open > 2);
            Vec::from_iter(filled.max_by_key(|(open, close)| self.text(&run[*open..*close]).len()))
        };
        let mut start = 0;
        for (open, close) in groups {
            self.out.push_str(self.text(&run[start..=open]));
            self.items(&run[open + 1..close], level + 1, run[open].text == "[");
            new_line(self.out, level);
            start = close;
        }
        self.out.push_str(self.text(&run[start..]));
    }

    /// As many parts on each line as fit.
    fn fill(&mut self, parts: &[&[Token]], mut level: usize, next_level: usize, after: usize) {
        for (number, part) in parts.iter().enumerate() {
            let after = if number + 1 == parts.len() { after } else { 0 };
            if number > 0 && fits(self.out, self.text(part), after + 1) {
                self.out.push(' ');
            } else if number > 0 {
                level = next_level;
                new_line(self.out, level);
            }
            self.write(part, level, after, true);
        }
    }

    /// What stands in brackets. The items of a list share lines, and all others get one each.
    fn items(&mut self, run: &[Token], level: usize, is_list: bool) {
        let commas = outermost(run).into_iter().filter(|at| run[*at].text == ",");
        let parts = split_after(run, commas);
        let has_commas = parts.len() > 1;
        for line in parts.chunks(if is_list && has_commas { parts.len() } else { 1 }) {
            new_line(self.out, level);
            match line {
                [only] => self.write(only, level, usize::from(has_commas), has_commas),
                _ => self.fill(line, level, level, 1),
            }
        }
        if has_commas {
            self.out.push(',');
        }
    }
}

/// The positions of the tokens that are inside no brackets.
fn outermost(run: &[Token]) -> Vec<usize> {
    let mut open = 0_usize;
    let is_outermost = |at: &usize| {
        let sign = if run[*at].kind == Kind::Sign { run[*at].text } else { "" };
        open = open.saturating_sub(usize::from(matches!(sign, ")" | "]" | "}")));
        let is_outside = open == 0;
        open += usize::from(matches!(sign, "(" | "[" | "{"));
        is_outside
    };
    (0..run.len()).filter(is_outermost).collect()
}

fn split_after<'r, 'a>(
    run: &'r [Token<'a>],
    ends: impl Iterator<Item = usize>,
) -> Vec<&'r [Token<'a>]> {
    let mut start = 0;
    let ends = ends.map(|end| end + 1).chain([run.len()]);
    ends.map(|end| &run[std::mem::replace(&mut start, end)..end]).collect()
}
