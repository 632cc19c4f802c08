//! Turns a tape of random bytes into source, by a grammar. A zero always picks a rule's first form,
//! which is its simplest, so a tape that shrinks makes a smaller program.
//!
//! A rule is a line `name:` with its forms indented below it, or beside it and parted by `|`.
//! `\` continues a form.
//!
//! | In a form | Means |
//! |---|---|
//! | `+` or `*` at its start | it uses up one of `height` or of `levels`, and is not picked without |
//! | `$name` | what `name` is bound to, or one of its forms, or a name of that kind |
//! | `$name1` | the same, with a `height` of 1 |
//! | `$[name = form]` | binds `name` for the rest of this form; `:=` fills the form once and for all |
//! | `$[x: kind kind]` | `x` is a name of these kinds, until the `}` |
//! | `@a` to `@c` | fresh names |
//! | `;` | a line break |

use std::collections::BTreeMap;

type Bindings = BTreeMap<String, String>;

struct Generator<'a> {
    tape: std::slice::Iter<'a, u8>,
    rules: BTreeMap<&'a str, Vec<&'a str>>,
    /// The names in scope, each after its kind.
    names: Vec<(String, String)>,
    fresh_names: usize,
}

pub fn source(grammar: &str, tape: &[u8]) -> String {
    let (grammar, mut rules) = (grammar.replace("\\\n", ""), Vec::<(_, Vec<_>)>::new());
    for line in grammar.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix("    ") {
            Some(form) => rules.last_mut().unwrap().1.push(form),
            None => rules.push(match line.split_once(": ") {
                Some((name, forms)) => (name, forms.split(" | ").collect()),
                None => (line.trim_end_matches(':'), Vec::new()),
            }),
        }
    }
    let rules = rules.into_iter().collect();
    let mut generator = Generator { tape: tape.iter(), rules, names: Vec::new(), fresh_names: 0 };
    generator.hole("program", &Bindings::new()).unwrap().replace(';', "\n")
}

/// The counter that the form uses up, and the rest of it.
fn price(form: &str) -> Option<(&str, &str)> {
    let marks = [('+', "height"), ('*', "levels")];
    marks.into_iter().find_map(|(mark, counter)| Some((counter, form.strip_prefix(mark)?)))
}

impl Generator<'_> {
    fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        let byte = self.tape.next().map_or(0, |byte| usize::from(*byte));
        options.get(byte.checked_rem(options.len())?).cloned()
    }

    /// A form that needs a name of which there is none gives way to its rule's first form.
    fn hole(&mut self, name: &str, bindings: &Bindings) -> Option<String> {
        if let Some(form) = bindings.get(name) {
            return self.fill(form, bindings.clone());
        }
        let Some(mut forms) = self.rules.get(name).cloned() else {
            // Mostly one of the latest, so that values flow from one statement to the next.
            let most = self.pick(&[2, 4, usize::MAX])?;
            let fitting = self.names.iter().rev().filter(|it| it.0 == name).take(most);
            return self.pick(&fitting.map(|it| it.1.clone()).collect::<Vec<_>>());
        };
        forms.retain(|form| price(form).is_none_or(|(counter, _)| bindings[counter] != "0"));
        let in_scope = self.names.len();
        [self.pick(&forms)?, forms[0]].into_iter().find_map(|form| {
            self.names.truncate(in_scope);
            self.fill(form, bindings.clone())
        })
    }

    fn fill(&mut self, form: &str, mut bindings: Bindings) -> Option<String> {
        let mut form = price(form).map_or(form.to_owned(), |(counter, rest)| {
            let left = bindings[counter].parse::<u32>().unwrap() - 1;
            bindings.insert(counter.to_owned(), left.to_string());
            rest.to_owned()
        });
        for mark in ["@a", "@b", "@c"] {
            self.fresh_names += usize::from(form.contains(mark));
            form = form.replace(mark, &format!("v{}", self.fresh_names));
        }
        let (mut text, mut scopes, mut rest) = (String::new(), Vec::new(), form.as_str());
        while let Some(sign) = rest.chars().next() {
            rest = &rest[sign.len_utf8()..];
            if sign != '$' {
                match sign {
                    '{' => scopes.push(self.names.len()),
                    '}' => self.names.truncate(scopes.pop().unwrap()),
                    _ => {}
                }
                text.push(sign);
            } else if let Some(inside) = rest.strip_prefix('[') {
                let order;
                (order, rest) = inside.split_once(']').unwrap();
                self.obey(order, &mut bindings)?;
            } else {
                let after =
                    rest.trim_start_matches(|it: char| it.is_ascii_lowercase() || it == '_');
                let (name, mut own) = (&rest[..rest.len() - after.len()], bindings.clone());
                rest = after.trim_start_matches(|it: char| it.is_ascii_digit());
                if rest.len() < after.len() {
                    own.insert("height".to_owned(), after[..1].to_owned());
                }
                text += &self.hole(name, &own)?;
            }
        }
        Some(text)
    }

    fn obey(&mut self, order: &str, bindings: &mut Bindings) -> Option<()> {
        if let Some((name, form)) = order.split_once(" := ") {
            bindings.insert(name.to_owned(), self.fill(form, bindings.clone())?);
        } else if let Some((name, form)) = order.split_once(" = ") {
            bindings.insert(name.to_owned(), form.to_owned());
        } else {
            let (name, kinds) = order.split_once(": ").unwrap();
            let name = self.fill(name, bindings.clone())?;
            self.names.extend(kinds.split(' ').map(|kind| (kind.to_owned(), name.clone())));
        }
        Some(())
    }
}
