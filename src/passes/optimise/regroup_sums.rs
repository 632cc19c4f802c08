//! Adds whole numbers up in the order that takes the fewest blocks: constants together, and first
//! the terms that a loop leaves alone. Also works out what their ranges decide.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode::{
    self, Add, And, Equals, GreaterThan, LessThan, Multiply, Not, Or, Subtract,
};
use scratchproof_sb3::catalogue::SlotKind;
use scratchproof_sb3::model::LiteralKind;

use super::cost::cost;
use super::effects::{is_fixed, written_inside};
use super::range::Form;
use super::ranges::Ranges;
use crate::ir::program::{Locals, Routine};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, is_condition};

pub fn regroup_sums(routine: &mut Routine, ranges: &Ranges) {
    Regrouper { locals: &routine.locals, ranges, loops: Vec::new() }.body(&mut routine.body);
}

/// Lets `replace` put another value in each of the statement's slots, from the outside in. It is
/// told the loosest form in which that slot takes a number for the same.
pub fn replace_values(action: &mut Action, replace: &impl Fn(&Node, Form) -> Option<Node>) {
    let opcode = if let Action::Command(opcode, _) = action { Some(*opcode) } else { None };
    replace_operands(opcode, action.nodes_mut(), Form::Plain, replace);
}

fn replace_operands(
    opcode: Option<Opcode>,
    operands: &mut [Node],
    outer: Form,
    replace: &impl Fn(&Node, Form) -> Option<Node>,
) {
    for (position, operand) in operands.iter_mut().enumerate() {
        let slot = opcode.and_then(|opcode| opcode.slots().get(position));
        let loosest = match opcode {
            Some(Add | Subtract | Multiply | Opcode::Mod) => outer,
            Some(LessThan | Equals | GreaterThan) => Form::Signed,
            _ if slot.is_some_and(|slot| matches!(slot.name, "INDEX" | "LETTER")) => Form::Declared,
            _ => Form::Plain,
        };
        let takes_any_value = slot.is_none_or(|slot| match slot.kind {
            SlotKind::Literal(kind) => kind != LiteralKind::Colour,
            other => other == SlotKind::Condition,
        });
        if takes_any_value && let Some(value) = replace(operand, loosest) {
            *operand = value;
        }
        if let Node::Block(opcode, inner) = operand {
            replace_operands(Some(*opcode), inner, loosest, replace);
        }
    }
}

/// Terms, each with its factor, and a constant.
#[derive(Default)]
struct Sum {
    terms: Vec<(Node, f64)>,
    constant: f64,
}

impl Sum {
    fn of(node: &Node) -> Sum {
        let alone = |node: &Node| Sum { terms: vec![(node.clone(), 1.0)], constant: 0.0 };
        match (node, node.operands()) {
            (Node::Block(Add, _), [a, b]) => Sum::of(a).plus(Sum::of(b), 1.0),
            (Node::Block(Subtract, _), [a, b]) => Sum::of(a).plus(Sum::of(b), -1.0),
            (
                Node::Block(Multiply, _),
                [value, Node::Constant(by)] | [Node::Constant(by), value],
            ) if let Some(by) = by.as_number() => {
                // To multiply several terms out would take more blocks.
                let inner = Some(Sum::of(value)).filter(|it| it.terms.len() < 2);
                Sum::default().plus(inner.unwrap_or_else(|| alone(value)), by)
            }
            _ => node
                .as_number()
                .map_or_else(|| alone(node), |constant| Sum { terms: Vec::new(), constant }),
        }
    }

    fn plus(mut self, other: Sum, times: f64) -> Sum {
        self.constant += other.constant * times;
        for (node, factor) in other.terms {
            match self.terms.iter_mut().find(|it| it.0 == node) {
                Some(known) => known.1 += factor * times,
                None => self.terms.push((node, factor * times)),
            }
        }
        self.terms.retain(|it| it.1 != 0.0);
        self
    }
}

struct Regrouper<'a> {
    locals: &'a Locals,
    ranges: &'a Ranges,
    /// What each loop around the statement writes, from the outside in.
    loops: Vec<BTreeSet<Id>>,
}

impl Regrouper<'_> {
    fn body(&mut self, body: &mut [Statement]) {
        for Statement { action, .. } in body {
            let depth = self.loops.len();
            let written = matches!(action, Action::Loop { .. }).then(|| written_inside(action));
            let tests_each_pass = matches!(action, Action::Loop { kind: LoopKind::Until(_), .. });
            self.loops.extend(written.clone().filter(|_| tests_each_pass));
            replace_values(action, &|node, loosest| match node {
                Node::Block(Not, inner) if is_condition(&inner[0]) => {
                    Some(self.opposite(&inner[0]))
                }
                _ => self.comparison(node, false).or_else(|| self.value(node, loosest)),
            });
            if let Action::If { condition, then, otherwise } = action
                && !otherwise.is_empty()
                && let opposite = self.opposite(condition)
                && (then.is_empty() || cost(&opposite) < cost(condition))
            {
                *condition = opposite;
                std::mem::swap(then, otherwise);
            }
            self.loops.extend(written.filter(|_| !tests_each_pass));
            action.branches_mut().for_each(|branch| self.body(branch));
            self.loops.truncate(depth);
        }
    }

    /// In how many of the loops it varies.
    fn level(&self, node: &Node) -> usize {
        self.loops.iter().take_while(|written| !is_fixed(node, self.locals, written)).count()
    }

    fn value(&self, node: &Node, loosest: Form) -> Option<Node> {
        if matches!(node, Node::Constant(_)) {
            return None;
        } else if let Node::Block(Opcode::ItemOfList, operands) = node
            && let [position, Node::List(list)] = &operands[..]
        {
            let index = (position.as_number()? as usize).checked_sub(1)?;
            return self.ranges.tables.get(list)?.get(index).cloned().map(Node::Constant);
        }
        let range = self.ranges.exact(node, loosest)?;
        let new = match node {
            _ if range.form == Form::Plain && range.low == range.high => {
                Node::constant(range.low + 0.0)
            }
            Node::Block(Add | Subtract | Multiply, _) => self.spelled(Sum::of(node)),
            Node::Block(Opcode::Mod, sides)
                if let Some(it) = self.ranges.exact(&sides[0], Form::Signed)
                    && it.low >= 0.0
                    && Some(it.high) < sides[1].as_number() =>
            {
                sides[0].clone()
            }
            _ => return None,
        };
        (cost(&new) <= cost(node) && self.ranges.exact(&new, loosest).is_some()).then_some(new)
    }

    /// The cheapest condition that holds just when this one does not.
    fn opposite(&self, condition: &Node) -> Node {
        let other = match condition {
            Node::Block(opcode @ (And | Or), sides) if sides.iter().all(is_condition) => {
                let dual = if *opcode == And { Or } else { And };
                Some(Node::Block(dual, sides.iter().map(|it| self.opposite(it)).collect()))
            }
            _ => self.comparison(condition, true),
        };
        let plain = match condition {
            Node::Block(Not, inner) if is_condition(&inner[0]) => inner[0].clone(),
            _ => Node::block(Not, [condition.clone()]),
        };
        other.filter(|it| cost(it) <= cost(&plain)).unwrap_or(plain)
    }

    /// Decides a comparison, or gathers its constants on the steadier side. There they also take
    /// the place of a `not`.
    fn comparison(&self, node: &Node, is_negated: bool) -> Option<Node> {
        let Node::Block(opcode @ (LessThan | Equals | GreaterThan), sides) = node else {
            return None;
        };
        let range = |node: &Node| self.ranges.exact(node, Form::Cast);
        let (left, right) = (range(&sides[0])?, range(&sides[1])?);
        let (opcode, shift) = match (*opcode, is_negated) {
            (same, false) => (same, 0.0),
            (LessThan, true) => (GreaterThan, -1.0),
            (GreaterThan, true) => (LessThan, 1.0),
            _ => return None,
        };
        let [at_low, at_high] = [left.low - right.high, left.high - right.low]
            .map(|gap| if opcode == LessThan { gap < shift } else { gap > shift });
        if opcode != Equals && at_low == at_high {
            return Some(Node::constant(at_low));
        }
        let (mut a, mut b) = (Sum::of(&sides[0]), Sum::of(&sides[1]));
        let limit = b.constant + shift - a.constant;
        let rank = |sum: &Sum, side| (!sum.terms.is_empty(), self.level(side));
        let order = rank(&a, &sides[0]).cmp(&rank(&b, &sides[1]));
        (a.constant, b.constant) = if order.is_lt() { (-limit, 0.0) } else { (0.0, limit) };
        let mut new = [a, b].map(|sum| self.spelled(sum));
        // A blank item is 0 in a sum. Compared as it is, it is less than any number.
        let may_be_blank = |node: &Node| range(node).is_none_or(|it| it.form == Form::Cast);
        let takes_blank_for_0 = |limit: f64| limit > 0.0 || limit == 0.0 && opcode == GreaterThan;
        if sides.iter().chain(&new).any(may_be_blank) {
            let old = sides[1].as_number()?;
            if !new[1].as_number().is_some_and(takes_blank_for_0) {
                new = [sides[0].clone(), Node::constant(old + shift)];
            }
        }
        let is_exact = new.iter().all(|it| range(it).is_some());
        let new = Node::block(opcode, new);
        let pays = cost(&new) < cost(node) + usize::from(is_negated) + usize::from(order.is_ne());
        (is_exact && pays).then_some(new)
    }

    fn spelled(&self, Sum { mut terms, constant }: Sum) -> Node {
        terms.sort_by_cached_key(|(node, factor)| (self.level(node), *factor < 0.0));
        let levels: Vec<_> = terms.iter().map(|it| self.level(&it.0)).collect();
        // The constant is free among terms that are worked out before the loop. Else it comes last,
        // so that sums which differ in it alone can share the rest.
        let is_early = |level: &&usize| **level == levels[0] && **level < self.loops.len();
        let place = Some(levels.iter().take_while(is_early).count()).filter(|it| *it > 0);
        if terms.first().is_none_or(|it| it.1 < 0.0) {
            terms.insert(0, (Node::constant(constant), 1.0));
        } else if constant != 0.0 {
            let term = (Node::constant(constant.abs()), constant.signum());
            terms.insert(place.unwrap_or(terms.len()), term);
        }
        terms.into_iter().fold(Node::Empty, |sum, (mut term, factor)| {
            if factor.abs() != 1.0 {
                term = Node::block(Multiply, [term, Node::constant(factor.abs())]);
            }
            let opcode = if factor < 0.0 { Subtract } else { Add };
            if sum == Node::Empty { term } else { Node::block(opcode, [sum, term]) }
        })
    }
}
