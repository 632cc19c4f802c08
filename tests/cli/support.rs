//! A scratch folder to run the command in, and the files that several modules need.

use std::fmt;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use scratchproof::prelude::*;
use scratchproof::verify::scenario::Session;
use scratchproof::verify::{Engine, Options, Runner};
use scratchproof_sb3::media::md5;
use serde_json::{Value as Json, json};

pub const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
    <rect width="40" height="40" fill="red"/></svg>"#;

/// What [`game`] should do, for 4 points.
pub const SCENARIO: &str = include_str!("inputs/cat.toml");

/// A path in the repository.
pub fn inside(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The name and text of each file in a folder of the repository.
pub fn texts_in(folder: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(inside(folder)).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
    };
    let texts: Vec<_> = paths.filter(|path| path.is_file()).map(read).collect();
    assert!(!texts.is_empty());
    texts
}

/// What the source builds to, read back from its bytes.
#[track_caller]
pub fn built(source: &str) -> Sb3 {
    let built = scratchproof::language::build_text(source, "main.scratch").unwrap();
    Sb3::from_bytes(built.file().bytes().to_vec()).unwrap()
}

/// Clicks the green flag.
#[track_caller]
pub fn session(file: &Sb3, engine: Engine, options: Options) -> Session {
    Session::with(&Runner::new(file, engine, options).unwrap(), 1).unwrap()
}

/// A pupil's game: it asks for a name, moves by `step` on the right arrow, and counts clicks.
pub fn game(sprite: &str, step: i32) -> Sb3 {
    with_sprite(sprite, |stage, cat| {
        let score = stage.variable("score", 0);
        cat.when_flag_clicked(|s| {
            s.ask("Name?");
            s.say(join("Hello ", answer()));
        });
        cat.when_key_pressed("right arrow", |s| s.change_x(step));
        cat.when_clicked(|s| s.change(score, 1));
    })
}

/// A project with one red square. `fill` is given the stage and that sprite.
pub fn with_sprite(name: &str, fill: impl FnOnce(Target<'_>, Target<'_>)) -> Sb3 {
    let project = Project::new().optimise(false);
    fill(project.stage(), project.sprite(name).costume("square", Asset::bytes(SQUARE)));
    project.build().unwrap()
}

/// A project whose only script starts on the green flag.
pub fn on_flag(script: impl FnOnce(&mut Script)) -> Sb3 {
    with_sprite("Cat", |_, cat| cat.when_flag_clicked(script))
}

/// A folder with `p.scratch`, whose stage has `data` and whose one sprite is a square.
pub fn cat_source(data: &str, scripts: &str) -> Folder {
    let sprite = format!("sprite Cat {{\ncostume square = \"square.svg\"\n{scripts}\n}}");
    Folder::with("p.scratch", format!("stage {{\n{data}\n}}\n{sprite}")).and("square.svg", SQUARE)
}

/// That source, built with its blocks as they are written.
pub fn cat(data: &str, scripts: &str) -> Sb3 {
    let folder = cat_source(data, scripts);
    folder.write("p.scratch", folder.read("p.scratch") + "\nproject { optimise = false }");
    scratchproof::language::build(folder.path("p.scratch")).unwrap().file().clone()
}

/// A folder with `p.sb3` and `s.toml`, whose one check has these keys from line 4 on.
pub fn checking(file: &Sb3, version: u8, keys: &str) -> Folder {
    let scenario = format!("version = {version}\n[[check]]\nname = 'it'\n{keys}");
    Folder::with("p.sb3", file.bytes()).and("s.toml", scenario)
}

/// The name and contents of each costume's and sound's file.
pub fn asset_files(file: &Sb3) -> Vec<(String, Vec<u8>)> {
    let names = file.project().targets.iter().flat_map(|target| target.asset_names());
    names.map(|name| (name.clone(), file.asset(&name).unwrap().to_vec())).collect()
}

/// A file taken apart, to be made into one that the compiler would never write.
pub struct Parts {
    pub json: Json,
    pub assets: Vec<(String, Vec<u8>)>,
}

impl Parts {
    pub fn of(file: &Sb3) -> Self {
        Parts { json: serde_json::from_str(file.json()).unwrap(), assets: asset_files(file) }
    }

    /// The blocks of the first sprite.
    pub fn blocks(&mut self) -> &mut serde_json::Map<String, Json> {
        self.json["targets"][1]["blocks"].as_object_mut().unwrap()
    }

    /// The first sprite's first block with this opcode.
    pub fn block(&mut self, opcode: &str) -> &mut Json {
        self.blocks().values_mut().find(|block| block["opcode"] == opcode).unwrap()
    }

    /// Replaces the first sprite's costume.
    pub fn wearing(mut self, format: &str, picture: &[u8]) -> Self {
        let id = md5(picture);
        let name = format!("{id}.{format}");
        self.json["targets"][1]["costumes"] = json!([{
            "name": "other", "assetId": id, "md5ext": name, "dataFormat": format,
            "rotationCenterX": 20, "rotationCenterY": 20,
        }]);
        self.assets.push((name, picture.to_vec()));
        self
    }

    /// A folder with the file as `p.sb3`.
    pub fn saved(&self) -> Folder {
        Folder::with("p.sb3", self.zipped())
    }

    pub fn zipped(&self) -> Vec<u8> {
        let mut entries = vec![("project.json".to_owned(), self.json.to_string().into_bytes())];
        entries.extend(self.assets.iter().cloned());
        zip(&entries)
    }
}

/// A Scratch 2 project whose one sprite has a script of these blocks.
pub fn scratch_2(blocks: &Json) -> Vec<u8> {
    let costume = json!({
        "costumeName": "square", "baseLayerID": 0, "rotationCenterX": 20, "rotationCenterY": 20,
        "baseLayerMD5": format!("{}.svg", md5(SQUARE.as_bytes())),
    });
    let sprite = json!({
        "objName": "Cat", "currentCostumeIndex": 0, "scripts": [[0, 0, blocks]], "costumes": [costume],
    });
    let stage = json!({
        "objName": "Stage", "penLayerMD5": "", "tempoBPM": 60, "videoAlpha": 0.5, "info": {},
        "currentCostumeIndex": 0, "costumes": [costume], "children": [sprite],
    });
    zip(&[("project.json", stage.to_string().as_str()), ("0.svg", SQUARE)])
}

/// An uncompressed zip archive, made without the library that the product reads it with.
pub fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let short = |number: usize| u16::try_from(number).unwrap().to_le_bytes();
    let long = |number: usize| u32::try_from(number).unwrap().to_le_bytes();
    let (mut archive, mut directory) = (Vec::<u8>::new(), Vec::<u8>::new());
    for (name, contents) in entries {
        let (name, contents): (&str, &[u8]) = (name.as_ref(), contents.as_ref());
        // Version 2.0, no flags, no compression, and the first day of 1980.
        let mut header: Vec<u8> = vec![20, 0, 0, 0, 0, 0, 0, 0, 33, 0];
        header.extend(crc32(contents).to_le_bytes());
        header.extend(long(contents.len()).repeat(2));
        header.extend(short(name.len()));
        header.extend(short(0));

        directory.extend(b"PK\x01\x02\x14\x00");
        directory.extend(&header);
        directory.extend([0_u8; 10]);
        directory.extend(long(archive.len()));
        directory.extend(name.as_bytes());
        archive.extend(b"PK\x03\x04");
        archive.extend(&header);
        archive.extend(name.as_bytes());
        archive.extend(contents);
    }
    let start = archive.len();
    archive.extend(&directory);
    archive.extend(b"PK\x05\x06\0\0\0\0");
    archive.extend(short(entries.len()).repeat(2));
    archive.extend(long(directory.len()));
    archive.extend(long(start));
    archive.extend(short(0));
    archive
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _: u8| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    !bytes.iter().fold(u32::MAX, |crc, &byte| (0..8_u8).fold(crc ^ u32::from(byte), shift))
}

/// Seeded choices for generated projects.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    pub fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }
}

/// A temporary folder, which is the command's working folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Folder::empty().and(name, contents)
    }

    pub fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Json {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The command with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scratchproof"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with_input(arguments, "")
    }

    /// Runs with so many threads for the work.
    pub fn run_on_threads(&self, threads: u32, arguments: &str) -> Ran {
        Ran::of(self.command(arguments).env("RAYON_NUM_THREADS", threads.to_string()))
    }

    /// Runs on the engines `native` and `node`, which must end alike.
    #[track_caller]
    pub fn run_on_both(&self, arguments: &str) -> Ran {
        let [native, node] =
            ["native", "node"].map(|it| self.run(&format!("{arguments} --engine {it}")));
        assert_eq!(native.stdout.replace("native", "node"), node.stdout);
        assert_eq!((native.code, &native.stderr), (node.code, &node.stderr));
        native
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        Ran::of(self.command(arguments).stdin(file))
    }
}

/// How a command ended.
pub struct Ran {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Ran {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "standard output lacks {part:?}\n{self}");
        self
    }

    #[track_caller]
    pub fn complains(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "standard error lacks {part:?}\n{self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl fmt::Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "standard output:\n{:.4000}\nstandard error:\n{:.4000}", self.stdout, self.stderr)
    }
}
