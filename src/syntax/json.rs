//! Checks and mends JSON text, before a parser is given it.

use crate::strings::{slice, tail};
use crate::{Error, limits};

/// Refuses JSON that would take far more stack or memory to hold than its size suggests.
pub(crate) fn check_shape(text: &str) -> Result<(), Error> {
    let bytes = text.as_bytes();
    let few_brackets = memchr::memchr2_iter(b'[', b'{', bytes).nth(limits::JSON_DEPTH.most).is_none();
    if few_brackets && memchr::memchr_iter(b',', bytes).count() < limits::JSON_VALUES.most / 2 {
        return Ok(());
    }
    let (mut depth, mut values, mut at) = (0_usize, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'"' => at = string_end(bytes, at),
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
        limits::JSON_DEPTH.check(depth)?;
        limits::JSON_VALUES.check(values)?;
    }
    Ok(())
}

/// The offset after the quote that closes the string in which `at` lies.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

/// JavaScript hosts escape half a character where they cut a string. Rust strings cannot hold one.
pub(crate) fn mend_surrogates(text: &str) -> String {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut copied, mut at) = (String::with_capacity(text.len()), 0, 0);
    while let Some(found) = text.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        match (unit(at), unit(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 12,
            (Some(0xD800..=0xDFFF), _) => {
                mended.push_str(slice(text, copied..at));
                mended.push(char::REPLACEMENT_CHARACTER);
                at += 6;
                copied = at;
            }
            _ => at += 2,
        }
    }
    mended + tail(text, copied)
}

/// The text with what Python and JavaScript write, but JSON forbids, replaced: `NaN`, `Infinity` and half a
/// surrogate pair. `None` if it has none of them.
pub(crate) fn repaired(text: &str) -> Option<String> {
    let (mut out, mut copied, mut at, mut quoted) = (String::new(), 0, 0, false);
    while let Some(&byte) = text.as_bytes().get(at) {
        let is_here = |word: &&str| tail(text, at).starts_with(*word);
        match byte {
            b'"' => quoted = !quoted,
            b'\\' => at += 1,
            b'N' | b'I' | b'-' if !quoted => {
                if let Some(word) = ["NaN", "Infinity", "-Infinity"].into_iter().find(is_here) {
                    out.extend([slice(text, copied..at), "null"]);
                    copied = at + word.len();
                    at = copied - 1;
                }
            }
            _ => {}
        }
        at += 1;
    }
    Some(mend_surrogates(&(out + tail(text, copied)))).filter(|repaired| repaired != text)
}
