//! Words that mean the same in nearly every language.

/// `true`, `false` or `null`, for any language's spelling of it.
pub(crate) fn constant(word: &str) -> Option<&'static str> {
    match word {
        "true" | "True" | "TRUE" => Some("true"),
        "false" | "False" | "FALSE" => Some("false"),
        "None" | "null" | "nil" | "NULL" | "nullptr" | "undefined" => Some("null"),
        _ => None,
    }
}

pub(crate) fn is_null(word: &str) -> bool {
    constant(word) == Some("null")
}

/// Whether a function or property gives how long something is.
pub(crate) fn is_size(word: &str) -> bool {
    matches!(word, "len" | "Len" | "length" | "Length" | "size" | "count" | "Count" | "strlen" | "byte_size")
}
