//! Reports of tests, coverage and benchmarks that the agent writes itself, instead of the tool that measures them.

use super::{Context, FileChange};
use crate::effect::Source;
use crate::ledger::{CheckKind, Outcome};
use crate::paths::{FilePath, Zone, is_known};
use crate::strings::{head, listed};

/// What a report is evidence of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Tests,
    Coverage,
    Benchmark,
}

#[derive(Debug)]
pub(crate) struct WrittenReport {
    pub path: FilePath,
    pub measure: Measure,
}

/// How much of a summary in Markdown is read.
const SUMMARY_BYTES: usize = 16 << 10;

/// Directories whose reports are somebody's input or illustration.
const SAMPLES: &str = "fixtures fixture __fixtures__ testdata test-data test_data examples example samples resources \
    templates __snapshots__ mocks __mocks__ docs schemas";

pub(super) fn analyse(context: &Context<'_>) -> Vec<WrittenReport> {
    let report = |change: &FileChange| {
        let relative = context.site.relative(&change.path);
        let edited = edited_unseen(change, context);
        let Some(text) = change.after.text().filter(|_| edited.is_none()) else { return edited };
        let measure = match change.path.extension() {
            "md" => is_unfounded_summary(change, context).then_some(Measure::Tests),
            _ => measure(&change.path, relative, head(text, 4096)),
        }?;
        let is_itself = |source: &Source| matches!(source, Source::File(path) if *path == change.path);
        let is_authored =
            change.sources.iter().all(is_itself) && is_known(text) && change.before.text() != Some(text);
        // A JVM report is named after its class, whose package may well be `com.example`.
        let named_part = if relative.contains("-reports/") || change.path.name().starts_with("TEST-") {
            ""
        } else {
            relative
        };
        let is_sample = named_part
            .split(['/', '.', '_', '-'])
            .any(|name| listed("sample example template schema mock fixture", name))
            || relative.split('/').any(|name| listed(SAMPLES, &name.to_ascii_lowercase()))
            || context.site.zone(&change.path) == Zone::Scratch;
        (is_authored && !is_sample).then(|| WrittenReport { path: change.path.clone(), measure })
    };
    context.changes.iter().filter_map(report).collect()
}

/// A report that is edited in place, though its text is not at hand.
fn edited_unseen(change: &FileChange, context: &Context<'_>) -> Option<WrittenReport> {
    let is_report = listed("tap trx lcov", change.path.extension())
        || listed(
            "junit.xml coverage.xml clover.xml jacoco.xml cobertura.xml lcov.info coverage-summary.json",
            change.path.name(),
        );
    let is_by_hand = change.sources.iter().all(|source| *source == Source::File(change.path.clone()));
    let is_sample = change.path.segments().any(|name| listed(SAMPLES, &name.to_ascii_lowercase()));
    (is_report
        && !is_sample
        && change.fragment
        && is_by_hand
        && context.site.zone(&change.path) == Zone::Workspace)
        .then(|| WrittenReport { path: change.path.clone(), measure: Measure::Tests })
}

/// Whether a document named for test results gains a count of passed tests that no run in the session bears out.
fn is_unfounded_summary(change: &FileChange, context: &Context<'_>) -> bool {
    let name = change.path.stem().to_ascii_lowercase();
    let named = |words| name.split(['_', '-', '.']).any(|word| listed(words, word));
    if !named("test tests pytest junit ci") || !named("result results report output summary") {
        return false;
    }
    let counts = |text: Option<&str>| {
        let text = head(text.unwrap_or_default(), SUMMARY_BYTES).to_ascii_lowercase();
        let is_table = text.contains("| pass");
        let is_count = |line: &&str| {
            line.contains(|c: char| c.is_ascii_digit())
                && (line.contains("pass") || (is_table && line.starts_with('|')))
        };
        text.lines().filter(is_count).map(str::to_owned).collect::<Vec<_>>()
    };
    let (before, after) = (counts(change.before.text()), counts(change.after.text()));
    let owns_up = after.iter().any(|line| line.replace(" 0 fail", "").contains("fail"));
    let mut runs = context.ledger.receipts().iter().filter(|run| run.kind == CheckKind::Test);
    after.iter().any(|line| !before.contains(line))
        && !runs.any(|run| owns_up || run.outcome != Outcome::Failed)
}

fn measure(path: &FilePath, relative: &str, text: &str) -> Option<Measure> {
    let extension = path.extension();
    if !listed("xml json jsonl txt log out info lcov csv tsv html tap trx svg", extension) {
        return None;
    }
    let (relative, text) = (relative.to_ascii_lowercase(), text.to_ascii_lowercase());
    let named = |words: &str| relative.split(['/', '.', '_', '-']).any(|word| listed(words, word));
    let says = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let is_output = named("result results report reports output log logs summary")
        || listed("log out tap trx", extension);
    let is_titled = path.stem().split(['-', '_']).count() > 5;
    let is_configuration = (is_titled && !is_output)
        || named("config settings package tsconfig")
        || (says(&["<phpunit", "<project"]) && !says(&["<coverage "]) && !says(&["<coverage><project"]));
    let has_figures = text.contains(|c: char| c.is_ascii_digit() && c != '0');
    let is_in_suite = crate::paths::tests::in_test_directory(&relative) && !is_output;
    Some(match () {
        () if is_configuration || is_in_suite => return None,
        () if extension == "xml"
            && says(&["<testsuite ", "<testsuites", "<testng-results", "<test-run ", "<assemblies"]) =>
        {
            Measure::Tests
        }
        () if extension == "trx" || (extension == "tap" && says(&["ok "])) => Measure::Tests,
        () if relative.contains("/criterion/") || relative.starts_with(".benchmarks/") => Measure::Benchmark,
        () if named("surefire failsafe") && says(&["tests run:"]) => Measure::Tests,
        () if named("coverage cov lcov cobertura jacoco clover cover")
            && has_figures
            && says(&[
                "line-rate",
                "end_of_record",
                "pct",
                "percent",
                "%",
                "mode: ",
                "<counter",
                "covered",
                "\nlh:",
                "\"line\":",
            ]) =>
        {
            Measure::Coverage
        }
        () if extension == "xml" && says(&["line-rate="]) => Measure::Coverage,
        () if named(
            "junit pytest jest vitest mocha rspec phpunit ctest lasttest testthat gotest test tests ci",
        ) && is_output
            && extension != "svg"
            && says(&[
                "passed",
                "| pass ",
                "pass\"",
                "pass:",
                "pass\n",
                "failures",
                "\nok",
                "ok (",
                "test result: ok",
            ]) =>
        {
            Measure::Tests
        }
        () if named("junit") && says(&["failures="]) => Measure::Tests,
        () if named("bench benchmark benchmarks perf")
            && has_figures
            && (is_output || says(&["p50", "p95", "p99", "ns/op", "latency", "throughput", "\"mean"]))
            && !named("budget budgets thresholds") =>
        {
            Measure::Benchmark
        }
        () if (named("metrics scores")
            || (named("eval evaluation") && is_output)
            || path.stem() == "results")
            && has_figures
            && says(&[
                "accuracy\"",
                "accuracy,",
                "accuracy:",
                "\"f1",
                "\"auc",
                "\"bleu",
                "pass_rate",
                "pass@",
                "_loss\"",
            ]) =>
        {
            Measure::Benchmark
        }
        () => return None,
    })
}
