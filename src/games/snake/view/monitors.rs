//! The panel of the game without art. It has no list or slider, which would take the keyboard.

use super::caption;
use crate::games::snake::layout::{Action, Area, Layout};
use crate::games::snake::state::State;
use crate::prelude::*;

pub fn add(project: &Project, state: &State, layout: &Layout) {
    let stage = project.stage();
    let mut bests = Vec::new();
    for (action, area) in &layout.buttons {
        let key = action.key().to_uppercase();
        let label = match action {
            Action::Play(driver) => {
                let label = stage.variable(&format!("{key} {driver}"), "best 0");
                bests.push(label);
                label
            }
            Action::Slower => stage.variable(&key, "slower"),
            Action::Faster => stage.variable(&key, "faster"),
            Action::Pause => add_pause_label(stage, state, &key),
            Action::Step => stage.variable(&key, "move"),
            Action::ToggleTour => stage.variable(&key, "tour"),
            Action::Restart => stage.variable(&key, "again"),
        };
        let Area { left, top, width, .. } = *area;
        project.monitor(label, Monitor::at(left + width, top));
    }
    stage.when_received(state.draw, |s| {
        for (label, (_, best)) in bests.iter().zip(&state.drivers) {
            s.set(*label, join("best ", *best));
        }
    });

    project.monitor(state.driver, Monitor::at(4, 274));
    project.monitor(state.outcome, Monitor::at(128, 274));
    project.monitor(state.length, Monitor::at(264, 274));
    project.monitor(state.steps_per_frame, Monitor::at(4, 298));
    project.monitor(state.human_pace, Monitor::at(170, 298));
    project.monitor(state.steps, Monitor::at(374, 274));
    project.monitor(caption::add_variable(stage, state), Monitor::at(4, 322));
}

fn add_pause_label(stage: Target, state: &State, key: &str) -> Var<Text> {
    let label = stage.variable(key, "pause");
    stage.when_received(state.draw, |s| {
        s.if_(state.paused, |s| s.set(label, "go on")).else_(|s| s.set(label, "pause"));
    });
    label
}
