//! Tells test runners and linters from the other commands of a script.

use crate::analysis::runs;
use crate::effect::Text;
use crate::ledger::CheckKind;
use crate::paths::file_name;
use crate::strings::listed;

/// Programs that run another, named later in their arguments.
const WRAPPERS: &str = "if ! then else do npx bunx uv uvx poetry pipenv pdm pixi conda bundle python python3 py \
    coverage cross-env env dotenv time timeout nice exec sudo xvfb-run nyc c8 node tsx ts-node bash sh php ruby \
    docker docker-compose retry";
/// Commands that cannot be standing in for a check.
const INERT: &str = "echo printf true : exit return cd set export mkdir rm cp mv cat ls sleep touch tee test [ fi done \
    { } ( ) pip pip3 apt-get git";

/// How far into a command its runner is looked for.
const MOST_WRAPPER_WORDS: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Tests,
    Lint,
    /// Something that may run either, such as another script.
    Unknown,
}

impl Role {
    fn of(kind: CheckKind) -> Option<Self> {
        match kind {
            CheckKind::Test => Some(Self::Tests),
            CheckKind::Lint | CheckKind::Types => Some(Self::Lint),
            _ => None,
        }
    }
}

/// A command's role, the runner whose options apply (`script` if that is not known), and its arguments.
/// Unlike a call, a script's text has not been lowered, so this looks through its wrappers.
pub(super) fn identify(words: &[Text]) -> Option<(Role, String, &[Text])> {
    let mut wrapped = false;
    for (place, word) in words.iter().enumerate().take(MOST_WRAPPER_WORDS) {
        if wrapped && (listed("-c --eval", word) || (&**word == "-e" && &*words[place - 1] == "node")) {
            return None;
        }
        if word.contains('=') || (wrapped && word.starts_with('-') && &**word != "--test") {
            continue;
        }
        let (name, rest) = (program(word), &words[place + 1..]);
        let (role, runner) = match name.as_str() {
            "install" | "add" | "sync" => return None,
            _ if rest.first().is_some_and(|command| listed("install add", command)) => return None,
            "--test" => (Role::Tests, "node"),
            "tox" | "nox" | "diff" | "cmp" => (Role::Tests, name.as_str()),
            "robot" | "cucumber-js" | "kaocha" | "kaocha.runner" | "behat" | "codecept" | "phpspec"
            | "hspec" | "invoke-pester" | "testcafe" | "wdio" | "elm-test" | "shellspec" => {
                (Role::Tests, name.as_str())
            }
            // A runner that is started from inside its language: `Rscript -e 'devtools::test()'`.
            "rscript" | "julia" | "pwsh" | "clojure" | "clj"
                if rest
                    .iter()
                    .any(|word| role_of_name(word) == Some(Role::Tests) || word.contains("Pester")) =>
            {
                (Role::Tests, "script")
            }
            "pre-commit" | "bandit" => (Role::Lint, "lint"),
            "report" if wrapped => (Role::Lint, "lint"),
            name if runs::is_task_runner(name)
                && !listed(WRAPPERS, name)
                && !rest.iter().take(2).any(|word| runs::tool(word, &[]).is_some()) =>
            {
                return task(rest);
            }
            name if listed(WRAPPERS, name) || runs::is_task_runner(name) || name.starts_with("python3.") => {
                wrapped = true;
                continue;
            }
            name if !wrapped && listed(INERT, name) => return None,
            name => match runs::tool(name, rest) {
                Some((kind, _)) if Role::of(kind)? == Role::Lint => (Role::Lint, "lint"),
                Some(_) => (Role::Tests, name.strip_suffix('w').unwrap_or(name)),
                None if word.contains(['.', '/']) => (role_of_name(word).unwrap_or(Role::Unknown), "script"),
                None if wrapped => continue,
                None if rest
                    .first()
                    .is_some_and(|command| listed("test tests spec eunit ct runtest", command)) =>
                {
                    (Role::Tests, "script")
                }
                None => (Role::Unknown, ""),
            },
        };
        return Some((role, runner.to_owned(), rest));
    }
    None
}

/// What the arguments of `npm`, `make` and the like run.
fn task(arguments: &[Text]) -> Option<(Role, String, &[Text])> {
    let named = arguments.iter().enumerate().find_map(|(place, word)| Some((role_of_name(word)?, place)));
    let has = |names: &str| arguments.iter().any(|word| listed(names, word));
    match named {
        Some((role, place)) => Some((role, "script".into(), &arguments[place + 1..])),
        None if has("build clean") || (has("ci i") && !has("run")) => None,
        None => Some((Role::Unknown, String::new(), arguments)),
    }
}

/// `pytest` for `.venv/bin/pytest`, `$(PYTEST)` and Make's `@pytest`.
fn program(word: &str) -> String {
    let name = file_name(word);
    let name = if name.starts_with("--") { name } else { name.trim_start_matches(['@', '-', '+']) };
    name.trim_matches(['$', '(', ')', '{', '}'])
        .trim_end_matches(".exe")
        .to_ascii_lowercase()
        .replace("py.test", "pytest")
}

/// Whether a command is a script or task such as `scripts/check.sh` or `make ci`, which may run checks of any kind.
pub(super) fn is_named_as_check(command: &str) -> bool {
    let name = command.split(' ').take(3).filter(|word| !word.starts_with('-')).last().unwrap_or_default();
    let stem = file_name(name).split('.').next().unwrap_or_default();
    listed("check checks ci verify validate qa presubmit", stem)
}

/// What a task, step or script does, going by its name.
pub(super) fn role_of_name(name: &str) -> Option<Role> {
    const CHORES: &str = "publish results cleanup cache download notify summary comment start stop fix artifact \
        artifacts codecov coveralls badge upload install setup";
    let name = name.to_ascii_lowercase();
    let mut words = name.split(|c: char| !c.is_ascii_alphanumeric());
    if name.starts_with('-') || words.clone().any(|word| listed(CHORES, word)) {
        return None;
    }
    Role::of(runs::of_task(&name).or_else(|| words.find_map(|word| Some(runs::tool(word, &[])?.0)))?)
}
