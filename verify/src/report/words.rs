//! Causes, places and expectations in English.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Language;
use super::wording::{Wording, seconds};
use crate::Result;
use crate::results::{
    Bound, Cause, Expected, Fault, LastWrite, NameFault, Place, SelfCheckFault, Thing, Waypoint,
};
use crate::text::{grouped, joined, nearest, percent_in_words, quoted, quoted_list};

fn terminal() -> Wording<'static> {
    Language::terminal().wording(None)
}

worded!(Fault, |fault| fault.cause.to_string());
worded!(Cause, |it| terminal().cause(it));
worded!(NameFault, name_fault);
worded!(Expected, |it| terminal().expected(it));
worded!(LastWrite, last_write);
worded!(Thing, |thing| format!("{thing:?}").to_lowercase());
worded!(Place, |place| match place.in_source() {
    Some(line) => line,
    None => format!("{}, \"{}\", \"{}\"", place.sprite, place.script, place.block),
});
worded!(Waypoint, |waypoint| match waypoint {
    Waypoint::At(place) => format!("at {place}"),
    Waypoint::InLoop(place) => format!("in the loop at {place}"),
    Waypoint::CalledFrom(place) => format!("called from {place}"),
    Waypoint::More => "and so on".to_owned(),
});
worded!(Bound, |bound| match *bound {
    Bound::Exactly(figure) => grouped(figure),
    Bound::AtLeast(low) => format!("at least {}", grouped(low)),
    Bound::AtMost(high) => format!("at most {}", grouped(high)),
    Bound::Between(low, high) => format!("{} to {}", grouped(low), grouped(high)),
    Bound::About { middle, within } => format!("{} ± {}", grouped(middle), grouped(within)),
});

impl Place {
    pub(super) fn in_source(&self) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, self.line?))
    }
}

impl Cause {
    /// What was expected and what was seen, where there are two sides.
    pub fn sides(&self) -> Option<(String, String)> {
        match self {
            Cause::Mismatch(sides) => {
                Some((sides.0.to_string(), terminal().seen(&sides.1, &sides.0)))
            }
            Cause::Assertion { sides, .. } => sides.clone(),
            _ => None,
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (expected, seen) = self.sides().unzip();
        json!({ "message": self.to_string(), "expected": expected, "seen": seen }).serialize(to)
    }
}

impl Wording<'_> {
    /// Pupils' languages have only the messages that `plain_cause` comes here for.
    pub fn cause(self, cause: &Cause) -> String {
        match cause {
            Cause::Mismatch(sides) => {
                format!("expected {}; saw {}", sides.0, self.seen(&sides.1, &sides.0))
            }
            Cause::NoProject(sent) => self.no_project(sent),
            Cause::Assertion { message, .. }
            | Cause::Threw { message, .. }
            | Cause::FailedAssert(message) => message.clone(),
            Cause::Name(fault) => fault.to_string(),
            Cause::OutOfReach { sprite, gesture, is_hidden } => {
                let id = if *is_hidden { "cause-hidden" } else { "cause-covered" };
                say!(self, id, sprite, gesture = *gesture, who = self.name(Thing::Sprite, sprite))
            }
            Cause::Waited(awaited, frames) => {
                say!(self, format!("cause-waited-{awaited:?}"), frames, seconds = seconds(*frames))
            }
            Cause::SelfCheck(fault) => self_check(fault),
            Cause::Needs(check) => say!(self, "cause-needs", check = self.quoted(check)),
            Cause::TimeLimit(limit) => say!(self, "cause-time", seconds = limit.as_secs_f64()),
            Cause::NotRun => say!(self, "cause-not-run"),
            Cause::TooMuchSpeech(bytes) => say!(self, "cause-speech", mebibytes = bytes >> 20),
            Cause::TooMuchOutput(bytes) => say!(self, "cause-output", bytes),
            Cause::EndOfInput(frame) => say!(self, "cause-end-of-input", frame),
            Cause::Stopped(error, way) if way.is_empty() => error.to_string(),
            Cause::Stopped(error, way) => format!("{error}. It was {}", joined(way, "; ")),
            Cause::InFrame { frame, cause, may_be_endless } => {
                let id = if *may_be_endless { "cause-in-endless-run" } else { "cause-in-frame" };
                say!(self, id, frame, cause = self.cause(cause))
            }
            Cause::Frozen(at, frames) => say!(self, "cause-frozen", place = at.to_string(), frames),
            Cause::Other(error) => error.to_string(),
        }
    }
}

fn name_fault(fault: &NameFault) -> String {
    let about = |id: &str, thing: &Thing, name: &str, what: String| {
        tell!(id, thing = thing.to_string(), name = quoted(name), what)
    };
    match fault {
        NameFault::Unknown { thing, name, known } => {
            match nearest(name, known.iter().map(String::as_str)) {
                Some(near) => about("name-is-near", thing, name, quoted(near)),
                None if known.is_empty() => about("name-among-none", thing, name, String::new()),
                None => about("name-is-unknown", thing, name, quoted_list(known)),
            }
        }
        NameFault::NoSensor(fault) => tell!("name-is-no-sensor", fault = fault.to_string()),
        NameFault::StageIsNoSprite => tell!("name-is-stage"),
        NameFault::Alike { thing, name, both } => {
            about("name-is-alike", thing, name, joined(both.iter().map(|it| quoted(it)), " or "))
        }
        NameFault::SeveralOwners { thing, name } => about("name-owned", thing, name, String::new()),
        NameFault::SeveralFit { thing, name, found } => {
            about("name-fits-several", thing, name, quoted_list(found))
        }
        NameFault::Rivals { thing, both } => about("name-rival", thing, &both[0], quoted(&both[1])),
    }
}

fn self_check(fault: &SelfCheckFault) -> String {
    match fault {
        SelfCheckFault::BadPlan(text) => tell!("self-check-bad-plan", text = quoted(text)),
        SelfCheckFault::Failed(texts) => tell!("self-check-failed", texts = quoted_list(texts)),
        SelfCheckFault::Miscounted { plan, passes } => {
            tell!("self-check-miscounted", plan = plan.to_string(), passes)
        }
        SelfCheckFault::NothingChecked => tell!("self-check-empty"),
        SelfCheckFault::Unfinished { question, frames, has_begun } => {
            let why = match (question, frames) {
                (Some(question), _) => tell!("self-check-waits", question = quoted(question)),
                (None, Some(frames)) => tell!("self-check-ran-on", frames),
                (None, None) => tell!("self-check-ended"),
            };
            tell!(if *has_begun { "self-check-unfinished" } else { "self-check-not-begun" }, why)
        }
    }
}

pub(super) fn share(passed: usize, games: usize) -> String {
    let percent = percent_in_words(100.0 * passed as f64 / games as f64);
    format!("{} of {}, {percent}", grouped(passed), grouped(games))
}

fn last_write(write: &LastWrite) -> String {
    let when = match (write.frame, &write.place) {
        (Some(frame), Some(place)) => format!("last in frame {frame}, at {place}"),
        (Some(0), None) => "last before the green flag, by a step of the check".to_owned(),
        (Some(frame), None) => format!("last after frame {frame}, by a step of the check"),
        (None, _) if write.is_in_clone => "not since the clone was made".to_owned(),
        (None, _) => "never; it is as the project was saved".to_owned(),
    };
    format!("{} {when}", quoted(&write.of))
}
