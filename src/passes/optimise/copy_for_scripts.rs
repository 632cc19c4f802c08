//! Gives each script its own copy of a custom block whose locals would else need a frame, only
//! because another script may enter while the first has yielded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::cost::routine_size;
use crate::ir::program::{Head, Program, Routine, Signature};
use crate::ir::tree::{Action, Id, Statement, rename, uses};
use crate::passes::call_graph::{CallGraph, scripts};
use crate::passes::lower_locals::find_framed;

/// The blocks that find a local in its frame: `item`, `+` and the argument.
const SIZE_OF_FRAME_ACCESS: usize = 3;
/// A block is not copied if so many others must come with it. It keeps the pass linear.
const MAX_CALLERS: usize = 64;

/// For each custom block, the scripts that reach it.
type Users = BTreeMap<Id, Vec<Id>>;

/// `room` is the number of blocks by which the file may grow. Gives each copy with its original.
pub fn copy_for_scripts(program: &mut Program, room: &mut usize) -> Vec<(Id, Id)> {
    let graph = CallGraph::new(program);
    let mut framed = find_framed(program, &graph);
    framed.retain(|block, _| !graph.is_recursive(*block));
    if framed.is_empty() {
        return Vec::new();
    }
    let mut users = Users::new();
    for script in scripts(program) {
        for block in graph.with_callees(graph.callees(script)) {
            users.entry(block).or_default().push(script);
        }
    }
    let chosen = choose(program, &graph, &framed, &users, room);

    let mut labels: BTreeSet<_> = (program.routines.values())
        .filter_map(|routine| Some((routine.owner, routine.signature()?.proccode())))
        .collect();
    let (mut own_blocks, mut copies) = (BTreeMap::<Id, BTreeMap<Id, Id>>::new(), Vec::new());
    for block in chosen {
        for (number, script) in users[&block].iter().enumerate() {
            let id = if number == 0 { block } else { Id::fresh() };
            if number > 0 {
                let copy = copy_of(&program.routines[&block], &mut labels);
                program.routines.insert(id, copy);
                copies.push((id, block));
            }
            own_blocks.entry(*script).or_default().insert(block, id);
        }
    }
    for (script, own) in &own_blocks {
        for routine in own.values().chain([script]) {
            rename(&mut program.routines[routine].body, own);
        }
    }
    copies
}

/// The blocks to copy, those with the deepest loops first. The callers of each come with it, since
/// they must call different copies.
fn choose(
    program: &Program,
    graph: &CallGraph,
    framed: &BTreeMap<Id, BTreeSet<Id>>,
    users: &Users,
    room: &mut usize,
) -> BTreeSet<Id> {
    let saved = |block: &Id| {
        let in_frame = framed.get(block);
        in_frame.map_or(0, |it| SIZE_OF_FRAME_ACCESS * accesses(&program.routines[block].body, it))
    };
    // Without copies, the file would have held these.
    *room += framed.keys().map(saved).sum::<usize>() / 2;
    let mut wanted: Vec<_> = graph.callees_first().into_iter().rev().collect();
    wanted.retain(|block| framed.contains_key(block));
    wanted.sort_by_cached_key(|block| Reverse(loop_depth(&program.routines[block].body)));
    let mut chosen = BTreeSet::new();
    for block in wanted {
        let (mut needed, mut pending) = (BTreeSet::new(), vec![block]);
        while let Some(id) = pending.pop().filter(|_| needed.len() < MAX_CALLERS) {
            if users.contains_key(&id) && !chosen.contains(&id) && needed.insert(id) {
                pending.extend(graph.callers(id));
            }
        }
        let growth = |id: &Id| (users[id].len() - 1) * routine_size(&program.routines[id]);
        let available = *room + needed.iter().map(saved).sum::<usize>();
        if needed.len() < MAX_CALLERS
            && let Some(left) = available.checked_sub(needed.iter().map(growth).sum())
        {
            *room = left;
            chosen.extend(needed);
        }
    }
    chosen
}

fn accesses(body: &[Statement], locals: &BTreeSet<Id>) -> usize {
    uses(body).into_iter().filter(|it| locals.contains(&it.0)).map(|(_, it)| it.0 + it.1).sum()
}

fn loop_depth(body: &[Statement]) -> usize {
    let depth = |Statement { action, .. }: &Statement| {
        let inner = action.branches().map(|branch| loop_depth(branch)).max().unwrap_or(0);
        inner + usize::from(matches!(action, Action::Loop { .. }))
    };
    body.iter().map(depth).max().unwrap_or(0)
}

/// It shares the variables for results, which are never held across a yield.
fn copy_of(original: &Routine, labels: &mut BTreeSet<(Id, String)>) -> Routine {
    let mut copy = original.copy(&mut BTreeMap::new());
    if let Head::Block(signature) = &mut copy.head {
        let mut candidates = (2..).map(|number| numbered(signature, number));
        if let Some(free) = candidates.find(|it| labels.insert((original.owner, it.proccode()))) {
            *signature = free;
        }
    }
    copy
}

fn numbered(signature: &Signature, number: usize) -> Signature {
    let mut signature = signature.clone();
    for words in signature.words.first_mut().into_iter().chain(&mut signature.spelling) {
        *words = format!("{words} #{number}").trim_start().to_owned();
    }
    signature
}
