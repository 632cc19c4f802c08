//! Lists that are filled from files.

use scratchproof_sb3::model::Scalar;
use serde_json::Value as Json;

use super::Checker;
use super::types::Type;
use crate::language::files::File;
use crate::language::lexer::is_colour;
use crate::language::syntax::Expression;

impl Checker<'_> {
    /// The values in one item of a file, one for each part of a `kind`, or the fields that
    /// lead to a mistake, and what it is.
    fn parts_of_json(&self, item: &Json, kind: Type) -> Result<Vec<Scalar>, (Vec<&str>, String)> {
        let here = |cause: String| (Vec::new(), cause);
        if let (Type::Struct(number), Json::Object(given)) = (kind, item) {
            let fields = &self.structs[number].1;
            let is_odd = |key: &&String| fields.iter().all(|(name, _)| name != *key);
            if let Some(odd) = given.keys().find(is_odd) {
                return Err(here(format!("has `{odd}`, which `{}` lacks", self.spell(kind))));
            }
            let mut parts = Vec::new();
            for (name, kind) in fields {
                let value = given.get(name).ok_or_else(|| here(format!("has no `{name}`")))?;
                parts.extend(self.parts_of_json(value, *kind).map_err(|(mut path, cause)| {
                    path.insert(0, name.as_str());
                    (path, cause)
                })?);
            }
            return Ok(parts);
        }
        let value = match (kind, item) {
            (Type::Int | Type::Num, _) => number_of_kind(item.as_f64(), kind),
            (Type::Bool, Json::Bool(value)) => Some((*value).into()),
            (Type::Text, Json::String(text)) => Some(text.as_str().into()),
            (Type::Colour, Json::String(text)) if is_colour(text) => Some(text.as_str().into()),
            (Type::Enum(_) | Type::Choice(_), Json::String(text)) => {
                self.choices(kind).into_iter().find(|(name, _)| name == text).map(|it| it.1)
            }
            (Type::Any | Type::Unknown, _) => serde_json::from_value(item.clone()).ok(),
            _ => None,
        };
        Ok(vec![value.ok_or_else(|| here(format!("is not {}", self.describe(kind))))?])
    }

    fn json_columns(&self, name: &str, text: &str, kind: Type) -> Result<Vec<Vec<Scalar>>, String> {
        let items: Vec<Json> =
            serde_json::from_str(text).map_err(|error| format!("cannot read {name}: {error}"))?;
        let mut columns = vec![Vec::new(); self.part_types(kind).len()];
        for (item, number) in items.iter().zip(1_usize..) {
            let parts = self.parts_of_json(item, kind);
            let parts = parts.map_err(|(path, cause)| match path.is_empty() {
                true => format!("item {number} of {name} {cause}"),
                false => format!("item {number} of {name}, at `{}`, {cause}", path.join(".")),
            })?;
            columns.iter_mut().zip(parts).for_each(|(column, part)| column.push(part));
        }
        Ok(columns)
    }

    /// One list for each part of a `kind`.
    pub(super) fn read_columns(
        &mut self,
        written: &Expression,
        is_json: bool,
        kind: Type,
    ) -> Option<Vec<Vec<Scalar>>> {
        let (name, span) = (self.words(written)?, written.span);
        let is_plain =
            matches!(kind, Type::Int | Type::Num | Type::Text | Type::Any | Type::Unknown);
        if !is_plain && !is_json {
            let hint = "use `int`, `num`, `text` or `any`, or read it with `json(…)`";
            return self.fail(span, "lines cannot fill a list of this type", hint);
        }
        let File { text, .. } = self.input(&name, span, File::read)?;
        if !is_plain {
            let hint = "the file holds one list; a struct is an object, and a choice is its name in quotes";
            let columns = self.json_columns(&name, &text, kind);
            return columns.map_err(|cause| self.report(span, cause, hint)).ok();
        }
        let mut items: Vec<Scalar> = if is_json {
            let hint = "it should hold one list, such as [1, \"two\", true]";
            let read = serde_json::from_str::<Vec<Scalar>>(&text);
            read.map_err(|error| self.report(span, format!("cannot read {name}: {error}"), hint))
                .ok()?
        } else {
            text.lines().take(text.trim_end().lines().count()).map(Scalar::from).collect()
        };
        for (position, item) in items.iter_mut().enumerate().filter(|_| kind.is_number()) {
            let Some(number) = number_of_kind(item.to_string().trim().parse().ok(), kind) else {
                let noun = if is_json { "item" } else { "line" };
                let message =
                    format!("{noun} {} of {name} is not {}", position + 1, self.describe(kind));
                return self.fail(span, message, "correct the file, or give the list another type");
            };
            *item = number;
        }
        Some(vec![items])
    }
}

fn number_of_kind(number: Option<f64>, kind: Type) -> Option<Scalar> {
    number.filter(|it| it.is_finite() && (kind == Type::Num || it.fract() == 0.0)).map(Scalar::from)
}
