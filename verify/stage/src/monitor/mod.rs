//! Which monitors show, and where.

mod layout;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use scratchproof_sb3::model::{Monitor, Project, Target};

use self::layout::Layout;
pub(super) use self::layout::draw;
use super::geometry::Point;
use super::overlay::Overlay;
use super::{Art, Stage, limits};

const VARIABLE: &str = "data_variable";
const LIST: &str = "data_listcontents";

/// A monitor with its present value.
pub struct Reading {
    label: String,
    colour: &'static str,
    position: Option<Point>,
    content: Content,
}

impl Reading {
    /// What `monitor` shows now.
    pub fn new(monitor: &Monitor, label: String, content: Content) -> Self {
        let position = monitor.x.zip(monitor.y).map(Point::from);
        Reading { label, colour: category_colour(&monitor.opcode), position, content }
    }
}

/// The four looks of a monitor.
pub enum Content {
    /// A value beside its label.
    Plain(String),
    /// A value alone.
    Large(String),
    /// With the place of the knob, from 0 to 1.
    Slider(String, f64),
    /// A list.
    List {
        /// The items at the top, which are all that can show.
        first_items: Vec<String>,
        /// The length of the whole list.
        length: usize,
        /// The saved width and height, which are 0 by default.
        size: [f64; 2],
    },
}

/// The monitors that are visible at one moment.
pub struct ShownMonitors {
    art: Arc<Art>,
    switched: Arc<IndexMap<String, bool>>,
}

impl Stage {
    /// The monitors whose [`Reading`]s belong on the stage now.
    pub fn shown_monitors(&self) -> ShownMonitors {
        ShownMonitors { art: Arc::clone(&self.art), switched: Arc::clone(&self.switched_monitors) }
    }
}

impl ShownMonitors {
    /// The project that they belong to.
    pub fn project(&self) -> &Project {
        self.art.project()
    }

    /// The saved ones, then those that only a block has shown.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Monitor>> {
        let saved = &self.project().monitors;
        let saved_ids: HashSet<&str> = saved.iter().map(|saved| saved.id.as_str()).collect();
        let unsaved = (self.switched.iter())
            .filter(move |(id, visible)| **visible && !saved_ids.contains(id.as_str()))
            .filter_map(|(id, _)| default_monitor(self.project(), id));
        let is_shown = |it: &&Monitor| self.switched.get(&it.id).copied().unwrap_or(it.visible);
        let shown = saved.iter().filter(is_shown).map(Cow::Borrowed);
        shown.chain(unsaved.map(Cow::Owned)).take(limits::MONITORS)
    }
}

/// The size and place of each monitor.
pub(super) fn arrange(readings: &[Reading], overlay: &mut Overlay) -> Vec<Layout> {
    let mut taken = Vec::new();
    let place = |reading| {
        let layout = layout::place(reading, &taken, overlay);
        taken.push(layout.area);
        layout
    };
    readings.iter().map(place).collect()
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
