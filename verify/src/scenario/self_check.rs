//! Projects that report on themselves by saying `plan N`, `pass`, `fail` and `end`.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Project;

use super::Session;
use super::matcher::{quoted, quoted_list};
use crate::{Error, Result};

#[derive(Default)]
struct Tally {
    plan: Option<u64>,
    passes: u64,
    failures: Vec<String>,
}

impl Tally {
    /// Takes one speech, and tells whether it is the end.
    fn hear(&mut self, text: &str) -> Result<bool> {
        let mut words = text.split_whitespace();
        match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "plan" => {
                let count = words.next().and_then(|count| count.parse::<u64>().ok());
                if count.is_none() || self.plan.is_some_and(|plan| Some(plan) != count) {
                    let text = quoted(text);
                    return Err(Error::project(format!(
                        "it said {text}, but a project has one plan, such as \"plan 3\""
                    )));
                }
                self.plan = count;
            }
            "pass" => self.passes += 1,
            "fail" => self.failures.push(text.to_owned()),
            "end" => return Ok(true),
            _ => {}
        }
        Ok(false)
    }

    /// `cut_short` is why the run stopped before `end`, if it did.
    fn verdict(&self, cut_short: Option<&str>) -> Result<()> {
        let failures: Vec<&str> = self.failures.iter().map(String::as_str).collect();
        let passes = self.passes;
        let complaint = match (cut_short, self.plan) {
            _ if !failures.is_empty() => format!("it said {}", quoted_list(&failures)),
            (Some(why), None) if passes == 0 => format!(
                "{why}, and it said no \"plan\", \"pass\" or \"end\"; \
                 a project that does not check itself needs a scenario"
            ),
            (Some(why), _) => format!("{why}, and it did not say \"end\""),
            (None, Some(plan)) if plan != passes => {
                format!("it said \"plan {plan}\", but the count of \"pass\" is {passes}")
            }
            (None, None) if passes == 0 => {
                "it said \"end\" with no \"plan\" or \"pass\"".to_owned()
            }
            (None, _) => return Ok(()),
        };
        Err(Error::project(complaint))
    }
}

pub(super) fn run(session: &mut Session, project: &Project, max_frames: u64) -> Result<()> {
    let mut scripts = project.targets.iter().flat_map(|target| target.scripts());
    let waits_for_touch = scripts.any(|(_, block)| block.opcode == Opcode::WhenTouching.name());
    let mut tally = Tally::default();
    while session.frame() < max_frames {
        let heard = session.said().len();
        // What was said before a limit was passed still counts.
        let outcome = session.wait(1);
        for text in &session.said()[heard..] {
            if tally.hear(text)? {
                return tally.verdict(None);
            }
        }
        outcome?;
        if !session.is_running() && !session.may_wake && !waits_for_touch {
            return tally.verdict(Some("its scripts ended"));
        }
    }
    let why = match session.question() {
        Some(question) => format!("it waits for an answer to {}", quoted(question)),
        None => format!("it ran for the limit of {max_frames} frames (--frames)"),
    };
    tally.verdict(Some(why.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(speech: &str) -> Result<()> {
        let mut tally = Tally::default();
        for text in speech.split('|') {
            if tally.hear(text)? {
                return tally.verdict(None);
            }
        }
        tally.verdict(Some("it stopped"))
    }

    #[test]
    fn the_first_word_decides() {
        for speech in ["plan 0|end", "pass|end|fail", "plan  2|pass a|failure|PASS fail|end"] {
            assert_eq!(judge(speech), Ok(()), "{speech}");
        }
    }

    #[test]
    fn anything_short_of_the_plan_fails() {
        let bad = ["end", "plan 1|pass", "plan 2|pass|end", "plan 0|pass|end", "plan x|pass|end"];
        for speech in bad.into_iter().chain(["plan 1|pass|fail|end", "plan 2|plan 1|pass|end"]) {
            assert!(judge(speech).is_err(), "{speech}");
        }
    }
}
