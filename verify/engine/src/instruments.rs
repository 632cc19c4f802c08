//! What judges may ask of every engine beyond [`Player`](super::Player): single clones, and parts of
//! the state at a cost that does not depend on the rest.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use scratchproof_sb3::catalogue::Opcode;
use serde::{Deserialize, Serialize};

use super::guess::{Doubt, Guess, Point};
use super::page::{self, Vm};
use super::watch::{Subscription, Tally};
use super::{Event, Sensor, State, TargetState};
use crate::{Result, Sb3, Scalar};
use scratchproof_stage::{Drawable, Stage};

/// The stage, a sprite or one of its clones.
#[derive(Clone, Copy, Serialize)]
pub struct Who<'a> {
    /// `None` for the stage.
    pub sprite: Option<&'a str>,
    /// As in [`Sighting::clone`].
    pub clone: Option<u64>,
}

impl<'a> Who<'a> {
    /// A sprite itself, or the stage for `None`.
    pub fn original(sprite: Option<&'a str>) -> Self {
        Who { sprite, clone: None }
    }
}

/// The targets that a [`Selection`] is about.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Targets<'a> {
    /// The stage, the sprites and the clones.
    All,
    /// A sprite and its clones.
    Copies(&'a str),
    /// Just this one.
    One(Who<'a>),
}

/// A part of a run's state. Poses always belong to it.
#[derive(Clone, Serialize)]
pub struct Selection<'a> {
    /// Whose poses and data.
    pub targets: Targets<'a>,
    /// The names of the variables, or `None` for all.
    pub variables: Option<&'a [&'a str]>,
    /// The names of the lists, or `None` for all.
    pub lists: Option<&'a [&'a str]>,
    /// The items of each list, from 0.
    pub items: Range<usize>,
    /// Texts in variables and lists are cut to this many UTF-16 units.
    pub letters: usize,
}

impl<'a> Selection<'a> {
    /// All that these targets hold.
    pub fn whole(targets: Targets<'a>) -> Self {
        let all = u32::MAX as usize;
        Selection { targets, variables: None, lists: None, items: 0..all, letters: all }
    }

    /// No variable and no list.
    pub fn poses(targets: Targets<'a>) -> Self {
        Selection { variables: Some(&[]), lists: Some(&[]), ..Selection::whole(targets) }
    }
}

/// What a [`Selection`] found.
#[derive(Clone, Deserialize)]
pub struct Snapshot {
    /// As in [`State`].
    pub frame: u64,
    /// As in [`State`].
    pub timer: f64,
    /// As in [`State`].
    pub answer: String,
    /// In the order of [`State::targets`].
    pub sightings: Vec<Sighting>,
}

impl From<Snapshot> for State {
    fn from(Snapshot { frame, timer, answer, sightings }: Snapshot) -> Self {
        let targets = sightings.into_iter().map(|sighting| sighting.state).collect();
        State { frame, timer, answer, targets }
    }
}

/// One target in a [`Snapshot`].
#[derive(Clone, Deserialize)]
pub struct Sighting {
    /// With the selected data only.
    pub state: TargetState,
    /// For a clone, a number that no other clone of the run gets.
    pub clone: Option<u64>,
    /// The whole length of each selected list.
    pub lengths: BTreeMap<String, usize>,
    /// As the block that sets it names it.
    pub rotation_style: Cow<'static, str>,
    /// How often it has been put somewhere, and where it was before the last time.
    pub last_move: Option<(u64, [Scalar; 2])>,
    /// Whether a player may drag it.
    pub is_draggable: bool,
    pub(super) drawable: Drawable,
}

impl Sighting {
    /// Its address for later questions.
    pub fn who(&self) -> Who<'_> {
        Who { sprite: (!self.state.is_stage).then_some(&self.state.name), clone: self.clone }
    }
}

/// A new value for a variable or a list.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Data {
    /// For a variable.
    Value(Scalar),
    /// For a list.
    Items(Vec<Scalar>),
}

/// What a tool does to the VM itself, past the page and its rules. No time passes.
#[derive(Clone, Copy)]
pub enum Act<'a> {
    /// Presses or releases a key, even while a question is open.
    Key(&'a str, bool),
    /// Puts the mouse at a point of the stage, with its button down or up. It drags nothing.
    Mouse([f64; 2], bool),
    /// Puts a sprite as near to a point as the fence allows. Its pen draws nothing.
    Place(&'a Sighting, [f64; 2]),
    /// Puts a sprite on another: at its position if their shapes then meet, and else so that they do.
    PlaceOn(&'a Sighting, &'a Sighting),
    /// Runs a command that only changes a target's look, with a value for each of its slots.
    Dress(&'a Sighting, Opcode, &'a [Scalar]),
    /// Sets what the microphone hears, from 0 to 100, or -1 for no microphone.
    Loudness(f64),
    /// Starts a target's scripts for a click, whatever covers it.
    Click(&'a Sighting),
    /// Clicks the stop sign.
    Stop,
    /// Starts the random stream of this seed.
    Seed(u64),
}

/// A block, as its target's index in the project and its id.
pub type BlockName = (usize, String);

/// Is given a stage, and the mouse's position in pixels of the canvas once that has moved.
pub type StageLook<'a> = &'a mut dyn FnMut(&mut Stage, Option<[f64; 2]>);

/// The part of every [`Player`](super::Player) that only our own judges use. Since it is not
/// exported to users, it also keeps them from implementing `Player`, which can so gain methods.
pub trait Instruments: Vm {
    /// The project that is running.
    fn file(&self) -> &Sb3;

    /// Reads a part of the state.
    fn snapshot(&mut self, selection: &Selection) -> Result<Snapshot>;

    /// Sets a variable or a list. It is an error if that target has none of this name.
    fn write(&mut self, who: Who, name: &str, data: Data) -> Result<()>;

    /// Whether one sprite or clone touches something, as its `touching` block would say.
    fn touches(&mut self, who: Who, sensor: &Sensor) -> Result<bool>;

    /// The first of these points of the stage at which a click would land on the target. The
    /// stage gets the clicks that no sprite takes.
    fn free_spot(&mut self, target: &Sighting, points: &[[f64; 2]]) -> Result<Option<[f64; 2]>> {
        page::free_spot(self, target, points)
    }

    /// Gives the next random blocks these results, in place of any that were fixed before.
    fn fix_draws(&mut self, results: &[f64]) -> Result<()>;

    /// Does something that no player could.
    fn meddle(&mut self, act: Act) -> Result<()> {
        page::meddle(self, act)
    }

    /// Changes what the run reports, from now on.
    fn subscribe(&mut self, change: &dyn Fn(&mut Subscription)) -> Result<()> {
        let mut subscription = Subscription::clone(&self.recorder().subscription);
        change(&mut subscription);
        if subscription == *self.recorder().subscription {
            return Ok(());
        }
        self.recorder().subscription = subscription.into();
        self.heed_subscription()
    }

    /// The events that no frame has brought: those of a frame that failed, and of tools since.
    fn take_events(&mut self) -> Vec<Event> {
        self.recorder().take_events()
    }

    /// The sums so far.
    fn tally(&mut self) -> Result<&mut Tally>;

    /// Lends out the stage, or an `earlier` copy of it, within the run's time limit.
    fn look_at_stage(&mut self, earlier: Option<&mut Stage>, look: StageLook) -> Result<()> {
        page::look_at_stage(self, earlier, look)
    }

    /// The means to search, if the engine has them.
    fn steering(&mut self) -> Option<&mut dyn Steering> {
        None
    }

    /// Where the frame that ended at a limit was: a command, and then each different call that it
    /// was inside of, innermost first. It is empty if the engine cannot tell.
    fn backtrace(&mut self) -> Vec<BlockName>;

    /// The CPU time that counts towards the run's limit so far.
    fn time_used(&self) -> Duration;

    /// Allows this much more CPU time from now, in place of what is left of the limit.
    fn allow_time(&mut self, time: Duration) {
        self.parts().2.allow(time);
    }
}

/// The results that a random block can give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawRange {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Whether only whole steps from `low` count.
    pub are_whole: bool,
}

impl DrawRange {
    /// Whether this is one of the results.
    pub fn has(&self, result: f64) -> bool {
        (self.low..=self.high).contains(&result)
            && (!self.are_whole || (result - self.low).fract() == 0.0)
    }
}

/// A random block whose result was not fixed, at which a frame was given up.
#[derive(Clone, Copy)]
pub struct OpenDraw {
    /// What it could give.
    pub range: DrawRange,
    /// Whether the result can make a difference to what is observed.
    pub counts: bool,
    /// As [`Steering::fingerprint`], with the place in the frame and the values in hand.
    pub fingerprint: u128,
    /// What was left of the script's warp slice, which the fingerprint leaves out.
    pub slice_left: i64,
}

/// What a search looks at after each frame, beside whether sprites show and scripts run.
#[derive(Clone, Default)]
pub struct Observed {
    /// Single variables, lists and poses, with those of the clones.
    pub subjects: Vec<crate::watch::Subject>,
    /// All variables and lists.
    pub data: bool,
    /// All poses.
    pub poses: bool,
    /// The words that are said.
    pub speech: bool,
    /// The pen's marks.
    pub pen: bool,
    /// Where the mouse is, for the search or for a block.
    pub mouse: bool,
}

/// What an exhaustive search needs.
pub trait Steering {
    /// From now on, fingerprints leave out what can make no difference to this.
    fn observe(&mut self, observed: &Observed, guess: &Guess);

    /// Between frames, makes the state stand for all that differ only in what the guess leaves out.
    fn generalise(&mut self, point: Point);

    /// What was wrong with the guess. The run has then failed, and nothing that it did counts.
    fn doubt(&self) -> Option<Doubt>;

    /// Makes a frame fail at the first random block whose result is not fixed.
    fn stop_at_draws(&mut self, stops: bool);

    /// Why the last frame failed, if it did so at a draw.
    fn open_draw(&self) -> Option<OpenDraw>;

    /// A hash of all that can affect what blocks do and what is seen in later frames, but for the
    /// random stream. Times count from now.
    fn fingerprint(&mut self) -> u128;

    /// About how much memory a copy of the run takes.
    fn footprint(&self) -> Footprint;
}

/// The bytes of a run.
#[derive(Clone, Default)]
pub struct Footprint {
    /// Those that each copy has for itself.
    pub own: usize,
    /// The address and size of each large part that copies share while none of them changes it.
    pub shared: Vec<(usize, usize)>,
}

impl Footprint {
    /// Those that a copy adds to one that has these parts.
    pub fn beside(&self, shared: &[(usize, usize)]) -> usize {
        self.own
            + self.shared.iter().filter(|it| !shared.contains(it)).map(|it| it.1).sum::<usize>()
    }
}
