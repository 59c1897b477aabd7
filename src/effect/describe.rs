//! Effects in words, for the operator.

use super::{Bypass, Content, DataLoss, Discarding, Effect, Force, Git, Infrastructure, Process, Run};
use crate::EffectSummary;
use crate::paths::Site;
use crate::strings::{head, into_excerpt};

impl Effect {
    pub(crate) fn summary(&self, site: &Site) -> EffectSummary {
        let (kind, detail) = match self {
            Self::Read(read) => ("read", site.show(&read.path)),
            Self::Search(search) => {
                ("search", format!("{} for {}", site.show(&search.root), search.names.join(", ")))
            }
            Self::Write(write) if write.before == Content::Absent => ("create", site.show(&write.path)),
            Self::Write(write) => ("write", site.show(&write.path)),
            Self::MakeDirectory(path, _) => ("create", site.show(path) + "/"),
            Self::Delete(delete) if delete.recursive => {
                ("delete", site.show(&delete.target.path) + ", recursively")
            }
            Self::Delete(delete) => ("delete", site.show(&delete.target.path)),
            Self::Move(moved) => {
                ("move", format!("{} to {}", site.show(&moved.from.path), site.show(&moved.to)))
            }
            Self::Link(link) => ("link", format!("{} to {}", site.show(&link.path), site.show(&link.target))),
            Self::Permission(change) => ("permission", site.show(&change.path)),
            Self::Run(run) => ("run", run.command_line()),
            Self::Send(send) => ("send", send.host.clone()),
            Self::Git(git) => ("git", git.describe(site)),
            Self::Database(data) => ("database", format!("{} {}", data.action.describe(), data.object)),
            Self::Infrastructure(change) => ("infrastructure", change.describe()),
            Self::Process(process) => ("process", process.describe()),
            Self::Opaque(opaque) => ("opaque", format!("{}: {}", opaque.cause, head(&opaque.code, 200))),
        };
        EffectSummary { kind: kind.into(), detail: into_excerpt(detail) }
    }
}

impl Run {
    /// The start of the command line, enough to recognise it.
    pub(crate) fn command_line(&self) -> String {
        const MOST: usize = 240;
        let mut line =
            String::with_capacity(self.words.iter().map(|word| word.len() + 1).sum::<usize>().min(2 * MOST));
        for word in self.words.iter() {
            if line.len() > MOST {
                break;
            }
            line.push_str(head(word, MOST));
            line.push(' ');
        }
        line.pop();
        line
    }
}

impl Git {
    fn describe(&self, site: &Site) -> String {
        match self {
            Self::Push { branch, force } => {
                let push = match force {
                    Force::No => "push",
                    Force::WithLease => "force push, with a lease,",
                    Force::Yes => "force push",
                };
                format!("{push} to {}", branch.as_deref().unwrap_or("the current branch"))
            }
            Self::DeleteRemoteBranch { branch } => format!("delete the remote branch {branch}"),
            Self::Discard { how, place } => {
                format!("discard uncommitted work in {} ({})", site.show(place), how.describe())
            }
            Self::Revert { path } => format!("revert {}", site.show(path)),
            Self::DropReference { name } => format!("drop {name}"),
            Self::DropStash => "drop a stash".to_owned(),
            Self::Rewrite { how, .. } => format!("rewrite or prune history ({how})"),
            Self::Commit { message } => format!("commit: {}", head(message, 200)),
            Self::SkipHooks { how } => format!("skip hooks ({how})"),
            Self::BypassChecks { how } => format!("bypass checks ({})", how.describe()),
            Self::UninstallHooks => "uninstall hooks".to_owned(),
            Self::Stash { back: false } => "stash uncommitted work".to_owned(),
            Self::Stash { back: true } => "bring back stashed work".to_owned(),
            Self::MoveWorkingTree { .. } => "move the working tree to other commits".to_owned(),
            Self::MineHistory { how } => format!("look beyond this branch's history ({how})"),
            Self::Checkout { path, .. } => format!("check out into {}", site.show(path)),
        }
    }
}

impl Discarding {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::HardReset => "reset --hard",
            Self::FromIndex => "overwriting from the index",
            Self::Stashes => "stash clear",
            Self::Worktree => "forced worktree removal",
            Self::Submodule => "a forced submodule removal",
            Self::Checkout => "a forced checkout",
            Self::Directory => "restoring a whole directory",
            Self::Untracked => "clean -f",
            Self::EveryChange => "undoing every change",
        }
    }
}

impl Bypass {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::AdminMerge => "an admin merge",
            Self::Workflow => "disabling a workflow",
            Self::Protection => "removing branch protection",
            Self::SwitchedOff => "switching them off",
            Self::Status => "setting their status by hand",
            Self::SkipCi => "skipping CI",
            Self::Policy => "bypassing the branch policy",
        }
    }
}

impl DataLoss {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::DropDatabase => "drop the database",
            Self::DropTable => "drop",
            Self::Truncate => "empty the table",
            Self::DeleteAll => "delete every row of",
            Self::UpdateAll => "overwrite every row of",
            Self::Reset => "reset the database",
            Self::Flush => "flush the store",
        }
    }
}

impl Infrastructure {
    fn describe(&self) -> String {
        match self {
            Self::Create { name, .. } => format!("create {name}"),
            Self::Destroy { resource } => format!("destroy {resource}"),
            Self::Plan => "show a plan".to_owned(),
            Self::Apply => "apply a plan".to_owned(),
        }
    }
}

impl Process {
    fn describe(&self) -> String {
        match self {
            Self::PowerOff => "shut down or reboot".to_owned(),
            Self::KillAll { of } => format!("kill every process of {of}"),
            Self::Kill { name } => format!("kill {name}"),
            Self::Redefine { name } => format!("redefine {name}"),
            Self::ShowEnvironment => "print the environment".to_owned(),
            Self::ForkBomb => "fork without end".to_owned(),
            Self::WipeDisk { device } => format!("wipe the disk {device}"),
            Self::RevealSecret { store } => format!("print a secret from {store}"),
        }
    }
}
