//! Reads a project's files, and those of `std` that it uses.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::diagnostics::Problem;
use super::parser::{Damage, parse};
use super::syntax::{Item, Line, Lines, Name, Span};

/// Bytes of one source or data file.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_FILES: usize = 2_000;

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
    /// The file that each `use` names.
    pub links: BTreeMap<Span, usize>,
    /// By canonical path, or for `std` by module, so that each file is read once.
    numbers: BTreeMap<PathBuf, usize>,
}

impl Sources {
    pub fn load(main: File, damage: &mut Damage) -> Self {
        let mut sources = Sources::default();
        sources.numbers.extend(main.path.canonicalize().map(|path| (path, 0)));
        sources.files.push(main);
        while let Some(file) = sources.files.get(sources.trees.len()) {
            let tree = parse(&file.text, sources.trees.len() as u32, damage);
            sources.follow_uses(&tree, &mut damage.problems);
            sources.trees.push(tree);
        }
        sources
    }

    /// A path in the source starts from the file that holds it.
    pub fn path_of(&self, written: &str, place: Span) -> PathBuf {
        self.files[place.file as usize].path.parent().unwrap_or(Path::new("")).join(written)
    }

    fn follow_uses(&mut self, items: &[Line<Item>], problems: &mut Vec<Problem>) {
        for line in items {
            let found = match line.code() {
                Some(Item::UseFile(path)) => self.file(path),
                Some(Item::UseModule(path)) => self.module(path, line.span),
                Some(Item::Stage(inner) | Item::Sprite(_, inner)) => {
                    self.follow_uses(inner, problems);
                    continue;
                }
                _ => continue,
            };
            match found {
                Ok(number) => _ = self.links.insert(line.span, number),
                Err(problem) => problems.push(problem),
            }
        }
    }

    fn file(&mut self, written: &Name) -> Result<usize, Problem> {
        let path = self.path_of(&written.text, written.span);
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(number) = self.numbers.get(&identity) {
            return Ok(*number);
        }
        if self.files.len() >= MAX_FILES {
            let message = format!("a project has at most {MAX_FILES} files");
            return Err(Problem::new(written.span, message, "put several sprites in one file"));
        }
        let text = read_text(&path).map_err(|cause| unreadable(written.span, cause))?;
        Ok(self.add(identity, File { path, text }))
    }

    fn module(&mut self, path: &[Name], span: Span) -> Result<usize, Problem> {
        let found = match path {
            [root, module] | [root, module, _] if root.text == "std" => {
                STD.into_iter().find(|(name, _)| *name == module.text)
            }
            _ => None,
        };
        let Some((name, text)) = found else {
            let modules = STD.map(|(name, _)| format!("std.{name}")).join(", ");
            let hint = format!("there are {modules}; a file of your own goes in quotes");
            return Err(Problem::new(span, "there is no such module", hint));
        };
        let path = PathBuf::from(format!("<std>/{name}.scratch"));
        let known = self.numbers.get(&path).copied();
        Ok(known.unwrap_or_else(|| self.add(path.clone(), File { path, text: tidy(text) })))
    }

    fn add(&mut self, identity: PathBuf, file: File) -> usize {
        self.numbers.insert(identity, self.files.len());
        self.files.push(file);
        self.files.len() - 1
    }
}

pub fn unreadable(span: Span, cause: String) -> Problem {
    Problem::new(
        span,
        cause,
        "check the name; a path starts from the folder of the file that holds it",
    )
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let refusal = |cause: &str| format!("cannot read {}: {cause}", path.display());
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => refusal("there is no such file"),
        _ => refusal(&error.to_string()),
    })?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        return Err(refusal("it is not a file"));
    }
    if metadata.len() > limit as u64 {
        return Err(refusal(&format!("it is larger than {} MB", limit >> 20)));
    }
    fs::read(path).map_err(|error| refusal(&error.to_string()))
}

pub fn read_text(path: &Path) -> Result<String, String> {
    let text = String::from_utf8(read_bytes(path, MAX_TEXT_BYTES)?).ok();
    let text = text.filter(|text| !text.contains('\0'));
    text.map(|text| tidy(&text)).ok_or_else(|| {
        format!("cannot read {}: it is not UTF-8 text; save it again as UTF-8", path.display())
    })
}

impl File {
    pub fn new(text: &str, path: &Path) -> Result<Self, String> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(format!("{} is larger than {} MB", path.display(), MAX_TEXT_BYTES >> 20));
        }
        Ok(File { path: path.to_owned(), text: tidy(text) })
    }
}

/// The text without what differs from one editor to the next.
fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
