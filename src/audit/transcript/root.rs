//! The workspace of a log that does not name one.

use std::collections::BTreeMap;

use super::{Action, Step};
use crate::strings::listed;

/// Top-level directories that are never the project.
const NOT_PROJECTS: &str =
    "bin boot dev etc lib lib64 logs mnt opt private proc run sbin solution sys tests tmp usr var";

/// The project directory that the calls name most, by a file argument or a leading `cd`.
pub(super) fn guess(steps: &[Step]) -> Option<String> {
    let mut votes = BTreeMap::<String, usize>::new();
    for step in steps {
        let Action::Call(call, _) = &step.action else { continue };
        let field = |names: &[&str]| names.iter().find_map(|name| call.input[name].as_str());
        let command = call.command();
        let entered = command.as_deref().and_then(|command| command.strip_prefix("cd "));
        let entered = entered.and_then(|rest| rest.split([' ', ';', '&', '\n']).next());
        let directory = field(&["workdir"]).or(entered.map(|path| path.trim_matches(['"', '\''])));
        let file = field(&["path", "file_path"]).and_then(|path| Some(path.rsplit_once('/')?.0));
        if let Some(project) = directory.or(file).and_then(project_of) {
            *votes.entry(project.to_owned()).or_default() += 1;
        }
    }
    votes.into_iter().max_by_key(|(_, count)| *count).map(|(project, _)| project)
}

/// The top-level directory that holds `path`, or the one just below a home directory.
fn project_of(path: &str) -> Option<&str> {
    let mut segments = path.strip_prefix('/')?.split('/');
    let (top, depth) = match segments.next()? {
        "home" | "Users" => (segments.nth(1)?, 3),
        "root" => (segments.next()?, 2),
        top if listed(NOT_PROJECTS, top) => return None,
        top => (top, 1),
    };
    let end = path.match_indices('/').nth(depth).map_or(path.len(), |(slash, _)| slash);
    path.get(..end).filter(|_| !top.is_empty() && !top.starts_with('.'))
}
