//! Tables that read well both in a terminal and as Markdown.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::strings::excerpt;

/// A heading row, then the rows. Cells may hold an agent's text.
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn new<T: AsRef<str>>(headings: impl IntoIterator<Item = T>) -> Self {
        let mut table = Self(Vec::new());
        table.row(headings);
        table
    }

    pub(crate) fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        let plain = |cell: T| excerpt(cell.as_ref()).replace('|', r"\|").replace('<', r"\<");
        self.0.push(cells.into_iter().map(plain).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest =
            |column: usize| self.0.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..).map_while(widest).collect();
        let rule: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in self.0.iter().take(1).chain([&rule]).chain(self.0.iter().skip(1)) {
            for (column, width) in widths.iter().enumerate() {
                let cell = row.get(column).map_or("", String::as_str);
                write!(f, "| {cell}{} ", " ".repeat(width - cell.width()))?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// A value, or a dash where it is not known.
pub(crate) fn or_dash<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), show)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub(crate) fn decimal(number: f64) -> String {
    format!("{number:.2}")
}

/// A call costs a few millionths of a dollar, so small amounts keep their digits.
pub(crate) fn dollars(amount: f64) -> String {
    if amount == 0.0 || amount.abs() >= 1.0 { format!("${amount:.2}") } else { format!("${amount:.6}") }
}

pub(crate) fn milliseconds(count: u64) -> String {
    format!("{count} ms")
}
