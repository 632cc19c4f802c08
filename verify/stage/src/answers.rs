//! Keeps what `touching` blocks were told until something changes that could alter it. A script that
//! waits for a touch asks the same in every round.

use super::{Drawable, Stage};

/// A script rarely asks more different things than this between two moves.
const KEPT_ANSWERS: usize = 16;

/// What a drawable may touch.
#[derive(Clone, PartialEq)]
pub(super) enum Touched<Others> {
    Drawables(Others),
    Point([f64; 2]),
    /// With the drawable's own colour that must touch it.
    Colour([u8; 3], Option<[u8; 3]>),
}

impl<Others: AsRef<[Drawable]>> Touched<Others> {
    fn with<'a, New: From<&'a [Drawable]>>(&'a self) -> Touched<New> {
        match self {
            Touched::Drawables(others) => Touched::Drawables(others.as_ref().into()),
            Touched::Point(point) => Touched::Point(*point),
            Touched::Colour(colour, mask) => Touched::Colour(*colour, *mask),
        }
    }
}

/// The answers for one drawable as it stands.
#[derive(Clone, Default)]
pub(super) struct Answers {
    /// The stage's count of visible changes when they were given.
    scene: u64,
    pub(super) known: Vec<(Touched<Vec<Drawable>>, bool)>,
    /// All that it touches, for a script that scans a picture by trying colour after colour.
    pub(super) colours: Option<Vec<[u8; 3]>>,
}

impl Answers {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.known.clear();
        self.colours = None;
    }
}

impl Stage {
    #[inline]
    pub(super) fn answers(&mut self, id: Drawable) -> Option<&mut Answers> {
        let scene = self.visible_changes;
        let answers = &mut self.look_mut(id)?.answers;
        if std::mem::replace(&mut answers.scene, scene) != scene {
            answers.forget();
        }
        Some(answers)
    }

    pub(super) fn remembered(
        &mut self,
        id: Drawable,
        question: Touched<&[Drawable]>,
        work_out: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let Some(answers) = self.answers(id) else { return false };
        if let Some((_, answer)) = answers.known.iter().find(|(known, _)| known.with() == question)
        {
            return *answer;
        }
        let answer = work_out(self);
        if !self.is_late.get()
            && let Some(look) = self.look_mut(id)
            && look.answers.known.len() < KEPT_ANSWERS
        {
            look.answers.known.push((question.with(), answer));
        }
        answer
    }
}
