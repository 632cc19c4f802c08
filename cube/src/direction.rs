//! The six ways from a cell to its neighbour.

/// +x, -x, +y, -y, +z or -z, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Direction(u8);

impl Direction {
    pub(super) const ALL: [Direction; 6] =
        [Direction(0), Direction(1), Direction(2), Direction(3), Direction(4), Direction(5)];

    pub(super) fn new(axis: usize, is_negative: bool) -> Self {
        Direction::ALL[2 * axis + usize::from(is_negative)]
    }

    /// Its place in [`ALL`](Self::ALL).
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// 0 for x, 1 for y, 2 for z.
    pub(super) fn axis(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn sign(self) -> i8 {
        if self.is_negative() { -1 } else { 1 }
    }

    /// As a direction list spells it, from -3 to 3.
    pub(super) fn number(self) -> i8 {
        (self.axis() as i8 + 1) * self.sign()
    }
}

/// Whether a folding in standard position comes no later than the same folding read from its
/// other end. Exactly one of the two readings passes, unless they are the same.
pub(super) fn is_first_reading(steps: &[Direction]) -> bool {
    // Walking back also negates every step, which the standard position undoes again.
    let mut first_uses: [Option<(usize, bool)>; 3] = [None; 3];
    let backwards = steps.iter().rev().map(|step| {
        let next_axis = first_uses.iter().flatten().count();
        let (axis, was_negative) =
            *first_uses[step.axis()].get_or_insert((next_axis, step.is_negative()));
        Direction::new(axis, step.is_negative() != was_negative)
    });
    steps.iter().copied().le(backwards)
}
