//! What the server gives out, and to whom.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde_json::json;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

use super::watch::{Build, Builds};

const PAGE: [(&str, &str); 6] = [
    ("/index.html", include_str!("../page/index.html")),
    ("/live.css", include_str!("../page/live.css")),
    ("/live.js", include_str!("../page/live.js")),
    ("/edits.js", include_str!("../page/edits.js")),
    ("/notices.js", include_str!("../page/notices.js")),
    ("/scratch.js", include_str!("../page/scratch.js")),
];
/// The kinds of file that a browser does not guess.
const CONTENT_TYPES: [(&str, &str); 6] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".wasm", "application/wasm"),
    ("/state", "application/json"),
];

pub struct Site<'a> {
    pub name: String,
    /// Tells this server from those that had its port before.
    pub id: String,
    pub port: u16,
    /// The folder of the editor's files.
    pub editor: PathBuf,
    pub builds: &'a Mutex<Builds>,
}

impl Site<'_> {
    pub fn answer(&self, request: Request) {
        let path = match request.url().split('?').next() {
            None | Some("/") => "/index.html",
            Some(path) => path,
        };
        let refusal =
            |status: u16, text: &str| Response::from_string(text).with_status_code(status).boxed();
        // The editor measures pictures in a sandboxed frame, which counts as another site. Its
        // scripts are the same for everyone.
        let is_for_sandbox = path.starts_with("/static/assets/") && path.ends_with(".js");
        let mut response = if !self.is_ours(&request, is_for_sandbox) {
            refusal(403, "This server answers only its own page, at 127.0.0.1 or localhost.")
        } else if !matches!(request.method(), Method::Get | Method::Head) {
            refusal(405, "This server only gives out files.")
        } else {
            self.content(path).unwrap_or_else(|| refusal(404, "There is no such file."))
        };
        let policy = if is_for_sandbox { "cross-origin" } else { "same-origin" };
        let headers = [
            ("Cache-Control", "no-store"),
            ("Content-Security-Policy", "frame-ancestors 'none'"),
            ("Cross-Origin-Resource-Policy", policy),
        ];
        headers.into_iter().flat_map(header).for_each(|header| response.add_header(header));
        // A browser that has gone needs no answer.
        let _ = request.respond(response);
    }

    /// Another site can reach loopback through the browser, under its own name or under ours.
    fn is_ours(&self, request: &Request, is_for_sandbox: bool) -> bool {
        let values = |name: &'static str| {
            let named = request.headers().iter().filter(move |header| header.field.equiv(name));
            named.map(|header| header.value.as_str().to_ascii_lowercase())
        };
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
        };
        let is_link =
            request.url() == "/" && values("Sec-Fetch-Mode").any(|mode| mode == "navigate");
        values("Host").next().is_some()
            && values("Host").all(|host| is_own(&host))
            && values("Origin").all(|origin| {
                origin.strip_prefix("http://").is_some_and(is_own)
                    || is_for_sandbox && origin == "null"
            })
            && (is_link
                || is_for_sandbox
                || values("Sec-Fetch-Site").all(|site| site == "same-origin" || site == "none"))
    }

    fn content(&self, path: &str) -> Option<ResponseBox> {
        let builds = || self.builds.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let response = match (path, PAGE.iter().find(|(known, _)| *known == path)) {
            (_, Some((_, text))) => Response::from_data(*text).boxed(),
            ("/state", _) => {
                let Builds { attempts, last_good, error } = builds();
                let (build, findings) = last_good.map(|it| (it.hash, it.findings)).unzip();
                let state = json!({
                    "server": self.id, "name": self.name, "attempts": attempts,
                    "build": build, "findings": findings, "error": error,
                });
                Response::from_data(state.to_string()).boxed()
            }
            ("/project.sb3", _) => {
                let Build { file, hash, .. } = builds().last_good?;
                let tag = header(("ETag", &format!("\"{hash}\"")))?;
                Response::from_data(file.bytes()).with_header(tag).boxed()
            }
            _ => Response::from_file(self.file_of_editor(path)?).boxed(),
        };
        let kind = CONTENT_TYPES.into_iter().find(|(ending, _)| path.ends_with(ending));
        let kind = kind.map_or("application/octet-stream", |(_, kind)| kind);
        Some(response.with_header(header(("Content-Type", kind))?))
    }

    /// Only plain names lead there, so none can lead out of the folder.
    fn file_of_editor(&self, path: &str) -> Option<File> {
        let is_plain = |name: &str| {
            name.starts_with(|first: char| first != '.')
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
        };
        let inside = path.strip_prefix('/').filter(|path| path.split('/').all(is_plain))?;
        File::open(Some(self.editor.join(inside)).filter(|file| file.is_file())?).ok()
    }
}

fn header((name, value): (&str, &str)) -> Option<Header> {
    Header::from_bytes(name, value).ok()
}
