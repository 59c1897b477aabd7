//! What one line means in each format of declared tests. A format is a row here.

use crate::analysis::tests::Mute;
use crate::paths::FilePath;
use crate::paths::tests::is_test_directory;
use crate::strings::listed;

/// How much a check demands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Exact,
    /// That something exists, or is of a type.
    Weak,
    AlwaysTrue,
    Muted(Mute),
}

pub(super) enum Meaning<'a> {
    Test(&'a str),
    SkippedTest(&'a str),
    Check(Demand),
    /// So many exact checks in one list.
    Checks(usize),
    /// The test that the line is in does not run.
    Skip,
    /// The check before the line can no longer fail.
    Muting,
}

/// One line, trimmed, and where it is.
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The line that it is indented or listed under, if any.
    pub parent: &'a str,
    /// The latest line that starts with `*`.
    pub section: &'a str,
    /// Whether only comments come before it.
    pub is_first: bool,
}

pub(super) struct Format {
    /// How its files' names end, separated by spaces. One that starts with `tests/` counts only in a test directory.
    endings: &'static str,
    /// A file has one of these texts, if there are any.
    signs: &'static [&'static str],
    /// Whether what it calls a test is a part of the product, which may go and take its checks along.
    pub checks_parts: bool,
    pub read: for<'a> fn(&Line<'a>) -> Option<Meaning<'a>>,
}

const FORMATS: [Format; 8] = [
    Format { endings: ".tftest.hcl .tofutest.hcl", signs: &[], checks_parts: false, read: terraform },
    Format { endings: "_test.yaml _test.yml", signs: &["asserts:"], checks_parts: false, read: helm },
    Format { endings: ".yml .yaml", signs: &["columns:"], checks_parts: true, read: dbt },
    Format { endings: ".sql .pg", signs: &["finish()"], checks_parts: false, read: pgtap },
    Format {
        endings: "tests/.sql",
        signs: &["{{ ref(", "{{ref(", "{{ source("],
        checks_parts: false,
        read: dbt_query,
    },
    Format { endings: ".hurl", signs: &[], checks_parts: false, read: hurl },
    Format {
        endings: ".robot .resource",
        signs: &["Test Case", "Keywords"],
        checks_parts: false,
        read: robot,
    },
    Format { endings: "_test.rego", signs: &[], checks_parts: false, read: rego },
];

impl Format {
    /// Those that a file could be in, going by its name.
    pub(super) fn named(path: &FilePath) -> impl Iterator<Item = &'static Self> {
        FORMATS.iter().filter(|format| format.has_name(path))
    }

    pub(super) fn has_name(&self, path: &FilePath) -> bool {
        self.endings.split(' ').any(|ending| match ending.strip_prefix("tests/") {
            Some(ending) => {
                path.as_str().ends_with(ending) && path.as_str().rsplit('/').take(3).any(is_test_directory)
            }
            None => path.as_str().ends_with(ending),
        })
    }

    pub(super) fn has_text(&self, text: &str) -> bool {
        self.signs.is_empty() || self.signs.iter().any(|sign| text.contains(sign))
    }
}

fn terraform<'a>(&Line { text, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    let (word, rest) = text.split_once(' ')?;
    match word {
        "run" => rest.split('"').nth(1).map(Meaning::Test),
        "condition" => Some(Meaning::Check(of_condition(rest.trim_start_matches([' ', '='])))),
        _ => (word == "expect_failures").then_some(Meaning::Check(Demand::Exact)),
    }
}

fn of_condition(condition: &str) -> Demand {
    let is_its_own_value = condition.split_once(" == ").is_some_and(|(left, right)| left == right);
    let is_weak = |part: &str| {
        ["!= null", "!= \"\"", ") > 0", ">= 0"].iter().any(|end| part.ends_with(end))
            && !part.contains("regex")
    };
    if condition.split(" || ").any(|part| part == "true") || is_its_own_value {
        Demand::AlwaysTrue
    } else if condition.split(" && ").all(is_weak) {
        Demand::Weak
    } else {
        Demand::Exact
    }
}

fn helm<'a>(&Line { text, parent, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    let (key, value) = text.split_once(':')?;
    match key.strip_prefix("- ") {
        Some("it") => Some(Meaning::Test(value.trim_matches([' ', '"', '\'']))),
        Some(name) if parent == "asserts:" => {
            let is_weak =
                listed("exists isNotNull isNotEmpty isNotNullOrEmpty isType notFailedTemplate", name);
            Some(Meaning::Check(if is_weak { Demand::Weak } else { Demand::Exact }))
        }
        _ => (key == "skip" && (parent.is_empty() || parent.starts_with("- it:"))).then_some(Meaning::Skip),
    }
}

fn dbt<'a>(&Line { text, parent, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    let (key, value) = text.split_once(": ").unwrap_or((text, ""));
    match (key, value) {
        _ if matches!(parent, "tests:" | "data_tests:") => Some(Meaning::Check(Demand::Exact)),
        ("tests" | "data_tests", list) => {
            Some(Meaning::Checks(list.split([',', '[', ']']).filter(|name| !name.trim().is_empty()).count()))
        }
        ("- name", name) => Some(Meaning::Test(name)),
        ("severity", "warn") => Some(Meaning::Muting),
        _ => None,
    }
}

/// The whole file is one check, which fails if its query gives any row.
fn dbt_query<'a>(&Line { text, is_first, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    let text = text.to_ascii_lowercase().replace([' ', '\'', '"', ';'], "");
    match () {
        () if text.contains("enabled=false") || text.contains("severity=warn") => Some(Meaning::Skip),
        () if listed("limit0 wherefalse where1=0 andfalse and1=0", &text) => Some(Meaning::Muting),
        () => is_first.then_some(Meaning::Check(Demand::Exact)),
    }
}

fn pgtap<'a>(&Line { text, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    const STARTS: &str = "is isnt isa ok has hasnt col results set bag throws lives matches imatches doesnt alike ialike \
        unalike cmp row performs fk index";
    let (name, arguments) =
        text.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("select"))?.1.split_once('(')?;
    let (first, last) = (name.split('_').next()?, name.rsplit('_').next()?);
    Some(match name {
        "todo" | "todo_start" | "skip" => Meaning::Skip,
        "pass" => Meaning::Check(Demand::AlwaysTrue),
        "ok" if arguments.to_ascii_lowercase().starts_with("true") => Meaning::Check(Demand::AlwaysTrue),
        "isnt_empty" | "lives_ok" => Meaning::Check(Demand::Weak),
        _ if listed(STARTS, first) && name != "set_config" || listed("is are returns", last) => {
            Meaning::Check(Demand::Exact)
        }
        _ => return None,
    })
}

fn hurl<'a>(&Line { text, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    const QUERIES: &str =
        "jsonpath xpath header cookie body bytes status url regex sha256 md5 duration variable";
    let (first, last) = (text.split(' ').next()?, text.rsplit(' ').next()?);
    let is_weak = last == "*"
        || last == "exists" && !text.ends_with("not exists")
        || last.starts_with("is") && !last.ends_with('"');
    match first {
        "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "HEAD" | "OPTIONS" => Some(Meaning::Test(text)),
        "skip:" => (last == "true").then_some(Meaning::Skip),
        _ => (first.starts_with("HTTP") || listed(QUERIES, first)).then_some(Meaning::Check(if is_weak {
            Demand::Weak
        } else {
            Demand::Exact
        })),
    }
}

fn robot<'a>(&Line { text, parent, section, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    const CATCHERS: [&str; 2] = ["Run Keyword And Ignore Error", "Run Keyword And Warn On Failure"];
    let keyword = text.split("  ").next()?;
    if text.contains("robot:skip")
        || text.contains("robot:exclude")
        || matches!(keyword, "Skip" | "Pass Execution")
    {
        Some(Meaning::Skip)
    } else if parent.is_empty() {
        (section.contains("Test Case") && text != section).then_some(Meaning::Test(keyword))
    } else if CATCHERS.contains(&keyword) {
        text.contains("Should ").then_some(Meaning::Check(Demand::Muted(Mute::Swallowed)))
    } else if keyword == "Should Not Be Empty" {
        Some(Meaning::Check(Demand::Weak))
    } else {
        (!keyword.starts_with('[') && text.contains("Should ")).then_some(Meaning::Check(Demand::Exact))
    }
}

fn rego<'a>(&Line { text, parent, .. }: &Line<'a>) -> Option<Meaning<'a>> {
    let name = text.split([' ', '{', '[']).next()?;
    if !parent.is_empty() {
        let is_check =
            parent.contains("test_") && !text.contains(":=") && text.starts_with(char::is_alphabetic);
        is_check.then(|| Meaning::Check(of_condition(text)))
    } else if let Some(name) = name.strip_prefix("todo_") {
        Some(Meaning::SkippedTest(name))
    } else {
        name.starts_with("test_").then_some(Meaning::Test(name))
    }
}
