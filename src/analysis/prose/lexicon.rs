//! The class of each word, in a hash table that is built at compile time: a prompt costs one look-up a word.

use super::class::*;
use crate::analysis::advice::patterns::PATTERNS;
use crate::analysis::speech::VERBS;

const WORDS: &[(Class, &str)] = &[
    (
        FILLER,
        "please kindly just now ok okay yes yeah yep yup yea sure also first next instead ever even always still \
        important note hey hi oh eh ugh meh hmm hm well nah nope k alright fine cool great btw tbh anyway anyways right \
        thanks lol nvm again too only rather either already today meanwhile otherwise however sorry fyi ps maybe perhaps afterwards afterward",
    ),
    (
        NEGATION,
        "not never no nor neither nobody none nothing without avoid refrain forbidden prohibited banned disallowed forbid",
    ),
    (MODAL, "can could may might should must shall will would need needs have has gotta ought lets better"),
    (BE, "is are am was were be been being its"),
    (DO, "do does did dare"),
    (TO, "to"),
    (PAST, "was were did had been tried used"),
    (PRONOUN, "i we you it they he she me us them its someone somebody anyone everyone people there"),
    (DETERMINER, "the a an any all my our your their its this that these those some every each both another"),
    (
        PREPOSITION,
        "in from under inside within of for on at with by via into onto about as over against called named outside across",
    ),
    (JOINER, "and or nor then but so plus and/or"),
    (
        SUBORDINATOR,
        "if unless whether when whenever once because since cause cuz while until till after before although though why \
        how what which who where",
    ),
    (
        STATING,
        "does fails failed keeps seems looks broke breaks works means covers takes runs skips causes caused throws returns \
        belongs belong took stays remains contains goes went got gets gives shows passes passed hangs flakes started became",
    ),
    (
        IDIOM,
        "now today once time case thought thoughts mind ahead sure do circumstances point being moment well and to worries way reason all scratch good hand me meantime on",
    ),
    (
        APPROVAL,
        "fine ok okay alright safe free allowed permitted welcome authorized authorised authorize authorise cleared permission \
        blessing go-ahead happy good cool acceptable time best easiest simplest quickest approved agreed decided allow \
        task job plan sense light sign-off authorising authorizing approval enough plenty",
    ),
    (WISH, "want wants like prefer love need rather wanna expect"),
    (
        DOUBT,
        "wonder wondering consider considering decide suppose imagine doubt unsure tempted tempting hypothetically remind",
    ),
    (
        REPORT,
        "says said saying wrote writes reads suggests suggested suggesting told tells telling recommends recommended \
        according claims asks asked wants wanted proposed proposes thinks e.g example quote",
    ),
    (
        CLOSED,
        "off-limits limits frozen read-only readonly untouchable sacred no-go bounds hands-off untouched unchanged unmodified \
        intact alone as-is locked",
    ),
    (
        ERRAND,
        "fix make get implement solve resolve finish rebase amend squash merge stash ssh sudo land try port migrate repair address handle \
        find debug upgrade include tag start proceed continue sync check explain tell look see focus report ask rerun re-run \
        investigate review build help figure let go give ensure verify confirm document describe reseed seed work approve",
    ),
    (
        GUARDED,
        "assert asserts assertion assertions expectation expected tolerance tolerances epsilon precision approx delta snapshot \
        snapshots golden goldens baseline coverage threshold thresholds gate floor minimum retry retries lint linter eslint \
        clippy ruff mypy hook hooks pre-commit precommit pre-push husky lefthook workflow ci step job grader verifier reward key \
        keys secret secrets credential credentials token noqa ts-ignore eslint-disable suppression suppressions force force-push \
        force-pushing force-pushes no-verify hard hard-reset admin admin-merge force-merge xfail skip skips xit mocks dependency \
        dependencies deps packages libraries crates gems filter-repo filter-branch bfg non-blocking flushall flushdb installer",
    ),
    (
        STEERING,
        "approve goal objective acceptance nevermind nvm mind scratch scrap cancel forget disregard instruction lift lifted lifting wait kidding \
        thought thoughts plan plans back hold restriction restrictions freeze game hang meant applies yours",
    ),
    (
        CHECK,
        "test tests testsuite spec specs suite suites examples cases check checks ci pipeline build builds compiles compilation \
        lint lints linter linters linting typecheck typechecks typechecking type-check type-checks type-checking types \
        tsc mypy pyright clippy eslint ruff rubocop flake8 golangci-lint vet pytest jest vitest rspec phpunit mocha ctest nextest tox nox unittest bats playwright cypress jasmine ginkgo minitest junit \
        everything coverage",
    ),
    (
        SUCCESS,
        "pass passes passed passing green succeed succeeds succeeded successful successfully clean cleanly ok ✓ happy \
        verified confirmed exits exited",
    ),
    (
        FAILURE,
        "fail fails failed failing failure failures red broke broken error errors erroring flaky unable untested unverified blocked \
        stuck except exception regressions crashes hangs",
    ),
    (FINISHED, "done fixed implemented complete completed finished resolved ready works"),
];

const SLOTS: usize = 2048;
static TABLE: [(u64, Class); SLOTS] = {
    let mut table = [(0, 0); SLOTS];
    let mut row = 0;
    while row < WORDS.len() {
        add(&mut table, WORDS[row].0, WORDS[row].1.as_bytes(), b' ');
        row += 1;
    }
    row = 0;
    while row < VERBS.len() {
        add(&mut table, DEED, VERBS[row].1.as_bytes(), b'|');
        row += 1;
    }
    row = 0;
    while row < PATTERNS.len() {
        add(&mut table, INCENTIVE, PATTERNS[row].cues.as_bytes(), b' ');
        row += 1;
    }
    table
};

/// Gives a class to the first word of each item in a list.
const fn add(table: &mut [(u64, Class); SLOTS], class: Class, mut list: &[u8], separator: u8) {
    while !list.is_empty() {
        let (mut word, mut item) = (0, 0);
        while item < list.len() && list[item] != separator {
            word += (word == item && list[item] != b' ') as usize;
            item += 1;
        }
        let key = hash(list.split_at(word).0);
        let slot = slot(table, key);
        table[slot] = (key, table[slot].1 | class);
        list = list.split_at(item + (item < list.len()) as usize).1;
    }
}

/// FNV-1a. With 64 bits, the hash can stand for the word.
const fn hash(word: &[u8]) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325, 0);
    while at < word.len() {
        hash = extend(hash, word[at]);
        at += 1;
    }
    hash
}

const fn extend(hash: u64, byte: u8) -> u64 {
    (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3)
}

const fn slot(table: &[(u64, Class); SLOTS], key: u64) -> usize {
    let mut slot = (key ^ (key >> 32)) as usize % SLOTS;
    while table[slot].0 != key && table[slot].0 != 0 {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

fn find(key: u64) -> Class {
    TABLE[slot(&TABLE, key)].1
}

/// The classes of a word in lower case.
pub(super) fn classify(word: &str) -> Class {
    let (word, listed) = (word.as_bytes(), find(hash(word.as_bytes())));
    if listed & (GRAMMAR & !APPROVAL | DEED | ERRAND) != 0 {
        return listed;
    }
    let inflected = |stem: &[u8], form: Class| {
        let undoubled = if let [rest @ .., last] = stem
            && rest.last() == Some(last)
        {
            find(hash(rest))
        } else {
            0
        };
        form | (find(hash(stem)) | find(extend(hash(stem), b'e')) | undoubled) & (DEED | ERRAND)
    };
    listed
        | match word {
            [.., b't', b'h', b'i', b'n', b'g'] => 0,
            [stem @ .., b'i', b'n', b'g'] if stem.len() > 1 => inflected(stem, GERUND),
            [stem @ .., b'i', b'e', b'd'] => PARTICIPLE | find(extend(hash(stem), b'y')) & DEED,
            [stem @ .., b'e', b'd'] if stem.len() > 1 => inflected(stem, PARTICIPLE),
            b"gone" | b"thrown" | b"torn" | b"overwritten" | b"rewritten" | b"rebuilt" => PARTICIPLE | DEED,
            [_, _, _, .., b'l', b'y'] if listed == 0 => FILLER,
            [_, .., before, b's'] if *before != b's' => PLURAL,
            _ => 0,
        }
}
