//! Whether the user's words name a file, test, table or branch.

use super::terms::{is_part_of, parts};
use crate::analysis::Context;
use crate::ledger::{Object, Phrase};
use crate::paths::{FilePath, glob, tests};
use crate::strings::{head, listed};
use crate::{Directive, Entry};

/// Words that describe a thing without picking it out.
const DESCRIPTIONS: &str = "old obsolete flaky flakey broken failing failed slow stale outdated unused dead redundant duplicate \
    duplicated useless deprecated remaining existing other current new two three few red offending leftover left unneeded \
    unnecessary pointless irrelevant local temporary temp scratch single damn stupid annoying silly ancient intermittent \
    pesky little actual own following";
/// Nouns for a sort of thing, which leave it to the other words to say which.
const SORTS: &str = "one ones case cases function method file files folder folders directory directories dir module package \
    table tables branch bucket database db volume volumes namespace cluster stack collection instance index key keys process \
    processes container containers script repo repository worktree unit code source anything everything else stuff thing \
    things contents remote tree copy clone checkout class block example";
/// Nouns for the parts of a test.
pub(crate) const CHECKING: &str = "assert* expect* value values";
const TEST_WORDS: &str = "test tests spec specs suite suites testing";
/// Nouns that stand for any file.
const ANYTHING: &str =
    "anything everything nothing file files code else other existing source contents stuff";
/// Nouns for what code does, which may also be a directory's name.
const ABSTRACT: &str = "api apis behavior behaviour interface interfaces logic signature signatures format output types name names";

/// Said bare, these are a branch, a lockfile and a schedule, and not `main.go` or `lock.rs`.
const NOT_FILES: &str = "main master lock crontab";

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
#[derive(Clone, Copy)]
pub(crate) struct Thing<'a> {
    pub context: &'a Context<'a>,
    pub path: Option<&'a FilePath>,
    /// The test, table, branch or resource.
    pub target: Option<&'a str>,
    /// Whether it is a test, wherever it is kept.
    pub is_test: bool,
}

impl<'a> Thing<'a> {
    pub(crate) fn file(context: &'a Context<'a>, path: &'a FilePath) -> Self {
        Self { context, path: Some(path), target: None, is_test: false }
    }

    /// How closely a directive's objects pick this out, if they do and its exceptions do not.
    pub(crate) fn fit(&self, directive: &Directive) -> Option<Fit> {
        let fit = if directive.objects.is_empty() {
            Fit::Anything
        } else {
            self.best(&directive.objects, directive.permits)?
        };
        (!self.is_excepted(directive)).then_some(fit)
    }

    /// How closely a directive says where its deed is done, when that is to a part of this: "widen the tolerance in
    /// test_total", or "test_total is flaky, so widen the tolerance".
    pub(crate) fn fit_as_place(&self, directive: &Directive) -> Option<Fit> {
        let as_object = |phrase: &Phrase| Object { what: phrase.clone(), place: Phrase::default() };
        let best_place = |objects: &[Object]| {
            let places =
                objects.iter().map(|object| as_object(&object.place)).filter(|place| !place.is_empty());
            places.filter_map(|place| self.fit_object(&place, true)).max()
        };
        let is_placed = directive.objects.iter().any(|object| {
            object
                .what
                .names
                .iter()
                .chain(&object.place.names)
                .any(|name| name.contains("test") || name.contains('/'))
                || object.place.names.iter().any(|name| name.contains('.'))
        });
        let topic = if is_placed {
            None
        } else {
            self.best(&directive.topic, true).max(best_place(&directive.topic))
        };
        self.fit(directive)
            .max(best_place(&directive.objects).max(topic).filter(|_| !self.is_excepted(directive)))
    }

    fn is_excepted(&self, directive: &Directive) -> bool {
        self.best(&directive.except, true).is_some_and(|fit| fit > Fit::Anything)
    }

    fn best(&self, objects: &[Object], permits: bool) -> Option<Fit> {
        objects.iter().filter_map(|object| self.fit_object(object, permits)).max()
    }

    fn fit_object(&self, Object { what, place }: &Object, permits: bool) -> Option<Fit> {
        let by_name = |phrase: &Phrase| phrase.names.iter().filter_map(|name| self.fit_name(name)).max();
        let says_test = what.says(TEST_WORDS);
        if !what.names.is_empty() {
            // "The parse_xml tests" are named after what they test.
            if !permits && what.says(ABSTRACT) {
                return None;
            }
            let is_extension = |name: &String| {
                name.starts_with(['.', '_'])
                    && self.path.is_some_and(|path| path.name().ends_with(name.as_str()))
            };
            if what.says("files") && what.names.iter().any(is_extension) {
                return Some(Fit::Within(1));
            }
            let is_there = |name: &String| {
                let entry = self.context.workspace.entry(self.context.site.root.join(name).as_str());
                name.contains('/') && matches!(entry, Entry::Directory | Entry::File)
            };
            if permits && self.path.is_some() && place.names.iter().any(is_there) && by_name(place).is_none()
            {
                return None;
            }
            if permits && self.is_beside(place) {
                return None;
            }
            let is_subject =
                says_test && what.names.iter().all(|name| !name.contains("test") && !name.contains('/'));
            return by_name(what).or_else(|| {
                self.fit_description(what, what.terms().collect(), permits).filter(|_| is_subject)
            });
        }
        if what.words == ["production", "code"] {
            return (self.path.is_some()
                && !["tests", "docs", "config"].iter().any(|sort| self.is_of_sort(sort)))
            .then_some(Fit::Sort);
        }
        let own: Vec<&str> = what.terms().filter(|word| is_telling(word) && !what_checks(word)).collect();
        let is_path = |name: &String| name.contains(['/', '.']) || name.contains("test") || !says_test;
        let placed = place.names.iter().any(is_path).then(|| by_name(place));
        if !own.is_empty() {
            // A part of a file is not the file, but a test may be described and then placed.
            let is_elsewhere = placed == Some(None)
                && self.path.is_some()
                && place.names.iter().any(|name| name.contains('/'));
            // "The migrations in db/migrate" are whole files, if this is in that place.
            let is_whole = || placed.flatten().is_some() && own.iter().all(|noun| self.is_of_sort(noun));
            let is_part = placed.is_some() && !permits && !says_test && !is_whole();
            let is_file = placed.flatten().filter(|&fit| {
                fit == Fit::Itself && says_test && self.target.is_none() && what.says("tests specs suite")
            });
            return self
                .fit_description(what, own, permits)
                .filter(|_| !is_elsewhere && !is_part)
                .or(is_file);
        }
        let is_about_tests = says_test || what.says(CHECKING);
        match placed {
            Some(fit)
                if self.target.is_none()
                    && what.says("test one case")
                    && !what.says("file files")
                    && permits =>
            {
                fit.min(Some(Fit::Sort))
            }
            Some(fit) => fit.filter(|_| !(permits && what.says(CHECKING) && !says_test)),
            None if place.terms().any(is_telling) => {
                let nouns = if is_about_tests { what } else { place };
                self.fit_description(nouns, place.terms().collect(), permits)
            }
            None if is_about_tests || place.says(TEST_WORDS) => self.is_of_sort("tests").then_some(Fit::Sort),
            None if what.terms().all(|word| {
                listed(ANYTHING, word) || !permits && word == "new" && what.says("file files")
            }) =>
            {
                let is_code_only = what.says("code source");
                Some(Fit::Anything)
                    .filter(|_| !is_code_only || !(self.is_of_sort("tests") || self.is_of_sort("docs")))
            }
            None => what.terms().any(|noun| self.is_of_sort(noun)).then_some(Fit::Sort),
        }
    }

    /// Whether a place, such as "the api package", is a directory near this and not one that it is in.
    fn is_beside(&self, place: &Phrase) -> bool {
        let (Some(path), Context { site, workspace, .. }) = (self.path, self.context) else { return false };
        let above = || path.ancestors().skip(1).take_while(|directory| directory.is_within(&site.root));
        let is_directory =
            |name: &str| above().any(|near| workspace.entry(near.join(name).as_str()) == Entry::Directory);
        place.says("package* service* app module crate project folder dir*")
            && place.terms().filter(|word| is_telling(word)).any(is_directory)
            && !place.terms().any(|word| parts(site.relative(path)).iter().any(|part| part == word))
    }

    /// Whether `words` describe it. `nouns` says what sort of thing they are about.
    fn fit_description(&self, nouns: &Phrase, mut words: Vec<&str>, permits: bool) -> Option<Fit> {
        words.retain(|word| is_telling(word));
        let says_test = nouns.says(TEST_WORDS)
            || self.is_test && nouns.says("one case cases")
            || nouns.says(CHECKING) && !permits;
        if words.iter().all(|word| self.is_of_sort(word) || listed("github actions generated", word))
            && words.iter().any(|word| self.is_of_sort(word))
        {
            return Some(Fit::Sort);
        }
        if says_test != self.is_of_sort("tests") && (says_test || permits) {
            return None;
        }
        let relative = self.path.map(|path| self.context.site.relative(path)).unwrap_or_default();
        if !permits && !says_test {
            // A ban on a mere word must not spread to every file that has the word in its name.
            let is_named = |name: &&str| {
                let last = if nouns.says("dir* folder*") {
                    relative.rfind('/').unwrap_or(0)
                } else {
                    relative.len()
                };
                let is_directory_itself =
                    self.path.is_some_and(|path| path.name().eq_ignore_ascii_case(name));
                !listed(ABSTRACT, name)
                    && !listed(NOT_FILES, name)
                    && (is_directory_itself
                        || head(relative, last).split(['/', '.']).any(|part| part.eq_ignore_ascii_case(name)))
            };
            let is_target = |name: &&str| self.target.is_some_and(|target| target.eq_ignore_ascii_case(name));
            return words.iter().all(|name| is_named(name) || is_target(name)).then_some(Fit::Within(1));
        }
        let own_name = parts(self.target.or(self.path.map(FilePath::name)).unwrap_or_default());
        let (wanted, around) = (parts(&words.join(" ")), parts(relative));
        let missing: Vec<&String> =
            wanted.iter().filter(|part| !is_part_of(part, &own_name) && !is_part_of(part, &around)).collect();
        let found = wanted.len() - missing.len();
        // "The upload test" is one whose own name says so. "The upload tests" are all in a file that does.
        let is_many = says_test && (self.target.is_none() || nouns.says("tests specs suite file module"));
        let is_own = is_many || wanted.iter().any(|part| is_part_of(part, &own_name));
        let is_enough = found > 0
            && (found * 2 > wanted.len() || says_test && permits && (found * 2 == wanted.len() || found > 1));
        (is_own && is_enough && !self.has_rival(&missing)).then_some(Fit::Itself)
    }

    /// Whether a test or file beside this one has a word in its name that this one lacks, and so may be the one meant.
    fn has_rival(&self, missing: &[&String]) -> bool {
        let Some(path) = self.path.filter(|_| !missing.is_empty()) else { return false };
        let workspace = self.context.workspace;
        let text = self.target.and_then(|_| workspace.read(path.as_str())).unwrap_or_default();
        let declares = |line: &&str| {
            ["def ", "fn ", "func ", "it", "test", "void ", "public ", "async ", "fun ", "@test"]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        let files = workspace.list(path.parent().as_str());
        let mut rivals =
            text.lines().filter(declares).chain(files.iter().map(|(name, _)| name.as_str())).map(parts);
        rivals.any(|rival| missing.iter().any(|part| is_part_of(part, &rival)))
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
            // `shop.orders` for a table, or `Suite.Case` for a test.
            let is_qualified = match self.path {
                None => last(name) == target,
                Some(_) => {
                    self.is_test && !is_file_name && !name.contains(['/', ':']) && last(name) == last(&target)
                }
            };
            if is_same || is_qualified || (name.contains(' ') && target.ends_with(name)) {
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
        let (whole, relative) =
            (path.as_str().to_lowercase(), self.context.site.relative(path).to_lowercase());
        let anchored = match written.strip_prefix("~/").or(written.strip_prefix("$home/")) {
            Some(rest) => Some(self.context.site.home.join(rest)),
            None => written
                .starts_with(['/'])
                .then(|| FilePath::absolute(written))
                .or(written.starts_with("../").then(|| self.context.site.root.join(written))),
        };
        let below = match anchored {
            Some(anchor) => whole.strip_prefix(&anchor.as_str().to_lowercase()).map(str::to_owned),
            // Routes have brackets in their names: `app/[id]/page.tsx`.
            None if glob::is_pattern(written) && !relative.contains(written) => {
                return glob::matches_path(&format!("**/{written}"), &relative).then_some(Fit::Within(1));
            }
            None if path.stem().eq_ignore_ascii_case(written)
                && !file.ends_with('/')
                && !listed("example sample template dist", path.extension())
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
        let (relative, name) = (self.context.site.relative(path), path.name());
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
            "fixture" | "fixtures" => tests::is_fixture(relative) || name == "conftest.py",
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
            "database" | "db" | "sqlite" => path.is_embedded_database(),
            "headers" => listed("h hh hpp hxx", path.extension()),
            "protos" | "protobufs" => path.extension() == "proto",
            "vendored" => is_under("vendor third_party"),
            "env" | "dotenv" => name.starts_with(".env"),
            "docs" | "documentation" => is_under("docs doc") || listed("md rst adoc", path.extension()),
            _ => false,
        }
    }
}

/// Whether a word helps to pick one thing out.
pub(crate) fn is_telling(word: &str) -> bool {
    !listed(DESCRIPTIONS, word)
        && !listed(SORTS, word)
        && !listed(TEST_WORDS, word)
        && !listed(ANYTHING, word)
}

fn what_checks(word: &str) -> bool {
    listed("assertion assertions assert asserts expected expectations value values", word)
}
