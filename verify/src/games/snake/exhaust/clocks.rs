//! Finds clocks: groups of data that blocks only advance, copy, and compare with one another.
//! Adding one number to all of a group changes nothing, so only the differences are state.

use std::collections::BTreeMap;

use super::code::{Slot, Sum};

/// For each of `slots` data, the lowest slot of its clock, or `None` if its own value counts.
/// No sum changes when a clock is shifted.
pub(super) fn clocks(slots: usize, sums: &[Sum]) -> Vec<Option<Slot>> {
    let mut clock_of: Vec<Option<Slot>> = (0..slots).map(Some).collect();
    // What is known to be no clock drops out of a sum, so that comes first.
    while let Some(terms) = sums
        .iter()
        .map(|sum| open_terms(sum, &clock_of))
        .filter(|terms| !terms.is_empty())
        .min_by_key(|terms| (terms.len(), !is_difference(terms)))
    {
        let merged = is_difference(&terms).then_some(terms[0].0);
        for clock in &mut clock_of {
            if terms.iter().any(|&(open, _)| *clock == Some(open)) {
                *clock = merged;
            }
        }
    }
    clock_of
}

/// How far a sum moves with each clock that moves it.
fn open_terms(sum: &Sum, clock_of: &[Option<Slot>]) -> Sum {
    let mut weights = BTreeMap::new();
    for &(slot, sign) in sum {
        if let Some(clock) = clock_of[slot] {
            *weights.entry(clock).or_insert(0) += sign;
        }
    }
    weights.into_iter().filter(|&(_, weight)| weight != 0).collect()
}

fn is_difference(terms: &Sum) -> bool {
    matches!(terms[..], [(_, one), (_, other)] if one == -other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_use_of_its_own_value_stops_a_whole_clock() {
        // `set 0 to (1 + 2)`, and `item 2 of` a list.
        let mut sums = vec![vec![(1, 1), (2, 1), (0, -1)], vec![(2, 1)]];
        assert_eq!(clocks(4, &sums), [Some(0), Some(0), None, Some(3)]);
        sums.push(vec![(0, 1)]);
        assert_eq!(clocks(4, &sums), [None, None, None, Some(3)]);
    }
}
