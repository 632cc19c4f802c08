//! Declarations and scripts.

use super::{Parsed, Parser};
use crate::language::lexer::Kind;
use crate::language::syntax::{
    Asset, AssetKind, Data, DataKind, Expression, Function, Hat, Item, Name, Naming, Parameter,
    Setting,
};

impl Parser<'_> {
    pub(super) fn item(&mut self) -> Parsed<Item> {
        if self.ahead(1).text == "=" {
            return self.setting().map(Item::Setting);
        }
        let read: fn(&mut Self) -> Parsed<Item> = match self.meant() {
            "use" => Self::usage,
            "const" => |parser| parser.setting().map(|it| Item::Const(it.name, it.value)),
            "enum" => |parser| Ok(Item::Enum(parser.name()?, parser.braces(Self::variant, ",")?)),
            "struct" => |parser| Ok(Item::Struct(parser.name()?, parser.braces(Self::field, ",")?)),
            "fn" => |parser| parser.function(false, false),
            "warp" => |parser| {
                let hint = "write `warp fn` for a block that runs without screen refresh";
                parser.expect("fn", hint).and_then(|()| parser.function(false, true))
            },
            "keep" => |parser| {
                let is_warp = parser.eat("warp");
                parser.expect("fn", "write `keep fn` or `keep warp fn` for a block that stays")?;
                parser.function(true, is_warp)
            },
            "project" => |parser| parser.braces(Self::setting, ";").map(Item::Project),
            "stage" => |parser| parser.braces(Self::item, ";").map(Item::Stage),
            "sprite" => {
                |parser| Ok(Item::Sprite(parser.naming()?, parser.braces(Self::item, ";")?))
            }
            "var" => |parser| parser.data(DataKind::Variable),
            "let" => |parser| {
                parser.report(parser.previous, "`let` stands only inside a script", "write `var`");
                parser.data(DataKind::Variable)
            },
            "cloud" => |parser| {
                parser.expect("var", "write `cloud var record = 0`")?;
                parser.data(DataKind::Cloud)
            },
            "list" => |parser| parser.data(DataKind::List),
            "costume" => |parser| parser.asset(AssetKind::Costume),
            "backdrop" => |parser| parser.asset(AssetKind::Backdrop),
            "sound" => |parser| parser.asset(AssetKind::Sound),
            "costumes" => |parser| parser.assets(AssetKind::Costume),
            "backdrops" => |parser| parser.assets(AssetKind::Backdrop),
            "sounds" => |parser| parser.assets(AssetKind::Sound),
            "monitor" => |parser| Ok(Item::Monitor(parser.place()?, parser.settings()?)),
            "message" => |parser| parser.plain_text("write `message \"start\"`").map(Item::Message),
            "comment" => |parser| parser.plain_text("write `comment \"Hello\"`").map(Item::Comment),
            "on" => |parser| Ok(Item::Script(parser.hat()?, parser.body()?)),
            "test" => |parser| {
                let name = parser.plain_text("write `test \"what it shows\" { … }`")?;
                Ok(Item::Script(Hat::Test(name), parser.body()?))
            },
            "loose" => |parser| match parser.at("{") {
                true => Ok(Item::Script(Hat::Loose, parser.body()?)),
                false => parser.expression().map(Item::LooseValue),
            },
            _ => {
                let hint = "blocks go in a script in a sprite, as in `sprite Cat { on flag { say(\"Hi\") } }`";
                return self.missing("a word such as `sprite`, `var`, `fn` or `on`", hint);
            }
        };
        self.advance_over_habit();
        read(self)
    }

    fn usage(&mut self) -> Parsed<Item> {
        if self.peek().kind == Kind::Text {
            let path = self.plain_text("name a file")?;
            return Ok(Item::UseFile(path, self.after("as", Self::name)?));
        }
        let mut path = vec![self.name()?];
        while self.eat(".") {
            if self.at("{") {
                return Ok(Item::UseModule(path, Some(self.commas("}", Self::name)?)));
            }
            path.push(self.name()?);
        }
        Ok(Item::UseModule(path, None))
    }

    fn variant(&mut self) -> Parsed<(Name, Option<Expression>)> {
        Ok((self.name()?, self.after("=", Self::expression)?))
    }

    fn assets(&mut self, kind: AssetKind) -> Parsed<Item> {
        let pattern = self.plain_text("write a pattern, as in `costumes \"art/tile*.svg\"`")?;
        Ok(Item::Assets(kind, pattern, self.settings()?))
    }

    fn setting(&mut self) -> Parsed<Setting> {
        let name = self.name()?;
        self.expect("=", "write a name, `=` and a value")?;
        Ok(Setting { name, value: self.expression()? })
    }

    fn settings(&mut self) -> Parsed<Vec<Setting>> {
        let mut settings = Vec::new();
        while self.eat(if settings.is_empty() { "with" } else { "," }) {
            settings.push(self.setting()?);
        }
        Ok(settings)
    }

    fn shown(&mut self) -> Parsed<Option<Name>> {
        self.eat("as").then(|| self.plain_text("give the text that the editor shows")).transpose()
    }

    fn naming(&mut self) -> Parsed<Naming> {
        Ok(Naming { name: self.name()?, shown: self.shown()? })
    }

    /// Such as `int` or `enemies.Kind`.
    pub(super) fn type_name(&mut self) -> Parsed<Name> {
        let first = self.name()?;
        Ok(if self.eat(".") { self.name()?.within(&first.text, first.span) } else { first })
    }

    fn field(&mut self) -> Parsed<(Name, Name)> {
        let name = self.name()?;
        self.expect(":", "give the field a type, as in `x: num`")?;
        Ok((name, self.type_name()?))
    }

    fn data(&mut self, kind: DataKind) -> Parsed<Item> {
        let naming = self.naming()?;
        let (type_name, value) =
            (self.after(":", Self::type_name)?, self.after("=", Self::expression)?);
        if type_name.is_none() && value.is_none() {
            let hint =
                "write `var score = 0` or `list names: text`; a name with spaces goes in backticks";
            return self.missing("a value or a type", hint);
        }
        Ok(Item::Data(Data { kind, naming, type_name, value }))
    }

    fn asset(&mut self, kind: AssetKind) -> Parsed<Item> {
        let hint = "write a name and a file, as in `costume walk = \"art/walk.svg\"`";
        let name = self.name()?;
        self.expect("=", hint)?;
        let is_missing = self.eat("missing");
        let path = self.plain_text(hint)?;
        Ok(Item::Asset(Asset { kind, name, path, is_missing, settings: self.settings()? }))
    }

    fn function(&mut self, is_kept: bool, is_warp: bool) -> Parsed<Item> {
        let name = self.name()?;
        if !self.at("(") {
            return self
                .missing("`(`", "brackets follow the name even if they are empty: `fn jump()`");
        }
        let parameters = self.commas(")", Self::parameter)?;
        let result = self.after("->", Self::type_name)?;
        let (label, body) = (self.shown()?, self.body()?);
        Ok(Item::Function(Function { is_kept, is_warp, name, parameters, result, label, body }))
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        let naming = self.naming()?;
        self.expect(":", "give each parameter a type, as in `steps: int`")?;
        let type_follows = matches!(self.ahead(1).kind, Kind::Word | Kind::Backticked);
        let is_grid = type_follows && self.eat("grid");
        let is_list = is_grid || self.eat("list");
        let (type_name, default) = (self.type_name()?, self.after("=", Self::expression)?);
        Ok(Parameter { naming, is_list, is_grid, type_name, default })
    }

    fn hat(&mut self) -> Parsed<Hat> {
        if self.at_general() {
            return self.general().map(Hat::General);
        }
        let event = self.name()?;
        if matches!(event.text.as_str(), "timer" | "loudness") {
            self.expect(">", "write `on timer > 10`")?;
        }
        let has_value = !self.at("{") && !self.at_line_end();
        Ok(Hat::Event(event, has_value.then(|| self.expression()).transpose()?))
    }
}
