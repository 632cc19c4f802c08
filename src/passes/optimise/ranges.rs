//! Finds the values that are sure to be whole numbers, and their bounds.
//!
//! Each variable, list and parameter gets one range, which holds all that the program ever puts in it.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, VecDeque};

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Scalar;

use super::effects::{is_opaque, is_whole_call};
use super::range::{Form, Range};
use crate::ir::program::{Program, Role, Routine};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, is_condition, uses, walk};

/// After so many changes a range is widened, and after so many it is given up.
const CHANGES_TO_WIDEN: usize = 4;
const MAX_CHANGES: usize = 24;

pub struct Ranges {
    /// With `None`, it may hold anything. Nothing goes through the map in its order.
    known: HashMap<Id, Option<Range>>,
    /// The items of the lists that nothing can change.
    pub tables: HashMap<Id, Vec<Scalar>>,
}

impl Ranges {
    /// `reached` is what a block finds by a text.
    pub fn new(program: &Program, reached: &BTreeSet<Id>) -> Self {
        let (mut ranges, mut tables) = (HashMap::new(), HashMap::new());
        for (id, data) in &program.data {
            let saved = data.saved();
            let is_table = program.constant_lists.contains(id) && !reached.contains(id);
            tables.extend(is_table.then(|| (*id, saved.to_vec())));
            let outside = match program.whole.contains(id) {
                true if data.is_list() => Range::WHOLE.or(Range::TRUTH),
                true => Range::WHOLE,
                false => Range::DECLARED,
            };
            let range = saved.iter().try_fold(outside, |all, it| Some(all.or(Range::of(it)?)));
            ranges.insert(*id, range.filter(|_| data.role != Role::Cloud));
        }
        // What may be given any value.
        let mut open = Vec::from_iter(reached.iter().copied());
        let sliders = program.monitors.iter().filter(|monitor| monitor.saved.mode == "slider");
        open.extend(sliders.filter_map(|monitor| monitor.data));
        let mut writes = Vec::new();
        for (id, routine) in &program.routines {
            let results = routine.signature().into_iter().flat_map(|it| &it.results);
            ranges.extend(results.map(|result| (*result, Range::of(&0.into()))));
            if reached.contains(id) {
                open.extend(parameters(routine));
            } else if routine.is_kept() {
                ranges.extend(parameters(routine).map(|id| (id, Some(Range::DECLARED))));
            }
            let last_values = last_values(routine);
            walk(&routine.body, &mut |Statement { action, .. }| match action {
                Action::Change(id, _) if let Some(last) = last_values.get(id) => {
                    writes.push((*id, Cow::Owned(last.clone())));
                }
                _ => add_writes(action, program, &mut writes, &mut open),
            });
        }
        ranges.extend(open.into_iter().map(|id| (id, None)));
        Ranges { known: ranges, tables }.with(&writes)
    }

    /// Widens the ranges until they hold all that is written.
    fn with(mut self, writes: &[(Id, Cow<Node>)]) -> Self {
        let mut readers: HashMap<Id, Vec<usize>> = HashMap::new();
        for (number, (_, value)) in writes.iter().enumerate() {
            value.walk(&mut |it| {
                named(it).into_iter().for_each(|id| readers.entry(id).or_default().push(number))
            });
        }
        let mut pending: VecDeque<_> = (0..writes.len()).collect();
        let (mut is_pending, mut changes) = (vec![true; writes.len()], HashMap::<Id, usize>::new());
        while let Some(number) = pending.pop_front() {
            is_pending[number] = false;
            let (target, value) = &writes[number];
            // It cannot run before all that it reads has a value, and is met again then.
            if value.any(&|node| named(node).is_some_and(|id| !self.known.contains_key(&id))) {
                continue;
            }
            let (old, mut new) = (self.known.get(target).copied(), self.of(value));
            let count = changes.entry(*target).or_default();
            if let Some(old) = old {
                let join = if *count < CHANGES_TO_WIDEN { Range::or } else { Range::widened };
                new = old.zip(new).map(|(old, new)| join(old, new));
            }
            if old != Some(new) {
                *count += 1;
                self.known.insert(*target, new.filter(|_| *count < MAX_CHANGES));
                let met = readers.get(target).into_iter().flatten();
                pending.extend(met.filter(|it| !std::mem::replace(&mut is_pending[**it], true)));
            }
        }
        self
    }

    /// To be called for a new local that is read in the place of `value`.
    pub fn learn(&mut self, local: Id, value: &Node) {
        self.known.insert(local, self.of(value));
    }

    pub fn of(&self, node: &Node) -> Option<Range> {
        let Node::Block(opcode, operands) = node else {
            return match node {
                Node::Constant(value) => Range::of(value),
                other => *self.known.get(&named(other)?)?,
            };
        };
        match (opcode, &operands[..]) {
            _ if is_condition(node) => Some(Range::TRUTH),
            (Opcode::ItemOfList, [_, list]) => self.of(list),
            (Opcode::LengthOf | Opcode::LengthOfList | Opcode::ItemNumber, _) => {
                Some(Range::LENGTH)
            }
            (Opcode::MathOp, [name, Node::Block(Opcode::Divide, parts)])
                if *name == Node::constant("floor") =>
            {
                self.of(&parts[0])?.combined(Opcode::Divide, self.of(&parts[1])?)
            }
            (Opcode::MathOp, [name, value]) if *name == Node::constant("abs") => {
                self.of(value).map(Range::magnitude)
            }
            (Opcode::Random, [low, high]) => {
                let either = Some(self.of(low)?.or(self.of(high)?)).filter(|it| it.is_exact())?;
                either.combined(Opcode::Subtract, Range::of(&0.into())?)
            }
            (Opcode::Divide, _) => None,
            (_, [left, right]) => self.of(left)?.combined(*opcode, self.of(right)?),
            _ => None,
        }
    }

    /// The range, if the value comes out the same however it is added up, in a slot that takes
    /// forms up to `loosest`.
    pub fn exact(&self, node: &Node, loosest: Form) -> Option<Range> {
        self.of(node).filter(|it| it.is_exact() && it.form <= loosest && !node.is_random())
    }
}

/// The locals that are read only in the passes of a loop with a known count, which they count. Each
/// comes with what it is in the last pass.
fn last_values(routine: &Routine) -> HashMap<Id, Node> {
    let (in_all, mut found, mut bodies) =
        (uses(&routine.body), HashMap::new(), vec![&routine.body]);
    walk(&routine.body, &mut |it| bodies.extend(it.action.branches()));
    for pair in bodies.into_iter().flat_map(|body| body.windows(2)) {
        if let Action::Set(counter, first) = &pair[0].action
            && let Action::Loop { kind: LoopKind::Repeat(times), body, .. } = &pair[1].action
            && let Some(Action::Change(id, by)) = body.last().map(|it| &it.action)
            && let Some((times, by)) = times.as_number().zip(by.as_number())
            && id == counter
            && routine.locals.contains_key(id)
            && [times, by].iter().all(|it| it.fract() == 0.0)
            && in_all[id] == (2, uses(body)[id].1)
        {
            let span = Node::constant(by * (times - 1.0));
            found.insert(*id, Node::block(Opcode::Add, [first.clone(), span]));
        }
    }
    found
}

pub fn named(node: &Node) -> Option<Id> {
    match node {
        Node::Variable(id) | Node::Argument(id) | Node::List(id) => Some(*id),
        _ => None,
    }
}

fn parameters(routine: &Routine) -> impl Iterator<Item = Id> {
    routine.parameters().iter().map(|it| it.id)
}

pub fn add_writes<'a>(
    action: &'a Action,
    program: &Program,
    writes: &mut Vec<(Id, Cow<'a, Node>)>,
    open: &mut Vec<Id>,
) {
    for node in action.nodes().iter().filter(|_| is_opaque(action)) {
        node.walk(&mut |node| open.extend(named(node)));
    }
    match action {
        Action::Set(id, value) => writes.push((*id, Cow::Borrowed(value))),
        Action::Change(id, by) => {
            writes.push((
                *id,
                Cow::Owned(Node::block(Opcode::Add, [Node::Variable(*id), by.clone()])),
            ));
        }
        Action::Command(
            Opcode::AddToList | Opcode::InsertAtList | Opcode::ReplaceItem,
            operands,
        ) if let [_, Node::List(id), item] | [item, .., Node::List(id)] = &operands[..] => {
            writes.push((*id, Cow::Borrowed(item)));
        }
        Action::Call(callee, arguments) => {
            let callee = &program.routines[callee];
            match is_whole_call(callee, arguments) {
                true => writes.extend(parameters(callee).zip(arguments.iter().map(Cow::Borrowed))),
                false => open.extend(parameters(callee)),
            }
        }
        _ => {}
    }
}
