//! The stage and the sprites: their data and their saved pose.

use scratchproof_sb3::model;

use super::{List, Literal, Numeric, Project, RotationStyle, Type, Var};
use crate::error::{Mistake, Source};
use crate::ir::program::{Data, Initial, Role};
use crate::ir::tree::Id;

/// The stage or a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Target<'p> {
    pub(super) project: &'p Project,
    pub(super) id: Id,
}

/// Data. What a sprite declares is its own, and each clone gets a copy.
impl Target<'_> {
    /// Declares a variable, whose type is that of its saved value: `0` makes an [`Int`](super::Int)
    /// and `0.0` a [`Num`](super::Num). As in Scratch, the green flag does not reset it.
    #[track_caller]
    pub fn variable<L: Literal>(self, name: &str, saved: L) -> Var<L::Type> {
        Var::new(self.add_data(name, Initial::Variable(saved.scalar()), Role::Declared))
    }

    /// Declares a variable that the website shares between players. Only the stage can have one.
    /// Its name gets Scratch's prefix, `☁ `.
    #[track_caller]
    pub fn cloud_variable<L: Literal<Type: Numeric>>(self, name: &str, saved: L) -> Var<L::Type> {
        let name = format!("☁ {}", name.trim_start_matches(['☁', ' ']));
        Var::new(self.add_data(&name, Initial::Variable(saved.scalar()), Role::Cloud))
    }

    /// Declares an empty list.
    #[track_caller]
    pub fn list<T: Type>(self, name: &str) -> List<T> {
        List::new(self.add_data(name, Initial::List(Vec::new()), Role::Declared))
    }

    /// Declares a list that is saved with these items.
    #[track_caller]
    pub fn list_of<L: Literal>(
        self,
        name: &str,
        items: impl IntoIterator<Item = L>,
    ) -> List<L::Type> {
        // One item past the limit is enough to report it, and ends an endless iterator.
        let items = items.into_iter().take(scratchproof_sb3::limits::LIST_ITEMS + 1);
        List::new(self.add_data(
            name,
            Initial::List(items.map(L::scalar).collect()),
            Role::Declared,
        ))
    }

    /// Puts a comment in the code area, apart from any script.
    #[track_caller]
    pub fn comment(self, text: &str) -> Self {
        self.project.program().targets[&self.id].notes.push((text.to_owned(), Source::caller()));
        self
    }

    #[track_caller]
    pub(super) fn add_data(self, name: &str, initial: Initial, role: Role) -> Id {
        let (id, name, source) = (Id::fresh(), name.to_owned(), Source::caller());
        let data = Data { name, owner: self.id, initial, role, source };
        self.project.program().data.insert(id, data);
        id
    }

    /// Notes a mistake in the user's call, for `build` to report.
    #[track_caller]
    pub(super) fn complain(self, message: impl Into<String>, hint: impl Into<String>) -> Self {
        self.project.program().mistakes.push(Mistake::new(Source::caller(), message, hint));
        self
    }
}

/// The pose that a sprite is saved in.
impl Target<'_> {
    /// Its position.
    #[track_caller]
    pub fn at(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let (x, y) = (x.into(), y.into());
        self.pose(x + y, |saved| (saved.x, saved.y) = (Some(x), Some(y)))
    }

    /// Its size, in percent.
    #[track_caller]
    pub fn size(self, percent: impl Into<f64>) -> Self {
        let percent = percent.into();
        self.pose(percent, |saved| saved.size = Some(percent))
    }

    /// Its direction, in degrees clockwise from up.
    #[track_caller]
    pub fn direction(self, degrees: impl Into<f64>) -> Self {
        let degrees = degrees.into();
        self.pose(degrees, |saved| saved.direction = Some(degrees))
    }

    /// How its costume follows its direction.
    #[track_caller]
    pub fn rotation_style(self, style: RotationStyle) -> Self {
        self.pose(0.0, |saved| saved.rotation_style = Some(style.choice().to_owned()))
    }

    /// Saves it hidden.
    #[track_caller]
    pub fn hidden(self) -> Self {
        self.pose(0.0, |saved| saved.visible = Some(false))
    }

    /// Lets players drag it.
    #[track_caller]
    pub fn draggable(self) -> Self {
        self.pose(0.0, |saved| saved.draggable = Some(true))
    }

    #[track_caller]
    fn pose(self, number: f64, change: impl FnOnce(&mut model::Target)) -> Self {
        if self.project.program().is_stage(self.id) {
            return self.complain("the stage has no pose", "call this on a sprite");
        }
        if !number.is_finite() {
            return self.complain("a pose cannot be infinite or NaN", "give a finite number");
        }
        change(&mut self.project.program().targets[&self.id].saved);
        self
    }
}
