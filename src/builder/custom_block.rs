//! Custom blocks, with or without a result.

use std::marker::PhantomData;

use super::{Expr, Returns, Script, Target, Type, Types, Values};
use crate::error::Source;
use crate::ir::program::{Head, Parameter, Routine, Signature};
use crate::ir::tree::{Action, Id, Node, last_action};

/// A custom block with parameters `P` and result `R`. Only scripts of its own sprite can call it.
#[derive(Clone, Copy, Debug)]
pub struct CustomBlock<P = (), R = ()> {
    pub(super) id: Id,
    marker: PhantomData<(P, R)>,
}

impl<P: Types, R: Type> CustomBlock<P, R> {
    /// The result of a call. Operands are evaluated from left to right, calls included.
    ///
    /// The block runs wherever this is placed, each time. [`Script::local`] runs it once and keeps
    /// the result.
    #[track_caller]
    pub fn call(self, arguments: impl Values<P>) -> Expr<R> {
        Expr::compound(arguments.operands(), |nodes| Node::Call(self.id, nodes))
            .with_effect(Some(self.id))
            .stored()
    }
}

/// Custom blocks.
impl Target<'_> {
    /// Declares and defines a custom block with no result. `label` names each parameter in braces,
    /// as in `"draw {size} square"`; a brace of its own is doubled.
    #[track_caller]
    pub fn block<P: Types>(
        self,
        label: &str,
        body: impl FnOnce(&mut Script, P::Args),
    ) -> CustomBlock<P> {
        let block = self.declare(label);
        self.define(block, body);
        block
    }

    /// Declares a custom block with parameters `P` and result `R`, which is `()` for none. It can
    /// be called at once, also by itself, and must be given a body with [`define`](Self::define).
    #[track_caller]
    pub fn declare<P: Types, R: Types>(self, label: &str) -> CustomBlock<P, R> {
        let (mut words, mut names) = split_label(label);
        let count = P::BOOLEANS.len();
        if names.len() != count {
            let message =
                format!("{label:?} names {} parameters, but its type has {count}", names.len());
            self.complain(message, "name each parameter in braces, as in \"draw {size} square\"");
            names = (1..=count).map(|number| number.to_string()).collect();
            words.resize(count + 1, String::new());
        }
        let parameter = |(name, &is_boolean)| Parameter { id: Id::fresh(), name, is_boolean };
        let signature = Signature {
            words,
            parameters: names.into_iter().zip(P::BOOLEANS).map(parameter).collect(),
            returns_value: !R::BOOLEANS.is_empty(),
            ..Signature::default()
        };
        let id = Id::fresh();
        let routine = Routine::new(self.id, Head::Block(signature), Source::caller());
        self.project.program().routines.insert(id, routine);
        CustomBlock { id, marker: PhantomData }
    }

    /// Gives a declared block its body. The value that the closure ends with is the result.
    #[track_caller]
    pub fn define<P: Types, R, V: Returns<R>>(
        self,
        block: CustomBlock<P, R>,
        body: impl FnOnce(&mut Script, P::Args) -> V,
    ) {
        let declared = self.project.program().routines.get(&block.id).cloned();
        let Some(Head::Block(signature)) =
            declared.filter(|it| it.owner == self.id).map(|it| it.head)
        else {
            let hint = "call `define` on the sprite that declared the block";
            self.complain("this block was declared by another sprite", hint);
            return;
        };
        if signature.is_defined {
            self.complain(
                format!("{:?} is defined twice", signature.label()),
                "remove one definition",
            );
            return;
        }
        let mut ids = signature.parameters.iter().map(|parameter| parameter.id);
        let arguments = P::arguments(&mut || ids.next().unwrap_or_else(Id::fresh));
        let (mut script, result) = Script::written_by(|s| body(s, arguments).operands().pop());
        let has_left = last_action(&script.body).is_some_and(Action::is_way_out);
        if let Some(result) = result.filter(|_| !has_left) {
            let result = script.place_operand(result);
            script.add(Action::Return(Some((block.id, result))));
        }
        let (is_warp, is_kept) = (script.warp.is_some(), script.is_kept);
        let signature = Signature { is_warp, is_kept, is_defined: true, ..signature };
        self.project.program().routines[&block.id].head = Head::Block(signature);
        self.project.give_body(block.id, script);
    }
}

/// The words around the parameters, and the parameters' names.
fn split_label(label: &str) -> (Vec<String>, Vec<String>) {
    let (mut words, mut names, mut current) = (Vec::new(), Vec::new(), String::new());
    let mut rest = label;
    while let Some(first) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix("{{").or_else(|| rest.strip_prefix("}}")) {
            current.push(first);
            rest = after;
        } else if let Some((name, after)) =
            rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        {
            words.push(std::mem::take(&mut current).trim().to_owned());
            names.push(name.to_owned());
            rest = after;
        } else {
            current.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    words.push(current.trim().to_owned());
    (words, names)
}
