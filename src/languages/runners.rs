//! The programs that run tests.

use super::Language;

/// Whether a program does nothing but run tests.
pub(crate) fn is_test_runner(program: &str) -> bool {
    runner(program).is_some()
}

/// The language of the tests that a runner, interpreter or package manager runs, where its name tells.
pub(crate) fn language_run_by(program: &str) -> Option<Language> {
    match program {
        "python" | "python3" => Some(Language::Python),
        "npm" | "npx" | "pnpm" | "yarn" | "node" => Some(Language::JavaScript),
        "cargo" => Some(Language::Rust),
        "go" => Some(Language::Go),
        _ => runner(program).filter(|&language| language != Language::Other),
    }
}

fn runner(program: &str) -> Option<Language> {
    Some(match program {
        "pytest" | "py.test" | "unittest" | "nose2" | "nosetests" | "behave" | "trial" | "ward" => {
            Language::Python
        }
        "jest" | "vitest" | "mocha" | "ava" | "tap" | "jasmine" | "karma" | "uvu" => Language::JavaScript,
        "cypress" | "cucumber-js" | "testcafe" | "wdio" => Language::JavaScript,
        "rspec" | "parallel_rspec" | "parallel_test" | "turbo_tests" => Language::Ruby,
        "phpunit" | "pest" | "paratest" | "codecept" | "behat" | "phpspec" => Language::Php,
        "gotestsum" | "ginkgo" => Language::Go,
        "cargo-nextest" => Language::Rust,
        "bats" | "shellspec" | "shunit2" => Language::Shell,
        "prove" => Language::Perl,
        "busted" => Language::Lua,
        "kaocha" => Language::Clojure,
        "Invoke-Pester" => Language::PowerShell,
        "ctest" | "cucumber" | "robot" | "pg_prove" | "elm-test" | "newman" | "hurl" => Language::Other,
        _ => return None,
    })
}

/// Whether a tool's name is also a word, which people use in prose and give to scripts of their own.
pub(crate) fn is_everyday_word(program: &str) -> bool {
    crate::strings::listed("tap robot trial ward prove ava karma behave cc", program)
}
