//! What a scenario may say of one value.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::results::{Operand, RegularExpression, Test, Wanted};
use crate::value::{compare, number};
use crate::{Result, Scalar};

/// Numbers this close are equal, so that 0.1 + 0.2 is 0.3.
const ROUNDING_ERROR: f64 = 1e-9;

/// The three shapes of a TOML value. An untagged enum would lose the error inside a table.
pub(super) enum Written<Item, Table> {
    Value(Scalar),
    Array(Vec<Item>),
    Table(Table),
}

impl<'de, I: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Written<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WrittenVisitor(PhantomData))
    }
}

struct WrittenVisitor<I, T>(PhantomData<(I, T)>);

impl<'de, I: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for WrittenVisitor<I, T> {
    type Value = Written<I, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, a boolean, an array or a table")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Written::Value(value.into()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Written::Value(Scalar::Number(number as f64)))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Written::Value(number.into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Written::Value(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::<I>::deserialize(SeqAccessDeserializer::new(items)).map(Written::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(Written::Table)
    }
}

/// The present value of each variable that a condition compares with.
pub(super) type Compared = BTreeMap<String, Scalar>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    variable: String,
}

impl<'de> Deserialize<'de> for Operand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Written::<IgnoredAny, Named>::deserialize(deserializer)? {
            Written::Value(value) => Ok(Operand::Value(value)),
            Written::Table(Named { variable }) => Ok(Operand::Variable(variable)),
            Written::Array(_) => Err(de::Error::custom("one value is expected here; see `one_of`")),
        }
    }
}

impl Operand {
    pub(super) fn value<'a>(&'a self, compared: &'a Compared) -> &'a Scalar {
        match self {
            Operand::Value(value) => value,
            Operand::Variable(name) => &compared[name],
        }
    }

    pub(super) fn number(&self, compared: &Compared) -> Option<f64> {
        number(self.value(compared))
    }

    pub(super) fn variable(&self) -> Option<&str> {
        if let Operand::Variable(name) = self { Some(name) } else { None }
    }
}

/// An operand where only a number has a meaning.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Operand")]
pub(super) struct Amount(pub Operand);

impl TryFrom<Operand> for Amount {
    type Error = &'static str;

    fn try_from(operand: Operand) -> Result<Self, Self::Error> {
        match operand {
            Operand::Value(Scalar::Number(_)) | Operand::Variable(_) => Ok(Amount(operand)),
            Operand::Value(_) => Err("a number is expected here, or `{ variable = \"name\" }`"),
        }
    }
}

/// Tests that must all hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tests {
    /// Short for `equals = { variable = … }`.
    variable: Option<String>,
    equals: Option<Operand>,
    not: Option<Operand>,
    one_of: Option<Vec<Operand>>,
    contains: Option<Operand>,
    matches: Option<RegularExpression>,
    above: Option<Amount>,
    at_least: Option<Amount>,
    below: Option<Amount>,
    at_most: Option<Amount>,
    near: Option<Amount>,
    within: Option<Amount>,
    change: Option<Wanted>,
}

/// From a plain value, or a table of tests.
impl<'de> Deserialize<'de> for Wanted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wanted::read(Written::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl From<Test> for Wanted {
    fn from(test: Test) -> Self {
        Wanted([test].into())
    }
}

impl Wanted {
    pub(super) fn read(written: Written<Scalar, Tests>) -> Result<Self, &'static str> {
        let tests = match written {
            Written::Value(value) => return Ok(Test::Equals(Operand::Value(value)).into()),
            Written::Array(_) => {
                return Err("one value is expected here; see `one_of` and `lists`");
            }
            Written::Table(tests) => tests,
        };
        if tests.near.is_some() != tests.within.is_some() {
            return Err("`near` and `within` go together, as in `{ near = 100, within = 5 }`");
        } else if tests.change.as_ref().is_some_and(Wanted::needs_earlier_value) {
            return Err("a `change` cannot hold another");
        }
        let all = [
            tests.equals.map(Test::Equals),
            tests.not.map(Test::Not),
            tests.one_of.map(Test::OneOf),
            tests.contains.map(Test::Contains),
            tests.matches.map(Test::Matches),
            tests.above.map(|bound| Test::Above(bound.0)),
            tests.at_least.map(|bound| Test::AtLeast(bound.0)),
            tests.below.map(|bound| Test::Below(bound.0)),
            tests.at_most.map(|bound| Test::AtMost(bound.0)),
            tests.near.zip(tests.within).map(|(at, by)| Test::Near { centre: at.0, within: by.0 }),
            tests.change.map(Test::Change),
        ];
        let all = Wanted(all.into_iter().flatten().collect());
        match (tests.variable, all.0.is_empty()) {
            (None, false) => Ok(all),
            (None, true) => {
                Err("this tests nothing; give a value, or a test such as `{ above = 0 }`")
            }
            (Some(name), true) => Ok(Test::Equals(Operand::Variable(name)).into()),
            (Some(_), false) => {
                Err("`variable` stands for a value, as in `{ above = { variable = \"best\" } }`")
            }
        }
    }

    pub(super) fn needs_earlier_value(&self) -> bool {
        self.0.iter().any(|test| matches!(test, Test::Change(_)))
    }

    /// The variables that it compares with.
    pub(super) fn variables(&self) -> Vec<&str> {
        self.operands().into_iter().filter_map(Operand::variable).collect()
    }

    fn operands(&self) -> Vec<&Operand> {
        use Test::*;
        let operands = self.0.iter().flat_map(|test| match test {
            Equals(it) | Not(it) | Contains(it) => vec![it],
            Above(it) | AtLeast(it) | Below(it) | AtMost(it) => vec![it],
            OneOf(all) => all.iter().collect(),
            Near { centre, within } => vec![centre, within],
            Change(by) => by.operands(),
            Matches(_) => Vec::new(),
        });
        operands.collect()
    }

    pub(super) fn matches(&self, value: &Scalar, compared: &Compared) -> bool {
        self.matches_changed(value, None, compared)
    }

    /// `change` is how far the value has come since the last input.
    pub(super) fn matches_changed(
        &self,
        value: &Scalar,
        change: Option<f64>,
        compared: &Compared,
    ) -> bool {
        // What is no number passes no comparison.
        let amount = || number(value).unwrap_or(f64::NAN);
        let bound = |operand: &Operand| operand.number(compared).unwrap_or(f64::NAN);
        let equals = |other: &Operand| are_equal(value, other.value(compared));
        let lower = |value: &Scalar| value.to_string().to_lowercase();
        self.0.iter().all(|test| match test {
            Test::Equals(other) => equals(other),
            Test::Not(other) => !equals(other),
            Test::OneOf(all) => all.iter().any(equals),
            Test::Contains(part) => lower(value).contains(&lower(part.value(compared))),
            Test::Matches(pattern) => pattern.is_found_in(&value.to_string()),
            Test::Above(it) => amount() > bound(it) + ROUNDING_ERROR,
            Test::AtLeast(it) => amount() >= bound(it) - ROUNDING_ERROR,
            Test::Below(it) => amount() < bound(it) - ROUNDING_ERROR,
            Test::AtMost(it) => amount() <= bound(it) + ROUNDING_ERROR,
            Test::Near { centre, within } => {
                (amount() - bound(centre)).abs() <= bound(within) + ROUNDING_ERROR
            }
            Test::Change(by) => change.is_some_and(|change| by.matches(&change.into(), compared)),
        })
    }
}

fn are_equal(left: &Scalar, right: &Scalar) -> bool {
    let numbers = number(left).zip(number(right));
    compare(left, right).is_eq()
        || numbers.is_some_and(|(left, right)| (left - right).abs() <= ROUNDING_ERROR)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Result<Wanted, toml::de::Error> {
        let table = toml::from_str::<BTreeMap<String, Wanted>>(&format!("it = {source}"))?;
        Ok(table.into_values().next().unwrap())
    }

    #[track_caller]
    fn check(source: &str, good: impl Into<Scalar>, bad: impl Into<Scalar>) {
        let (matcher, compared) = (read(source).unwrap(), [("two".to_owned(), 2.into())].into());
        let holds = |value: Scalar| {
            matcher.matches_changed(&value, number(&value).map(|now| now - 100.0), &compared)
        };
        assert!(holds(good.into()));
        assert!(!holds(bad.into()));
        assert_eq!(matcher.variables().len(), source.matches("two").count());
    }

    #[test]
    fn plain_values_compare_as_in_scratch() {
        check("10", "10.0", 11);
        check("0", 0, "");
        check("0.3", 0.1 + 0.2, 0.31);
        check("'hello'", "HELLO", "hello!");
        check("true", "true", false);
    }

    #[test]
    fn every_test_can_fail() {
        check("{ not = 1 }", 2, 1);
        check("{ one_of = ['a', 2] }", "2", "b");
        check("{ contains = 'ada' }", "Hi, Ada!", "Hi!");
        check("{ above = 1 }", 2, 1);
        check("{ above = 1 }", "2", "apple");
        check("{ below = 1 }", 0, 1);
        check("{ at_least = 1, at_most = 2 }", 1, 3);
        check("{ near = 10, within = 2 }", 8, 13);
        check("{ change = { below = 0 } }", 99, 100);
    }

    #[test]
    fn a_variable_stands_for_any_value() {
        let cases = [
            ("X", 2, 3),
            ("{ not = X }", 3, 2),
            ("{ one_of = [7, X] }", 2, 3),
            ("{ contains = X }", 123, 13),
            ("{ above = X }", 3, 2),
            ("{ at_least = X, at_most = X }", 2, 1),
            ("{ below = X }", 1, 2),
            ("{ near = X, within = X }", 4, 5),
            ("{ change = X }", 102, 2),
        ];
        for (source, good, bad) in cases {
            check(&source.replace('X', "{ variable = 'two' }"), good, bad);
        }
        assert!(read("{ variable = 'two', above = 1 }").is_err());
        assert!(read("{ above = 'two' }").is_err());
    }

    #[test]
    fn tests_that_mean_nothing_are_refused() {
        for source in ["{}", "[1]", "{ near = 1 }", "{ abve = 1 }", "{ change = { change = 1 } }"] {
            assert!(read(source).is_err(), "{source}");
        }
    }
}
