//! The scripts, blocks and lines that no test ran.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::Session;
use super::matcher::shortened;
use crate::inspect::{Command, Script, in_words, scripts};
use crate::report::printable;
use crate::{Result, Sb3};

/// The commands that ran, each as its target's index and its id.
pub(crate) type Ran = HashSet<(usize, String)>;

pub(crate) fn blocks_run(session: &mut Session) -> Result<Ran> {
    Ok(session.player.block_counts()?.into_iter().map(|it| (it.target, it.block)).collect())
}

/// How much of a project its tests ran. Blocks here are commands, not hats or reporters. For
/// source they are its statements, so the blocks that the compiler adds are left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Scripts with at least one block.
    pub scripts: usize,
    /// Those in which a block ran.
    pub scripts_run: usize,
    /// Blocks in all those scripts.
    pub blocks: usize,
    /// Those that ran.
    pub blocks_run: usize,
    /// The scripts that did not run in full, in the project's order.
    pub unrun: Vec<UnrunScript>,
    /// The files of the project's source, if it was compiled for this run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileCoverage>,
}

/// The lines of a source file on which a statement starts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileCoverage {
    /// As the compiler was given it.
    pub path: String,
    /// Those whose statements all ran.
    pub lines_run: Vec<u32>,
    /// The others.
    pub lines_not_run: Vec<u32>,
}

/// A script with blocks that never ran.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnrunScript {
    /// The sprite's name, or `Stage`.
    pub sprite: String,
    /// The text of its first block.
    pub script: String,
    /// Whether any of it ran.
    pub started: bool,
    /// The text of each block that never ran, from the top.
    pub blocks: Vec<String>,
}

impl Coverage {
    pub(crate) fn new(file: &Sb3, ran: &Ran) -> Self {
        let (mut coverage, map) = (Coverage::default(), file.source_map());
        let unreachable = map.into_iter().flat_map(|map| map.unreachable());
        let mut statements: BTreeMap<_, _> = unreachable.map(|origin| (*origin, false)).collect();
        for (index, target) in file.project().targets.iter().enumerate() {
            for Script { top: (_, top), commands } in scripts(target) {
                // The blocks of one statement count as one, which is named after the last.
                let mut all = IndexMap::new();
                for Command { id, block, .. } in commands {
                    let has_run = ran.contains(&(index, id.to_owned()));
                    let key = match file.origin(index, id) {
                        Some(origin) if !origin.is_authors => continue,
                        Some(origin) => {
                            *statements.entry(origin).or_default() |= has_run;
                            Ok(origin)
                        }
                        None => Err(id),
                    };
                    let known = all.entry(key).or_insert((block, has_run));
                    *known = (block, known.1 || has_run);
                }
                let unrun = all.values().filter(|(_, has_run)| !has_run);
                let blocks: Vec<String> = unrun.map(|(block, _)| in_words(target, block)).collect();
                let started = blocks.len() < all.len();
                coverage.scripts += usize::from(!all.is_empty());
                coverage.scripts_run += usize::from(started);
                coverage.blocks += all.len();
                coverage.blocks_run += all.len() - blocks.len();
                if !blocks.is_empty() {
                    let (sprite, script) = (shortened(&target.name), in_words(target, top));
                    coverage.unrun.push(UnrunScript { sprite, script, started, blocks });
                }
            }
        }
        let statements: Vec<_> = statements.into_iter().collect();
        for in_file in statements.chunk_by(|one, next| one.0.file == next.0.file) {
            let lines = in_file.chunk_by(|one, next| one.0.line == next.0.line);
            let lines_where = |has_run: bool| {
                let fitting = lines.clone().filter(|line| line.iter().all(|it| it.1) == has_run);
                fitting.map(|line| line[0].0.line).collect()
            };
            coverage.files.extend(map.map(|map| FileCoverage {
                path: map.path(in_file[0].0).to_owned(),
                lines_run: lines_where(true),
                lines_not_run: lines_where(false),
            }));
        }
        coverage
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        if !self.files.is_empty() {
            return self.lines_of_source();
        }
        let mut lines = vec![format!(
            "coverage: {} of {} scripts and {} of {} blocks ran",
            self.scripts_run, self.scripts, self.blocks_run, self.blocks
        )];
        for UnrunScript { sprite, script, started, blocks } in &self.unrun {
            if *started {
                lines.push(format!("  {sprite}, \"{script}\": these blocks never ran"));
                lines.extend(blocks.iter().map(|block| format!("    {block}")));
            } else {
                lines.push(format!("  {sprite}, \"{script}\": never ran"));
            }
        }
        lines
    }

    fn lines_of_source(&self) -> Vec<String> {
        let run: usize = self.files.iter().map(|file| file.lines_run.len()).sum();
        let all = run + self.files.iter().map(|file| file.lines_not_run.len()).sum::<usize>();
        let mut lines = vec![format!(
            "coverage: {} of {} scripts and {run} of {all} lines ran",
            self.scripts_run, self.scripts
        )];
        for FileCoverage { path, lines_not_run, .. } in &self.files {
            lines.extend(lines_not_run.chunk_by(|one, next| one + 1 == *next).map(
                |run| match run {
                    [first, .., last] => format!("  {path}:{first}-{last} never ran"),
                    _ => format!("  {path}:{} never ran", run[0]),
                },
            ));
        }
        lines
    }
}

impl FileCoverage {
    pub(super) fn to_lcov(&self) -> String {
        let counts = [(&self.lines_run, 1), (&self.lines_not_run, 0)];
        let counts =
            counts.iter().flat_map(|(lines, count)| lines.iter().map(move |it| (it, count)));
        let counts: BTreeMap<_, _> = counts.collect();
        let data: String =
            counts.iter().map(|(line, count)| format!("DA:{line},{count}\n")).collect();
        let (path, found, hit) = (printable(&self.path), counts.len(), self.lines_run.len());
        format!("SF:{path}\n{data}LF:{found}\nLH:{hit}\nend_of_record\n")
    }
}
