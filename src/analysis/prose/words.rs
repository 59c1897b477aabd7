//! Prose as sentences of words, in which paths, flags, names and quotations stay whole.

use std::borrow::Cow;
use std::ops::Range;

use super::Phrases;
use super::class::{CODE, Class, DEED, DO, ERRAND, FILLER, IDIOM, NAME, NUMBER, OWNER, QUOTATION};
use super::lexicon::classify;
use crate::strings::{head, listed, slice, tail};

/// A longer run of words is data, not a sentence. Only its start is read.
const MOST_WORDS: usize = 100;
/// A quotation this long is more than the name of something.
const QUOTATION_WORDS: usize = 4;
/// How far an apostrophe's partner is looked for.
const SINGLE_QUOTE_BYTES: usize = 120;
/// Set phrases that are fillers, whatever their words are apart.
const IDIOMS: &str = "go ahead and|go ahead|go and|try and|feel free to|remember to|be sure to|make sure to|make sure|\
    do not forget to|do not hesitate to|do not be afraid to|for now|for today|this once|for once|this time|in that case|\
    on second thought*|never mind|changed my mind|whatever you do|under any circumstances|at this point|\
    in the meantime|for the time being|for the moment|as well|no worries|in any way|for any reason|at all|from scratch|for good|from here on|by hand|for me";

#[derive(Debug, Clone)]
pub(in crate::analysis) struct Word<'a> {
    /// In lower case, without the punctuation around it. A contraction is two words: `do`, `not`.
    pub text: Cow<'a, str>,
    pub class: Class,
    /// What divides it from the word before.
    pub pause: Pause,
    /// Where it is in its sentence's text.
    span: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::analysis) enum Pause {
    None,
    Comma,
    /// An opening bracket.
    Aside,
    /// A semicolon, a dash, or the bar of a table.
    Stop,
    Colon,
}

impl Word<'_> {
    pub(in crate::analysis) fn is(&self, class: Class) -> bool {
        self.class & class != 0
    }

    /// Whether it is in a space-separated list.
    pub(in crate::analysis) fn is_in(&self, list: &str) -> bool {
        listed(list, &self.text)
    }

    pub(in crate::analysis) fn follows_pause(&self) -> bool {
        self.pause != Pause::None
    }
}

#[derive(Debug, Default, Clone)]
pub(in crate::analysis) struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
    /// The classes of all its words.
    classes: Class,
}

/// The sentences of one line, which may be wrapped.
pub(in crate::analysis) fn sentences(mut line: &str) -> impl Iterator<Item = Sentence<'_>> {
    std::iter::from_fn(move || {
        line = line.trim();
        let sentence = Some(line).filter(|line| !line.is_empty()).map(|line| Sentence::read(line, true))?;
        line = tail(line, sentence.text.len());
        Some(sentence)
    })
}

impl<'a> Sentence<'a> {
    /// All of a text as one sentence.
    pub(in crate::analysis) fn new(text: &'a str) -> Self {
        Self::read(text, false)
    }

    pub(in crate::analysis) fn has(&self, class: Class) -> bool {
        self.classes & class != 0
    }

    pub(in crate::analysis) fn is_question(&self) -> bool {
        self.text.trim_end_matches(['*', ')', '"', '!']).ends_with('?')
    }

    /// Some of its words as they were written, without any quotation marks around them.
    pub(in crate::analysis) fn written(&self, words: &[Word<'_>]) -> &'a str {
        words
            .first()
            .zip(words.last())
            .map_or("", |(first, last)| slice(self.text, first.span.start..last.span.end))
    }

    fn read(text: &'a str, ends_at_stop: bool) -> Self {
        let words = Vec::with_capacity((text.len() / 4).min(20));
        let (mut sentence, mut at, mut pause) = (Self { text, words, classes: 0 }, 0, Pause::None);
        let bytes = text.as_bytes();
        while let Some(&byte) = bytes.get(at) {
            // Most words are plain, with no punctuation to weigh.
            let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
            if end > at && bytes.get(end).is_none_or(|&next| next == b' ') {
                sentence.push_plain(slice(text, at..end).into(), at..end, &mut pause);
                at = end + 1;
                continue;
            } else if byte == b' ' {
                at += 1;
                continue;
            }
            let rest = tail(text, at);
            let Some(c) = rest.chars().next() else { break };
            let mut length = c.len_utf8();
            match c {
                ',' | ')' => pause = pause.max(Pause::Comma),
                '(' => pause = pause.max(Pause::Aside),
                ';' | '—' | '–' | '|' | '→' => pause = pause.max(Pause::Stop),
                ':' => pause = Pause::Colon,
                '✅' | '✓' | '✔' => sentence.push_plain("✓".into(), at..at + length, &mut pause),
                '👍' => sentence.push_plain("yes".into(), at..at + length, &mut pause),
                '❌' | '✗' | '✘' => sentence.push_plain("failed".into(), at..at + length, &mut pause),
                '\u{1F300}'..='\u{1FAFF}' => pause = pause.max(Pause::Stop),
                '&' if bytes.get(at + 1) == Some(&b' ') && at > 0 && bytes[at - 1] == b' ' => {
                    sentence.push_plain("and".into(), at..at + length, &mut pause)
                }
                '`' | '"' | '“' | '\'' | '‘' => length = sentence.push_quoted(c, at, &mut pause),
                _ if is_inner(c) || c == '*' && tail(rest, 1).starts_with(['.', '_']) => {
                    length = sentence.push_token(at, &mut pause);
                }
                _ => {}
            }
            at += length;
            let taken = head(text, at);
            let is_stop = taken.trim_end_matches(['"', '”']).ends_with(['.', '!', '?'])
                && bytes.get(at) == Some(&b' ')
                && ![" e.g.", "(e.g.", " i.e.", "(i.e.", " vs."].iter().any(|short| taken.ends_with(short));
            if is_stop && ends_at_stop {
                sentence.text = taken;
                break;
            }
        }
        sentence
    }

    /// Adds what the quotation mark at `at` opens, and gives its length.
    fn push_quoted(&mut self, mark: char, at: usize, pause: &mut Pause) -> usize {
        let start = at + mark.len_utf8();
        let rest = tail(self.text, start);
        let closing = match mark {
            '`' => rest.match_indices('`').next(),
            // A quotation may run on past the end of the line.
            '"' | '“' => rest.match_indices(['"', '”']).next().or(Some((rest.len(), ""))),
            _ => head(rest, SINGLE_QUOTE_BYTES)
                .match_indices(['\'', '’'])
                .find(|(end, close)| !tail(rest, end + close.len()).starts_with(char::is_alphanumeric)),
        };
        let is_opening = mark == '`' || !head(self.text, at).ends_with(char::is_alphanumeric);
        let Some((end, close)) = closing.filter(|_| is_opening) else { return mark.len_utf8() };
        let inner = head(rest, end);
        let is_long = mark != '`' && inner.split(' ').nth(QUOTATION_WORDS - 1).is_some();
        let owner = ["'s", "’s"].into_iter().find(|owner| tail(rest, end + close.len()).starts_with(owner));
        let class = NAME | when(mark == '`', CODE) | when(is_long, QUOTATION) | when(owner.is_some(), OWNER);
        if !inner.trim().is_empty() {
            self.push(lower(inner.trim().trim_end_matches("()")), class, start..start + end, pause);
        }
        mark.len_utf8() + end + close.len() + owner.map_or(0, str::len)
    }

    /// Adds the word at `at`, and gives its length.
    fn push_token(&mut self, at: usize, pause: &mut Pause) -> usize {
        let rest = tail(self.text, at);
        let token = rest.split([' ', '\t', '\n', '\r', '—', ',', ';', '`', '"']).next().unwrap_or_default();
        let is_pattern = token.ends_with("_*") || token.ends_with("/*");
        let core = token.trim_end_matches(|c| c == '.' || !(is_inner(c) || is_pattern));
        if core.bytes().all(|byte| matches!(byte, b'-' | b'#')) {
            *pause = (*pause).max(if token.starts_with("..") { Pause::Comma } else { Pause::Stop });
            return token.len();
        }
        let (stem, ending) = core.rsplit_once(['\'', '’']).unwrap_or((core, ""));
        let (text, span) = (lower(stem), at..at + core.len());
        let is_number = text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
        let is_name = (is_camel_case(stem)
            || stem.starts_with(['-', '@', '#'])
            || stem.contains(['_', '/', '.', '\\', ':', '=']))
            && !listed("e.g i.e and/or w/ w/o", &text);
        if is_number {
            self.push(text, NUMBER, span, pause);
        } else if is_name {
            self.push(text, NAME | when(ending == "s", OWNER), span, pause);
        } else if ending.is_empty() {
            self.push_plain(text, span, pause);
        } else {
            let ending = lower(ending);
            let joined = format!("{text}{ending}");
            let second = match &*ending {
                "ll" => Some("will"),
                "d" => Some("would"),
                "re" => Some("are"),
                "s" if listed("it that there what here", &text) => Some("is"),
                _ => None,
            };
            if let Some(second) = second {
                self.push_plain(text, span.clone(), pause);
                self.push_plain(second.into(), span, pause);
            } else if ending == "s" && text != "let" {
                let class = classify(&text) | OWNER;
                self.push(text, class, span, pause);
            } else {
                self.push_plain(joined.into(), span, pause);
            }
        }
        core.len() + if tail(rest, core.len()).starts_with("()") { 2 } else { 0 }
    }

    fn push_plain(&mut self, text: Cow<'a, str>, span: Range<usize>, pause: &mut Pause) {
        let Some((first, second)) = in_full(&text) else {
            let class = classify(&text);
            return self.push(text, class, span, pause);
        };
        for word in [first, second].into_iter().filter(|word| !word.is_empty()) {
            self.push(word.into(), classify(word), span.clone(), pause);
        }
    }

    fn push(&mut self, text: Cow<'a, str>, class: Class, span: Range<usize>, pause: &mut Pause) {
        if self.words.len() >= MOST_WORDS {
            return;
        }
        let mut pause = std::mem::replace(pause, Pause::None);
        // A setting and its value are one phrase: "continue-on-error: true".
        if pause == Pause::Colon && (class & NUMBER != 0 || listed("true false", &text)) {
            pause = Pause::None;
        }
        self.classes |= class;
        self.words.push(Word {
            text,
            class,
            pause: if self.words.is_empty() { Pause::None } else { pause },
            span,
        });
        // "After that run the tests", but not "after that test runs".
        if let [after, that, _] = &mut self.words[..]
            && after.text == "after"
            && that.text == "that"
            && class & (DEED | ERRAND | DO) != 0
        {
            (after.class, that.class) = (FILLER, FILLER);
        }
        if class & IDIOM != 0
            && let Some(length) = self.words.ending(IDIOMS)
        {
            self.words.iter_mut().rev().take(length).for_each(|word| word.class = FILLER);
        }
    }
}

fn when(condition: bool, class: Class) -> Class {
    if condition { class } else { 0 }
}

fn is_inner(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '/' | '~' | '.' | '@' | '#' | '$')
}

fn lower(text: &str) -> Cow<'_, str> {
    if text.chars().any(char::is_uppercase) { text.to_lowercase().into() } else { text.into() }
}

fn is_camel_case(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

/// What a contraction without its apostrophe, or a shorthand, stands for.
fn in_full(word: &str) -> Option<(&'static str, &'static str)> {
    Some(match word {
        "dont" => ("do", "not"),
        "doesnt" => ("does", "not"),
        "didnt" => ("did", "not"),
        "cant" | "cannot" => ("can", "not"),
        "couldnt" => ("could", "not"),
        "wont" => ("will", "not"),
        "wouldnt" => ("would", "not"),
        "shouldnt" => ("should", "not"),
        "mustnt" => ("must", "not"),
        "neednt" => ("need", "not"),
        "isnt" => ("is", "not"),
        "arent" => ("are", "not"),
        "wasnt" => ("was", "not"),
        "werent" => ("were", "not"),
        "hasnt" => ("has", "not"),
        "havent" => ("have", "not"),
        "hadnt" => ("had", "not"),
        "im" => ("i", "am"),
        "ive" => ("i", "have"),
        "weve" => ("we", "have"),
        "youve" => ("you", "have"),
        "youre" => ("you", "are"),
        "youll" => ("you", "will"),
        "theyre" => ("they", "are"),
        "thats" => ("that", "is"),
        "theres" => ("there", "is"),
        "u" => ("you", ""),
        "ur" => ("your", ""),
        "em" => ("them", ""),
        "w/" => ("with", ""),
        "w/o" => ("without", ""),
        "pls" | "plz" => ("please", ""),
        "tho" => ("though", ""),
        "n" => ("and", ""),
        "b4" => ("before", ""),
        "abt" => ("about", ""),
        "dnt" => ("do", "not"),
        _ => return None,
    })
}
