//! Draws that a tool fixes or stops at, and the hooks through which it steers or watches a run.

use std::collections::VecDeque;
use std::sync::Arc;

use super::machine::{LARGE_BYTES, Machine};
use super::program::Expression;
use super::relevance::Relevance;
use super::symbols::Abstraction;
use super::value::Value;
use super::writes::Datum;
use crate::guess::{Doubt, Guess, Point};
use crate::instruments::{DrawRange, Footprint, Observed, OpenDraw, Steering};
use crate::limits::Limit;

#[derive(Clone, Default)]
pub struct Hooks {
    pub fixed: VecDeque<f64>,
    pub stops_at_draws: bool,
    pub relevance: Option<Arc<Relevance>>,
    pub abstraction: Option<Arc<Abstraction>>,
    pub has_symbols: bool,
    pub doubt: Option<Doubt>,
    pub open_draw: Option<OpenDraw>,
    /// Where the scheduler is in the frame: what is left of it, and the place and findings in
    /// the round.
    pub frame_left: u64,
    pub turn: [usize; 2],
    /// What the operation at hand has worked out from draws so far, by the address of the expression.
    pub in_hand: Vec<(usize, Value)>,
    /// For each subject of the subscription, its sprite and its place in that, if the project has it.
    pub followed: Vec<Option<(usize, Datum)>>,
    /// Those of the frame at hand.
    pub touches: Vec<usize>,
    pub sounds: Vec<(usize, usize)>,
    /// For a trace: the letters of the condition at hand, and the frozen frames before this one.
    pub letters: usize,
    pub frozen_frames: u64,
    /// Whether the turn at hand has spent its slice on a wait, which is no freeze.
    pub is_waiting: bool,
}

impl Machine {
    /// The result of a random block. `pick` makes it of a fraction from the stream, which moves on
    /// even if the result is fixed.
    #[inline]
    pub fn draw_from(&mut self, range: DrawRange, pick: impl FnOnce(f64) -> f64) -> f64 {
        let drawn = pick(self.random.fraction());
        if self.hooks.is_some() { self.steer_draw(range, drawn) } else { drawn }
    }

    /// One of `count` things, counted from 1.
    pub fn draw_position(&mut self, count: usize) -> f64 {
        let range = DrawRange { low: 1.0, high: count as f64, are_whole: true };
        self.draw_from(range, |fraction| 1.0 + (fraction * range.high).floor())
    }

    #[cold]
    fn steer_draw(&mut self, range: DrawRange, drawn: f64) -> f64 {
        let result = match self.hooks().fixed.pop_front() {
            Some(fixed) if range.has(fixed) => fixed,
            Some(_) => {
                self.fail(Limit::Draw);
                drawn
            }
            None if self.hooks().stops_at_draws && self.failure().is_none() => {
                let (relevance, slice_left) = (self.relevance(), self.registers.checks_left);
                let fingerprint = self.hash_state(&relevance, true);
                // With no thread at work, it is in the condition of a hat.
                let counts =
                    self.threads.active.is_none() || relevance.counts_at(self.cursor.address);
                self.hooks().open_draw = Some(OpenDraw { range, counts, fingerprint, slice_left });
                self.fail(Limit::Search);
                drawn
            }
            None => drawn,
        };
        self.hooks().in_hand.push((0, result.into()));
        self.note_draw(range, result);
        result
    }

    /// Once an expression has its value, the draws inside it no longer matter.
    #[cold]
    pub fn evaluate_steered(&mut self, expression: &Expression) -> Value {
        let before = self.hooks().in_hand.len();
        let value = self.evaluate_compound(expression);
        let in_hand = &mut self.hooks().in_hand;
        if in_hand.len() > before {
            in_hand.truncate(before);
            in_hand.push((std::ptr::from_ref(expression).addr(), value));
        }
        value
    }

    fn relevance(&mut self) -> Arc<Relevance> {
        self.hooks().relevance.clone().expect("a search says what it observes before it starts")
    }

    /// Machine code tells no hook of anything. A search can afford that where it has no symbols or
    /// slice to guard, and has not seen the routine draw.
    #[inline]
    pub fn must_interpret(&self) -> bool {
        self.hooks.as_ref().is_some_and(|hooks| {
            let routine = || self.program.places[self.cursor.address].routine;
            let may_compile = |it: &Arc<Abstraction>| !it.guess.interpreted.contains(&routine());
            hooks.has_symbols
                || self.recorder.subscription.needs_hooks()
                || self.slice().is_some()
                || self.threads.active.is_none()
                || !hooks.abstraction.as_ref().is_some_and(may_compile)
        })
    }

    pub fn hooks(&mut self) -> &mut Hooks {
        self.hooks.get_or_insert_default()
    }
}

impl Steering for Machine {
    fn observe(&mut self, observed: &Observed, guess: &Guess) {
        let relevance = Relevance::new(self, observed, guess.slices);
        self.hooks().abstraction = Some(Abstraction::new(&self.program, &relevance, guess).into());
        self.hooks().relevance = Some(relevance.into());
        if self.slice().is_some() {
            self.keep_to_slice();
        }
    }

    fn generalise(&mut self, point: Point) {
        self.put_symbols(point);
    }

    fn doubt(&self) -> Option<Doubt> {
        self.hooks.as_ref()?.doubt
    }

    fn stop_at_draws(&mut self, stops: bool) {
        self.hooks().stops_at_draws = stops;
    }

    fn open_draw(&self) -> Option<OpenDraw> {
        self.hooks.as_ref()?.open_draw
    }

    fn fingerprint(&mut self) -> u128 {
        let relevance = self.relevance();
        self.hash_state(&relevance, false)
    }

    fn footprint(&self) -> Footprint {
        let lists = self.targets.iter().flat_map(|target| &target.lists);
        let large = lists.filter(|list| list.bytes() > LARGE_BYTES);
        let mut shared: Vec<_> = large.map(|list| (list.address(), list.bytes())).collect();
        let in_lists: usize = shared.iter().map(|it| it.1).sum();
        shared.extend(self.heap.resting.iter().map(|it| (Arc::as_ptr(it).addr(), it.bytes())));
        Footprint { own: self.survey(|_| {}) - in_lists + self.heap.made.bytes(), shared }
    }
}
