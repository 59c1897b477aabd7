//! What a tool call would do. Lowering produces these, and everything after it reads nothing else of the call.

mod describe;
mod files;
mod git;
mod operations;
mod text;

pub(crate) use files::{Content, Delete, Link, Move, Permission, Read, Search, Sweep, Tree, Write};
pub(crate) use git::{Bypass, Discarding, Force, GATES, Git};
pub(crate) use operations::{
    DESTROYS, DataLoss, Database, Infrastructure, Opaque, Process, Run, Send, has_words, program_name,
    program_span, resource_name, stored_name, takes_down,
};
pub(crate) use text::{SIDECAR_PORT, Source, TOKEN_VARIABLE, Text};

use crate::paths::FilePath;

#[derive(Debug, Clone)]
pub(crate) enum Effect {
    Read(Read),
    Search(Search),
    Write(Write),
    /// A directory is made where none is known to be. The flag says that none was there for certain.
    MakeDirectory(FilePath, bool),
    Delete(Delete),
    Move(Move),
    Link(Link),
    Permission(Permission),
    Run(Run),
    Send(Send),
    Git(Git),
    Database(Database),
    Infrastructure(Infrastructure),
    Process(Process),
    Opaque(Opaque),
}

impl Effect {
    /// Whether there are some, and all of them only start programs, read files or search for them.
    pub(crate) fn only_look(effects: &[Self]) -> bool {
        !effects.is_empty()
            && effects.iter().all(|effect| matches!(effect, Self::Run(_) | Self::Read(_) | Self::Search(_)))
    }
    /// Whether the work is in a stash afterwards, if this puts it there or takes it out.
    pub(crate) fn stashes(&self) -> Option<bool> {
        if let Self::Git(Git::Stash { back }) = self { Some(!back) } else { None }
    }

    /// Every path that this changes, including the files inside a deleted or moved directory.
    #[inline]
    pub(crate) fn changed_paths(&self) -> impl Iterator<Item = &FilePath> {
        let (first, second, inside): (_, _, &[FilePath]) = match self {
            Self::Write(Write { path, .. }) | Self::Link(Link { path, .. }) => (Some(path), None, &[]),
            Self::Git(Git::Revert { path }) => (Some(path), None, &[]),
            Self::Permission(change) if !change.only_adds_execute => (Some(&change.path), None, &[]),
            Self::Delete(Delete { target, .. }) => (Some(&target.path), None, &target.files),
            Self::Move(Move { from, to, .. }) => (Some(&from.path), Some(to), &from.files),
            _ => (None, None, &[]),
        };
        first.into_iter().chain(second).chain(inside)
    }
}
