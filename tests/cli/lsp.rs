//! The language server, through its protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Folder, SQUARE};

const SOURCE: &str = include_str!("inputs/edited.scratch");
const TOOLS: &str = "/// Twice as much.\nfn double(n: int) -> int {\n    return n * 2\n}\n";

struct Editor {
    folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    text: String,
}

impl Editor {
    fn start() -> Self {
        let mut editor = Editor::with(json!({}));
        editor.open(&editor.uri("main.scratch"), SOURCE);
        assert_eq!(editor.mistakes(), json!([]));
        editor
    }

    fn with(capabilities: Value) -> Self {
        let folder = Folder::with("main.scratch", SOURCE);
        folder.write("tools.scratch", TOOLS);
        folder.write("square.svg", SQUARE);
        let mut server =
            folder.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { folder, server, output, text: SOURCE.to_owned() };
        editor.request("initialize", json!({"capabilities": capabilities}));
        editor.notify("initialized", json!({}));
        editor
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "text": text}}));
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display())
    }

    /// Parameters about the main file.
    fn about(&self, key: &str, value: Value) -> Value {
        json!({"textDocument": {"uri": self.uri("main.scratch")}, key: value})
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let messages =
            std::iter::repeat_with(|| json!(Message::read(&mut self.output).unwrap().unwrap()));
        messages.into_iter().find(is_wanted).unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), parameters).into());
        let mut response = self.receive(|message| message["id"] == 1);
        assert_eq!(response["error"], Value::Null, "{method} in\n{}", self.text);
        response["result"].take()
    }

    fn mistakes(&mut self) -> Value {
        let uri = self.uri("main.scratch");
        self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    /// Gives the mistakes.
    fn edit(&mut self, text: &str) -> Value {
        self.text = text.to_owned();
        self.notify(
            "textDocument/didChange",
            self.about("contentChanges", json!([{"text": text}])),
        );
        self.mistakes()
    }

    /// Asks with the cursor at the end of the last `part`.
    fn ask(&mut self, method: &str, part: &str) -> Value {
        let before = &self.text[..self.text.rfind(part).unwrap() + part.len()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        self.request(&format!("textDocument/{method}"), self.about("position", position))
    }

    /// What is offered after `typed`, on a line of its own in the script.
    fn offers(&mut self, typed: &str) -> Vec<String> {
        self.edit(&SOURCE.replace("say(\"😀 {coins[1].worth}\")", typed));
        let items = self.ask("completion", &format!("        {typed}"));
        let label = |item: &Value| item["label"].as_str().unwrap().to_owned();
        items.as_array().unwrap().iter().map(label).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[test]
fn mistakes_come_and_go_as_you_type() {
    let mut editor = Editor::start();
    let mistakes = editor.edit(&SOURCE.replace("{coins[1]", "{coyns[1]"));
    assert_eq!(mistakes[0]["range"]["start"], json!({"line": 18, "character": 17}));
    assert!(mistakes[0]["message"].as_str().unwrap().contains("`coins`"), "{mistakes}");
    assert_eq!(editor.edit(SOURCE), json!([]));
}

#[test]
fn files_are_followed_if_the_editor_can_watch_them() {
    let can_watch = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut editor = Editor::with(can_watch);
    editor.open(&editor.uri("main.scratch"), SOURCE);
    let request = editor.receive(|_| true);
    assert_eq!(request["method"], "client/registerCapability");
    let method = request["params"]["registrations"][0]["method"].as_str().unwrap();
    assert_eq!(editor.mistakes(), json!([]));

    let changes = json!({"changes": [{"uri": editor.uri("tools.scratch"), "type": 2}]});
    editor.folder.write("tools.scratch", TOOLS.replace("double", "twice"));
    editor.notify(method, changes.clone());
    assert_eq!(editor.ask("hover", "= doub"), Value::Null);
    assert_ne!(editor.edit(SOURCE), json!([]));
    editor.folder.write("tools.scratch", TOOLS);
    editor.notify(method, changes);
    assert_eq!(editor.mistakes(), json!([]));
}

#[test]
fn a_document_keeps_its_address() {
    let mut editor = Editor::with(json!({}));
    let odd = editor.uri("Zo%C3%A9%20%231/a.scratch");
    for uri in ["file://server/share/my%20game/a.scratch", "untitled:Untitled-1", &odd] {
        editor.open(uri, "const A = 1\nconst B = A");
        // An editor that cannot watch files is not asked to.
        assert_eq!(editor.receive(|_| true)["params"]["uri"], uri);
        let place = json!({"textDocument": {"uri": uri}, "position": {"line": 1, "character": 10}});
        assert_eq!(editor.request("textDocument/definition", place)["uri"], uri);
    }
}

#[test]
fn completion_offers_what_fits() {
    let mut editor = Editor::start();
    let names = editor.offers("mo");
    for name in ["move_steps", "steps", "speed", "double", "Zoé's score"] {
        assert!(names.iter().any(|it| it == name), "{name} is not among {names:?}");
    }
    assert_eq!(editor.offers("switch_costume(\""), ["walk"]);
    assert_eq!(editor.offers("broadcast(\"s"), ["start"]);
    assert!(editor.offers("coins.").contains(&"push".to_owned()));
    assert_eq!(editor.offers("say(coins[1].")[0], "worth");
}

#[test]
fn modules_grids_and_local_lists_are_known() {
    let mut editor = Editor::start();
    let source = include_str!("inputs/modules.scratch");
    assert_eq!(editor.edit(source), json!([]));
    for (part, first) in
        [("tools.", "double"), ("[2].", "worth"), ("board.", "len"), ("seen.", "len")]
    {
        assert_eq!(editor.ask("completion", part)[0]["label"], first, "{part}");
    }
    assert_eq!(editor.ask("definition", "tools.dou")["uri"], editor.uri("tools.scratch"));
}

#[test]
fn hover_gives_the_type_and_the_block() {
    let mut editor = Editor::start();
    for (place, part) in [
        ("move_st", "move () steps"),
        ("(spe", "speed: num"),
        ("* ste", "steps: int"),
        ("= doub", "Twice as much."),
        ("].wor", "worth: int"),
    ] {
        let hover = editor.ask("hover", place);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(part), "{hover}");
    }
}

#[test]
fn definitions_are_found_in_any_file() {
    let mut editor = Editor::start();
    for (place, file, line) in [
        ("= doub", "tools.scratch", 1),
        ("use \"too", "tools.scratch", 0),
        ("* ste", "main.scratch", 14),
        ("(\"wal", "main.scratch", 10),
        ("{ `Zo", "main.scratch", 5),
    ] {
        let found = editor.ask("definition", place);
        assert_eq!(found["uri"], editor.uri(file));
        assert_eq!(found["range"]["start"]["line"], line);
    }
}

#[test]
fn formatting_tidies_only_source_that_can_be_read() {
    let mut editor = Editor::start();
    editor.edit("stage {\nvar a=1\n}");
    assert_eq!(editor.ask("formatting", "")[0]["newText"], "stage {\n    var a = 1\n}\n");
    editor.edit("stage {\nvar a=");
    assert_eq!(editor.ask("formatting", ""), Value::Null);
}

#[test]
fn half_typed_source_never_stops_it() {
    let mut editor = Editor::start();
    for (end, _) in SOURCE.char_indices() {
        editor.edit(&SOURCE[..end]);
        for method in
            ["hover", "definition"].into_iter().chain((end % 4 == 0).then_some("completion"))
        {
            editor.ask(method, "");
        }
    }
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
