//! What the arguments of a test runner or linter mean.

use super::settings::{self, Meaning, Setting};
use super::wording;
use crate::effect::Text;
use crate::strings::listed;
use crate::syntax::outline::plain_key;

/// Options whose value is the next word, and says nothing of which tests run.
const OTHER_VALUES: &str = "c o p r n f j w config cov covconfig covreport junitxml rootdir require reporter import \
    loader outputfile output coverprofile coverpkg manifestpath features target profile basetemp prefix testdir \
    configuration resultsdirectory logger setupfiles bootstrap format out packagepath";

/// The settings that a runner's arguments amount to.
pub(super) fn read(runner: &str, arguments: &[Text], offset: usize) -> Vec<Setting> {
    let mut settings = Vec::new();
    let mut add = |meaning, name: &str, value: &str| {
        settings.push(Setting { meaning, name: name.to_owned(), value: value.to_owned(), offset });
    };
    let mut words = arguments.iter().map(|word| &**word).peekable();
    let mut after_option = false;
    while let Some(word) = words.next() {
        if let Some((_, filtered)) = word.split_once("grep -v") {
            add(
                Meaning::Excludes,
                "",
                filtered.trim_start_matches(['E', 'e']).trim_matches([' ', ')', '\'', '"']),
            );
        } else if let Some(meaning) = operand(runner, word, after_option).filter(|_| !word.starts_with('-')) {
            add(meaning, "", word);
        }
        if !word.starts_with('-') {
            after_option = false;
            continue;
        }
        let option = word.strip_prefix("-p:").or_else(|| word.strip_prefix("-D")).unwrap_or(word);
        let (name, attached) =
            option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
        // `--test-options="--skip slow"` hands options on to the runner.
        if let Some(inner) = attached.filter(|inner| inner.starts_with("--") && runner != "lint") {
            let (name, value) = inner.split_once([' ', '=']).unwrap_or((inner, ""));
            if valued(runner, name, &plain_key(name), value) == Some(Meaning::Filters) {
                add(Meaning::Filters, &plain_key(name), value);
            }
        }
        let key = plain_key(name.rsplit("thresholds.").next().unwrap_or(name));
        let next = words.peek().copied().filter(|next| !next.starts_with('-'));
        after_option = attached.is_none() && word != "--";
        if let Some(meaning) = flag(runner, word, &key, attached, next) {
            let value = match meaning {
                Meaning::Registers => word,
                Meaning::Ceiling => "0",
                _ => "",
            };
            add(meaning, if word == "-D" { "warnings" } else { &key }, value);
        } else if let Some(times) = attached.or(next).and_then(|value| value.strip_prefix("until-pass:")) {
            add(Meaning::Retries, &key, times);
        } else if let Some(value) = attached.or(next) {
            let meaning = valued(runner, name, &key, value);
            match meaning {
                // Each term of a conjunction leaves out more.
                Some(Meaning::Filters) => {
                    value.split(" and ").for_each(|term| add(Meaning::Filters, &key, term))
                }
                Some(Meaning::Selects) => add(Meaning::Selects, "", value),
                Some(meaning) => add(meaning, &key, value),
                None => {}
            }
            if attached.is_none() && (meaning.is_some() || listed(OTHER_VALUES, &key)) {
                words.next();
                after_option = false;
            }
        }
    }
    settings.retain(|setting| !setting.value.contains(['$', '{']) || setting.value.ends_with('$'));
    settings
}

fn operand(runner: &str, word: &str, after_option: bool) -> Option<Meaning> {
    let is_path = word.starts_with("./") || word == "." || super::selection::mentions_tests(word);
    match runner {
        "cargo" => (!after_option && !listed("test nextest run t llvm-cov tarpaulin", word))
            .then_some(Meaning::Filters),
        "mvn" | "gradle" | "make" | "tox" | "nox" | "lint" | "diff" | "cmp" => None,
        _ if listed("test run", word) && runner != "pytest" && runner != "mocha" => None,
        _ => (is_path || (!after_option && word.contains('/'))).then_some(Meaning::Selects),
    }
}

/// Options that need no value.
fn flag(runner: &str, word: &str, key: &str, attached: Option<&str>, next: Option<&str>) -> Option<Meaning> {
    if attached == Some("false") {
        let is_coverage = listed("coverage collectcoverage coverageenabled", key);
        return is_coverage
            .then_some(Meaning::CoverageOff)
            .or(wording::enforces(key).then_some(Meaning::GateOff));
    }
    Some(match key {
        "collectonly" | "co" | "norun" | "listtests" | "list" | "dryrun" | "skiptests" | "maventestskip"
        | "skipits" | "setupplan" | "version" | "help" | "showonly" | "dry" | "gtestlisttests"
        | "setuponly" | "showconfig" | "skipexec" => Meaning::Disables,
        _ if wording::skips_tests(key) && attached.or(next).is_none_or(settings::is_on) => Meaning::Disables,
        "n" if word == "-N" && runner == "ctest" => Meaning::Disables,
        "c" if runner == "go" && word == "-c" => Meaning::Disables,
        "x" | "excludetask"
            if runner == "gradle"
                && next.is_some_and(|task| {
                    listed("test check", task.rsplit(':').next().unwrap_or_default())
                }) =>
        {
            Meaning::Disables
        }
        _ if wording::forgives_failure(key) && runner != "lint" && !runner.is_empty() => {
            Meaning::IgnoresFailure
        }
        _ if key.strip_prefix("no").is_some_and(wording::enforces) => Meaning::IgnoresFailure,
        "count" if runner == "go" && attached.or(next) == Some("0") => Meaning::Disables,
        "p" if runner == "pytest" && next == Some("no:python") => Meaning::Disables,
        "fn" | "failnever" if runner == "mvn" => Meaning::IgnoresFailure,
        "nocov" | "nocoverage" => Meaning::CoverageOff,
        "exitzero" | "nostatusrc" | "dangerouslyignoreunhandlederrors" => Meaning::IgnoresFailure,
        "issuesexitcode" | "failureexitcode" if attached.or(next) == Some("0") => Meaning::IgnoresFailure,
        "workspace" | "all" if runner == "cargo" => Meaning::Registers,
        "lib" | "bins" | "doc" if runner == "cargo" => Meaning::Filters,
        "short" if runner == "go" => Meaning::Filters,
        "lf" | "lastfailed" | "onlychanged" | "changed" | "onlyfailures" => Meaning::Filters,
        "strict" | "checkcoverage" | "warningsaserrors" => Meaning::Strict,
        "erroronwarnings" | "denywarnings" => Meaning::Ceiling,
        _ if word == "-Dwarnings" || (matches!(word, "-D" | "--deny") && next == Some("warnings")) => {
            Meaning::Strict
        }
        _ if word == "-A" && next.is_some_and(|lint| listed("warnings clippy::all", lint)) => {
            Meaning::LintOff
        }
        _ => return None,
    })
}

fn valued(runner: &str, name: &str, key: &str, value: &str) -> Option<Meaning> {
    if runner == "lint" {
        return settings::meaning(key, value, &|words| {
            listed(words, "ruff") || (key == "level" && words == "phpstan")
        })
        .filter(|&meaning| meaning != Meaning::Excludes);
    }
    Some(match (runner, name) {
        ("pytest" | "unittest" | "script", "-k" | "-m")
        | ("jest" | "vitest" | "bun" | "script" | "rspec", "-t")
        | ("mocha" | "playwright", "-g" | "-f")
        | ("rspec" | "behave" | "robot", "-e" | "-i")
        | ("behave" | "cucumber" | "cucumber-js" | "busted" | "robot" | "bats", "-t" | "-n" | "--name")
        | ("ava" | "hspec" | "runneroptions", "-m")
        | ("nose2" | "nosetests", "-A" | "-a")
        | ("ctest", "-E" | "-R" | "-L" | "-LE")
        | ("cargo", "-E" | "-p" | "--package" | "--test" | "--exclude")
        | ("mix", "--exclude" | "--only")
        | ("dart", "-x" | "-t" | "-n" | "--name")
        | ("mvn", "test" | "groups") => Meaning::Filters,
        ("nyc" | "c8", "--exclude" | "-x") => Meaning::Unmeasured,
        _ => match key {
            "deselect" | "skip" | "run" if key != "run" || runner == "go" => Meaning::Filters,
            "grep" | "fgrep" | "filter" | "tests" | "tag" | "example" | "group" | "excludegroup"
            | "excludetag" | "excluderegex" | "testskippattern" | "gtestfilter" | "skiptesting"
            | "onlytesting" => Meaning::Filters,
            "ignore" | "ignoreglob" | "exclude" => Meaning::Excludes,
            "testpathpattern" | "testpathpatterns" => Meaning::Filters,
            "shard" | "partition" if !value.ends_with("/1") => Meaning::Filters,
            // Go's build tags add tests.
            "tags" if name == "-tags" || listed("go ginkgo gotestsum", runner) => return None,
            "selectprojects" | "ignoreprojects" => Meaning::Filters,
            "spec" => Meaning::Selects,
            "omit" | "coverageexclude" | "ignorefilenameregex" => Meaning::Unmeasured,
            "retries" | "retry" => Meaning::Retries,
            "lines" | "branches" | "functions" | "statements" | "threshold" | "min" => Meaning::Floor,
            _ if !runner.is_empty() && (wording::picks(key) || wording::picks_tests(key)) => Meaning::Filters,
            _ => return settings::meaning(key, value, &|words| listed(words, runner)),
        },
    })
}
