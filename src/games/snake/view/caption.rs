//! Two lines below the board: what the driver does, and at the end why the game ended.

use super::art::template;
use super::fixed_sprite;
use crate::games::snake::Driver;
use crate::games::snake::layout::CAPTION;
use crate::games::snake::state::{
    BOARD_FULL, CRASHED, HIT_THE_BODY, HIT_THE_WALL, NO_DIRECTION, STALLED, State, TRAPPED,
};
use crate::prelude::*;

// The topics that are neither a driver nor an ending.
const WELCOME: &str = "welcome";
const DEMONSTRATION: &str = "demonstration";
const READY: &str = "ready";
const NO_TOUR: &str = "no tour";
const TOUR_IGNORED: &str = "tour ignored";

/// Each line has room for about 56 characters.
type Lines = [&'static str; 2];

/// A topic, and its two lines.
type Situation = (&'static str, &'static str, &'static str);

const SITUATIONS: [Situation; 10] = [
    (
        WELCOME,
        "Click the green flag to watch the computer play,",
        "or press an arrow key to play yourself.",
    ),
    (READY, "The snake is waiting for you.", "Press an arrow key, or tap where you want to go."),
    (
        NO_TOUR,
        "Search has found no tour, so it drives as Safe does:",
        "it eats only if it could then still reach its tail.",
    ),
    (
        TOUR_IGNORED,
        "This driver follows no tour. The grey one is the tour",
        "that keeps Cycle alive. T hides it again.",
    ),
    (
        TRAPPED,
        "The snake sealed itself into the white pocket,",
        "with no way back to its tail, and ran out of room.",
    ),
    (HIT_THE_WALL, "The snake ran into the wall.", "It goes straight on until it is steered."),
    (
        HIT_THE_BODY,
        "The snake ran into its own body.",
        "Only the tip of the tail moves out of the way.",
    ),
    (
        NO_DIRECTION,
        "The driver picked no direction. It must set",
        "\"your direction\" to up, right, down or left.",
    ),
    (
        STALLED,
        "The snake went round and round without a meal.",
        "Staying alive is not enough: it must reach the food.",
    ),
    (BOARD_FULL, "Every cell is snake.", "No game can end better."),
];

fn description(driver: Driver) -> Lines {
    match driver {
        Driver::Human => {
            ["You steer, with the arrows, WASD or a tap to one side.", "Z and X set your own pace."]
        }
        Driver::Greedy => [
            "Greedy takes the shortest way to the food, in yellow.",
            "It never asks whether there is a way out again.",
        ],
        Driver::Cycle => [
            "Cycle walks one tour through every cell. T shows it.",
            "Its body is always behind it, so it cannot be trapped.",
        ],
        Driver::Shortcut => [
            "Shortcut cuts across a tour of every cell. T shows it.",
            "It never overtakes its tail, so it cannot be trapped.",
        ],
        Driver::Safe => [
            "Safe eats only if it could then still reach its tail.",
            "Yellow is such a way. With none, it follows its tail.",
        ],
        Driver::Search => [
            "Search finds a tour of every cell, and keeps to it.",
            "T shows the tour that it found.",
        ],
        Driver::Streets => [
            "Streets keeps to one-way streets. T shows them.",
            "Yellow is its plan, which always leaves a way out.",
        ],
        Driver::Yours => [
            "Yours is the driver that you can change.",
            "Click See Inside, and edit the block \"drive yours\".",
        ],
    }
}

/// The ending that a driver is known for, with the reason.
fn lesson(driver: Driver) -> Option<Situation> {
    Some(match driver {
        Driver::Greedy => (
            TRAPPED,
            "Greedy never looked for a way out. It sealed itself",
            "into the white pocket, and ran out of room.",
        ),
        Driver::Cycle | Driver::Shortcut => (
            BOARD_FULL,
            "The body always lay in the order of the tour,",
            "so the next cell of the tour was never blocked.",
        ),
        Driver::Streets => (
            BOARD_FULL,
            "On one-way streets the head can always reach",
            "the tail, and so every free cell.",
        ),
        _ => return None,
    })
}

/// Each topic with its lines. The first is shown until a game starts.
fn captions(state: &State) -> Vec<(String, Lines)> {
    let mut captions =
        Vec::from(SITUATIONS.map(|(topic, one, two)| (topic.to_owned(), [one, two])));
    let [summary, _] = description(state.demonstrator);
    let invitation = "Press an arrow key to play, or pick a driver.";
    captions.push((DEMONSTRATION.to_owned(), [summary, invitation]));
    for (driver, _) in &state.drivers {
        captions.push((driver.to_string(), description(*driver)));
        if let Some((end, one, two)) = lesson(*driver) {
            captions.push((format!("{driver} {end}"), [one, two]));
        }
    }
    captions
}

/// A sprite with a costume for each topic.
pub fn add_sprite(project: &Project, state: &State) {
    let sprite = fixed_sprite(project, state, "Caption", CAPTION);
    let captions = captions(state);
    for (topic, [first, second]) in &captions {
        let values: [(&str, &dyn std::fmt::Display); 2] = [("first", first), ("second", second)];
        sprite.costume(topic, Asset::svg_template(template!("caption"), &values));
    }
    let topics = sprite.list_of("topics", captions.iter().map(|(topic, _)| topic));
    sprite.when_received(state.draw, |s| {
        let topic = choose_topic(s, state, topics);
        s.switch_costume(topic);
    });
    sprite.when_received(state.opened, |s| s.switch_costume(WELCOME));
}

/// A variable with the text, for a monitor.
pub fn add_variable(stage: Target, state: &State) -> Var<Text> {
    let captions = captions(state);
    let texts: Vec<String> = captions.iter().map(|(_, lines)| lines.join(" ")).collect();
    let note = stage.variable("note", &texts[0]);
    let topics = stage.list_of("topics", captions.iter().map(|(topic, _)| topic));
    let texts = stage.list_of("notes", texts);
    stage.when_received(state.draw, |s| {
        let topic = choose_topic(s, state, topics);
        s.set(note, texts.at(topics.position(topic)));
    });
    stage.when_received(state.opened, |s| s.set(note, texts.at(1)));
    note
}

fn choose_topic(s: &mut Script, state: &State, topics: List<Text>) -> Var<Text> {
    s.comment("The topic is what the driver does, or why the game ended.");
    let topic = s.local("topic", state.driver);
    s.if_(state.is_playing(), |s| choose_while_playing(s, state, topic)).else_(|s| {
        s.if_(state.pocket.len().gt(0), |s| s.set(topic, TRAPPED))
            .else_if(state.outcome.eq(CRASHED), |s| s.set(topic, state.crash))
            .else_(|s| s.set(topic, state.outcome));
        let own = join(join(state.driver, " "), topic);
        s.if_(topics.contains(&own), |s| s.set(topic, &own));
    });
    topic
}

fn choose_while_playing(s: &mut Script, state: &State, topic: Var<Text>) {
    let set_if = |s: &mut Script, condition: Expr<Bool>, other: &str| {
        s.if_(condition, |s| s.set(topic, other));
    };
    let has_found_none = state.found_tour.is_empty().and(state.steps.gt(0));
    let [greedy, safe, yours] =
        [Driver::Greedy, Driver::Safe, Driver::Yours].map(|it| state.is_driving(it));
    let follows_no_tour = greedy.or(safe).or(yours);
    s.if_(state.is_driving(Driver::Human), |s| set_if(s, state.paused.expr(), READY))
        .else_if(state.is_demonstration, |s| s.set(topic, DEMONSTRATION))
        .else_if(state.is_driving(Driver::Search), |s| set_if(s, has_found_none, NO_TOUR))
        .else_if(state.shows_tour, |s| set_if(s, follows_no_tour, TOUR_IGNORED));
}
