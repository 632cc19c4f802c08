//! A cherry tree, drawn by a custom block that calls itself. A slider sets the depth.
//!
//! `cargo run --example fractal [FILE]`

use scratchproof::prelude::*;

const BARK: Colour = Colour::hex(0x5b3a29);
const BLOSSOM: Colour = Colour::hex(0xff7eb0);

/// Each fork's two branches: how far they turn, and how much of the length they keep.
const FORKS: [(i32, f64); 2] = [(-26, 0.76), (20, 0.72)];

const MEADOW: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 360">
  <rect width="480" height="360" fill="#e3f4ff"/>
  <circle cx="420" cy="56" r="30" fill="#ffe08a"/>
  <path d="M0 310Q120 262 260 312T480 296V360H0Z" fill="#bfe3b4"/>
  <path d="M0 346Q240 300 480 346V360H0Z" fill="#8cc98a"/>
</svg>"##;

/// The tree.
pub fn project() -> Project {
    let project = Project::new();
    let stage = project.stage().costume("meadow", Asset::bytes(MEADOW));
    let depth = stage.variable("depth", 9);
    let blossoms = stage.variable("blossoms", 0);
    project.monitor(depth, Monitor::at(8, 8).slider(1, 11));
    project.monitor(blossoms, Monitor::at(8, 56));
    let pen = project.sprite("Pen").hidden();

    let branch = pen.declare::<(Num, Int), ()>("branch of length {length} with {levels} levels");
    pen.define(branch, |s, (length, levels)| {
        s.warp();
        s.set_pen_colour(BARK);
        s.set_pen_size(length / 8);
        s.pen_down();
        s.move_steps(length);
        s.pen_up();
        s.if_(levels.le(1), |s| {
            s.set_pen_colour(BLOSSOM);
            s.change_pen(PenParameter::Saturation, random(-30, 10));
            s.set_pen_size(random(5, 9));
            s.pen_down();
            s.pen_up();
            s.change(blossoms, 1);
            s.return_();
        });
        s.comment("Each call remembers its own fork, to come back to for the second branch.");
        let x = s.local("x", x_position());
        let y = s.local("y", y_position());
        let heading = s.local("heading", direction());
        for (turn, share) in FORKS {
            s.go_to(x, y);
            s.point_in_direction(heading + turn);
            s.call(branch, (length * share, levels - 1));
        }
    });

    pen.when_flag_clicked(|s| {
        s.forever(|s| {
            let drawn = s.local("drawn depth", depth);
            s.erase_all();
            s.set(blossoms, 0);
            s.go_to(10, -160);
            s.point_in_direction(0);
            s.call(branch, (84, drawn));
            s.wait_until(depth.ne(drawn));
        });
    });
    project
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "dist/fractal.sb3".into());
    project().build()?.save(path)?;
    Ok(())
}
