//! `scratchproof`

use std::fmt::Display;
use std::panic::Location;
use std::path::Path;

use scratchproof::sb3::Sb3;
use scratchproof::{Arg, Asset, Bool, Branches, BuildError, Colour, CustomBlock, DatePart, Drum,
    Effect, Expr, Fits, Instrument, Int, Is, List, Literal, Message, Mistake, Monitor, Monitored,
    Num, Numeric, PenParameter, Project, Property, Records, Returns, RotationStyle, Script,
    SoundEffect, Target, Text, Type, Types, Value, Values, Var};

macro_rules! operators {
    ($($name:ident: $holder:ident),*) => {$(
        fn $name(int: fn() -> $holder<Int>, num: fn() -> $holder<Num>, text: fn() -> $holder<Text>, flag: fn() -> $holder<Bool>) {
            let _: [Expr<Int>; 6] = [int() + 1, int() - int(), 2_i32 * int(), int() % 2, -int(), int().abs()];
            let _: [Expr<Int>; 4] = [num().floor(), num().ceil(), num().round(), num().div_floor(2)];
            let _: [Expr<Int>; 4] = [int().min(1), int().max(int()), text().len(), flag().int()];
            let _: [Expr<Num>; 5] = [int() / 2, int() + 0.5, 0.5_f64 * int(), int().num(), text().number()];
            let _: [Expr<Num>; 5] = [num().sqrt(), num().ln(), num().log10(), num().exp(), num().exp10()];
            let _: [Expr<Num>; 6] = [num().sin(), num().cos(), num().tan(), num().asin(), num().acos(), num().atan()];
            let _: [Expr<Bool>; 6] = [int().eq(1), int().ne(1), int().lt(1), int().gt(1), int().le(1), int().ge(1)];
            let _: [Expr<Bool>; 6] = [text().eq(""), text().ne(""), text().lt(""), text().gt(""), text().le(""), text().ge("")];
            let _: [Expr<Bool>; 5] = [flag().eq(true), flag().ne(true), flag().and(true), flag().or(true), !flag()];
            let _: [Expr<Bool>; 2] = [text().is_empty(), text().contains("a")];
            let _: [Expr<Text>; 2] = [int().text(), text().letter(1)];
            let _: Expr<Colour> = int().colour();
        }
    )*};
}
operators!(of_expressions: Expr, of_variables: Var, of_arguments: Arg);

fn expr<V: Value>(value: V) -> Expr<V::Type> { value.expr() }
fn literals() where i32: Literal, f64: Literal, bool: Literal, &'static str: Literal, String: Literal, Colour: Literal, Int: Fits<Num> {}

mod prelude {
    use scratchproof::prelude::{Arg, Asset, Bool, Branches, BuildError, Colour, CustomBlock, DatePart,
        Drum, Effect, Expr, Fits, Instrument, Int, Is, List, Literal, Message, Monitor, Monitored, Num,
        Numeric, PenParameter, Project, Property, Records, Returns, RotationStyle, Sb3, Script,
        SoundEffect, Target, Text, Type, Types, Value, Values, Var, answer, backdrop_name,
        backdrop_number, colour_touching, costume_name, costume_number, current, days_since_2000,
        direction, distance_to, distance_to_mouse, join, key_pressed, loudness, mouse_down, mouse_x,
        mouse_y, online, random, random_fraction, reporters, size, tempo, timer, touching,
        touching_colour, touching_edge, touching_mouse, username, volume, x_position, y_position};
}

mod reporter_items {
    use super::*;
    fn x_position() -> Expr<Num> { scratchproof::reporters::x_position() }
    fn y_position() -> Expr<Num> { scratchproof::reporters::y_position() }
    fn direction() -> Expr<Num> { scratchproof::reporters::direction() }
    fn costume_number() -> Expr<Int> { scratchproof::reporters::costume_number() }
    fn costume_name() -> Expr<Text> { scratchproof::reporters::costume_name() }
    fn backdrop_number() -> Expr<Int> { scratchproof::reporters::backdrop_number() }
    fn backdrop_name() -> Expr<Text> { scratchproof::reporters::backdrop_name() }
    fn size() -> Expr<Int> { scratchproof::reporters::size() }
    fn volume() -> Expr<Num> { scratchproof::reporters::volume() }
    fn tempo() -> Expr<Num> { scratchproof::reporters::tempo() }
    fn touching(sprite: Target<'_>) -> Expr<Bool> { scratchproof::reporters::touching(sprite) }
    fn touching_edge() -> Expr<Bool> { scratchproof::reporters::touching_edge() }
    fn touching_mouse() -> Expr<Bool> { scratchproof::reporters::touching_mouse() }
    fn touching_colour(colour: impl Is<Colour>) -> Expr<Bool> { scratchproof::reporters::touching_colour(colour) }
    fn colour_touching(own: impl Is<Colour>, other: impl Is<Colour>) -> Expr<Bool> { scratchproof::reporters::colour_touching(own, other) }
    fn distance_to(sprite: Target<'_>) -> Expr<Num> { scratchproof::reporters::distance_to(sprite) }
    fn distance_to_mouse() -> Expr<Num> { scratchproof::reporters::distance_to_mouse() }
    fn answer() -> Expr<Text> { scratchproof::reporters::answer() }
    fn key_pressed(key: impl Is<Text>) -> Expr<Bool> { scratchproof::reporters::key_pressed(key) }
    fn mouse_down() -> Expr<Bool> { scratchproof::reporters::mouse_down() }
    fn mouse_x() -> Expr<Int> { scratchproof::reporters::mouse_x() }
    fn mouse_y() -> Expr<Int> { scratchproof::reporters::mouse_y() }
    fn loudness() -> Expr<Num> { scratchproof::reporters::loudness() }
    fn timer() -> Expr<Num> { scratchproof::reporters::timer() }
    fn current(part: DatePart) -> Expr<Int> { scratchproof::reporters::current(part) }
    fn days_since_2000() -> Expr<Num> { scratchproof::reporters::days_since_2000() }
    fn online() -> Expr<Bool> { scratchproof::reporters::online() }
    fn username() -> Expr<Text> { scratchproof::reporters::username() }
    fn random(from: impl Is<Int>, to: impl Is<Int>) -> Expr<Int> { scratchproof::reporters::random(from, to) }
    fn random_fraction() -> Expr<Num> { scratchproof::reporters::random_fraction() }
    fn join(first: impl Value, second: impl Value) -> Expr<Text> { scratchproof::reporters::join(first, second) }
}

mod asset_items {
    use super::*;
    fn traits() where Asset: Clone + std::fmt::Debug {}
    fn file(path: impl AsRef<Path>) -> Asset { Asset::file(path) }
    fn bytes(bytes: impl AsRef<[u8]>) -> Asset { Asset::bytes(bytes) }
    fn svg_template(template: &str, values: &[(&str, &dyn Display)]) -> Asset { Asset::svg_template(template, values) }
    fn centre(it: Asset, x: impl Into<f64>, y: impl Into<f64>) -> Asset { it.centre(x, y) }
}

mod build_error_items {
    use super::*;
    fn traits() where BuildError: Clone + PartialEq + Eq + std::fmt::Display + std::fmt::Debug {}
    fn mistakes(it: &BuildError) -> &[Mistake] { it.mistakes() }
}

mod mistake_items {
    use super::*;
    fn traits() where Mistake: Clone + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::fmt::Display {}
    fn location(it: &Mistake) -> &'static Location<'static> { it.location() }
    fn message(it: &Mistake) -> &str { it.message() }
    fn hint(it: &Mistake) -> &str { it.hint() }
}

mod project_items {
    use super::*;
    fn traits() where Project: std::fmt::Debug + Default {}
    fn monitor<M: Monitored>(it: &Project, shown: M, monitor: Monitor) { it.monitor(shown, monitor) }
    fn new() -> Project { Project::new() }
    fn optimise(it: Project, optimise: bool) -> Project { it.optimise(optimise) }
    fn upload_limits(it: Project, upload_limits: bool) -> Project { it.upload_limits(upload_limits) }
    fn stage(it: &Project) -> Target<'_> { it.stage() }
    fn sprite<'s>(it: &'s Project, name: &str) -> Target<'s> { it.sprite(name) }
    fn message(it: &Project, name: &str) -> Message { it.message(name) }
    fn build(it: &Project) -> Result<Sb3, BuildError> { it.build() }
}

mod target_items {
    use super::*;
    fn traits() where Target<'static>: Clone + Copy + std::fmt::Debug {}
    fn costume<'s>(it: Target<'s>, name: &str, asset: Asset) -> Target<'s> { it.costume(name, asset) }
    fn sound<'s>(it: Target<'s>, name: &str, asset: Asset) -> Target<'s> { it.sound(name, asset) }
    fn art_from_project<'s>(it: Target<'s>, path: impl AsRef<Path>, sprite: &str) -> Target<'s> { it.art_from_project(path, sprite) }
    fn art_from_sprite(it: Target<'_>, path: impl AsRef<Path>) -> Target<'_> { it.art_from_sprite(path) }
    fn block<P: Types>(it: Target<'_>, label: &str, body: impl FnOnce(&mut Script, P::Args)) -> CustomBlock<P> { it.block(label, body) }
    fn declare<P: Types, R: Types>(it: Target<'_>, label: &str) -> CustomBlock<P, R> { it.declare(label) }
    fn define<P: Types, R, V: Returns<R>>(it: Target<'_>, block: CustomBlock<P, R>, body: impl FnOnce(&mut Script, P::Args) -> V) { it.define(block, body) }
    fn when_flag_clicked(it: Target<'_>, body: impl FnOnce(&mut Script)) { it.when_flag_clicked(body) }
    fn when_key_pressed(it: Target<'_>, key: &str, body: impl FnOnce(&mut Script)) { it.when_key_pressed(key, body) }
    fn when_clicked(it: Target<'_>, body: impl FnOnce(&mut Script)) { it.when_clicked(body) }
    fn when_backdrop_switches_to(it: Target<'_>, backdrop: &str, body: impl FnOnce(&mut Script)) { it.when_backdrop_switches_to(backdrop, body) }
    fn when_timer_above(it: Target<'_>, seconds: impl Is<Num>, body: impl FnOnce(&mut Script)) { it.when_timer_above(seconds, body) }
    fn when_loudness_above(it: Target<'_>, loudness: impl Is<Num>, body: impl FnOnce(&mut Script)) { it.when_loudness_above(loudness, body) }
    fn when_received(it: Target<'_>, message: Message, body: impl FnOnce(&mut Script)) { it.when_received(message, body) }
    fn when_cloned(it: Target<'_>, body: impl FnOnce(&mut Script)) { it.when_cloned(body) }
    fn records<F: Types>(it: Target<'_>, name: &str, fields: &[&str]) -> Records<F> { it.records(name, fields) }
    fn property(it: Target<'_>, property: Property) -> Expr<Num> { it.property(property) }
    fn costume_name(it: Target<'_>) -> Expr<Text> { it.costume_name() }
    fn read<T: Type>(it: Target<'_>, variable: Var<T>) -> Expr<T> { it.read(variable) }
    fn variable<L: Literal>(it: Target<'_>, name: &str, saved: L) -> Var<L::Type> { it.variable(name, saved) }
    fn cloud_variable<L: Literal<Type: Numeric>>(it: Target<'_>, name: &str, saved: L) -> Var<L::Type> { it.cloud_variable(name, saved) }
    fn list<T: Type>(it: Target<'_>, name: &str) -> List<T> { it.list(name) }
    fn list_of<L: Literal>(it: Target<'_>, name: &str, items: impl IntoIterator<Item = L>) -> List<L::Type> { it.list_of(name, items) }
    fn comment<'s>(it: Target<'s>, text: &str) -> Target<'s> { it.comment(text) }
    fn at(it: Target<'_>, x: impl Into<f64>, y: impl Into<f64>) -> Target<'_> { it.at(x, y) }
    fn size(it: Target<'_>, percent: impl Into<f64>) -> Target<'_> { it.size(percent) }
    fn direction(it: Target<'_>, degrees: impl Into<f64>) -> Target<'_> { it.direction(degrees) }
    fn rotation_style(it: Target<'_>, style: RotationStyle) -> Target<'_> { it.rotation_style(style) }
    fn hidden(it: Target<'_>) -> Target<'_> { it.hidden() }
    fn draggable(it: Target<'_>) -> Target<'_> { it.draggable() }
}

mod script_items {
    use super::*;
    fn traits() where Script: std::fmt::Debug {}
    fn push_record<F: Types>(it: &mut Script, records: Records<F>, values: impl Values<F>) { it.push_record(records, values) }
    fn insert_record<F: Types>(it: &mut Script, records: Records<F>, position: impl Is<Int>, values: impl Values<F>) { it.insert_record(records, position, values) }
    fn replace_record<F: Types>(it: &mut Script, records: Records<F>, position: impl Is<Int>, values: impl Values<F>) { it.replace_record(records, position, values) }
    fn remove_record<F: Types>(it: &mut Script, records: Records<F>, position: impl Is<Int>) { it.remove_record(records, position) }
    fn clear_records<F: Types>(it: &mut Script, records: Records<F>) { it.clear_records(records) }
    fn if_<'s>(it: &'s mut Script, condition: impl Is<Bool>, body: impl FnOnce(&mut Script)) -> Branches<'s> { it.if_(condition, body) }
    fn repeat(it: &mut Script, times: impl Is<Int>, body: impl FnOnce(&mut Script)) { it.repeat(times, body) }
    fn forever(it: &mut Script, body: impl FnOnce(&mut Script)) { it.forever(body) }
    fn repeat_until(it: &mut Script, condition: impl Is<Bool>, body: impl FnOnce(&mut Script)) { it.repeat_until(condition, body) }
    fn while_(it: &mut Script, condition: impl Is<Bool>, body: impl FnOnce(&mut Script)) { it.while_(condition, body) }
    fn for_(it: &mut Script, name: &str, first: impl Is<Int>, last: impl Is<Int>, body: impl FnOnce(&mut Script, Arg<Int>)) { it.for_(name, first, last, body) }
    fn for_each<T: Type>(it: &mut Script, name: &str, list: List<T>, body: impl FnOnce(&mut Script, Arg<T>)) { it.for_each(name, list, body) }
    fn break_(it: &mut Script) { it.break_() }
    fn continue_(it: &mut Script) { it.continue_() }
    fn call<P: Types, R>(it: &mut Script, block: CustomBlock<P, R>, arguments: impl Values<P>) { it.call(block, arguments) }
    fn return_(it: &mut Script) { it.return_() }
    fn return_value<P, R: Type>(it: &mut Script, block: CustomBlock<P, R>, result: impl Is<R>) { it.return_value(block, result) }
    fn local<V: Value>(it: &mut Script, name: &str, value: V) -> Var<V::Type> { it.local(name, value) }
    fn set<T: Type>(it: &mut Script, variable: Var<T>, value: impl Is<T>) { it.set(variable, value) }
    fn change<T: Numeric>(it: &mut Script, variable: Var<T>, by: impl Is<T>) { it.change(variable, by) }
    fn push<T: Type>(it: &mut Script, list: List<T>, item: impl Is<T>) { it.push(list, item) }
    fn insert<T: Type>(it: &mut Script, list: List<T>, position: impl Is<Int>, item: impl Is<T>) { it.insert(list, position, item) }
    fn replace<T: Type>(it: &mut Script, list: List<T>, position: impl Is<Int>, item: impl Is<T>) { it.replace(list, position, item) }
    fn remove<T: Type>(it: &mut Script, list: List<T>, position: impl Is<Int>) { it.remove(list, position) }
    fn clear<T: Type>(it: &mut Script, list: List<T>) { it.clear(list) }
    fn show_monitor(it: &mut Script, shown: impl Monitored) { it.show_monitor(shown) }
    fn hide_monitor(it: &mut Script, shown: impl Monitored) { it.hide_monitor(shown) }
    fn comment(it: &mut Script, text: &str) { it.comment(text) }
    fn warp(it: &mut Script) { it.warp() }
    fn move_steps(it: &mut Script, steps: impl Is<Num>) { it.move_steps(steps) }
    fn turn_right(it: &mut Script, degrees: impl Is<Num>) { it.turn_right(degrees) }
    fn turn_left(it: &mut Script, degrees: impl Is<Num>) { it.turn_left(degrees) }
    fn go_to(it: &mut Script, x: impl Is<Num>, y: impl Is<Num>) { it.go_to(x, y) }
    fn go_to_sprite(it: &mut Script, sprite: Target<'_>) { it.go_to_sprite(sprite) }
    fn go_to_mouse(it: &mut Script) { it.go_to_mouse() }
    fn go_to_random(it: &mut Script) { it.go_to_random() }
    fn glide_to(it: &mut Script, seconds: impl Is<Num>, x: impl Is<Num>, y: impl Is<Num>) { it.glide_to(seconds, x, y) }
    fn glide_to_sprite(it: &mut Script, seconds: impl Is<Num>, sprite: Target<'_>) { it.glide_to_sprite(seconds, sprite) }
    fn glide_to_mouse(it: &mut Script, seconds: impl Is<Num>) { it.glide_to_mouse(seconds) }
    fn glide_to_random(it: &mut Script, seconds: impl Is<Num>) { it.glide_to_random(seconds) }
    fn point_in_direction(it: &mut Script, degrees: impl Is<Num>) { it.point_in_direction(degrees) }
    fn point_towards(it: &mut Script, sprite: Target<'_>) { it.point_towards(sprite) }
    fn point_towards_mouse(it: &mut Script) { it.point_towards_mouse() }
    fn change_x(it: &mut Script, by: impl Is<Num>) { it.change_x(by) }
    fn set_x(it: &mut Script, x: impl Is<Num>) { it.set_x(x) }
    fn change_y(it: &mut Script, by: impl Is<Num>) { it.change_y(by) }
    fn set_y(it: &mut Script, y: impl Is<Num>) { it.set_y(y) }
    fn bounce_on_edge(it: &mut Script) { it.bounce_on_edge() }
    fn set_rotation_style(it: &mut Script, style: RotationStyle) { it.set_rotation_style(style) }
    fn say(it: &mut Script, message: impl Value) { it.say(message) }
    fn say_for(it: &mut Script, message: impl Value, seconds: impl Is<Num>) { it.say_for(message, seconds) }
    fn think(it: &mut Script, message: impl Value) { it.think(message) }
    fn think_for(it: &mut Script, message: impl Value, seconds: impl Is<Num>) { it.think_for(message, seconds) }
    fn switch_costume(it: &mut Script, name: impl Is<Text>) { it.switch_costume(name) }
    fn switch_costume_number(it: &mut Script, number: impl Is<Int>) { it.switch_costume_number(number) }
    fn next_costume(it: &mut Script) { it.next_costume() }
    fn switch_backdrop(it: &mut Script, name: impl Is<Text>) { it.switch_backdrop(name) }
    fn switch_backdrop_number(it: &mut Script, number: impl Is<Int>) { it.switch_backdrop_number(number) }
    fn switch_backdrop_and_wait(it: &mut Script, name: impl Is<Text>) { it.switch_backdrop_and_wait(name) }
    fn next_backdrop(it: &mut Script) { it.next_backdrop() }
    fn change_size(it: &mut Script, by: impl Is<Num>) { it.change_size(by) }
    fn set_size(it: &mut Script, percent: impl Is<Num>) { it.set_size(percent) }
    fn change_effect(it: &mut Script, effect: Effect, by: impl Is<Num>) { it.change_effect(effect, by) }
    fn set_effect(it: &mut Script, effect: Effect, value: impl Is<Num>) { it.set_effect(effect, value) }
    fn clear_effects(it: &mut Script) { it.clear_effects() }
    fn show(it: &mut Script) { it.show() }
    fn hide(it: &mut Script) { it.hide() }
    fn go_to_front(it: &mut Script) { it.go_to_front() }
    fn go_to_back(it: &mut Script) { it.go_to_back() }
    fn go_forward_layers(it: &mut Script, layers: impl Is<Int>) { it.go_forward_layers(layers) }
    fn go_backward_layers(it: &mut Script, layers: impl Is<Int>) { it.go_backward_layers(layers) }
    fn play_sound_until_done(it: &mut Script, name: impl Is<Text>) { it.play_sound_until_done(name) }
    fn start_sound(it: &mut Script, name: impl Is<Text>) { it.start_sound(name) }
    fn stop_all_sounds(it: &mut Script) { it.stop_all_sounds() }
    fn change_sound_effect(it: &mut Script, effect: SoundEffect, by: impl Is<Num>) { it.change_sound_effect(effect, by) }
    fn set_sound_effect(it: &mut Script, effect: SoundEffect, value: impl Is<Num>) { it.set_sound_effect(effect, value) }
    fn clear_sound_effects(it: &mut Script) { it.clear_sound_effects() }
    fn change_volume(it: &mut Script, by: impl Is<Num>) { it.change_volume(by) }
    fn set_volume(it: &mut Script, percent: impl Is<Num>) { it.set_volume(percent) }
    fn broadcast(it: &mut Script, message: Message) { it.broadcast(message) }
    fn broadcast_and_wait(it: &mut Script, message: Message) { it.broadcast_and_wait(message) }
    fn broadcast_named(it: &mut Script, name: impl Is<Text>) { it.broadcast_named(name) }
    fn broadcast_named_and_wait(it: &mut Script, name: impl Is<Text>) { it.broadcast_named_and_wait(name) }
    fn wait(it: &mut Script, seconds: impl Is<Num>) { it.wait(seconds) }
    fn wait_until(it: &mut Script, condition: impl Is<Bool>) { it.wait_until(condition) }
    fn stop_all(it: &mut Script) { it.stop_all() }
    fn stop_other_scripts(it: &mut Script) { it.stop_other_scripts() }
    fn create_clone(it: &mut Script) { it.create_clone() }
    fn create_clone_of(it: &mut Script, sprite: Target<'_>) { it.create_clone_of(sprite) }
    fn delete_this_clone(it: &mut Script) { it.delete_this_clone() }
    fn ask(it: &mut Script, question: impl Value) { it.ask(question) }
    fn set_draggable(it: &mut Script, draggable: bool) { it.set_draggable(draggable) }
    fn reset_timer(it: &mut Script) { it.reset_timer() }
    fn erase_all(it: &mut Script) { it.erase_all() }
    fn stamp(it: &mut Script) { it.stamp() }
    fn pen_down(it: &mut Script) { it.pen_down() }
    fn pen_up(it: &mut Script) { it.pen_up() }
    fn set_pen_colour(it: &mut Script, colour: impl Is<Colour>) { it.set_pen_colour(colour) }
    fn change_pen(it: &mut Script, parameter: PenParameter, by: impl Is<Num>) { it.change_pen(parameter, by) }
    fn set_pen(it: &mut Script, parameter: PenParameter, value: impl Is<Num>) { it.set_pen(parameter, value) }
    fn change_pen_size(it: &mut Script, by: impl Is<Num>) { it.change_pen_size(by) }
    fn set_pen_size(it: &mut Script, size: impl Is<Num>) { it.set_pen_size(size) }
    fn play_drum(it: &mut Script, drum: Drum, beats: impl Is<Num>) { it.play_drum(drum, beats) }
    fn rest_for_beats(it: &mut Script, beats: impl Is<Num>) { it.rest_for_beats(beats) }
    fn play_note(it: &mut Script, note: impl Is<Num>, beats: impl Is<Num>) { it.play_note(note, beats) }
    fn set_instrument(it: &mut Script, instrument: Instrument) { it.set_instrument(instrument) }
    fn set_tempo(it: &mut Script, beats_a_minute: impl Is<Num>) { it.set_tempo(beats_a_minute) }
    fn change_tempo(it: &mut Script, by: impl Is<Num>) { it.change_tempo(by) }
}

mod branches_items {
    use super::*;
    fn traits() where Branches<'static>: std::fmt::Debug {}
    fn else_if<'s>(it: Branches<'s>, condition: impl Is<Bool>, body: impl FnOnce(&mut Script)) -> Branches<'s> { it.else_if(condition, body) }
    fn else_(it: Branches<'_>, body: impl FnOnce(&mut Script)) { it.else_(body) }
}

mod custom_block_items {
    use super::*;
    fn traits() where CustomBlock: Clone + Copy + std::fmt::Debug {}
    fn call<P: Types, R: Type>(it: CustomBlock<P, R>, arguments: impl Values<P>) -> Expr<R> { it.call(arguments) }
}

mod var_items {
    use super::*;
    fn traits() where Var<Int>: Clone + Copy + std::fmt::Debug {}
}

mod arg_items {
    use super::*;
    fn traits() where Arg<Int>: Clone + Copy + std::fmt::Debug {}
}

mod list_items {
    use super::*;
    fn traits() where List<Int>: Clone + Copy + std::fmt::Debug {}
    fn at<T: Type>(it: List<T>, position: impl Is<Int>) -> Expr<T> { it.at(position) }
    fn last<T: Type>(it: List<T>) -> Expr<T> { it.last() }
    fn len<T: Type>(it: List<T>) -> Expr<Int> { it.len() }
    fn is_empty<T: Type>(it: List<T>) -> Expr<Bool> { it.is_empty() }
    fn contains<T: Type>(it: List<T>, item: impl Is<T>) -> Expr<Bool> { it.contains(item) }
    fn position<T: Type>(it: List<T>, item: impl Is<T>) -> Expr<Int> { it.position(item) }
    fn text<T: Type>(it: List<T>) -> Expr<Text> { it.text() }
}

mod message_items {
    use super::*;
    fn traits() where Message: Clone + Copy + std::fmt::Debug {}
}

mod expr_items {
    use super::*;
    fn traits() where Expr<Int>: Clone + std::fmt::Debug {}
}

mod records_items {
    use super::*;
    fn traits() where Records<Int>: Clone + Copy {}
    fn fields<F: Types>(it: Records<F>) -> F::Lists { it.fields() }
    fn at<F: Types>(it: Records<F>, position: impl Is<Int>) -> F::Exprs { it.at(position) }
    fn len<F: Types>(it: Records<F>) -> Expr<Int> { it.len() }
    fn is_empty<F: Types>(it: Records<F>) -> Expr<Bool> { it.is_empty() }
}

mod monitor_items {
    use super::*;
    fn traits() where Monitor: Clone + std::fmt::Debug {}
    fn at(left: i32, top: i32) -> Monitor { Monitor::at(left, top) }
    fn large(it: Monitor) -> Monitor { it.large() }
    fn slider(it: Monitor, min: impl Into<f64>, max: impl Into<f64>) -> Monitor { it.slider(min, max) }
    fn size(it: Monitor, width: u16, height: u16) -> Monitor { it.size(width, height) }
    fn hidden(it: Monitor) -> Monitor { it.hidden() }
}

mod colour_items {
    use super::*;
    fn traits() where Colour: Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display {}
    fn hex(rgb: u32) -> Colour { Colour::hex(rgb) }
}

mod int_items {
    use super::*;
    fn traits() where Int: Clone + Copy + std::fmt::Debug {}
}

mod num_items {
    use super::*;
    fn traits() where Num: Clone + Copy + std::fmt::Debug {}
}

mod text_items {
    use super::*;
    fn traits() where Text: Clone + Copy + std::fmt::Debug {}
}

mod bool_items {
    use super::*;
    fn traits() where Bool: Clone + Copy + std::fmt::Debug {}
}

mod effect_items {
    use super::*;
    fn traits() where Effect: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Effect] = &[Effect::Colour, Effect::Fisheye, Effect::Whirl, Effect::Pixelate,
        Effect::Mosaic, Effect::Brightness, Effect::Ghost];
}

mod sound_effect_items {
    use super::*;
    fn traits() where SoundEffect: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[SoundEffect] = &[SoundEffect::Pitch, SoundEffect::Pan];
}

mod rotation_style_items {
    use super::*;
    fn traits() where RotationStyle: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[RotationStyle] = &[RotationStyle::AllAround, RotationStyle::LeftRight,
        RotationStyle::Fixed];
}

mod pen_parameter_items {
    use super::*;
    fn traits() where PenParameter: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[PenParameter] = &[PenParameter::Hue, PenParameter::Saturation,
        PenParameter::Brightness, PenParameter::Transparency];
}

mod date_part_items {
    use super::*;
    fn traits() where DatePart: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[DatePart] = &[DatePart::Year, DatePart::Month, DatePart::Date,
        DatePart::DayOfWeek, DatePart::Hour, DatePart::Minute, DatePart::Second];
}

mod property_items {
    use super::*;
    fn traits() where Property: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Property] = &[Property::X, Property::Y, Property::Direction,
        Property::CostumeNumber, Property::Size, Property::Volume];
}

mod drum_items {
    use super::*;
    fn traits() where Drum: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Drum] = &[Drum::SnareDrum, Drum::BassDrum, Drum::SideStick, Drum::CrashCymbal,
        Drum::OpenHiHat, Drum::ClosedHiHat, Drum::Tambourine, Drum::HandClap, Drum::Claves,
        Drum::WoodBlock, Drum::Cowbell, Drum::Triangle, Drum::Bongo, Drum::Conga, Drum::Cabasa,
        Drum::Guiro, Drum::Vibraslap, Drum::Cuica];
}

mod instrument_items {
    use super::*;
    fn traits() where Instrument: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Instrument] = &[Instrument::Piano, Instrument::ElectricPiano,
        Instrument::Organ, Instrument::Guitar, Instrument::ElectricGuitar, Instrument::Bass,
        Instrument::Pizzicato, Instrument::Cello, Instrument::Trombone, Instrument::Clarinet,
        Instrument::Saxophone, Instrument::Flute, Instrument::WoodenFlute, Instrument::Bassoon,
        Instrument::Choir, Instrument::Vibraphone, Instrument::MusicBox, Instrument::SteelDrum,
        Instrument::Marimba, Instrument::SynthLead, Instrument::SynthPad];
}
