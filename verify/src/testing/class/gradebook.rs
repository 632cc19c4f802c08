//! Moodle's grading worksheet or Canvas's export, with the marks filled in and all else as it was.

use std::path::Path;

use scratchproof_base::files::{Encodings, Files, read_text};

use crate::results::{ProjectResult, Report, System};
use crate::text::{quoted, quoted_list};
use crate::{Error, Result};

const MOST_BYTES: usize = 64 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

type Row = Vec<String>;

pub struct Gradebook {
    has_byte_order_mark: bool,
    delimiter: u8,
    /// All of one length, with the header first.
    rows: Vec<Row>,
    layout: Layout,
}

struct Layout {
    system: System,
    ids: usize,
    marks: usize,
    /// The full mark, as the file writes it.
    most: String,
}

impl Gradebook {
    /// `column` is the name of Canvas's assignment.
    pub fn open(files: &dyn Files, path: &Path, column: Option<&str>) -> Result<Self> {
        let fault = |message: String| Error::input(message).in_file(Some(path));
        let text = read_text(files, path, MOST_BYTES, Encodings::Any);
        let text = text.map_err(|error| fault(error.to_string()))?;
        let table = |delimiter: u8| {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
            let rows = reader.into_deserialize().collect::<Result<Vec<Row>, _>>().ok()?;
            (rows.len() > 1 && rows[0].len() > 3).then_some((delimiter, rows))
        };
        let unknown = || {
            fault(String::from(
                "this is neither Moodle's grading worksheet of an assignment with points, nor \
                 Canvas's export of a gradebook; download one of those",
            ))
        };
        let (delimiter, rows) = b",;\t".iter().copied().find_map(table).ok_or_else(unknown)?;
        let layout = match rows.iter().find(|row| row[0].trim() == "Points Possible") {
            Some(points) => canvas(&rows, points, column).map_err(fault)?,
            None => moodle(&rows).ok_or_else(unknown)?,
        };
        let has_byte_order_mark = files.read_start(path, 3).is_ok_and(|it| it == BYTE_ORDER_MARK);
        Ok(Gradebook { has_byte_order_mark, delimiter, rows, layout })
    }

    /// The heading of the column that gets the marks.
    pub fn column(&self) -> &str {
        &self.rows[0][self.layout.marks]
    }

    /// The file, and a warning for each pupil whose mark is not in it.
    pub fn filled(mut self, report: &Report) -> Result<(Vec<u8>, Vec<String>)> {
        let mut warnings = Vec::new();
        for project in &report.projects {
            let name = project.student.as_deref().unwrap_or_default();
            warnings
                .extend(self.fill(project).err().map(|why| format!("no mark for {name}: {why}")));
        }
        if let Some(first) = warnings.first().filter(|_| warnings.len() == report.projects.len()) {
            return Err(Error::input(format!(
                "the gradebook fits no pupil; download it and the submissions from one assignment \
                 ({first})"
            )));
        }
        let mut bytes =
            if self.has_byte_order_mark { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(&mut bytes);
        for row in &self.rows {
            writer.write_record(row).map_err(|_| Error::crash())?;
        }
        drop(writer);
        Ok((bytes, warnings))
    }

    fn fill(&mut self, project: &ProjectResult) -> Result<(), &'static str> {
        let Layout { system, ids, marks, most } = &self.layout;
        let account = project.account.as_ref().filter(|it| it.0 == *system);
        let (_, id) = account.ok_or("the file's name has no id from that system")?;
        let at = self.rows.iter().skip(1).position(|row| number_at_end(&row[*ids]) == id);
        let at = 1 + at.ok_or("the gradebook has no row with that id")?;
        // A group's folder has the group's number, which may also be some participant's.
        let has_name = |row: &Row| row.iter().any(|it| Some(it) == project.student.as_ref());
        if *system == System::Moodle && !has_name(&self.rows[at]) && self.rows.iter().any(has_name)
        {
            return Err("that id is someone else's in the gradebook, as it may be for a group");
        }
        if matches!(self.rows[at][*marks].as_str(), "EX" | "N/A") {
            return Err("the gradebook has the pupil as excused, or as not assigned");
        }
        if project.is_unmarked() {
            return Err("the project was not marked");
        }
        let mark = match decimal(most).filter(|it| *it > 0.0 && project.max_points > 0.0) {
            Some(most) => {
                most.min((most * project.points / project.max_points * 100.0).round() / 100.0)
            }
            None => project.points,
        };
        let point = if most.contains(',') { "," } else { "." };
        self.rows[at][*marks] = format!("{mark:.2}").replace('.', point);
        Ok(())
    }
}

/// Its headings are in the teacher's language. But `Participant 123` comes first, and the mark
/// just before the maximum, which is the same in each row.
fn moodle(rows: &[Row]) -> Option<Layout> {
    let (first, mut pupils) = (&rows[1], rows[1..].iter());
    let fits = |marks: &usize| {
        pupils.clone().all(|row| {
            let [mark, most, next] = [0, 1, 2].map(|step| row[marks + step].as_str());
            (mark.is_empty() || decimal(mark).is_some())
                && (most == first[marks + 1] && decimal(most).is_some())
                && (!next.is_empty() && decimal(next).is_none())
        })
    };
    let marks = (1..first.len() - 2).rfind(fits)?;
    let layout = Layout { system: System::Moodle, ids: 0, marks, most: first[marks + 1].clone() };
    pupils.all(|row| !number_at_end(&row[0]).is_empty()).then_some(layout)
}

/// An assignment's heading is `Title (123)`. With no name given, it is the only one, or else the
/// only one that has no marks yet.
fn canvas(rows: &[Row], points: &[String], wanted: Option<&str>) -> Result<Layout, String> {
    let header = &rows[0];
    let ids = header.iter().position(|it| it == "ID").ok_or("this has no column \"ID\"")?;
    let title = |column: usize| {
        let (title, id) = header[column].strip_suffix(')')?.rsplit_once(" (")?;
        let has_points = points[column].is_empty() || decimal(&points[column]).is_some();
        (number_at_end(id) == id && has_points).then_some(title)
    };
    let all: Vec<usize> = (0..header.len()).filter(|&column| title(column).is_some()).collect();
    let fits = |&&column: &&usize| match wanted {
        Some(wanted) => title(column) == Some(wanted) || header[column] == wanted,
        None => {
            all.len() == 1
                || rows.iter().all(|it| it[ids].is_empty() || decimal(&it[column]).is_none())
        }
    };
    let [&marks] = all.iter().filter(fits).collect::<Vec<_>>()[..] else {
        let which = wanted.map_or("to fill".to_owned(), |name| format!("is {}", quoted(name)));
        let known = quoted_list(&all.iter().map(|&column| &header[column]).collect::<Vec<_>>());
        return Err(format!("cannot tell which assignment {which}; give --column one of: {known}"));
    };
    Ok(Layout { system: System::Canvas, ids, marks, most: points[marks].clone() })
}

fn number_at_end(text: &str) -> &str {
    &text[text.trim_end_matches(|it: char| it.is_ascii_digit()).len()..]
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
}
