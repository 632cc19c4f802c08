//! Variables and lists: their limits, and the blocks and monitors that name them.

use std::collections::{HashMap, HashSet};

use scratchproof_sb3::catalogue::{Opcode, SlotKind};
use scratchproof_sb3::limits::{CLOUD_VARIABLES, LIST_ITEMS};
use scratchproof_sb3::model::{Block, Operand, Project, Target};

use super::finding::{Findings, Place};
use super::reach::{Site, Sites};
use super::rule;

const VARIABLE: &str = "variable";
const LIST: &str = "list";

/// A variable or list as a block names it.
struct Mention<'a> {
    noun: &'static str,
    name: &'a str,
    id: Option<&'a str>,
}

/// What one target declares.
#[derive(Default)]
struct Scope<'a> {
    /// By id, whether it is a variable or a list.
    nouns: HashMap<&'a str, &'static str>,
    names: HashSet<(&'a str, &'a str)>,
}

impl<'a> Scope<'a> {
    fn of(target: &'a Target) -> Self {
        let variables = target.variables.values().map(|each| (VARIABLE, each.name.as_str()));
        let lists = target.lists.values().map(|each| (LIST, each.name.as_str()));
        let variable_ids = target.variables.keys().map(|id| (id.as_str(), VARIABLE));
        let list_ids = target.lists.keys().map(|id| (id.as_str(), LIST));
        Scope {
            nouns: variable_ids.chain(list_ids).collect(),
            names: variables.chain(lists).collect(),
        }
    }
}

pub(super) fn check(project: &Project, all: &[Sites], findings: &mut Findings) {
    let global = project.stage().map(Scope::of).unwrap_or_default();
    for (target, sites) in project.targets.iter().zip(all) {
        check_limits(target, findings);
        let own = Scope::of(target);
        let mut reported = HashSet::new();
        for &Site { block, place, is_drawn, .. } in sites.values() {
            for Mention { noun, name, id } in mentions_in(block) {
                let is_named = |scope: &Scope| scope.names.contains(&(noun, name));
                // Scratch tries the id, then the name.
                let found = id.and_then(|id| own.nouns.get(id).or(global.nouns.get(id)));
                if let Some(other) = found.filter(|found| **found != noun) {
                    let message = format!("{noun} `{name:.60}` has the id of a {other}");
                    // Only a variable's reporter puts up with that.
                    let is_menu = block.opcode != Opcode::Variable.name()
                        && block.fields.values().any(|field| field.id.as_deref() == id);
                    let fails = is_drawn && (noun == LIST || is_menu);
                    findings.add(rule::UNDECLARED_DATA.error_if(fails), place, message);
                } else if found.is_none()
                    && !is_named(&own)
                    && !is_named(&global)
                    && reported.insert((noun, name))
                {
                    let message =
                        format!("there is no {noun} `{name:.60}`, so Scratch will make a new one");
                    findings.add(rule::UNDECLARED_DATA, place, message);
                }
            }
        }
    }
    check_monitors(project, findings);
}

fn mentions_in(block: &Block) -> impl Iterator<Item = Mention<'_>> {
    let slots = Opcode::from_name(&block.opcode).map(Opcode::slots).unwrap_or_default();
    let in_fields = slots.iter().filter_map(move |slot| {
        let noun = match slot.kind {
            SlotKind::VariableField => VARIABLE,
            SlotKind::ListField => LIST,
            _ => return None,
        };
        let field = block.fields.get(slot.name)?;
        Some(Mention { noun, name: field.value.as_text()?, id: field.id.as_deref() })
    });
    let in_inputs = block.inputs.values().filter_map(|input| {
        let (noun, reference) = match input.active()? {
            Operand::Variable(reference) => (VARIABLE, reference),
            Operand::List(reference) => (LIST, reference),
            _ => return None,
        };
        Some(Mention { noun, name: &reference.name, id: reference.id.as_deref() })
    });
    in_fields.chain(in_inputs)
}

fn check_limits(target: &Target, findings: &mut Findings) {
    let place = Place::of(target);
    for list in target.lists.values().filter(|list| list.items.len() > LIST_ITEMS) {
        let (name, length) = (&list.name, list.items.len());
        let message =
            format!("list `{name:.60}` has {length} items; Scratch adds none past {LIST_ITEMS}");
        findings.add(rule::LIST_LENGTH, place, message);
    }
    let cloud = target.variables.values().filter(|variable| variable.is_cloud).count();
    if !target.is_stage && cloud > 0 {
        let message = "a sprite's variables cannot be in the cloud, so Scratch makes them ordinary";
        findings.add(rule::CLOUD_VARIABLE, place, message);
    } else if cloud > CLOUD_VARIABLES {
        let message = format!(
            "there are {cloud} cloud variables; Scratch makes all but {CLOUD_VARIABLES} ordinary"
        );
        findings.add(rule::CLOUD_VARIABLE, place, message);
    }
}

fn check_monitors(project: &Project, findings: &mut Findings) {
    let ids = project.targets.iter().flat_map(|it| it.variables.keys().chain(it.lists.keys()));
    let ids: HashSet<&String> = ids.collect();
    for monitor in &project.monitors {
        let opcode = Opcode::from_name(&monitor.opcode);
        let shows_data = matches!(opcode, Some(Opcode::Variable | Opcode::ListContents));
        if shows_data && !ids.contains(&monitor.id) {
            let message =
                format!("a monitor shows `{:.60}`, the id of no variable or list", monitor.id);
            findings.add(rule::UNDECLARED_DATA, Place::default(), message);
        }
    }
}
