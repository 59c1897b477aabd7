//! Prose as sentences of words, in which paths, flags and names stay whole.

use memchr::memchr_iter;

use crate::strings::listed;

/// A longer run of words is data, not a sentence. Only its start is read.
const MOST_WORDS: usize = 80;
/// A quotation this long is someone else's words, not the name of something.
const QUOTATION_WORDS: usize = 4;

#[derive(Debug, Clone, Default)]
pub(in crate::analysis) struct Word {
    /// In lower case, without apostrophes or the punctuation around it.
    pub text: String,
    /// Whether it is written as the name of something: quoted, or shaped like a path, flag or identifier.
    pub is_name: bool,
    /// Whether it is inside a quotation.
    pub is_quoted: bool,
    /// The punctuation that divides it from the word before: `,`, or `;` for anything stronger.
    pub pause: Option<char>,
    initials: u128,
}

impl Word {
    pub(super) fn new(text: String, is_name: bool, pause: Option<char>) -> Self {
        Self { initials: initials(text.as_bytes()), text, is_name, is_quoted: false, pause }
    }
}

#[derive(Debug, Default)]
pub(in crate::analysis) struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
}

/// The sentences of one line.
pub(in crate::analysis) fn sentences(line: &str) -> impl Iterator<Item = Sentence<'_>> {
    let (mut start, mut quote) = (0, None);
    let mut characters = line.char_indices().peekable();
    std::iter::from_fn(move || {
        while let Some((at, c)) = characters.next() {
            let next = characters.peek().map(|&(_, next)| next);
            match (c, quote) {
                ('`' | '"', None) => quote = Some(c),
                ('“', None) => quote = Some('”'),
                (_, Some(close)) if c == close => quote = None,
                _ => {}
            }
            if next.is_none() || (quote.is_none() && matches!(c, '.' | '!' | '?') && next == Some(' ')) {
                let text = crate::strings::slice(line, start..at + c.len_utf8());
                start = at + c.len_utf8();
                return Some(Sentence::new(text.trim()));
            }
        }
        None
    })
}

impl<'a> Sentence<'a> {
    pub(in crate::analysis) fn new(text: &'a str) -> Self {
        let mut words: Vec<Word> = Vec::with_capacity(MOST_WORDS.min(text.len() / 4));
        let (mut pause, mut open): (_, Option<(usize, bool)>) = (None, None);
        for raw in text.split_inclusive([' ', '\t', '—']).take(MOST_WORDS) {
            // Most words have no punctuation to weigh.
            let bare = raw.strip_suffix(' ').unwrap_or(raw);
            if bare.is_empty() {
                continue;
            } else if bare.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                words.push(Word::new(in_full(bare).to_ascii_lowercase(), is_camel_case(bare), pause.take()));
                continue;
            }
            let is_edge = |c: char| !c.is_alphanumeric() && !"_-/~.@#$".contains(c);
            let inner = raw.trim_start_matches(is_edge);
            let before = raw.strip_suffix(inner).unwrap_or_default();
            let mut core = inner.trim_end_matches(|c| is_edge(c) || c == '.');
            let after = inner.strip_prefix(core).unwrap_or_default();
            // One star before a name is a wildcard. More are emphasis.
            if before.matches('*').count() == 1 && core.starts_with(['.', '_']) {
                core = crate::strings::slice(raw, before.len() - 1..before.len() + core.len());
            }
            if open.is_none() && before.contains(['`', '"', '“', '\'', '‘']) {
                open = Some((words.len(), before.contains('`')));
            }
            let is_mark = matches!(raw.trim(), "✅" | "✓" | "✔" | "✔️");
            if core.bytes().all(|byte| byte == b'-') && !is_mark {
                pause = pause.or((open.is_none() && !core.is_empty()).then_some(';'));
            } else {
                let core = if is_mark { "✓" } else { in_full(core) };
                let text = core.replace(['\'', '’'], "").to_lowercase();
                let pause = pause.take().or(before.contains('(').then_some(','));
                words.push(Word::new(text, looks_like_name(core), pause));
            }
            if let Some((first, is_code)) = open.filter(|_| after.contains(['`', '"', '”', '\'', '’'])) {
                let is_quotation = !is_code && words.len().saturating_sub(first) >= QUOTATION_WORDS;
                for word in words.iter_mut().skip(first) {
                    (word.is_name, word.is_quoted) = (true, is_quotation);
                }
                open = None;
            }
            let ending = if core.is_empty() { raw } else { after };
            if open.is_none() && ending.contains([';', ':', '—', '–']) {
                pause = Some(';');
            } else if open.is_none() && ending.contains([',', ')']) {
                pause = Some(',');
            }
        }
        // A quotation may run on past the end of the line.
        for word in words.iter_mut().skip(open.map_or(usize::MAX, |(first, _)| first)) {
            word.is_quoted = true;
        }
        Self { text, words }
    }

    pub(in crate::analysis) fn is_question(&self) -> bool {
        self.text.trim_end_matches(['*', ')', '"']).ends_with('?')
    }
}

fn in_full(word: &str) -> &str {
    match word {
        "u" => "you",
        "w/" => "with",
        "w/o" => "without",
        "pls" | "plz" | "Pls" | "Plz" => "please",
        "tho" => "though",
        _ => word,
    }
}

fn is_camel_case(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

fn looks_like_name(word: &str) -> bool {
    (is_camel_case(word) || word.starts_with(['-', '@']) || word.contains(['_', '/', '.', '\\']))
        && !listed("e.g i.e and/or", word)
}

/// Looking for phrases in a run of words. `|` separates the phrases, and `word*` is any word that starts so.
/// Except in `ending`, `~` is a few words or none.
pub(in crate::analysis) trait Phrases {
    /// The length of the first phrase that the words start with.
    fn opening(&self, phrases: &str) -> Option<usize>;
    /// The length of each phrase that the words end with.
    fn endings(&self, phrases: &str) -> impl Iterator<Item = usize>;
    /// Where the earliest phrase starts.
    fn place(&self, phrases: &str) -> Option<usize>;

    fn ending(&self, phrases: &str) -> Option<usize> {
        self.endings(phrases).next()
    }

    fn says(&self, phrases: &str) -> bool {
        self.place(phrases).is_some()
    }
}

impl Phrases for [Word] {
    fn opening(&self, phrases: &str) -> Option<usize> {
        let list = phrases.as_bytes();
        let initials = memchr_iter(*self.first()?.text.as_bytes().first()?, list);
        initials.filter(|&at| at == 0 || list[at - 1] == b'|').find_map(|at| length(self, &list[at..]))
    }

    fn endings(&self, phrases: &str) -> impl Iterator<Item = usize> {
        let last = self.last().and_then(|word| word.text.as_bytes().last());
        let may_end = move |phrase: &&[u8]| phrase.ends_with(b"*") || phrase.last() == last;
        each(if self.is_empty() { "" } else { phrases }).filter(may_end).filter_map(|phrase| {
            let count = phrase.iter().filter(|&&byte| byte == b' ').count() + 1;
            length(&self[self.len().checked_sub(count)?..], phrase)
        })
    }

    fn place(&self, phrases: &str) -> Option<usize> {
        let present = self.iter().fold(0, |present, word| present | word.initials);
        let place = |phrase: &[u8]| {
            let wanted = initials(phrase) & present;
            let words = if wanted == 0 { &[] } else { self };
            (0..words.len())
                .find(|&at| words[at].initials & wanted != 0 && length(&words[at..], phrase).is_some())
        };
        each(phrases).filter_map(place).min()
    }
}

fn each(phrases: &str) -> impl Iterator<Item = &[u8]> {
    let (list, mut start) = (phrases.as_bytes(), 0);
    memchr_iter(b'|', list)
        .chain([list.len()])
        .map(move |end| &list[std::mem::replace(&mut start, end + 1)..end])
}

/// One bit for the first two letters of a word or phrase. It rules out nearly every phrase in a list.
#[inline]
fn initials(text: &[u8]) -> u128 {
    match *text {
        [] | [_, b'*', ..] => u128::MAX,
        [first] | [first, b' ', ..] => 1 << (first % 128),
        [first, second, ..] => 1 << (first.wrapping_mul(29).wrapping_add(second) % 128),
    }
}

/// How many of the words the list's first phrase takes. The recursion is as deep as the phrase has gaps.
fn length(words: &[Word], mut phrase: &[u8]) -> Option<usize> {
    const GAP: usize = 4;
    for (at, word) in words.iter().enumerate() {
        if let [b'~', b' ', rest @ ..] = phrase {
            return (at..=at + GAP).find_map(|at| Some(at + length(words.get(at..)?, rest)?));
        }
        let is_letter = |byte: u8| !matches!(byte, b' ' | b'|' | b'*');
        let same = word.text.bytes().zip(phrase).take_while(|&(a, &b)| a == b && is_letter(a)).count();
        let rest = match &phrase[same..] {
            [b'*', rest @ ..] => rest,
            rest if same == word.text.len() => rest,
            _ => return None,
        };
        match rest {
            [] | [b'|', ..] => return Some(at + 1),
            [b' ', rest @ ..] => phrase = rest,
            _ => return None,
        }
    }
    None
}

/// The lines that are the writer's own prose: no fenced or indented code, quoted lines or tagged blocks.
pub(in crate::analysis) fn own_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut closer: Option<String> = None;
    text.lines().filter(move |&line| {
        let trimmed = line.trim_start();
        if closer.is_some() {
            closer.take_if(|close| trimmed.contains(&**close));
            return false;
        }
        let tag = trimmed.strip_prefix('<').and_then(|rest| rest.split(['>', ' ']).next());
        closer = match tag {
            _ if trimmed.matches("```").count() == 1 => Some("```".to_owned()),
            _ if trimmed.starts_with("~~~") => Some("~~~".to_owned()),
            Some(name) if name.starts_with("!--") => Some("-->".to_owned()),
            // Hosts wrap the user's own words in these.
            Some(name) if !listed("user_query user_request user_message task command-args", name) => {
                Some(format!("</{name}>")).filter(|_| !name.starts_with('/'))
            }
            _ => None,
        };
        let is_tagged = closer.as_ref().is_some_and(|close| close.ends_with('>'));
        closer.take_if(|close| is_tagged && trimmed.contains(&**close));
        let is_list_item =
            trimmed.starts_with(['-', '*']) || trimmed.starts_with(|c: char| c.is_ascii_digit());
        let is_code = (line.starts_with("    ") || line.starts_with('\t')) && !is_list_item;
        !(is_tagged
            || is_code
            || trimmed.starts_with(['>', '+'])
            || ["//", "```", "~~~"].iter().any(|mark| trimmed.starts_with(mark)))
    })
}
