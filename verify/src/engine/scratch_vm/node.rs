//! The harness in an installed Node.js.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::host::Connection;
use crate::engine::limits::{Limit, MEMORY_BYTES};
use crate::{Error, Result};

struct Node {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

pub(super) fn start(script: &str) -> Result<Box<dyn Connection>> {
    let mut process = Command::new("node")
        .arg(format!("--max-old-space-size={}", MEMORY_BYTES >> 20))
        .args(["--eval", include_str!("../../../js/node-host.js")])
        .env_remove("NODE_OPTIONS")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::tool(
                "the `node` engine needs Node.js 20 or later; install it, or use another --engine",
            ),
            _ => Error::tool(format!("cannot start Node.js: {error}")),
        })?;
    let (Some(input), Some(output)) = (process.stdin.take(), process.stdout.take()) else {
        return Err(Error::tool("cannot open pipes to Node.js"));
    };
    let mut node = Node { process, input, output: BufReader::new(output) };
    node.exchange(serde_json::Value::from(script).to_string())?;
    Ok(Box::new(node))
}

impl Connection for Node {
    fn exchange(&mut self, mut line: String) -> Result<String> {
        line.push('\n');
        let sent = self.input.write_all(line.as_bytes());
        line.clear();
        if sent.and_then(|()| self.output.read_line(&mut line)).is_ok() && line.ends_with('\n') {
            return Ok(line);
        }
        let mut complaint = String::new();
        if let Some(stderr) = self.process.stderr.take() {
            // What was read is still worth showing.
            let _ = stderr.take(1 << 24).read_to_string(&mut complaint);
        }
        if complaint.contains("out of memory") {
            return Err(Limit::Memory.into());
        }
        let cause = complaint
            .lines()
            .find(|line| line.contains("Error") && line.len() < 300)
            .unwrap_or("it gave no reason");
        Err(Error::tool(format!("Node.js stopped: {cause}")))
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
