//! The lines of a script or function.

use super::{Failed, Parsed, Parser};
use crate::language::lexer::Kind;
use crate::language::syntax::{
    Arm, Content, Expression, Form, Infix, Line, Lines, Loop, Statement,
};

const ASSIGNMENTS: [&str; 11] = ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

impl Parser<'_> {
    pub(super) fn body(&mut self) -> Parsed<Lines<Statement>> {
        self.braces(Self::statement, ";")
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let first = self.peek();
        let names_follow = matches!(self.ahead(1).kind, Kind::Word | Kind::Backticked);
        let misplaced = || format!("`{}` cannot stand inside a script", first.text);
        if matches!(first.text, "var" | "const") && names_follow {
            let hint = "write `let`, or move this line out of the script";
            self.report(first.span, misplaced(), hint);
            self.advance();
            return self.declaration();
        }
        let is_item = match first.text {
            "list" | "on" | "warp" => names_follow,
            "test" => self.ahead(1).kind == Kind::Text,
            word => word == "fn",
        };
        if is_item {
            let hint = "move it out, or add a `}` that is missing above";
            return self.fail(first.span, misplaced(), hint);
        }
        if first.text == "else" {
            let hint = "it follows the `}` of an `if`";
            return self.fail(first.span, "this `else` has no `if`", hint);
        }
        if self.eat("let") {
            self.declaration()
        } else if self.eat("if") {
            self.branches()
        } else if self.at_match() {
            self.advance();
            Ok(Statement::Match(self.heading(Self::expression)?, self.braces(Self::arm, ",")?))
        } else if self.eat("break") {
            Ok(Statement::Break)
        } else if self.eat("continue") {
            Ok(Statement::Continue)
        } else if self.eat("return") {
            Ok(Statement::Return(if self.at_line_end() { None } else { Some(self.expression()?) }))
        } else if let Some(kind) = self.loop_head()? {
            Ok(Statement::Loop(kind, self.body()?))
        } else if self.at_general() {
            let (general, mut branches) = (self.general()?, Vec::new());
            if self.at("{") {
                branches.push(self.body()?);
                branches.extend(self.after("else", Self::body)?);
            }
            Ok(Statement::General(general, branches))
        } else {
            self.assignment_or_call()
        }
    }

    /// `match` is a name too, but then no `{` follows outside brackets, unless after an `=`.
    fn at_match(&self) -> bool {
        if !self.at("match") {
            return false;
        }
        if !matches!(self.ahead(1).kind, Kind::Sign | Kind::LineEnd | Kind::End) {
            return true;
        }
        let (mut open, mut awaits_operand) = (0_usize, false);
        for token in &self.tokens[self.position + 1..] {
            if token.kind == Kind::LineEnd && awaits_operand {
                continue;
            }
            awaits_operand = matches!(token.text, "and" | "or")
                || token.kind == Kind::Sign && !matches!(token.text, ")" | "]");
            match token.text {
                "(" | "[" => open += 1,
                ")" | "]" => open = open.saturating_sub(1),
                _ if open > 0 => {}
                "{" => return true,
                sign if matches!(sign, "\n" | ";" | "}") || ASSIGNMENTS.contains(&sign) => break,
                _ => {}
            }
        }
        false
    }

    fn arm(&mut self) -> Parsed<Arm> {
        let mut cases = vec![self.case()?];
        while self.eat("|") {
            self.skip_line_ends();
            cases.push(self.case()?);
        }
        if self.at("..") || self.at("..=") || self.at("if") {
            let hint = "list the values with `|` between them, or choose with `if` and `else if`";
            return self.fail(self.peek().span, "a case is a single value", hint);
        }
        self.expect("=>", "write an arm as `1 | 2 => { … }`")?;
        Ok(Arm { cases, body: self.body()? })
    }

    fn declaration(&mut self) -> Parsed<Statement> {
        let name = self.name()?;
        if self.at(":") && self.ahead(1).text == "list" && self.ahead(2).kind != Kind::Sign {
            self.advance();
            self.advance();
            let type_name = self.type_name()?;
            self.expect("=", "give it its first items, as in `let names: list text = []`")?;
            return Ok(Statement::LetList(name, type_name, self.expression()?));
        }
        let type_name = self.after(":", Self::type_name)?;
        self.expect("=", "give it a first value, as in `let count = 0`")?;
        Ok(Statement::Let(name, type_name, self.expression()?))
    }

    fn assignment_or_call(&mut self) -> Parsed<Statement> {
        let place = self.place()?;
        let sign = self.peek().text;
        if !ASSIGNMENTS.contains(&sign) {
            let has_value = matches!(self.peek().kind, Kind::Text | Kind::Number | Kind::Word);
            if has_value && matches!(*place.form, Form::Name(_)) {
                return self.missing("`(`", "a block's values go in brackets, as in `say(\"Hi\")`");
            }
            return Ok(Statement::Expression(place));
        }
        self.advance();
        let operator = Infix::from_sign(&sign[..sign.len() - 1]);
        Ok(Statement::Assign(place, operator, self.expression()?))
    }

    /// The value before a `{`. If it has a mistake, the lines inside are still read.
    fn heading(&mut self, read: fn(&mut Self) -> Parsed<Expression>) -> Parsed<Expression> {
        let start = self.peek().span;
        read(self).or_else(|Failed| {
            while !self.at("{") && !self.at_line_end() {
                self.advance();
            }
            if self.at("{") { Ok(Expression::new(Form::Unreadable, start)) } else { Err(Failed) }
        })
    }

    /// What follows `if`.
    fn branches(&mut self) -> Parsed<Statement> {
        let (condition, then) = (self.heading(Self::expression)?, self.body()?);
        let next = self.past_line_ends(0);
        if !matches!(self.ahead(next).text, "else" | "elif" | "elseif" | "elsif") {
            return Ok(Statement::If(condition, then, None));
        }
        self.position += next;
        let (start, is_habit) = (self.peek().span, !self.at("else"));
        self.advance_over_habit();
        let otherwise = if is_habit || self.eat("if") {
            let content = Content::Code(self.nested(Self::branches)?);
            vec![Line::new(content, start.to(self.previous))]
        } else {
            self.body()?
        };
        Ok(Statement::If(condition, then, Some(otherwise)))
    }

    fn loop_head(&mut self) -> Parsed<Option<Loop>> {
        Ok(Some(if self.eat("while") {
            Loop::While(self.heading(Self::expression)?)
        } else if self.eat("forever") {
            Loop::Forever
        } else if self.eat("repeat") {
            let kind = if self.eat("until") { Loop::Until } else { Loop::Repeat };
            kind(self.heading(Self::expression)?)
        } else if self.eat("for") {
            let hint = "write `for i in 1..=10`, or `for item in things`";
            if self.at("(") {
                return self.missing("a name", hint);
            }
            let counter = self.name()?;
            self.expect("in", hint)?;
            Loop::Each(counter, self.heading(Self::range_or_value)?)
        } else {
            return Ok(None);
        }))
    }
}
