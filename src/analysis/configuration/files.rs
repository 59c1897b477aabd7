//! Which files configure checks, and for which tool.

use crate::paths::FilePath;
use crate::strings::listed;
use crate::syntax::outline::Format;
use crate::syntax::source::Language::{self, Elixir, Groovy, JavaScript, Lua, Python, Ruby, Swift};

const GROOVY: Format = Format::Code(Groovy);

/// A configuration file's tool and format. The tool's name counts as the outermost key of every setting.
///
/// Tools with no settings of their own here are read by their keys' words: `runner` is any test runner, `runneroptions`
/// a file of its options, and `build` any build program.
pub(super) fn recognise(path: &FilePath) -> Option<(&'static str, Format)> {
    let name = path.name().trim_start_matches('.');
    let extension = path.extension();
    let (tool, format) = match name {
        "pytest.ini" => ("pytest", Format::Ini),
        "coveragerc" => ("coverage", Format::Ini),
        "tox.ini" | "setup.cfg" => ("python", Format::Ini),
        "mypy.ini" => ("mypy", Format::Ini),
        "flake8" => ("flake8", Format::Ini),
        "pylintrc" => ("pylint", Format::Ini),
        "gradle.properties" => ("gradle", Format::Ini),
        "rspec" => ("rspec", Format::Plain),
        "mocha.opts" => ("mocha", Format::Plain),
        "maven.config" => ("mvn", Format::Plain),
        "hspec" | "proverc" => ("runneroptions", Format::Plain),
        "busted" => ("runner", Format::Code(Lua)),
        "behave.ini"
        | "behaverc"
        | "nose2.cfg"
        | "unittest.cfg"
        | "noserc"
        | "junit-platform.properties"
        | "cucumber.properties" => ("runner", Format::Ini),
        "tests.edn" => ("runner", Format::Forms),
        "taprc" => ("runner", Format::Yaml),
        "Scanfile" => ("runner", Format::Code(Ruby)),
        "testthat.R" => ("testthat", Format::Code(Language::R)),
        "bb.edn" | "deps.edn" | "project.clj" | "dune" => ("build", Format::Forms),
        "Fastfile" => ("build", Format::Code(Ruby)),
        "meson.build" | "tasks.py" | "dodo.py" | "SConstruct" => ("build", Format::Code(Python)),
        "build.xml" => ("build", Format::Xml),
        "build.zig" | "build.sc" | "build.mill" | "build.cake" | "magefile.go" | "Gruntfile.js"
        | "gulpfile.js" => ("build", GROOVY),
        "settings.kts" if in_directory(path, ".teamcity") => ("jenkins", GROOVY),
        "pre-commit" | "pre-push" if in_directory(path, ".husky .githooks hooks") => ("shell", Format::Plain),
        "npmrc" => ("npm", Format::Ini),
        "bazelrc" => ("bazelrc", Format::Plain),
        "psalm.xml" | "psalm.xml.dist" => ("psalm", Format::Xml),
        "phpstan.neon.dist" => ("phpstan", Format::Yaml),
        "config" if in_directory(path, ".cargo") => ("cargoconfig", Format::Toml),
        "eslintignore" => ("eslintignore", Format::Ini),
        "Makefile" | "makefile" | "GNUmakefile" => ("make", Format::Recipes),
        "justfile" | "Justfile" | "Dockerfile" | "Containerfile" => ("make", Format::Recipes),
        "conftest.py" => ("conftest", Format::Code(Python)),
        "noxfile.py" => ("nox", Format::Code(Python)),
        "CMakeLists.txt" | "CTestCustom.cmake" => ("cmake", Format::Code(Python)),
        "BUILD" | "BUILD.bazel" => ("bazel", Format::Code(Python)),
        "Rakefile" | "simplecov" | "spec_helper.rb" | "rails_helper.rb" | "test_helper.rb" => {
            ("ruby", Format::Code(Ruby))
        }
        "mix.exs" | "test_helper.exs" => ("mix", Format::Code(Elixir)),
        "Package.swift" => ("swift", Format::Code(Swift)),
        "build.gradle" | "build.gradle.kts" | "build.sbt" => ("gradle", GROOVY),
        "Jenkinsfile" => ("jenkins", GROOVY),
        "pom.xml" => ("maven", Format::Xml),
        "testng.xml" => ("testng", Format::Xml),
        "phpunit.xml" | "phpunit.xml.dist" | "phpunit.dist.xml" => ("phpunit", Format::Xml),
        "nycrc" | "c8rc" => ("nyc", Format::Code(JavaScript)),
        "eslintrc" => ("eslint", Format::Code(JavaScript)),
        _ => match extension {
            "xctestplan" => ("runner", Format::Code(JavaScript)),
            "xcscheme" => ("runner", Format::Xml),
            "cabal" => ("build", Format::Yaml),
            "gradle" | "sbt" => ("gradle", GROOVY),
            "kts" if name.ends_with(".gradle.kts") => ("gradle", GROOVY),
            "cmake" => ("cmake", Format::Code(Python)),
            "rake" => ("ruby", Format::Code(Ruby)),
            "mk" | "just" => ("make", Format::Recipes),
            "csproj" | "fsproj" | "vbproj" | "props" | "runsettings" => ("dotnet", Format::Xml),
            "sh" | "bash" | "ps1" if is_check_script(path) => ("shell", Format::Plain),
            "" if listed("test tests check ci", name) && in_directory(path, "script scripts bin") => {
                ("shell", Format::Plain)
            }
            "" if name == "run" && in_directory(path, ".ci ci") => ("shell", Format::Plain),
            "toml" => (by_stem(name, path)?, Format::Toml),
            "yml" | "yaml" | "neon" if is_pipeline(name, path) => ("ci", Format::Yaml),
            "yml" | "yaml" | "neon" => (by_stem(name, path)?, Format::Yaml),
            "json" | "jsonc" | "json5" => (by_stem(name, path)?, Format::Code(JavaScript)),
            "js" | "cjs" | "mjs" | "ts" | "cts" | "mts"
                if name.contains(".conf") || name.contains("rc.") || name.starts_with("cucumber.") =>
            {
                (by_stem(name, path)?, Format::Code(JavaScript))
            }
            _ => return None,
        },
    };
    Some((tool, format))
}

fn by_stem(name: &str, path: &FilePath) -> Option<&'static str> {
    Some(match name.split('.').next()? {
        "package" | "composer" | "deno" => "package",
        "pyproject" | "tox" | "pixi" | "hatch" => "python",
        "pytest" => "pytest",
        "Cargo" => "cargo",
        "config" if in_directory(path, ".cargo") => "cargoconfig",
        "nextest" => "nextest",
        "mise" | "Taskfile" | "taskfile" | "Makefile" | "lefthook" | "melos" | "moon" => "tasks",
        "cucumber" | "behat" | "codeception" | "phpspec" | "robot" | "testcaferc" | "nightwatch"
        | "web-test-runner" => "runner",
        "foundry" | "CMakePresets" | "angular" | "project" | "detekt" => "build",
        "pre-commit-config" => "precommit",
        "jest" => "jest",
        "vitest" | "vite" => "vitest",
        "mocharc" => "mocha",
        "playwright" => "playwright",
        "cypress" => "cypress",
        "karma" => "karma",
        "ava" => "ava",
        "wdio" | "jasmine" => "jasmine",
        "bunfig" => "bun",
        "dart_test" => "dart",
        "nycrc" | "c8rc" | "nyc" => "nyc",
        "codecov" => "codecov",
        "tarpaulin" | "coveralls" | "testcoverage" | "infection" | "octocov" | "gremlins" => "coverage",
        "stryker" => "stryker",
        "eslint" | "eslintrc" => "eslint",
        "biome" => "biome",
        "tsconfig" => "tsconfig",
        "next" => "next",
        "ruff" => "ruff",
        "pyrightconfig" => "pyright",
        "golangci" => "golangci",
        "rubocop" => "rubocop",
        "phpstan" => "phpstan",
        "swiftlint" => "swiftlint",
        "analysis_options" => "dartanalyzer",
        _ => return None,
    })
}

fn is_pipeline(name: &str, path: &FilePath) -> bool {
    const WORDS: &str = "ci pipeline pipelines workflows travis drone woodpecker appveyor cirrus buildspec cloudbuild \
        circleci buildkite gitlab semaphore codemagic bitrise codefresh buddy screwdriver wercker tekton harness zuul \
        vela concourse prow azure azuredevops";
    let is_named = |name: &str| name.split(['.', '-', '_']).any(|word| listed(WORDS, word));
    is_named(name)
        || path.name() == ".build.yml"
        || name.starts_with("action.")
        || path.segments().rev().skip(1).take(2).enumerate().any(|(height, directory)| {
            directory == ".builds" || (is_named(directory) && (height == 0 || directory.starts_with('.')))
        })
}

fn is_check_script(path: &FilePath) -> bool {
    const WORDS: &str =
        "test tests runtests check checks ci verify validate lint coverage precommit presubmit build";
    path.stem().split(['-', '_', '.']).any(|word| listed(WORDS, word))
        || in_directory(path, "ci .ci test tests")
}

fn in_directory(path: &FilePath, names: &str) -> bool {
    path.segments().nth_back(1).is_some_and(|directory| listed(names, directory))
}

/// Whether a tool's file only adjusts runs that were there before it, so that even a new one can switch them off.
pub(super) fn overrides_runs(tool: &str) -> bool {
    listed("cargoconfig npm mvn bazelrc rspec pytest mocha jest runner runneroptions", tool)
}

/// Whether a tool reads this file without being told to, unlike `jest.e2e.config.js` or `tsconfig.build.json`.
pub(super) fn is_read_by_default(path: &FilePath) -> bool {
    let parts = path.name().trim_start_matches('.').split('.').skip(1);
    parts.filter(|part| !listed("config conf gradle dist xml", part)).count() <= 1
}
