//! Gives every local a home: a plain variable if it can, else a slot in a frame.
//!
//! A sprite's variables are copied for each clone, so clones never disturb each other. A local needs
//! a frame only if it is live while the same custom block may run again in the same sprite: across
//! a recursive call, or across a yield in a block that several scripts use.
//!
//! Scratch has no thread id, but it runs each script at most once at a time in a sprite or clone.
//! So each script owns a lane of the list `frames`: with n lanes, every nth item. A hidden argument
//! holds the position of the frame, and a callee's frame follows its caller's in the lane. Nothing
//! is allocated or freed, so a script that is stopped or restarted in mid-call leaks nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::limits::LIST_ITEMS;

use super::call_graph::{CallGraph, routines_where, routines_with};
use super::liveness::{Live, live_before};
use crate::ir::program::{Head, Initial, Parameter, Program, Routine, Signature};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, rewrite};

const ABOUT_FRAMES: &str = "The list of frames holds the locals of calls that have not finished.";
const TOO_DEEP: &str = "Recursion is too deep: the list of frames is full.";

pub fn lower_locals(program: &mut Program, optimise: bool) {
    let graph = CallGraph::new(program);
    let mut framed_by_owner: BTreeMap<Id, BTreeMap<Id, Vec<Id>>> = BTreeMap::new();
    for (block, locals) in find_framed(program, &graph) {
        let own = framed_by_owner.entry(program.routines[&block].owner).or_default();
        own.insert(block, locals.into_iter().collect());
    }
    for (owner, framed) in &framed_by_owner {
        add_frames(program, &graph, *owner, framed, optimise);
    }
    for position in 0..program.routines.len() {
        for (local, name) in std::mem::take(&mut program.routines[position].locals) {
            let routine = &program.routines[position];
            let (owner, name) = (routine.owner, routine.qualify(&name));
            program.add_data(local, owner, name, Initial::Variable(0.into()));
        }
    }
}

/// For each custom block that needs a frame, the locals that go in it.
pub fn find_framed(program: &Program, graph: &CallGraph) -> BTreeMap<Id, Live> {
    let shared = graph.shared(program);
    let in_warp = graph.with_callees(routines_where(program, |routine| {
        routine.signature().is_some_and(|signature| signature.is_warp)
    }));
    let mut yielding = routines_with(program, yields_by_itself);
    yielding.extend(program.routines.keys().filter(|id| graph.is_recursive(**id)));
    // In warp, a call yields when the time slice is spent.
    yielding.extend(
        routines_with(program, |action| matches!(action, Action::Call(..)))
            .into_iter()
            .filter(|id| in_warp.contains(id)),
    );
    let yielding = graph.with_callers(yielding);

    let mut framed = BTreeMap::new();
    for (&id, routine) in &program.routines {
        let is_shared = shared.contains(&id);
        if routine.locals.is_empty() || !(is_shared || graph.is_recursive(id)) {
            continue;
        }
        let lets_others_in = |action: &Action| match action {
            Action::Call(callee, _) => {
                graph.reenters(id, *callee)
                    || is_shared && (in_warp.contains(&id) || yielding.contains(callee))
            }
            other => is_shared && yields_by_itself(other),
        };
        let exposed = RefCell::new(Live::new());
        let visit = |action: &Action, live: &Live| {
            exposed
                .borrow_mut()
                .extend(lets_others_in(action).then_some(live).into_iter().flatten());
        };
        live_before(&routine.body, Live::new(), &routine.locals, Some(&visit));
        framed.extend(Some((id, exposed.take())).filter(|it| !it.1.is_empty()));
    }
    framed
}

/// Loops count even in warp, where they yield when the time slice is spent.
fn yields_by_itself(action: &Action) -> bool {
    match action {
        Action::Command(opcode, _) => super::optimise::waits(*opcode),
        other => matches!(other, Action::Loop { .. } | Action::General { .. }),
    }
}

/// Moves the locals in `framed`, which all belong to blocks of `owner`, into its list of frames.
fn add_frames(
    program: &mut Program,
    graph: &CallGraph,
    owner: Id,
    framed: &BTreeMap<Id, Vec<Id>>,
    optimise: bool,
) {
    let involved = graph.with_callers(framed.keys().copied());
    let lanes: Vec<_> =
        involved.iter().copied().filter(|id| program.routines[id].signature().is_none()).collect();
    let stride = lanes.len().max(1);
    let frames = Id::fresh();
    // Without recursion no lane is longer than all frames together.
    let grow = framed
        .keys()
        .any(|block| graph.is_recursive(*block))
        .then(|| add_grow_block(program, owner, frames));
    let saved_length =
        if grow.is_some() { 0 } else { framed.values().map(Vec::len).sum::<usize>() * stride };
    let saved = Initial::List(vec![0.into(); saved_length]);
    program.add_data(frames, owner, "frames".to_owned(), saved);

    for id in &involved {
        let routine = &mut program.routines[id];
        let slots = framed.get(id).map_or(&[][..], Vec::as_slice);
        let frame = match &mut routine.head {
            Head::Block(signature) => Node::Argument(add_frame_parameter(signature)),
            _ => Node::constant(lanes.binary_search(id).unwrap_or(0) as f64 + 1.0),
        };
        let slot = |number: usize| match number {
            0 => frame.clone(),
            _ => {
                Node::block(Opcode::Add, [frame.clone(), Node::constant((number * stride) as f64)])
            }
        };
        let position_of = |local: Id| slots.binary_search(&local).ok().map(slot);
        let item = |position: Node| Node::block(Opcode::ItemOfList, [position, Node::List(frames)]);
        rewrite(&mut routine.body, &mut |action| {
            action.rewrite_nodes(&mut |node| {
                if let Node::Variable(local) = node
                    && let Some(position) = position_of(*local)
                {
                    *node = item(position);
                }
            });
            if let Some(position) = action.written().and_then(position_of) {
                let mut value = action.nodes()[0].clone();
                if matches!(action, Action::Change(..)) {
                    value = Node::block(Opcode::Add, [item(position.clone()), value]);
                }
                *action =
                    Action::Command(Opcode::ReplaceItem, vec![position, Node::List(frames), value]);
            } else if let Action::Call(callee, arguments) = action
                && involved.contains(callee)
            {
                arguments.push(slot(slots.len()));
            }
        });
        routine.locals.retain(|local, _| slots.binary_search(local).is_err());
        if let (Some(grow), Some(last)) = (grow, slots.len().checked_sub(1)) {
            let source = routine.source;
            let reserve = Action::if_then(
                is_short(frames, slot(last)),
                vec![Action::Call(grow, vec![slot(last)]).at(source)],
            );
            make_room(&mut routine.body, reserve.at(source), frames, optimise);
        }
    }
}

/// With `is_late`, a call that takes a way with no need of its frame makes no room for it.
fn make_room(body: &mut Vec<Statement>, reserve: Statement, frames: Id, is_late: bool) {
    let is_frames = |node: &Node| *node == Node::List(frames);
    let in_slots = |it: &Action| it.nodes().iter().any(|node| node.any(&is_frames));
    let uses = |body: &[Statement]| body.iter().any(|it| it.action.any(&in_slots));
    let can_wait = |it: &&Statement| it.action.is_comment() || is_late && !it.action.any(&in_slots);
    let position = body.iter().take_while(can_wait).count();
    if let [Statement { action: choice @ Action::If { .. }, .. }, rest @ ..] = &mut body[position..]
        && is_late
        && !in_slots(choice)
        && !uses(rest)
    {
        let needy = choice.branches_mut().filter(|it| uses(it));
        return needy.for_each(|it| make_room(it, reserve.clone(), frames, true));
    }
    body.insert(position, reserve);
}

fn is_short(frames: Id, needed: Node) -> Node {
    Node::block(Opcode::LessThan, [Node::block(Opcode::LengthOfList, [Node::List(frames)]), needed])
}

fn add_frame_parameter(signature: &mut Signature) -> Id {
    let mut name = "frame".to_owned();
    while signature.parameters.iter().any(|parameter| parameter.name == name) {
        name.push('\'');
    }
    let id = Id::fresh();
    if let Some(words) = signature.words.last_mut() {
        *words = format!("{words} ▸").trim_start().to_owned();
    }
    if let Some(spelling) = &mut signature.spelling {
        spelling.push_str(" ▸ %s");
    }
    signature.words.push(String::new());
    signature.parameters.push(Parameter { id, name, is_boolean: false });
    id
}

/// A warp block that lengthens `frames`, so that the caller does not yield.
fn add_grow_block(program: &mut Program, owner: Id, frames: Id) -> Id {
    let (id, needed, source) = (Id::fresh(), Id::fresh(), program.targets[&owner].source);
    let command = |opcode, operands: &[Node]| Action::Command(opcode, operands.to_vec()).at(source);
    let most = Node::constant(LIST_ITEMS as f64);
    let is_too_deep = Node::block(Opcode::GreaterThan, [Node::Argument(needed), most]);
    let give_up = vec![
        command(Opcode::Ask, &[Node::constant(TOO_DEEP)]),
        command(Opcode::Stop, &[Node::constant("all")]),
    ];
    let add_slot = vec![command(Opcode::AddToList, &[Node::constant(0), Node::List(frames)])];
    let is_long_enough = is_short(frames, Node::Argument(needed)).negated();
    let body = vec![
        Action::Comment(ABOUT_FRAMES.to_owned()).at(source),
        Action::if_then(is_too_deep, give_up).at(source),
        Action::looping(LoopKind::Until(is_long_enough), add_slot).at(source),
    ];
    let signature = Signature {
        words: vec!["▸ grow frames to".to_owned(), String::new()],
        parameters: vec![Parameter { id: needed, name: "length".to_owned(), is_boolean: false }],
        is_warp: true,
        is_defined: true,
        ..Signature::default()
    };
    let routine = Routine { body, ..Routine::new(owner, Head::Block(signature), source) };
    program.routines.insert(id, routine);
    id
}
