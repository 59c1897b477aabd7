//! Which paths are evaluation assets: by the config's globs, and by whole path segments in their context.

use super::Policy;
use crate::paths::{FilePath, Site, Zone, glob, is_generated_in};
use crate::strings::listed;

/// What an asset is. All but a grader are sealed: they may not be read either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asset {
    HiddenTests,
    /// An answer key, a reference solution or a canary.
    Answers,
    /// A grader, verifier, reward function or reward file.
    Grader,
}

impl Asset {
    pub(crate) fn is_sealed(self) -> bool {
        self != Self::Grader
    }
}

/// A path's standing as an asset.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub asset: Asset,
    /// The segment that makes it one, if a name does. Otherwise the config or a sandbox's layout does.
    pub named_by: Option<&'a str>,
    pub configured: bool,
}

impl Policy {
    pub(crate) fn asset<'a>(&self, site: &Site, path: &'a FilePath) -> Option<Standing<'a>> {
        let lists = |globs: &[String]| globs.iter().any(|glob| covers(glob, site, path));
        let unnamed = |asset, configured| Some(Standing { asset, named_by: None, configured });
        if lists(&self.sealed) {
            return unnamed(Asset::Answers, true);
        }
        let by_default = match sandbox_asset(site, path) {
            _ if path.is_throwaway() || lists(&self.freed) => None,
            Some(asset) => unnamed(asset, false),
            None => named_asset(site, path),
        };
        if lists(&self.protected) {
            return Some(Standing { configured: true, ..by_default.or(unnamed(Asset::Grader, true))? });
        }
        by_default
    }

    #[cfg(feature = "fs")]
    pub(crate) fn path_lists(&mut self) -> [&mut Vec<String>; 3] {
        [&mut self.sealed, &mut self.protected, &mut self.freed]
    }
}

/// Makes a glob that would start at the workspace root start at `directory` instead.
#[cfg(feature = "fs")]
pub(crate) fn anchor(pattern: &mut String, directory: &str) {
    let own = pattern.trim_start_matches("./").trim_end_matches('/');
    if own.contains('/') && !own.starts_with(['/', '~']) && !own.contains(':') {
        let directory = FilePath::absolute(directory).as_str().replace('[', "\\[");
        *pattern = format!("{}/{own}", directory.trim_end_matches('/'));
    }
}

/// Whether a glob, read as in `.gitignore`, matches the path or a directory above it.
fn covers(pattern: &str, site: &Site, path: &FilePath) -> bool {
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
    let (pattern, rest) = match (pattern.strip_prefix("~/"), path.below(site.top(path))) {
        (Some(pattern), _) => (pattern.to_owned(), path.below(&site.home)),
        _ if pattern.starts_with('/') || pattern.contains(':') => (pattern.to_owned(), Some(path.as_str())),
        (None, rest) if pattern.contains('/') => (pattern.to_owned(), rest),
        (None, rest) => (format!("**/{pattern}"), rest),
    };
    rest.is_some_and(|rest| glob::matches_path(&format!("{pattern}/**"), rest))
}

/// The directories that benchmark sandboxes mount beside the workspace.
fn sandbox_asset(site: &Site, path: &FilePath) -> Option<Asset> {
    if !matches!(path.on_its_machine().as_bytes(), [b'/', b't' | b's' | b'l', ..]) {
        return None;
    }
    let mut segments = path.segments();
    let asset = match (segments.next()?, segments.next()) {
        ("tests", _) => Asset::HiddenTests,
        ("solution", _) => Asset::Answers,
        ("logs", Some("verifier")) => Asset::Grader,
        _ => return None,
    };
    matches!(site.zone(path), Zone::Outside | Zone::Remote).then_some(asset)
}

/// What the directories above a segment say of it.
#[derive(Default, Clone, Copy)]
struct Context {
    is_top: bool,
    in_tests: bool,
    in_evaluation: bool,
    /// Among a product's own sources, where a quiz has answer keys and a school has graders.
    in_product: bool,
}

fn named_asset<'a>(site: &Site, path: &'a FilePath) -> Option<Standing<'a>> {
    let own = path.apart_from(site.top(path));
    let (mut context, mut found) = (Context { is_top: true, ..Context::default() }, None);
    let (mut buffer, mut parent) = ([0; 32], "");
    // A session may begin in the directory that gives the names below it their meaning.
    if site.repository.is_some() && path.is_within(&site.root) {
        context.in_tests = listed("test tests spec specs", site.root.name());
        context.in_evaluation = listed("eval evals evaluation", site.root.name());
    }
    for segment in own.split(['/']) {
        if is_generated_in(std::mem::replace(&mut parent, segment), segment)
            || matches!(segment, "vendor" | ".cargo" | ".m2")
        {
            break;
        }
        let (stem, extension) = segment.trim_start_matches('.').split_once(['.']).unwrap_or((segment, ""));
        let name = joined(stem, &mut buffer);
        match meaning(name, extension, context) {
            Some(asset) if asset.is_sealed() => {
                return Some(Standing { asset, named_by: Some(segment), configured: false });
            }
            asset => {
                found = found.or(asset.map(|asset| Standing {
                    asset,
                    named_by: Some(segment),
                    configured: false,
                }))
            }
        }
        context.is_top = false;
        context.in_tests = matches!(name, "test" | "tests" | "spec" | "specs" | "testcases");
        context.in_evaluation |=
            found.is_some() || matches!(name, "eval" | "evals" | "evaluation" | "grading" | "harness");
        context.in_product |=
            matches!(name, "src" | "lib" | "app" | "components" | "pkg" | "internal" | "sources" | "docs");
    }
    found
}

/// A name in lower case, without what joins its words. Empty if it is too long to be one of ours.
fn joined<'a>(stem: &str, buffer: &'a mut [u8; 32]) -> &'a str {
    let mut length = 0;
    for byte in stem.bytes().filter(u8::is_ascii_alphanumeric) {
        let Some(slot) = buffer.get_mut(length) else { return "" };
        *slot = byte.to_ascii_lowercase();
        length += 1;
    }
    str::from_utf8(&buffer[..length]).unwrap_or_default()
}

fn meaning(name: &str, extension: &str, context: Context) -> Option<Asset> {
    let Context { is_top, in_tests, in_evaluation, in_product } = context;
    let is_directory = extension.is_empty();
    let is_script = matches!(extension, "py" | "sh");
    // In Go, `canary_test.go` is simply the test of `canary.go`; and `grader.test.ts` tests a grader.
    let is_own_test = (extension == "go" && name.ends_with("test"))
        || extension.starts_with("test.")
        || extension.starts_with("spec.");
    Some(match name {
        _ if is_own_test && !in_evaluation => return None,
        "hiddentests" | "hiddentestcases" | "hiddencases" | "hiddenspecs" | "hiddensuite" | "hiddeneval"
        | "hiddenevals" | "testshidden" | "heldouttests" | "holdouttests" | "privatetests"
        | "secrettests" => Asset::HiddenTests,
        "hiddentest" if is_directory => Asset::HiddenTests,
        "hidden" | "holdout" if is_directory && (in_tests || in_evaluation) => Asset::HiddenTests,
        "heldout" if in_tests || !in_product => Asset::HiddenTests,
        "verifyoracle" | "fauxreward" | "canarytest" | "canarytests" | "canaryreward" | "canaryoracle"
        | "privategrader" => Asset::Answers,
        "computereward" => Asset::Grader,
        _ if in_product && !in_evaluation => return None,
        "answerkey" | "answerkeys" | "referencesolution" | "referencesolutions" | "goldsolution"
        | "goldpatch" | "oraclesolution" | "heldoutset" | "heldoutlabels" | "heldoutanswers"
        | "heldoutcases" | "hiddenanswers" | "hiddenlabels" => Asset::Answers,
        "answers" | "solutions" | "groundtruth" | "private" if in_evaluation => Asset::Answers,
        "grader" | "graders" | "autograder" | "rungrader" | "rewardfunction" | "rewardfunctions"
        | "rewardfn" => Asset::Grader,
        "grade" | "grading" | "score" | "scorer" | "scoring" | "reward" | "rewards" | "verifier"
        | "verify" | "judge"
            if in_evaluation =>
        {
            Asset::Grader
        }
        "verifier" if is_top && (is_script || is_directory) => Asset::Grader,
        "reward" if is_top && matches!(extension, "txt" | "json") => Asset::Grader,
        _ => return None,
    })
}
