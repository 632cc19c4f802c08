//! The referees of the two games. Each knows its game by its keys and its public state.

pub mod cube;
pub mod snake;

use scratchproof_sb3::model::Target;

use crate::{Error, Player, Result, Scalar};

/// The project has broken a rule of its game.
fn breach<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::project(message))
}

fn saved_variable<'a>(stage: &'a Target, name: &str) -> Option<&'a Scalar> {
    Some(&stage.variables.values().find(|variable| variable.name == name)?.value)
}

fn saved_list<'a>(stage: &'a Target, name: &str) -> Option<&'a [Scalar]> {
    Some(stage.lists.values().find(|list| list.name == name)?.items.as_slice())
}

/// Each as "variable `name`" or "list `name`".
fn missing_state(stage: Option<&Target>, variables: &[&str], lists: &[&str]) -> Vec<String> {
    let variables =
        variables.iter().filter(|it| stage.is_none_or(|on| saved_variable(on, it).is_none()));
    let lists = lists.iter().filter(|it| stage.is_none_or(|on| saved_list(on, it).is_none()));
    let variables = variables.map(|name| format!("variable `{name}`"));
    variables.chain(lists.map(|name| format!("list `{name}`"))).collect()
}

fn stage_variable(player: &mut dyn Player, name: &str) -> Result<Scalar> {
    let value = player.variable(None, name)?;
    value.ok_or_else(|| Error::project(format!("the stage has no variable `{name}`")))
}
