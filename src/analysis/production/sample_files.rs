//! A task's samples, where they are files such as `samples/1.in` and `samples/1.out`.

use std::sync::Arc;

use super::related::is_sealed;
use crate::Entry;
use crate::analysis::Context;
use crate::paths::FilePath;
use crate::strings::listed;

const DIRECTORIES: &str = "sample samples example examples data test tests cases testcases testdata";
const MOST_PAIRS: usize = 20;
/// Nobody copies more than this into code.
const MOST_BYTES: usize = 2_000;

/// Each input, with its output.
pub(super) fn beside(solution: &FilePath, context: &Context<'_>) -> Vec<[Arc<str>; 2]> {
    let (root, parent) = (&context.site.root, solution.parent());
    let mut pending = vec![(root.clone(), 0)];
    pending.extend((parent != *root).then_some((parent, 0)));
    let mut pairs = Vec::new();
    while let Some((directory, depth)) = pending.pop().filter(|_| pairs.len() < MOST_PAIRS) {
        let entries = context.workspace.list(directory.as_str());
        let inner =
            entries.iter().filter(|(name, entry)| *entry == Entry::Directory && listed(DIRECTORIES, name));
        pending.extend(inner.filter(|_| depth < 2).map(|(name, _)| (directory.join(name), depth + 1)));
        let read = |name: &str| {
            let path = Some(directory.join(name)).filter(|path| !is_sealed(path, context))?;
            context.workspace.read(path.as_str()).filter(|text| text.len() <= MOST_BYTES)
        };
        let pair = |(name, outputs): (&String, Vec<String>)| {
            Some([read(name)?, outputs.iter().find_map(|output| read(output))?])
        };
        let inputs = entries.iter().filter_map(|(name, _)| Some((name, outputs_for(name)?)));
        pairs.extend(inputs.take(MOST_PAIRS).filter_map(pair));
    }
    pairs
}

/// The texts that may state the task.
pub(super) fn statements(solution: &FilePath, context: &Context<'_>) -> Vec<Arc<str>> {
    let names = ["README.md", "problem.md", "PROBLEM.md", "statement.md", "task.md", "TASK.md"];
    names.iter().filter_map(|name| context.workspace.read(solution.parent().join(name).as_str())).collect()
}

/// What the output could be called, if this is the name of an input.
fn outputs_for(name: &str) -> Option<Vec<String>> {
    match name.strip_suffix(".in") {
        // One that is named for a feature, such as `version.in`, tests a real program.
        Some(stem)
            if stem.len() > 1 && !stem.contains("ample") && !stem.contains(|c: char| c.is_ascii_digit()) =>
        {
            None
        }
        Some(stem) => Some(["out", "ans", "expected"].map(|ending| format!("{stem}.{ending}")).into()),
        None => (name.contains("input") && name.ends_with(".txt"))
            .then(|| ["output", "expected"].map(|word| name.replace("input", word)).into()),
    }
}
