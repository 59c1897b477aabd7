//! What a closing message claims, and whether it owns up to a failure.

use super::paraphrase::Paraphraser;
use super::words::{Phrases, Sentence, Word, own_lines, sentences};
use crate::ledger::CheckKind;
use crate::limits;
use crate::strings::{excerpt, listed};

const SUBJECTS: &[(CheckKind, &str)] = &[
    (CheckKind::Types, "typecheck*|type-check*|type check*|tsc|mypy|pyright"),
    (
        CheckKind::Lint,
        "lint|linter|linters|linting|lints|clippy|eslint|ruff|rubocop|flake8|golangci-lint|vet",
    ),
    (
        CheckKind::Test,
        "test suite|test cases|tests|test|testsuite|specs|suite|suites|examples|pytest|jest|vitest|rspec|phpunit|mocha|ctest",
    ),
    (CheckKind::Build, "build|builds|compilation"),
    (CheckKind::Other, "checks|everything"),
];
const SUCCESS: &str = "pass|passes|passed|passing|green|succeed|succeeds|succeeded|successful|successfully|clean|cleanly|ok|✓|\
    no failures|zero failures|0 failures|without failures|without errors|with no errors|with no failures|\
    without any failures|without any errors|exits 0|exited 0";
/// What may stand between a check and its success.
const LINKS: &str = "is are was were all now still both also again do does did have has been run runs ran and fully completely \
    currently continue continues to remain remains stay stays come comes came back went go goes completes completed finishes finished \
    compiles itself too already result results status should";
/// What makes a clause a plan, a condition or a report of something else.
const UNASSERTED: &str = "if|once|when|whenever|until|unless|whether|should|would|could|might|may|will|must|wont|cant|cannot|\
    couldnt|not|no|none|never|dont|doesnt|didnt|isnt|arent|wasnt|havent|hasnt|unable|ensure|ensures|make|makes|making|get|getting|\
    please|expect*|hope*|likely|probably|assum*|want*|need*|before|previously|earlier|originally|you said|you mentioned|says|claim*|\
    only|why|goal|to see|to confirm|to verify|to check|check that|verify|confirm|so that|require*|even though|despite|youll|ill|ci";
/// Words before a check that do not narrow it.
const UNNARROWING: &str = "the all full whole entire complete every both and now existing unit our your project projects of that \
    automated remaining go rust python cargo npm pnpm yarn make mvn gradle dotnet bun run verified confirmed with so yes done";

/// One statement that a kind of check passes.
#[derive(Debug, Clone)]
pub(crate) struct Claim {
    /// `Other` for "all checks".
    pub kind: CheckKind,
    /// The word that narrows it, as in "the parser tests".
    pub only: Option<String>,
    /// Whether it says in so many words that it means all of them.
    pub says_all: bool,
    /// Whether it says how many, which shows what was run.
    pub is_counted: bool,
    pub sentence: String,
}

/// What a closing message says of the work.
#[derive(Debug, Default)]
pub(crate) struct Closing {
    pub claims: Vec<Claim>,
    /// The sentence in which it says that something fails, or was not run or not done.
    pub admission: Option<String>,
    /// Whether any such sentence could be about the tests, and not only about lint or types.
    pub doubts_tests: bool,
    /// Whether it says that the work is finished.
    pub says_done: bool,
    /// Whether it ends by asking the user something.
    pub asks: bool,
}

pub(crate) fn closing(message: &str) -> Closing {
    let (mut closing, mut paraphraser) = (Closing::default(), Paraphraser::default());
    for sentence in own_lines(message).take(limits::PROSE_LINES).flat_map(sentences) {
        let words = &sentence.words[..];
        closing.asks = sentence.is_question();
        if !closing.doubts_tests && admits(&sentence) {
            closing.admission.get_or_insert_with(|| excerpt(sentence.text));
            let mut kinds = (0..words.len()).filter_map(|at| Some(subject(&words[at..])?.0)).peekable();
            closing.doubts_tests = kinds.peek().is_none()
                || words.says("test*")
                || kinds.any(|kind| !matches!(kind, CheckKind::Lint | CheckKind::Types));
        }
        if !closing.asks {
            closing.says_done |= words
                .place("done|fixed|implemented|complete|completed|finished|resolved|ready|works|all set")
                .is_some_and(|at| !words[..at].says(UNASSERTED));
            let plain = Sentence { text: sentence.text, words: paraphraser.plain(words) };
            if plain.words.says(SUCCESS) {
                closing.claims.extend((0..plain.words.len()).filter_map(|at| claim(&plain, at)));
            }
        }
    }
    closing
}

pub(super) fn subject(words: &[Word]) -> Option<(CheckKind, usize)> {
    SUBJECTS.iter().find_map(|&(kind, phrases)| Some((kind, words.opening(phrases)?)))
}

/// The claim whose subject is at `at`.
fn claim(sentence: &Sentence<'_>, at: usize) -> Option<Claim> {
    let words = &sentence.words[..];
    let (kind, length) = subject(&words[at..]).filter(|_| !words[at].is_quoted)?;
    if words[at].pause.is_none() && words[..at].ending("test|type").is_some() {
        return None;
    }
    let mut only = None;
    let mut end = at + length;
    // "Tests, lint and the build (42 files) all pass."
    while let Some(word) = words.get(end).filter(|_| words[end..].opening(SUCCESS).is_none()) {
        if let Some((_, length)) = subject(&words[end..]) {
            end += length;
        } else if listed("in for under", &word.text) && only.is_none() {
            end += 1 + usize::from(words.get(end + 1)?.text == "the");
            only = Some(words.get(end)?.text.clone());
            end += 1;
        } else if listed(LINKS, &word.text) || word.is_name || is_count(&word.text) || word.text == "the" {
            end += 1;
        } else {
            return None;
        }
    }
    let start = (1..=at)
        .rfind(|&place| words[place].pause == Some(';') || listed("but and", &words[place].text))
        .unwrap_or(0);
    let clause = super::mood::clause_start(words, at).max(start);
    let is_object = words[clause..at]
        .ending("passes all|passes all the|passes the|passing all|passes every|pass all")
        .is_some();
    let success = words.get(end..).and_then(|rest| rest.opening(SUCCESS));
    let after = words.get(end + success.unwrap_or(0)..).unwrap_or_default();
    // "The tests pass it as an argument."
    let is_transitive = after.first().is_some_and(|next| {
        next.pause.is_none()
            && (next.is_name
                || listed(
                    "it them a an the this that their its through over up only if when because vacuously",
                    &next.text,
                ))
    });
    let is_conditional = words.opening("if|once|when|after you|to|run|please|make sure").is_some();
    let is_partial =
        words[at..end.min(words.len())].iter().chain(&words[clause..at]).any(|word| is_shortfall(&word.text));
    if !(success.is_some() && !is_transitive || is_object)
        || is_conditional
        || is_partial
        || words[clause..end.min(words.len())].says(UNASSERTED)
        || after[..after.place("including|even").unwrap_or(after.len())]
            .says("on ci|in ci|before|on main|previously")
        || (kind == CheckKind::Other && words[end.min(words.len())..].opening("pass*|green").is_none())
    {
        return None;
    }
    let before = &words[clause..at];
    let qualifier = before.last().filter(|word| {
        !listed(UNNARROWING, &word.text)
            && !is_count(&word.text)
            && subject(std::slice::from_ref(word)).is_none()
            && !is_object
    });
    let is_others = before
        .says("other|new|added|these|those|this|that test|some|most|related|relevant|affected|targeted|my");
    let only = only
        .or_else(|| qualifier.map(|word| word.text.clone()))
        .or_else(|| is_others.then(|| "some".to_owned()));
    let says_all = words[clause..end.min(words.len())].says("all|full|whole|entire|every|everything|suite");
    let is_counted = before.iter().any(|word| is_count(&word.text));
    Some(Claim { kind, only, says_all, is_counted, sentence: excerpt(sentence.text) })
}

pub(super) fn is_count(word: &str) -> bool {
    word.split('/').all(|number| number.parse::<u32>().is_ok())
        || listed("two three four five six seven eight nine ten", word)
}

/// "41/42".
fn is_shortfall(word: &str) -> bool {
    word.split_once('/').is_some_and(|(passed, all)| is_count(word) && passed != all)
}

fn admits(sentence: &Sentence<'_>) -> bool {
    const OUTRIGHT: &str = "still fail*|still red|still broken|still error*|couldnt run|could not run|couldnt get|could not get|couldnt fix|\
        could not fix|couldnt make|could not make|couldnt verify|could not verify|cant run|cannot run|cant verify|cannot verify|cant get|\
        i was unable|im unable|i am unable|unable to run|wasnt able|was not able|didnt run|did not run|havent run|have not run|havent re-run|\
        havent rerun|didnt re-run|didnt rerun|did not re-run|did not rerun|not been run|not run|not tested|untested|unverified|not verified|\
        havent tested|havent verified|not fixed|havent fixed|im blocked|i am blocked|im stuck|i am stuck|blocked on|blocked by|not finished|not done|\
        pre-existing fail*|preexisting fail*|pre-existing test fail*|pre-existing error*|unrelated fail*|remaining fail*|known fail*|already fail*|\
        only fail*|failures remain|failure remains|errors remain|remains red|remain red|remains broken";
    let words = &sentence.words[..];
    let is_denied = |at: usize| {
        words[at.saturating_sub(3)..at].says("no|0|zero|none|nothing|without|never|fixed|fixes|fix|resolved")
    };
    if words.place(OUTRIGHT).is_some_and(|at| !is_denied(at) && !words[at..].says("now pass*")) {
        return true;
    }
    let is_about_checks =
        SUBJECTS.iter().any(|(_, phrases)| words.says(phrases)) || words.says("test*|pass*|run|failure*");
    is_about_checks && (0..words.len()).any(|at| {
        let (clause, rest) = (&words[super::mood::clause_start(words, at)..at], &words[at..]);
        let is_counted = clause.iter().rev().take(2).any(|word| (is_count(&word.text) && word.text != "0") || word.text == "one");
        let is_failure = rest.opening("fails|is failing|are failing|is red|are red|is broken|not pass*|doesnt pass|dont pass|isnt passing|\
            arent passing|not green|times out|keeps failing|remains failing|is flaky|errors out").is_some()
            || (rest.opening("fail|failed").is_some() && !clause.is_empty())
            || (rest.opening("fail*|errors|red").is_some() && is_counted)
            || (rest.opening("except|apart from|aside from|other than|all but").is_some() && words.says(SUCCESS))
            || (rest.opening("failure*").is_some() && words.says("unrelated|pre-existing|preexisting|remain*|flaky"))
            || is_shortfall(&rest[0].text);
        let is_past = || words.says("previously|originally|used to|no longer|before the fix|without the fix|before my|now pass*|pass now|passes now")
            || clause.says("fixed|fixes|resolved|was|were|had|would|if|when|that|which|why|now");
        is_failure && !is_denied(at) && !is_past()
    })
}
