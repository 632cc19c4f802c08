//! All that can happen to a project between two frames. None of it takes time.

use scratchproof_engine::instruments::{Selection, Sighting, Targets};

use crate::Result;
use crate::explore::{Controls, Harness, STAGE_POINTS};
use crate::play::{Held, Move, Session, Spot, position};
use crate::results::{Factor, Gap};

/// Of a slider with more positions, so many are tried.
const MOST_POSITIONS: f64 = 1_001.0;
/// On the rim of the answer box, where a click gives the keyboard back and does nothing else.
const BESIDE_THE_ANSWER: [f64; 2] = [-224.0, -164.0];

#[derive(Default)]
pub(super) struct Inputs {
    pub all: Vec<Vec<Move>>,
    pub gaps: Vec<Gap>,
    /// Whether something that takes clicks is out of reach, so that it matters where things are.
    pub is_covered: bool,
}

/// Whether it matters where the mouse is, and not only what it clicks.
pub(super) fn follows_mouse(controls: &Controls) -> bool {
    controls.reads_mouse || controls.factors.contains(&Factor::Drags)
}

impl Inputs {
    pub fn now(harness: &Harness, session: &mut Session) -> Result<Self> {
        let (controls, mut inputs) = (&harness.controls, Inputs::default());
        for key in &controls.keys {
            let [hold, release] =
                [Move::Hold, Move::Release].map(|step| step(Held::Key(key.clone())));
            // What no block polls is only tapped. A repeat is the same as another press.
            match (controls.is_polled(key), controls.starts_script(key)) {
                (false, _) => inputs.all.push(vec![hold, release]),
                (true, false) => inputs.all.extend([vec![hold], vec![release]]),
                (true, true) => {
                    inputs.all.extend([vec![Move::HoldWithoutRepeat(key.clone())], vec![release]])
                }
            }
        }
        inputs.add_mouse(controls, session)?;
        for slider in harness.sliders(session)? {
            let (positions, tried) = (slider.positions(), slider.positions().min(MOST_POSITIONS));
            inputs.gaps.extend((positions > tried).then_some(Gap::Untried(Factor::Sliders)));
            for index in 0..tried as u32 {
                let position =
                    (f64::from(index) * (positions - 1.0) / (tried - 1.0).max(1.0)).round();
                let (variable, to) = (slider.label.clone(), slider.value(position));
                inputs.all.push(vec![Move::Slide { variable, to }]);
            }
        }
        inputs.all.extend(controls.loudness.iter().map(|&it| vec![Move::Loudness(it.into())]));
        let has = |factor| controls.factors.contains(&factor);
        inputs.all.extend(has(Factor::GreenFlag).then(|| vec![Move::GreenFlag(0)]));
        inputs.all.extend(has(Factor::StopSign).then(|| vec![Move::StopSign]));
        Ok(inputs)
    }

    fn add_mouse(&mut self, controls: &Controls, session: &mut Session) -> Result<()> {
        let [hold, release] = [Move::Hold(Held::Mouse), Move::Release(Held::Mouse)];
        if !follows_mouse(controls) && session.is_mouse_down() {
            self.all.push(vec![release]);
            return Ok(());
        }
        for point in self.points(controls, session)?.into_iter().map(Move::Point) {
            self.all.push(match (follows_mouse(controls), controls.polls_button) {
                (true, _) => vec![point],
                (false, true) => vec![point, hold.clone()],
                (false, false) => vec![point, hold.clone(), release.clone()],
            });
        }
        self.all
            .extend([vec![hold], vec![release]].into_iter().filter(|_| follows_mouse(controls)));
        Ok(())
    }

    /// One for each way in which a click can land.
    fn points(&mut self, controls: &Controls, session: &mut Session) -> Result<Vec<[f64; 2]>> {
        let (mut points, mut clickable) = (Vec::new(), Vec::new());
        for spot in &controls.clicks {
            match spot {
                Spot::Point(point) => points.extend(controls.are_clicks_given.then_some(*point)),
                Spot::Sprite(name) => clickable.extend(session.copies(name)?),
            }
        }
        for copy in clickable.iter().filter(|copy| copy.state.visible) {
            points.extend(self.spot_on(session, &[copy])?);
        }
        if controls.are_clicks_given {
            return Ok(points);
        }
        let is_asking = session.question().is_some() && !controls.keys.is_empty();
        points.extend(is_asking.then_some(BESIDE_THE_ANSWER));
        if !(controls.is_stage_clickable || controls.polls_button || follows_mouse(controls)) {
            return Ok(points);
        }
        let all = session.player.snapshot(&Selection::poses(Targets::All))?.sightings;
        let takes_clicks = |it: &&Sighting| match it.state.is_stage {
            true => controls.is_stage_clickable,
            false => clickable.iter().any(|copy| copy.state.name == it.state.name),
        };
        let shown = all.iter().filter(|it| it.state.visible || it.state.is_stage);
        let deaf: Vec<_> = shown.clone().filter(|it| !takes_clicks(it)).collect();
        if controls.is_stage_clickable {
            points.extend(self.spot_on(session, &[&all[0]])?);
        }
        if controls.polls_button && !deaf.is_empty() {
            points.extend(self.spot_on(session, &deaf)?);
        }
        // These are only a sample, in which a break may show.
        if follows_mouse(controls) {
            let on_stage =
                |it: &Sighting, axis: usize, end: f64| position(it)[axis].round().clamp(-end, end);
            let place = |it: &Sighting| [on_stage(it, 0, 240.0), on_stage(it, 1, 180.0)];
            points.extend(shown.map(place));
            points.extend(STAGE_POINTS);
        }
        Ok(points)
    }

    /// On the first of these that a click can reach.
    fn spot_on(
        &mut self,
        session: &mut Session,
        targets: &[&Sighting],
    ) -> Result<Option<[f64; 2]>> {
        for target in targets {
            let usual = if target.state.is_stage { &STAGE_POINTS[..] } else { &[] };
            if let Some(spot) = session.player.free_spot(target, usual)? {
                return Ok(Some(spot));
            } else if let Some(spot) = session.spot_on_copy(target)? {
                return Ok(Some(spot));
            }
        }
        self.is_covered = true;
        Ok(None)
    }
}
