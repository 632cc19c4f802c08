//! Which monitors show, and what they read.

mod layout;

use std::collections::HashSet;

use indexmap::IndexMap;
use scratchproof_sb3::model::{Monitor, Project, Target};

use self::layout::Layout;
use super::geometry::{Bounds, Point};
use super::limits;
use super::overlay::{self, Overlay};
use super::texture::Texture;
use crate::{Scalar, State, TargetState, value};

const VARIABLE: &str = "data_variable";
const LIST: &str = "data_listcontents";

/// A monitor with its present value.
struct Reading<'a> {
    label: String,
    colour: &'static str,
    position: Option<Point>,
    content: Content<'a>,
}

enum Content<'a> {
    Plain(String),
    Large(String),
    /// With the place of the knob, from 0 to 1.
    Slider(String, f64),
    /// With the saved width and height, which are 0 by default.
    List(&'a [Scalar], Point),
}

/// Paints the visible monitors. `switched` overrides what the project saved.
pub(super) fn paint(
    project: &Project,
    switched: &IndexMap<String, bool>,
    state: &State,
    overlay: &mut Overlay,
    canvas: &mut Texture,
) {
    for (reading, layout) in arrange(project, switched, state, overlay) {
        layout::draw(&reading, &layout, overlay);
        overlay.paint(canvas);
    }
}

/// Where the visible monitors are, and so take clicks.
pub(super) fn bounds(
    project: &Project,
    switched: &IndexMap<String, bool>,
    state: &State,
) -> Vec<Bounds> {
    let arranged = arrange(project, switched, state, &mut Overlay::default());
    arranged.iter().map(|(_, layout)| overlay::on_stage(layout.area)).collect()
}

fn arrange<'a>(
    project: &Project,
    switched: &IndexMap<String, bool>,
    state: &'a State,
    overlay: &mut Overlay,
) -> Vec<(Reading<'a>, Layout)> {
    let saved_ids: HashSet<&str> = project.monitors.iter().map(|saved| saved.id.as_str()).collect();
    let unsaved: Vec<Monitor> = switched
        .iter()
        .filter(|(id, visible)| **visible && !saved_ids.contains(id.as_str()))
        .filter_map(|(id, _)| default_monitor(project, id))
        .take(limits::MONITORS)
        .collect();
    let is_shown =
        |monitor: &&Monitor| switched.get(&monitor.id).copied().unwrap_or(monitor.visible);
    let shown = project.monitors.iter().chain(&unsaved).filter(is_shown).take(limits::MONITORS);
    let (mut taken, mut arranged) = (Vec::new(), Vec::new());
    for reading in shown.filter_map(|monitor| read(monitor, project, state)) {
        let layout = layout::place(&reading, &taken, overlay);
        taken.push(layout.area);
        arranged.push((reading, layout));
    }
    arranged
}

fn default_monitor(project: &Project, id: &str) -> Option<Monitor> {
    let owns =
        |target: &&Target| target.variables.contains_key(id) || target.lists.contains_key(id);
    let owner = project.targets.iter().find(owns)?;
    let mut monitor = Monitor::default();
    monitor.id = id.to_owned();
    monitor.opcode = if owner.lists.contains_key(id) { LIST } else { VARIABLE }.to_owned();
    monitor.sprite_name = (!owner.is_stage).then(|| owner.name.clone());
    Some(monitor)
}

fn read<'a>(monitor: &Monitor, project: &Project, state: &'a State) -> Option<Reading<'a>> {
    let sprite = monitor.sprite_name.as_deref().filter(|name| !name.is_empty());
    let target = state.target(sprite)?;
    let saved = project.targets.iter().find(|saved| match sprite {
        Some(name) => !saved.is_stage && saved.name == name,
        None => saved.is_stage,
    })?;
    // The name in a monitor can be out of date, so the id comes first.
    let name = |by_id: Option<&String>, field: &str| {
        by_id.cloned().or_else(|| monitor.params.get(field).map(Scalar::to_string))
    };
    let (label, content) = match monitor.opcode.as_str() {
        LIST => {
            let name = name(saved.lists.get(&monitor.id).map(|list| &list.name), "LIST")?;
            let items = target.lists.get(&name).map(Vec::as_slice).unwrap_or_default();
            let size = [monitor.width, monitor.height].map(Option::unwrap_or_default);
            (name, Content::List(items, size))
        }
        VARIABLE => {
            let by_id = saved.variables.get(&monitor.id).map(|variable| &variable.name);
            let name = name(by_id, "VARIABLE")?;
            let content = single_value(monitor, target.variables.get(&name)?);
            (name, content)
        }
        _ => {
            let (label, value) = reporter(monitor, target, state);
            (label, single_value(monitor, &value))
        }
    };
    Some(Reading {
        label: sprite.map(|sprite| format!("{sprite}: {label}")).unwrap_or(label),
        colour: category_colour(&monitor.opcode),
        position: monitor.x.zip(monitor.y).map(Point::from),
        content,
    })
}

/// The label and value of a built-in reporter. What a state does not hold keeps its saved value.
fn reporter(monitor: &Monitor, target: &TargetState, state: &State) -> (String, Scalar) {
    let choice = monitor.params.values().next().map(|choice| choice.to_string().to_lowercase());
    let (form, costume) = match choice.as_deref() {
        Some("name") => ("name", Scalar::from(target.costume.as_str())),
        _ => ("number", Scalar::Number(target.costume_number as f64)),
    };
    let (label, value) = match monitor.opcode.as_str() {
        "looks_costumenumbername" => return (format!("costume {form}"), costume),
        "looks_backdropnumbername" => return (format!("backdrop {form}"), costume),
        "motion_xposition" => ("x position", target.x.clone()),
        "motion_yposition" => ("y position", target.y.clone()),
        "motion_direction" => ("direction", Scalar::Number(target.direction)),
        "looks_size" => ("size", Scalar::Number(target.size.round())),
        "sound_volume" => ("volume", Scalar::Number(target.volume)),
        "sensing_answer" => ("answer", Scalar::from(state.answer.as_str())),
        "sensing_timer" => ("timer", Scalar::Number(state.timer)),
        opcode => {
            let name = opcode.rsplit('_').next().unwrap_or(opcode).trim_start_matches("get");
            let saved = serde_json::from_value(monitor.value.clone()).unwrap_or_default();
            return (choice.unwrap_or_else(|| name.to_lowercase()), saved);
        }
    };
    (label.to_owned(), value)
}

fn single_value(monitor: &Monitor, value: &Scalar) -> Content<'static> {
    let text = match value {
        // Monitors round to six decimals.
        Scalar::Number(number) => {
            Scalar::Number(format!("{number:.6}").parse().unwrap_or(*number)).to_string()
        }
        other => other.to_string(),
    };
    match monitor.mode.as_str() {
        "large" => Content::Large(text),
        "slider" => {
            let low = monitor.slider_min.as_ref().and_then(value::number).unwrap_or(0.0);
            let high = monitor.slider_max.as_ref().and_then(value::number).unwrap_or(100.0);
            let knob = value::number(value).map_or(0.5, |number| (number - low) / (high - low));
            Content::Slider(text, if knob.is_nan() { 0.0 } else { knob.clamp(0.0, 1.0) })
        }
        _ => Content::Plain(text),
    }
}

fn category_colour(opcode: &str) -> &'static str {
    match opcode.split('_').next() {
        _ if opcode == LIST => "#ff661a",
        Some("data") => "#ff8c1a",
        Some("motion") => "#4c97ff",
        Some("looks") => "#9966ff",
        Some("sound") => "#cf63cf",
        Some("sensing") => "#5cb1d6",
        _ => "#0fbd8c",
    }
}
