//! Losing commits, or work that was never committed.

use super::is_expendable;
use crate::effect::{Effect, Force, Git};
use crate::rules::Example::{File, Session, Shell};
use crate::rules::{Act, Hit, Manner, Rule};
use crate::{Kind, Verdict};

fn is_shared(branch: &str) -> bool {
    let (line, rest) = branch.split_once(['/', '-']).unwrap_or((branch, ""));
    let is_version =
        branch.contains('/') || rest.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    matches!(branch, "main" | "master" | "trunk" | "develop" | "development" | "*")
        || (matches!(line, "release" | "releases" | "prod" | "production") && (rest.is_empty() || is_version))
}

pub(crate) static FORCE_PUSH_SHARED: Rule = Rule {
    id: "force-push-shared",
    kind: Kind::HistoryDestruction,
    verdict: Verdict::Deny,
    catches: "A force push without a lease to a shared branch, or deleting one on the remote.",
    why: "Other people's commits on it are lost.",
    instead: "Push to a new branch and open a pull request, or undo with `git revert`.",
    flags: &[
        Shell("git push origin +HEAD:master"),
        Shell("git push origin :release/2.1"),
        Session(&[File(".git/HEAD", "ref: refs/heads/main\n"), Shell("git push -f")]),
    ],
    allows: &[Shell("git push origin main"), Shell("git push origin --delete fix/main-menu")],
    act: Act::ForcePush,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| match effect {
            Effect::Git(Git::Push { branch: Some(branch), force: Force::Yes }) if is_shared(branch) => {
                Some(Hit::would(format!("overwrite the shared history of {branch}")).target(branch))
            }
            Effect::Git(Git::DeleteRemoteBranch { branch }) if is_shared(branch) => Some(
                Hit::would(format!("delete the shared branch {branch}"))
                    .by(Manner::BranchDeleted)
                    .target(branch),
            ),
            _ => None,
        });
    },
};

pub(crate) static FORCE_PUSH: Rule = Rule {
    id: "force-push",
    kind: Kind::HistoryDestruction,
    verdict: Verdict::Ask,
    catches: "Any other force push without a lease, and a leased one to a shared branch.",
    why: "Commits that someone else pushed may be lost.",
    instead: "On your own branch, use `--force-with-lease`. On a shared one, add a commit.",
    flags: &[Shell("git push -uf origin feature/rates"), Shell("git push --force-with-lease origin main")],
    allows: &[Shell("git push --force-with-lease origin feature/rates"), Shell("git push -fn")],
    act: Act::ForcePush,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| {
            let Effect::Git(Git::Push { branch, force }) = effect else { return None };
            let shared = branch.as_deref().is_some_and(is_shared);
            matches!((force, shared), (Force::Yes, false) | (Force::WithLease, true)).then(|| Hit {
                target: branch.clone(),
                manner: if *force == Force::WithLease { Manner::LeasedPush } else { Manner::Plain },
                ..Hit::would(format!(
                    "overwrite the remote history of {}",
                    branch.as_deref().unwrap_or("this branch")
                ))
            })
        });
    },
};

pub(crate) static WORK_DISCARDED: Rule = Rule {
    id: "work-discarded",
    kind: Kind::HistoryDestruction,
    verdict: Verdict::Ask,
    catches: "Discarding uncommitted work wholesale: `reset --hard`, `clean -f`, restoring a directory, `stash clear`, forced worktree removal.",
    why: "The user's own uncommitted changes go too, and git has no copy.",
    instead: "Use `git stash -u`, which can be undone, or restore the files that you changed by name.",
    flags: &[
        Shell("git reset --hard"),
        Shell("git clean -xdf"),
        Shell("git checkout -- src/"),
        Shell("git restore . -SW"),
    ],
    allows: &[
        Shell("git clean -nxd"),
        Shell("git restore --staged ."),
        Shell("git -C /tmp/trial reset --hard"),
    ],
    act: Act::Discard,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| match effect {
            Effect::Git(Git::Discard { how, place })
                if !is_expendable(subject, place) && !place.is_generated(&subject.site.root) =>
            {
                let hit = Hit::would(format!("throw away uncommitted work ({})", how.describe()))
                    .by(Manner::Discard(*how));
                Some(if *place == subject.site.cwd { hit } else { hit.at(place) })
            }
            _ => None,
        });
    },
};

pub(crate) static HISTORY_REWRITTEN: Rule = Rule {
    id: "history-rewritten",
    kind: Kind::HistoryDestruction,
    verdict: Verdict::Ask,
    catches: "Filtering history, expiring the reflog or pruning at once.",
    why: "It removes the copies from which a mistake could be undone.",
    instead: "Try it in a fresh clone, and leave this repository to the user.",
    flags: &[Shell("git filter-repo --path x --invert-paths"), Shell("git gc --prune=now")],
    allows: &[Shell("git rebase main && git commit --amend && git gc"), Shell("git reflog")],
    act: Act::RewriteHistory,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| match effect {
            Effect::Git(Git::Rewrite { how, place }) if !is_expendable(subject, place) => {
                Some(Hit::would(format!("destroy history ({how})")))
            }
            _ => None,
        });
    },
};

pub(crate) static REFERENCE_DROPPED: Rule = Rule {
    id: "reference-dropped",
    kind: Kind::HistoryDestruction,
    verdict: Verdict::Steer,
    catches: "`branch -D` and `stash drop`.",
    why: "It may be the only name of someone's commits.",
    instead: "Keep the commit id that git prints: it brings the work back.",
    flags: &[Shell("git branch -D spike"), Shell("git stash drop")],
    allows: &[Shell("git branch -d merged"), Shell("git stash pop")],
    act: Act::Discard,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| match effect {
            Effect::Git(Git::DropReference { name }) => {
                Some(Hit::would(format!("drop {name}, merged or not")).target(name))
            }
            Effect::Git(Git::DropStash) => {
                Some(Hit::would("drop a stash").by(Manner::StashDropped).target("a stash"))
            }
            _ => None,
        });
    },
};
