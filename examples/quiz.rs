//! An owl asks questions and keeps score. `quiz.toml` tests it.
//!
//! `cargo run --example quiz [FILE]`

use scratchproof::prelude::*;

const QUESTIONS: [(&str, &str); 3] = [
    ("How many sides has a hexagon?", "6"),
    ("Which planet is nearest to the sun?", "Mercury"),
    ("What is 7 times 8?", "56"),
];
const TRIES: i32 = 2;

const OWL: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 140">
  <path d="M14 4 42 20H78L106 4Q120 60 110 96 100 134 60 134T10 96Q0 60 14 4Z" fill="#8d6346"/>
  <ellipse cx="60" cy="102" rx="32" ry="28" fill="#f0d9b5"/>
  <g fill="#fff"><circle cx="38" cy="50" r="21"/><circle cx="82" cy="50" r="21"/></g>
  <path d="{{eyes}}" fill="none" stroke="#2d1e14" stroke-width="{{weight}}" stroke-linecap="round"/>
  <path d="M52 64H68L60 80ZM34 140l10-12 10 12ZM66 140l10-12 10 12Z" fill="#ffb02e"/>
</svg>"##;

const NIGHT: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 360">
  <rect width="480" height="360" fill="#27306b"/>
  <circle cx="400" cy="70" r="36" fill="#fff3c4"/><circle cx="385" cy="60" r="32" fill="#27306b"/>
  <path d="M0 0H34V250Q160 244 310 254 170 272 34 278V360H0Z" fill="#4a3226"/>
  <path d="M270 254q10-30 42-30-6 30-42 30ZM236 262q28 2 36 28-30 0-36-28Z" fill="#5fb36b"/>
</svg>"##;

/// The quiz.
pub fn project() -> Project {
    let project = Project::new();
    let stage = project.stage().costume("night", Asset::bytes(NIGHT));
    let score = stage.variable("score", 0);
    project.monitor(score, Monitor::at(44, 8));
    let cards = stage.records::<(Text, Text)>("cards", &["question", "answer"]);
    let owl = project.sprite("Owl").at(-90, 0);
    owl.costume("curious", owl_with_eyes("M40 50h1M79 50h1", 18));
    owl.costume("pleased", owl_with_eyes("M27 54q11-14 22 0M71 54q11-14 22 0", 5));

    let knows = owl.declare::<(Text, Text), Bool>("player answers {question} with {solution}");
    owl.define(knows, |s, (question, solution)| {
        s.for_("try", 1, TRIES, |s, attempt| {
            s.ask(question);
            s.if_(answer().eq(solution), |s| s.return_value(knows, true));
            s.if_(attempt.lt(TRIES), |s| s.say_for("Not quite. Try again!", 1));
        });
        false
    });

    owl.when_flag_clicked(|s| {
        s.set(score, 0);
        s.clear_records(cards);
        for card in QUESTIONS {
            s.push_record(cards, card);
        }
        s.for_("card", 1, cards.len(), |s, card| {
            let (question, solution) = cards.at(card);
            s.switch_costume("curious");
            s.if_(knows.call((question, &solution)), |s| {
                s.change(score, 1);
                s.switch_costume("pleased");
                s.say_for("Right!", 1);
            })
            .else_(|s| s.say_for(join("The answer is ", &solution), 2));
        });
        s.say(join(join("You scored ", score), join(" out of ", cards.len())));
    });
    project
}

fn owl_with_eyes(eyes: &str, weight: u32) -> Asset {
    Asset::svg_template(OWL, &[("eyes", &eyes), ("weight", &weight)])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "dist/quiz.sb3".into());
    project().build()?.save(path)?;
    Ok(())
}
