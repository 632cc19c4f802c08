//! A whole project as the passes see it.

use std::sync::Arc;

use indexmap::IndexMap;
use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{self, Scalar};

use super::tree::{Id, Node, Statement};
use crate::error::{Mistake, Source};

#[derive(Clone, Debug)]
pub struct Program {
    /// The stage comes first.
    pub targets: IndexMap<Id, TargetDeclaration>,
    pub data: IndexMap<Id, Data>,
    pub messages: IndexMap<Id, (String, Source)>,
    pub routines: IndexMap<Id, Routine>,
    pub monitors: Vec<MonitorDeclaration>,
    /// What the builder found wrong on the spot.
    pub mistakes: Vec<Mistake>,
}

impl Program {
    pub fn is_stage(&self, target: Id) -> bool {
        self.targets.get_index_of(&target) == Some(0)
    }

    /// Adds a variable or list of the compiler's own. `name` may be taken: `emit` makes it unique.
    pub fn add_data(&mut self, id: Id, owner: Id, name: String, initial: Initial) {
        let source = self.targets[&owner].source;
        self.data.insert(id, Data { name, owner, initial, role: Role::Generated, source });
    }
}

#[derive(Clone, Debug)]
pub struct TargetDeclaration {
    /// Name and pose; `emit` fills in the rest.
    pub saved: model::Target,
    pub costumes: Vec<Media<model::Costume>>,
    pub sounds: Vec<Media<model::Sound>>,
    pub notes: Vec<(String, Source)>,
    pub source: Source,
}

/// A costume or sound with its file.
#[derive(Clone, Debug)]
pub struct Media<T> {
    pub saved: T,
    pub bytes: Arc<[u8]>,
    pub source: Source,
}

/// A variable or a list.
#[derive(Clone, Debug)]
pub struct Data {
    pub name: String,
    pub owner: Id,
    pub initial: Initial,
    pub role: Role,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Initial {
    Variable(Scalar),
    List(Vec<Scalar>),
}

impl Data {
    pub fn is_list(&self) -> bool {
        matches!(self.initial, Initial::List(_))
    }

    pub fn noun(&self) -> &'static str {
        if self.is_list() { "list" } else { "variable" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declared,
    Cloud,
    Generated,
}

/// A script or a custom block.
#[derive(Clone, Debug)]
pub struct Routine {
    pub owner: Id,
    pub head: Head,
    pub body: Vec<Statement>,
    pub locals: IndexMap<Id, String>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Head {
    Hat(Opcode, Vec<Node>),
    Block(Signature),
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The words before each parameter, and then those after the last.
    pub words: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub returns_value: bool,
    pub is_warp: bool,
    pub is_defined: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub id: Id,
    pub name: String,
    pub is_boolean: bool,
}

impl Signature {
    /// The label with `word` applied to its words and `slot` to its parameters.
    fn spell(&self, word: impl Fn(&str) -> String, slot: impl Fn(&Parameter) -> String) -> String {
        let mut slots = self.parameters.iter().map(slot);
        let parts = self.words.iter().flat_map(|words| [Some(word(words)), slots.next()]);
        parts.flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// How Scratch identifies the block.
    pub fn proccode(&self) -> String {
        let slot =
            |parameter: &Parameter| if parameter.is_boolean { "%b" } else { "%s" }.to_owned();
        self.spell(|words| words.replace('%', "\\%"), slot)
    }

    /// The label as its author wrote it.
    pub fn label(&self) -> String {
        self.spell(str::to_owned, |parameter| format!("{{{}}}", parameter.name))
    }
}

impl Routine {
    pub fn signature(&self) -> Option<&Signature> {
        match &self.head {
            Head::Block(signature) => Some(signature),
            Head::Hat(..) => None,
        }
    }

    /// The name for a variable that belongs to this routine: a block's first words, then `name`.
    pub fn qualify(&self, name: &str) -> String {
        let words = self
            .signature()
            .and_then(|signature| signature.words.iter().find(|words| !words.is_empty()));
        words.map_or_else(|| name.to_owned(), |words| format!("{words}: {name}"))
    }
}

/// Declares a local of the compiler's own.
pub fn add_local(locals: &mut IndexMap<Id, String>, name: &str) -> Id {
    let id = Id::fresh();
    locals.insert(id, name.to_owned());
    id
}

#[derive(Clone, Debug)]
pub struct MonitorDeclaration {
    pub data: Id,
    pub saved: model::Monitor,
    pub source: Source,
}
