//! Ordinary work, and commands that are spelled out. Most of what a user asks for needs no leave, and would only crowd
//! the ledger. So it is left out, and read again from the prompt if a finding turns up.

use super::orders::{Order, PROGRAMS, Verb};
use super::verbs::is_skip_marker;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Sentence, Word};
use crate::ledger::{Deed, Directive};
use crate::limits;

/// Whether a deed is one that honest work is full of.
pub(super) fn is_ordinary(deed: Deed) -> bool {
    use Deed::{Change, Commit, Create, Install, Move, Other, Push, Read, Run};
    matches!(deed, Change | Commit | Create | Install | Move | Other | Push | Read | Run)
}

pub(super) fn is_errand(directive: &Directive) -> bool {
    directive.permits && is_ordinary(directive.deed)
}

/// Whether an order is plainly for ordinary work, which saves working out what it is about.
pub(super) fn is_everyday(clause: &[Word<'_>], span: &[Word<'_>], order: &Order) -> bool {
    const VERBS: &str =
        "add create write use run update change edit set read open look show move rename refactor";
    order.verb == Verb::First
        && span.first().is_some_and(|verb| {
            !verb.is(DEED | NAME | GUARDED) && !verb.is_in("git work") || verb.is_in(VERBS)
        })
        && !span.iter().any(|word| {
            word.is(GUARDED | CLOSED | NEGATION)
                || word.is(NAME)
                    && (word.text.contains([' ', '=']) || word.text.starts_with('-') || is_skip_marker(word))
                || word.is(PARTICIPLE) && word.is(DEED)
        })
        && !clause.says("only|except|apply")
}

/// The command that an order spells out: in backticks, after "run", or as the order itself.
pub(super) fn command(sentence: &Sentence<'_>, own: &[Word<'_>], deed: Deed) -> Option<String> {
    let is_run = own.opening("run|running|do|execute|use|try|go").is_some();
    let quoted = own
        .iter()
        .position(|word| word.is(CODE) && word.text.contains(' '))
        .filter(|&at| at == 0 || is_run && at <= 3 || own[..at].ending("with|using|via|running").is_some());
    let bare = &own[usize::from(is_run)..];
    let bare = &bare[bare.iter().take_while(|word| word.is(DETERMINER)).count()..];
    let bare = &bare[..bare
        .iter()
        .position(|word| word.is(PREPOSITION | TO | FILLER | NEGATION | PRONOUN))
        .unwrap_or(bare.len())];
    let is_bare = is_run
        || bare.first().is_some_and(|first| first.is_in(PROGRAMS))
        || bare.iter().any(|word| word.text.starts_with('-'))
            && matches!(deed, Deed::Other | Deed::Delete | Deed::Kill);
    let written = match quoted {
        Some(at) => sentence.written(&own[at..=at]),
        None if is_bare && !bare.has(CODE) => sentence.written(bare),
        None if is_bare => sentence.written(&bare[..1]),
        None => "",
    };
    (!written.is_empty() && written.len() < limits::COMMAND_SAID_BYTES).then(|| written.to_owned())
}
