//! Lists that a `let` makes. Each is a list of the sprite, so each clone has its own.
//!
//! A script runs once at a time, so its own lists need nothing more. A function's need two things.
//! Each further script that reaches them gets copies of the lists, and of the blocks that lead to
//! them. And a block that may run while an outer call needs the same list puts the items aside first,
//! and brings them back as it ends. Meanwhile nothing can name the outer list, because a `let`
//! never takes a list that its function was given.

use std::collections::{BTreeMap, BTreeSet};

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::functions::MAX_COPIES;
use super::scopes::{Binding, Frame, GLOBAL, Stored};
use super::types::Type;
use super::whole_lists::column;
use crate::ir::program::{Head, Initial, Routine, add_local};
use crate::ir::tree::{
    Action, Id, Node, Statement, callees, closure, last_action, rename, splice, walk_nodes,
};
use crate::language::syntax::{Expression, Name, Span};

type Ids = BTreeSet<Id>;

#[derive(Default)]
pub struct LocalLists {
    /// The lists that each `let` may take, in each sprite.
    pools: BTreeMap<(Span, Id), Vec<Stored>>,
    /// Those that each custom block has taken.
    taken: BTreeMap<Id, Ids>,
}

impl Checker<'_> {
    pub(super) fn local_list(&mut self, name: &Name, declared: Option<Type>, value: &Expression) {
        let (shown, shape) = self.foreseen(value);
        let kind = declared.or(shown).unwrap_or_else(|| {
            let hint = "give it a type, as in `let names: list text = []`";
            self.refuse(value.span, "an empty list does not show what it will hold", hint).kind
        });
        let (key, block) = ((name.span, self.frame.owner), self.frame.block.clone());
        let is_free = |list: &&Stored| {
            let is_given =
                |(_, given): &(Id, Vec<Id>)| given.iter().any(|id| list.ids.contains(id));
            list.kind == kind && block.as_ref().is_some_and(|block| !is_given(block))
        };
        let free = self.local_lists.pools.entry(key).or_default().iter().find(is_free).cloned();
        let list = free.unwrap_or_else(|| {
            let list = self.generated(&name.text, kind, key.1, Initial::List(Vec::new()));
            self.local_lists.pools.entry(key).or_default().push(list.clone());
            list
        });
        if let Some((block, _)) = block {
            self.local_lists.taken.entry(block).or_default().extend(&list.ids);
        }
        self.assign_list(&list, shape, value);
        self.outline_local_list(name, kind, shape.is_some());
        self.frame.bind(&name.text, Binding::List(list, shape));
    }

    /// To be called when all that scripts reach is written.
    pub(super) fn keep_local_lists_apart(&mut self) {
        let all: Ids = self.local_lists.taken.values().flatten().copied().collect();
        if all.is_empty() {
            return;
        }
        let (mut callers, mut naming) = (BTreeMap::<Id, Vec<Id>>::new(), Vec::new());
        for (&id, routine) in &self.program.routines {
            for callee in callees(&routine.body) {
                callers.entry(callee).or_default().push(id);
            }
            walk_nodes(&routine.body, &mut |node| {
                naming.extend(matches!(node, Node::List(list) if all.contains(list)).then_some(id));
            });
        }
        naming.extend(self.local_lists.taken.keys());
        let involved = closure(naming, |id| callers.get(&id).cloned().unwrap_or_default());
        let is_script = |id: &Id| self.program.routines[id].signature().is_none();
        let scripts: Vec<_> = involved.iter().copied().filter(is_script).collect();
        let (mut claimed, mut copies, mut lanes) = (Ids::new(), 0, Vec::new());
        for script in scripts {
            let mut blocks = &self.reached_from(&[script].into()) & &involved;
            let lists = self.taken_by(&blocks);
            if claimed.is_disjoint(&lists) {
                claimed.extend(lists);
            } else if copies + blocks.len() <= MAX_COPIES {
                copies += blocks.len();
                blocks = self.copy_for(script, &blocks, &lists);
            } else {
                let message = format!(
                    "functions with local lists are needed in more than {MAX_COPIES} copies"
                );
                let span = self.program.routines[&script].source.span();
                let hint = "each script has its own, so call them from fewer";
                return self.report(span, message, hint);
            }
            lanes.push((script, blocks));
        }
        for (script, blocks) in lanes {
            self.guard_recursion(script, &blocks);
        }
        self.write_functions();
    }

    /// The blocks that these routines call, and so on.
    pub(super) fn reached_from(&self, routines: &Ids) -> Ids {
        let called = |id: Id| callees(&self.program.routines[&id].body);
        closure(routines.iter().copied().flat_map(called), called)
    }

    fn taken_by(&self, blocks: &Ids) -> Ids {
        blocks.iter().filter_map(|id| self.local_lists.taken.get(id)).flatten().copied().collect()
    }

    /// Makes the script use copies of the blocks and the lists, and gives those of the blocks.
    fn copy_for(&mut self, script: Id, blocks: &Ids, lists: &Ids) -> Ids {
        let mut new: BTreeMap<_, _> =
            blocks.iter().chain(lists).map(|id| (*id, Id::fresh())).collect();
        for list in lists {
            self.program.data.insert(new[list], self.program.data[list].clone());
        }
        for block in blocks {
            let mut routine = self.program.routines[block].copy(&mut new);
            if let Head::Block(signature) = &mut routine.head {
                self.relabel(routine.owner, signature);
            }
            self.program.routines.insert(new[block], routine);
            if let Some(taken) = self.local_lists.taken.get(block) {
                self.local_lists.taken.insert(new[block], taken.iter().map(|id| new[id]).collect());
            }
        }
        rename(&mut self.program.routines[&script].body, &new);
        blocks.iter().map(|id| new[id]).collect()
    }

    fn guard_recursion(&mut self, script: Id, blocks: &Ids) {
        let mut guarded = BTreeMap::<Id, Vec<Id>>::new();
        for list in self.taken_by(blocks) {
            let takes =
                |id: &Id| self.local_lists.taken.get(id).is_some_and(|it| it.contains(&list));
            let takers: Ids = blocks.iter().copied().filter(takes).collect();
            for inner in &self.reached_from(&takers) & &takers {
                guarded.entry(inner).or_default().push(list);
            }
        }
        if guarded.is_empty() {
            return;
        }
        let owner = self.program.routines[&script].owner;
        self.frame = Frame::new(owner, GLOBAL);
        let kept = self.generated("items put aside", Type::Any, owner, Initial::List(Vec::new()));
        // A script that was stopped in mid-call has left items there.
        let clear = Action::Command(Opcode::DeleteAllOfList, vec![Node::List(kept.ids[0])]);
        self.start_with(script, vec![clear]);
        let fields = self.result_fields();
        for (block, lists) in guarded {
            let mut call = |name, list: &Id| {
                Action::Call(self.helper(name, vec![column(*list), kept.clone()]), Vec::new())
            };
            let start = lists.iter().map(|list| call("put aside", list)).collect();
            let end: Vec<_> = lists.iter().rev().map(|list| call("bring back", list)).collect();
            self.start_with(block, start);
            let routine = &mut self.program.routines[&block];
            let gives_value = routine.signature().is_some_and(|it| it.returns_value);
            end_with(routine, &end, &fields);
            // The original sprite runs on past `delete this clone`, but nothing can follow it.
            let deletes = |last: &Action| matches!(last, Action::Command(Opcode::DeleteClone, _));
            let last = last_action(&routine.body);
            let runs_on = last.is_none_or(|last| last.cap().is_none());
            let end = end.into_iter().map(|action| action.at(routine.source));
            if last.is_some_and(deletes)
                && let Some(at) = routine.body.iter().position(|it| deletes(&it.action))
            {
                routine.body.splice(at..at, end);
            } else if !gives_value && runs_on {
                routine.body.extend(end);
            }
        }
    }

    fn start_with(&mut self, routine: Id, actions: Vec<Action>) {
        let routine = &mut self.program.routines[&routine];
        let first = routine.body.iter().take_while(|it| it.action.is_comment()).count();
        let source = routine.body.get(first).map_or(routine.source, |it| it.source);
        routine.body.splice(first..first, actions.into_iter().map(|action| action.at(source)));
    }
}

/// Puts `end` before each way out of a block, but after its result is worked out.
fn end_with(routine: &mut Routine, end: &[Action], fields: &Ids) {
    splice(&mut routine.body, &mut |mut statement, body| {
        let source = statement.source;
        // A struct's fields are ready in locals, and nothing may come between setting them and leaving.
        let sets_field =
            |it: &&Statement| it.action.written().is_some_and(|id| fields.contains(&id));
        let field_count = body.iter().rev().take_while(sets_field).count();
        if let Action::Return(Some((_, value))) = &mut statement.action
            && field_count == 0
            && !matches!(value, Node::Constant(_) | Node::Argument(_))
        {
            let id = add_local(&mut routine.locals, "answer");
            body.push(Action::Set(id, std::mem::replace(value, Node::Variable(id))).at(source));
        }
        let leaves = match &statement.action {
            Action::Command(Opcode::Stop, choice) => *choice == [Node::constant("this script")],
            other => matches!(other, Action::Return(_)),
        };
        if leaves {
            let at = body.len() - field_count;
            body.splice(at..at, end.iter().map(|action| action.clone().at(source)));
        }
        body.push(statement);
    });
}
