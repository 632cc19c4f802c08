//! From typed text to the lengths of the straight runs.

use super::Solver;
use super::typing::SEPARATORS;
use crate::games::cube::state::{BAD_INPUT, CUBELETS, NO_SOLUTION, SEARCHING};
use crate::prelude::*;

/// The steps from the first cubelet to the last.
const STEPS: i32 = CUBELETS - 1;

/// What the blocks that read a snake share.
#[derive(Clone, Copy)]
struct Reader<'p> {
    solver: Solver<'p>,
    /// The text's digits, and the position of each in it.
    digits: Var<Text>,
    places: List<Int>,
    /// Whether the digits are segment lengths, and not a sequence.
    has_lengths: Var<Bool>,
    echo: CustomBlock<Int>,
    /// Reports `bad input` for a reason, and marks a position of the text.
    refuse: CustomBlock<(Text, Int)>,
}

/// Reads the solver's text. It fills `sequence`, `run lengths` and `run ends` and reports
/// `searching`, or else reports `bad input` or `no solution`.
pub fn define_read(solver: Solver<'_>, echo: CustomBlock<Int>) -> CustomBlock {
    let Solver { sprite, state, report, .. } = solver;
    let read = sprite.declare::<(), ()>("read the text");
    let has_lengths = sprite.variable("text has lengths", false);
    let refuse = sprite.block::<(Text, Int)>("refuse {reason} at {place}", |s, (reason, place)| {
        let hint = s.local("hint", "Press T. Type 1 for a turn, 0 for a straight or an end.");
        s.if_(has_lengths, |s| {
            s.set(hint, "Press T. Count the cubelets of each straight piece, corners included.");
        });
        s.call(report, (BAD_INPUT, reason, hint));
        s.call(echo, place);
    });
    let (digits, places) = (sprite.variable("digits", ""), sprite.list::<Int>("digit places"));
    let reader = Reader { solver, digits, places, has_lengths, echo, refuse };

    let collect = define_collect(reader);
    let has_stray = define_has_stray(reader);
    let accept = define_accept(reader);
    let spell_out = define_spell_out(reader, accept);
    let measure = define_measure(reader);
    sprite.define(read, |s, ()| {
        s.call(collect, ());
        s.if_(has_stray.call(()), |s| s.return_());
        s.if_(has_lengths, |s| s.call(spell_out, ())).else_(|s| s.call(accept, digits));
        s.if_(state.status.eq(SEARCHING), |s| s.call(measure, ()));
    });
    read
}

fn define_collect(reader: Reader<'_>) -> CustomBlock {
    let Reader { solver: Solver { sprite, text, .. }, digits, places, has_lengths, .. } = reader;
    sprite.block::<()>("collect the digits", |s, ()| {
        s.set(digits, "");
        s.clear(places);
        let (zeros, larger) = (s.local("zeros", 0), s.local("above 1", 0));
        s.for_("position", 1, text.len(), |s, position| {
            let character = s.local("character", text.letter(position));
            s.if_("0123456789".expr().contains(character), |s| {
                s.set(digits, join(digits, character));
                s.push(places, position);
                s.if_(character.eq("0"), |s| s.change(zeros, 1));
                s.if_(character.gt("1"), |s| s.change(larger, 1));
            });
        });
        s.comment(
            "A sequence starts with 0 and has no digit above 1. Lengths have no 0. With a slip in \
             either, go by what there is most of.",
        );
        s.if_(digits.letter(1).eq("0").or(zeros.gt(larger)), |s| s.set(has_lengths, false))
            .else_(|s| s.set(has_lengths, larger.gt(0).or(digits.len().eq(STEPS))));
    })
}

fn define_has_stray(reader: Reader<'_>) -> CustomBlock<(), Bool> {
    let Reader { solver: Solver { sprite, text, .. }, has_lengths, refuse, .. } = reader;
    let has_stray = sprite.declare::<(), Bool>("refuse any stray character");
    sprite.define(has_stray, |s, ()| {
        s.comment("Spaces, commas, brackets and the like do no harm.");
        let (allowed, fault) = (s.local("allowed", "01"), s.local("fault", " is not a 0 or a 1."));
        s.if_(has_lengths, |s| {
            s.set(allowed, "123456789");
            s.set(fault, " is not a segment's length.");
        });
        s.for_("position", 1, text.len(), |s, position| {
            let character = s.local("character", text.letter(position));
            s.if_(!join(allowed, SEPARATORS).contains(character), |s| {
                s.comment("Only plain characters are quoted: this may be half of an emoji.");
                s.if_(character.le("~"), |s| {
                    s.set(fault, join!(", \"", character, "\",", fault));
                });
                s.call(refuse, (join!("Character ", position, fault), position));
                s.return_value(has_stray, true);
            });
        });
        false
    });
    has_stray
}

/// Starts the search on a sequence, unless its length or an end is wrong.
fn define_accept(reader: Reader<'_>) -> CustomBlock<Text> {
    let Reader { solver, places, refuse, .. } = reader;
    let Solver { sprite, state, text, report, .. } = solver;
    sprite.block::<Text>("check the sequence {turns}", |s, turns| {
        s.if_(turns.len().ne(CUBELETS), |s| {
            let place = s.local("place", text.len() + 1);
            s.if_(turns.len().gt(CUBELETS), |s| s.set(place, places.at(CUBELETS + 1)));
            let reason = join!("A snake has 27 digits, but this has ", turns.len(), ".");
            s.call(refuse, (reason, place));
            s.return_();
        });
        for end in [1, CUBELETS] {
            s.if_(turns.letter(end).eq("1"), |s| {
                let reason = format!("Digit {end} is a turn, but an end cannot turn.");
                s.call(refuse, (reason, places.at(end)));
                s.return_();
            });
        }
        s.set(state.sequence, turns);
        let message = join(solver.puzzle_name(), ": searching...");
        let hint = "Up arrow: faster. Down arrow: slower. 0: speed up automatically.";
        s.call(report, (SEARCHING, message, hint));
    })
}

/// Turns segment lengths into a sequence. It tells how they were counted as `cube solve` does.
fn define_spell_out(reader: Reader<'_>, accept: CustomBlock<Text>) -> CustomBlock {
    let Reader { solver: Solver { sprite, .. }, digits, places, refuse, .. } = reader;
    let lengths = sprite.list::<Int>("segment lengths");

    let refuse_sum = sprite.block::<Int>("refuse the sum {sum}", |s, sum| {
        s.comment("With no length of 1, each corner was counted twice. Mark a length above 3.");
        let (expected, place) = (s.local("expected", STEPS), s.local("place", 0));
        s.if_(!lengths.contains(1), |s| s.change(expected, lengths.len()));
        s.for_("segment", 1, lengths.len(), |s, segment| {
            s.if_(place.eq(0).and(lengths.at(segment).gt(3)), |s| s.set(place, places.at(segment)));
        });
        let reason = join!("These lengths add up to ", sum, ", not ", expected, ".");
        s.call(refuse, (reason, place));
    });

    let write = sprite.block::<Int>("write a sequence, taking {excess} off each", |s, excess| {
        let turns = s.local("turns", "0");
        s.for_("segment", 1, lengths.len(), |s, segment| {
            s.repeat(lengths.at(segment) - excess - 1, |s| s.set(turns, join(turns, "0")));
            s.if_(segment.lt(lengths.len()), |s| s.set(turns, join(turns, "1")));
        });
        s.call(accept, join(turns, "0"));
    });

    sprite.block::<()>("spell out the lengths", |s, ()| {
        s.comment(
            "The sum tells how the lengths were counted: as 26 steps, with each corner in both of \
             its segments, or as 27 cubelets, one of which is extra in an outer segment.",
        );
        s.clear(lengths);
        let sum = s.local("sum", 0);
        s.for_("segment", 1, digits.len(), |s, segment| {
            s.push(lengths, digits.letter(segment).number().round());
            s.change(sum, lengths.last());
        });
        let outer = s.local("outer segment", 1);
        s.if_(lengths.at(1).eq(1).or(lengths.at(1).eq(2).and(lengths.last().eq(3))), |s| {
            s.set(outer, lengths.len());
        });
        s.if_(sum.eq(STEPS), |s| s.call(write, 0))
            .else_if(sum.eq(lengths.len() + STEPS).and(!lengths.contains(1)), |s| s.call(write, 1))
            .else_if(sum.eq(CUBELETS).and(lengths.at(outer).gt(1)), |s| {
                s.replace(lengths, outer, lengths.at(outer) - 1);
                s.call(write, 0);
            })
            .else_(|s| s.call(refuse_sum, sum));
    })
}

/// Fills `run lengths` and `run ends`, or reports `no solution` if a run cannot fit.
fn define_measure(reader: Reader<'_>) -> CustomBlock {
    let Reader { solver, places, has_lengths, echo, .. } = reader;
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
                    let rest = join!(corner, " to ", cubelet, " are in one line.");
                    let message = join("No solution: cubelets ", rest);
                    s.call(report, (NO_SOLUTION, message, "Only 3 in a line fit in the cube."));
                    s.comment("Mark this segment's length, or the last cubelet that could turn.");
                    s.if_(has_lengths, |s| s.call(echo, places.at(run_ends.len() + 1)))
                        .else_(|s| s.call(echo, places.at(corner + 2)));
                    s.return_();
                });
                s.push(state.run_lengths, cubelet - corner);
                s.push(run_ends, cubelet);
                s.set(corner, cubelet);
            });
        });
    })
}
