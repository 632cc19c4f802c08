//! The harness in an installed Node.js.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::host::Connection;
use crate::limits::{Limit, MEMORY_BYTES};
use crate::{Error, Result};

struct Node {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

pub(super) fn start(script: &str) -> Result<(Box<dyn Connection>, Duration)> {
    let mut process = Command::new("node")
        .arg(format!("--max-old-space-size={}", MEMORY_BYTES >> 20))
        .args(["--eval", include_str!("../../js/node-host.js")])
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
    let (_, cpu_time) = node.exchange(serde_json::Value::from(script).to_string())?;
    Ok((Box::new(node), cpu_time))
}

impl Connection for Node {
    fn exchange(&mut self, mut line: String) -> Result<(String, Duration)> {
        line.push('\n');
        let sent = self.input.write_all(line.as_bytes());
        line.clear();
        if sent.and_then(|()| self.output.read_line(&mut line)).is_ok()
            && let Some((reply, last)) = line.strip_suffix('\n').and_then(|it| it.rsplit_once(' '))
            && let Ok(microseconds) = last.parse()
        {
            line.truncate(reply.len());
            return Ok((line, Duration::from_micros(microseconds)));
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
