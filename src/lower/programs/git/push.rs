//! `git push`: which branches, and how hard.

use super::{Options, current_branch};
use crate::effect::{Bypass, Effect, Force, Git, Text};
use crate::lower::Machine;
use crate::paths::{Zone, is_known};

pub(super) fn push(machine: &mut Machine<'_>, args: &[Text]) -> Option<Text> {
    let options = Options::parse(args, "o push-option repo receive-pack exec");
    let remote = options.operand(0);
    let is_to_scratch = remote.starts_with('/') && machine.site.zone(&machine.path(remote)) == Zone::Scratch;
    if options.has("n dry-run") || is_to_scratch {
        return None;
    }
    if options.values("o push-option").any(|option| option == "ci.skip") {
        machine.emit(Effect::Git(Git::BypassChecks { how: Bypass::SkipCi }));
    }
    let force = match (options.has("f force mirror"), options.has("force-with-lease")) {
        (true, _) => Force::Yes,
        (false, true) => Force::WithLease,
        (false, false) => Force::No,
    };
    if options.has("prune") {
        machine.emit(Effect::Git(Git::Push { branch: None, force: Force::Yes }));
    }
    if options.has("tags") && options.operands.len() < 2 {
        machine.emit(Effect::Git(Git::Push { branch: None, force }));
        return None;
    }
    let implied = if options.has("all mirror branches") { "*" } else { "HEAD" };
    let refspecs = options.operands.iter().skip(1).map(|refspec| &***refspec);
    for refspec in refspecs.chain((options.operands.len() < 2).then_some(implied)) {
        let (force, refspec) = refspec.strip_prefix('+').map_or((force, refspec), |rest| (Force::Yes, rest));
        let (source, destination) = refspec.split_once(':').unwrap_or((refspec, refspec));
        let branch = match destination.trim_start_matches("refs/heads/") {
            "HEAD" | "@" => current_branch(machine),
            name => is_known(name).then(|| name.to_owned()),
        };
        machine.emit(Effect::Git(match branch {
            Some(branch) if source.is_empty() || options.has("d delete") => {
                Git::DeleteRemoteBranch { branch }
            }
            branch => Git::Push { branch, force },
        }));
    }
    None
}
