//! Every snake that folds into 3x3x3.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::Serialize;

use super::direction::is_first_reading;
use super::tree::{Branch, SYMMETRIES, Tree, Visit};
use super::{Snake, notation};
use crate::Result;
use scratchproof_base::table;

const SIDE: usize = 3;

/// Enough to share the work evenly.
const BRANCHES: usize = 256;

/// The figures for 3x3x3. A snake and its reverse count as one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The Hamiltonian paths of the grid, each counted from both ends.
    pub directed_paths: usize,
    /// Those paths up to rotation, reflection and reversal.
    pub solutions: usize,
    /// The snakes that can be solved.
    pub snakes: usize,
    /// Of these, the ones that read the same from both ends.
    pub palindromes: usize,
    /// Of these, the ones with one solution only.
    pub with_one_solution: usize,
    /// The snakes that have the most solutions.
    pub most_solutions: Vec<Tally>,
    /// The snakes by straight cubelets and then by number of solutions. Empty groups are left out.
    pub groups: Vec<Group>,
    #[serde(skip)]
    tallies: Vec<Tally>,
}

/// A snake and how many solutions it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The snake.
    pub sequence: Snake,
    /// Its solutions, up to rotation, reflection and reversal.
    pub solutions: usize,
}

/// The snakes that are alike in two figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The straight cubelets that each has. The two ends are not counted.
    pub straights: usize,
    /// The solutions that each has.
    pub solutions: usize,
    /// How many such snakes there are.
    pub snakes: usize,
}

/// Walks every path that fills 3x3x3, on all cores, and sorts the paths by their snakes.
pub fn census() -> Census {
    let tree = Tree::of_all_paths(SIDE);
    let parts: Vec<(usize, Vec<Snake>)> =
        tree.branches(BRANCHES).into_par_iter().map(|branch| survey(&tree, branch)).collect();
    let paths: usize = parts.iter().map(|(paths, _)| paths).sum();
    let mut solved: Vec<Snake> = parts.into_iter().flat_map(|(_, snakes)| snakes).collect();
    solved.par_sort_unstable();
    let tallies: Vec<Tally> = solved
        .chunk_by(|one, next| one == next)
        .map(|same| Tally { sequence: same[0], solutions: same.len() })
        .collect();

    let mut groups: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for tally in &tallies {
        *groups.entry((tally.sequence.straights(), tally.solutions)).or_default() += 1;
    }
    let most = tallies.iter().map(|tally| tally.solutions).max().unwrap_or(0);
    Census {
        directed_paths: paths * SYMMETRIES,
        solutions: solved.len(),
        snakes: tallies.len(),
        palindromes: tallies.iter().filter(|tally| tally.sequence.is_palindrome()).count(),
        with_one_solution: tallies.iter().filter(|tally| tally.solutions == 1).count(),
        most_solutions: tallies.iter().filter(|tally| tally.solutions == most).copied().collect(),
        groups: groups
            .into_iter()
            .map(|((straights, solutions), snakes)| Group { straights, solutions, snakes })
            .collect(),
        tallies,
    }
}

/// How many paths a branch holds, and the snake of each path that is read from its first end.
fn survey(tree: &Tree, branch: Branch) -> (usize, Vec<Snake>) {
    let (mut paths, mut snakes) = (0, Vec::new());
    tree.walk(branch, |visit| {
        if let Visit::Folding(steps) = visit {
            paths += 1;
            let snake = Snake::along(SIDE, steps);
            if snake < snake.reversed() || (snake.is_palindrome() && is_first_reading(steps)) {
                snakes.push(snake);
            }
        }
        ControlFlow::Continue(())
    });
    (paths, snakes)
}

impl Census {
    /// Every snake that can be solved, in order, as the smaller of its sequence and its reverse.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The snakes that begin with `prefix` at one of their ends, in order, each read from that
    /// end. The prefix is 0s and 1s, or the letters E, S and C.
    pub fn beginning_with(&self, prefix: &str) -> Result<Vec<Tally>> {
        let prefix = notation::parse_prefix(prefix, SIDE)?;
        let from_matching_end = |tally: &Tally| {
            let readings = [tally.sequence, tally.sequence.reversed()];
            let sequence = readings.into_iter().find(|end| end.to_string().starts_with(&prefix))?;
            Some(Tally { sequence, solutions: tally.solutions })
        };
        let mut matches: Vec<Tally> = self.tallies.iter().filter_map(from_matching_end).collect();
        matches.sort_unstable_by_key(|tally| tally.sequence);
        Ok(matches)
    }

    /// The [`tallies`](Self::tallies) under the header `sequence,solutions`.
    pub fn to_csv(&self) -> String {
        let rows = self.tallies.iter().map(|row| format!("{},{}\n", row.sequence, row.solutions));
        std::iter::once("sequence,solutions\n".to_owned()).chain(rows).collect()
    }

    /// The [`groups`](Self::groups) as text with totals: a row for each number of solutions, and a
    /// column for each number of straight cubelets.
    pub fn table(&self) -> String {
        let then_total = |figure: fn(&Group) -> usize| -> Vec<Option<usize>> {
            let values: BTreeSet<usize> = self.groups.iter().map(figure).collect();
            values.into_iter().map(Some).chain([None]).collect()
        };
        let label =
            |value: Option<usize>| value.map_or("all".to_owned(), |value| value.to_string());
        let columns = then_total(|group| group.straights);

        let mut header = vec!["solutions".to_owned()];
        header.extend(columns.iter().copied().map(label));
        let mut rows = vec![header];
        for solutions in then_total(|group| group.solutions) {
            let mut row = vec![label(solutions)];
            row.extend(
                columns.iter().map(|&straights| self.count(straights, solutions).to_string()),
            );
            rows.push(row);
        }
        table(&rows)
    }

    fn count(&self, straights: Option<usize>, solutions: Option<usize>) -> usize {
        self.groups
            .iter()
            .filter(|group| straights.is_none_or(|wanted| wanted == group.straights))
            .filter(|group| solutions.is_none_or(|wanted| wanted == group.solutions))
            .map(|group| group.snakes)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_add_up_and_one_snake_has_the_most_solutions() {
        let census = census();
        let sequence = "011111101010101111111111110".parse().unwrap();
        assert_eq!(census.most_solutions, [Tally { sequence, solutions: 142 }]);
        assert_eq!((census.count(None, None), census.count(None, Some(1))), (11_487, 3_658));
        assert!(census.table().trim_end().ends_with("11487"));
        assert!(census.to_csv().contains("\n001010101111010111011011100,1\n"));
    }

    #[test]
    fn a_prefix_matches_at_either_end() {
        let census = census();
        assert_eq!(census.beginning_with("0").unwrap(), census.tallies());
        assert!(census.beginning_with("0000").unwrap().is_empty());
        let matches = census.beginning_with("0,0,1,1,1,0,1,1,0,1,1,1").unwrap();
        assert!(matches.iter().all(|tally| tally.sequence.to_string().starts_with("001110110111")));
        assert!(matches.iter().any(|tally| tally.sequence.name() == Some("Cubra Blue")));
    }
}
