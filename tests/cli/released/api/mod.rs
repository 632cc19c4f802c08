//! Every public item, with its signature, fields, variants and traits. It only has to compile.

macro_rules! fields {
    ($owner:ident { $($field:ident: $type:ty),* }) => {
        fn fields(it: $owner) { $(let _: $type = it.$field;)* }
    };
}

mod builder;
mod catalogue;
mod cube;
mod cube_game;
mod lint;
mod media;
mod model;
mod sb3;
mod scenario;
mod snake;
mod snake_game;
mod verify;
