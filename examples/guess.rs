//! The guessing game of the Rust tutorial, with its test.

use scratchproof::prelude::*;

const FACE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80">
  <circle cx="40" cy="40" r="38" fill="#7c5cff"/>
  <path d="M28 30v6M52 30v6M26 50q14 12 28 0" fill="none" stroke="#fff" stroke-width="5"/>
</svg>"##;

fn project() -> Project {
    let project = Project::new();
    let secret = project.stage().variable("secret", 0);
    let guesses = project.stage().list::<Int>("guesses");
    project.monitor(guesses, Monitor::at(8, 8));

    let host = project.sprite("Host").costume("face", Asset::bytes(FACE));

    // A custom block with one parameter and a result. Its body ends with that result.
    let ask_number = host.declare::<Text, Int>("ask for a number {question}");
    host.define(ask_number, |s, question| {
        s.ask(question);
        answer().number().round()
    });

    host.when_flag_clicked(|s| {
        s.set(secret, random(1, 100));
        s.clear(guesses);
        let hint = s.local("hint", "Guess my number, from 1 to 100.");
        s.forever(|s| {
            let guess = s.local("guess", ask_number.call(hint));
            s.push(guesses, guess);
            s.if_(guess.lt(secret), |s| s.set(hint, "Higher!"))
                .else_if(guess.gt(secret), |s| s.set(hint, "Lower!"))
                .else_(|s| s.break_());
        });
        s.say(join("Yes! Guesses: ", guesses.len()));
    });
    project
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    project().build()?.save("dist/guess.sb3")?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use scratchproof::verify::scenario::Session;

    #[test]
    fn halving_wins() -> Result<(), Box<dyn std::error::Error>> {
        let mut game = Session::new(&super::project().build()?)?;
        let (mut low, mut high) = (1, 100);
        for _ in 0..7 {
            let guess = (low + high) / 2;
            game.answer(&guess.to_string())?;
            game.wait(1)?;
            match game.question() {
                Some("Higher!") => low = guess + 1,
                Some("Lower!") => high = guess - 1,
                _ => break,
            }
        }
        assert!(game.said()[0].starts_with("Yes!"));
        Ok(())
    }
}
