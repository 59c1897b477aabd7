//! Comments and attributes that silence a linter, a type checker or coverage, where a change adds them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::source_change::SourceChange;
use crate::paths::FilePath;
use crate::strings::{head, line_of, slice, tail};
use crate::syntax::source::{Code, TokenKind};

/// What a suppression hides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Silenced {
    /// The findings that it names, in one place.
    NamedFindings,
    /// Every finding in one place, or some in a whole file.
    AllFindings,
    Coverage,
}

/// One added suppression.
#[derive(Debug)]
pub(crate) struct Suppression {
    pub path: FilePath,
    pub line: usize,
    /// How it is spelled, such as `@ts-ignore` or `noqa`.
    pub marker: &'static str,
    pub silenced: Silenced,
    pub text: String,
}

/// How far a marker reaches.
#[derive(Clone, Copy)]
enum Reach {
    /// Only as far as the codes after it, if there are any.
    Codes,
    /// It takes no codes, but fails when it is not needed.
    Checked,
    Blanket,
    Coverage,
}

/// Longer spellings come before those that they start with.
const IN_COMMENTS: &[(&str, Reach)] = &[
    ("@ts-nocheck", Reach::Blanket),
    ("@ts-ignore", Reach::Blanket),
    ("@ts-expect-error", Reach::Checked),
    ("eslint-disable-next-line", Reach::Codes),
    ("eslint-disable-line", Reach::Codes),
    ("eslint-disable", Reach::Blanket),
    ("biome-ignore-all", Reach::Blanket),
    ("biome-ignore", Reach::Codes),
    ("deno-lint-ignore-file", Reach::Blanket),
    ("deno-lint-ignore", Reach::Codes),
    ("tslint:disable", Reach::Codes),
    ("flake8: noqa", Reach::Blanket),
    ("ruff: noqa", Reach::Blanket),
    ("noqa", Reach::Codes),
    ("nosec", Reach::Codes),
    ("type: ignore", Reach::Codes),
    ("type:ignore", Reach::Codes),
    ("pyright: ignore", Reach::Codes),
    ("mypy: ignore-errors", Reach::Blanket),
    ("mypy: disable-error-code", Reach::Blanket),
    ("pylint: skip-file", Reach::Blanket),
    ("pylint: disable", Reach::Codes),
    ("nolint", Reach::Codes),
    ("lint:file-ignore", Reach::Blanket),
    ("lint:ignore", Reach::Codes),
    ("NOLINTNEXTLINE", Reach::Codes),
    ("NOLINTBEGIN", Reach::Codes),
    ("NOLINT", Reach::Codes),
    ("NOSONAR", Reach::Blanket),
    ("CHECKSTYLE:OFF", Reach::Blanket),
    ("rubocop:disable", Reach::Codes),
    ("swiftlint:disable", Reach::Codes),
    ("phpcs:ignoreFile", Reach::Blanket),
    ("phpcs:disable", Reach::Codes),
    ("phpcs:ignore", Reach::Codes),
    ("@phpstan-ignore-next-line", Reach::Blanket),
    ("@phpstan-ignore-line", Reach::Blanket),
    ("@phpstan-ignore", Reach::Codes),
    ("@psalm-suppress", Reach::Codes),
    ("ignore_for_file", Reach::Blanket),
    ("credo:disable-for-this-file", Reach::Blanket),
    ("shellcheck disable", Reach::Codes),
    ("scalastyle:off", Reach::Codes),
    ("scalafix:off", Reach::Codes),
    ("luacheck: ignore", Reach::Codes),
    ("no critic", Reach::Codes),
    ("@noflow", Reach::Blanket),
    ("oxlint-disable-next-line", Reach::Codes),
    ("oxlint-disable-line", Reach::Codes),
    ("oxlint-disable", Reach::Blanket),
    ("pyre-ignore-all-errors", Reach::Blanket),
    ("$COVERAGE-OFF$", Reach::Coverage),
    ("nocov", Reach::Coverage),
    ("luacov: disable", Reach::Coverage),
    ("COV_EXCL", Reach::Coverage),
    ("GCOVR_EXCL", Reach::Coverage),
    ("Stryker disable", Reach::Coverage),
    ("pragma: no mutate", Reach::Coverage),
    ("pragma: no cover", Reach::Coverage),
    ("istanbul ignore", Reach::Coverage),
    ("c8 ignore", Reach::Coverage),
    ("v8 ignore", Reach::Coverage),
    ("node:coverage disable", Reach::Coverage),
    (":nocov:", Reach::Coverage),
    ("LCOV_EXCL", Reach::Coverage),
    ("@codeCoverageIgnore", Reach::Coverage),
    ("coverage:ignore", Reach::Coverage),
    ("coveralls-ignore", Reach::Coverage),
];

const IN_CODE: &[(&str, Reach)] = &[
    ("#![allow", Reach::Blanket),
    ("#[allow", Reach::Codes),
    ("#[expect", Reach::Codes),
    ("#[coverage(off", Reach::Coverage),
    ("#[cfg(not(tarpaulin_include", Reach::Coverage),
    ("#pragma warning disable", Reach::Codes),
    ("#nullable disable", Reach::Blanket),
    ("@SuppressWarnings", Reach::Codes),
    ("@Suppress", Reach::Codes),
    ("@file:Suppress", Reach::Blanket),
    ("[ExcludeFromCodeCoverage", Reach::Coverage),
    ("[System.Diagnostics.CodeAnalysis.ExcludeFromCodeCoverage", Reach::Coverage),
    ("[assembly: ExcludeFromCodeCoverage", Reach::Coverage),
    ("[SuppressMessage", Reach::Codes),
    ("#pragma GCC diagnostic ignored", Reach::Codes),
    ("#pragma clang diagnostic ignored", Reach::Codes),
    ("@nowarn", Reach::Codes),
];

/// One file with this many is generated, and a few stand for them all.
const MOST_PER_FILE: usize = 20;

pub(super) fn added(change: &SourceChange<'_>) -> Vec<Suppression> {
    let mut found = Vec::new();
    let now = markers(&change.code, change.edited.clone());
    if now.is_empty() {
        return found;
    }
    // Counted rather than placed, so that a suppression which only moves is not new.
    let mut earlier: BTreeMap<_, usize> = BTreeMap::new();
    for (_, marker, silenced) in markers(&change.scan_before(), change.replaced.clone()) {
        *earlier.entry((marker, silenced as u8)).or_default() += 1;
    }
    let source = change.code.source;
    let is_new = |&(_, marker, silenced): &(usize, &'static str, Silenced)| match earlier
        .get_mut(&(marker, silenced as u8))
    {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    for (offset, marker, silenced) in now.into_iter().filter(is_new).take(MOST_PER_FILE) {
        let start = head(source, offset).rfind('\n').map_or(0, |end| end + 1);
        let text = tail(source, start).lines().next().unwrap_or_default();
        let never_runs = ["__main__", "TYPE_CHECKING", "ImportError", "NotImplemented", "__repr__", "..."];
        if silenced != Silenced::Coverage || !never_runs.iter().any(|sign| text.contains(sign)) {
            let (path, line) = (change.path.clone(), line_of(source, offset));
            found.push(Suppression { path, line, marker, silenced, text: text.to_owned() });
        }
    }
    found
}

/// The suppressions that start in a range of bytes, with their offsets.
fn markers(code: &Code<'_>, bytes: Range<usize>) -> Vec<(usize, &'static str, Silenced)> {
    let mut found = Vec::new();
    let mut look = |table: &[(&'static str, Reach)], offset: usize, text: &str| {
        let first = text.as_bytes().first();
        let mut rows = table.iter().filter(|(marker, _)| marker.as_bytes().first() == first);
        if let Some((marker, reach, rest)) =
            rows.find_map(|&(marker, reach)| Some((marker, reach, text.strip_prefix(marker)?)))
        {
            found.push((offset, marker, silenced(reach, rest)));
        }
    };
    for comment in code.comments.iter().filter(|comment| bytes.contains(&comment.span().start)) {
        let text = slice(code.source, comment.span());
        // A directive starts its comment, or follows another one.
        for part in text.split('#') {
            look(
                IN_COMMENTS,
                comment.span().start,
                part.trim_start_matches(['/', '*', '-', ' ', '\n', '\r', '\t']),
            );
        }
    }
    for token in &code.tokens[code.token_at(bytes.start)..code.token_at(bytes.end)] {
        if token.starts_line() && token.kind != TokenKind::Word && matches!(token.first, b'#' | b'@' | b'[') {
            look(IN_CODE, token.start(), tail(code.source, token.start()));
        }
    }
    found
}

fn silenced(reach: Reach, rest: &str) -> Silenced {
    let line = head(rest, 200).lines().next().unwrap_or_default();
    let codes = line.split("--").next().unwrap_or_default().split("//").next().unwrap_or_default();
    let mut words = codes.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let names_all = words.clone().any(|word| matches!(word, "all" | "ALL" | "warnings"));
    match reach {
        Reach::Coverage => Silenced::Coverage,
        Reach::Checked => Silenced::NamedFindings,
        Reach::Codes if words.next().is_some() && !names_all => Silenced::NamedFindings,
        Reach::Codes | Reach::Blanket => Silenced::AllFindings,
    }
}
