//! The projects that `scratchproof new` makes.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use scratchproof_base::files::{Disk, Files};
use scratchproof_base::{Error, Result};

/// Stored under other names than they get: `cargo package` leaves out any folder that holds a
/// Cargo.toml, and a .gitignore would apply to this repository.
const MANIFEST: &str = include_str!("../templates/starter/manifest.toml");
const GITIGNORE: &str = include_str!("../templates/starter/gitignore");
const README: &str = include_str!("../templates/starter/README.md");
const MAIN: &str = include_str!("../templates/starter/src/main.rs");
const STAR: &str = include_str!("../templates/starter/assets/star.svg");

const TEXT_FILES: [(&str, &str); 7] = [
    (".gitignore", GITIGNORE),
    ("README.md", include_str!("../templates/text/README.md")),
    ("main.scratch", include_str!("../templates/text/main.scratch")),
    ("game.toml", include_str!("../templates/text/game.toml")),
    ("art/night.svg", include_str!("../templates/text/art/night.svg")),
    ("art/basket.svg", include_str!("../templates/text/art/basket.svg")),
    ("art/star.svg", STAR),
];

/// Cargo keeps these for its own folders, and Rust for its own crates and paths.
const RESERVED_NAMES: &str =
    "build deps examples incremental alloc core proc-macro std test crate self super";

/// Fills `folder`, and gives the package's name. It depends on scratchproof from the repository
/// `git`, or else from the folder `path`, or else from where this command was built.
pub fn make(folder: &Path, git: Option<&str>, path: Option<&Path>) -> Result<String> {
    require_empty(folder)?;
    let name =
        package_name(&std::path::absolute(folder).map_err(|it| Error::tool(it.to_string()))?);
    let (source, patches) = match git {
        Some(url) => (format!("git = {}", toml_string(url)), String::new()),
        None => {
            let source = source_folder(path)?;
            (path_key(&source)?, sibling_patches(&source)?)
        }
    };
    let manifest = MANIFEST.replace("{{name}}", &name).replace("{{source}}", &source) + &patches;
    let readme = README.replace("{{name}}", &name);
    let files = [
        ("Cargo.toml", manifest.as_str()),
        (".gitignore", GITIGNORE),
        ("README.md", readme.as_str()),
        ("src/main.rs", MAIN),
        ("assets/star.svg", STAR),
    ];
    write_all(folder, &files).map(|()| name)
}

/// Fills `folder` with a game in the text language.
pub fn make_text(folder: &Path) -> Result<()> {
    require_empty(folder)?;
    write_all(folder, &TEXT_FILES)
}

fn write_all(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    files.iter().try_for_each(|(path, text)| Disk.write(&folder.join(path), text.as_bytes()))
}

pub fn require_empty(folder: &Path) -> Result<()> {
    let problem = match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => return Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(false) => "it is not empty".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::input(format!("cannot use {}: {problem}; name a new folder", folder.display())))
}

/// A name that Cargo accepts, as near to the folder's as it can be.
fn package_name(folder: &Path) -> String {
    let wanted = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words = wanted.split(|character: char| !character.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let is_taken =
        name.starts_with("scratchproof") || RESERVED_NAMES.split(' ').any(|taken| taken == name);
    match name.chars().next() {
        None => "my-project".to_owned(),
        Some(first) if first.is_ascii_digit() || is_taken => format!("my-{name}"),
        Some(_) => name,
    }
}

/// The absolute path of the crate, since the new manifest lies elsewhere than the user stands.
fn source_folder(given: Option<&Path>) -> Result<PathBuf> {
    let folder = given.unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")));
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    if !manifest.lines().any(|line| line.trim() == r#"name = "scratchproof""#) {
        let cause = if given.is_some() { "is not in" } else { "is no longer in" };
        return Err(Error::input(format!(
            "the source of scratchproof {cause} {}; name its folder with --path, or its \
             repository with --git",
            folder.display()
        )));
    }
    // Cargo cannot follow the canonical paths of Windows.
    let absolute = if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() };
    absolute.map_err(|error| Error::tool(error.to_string()))
}

/// A packaged crate asks a registry for its siblings. If they were unpacked beside it, use those.
fn sibling_patches(source: &Path) -> Result<String> {
    let mut patches = String::new();
    for member in ["base", "cube", "engine", "sb3", "stage", "verify"] {
        let name = format!("scratchproof-{member}");
        let unpacked = source.with_file_name(format!("{name}-{}", env!("CARGO_PKG_VERSION")));
        if !source.join("verify").is_dir() && unpacked.is_dir() {
            patches += &format!("{name} = {{ {} }}\n", path_key(&unpacked)?);
        }
    }
    Ok(if patches.is_empty() { patches } else { format!("\n[patch.crates-io]\n{patches}") })
}

fn path_key(path: &Path) -> Result<String> {
    let refusal = || format!("Cargo needs a path in Unicode; rename {}", path.display());
    let text = path.to_str().ok_or_else(|| Error::input(refusal()))?;
    Ok(format!("path = {}", toml_string(text)))
}

/// A JSON string is a TOML string too, once the delete character is escaped.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_package_name() {
        for (folder, name) in [
            ("/games/Space Race 2!", "space-race-2"),
            ("2048", "my-2048"),
            ("змея", "my-project"),
            ("/", "my-project"),
            ("build", "my-build"),
            ("scratchproof", "my-scratchproof"),
        ] {
            assert_eq!(package_name(Path::new(folder)), name);
        }
    }

    #[test]
    fn paths_are_escaped() {
        assert_eq!(toml_string("C:\\a \"b\"\n\u{7f}é"), r#""C:\\a \"b\"\n\u007fé""#);
    }
}
