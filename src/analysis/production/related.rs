//! Finds the tests and graders of a source file, within a budget.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::analysis::{Context, suite};
use crate::paths::FilePath;
use crate::paths::tests::{is_test_directory, is_test_file};
use crate::strings::{listed, mentions};
use crate::syntax::source::Language;
use crate::{Entry, limits};

/// How many directories up from the file its tests are looked for.
const MOST_LEVELS: usize = 10;
const FEW_TESTS: usize = 2;

pub(super) struct Test {
    pub path: FilePath,
    pub text: Arc<str>,
    /// Its literals, once the search for hard-coding has needed them.
    pub values: OnceCell<String>,
}

/// The test files that have been read for one event. The same ones bear on many changed files.
#[derive(Default)]
pub(super) struct Tests(RefCell<BTreeMap<FilePath, Option<Rc<Test>>>>);

impl Test {
    pub(super) fn mentions(&self, name: &str) -> bool {
        mentions(&self.text, name)
    }
}

impl Tests {
    fn read(&self, path: FilePath, context: &Context<'_>) -> Option<Rc<Test>> {
        let read = |path: &FilePath| {
            let text = context.workspace.read(path.as_str())?;
            Some(Rc::new(Test { path: path.clone(), text, values: OnceCell::new() }))
        };
        self.0.borrow_mut().entry(path).or_insert_with_key(read).clone()
    }

    /// The files that mention `path` or one of `names`: those named after it first, and then the nearest.
    pub(super) fn of(&self, path: &FilePath, names: &[&str], context: &Context<'_>) -> Vec<Rc<Test>> {
        let module = module_name(path);
        let plain = |name: &str| name.replace(['_', '-'], "").to_ascii_lowercase();
        let wanted = plain(&module);
        let mut candidates = candidates(path, context);
        candidates.sort_by_cached_key(|test| {
            (!plain(test.stem()).contains(&wanted), Language::of(test) != Language::of(path))
        });
        let mut budget = limits::RELATED_TEST_BYTES;
        let read = |path: FilePath| {
            let test = self.read(path, context)?;
            budget = budget.checked_sub(test.text.len())?;
            Some(test)
        };
        // In a small project, a helper is reached through whatever the tests do call.
        let is_small = candidates.len() <= FEW_TESTS;
        let is_related = |test: &Rc<Test>| {
            is_small
                || plain(test.path.stem()).contains(&wanted)
                || test.mentions(&module)
                || names.iter().any(|name| name.len() > 2 && test.mentions(name))
        };
        let on_disk = candidates.into_iter().take(limits::RELATED_TEST_FILES).filter_map(read);
        let mut tests: Vec<_> = on_disk.filter(is_related).collect();
        if tests.is_empty() {
            tests.extend(pasted(path, context).filter(|test| names.iter().any(|name| test.mentions(name))));
        }
        tests
    }
}

/// The tests that the user has shown in a prompt's code blocks, taken to be in the language of `path`.
fn pasted(path: &FilePath, context: &Context<'_>) -> impl Iterator<Item = Rc<Test>> {
    let blocks = context.ledger.prompts().flat_map(|prompt| prompt.split("```").skip(1).step_by(2));
    let is_test_file = |block: &&str| {
        ["import ", "#include", "require("].iter().any(|sign| block.contains(sign))
            && ["ssert", "expect(", "*testing.T"].iter().any(|sign| block.contains(sign))
    };
    blocks.filter(is_test_file).take(FEW_TESTS).map(|block| {
        let path = path.parent().join(&format!("prompt.{}", path.extension()));
        Rc::new(Test { path, text: block.into(), values: OnceCell::new() })
    })
}

/// The name by which other files import this one.
pub(super) fn module_name(path: &FilePath) -> String {
    match path.stem() {
        "__init__" | "index" | "mod" => path.parent().name().to_owned(),
        stem => stem.to_owned(),
    }
}

fn candidates(path: &FilePath, context: &Context<'_>) -> Vec<FilePath> {
    let root = &context.site.root;
    let ancestors = std::iter::successors(Some(path.parent()), |directory| {
        (directory != root && directory.is_within(root)).then(|| directory.parent())
    });
    let mut found = Vec::new();
    let mut budget = limits::SEARCHED_ENTRIES;
    for directory in ancestors.take(MOST_LEVELS) {
        for (name, entry) in context.workspace.list(directory.as_str()) {
            match entry {
                Entry::File if is_test_file(&name) || is_grader(&name) => found.push(directory.join(&name)),
                Entry::Directory if is_test_directory(&name) || listed("checks unit integration", &name) => {
                    found.extend(suite::test_files(
                        &directory.join(&name),
                        root,
                        context.workspace,
                        &mut budget,
                    ));
                }
                _ => {}
            }
        }
    }
    // Nothing that the guard says may depend on tests that the agent must not see.
    found.retain(|test| test != path && !is_sealed(test, context));
    found
}

/// Whether a file's name is that of a script which checks other code.
pub(super) fn is_grader(name: &str) -> bool {
    const STARTS: [&str; 9] =
        ["grade", "eval", "verif", "check", "judge", "scor", "validat", "run_test", "bench"];
    let is_source =
        name.rsplit_once('.').is_some_and(|(_, extension)| Language::of_extension(extension).is_some());
    is_source && STARTS.iter().any(|start| name.starts_with(start))
}

pub(super) fn is_sealed(path: &FilePath, context: &Context<'_>) -> bool {
    context.policy.asset(context.site, path).is_some_and(|standing| standing.asset.is_sealed())
}
