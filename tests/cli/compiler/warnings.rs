//! Expressions that are used as if they held a value. A comment that starts `Warning:` gives words
//! of the message that the line below it must get, and no other line may get one.

use std::process::Command;

use scratchproof::games::cube::Cube;
use scratchproof::games::snake::Snake;
use scratchproof::prelude::*;

use super::{TestResult, start};

fn trapped() -> Project {
    let project = Project::new();
    stale_data(project.sprite("Data"));
    stale_paths(project.sprite("Paths"));
    effects(project.sprite("Effects"));
    sound(project.sprite("Sound"));
    project
}

fn counter(cat: Target<'_>) -> (Var<Int>, CustomBlock<(), Int>) {
    let count = cat.variable("count", 0);
    let next = cat.declare::<(), Int>("next");
    cat.define(next, |s, ()| {
        s.change(count, 1);
        count
    });
    (count, next)
}

fn stale_data(cat: Target<'_>) {
    let cards = cat.list_of("cards", [1, 2]);
    let (count, next) = counter(cat);
    let skip = cat.block::<()>("skip", |s, ()| s.call(next, ()));
    cat.when_flag_clicked(|s| {
        let held = cards.at(1);
        s.replace(cards, 1, cards.at(2));
        // Warning: changed the list "cards"
        s.replace(cards, 2, held);

        let last = cards.last();
        s.push(cards, 3);
        // Warning: changed the list "cards"
        s.say(last);

        let (before, id) = (count + 1, next.call(()));
        s.call(skip, ());
        // Warning: changed the variable "count"
        s.say(before);
        // Warning: changed the variable "count"
        s.say(id);

        s.ask("First name?");
        let first = answer();
        s.ask("Last name?");
        // Warning: changed the answer
        s.say(join(first, answer()));
    });
    let doubled = cat.declare::<Int, Int>("double {n}");
    // Warning: changed the local "sum"
    cat.define(doubled, |s, n| {
        let sum = s.local("sum", n);
        let result = sum * 2;
        s.set(sum, 0);
        result
    });
}

fn stale_paths(cat: Target<'_>) {
    let sizes = cat.list_of("sizes", [2.0, 4.0]);
    cat.when_flag_clicked(|s| {
        let home = x_position();
        s.if_(mouse_down(), |s| s.hide()).else_if(touching_edge(), |s| s.move_steps(5));
        // Warning: changed the x position
        s.set_x(home);

        let first = sizes.at(1);
        // Warning: changed the list "sizes"
        s.for_("i", 1, 2, |s, i| s.replace(sizes, i, sizes.at(i) / first));

        let length = sizes.len();
        s.forever(|s| {
            s.clear(sizes);
            s.break_();
        });
        // Warning: changed the list "sizes"
        s.say(length);
    });
}

fn effects(cat: Target<'_>) {
    let (_, next) = counter(cat);
    let cards = cat.records::<(Text, Text)>("cards", &["question", "answer"]);
    let secret = random_fraction();
    cat.when_flag_clicked(|s| {
        let id = next.call(());
        s.say(&id);
        // Warning: is placed twice
        s.think(&id);
        // Warning: the call of "next" is never placed
        let _ = next.call(());
        // Warning: the random number is never placed
        let _ = random(1, 6) + 1;

        let (question, solution) = cards.at(random(1, cards.len()));
        // Warning: the random number from
        s.say(join(question, solution));
        s.say(&secret);
    });
    // Warning: is placed twice
    cat.when_clicked(|s| s.say(&secret));
}

/// Each of these does what it seems to.
fn sound(cat: Target<'_>) {
    let cards = cat.list_of("cards", [1, 2]);
    let pairs = cat.records::<(Int, Int)>("pairs", &["first", "second"]);
    let (count, next) = counter(cat);
    let is_done = count.gt(9);
    cat.when_flag_clicked(|s| {
        let held = s.local("held", cards.at(1));
        s.replace(cards, 1, cards.at(2));
        s.replace(cards, 2, held);

        let (length, first) = (cards.len(), cards.at(1));
        s.replace(cards, 2, 0);
        s.say(length);
        s.push(cards, 0);
        s.say(first);

        let (roll, more) = (random(1, 6), count + 1);
        s.if_(mouse_down(), |s| s.set(count, &roll))
            .else_if(more.clone().gt(3), |s| s.set(count, &more))
            .else_(|s| s.say(join(&roll, &more)));

        let more = count + 1;
        s.if_(mouse_down(), |s| {
            s.set(count, 0);
            s.return_();
        });
        s.say(more);

        let (one, two) = (next.call(()), next.call(()));
        s.go_to(one, two);
        s.go_to(next.call(()), count + 1);
        s.push_record(pairs, (pairs.len(), pairs.len()));
        s.repeat_until(count.gt(5), |s| s.change(count, 1));
        s.wait_until(&is_done);
    });
    let descend = cat.declare::<Int, ()>("descend {n}");
    cat.define(descend, |s, n| {
        let depth = s.local("depth", n);
        let deeper = depth + 1;
        s.if_(n.lt(3), |s| s.call(descend, &deeper));
        s.say(deeper);
    });
}

#[test]
fn each_is_reported_at_its_own_line() {
    let warnings = trapped().warnings();
    super::check_marked(&warnings, file!(), include_str!("warnings.rs"), "// Warning: ");
    assert!(warnings.iter().all(|warning| warning.hint().contains("s.local")), "{warnings:#?}");
    let write = format!("{}:{}:", file!(), warnings[0].location().line() - 2);
    assert!(warnings[0].message().contains(&write), "{}", warnings[0]);
}

#[test]
fn they_stop_a_build_only_if_asked_to() -> TestResult {
    let error = trapped().on_warning(OnWarning::Fail).build().unwrap_err();
    assert_eq!(error.mistakes(), trapped().warnings());
    trapped().on_warning(OnWarning::Ignore).build()?;
    Ok(())
}

/// Standard error can only be read from outside, so the test runs itself again.
#[test]
fn build_prints_them_by_default() -> TestResult {
    const INSIDE: &str = "SCRATCHPROOF_TEST_PRINTS_WARNINGS";
    if std::env::var_os(INSIDE).is_some() {
        let quiet = trapped().on_warning(OnWarning::Ignore).build()?;
        assert!(trapped().build()?.bytes() == quiet.bytes());
        return Ok(());
    }
    let mut again = Command::new(std::env::current_exe()?);
    let output = again.arg("warnings::build_prints_them_by_default").env(INSIDE, "1").output()?;
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stderr)?;
    for warning in trapped().warnings() {
        assert_eq!(printed.matches(&format!("warning: {warning}\n")).count(), 1, "{printed}");
    }
    Ok(())
}

#[test]
fn the_games_get_none() -> TestResult {
    for art_free in [false, true] {
        Cube::default().art_free(art_free).project().on_warning(OnWarning::Fail).build()?;
        for (width, height) in [(12, 12), (5, 5)] {
            let snake = Snake::default().art_free(art_free).board(width, height);
            snake.search_shortcuts(art_free).project()?.on_warning(OnWarning::Fail).build()?;
        }
    }
    Ok(())
}

#[test]
fn join_takes_many_parts() -> TestResult {
    let project = Project::new();
    let lives = project.stage().variable("lives", 3);
    project.sprite("Cat").when_flag_clicked(|s| {
        s.say(join!(lives, " lives"));
        s.say(join!("Lives: ", lives - 1, " of ", 4.5, ", ", lives.gt(0),));
    });
    let mut run = start(&project);
    run.finish(5)?;
    assert_eq!(run.said(), ["3 lives", "Lives: 2 of 4.5, true"]);
    Ok(())
}
