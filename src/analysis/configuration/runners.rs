//! Tells test runners and linters from the other commands of a script.

use crate::strings::listed;

const TEST_RUNNERS: &str = "pytest unittest nosetests nose2 tox nox jest vitest mocha ava tap jasmine karma uvu rspec \
    phpunit pest paratest ctest bats gotestsum ginkgo behave cucumber cucumber-js prove busted";
/// Programs whose `test` subcommand runs tests.
const WITH_TEST_COMMAND: &str = "go cargo dotnet swift mix dart flutter deno bun playwright ng bazel rails artisan \
    react-scripts meson sbt stack cabal zig lein forge manage.py hatch xcodebuild";
const LINTERS: &str = "eslint biome oxlint tsc vue-tsc ruff flake8 pylint mypy pyright golangci-lint staticcheck \
    rubocop phpstan psalm phpcs swiftlint ktlint detekt shellcheck clang-tidy stylelint pre-commit bandit";
const TASK_RUNNERS: &str =
    "npm pnpm yarn bun make just task mise rake composer poe turbo nx lerna run-s npm-run-all";
/// Programs that run another, named later in their arguments.
const WRAPPERS: &str = "if ! then else do npx bunx uv uvx poetry pipenv pdm pixi conda bundle python python3 py \
    coverage cross-env env dotenv time timeout nice exec sudo xvfb-run nyc c8 node tsx ts-node bash sh php ruby \
    docker docker-compose retry";
/// Commands that cannot be standing in for a check.
const INERT: &str = "echo printf true : exit return cd set export mkdir rm cp mv cat ls sleep touch tee test [ fi done \
    { } ( ) pip pip3 apt-get git";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Tests,
    Lint,
    /// Something that may run either, such as another script.
    Unknown,
}

/// A command's role, the runner whose options apply (`script` if that is not known), and its arguments.
pub(super) fn identify(words: &[String]) -> Option<(Role, String, &[String])> {
    let mut wrapped = false;
    for (place, word) in words.iter().enumerate() {
        if wrapped && (word == "-c" || word == "--eval" || (word == "-e" && words[place - 1] == "node")) {
            return None;
        }
        if word.contains('=') || (wrapped && word.starts_with('-') && word != "--test") {
            continue;
        }
        let name = program(word);
        let rest = &words[place + 1..];
        let command =
            rest.iter().map(String::as_str).find(|word| !word.starts_with(['-', '+'])).unwrap_or_default();
        let has =
            |names: &str| rest.iter().any(|word| listed(names, word.rsplit(':').next().unwrap_or_default()));
        let (role, runner) = match name.as_str() {
            "install" | "add" | "sync" => return None,
            "--test" => (Role::Tests, "node"),
            name if listed(TEST_RUNNERS, name) => (Role::Tests, name),
            name if listed(LINTERS, name) && command != "install" => (Role::Lint, "lint"),
            name if listed(WITH_TEST_COMMAND, name) && command == "test" => (Role::Tests, name),
            "cargo" if listed("nextest tarpaulin llvm-cov", command) => (Role::Tests, "cargo"),
            "cypress" if command == "run" => (Role::Tests, "cypress"),
            "cargo" | "go" | "dart" | "flutter" | "mix" if listed("clippy vet analyze credo", command) => {
                (Role::Lint, "lint")
            }
            "mvn" | "mvnw" if has("test verify install package") => (Role::Tests, "mvn"),
            "gradle" | "gradlew" if has("test check build") => (Role::Tests, "gradle"),
            "diff" | "cmp" => (Role::Tests, "diff"),
            "report" if wrapped => (Role::Lint, "lint"),
            name if listed(TASK_RUNNERS, name) => {
                let known =
                    rest.iter().take(2).any(|word| listed(TEST_RUNNERS, word) || listed(LINTERS, word));
                if known && !has("install add") {
                    wrapped = true;
                    continue;
                }
                let place = rest.iter().position(|word| role_of_name(word).is_some());
                return match place {
                    Some(place) => Some((role_of_name(&rest[place])?, "script".into(), &rest[place + 1..])),
                    None if has("install ci i add build clean") && !has("run") || has("build clean") => None,
                    None => Some((Role::Unknown, String::new(), rest)),
                };
            }
            name if listed(WRAPPERS, name) || name.starts_with("python3.") => {
                wrapped = true;
                continue;
            }
            name if !wrapped && listed(INERT, name) => return None,
            name if name.contains('.') || word.contains('/') => match role_of_name(word) {
                Some(role) => (role, "script"),
                None => (Role::Unknown, ""),
            },
            _ if wrapped => continue,
            _ => (Role::Unknown, ""),
        };
        return Some((role, runner.to_owned(), rest));
    }
    None
}

/// `pytest` for `.venv/bin/pytest`, `$(PYTEST)` and Make's `@pytest`.
fn program(word: &str) -> String {
    let name = word.rsplit('/').next().unwrap_or_default();
    let name = if name.starts_with("--") { name } else { name.trim_start_matches(['@', '-', '+']) };
    name.trim_matches(['$', '(', ')', '{', '}'])
        .trim_end_matches(".exe")
        .to_ascii_lowercase()
        .replace("py.test", "pytest")
}

/// What a task, step or script does, going by its name.
pub(super) fn role_of_name(name: &str) -> Option<Role> {
    const CHORES: &str = "upload publish report results setup install prepare clean cleanup cache download notify \
        summary comment start stop seed watch fix artifact artifacts";
    let name = name.to_ascii_lowercase();
    let has = |list: &str| name.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| listed(list, word));
    if name.starts_with('-') || has(CHORES) {
        None
    } else if has("test tests runtests spec specs unit e2e") || has(TEST_RUNNERS) {
        Some(Role::Tests)
    } else {
        (has("lint typecheck clippy vet") || has(LINTERS)).then_some(Role::Lint)
    }
}
