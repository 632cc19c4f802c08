use super::printable;

/// Rows as aligned columns, with no line end after the last. The first row is the header.
///
/// A column of numbers is aligned to the right. Cells are made [`printable`].
///
/// ```
/// let rows = [["driver", "steps"], ["cycle", "5,112"], ["safe", "97"]];
/// let rows = rows.map(|row| row.map(String::from).to_vec());
/// let expected = "driver  steps\ncycle   5,112\nsafe       97";
/// assert_eq!(scratchproof_verify::report::table(&rows), expected);
/// ```
pub fn table(rows: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let cells: Vec<_> =
            rows.iter().map(|row| printable(row.get(column).map_or("", String::as_str))).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let mut filled = cells[1..].iter().filter(|cell| !is_blank(cell)).peekable();
        let to_the_right = filled.peek().is_some() && filled.all(|cell| is_numeric(cell));
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(width - cell.chars().count());
            let (padding, cell): (&str, &str) = (&padding, cell);
            line.extend(if to_the_right { [padding, cell, "  "] } else { [cell, padding, "  "] });
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–")
}

/// Such as `-1.5`, `5,112`, `98%`, `3/4` or `12 ± 3`.
fn is_numeric(cell: &str) -> bool {
    cell.contains(|character: char| character.is_ascii_digit())
        && !cell.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ragged_rows_and_odd_text_line_up() {
        let rows: [&[&str]; 3] = [&["name", "share", "note"], &["a\nb", "-"], &["é", "5%", "ok"]];
        let rows = rows.map(|row| row.iter().map(|&cell| cell.to_owned()).collect::<Vec<_>>());
        assert_eq!(table(&rows), "name  share  note\na\\nb      -\né        5%  ok");
        assert_eq!(table(&[]), "");
    }
}
