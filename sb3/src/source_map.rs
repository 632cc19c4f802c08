//! Where in the source each block came from. It goes with a file in memory, and is never saved.

use std::collections::HashMap;

/// Where the source of a build for testing has `log`, its blocks add a line to this list of the stage.
pub const LOG_LIST: &str = "scratchproof: log";
/// And an `assert` that does not hold adds one to this.
pub const FAILED_ASSERTIONS_LIST: &str = "scratchproof: failed assertions";
/// A `test` block waits for the message that is this and its name.
pub const TEST_MESSAGE: &str = "scratchproof: test ";
/// It ends by adding an item to this list.
pub const ENDED_LIST: &str = "scratchproof: ended tests";

/// The id of a variable or list that the compiler added is this and a number.
pub const GENERATED_ID: &str = "made";

/// Whether this is the id of a variable or list that the compiler added.
pub fn is_generated(id: &str) -> bool {
    id.strip_prefix(GENERATED_ID).is_some_and(|number| number.parse::<usize>().is_ok())
}

/// The place of every block of a compiled project.
#[derive(Clone, Debug)]
pub struct SourceMap {
    files: Vec<String>,
    targets: Vec<Vec<Origin>>,
    unreachable: Vec<Origin>,
    has_reporting_lists: bool,
    functions: Functions,
}

/// For a statement, the label and the place of the function that it was written in.
pub type Functions = HashMap<Origin, (String, Origin)>;

/// The statement that a block was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Origin {
    /// An index into the map's files.
    pub file: u32,
    /// From 1.
    pub line: u32,
    /// Sets the statements of one line apart.
    pub column: u32,
    /// Whether the author wrote it as a statement. A hat, and a block that the compiler or its
    /// library adds, is none.
    pub is_authors: bool,
}

impl Origin {
    /// An origin with these fields.
    pub fn new(file: u32, line: u32, column: u32, is_authors: bool) -> Self {
        Origin { file, line, column, is_authors }
    }
}

impl SourceMap {
    /// For each target, `targets` has the origins of its blocks in the file's order. `unreachable`
    /// are the statements that got no block, because nothing calls their function.
    pub fn new(
        files: Vec<String>,
        targets: Vec<Vec<Origin>>,
        unreachable: Vec<Origin>,
        functions: Functions,
    ) -> Self {
        SourceMap { files, targets, unreachable, has_reporting_lists: false, functions }
    }

    /// The function that a statement was written in, wherever its blocks have ended up.
    pub fn function(&self, statement: Origin) -> Option<&(String, Origin)> {
        self.functions.get(&Origin { is_authors: false, ..statement })
    }

    /// Says whether the stage has [`LOG_LIST`] and [`FAILED_ASSERTIONS_LIST`].
    #[must_use]
    pub fn with_reporting_lists(self, has_reporting_lists: bool) -> Self {
        SourceMap { has_reporting_lists, ..self }
    }

    /// Whether the stage has those two lists.
    pub fn has_reporting_lists(&self) -> bool {
        self.has_reporting_lists
    }

    /// The path of the file that an origin is in.
    pub fn path(&self, origin: Origin) -> &str {
        self.files.get(origin.file as usize).map_or("", String::as_str)
    }

    /// The statements that got no block.
    pub fn unreachable(&self) -> &[Origin] {
        &self.unreachable
    }

    pub(crate) fn origin(&self, target: usize, position: usize) -> Option<Origin> {
        self.targets.get(target)?.get(position).copied()
    }
}
