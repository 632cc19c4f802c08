//! `scratchproof::verify::cube`

use std::time::Duration;

use scratchproof::verify::{Engine, Result, Sb3};
use scratchproof::verify::cube::{Answer, Census, Coverage, Group, NearMiss, Phase, Report, Search,
    Snake, Solution, Tally, Trial};

fn census() -> Census { scratchproof::verify::cube::census() }
fn check_folding(snake: Snake, cells: &[usize]) -> Result<()> { scratchproof::verify::cube::check_folding(snake, cells) }
fn is_cube_project(file: &Sb3) -> bool { scratchproof::verify::cube::is_cube_project(file) }
fn verify(file: &Sb3, engine: Engine, coverage: Coverage, progress: impl Fn(u64, u64) + Sync) -> Result<Report> { scratchproof::verify::cube::verify(file, engine, coverage, progress) }

mod census_items {
    use super::*;
    fn traits() where Census: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Census { directed_paths: usize, solutions: usize, snakes: usize, palindromes: usize,
        with_one_solution: usize, most_solutions: Vec<Tally>, groups: Vec<Group> });
    fn tallies(it: &Census) -> &[Tally] { it.tallies() }
    fn beginning_with(it: &Census, prefix: &str) -> Result<Vec<Tally>> { it.beginning_with(prefix) }
    fn to_csv(it: &Census) -> String { it.to_csv() }
    fn table(it: &Census) -> String { it.table() }
}

mod group_items {
    use super::*;
    fn traits() where Group: Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Group { straights: usize, solutions: usize, snakes: usize });
}

mod tally_items {
    use super::*;
    fn traits() where Tally: Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Tally { sequence: Snake, solutions: usize });
}

mod coverage_items {
    use super::*;
    fn traits() where Coverage: Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    const VARIANTS: &[Coverage] = &[Coverage::Sample, Coverage::Exhaustive];
}

mod report_items {
    use super::*;
    fn traits() where Report: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Report { ok: bool, sha256: String, vm_version: &'static str, engine: Engine,
        coverage: Coverage, problems: Vec<String>, warnings: Vec<String>, puzzles: Vec<Trial>,
        skipped: usize });
}

mod trial_items {
    use super::*;
    fn traits() where Trial: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Trial { name: Option<&'static str>, sequence: String, input: String, engine: Engine,
        expected: &'static str, ok: bool, tries: Option<u64>, frames: u32, failure: Option<String>
        });
}

mod answer_items {
    use super::*;
    fn traits() where Answer: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Answer { sequence: Snake, name: Option<&'static str>, palindrome: bool, count: usize,
        complete: bool, solutions: Vec<Solution>, near_misses: Vec<NearMiss>,
        near_misses_complete: bool });
}

mod near_miss_items {
    use super::*;
    fn traits() where NearMiss: Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(NearMiss { cubelet: usize, sequence: Snake });
}

mod phase_items {
    use super::*;
    fn traits() where Phase: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Phase] = &[Phase::Folding, Phase::NearMisses];
}

mod search_items {
    use super::*;
    fn traits() where Search: Clone + Copy + std::fmt::Debug + Default {}
    const _: Duration = Search::DEFAULT_TIME_LIMIT;
    fn time_limit(it: Search, limit: Duration) -> Search { it.time_limit(limit) }
    fn max_solutions(it: Search, most: usize) -> Search { it.max_solutions(most) }
    fn solve(it: &Search, snake: Snake, progress: impl Fn(Phase, u64, u64) + Sync) -> Answer { it.solve(snake, progress) }
}

mod snake_items {
    use super::*;
    fn traits() where Snake: Clone + Copy + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr + std::fmt::Display + std::fmt::Debug + serde::Serialize {}
    fn side(it: Snake) -> usize { it.side() }
    fn cubelets(it: Snake) -> usize { it.cubelets() }
    fn reversed(it: Snake) -> Snake { it.reversed() }
    fn is_palindrome(it: Snake) -> bool { it.is_palindrome() }
    fn name(it: Snake) -> Option<&'static str> { it.name() }
    fn segment_lengths(it: Snake) -> Vec<usize> { it.segment_lengths() }
}

mod solution_items {
    use super::*;
    fn traits() where Solution: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fn instructions(it: &Solution) -> String { it.instructions() }
    fn notation(it: &Solution) -> String { it.notation() }
    fn snake(it: &Solution) -> Snake { it.snake() }
    fn start(it: &Solution) -> [usize; 3] { it.start() }
    fn direction(it: &Solution) -> Vec<i8> { it.direction() }
    fn path(it: &Solution) -> Vec<Vec<Vec<usize>>> { it.path() }
    fn cells(it: &Solution) -> Vec<usize> { it.cells() }
}
