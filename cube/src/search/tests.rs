use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Census, census, check_folding};

static CENSUS: LazyLock<Census> = LazyLock::new(census);

type Place = [i32; 3];

fn solve_all(snake: Snake) -> Answer {
    Search::default().time_limit(Duration::MAX).max_solutions(usize::MAX).solve(snake, |_, _, _| {})
}

/// Extends `path` in every way, a cubelet at a time, with no pruning and no use of symmetry.
fn plain_search(sequence: &[u8], side: i32, path: &mut Vec<Place>, found: &mut Vec<Vec<Place>>) {
    if path.len() == sequence.len() {
        found.push(path.clone());
        return;
    }
    let head = path[path.len() - 1];
    for (axis, sign) in [(0_usize, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)] {
        let mut next = head;
        next[axis] += sign;
        let bends_rightly = path.len() == 1 || {
            let is_straight = head[axis] - path[path.len() - 2][axis] == sign;
            is_straight == (sequence[path.len() - 1] == b'0')
        };
        if bends_rightly && (0..side).contains(&next[axis]) && !path.contains(&next) {
            path.push(next);
            plain_search(sequence, side, path, found);
            path.pop();
        }
    }
}

/// The least of a path's 96 rotations, reflections and reversals.
fn least_image(path: &[Place], side: i32) -> Vec<Place> {
    let mut images: Vec<Vec<Place>> = Vec::new();
    for axes in [[0_usize, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for mirrors in 0..8_usize {
            let moved = |place: &Place| {
                let is_mirrored = |axis: usize| mirrors & (1 << axis) != 0;
                axes.map(
                    |axis| if is_mirrored(axis) { side - 1 - place[axis] } else { place[axis] },
                )
            };
            images.push(path.iter().map(moved).collect());
            images.push(path.iter().rev().map(moved).collect());
        }
    }
    images.into_iter().min().unwrap()
}

fn check_against_plain_search(snake: Snake) {
    let side = snake.side() as i32;
    let mut paths = Vec::new();
    for cell in 0..side.pow(3) {
        let start = [cell % side, cell / side % side, cell / side / side];
        plain_search(snake.to_string().as_bytes(), side, &mut vec![start], &mut paths);
    }
    let expected: BTreeSet<_> = paths.iter().map(|path| least_image(path, side)).collect();

    let answer = solve_all(snake);
    let mut found = Vec::new();
    for solution in &answer.solutions {
        let path: Vec<Place> =
            solution.places().iter().map(|place| place.map(|value| value as i32)).collect();
        found.push(least_image(&path, side));
    }
    found.sort();
    assert_eq!(answer.count, expected.len(), "{snake}");
    assert_eq!(is_solvable(snake), !expected.is_empty(), "{snake}");
    assert_eq!(found, Vec::from_iter(expected), "{snake}");
}

#[test]
fn puzzles_on_sale_have_their_known_solutions() {
    let known = [
        ("blue", 1),
        ("green", 1),
        ("orange", 1),
        ("purple", 6),
        ("red", 10),
        ("kev", 1),
        ("king", 4),
    ];
    for (name, count) in known {
        let snake: Snake = name.parse().unwrap();
        let answer = solve_all(snake);
        assert_eq!((answer.count, answer.solutions.len(), answer.complete), (count, count, true));
        for solution in &answer.solutions {
            assert_eq!(check_folding(snake, &solution.cells()), Ok(()), "{name}");
        }
    }
}

#[test]
fn a_solution_is_given_in_every_notation() {
    let answer = solve_all("001110110111010111101010100".parse().unwrap());
    assert_eq!(answer.name, Some("Cubra Blue"));
    assert_eq!(
        answer.solutions[0].notation(),
        "sequence        001110110111010111101010100\n\
         start position  [0,0,0]\n\
         direction       [1,1,2,-1,3,3,2,-3,-3,1,3,-2,-2,-1,-1,2,-3,2,3,3,-2,-2,1,1,2,2]\n\
         path            [[[1,16,23],[18,17,22],[19,20,21]],[[2,15,24],[5,6,7],[10,9,8]],\
         [[3,14,25],[4,13,26],[11,12,27]]]"
    );
}

#[test]
fn a_wrong_digit_is_found() {
    let answer = solve_all("001010110111010111101010100".parse().unwrap());
    assert_eq!((answer.count, answer.complete, answer.near_misses_complete), (0, true, true));
    let sequence = "001110110111010111101010100".parse().unwrap();
    assert_eq!(answer.near_misses, [NearMiss { cubelet: 4, sequence }]);
}

#[test]
fn by_default_one_solution_is_listed_and_all_are_counted() {
    let snake: Snake = "red".parse().unwrap();
    let work_left = Mutex::new(Vec::new());
    let answer = Search::default()
        .solve(snake, |_, done, total| work_left.lock().unwrap().push(total - done));
    assert_eq!((answer.count, answer.complete), (10, true));
    assert_eq!(answer.solutions, solve_all(snake).solutions[..1]);
    assert!(work_left.into_inner().unwrap().contains(&0));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let snake: Snake = "red".parse().unwrap();
    let late = Search::default().time_limit(Duration::ZERO).solve(snake, |_, _, _| {});
    assert_eq!((late.count, late.complete, late.near_misses.len()), (0, false, 0));
    let full = Search::default().max_solutions(3).solve(snake, |_, _, _| {});
    assert_eq!((full.solutions.len(), full.complete), (3, false));
    assert!(Search::default().max_solutions(10).solve(snake, |_, _, _| {}).complete);
}

#[test]
fn a_snake_with_countless_solutions_still_gives_one() {
    let snake: Snake = format!("0{}0", "1".repeat(62)).parse().unwrap();
    let search = Search { time_limit: Duration::MAX, goal: Goal::First { counting_tries: 10_000 } };
    let answer = search.solve(snake, |_, _, _| {});
    assert!(!answer.complete);
    assert_eq!(check_folding(snake, &answer.solutions[0].cells()), Ok(()));
}

#[test]
fn every_snake_of_the_smallest_cube_agrees_with_a_plain_search() {
    for inner in 0..64 {
        check_against_plain_search(Snake::new(2, inner << 1));
    }
}

#[test]
fn palindromes_agree_with_a_plain_search() {
    let palindromes = CENSUS.tallies().iter().filter(|tally| tally.sequence.is_palindrome());
    for tally in palindromes.step_by(8) {
        check_against_plain_search(tally.sequence);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(27),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    // A random sequence is hardly ever solvable, so these start from one that is.
    #[test]
    fn pruning_loses_nothing(
        index in any::<Index>(),
        changed in proptest::option::of(2..27_usize),
        backwards in any::<bool>(),
    ) {
        let tally = *index.get(CENSUS.tallies());
        prop_assert_eq!(solve_all(tally.sequence).count, tally.solutions);
        let snake = changed.map_or(tally.sequence, |cubelet| tally.sequence.with_changed(cubelet));
        check_against_plain_search(if backwards { snake.reversed() } else { snake });
    }
}
