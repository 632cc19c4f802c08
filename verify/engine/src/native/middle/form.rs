//! The typed form itself. Operands are worked out from left to right.

use std::cmp::Ordering;

use super::outline::{Frame, Site};
use super::types::{Range, Type};
use crate::native::function::Function;
use crate::native::program::{Expression, Operation, Slot};
use crate::native::registers::Exit;
use crate::native::seen::{Kinds, Seen};
use crate::native::value::Value;

/// All that becomes one function of machine code. It starts at the first step.
pub struct Unit<'a> {
    pub steps: Vec<Step<'a>>,
    pub frames: Vec<Frame>,
    /// The slots that those take together.
    pub extent: usize,
}

#[derive(Debug)]
pub struct Step<'a> {
    /// Where the interpreter starts over if a guard fails.
    pub site: Site,
    pub effects: Vec<Effect<'a>>,
    pub next: Next<'a>,
    pub conduct: Conduct,
    /// The integers that only registers have here.
    pub unsaved: Vec<Slot>,
}

/// What a step does beside giving values.
#[derive(Debug, Default)]
pub struct Conduct {
    /// Whether starting over must put the random stream back.
    pub draws: bool,
    /// Whether it may allocate or take long, and so must look at the limits first.
    pub takes_effort: bool,
    /// Whether it calls code that may read variables.
    pub shows_memory: bool,
}

#[derive(Debug)]
pub enum Next<'a> {
    Go(Edge),
    /// Where to go if it is false, and if it is true.
    Branch(Term<'a>, [Edge; 2]),
    Return {
        is_stop: bool,
    },
    Leave(Exit),
}

impl Next<'_> {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Next::Go(edge) => std::slice::from_ref(edge),
            Next::Branch(_, edges) => edges,
            Next::Return { .. } | Next::Leave(_) => &[],
        }
    }
}

#[derive(Debug)]
pub struct Edge {
    pub to: usize,
    /// The copies that are held in a wider type there.
    pub widenings: Vec<(Slot, Type, Type)>,
}

#[derive(Debug)]
pub enum Effect<'a> {
    Evaluate(Term<'a>),
    /// Like `Evaluate`, ahead of a read. If it fails a guard, that read is shown the variable's value.
    Fetch(Slot, Term<'a>, &'a Seen),
    FetchList(Slot),
    /// Writes a variable, and holds a copy.
    Store(Slot, Term<'a>),
    /// These guard that the list has room or the position, and `Delete` that this is at an end.
    Push(ListAt, Term<'a>),
    Replace(ListAt, Term<'a>, Term<'a>),
    Delete(ListAt, Term<'a>),
    Clear(ListAt),
    /// Has the interpreter's code run an operation on these values.
    Command(&'a Operation, Vec<Term<'a>>),
    Count {
        block: usize,
        blocks_run: u64,
    },
    /// Counts a check of the warp slice, and yields at this site after the last.
    CheckSlice(Site),
    /// Counts a call outside warp.
    SpendWork,
    /// Guards that this routine has machine code, before anything is counted.
    FindCallee(Site),
    /// Runs that code.
    Call(Site),
}

#[derive(Clone, Copy, Debug)]
pub struct ListAt {
    pub slot: Slot,
    pub is_held: bool,
}

#[derive(Debug)]
pub struct Term<'a> {
    pub kind: Type,
    pub form: Form<'a>,
}

pub type Pair<'a> = Box<[Term<'a>; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Of whole numbers, it guards that nothing is left over.
    Divide,
    /// Rounds down. Only of whole numbers from 0 up.
    Quotient,
    Mod,
}

#[derive(Debug)]
pub enum Form<'a> {
    Constant(Value),
    Held(Slot),
    Load(Slot),
    /// Holds the result as the copy of a variable.
    Hold(Slot, Box<Term<'a>>),
    After(Vec<Effect<'a>>, Box<Term<'a>>),
    /// The same value in another type. It guards whatever the operand's type leaves open.
    Convert(Box<Term<'a>>),
    /// A float as a value, NaN included.
    Canonical(Box<Term<'a>>),
    /// A float as a position. One that is NaN, or too large, gives one that nothing has.
    Truncate(Box<Term<'a>>),
    /// Scratch's cast to a number or a truth, of an operand that has had these kinds.
    Cast(Box<Term<'a>>, Kinds),
    /// On two floats or two integers. With `minds_zero`, it guards that floats would not give -0.
    Arithmetic {
        operator: Operator,
        operands: Pair<'a>,
        minds_zero: bool,
    },
    Maths(&'a Function, Box<Term<'a>>),
    /// Whether the operands, which have had these kinds, are in this order.
    Compare(Ordering, Pair<'a>, [Kinds; 2]),
    And(Pair<'a>),
    Or(Pair<'a>),
    Not(Box<Term<'a>>),
    /// Unless it `may_miss`, it guards that the list has the position.
    Item {
        list: ListAt,
        position: Box<Term<'a>>,
        may_miss: bool,
    },
    LengthOfList(ListAt),
    /// Of a position and a text, which has had these kinds.
    Letter(Pair<'a>, Kinds),
    LengthOfText(Box<Term<'a>>, Kinds),
    /// If the right side has always been one letter, it `adds_letter`. The kinds are the result's.
    Join {
        sides: Pair<'a>,
        adds_letter: bool,
        kinds: Kinds,
    },
    /// A whole number from 0 to 9 as a letter.
    Digit(Box<Term<'a>>),
    Random(Pair<'a>),
    /// Has the interpreter's code run a reporter on these values.
    Report(&'a Expression, Vec<Term<'a>>),
    /// Whether the last call ended in `stop this script`.
    HasStopped,
}

impl<'a> Term<'a> {
    pub fn new(kind: Type, form: Form<'a>) -> Self {
        Term { kind, form }
    }

    pub fn constant(value: Value) -> Self {
        let kind = match Kinds::of(value) {
            kinds if kinds.is_within(Kinds::WHOLES) => {
                Type::Whole(Range::new(value.raw() as i64, value.raw() as i64))
            }
            kinds if kinds.is_within(Kinds::NUMBERS) => Type::Number,
            Kinds::BOOL => Type::Truth,
            _ => Type::Any,
        };
        Term::new(kind, Form::Constant(value))
    }

    pub fn as_constant(&self) -> Option<Value> {
        if let Form::Constant(value) = self.form { Some(value) } else { None }
    }

    pub fn to(self, kind: Type) -> Self {
        match (self.kind, kind, &self.form) {
            _ if self.kind == kind => self,
            (Type::Whole(_), Type::Number | Type::Any, Form::Constant(_))
            | (Type::Number | Type::Truth, Type::Any, Form::Constant(_))
            | (Type::Any, Type::Unchecked, Form::Load(_) | Form::Item { may_miss: false, .. }) => {
                Term { kind, ..self }
            }
            _ => Term::new(kind, Form::Convert(self.into())),
        }
    }

    /// For a number.
    pub fn into_float(self) -> Self {
        if self.kind == Type::Unchecked { self } else { self.to(Type::Number) }
    }

    pub fn is_finite(&self) -> bool {
        self.kind.range().is_some()
            || self.as_constant().is_some_and(|value| value.raw().is_finite())
    }

    pub fn checked(self) -> Self {
        if self.kind == Type::Unchecked { self.to(Type::Number) } else { self }
    }

    /// Guards that a whole number is in this range.
    pub fn within(self, range: Range) -> Self {
        match self.kind.range() {
            Some(known) => self.to(Type::Whole(known.shared(range).unwrap_or(range))),
            None => self,
        }
    }
}
