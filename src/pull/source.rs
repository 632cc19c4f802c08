//! The source with what has been pulled so far, and edits to its text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use scratchproof_base::files::{Disk, Files};

use crate::editor::drafts::Drafts;
use crate::language::check::Purpose;
use crate::language::files::{File, Sources};
use crate::language::lexer::{Kind, Token, tokens};
use crate::language::syntax::Span;
use crate::language::{Built, Error, MAIN_FILE, examine, pack};

const INDENT: &str = "    ";

/// What is to stand in the place of a span.
pub type Splice = (Span, String);

#[derive(Clone, Default)]
pub struct Edit {
    pub splices: Vec<Splice>,
    pub files: Vec<(PathBuf, Arc<[u8]>)>,
}

impl Edit {
    pub fn of(splices: impl IntoIterator<Item = Splice>) -> Self {
        Edit { splices: splices.into_iter().collect(), files: Vec::new() }
    }
}

pub struct Source {
    pub drafts: Drafts<Arc<[u8]>>,
    pub sources: Sources,
    pub numbers_as_text: bool,
    /// As it is uploaded, and with no optimiser. A script that equals either is in the source.
    pub builds: [Built; 2],
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let main = if Disk.is_folder(path) { path.join(MAIN_FILE) } else { path.to_owned() };
        Source::build(Drafts::default(), &main)
    }

    fn build(drafts: Drafts<Arc<[u8]>>, main: &Path) -> Result<Self, Error> {
        let build = |may_optimise: bool| -> Result<_, Error> {
            let main = File::read(&drafts, main).map_err(Error::Unreadable)?;
            let (sources, mut checked) = examine(&drafts, main, Purpose::Upload);
            checked.options.optimise &= may_optimise;
            checked.options.upload_limits &= may_optimise;
            let numbers_as_text = checked.program.numbers_as_text;
            let built = pack(&sources, checked).map_err(|all| Error::of(all, &sources.files))?;
            Ok((built, sources, numbers_as_text))
        };
        let ((uploaded, sources, numbers_as_text), (plain, ..)) = (build(true)?, build(false)?);
        Ok(Source { drafts, sources, numbers_as_text, builds: [uploaded, plain] })
    }

    /// Gives `None` if the edit contradicts itself, or reaches into `std`.
    pub fn with(&self, edit: &Edit) -> Result<Option<Self>, Error> {
        let mut splices: Vec<_> = edit.splices.iter().cloned().chain(self.rescued(edit)).collect();
        splices.sort_by_key(|(span, _)| *span);
        let mut drafts = self.drafts.clone();
        drafts.0.extend(edit.files.iter().map(|(path, it)| (Disk.identity(path), it.clone())));
        for in_file in splices.chunk_by(|one, next| one.0.file == next.0.file) {
            let file = self.file(in_file[0].0);
            let overlaps = in_file.windows(2).any(|pair| pair[0].0.end > pair[1].0.start);
            let saved = self.drafts.read_start(&file.path, usize::MAX).ok();
            let Some(saved) = saved.filter(|_| !overlaps && !file.is_std()) else {
                return Ok(None);
            };
            let text = spliced(&String::from_utf8_lossy(&saved), in_file);
            drafts.0.insert(Disk.identity(&file.path), text.into_bytes().into());
        }
        Source::build(drafts, &self.sources.files[0].path).map(Some)
    }

    /// The `//` comments that the edit would take away, each put above the place.
    fn rescued(&self, edit: &Edit) -> Vec<Splice> {
        let mut rescued = Vec::new();
        for (span, _) in &edit.splices {
            for token in tokens(self.text(*span), 0, 0) {
                let is_kept = || edit.splices.iter().any(|(_, new)| new.contains(token.text));
                if is_remark(&token) && !is_kept() {
                    let above = point(*span, self.lines(*span).start);
                    rescued.push((above, format!("{}{}\n", self.indent(*span), token.text)));
                }
            }
        }
        rescued
    }

    pub fn file(&self, span: Span) -> &File {
        &self.sources.files[span.file as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span).text[span.range()]
    }

    /// What a path in the file of `span` names.
    pub fn path(&self, span: Span, written: &str) -> PathBuf {
        self.file(span).path.with_file_name("").join(written)
    }

    /// A path like `start` and `ending` at which there is nothing yet.
    pub fn free_path(&self, span: Span, start: &str, ending: &str) -> String {
        let numbered = (2..).map(|number: usize| format!("{start}-{number}.{ending}"));
        let mut paths = [format!("{start}.{ending}")].into_iter().chain(numbered);
        let is_taken = |path: &Path| self.drafts.kind(path).is_some() || Disk.is_link(path);
        paths.find(|path| !is_taken(&self.path(span, path))).unwrap_or_default()
    }

    pub fn place(&self, span: Span) -> String {
        let above = self.text(Span { start: 0, end: span.start, ..span });
        format!("{}:{}", self.file(span).name(), above.matches('\n').count() + 1)
    }

    /// The whole lines that a span is on, but for the last line end.
    fn lines(&self, span: Span) -> Span {
        let (text, range) = (&self.file(span).text, span.range());
        let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at);
        Span { start: start as u32, end: end as u32, ..span }
    }

    /// The first of them.
    pub fn line(&self, span: Span) -> &str {
        self.text(self.lines(point(span, span.start)))
    }

    fn indent(&self, span: Span) -> &str {
        let line = self.line(span);
        &line[..line.len() - line.trim_start().len()]
    }

    /// Indents all lines but the first as the span's is.
    fn indented(&self, span: Span, text: &str) -> String {
        let unit = if self.file(span).text.contains("\n\t") { "\t" } else { INDENT };
        let lines = text.split('\n').enumerate().map(|(number, line)| {
            let (code, outer) = (line.trim_start_matches(INDENT), self.indent(span));
            let inner = unit.repeat((line.len() - code.len()) / INDENT.len());
            let is_bare = number == 0 || code.is_empty();
            if is_bare { code.to_owned() } else { [outer, &inner, code].concat() }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn replace(&self, span: Span, text: &str) -> Splice {
        (span, self.indented(span, text.trim_end()))
    }

    /// Writes `new` in the place of source that says no more than `old`, as `import` spells both.
    /// A line that stays keeps its layout, and the comments beside and above it.
    pub fn rewrite(&self, span: Span, old: &str, new: &str) -> Option<Splice> {
        if words_in(self.text(span)) != words_in(old) {
            return None;
        }
        let (mut written, mut rows) = (Vec::new(), Vec::new());
        for line in self.text(span).lines() {
            rows.push(line);
            if let Some(code) = code_in(line) {
                written.push((code, std::mem::take(&mut rows).join("\n")));
            }
        }
        let (new, mut lines) = (self.indented(span, new.trim_end()), Vec::new());
        for line in new.lines() {
            let code = code_in(line);
            let same = written.iter().position(|(it, _)| Some(it) == code.as_ref());
            lines.push(same.map_or_else(|| line.to_owned(), |at| written.remove(at).1));
        }
        Some((span, lines.join("\n")))
    }

    /// With its lines, if nothing else is on them.
    pub fn remove(&self, span: Span) -> Splice {
        let (lines, length) = (self.lines(span), self.file(span).text.len() as u32);
        let is_alone = self.text(lines).trim() == self.text(span).trim();
        let whole = Span { end: length.min(lines.end + 1), ..lines };
        (if is_alone { whole } else { span }, String::new())
    }

    /// The span with the comment that ends its line.
    pub fn with_remark(&self, span: Span) -> Span {
        let rest = Span { start: span.end, ..self.lines(span) };
        let words = self.text(rest).trim_start_matches([' ', '\t', ';']);
        if words.is_empty() || words.starts_with("//") { span.to(rest) } else { span }
    }

    pub fn before(&self, span: Span, text: &str) -> Splice {
        let text = self.indented(span, text.trim_end());
        (point(span, span.start), format!("{text}\n{}", self.indent(span)))
    }

    pub fn after(&self, span: Span, text: &str) -> Splice {
        let text = format!("\n{}", text.strip_suffix('\n').unwrap_or(text));
        (point(span, self.with_remark(span).end), self.indented(span, &text))
    }

    /// As the last thing in the braces that end the span.
    pub fn inside(&self, span: Span, text: &str) -> Splice {
        let whole = self.text(span);
        let filled = whole.strip_suffix('}').unwrap_or(whole).trim_end();
        let mut text = self.indented(span, &format!("\n{}", deeper(text.trim_end())));
        if !whole[filled.len()..].contains('\n') {
            text = format!("{text}\n{}", self.indent(span));
        }
        (point(span, span.start + filled.len() as u32), text)
    }

    /// At the end of the main file.
    pub fn append(&self, text: &str) -> Splice {
        let end = self.sources.files[0].text.trim_end().len() as u32;
        (point(Span::default(), end), format!("\n\n{}", text.trim_end()))
    }

    /// The lines that the edit takes away and those that it adds, and the files that it writes.
    pub fn preview(&self, edit: &Edit) -> Vec<String> {
        let mut shown = Vec::new();
        for (span, new) in &edit.splices {
            let lines = self.lines(*span);
            let (old, start) = (self.text(lines), (span.start - lines.start) as usize);
            let new = [&old[..start], new.as_str(), &old[start + span.range().len()..]].concat();
            for (sign, these, others) in [('-', old, new.as_str()), ('+', new.as_str(), old)] {
                let differs =
                    |line: &&str| !line.trim().is_empty() && others.lines().all(|it| it != *line);
                shown.extend(these.lines().filter(differs).map(|line| format!("{sign} {line}")));
            }
        }
        shown.extend(edit.files.iter().map(|(path, _)| format!("writes {}", path.display())));
        shown
    }
}

/// Whether it is a comment that the editor does not show.
fn is_remark(token: &Token<'_>) -> bool {
    token.kind == Kind::Comment && !token.is_for_editor()
}

/// The names, the values and the editor's comments. `any` makes no block.
fn words_in(text: &str) -> Vec<&str> {
    let is_word = |it: &Token<'_>| !matches!(it.kind, Kind::Sign | Kind::LineEnd) && !is_remark(it);
    let words = tokens(text, 0, 0).into_iter().filter(is_word).map(|it| it.text);
    words.filter(|it| *it != "any").collect()
}

/// How far a line is indented, and its tokens, if it is more than a remark.
fn code_in(line: &str) -> Option<(u32, Vec<&str>)> {
    let mut all = tokens(line, 0, 0);
    all.retain(|it| it.kind != Kind::End && !is_remark(it));
    Some((all.first()?.span.start, all.iter().map(|it| it.text).collect()))
}

pub fn deeper(text: &str) -> String {
    text.split('\n').map(|line| format!("{INDENT}{line}")).collect::<Vec<_>>().join("\n")
}

fn point(span: Span, at: u32) -> Span {
    Span { start: at, end: at, ..span }
}

/// Spans count neither a byte-order mark nor the `\r` of a line end, and `saved` keeps both.
fn spliced(saved: &str, splices: &[Splice]) -> String {
    let mark = saved.len() - saved.trim_start_matches('\u{feff}').len();
    let is_counted =
        |at: &usize| *at == 0 || saved.as_bytes().get(at - 1..=*at) != Some(&b"\r\n"[..]);
    let offsets: Vec<_> = (mark..=saved.len()).filter(is_counted).collect();
    let (mut text, line_end) =
        (saved.to_owned(), if saved.contains("\r\n") { "\r\n" } else { "\n" });
    for (span, new) in splices.iter().rev() {
        // Another program may have changed the file since it was read.
        let range = offsets.get(span.start as usize).zip(offsets.get(span.end as usize));
        if let Some((&start, &end)) =
            range.filter(|(start, end)| saved.get(**start..**end).is_some())
        {
            text.replace_range(start..end, &new.replace('\n', line_end));
        }
    }
    text
}
