//! Catch the star: click it five times to win.

use scratchproof::prelude::*;

const GOAL: i32 = 5;

fn project() -> Project {
    let project = Project::new();
    let score = project.stage().variable("score", 0);
    project.monitor(score, Monitor::at(8, 8));

    let star = project.sprite("Star");
    star.costume("star", Asset::bytes(include_bytes!("../assets/star.svg")));
    star.when_flag_clicked(|s| {
        s.set(score, 0);
        s.go_to(0, 0);
        s.while_(score.lt(GOAL), |s| s.turn_right(score + 1));
        s.point_in_direction(90);
        s.say("You win!");
    });
    star.when_clicked(|s| {
        s.if_(score.lt(GOAL), |s| {
            s.change(score, 1);
            s.go_to(random(-180, 180), random(-120, 120));
        });
    });
    project
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!("dist/", env!("CARGO_PKG_NAME"), ".sb3");
    // `build` prints any warnings, each with its line.
    project().build()?.save(path)?;
    println!("wrote {path}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use scratchproof::verify::Scalar;
    use scratchproof::verify::scenario::Session;

    use super::*;

    #[test]
    fn catching_the_star_wins() -> Result<(), Box<dyn std::error::Error>> {
        let mut game = Session::new(&project().on_warning(OnWarning::Fail).build()?)?;
        game.wait(1)?;
        for _ in 0..GOAL {
            assert!(game.said().is_empty());
            game.click_sprite("Star")?;
        }
        game.finish(30)?;
        assert_eq!(game.variable("score")?, Scalar::from(GOAL));
        assert_eq!(game.said(), ["You win!"]);
        Ok(())
    }
}
