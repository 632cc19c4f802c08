use comfy_table::{CellAlignment, Table, presets};

use crate::printable;

/// Rows as aligned columns, with no line end after the last. The first row is the header.
///
/// A column of numbers is aligned to the right. Cells are made [`printable`].
///
/// ```
/// let rows = [["driver", "steps"], ["cycle", "5,112"], ["safe", "97"]];
/// let rows = rows.map(|row| row.map(String::from).to_vec());
/// let expected = "driver  steps\ncycle   5,112\nsafe       97";
/// assert_eq!(scratchproof_base::table(&rows), expected);
/// ```
pub fn table(rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
    for (index, column) in table.column_iter_mut().enumerate() {
        let cells = rows.iter().skip(1).filter_map(|row| row.get(index));
        let mut filled = cells.filter(|cell| !is_blank(cell)).peekable();
        if filled.peek().is_some() && filled.all(|cell| is_numeric(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        column.set_padding((0, 2));
    }
    table.trim_fmt()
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
        let wide = [["猫", "a"], ["cat", "b"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&wide), "猫   a\ncat  b");
    }
}
