//! A whole project as the passes see it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexMap;
use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::media;
use scratchproof_sb3::model::{self, Scalar};

use super::tree::{Action, Id, Node, Statement, rename, walk};
use crate::error::{Mistake, Source};

/// For a statement, the label and the place of the custom block that it was written in.
pub type Functions = BTreeMap<Source, (String, Source)>;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The stage comes first.
    pub targets: IndexMap<Id, TargetDeclaration>,
    pub data: IndexMap<Id, Data>,
    pub messages: IndexMap<Id, (String, Source)>,
    pub routines: IndexMap<Id, Routine>,
    pub monitors: Vec<MonitorDeclaration>,
    /// Whether a number in a slot for any value is saved as text, as the editor saves it.
    pub numbers_as_text: bool,
    /// The names by which blocks find data while they run.
    pub looked_up: BTreeSet<String>,
    /// The variables and lists whose type is a whole number.
    pub whole: BTreeSet<Id>,
    /// The lists that nothing can change.
    pub constant_lists: BTreeSet<Id>,
    /// Whether each branch of the source must keep blocks of its own, for coverage to tell.
    pub keeps_branches: bool,
    pub functions: Functions,
    /// What the builder found wrong on the spot.
    pub mistakes: Vec<Mistake>,
}

impl Program {
    /// A project with a bare stage, and that stage.
    pub fn new(source: Source) -> (Self, Id) {
        let stage = Id::fresh();
        let mut declaration = TargetDeclaration::new("Stage", source);
        declaration.saved.is_stage = true;
        declaration.saved.tempo = Some(60.0);
        let targets = IndexMap::from([(stage, declaration)]);
        (Program { targets, ..Program::default() }, stage)
    }

    /// Adds a sprite in the pose that the editor gives a new one.
    pub fn add_sprite(&mut self, name: &str, source: Source) -> Id {
        let mut declaration = TargetDeclaration::new(name, source);
        let saved = &mut declaration.saved;
        (saved.x, saved.y, saved.size, saved.direction) =
            (Some(0.0), Some(0.0), Some(100.0), Some(90.0));
        (saved.visible, saved.draggable) = (Some(true), Some(false));
        saved.rotation_style = Some("all around".to_owned());
        let id = Id::fresh();
        self.targets.insert(id, declaration);
        id
    }

    pub fn is_stage(&self, target: Id) -> bool {
        self.targets.get_index_of(&target) == Some(0)
    }

    /// Every statement of every routine, at any depth.
    pub fn statements(&self) -> Vec<&Statement> {
        let mut all = Vec::new();
        self.routines.values().for_each(|routine| walk(&routine.body, &mut |it| all.push(it)));
        all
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

impl TargetDeclaration {
    fn new(name: &str, source: Source) -> Self {
        let mut saved = model::Target::default();
        saved.name = name.to_owned();
        saved.volume = Some(100.0);
        TargetDeclaration {
            saved,
            costumes: Vec::new(),
            sounds: Vec::new(),
            notes: Vec::new(),
            source,
        }
    }
}

/// A costume or sound with its file.
#[derive(Clone, Debug)]
pub struct Media<T> {
    pub saved: T,
    pub bytes: Arc<[u8]>,
    pub source: Source,
}

impl<T> Media<T> {
    /// The file to pack, unless the project only names it.
    pub fn packed(&self, file_name: String) -> Option<(String, Vec<u8>)> {
        let is_missing = self.bytes.is_empty() && !file_name.starts_with(&media::md5(&[]));
        (!is_missing).then(|| (file_name, self.bytes.to_vec()))
    }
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
    /// The items that it starts with. A variable has one.
    pub fn saved(&self) -> &[Scalar] {
        match &self.initial {
            Initial::Variable(value) => std::slice::from_ref(value),
            Initial::List(items) => items,
        }
    }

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

/// The locals of a routine. Nothing but its own statements can change them, even across a yield.
pub type Locals = IndexMap<Id, String>;

/// A script or a custom block.
#[derive(Clone, Debug)]
pub struct Routine {
    pub owner: Id,
    pub head: Head,
    pub body: Vec<Statement>,
    pub locals: Locals,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Head {
    Hat(Opcode, Vec<Node>),
    Block(Signature),
    /// A hat that is spelled out, or a reporter that lies loose.
    Node(Node),
    /// The body lies loose, with no hat.
    None,
}

impl Head {
    /// The expressions in it.
    pub fn nodes(&self) -> &[Node] {
        match self {
            Head::Hat(_, operands) => operands,
            Head::Node(node) => std::slice::from_ref(node),
            Head::Block(_) | Head::None => &[],
        }
    }

    pub fn nodes_mut(&mut self) -> &mut [Node] {
        match self {
            Head::Hat(_, operands) => operands,
            Head::Node(node) => std::slice::from_mut(node),
            Head::Block(_) | Head::None => &mut [],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The words before each parameter, and then those after the last.
    pub words: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub returns_value: bool,
    /// The variables in which the result is left. Only the block below a call reads them.
    pub results: Vec<Id>,
    pub is_warp: bool,
    /// Whether the author has asked that it stay a custom block.
    pub is_kept: bool,
    pub is_defined: bool,
    /// The `proccode`, if the source spells it out.
    pub spelling: Option<String>,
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
        if let Some(spelling) = &self.spelling {
            return spelling.clone();
        }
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
    pub fn new(owner: Id, head: Head, source: Source) -> Self {
        Routine { owner, head, body: Vec::new(), locals: IndexMap::new(), source }
    }

    /// A copy with locals and parameters of its own. It also takes the ids that `new` has.
    pub fn copy(&self, new: &mut BTreeMap<Id, Id>) -> Self {
        let mut copy = self.clone();
        let mut renew = |id: Id| *new.entry(id).or_insert_with(Id::fresh);
        copy.locals = self.locals.iter().map(|(id, name)| (renew(*id), name.clone())).collect();
        if let Head::Block(signature) = &mut copy.head {
            signature.parameters.iter_mut().for_each(|it| it.id = renew(it.id));
        }
        rename(&mut copy.body, new);
        copy
    }

    pub fn parameters(&self) -> &[Parameter] {
        self.signature().map_or(&[][..], |signature| &signature.parameters)
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.head {
            Head::Block(signature) => Some(signature),
            _ => None,
        }
    }

    /// Whether one of its statements, at any depth, passes `test`.
    pub fn has(&self, test: &impl Fn(&Action) -> bool) -> bool {
        self.body.iter().any(|statement| statement.action.any(test))
    }

    /// Whether people are meant to find it in the editor, and perhaps to call it there.
    pub fn is_kept(&self) -> bool {
        self.signature().is_some_and(|signature| signature.is_kept) || self.has(&Action::is_comment)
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
pub fn add_local(locals: &mut Locals, name: &str) -> Id {
    let id = Id::fresh();
    locals.insert(id, name.to_owned());
    id
}

#[derive(Clone, Debug)]
pub struct MonitorDeclaration {
    /// With none, `saved` is complete and shows a reporter.
    pub data: Option<Id>,
    pub saved: model::Monitor,
    pub source: Source,
}
