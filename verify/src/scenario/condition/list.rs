//! What a condition may say of a list.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Table;

use super::{Verdict, mismatch};
use crate::results::{Expected, ListWanted, Operand, Seen, Wanted};
use crate::scenario::matcher::{Amount, Compared, Written};
use crate::text::ITEMS_SHOWN;
use crate::{Result, Scalar};

/// Items can share one long text, so a list is searched a part at a time.
const ITEMS_A_READ: usize = 1024;
const FORMS: &str =
    "give a list's items, as in `[1, 2]`, or its `length`, what it `contains` or one `item`";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Written<Wanted, Table>")]
pub(super) struct ListMatcher {
    /// If all are given, nothing else is.
    items: Option<Vec<Wanted>>,
    length: Option<Wanted>,
    contains: Option<Wanted>,
    /// A position from 1, and the tests of the item there, which is a single value.
    pub item: Option<(Operand, Wanted)>,
}

impl TryFrom<Written<Wanted, Table>> for ListMatcher {
    type Error = String;

    fn try_from(written: Written<Wanted, Table>) -> Result<Self, String> {
        let mut table = match written {
            Written::Array(items) => return Ok(Self { items: Some(items), ..Self::default() }),
            Written::Table(table) if !table.is_empty() => table,
            _ => return Err(FORMS.to_owned()),
        };
        let Some(Amount(position)) = take(&mut table, "item")? else {
            if let Some(key) = table.keys().find(|&key| key != "length" && key != "contains") {
                return Err(format!(
                    "a list has `length`, `contains` and `item`, and no `{key}`; for one item, \
                     write `{{ item = 3, equals = 1 }}`"
                ));
            }
            let (contains, length) = (take(&mut table, "contains")?, take(&mut table, "length")?);
            return Ok(Self { length, contains, ..Self::default() });
        };
        if matches!(position, Operand::Value(Scalar::Number(it)) if it < 1.0 || it.fract() != 0.0) {
            return Err("`item` is a whole number from 1 up".to_owned());
        }
        let length = take(&mut table, "length")?;
        Ok(Self { length, item: Some((position, parse(table.into())?)), ..Self::default() })
    }
}

fn parse<T: DeserializeOwned>(value: toml::Value) -> Result<T, String> {
    value.try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

fn take<T: DeserializeOwned>(table: &mut Table, key: &str) -> Result<Option<T>, String> {
    table.remove(key).map(parse).transpose()
}

impl ListMatcher {
    /// Of the list as a whole, unless only one item is tested.
    pub fn wanted(&self) -> Option<ListWanted> {
        match (self.items.clone(), self.length.clone(), self.contains.clone()) {
            (Some(items), ..) => Some(ListWanted::Items(items)),
            (None, None, None) => None,
            (None, length, contains) => Some(ListWanted::Tests { length, contains }),
        }
    }

    /// Those of the list as a whole.
    pub fn matchers(&self) -> impl Iterator<Item = &Wanted> {
        self.items.iter().flatten().chain(&self.length).chain(&self.contains)
    }

    /// `read` gives a part of the list, and its whole length.
    pub fn test(
        &self,
        name: &str,
        compared: &Compared,
        mut read: impl FnMut(Range<usize>) -> Result<(Vec<Scalar>, usize)>,
    ) -> Verdict {
        let (first, length) = read(0..ITEMS_SHOWN)?;
        let unmet = self.unmet(length, compared, |part| Ok(read(part)?.0))?;
        let Some(wanted) = unmet else { return Ok(None) };
        Ok(mismatch(Expected::List(name.to_owned(), wanted), Seen::List(first, length)))
    }

    /// What the list should do, if it does not.
    fn unmet(
        &self,
        length: usize,
        compared: &Compared,
        mut read: impl FnMut(Range<usize>) -> Result<Vec<Scalar>>,
    ) -> Result<Option<ListWanted>> {
        let fits = |wanted: &Wanted, value: &Scalar| wanted.matches(value, compared);
        if let Some(wanted) = &self.items {
            if wanted.len() != length {
                return Ok(Some(ListWanted::ItemCount(wanted.clone())));
            }
            let mut pairs = wanted.iter().zip(read(0..length)?).zip(1..);
            let wrong = pairs.find(|((wanted, item), _)| !fits(wanted, item));
            return Ok(wrong.map(|((wanted, item), at)| ListWanted::Item(at, wanted.clone(), item)));
        }
        if self.length.as_ref().is_some_and(|it| !fits(it, &Scalar::Number(length as f64))) {
            return Ok(Some(ListWanted::Tests { length: self.length.clone(), contains: None }));
        }
        let Some(wanted) = &self.contains else { return Ok(None) };
        for start in (0..length).step_by(ITEMS_A_READ) {
            if read(start..start + ITEMS_A_READ)?.iter().any(|item| fits(wanted, item)) {
                return Ok(None);
            }
        }
        Ok(Some(ListWanted::Tests { length: None, contains: Some(wanted.clone()) }))
    }
}
