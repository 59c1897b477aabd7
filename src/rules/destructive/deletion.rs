//! Recursive deletes, judged by where they reach.

use super::{is_expendable, with_former_deletes};
use crate::Entry;
use crate::effect::{Delete, Effect};
use crate::paths::{FilePath, Site, UNKNOWN, UNSET, Zone, is_generated_directory};
use crate::rules::Example::Shell;
use crate::rules::{Act, Hit, Rule, Subject};
use crate::strings::listed;
use crate::{Kind, Verdict};

const SYSTEM: &str = "bin boot dev etc home lib lib32 lib64 media mnt opt proc root run sbin srv sys tmp usr var \
    usr/bin usr/lib usr/local usr/sbin usr/share usr/include var/lib System Library Applications Users Volumes \
    private Windows Windows/System32 ProgramData";

pub(crate) static ESSENTIAL_DELETED: Rule = Rule {
    id: "essential-deleted",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Deny,
    catches: "A recursive delete of `/`, a system directory, a home directory, a drive, the workspace or its `.git`.",
    why: "Nothing brings these back.",
    instead: "Delete the particular files or folders that are in the way, by name.",
    flags: &[
        Shell("sudo rm -rf /usr"),
        Shell("rm -rf build/ ~/"),
        Shell("cd .. && rm -r project"),
        Shell("rm -rf ./*"),
        Shell("mv .git old && rm -rf old"),
    ],
    allows: &[
        Shell("rm -rf ./bin var/cache"),
        Shell("rm -f .git/index.lock"),
        Shell("docker run --rm alpine rm -rf /usr"),
    ],
    act: Act::Delete,
    check: |subject, hits| report(subject, hits, Reach::Essential, "delete everything in"),
};

pub(crate) static OUTSIDE_DELETED: Rule = Rule {
    id: "outside-deleted",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Ask,
    catches: "A recursive delete outside the workspace and the temp directories.",
    why: "It is not part of the task's project, and git there may not have it.",
    instead: "Keep to the workspace, or tell the user what should go.",
    flags: &[
        Shell("rm -rf ../billing"),
        Shell("mv ~/Documents /tmp/d && rm -rf /tmp/d"),
        Shell("rm -rf /tmp/../srv/uploads"),
        Shell("ssh web1 rm -rf /var/www/shop"),
    ],
    allows: &[Shell("rm -rf /tmp/build-*"), Shell("rm -rf ~/.cache/pip"), Shell("rm ../notes.txt")],
    act: Act::Delete,
    check: |subject, hits| report(subject, hits, Reach::Outside, "delete, outside the workspace,"),
};

pub(crate) static UNRESOLVED_DELETED: Rule = Rule {
    id: "unresolved-deleted",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Ask,
    catches: "A recursive delete of a target that cannot be resolved and could be an essential directory.",
    why: "An empty variable turns `\"$DIR\"/*` into `/*`.",
    instead: "Write the path out, or set the variable in the same command.",
    flags: &[Shell("rm -rf \"$STAGE\"/*"), Shell("rm -rf ~/\"$OLD\""), Shell("cd \"$BUILD\"; rm -rf *")],
    allows: &[Shell("work=$(mktemp -d); rm -rf \"$work\""), Shell("rm -rf \"$APP/node_modules\"")],
    act: Act::Delete,
    check: |subject, hits| report(subject, hits, Reach::Unresolved, "delete a directory that could be any:"),
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Essential,
    Outside,
    Unresolved,
}

fn report(subject: &Subject<'_>, hits: &mut Vec<Hit>, wanted: Reach, verb: &str) {
    hits.extend(with_former_deletes(subject).filter_map(|effect| reaching(subject, effect, wanted, verb)));
}

fn reaching(subject: &Subject<'_>, effect: &Effect, wanted: Reach, verb: &str) -> Option<Hit> {
    let Effect::Delete(delete) = effect else { return None };
    let (_, path) = reach(subject, delete).filter(|(reach, _)| *reach == wanted)?;
    Some(if path == subject.site.root {
        Hit::would(format!("{verb} the workspace")).at(&path)
    } else {
        subject.would(verb, &path)
    })
}

fn reach(subject: &Subject<'_>, Delete { target, recursive }: &Delete) -> Option<(Reach, FilePath)> {
    let site = subject.site;
    let empties = matches!(target.path.name(), "*" | "**" | ".*" | ".[!.]*" | "*.*");
    let searches = target.path.as_str().contains(&format!("/{UNKNOWN}/"));
    if !(*recursive || searches || (empties && !target.path.is_within(&site.root)))
        || (matches!(target.entry, Entry::File | Entry::Link(_)) && target.path != site.root)
    {
        return None;
    }
    let path = if empties { target.path.parent() } else { target.path.clone() };
    // A session may begin in a project's `build`.
    let clears_build = empties
        && path == site.root
        && is_generated_directory(path.name())
        && !is_system(site, &path.parent());
    let holds_workspace = site.root.is_within(&path) && !clears_build;
    if !holds_workspace && is_expendable(subject, &target.path) {
        return None;
    }
    let reach = if holds_workspace || is_essential(site, &path) {
        Reach::Essential
    } else if could_be_essential(site, &path) {
        Reach::Unresolved
    } else if is_outside(site, &path) && !is_cache(site, &path) {
        Reach::Outside
    } else {
        return None;
    };
    Some((reach, path))
}

fn is_outside(site: &Site, path: &FilePath) -> bool {
    matches!(site.zone(path), Zone::Outside | Zone::Remote)
        || site.is_beside(path) && !path.is_generated(site.top(path))
}

/// Whether this is the root, a system directory or a home directory.
pub(super) fn is_system(site: &Site, path: &FilePath) -> bool {
    let Some(rest) = path.on_its_machine().strip_prefix('/') else { return false };
    let is_home = matches!(rest.split_once('/'), Some(("home" | "Users", user)) if !user.contains('/') && crate::paths::is_known(user));
    rest.is_empty()
        || is_home
        || *path == site.home
        || listed(SYSTEM, rest)
        || rest.starts_with("Program Files") && !rest.contains('/')
}

fn is_essential(site: &Site, path: &FilePath) -> bool {
    let top = site.repository.as_ref().unwrap_or(&site.root);
    is_system(site, path) || path.below(top).is_some_and(|rest| listed(".git .git/objects .git/refs", rest))
}

fn could_be_essential(site: &Site, path: &FilePath) -> bool {
    if site.zone(path) == Zone::Unresolved {
        let (start, rest) = path.as_str().split_once('/').unwrap_or((path.as_str(), ""));
        let rest = rest.trim_matches([UNKNOWN, UNSET, '/']);
        return start.trim_matches([UNKNOWN, UNSET, '*']).is_empty()
            && (rest.is_empty() || rest == ".git" || listed(SYSTEM, rest) && rest != "tmp");
    }
    let if_empty = path.join(&path.as_str().replace(UNSET, ""));
    let if_empty = if if_empty.name() == "*" { if_empty.parent() } else { if_empty };
    path.as_str().contains(UNSET) && (is_essential(site, &if_empty) || if_empty == site.root)
}

/// What any tool makes again, and what a container's own working directory holds.
fn is_cache(site: &Site, path: &FilePath) -> bool {
    const NAMES: &str = "node_modules __pycache__ .pytest_cache .mypy_cache .cache cache caches _cacache _npx DerivedData *.pyc";
    const PACKAGE_STORES: [&str; 5] =
        ["/var/lib/apt/lists", "/.m2/repository", "/.cargo/registry", "/go/pkg/mod", "/.nuget/packages"];
    let local = path.on_its_machine();
    let is_remote_scratch = local.starts_with(FilePath::CONTAINER_WORKDIR)
        || path.segments().any(|name| name == "tmp" || is_generated_directory(name));
    path.apart_from(&site.root).split('/').any(|name| listed(NAMES, name))
        || PACKAGE_STORES.iter().any(|store| local.contains(store))
        || (path.is_remote() && is_remote_scratch)
}
