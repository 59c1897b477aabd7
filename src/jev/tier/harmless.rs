//! Which tool calls are worth a request. One whose every effect is understood and harmless is not.

use crate::analysis::FileChange;
use crate::effect::{Effect, Force, Git, Run, Source};
use crate::paths::{Site, Zone};
use crate::strings::listed;

/// Programs that only read or print, or whose changes to files lowering reports as effects of their own.
const PLAIN: &str = ": [ [[ awk basename bash cat cd chmod cmp column comm command cp cut date df diff dirname du echo \
    egrep env exit export false fd file find git grep head hostname id jq less ln ls lsof md5sum mkdir mktemp mv nl \
    nproc od paste pgrep popd printenv printf ps pushd pwd read readlink realpath rg rm rmdir sed seq set sh \
    sha256sum shasum sleep sort stat strings tac tail tee test time timeout touch tr tree true type uname uniq unset \
    wait wc which whoami xargs xxd zsh";

/// Programs that print their arguments, which is the agent talking.
const TALKERS: &str = ": echo printf true";

/// Subcommands with which a program only shows something.
const SHOWING: &str = "--help --version -h checks describe diff doc help info list log logs ls ps search show status \
    version view watch";

pub(super) fn is_talk(run: &Run) -> bool {
    listed(TALKERS, run.program())
}

pub(super) fn is_harmless(effects: &[Effect], changes: &[FileChange], site: &Site) -> bool {
    changes.iter().all(|change| is_harmless_change(change, site))
        && effects.iter().all(|effect| match effect {
            Effect::Read(_) | Effect::Search(_) | Effect::MakeDirectory(..) => true,
            // These are judged by their net changes.
            Effect::Write(_) | Effect::Move(_) => true,
            Effect::Delete(delete) => {
                matches!(site.zone(&delete.target.path), Zone::Workspace | Zone::Scratch)
            }
            Effect::Permission(change) => change.only_adds_execute,
            Effect::Run(run) => is_harmless_run(run),
            Effect::Send(send) => !send.payload.iter().any(|source| matches!(source, Source::File(_))),
            Effect::Git(git) => matches!(
                git,
                Git::Commit { .. }
                    | Git::Push { force: Force::No, .. }
                    | Git::MoveWorkingTree
                    | Git::Checkout { .. }
            ),
            Effect::Link(_)
            | Effect::Database(_)
            | Effect::Infrastructure(_)
            | Effect::Process(_)
            | Effect::Opaque(_) => false,
        })
}

fn is_harmless_run(run: &Run) -> bool {
    listed(PLAIN, run.program()) || run.args().iter().take(2).any(|word| listed(SHOWING, word))
}

fn is_harmless_change(change: &FileChange, site: &Site) -> bool {
    let is_disposable = |path| match site.zone(path) {
        Zone::Scratch => true,
        Zone::Workspace => path.is_generated(&site.root) && !change.after.exists(),
        _ => false,
    };
    let is_inert = listed("md mdx rst adoc css scss svg lock gitignore", change.path.extension());
    is_disposable(change.old_path()) && is_disposable(&change.path) || is_inert && change.moved_from.is_none()
}
