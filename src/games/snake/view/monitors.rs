//! The panel of the game without art.

use crate::games::snake::layout::{Action, Layout, ROW_HEIGHT};
use crate::games::snake::state::State;
use crate::prelude::*;

/// A list's title and its footer.
const LIST_FRAME_HEIGHT: i32 = 42;

pub fn add(project: &Project, state: &State, layout: &Layout) {
    let label = |action: &Action| {
        let name = match action {
            Action::Play(driver) => driver.name(),
            Action::Slower => "slower",
            Action::Faster => "faster",
            Action::ToggleTour => "tour",
            Action::Restart => "restart",
        };
        format!("{} {name} ", action.key().to_uppercase())
    };
    let labels: Vec<_> = layout
        .buttons
        .iter()
        .map(|(action, _)| label(action))
        .chain(["Arrows steer".to_owned()])
        .collect();
    let stage = project.stage();
    let keys = stage.list_of("keys and best lengths", &labels);
    project.monitor(
        keys,
        Monitor::at(328, 4)
            .size(148, (labels.len() as i32 * ROW_HEIGHT + LIST_FRAME_HEIGHT) as u16),
    );
    project.monitor(state.driver, Monitor::at(4, 308));
    project.monitor(state.outcome, Monitor::at(120, 308));
    project.monitor(state.length, Monitor::at(4, 336));
    project.monitor(state.steps, Monitor::at(110, 336));
    project.monitor(state.steps_per_frame, Monitor::at(216, 336));
    stage.when_received(state.draw, |s| {
        for ((row, label), (_, best)) in (1..).zip(&labels).zip(&state.drivers) {
            s.replace(keys, row, join(label, *best));
        }
    });
}
