//! The language server: messages in, answers out.

mod built_in;
mod completion;
mod cursor;
mod names;
mod protocol;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{Hover, HoverContents, Location, TextDocumentPositionParams, TextEdit};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use self::cursor::Cursor;
use self::protocol::{Lines, uri_of};
use self::workspace::Workspace;
use crate::language;
use crate::verify::{Error, Result};

const PUBLISH_DIAGNOSTICS: &str = "textDocument/publishDiagnostics";
const FILES_CHANGED: &str = "workspace/didChangeWatchedFiles";

/// Serves one editor over standard input and output. Gives whether that asked it to shut down.
pub fn run_language_server() -> Result<bool> {
    let failed =
        |error: &dyn std::fmt::Display| Error::tool(format!("cannot talk to the editor: {error}"));
    let (connection, threads) = Connection::stdio();
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": [".", "\""]},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
    });
    let editor = connection.initialize(capabilities).map_err(|error| failed(&error))?;
    if editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        // A list's data may be in a file of any name.
        let options = json!({"watchers": [{"globPattern": "**/*"}]});
        let watch = json!({"id": "files", "method": FILES_CHANGED, "registerOptions": options});
        let method = "client/registerCapability".to_owned();
        let request = Request::new(0.into(), method, json!({"registrations": [watch]}));
        connection.sender.send(request.into()).map_err(|error| failed(&error))?;
    }
    let was_asked = language::with_deep_stack(move || Ok(serve(&connection)));
    let was_asked = was_asked.map_err(|error| failed(&error))?;
    threads.join().map_err(|error| failed(&error))?;
    Ok(was_asked)
}

fn serve(connection: &Connection) -> bool {
    let (mut workspace, mut is_shut_down) = (Workspace::default(), false);
    // A send fails only when the editor has gone, and then nothing more comes either.
    let send = |message: Message| _ = connection.sender.send(message);
    for message in &connection.receiver {
        match message {
            Message::Request(Request { id, method, params }) => {
                is_shut_down |= method == "shutdown";
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| answer(&mut workspace, &method, &params)));
                let crash = || Err((ErrorCode::InternalError, Error::crash().to_string()));
                send(match outcome.unwrap_or_else(|_| crash()) {
                    Ok(result) => Response::new_ok(id, result).into(),
                    Err((code, message)) => Response::new_err(id, code as i32, message).into(),
                });
            }
            Message::Notification(note) if note.method == "exit" => break,
            Message::Notification(note) => heed(&mut workspace, note),
            Message::Response(_) => {}
        }
        // While the user types faster than we check, only the last text is checked.
        if connection.receiver.is_empty() && !is_shut_down {
            let reports = catch_unwind(AssertUnwindSafe(|| workspace.new_diagnostics()));
            for report in reports.unwrap_or_default() {
                send(Notification::new(PUBLISH_DIAGNOSTICS.to_owned(), report).into());
            }
        }
    }
    is_shut_down
}

fn heed(workspace: &mut Workspace, Notification { method, params }: Notification) {
    let document = &params["textDocument"];
    let last_change = params["contentChanges"].as_array().and_then(|changes| changes.last());
    let text = last_change.unwrap_or(document)["text"].as_str();
    match (method.as_str(), Url::deserialize(&document["uri"]), text) {
        ("textDocument/didOpen" | "textDocument/didChange", Ok(uri), Some(text)) => {
            workspace.set_draft(&uri, Some(text.to_owned()));
        }
        ("textDocument/didClose", Ok(uri), _) => workspace.set_draft(&uri, None),
        ("textDocument/didSave" | FILES_CHANGED, ..) => workspace.forget_analyses(),
        _ => {}
    }
}

fn answer(
    workspace: &mut Workspace,
    method: &str,
    parameters: &Value,
) -> Result<Value, (ErrorCode, String)> {
    let invalid = |error: serde_json::Error| (ErrorCode::InvalidParams, error.to_string());
    let at_cursor: fn(&Cursor) -> Value = match method {
        "shutdown" => return Ok(Value::Null),
        "textDocument/formatting" => {
            let uri = Url::deserialize(&parameters["textDocument"]["uri"]).map_err(invalid)?;
            return Ok(json!(workspace.draft(&uri).and_then(formatting)));
        }
        "textDocument/completion" => |cursor| json!(completion::complete(cursor)),
        "textDocument/hover" => |cursor| json!(hover(cursor)),
        "textDocument/definition" => |cursor| json!(definition(cursor)),
        _ => return Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
    };
    let place = TextDocumentPositionParams::deserialize(parameters).map_err(invalid)?;
    let found = workspace.analysis_of(&place.text_document.uri);
    let cursor = found.map(|(analysis, file)| Cursor::new(analysis, file, place.position));
    Ok(cursor.as_ref().map(at_cursor).unwrap_or_default())
}

fn hover(cursor: &Cursor) -> Option<Hover> {
    let (symbol, span) = names::symbol_at(cursor)?;
    let contents = HoverContents::Markup(protocol::documentation(&symbol, true));
    Some(Hover { contents, range: Some(cursor.lines.range(span.range())) })
}

fn definition(cursor: &Cursor) -> Option<Location> {
    let span = names::used_file(cursor).or_else(|| {
        names::symbol_at(cursor).map(|(symbol, _)| symbol.span).filter(|span| span.end > 0)
    })?;
    let file =
        Some(&cursor.analysis.sources.files[span.file as usize]).filter(|it| !it.is_std())?;
    Some(Location::new(uri_of(&file.path)?, Lines::new(&file.text).range(span.range())))
}

/// Source that cannot be read is left as it is.
fn formatting(text: &str) -> Option<Vec<TextEdit>> {
    let formatted = language::format_text(text, "").ok()?;
    let whole = TextEdit::new(Lines::new(text).range(0..text.len()), formatted);
    Some(Vec::from_iter((whole.new_text != text).then_some(whole)))
}
