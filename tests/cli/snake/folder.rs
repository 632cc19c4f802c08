//! The command, run in a folder of its own.

use std::process::Command;

use scratchproof::verify::Sb3;
use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// What a command printed.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn empty() -> Self {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `file` as `game.sb3`.
    pub fn with_game(file: &Sb3) -> Self {
        let folder = Folder::empty();
        folder.write("game.sb3", file.bytes());
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// Runs the command with the words of `line`, and demands an exit code.
    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Printed {
        self.run_with(&[], line, code)
    }

    /// The same with environment variables, in whose values `FOLDER` stands for this folder.
    #[track_caller]
    pub fn run_with(&self, variables: &[(&str, &str)], line: &str, code: i32) -> Printed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scratchproof"));
        command.current_dir(self.0.path()).args(line.split_whitespace()).env("NO_COLOR", "1");
        for (name, value) in variables {
            command.env(name, value.replace("FOLDER", self.0.path().to_str().unwrap()));
        }
        let output = command.output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}\n{stdout}{stderr}");
        Printed { stdout, stderr }
    }
}

impl Printed {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
