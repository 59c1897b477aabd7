//! English text as sentences of classed words, and ways to look for phrases in them. All that reads prose starts here.

pub(super) mod class;
mod lexicon;
mod lines;
mod phrases;
mod words;
mod wrapping;

pub(super) use lines::{Line, lines, own_sentences};
pub(crate) use lines::{ending, legible};
pub(super) use phrases::Phrases;
pub(super) use words::{Pause, Sentence, Word, sentences};
