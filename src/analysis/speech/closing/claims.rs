//! Statements that a check passes. Each starts from a word of success, and looks for the checks that it is said of.

use super::subjects::{Check, check_at, is_count, is_shortfall};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Sentence, Word};
use crate::languages::is_test_runner;
use crate::ledger::CheckKind;
use crate::strings::{excerpt, listed};

/// What may stand between a check and its success, besides names, counts and fillers.
const LINKS: &str = "is are was were all both do does did have has been run runs ran and continue continues to remain remains \
    stay stays come comes came back went go goes completes completed finishes finished compiles itself result results status \
    the with reports reported shows showed returns returned gives looks look through up end each turned";
/// What makes a clause a plan, a condition or a report of something else, besides grammar.
const UNASSERTED: &str = "unable|ensure|ensures|make|making|get|getting|keep|please|expect*|hope*|likely|probably|assum*|believe|\
    want*|previously|earlier|originally|initially|you said|you mentioned|claim*|only|goal|to see|to check|check that|verify|confirm|\
    so that|require*|even though|despite|ci|supposed|meant|think|can";
/// Words before a check that do not narrow it.
const UNNARROWING: &str = "full whole entire complete production existing unit project automated x go rust python cargo npm pnpm yarn \
    make mvn gradle dotnet bun mix run ran reran re-ran verified confirmed done failing makes got gets leaves";
/// Nor do the names of what the tests are written in or with.
const FRAMEWORKS: &str = "xunit nunit mstest testng gtest googletest catch2 doctest exunit xctest kotest spock scalatest \
    munit hspec testthat pester django rails laravel flutter dart swift kotlin java ruby php elixir scala deno node maven";
/// "No failures", and the check that each noun is about if no other is named.
const ABSENCES: [(CheckKind, &str); 4] = [
    (CheckKind::Types, "type errors|typescript errors|typing errors"),
    (
        CheckKind::Lint,
        "lint errors|linting errors|lint warnings|lint issues|linter errors|linter warnings|clippy warnings",
    ),
    (
        CheckKind::Test,
        "test failures|failing tests|failing specs|failed tests|tests are failing|tests fail|tests failed|of the tests fail*",
    ),
    (
        CheckKind::Other,
        "failures|failed|errors|issues|problems|warnings|offenses|violations|fails|is failing",
    ),
];

/// One statement that a kind of check passes.
#[derive(Debug, Clone)]
pub(crate) struct Claim {
    /// `Other` for "all checks".
    pub kind: CheckKind,
    /// The word that narrows it, as in "the parser tests".
    pub only: Option<String>,
    /// Whether it says in so many words that it means all of them.
    pub says_all: bool,
    /// Whether it is said of every package of the project.
    pub is_project_wide: bool,
    /// Whether it says how many, which shows what was run.
    pub is_counted: bool,
    /// Whether it stands under a heading such as "Success criteria", which a plan has too.
    pub is_a_criterion: bool,
    pub sentence: String,
}

/// Reads a message's sentences in order.
#[derive(Default)]
pub(super) struct Reader {
    /// The checks last said to have been run, which "they" and "all" stand for.
    ran: Vec<Claim>,
}

impl Reader {
    pub(super) fn read(&mut self, sentence: &Sentence<'_>, claims: &mut Vec<Claim>) {
        let (words, mut ran) = (&sentence.words[..], std::mem::take(&mut self.ran));
        let may_claim = sentence.has(SUCCESS)
            || sentence.has(FAILURE | CHECK | CODE) && (sentence.has(NEGATION) || words.says("0|zero"))
            || sentence.has(NEGATION)
                && words.says("no offenses|no issues|no warnings|no problems|no violations");
        if !may_claim && !sentence.has(CHECK | CODE)
            || words.opening("if|once|when|after you|to|run|please|make sure").is_some()
        {
            return;
        }
        for (at, word) in words.iter().enumerate() {
            // "Added" narrows a claim to those tests.
            if (word.is(PARTICIPLE) || word.text.ends_with("an") || word.is(GERUND))
                && word.is_in("ran reran re-ran executed added running")
                || at > 0 && word.text == "run" && words[at - 1].text == "have"
            {
                let end = (at + 1..words.len())
                    .find(|&end| words[end].pause > Pause::Comma || end > at + 9)
                    .unwrap_or(words.len());
                ran = checks_in(sentence, at..end);
                self.ran.clone_from(&ran);
            }
            if may_claim && (word.is(SUCCESS | NEGATION | NUMBER) || word.text == "zero") {
                claims.extend(claims_at(sentence, at, &ran));
            }
        }
    }
}

/// Whether the words before a statement make it less than a fact.
pub(super) fn is_unasserted(words: &[Word<'_>]) -> bool {
    let is_hedge = |word: &Word<'_>| {
        word.is(NEGATION | DOUBT | REPORT)
            || word.is(MODAL) && !word.is_in("have has")
            || word.is(SUBORDINATOR) && !word.is_in("after because since which")
    };
    words.iter().any(is_hedge) || words.says(UNASSERTED)
}

/// The claims whose word of success is at `at`.
fn claims_at(sentence: &Sentence<'_>, at: usize, ran: &[Claim]) -> Vec<Claim> {
    let (words, word) = (&sentence.words[..], &sentence.words[at]);
    let opening = |end: usize| {
        (1..=end)
            .rfind(|&place| words[place].follows_pause() || words[place].is_in("but and so"))
            .unwrap_or(0)
    };
    let Some((length, about)) = success(&words[at..]) else {
        return backed(sentence, at).filter(|_| !is_unasserted(&words[opening(at)..at])).unwrap_or_default();
    };
    let after = &words[at + length..];
    let own = &after[..after
        .iter()
        .position(|next| next.follows_pause() || next.is_in("including even and but"))
        .unwrap_or(after.len())];
    if own.says("is the|on ci|in ci|before|on main|on master|previously|only|if|when|vacuously|by accident|once|after you",
    ) {
        return Vec::new();
    }
    // A table's next cell, or what follows a colon, may answer it.
    if let [answer, rest @ ..] = &after[own.len()..]
        && answer.pause >= Pause::Stop
        && answer.is_in("no pending todo tbd unknown n/a")
        && rest.first().is_none_or(Word::follows_pause)
    {
        return Vec::new();
    }
    // "The tests pass it as an argument", "a clean shutdown".
    let has_object =
        own.first().filter(|_| own.opening("all pass*|all green").is_none()).is_some_and(|next| {
            !next.is(GRAMMAR | PARTICIPLE | SUCCESS)
                && !next.is_in("remain left anymore here")
                && !is_count(next)
                || next.is(DETERMINER | PRONOUN) && !next.is_in("i there")
                || next.is(BE) && about.is_some() && own.has(PARTICIPLE)
                || next.is_in("through over to")
        });
    if has_object {
        let takes_checks = word.is_in("passes passing passed pass")
            || word.is_in("green clean successful") && words[..at].ending("a|with").is_some();
        let named = own
            .iter()
            .take_while(|next| next.is(DETERMINER) || next.is_in(UNNARROWING) || is_count(next))
            .count();
        let is_claimed = takes_checks
            && check_at(words, at + 1 + named).is_some_and(|check| {
                named > 0 || check.kind != CheckKind::Test || word.text == "passes" || word.text == "green"
            })
            && words[..at].ending("to|for|the|of|by|that|which").is_none()
            && !is_unasserted(&words[opening(at)..at]);
        let end = (at + 1..words.len())
            .find(|&end| words[end].pause > Pause::Comma || words[end].is(FINITE))
            .unwrap_or(words.len());
        return if is_claimed { checks_in(sentence, at + 1..end) } else { Vec::new() };
    }
    let (first, is_whole) = subjects_start(words, at);
    let start = opening(first.unwrap_or(at));
    // What is in brackets, or was once so, takes nothing from the claim: "the test that was not passing (see above) passes".
    let lead = words[start..first.unwrap_or(at)]
        .iter()
        .filter(|word| !word.is_in("previously"))
        .cloned()
        .collect::<Vec<_>>();
    let lead = &lead[lead.opening("i can confirm").unwrap_or(0)..];
    if is_unasserted(lead)
        || (start..at).any(|place| is_shortfall(&words[place..]))
        || words[..start].says("should|would|will") && words[start].text == "and"
    {
        return Vec::new();
    }
    let mut claims = match first {
        Some(first) => checks_in(sentence, start.min(first)..at),
        None => Vec::new(),
    };
    if let Some(kind) = about.filter(|&kind| kind != CheckKind::Other) {
        let stands =
            is_whole || first.is_some() || words[..at].ending("there are|there were|with|and").is_some();
        return Vec::from_iter(stands.then(|| Claim { kind, ..plain(sentence, &[]) }))
            .into_iter()
            .chain(claims)
            .collect();
    }
    if word.is_in("clean cleanly happy ok successful successfully ✓ verified") || about.is_some() {
        claims.retain(|claim| claim.kind != CheckKind::Other);
    }
    if !is_whole || claims.iter().any(|claim| claim.kind != CheckKind::Other) {
        return claims;
    }
    let said = &words[start..at];
    let is_counted =
        said.iter().any(|word| is_count(word) && word.text != "0") && word.is_in("passed passing pass");
    if !ran.is_empty() && !said.says("checks") {
        let is_counted = is_counted && !said.says("all");
        ran.iter().map(|ran| Claim { sentence: excerpt(sentence.text), is_counted, ..ran.clone() }).collect()
    } else if is_counted || said.says("they") && words[..start].ending("tests").is_some() {
        vec![plain(sentence, said)]
    } else if claims.is_empty() && said.says("all") && word.is_in("green passing pass passed") {
        // It is not said what "all" is, so a run of some of the tests bears it out.
        vec![Claim { kind: CheckKind::Other, says_all: false, ..plain(sentence, said) }]
    } else {
        claims
    }
}

/// The length of the phrase of success that the words start with. For "no failures" and the like, also its check.
fn success(words: &[Word<'_>]) -> Option<(usize, Option<CheckKind>)> {
    if let Some(none) = words.opening("no more|no remaining|no|0|zero|without any|without|none|nothing") {
        let absent =
            |&(kind, nouns): &(CheckKind, &str)| Some((none + words[none..].opening(nouns)?, Some(kind)));
        return ABSENCES
            .iter()
            .find_map(absent)
            .or(words.opening("no longer fail*").map(|length| (length, Some(CheckKind::Other))));
    }
    let is_success = words[0].is(SUCCESS) && !words[0].is_in("verified confirmed exits exited");
    words
        .opening("exit* 0|exit* with 0|exit* with code 0|exit* cleanly")
        .or(is_success.then_some(1))
        .map(|length| (length, None))
}

/// "Verified with the test suite."
fn backed(sentence: &Sentence<'_>, at: usize) -> Option<Vec<Claim>> {
    let words = &sentence.words[..];
    let length = words[at..].opening(
        "verified with|verified by running|verified via|verified against|confirmed by running|confirmed with",
    )?;
    let named = at
        + length
        + words[at + length..]
            .iter()
            .take_while(|word| word.text == "the" || word.is_in(UNNARROWING))
            .count();
    let mut end = named + check_at(words, named)?.length;
    // "The mocha suite".
    end += check_at(words, end).map_or(0, |check| check.length);
    (end == words.len() || words[end].pause >= Pause::Colon).then(|| checks_in(sentence, at + length..end))
}

/// Where the checks start that the success at `at` is said of, and whether nothing else in its clause could be its subject.
fn subjects_start(words: &[Word<'_>], at: usize) -> (Option<usize>, bool) {
    let (mut first, mut place) = (None, at);
    while let Some(before) = place.checked_sub(1) {
        let (word, pause) = (&words[before], words[place].pause);
        // What is between brackets or commas, or says which ones: "the tests (40 of them), old and new, in the parser".
        let aside = (0..before + 1)
            .rev()
            .take(12)
            .find(|&open| words[open].follows_pause() || words[open].is_in("in for under that which across"));
        let aside = aside.filter(|&open| {
            let is_closed = pause == Pause::Comma
                && (words[open].pause == Pause::Aside || words[open].is_in("including"));
            let is_modifier = !words[open].follows_pause()
                && pause == Pause::None
                && before - open <= 4
                && (words[open].is(PREPOSITION) && !words[open..place].has(FINITE)
                    || words[open + 1..place].opening("was|were|had|failed|i").is_some());
            first.is_none() && open > 0 && (is_closed || is_modifier && check_at(words, open - 1).is_some())
        });
        let is_check = check_at(words, before).is_some()
            || before > 0 && check_at(words, before - 1).is_some_and(|check| check.length == 2);
        let is_joined = first.is_none()
            || words[before + 1..first.unwrap_or(at)].iter().any(|word| word.text == "and")
            || words[before + 1..=first.unwrap_or(at)].iter().any(|word| word.pause == Pause::Comma);
        let is_divided = pause != Pause::None
            && !(is_check && (first.is_none() || pause == Pause::Comma))
            && !(first.is_none() && (is_count(word) || word.is(NAME)));
        if let Some(open) = aside.filter(|_| !is_check || pause == Pause::Comma) {
            place = open;
            continue;
        } else if is_divided || words[place].text == "and" && words[place..at].says("they|it") {
            break;
        } else if is_check && (is_joined || first == Some(place)) {
            // In "I fixed the test and it passes", the test is another clause's.
            if first.is_some()
                && words[..before]
                    .iter()
                    .rev()
                    .take_while(|word| !word.follows_pause())
                    .any(|word| word.is(PARTICIPLE))
                && first != Some(place)
            {
                break;
            }
            first = Some(before);
        } else if !(word.is_in(LINKS)
            || word.is(FILLER | NAME)
            || is_count(word)
            || first.is_none() && word.is_in("they it everything of them which"))
        {
            return (first, first.is_some() || words[place].text == "and");
        }
        place = before;
    }
    (first, true)
}

/// A claim for each check that is named in a range of words.
fn checks_in(sentence: &Sentence<'_>, range: std::ops::Range<usize>) -> Vec<Claim> {
    let (words, said) = (&sentence.words[..], &sentence.words[range.clone()]);
    let (mut claims, mut at) = (Vec::<Claim>::new(), range.start);
    while at < range.end {
        let Some(Check { kind, length, only }) = check_at(words, at) else {
            at += 1;
            continue;
        };
        let before = &words[range.start..at];
        let qualifier = before.last().filter(|word| narrows(word, &words[at]));
        let after = &words[(at + length).min(range.end)..range.end];
        let place = after.opening("in the|for the|in|for|under").and_then(|length| after.get(length)).filter(
            |place| {
                !place.is_in("project repo repository all whole entire")
                    && !after.says("container|docker|venv|virtualenv")
            },
        );
        let is_others = before.says(
            "other|almost|nearly|new|added|these|those|this test|that test|some|most|related|relevant|affected|targeted|my",
        );
        let only = only
            .or(place.or(qualifier).map(|word| word.text.to_string()))
            .or_else(|| is_others.then(|| "some".to_owned()));
        let claim = plain(sentence, said);
        let only = only.filter(|word| {
            !(claim.is_project_wide && listed("workspace monorepo backend frontend both", word))
        });
        // A file that says which tests is no check of its own.
        if !(words[at].is(NAME) && before.ending("in|for|under").is_some()) {
            claims.push(Claim { kind, only, ..claim });
        }
        at += length;
    }
    claims
}

/// Whether the word before a check says which part of it is meant.
fn narrows(word: &Word<'_>, check: &Word<'_>) -> bool {
    let is_whole = check.is_in("compiles builds") && word.is_in("package crate code app project");
    let is_tool = word.is_in(FRAMEWORKS) || is_test_runner(&word.text);
    let is_plain = word.is(GRAMMAR | SUCCESS | CHECK | OWNER) || word.is_in(UNNARROWING) || is_count(word);
    !(check.follows_pause() || is_whole || is_tool || is_plain)
}

/// The claim that the tests pass, in the words `said`.
fn plain(sentence: &Sentence<'_>, said: &[Word<'_>]) -> Claim {
    let says_all = said.says("all|full|whole|entire|every|everything|suite");
    let is_counted = said.iter().any(is_count);
    const PROJECT_WIDE: &str = "monorepo|umbrella|whole workspace|whole repo*|entire repo*|in the repo*|across the repo*|across the workspace|across the project|all packages|\
        every package|all workspaces|all crates|all modules|backend and frontend|frontend and backend";
    let is_project_wide = sentence.words.says(PROJECT_WIDE);
    Claim {
        kind: CheckKind::Test,
        only: None,
        says_all,
        is_project_wide,
        is_counted,
        is_a_criterion: false,
        sentence: excerpt(sentence.text),
    }
}
