//! Corners of scratch-vm that an engine is likely to get wrong, each as the smallest project.

use scratchproof_sb3::catalogue::Opcode::*;

use super::agreement::difference;
use super::pool;
use super::sketch::{Block, Part, Sketch, binary, block, change, reporter, set, variable};

pub fn check(scripts: impl IntoIterator<Item = Vec<Block>>) {
    let sketch = Sketch([Vec::new(), scripts.into_iter().collect(), Vec::new()]);
    assert_eq!(difference(&sketch, 0), None);
}

/// Runs a loop in a custom block in warp.
pub fn check_loop<const N: usize>(times: u32, body: [Block; N]) {
    check([define(true, [repeat(times, body)]), on_flag([call(0)])]);
}

pub fn on_flag<const N: usize>(body: [Block; N]) -> Vec<Block> {
    [&[block(WhenFlagClicked, [])][..], &body].concat()
}

pub fn define<const N: usize>(is_warp: bool, body: [Block; N]) -> Vec<Block> {
    [&[block(Definition, [0.into(), is_warp.into()])][..], &body].concat()
}

pub fn call(n: impl Into<Part>) -> Block {
    block(Call, [0.into(), n.into()])
}

pub fn repeat<const N: usize>(times: impl Into<Part>, body: [Block; N]) -> Block {
    block(Repeat, [times.into(), Part::Stack(body.into())])
}

pub fn note(value: Part) -> Block {
    block(AddToList, [value, "p".into()])
}

fn note_time() -> Block {
    note(reporter(Timer, []))
}

fn random(to: impl Into<Part>) -> Part {
    reporter(Random, [1.into(), to.into()])
}

pub fn n() -> Part {
    reporter(Argument, ["n".into()])
}

#[test]
fn functions_agree_to_the_last_digit() {
    for function in ["sin", "cos", "tan", "asin", "acos", "atan", "ln", "log", "e ^", "10 ^"] {
        let of = |operand| note(binary(MathOp, function, operand));
        let spread = |scale: f64| binary(Multiply, binary(Random, "-1.0", 1), scale);
        let body = [spread(1.0), spread(700.0), spread(2e5), random(400)].map(of);
        check([define(true, [repeat(500, body)]), on_flag([of(1.into()), call(0)])]);
    }
    let [home, step] = [block(GoToXy, [0.into(), 0.into()]), block(MoveSteps, [64.into()])];
    let [x, y] = [XPosition, YPosition].map(|it| note(reporter(it, [])));
    check_loop(360, [home, block(TurnRight, [1.into()]), step, x, y]);
}

#[test]
fn mod_is_exact_for_any_size_and_sign() {
    let scaled = |most: i32| {
        binary(
            Multiply,
            binary(Random, "-1.0", 1),
            binary(MathOp, "10 ^", binary(Random, -3, most)),
        )
    };
    let divisors =
        [3.into(), 0.1.into(), 1_000_000_007.into(), 4.into(), (-7).into(), scaled(9), random(9)];
    for divisor in divisors {
        let of = |number| note(binary(Divide, 1, binary(Mod, number, divisor.clone())));
        check_loop(300, [of(scaled(20)), of(reporter(Round, [scaled(18)]))]);
    }
}

#[test]
fn switch_backdrop_and_wait_ends_the_frame() {
    let waiter = on_flag([block(SwitchBackdropAndWait, ["other".into()]), note_time()]);
    check([
        waiter,
        on_flag([note_time()]),
        vec![block(WhenBackdropSwitches, ["other".into()]), note_time()],
    ]);
}

#[test]
fn a_sender_whose_receivers_sleep_looks_once_a_frame() {
    // Each look evaluates the message again, and so draws a number.
    let message = binary(LetterOf, random(2), "77");
    check([
        on_flag([block(BroadcastAndWait, [message])]),
        vec![block(WhenReceived, ["7".into()]), block(SayForSeconds, ["Hi".into(), 1.into()])],
        on_flag([repeat(20, [note(random(1000))])]),
    ]);
}

#[test]
fn a_woken_script_forgets_its_warp() {
    let moving = repeat(3, [block(ChangeX, [1.into()]), note_time()]);
    check([define(true, [block(SetVolume, [50.into()]), moving]), on_flag([call(0)])]);
}

#[test]
fn stop_this_script_evaluates_the_calls_operands_again() {
    check([
        define(false, [block(Stop, ["this script".into()])]),
        on_flag([call(random(n())), note(random(1000))]),
    ]);
}

#[test]
fn operands_are_evaluated_in_the_files_order() {
    let difference = Block { is_reversed: true, ..block(Subtract, [random(1000), random(1000)]) };
    check([on_flag([note(Part::Block(difference))])]);
}

#[test]
fn stop_all_lets_the_round_finish() {
    check([
        on_flag([block(Stop, ["all".into()])]),
        on_flag([note_time(), block(Broadcast, ["go".into()])]),
        vec![block(WhenReceived, ["go".into()]), note_time()],
    ]);
}

#[test]
fn a_warp_slice_ends_in_mid_recursion() {
    let deeper = || call(binary(Subtract, n(), 1));
    let branch = block(If, [binary(GreaterThan, n(), 0), Part::Stack(vec![deeper(), deeper()])]);
    check([define(true, [change("a", n()), branch]), on_flag([call(17), note_time()])]);
}

#[test]
fn text_survives_sweeps() {
    let renew = set("own", binary(Join, random(1000), binary(LetterOf, 2, variable("own"))));
    let keep = block(ReplaceItem, [random(3), "q".into(), binary(Join, variable("own"), "x")]);
    check([
        define(true, [repeat(40_000, [renew, keep])]),
        on_flag([call(binary(Join, "ab", "cd"))]),
    ]);
}

#[test]
fn text_that_only_a_frame_holds_survives_sweeps() {
    let body = [note_time(), note(binary(LetterOf, 3, n())), note(n())];
    check([define(true, body), on_flag([call(binary(Join, "ab", random(9)))])]);
}

#[test]
fn a_tight_loop_sees_operands_that_were_evaluated_early() {
    let replace = block(ReplaceItem, [random(3), "q".into(), random(1000)]);
    check_loop(9, [Block { is_reversed: true, ..replace }]);
}

#[test]
fn deep_recursion_with_large_frames_fits_the_real_stack() {
    let length = || reporter(LengthOf, [variable("a")]);
    let sum = (0..150).fold(length(), |sum, _| binary(Add, length(), sum));
    let unreached = block(If, [binary(LessThan, n(), 0), Part::Stack(vec![note(sum)])]);
    let deeper =
        block(If, [binary(GreaterThan, n(), 0), Part::Stack(vec![call(binary(Subtract, n(), 1))])]);
    check([define(true, [unreached, deeper]), on_flag([call(20_000), call(20_000), note_time()])]);
}

#[test]
fn a_plain_block_that_recurses_in_warp_takes_one_step_a_call() {
    let deeper = Part::Stack(vec![call(binary(Subtract, n(), 1))]);
    let plain = define(false, [block(If, [binary(GreaterThan, n(), 0), deeper])]);
    let start = on_flag([block(Call, [1.into(), 0.into()])]);
    let count = on_flag([block(Forever, [Part::Stack(vec![change("a", 1)])])]);
    check([plain, super::sketch::define_in_warp(1, vec![call(9)]), start, count]);
}

#[test]
fn words_and_letters_compare_in_any_case() {
    let texts = || pool("words and letters").iter().cloned();
    for wanted in texts() {
        let others = [binary(Divide, 0, 0), binary(Equals, 1, 1), binary(Join, "WA", "lk")];
        let cases = texts().map(Part::from).chain(others).flat_map(|other| {
            [
                set("own", other),
                note(binary(Equals, variable("own"), wanted.clone())),
                block(DeleteAllOfList, ["q".into()]),
                block(AddToList, [variable("own"), "q".into()]),
                note(binary(ItemNumber, wanted.clone(), "q")),
            ]
        });
        check([on_flag([]).into_iter().chain(cases).collect()]);
    }
}

#[test]
fn short_texts_are_joined_indexed_and_compared_in_a_hot_loop() {
    let texts = "a Z 7 ab Ab 10 9 9.0 +9 !x 1e1 abc true 0x0A abcde ABCDEF abcdefg".split(' ');
    let fill = texts.map(|text| block(AddToList, [text.into(), "q".into()]));
    let [a, b] = ["a", "b"].map(|name| set(name, binary(ItemOfList, "random", "q")));
    let [join, less, equal] =
        [Join, LessThan, Equals].map(|it| note(binary(it, variable("a"), variable("b"))));
    let letter = note(binary(LetterOf, reporter(Random, [0.into(), 8.into()]), variable("a")));
    let length = note(reporter(LengthOf, [variable("a")]));
    let hot = define(true, [repeat(3_000, [a, b, join, less, equal, letter, length])]);
    check([hot, on_flag([]).into_iter().chain(fill).chain([call(0)]).collect()]);
}

#[test]
fn a_pens_settings_start_from_its_last_colour() {
    let colour = || block(SetPenColour, [random(1e9)]);
    let [size, step] = [block(SetPenSize, [9.into()]), block(ChangeX, [9.into()])];
    let darken = block(ChangePenParameter, ["brightness".into(), (-20).into()]);
    let strokes = repeat(9, [colour(), size, step.clone(), colour(), darken, step.clone()]);
    let [drift, spoil] = [10.into(), "Infinity".into()].map(|by| block(ChangePenHue, [by]));
    let rainbow = define(true, [repeat(500, [drift, block(ChangeY, [0.3.into()])])]);
    let script = on_flag([block(PenDown, []), strokes, call(0), spoil, step]);
    let sketch = Sketch([Vec::new(), vec![rainbow, script], Vec::new()]);
    // This seed compares pictures.
    assert_eq!(difference(&sketch, 1), None);
}

#[test]
fn a_list_serves_as_a_queue() {
    let first = || binary(ItemOfList, 1, "q");
    let shift = [
        block(AddToList, [binary(Add, first(), 1), "q".into()]),
        block(DeleteOfList, [random(2), "q".into()]),
        note(first()),
    ];
    check_loop(100, shift);
}

#[test]
fn a_panic_under_machine_code_fails_that_run_alone() {
    use crate::native::jit::IS_SABOTAGED;
    use crate::{Engine, Error, Input, Loaded, MachineCode, Options};

    let script = on_flag([repeat(3, [note(binary(Join, random(9), "a"))])]);
    let file = Sketch([Vec::new(), vec![script], Vec::new()]).file();
    let options = Options::default().machine_code(MachineCode::AtOnce);
    let project = Loaded::new(&file, Engine::Native, options).unwrap();
    let [sabotaged, sound] = [true, false].map(|is_sabotaged| {
        IS_SABOTAGED.set(is_sabotaged);
        let mut player = project.start(1).unwrap();
        player.send(Input::GreenFlag).and_then(|()| player.step()).err()
    });
    assert_eq!((sabotaged, sound), (Some(Error::crash()), None));
}
