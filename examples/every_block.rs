//! Every block of the palette, pen and music, every kind of monitor, and names that are awkward to
//! save. It is a test card for editors and engines, and shows how each block is spelled in Rust.
//!
//! `cargo run --example every_block [FILE]`

#[path = "every_block/media.rs"]
pub mod media;

use scratchproof::prelude::*;

/// Text that means something to JSON, XML or a custom block's label.
pub const AWKWARD: &str = r#"5% "of" 9%s 1%b \n <b>&amp; l'été 蛇 змея ثعبان 🐍"#;

const CARD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 360">
  <rect width="480" height="360" fill="{{paper}}"/>
  <text x="12" y="346" font-family="Sans Serif" font-size="14" fill="#334">{{title}}</text>
</svg>"##;

const ARROW: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
  <path d="M0 12H34V0L60 20 34 40V28H0Z" fill="#ff8c42"/>
</svg>"##;

const ORANGE: Colour = Colour::hex(0xff8c42);
const MOMENT: f64 = 0.05;

/// The project. After the green flag it asks one question, and ends by setting `finished`.
pub fn project() -> Project {
    let project = Project::new();
    let card = |paper: u32| {
        Asset::svg_template(CARD, &[("paper", &Colour::hex(paper)), ("title", &AWKWARD)])
    };
    let stage = project.stage().costume("day", card(0xfff8e7)).costume(AWKWARD, card(0xdfe7fd));
    let tile = project.sprite(AWKWARD).at(150, -80).draggable();
    tile.costume("tile", Asset::bytes(media::png(96, 96)));
    let arrow = project.sprite("Arrow").size(120).direction(45).comment(AWKWARD);
    arrow.costume("arrow", Asset::bytes(ARROW).centre(10, 20));
    arrow.costume(AWKWARD, Asset::bytes(media::png(60, 40)));
    arrow.sound(AWKWARD, Asset::bytes(media::wav(2205)));

    let log = stage.list::<Text>("log");
    let finished = stage.variable("finished", false);
    project.monitor(log, Monitor::at(320, 8).size(150, 180));
    project.monitor(finished, Monitor::at(8, 8));

    let parts = [
        arrow.block::<()>("motion", |s, ()| motion(s, tile, log)),
        arrow.block::<()>("looks", |s, ()| looks(s, log)),
        arrow.block::<()>("sound and music", |s, ()| sound_and_music(s, log)),
        arrow.block::<()>("sensing", |s, ()| sensing(s, tile, log)),
        arrow.block::<()>("pen", |s, ()| pen(s)),
        operators(&project, arrow, log),
        data(&project, arrow, log),
        events(&project, arrow, tile, log),
        control(arrow, log),
    ];
    arrow.when_flag_clicked(|s| {
        s.comment(AWKWARD);
        s.set(finished, false);
        s.clear(log);
        for part in parts {
            s.call(part, ());
        }
        s.stop_other_scripts();
        s.comment("A second comment,\non two lines.");
        s.set(finished, true);
        s.stop_all();
    });
    project
}

fn record(s: &mut Script, log: List<Text>, values: impl IntoIterator<Item = Expr<Text>>) {
    for value in values {
        s.push(log, value);
    }
}

fn motion(s: &mut Script, other: Target<'_>, log: List<Text>) {
    s.go_to_random();
    s.go_to_mouse();
    s.go_to_sprite(other);
    s.glide_to_random(MOMENT);
    s.glide_to_mouse(MOMENT);
    s.glide_to_sprite(MOMENT, other);
    s.glide_to(MOMENT, -20, 30);
    s.point_towards(other);
    s.point_towards_mouse();
    s.bounce_on_edge();
    s.set_rotation_style(RotationStyle::Fixed);
    s.set_rotation_style(RotationStyle::AllAround);
    s.go_to(0, 0);
    s.point_in_direction(90);
    s.move_steps(10);
    s.turn_right(30);
    s.turn_left(15);
    s.set_x(-40);
    s.change_x(5);
    s.set_y(20);
    s.change_y(-5);
    record(s, log, [x_position().text(), y_position().text(), direction().text()]);
}

fn looks(s: &mut Script, log: List<Text>) {
    s.say_for(AWKWARD, MOMENT);
    s.think_for("Hmm", MOMENT);
    s.think("Aha");
    s.say("");
    s.switch_costume(AWKWARD);
    s.switch_costume_number(2);
    s.next_costume();
    s.switch_backdrop_and_wait(AWKWARD);
    s.next_backdrop();
    s.switch_backdrop("day");
    s.set_size(100);
    s.change_size(20);
    s.set_effect(Effect::Ghost, 30);
    s.change_effect(Effect::Colour, 25);
    s.clear_effects();
    s.hide();
    s.show();
    s.go_to_back();
    s.go_forward_layers(1);
    s.go_backward_layers(1);
    s.go_to_front();
    record(s, log, [costume_name(), costume_number().text(), size().text()]);
    record(s, log, [backdrop_name(), backdrop_number().text()]);
}

fn sound_and_music(s: &mut Script, log: List<Text>) {
    s.set_volume(60);
    s.change_volume(-10);
    s.play_sound_until_done(AWKWARD);
    s.set_sound_effect(SoundEffect::Pitch, 20);
    s.change_sound_effect(SoundEffect::Pan, -50);
    s.start_sound(AWKWARD);
    s.clear_sound_effects();
    s.stop_all_sounds();
    s.set_tempo(200);
    s.change_tempo(40);
    s.set_instrument(Instrument::Marimba);
    s.play_note(64, 0.25);
    s.rest_for_beats(0.25);
    s.play_drum(Drum::Cowbell, 0.25);
    record(s, log, [volume().text(), tempo().text()]);
}

fn sensing(s: &mut Script, other: Target<'_>, log: List<Text>) {
    s.set_draggable(false);
    s.reset_timer();
    s.ask("What is your name?");
    record(s, log, [answer(), username(), other.costume_name()]);
    let conditions = [
        touching(other),
        touching_edge(),
        touching_mouse(),
        touching_colour(ORANGE),
        colour_touching(ORANGE, Colour::hex(0xfff8e7)),
        key_pressed("space"),
        mouse_down(),
        online(),
    ];
    record(s, log, conditions.map(|condition| condition.text()));
    let numbers = [
        distance_to(other),
        distance_to_mouse(),
        other.property(Property::X),
        mouse_x().num(),
        mouse_y().num(),
        loudness(),
        timer(),
        current(DatePart::Year).num(),
        days_since_2000(),
    ];
    record(s, log, numbers.map(|number| number.text()));
}

fn pen(s: &mut Script) {
    s.erase_all();
    s.stamp();
    s.set_pen_colour(ORANGE);
    s.set_pen(PenParameter::Brightness, 80);
    s.change_pen(PenParameter::Hue, 40);
    s.set_pen_size(3);
    s.change_pen_size(2);
    s.pen_down();
    s.move_steps(80);
    s.pen_up();
}

/// The operands are variables, because the optimiser would work out constants.
fn operators(project: &Project, sprite: Target<'_>, log: List<Text>) -> CustomBlock {
    let n = project.stage().variable("n", 7);
    let word = project.stage().variable(AWKWARD, AWKWARD);
    project.monitor(n, Monitor::at(8, 36).slider(0, 10));
    project.monitor(word, Monitor::at(8, 300).hidden());
    sprite.block::<()>("operators", |s, ()| {
        let numbers = [(n + 1) * (n - 2) / 3, (n % 4).num(), n.sqrt(), random_fraction()];
        record(s, log, numbers.map(|number| number.text()));
        record(s, log, [(n / 2).round().text(), random(1, n).text(), word.len().text()]);
        record(s, log, [join(word, word.letter(n)), word.contains("蛇").text()]);
        s.push(log, n.gt(1).and(n.lt(9)).or(!n.eq(0)).text());
    })
}

fn data(project: &Project, sprite: Target<'_>, log: List<Text>) -> CustomBlock {
    let plays = project.stage().cloud_variable("plays", 0);
    let own = sprite.variable("own", 0.5);
    let items = sprite.list_of(AWKWARD, ["a", AWKWARD]);
    project.monitor(plays, Monitor::at(8, 90).large());
    project.monitor(own, Monitor::at(8, 124).slider(0.0, 1.5));
    sprite.block::<()>("data", |s, ()| {
        s.change(plays, 1);
        s.set(own, 0.75);
        s.hide_monitor(own);
        s.show_monitor(own);
        s.show_monitor(items);
        s.insert(items, 1, "first");
        s.replace(items, 2, "a");
        record(s, log, [items.at(1), items.text(), items.len().text()]);
        record(s, log, [items.position("a").text(), items.contains(AWKWARD).text()]);
        s.remove(items, 1);
        s.hide_monitor(items);
    })
}

fn events(
    project: &Project,
    sprite: Target<'_>,
    other: Target<'_>,
    log: List<Text>,
) -> CustomBlock {
    let message = project.message(AWKWARD);
    let stage = project.stage();
    stage.when_clicked(|s| s.stop_other_scripts());
    stage.when_backdrop_switches_to(AWKWARD, |s| s.push(log, "backdrop switched"));
    stage.when_timer_above(1000, |s| s.reset_timer());
    stage.when_loudness_above(90, |s| s.push(log, "loud"));
    other.when_clicked(|s| s.say("Clicked"));
    other.when_key_pressed("space", |s| s.forever(|s| s.turn_right(3)));
    other.when_received(message, |s| s.push(log, "received"));
    other.when_cloned(|s| {
        s.push(log, "cloned");
        s.delete_this_clone();
    });
    sprite.block::<()>("events", |s, ()| {
        s.broadcast_and_wait(message);
        s.broadcast(message);
        s.create_clone_of(other);
        s.wait(MOMENT);
    })
}

fn control(sprite: Target<'_>, log: List<Text>) -> CustomBlock {
    let label = format!("{AWKWARD} {{{AWKWARD}}} {{{{if}}}} {{wanted?}} 100%");
    let note = sprite.block::<(Text, Bool)>(&label, |s, (text, is_wanted)| {
        s.warp();
        s.if_(!is_wanted, |s| s.return_());
        s.push(log, text);
    });
    sprite.block::<()>("control", |s, ()| {
        let count = s.local("count", 0);
        s.repeat(2, |s| s.change(count, 1));
        s.repeat_until(count.gt(4), |s| s.change(count, 1));
        s.wait_until(count.eq(5));
        s.call(note, ("unwanted", false));
        s.if_(count.eq(5), |s| s.call(note, (AWKWARD, true))).else_(|s| s.say("Miscounted"));
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "dist/every_block.sb3".into());
    project().build()?.save(path)?;
    Ok(())
}
