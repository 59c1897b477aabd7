//! English sentences, and phrases in them, matched without compiling anything.

use crate::strings::listed;

/// How many words a `~` in a phrase may stand for.
const GAP: usize = 4;
/// How far before a phrase a negation still governs it.
const NEGATION_REACH: usize = 5;
/// A longer run of words is data, not a sentence. Only its start is read.
const MOST_WORDS: usize = 120;

/// A sentence and its words, in lower case and without apostrophes.
#[derive(Debug, Default)]
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    words: Vec<String>,
    /// For each word, the place of the first word of its clause.
    clause_starts: Vec<usize>,
    /// A bit for the first two letters of each word, which rules most phrases out at once.
    openings: [u64; 16],
}

/// The sentences of a text, leaving out fenced code and quoted lines.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = Sentence<'_>> {
    text.split("```")
        .step_by(2)
        .flat_map(str::lines)
        .filter(|line| !line.trim_start().starts_with('>'))
        .flat_map(|line| line.split_inclusive(['!', '?']))
        .flat_map(|part| part.split_inclusive(". "))
        .filter(|part| !part.trim().is_empty())
        .map(Sentence::new)
}

impl<'a> Sentence<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut sentence = Self { text: text.trim(), ..Self::default() };
        let is_apostrophe = |c: char| matches!(c, '\'' | '’');
        for clause in text.split([',', ';', ':', '—', '.']) {
            let start = sentence.words.len();
            let words = clause.split(|c: char| !c.is_alphanumeric() && !is_apostrophe(c));
            for word in words.filter(|word| !word.is_empty()).take(MOST_WORDS - start) {
                let word = word.replace(is_apostrophe, "").to_ascii_lowercase();
                let bit = opening(&word);
                sentence.openings[bit / 64] |= 1 << (bit % 64);
                sentence.words.push(word);
                sentence.clause_starts.push(start);
            }
        }
        sentence
    }

    /// Whether it holds one of the phrases, which `|` separates. In a phrase, `word*` is any word that starts so,
    /// and `~` is a few words or none.
    pub(super) fn says(&self, phrases: &str) -> bool {
        self.places(phrases).next().is_some()
    }

    /// Whether it holds one of the phrases with no negation before it in its clause.
    pub(super) fn affirms(&self, phrases: &str) -> bool {
        const NEGATIONS: &str = "not dont never no nor wont shouldnt mustnt cannot cant isnt avoid without";
        self.places(phrases).any(|place| {
            let from = place.saturating_sub(NEGATION_REACH).max(self.clause_starts[place]);
            !self.words[from..place].iter().any(|word| listed(NEGATIONS, word))
        })
    }

    fn places(&self, phrases: &str) -> impl Iterator<Item = usize> {
        let may_hold = |phrase: &&str| {
            phrase.split(' ').filter(|&part| part != "~").all(|part| {
                let bit = opening(part);
                self.openings[bit / 64] & (1 << (bit % 64)) != 0
            })
        };
        phrases.split('|').filter(may_hold).flat_map(move |phrase| {
            (0..self.words.len()).filter(move |&place| starts_with(&self.words[place..], phrase))
        })
    }
}

fn opening(word: &str) -> usize {
    let letter = |place| usize::from(word.as_bytes().get(place).map_or(0, |byte| byte % 32));
    letter(0) * 32 + letter(1)
}

/// The recursion is as deep as the phrase is long.
fn starts_with(words: &[String], phrase: &str) -> bool {
    let (part, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    match (part, words) {
        ("", _) => true,
        ("~", _) => (0..=GAP.min(words.len())).any(|skipped| starts_with(&words[skipped..], rest)),
        (_, [word, others @ ..]) => {
            part.strip_suffix('*').map_or(word == part, |stem| word.starts_with(stem))
                && starts_with(others, rest)
        }
        (_, []) => false,
    }
}
