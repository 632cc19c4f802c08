//! Which value of a call goes to which parameter.

use super::Checker;
use crate::language::syntax::{Expression, Form, Name, Parameter};

impl Checker<'_> {
    /// What is given for each parameter, with `None` for its default. No answer follows a report.
    pub(super) fn arguments<'e>(
        &mut self,
        function: &Name,
        parameters: &[Parameter],
        given: &[&'e Expression],
    ) -> Option<Vec<Option<&'e Expression>>> {
        let names: Vec<_> = parameters.iter().map(|it| it.naming.name.text.as_str()).collect();
        let has_names = given.iter().any(|it| matches!(*it.form, Form::Labelled(..)));
        let has_defaults = parameters.iter().any(|it| it.default.is_some());
        if !has_names && (given.len() > names.len() || given.len() < names.len() && !has_defaults) {
            self.refuse_count(function, &names, given.len());
            return None;
        }
        let takes = || format!("`{}` takes: {}", function.text, names.join(", "));
        let (mut placed, mut follows_name) = (vec![None; names.len()], false);
        for (position, &argument) in given.iter().enumerate() {
            let (position, value) = match &*argument.form {
                Form::Labelled(label, value) => {
                    follows_name = true;
                    let Some(position) = names.iter().position(|name| *name == label.text) else {
                        let message = format!("there is no parameter called `{}`", label.text);
                        return self.fail(label.span, message, &takes());
                    };
                    (position, value)
                }
                _ if follows_name || position >= names.len() => {
                    let hint = format!("values without names come first; {}", takes());
                    return self.fail(argument.span, "no parameter is left for this value", &hint);
                }
                _ => (position, argument),
            };
            if placed[position].replace(value).is_some() {
                let message = format!("`{}` is given twice", names[position]);
                return self.fail(argument.span, message, "remove one");
            }
        }
        let is_missing = |it: &usize| placed[*it].is_none() && parameters[*it].default.is_none();
        if let Some(missing) = (0..names.len()).find(is_missing) {
            let message = format!("`{}` has no value", names[missing]);
            return self.fail(function.span, message, &takes());
        }
        Some(placed)
    }
}
