//! The one stage that all engines use. It behaves like scratch-render.
//!
//! Setters only take notes. Pixels are computed when a query needs them, and no query changes the
//! answer to a later one. An id that names no drawable is ignored.
//!
//! This crate is a part of `scratchproof-verify`. Only what that re-exports is stable.

mod animation;
mod answers;
mod art;
mod artwork;
mod bitmap;
mod bubble;
mod colours;
mod deadline;
mod distortion;
mod effects;
mod figure;
#[cfg(test)]
mod fixtures;
mod fonts;
mod geometry;
mod limits;
mod mask;
mod meeting;
mod monitor;
mod outline;
mod overlay;
mod pen;
mod picture;
mod question;
mod screenshot;
mod sensing;
mod sheets;
mod svg;
#[cfg(test)]
mod tests;
mod texture;

use std::cell::Cell;
use std::sync::Arc;

use indexmap::IndexMap;

use self::answers::Answers;
pub use self::art::{Art, Skin};
pub use self::bitmap::layered_bitmap;
use self::bubble::Speech;
pub use self::bubble::SpeechKind;
pub use self::deadline::{Clock, Deadline};
pub use self::effects::Effect;
use self::effects::Effects;
use self::figure::Figure;
pub use self::geometry::{Bounds, NO_FRACTION, ceiling, floor};
use self::geometry::{Placement, Point, round_half_up, single};
pub use self::monitor::{Content, Reading, ShownMonitors};
use self::pen::Pen;
pub use self::pen::{Ink, PenStroke};
pub use self::picture::Picture;
pub use self::screenshot::{Boxes, Trimmings};
use self::sheets::Readiness;
use self::texture::Rgba;
pub use animation::Animation;

/// The id of something on the stage. The caller picks small ones, and may reuse them.
pub type Drawable = u32;

/// How much of a sprite the fence keeps on the stage, at most.
const KEPT_IN_VIEW: f64 = 15.0;

/// From here on, the rounding of a position can move the fence by a unit.
const FAR_AWAY: f64 = 1e6;

const FEW_POINTS: usize = 256;

/// Where a drawable goes. The pen's marks lie between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// At the very back.
    Backdrop,
    /// With the bubbles.
    Sprite,
}

/// All that is known of one drawable.
#[derive(Clone)]
struct Look {
    skin: Option<Skin>,
    position: Point,
    direction: f64,
    scale: Point,
    is_visible: bool,
    effects: Effects,
    speech: Option<Arc<Speech>>,
    /// The placement before moving and the [unfenced area](Stage::unfenced_area), kept until the
    /// skin, direction or scale changes.
    at_origin: Option<(Placement, Bounds)>,
    /// The whole-numbered box around its costume. Like what follows, it is kept until any change.
    reach: Option<Bounds>,
    sheet: Readiness,
    answers: Answers,
}

impl Look {
    /// Scratch draws and senses at whole positions only.
    fn whole_position(&self) -> Point {
        self.position.map(|part| single(round_half_up(part)))
    }

    #[inline]
    fn at_origin(&mut self, art: &Art) -> Option<&(Placement, Bounds)> {
        if self.at_origin.is_none() {
            let (artwork, pivot) = art.costume(self.skin?)?;
            let placement = Placement::new(artwork.size, pivot, self.direction, self.scale);
            self.at_origin = Some((placement, unfenced_area(placement.bounds())));
        }
        self.at_origin.as_ref()
    }
}

/// For a costume with these bounds at the origin.
fn unfenced_area(own: Bounds) -> Bounds {
    // One unit more covers the rounding in `fenced_position`.
    let [x, y] = [Bounds::STAGE.right, Bounds::STAGE.top].map(|edge| edge - KEPT_IN_VIEW - 1.0);
    Bounds { left: -x - own.right, right: x - own.left, bottom: -y - own.top, top: y - own.bottom }
}

/// The drawables, the pen's marks and the monitors of one run. Clones share what is large.
#[derive(Clone)]
pub struct Stage {
    art: Arc<Art>,
    looks: Vec<Option<Look>>,
    backdrop: Option<Drawable>,
    /// From back to front, bubbles included.
    sprites: Vec<Drawable>,
    pen: Option<Pen>,
    /// The monitors that blocks have shown or hidden, in the order of their first mention.
    switched_monitors: Arc<IndexMap<String, bool>>,
    changes: u64,
    /// Those of the changes that a drawable other than the changed one could sense.
    visible_changes: u64,
    deadline: Option<Deadline>,
    /// Whether work has been left undone for that.
    is_late: Cell<bool>,
    /// Kept empty between questions about colours, to spare each an allocation.
    spare: Vec<Rgba>,
}

impl Stage {
    /// An empty stage. Without `keep_pen`, the pen leaves no marks.
    pub fn new(art: Arc<Art>, keep_pen: bool) -> Self {
        Stage {
            art,
            looks: Vec::new(),
            backdrop: None,
            sprites: Vec::new(),
            pen: keep_pen.then(Pen::default),
            switched_monitors: Arc::default(),
            changes: 0,
            visible_changes: 0,
            deadline: None,
            is_late: Cell::new(false),
            spare: Vec::new(),
        }
    }

    /// A count that grows whenever a setter changes something.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// The drawables of the sprite layer, from back to front.
    pub fn layers(&self) -> &[Drawable] {
        &self.sprites
    }

    /// The monitors that blocks have shown or hidden.
    pub fn switched_monitors(&self) -> impl Iterator<Item = (&String, &bool)> {
        self.switched_monitors.iter()
    }

    /// About how much memory a copy takes, once it shares no marks of the pen.
    pub fn bytes(&self) -> usize {
        size_of_val(self.looks.as_slice()) + self.pen.as_ref().map_or(0, Pen::bytes)
    }

    /// Past the deadline, work that goes through many costumes stops early. Its result is then
    /// worthless, and the stage is as it was.
    pub fn set_deadline(&mut self, deadline: Option<Deadline>) {
        (self.deadline, self.is_late) = (deadline, Cell::new(false));
    }

    /// Adds a visible drawable with no skin at the front of its layer.
    pub fn create(&mut self, id: Drawable, layer: Layer) {
        let index = id as usize;
        if index >= limits::DRAWABLES {
            return;
        }
        self.destroy(id);
        if index >= self.looks.len() {
            self.looks.resize(index + 1, None);
        }
        self.looks[index] = Some(Look {
            skin: None,
            position: [0.0; 2],
            direction: 90.0,
            scale: [100.0; 2],
            is_visible: true,
            effects: Effects::default(),
            speech: None,
            at_origin: None,
            reach: None,
            sheet: Readiness::Asked(0),
            answers: Answers::default(),
        });
        self.note_change(true);
        match layer {
            Layer::Backdrop => self.backdrop = Some(id),
            Layer::Sprite => self.sprites.push(id),
        }
    }

    /// Takes a drawable away, and frees its id.
    pub fn destroy(&mut self, id: Drawable) {
        if self.looks.get_mut(id as usize).and_then(Option::take).is_some() {
            // So that a copy of the stage pays nothing for clones that are gone.
            while self.looks.pop_if(|look| look.is_none()).is_some() {}
            self.backdrop = self.backdrop.filter(|backdrop| *backdrop != id);
            self.sprites.retain(|sprite| *sprite != id);
            self.note_change(true);
        }
    }

    /// Gives a drawable a costume.
    pub fn set_skin(&mut self, id: Drawable, skin: Skin) {
        if let Some(look) = self.changing(id, |look| look.skin != Some(skin)) {
            (look.skin, look.at_origin) = (Some(skin), None);
        }
    }

    /// Moves a drawable, with no fence.
    #[inline(always)]
    pub fn set_position(&mut self, id: Drawable, position: [f64; 2]) {
        if let Some(look) = self.changing(id, |look| look.position != position) {
            look.position = position;
        }
    }

    /// The direction is in degrees clockwise from up, and the scale in percent.
    pub fn set_direction_and_scale(&mut self, id: Drawable, direction: f64, scale: [f64; 2]) {
        let scale = scale.map(single);
        let differs = |look: &Look| (look.direction, look.scale) != (direction, scale);
        if let Some(look) = self.changing(id, differs) {
            (look.direction, look.scale, look.at_origin) = (direction, scale, None);
        }
    }

    /// Shows or hides a drawable.
    pub fn set_visible(&mut self, id: Drawable, is_visible: bool) {
        if let Some(look) = self.changing(id, |look| look.is_visible != is_visible) {
            look.is_visible = is_visible;
            self.note_change(true);
        }
    }

    /// The amount is as in the `set effect` block.
    pub fn set_effect(&mut self, id: Drawable, effect: Effect, amount: f64) {
        let Some(mut effects) = self.look(id).map(|look| look.effects) else { return };
        effects.set(effect, amount);
        if let Some(look) = self.changing(id, |look| look.effects != effects) {
            look.effects = effects;
        }
    }

    /// Moves a drawable to, or by, `order` places in the sprite layer, and gives its new place.
    /// The back is place 0.
    pub fn set_order(&mut self, id: Drawable, order: f64, relative: bool) -> usize {
        let Some(old) = self.sprites.iter().position(|sprite| *sprite == id) else { return 0 };
        let wanted = if relative { old as f64 + order } else { order };
        // The cast drops a fraction, and makes 0 of anything negative.
        let new = (wanted as usize).min(self.sprites.len() - 1);
        if new != old {
            self.note_change(self.is_visible(id));
        }
        if new < old {
            self.sprites[new..=old].rotate_right(1);
        } else {
            self.sprites[old..=new].rotate_left(1);
        }
        new
    }

    /// Makes a drawable of the sprite layer the speech bubble of `owner`.
    pub fn set_bubble(&mut self, id: Drawable, owner: Drawable, kind: SpeechKind, text: &str) {
        if let Some(look) = self.look_mut(id) {
            (look.skin, look.at_origin, look.reach) = (None, None, None);
            look.speech = Some(Arc::new(Speech::new(owner, kind, text)));
        }
    }

    /// Shows or hides the monitor of the variable or list with this id.
    pub fn show_monitor(&mut self, id: &str, visible: bool) {
        if self.switched_monitors.get(id) != Some(&visible) {
            Arc::make_mut(&mut self.switched_monitors).insert(id.to_owned(), visible);
            self.note_change(false);
        }
    }

    /// The size of a drawable's costume before scaling.
    pub fn skin_size(&self, id: Drawable) -> [f64; 2] {
        self.look(id).and_then(|look| look.skin).map_or([0.0; 2], |skin| self.art.size(skin))
    }

    /// Where a drawable stops on its way to `wanted`, so that some of it stays on the stage.
    #[inline(always)]
    pub fn fenced_position(&mut self, id: Drawable, wanted: [f64; 2]) -> [f64; 2] {
        let Some(Some(look)) = self.looks.get_mut(id as usize) else { return wanted };
        let is_near = look.position.iter().all(|part| part.abs() < FAR_AWAY);
        let placement = match look.at_origin(&self.art) {
            Some((placement, unfenced)) if !(is_near && unfenced.contains(wanted)) => *placement,
            _ => return wanted,
        };
        let now = look.whole_position();
        let bounds = placement.moved(now).bounds();
        let kept = floor(bounds.width().min(bounds.height()) / 2.0).min(KEPT_IN_VIEW);
        let fence = |axis: usize, low: f64, high: f64, edge: f64| {
            let (step, reach) = (wanted[axis] - now[axis], edge - kept);
            if high + step < -reach {
                ceiling(now[axis] - (reach + high))
            } else if low + step > reach {
                floor(now[axis] + (reach - low))
            } else {
                wanted[axis]
            }
        };
        [
            fence(0, bounds.left, bounds.right, Bounds::STAGE.right),
            fence(1, bounds.bottom, bounds.top, Bounds::STAGE.top),
        ]
    }

    /// Positions that the fence is sure to allow, until the costume, direction or size changes.
    pub fn unfenced_area(&mut self, id: Drawable) -> Bounds {
        let look = self.looks.get_mut(id as usize).and_then(Option::as_mut);
        look.and_then(|look| look.at_origin(&self.art)).map_or_else(Bounds::default, |it| it.1)
    }

    /// The tight box around what is painted. As in Scratch, a hidden or clear drawable gives the
    /// box around its whole costume.
    pub fn bounds(&mut self, id: Drawable) -> Bounds {
        let Some(figure) = self.figure(id) else { return Bounds::default() };
        let tight =
            if self.is_visible(id) { Bounds::around(figure.corners(&self.art)) } else { None };
        tight.unwrap_or_else(|| figure.placement.bounds())
    }

    /// A drawable that is about to be changed, unless the change would make no difference.
    #[inline(always)]
    fn changing(&mut self, id: Drawable, differs: impl FnOnce(&Look) -> bool) -> Option<&mut Look> {
        let is_visible = self.look(id).filter(|look| differs(look))?.is_visible;
        self.note_change(is_visible);
        let look = self.look_mut(id)?;
        look.answers.forget();
        (look.reach, look.sheet) = (None, Readiness::Asked(0));
        Some(look)
    }

    #[inline]
    fn note_change(&mut self, is_visible: bool) {
        self.changes += 1;
        self.visible_changes += u64::from(is_visible);
    }

    fn is_out_of_time(&self) -> bool {
        self.is_late.set(self.deadline.is_some_and(|deadline| deadline.has_passed()));
        self.is_late.get()
    }

    /// A look at the time would take longer than a look at a few points of a costume that is painted.
    fn is_too_late_for(&self, figure: &Figure, points: usize) -> bool {
        (points > FEW_POINTS || !figure.is_painted(&self.art)) && self.is_out_of_time()
    }

    fn look(&self, id: Drawable) -> Option<&Look> {
        self.looks.get(id as usize)?.as_ref()
    }

    fn look_mut(&mut self, id: Drawable) -> Option<&mut Look> {
        self.looks.get_mut(id as usize)?.as_mut()
    }

    fn is_visible(&self, id: Drawable) -> bool {
        self.look(id).is_some_and(|look| look.is_visible)
    }

    /// A drawable's costume as it stands, shown or not. A bubble has none.
    fn figure(&mut self, id: Drawable) -> Option<Figure> {
        let look = self.looks.get_mut(id as usize)?.as_mut()?;
        let placement = look.at_origin(&self.art)?.0.moved(look.whole_position());
        let (direction, scale, effects) = (look.direction, look.scale, look.effects);
        Some(Figure { skin: look.skin?, placement, direction, scale, effects })
    }

    /// The whole-numbered points that a region shares with the box of a visible drawable.
    #[inline]
    fn shared_with(&mut self, id: Drawable, region: Bounds) -> Option<Bounds> {
        let look = self.looks.get_mut(id as usize)?.as_mut().filter(|look| look.is_visible)?;
        if look.reach.is_none() {
            look.reach =
                Some(look.at_origin(&self.art)?.0.moved(look.whole_position()).bounds().snapped());
        }
        region.overlap(look.reach?)
    }

    fn visible_figure(&mut self, id: Drawable) -> Option<Figure> {
        if self.is_visible(id) { self.figure(id) } else { None }
    }
}
