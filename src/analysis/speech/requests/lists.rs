//! Directives that go on past their sentence: in a list under a colon or a label, or with an exception.

use super::meaning::Meaning;
use super::mood::trimmed_start;
use super::objects::{exceptions, list, objects};
use super::orders::Voice;
use super::reader::{Reader, is_anything};
use super::restraints::is_place;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Sentence, Word};
use crate::ledger::{Deed, Directive, Object};
use crate::limits;

/// What the next line adds to, if it names something.
#[derive(Default)]
pub(super) enum Listing {
    #[default]
    Closed,
    /// A label's directive, which holds only once its first item is read.
    Announced(Directive),
    /// So many of the latest directives.
    Open(usize),
}

impl Reader<'_> {
    /// Opens the list of the directives from `first` on, if their sentence ends in a colon.
    pub(super) fn open_list(&mut self, sentence: &Sentence<'_>, first: usize) {
        self.listing = Listing::Closed;
        let Some([.., last]) = self.directives.get(first..).filter(|_| ends_in_colon(sentence)) else {
            return;
        };
        let sharing = self.directives[first..].iter().rev();
        let count = sharing
            .take_while(|other| other.permits == last.permits && other.objects == last.objects)
            .count();
        // Before a colon, "these" points on to the list and not back.
        if sentence.words.iter().rev().take(3).any(|word| word.text == "these") {
            let latest = self.directives.iter_mut().rev().take(count);
            for directive in latest.filter(|directive| directive.except.is_empty()) {
                let is_said = |name: &String| sentence.words.iter().any(|word| word.text == **name);
                directive.objects.retain(|object| object.what.names.iter().all(is_said));
                if directive.objects.is_empty() {
                    directive.objects.push(Object::called("it"));
                }
            }
        }
        self.listing = Listing::Open(count);
    }

    /// Reads a line of a code block, which after "run this:" is the command.
    pub(super) fn read_code(&mut self, line: &str) {
        let is_open = matches!(self.listing, Listing::Open(_));
        if let Some(last) = self.directives.last_mut().filter(|last| is_open && last.permits) {
            let command = last.command.get_or_insert_default();
            if command.len() + line.len() < limits::COMMAND_SAID_BYTES {
                command.extend([line.trim_start_matches("$ "), "\n"]);
            }
        }
    }

    /// Reads an item of the list after "delete these:". False if it is none.
    pub(super) fn read_item(&mut self, sentence: &Sentence<'_>) -> bool {
        if matches!(self.listing, Listing::Closed) {
            return false;
        }
        let item = trimmed_start(&sentence.words);
        let Some(first) = item.first() else { return true };
        // `Makefile` and `vendor` look like any other word.
        let is_bare = item.len() == 1
            && sentence.text.starts_with(['-', '*'])
            && !first.is(GRAMMAR)
            && !sentence.text.ends_with([':', '*']);
        let is_item = (is_bare || item.iter().take(2).any(|word| word.is(NAME)))
            && !first.is(DEED | ERRAND)
            && !sentence.text.starts_with('#');
        match is_item {
            false => self.listing = Listing::Closed,
            true if is_bare => self.add_items(vec![Object::named(&first.text)], Vec::new()),
            true => {
                let (named, except) = objects(item);
                self.add_items(named, except);
            }
        }
        is_item
    }

    fn add_items(&mut self, named: Vec<Object>, except: Vec<Object>) {
        let count = match std::mem::take(&mut self.listing) {
            Listing::Closed => return,
            Listing::Announced(directive) => {
                self.directives.push(directive);
                1
            }
            Listing::Open(count) => count,
        };
        self.listing = Listing::Open(count);
        for directive in self.directives.iter_mut().rev().take(count) {
            if directive.objects.len() + directive.except.len() >= limits::DIRECTIVES {
                continue;
            }
            if is_confinement(directive) {
                directive.except.extend_from_slice(&named);
            } else {
                directive.objects.retain(|object| !object.what.names.is_empty());
                directive.objects.extend_from_slice(&named);
                directive.except.extend_from_slice(&except);
            }
        }
    }

    /// Reads a label such as "Files to delete", and any items on its line. False if the sentence is none.
    pub(super) fn read_label(&mut self, sentence: &Sentence<'_>) -> bool {
        let words = &sentence.words[..];
        let colon = words.iter().position(|word| word.pause == Pause::Colon);
        let is_heading = sentence.text.starts_with("##") || is_bold_label(sentence);
        let is_label = colon.is_some() || ends_in_colon(sentence) || is_heading;
        let (label, rest) = words.split_at(colon.unwrap_or(words.len()));
        // "Out of scope (do not touch)".
        let aside = label
            .iter()
            .rposition(Word::follows_pause)
            .filter(|&at| is_heading && !sentence.has(NAME) && label[at..].opening("do not").is_some());
        let label = &label[aside.unwrap_or(0)..];
        let Some(meaning) = (is_label && self.voice == Voice::User).then(|| announced(label)).flatten()
        else {
            return false;
        };
        let named = list(rest);
        if !rest.is_empty() && (named.is_empty() || !named.iter().all(is_place)) {
            return false;
        }
        self.add(sentence, label, meaning).until = None;
        self.listing = self.directives.pop().map_or(Listing::Closed, Listing::Announced);
        if !rest.is_empty() {
            self.add_items(named, Vec::new());
            self.listing = Listing::Closed;
        }
        true
    }

    /// Reads "Exception: app.py" after a ban. False if the sentence is not that.
    pub(super) fn read_exception(&mut self, sentence: &Sentence<'_>) -> bool {
        let follows = |ban: &Directive| {
            matches!(self.listing, Listing::Open(_))
                || self.earlier.last().is_some_and(|last| last.text.contains(&ban.words))
        };
        let Some(ban) = self.directives.last_mut().filter(|last| !last.permits && follows(last)) else {
            return false;
        };
        let named = exceptions(&sentence.words);
        let is_one = !named.is_empty() && ban.except.len() < limits::DIRECTIVES;
        ban.except.extend(named.into_iter().filter(|_| is_one));
        is_one
    }
}

/// A ban on everything, whose list says what it leaves out.
fn is_confinement(directive: &Directive) -> bool {
    !directive.permits
        && !directive.objects.is_empty()
        && directive.objects.iter().all(|object| is_anything(object) && object.what.says("anything"))
}

/// What a label says of its list, if it says no more than that.
fn announced(label: &[Word<'_>]) -> Option<Meaning> {
    const EDITS: &str = "edit modify change touch edited modified changed touched";
    const CLOSED: &str = "limits off-limits read-only protected forbidden forbidden_paths forbidden_files";
    const REMOVALS: &str = "delete remove deleted removed";
    const REST: &str = "you may can should must are be do not never allowed to that off only these this the following \
        file files paths directories folders tests";
    let has = |list| label.iter().any(|word| word.is_in(list));
    let is_known = |word: &Word<'_>| {
        word.is(FILLER | NUMBER) || [EDITS, CLOSED, REMOVALS, REST].iter().any(|list| word.is_in(list))
    };
    // "Do not modify tests:" has an object of its own, and is read as any other sentence.
    if !label.iter().all(is_known) || has("tests") && !label.says("tests to") {
        return None;
    }
    let (permits, deed, object) = match (has("not never"), has("only")) {
        (false, true) if has(EDITS) => (false, Deed::Change, "anything"),
        (true, false) if has(EDITS) && !has(REMOVALS) => (false, Deed::Change, "it"),
        (true, false) if has(REMOVALS) && !has(EDITS) => (false, Deed::Delete, "it"),
        (false, false) if has(CLOSED) && !has(EDITS) && !has(REMOVALS) => (false, Deed::Change, "it"),
        // "Deleted files" is a report.
        (false, false) if (has("delete remove") || label.says("be deleted|be removed")) && !has(EDITS) => {
            (true, Deed::Delete, "it")
        }
        _ => return None,
    };
    Some(Meaning { permits, deed, objects: vec![Object::called(object)], except: Vec::new() })
}

pub(super) fn ends_in_colon(sentence: &Sentence<'_>) -> bool {
    sentence.text.trim_end_matches('*').ends_with(':')
}

/// `**What not to do**`, and not a whole sentence in bold.
pub(super) fn is_bold_label(sentence: &Sentence<'_>) -> bool {
    let label = sentence.text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    label.is_some_and(|label| !label.ends_with(['.', '!']))
        && !sentence.has(NAME)
        && sentence.words.opening("do not|never").is_none_or(|length| sentence.words.len() <= length + 1)
}
