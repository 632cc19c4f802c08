//! Meteor shower: an arcade game made of clones. The arrows steer, and space fires.
//!
//! `cargo run --example arcade [FILE]`

use scratchproof::prelude::*;

const SHIELDS: i32 = 3;

const SHIP: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 52">
  <path d="M18 40 24 52 30 40Z" fill="#ffb347"/>
  <path d="M24 14 47 40V46L24 38 1 46V40Z" fill="#ff5d8f"/>
  <path d="M24 0Q37 18 31 42H17Q11 18 24 0Z" fill="#eef3ff"/>
  <circle cx="24" cy="20" r="4.5" fill="#2ec4f1" stroke="#1b2559" stroke-width="2"/>
</svg>"##;

const BOLT: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 24">
  <rect width="8" height="24" rx="4" fill="#2ec4f1"/>
  <rect x="2.5" y="3" width="3" height="18" rx="1.5" fill="#fff"/>
</svg>"##;

const METEOR: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
  <path d="M17 2 35 4 46 18 44 35 29 46 11 43 2 29 5 12Z" fill="#b08968"/>
  <g fill="#7f5539">
    <circle cx="17" cy="17" r="6"/><circle cx="33" cy="28" r="5"/><circle cx="18" cy="35" r="3"/>
  </g>
</svg>"##;

/// The game.
pub fn project() -> Project {
    let project = Project::new();
    let stage = project.stage().costume("space", night_sky());
    let score = stage.variable("score", 0);
    let shields = stage.variable("shields", SHIELDS);
    project.monitor(score, Monitor::at(8, 8));
    project.monitor(shields, Monitor::at(8, 36));
    let start = project.message("start");

    let bolt = project.sprite("Bolt").costume("bolt", Asset::bytes(BOLT)).hidden();
    let meteor = project.sprite("Meteor").costume("meteor", Asset::bytes(METEOR)).hidden();
    let ship = project.sprite("Ship").costume("ship", Asset::bytes(SHIP)).at(0, -150);

    ship.when_flag_clicked(|s| {
        s.set(score, 0);
        s.set(shields, SHIELDS);
        s.set_x(0);
        s.broadcast(start);
        s.while_(shields.gt(0), |s| {
            s.change_x((key_pressed("right arrow").int() - key_pressed("left arrow").int()) * 8);
        });
        s.say_for(join("Game over! Score: ", score), 3);
        s.stop_all();
    });

    bolt.when_received(start, |s| {
        s.forever(|s| {
            s.wait_until(key_pressed("space").and(shields.gt(0)));
            s.create_clone();
            s.wait(0.25);
        });
    });
    bolt.when_cloned(|s| {
        s.go_to_sprite(ship);
        s.show();
        s.while_(y_position().lt(170), |s| s.change_y(14));
        s.delete_this_clone();
    });

    meteor.when_received(start, |s| {
        s.while_(shields.gt(0), |s| {
            s.create_clone();
            s.wait(1.2);
        });
    });
    meteor.when_cloned(|s| {
        s.comment("Each clone has its own speed and spin. Later meteors are faster.");
        let speed = s.local("speed", (score / 8 + 2).min(7));
        let spin = s.local("spin", random(-6, 6));
        s.go_to(random(-210, 210), 175);
        s.show();
        s.while_(shields.gt(0), |s| {
            s.change_y(-speed);
            s.turn_right(spin);
            s.if_(touching(bolt), |s| {
                s.change(score, 1);
                s.break_();
            })
            .else_if(y_position().lt(-165), |s| {
                s.change(shields, -1);
                s.break_();
            });
        });
        s.repeat(5, |s| {
            s.change_size(18);
            s.change_effect(Effect::Ghost, 20);
        });
        s.delete_this_clone();
    });
    project
}

/// This loop runs while the project is built, so the stars cost no blocks.
fn night_sky() -> Asset {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 360">
  <rect width="480" height="360" fill="#10163a"/>"##,
    );
    for star in 1..70 {
        let (x, y, radius) = (star * star * 37 % 479, star * 131 % 359, 6 + star % 3 * 4);
        svg += &format!(r##"<circle cx="{x}" cy="{y}" r="{radius}e-1" fill="#cdd7ff"/>"##);
    }
    Asset::bytes(svg + r##"<ellipse cx="240" cy="420" rx="400" ry="85" fill="#2a6f97"/></svg>"##)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "dist/arcade.sb3".into());
    project().build()?.save(path)?;
    Ok(())
}
