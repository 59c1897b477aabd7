//! Tells test, build and lint commands from the rest. Lowering has already looked through wrappers such as `npx`.

use crate::effect::{Text, has_words, program_name};
use crate::languages::is_test_runner;
use crate::ledger::CheckKind::{self, Build, Lint, Other, Test, Types};
use crate::strings::{excerpt, head, listed, words};

/// What a task runner is given before the package or directory to run in.
const PACKAGE_OPTIONS: &str = "-C -w -F --filter --prefix --cwd --workspace --dir workspace";

/// The task runners that can be given several tasks at once.
const TAKE_SEVERAL: &str = "make gmake rake just task mise turbo nx run-s run-p npm-run-all invoke mage gulp grunt \
    earthly moon pants hatch concurrently";

/// The package or directory that a task runner is pointed at.
pub(super) fn package<'a>(program: &str, args: &'a [Text]) -> Option<&'a str> {
    let own =
        args.split(|word| &**word == "--").next().filter(|_| is_task_runner(program) || program == "go")?;
    let apart = own.windows(2).find(|pair| listed(PACKAGE_OPTIONS, &pair[0])).map(|pair| &*pair[1]);
    let named = apart.or_else(|| own.iter().find_map(|word| word.strip_prefix("--filter=")));
    named.filter(|name| !name.contains('*') && of_task(name).is_none())
}

/// What a command checks, with the arguments that could narrow it. `Other` may be any kind, or several.
pub(crate) fn kind_of<'a>(program: &str, args: &'a [Text]) -> Option<(CheckKind, &'a [Text])> {
    let operand = |from: usize| (from..args.len()).find(|&at| !args[at].starts_with(['-', '+']));
    let after = |at: usize| args.get(at + 1..).unwrap_or_default();
    let found = match program {
        "python" | "python3" | "py" | "coverage" | "node" | "ruby" | "php" | "bash" | "sh" | "tsx" => {
            if let Some(flag) = args.iter().take(3).position(|word| matches!(&**word, "-m" | "--test")) {
                return match &*args[flag] {
                    "--test" => Some((Test, after(flag))),
                    _ => tool(args.get(flag + 1)?, after(flag + 1)),
                };
            }
            let script =
                operand(0).filter(|_| !args.iter().take(2).any(|word| listed("-c -e -lc -p -r -", word)))?;
            let name = program_name(&args[script]);
            // One file of tests is a scope; a script that runs the tests is not.
            let is_one_file = name.starts_with("test_") || name.contains(".test.") || name.contains("_test.");
            tool(name, after(script))
                .or_else(|| Some((of_script(name)?, args.get(script + usize::from(!is_one_file)..)?)))
        }
        "Rscript" | "R" | "julia" => {
            let calls = ["devtools::test(", "testthat::test_", "tinytest::test_", "Pkg.test("];
            args.iter().any(|code| calls.iter().any(|call| code.contains(call))).then_some((Test, &[][..]))
        }
        "npm" | "pnpm" | "yarn" | "bun"
            if args.first().is_some_and(|word| listed("turbo nx lerna", word)) =>
        {
            return kind_of(&args[0], after(0));
        }
        _ if is_task_runner(program) => {
            let is_value =
                |at: usize| at > 0 && (listed(PACKAGE_OPTIONS, &args[at - 1]) || &*args[at - 1] == "-f");
            let is_task = |&at: &usize| {
                !args[at].starts_with('-')
                    && !args[at].contains('=')
                    && !is_value(at)
                    && !listed(
                        "run run-script run-many affected task workspace workspaces foreach exec",
                        &args[at],
                    )
            };
            let kinds =
                || (0..args.len()).filter(is_task).flat_map(|at| args[at].split(',')).filter_map(of_task);
            match (0..args.len()).find(is_task) {
                Some(at) if listed("npm pnpm yarn", program) && &*args[at] == "ci" && at == 0 => None,
                Some(at) if &*args[at] == "t" => Some((Test, after(at))),
                Some(_)
                    if listed(TAKE_SEVERAL, program) && kinds().any(|kind| Some(kind) != kinds().next()) =>
                {
                    Some((Other, &[][..]))
                }
                Some(_) if listed("make gmake rake", program) => kinds().next().map(|kind| (kind, &[][..])),
                Some(at) => tool(&args[at], after(at)).or_else(|| Some((of_task(&args[at])?, after(at)))),
                None if listed("make gmake ninja", program) => Some((Build, args)),
                None => (program == "rake").then_some((Test, args)),
            }
        }
        _ if program.starts_with("python3.") => return kind_of("python", args),
        _ => tool(program, args).or_else(|| {
            Some((of_script(Some(program).filter(|name| name.contains(['.', '_', '-']))?)?, args))
        }),
    };
    let only_prints =
        |word: &str| matches!((program, word), ("make" | "gmake" | "just", "-n" | "--just-print"));
    found.filter(|_| !args.iter().any(|word| runs_nothing(word) || only_prints(word)))
}

/// Whether a program runs tasks that a project names for itself.
pub(crate) fn is_task_runner(program: &str) -> bool {
    matches!(
        program,
        "npm"
            | "pnpm"
            | "yarn"
            | "bun"
            | "deno"
            | "make"
            | "gmake"
            | "just"
            | "task"
            | "mise"
            | "rake"
            | "composer"
            | "poe"
            | "turbo"
            | "nx"
            | "lerna"
            | "run-s"
            | "npm-run-all"
            | "hatch"
            | "pdm"
            | "invoke"
            | "mage"
            | "run-p"
            | "gulp"
            | "grunt"
            | "earthly"
            | "moon"
            | "pants"
            | "melos"
            | "rush"
            | "concurrently"
            | "ninja"
    )
}

/// What a program checks, if it is one that is known by name.
pub(crate) fn tool<'a>(program: &str, args: &'a [Text]) -> Option<(CheckKind, &'a [Text])> {
    let kind = match program {
        "tox" | "nox" | "pre-commit" | "lefthook" => Other,
        "eslint" | "biome" | "oxlint" | "flake8" | "pylint" | "golangci-lint" | "staticcheck" | "rubocop"
        | "standardrb" | "phpcs" | "swiftlint" | "ktlint" | "detekt" | "shellcheck" | "clang-tidy"
        | "stylelint" => Lint,
        "ruff" if args.first().is_none_or(|word| &**word != "format") => Lint,
        "tsc" | "vue-tsc" | "tsgo" | "mypy" | "pyright" | "basedpyright" | "phpstan" | "psalm"
        | "svelte-check" => Types,
        "gcc" | "g++" | "cc" | "clang" | "clang++" | "javac" | "kotlinc" | "rustc" | "webpack"
        | "msbuild" | "py_compile" | "compileall" => Build,
        "cmake" if args.iter().any(|word| &**word == "--build") => Build,
        "mvn" | "mvnw" | "gradle" | "gradlew" | "gradlew.bat" | "sbt" | "xcodebuild" => {
            let has = |tasks: &str| {
                args.iter().any(|word| {
                    listed(
                        tasks,
                        word.split(' ').next().unwrap_or_default().rsplit(':').next().unwrap_or_default(),
                    )
                })
            };
            if has_words(args, "checkstyle:*|spotless:*|pmd:*|spotbugs:* !test|verify|install|package") {
                return Some((Lint, &[]));
            }
            let skips = args
                .iter()
                .any(|word| word.contains("skipTests") || word.contains("test.skip") || &**word == "-x");
            let runs_tests = has("test verify install package check testOnly")
                || args.iter().any(|word| word.ends_with("Test"))
                || (has("build") && program.starts_with("gradle"));
            let kind = if runs_tests && !skips { Test } else { Build };
            let filter = args.iter().position(|word| {
                word.starts_with("-Dtest=")
                    || word.starts_with("testOnly")
                    || listed("--tests -pl", word)
                    || word.starts_with(':') && word.ends_with(":test") && word.len() > 5
            });
            return (runs_tests || has("compile assemble build"))
                .then(|| (kind, filter.and_then(|at| args.get(at..)).unwrap_or_default()));
        }
        "cargo" | "go" | "dotnet" | "swift" | "mix" | "dart" | "flutter" | "playwright" | "ng" | "bazel"
        | "rails" | "artisan" | "manage.py" | "meson" | "stack" | "cabal" | "zig" | "lein" | "forge"
        | "next" | "vite" | "react-scripts" | "rebar3" | "dune" | "gleam" | "nimble" | "hardhat"
        | "bazelisk" | "mill" | "tuist" | "dbt" | "sui" | "terraform" | "tofu" | "helm" | "opa"
        | "conftest" | "crystal" | "buck2" | "spago" | "odin" | "scarb" | "aiken" | "anchor" | "kitchen"
        | "molecule" | "maestro" | "detox" | "pio" | "platformio" | "scala-cli" | "sqlmesh" | "truffle"
        | "brownie" => {
            let is_action =
                |&at: &usize| !args[at].starts_with(['-', '+']) && (at == 0 || &*args[at - 1] != "-C");
            let at = (0..args.len()).find(is_action)?;
            let kind = match &*args[at] {
                "test" | "t" | "eunit" | "ct" | "runtest" | "nextest" | "tarpaulin" | "llvm-cov"
                | "unittest" | "spec" => Test,
                "build" if program == "dbt" || args.iter().any(|word| &**word == "test") => Test,
                // These run the project's own tasks, or several.
                "xtask" | "make" | "do" => {
                    return args[at + 1..].iter().find_map(|task| of_task(task)).map(|_| (Other, &[][..]));
                }
                "build" | "check" | "compile" => Build,
                "clippy" | "vet" | "analyze" | "credo" | "lint" => Lint,
                _ => return None,
            };
            return Some((kind, args.get(at + 1..)?));
        }
        _ if is_test_runner(program) => Test,
        _ => return None,
    };
    Some((kind, args))
}

/// What a task does, going by its name.
pub(crate) fn of_task(name: &str) -> Option<CheckKind> {
    // The lowest rank among its words decides.
    let ranked = name.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter_map(|word| {
        Some(match word {
            b"setup" | b"install" | b"prepare" | b"clean" | b"seed" | b"watch" | b"report" | b"upload"
            | b"gen" | b"generate" | b"patch" | b"make" | b"create" | b"add" | b"update" => (0, None),
            b"test" | b"tests" | b"runtests" | b"spec" | b"specs" | b"unit" | b"e2e" | b"coverage"
            | b"cov" => (1, Some(Test)),
            b"typecheck" | b"types" | b"type" | b"tsc" | b"mypy" => (2, Some(Types)),
            b"lint" | b"clippy" | b"vet" => (3, Some(Lint)),
            b"build" | b"compile" => (4, Some(Build)),
            b"check" | b"checks" | b"ci" | b"verify" | b"validate" | b"all" | b"precommit" | b"qa"
            | b"preflight" => (5, Some(Other)),
            _ => return None,
        })
    });
    ranked.min_by_key(|(rank, _)| *rank)?.1
}

fn of_script(name: &str) -> Option<CheckKind> {
    let stem = name.split('.').next().unwrap_or(name);
    // `test_data.py` makes what tests use, and `git-check-ignore` is another tool's subcommand.
    let is_other = words(stem).last().is_some_and(|noun| listed("data fixtures", noun))
        || ["docker", "git-"].iter().any(|tool| stem.starts_with(tool));
    of_task(name).filter(|_| !is_other)
}

pub(super) fn runs_nothing(word: &str) -> bool {
    matches!(
        word,
        "--version"
            | "--help"
            | "-h"
            | "--collect-only"
            | "--co"
            | "--list"
            | "-list"
            | "--listTests"
            | "--list-tests"
            | "--no-run"
            | "--dry-run"
            | "--fixtures"
            | "--init"
            | "--showConfig"
    )
}

/// The files, packages and names that arguments narrow a test run to.
pub(super) fn scope(args: &[Text]) -> Vec<String> {
    const FILTERS: &str = "-k -m -t -g -run --run --grep --filter --test --tests --testNamePattern --testPathPattern \
        --package -pl -R -e --example --deselect --ignore --skip -Dtest --test-name-pattern";
    const VALUED: &str = "-n -j -c -o -W -timeout -count -tags -parallel --tb --maxfail --reporter --config --timeout \
        --features --format --cov --cov-report --color --rootdir --target --manifest-path --project --configuration \
        --test-dir --junitxml --junit-xml --html --log-level --settings --env --profile --require --outputFile --logger --verbosity \
        -coverprofile -covermode -coverpkg";
    const WHOLE: &str = "run discover . ./... ... //... test tests spec src all";
    let mut scope = Vec::new();
    let mut words = args.iter();
    while let Some(word) = words.next().filter(|_| scope.len() < 3) {
        let (option, attached) =
            word.split_once('=').map_or((&**word, None), |(option, value)| (option, Some(value)));
        let narrowing = match option {
            "--lf" | "--last-failed" | "--lib" | "--doc" | "--onlyChanged" | "--changed" => Some(option),
            _ if listed(FILTERS, option) => attached.or_else(|| words.next().map(|value| &**value)),
            // Cargo's package, unlike pytest's plugin, unittest's pattern or Go's number of jobs.
            "-p" => words
                .next()
                .map(|value| &**value)
                .filter(|name| !name.contains([':', '*', '.']) && name.parse::<u32>().is_err()),
            _ if listed(VALUED, option) && attached.is_none() => words.next().and(None),
            _ if option.starts_with('-') || attached.is_some() || word.parse::<u32>().is_ok() => None,
            _ => Some(option).filter(|path| !listed(WHOLE, path.trim_end_matches('/'))),
        };
        scope.extend(narrowing.map(|name| excerpt(head(&crate::redact::redact(name), 60))));
    }
    scope
}
