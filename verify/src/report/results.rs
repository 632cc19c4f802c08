use super::printable;

/// What a judge found, in a form that knows no judge: cases for CI, and lines for a terminal.
///
/// ```
/// let mut results = scratchproof_verify::report::Results::new("quiz");
/// results.case("scoring", "a right answer counts", Some("expected 1, saw 0"));
/// assert!(results.to_xml().contains(r#"failures="1""#));
/// ```
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) name: String,
    pub(super) properties: Vec<(String, String)>,
    pub(super) cases: Vec<Case>,
    /// Each line's tone, the start that has this tone, and the rest.
    lines: Vec<(Tone, String, String)>,
}

/// How a piece of text stands out on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// A title, or the header of a table.
    Heading,
    /// Something held.
    Good,
    /// Something failed.
    Bad,
}

/// One thing that held or failed.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// What CI services group by. They split it at each full stop.
    pub class: String,
    pub name: String,
    /// 0 if it has no time of its own.
    pub seconds: f64,
    /// What went wrong, in a line.
    pub failure: Option<String>,
    /// Whether that is only the reason why it was not judged.
    pub is_skipped: bool,
    /// The same in full, or else what was found, a line each.
    pub details: Vec<String>,
}

impl Results {
    /// A suite with no results yet.
    pub fn new(name: &str) -> Self {
        Results {
            name: name.to_owned(),
            properties: Vec::new(),
            cases: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Records a fact about the whole run, such as the engine.
    pub fn property(&mut self, name: &str, value: &str) {
        self.properties.push((name.to_owned(), value.to_owned()));
    }

    /// Records one result under a class, which CI services group by. A failure's first line is its
    /// summary.
    pub fn case(&mut self, class: &str, name: &str, failure: Option<&str>) {
        let details: Vec<String> = failure.unwrap_or_default().lines().map(String::from).collect();
        let failure = failure.map(|_| details.first().cloned().unwrap_or_default());
        self.add(Case {
            class: class.into(),
            name: name.into(),
            seconds: 0.0,
            failure,
            is_skipped: false,
            details,
        });
    }

    pub(crate) fn add(&mut self, case: Case) {
        self.cases.push(case);
    }

    pub(crate) fn line(&mut self, text: impl Into<String>) {
        self.marked(Tone::Heading, "", text);
    }

    /// Adds a line whose `start` stands out.
    pub(crate) fn marked(&mut self, tone: Tone, start: impl Into<String>, rest: impl Into<String>) {
        self.lines.push((tone, start.into(), rest.into()));
    }

    /// Adds a table that is laid out already, with its header and its verdicts marked, and then an
    /// empty line.
    pub(crate) fn table(&mut self, table: &str) {
        for (index, row) in table.lines().enumerate() {
            match row.split_once(' ') {
                _ if index == 0 => self.marked(Tone::Heading, row, ""),
                Some(("ok", rest)) => self.marked(Tone::Good, "ok", format!(" {rest}")),
                Some(("MISS", _)) => self.marked(Tone::Bad, row, ""),
                _ => self.line(row),
            }
        }
        self.line("");
    }

    /// Adds these lines and an empty one, unless there are none.
    pub(crate) fn paragraph<'a>(&mut self, lines: impl IntoIterator<Item = &'a String>) {
        let before = self.lines.len();
        lines.into_iter().for_each(|line| self.line(line));
        if self.lines.len() > before {
            self.line("");
        }
    }

    /// The lines as text that is safe on a terminal, with no line end after the last. `paint` is
    /// given each piece that stands out.
    pub fn to_text(&self, paint: impl Fn(Tone, &str) -> String) -> String {
        let line = |(tone, start, rest): &(Tone, String, String)| {
            let start =
                if start.is_empty() { String::new() } else { paint(*tone, &printable(start)) };
            format!("{start}{}", printable(rest))
        };
        self.lines.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
