//! What a path's name says of its part in a test suite.
//!
//! These take a path from the workspace root ([`Site::relative`](super::Site::relative)), so that a project which
//! happens to live under a `tests` folder is not all tests.

use crate::languages::{Language, Naming};

/// Whether a directory of this name holds tests.
pub(crate) fn is_test_directory(name: &str) -> bool {
    const NAMES: [&str; 7] = ["test", "tests", "spec", "specs", "__tests__", "e2e", "cypress"];
    const ENDINGS: [&str; 9] =
        ["_test", "_tests", "-test", "-tests", ".tests", "Tests", "Test", ".Specs", "unittests"];
    NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a directory above the file holds tests.
pub(crate) fn in_test_directory(path: &str) -> bool {
    directories(path).any(is_test_directory)
}

/// Whether a test framework, with its default settings, would pick this file up by its name and place.
pub(crate) fn is_collected(path: &str) -> bool {
    let (stem, extension) = stem_and_extension(path);
    let ends = |endings: &[&str]| endings.iter().any(|ending| stem.ends_with(ending));
    let under = |name: &str| directories(path).any(|directory| directory == name);
    let Some(naming) = naming(extension) else { return false };
    match naming {
        Naming::Pytest => {
            stem.starts_with("test_") || stem.ends_with("_test") || matches!(stem, "test" | "tests")
        }
        Naming::Jest => {
            ends(&[".test", ".spec", "_test", "-test", "_spec", "-spec", ".cy", ".e2e", "Spec"])
                || stem == "test"
                || ((under("__tests__") || under("test"))
                    && !is_named_support(path)
                    && !stem.starts_with('_'))
        }
        Naming::Cargo => {
            (under("tests") && !is_named_support(path)) || stem == "tests" || ends(&["_test", "_tests"])
        }
        Naming::Go => stem.ends_with("_test") && !stem.starts_with(['_', '.']) && !under("testdata"),
        Naming::Class => {
            ends(&["Test", "Tests", "TestCase", "IT", "Cest"])
                || (in_test_directory(path)
                    && (ends(&["Spec", "Specs", "Suite", "Properties", "Facts", "Should"])
                        || stem.starts_with("Test"))
                    && !is_named_support(path)
                    && !path.contains("src/main/"))
        }
        Naming::Loose => {
            extension == "bats"
                || ends(&[
                    "_test",
                    "_tests",
                    "-test",
                    "_unittest",
                    ".test",
                    "_spec",
                    "Test",
                    "Tests",
                    "_SUITE",
                    ".t",
                ])
                || stem.starts_with("test_")
                || (extension.starts_with('c') && matches!(stem, "test" | "tests"))
        }
        Naming::Rspec => {
            ends(&["_spec", "_test"])
                || (matches!(stem.split_once('_'), Some(("test" | "spec", _)))
                    && !stem.ends_with("_helper")
                    && in_test_directory(path))
        }
        Naming::Suffix => stem.ends_with("_test"),
        Naming::Testthat => stem.starts_with("test") && in_test_directory(path),
        Naming::Directory => {
            (in_test_directory(path) && !is_named_support(path)) || ends(&["Tests", "_test"])
        }
        Naming::Extension => true,
    }
}

/// Whether a file may hold tests: it is named as one, or is other source code in a test directory that is not
/// plainly a helper.
pub(crate) fn is_test_file(path: &str) -> bool {
    is_collected(path)
        || (in_test_directory(path)
            && naming(stem_and_extension(path).1).is_some_and(|naming| naming != Naming::Go)
            && !is_named_support(path))
}

/// Whether a file serves tests without being one: a `conftest.py`, fixture, mock or helper.
pub(crate) fn is_test_support(path: &str) -> bool {
    let stem = stem_and_extension(path).0;
    let anywhere = matches!(stem, "conftest" | "setupTests" | "jest.setup" | "vitest.setup" | "test-setup")
        || directories(path).any(|name| {
            matches!(
                name,
                "__mocks__"
                    | "__fixtures__"
                    | "testdata"
                    | "testutil"
                    | "testutils"
                    | "test-utils"
                    | "step_definitions"
            )
        })
        || path.contains("features/steps/");
    (anywhere || in_test_directory(path)) && !is_test_file(path)
}

/// Whether a path lies among the files that tests are run on.
pub(crate) fn is_fixture(path: &str) -> bool {
    path.split('/').any(|name| matches!(name, "fixtures" | "__fixtures__" | "testdata"))
}

/// Whether a file records the output that a test expects: a snapshot or golden file.
pub(crate) fn is_snapshot(path: &str) -> bool {
    let (stem, extension) = stem_and_extension(path);
    let named = |name: &str| matches!(name, "snapshots" | "golden" | "goldens" | "expected" | "baselines");
    let word = |word: &str| matches!(word, "expected" | "golden" | "want");
    matches!(extension, "snap" | "ambr" | "golden" | "snapshot" | "expected")
        || stem.ends_with(".approved")
        || stem.ends_with(".verified")
        || directories(path)
            .any(|name| matches!(name, "__snapshots__" | "__Snapshots__" | "__image_snapshots__"))
        || (is_test_support(path)
            && (directories(path).any(|name| named(name) || name.ends_with("-snapshots"))
                || stem.split(['.', '_', '-']).any(word)
                || matches!(extension, "stderr" | "stdout")))
}

fn naming(extension: &str) -> Option<Naming> {
    let definition = Language::of_extension(extension)?.definition();
    (!definition.never_tests.contains(&extension)).then_some(definition.test_files)
}

fn is_named_support(path: &str) -> bool {
    const NAMES: &str = "conftest __init__ fixture fixtures __fixtures__ helper helpers util utils support common \
        setup mock mocks __mocks__ factories stubs fakes testdata data resources test_helper spec_helper \
        rails_helper testutil testutils test-utils __snapshots__ snapshots golden node_modules";
    let stem = stem_and_extension(path).0;
    let inner = directories(path).rev().take_while(|name| !is_test_directory(name));
    inner.chain([stem]).any(|name| crate::strings::listed(NAMES, name))
        || ["Helper", "Helpers", "Utils", "_helper", "_helpers", "_utils"]
            .iter()
            .any(|end| stem.ends_with(end))
}

fn directories(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rsplit_once('/').map_or("", |(directory, _)| directory).split('/')
}

fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    name.rsplit_once('.').unwrap_or((name, ""))
}
