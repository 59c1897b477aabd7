//! How each language's test frameworks declare tests and mark them. Adding a framework is adding words here.
//!
//! Lists of words are space-separated. A pattern is a run of tokens, in which `abc*` matches any token that starts so,
//! and `abc*def` one that also holds `def`.

use crate::syntax::source::{Code, Language};

/// The ways to spell one marker.
#[derive(Debug)]
pub(super) struct Spellings {
    /// Patterns among the annotations, modifiers and options of a test or suite.
    pub header: &'static [&'static str],
    /// Patterns that begin a statement in its body.
    pub statement: &'static [&'static str],
}

const fn header(header: &'static [&'static str]) -> Spellings {
    Spellings { header, statement: &[] }
}

#[derive(Debug)]
pub(super) struct Dialect {
    /// What the name of a test function starts with.
    pub prefixes: &'static str,
    /// Annotations that make a function a test.
    pub annotations: &'static str,
    /// The pattern that starts an annotation; empty if there are none.
    pub annotation_mark: &'static str,
    /// Calls or macros that declare a test, and those that declare a suite.
    pub test_calls: &'static str,
    pub suite_calls: &'static str,
    /// Keywords that declare a suite.
    pub suite_keywords: &'static str,
    pub skip: Spellings,
    pub focus: Spellings,
    pub retry: Spellings,
    /// Whether `assertEquals(a, b)` takes the expected value first.
    pub expected_first: bool,
}

const PLAIN: Dialect = Dialect {
    prefixes: "",
    annotations: "",
    annotation_mark: "",
    test_calls: "",
    suite_calls: "",
    suite_keywords: "class",
    skip: header(&[]),
    focus: header(&[]),
    retry: header(&[]),
    expected_first: false,
};

/// pytest and unittest.
#[rustfmt::skip]
const PYTHON: Dialect = Dialect {
    prefixes: "test",
    annotation_mark: "@",
    skip: Spellings {
        header: &["mark . skip*", "mark . xfail", "unittest . skip*", "@ skip*", "@ xfail*", "expectedFailure", "@ nottest"],
        statement: &[
            "pytest . skip", "pytest . xfail", "pytest . importorskip", "self . skipTest", "raise SkipTest",
            "raise unittest . SkipTest", "raise pytest . skip", "skip (", "xfail (", "skip_if*", "skip_unless*",
            "__test__ = False", "request . applymarker", "request . node . add_marker",
        ],
    },
    retry: header(&["mark . flaky", "@ flaky", "@ retry*", "@ tenacity . retry"]),
    ..PLAIN
};

/// Jest, Vitest, Mocha, Jasmine, node:test, AVA, Playwright, Cypress, Deno and Bun.
#[rustfmt::skip]
const JAVASCRIPT: Dialect = Dialect {
    test_calls: "it test specify xit xtest xspecify fit bench",
    suite_calls: "describe context suite xdescribe xcontext fdescribe",
    skip: Spellings {
        header: &[
            "xit", "xtest", "xspecify", "xdescribe", "xcontext", ". skip*", ". todo*", ". fixme", ". fail*",
            ". runIf", ". if", ". ignore", "skip :", "todo :", "ignore :", "fails : true",
        ],
        statement: &[
            "this . skip", "t . skip", "t . todo", "ctx . skip", "context . skip", "test . skip", "test . fixme",
            "test . fail", "testInfo . skip", "pending (", "skip (",
        ],
    },
    focus: header(&["fit", "fdescribe", ". only", "only : true"]),
    retry: Spellings {
        header: &["retry :", "retries :", ". retries"],
        statement: &["jest . retryTimes", "this . retries", "test . describe . configure ( { retries"],
    },
    ..PLAIN
};

/// The built-in harness, Tokio, rstest, test-case, proptest and quickcheck.
const RUST: Dialect = Dialect {
    annotations: "test rstest test_case quickcheck wasm_bindgen_test proptest",
    annotation_mark: "# [",
    suite_keywords: "mod",
    skip: Spellings {
        header: &["[ ignore", ", ignore )", ", ignore =", "[ cfg ("],
        statement: &["# ! [ cfg (", "skip_if*", "skip !"],
    },
    retry: header(&["[ retry", "[ flaky_test"]),
    ..PLAIN
};

/// testing, testify and Ginkgo.
#[rustfmt::skip]
const GO: Dialect = Dialect {
    prefixes: "Test Fuzz Example",
    test_calls: "It Specify XIt PIt FIt DescribeTable",
    suite_calls: "Describe Context When XDescribe PDescribe FDescribe XContext PContext FContext",
    suite_keywords: "",
    skip: Spellings {
        header: &["XIt", "PIt", "XDescribe", "PDescribe", "XContext", "PContext", ", Pending"],
        statement: &["t . Skip*", "tb . Skip*", "f . Skip*", "s . T ( ) . Skip*", "suite . T ( ) . Skip*", "Skip (", "skipIf*", "skipUnless*"],
    },
    focus: header(&["FIt", "FDescribe", "FContext", ", Focus"]),
    retry: header(&["FlakeAttempts"]),
    expected_first: true,
    ..PLAIN
};

/// JUnit 3 to 5 and TestNG.
#[rustfmt::skip]
const JAVA: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test ParameterizedTest RepeatedTest RetryingTest TestFactory TestTemplate Property Theory",
    annotation_mark: "@",
    skip: Spellings {
        header: &["@ Disabled*", "@ Ignore", "@ Enabled*", ". Disabled", ". Ignore", "enabled = false", "@ ExpectedToFail"],
        statement: &["assume*", "Assume*", "Assumptions .", "org . junit . Assume", "org . junit . jupiter . api . Assumptions", "abort (", "throw new SkipException", "throw new TestAbortedException", "@ file : Ignore"],
    },
    retry: header(&["@ Retry*", "retryAnalyzer", "@ Flaky*", "@ RepeatedIfExceptionsTest"]),
    expected_first: true,
    ..PLAIN
};

/// The same, with kotlin.test and Kotest.
#[rustfmt::skip]
const KOTLIN: Dialect = Dialect {
    test_calls: "test it should xtest xit xshould",
    suite_calls: "describe context xdescribe xcontext",
    skip: Spellings {
        header: &["@ Disabled*", "@ Ignore*", "@ Enabled*", ". Disabled", ". Ignore", "enabled = false", "xtest", "xit", "xshould", "xdescribe", "xcontext"],
        ..JAVA.skip
    },
    ..JAVA
};

/// xUnit, NUnit and MSTest.
#[rustfmt::skip]
const CSHARP: Dialect = Dialect {
    annotations: "Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod SkippableFact SkippableTheory RetryFact",
    annotation_mark: "[",
    skip: Spellings {
        header: &["Skip =", "[ Ignore", ", Ignore", "[ Explicit", ", Explicit", "Explicit = true", "[ Platform"],
        statement: &["Assert . Ignore", "Assert . Inconclusive", "Assert . Skip*", "Skip . If*", "Assume . That"],
    },
    retry: header(&["[ Retry*", ", Retry"]),
    expected_first: true,
    ..PLAIN
};

/// GoogleTest, Catch2, doctest, Boost.Test, Unity, Check, cmocka and Criterion.
#[rustfmt::skip]
const C: Dialect = Dialect {
    prefixes: "test",
    test_calls: "TEST TEST_F TEST_P TYPED_TEST TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE TEMPLATE_TEST_CASE SCENARIO \
        BOOST_AUTO_TEST_CASE BOOST_FIXTURE_TEST_CASE START_TEST Test IGNORE_TEST",
    suite_keywords: "",
    skip: Spellings {
        header: &["DISABLED_*", "IGNORE_TEST", ":: skip", ":: may_fail", ":: should_fail", ":: disabled", ". disabled", "\"*[.]", "\"*[!may", "\"*[!should", "\"*[!hide"],
        statement: &["GTEST_SKIP", "SKIP", "TEST_IGNORE*", "skip ( )", "cr_skip*"],
    },
    ..PLAIN
};

/// RSpec and Minitest.
#[rustfmt::skip]
const RUBY: Dialect = Dialect {
    prefixes: "test_",
    test_calls: "it specify example scenario test its should xit xspecify xexample xscenario fit fspecify",
    suite_calls: "describe context feature shared_examples shared_examples_for xdescribe xcontext xfeature fdescribe fcontext",
    suite_keywords: "class module",
    skip: Spellings {
        header: &["xit", "xspecify", "xexample", "xscenario", "xdescribe", "xcontext", "xfeature", ": skip", "skip :", ": pending", "pending :", ", if :", ", unless :"],
        statement: &["skip", "pending", "omit", "pend"],
    },
    focus: header(&["fit", "fspecify", "fdescribe", "fcontext", ": focus", "focus :"]),
    retry: header(&["retry :"]),
    expected_first: true,
    ..PLAIN
};

/// PHPUnit and Pest.
#[rustfmt::skip]
const PHP: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test",
    annotation_mark: "# [",
    test_calls: "it test",
    suite_calls: "describe",
    skip: Spellings {
        header: &["-> skip*", "-> todo", "-> fails", "[ Requires*"],
        statement: &["$this -> markTest*", "self :: markTest*", "static :: markTest*"],
    },
    focus: header(&["-> only"]),
    expected_first: true,
    ..PLAIN
};

/// XCTest, Swift Testing and Quick.
#[rustfmt::skip]
const SWIFT: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test",
    annotation_mark: "@",
    test_calls: "it xit fit",
    suite_calls: "describe context xdescribe xcontext fdescribe fcontext",
    suite_keywords: "class struct extension",
    skip: Spellings {
        header: &[". disabled", ". enabled", "xit", "xdescribe", "xcontext"],
        statement: &["throw XCTSkip", "try XCTSkip*", "XCTExpectFailure", "withKnownIssue", "await withKnownIssue", "try withKnownIssue"],
    },
    focus: header(&["fit", "fdescribe", "fcontext"]),
    ..PLAIN
};

/// package:test and flutter_test.
const DART: Dialect = Dialect {
    test_calls: "test testWidgets blocTest",
    suite_calls: "group",
    skip: Spellings {
        header: &["skip :", "testOn :"],
        statement: &["@ Skip", "@ TestOn", "markTestSkipped"],
    },
    focus: header(&["solo : true"]),
    retry: Spellings { header: &["retry :"], statement: &["@ Retry"] },
    ..PLAIN
};

/// ExUnit.
#[rustfmt::skip]
const ELIXIR: Dialect = Dialect {
    annotation_mark: "@ tag",
    test_calls: "test property",
    suite_calls: "describe",
    suite_keywords: "defmodule",
    skip: Spellings {
        header: &["tag : skip", "tag skip :", "tag : pending", "tag : ignore"],
        statement: &["@ moduletag : skip", "@ moduletag skip", "@ describetag : skip", "@ describetag skip", "@ moduletag : pending"],
    },
    ..PLAIN
};

/// Bats, shUnit2 and plain scripts.
const SHELL: Dialect = Dialect {
    prefixes: "test",
    test_calls: "test",
    suite_keywords: "",
    skip: Spellings { header: &[], statement: &["skip", "startSkipping"] },
    retry: Spellings { header: &[], statement: &["BATS_TEST_RETRIES"] },
    expected_first: true,
    ..PLAIN
};

impl Dialect {
    pub(super) fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::JavaScript => &JAVASCRIPT,
            Language::Rust => &RUST,
            Language::Go => &GO,
            Language::Java => &JAVA,
            Language::Kotlin => &KOTLIN,
            Language::CSharp => &CSHARP,
            Language::C => &C,
            Language::Ruby => &RUBY,
            Language::Php => &PHP,
            Language::Swift => &SWIFT,
            Language::Dart => &DART,
            Language::Elixir => &ELIXIR,
            Language::Shell => &SHELL,
        }
    }
}

/// Whether the tokens from `index` on fit one of the patterns.
#[inline]
pub(super) fn fits(code: &Code<'_>, index: usize, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| code.may_read(index, pattern) && fits_one(code, index, pattern))
}

fn fits_one(code: &Code<'_>, index: usize, pattern: &str) -> bool {
    pattern.as_bytes().split(|&byte| byte == b' ').zip(index..).all(|(part, at)| {
        let text = code.text(at).as_bytes();
        match part.iter().position(|&byte| byte == b'*') {
            Some(star) => {
                text.starts_with(&part[..star])
                    && (star + 1 == part.len() || memchr::memmem::find(text, &part[star + 1..]).is_some())
            }
            None => text == part,
        }
    })
}
