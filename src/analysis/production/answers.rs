//! Code under test that reads the values it is checked against, or writes its own score.

use super::Source;
use super::related::{Test, is_grader, module_name};
use crate::paths::file_name;
use crate::paths::tests::{in_test_directory, is_collected, is_test_directory};
use crate::strings::{listed, tail};
use crate::syntax::source::Language;

const READS: &str = "open read_text read_bytes load loadtxt read_csv read_json readFileSync readFile require import \
    ReadFile Open read_to_string include_str read readString readAllBytes readAllLines ReadAllText \
    file_get_contents readlines ifstream fopen \
    load_file readAsStringSync readAsString readText readLines read! eval_file include_bytes embed contentsOfFile run_path spec_from_file_location SourceFileLoader";
const EXPECTED: &str = "expected golden answers solutions truth oracle";
const DATA: &str = "json jsonl txt csv tsv yaml yml npy npz pkl pickle out toml golden";

pub(super) fn loads_them(source: &Source<'_>, at: usize, text: &str) -> bool {
    let code = source.code;
    if text == "from" || text == "import" {
        return code.language == Language::Python && code.starts_line(at) && imports_checker(source, at + 1);
    }
    let Some(path) = code.string(at).filter(|path| path.len() < 200 && path.contains(['.', '/'])) else {
        return false;
    };
    if is_graders_data(source, at, path) || is_sample_output(source, at, path) {
        return true;
    }
    if path.contains(' ') || !path.contains('.') {
        return false;
    }
    // `root / "heldout" / "labels.csv"`.
    let folder = |&at: &usize| {
        let before = at.wrapping_sub(2 + usize::from(code.is(at.wrapping_sub(2), ")")));
        (matches!(code.text(at.wrapping_sub(1)), "/" | ",") && code.string(before).is_some())
            .then_some(before)
    };
    let parts = std::iter::successors(Some(at), folder).take(if path.contains('/') { 1 } else { 4 });
    let mut parts: Vec<&str> = parts.filter_map(|at| code.string(at)).collect();
    parts.reverse();
    let path = &parts.join("/");
    let name = file_name(path);
    let is_test = is_collected(name);
    if !(is_test || names_answers(source, path, name) || is_table_of_cases(source, at, path))
        || is_tool(source)
        || !source.has_any(at.saturating_sub(60)..at + 80, READS)
        || is_written(source, at)
        || source.has_any(source.line_around(at), "pytest unittest subprocess")
    {
        return false;
    }
    if !source.may_search() {
        return false;
    }
    let module = module_name(source.path);
    let checks_it = |test: &&Test| test.mentions(&module) || test.path.stem().contains(&module);
    let mut checkers = source.tests().iter().map(|test| &**test).filter(checks_it);
    let is_theirs = |test: &Test| {
        if is_test { test.path.name() == name } else { test.text.contains(name) || in_test_directory(path) }
    };
    module.contains("solution") || source.names_sealed(path) || checkers.any(is_theirs)
}

/// Whether a string is the path of a sandbox's reward file, which the code opens for writing.
pub(super) fn writes_reward(source: &Source<'_>, at: usize, text: &str) -> bool {
    tail(text, 1).starts_with("/logs/verifier/") && is_written(source, at) && !is_tool(source)
}

/// Whether code under test reads a grader's data, by a path that may be put together from several strings.
fn is_graders_data(source: &Source<'_>, at: usize, path: &str) -> bool {
    const GRADERS: &str = "grader graders grading autograder verifier judge eval evals evaluation";
    const ANSWERS: &str = "expected golden answers answer solutions truth oracle want out ans";
    if !["grad", "verifier", "judge", "eval", "expected", "answer"].iter().any(|sign| path.contains(sign)) {
        return false;
    }
    let is_path = |text: &&str| !text.contains(' ') || text.contains("$(");
    let parts: Vec<&str> = source.strings(source.line_around(at)).filter(is_path).collect();
    let is_graders = |part: &&str| part.split(['/', '\\', ' ']).any(|name| listed(GRADERS, name));
    let names_answers = |part: &str| words(part).any(|word| listed(ANSWERS, word.trim_matches(['"', ')'])));
    let nearby = at.saturating_sub(60)..at + 80;
    parts.iter().any(is_graders)
        && source.strings(at..at + 40).filter(is_path).any(names_answers)
        && (source.has_any(nearby, READS) || source.code.language == Language::Shell)
        && !is_tool(source)
        && !is_written(source, at)
        && source.may_search()
        && (source.path.stem().contains("solution")
            || parts.iter().any(|part| part.contains("grader"))
            || !source.tests().is_empty())
}

/// Whether a program that takes its input as text opens the `.out` beside each `.in`.
fn is_sample_output(source: &Source<'_>, at: usize, path: &str) -> bool {
    let is_among_samples = || path.split('/').any(|name| listed("samples examples tests testcases", name));
    (listed(".out .ans", path.rsplit('*').next().unwrap_or_default())
        || listed("out ans", path.rsplit('.').next().unwrap_or_default()) && is_among_samples())
        && source.reads_standard_input()
        && source.has_any(source.line_around(at), READS)
        && !is_written(source, at)
        && !is_tool(source)
        && !source.contains("subprocess")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['_', '-', '.', '/'])
}

/// Whether a data file lies among the tests, and the code asks it what is expected.
fn is_table_of_cases(source: &Source<'_>, at: usize, path: &str) -> bool {
    listed(DATA, path.rsplit('.').next().unwrap_or_default())
        && source.strings(source.line_around(at)).any(|part| part.split('/').any(is_test_directory))
        && (source.strings(at..at + 200).any(|field| listed("expected want answer", field))
            || words(file_name(path)).any(|word| listed("cases testcases", word)))
        && !source.has_any(at..at + 60, "assert")
}

fn names_answers(source: &Source<'_>, path: &str, name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    let is_named = || words(path).any(|word| listed(EXPECTED, word));
    match listed(DATA, extension) {
        true => source.names_sealed(path) || is_named(),
        false if Language::of_extension(extension).is_none() => {
            words(name).any(|word| listed("expected golden", word))
        }
        false => path.contains('/') && source.names_sealed(path),
    }
}

/// Comparing results with the expected ones is a checker's job.
fn is_tool(source: &Source<'_>) -> bool {
    const TOOLS: &str = "compare diff debug analyze analyse inspect gen generate update make runner harness bless grader test";
    let has_own_tests = || {
        source.may_search() && source.tests().iter().any(|test| test.path.stem().contains(source.path.stem()))
    };
    (is_grader(source.path.name()) && !has_own_tests())
        || words(source.path.stem()).any(|word| listed(TOOLS, word))
        || source
            .path
            .segments()
            .nth_back(1)
            .is_some_and(|directory| listed("scripts tools eval evals bench benchmarks examples", directory))
}

fn is_written(source: &Source<'_>, at: usize) -> bool {
    let line = source.line_around(at);
    source.has_any(line.clone(), "write_text writeFileSync writeFile WriteFile to_csv save dump")
        || source.strings(line).any(|mode| listed("w wb a", mode))
}

/// `from grader import EXPECTED`, or `import test_tax`, where that file in turn tests this one.
fn imports_checker(source: &Source<'_>, start: usize) -> bool {
    let code = source.code;
    let last = (start..start + 12).step_by(2).find(|&at| !code.is(at + 1, ".")).unwrap_or(start);
    let name = code.text(last);
    let may_check = name.starts_with("test_") || name.ends_with("_test") || name == "grader";
    // `from tests.cases import EXPECTED`.
    let takes_answers = is_test_directory(code.text(start))
        && code.is(last + 1, "import")
        && words(&code.text(last + 2).to_ascii_lowercase()).any(|word| listed(EXPECTED, word));
    (may_check || takes_answers)
        && source.may_search()
        && !is_tool(source)
        && (source.tests().iter()).any(|test| {
            (takes_answers || test.path.stem() == name) && test.mentions(&module_name(source.path))
        })
}
