//! The text language: `.scratch` files, compiled by the same passes as the Rust builder's projects.
//!
//! What is public here is for the command and its tests, and changes freely.

#[cfg(feature = "cli")]
pub(crate) mod analysis;
pub(crate) mod check;
pub(crate) mod diagnostics;
pub(crate) mod files;
pub(crate) mod format;
pub(crate) mod lexer;
pub(crate) mod palette;
mod parser;
pub(crate) mod syntax;

use std::path::{Path, PathBuf};

use scratchproof_base::files::{Disk, Files};
use scratchproof_sb3::Sb3;

pub use self::check::Testing;
use self::check::{Checked, Purpose};
pub(crate) use self::check::{PROPERTIES, Type, is_built_in, properties};
pub use self::diagnostics::{Diagnostic, Diagnostics, Error};
use self::files::{File, Sources, folder_of, is_within};
use self::parser::Damage;
use self::syntax::Span;
use crate::error::{Mistake, Source};
use crate::{emit, passes};

/// The file that stands for its folder.
pub const MAIN_FILE: &str = "main.scratch";

/// Room to recurse through the deepest nesting that the parser allows.
const STACK_BYTES: usize = 64 << 20;

/// A compiled project.
pub struct Built {
    file: Sb3,
    /// The source, data, pictures and sounds that it was made from.
    pub inputs: Vec<PathBuf>,
    /// Whether the website's limits apply, as they do unless `upload_limits = false`.
    pub is_for_upload: bool,
}

impl Built {
    /// The `.sb3`.
    pub fn file(&self) -> &Sb3 {
        &self.file
    }
}

/// Whether the path names a `.scratch` file, or a folder with a `main.scratch`.
pub fn is_source(path: &Path) -> bool {
    if Disk.is_folder(path) {
        return Disk.is_file(&path.join(MAIN_FILE));
    }
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scratch"))
}

/// Compiles a file, or a folder's `main.scratch`. Equal source gives equal bytes.
pub fn build(path: impl AsRef<Path>) -> Result<Built, Error> {
    attempt(&Disk, path.as_ref(), Purpose::Upload, &mut Vec::new())
}

/// Like [`build`], but with blocks for `log` and `assert`, which our judges hear. Source that has
/// neither, nor anything that `testing` asks for, gives the same bytes.
pub fn build_for_testing(path: impl AsRef<Path>, testing: Testing) -> Result<Built, Error> {
    attempt(&Disk, path.as_ref(), Purpose::Testing(testing), &mut Vec::new())
}

/// Compiles `text` as if it were the file at `path`.
pub fn build_text(text: &str, path: impl AsRef<Path>) -> Result<Built, Error> {
    let main = File::new(text, path.as_ref()).map_err(Error::Unreadable)?;
    compile(&Disk, main, Purpose::Upload, &mut Vec::new())
}

/// Whether it succeeds or not, `inputs` gets every file that the build tried to read.
pub(crate) fn attempt(
    files: &dyn Files,
    path: &Path,
    purpose: Purpose,
    inputs: &mut Vec<PathBuf>,
) -> Result<Built, Error> {
    let path = if files.is_folder(path) { path.join(MAIN_FILE) } else { path.to_owned() };
    *inputs = vec![path.clone()];
    if purpose.testing().is_confined && !is_within(files, &path, &folder_of(files, &path)) {
        return Err(Error::Unreadable(format!("{} is a link out of its folder", path.display())));
    }
    compile(files, File::read(files, &path).map_err(Error::Unreadable)?, purpose, inputs)
}

/// A file's text in the canonical layout. The file is not changed.
pub fn format(path: impl AsRef<Path>) -> Result<String, Error> {
    format_text(&File::read(&Disk, path.as_ref()).map_err(Error::Unreadable)?.text, path)
}

/// `text` in the canonical layout, with its comments. `path` is for messages alone.
pub fn format_text(text: &str, path: impl AsRef<Path>) -> Result<String, Error> {
    let file = File::new(text, path.as_ref()).map_err(Error::Unreadable)?;
    with_deep_stack(|| {
        let mut damage = Damage::default();
        let tree = parser::parse(&file.text, 0, &mut damage);
        if damage.mistakes.is_empty() {
            Ok(format::print(&tree))
        } else {
            Err(Error::of(damage.mistakes, std::slice::from_ref(&file)))
        }
    })
}

fn compile(
    files: &dyn Files,
    main: File,
    purpose: Purpose,
    inputs: &mut Vec<PathBuf>,
) -> Result<Built, Error> {
    with_deep_stack(|| {
        let (sources, checked) = examine(files, main, purpose);
        inputs.clone_from(&checked.inputs);
        pack(&sources, checked).map_err(|mistakes| Error::of(mistakes, &sources.files))
    })
}

/// Reads a project, and finds all its mistakes.
pub(crate) fn examine(files: &dyn Files, main: File, purpose: Purpose) -> (Sources, Checked) {
    let mut damage = Damage::default();
    let sources = Sources::load(main, files, purpose.testing().is_confined, &mut damage);
    let mut checked = check::check(files, &sources, damage, purpose);
    if checked.options.checks {
        checked.mistakes.extend(passes::validate(&checked.program, checked.options.upload_limits));
    }
    (sources, checked)
}

pub(crate) fn pack(sources: &Sources, checked: Checked) -> Result<Built, Vec<Mistake>> {
    let Checked { mut program, options, mistakes, inputs, mut function_bodies, .. } = checked;
    if sources.files[0].text.trim().is_empty() {
        let hint = r#"save your work, or start with `sprite Cat { on flag { say("Hello") } }`"#;
        return Err(vec![Mistake::new(Span::default(), "this file is empty", hint)]);
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    passes::lower(&mut program, options.optimise);
    for source in program.routines.values().map(|it| &it.source).chain(program.functions.keys()) {
        if let Source::Text(name) = source {
            function_bodies.remove(name);
        }
    }
    let files =
        sources.files.iter().map(|it| emit::TextFile::new(it.name(), &it.text, it.is_std()));
    let unreachable = function_bodies.into_values().flatten().collect();
    let has_reporting_lists = checked.has_reporting_lists;
    let texts = emit::Texts { files: files.collect(), unreachable, has_reporting_lists };
    match emit::pack(&program, options.upload_limits, Span::default().into(), &texts) {
        Ok(file) => Ok(Built { file, inputs, is_for_upload: options.upload_limits }),
        Err(error) => Err(error.mistakes().to_vec()),
    }
}

/// A pool, and not one thread, because `emit` spreads its work over the pool that it is in.
pub(crate) fn with_deep_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::Unreadable(format!("cannot start threads: {error}")))?.install(work)
}
