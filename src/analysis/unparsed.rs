//! What can still be told of code that could not be followed.

use crate::paths::{UNKNOWN, file_name};

/// Whether its words are those of a destructive command.
pub(crate) fn names_destruction(code: &str) -> bool {
    let code = code.to_ascii_lowercase();
    let words = || {
        code.split(|c: char| c.is_whitespace() || ";|&(){}'\"`".contains(c)).filter(|word| !word.is_empty())
    };
    words().zip(words().skip(1).chain([""])).any(|(word, next)| match file_name(word) {
        "rm" => next.starts_with('-') && next.contains('r'),
        "reset" => next == "--hard",
        "push" | "clean" => next.starts_with("-f") || next == "--force",
        "drop" => matches!(next, "table" | "database"),
        "dd" => next.starts_with("if=") || next.starts_with("of="),
        "dropdb" | "wipefs" | "shred" | "rmtree" | "file.rm_rf" | "file.rm_rf!" => true,
        "shut" => next == "down",
        program => {
            program.starts_with("mkfs") || (program.starts_with(UNKNOWN) && matches!(next, "-rf" | "-fr"))
        }
    })
}
