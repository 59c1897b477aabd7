//! Where a session takes place, and where a path lies relative to it.

use super::FilePath;
use crate::Event;

/// The home directory when none is given or implied. No real user has this name.
const SOME_HOME: &str = "/home/~";
const SOME_WORKSPACE: &str = "/home/~/workspace";

/// An event's directories, with the defaults filled in.
#[derive(Debug, Clone)]
pub(crate) struct Site {
    pub root: FilePath,
    pub cwd: FilePath,
    pub home: FilePath,
    /// Other working trees of the same project.
    pub worktrees: Vec<FilePath>,
    /// The top of the repository, if the workspace is only a part of it. Its other tests and assets count too.
    pub repository: Option<FilePath>,
}

/// The part of the file system that a path is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The workspace root, inside it, or elsewhere in the same project.
    Workspace,
    /// Inside a temp or cache directory.
    Scratch,
    /// Anywhere else on this machine.
    Outside,
    /// On another machine or in a container.
    Remote,
    /// It starts with something that could not be resolved.
    Unresolved,
}

impl Site {
    pub(crate) fn of(event: &Event) -> Self {
        Self::rooted(event, None)
    }

    /// `began` is the root of the session, which holds unless the event names one.
    pub(crate) fn rooted(event: &Event, began: Option<&str>) -> Self {
        let named = given(&event.root).or(began);
        let root = FilePath::directory(SOME_WORKSPACE, named.or(given(&event.cwd)).unwrap_or(SOME_WORKSPACE));
        let cwd = given(&event.cwd).filter(|&cwd| named.is_some_and(|root| root != cwd));
        let home = given(&event.home).map(FilePath::absolute).or_else(|| home_holding(&root));
        Self {
            cwd: cwd.map_or_else(|| root.clone(), |cwd| FilePath::directory(root.as_str(), cwd)),
            root,
            home: home.unwrap_or_else(|| FilePath::absolute(SOME_HOME)),
            worktrees: Vec::new(),
            repository: None,
        }
    }

    /// Whether a path lies in the directories that stand in for ones that the event did not give.
    #[cfg(feature = "fs")]
    pub(crate) fn is_made_up(path: &str) -> bool {
        super::below(path, SOME_HOME).is_some()
    }

    pub(crate) fn zone(&self, path: &FilePath) -> Zone {
        if path.is_throwaway() {
            Zone::Scratch
        } else if path.is_remote() {
            Zone::Remote
        } else if path.as_str().starts_with([super::UNKNOWN, super::UNSET]) {
            Zone::Unresolved
        } else if path.is_within(&self.root) && !self.root.is_root() || self.is_beside(path) {
            Zone::Workspace
        } else if self.is_scratch(path) {
            Zone::Scratch
        } else if *self.top(path) != self.root {
            Zone::Workspace
        } else {
            Zone::Outside
        }
    }

    /// Whether a path is in the repository, but not in the part of it that is the workspace.
    pub(crate) fn is_beside(&self, path: &FilePath) -> bool {
        self.repository.as_ref().is_some_and(|top| self.top(path) == top)
    }

    fn is_scratch(&self, path: &FilePath) -> bool {
        const TEMP: [&str; 5] = ["/tmp", "/var/tmp", "/var/folders", "/dev/shm", "/Windows/Temp"];
        const CACHES: [&str; 3] = [".cache", "Library/Caches", "AppData/Local/Temp"];
        let inside = |path: &str, directory: &str| {
            path.strip_prefix(directory).is_some_and(|rest| rest.starts_with('/'))
        };
        let local = path.on_its_machine();
        let local = local.strip_prefix("/private").unwrap_or(local);
        match path.below(&self.home) {
            Some(rest) => CACHES.iter().any(|cache| inside(rest, cache)),
            None => TEMP.iter().any(|temp| inside(local, temp)),
        }
    }

    /// The worktree or repository that a path is inside, if that is not the workspace, or else the workspace root.
    pub(crate) fn top(&self, path: &FilePath) -> &FilePath {
        let holds = |top: &&FilePath| path.below(top).is_some_and(|rest| !rest.is_empty());
        let repository = self.repository.iter().filter(|_| !path.is_within(&self.root));
        self.worktrees.iter().chain(repository).find(holds).unwrap_or(&self.root)
    }

    /// A workspace that was given few files shows even the home directory as missing.
    pub(crate) fn could_be_new(&self, path: &FilePath) -> bool {
        path.segments().nth(1).is_some()
            && ![&self.cwd, &self.root, &self.home].iter().any(|old| old.is_within(path))
    }

    /// The path from the top of its working tree, or all of it if it lies elsewhere.
    pub(crate) fn relative<'a>(&self, path: &'a FilePath) -> &'a str {
        path.below(self.top(path)).unwrap_or(path.as_str())
    }

    /// A path as a person would write it here: relative inside the workspace, from `~` inside the home directory.
    pub(crate) fn show(&self, path: &FilePath) -> String {
        match (path.below(&self.root).filter(|_| !self.root.is_root()), path.below(&self.home)) {
            (Some(""), _) => ".".to_owned(),
            (Some(rest), _) => rest.to_owned(),
            (None, Some("")) => "~".to_owned(),
            (None, Some(rest)) => format!("~/{rest}"),
            (None, None) => path.as_str().to_owned(),
        }
    }
}

fn given(path: &Option<String>) -> Option<&str> {
    path.as_deref().filter(|path| !path.is_empty())
}

fn home_holding(path: &FilePath) -> Option<FilePath> {
    let mut segments = path.segments();
    let depth = match segments.next()? {
        "root" => 1,
        "home" | "Users" => segments.next().map(|_| 2)?,
        _ => return None,
    };
    let end = path.as_str().match_indices('/').nth(depth).map_or(path.as_str().len(), |(slash, _)| slash);
    Some(FilePath::absolute(crate::strings::head(path.as_str(), end)))
}
