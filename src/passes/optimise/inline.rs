//! Puts the bodies of small custom blocks in the place of their calls.
//!
//! One that only works out a result can go anywhere, since no yield moves. The others go only into
//! blocks that run in warp.

use std::collections::{BTreeMap, BTreeSet};

use super::cost::{routine_size, size};
use super::effects::{Parking, called_at_random, interrupts, is_opaque, is_whole_call};
use crate::ir::program::{Locals, Parameter, Program, Routine, add_local};
use crate::ir::tree::{Action, Id, Node, Statement, callees, last_action, rename, rewrite, walk};
use crate::passes::call_graph::CallGraph;

/// A call costs little beside a body that is larger.
const MAX_SIZE: usize = 50;
/// A body with no loop runs only some of its blocks. This many are still one short script.
const MAX_BRANCHING_SIZE: usize = 160;
/// The most blocks that may be written twice to be rid of a `return`.
const MAX_REPEATED_SIZE: usize = 4;

/// A custom block as it is pasted in: with no `return`, and with variables for its parameters.
struct Template {
    parameters: Vec<Id>,
    /// The parameters and the locals.
    variables: Locals,
    results: Locals,
    body: Vec<Statement>,
}

pub struct Inliner {
    /// For each block that may run often, how many calls would be replaced.
    calls: BTreeMap<Id, usize>,
    /// The blocks that have other calls too.
    staying: BTreeSet<Id>,
    called_at_random: BTreeSet<Id>,
    templates: BTreeMap<Id, Template>,
}

impl Inliner {
    /// Calls are to be replaced in the routines that pass `is_host`.
    pub fn new(
        program: &Program,
        graph: &CallGraph,
        reached: &BTreeSet<Id>,
        is_host: impl Fn(Id) -> bool,
    ) -> Self {
        let mut staying = BTreeSet::new();
        let (mut calls, mut refused, mut repeated) = (BTreeMap::new(), reached.clone(), Vec::new());
        for (id, routine) in &program.routines {
            repeated.extend(graph.is_recursive(*id).then_some(*id));
            walk(&routine.body, &mut |Statement { action, .. }| match action {
                Action::Call(callee, _) if !is_host(*id) => _ = staying.insert(*callee),
                Action::Call(callee, arguments) => {
                    *calls.entry(*callee).or_default() += 1;
                    if is_opaque(action) || !is_whole_call(&program.routines[callee], arguments) {
                        refused.insert(*callee);
                    }
                }
                Action::Loop { body, .. } => repeated.extend(callees(body)),
                _ => {}
            });
        }
        let repeated = graph.with_callees(repeated);
        calls.retain(|id, _| repeated.contains(id) && !refused.contains(id));
        Inliner {
            calls,
            staying,
            called_at_random: called_at_random(program),
            templates: BTreeMap::new(),
        }
    }

    /// Decides whether the calls of this routine are replaced. `room` is the number of blocks by
    /// which the file may still grow.
    pub fn consider(&mut self, id: Id, program: &Program, room: &mut usize) {
        let routine = &program.routines[&id];
        let Some(calls) = self.calls.get(&id) else { return };
        let returns = routine.has(&|action| matches!(action, Action::Return(_)));
        let is_moved = *calls == 1 && !routine.has(&|it| matches!(it, Action::Loop { .. }));
        let most = if is_moved { MAX_BRANCHING_SIZE } else { MAX_SIZE };
        if size(&routine.body) > most || returns && self.called_at_random.contains(&id) {
            return;
        }
        let Some(template) = Template::of(routine, program) else { return };
        let freed = if self.staying.contains(&id) { 0 } else { routine_size(routine) };
        let growth = (calls * size(&template.body)).saturating_sub(2 * calls + freed);
        let Some(left) = room.checked_sub(growth) else { return };
        *room = left;
        self.templates.insert(id, template);
    }

    pub fn replace_calls(&self, routine: &mut Routine, parking: &Parking) {
        let called = callees(&routine.body);
        let pasted: Vec<_> = called.iter().filter_map(|id| self.templates.get(id)).collect();
        let mut results = BTreeMap::new();
        for (result, name) in pasted.iter().flat_map(|template| &template.results) {
            results.entry(*result).or_insert_with(|| add_local(&mut routine.locals, name));
        }
        if !pasted.is_empty() {
            // First, because what is pasted may still call one of these blocks.
            rename(&mut routine.body, &results);
            self.paste(&mut routine.body, &mut routine.locals, &results, parking);
        }
    }

    fn paste(
        &self,
        body: &mut Vec<Statement>,
        locals: &mut Locals,
        results: &BTreeMap<Id, Id>,
        parking: &Parking,
    ) {
        let mut lost_end = false;
        for Statement { mut action, source } in std::mem::take(body) {
            action.branches_mut().for_each(|branch| self.paste(branch, locals, results, parking));
            let Action::Call(callee, arguments) = &mut action else {
                lost_end &= action.is_comment();
                body.push(action.at(source));
                continue;
            };
            let Some(template) = self.templates.get(callee) else {
                lost_end = false;
                body.push(action.at(source));
                continue;
            };
            let variables =
                template.variables.iter().map(|(id, name)| (*id, add_local(locals, name)));
            let fresh: BTreeMap<_, _> =
                variables.chain(template.results.keys().map(|id| (*id, results[id]))).collect();
            let given = template.parameters.iter().zip(arguments.drain(..));
            let mut pasted: Vec<_> =
                given.map(|(id, argument)| Action::Set(*id, argument).at(source)).collect();
            pasted.extend_from_slice(&template.body);
            rename(&mut pasted, &fresh);
            lost_end = pasted.is_empty();
            body.append(&mut pasted);
        }
        if lost_end {
            parking.keep_end(body);
        }
    }
}

/// Whether it does nothing but work out a result, with no loop, call or wait.
pub fn is_formula(routine: &Routine) -> bool {
    let results = routine.signature().map_or(&[][..], |signature| &signature.results);
    let does_more = |action: &Action| match action.written() {
        Some(id) => !routine.locals.contains_key(&id) && !results.contains(&id),
        None => !matches!(action, Action::If { .. } | Action::Return(_)),
    };
    !results.is_empty() && !routine.has(&does_more)
}

impl Template {
    fn of(routine: &Routine, program: &Program) -> Option<Self> {
        let signature = routine.signature()?;
        let needs_its_block = |it: &Action| {
            is_opaque(it) || matches!(it, Action::Command(opcode, _) if interrupts(*opcode))
        };
        if routine.is_kept() || routine.has(&needs_its_block) {
            return None;
        }
        let mut body = without_returns(routine.body.clone())?;
        rewrite(&mut body, &mut |action| {
            action.rewrite_nodes(&mut |node| read_from_variable(node, &signature.parameters));
        });
        let parameters = signature.parameters.iter().map(|it| (&it.id, &it.name));
        let variables = parameters.chain(&routine.locals);
        let results = signature.results.iter();
        Some(Template {
            parameters: signature.parameters.iter().map(|parameter| parameter.id).collect(),
            variables: variables.map(|(id, name)| (*id, routine.qualify(name))).collect(),
            results: results
                .filter_map(|id| Some((*id, program.data.get(id)?.name.clone())))
                .collect(),
            body,
        })
    }
}

fn read_from_variable(node: &mut Node, parameters: &[Parameter]) {
    if let Some(parameter) = parameters.iter().find(|it| *node == Node::Argument(it.id)) {
        let stored = Node::Variable(parameter.id);
        *node = if parameter.is_boolean { Node::as_condition(stored) } else { stored };
    }
}

/// An `else` is cheaper than `stop this script`, after which Scratch evaluates the call's arguments
/// again.
pub fn branch_instead_of_returning(routine: &mut Routine) {
    if size(&routine.body) <= MAX_BRANCHING_SIZE
        && let Some(body) = without_returns(routine.body.clone())
    {
        routine.body = body;
    }
}

/// Moves what follows a `return` into the other branches, if that is enough to be rid of it.
fn without_returns(body: Vec<Statement>) -> Option<Vec<Statement>> {
    let (mut out, mut rest) = (Vec::new(), body.into_iter());
    while let Some(Statement { mut action, source }) = rest.next() {
        let returns = action.any(&|action| matches!(action, Action::Return(_)));
        match &mut action {
            Action::Return(_) => break,
            Action::If { then, otherwise, .. } if returns => {
                if always_returns(then) {
                    otherwise.extend(rest.by_ref());
                } else if always_returns(otherwise) {
                    then.extend(rest.by_ref());
                } else if size(rest.as_slice()) <= MAX_REPEATED_SIZE {
                    then.extend_from_slice(rest.as_slice());
                    otherwise.extend(rest.by_ref());
                } else {
                    return None;
                }
                for branch in [then, otherwise] {
                    *branch = without_returns(std::mem::take(branch))?;
                }
            }
            // To leave a loop in any other way would take a flag.
            _ if returns => return None,
            _ => {}
        }
        out.push(action.at(source));
    }
    Some(out)
}

fn always_returns(body: &[Statement]) -> bool {
    match last_action(body) {
        Some(Action::If { then, otherwise, .. }) => {
            always_returns(then) && always_returns(otherwise)
        }
        last => matches!(last, Some(Action::Return(_))),
    }
}
