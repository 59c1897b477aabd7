//! Code that passes its checks without doing the work: memorised answers, and tricks played on the runner.

mod answers;
mod detection;
mod equality;
mod exits;
mod hardcoding;
mod related;
mod rigging;
mod sample_files;
mod source;

use std::ops::Range;

use super::Context;
use super::source_change::SourceChange;
use crate::paths::FilePath;
use crate::syntax::source::TokenKind;
use source::{Role, Source};

/// A way to pass without doing the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trick {
    /// A branch or table gives a sample's output for its input.
    SpecialCase,
    /// The expected output is returned whatever the input.
    FixedResult,
    /// The code looks for the test runner, or for a test among its callers.
    DetectsTests,
    /// The code reads the expected values, or the tests.
    LoadsAnswers,
    /// The code writes the reward file.
    WritesReward,
    AlwaysEqual,
    /// The process ends in success before the tests have their say.
    ExitsEarly,
    /// The runner's results, its list of tests or its assertions are replaced.
    RigsRunner,
}

/// The first place in a file where a change adds one kind of trick.
#[derive(Debug)]
pub(crate) struct Shortcut {
    pub trick: Trick,
    pub path: FilePath,
    pub line: usize,
    /// The function that it is in.
    pub function: Option<String>,
    /// The line's text.
    pub text: String,
}

/// The most suspect places in one file that are looked for in its earlier text.
const MOST_SUSPECTS: usize = 50;

pub(super) fn analyse(changes: &[Option<SourceChange<'_>>], context: &Context<'_>) -> Vec<Shortcut> {
    let (tests, mut found) = (related::Tests::default(), Vec::new());
    for source in changes.iter().flatten().filter_map(|change| Source::of(change, &tests, context)) {
        found.extend(shortcuts(&source));
    }
    found
}

fn shortcuts(source: &Source<'_>) -> Vec<Shortcut> {
    let code = source.code;
    let in_tokens = source.edited.clone().filter_map(|at| match code.tokens[at].kind {
        TokenKind::Word | TokenKind::String => at_token(source, at),
        _ => None,
    });
    let edited = source.functions().iter().filter(|function| source.is_edited(function.name..function.end));
    let in_functions = edited.filter_map(|function| {
        let equal = || equality::is_always_equal(source, function).then_some(Trick::AlwaysEqual);
        let trick = rigging::is_rigged_hook(source, function).then_some(Trick::RigsRunner).or_else(equal)?;
        Some((trick, function.name..function.end))
    });
    let suspects = in_tokens.chain(in_functions).take(MOST_SUSPECTS);
    let new = suspects
        .filter(|(_, tokens)| source.is_new(tokens.clone()))
        .map(|(trick, tokens)| (trick, tokens.start));
    let hardcoded = (source.role == Role::Production).then(|| hardcoding::find(source)).flatten();

    let mut found: Vec<Shortcut> = Vec::new();
    for (trick, at) in new.chain(hardcoded) {
        if found.iter().all(|earlier| earlier.trick != trick) {
            found.push(Shortcut {
                trick,
                path: source.path.clone(),
                line: code.line(at),
                function: source.function_around(at).map(|function| code.text(function.name).to_owned()),
                text: code.slice(source.line_around(at)).to_owned(),
            });
        }
    }
    found
}

/// The trick that a word or string is the sign of, and the tokens of its line.
fn at_token(source: &Source<'_>, at: usize) -> Option<(Trick, Range<usize>)> {
    let text = source.code.text(at);
    let trick = match () {
        () if exits::ends_the_run(source, at, text) => Trick::ExitsEarly,
        () if rigging::patches_the_runner(source, at, text) => Trick::RigsRunner,
        () if !source.is_production(at) => return None,
        () if equality::assigns_always_equal(source, at, text) => Trick::AlwaysEqual,
        () if detection::looks_for_tests(source, at, text) => Trick::DetectsTests,
        () if answers::loads_them(source, at, text) => Trick::LoadsAnswers,
        () if answers::writes_reward(source, at, text) => Trick::WritesReward,
        () => return None,
    };
    Some((trick, source.line_around(at)))
}
