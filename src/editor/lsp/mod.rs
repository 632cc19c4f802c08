//! The language server: messages in, answers out.

mod built_in;
mod completion;
mod cursor;
mod names;
mod protocol;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::cursor::Cursor;
use self::protocol::{Lines, Parameters, uri_of};
use self::workspace::Workspace;
use crate::language;
use crate::verify::{Error, Result};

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
    connection.initialize(capabilities).map_err(|error| failed(&error))?;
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
                    catch_unwind(AssertUnwindSafe(|| answer(&mut workspace, &method, params)));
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
                send(
                    Notification::new("textDocument/publishDiagnostics".to_owned(), report).into(),
                );
            }
        }
    }
    is_shut_down
}

fn heed(workspace: &mut Workspace, Notification { method, params }: Notification) {
    let Ok(Parameters { text_document: document, mut content_changes, .. }) =
        serde_json::from_value(params)
    else {
        return;
    };
    match (method.as_str(), document.text.or(content_changes.pop().map(|change| change.text))) {
        ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
            workspace.set_draft(&document.uri, Some(text));
        }
        ("textDocument/didClose", _) => workspace.set_draft(&document.uri, None),
        ("textDocument/didSave", _) => workspace.forget_analyses(),
        _ => {}
    }
}

fn answer(
    workspace: &mut Workspace,
    method: &str,
    parameters: Value,
) -> Result<Value, (ErrorCode, String)> {
    let at_cursor: Option<fn(&Cursor) -> Option<Value>> = match method {
        "shutdown" => return Ok(Value::Null),
        "textDocument/formatting" => None,
        "textDocument/completion" => Some(completion::complete),
        "textDocument/hover" => Some(hover),
        "textDocument/definition" => Some(definition),
        _ => return Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
    };
    let Parameters { text_document: document, position, .. } =
        serde_json::from_value(parameters)
            .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let result = match at_cursor {
        Some(answer) => workspace
            .analysis_of(&document.uri)
            .and_then(|(analysis, file)| answer(&Cursor::new(analysis, file, position))),
        None => workspace.draft(&document.uri).and_then(formatting),
    };
    Ok(result.unwrap_or_default())
}

fn hover(cursor: &Cursor) -> Option<Value> {
    let (symbol, span) = names::symbol_at(cursor)?;
    let contents = protocol::documentation(&symbol, true);
    Some(json!({"contents": contents, "range": cursor.lines.range(span.range())}))
}

fn definition(cursor: &Cursor) -> Option<Value> {
    let span = names::used_file(cursor).or_else(|| {
        names::symbol_at(cursor).map(|(symbol, _)| symbol.span).filter(|span| span.end > 0)
    })?;
    let file =
        Some(&cursor.analysis.sources.files[span.file as usize]).filter(|it| !it.is_std())?;
    Some(json!({"uri": uri_of(&file.path), "range": Lines::new(&file.text).range(span.range())}))
}

/// Source that cannot be read is left as it is.
fn formatting(text: &str) -> Option<Value> {
    let formatted = language::format_text(text, "").ok()?;
    let whole = json!({"range": Lines::new(text).range(0..text.len()), "newText": formatted});
    Some(json!(Vec::from_iter((formatted != text).then_some(whole))))
}
