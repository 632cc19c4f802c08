//! Names and types: from syntax trees to the IR.
//!
//! After a mistake it goes on with a value of unknown type, which fits anywhere, so that one build
//! reports every mistake once.

mod arguments;
mod assets;
mod bits;
mod calls;
mod choices;
mod data;
mod data_files;
mod expressions;
mod functions;
mod general;
mod grids;
mod inline;
mod items;
mod library;
mod lists;
mod local_lists;
mod loops;
mod modules;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the language server reads it"))]
pub mod outline;
mod places;
mod reporting;
mod scopes;
mod scripts;
mod statements;
mod structs;
mod targets;
mod test_blocks;
mod texts;
mod traps;
mod types;
mod warnings;
mod whole_lists;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use scratchproof_base::files::Files;
use scratchproof_base::nearest;
use scratchproof_sb3::model::Scalar;

pub use self::calls::{PROPERTIES, is_built_in, properties};
use self::data::Storage;
use self::functions::Functions;
use self::grids::Grids;
use self::local_lists::LocalLists;
use self::outline::Outline;
use self::reporting::Reporting;
use self::scopes::{Frame, Scope, Stored};
pub use self::types::Type;
use self::types::Value;
use super::files::{Sources, unreadable};
use super::parser::Damage;
use super::syntax::{Name, Span};
use crate::error::{Mistake, Source};
use crate::ir::program::{MonitorDeclaration, Program};
use crate::ir::tree::{Action, Id};

/// Looking for a near name is slow, and after this many mistakes nobody reads the hint.
const MAX_SUGGESTIONS: usize = 200;

/// What `project { … }` sets.
#[derive(Clone, Copy)]
pub struct Options {
    pub optimise: bool,
    pub checks: bool,
    pub upload_limits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Upload,
    /// `log` and `assert` get blocks.
    Testing(Testing),
    /// The names are wanted, and no file.
    Editing,
}

/// What else sets a build for testing apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Testing {
    /// The source may be anyone's, and so reaches no file outside its folder.
    pub is_confined: bool,
    /// An index out of range adds a line to the log.
    pub warns: bool,
    /// Each `test` becomes a script.
    pub has_tests: bool,
    /// The optimiser leaves each branch its own blocks, for coverage.
    pub keeps_branches: bool,
}

impl Purpose {
    /// All is off for another purpose.
    pub fn testing(self) -> Testing {
        if let Purpose::Testing(testing) = self { testing } else { Testing::default() }
    }
}

pub struct Checked {
    pub program: Program,
    pub options: Options,
    pub mistakes: Vec<Mistake>,
    pub inputs: Vec<PathBuf>,
    /// The statements of each function, by the place of its name.
    pub function_bodies: BTreeMap<Span, Vec<Source>>,
    pub has_reporting_lists: bool,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the language server reads it")
    )]
    pub outline: Outline,
}

pub fn check(files: &dyn Files, sources: &Sources, damage: Damage, purpose: Purpose) -> Checked {
    let (program, stage) = Program::new(Span::default().into());
    let own_files = sources.files.iter().filter(|it| !it.is_std()).map(|it| it.path.clone());
    let mut checker = Checker {
        files,
        sources,
        purpose,
        program,
        stage,
        options: Options { optimise: true, checks: true, upload_limits: true },
        mistakes: damage.mistakes,
        skipped_names: damage.skipped_names,
        inputs: own_files.chain(sources.unread.clone()).collect(),
        function_bodies: BTreeMap::new(),
        reporting: Reporting::default(),
        outline: Outline::default(),
        scopes: vec![Scope::default()],
        targets: IndexMap::from([("Stage".to_owned(), (stage, scopes::GLOBAL))]),
        shown_targets: IndexMap::new(),
        enums: Vec::new(),
        structs: Vec::new(),
        private_data: Vec::new(),
        private_copies: BTreeMap::new(),
        private_changes: BTreeMap::new(),
        grids: Grids::default(),
        patterns: BTreeSet::new(),
        written_values: 0,
        local_lists: LocalLists::default(),
        functions: Functions::default(),
        messages: BTreeMap::new(),
        received: IndexMap::new(),
        sent: Vec::new(),
        monitors: Vec::new(),
        frame: Frame::new(stage, scopes::GLOBAL),
    };
    checker.project();
    checker.program.keeps_branches = purpose.testing().keeps_branches;
    let Checker { program, options, mistakes, inputs, function_bodies, reporting, outline, .. } =
        checker;
    let has_reporting_lists = reporting.has_lists;
    Checked { program, options, mistakes, inputs, function_bodies, has_reporting_lists, outline }
}

struct Checker<'a> {
    files: &'a dyn Files,
    sources: &'a Sources,
    purpose: Purpose,
    program: Program,
    stage: Id,
    options: Options,
    mistakes: Vec<Mistake>,
    skipped_names: BTreeSet<String>,
    inputs: Vec<PathBuf>,
    function_bodies: BTreeMap<Span, Vec<Source>>,
    reporting: Reporting,
    outline: Outline,
    scopes: Vec<Scope>,
    /// The stage and each sprite, with the scope that holds its data.
    targets: IndexMap<String, (Id, usize)>,
    /// The sprites, by the names that the editor shows.
    shown_targets: IndexMap<String, Id>,
    /// Each choice with what it is saved as.
    enums: Vec<(String, Vec<(String, Scalar)>)>,
    structs: Vec<(String, Vec<(String, Type)>)>,
    /// Data outside any sprite, and each sprite's copy of it.
    private_data: Vec<(Name, Storage)>,
    private_copies: BTreeMap<(usize, Id), Stored>,
    /// Where a sprite first changes each of them itself.
    private_changes: BTreeMap<usize, Span>,
    grids: Grids,
    /// Where costumes and sounds are named by a pattern.
    patterns: BTreeSet<Source>,
    /// How many values the lists in brackets hold in all.
    written_values: usize,
    local_lists: LocalLists,
    functions: Functions<'a>,
    messages: BTreeMap<String, Id>,
    /// The messages that a script waits for, or that `message` declares.
    received: IndexMap<Id, String>,
    sent: Vec<(Id, String, Span)>,
    /// Each with its layer.
    monitors: Vec<(f64, MonitorDeclaration)>,
    frame: Frame,
}

impl Checker<'_> {
    fn report(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.mistakes.push(Mistake::new(span, message, hint));
    }

    /// Reports a mistake in a value, and gives what stands for it.
    fn refuse(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Value {
        self.report(span, message, hint);
        Value::unknown()
    }

    /// Reports a mistake that leaves no answer.
    fn fail<T>(&mut self, span: Span, message: impl Into<String>, hint: &str) -> Option<T> {
        self.report(span, message, hint);
        None
    }

    /// Reads the file that a path in the source names, and counts it among the build's inputs.
    fn input<T>(
        &mut self,
        written: &str,
        span: Span,
        read: fn(&dyn Files, &Path) -> Result<T, String>,
    ) -> Option<T> {
        let contents = self.sources.path_of(self.files, written, span).and_then(|path| {
            read(self.files, self.inputs.push_mut(path)).map_err(|cause| unreadable(span, cause))
        });
        contents.map_err(|mistake| self.mistakes.push(mistake)).ok()
    }

    /// Reports a name that is not declared, unless a line that could not be read may declare it.
    fn refuse_unknown(&mut self, span: Span, noun: &str, name: &str, hint: String) -> Value {
        let skipped = |name: &str| self.skipped_names.contains(name);
        if skipped(name) || self.in_module(name).is_some_and(|(_, own)| skipped(own)) {
            return Value::unknown();
        }
        self.refuse(span, format!("there is no {noun} called `{name}`"), hint)
    }

    fn suggest<'n>(
        &self,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
        otherwise: &str,
    ) -> String {
        let near = (self.mistakes.len() < MAX_SUGGESTIONS).then(|| nearest(name, known)).flatten();
        near.map_or_else(|| otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
    }

    /// Adds a statement to the body at hand.
    fn add(&mut self, action: Action) {
        let action = self.expand(action);
        self.frame.body.push(action.at(self.frame.span.into()));
    }
}
