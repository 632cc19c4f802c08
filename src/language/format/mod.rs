//! A syntax tree as text, in the one canonical layout.

pub mod expressions;
mod wrapping;

use self::expressions::{commas, expression, general, name, operand, text, type_name};
use self::wrapping::{fits, new_line, write_wrapped};
use super::lexer::{Kind, tokens};
use super::syntax::{
    Arm, Content, Data, DataKind, Expression, Form, Function, Hat, Item, Line, Loop, Name, Naming,
    Placement, Setting, Statement, binding,
};

const INDENT: &str = "    ";
/// Code that is longer than this takes several lines, where it can.
const WIDTH: usize = 100;

pub fn print(items: &[Line<Item>]) -> String {
    let mut printer = Printer::default();
    printer.lines(items, Printer::item, stands_apart);
    printer.out
}

#[cfg(feature = "cli")]
pub fn print_statements(statements: &[Line<Statement>]) -> String {
    let mut printer = Printer::default();
    printer.lines(statements, Printer::statement, |_| false);
    printer.out
}

/// Whether blank lines surround the item.
fn stands_apart(item: &Item) -> bool {
    matches!(
        item,
        Item::Function(_) | Item::Stage(_) | Item::Sprite(..) | Item::Script(..) | Item::Project(_)
    )
}

#[derive(Default)]
struct Printer {
    out: String,
    depth: usize,
    /// Where in `out` the line at hand starts, or where its last body ended.
    head: usize,
}

impl Printer {
    fn write(&mut self, words: impl AsRef<str>) {
        self.out.push_str(words.as_ref());
    }

    fn wrap(&mut self, code: impl AsRef<str>) {
        write_wrapped(&mut self.out, code.as_ref(), self.depth, 0);
    }

    /// What a `{` follows.
    fn wrap_head(&mut self, code: impl AsRef<str>) {
        write_wrapped(&mut self.out, code.as_ref(), self.depth, " {".len());
    }

    fn indent(&mut self) {
        self.out.extend(std::iter::repeat_n(INDENT, self.depth));
    }

    fn lines<T>(
        &mut self,
        lines: &[Line<T>],
        print: impl Fn(&mut Self, &T),
        is_apart: fn(&T) -> bool,
    ) {
        // Each group is some code with the comments above it.
        let mut follows_apart = false;
        for (number, group) in lines.split_inclusive(|line| line.code().is_some()).enumerate() {
            let is_apart = group.last().and_then(Line::code).is_some_and(is_apart);
            // A comment that a blank line parts from the code stays with what is above it.
            let is_parted = !follows_apart && group[1..].iter().any(|line| line.follows_blank);
            let mut wants_gap = (is_apart || follows_apart) && !is_parted;
            let (mut is_first, mut written) = (number == 0, None);
            for line in group {
                wants_gap |= line.follows_blank;
                if let Placement::InCode(code) = &line.placement {
                    written = Some(code);
                    continue;
                }
                if std::mem::take(&mut wants_gap) & !std::mem::take(&mut is_first) {
                    self.write("\n");
                }
                self.indent();
                self.head = self.out.len();
                match (&line.content, written) {
                    (Content::Code(_), Some(code)) => self.as_written(code),
                    (Content::Code(code), None) => print(self, code),
                    (Content::Comment(words), _) => self.write(format!("//{words}")),
                    (Content::EditorComment(words), _) => {
                        self.write(format!("/// {words}").trim_end())
                    }
                    (Content::Unreadable, _) => {}
                }
                if let Some(remark) = &line.remark {
                    self.write(format!(" //{remark}"));
                }
                self.write("\n");
            }
            follows_apart = is_apart;
        }
    }

    fn braces<T>(
        &mut self,
        lines: &[Line<T>],
        print: impl Fn(&mut Self, &T),
        is_apart: fn(&T) -> bool,
    ) {
        let is_in_head = |line: &&Line<T>| matches!(line.placement, Placement::InHead(_));
        let (in_head, mut rest) = lines.split_at(lines.iter().take_while(is_in_head).count());
        if let [Line { placement: Placement::InHead(code), .. }, ..] = in_head {
            self.out.truncate(self.head);
            self.as_written(code);
        } else {
            self.write(" {");
        }
        if !rest.is_empty() {
            if let (Placement::AfterBrace, Content::Comment(words)) =
                (&rest[0].placement, &rest[0].content)
            {
                self.write(format!(" //{words}"));
                rest = &rest[1..];
            }
            self.write("\n");
            self.depth += 1;
            self.lines(rest, print, is_apart);
            self.depth -= 1;
            self.indent();
        }
        self.write("}");
        self.head = self.out.len();
    }

    /// Code with comments inside keeps its lines, so that each stays with its item.
    fn as_written(&mut self, code: &str) {
        let mut open = 0_usize;
        for (number, row) in code.lines().enumerate() {
            let signs = tokens(row, 0, 0);
            if number > 0 {
                self.write("\n");
                let levels = match signs[0].text {
                    ")" | "]" | "}" => open.saturating_sub(1),
                    "else" | "{" => open,
                    _ => open.max(1),
                };
                if signs[0].kind != Kind::End {
                    self.write(INDENT.repeat(self.depth + levels));
                }
            }
            self.write(if number > 0 { row.trim() } else { row.trim_end() });
            for sign in signs {
                open += usize::from(matches!(sign.text, "(" | "[" | "{"));
                open = open.saturating_sub(usize::from(matches!(sign.text, ")" | "]" | "}")));
            }
        }
    }

    fn body(&mut self, body: &[Line<Statement>]) {
        self.braces(body, Self::statement, |_| false);
    }

    /// The variants of an enum or the fields of a struct.
    fn members<T>(&mut self, lines: &[Line<T>], spell: fn(&T) -> String) {
        let bare =
            lines.iter().map(|line| line.code().filter(|_| line.remark.is_none()).map(spell));
        let one_line =
            bare.collect::<Option<Vec<_>>>().map(|all| format!(" {{ {} }}", all.join(", ")));
        match one_line.filter(|line| !lines.is_empty() && fits(&self.out, line, 0)) {
            Some(line) => self.write(line),
            None => {
                self.braces(lines, |printer, member| printer.write(spell(member) + ","), |_| false)
            }
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::UseFile(path, module) => {
                let module = module.as_ref().map(|it| format!(" as {}", named(it)));
                self.write(format!("use {}{}", text(&path.text), module.unwrap_or_default()));
            }
            Item::UseModule(path, names) => {
                self.write(format!("use {}", path.iter().map(named).collect::<Vec<_>>().join(".")));
                if let Some(names) = names {
                    self.wrap(format!(".{{{}}}", commas(names, named)));
                }
            }
            Item::Const(it, value) => {
                self.write(format!("const {}", named(it)));
                self.saved_value(value);
            }
            Item::Enum(it, variants) => {
                self.write(format!("enum {}", named(it)));
                self.members(variants, |(it, value)| named(it) + &assigned(value.as_ref()));
            }
            Item::Struct(it, fields) => {
                self.write(format!("struct {}", named(it)));
                self.members(fields, |(field, kind)| named(field) + &typed(Some(kind)));
            }
            Item::Function(function) => self.function(function),
            Item::Project(settings) => {
                self.write("project");
                self.braces(settings, |printer, it| printer.write(setting(it)), |_| false);
            }
            Item::Stage(items) => {
                self.write("stage");
                self.braces(items, Self::item, stands_apart);
            }
            Item::Sprite(it, items) => {
                self.write(format!("sprite {}", naming(it)));
                self.braces(items, Self::item, stands_apart);
            }
            Item::Data(data) => self.data(data),
            Item::Asset(asset) => {
                let (word, it, path) =
                    (asset.kind.word(), named(&asset.name), text(&asset.path.text));
                let missing = if asset.is_missing { "missing " } else { "" };
                self.write(format!("{word} {it} = {missing}{path}{}", with(&asset.settings)));
            }
            Item::Assets(kind, pattern, settings) => {
                self.write(format!("{}s {}{}", kind.word(), text(&pattern.text), with(settings)));
            }
            Item::Setting(it) => self.write(setting(it)),
            Item::Monitor(shown, settings) => {
                self.write(format!("monitor {}{}", expression(shown), with(settings)));
            }
            Item::Message(message) => self.write(format!("message {}", text(&message.text))),
            Item::Comment(comment) => self.write(format!("comment {}", text(&comment.text))),
            Item::Script(it, body) => {
                self.write(hat(it));
                self.body(body);
            }
            Item::LooseValue(value) => self.wrap(format!("loose {}", expression(value))),
        }
    }

    fn data(&mut self, data: &Data) {
        let word = match data.kind {
            DataKind::Variable => "var",
            DataKind::Cloud => "cloud var",
            DataKind::List => "list",
        };
        self.write(format!("{word} {}{}", naming(&data.naming), typed(data.type_name.as_ref())));
        if let Some(value) = &data.value {
            self.saved_value(value);
        }
    }

    /// Fills lines with the items of a long list, but gives each row of a grid its own.
    fn saved_value(&mut self, value: &Expression) {
        let one_line = format!(" = {}", expression(value));
        match &*value.form {
            Form::List(items) if !fits(&self.out, &one_line, 0) => {
                self.write(" = [");
                for (position, item) in items.iter().enumerate() {
                    let is_row = matches!(*item.form, Form::List(_));
                    let item = format!(" {},", expression(item));
                    if position == 0 || is_row || !fits(&self.out, &item, 0) {
                        new_line(&mut self.out, self.depth);
                        self.write(&INDENT[1..]);
                    }
                    self.write(item);
                }
                new_line(&mut self.out, self.depth);
                self.write("]");
            }
            _ => {
                self.write(" ");
                self.wrap(one_line.trim_start());
            }
        }
    }

    fn function(&mut self, function: &Function) {
        let parameters = commas(&function.parameters, |parameter| {
            let list = parameter.container();
            let (kind, default) =
                (type_name(&parameter.type_name), assigned(parameter.default.as_ref()));
            format!("{}: {list}{kind}{default}", naming(&parameter.naming))
        });
        let keep = if function.is_kept { "keep " } else { "" };
        let warp = if function.is_warp { "warp " } else { "" };
        let result = function.result.as_ref().map(|result| format!(" -> {}", type_name(result)));
        let result = result.unwrap_or_default();
        let (it, label) = (named(&function.name), shown(function.label.as_ref()));
        self.wrap_head(format!("{keep}{warp}fn {it}({parameters}){result}{label}"));
        self.body(&function.body);
    }

    fn arm(&mut self, Arm { cases, body }: &Arm) {
        let cases: Vec<_> = cases.iter().map(|case| operand(case, binding::SUM)).collect();
        self.wrap_head(format!("{} =>", cases.join(" | ")));
        self.body(body);
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let(it, kind, value) => {
                let kind = typed(kind.as_ref());
                self.wrap(format!("let {}{kind} = {}", named(it), expression(value)));
            }
            Statement::LetList(it, kind, value) => {
                let kind = type_name(kind);
                self.wrap(format!("let {}: list {kind} = {}", named(it), expression(value)));
            }
            Statement::Assign(place, operator, value) => {
                let sign = operator.map_or("", |operator| operator.sign());
                self.wrap(format!("{} {sign}= {}", expression(place), expression(value)));
            }
            Statement::If(condition, then, otherwise) => {
                self.wrap_head(format!("if {}", expression(condition)));
                self.body(then);
                let Some(otherwise) = otherwise else { return };
                self.write(" else");
                if let [only] = otherwise.as_slice()
                    && let (Some(inner @ Statement::If(..)), None) = (only.code(), &only.remark)
                {
                    self.write(" ");
                    self.statement(inner);
                } else {
                    self.body(otherwise);
                }
            }
            Statement::Match(value, arms) => {
                self.wrap_head(format!("match {}", expression(value)));
                self.braces(arms, Self::arm, |_| false);
            }
            Statement::Loop(kind, body) => {
                self.wrap_head(loop_head(kind));
                self.body(body);
            }
            Statement::Break => self.write("break"),
            Statement::Continue => self.write("continue"),
            Statement::Return(None) => self.write("return"),
            Statement::Return(Some(value)) => self.wrap(format!("return {}", expression(value))),
            Statement::General(block, branches) => {
                self.wrap_head(general(block));
                for (word, branch) in ["", " else"].into_iter().zip(branches) {
                    self.write(word);
                    self.body(branch);
                }
            }
            Statement::Expression(value) => self.wrap(expression(value)),
        }
    }
}

fn loop_head(kind: &Loop) -> String {
    match kind {
        Loop::While(condition) => format!("while {}", expression(condition)),
        Loop::Until(condition) => format!("repeat until {}", expression(condition)),
        Loop::Repeat(times) => format!("repeat {}", expression(times)),
        Loop::Forever => "forever".to_owned(),
        Loop::Each(item, list) => format!("for {} in {}", named(item), expression(list)),
    }
}

fn hat(hat: &Hat) -> String {
    match hat {
        Hat::Event(event, value) => {
            let sign = if matches!(event.text.as_str(), "timer" | "loudness") { " >" } else { "" };
            let value = value.as_ref().map(|value| format!(" {}", expression(value)));
            format!("on {}{sign}{}", named(event), value.unwrap_or_default())
        }
        Hat::General(block) => format!("on {}", general(block)),
        Hat::Test(name) => format!("test {}", text(&name.text)),
        Hat::Loose => "loose".to_owned(),
    }
}

fn named(it: &Name) -> String {
    name(&it.text)
}

fn shown(it: Option<&Name>) -> String {
    it.map(|it| format!(" as {}", text(&it.text))).unwrap_or_default()
}

fn naming(it: &Naming) -> String {
    format!("{}{}", named(&it.name), shown(it.shown.as_ref()))
}

fn typed(kind: Option<&Name>) -> String {
    kind.map(|kind| format!(": {}", type_name(kind))).unwrap_or_default()
}

fn assigned(value: Option<&Expression>) -> String {
    value.map(|value| format!(" = {}", expression(value))).unwrap_or_default()
}

fn setting(it: &Setting) -> String {
    format!("{} = {}", named(&it.name), expression(&it.value))
}

fn with(settings: &[Setting]) -> String {
    if settings.is_empty() { String::new() } else { format!(" with {}", commas(settings, setting)) }
}
