//! Reads a project's files, and those of `std` that it uses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use scratchproof_base::files::{Encodings, FileKind, Files, ReadError, plain_text, read_text};

use super::parser::{Damage, parse};
use super::syntax::{Item, Line, Lines, Name, Span};
use crate::error::Mistake;

/// Bytes of one source or data file.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_FILES: usize = 2_000;
/// What stands for the folder of `std` in paths.
const STD_FOLDER: &str = "<std>";

pub const STD: [(&str, &str); 5] = [
    ("list", include_str!("std/list.scratch")),
    ("map", include_str!("std/map.scratch")),
    ("math", include_str!("std/math.scratch")),
    ("pen", include_str!("std/pen.scratch")),
    ("text", include_str!("std/text.scratch")),
];

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

/// All the source of one project. The first file is the main one.
#[derive(Default)]
pub struct Sources {
    pub files: Vec<File>,
    pub trees: Vec<Lines<Item>>,
    /// The file of `std` that every project has without a `use`.
    pub helpers: usize,
    /// The file that each `use` names.
    pub links: BTreeMap<Span, usize>,
    /// The files that a `use` names and that cannot be read.
    pub unread: Vec<PathBuf>,
    /// The folder that no path may leave.
    confines: Option<PathBuf>,
    /// By canonical path, or for `std` by module, so that each file is read once.
    numbers: BTreeMap<PathBuf, usize>,
}

impl Sources {
    pub fn load(main: File, files: &dyn Files, is_confined: bool, damage: &mut Damage) -> Self {
        let confines = is_confined.then(|| folder_of(files, &main.path));
        let mut sources = Sources { confines, ..Sources::default() };
        sources.add(files.identity(&main.path), main);
        while let Some(file) = sources.files.get(sources.trees.len()) {
            let tree = parse(&file.text, sources.trees.len() as u32, damage);
            sources.follow_uses(&tree, files, damage);
            sources.trees.push(tree);
            if sources.trees.len() == 1 {
                sources.helpers = sources.add_std("helpers", include_str!("std/helpers.scratch"));
            }
        }
        sources
    }

    /// The number of the file with this [identity](Files::identity).
    #[cfg(feature = "cli")]
    pub fn number_of(&self, identity: &Path) -> Option<usize> {
        self.numbers.get(identity).copied()
    }

    /// A path in the source starts from the file that holds it.
    pub fn path_of(
        &self,
        files: &dyn Files,
        written: &str,
        place: Span,
    ) -> Result<PathBuf, Mistake> {
        let path = self.files[place.file as usize].path.with_file_name("").join(written);
        if self.confines.as_ref().is_some_and(|folder| !is_within(files, &path, folder)) {
            let hint = "a project that is tested among others can use only files in its own folder";
            return Err(Mistake::new(place, "there is no such file in the project's folder", hint));
        }
        Ok(path)
    }

    fn follow_uses(&mut self, items: &[Line<Item>], files: &dyn Files, damage: &mut Damage) {
        for line in items {
            let found = match line.code() {
                Some(Item::UseFile(path, _)) => self.file(path, files),
                Some(Item::UseModule(path, names)) => self.module(path, names.is_some(), line.span),
                Some(Item::Stage(inner) | Item::Sprite(_, inner)) => {
                    self.follow_uses(inner, files, damage);
                    continue;
                }
                _ => continue,
            };
            match found {
                Ok(number) => _ = self.links.insert(line.span, number),
                Err(mistake) => damage.mistakes.push(mistake),
            }
        }
    }

    fn file(&mut self, written: &Name, files: &dyn Files) -> Result<usize, Mistake> {
        let path = self.path_of(files, &written.text, written.span)?;
        let identity = files.identity(&path);
        if let Some(number) = self.numbers.get(&identity) {
            return Ok(*number);
        }
        if self.files.len() >= MAX_FILES {
            let message = format!("a project has at most {MAX_FILES} files");
            return Err(Mistake::new(written.span, message, "put several sprites in one file"));
        }
        let file = File::read(files, &path).map_err(|cause| {
            self.unread.push(path);
            unreadable(written.span, cause)
        })?;
        Ok(self.add(identity, file))
    }

    fn module(&mut self, path: &[Name], has_braces: bool, span: Span) -> Result<usize, Mistake> {
        let found = match path {
            [_, _, _] if has_braces => None,
            [root, module] | [root, module, _] if root.text == "std" => {
                STD.into_iter().find(|(name, _)| *name == module.text)
            }
            _ => None,
        };
        let Some((name, text)) = found else {
            let modules = STD.map(|(name, _)| format!("std.{name}")).join(", ");
            let hint = format!("there are {modules}; a file of your own goes in quotes");
            return Err(Mistake::new(span, "there is no such module", hint));
        };
        Ok(self.add_std(name, text))
    }

    fn add_std(&mut self, name: &str, text: &str) -> usize {
        let path = PathBuf::from(format!("{STD_FOLDER}/{name}.scratch"));
        self.add(path.clone(), File { path, text: plain_text(text) })
    }

    /// Gives the file's number. One that is known stays as it is.
    fn add(&mut self, identity: PathBuf, file: File) -> usize {
        *self.numbers.entry(identity).or_insert_with(|| {
            self.files.push(file);
            self.files.len() - 1
        })
    }
}

pub fn folder_of(files: &dyn Files, file: &Path) -> PathBuf {
    files.identity(&file.with_file_name("."))
}

/// Wherever its links lead. A file that is not there is within nothing, so no answer tells of one outside.
pub fn is_within(files: &dyn Files, path: &Path, folder: &Path) -> bool {
    files.canonical(path).is_ok_and(|path| path.starts_with(folder))
}

pub fn unreadable(span: Span, cause: String) -> Mistake {
    let hint = "check the name; a path starts from the folder of the file that holds it";
    Mistake::new(span, cause, hint)
}

/// A costume's or a sound's.
pub fn read_bytes(files: &dyn Files, path: &Path) -> Result<Vec<u8>, String> {
    read_with(files, path, || files.read(path, scratchproof_sb3::limits::FILE_BYTES))
}

/// Refuses a pipe or a device, which may never end, and puts a failure into words.
fn read_with<T>(
    files: &dyn Files,
    path: &Path,
    read: impl FnOnce() -> Result<T, ReadError>,
) -> Result<T, String> {
    let is_stream = files.kind(path) == Some(FileKind::Stream);
    let cause = match (!is_stream).then(read) {
        Some(Ok(contents)) => return Ok(contents),
        None | Some(Err(ReadError::Folder)) => "it is not a file".to_owned(),
        Some(Err(ReadError::Missing)) => "there is no such file".to_owned(),
        Some(Err(ReadError::TooLarge { limit })) => format!("it is larger than {} MB", limit >> 20),
        Some(Err(ReadError::NotText)) => "it is not UTF-8 text; save it again as UTF-8".to_owned(),
        Some(Err(ReadError::Refused(error))) => error.to_string(),
    };
    Err(format!("cannot read {}: {cause}", path.display()))
}

impl File {
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, String> {
        let read = || read_text(files, path, MAX_TEXT_BYTES, Encodings::Utf8);
        Ok(File { path: path.to_owned(), text: read_with(files, path, read)? })
    }

    pub fn is_std(&self) -> bool {
        self.path.starts_with(STD_FOLDER)
    }

    /// Its path without a `./` in front, for places in reports.
    pub fn name(&self) -> String {
        self.path.strip_prefix(".").unwrap_or(&self.path).display().to_string()
    }

    pub fn new(text: &str, path: &Path) -> Result<Self, String> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(format!("{} is larger than {} MB", path.display(), MAX_TEXT_BYTES >> 20));
        }
        Ok(File { path: path.to_owned(), text: plain_text(text) })
    }
}
