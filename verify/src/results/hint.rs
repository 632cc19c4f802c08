//! Likely bugs, and broken copies that the checks let through.

use scratchproof_engine::instruments::BlockName;
use serde::Serialize;
use strum::IntoStaticStr;

use super::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub bug: Bug,
    pub place: Place,
    pub block: BlockName,
}

/// Those with a text have the name of the message, variable or backdrop.
#[derive(Clone, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Bug {
    SensingWithoutLoop,
    MessageNeverSent(String),
    MessageNeverReceived(String),
    CloneNeverMade,
    AnswerWithoutAsk,
    ComparesConstants,
    NameAsText(String),
    SpeechCutOff,
    EmptyCondition,
    EmptyBody,
    HiddenForGood,
    NeverReset(String),
    NoHat,
    LoopEndsAtOnce,
    ForeverInLoop,
    EndlessRecursion,
    InputOutsideBlock(String),
    BackdropNeverShown(String),
    ForeverInIf,
    SensingInterrupted,
    KeySetsPosition,
    NeverSeen,
    WrongKindOfBlock,
    InputNamedTwice,
    BlockDefinedTwice,
    CallNeverReturns,
    DeleteWithoutClone,
    PenNeverDown,
    PenNeverErased,
    ChoiceMissing,
    ValueSkipped,
    ClonesMultiply,
}

impl Bug {
    /// The variant's name. People silence hints by these, so they stay.
    pub fn rule(&self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Mutants {
    pub total: usize,
    pub caught: usize,
    pub survivors: Vec<Survivor>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Survivor {
    pub place: Place,
    pub change: Change,
}

/// What is done to one command, or to a reporter in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Removed,
    /// A loop's or an `if`'s blocks run just once.
    Unwrapped,
    /// By opcode.
    Swapped {
        from: &'static str,
        to: &'static str,
    },
    Number {
        from: f64,
        to: f64,
    },
}
