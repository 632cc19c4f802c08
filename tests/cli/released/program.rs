//! A project and its test, as a user writes them.

use scratchproof::prelude::*;
use scratchproof::verify::scenario::{Judge, Session};
use scratchproof::verify::{Engine, Options, Runner, Scalar, lint};

const BALL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
    <circle cx="20" cy="20" r="20" fill="{{fill}}"/></svg>"#;

fn project() -> Project {
    let project = Project::new();
    let total = project.stage().variable("total", 0);
    let numbers = project.stage().list_of("numbers", 1..=5);
    project.monitor(total, Monitor::at(8, 8).large());
    let done = project.message("done");

    let ball = project.sprite("Ball").at(50, 0);
    ball.costume("ball", Asset::svg_template(BALL, &[("fill", &Colour::hex(0x3366ff))]));
    let factorial = ball.declare::<Int, Int>("factorial of {n}");
    ball.define(factorial, |s, n| {
        s.if_(n.le(1), |s| s.return_value(factorial, 1));
        n * factorial.call(n - 1)
    });
    ball.when_flag_clicked(|s| {
        s.set(total, 0);
        s.for_each("number", numbers, |s, number| {
            s.if_((number % 2).eq(0), |s| s.continue_());
            s.change(total, factorial.call(number));
        });
        s.ask("Name?");
        s.broadcast(done);
    });
    ball.when_received(done, |s| s.say(join(answer(), join(" has ", total))));
    ball.when_clicked(|s| s.change(total, 1));
    project
}

#[test]
fn it_builds_and_plays() -> Result<(), Box<dyn std::error::Error>> {
    let file = project().build()?;
    assert!(!lint::check(&file).iter().any(|finding| finding.is_error()));

    let mut game = Session::new(&file)?;
    game.answer("Ada")?;
    game.finish(300)?;
    assert_eq!(game.said(), ["Ada has 127"]);
    game.click_sprite("Ball")?;
    assert_eq!(game.variable("total")?, Scalar::from(128));

    let mut player = Runner::new(&file, Engine::Native, Options::default())?.start(1)?;
    let mut output: Vec<u8> = Vec::new();
    Judge::default().run(player.as_mut(), "Bo\n".as_bytes(), &mut output)?;
    assert_eq!(String::from_utf8(output)?, "Bo has 127\n");
    Ok(())
}

#[test]
fn a_mistake_has_its_line() {
    let project = project();
    let line = line!() + 1;
    project.sprite("Cat").when_flag_clicked(|s| s.switch_costume("missing"));
    let error = project.build().unwrap_err();
    assert_eq!(error.mistakes()[0].location().line(), line);
}
