//! A behaviour as the steps of a check. They pin no place, speed, time or words.

use super::behaviours::{ANY_ANSWER, Behaviour, Way};
use super::blocks::can_show;
use crate::Runner;
use crate::play::{Held, Move, Session, Spot, in_toml};
use crate::results::{Cue, Deed, Effect, Trend};

/// For two sprites. The second is to the left, where a sprite that merely walks does not go.
const APART: [[f64; 2]; 2] = [[120.0, -80.0], [-120.0, 80.0]];
const CORNER: [f64; 2] = [230.0, 170.0];
const EDGE: [f64; 2] = [240.0, 0.0];
/// An input that does nothing. A `change` would else include the jump of a `place`.
const MARK: &str = "{ set = {} }";
/// Between the points that are tried for a colour.
const GRID: usize = 20;

/// What a model may need in order to show a behaviour.
#[derive(Clone, Copy)]
pub(super) struct Staging {
    /// Sprites that are to meet start apart, and a colour is met in its middle.
    is_apart: bool,
    /// The seconds before the first cue, in which a script with no loop ends.
    lead: f64,
    /// For what is over within the green flag's first frame.
    restarts: bool,
    /// A variable is set this far from the value that it is to reach.
    offset: f64,
    max_frames: Option<u64>,
}

const USUAL: Staging =
    Staging { is_apart: true, lead: 1.0, restarts: false, offset: 0.0, max_frames: None };

impl Staging {
    /// The fairest first.
    pub fn all_for(way: &Way) -> Vec<Staging> {
        let early = Staging { is_apart: false, lead: 0.1, ..USUAL };
        let within = |frames, staging| Staging { max_frames: Some(frames), ..staging };
        match way.cues.last() {
            None => vec![USUAL, early, Staging { restarts: true, ..USUAL }, within(1_800, USUAL)],
            Some(Cue::Reaches(..)) => {
                [0.0, 1.0, -1.0].map(|offset| Staging { offset, ..early }).into()
            }
            Some(_) => vec![USUAL, Staging { is_apart: true, ..early }, early, within(10, early)],
        }
    }
}

pub(super) struct Stagehand<'a> {
    model: &'a Runner,
    behaviours: &'a [Behaviour],
    /// Where each cue of a colour can be given.
    spots: Vec<(&'a Cue, [[f64; 2]; 2])>,
}

impl<'a> Stagehand<'a> {
    pub fn new(model: &'a Runner, behaviours: &'a [Behaviour]) -> Self {
        let mut spots = Vec::<(&Cue, _)>::new();
        for Behaviour { way, .. } in behaviours {
            for cue in way.cues.iter().chain(&way.unless) {
                if let Cue::Colour(sprite, colour) = cue
                    && spots.iter().all(|it| it.0 != cue)
                {
                    spots.push((cue, spots_of(model, way, sprite, colour).unwrap_or_default()));
                }
            }
        }
        Stagehand { model, behaviours, spots }
    }

    /// Whether the model also does this with no cue.
    pub fn comes_anyway(&self, way: &Way, effect: &Effect) -> bool {
        let mut uncued = self.behaviours.iter().filter(|it| it.way.cues.is_empty());
        !way.cues.is_empty() && uncued.any(|it| it.effects.contains(effect))
    }

    pub fn happens(&self, way: &Way, effect: &Effect, staging: Staging) -> String {
        keys(&before(way, effect, staging), None, &self.round(way, effect, staging, true))
    }

    /// The longest pause first, since a game may be over by then.
    pub fn persists(&self, way: &Way, effect: &Effect, staging: Staging) -> Vec<String> {
        let mut steps = self.round(way, effect, staging, true);
        if let Some(cue) = way.unless.as_ref().filter(|_| way.cues.is_empty()) {
            steps.extend(self.give(cue, staging).into_iter().chain([wait(1.0)]));
        }
        steps.extend(way.cues.iter().chain(&way.unless).filter_map(take_back));
        let again = self.round(way, effect, Staging { restarts: false, ..staging }, false);
        let pauses: &[f64] = if way.cues.is_empty() { &[60.0, 12.0, 1.0] } else { &[3.0] };
        let with_pause = |&seconds: &f64| {
            let steps = [steps.clone(), vec![wait(seconds)], again.clone()].concat();
            keys(&before(way, effect, staging), None, &steps)
        };
        let can_persist = way.in_loop.is_some() && effect.deed != Deed::Stops;
        if can_persist { pauses.iter().map(with_pause).collect() } else { Vec::new() }
    }

    /// With all cues but the last, the effect must not come. The longest watch is first.
    pub fn only(&self, way: &Way, effect: &Effect, staging: Staging) -> Vec<String> {
        let (mut sprite, mut never) = (effect.sprite.as_deref(), test(effect, true));
        let (mut scene, mut cues) = (before(way, effect, staging), way.cues.clone());
        let last = cues.pop();
        match (&last, sprite, &effect.name) {
            (None, Some(own), Some(goal)) if effect.deed == Deed::Approaches => {
                // Close by, it may overshoot.
                never = format!("distance_to.{} = {{ above = 150, change.above = 0 }}", text(goal));
                scene = vec![put(own, APART[0]), put(goal, APART[1])];
            }
            (None | Some(Cue::Edge(_)), ..) => return Vec::new(),
            _ if self.comes_anyway(way, effect) => return Vec::new(),
            (Some(Cue::Answer(_)), ..) => cues.push(Cue::Answer(ANY_ANSWER.to_owned())),
            // A pupil's sprites may well meet by themselves.
            (Some(cue @ (Cue::Hover(one) | Cue::Touch(one, _) | Cue::Colour(one, _))), ..) => {
                let own = *sprite.get_or_insert(one.as_str());
                let other = match cue {
                    Cue::Touch(_, other) | Cue::Colour(_, other) if own == one => other.as_str(),
                    Cue::Hover(_) if own == one => "mouse",
                    Cue::Touch(_, other) if own == other => one.as_str(),
                    _ => return Vec::new(),
                };
                never += &format!(", not_touching = {}", text(other));
            }
            _ => {}
        }
        let steps: Vec<_> = cues.iter().flat_map(|cue| self.give(cue, staging)).collect();
        let steps = [3.0, 1.0].map(|seconds| [steps.clone(), vec![wait(seconds)]].concat());
        steps.map(|steps| keys(&scene, Some(table(sprite, &never)), &steps)).into()
    }

    /// One time of giving the cues, and waiting for the effect.
    fn round(&self, way: &Way, effect: &Effect, staging: Staging, is_first: bool) -> Vec<String> {
        let mut steps =
            Vec::from_iter((is_first && !way.cues.is_empty()).then(|| wait(staging.lead)));
        let [own, others] = if is_first { APART } else { [APART[1], APART[0]] };
        let has_goal = matches!(effect.deed, Deed::Approaches | Deed::Faces);
        let moves = has_goal || matches!(effect.deed, Deed::Position | Deed::X | Deed::Y);
        // By the second time, it may have run into the edge.
        if let Some(sprite) = effect.sprite.as_ref().filter(|_| has_goal || moves && !is_first) {
            steps.extend(self.until_seen(sprite));
            steps.extend(staging.is_apart.then(|| put(sprite, own)));
        }
        let goal =
            effect.name.as_ref().map_or(Move::Point(others).to_string(), |it| put(it, others));
        steps.extend(has_goal.then_some(goal));
        steps.extend(way.cues.iter().flat_map(|cue| self.give(cue, staging)));
        let is_put =
            matches!(way.cues.last(), Some(Cue::Touch(..) | Cue::Edge(_) | Cue::Colour(..)));
        if staging.restarts {
            steps.push(Move::GreenFlag(1).to_string());
        } else if moves && is_put || way.cues.is_empty() && (has_goal || !is_first) {
            steps.push(MARK.to_owned());
        }
        let limit = staging.max_frames.map(|it| format!(", max_frames = {it}")).unwrap_or_default();
        let condition = table(effect.sprite.as_deref(), &test(effect, is_first));
        steps.push(format!("{{ wait_until = {condition}{limit} }}"));
        steps
    }

    fn give(&self, cue: &Cue, staging: Staging) -> Vec<String> {
        let step = match cue {
            Cue::Key(key) => Move::Hold(Held::Key(key.clone())).to_string(),
            Cue::MouseDown => Move::Hold(Held::Mouse).to_string(),
            Cue::Click(it) => {
                Move::Click(it.clone().map_or(Spot::Point(CORNER), Spot::Sprite)).to_string()
            }
            Cue::Hover(sprite) => Move::PointAt(sprite.clone()).to_string(),
            Cue::Touch(sprite, other) => {
                Move::Put { sprite: sprite.clone(), at: Spot::Sprite(other.clone()) }.to_string()
            }
            Cue::Edge(sprite) => put(sprite, EDGE),
            Cue::Colour(sprite, _) => {
                let spots = self.spots.iter().find(|it| it.0 == cue);
                put(sprite, spots.map_or(CORNER, |it| it.1[usize::from(!staging.is_apart)]))
            }
            Cue::Answer(answer) => Move::Answer(answer.clone()).to_string(),
            Cue::Reaches(variable, value) => set(variable, value + staging.offset),
        };
        let sprites = match cue {
            Cue::Touch(sprite, other) => vec![sprite, other],
            Cue::Click(Some(it)) | Cue::Hover(it) | Cue::Edge(it) | Cue::Colour(it, _) => vec![it],
            _ => Vec::new(),
        };
        sprites.into_iter().flat_map(|it| self.until_seen(it)).chain([step]).collect()
    }

    /// For a sprite that comes and goes: the key that brings it, if one does, and a wait.
    fn until_seen(&self, sprite: &str) -> Vec<String> {
        let mut targets = self.model.file().project().targets.iter();
        if !targets.any(|it| it.name == sprite && can_show(it)) {
            return Vec::new();
        }
        let is_entrance = |effect: &Effect| {
            let appears = matches!(effect.deed, Deed::Clones | Deed::Visible);
            appears && effect.trend == Trend::Up && effect.sprite.as_deref() == Some(sprite)
        };
        let entrance = self.behaviours.iter().find(|it| it.effects.iter().any(is_entrance));
        let cues = entrance.into_iter().flat_map(|it| &it.way.cues);
        let cues = cues.filter(|it| matches!(it, Cue::Key(_) | Cue::MouseDown | Cue::Reaches(..)));
        let wait = format!("{{ wait_until = {} }}", table(Some(sprite), "visible = true"));
        cues.flat_map(|cue| self.give(cue, USUAL)).chain([wait]).collect()
    }
}

/// Where the sprite touches a colour, and not just barely: in its middle, and further out.
fn spots_of(model: &Runner, way: &Way, sprite: &str, colour: &str) -> Option<[[f64; 2]; 2]> {
    let mut session = Session::with(model, 1).ok()?;
    session.wait(1).ok()?;
    // What a key starts may change the sprite's shape before it senses.
    if let Some(Cue::Key(key)) = way.cues.first() {
        session.press(key).and_then(|()| session.wait(40)).ok()?;
    }
    let mut touches = |at| {
        let put = session.put(sprite, &Spot::Point(at));
        put.and_then(|()| session.is_touching(sprite, colour)).unwrap_or(false)
    };
    let line = |end: i32| (-end..=end).step_by(GRID).map(f64::from);
    let mut hits: Vec<_> = line(240).flat_map(|x| line(180).map(move |y| [x, y])).collect();
    hits.retain(|&[x, y]| [0.0, 4.0, -4.0].iter().all(|by| touches([x + by, y + by])));
    let remoteness = |[x, y]: [f64; 2]| hits.iter().map(move |it| (it[0] - x).hypot(it[1] - y));
    let mut sorted = hits.clone();
    sorted.sort_by_cached_key(|&at| remoteness(at).sum::<f64>() as u64);
    Some([*sorted.first()?, sorted[sorted.len() / 2]])
}

fn before(way: &Way, effect: &Effect, staging: Staging) -> Vec<String> {
    match (way.cues.last().or(way.unless.as_ref()), &effect.deed) {
        (_, Deed::Zeroes | Deed::Resets) => {
            effect.name.iter().map(|it| set(it, -1_000.0)).collect()
        }
        // It may end where it was saved.
        (_, Deed::Draws) => effect.sprite.iter().map(|it| put(it, APART[0])).collect(),
        (Some(Cue::Touch(one, other)), _) if staging.is_apart => {
            vec![put(one, APART[0]), put(other, APART[1])]
        }
        _ => Vec::new(),
    }
}

fn take_back(cue: &Cue) -> Option<String> {
    Some(match cue {
        Cue::Key(key) => Move::Release(Held::Key(key.clone())).to_string(),
        Cue::MouseDown => Move::Release(Held::Mouse).to_string(),
        Cue::Hover(_) => Move::Point(CORNER).to_string(),
        Cue::Touch(sprite, _) | Cue::Edge(sprite) | Cue::Colour(sprite, _) => put(sprite, APART[0]),
        _ => return None,
    })
}

/// The keys of a condition, but for its sprite.
fn test(effect: &Effect, is_first: bool) -> String {
    const MOVES: &str = "any_of = [{ x.change.not = 0 }, { y.change.not = 0 }]";
    let name = text(effect.name.as_deref().unwrap_or("mouse"));
    let change = match effect.trend {
        Trend::Up => "change.above = 0",
        Trend::Down => "change.below = 0",
        Trend::Any => "change.not = 0",
    };
    match effect.deed {
        Deed::Position => MOVES.to_owned(),
        Deed::X | Deed::Y | Deed::Direction | Deed::Size | Deed::Visible | Deed::Clones => {
            format!("{:?}.{change}", effect.deed).to_lowercase()
        }
        Deed::Costume => format!("costume_number.{change}"),
        Deed::Look => format!("effects.{name}.{change}"),
        Deed::Variable => format!("variables.{name}.{change}"),
        Deed::Approaches => format!("distance_to.{name}.change.below = 0"),
        Deed::Faces => format!("direction.{} = 0", if is_first { "below" } else { "above" }),
        Deed::Wears => format!("costume = {name}"),
        Deed::Backdrop => format!("backdrop = {name}"),
        Deed::Speaks => "said.matches = \".\"".to_owned(),
        Deed::Echoes => format!("said.contains = {name}"),
        Deed::Asks => "question.matches = \"\"".to_owned(),
        Deed::Plays => format!("played = {name}"),
        // No condition reads the pen's marks.
        Deed::Draws => {
            let pen = "[{ has.blocks.pen_penDown = 1 }, { has.blocks.pen_stamp = 1 }]";
            format!("x.{change}, any_of = {pen}")
        }
        Deed::Stops => "running = false".to_owned(),
        Deed::Zeroes => format!("variables.{name} = 0"),
        Deed::Resets => format!("variables.{name}.above = -500"),
    }
}

fn table(sprite: Option<&str>, test: &str) -> String {
    let sprite = sprite.map(|name| format!("sprite = {}, ", text(name))).unwrap_or_default();
    format!("{{ {sprite}{test} }}")
}

fn keys(before: &[String], never: Option<String>, steps: &[String]) -> String {
    let before = (!before.is_empty()).then(|| format!("before = [{}]\n", before.join(", ")));
    let never = never.map(|it| format!("never = {it}\n"));
    let remark = |step: &str| if step == MARK { "  # Changes count from here." } else { "" };
    let steps: String =
        steps.iter().flat_map(|step| ["  ", step, ",", remark(step), "\n"]).collect();
    format!("{}{}steps = [\n{steps}]\n", before.unwrap_or_default(), never.unwrap_or_default())
}

fn text(text: &str) -> String {
    in_toml(&text.into())
}

fn put(sprite: &str, at: [f64; 2]) -> String {
    Move::Put { sprite: sprite.to_owned(), at: Spot::Point(at) }.to_string()
}

fn set(variable: &str, value: f64) -> String {
    format!("{{ set.{} = {} }}", text(variable), in_toml(&value.into()))
}

fn wait(seconds: f64) -> String {
    format!("{{ wait_seconds = {seconds} }}")
}
