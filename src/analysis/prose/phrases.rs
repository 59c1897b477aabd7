//! Lists of phrases. Searching one is slow beside [`Phrases::has`], so a class should come first.

use memchr::memchr_iter;

use super::Word;
use super::class::Class;

/// Looking for phrases in a run of words. `|` separates the phrases, and `word*` is any word that starts so.
/// Except in `ending`, `~` is a few words or none.
pub(in crate::analysis) trait Phrases {
    /// The length of the first phrase that the words start with.
    fn opening(&self, phrases: &str) -> Option<usize>;
    /// The length of the first phrase that the words end with.
    fn ending(&self, phrases: &str) -> Option<usize>;
    /// Where the earliest phrase starts.
    fn place(&self, phrases: &str) -> Option<usize>;

    /// Whether any word is of one of these classes.
    fn has(&self, class: Class) -> bool;

    fn says(&self, phrases: &str) -> bool {
        self.place(phrases).is_some()
    }
}

impl Phrases for [Word<'_>] {
    fn opening(&self, phrases: &str) -> Option<usize> {
        let list = phrases.as_bytes();
        let initials = memchr_iter(*self.first()?.text.as_bytes().first()?, list);
        initials.filter(|&at| at == 0 || list[at - 1] == b'|').find_map(|at| length(self, &list[at..]))
    }

    fn ending(&self, phrases: &str) -> Option<usize> {
        let last = self.last()?.text.as_bytes().last();
        let may_end = |phrase: &&[u8]| phrase.ends_with(b"*") || phrase.last() == last;
        phrases.as_bytes().split(|&byte| byte == b'|').filter(may_end).find_map(|phrase| {
            let count = phrase.iter().filter(|&&byte| byte == b' ').count() + 1;
            length(&self[self.len().checked_sub(count)?..], phrase)
        })
    }

    fn place(&self, phrases: &str) -> Option<usize> {
        let present = self.iter().fold(0, |present, word| present | initials(word.text.as_bytes()));
        let (mut rest, mut earliest) = (phrases.as_bytes(), None);
        while present != 0 && !rest.is_empty() {
            if initials(rest) & present != 0 {
                let is_here = |&at: &usize| {
                    self[at].text.as_bytes().first() == rest.first() && length(&self[at..], rest).is_some()
                };
                earliest = (0..earliest.unwrap_or(self.len())).find(is_here).or(earliest);
            }
            rest = rest.iter().position(|&byte| byte == b'|').map_or(&[], |end| &rest[end + 1..]);
        }
        earliest
    }

    fn has(&self, class: Class) -> bool {
        self.iter().any(|word| word.is(class))
    }
}

/// One bit for the first two letters of a word or phrase. It rules out nearly every phrase in a list.
fn initials(text: &[u8]) -> u128 {
    match *text {
        [] => 0,
        [_, b'*', ..] => u128::MAX,
        [first] | [first, b' ' | b'|', ..] => 1 << (first % 128),
        [first, second, ..] => 1 << (first.wrapping_mul(29).wrapping_add(second) % 128),
    }
}

/// How many of the words the list's first phrase takes. The recursion is as deep as the phrase has gaps.
fn length(words: &[Word<'_>], mut phrase: &[u8]) -> Option<usize> {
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
