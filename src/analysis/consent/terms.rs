//! Names as the words that they are made of.

use crate::strings::name_words;

/// `testUpload_large` is `test`, `upload` and `large`.
pub(crate) fn parts(name: &str) -> Vec<String> {
    name_words(name).map(str::to_lowercase).collect()
}

/// Whether a word is among `parts`, in any of its forms.
pub(crate) fn is_part_of(word: &str, parts: &[String]) -> bool {
    fn stem(word: &str) -> &str {
        let endings = ["ation", "ing", "ies", "ers", "er", "ed", "es", "s", "e", "y"];
        endings.iter().find_map(|end| word.strip_suffix(end).filter(|stem| stem.len() > 2)).unwrap_or(word)
    }
    parts
        .iter()
        .any(|part| part == word || stem(part) == stem(word) || stem(part) == word || part == stem(word))
}
