//! Values and operators.

use super::{Parsed, Parser, habits};
use crate::language::lexer::{Kind, Token};
use crate::language::syntax::{
    Expression, Form, General, Infix, KEYWORDS, MAX_DEPTH, Name, SlotKind, Span, binding,
};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.binding_at_least(binding::OR, true)
    }

    /// An expression that `=` may follow.
    pub(super) fn place(&mut self) -> Parsed<Expression> {
        self.binding_at_least(binding::OR, false)
    }

    /// An expression that `|` may follow.
    pub(super) fn case(&mut self) -> Parsed<Expression> {
        self.binding_at_least(binding::BIT_OR + 1, false)
    }

    pub(super) fn range_or_value(&mut self) -> Parsed<Expression> {
        let start = self.peek().span;
        let first = self.expression()?;
        let is_inclusive = self.eat("..=");
        if !is_inclusive && !self.eat("..") {
            return Ok(first);
        }
        let last = self.expression()?;
        self.finish(Form::Range { first, last, is_inclusive }, start)
    }

    /// Takes the next token, and reports it if it is another language's way to write something.
    pub(super) fn advance_over_habit(&mut self) {
        let token = self.advance();
        if let Some(ours) = habits::spelling(token.text) {
            let message = format!("there is no `{}`", token.text);
            self.report(token.span, message, format!("write `{ours}`"));
        }
    }

    /// The next token as it would be spelled here.
    pub(super) fn meant(&self) -> &str {
        let text = self.peek().text;
        habits::spelling(text).unwrap_or(text)
    }

    fn finish(&mut self, form: Form, start: Span) -> Parsed<Expression> {
        let expression = Expression::new(form, start.to(self.previous));
        if expression.height > MAX_DEPTH { self.too_deep() } else { Ok(expression) }
    }

    fn binding_at_least(&mut self, weakest: u8, is_value: bool) -> Parsed<Expression> {
        let start = self.peek().span;
        let mut left = self.nested(Self::prefixed)?;
        let mut has_compared = false;
        loop {
            let token = self.peek();
            let is_assignment = is_value && token.text == "=";
            let operator = Infix::from_sign(if is_assignment { "==" } else { self.meant() });
            let Some(operator) = operator.filter(|next| next.binding() >= weakest) else {
                return Ok(left);
            };
            let compares = operator.binding() == binding::COMPARISON;
            if is_assignment {
                self.report(token.span, "`=` stores a value, and does not compare", "write `==`");
            } else if compares && has_compared {
                let hint = "join two of them with `and`, as in `1 < x and x < 9`";
                return self.fail(token.span, "comparisons cannot be chained", hint);
            }
            has_compared = compares;
            self.advance_over_habit();
            if self.ahead(self.past_line_ends(0)).text != "}" {
                self.skip_line_ends();
            }
            let right = self.binding_at_least(operator.binding() + 1, is_value)?;
            left = self.finish(Form::Binary(left, operator, right), start)?;
        }
    }

    fn prefixed(&mut self) -> Parsed<Expression> {
        let start = self.peek().span;
        if self.meant() == "not" {
            self.advance_over_habit();
            let inner = self.binding_at_least(binding::NOT, true)?;
            return self.finish(Form::Not(inner), start);
        }
        if self.eat("-") {
            let inner = self.nested(Self::prefixed)?;
            return self.finish(Form::Negative(inner), start);
        }
        let mut value = self.simple()?;
        loop {
            let form = if self.eat(".") {
                let name = self.name()?;
                if self.at("(") {
                    Form::Method(value, name, self.commas(")", Self::argument)?)
                } else if let (Form::Name(module), true) = (&*value.form, self.at_fields()) {
                    let name = name.within(module, start);
                    self.enclosed("}", |parser| parser.fields(name))?
                } else {
                    Form::Field(value, name)
                }
            } else if self.at("[") {
                Form::Index(value, self.enclosed("]", Self::expression)?)
            } else {
                return Ok(value);
            };
            value = self.finish(form, start)?;
        }
    }

    fn simple(&mut self) -> Parsed<Expression> {
        let token = self.peek();
        let form = match (token.kind, token.text) {
            (_, "(") => return self.enclosed(")", Self::bracketed),
            (_, "[") => self.enclosed("]", Self::list_items)?,
            (_, "if") => return self.choice(),
            (_, "true" | "false") => Form::Bool(self.advance().text == "true"),
            (_, "_") => {
                self.advance();
                Form::Empty
            }
            (Kind::Number, _) => Form::Number(self.advance().text.to_owned()),
            (Kind::Colour, _) => Form::Colour(self.advance().text.to_owned()),
            (Kind::Text, _) => {
                let pieces = self.pieces(token)?;
                self.advance();
                Form::Text(pieces)
            }
            _ if self.at_general() => Form::General(self.general()?),
            (Kind::Word | Kind::Backticked, word) if !KEYWORDS.contains(&word) => {
                let name = self.name()?;
                if self.at("(") {
                    Form::Call(name, self.commas(")", Self::argument)?)
                } else if self.at_fields() {
                    self.enclosed("}", |parser| parser.fields(name))?
                } else {
                    Form::Name(name.text)
                }
            }
            (_, ".") => self.missing("a value", "a number starts with a digit, as in `0.5`")?,
            _ => self.missing("a value", "write a number, a text in quotes or a name")?,
        };
        self.finish(form, token.span)
    }

    fn bracketed(&mut self) -> Parsed<Expression> {
        let value = self.range_or_value()?;
        if self.at(",") {
            let hint = "group values in a `struct`";
            return self.fail(self.peek().span, "there are no tuples", hint);
        }
        Ok(value)
    }

    fn argument(&mut self) -> Parsed<Expression> {
        let Token { kind, span, .. } = self.peek();
        let is_name = matches!(kind, Kind::Word | Kind::Backticked);
        if !is_name || self.ahead(1).text != ":" || self.ahead(2).text == ":" {
            return self.expression();
        }
        let (name, value) = self.named_value()?;
        self.finish(Form::Labelled(name, value), span)
    }

    fn list_items(&mut self) -> Parsed<Form> {
        let mut items = self.separated("]", Self::expression)?;
        if items.len() == 1 && self.eat(";") {
            return Ok(Form::Repeated(items.remove(0), self.expression()?));
        }
        Ok(Form::List(items))
    }

    fn at_fields(&self) -> bool {
        let first = self.past_line_ends(1);
        self.at("{") && (self.ahead(first + 1).text == ":" || self.ahead(first).text == "..")
    }

    fn fields(&mut self, name: Name) -> Parsed<Form> {
        let mut fields = Vec::new();
        while !self.at("}") {
            if self.eat("..") {
                let base = self.expression()?;
                self.eat(",");
                if !self.at("}") {
                    return self.missing("`}`", "the value after `..` comes last");
                }
                return Ok(Form::Struct(name, fields, Some(base)));
            }
            fields.push(self.named_value()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(Form::Struct(name, fields, None))
    }

    /// `if` as a value.
    fn choice(&mut self) -> Parsed<Expression> {
        let hint = "as a value, it reads `if won { 1 } else { 0 }`";
        let branch = |parser: &mut Self| match parser.at("{") {
            true => parser.enclosed("}", Self::expression),
            false => parser.missing("`{`", hint),
        };
        let start = self.advance().span;
        let (condition, then) = (self.expression()?, branch(self)?);
        if self.ahead(self.past_line_ends(0)).text != "else" {
            return self.fail(start, "this `if` has no value for when it is false", hint);
        }
        self.skip_line_ends();
        self.advance();
        let otherwise = if self.at("if") { self.nested(Self::choice)? } else { branch(self)? };
        self.finish(Form::If(condition, then, otherwise), start)
    }

    fn named_value(&mut self) -> Parsed<(Name, Expression)> {
        let name = self.name()?;
        self.expect(":", "write a name, a colon and a value, as in `x: 10`")?;
        Ok((name, self.expression()?))
    }

    pub(super) fn at_general(&self) -> bool {
        (self.at("block") || self.at("shadow")) && self.ahead(1).kind == Kind::Text
    }

    pub(super) fn general(&mut self) -> Parsed<General> {
        let is_shadow = self.advance().text == "shadow";
        let opcode = self.plain_text("name the block's opcode")?;
        if !self.at("(") {
            return self.missing("`(`", "the slots follow in brackets, even if there are none");
        }
        Ok(General { is_shadow, opcode, slots: self.commas(")", Self::slot)? })
    }

    fn slot(&mut self) -> Parsed<(SlotKind, Name, Expression)> {
        let is_marked = self.ahead(1).text != ":";
        let kind = if is_marked && self.eat("field") {
            SlotKind::Field
        } else if is_marked && self.eat("mutation") {
            SlotKind::Mutation
        } else {
            SlotKind::Input
        };
        self.named_value().map(|(name, value)| (kind, name, value))
    }
}
