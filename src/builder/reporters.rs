//! Reporter blocks that belong to no handle. Those about a sprite mean the sprite that runs them.

use scratchproof_sb3::catalogue::Opcode;

use super::expr::{Operand, operand};
use super::{Bool, Colour, DatePart, Expr, Int, Is, Num, Property, Target, Text, Type, Value, Var};
use crate::ir::tree::Node;

macro_rules! reporters {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident: $type:ty),*) -> $output:ty = $opcode:ident[$($operand:expr),*];)*) => {$(
        $(#[$doc])*
        pub fn $name($($parameter: $type),*) -> Expr<$output> {
            Expr::block(Opcode::$opcode, [$(operand($operand)),*])
        }
    )*};
}

reporters! {
    /// `x position`
    x_position() -> Num = XPosition[];
    /// `y position`
    y_position() -> Num = YPosition[];
    /// `direction`, in degrees clockwise from up
    direction() -> Num = Direction[];
    /// `costume number`, from 1
    costume_number() -> Int = CostumeNumberName["number"];
    /// `costume name`
    costume_name() -> Text = CostumeNumberName["name"];
    /// `backdrop number`, from 1
    backdrop_number() -> Int = BackdropNumberName["number"];
    /// `backdrop name`
    backdrop_name() -> Text = BackdropNumberName["name"];
    /// `size`, in percent
    size() -> Int = Size[];
    /// `volume`, from 0 to 100
    volume() -> Num = Volume[];
    /// `tempo`, in beats a minute
    tempo() -> Num = Tempo[];
    /// `touching` a sprite or one of its clones
    touching(sprite: Target<'_>) -> Bool = Touching[sprite.menu()];
    /// `touching edge`
    touching_edge() -> Bool = Touching["_edge_"];
    /// `touching mouse-pointer`
    touching_mouse() -> Bool = Touching["_mouse_"];
    /// `touching color`
    touching_colour(colour: impl Is<Colour>) -> Bool = TouchingColour[colour];
    /// `color is touching`: whether this sprite's `own` colour lies over `other`
    colour_touching(own: impl Is<Colour>, other: impl Is<Colour>) -> Bool = ColourTouchingColour[own, other];
    /// `distance to` a sprite
    distance_to(sprite: Target<'_>) -> Num = DistanceTo[sprite.menu()];
    /// `distance to mouse-pointer`
    distance_to_mouse() -> Num = DistanceTo["_mouse_"];
    /// `answer` to the last question
    answer() -> Text = Answer[];
    /// `key pressed`, for a letter, a digit, `space`, `up arrow` and the like, or `any`
    key_pressed(key: impl Is<Text>) -> Bool = KeyPressed[key];
    /// `mouse down`
    mouse_down() -> Bool = MouseDown[];
    /// `mouse x`
    mouse_x() -> Int = MouseX[];
    /// `mouse y`
    mouse_y() -> Int = MouseY[];
    /// `loudness`, from 0 to 100, or -1 with no microphone
    loudness() -> Num = Loudness[];
    /// `timer`, in seconds; it advances once a frame
    timer() -> Num = Timer[];
    /// `current` year, month and so on
    current(part: DatePart) -> Int = Current[part.choice()];
    /// `days since 2000`
    days_since_2000() -> Num = DaysSince2000[];
    /// `online`
    online() -> Bool = Online[];
    /// `username`, which is empty for a visitor who is not signed in
    username() -> Text = Username[];
    /// `join`: two values of any type, as one text. [`join!`](crate::join!) takes more.
    join(first: impl Value, second: impl Value) -> Text = Join[first, second];
}

/// `pick random`: a whole number from `from` to `to`, both included. It is picked afresh wherever
/// it is placed.
#[track_caller]
pub fn random(from: impl Is<Int>, to: impl Is<Int>) -> Expr<Int> {
    Expr::<Int>::block(Opcode::Random, [operand(from), operand(to)]).with_effect(None)
}

/// `pick random`: any number from 0 up to 1. It is picked afresh wherever it is placed.
#[track_caller]
pub fn random_fraction() -> Expr<Num> {
    Expr::<Num>::block(Opcode::Random, [operand(0), operand("1.0")]).with_effect(None)
}

/// Two or more values of any types, as one text.
///
/// ```
/// # use scratchproof::prelude::*;
/// fn report(s: &mut Script, score: Var<Int>, lives: Var<Int>) {
///     s.say(join!("Score: ", score, ", lives: ", lives));
/// }
/// ```
#[macro_export]
macro_rules! join {
    ($first:expr, $second:expr $(,)?) => {
        $crate::reporters::join($first, $second)
    };
    ($first:expr, $second:expr, $($rest:expr),+ $(,)?) => {
        $crate::reporters::join($first, $crate::join!($second, $($rest),+))
    };
}

/// The `of` block, through which any script reads another sprite. It sees the original, not a clone.
impl Target<'_> {
    /// A number such as its x position. For the stage, a costume is a backdrop.
    pub fn property(self, property: Property) -> Expr<Num> {
        self.of(self.spelled(property.choice()))
    }

    /// The name of its costume or backdrop.
    pub fn costume_name(self) -> Expr<Text> {
        self.of(self.spelled("costume name"))
    }

    /// One of its own variables.
    pub fn read<T: Type>(self, variable: Var<T>) -> Expr<T> {
        self.of(Node::Variable(variable.id).into()).stored()
    }

    fn of<T: Type>(self, property: Operand) -> Expr<T> {
        Expr::block(Opcode::PropertyOf, [property, operand(self.menu())])
    }

    fn spelled(self, property: &str) -> Operand {
        let is_stage = self.project.program().is_stage(self.id);
        operand(if is_stage {
            property.replace("costume", "backdrop")
        } else {
            property.to_owned()
        })
    }

    pub(super) fn menu(self) -> Expr<Text> {
        Expr::leaf(Node::Target(self.id))
    }
}
