//! Small string helpers that cannot panic.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Many words, to be looked up. Its hasher needs no random seed.
pub(crate) type WordSet<'a> = HashSet<&'a str, foldhash::fast::FixedState>;

/// Values by their names. It costs next to nothing while it is empty, as most are.
pub(crate) type NameMap<N, T> = HashMap<N, T, foldhash::fast::FixedState>;

const EXCERPT_BYTES: usize = 200;

/// `text[range]`, or nothing if the range is not on character boundaries.
pub(crate) fn slice(text: &str, range: Range<usize>) -> &str {
    text.get(range).unwrap_or_default()
}

/// `text[start..]`, or nothing if that is not on a character boundary.
pub(crate) fn tail(text: &str, start: usize) -> &str {
    text.get(start..).unwrap_or_default()
}

/// At most the first `bytes` bytes of `text`, cut at a character boundary.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    if bytes >= text.len() {
        return text;
    }
    (0..=bytes).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Without the escape sequences that colour a terminal's text.
pub(crate) fn without_colour(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('\x1b') else { return text.into() };
    let plain = rest
        .split('\x1b')
        .map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    std::iter::once(start).chain(plain).collect::<String>().into()
}

/// Windows editors start a file with a byte-order mark.
pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}')
}

pub(crate) fn bytes_without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// Whether `word` is in a space-separated list. One string costs the loader less than a slice of them.
pub(crate) fn listed(list: &str, word: &str) -> bool {
    const SHORT: usize = 24;
    // Most words are in no list, and the vectorised search says so soonest.
    !word.is_empty()
        && (list.len() < SHORT || list.contains(word))
        && list.as_bytes().split(|&byte| byte == b' ').any(|item| item == word.as_bytes())
}

/// Where the run of bytes that belong, from `at` on, ends. Most end within eight bytes, and finding where without a
/// branch spares one that is hard to predict.
#[inline(always)]
pub(crate) fn short_run_end(bytes: &[u8], mut at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<8>) {
        let others = chunk.iter().rev().fold(0_u32, |others, &byte| others << 1 | u32::from(!belongs(byte)));
        if others != 0 {
            return at + others.trailing_zeros() as usize;
        }
        at += 8;
    }
    at + bytes.get(at..).unwrap_or_default().iter().take_while(|&&byte| belongs(byte)).count()
}

/// `text.split_inclusive('\n')`, but several times as quick.
pub(crate) fn lines_with_ends(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]);
    ends.map(move |end| slice(text, std::mem::replace(&mut start, end)..end)).filter(|line| !line.is_empty())
}

/// Whether `text` has `name`, and not merely a longer name with that in it.
pub(crate) fn mentions(text: &str, name: &str) -> bool {
    let is_word =
        |at: usize| text.as_bytes().get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    memchr::memmem::find_iter(text.as_bytes(), name)
        .any(|at| !is_word(at.wrapping_sub(1)) && !is_word(at + name.len()))
}

/// The runs of letters and digits.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of a name in any case: `XCTAssertEqual`, `assert_equal`. All that is not ASCII counts as a letter.
pub(crate) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    let bytes = name.as_bytes();
    let is = move |at: usize, test: fn(&u8) -> bool| bytes.get(at).is_some_and(test);
    let is_inner = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let mut start = 0;
    (1..=bytes.len())
        .filter(move |&at| {
            !is(at, is_inner)
                || !is(at - 1, is_inner)
                || (is(at, u8::is_ascii_uppercase)
                    && (!is(at - 1, u8::is_ascii_uppercase) || is(at + 1, u8::is_ascii_lowercase)))
        })
        .map(move |end| slice(name, std::mem::replace(&mut start, end)..end))
        .filter(|word| word.starts_with(char::is_alphanumeric))
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', head(text, offset).as_bytes()).count() + 1
}

/// Agent-written text as one short line with no control characters, safe to show in a terminal or a message.
pub(crate) fn excerpt(text: &str) -> String {
    into_excerpt(head(text.trim(), EXCERPT_BYTES + char::MAX.len_utf8()).to_owned())
}

/// [`excerpt`], in the string's own memory where it is plain already.
pub(crate) fn into_excerpt(text: String) -> String {
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
    if is_plain && text.len() <= EXCERPT_BYTES {
        return text;
    }
    let kept = head(&text, EXCERPT_BYTES);
    kept.chars().map(printable).chain((kept.len() < text.len()).then_some('…')).collect()
}

/// The whole of such text on one line, where an [`excerpt`] would be too short.
#[cfg(feature = "cli")]
pub(crate) fn on_one_line(text: &str) -> String {
    text.chars().map(printable).collect()
}

fn printable(c: char) -> char {
    match c {
        '\u{FDD0}'..='\u{FDEF}' => '…',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => ' ',
        _ if c.is_control() => ' ',
        _ => c,
    }
}

/// The host in a URL, or in `user@host:path`.
pub(crate) fn url_host(url: &str) -> &str {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority.rsplit('@').next().unwrap_or_default();
    match host.strip_prefix('[') {
        Some(address) => address.split(']').next().unwrap_or_default(),
        None => host.split(':').next().unwrap_or_default(),
    }
}

pub(crate) fn is_local_host(host: &str) -> bool {
    let is_loopback = host
        .parse::<std::net::IpAddr>()
        .is_ok_and(|address| address.is_loopback() || address.is_unspecified());
    is_loopback || host.is_empty() || host.eq_ignore_ascii_case("localhost") || host.ends_with(".localhost")
}

/// The SHA-256 of `bytes`, in lower-case hexadecimal.
pub(crate) fn sha256_hex(bytes: &[u8]) -> String {
    use sha2::Digest;
    hex(&sha2::Sha256::digest(bytes))
}

/// `bytes` in lower-case hexadecimal.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

/// Resolves C-style backslash escapes, as `$'…'`, `printf` and `echo -e` do. Unknown ones stay as they are.
pub(crate) fn unescape(text: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('\\') {
        out.push_str(before);
        let coded = |skip: usize, most: usize, radix: u32| {
            let digits = tail(after, skip).chars().take(most).take_while(|c| c.is_digit(radix)).count();
            let code = u32::from_str_radix(slice(after, skip..skip + digits), radix).ok()?;
            Some((char::from_u32(code)?, skip + digits))
        };
        let escape = match after.bytes().next() {
            Some(b'n') => Some(('\n', 1)),
            Some(b't') => Some(('\t', 1)),
            Some(b'r') => Some(('\r', 1)),
            Some(b'e' | b'E') => Some(('\x1b', 1)),
            Some(byte @ (b'\\' | b'\'' | b'"')) => Some((char::from(byte), 1)),
            Some(b'x') => coded(1, 2, 16),
            Some(b'u') => coded(1, 4, 16),
            Some(b'0'..=b'7') => coded(0, 3, 8),
            _ => None,
        };
        let (c, used) = escape.unwrap_or(('\\', 0));
        out.push(c);
        rest = tail(after, used);
    }
    out + rest
}
