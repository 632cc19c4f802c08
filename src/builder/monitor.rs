//! Watchers that show a variable or a list on the stage.

use scratchproof_sb3::model;

use super::{List, Project, Type, Var};
use crate::error::Source;
use crate::ir::program::MonitorDeclaration;
use crate::ir::tree::Node;

/// A [`Var`] or a [`List`].
pub trait Monitored: sealed::Monitored {}

pub(super) mod sealed {
    pub trait Monitored {
        const IS_WHOLE: bool = false;

        fn field(self) -> super::Node;
    }
}

impl<T: Type> Monitored for Var<T> {}
impl<T: Type> Monitored for List<T> {}

impl<T: Type> sealed::Monitored for Var<T> {
    const IS_WHOLE: bool = T::IS_WHOLE;

    fn field(self) -> Node {
        Node::Variable(self.id)
    }
}

impl<T: Type> sealed::Monitored for List<T> {
    fn field(self) -> Node {
        Node::List(self.id)
    }
}

/// Where and how a variable or list is shown.
#[derive(Clone, Debug)]
#[must_use = "give it to `Project::monitor`"]
pub struct Monitor(model::Monitor);

impl Monitor {
    /// A monitor whose top left corner is this many pixels from the stage's top left corner.
    pub fn at(left: i32, top: i32) -> Self {
        let mut saved = model::Monitor::default();
        (saved.x, saved.y, saved.visible) = (Some(left.into()), Some(top.into()), true);
        Monitor(saved)
    }

    /// Shows a variable's value alone, in large type.
    pub fn large(mut self) -> Self {
        self.0.mode = "large".to_owned();
        self
    }

    /// Adds a slider to a variable. It moves in whole numbers if both ends are whole.
    pub fn slider(mut self, min: impl Into<f64>, max: impl Into<f64>) -> Self {
        let (min, max): (f64, f64) = (min.into(), max.into());
        self.0.mode = "slider".to_owned();
        (self.0.slider_min, self.0.slider_max) = (Some(min.into()), Some(max.into()));
        self.0.is_discrete = Some(min.fract() == 0.0 && max.fract() == 0.0);
        self
    }

    /// The size of a list's monitor, in pixels.
    pub fn size(mut self, width: u16, height: u16) -> Self {
        (self.0.width, self.0.height) = (Some(width.into()), Some(height.into()));
        self
    }

    /// Saves it hidden, for a script to show.
    pub fn hidden(mut self) -> Self {
        self.0.visible = false;
        self
    }
}

impl Project {
    /// Shows a variable or a list on the stage.
    #[track_caller]
    pub fn monitor<M: Monitored>(&self, shown: M, monitor: Monitor) {
        if M::IS_WHOLE && monitor.0.is_discrete == Some(false) {
            let hint = "give it whole ends, or save the variable as `0.0`";
            self.stage()
                .complain("this slider would put fractions in a whole-number variable", hint);
        }
        if let Node::Variable(data) | Node::List(data) = shown.field() {
            let (data, saved, source) = (Some(data), monitor.0, Source::caller());
            self.program().monitors.push(MonitorDeclaration { data, saved, source });
        }
    }
}
