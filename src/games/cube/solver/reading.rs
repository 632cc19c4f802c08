//! From typed text to the lengths of the straight runs.

use super::Solver;
use crate::games::cube::state::{BAD_INPUT, CUBELETS, NO_SOLUTION, SEARCHING};
use crate::prelude::*;

const SEPARATORS: &str = " ,;-[](){}'\"\t\u{a0}‘’“”";

/// Sets `sequence` and reports `searching`, or reports `bad input`.
pub fn define_read(solver: Solver<'_>) -> CustomBlock<Text> {
    let Solver { sprite, state, report, .. } = solver;
    let refuse = sprite.block::<Text>("refuse because {reason}", |s, reason| {
        let hint = "Press T. Type 1 for a turn, 0 for a straight or an end.";
        s.call(report, (BAD_INPUT, reason, hint));
    });

    let accept = sprite.block::<Text>("check the digits {digits}", |s, digits| {
        s.if_(digits.len().ne(CUBELETS), |s| {
            s.call(refuse, joined!("A snake has 27 digits, but this has ", digits.len(), "."));
            s.return_();
        });
        for end in [1, CUBELETS] {
            s.if_(digits.letter(end).eq("1"), |s| {
                s.call(refuse, format!("Digit {end} is a turn, but an end cannot turn."));
                s.return_();
            });
        }
        s.set(state.sequence, digits);
        let message = join(solver.puzzle_name(), ": searching...");
        s.call(report, (SEARCHING, message, "Drag the slider to search faster or slower."));
    });

    let refuse_stray = sprite.block::<(Text, Int)>(
        "refuse {character} at {position}",
        |s, (character, position)| {
            s.comment(
                "Only plain characters are quoted: a letter block may give half of an emoji.",
            );
            let quote = s.local("quote", "");
            s.if_(character.le("~"), |s| s.set(quote, joined!(", \"", character, "\",")));
            s.call(refuse, joined!("Character ", position, quote, " is not a 0 or a 1."));
        },
    );

    sprite.block::<Text>("read {text}", |s, text| {
        s.comment("Keep the 0s and 1s. Spaces, commas, brackets and the like do no harm.");
        let digits = s.local("digits", "");
        s.for_("position", 1, text.len(), |s, position| {
            let character = s.local("character", text.letter(position));
            s.if_("01".expr().contains(character), |s| s.set(digits, join(digits, character)))
                .else_if(!SEPARATORS.expr().contains(character), |s| {
                    s.call(refuse_stray, (character, position));
                    s.return_();
                });
        });
        s.call(accept, digits);
    })
}

/// Fills `run lengths` and `run ends`, or reports `no solution` if a run cannot fit.
pub fn define_measure(solver: Solver<'_>) -> CustomBlock {
    let Solver { sprite, state, run_ends, report, .. } = solver;
    sprite.block::<()>("measure the runs", |s, ()| {
        s.comment(
            "A straight run goes from one corner to the next. Its length leaves out the corner \
             that it starts from, so only 1 and 2 fit in the cube.",
        );
        s.clear(state.run_lengths);
        s.clear(run_ends);
        let corner = s.local("corner", 1);
        s.for_("cubelet", 2, CUBELETS, |s, cubelet| {
            s.if_(state.sequence.letter(cubelet).eq("1").or(cubelet.eq(CUBELETS)), |s| {
                s.if_(cubelet.gt(corner + 2), |s| {
                    let message = joined!(
                        "No solution: cubelets ",
                        corner,
                        " to ",
                        cubelet,
                        " are in one line."
                    );
                    s.call(report, (NO_SOLUTION, message, "Only 3 in a line fit in the cube."));
                    s.return_();
                });
                s.push(state.run_lengths, cubelet - corner);
                s.push(run_ends, cubelet);
                s.set(corner, cubelet);
            });
        });
    })
}
