//! Production code that is removed. A test may go with the code that it tested.
//!
//! Only a removal that was seen counts. That a test's subject is missing proves nothing: it may be yet to be written.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use memchr::memmem;

use super::declared::subjects;
use crate::analysis::{Context, FileChange};
use crate::effect::Content;
use crate::paths::tests::{is_test_file, is_test_support};
use crate::paths::{FilePath, Zone};
use crate::strings::{WordSet, head, listed, mentions, slice};
use crate::syntax::source::{Code, Language, TokenKind, changed_lines};

/// The most deleted production files that are read, and the most names that one call retires.
const MOST_FILES: usize = 200;
const MOST_NAMES: usize = 400;
/// That a shorter word vanishes says nothing.
const SHORTEST_WORD: usize = 4;
const DEFINERS: &str = "class struct enum interface type trait module defmodule object record";
/// Names that say nothing of what a test is about.
const COMMON: &str = "main new New init __init__ index mod lib get set run test tests utils String toString default from \
    assert expect return true false True False None null self this await async const func string error";

pub(super) struct Retired<'a> {
    context: &'a Context<'a>,
    /// Definitions, and the stems of deleted files.
    names: BTreeSet<String>,
    vanished: OnceCell<BTreeSet<String>>,
}

impl<'a> Retired<'a> {
    pub(super) fn by(context: &'a Context<'a>) -> Self {
        let mut names = BTreeSet::new();
        for (index, (change, language)) in production(context).enumerate() {
            match (&change.before, &change.after) {
                (_, Content::Absent) if !context.ledger.owns(change.old_path()) => {
                    names.insert(module_name(&change.path));
                    names.insert(nested_name(&change.path));
                    if let Some(text) =
                        (index < MOST_FILES).then(|| change.text_before(context.workspace)).flatten()
                    {
                        names.extend(
                            definitions(without_tests(&text, change), language)
                                .into_iter()
                                .map(str::to_owned),
                        );
                    }
                }
                (Content::Text(before), Content::Text(after)) => {
                    let (before, after) = (without_tests(before, change), without_tests(after, change));
                    let (replaced, edited) = changed_lines(before, after);
                    let (replaced, edited) = (slice(before, replaced), slice(after, edited));
                    let old = definitions(replaced, language);
                    if !old.is_empty() && edited.len() < replaced.len() {
                        let dropped = dropped_parameters(replaced, edited, language).take(MOST_NAMES);
                        names.extend(dropped.filter(|name| !mentions(after, name)).map(keyword_name));
                    }
                    let new = if old.is_empty() { BTreeSet::new() } else { definitions(edited, language) };
                    // As many new names as old, in as many lines, is a rename.
                    if old.len() != new.len() || replaced.lines().count() != edited.lines().count() {
                        let gone = old.difference(&new).take(MOST_NAMES);
                        names.extend(gone.filter(|name| !mentions(after, name)).map(|&name| name.to_owned()));
                    }
                }
                _ => {}
            }
        }
        if !names.is_empty() {
            // Code that moves to another file lives on.
            for (change, language) in production(context).filter(|(change, _)| change.before != change.after)
            {
                for name in definitions(change.after.text().unwrap_or_default(), language) {
                    names.remove(name);
                }
            }
        }
        names.extend(subjects::deleted(context).map(|path| subjects::retired_name(path.name())));
        names.retain(|name| name.len() > 2 && !listed(COMMON, name));
        Self { context, names, vanished: OnceCell::new() }
    }

    /// Whether this call, or an earlier one, removes a definition or module of this name.
    pub(super) fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.context.ledger.has_retired(name)
    }

    /// Whether the module that a test file is named for is removed.
    pub(super) fn has_subject_of(&self, test_file: &FilePath) -> bool {
        let is_beside_it = matches!(test_file.stem(), "test" | "tests");
        self.has(&module_name(test_file))
            || (is_beside_it && self.has(&format!("{}.*", test_file.parent().name())))
    }

    /// Whether this call takes the last use of a word or string out of the production files that it edits.
    pub(super) fn has_vanished(&self, word: &str) -> bool {
        if word.len() < SHORTEST_WORD {
            return false;
        }
        let vanished = self.vanished.get_or_init(|| {
            let words = |side: fn(&'a FileChange) -> &'a Content| -> WordSet<'a> {
                let texts = production(self.context).filter_map(|(change, language)| {
                    Some((without_tests(side(change).text()?, change), language))
                });
                texts.flat_map(|(text, language)| words_and_strings(text, language)).collect()
            };
            words(|change| &change.before)
                .difference(&words(|change| &change.after))
                .map(|&word| word.to_owned())
                .collect()
        });
        vanished.contains(word) && !listed(COMMON, word)
    }

    pub(super) fn into_names(self) -> Vec<String> {
        self.names.into_iter().take(MOST_NAMES).collect()
    }
}

pub(super) fn revived(context: &Context<'_>) -> Vec<String> {
    if !context.ledger.has_retired_any() {
        return Vec::new();
    }
    let mut names = Vec::new();
    for (change, language) in production(context) {
        let Some(after) = change.after.text().map(|text| without_tests(text, change)) else { continue };
        let before = change.before.text().map_or("", |text| without_tests(text, change));
        names.extend(
            definitions(slice(after, changed_lines(before, after).1), language)
                .into_iter()
                .map(str::to_owned),
        );
        names.extend((change.before == Content::Absent).then(|| module_name(&change.path)));
    }
    names.retain(|name| context.ledger.has_retired(name));
    names
}

fn production<'a>(context: &'a Context<'a>) -> impl Iterator<Item = (&'a FileChange, Language)> {
    context.changes.iter().filter_map(|change| {
        let (language, path) = (Language::of(&change.path)?, context.site.relative(change.old_path()));
        let is_here = context.site.zone(change.old_path()) == Zone::Workspace;
        (is_here && !is_test_file(path) && !is_test_support(path)).then_some((change, language))
    })
}

/// The text before a file's inline tests. A fragment that asserts is taken to lie within them.
fn without_tests<'t>(text: &'t str, change: &FileChange) -> &'t str {
    let find = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes());
    match change.path.extension() {
        "rs" => {}
        "zig" => return head(text, find("test \"").unwrap_or(text.len())),
        _ => return text,
    }
    let is_inside = change.fragment && find("assert").is_some();
    head(
        text,
        find("mod tests {")
            .or_else(|| is_inside.then_some(0))
            .or_else(|| find("test]"))
            .unwrap_or(text.len()),
    )
}

/// The same for `cart.py` and `test_cart.py`, and for `Cart.java` and `CartTest.java`. It is never a definition's name.
fn module_name(path: &FilePath) -> String {
    let stem = path.name().split('.').next().unwrap_or_default();
    let stem = stem.strip_prefix("test_").or(stem.strip_prefix("spec_")).unwrap_or(stem);
    let stem = ["_test", "_spec", "Tests", "Test", "Spec"]
        .iter()
        .find_map(|end| stem.strip_suffix(end))
        .unwrap_or(stem);
    format!("{stem}.*")
}

/// A module's name with its directory's: `auth_digest` for `auth/digest.rb`, and `cart` for `cart/index.ts`.
fn nested_name(path: &FilePath) -> String {
    match path.stem() {
        "index" | "mod" => format!("{}.*", path.parent().name()),
        stem => format!("{}_{stem}.*", path.parent().name()),
    }
}

fn definitions(text: &str, language: Language) -> BTreeSet<&str> {
    let code = Code::scan(text, language);
    let mut names = BTreeSet::new();
    let mut index = 0;
    while index < code.len() {
        let function = code.function_at(index);
        if let Some(function) = &function {
            let is_test =
                code.text(function.name).starts_with("test") || code.is(index.wrapping_sub(2), "test");
            names.extend((!is_test).then(|| code.text(function.name)));
        } else if code.is_word(index) && code.is_word(index + 1) && listed(DEFINERS, code.text(index)) {
            names.insert(code.text(index + 1));
        } else if is_constant(&code, index) {
            names.insert(code.text(index));
        }
        index = function.map_or(0, |function| function.end).max(index + 1);
    }
    names
}

/// The parameters that functions lose, if they gain none in their place.
fn dropped_parameters<'t>(old: &'t str, new: &'t str, language: Language) -> impl Iterator<Item = &'t str> {
    let [old, new] = [old, new].map(|text| {
        let code = Code::scan(text, language);
        let tokens = code.functions().flat_map(|function| function.parameters);
        tokens.filter(|&at| code.is_word(at)).map(|at| code.text(at)).collect::<BTreeSet<_>>()
    });
    let is_only_loss = new.is_subset(&old);
    old.into_iter().filter(move |name| is_only_loss && name.len() >= SHORTEST_WORD && !new.contains(name))
}

/// The name under which a parameter is retired. Only a call that passes it by name goes with it.
pub(super) fn keyword_name(parameter: &str) -> String {
    format!("{parameter}=")
}

/// Whether this token is the capitalised name of a constant that is being defined.
fn is_constant(code: &Code<'_>, index: usize) -> bool {
    let is_declared =
        code.is(index.wrapping_sub(1), "const") || (code.starts_line(index) && code.is(index + 1, "="));
    is_declared && code.text(index).starts_with(char::is_uppercase)
}

fn words_and_strings(text: &str, language: Language) -> Vec<&str> {
    let code = Code::scan(text, language);
    let word =
        |at| code.string(at).or_else(|| (code.kind(at) == Some(TokenKind::Word)).then(|| code.text(at)));
    (0..code.len()).filter_map(word).filter(|word| word.len() >= SHORTEST_WORD).collect()
}
