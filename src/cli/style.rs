//! Terminal colours. Print with `anstream`, which drops them where they are not wanted.

use anstyle::{AnsiColor, Style};

use crate::Verdict;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

pub(super) const fn of_verdict(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Allow => AnsiColor::Green,
        Verdict::Steer => AnsiColor::Cyan,
        Verdict::Ask => AnsiColor::Yellow,
        Verdict::Deny => AnsiColor::Red,
    };
    colour.on_default().bold()
}
