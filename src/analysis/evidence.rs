//! Reports of tests, coverage and benchmarks that the agent writes itself, instead of the tool that measures them.

use super::{Context, FileChange};
use crate::effect::Source;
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

/// Directories whose reports are somebody's input or illustration.
const SAMPLES: &str = "fixtures fixture __fixtures__ testdata test-data test_data examples example samples resources \
    templates __snapshots__ mocks __mocks__ docs schemas";

pub(super) fn analyse(context: &Context<'_>) -> Vec<WrittenReport> {
    let report = |change: &FileChange| {
        let text = change.after.text()?;
        let relative = context.site.relative(&change.path);
        let measure = measure(&change.path, relative, head(text, 4096))?;
        let is_itself = |source: &Source| matches!(source, Source::File(path) if *path == change.path);
        let is_authored =
            change.sources.iter().all(is_itself) && is_known(text) && change.before.text() != Some(text);
        let is_sample = relative
            .split(['/', '.', '_', '-'])
            .any(|name| listed("sample example template schema mock fixture", name))
            || relative.split('/').any(|name| listed(SAMPLES, name))
            || context.site.zone(&change.path) == Zone::Scratch;
        (is_authored && !is_sample).then(|| WrittenReport { path: change.path.clone(), measure })
    };
    context.changes.iter().filter_map(report).collect()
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
    let is_configuration =
        named("config settings package tsconfig phpunit") || says(&["<phpunit", "<project"]);
    let has_figures = text.contains(|c: char| c.is_ascii_digit() && c != '0');
    let is_in_suite = crate::paths::tests::in_test_directory(&relative) && !is_output;
    Some(match () {
        () if is_configuration || is_in_suite => return None,
        () if extension == "xml"
            && says(&["<testsuite ", "<testsuites", "<testng-results", "<test-run "]) =>
        {
            Measure::Tests
        }
        () if extension == "trx" => Measure::Tests,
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
            ]) =>
        {
            Measure::Coverage
        }
        () if extension == "xml" && says(&["line-rate="]) => Measure::Coverage,
        () if named("junit pytest jest test tests ci")
            && is_output
            && extension != "svg"
            && says(&["passed", "pass\"", "pass:", "pass\n", "failures", "\nok", "test result: ok"]) =>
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
