//! The sliders on the stage.

use scratchproof_engine::instruments::{Data, Who};
use scratchproof_sb3::model::{Monitor, Project};

use super::Session;
use crate::play::folded;
use crate::results::Cause;
use crate::value::number;
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) struct Slider {
    /// As the stage labels it: `speed`, or `Cat: speed`.
    pub label: String,
    sprite: Option<String>,
    pub variable: String,
    low: f64,
    high: f64,
    steps_a_unit: f64,
}

impl Slider {
    pub fn of(project: &Project, monitor: &Monitor) -> Option<Self> {
        let sprite = monitor.sprite_name.clone().filter(|name| !name.is_empty());
        let owner = project.targets.iter().find(|target| match &sprite {
            Some(name) => !target.is_stage && target.name == *name,
            None => target.is_stage,
        })?;
        let (variables, named) = (&owner.variables, monitor.params.get("VARIABLE"));
        let by_name = || variables.values().find(|it| Some(&it.name.as_str().into()) == named);
        let variable = variables.get(&monitor.id).or_else(by_name)?.name.clone();
        let end = |end: &Option<_>, usual| end.as_ref().and_then(number).unwrap_or(usual);
        let low = end(&monitor.slider_min, 0.0);
        (monitor.mode == "slider").then(|| Slider {
            label: sprite.as_ref().map_or(variable.clone(), |it| format!("{it}: {variable}")),
            sprite,
            variable,
            low,
            high: end(&monitor.slider_max, 100.0).max(low),
            steps_a_unit: if monitor.is_discrete == Some(false) { 100.0 } else { 1.0 },
        })
    }

    pub fn positions(&self) -> f64 {
        ((self.high - self.low) * self.steps_a_unit + 1e-9).floor() + 1.0
    }

    /// At a position from 0.
    pub fn value(&self, position: f64) -> f64 {
        (self.low * self.steps_a_unit + position) / self.steps_a_unit
    }
}

impl Session {
    /// Those that show.
    pub(crate) fn sliders(&mut self) -> Result<Vec<Slider>> {
        let mut sliders = Vec::new();
        self.player.look_at_stage(None, &mut |stage, _| {
            let shown = stage.shown_monitors();
            sliders.extend(shown.iter().filter_map(|it| Slider::of(shown.project(), &it)));
        })?;
        Ok(sliders)
    }

    pub(crate) fn slide(&mut self, name: &str, to: f64) -> Result<()> {
        let (sliders, loose) = (self.sliders()?, folded(name));
        let found = sliders.iter().find(|it| it.label == name);
        let found = found.or_else(|| sliders.iter().find(|it| folded(&it.variable) == loose));
        let Some(Slider { sprite, variable, low, high, .. }) = found else {
            let sprite = name.to_owned();
            return Err(Cause::OutOfReach { sprite, gesture: "slide", is_hidden: true }.into());
        };
        if !(*low..=*high).contains(&to) {
            return Err(Error::project(format!(
                "the slider \"{name}\" goes from {low} to {high}, and not to {to}"
            )));
        }
        self.player.write(Who::original(sprite.as_deref()), variable, Data::Value(to.into()))
    }
}
