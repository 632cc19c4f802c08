//! The table of blocks as typed Rust.

use scratchproof_sb3::catalogue::Opcode;

use super::expr::operand;
use super::{
    Arg, Bool, Colour, DatePart, Drum, Effect, Expr, Instrument, Int, Is, Message, Num, Numeric,
    PenParameter, RotationStyle, Script, SoundEffect, Target, Text, Type, Value, Var,
};
use crate::ir::tree::Node;
use crate::palette::blocks;

macro_rules! summary {
    () => { "Scratch's block of this name." };
    ($($line:literal)+) => { concat!($($line, "\n"),+) };
}

macro_rules! parameter {
    (Choice<$menu:ident>) => { $menu };
    (Any) => { impl Value };
    (Rounded) => { impl Is<Int> };
    (Sprite) => { Target<'_> };
    (Message) => { Message };
    (Draggable) => { bool };
    ($kind:ident) => { impl Is<$kind> };
}

/// The value that goes in the slot.
macro_rules! argument {
    (Choice $value:ident) => {
        $value.choice()
    };
    (Rounded $value:ident) => {
        Expr::<Int>::block(Opcode::Round, [operand($value)])
    };
    (Sprite $value:ident) => {
        $value.menu()
    };
    (Message $value:ident) => {
        Expr::<Text>::leaf(Node::Message($value.id))
    };
    (Draggable $value:ident) => {
        if $value { "draggable" } else { "not draggable" }
    };
    ($kind:ident $value:ident) => {
        $value.expr()
    };
}

macro_rules! commands {
    ($(#[$heading:meta])* {$(
        $(#[doc = $doc:literal])* $name:ident($($parameter:ident: $kind:ident $(<$menu:ident>)?),*)
            = $opcode:ident[$($operand:tt),*];
    )*}) => {
        $(#[$heading])*
        impl Script {$(
            #[doc = summary!($($doc)*)]
            #[track_caller]
            pub fn $name(&mut self, $($parameter: parameter!($kind $(<$menu>)?)),*) {
                $(let $parameter = argument!($kind $parameter);)*
                let operands = [$(self.place($operand)),*];
                self.command(Opcode::$opcode, operands);
            }
        )*}
    };
}

macro_rules! reporters {
    ({$(
        $(#[doc = $doc:literal])* $name:ident($($parameter:ident: $kind:ident $(<$menu:ident>)?),*)
            -> $result:ident = $opcode:ident[$($operand:tt),*];
    )*}) => {$(
        #[doc = summary!($($doc)*)]
        pub fn $name($($parameter: parameter!($kind $(<$menu>)?)),*) -> Expr<$result> {
            $(let $parameter = argument!($kind $parameter);)*
            Expr::block(Opcode::$opcode, [$(operand($operand)),*])
        }
    )*};
}

macro_rules! methods {
    (Any $rows:tt) => { methods!([T: Type] T $rows); };
    (Num $rows:tt) => { methods!([T: Numeric] T $rows); };
    ($kind:ident $rows:tt) => { methods!([] $kind $rows); };
    ([$($generic:tt)*] $kind:ident $rows:tt) => {
        impl<$($generic)*> Expr<$kind> { methods!($rows); }
        impl<$($generic)*> Var<$kind> { methods!($rows); }
        impl<$($generic)*> Arg<$kind> { methods!($rows); }
    };
    ({$(
        $(#[doc = $doc:literal])* $name:ident($receiver:ident: $own:ident $(, $parameter:ident: $kind:ident)*)
            -> $result:ident = $opcode:ident[$($operand:tt),*];
    )*}) => {$(
        #[doc = summary!($($doc)*)]
        pub fn $name(self, $($parameter: parameter!($kind)),*) -> Expr<$result> {
            let $receiver = self.expr();
            $(let $parameter = argument!($kind $parameter);)*
            Expr::block(Opcode::$opcode, [$(operand($operand)),*])
        }
    )*};
}

macro_rules! text_only {
    ($rows:tt) => {};
}

/// Each group is read by the macro of its name.
macro_rules! groups {
    ($($(#[$heading:meta])* $group:ident $(<$receiver:ident>)? { $($rows:tt)* })*) => {
        $($group! { $(#[$heading])* $($receiver)? { $($rows)* } })*
    };
}

blocks!(groups);

commands! {
    /// Messages whose names are computed. In text, `broadcast` takes those too.
    {
        /// `broadcast` of a message whose name is computed
        broadcast_named(name: Text) = Broadcast[name];
        /// `broadcast and wait` of a message whose name is computed
        broadcast_named_and_wait(name: Text) = BroadcastAndWait[name];
    }
}
