//! The keyboard and the mouse of a session.

use scratchproof_engine::instruments::{Act, Sighting};
use scratchproof_engine::watch::Scene;

use super::data::position;
use crate::play::{Session, Spot, key_named};
use crate::results::Cause;
use crate::value::number;
use crate::{Error, Input, Result, TargetState};

/// A keyboard starts to repeat after half a second, and then does so about once a frame.
const FRAMES_BEFORE_REPEAT: u64 = 16;
/// A person's tap lasts about a tenth of a second.
pub(crate) const FRAMES_OF_A_TAP: u64 = 3;
/// The spacing of the points that are tried for a click on a sprite, in stage units.
const CLICK_GRID: usize = 3;

#[derive(Clone, Default)]
pub(crate) struct Hands {
    /// The key that was pressed last, while it is held, and the frames for which it has been.
    repeating: Option<(String, u64)>,
    mouse: [f64; 2],
    is_mouse_down: bool,
}

impl Session {
    /// Taps a key: three frames down and one frame up. A key is one character, `space`, `enter`,
    /// `up arrow`, `down arrow`, `left arrow` or `right arrow`.
    pub fn press(&mut self, key: &str) -> Result<()> {
        self.tap(key, FRAMES_OF_A_TAP)
    }

    pub(crate) fn tap(&mut self, key: &str, frames: u64) -> Result<()> {
        self.hold(key)?;
        self.wait(frames)?;
        self.release(key)?;
        self.step()
    }

    /// Holds a key down until [`release`](Self::release). It repeats after half a second. No time
    /// passes.
    pub fn hold(&mut self, key: &str) -> Result<()> {
        let key = key_named(key)?;
        self.hands.repeating = Some((key.clone(), 0));
        self.player.send(Input::KeyDown(key))
    }

    pub(crate) fn hold_without_repeat(&mut self, key: &str) -> Result<()> {
        self.hold(key)?;
        self.hands.repeating = None;
        Ok(())
    }

    /// Lets go of a key. No time passes.
    pub fn release(&mut self, key: &str) -> Result<()> {
        let key = key_named(key)?;
        self.hands.repeating.take_if(|(held, _)| held.to_uppercase() == key.to_uppercase());
        self.player.send(Input::KeyUp(key))
    }

    /// Moves the mouse, in stage coordinates. No time passes.
    pub fn move_mouse(&mut self, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> {
        self.hands.mouse = on_stage([x.into(), y.into()])?;
        self.set_button(self.hands.is_mouse_down)
    }

    /// Clicks a point: one frame down and one frame up.
    pub fn click(&mut self, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> {
        self.press_mouse_at([x.into(), y.into()])?;
        self.set_button(false)?;
        self.step()
    }

    /// Clicks a point where the sprite, or its front clone, can be seen.
    pub fn click_sprite(&mut self, name: &str) -> Result<()> {
        let [x, y] = self.spot_on(name, "click")?;
        self.click(x, y)
    }

    pub(crate) fn drag(&mut self, sprite: &str, [x, y]: [f64; 2]) -> Result<()> {
        let spot = self.spot_on(sprite, "drag")?;
        self.press_mouse_at(spot)?;
        self.move_mouse(x, y)?;
        self.step()?;
        self.set_button(false)?;
        self.step()
    }

    /// Moves a sprite, or the oldest clone that its name stands for. No time passes.
    pub(crate) fn put(&mut self, sprite: &str, at: &Spot) -> Result<()> {
        let copy = self.stood_for_by(sprite)?.swap_remove(0);
        match at {
            Spot::Point(point) => self.player.meddle(Act::Place(&copy, *point)),
            Spot::Sprite(other) => {
                let other = self.stood_for_by(other)?.swap_remove(0);
                self.player.meddle(Act::PlaceOn(&copy, &other))
            }
        }
    }

    pub(crate) fn is_mouse_down(&self) -> bool {
        self.hands.is_mouse_down
    }

    /// Where Scratch's blocks see it.
    pub(crate) fn mouse(&self) -> [f64; 2] {
        self.hands.mouse.map(f64::round)
    }

    pub(crate) fn set_button(&mut self, down: bool) -> Result<()> {
        let [x, y] = self.hands.mouse;
        self.hands.is_mouse_down = down;
        self.player.send(Input::Mouse { x, y, down })
    }

    /// To be called before each frame.
    pub(crate) fn repeat_key(&mut self) -> Result<()> {
        let Some((key, frames)) = &mut self.hands.repeating else { return Ok(()) };
        *frames += 1;
        if *frames > FRAMES_BEFORE_REPEAT {
            self.player.send(Input::KeyDown(key.clone()))?;
        }
        Ok(())
    }

    /// The point nearest to its position at which a click would land on this sprite or clone.
    pub(crate) fn spot_on_copy(&mut self, copy: &Sighting) -> Result<Option<[f64; 2]>> {
        let [x, y] = position(copy);
        let centre = [x.clamp(-239.0, 239.0), y.clamp(-179.0, 179.0)];
        if let Some(spot) = self.player.free_spot(copy, &[centre])? {
            return Ok(Some(spot));
        }
        let mut bounds = [-240.0, 240.0, -180.0, 180.0];
        if !copy.state.is_stage {
            let mut scene = Scene::present(&mut *self.player)?;
            let index = scene.snapshot.sightings.iter().position(|it| {
                it.clone == copy.clone && !it.state.is_stage && it.state.name == copy.state.name
            });
            let found = index.map(|index| scene.bounds(&mut *self.player, index)).transpose()?;
            bounds = found.map_or(bounds, |it| [it.left, it.right, it.bottom, it.top]);
        }
        // A line may be too thin for the coarse grid.
        for spacing in [CLICK_GRID, 1] {
            let points = points_around(centre, bounds, spacing);
            if let Some(spot) = self.player.free_spot(copy, &points)? {
                return Ok(Some(spot));
            }
        }
        Ok(None)
    }

    fn press_mouse_at(&mut self, [x, y]: [f64; 2]) -> Result<()> {
        if self.hands.is_mouse_down {
            self.set_button(false)?;
        }
        self.move_mouse(x, y)?;
        self.set_button(true)?;
        self.step()
    }

    pub(crate) fn spot_on(&mut self, name: &str, gesture: &'static str) -> Result<[f64; 2]> {
        let mut copies = self.stood_for_by(name)?;
        let name = copies[0].state.name.clone();
        copies.retain(|copy| is_clickable(&copy.state));
        copies.sort_by_key(|copy| std::cmp::Reverse(copy.state.layer));
        for copy in &copies {
            if let Some(spot) = self.spot_on_copy(copy)? {
                return Ok(spot);
            }
        }
        Err(Cause::OutOfReach { sprite: name, gesture, is_hidden: copies.is_empty() }.into())
    }
}

pub(crate) fn on_stage([x, y]: [f64; 2]) -> Result<[f64; 2]> {
    if x.abs() <= 240.0 && y.abs() <= 180.0 {
        return Ok([x, y]);
    }
    Err(Error::input(format!(
        "({x}, {y}) is off the stage; x goes from -240 to 240, and y from -180 to 180"
    )))
}

fn is_clickable(target: &TargetState) -> bool {
    let ghost = target.effects.get("ghost").and_then(number).unwrap_or(0.0);
    target.visible && ghost < 100.0
}

/// The points of a grid within some bounds, nearest first: a costume need not cover its sprite's
/// position.
fn points_around(centre: [f64; 2], bounds: [f64; 4], spacing: usize) -> Vec<[f64; 2]> {
    let [left, right, bottom, top] = bounds;
    let line = |end: i32, low: f64, high: f64| {
        let grid = (1 - end..end).step_by(spacing).map(f64::from);
        grid.filter(move |it| (low - 1.0..=high + 1.0).contains(it))
    };
    let columns = line(240, left, right);
    let mut points: Vec<_> =
        columns.flat_map(|x| line(180, bottom, top).map(move |y| [x, y])).collect();
    let distance = |[x, y]: [f64; 2]| (x - centre[0]).abs() + (y - centre[1]).abs();
    points.sort_by(|left, right| distance(*left).total_cmp(&distance(*right)));
    points
}
