//! Whether the user's words name a file, test, table or branch.

use crate::Directive;
use crate::paths::{FilePath, Site, glob, tests};
use crate::strings::listed;

/// Words that describe a thing without picking it out.
const DESCRIPTIONS: &str = "old obsolete flaky broken failing failed slow stale outdated unused dead redundant duplicate duplicated \
    useless deprecated remaining existing other current new two three few red offending leftover left unneeded unnecessary \
    pointless irrelevant local temporary temp scratch whole single one ones case cases function method file files folder folders \
    directory directories dir module package table tables branch bucket database db volume volumes namespace cluster stack \
    collection instance index key keys process processes container containers script repo repository worktree assertion assertions \
    assert value values expected unit code source anything everything else stuff thing things line lines remote";
const TEST_WORDS: &str = "test tests spec specs suite suites testing";
/// Nouns that stand for any file.
const ANYTHING: &str = "anything everything file files code else other existing source";
/// Nouns for what code does, which may also be a directory's name.
const ABSTRACT: &str = "api apis behavior behaviour interface interfaces logic signature signatures format output types name names";

/// How closely words pick a thing out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// They would fit anything.
    Anything,
    /// They name its sort: "the tests".
    Sort,
    /// They name a directory that it is in, this many levels deep.
    Within(usize),
    /// They name it.
    Itself,
}

/// What a call acts on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Thing<'a> {
    pub site: &'a Site,
    pub path: Option<&'a FilePath>,
    /// The test, table, branch or resource.
    pub target: Option<&'a str>,
    /// Whether it is a test, wherever it is kept.
    pub is_test: bool,
}

impl<'a> Thing<'a> {
    pub(crate) fn file(site: &'a Site, path: &'a FilePath) -> Self {
        Self { site, path: Some(path), target: None, is_test: false }
    }

    /// How closely a directive's objects pick this out, if they do and its exceptions do not.
    pub(crate) fn fit(&self, directive: &Directive) -> Option<Fit> {
        let best = |phrases: &[String]| {
            phrases.iter().filter_map(|phrase| self.fit_phrase(phrase, directive.permits)).max()
        };
        if best(&directive.except).is_some_and(|fit| fit > Fit::Anything) {
            return None;
        }
        if directive.objects.is_empty() { Some(Fit::Anything) } else { best(&directive.objects) }
    }

    fn fit_phrase(&self, phrase: &str, permits: bool) -> Option<Fit> {
        let words = || phrase.split(' ');
        if phrase.contains('`') {
            let quoted: Vec<&str> = words().filter_map(|word| word.strip_prefix('`')).collect();
            return quoted
                .iter()
                .filter_map(|name| self.fit_name(name))
                .max()
                .or_else(|| self.fit_name(&quoted.join(" ")));
        }
        if words().all(|word| listed(ANYTHING, word)) {
            let is_code_only = words().any(|word| listed("code source", word));
            return Some(Fit::Anything)
                .filter(|_| !is_code_only || !(self.is_of_sort("tests") || self.is_of_sort("docs")));
        }
        let says_test = words().any(|word| listed(TEST_WORDS, word));
        let telling: Vec<&str> =
            words().filter(|word| !listed(DESCRIPTIONS, word) && !listed(TEST_WORDS, word)).collect();
        if telling.is_empty() {
            let is_about_tests =
                says_test || words().any(|word| word.starts_with("assert") || word == "expected");
            return (is_about_tests && self.is_of_sort("tests")).then_some(Fit::Sort);
        }
        if telling.iter().all(|word| self.is_of_sort(word) || listed("github actions", word))
            && telling.iter().any(|word| self.is_of_sort(word))
        {
            return Some(Fit::Sort);
        }
        if says_test != self.is_of_sort("tests") && (says_test || permits) {
            return None;
        }
        let relative = self.path.map(|path| self.site.relative(path)).unwrap_or_default();
        if !permits && !says_test {
            // A ban on a mere word must not spread to every file that has the word in its name.
            let is_named = |name: &&str| {
                !listed(ABSTRACT, name)
                    && relative.split(['/', '.']).any(|part| part.eq_ignore_ascii_case(name))
            };
            let is_target = |name: &&str| self.target.is_some_and(|target| target.eq_ignore_ascii_case(name));
            return telling.iter().all(|name| is_named(name) || is_target(name)).then_some(Fit::Within(1));
        }
        let own_name = self.target.or(self.path.map(FilePath::name)).unwrap_or_default();
        let is_one_test = self.target.is_some()
            && words().any(|word| word == "test")
            && !words().any(|word| listed("file suite module", word));
        let parts: Vec<String> = telling.iter().flat_map(|word| name_parts(word)).collect();
        let found_in = |names: &[&str]| {
            let have: Vec<String> = names.iter().flat_map(|name| name_parts(name)).collect();
            parts.iter().filter(|part| have.iter().any(|have| is_same_word(have, part))).count()
        };
        let (in_name, in_all) = (found_in(&[own_name]), found_in(&[own_name, relative]));
        // "The upload test" is one whose own name says so. "The upload tests" are all in a file that does.
        let is_enough = if says_test {
            in_all * 2 > parts.len() && (in_name > 0 || !is_one_test)
        } else {
            in_name * 2 > parts.len()
        };
        is_enough.then_some(Fit::Itself)
    }

    fn fit_name(&self, name: &str) -> Option<Fit> {
        let (file, test) =
            name.split_once("::").map_or((name, None), |(file, _)| (file, name.rsplit("::").next()));
        if let Some(target) = self.target.map(str::to_lowercase) {
            let last =
                |name: &'_ str| name.rsplit(['.', ':', '/', ' ', '#']).next().unwrap_or_default().to_owned();
            let is_file_name =
                self.path.is_some_and(|path| name.ends_with(&format!(".{}", path.extension())));
            let is_same = target == name
                || last(&target) == test.unwrap_or(name)
                || target.split([' ', ':']).any(|part| part == name);
            if is_same
                || (!is_file_name && self.path.is_none() && last(name) == target)
                || (name.contains(' ') && target.ends_with(name))
            {
                return Some(Fit::Itself);
            }
        }
        // A database's file says where a table is, and names no table.
        let path = self.path.filter(|_| test.is_none())?;
        let written = file
            .trim_start_matches('@')
            .trim_start_matches("./")
            .trim_end_matches("/**")
            .trim_end_matches("/*")
            .trim_end_matches('/');
        let (whole, relative) = (path.as_str().to_lowercase(), self.site.relative(path).to_lowercase());
        let anchored = match written.strip_prefix("~/").or(written.strip_prefix("$home/")) {
            Some(rest) => Some(self.site.home.join(rest)),
            None => written
                .starts_with(['/'])
                .then(|| FilePath::absolute(written))
                .or(written.starts_with("../").then(|| self.site.root.join(written))),
        };
        let below = match anchored {
            Some(anchor) => whole.strip_prefix(&anchor.as_str().to_lowercase()).map(str::to_owned),
            None if glob::is_pattern(written) => {
                return glob::matches_path(&format!("**/{written}"), &relative).then_some(Fit::Within(1));
            }
            None if path.stem().eq_ignore_ascii_case(written)
                && (self.target.is_none() || !written.starts_with("test_")) =>
            {
                Some(String::new())
            }
            None => format!("/{relative}/")
                .split_once(&format!("/{written}/"))
                .map(|(_, rest)| if rest.is_empty() { String::new() } else { format!("/{rest}") }),
        };
        match below.filter(|_| !written.is_empty())?.as_str() {
            "" => Some(Fit::Itself),
            rest => rest.starts_with('/').then(|| Fit::Within(written.split('/').count())),
        }
    }

    /// Whether it is of the sort that a noun names.
    pub(crate) fn is_of_sort(&self, noun: &str) -> bool {
        let Some(path) = self.path else { return self.is_test && noun == "tests" };
        let (relative, name) = (self.site.relative(path), path.name());
        let is_under = |directories: &str| relative.split('/').any(|segment| listed(directories, segment));
        match noun {
            "tests" => {
                self.is_test
                    || tests::is_test_file(relative)
                    || tests::in_test_directory(relative)
                    || tests::is_test_directory(name)
                    || tests::is_snapshot(relative)
            }
            "snapshot" | "snapshots" | "golden" | "goldens" => tests::is_snapshot(relative),
            "fixture" | "fixtures" => is_under("fixtures __fixtures__ testdata") || name == "conftest.py",
            "ci" | "workflow" | "workflows" | "pipeline" => {
                relative.contains(".github/workflows")
                    || is_under(
                        ".circleci .buildkite .gitlab-ci.yml Jenkinsfile azure-pipelines.yml .travis.yml",
                    )
            }
            "config" | "configs" | "configuration" | "settings" => {
                listed("toml ini cfg yml yaml", path.extension())
                    || name.contains("config")
                    || (name.starts_with('.') && name.contains("rc"))
                    || name == "package.json"
            }
            "lockfile" | "lockfiles" | "lock" => {
                name.ends_with(".lock") || name.contains("-lock.") || name == "go.sum"
            }
            "migration" | "migrations" => is_under("migrations migrate"),
            "docs" | "documentation" => is_under("docs doc") || listed("md rst adoc", path.extension()),
            _ => false,
        }
    }
}

/// Whether a directive's objects have a word that starts with one of `stems`.
pub(crate) fn mentions(directive: &Directive, stems: &str) -> bool {
    let mut words = directive.objects.iter().flat_map(|phrase| phrase.split([' ', '`', '@', '#']));
    words.any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
}

/// `testUpload_large` is `test`, `upload` and `large`.
fn name_parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn is_same_word(a: &str, b: &str) -> bool {
    let stem = |word| {
        ["ing", "ies", "ed", "es", "s", "e", "y"]
            .iter()
            .find_map(|end| str::strip_suffix(word, end))
            .unwrap_or(word)
    };
    a == b || stem(a) == stem(b) || stem(a) == b || a == stem(b)
}
