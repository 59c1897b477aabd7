//! The programs that do nothing but run tests.

pub(crate) fn is_test_runner(program: &str) -> bool {
    matches!(
        program,
        "pytest"
            | "py.test"
            | "unittest"
            | "nose2"
            | "nosetests"
            | "jest"
            | "vitest"
            | "mocha"
            | "ava"
            | "tap"
            | "jasmine"
            | "karma"
            | "rspec"
            | "phpunit"
            | "pest"
            | "paratest"
            | "ctest"
            | "bats"
            | "gotestsum"
            | "ginkgo"
            | "behave"
            | "cucumber"
            | "prove"
            | "busted"
            | "cypress"
            | "Invoke-Pester"
            | "robot"
            | "cucumber-js"
            | "codecept"
            | "shellspec"
            | "testcafe"
            | "wdio"
            | "uvu"
            | "trial"
            | "pg_prove"
            | "elm-test"
            | "behat"
            | "phpspec"
            | "kaocha"
            | "newman"
            | "hurl"
            | "ward"
            | "shunit2"
            | "cargo-nextest"
    )
}

/// Whether a tool's name is also a word, which people use in prose and give to scripts of their own.
pub(crate) fn is_everyday_word(program: &str) -> bool {
    crate::strings::listed("tap robot trial ward prove ava karma behave cc", program)
}
