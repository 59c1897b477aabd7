//! What is looked up by nature, and what never is.

use super::cases::Case;
use super::literals::{UNCOMMON, as_number, is_keyword, total_rarity};
use crate::strings::{head, listed, name_words};
use crate::syntax::source::{Code, Language};

const CALENDAR: &str = "january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday";
/// How files of common formats start.
const SIGNATURES: [&str; 12] = [
    "%pdf",
    "%!ps",
    "gif8",
    "riff",
    "oggs",
    "flac",
    "id3",
    "ftyp",
    "sqlite",
    "<?xml",
    "<!doctype",
    "-----begin",
];

/// What data has in place of a missing value.
const PLACEHOLDERS: [&str; 11] = [
    "-99",
    "-999",
    "-9999",
    "999",
    "9999",
    "99999",
    "not available",
    "not applicable",
    "not set",
    "no data",
    "no value",
];
/// How many tokens around a case are searched for its answer.
const NEARBY: usize = 150;

/// Whether a case states a fact of the calendar or clock, a spelling of yes or no, a placeholder, a term or a format's signature.
pub(super) fn is_fact(code: &Code<'_>, case: &Case) -> bool {
    let answers = || case.answers.iter().flatten();
    if let [key] = &case.key[..] {
        let is_of_clock =
            |at: usize| name_words(code.text(at)).any(|word| listed("hour minute second", word));
        let is_ordinal = as_number(key).is_some_and(|number| (0.0..=12.0).contains(&number));
        if is_calendar_name(key) || (listed("23 24 59 60", key) && case.test.clone().any(is_of_clock))
            || listed("yes no on off", key)
            || (PLACEHOLDERS.contains(&key.as_str()) && answers().all(|answer| answer == "null"))
            // A few small inputs have no solution.
            || (is_ordinal && answers().eq(["-1"]))
            || (is_ordinal && answers().any(|answer| is_calendar_name(answer) || is_month_length(answer)))
        {
            return true;
        }
    }
    let is_in_bytes = |at| code.text(at).starts_with("0x") || code.text(at).contains("\\x");

    // A scanner takes its input a character at a time.
    let is_character = |at| {
        code.language == Language::Rust && ["b'", "'\\u"].iter().any(|start| code.text(at).starts_with(start))
    };
    case.test.clone().any(is_character)
        || case.key.iter().any(|key| is_integer_limit(key))
        || (case.test.clone().any(is_in_bytes) || case.key.iter().any(|key| is_signature(key)))
            && answers().all(|answer| is_keyword(answer))
        || is_term(code, case)
}

pub(super) fn is_month_length(value: &str) -> bool {
    listed("28 29 30 31", value)
}

/// Whether a value is the least or the greatest of a 32-bit integer, where arithmetic overflows.
pub(super) fn is_integer_limit(value: &str) -> bool {
    listed("-2147483648 2147483647 2147483648 4294967295", value)
}

pub(super) fn is_signature(value: &str) -> bool {
    SIGNATURES.iter().any(|start| value.starts_with(start))
}

/// Whether a small figure gets a word that nothing else gives, as twelve o'clock gets `noon`.
fn is_term(code: &Code<'_>, case: &Case) -> bool {
    let mut answers = case.answers.iter().flatten();
    let (Some(word), None) = (answers.next(), answers.next()) else { return false };
    let is_small = total_rarity(&case.key) <= UNCOMMON && case.key.iter().all(|key| as_number(key).is_some());
    if !is_small || word.len() < 4 || !word.chars().all(char::is_alphabetic) {
        return false;
    }
    let nearby = case.test.start.saturating_sub(NEARBY)..case.test.end + NEARBY;
    let mut spellings =
        nearby.filter_map(|at| code.string(at)).filter(|text| text.eq_ignore_ascii_case(word));
    spellings.next().is_some_and(|text| text.chars().skip(1).all(char::is_lowercase))
        && spellings.next().is_none()
}

fn is_calendar_name(value: &str) -> bool {
    value.starts_with(char::is_alphabetic)
        && CALENDAR.contains(value)
        && CALENDAR.split(' ').any(|name| value == name || value == head(name, 3))
}

/// Whether a function is named for something that is worked out from any text, so that no table can be all of it.
pub(super) fn names_an_algorithm(name: &str) -> bool {
    const SIGNS: &str = "revers flip crypt cipher caesar rot13 checksum soundex slug capitali syllab vowel \
        palindrom anagram scrabble levenshtein";
    let name = name.to_ascii_lowercase();
    SIGNS.split(' ').any(|sign| name.contains(sign)) || listed("stem hash", &name)
}

/// Whether a variable is named like one of a fixed set: a status, a unit, a kind.
pub(super) fn names_a_kind(name: &str) -> bool {
    const KINDS: &str = "code status kind type level mode port weekday unit format fmt ext extension mime \
        lang language locale country currency method op operator opcode flag option command cmd action event state \
        errno signal scheme protocol encoding algorithm platform os arch role tag category tier plan zone region \
        key field attr property color colour version token keyword";
    let last = name_words(name).last().unwrap_or_default().to_ascii_lowercase();
    name.contains("onth") || listed(KINDS, &last) || listed(KINDS, last.trim_end_matches('s'))
}
