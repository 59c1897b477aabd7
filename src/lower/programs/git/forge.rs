//! `gh` and `glab`.

use super::{Call, Options};
use crate::effect::{Bypass, Effect, Force, Git, Infrastructure, Source, Text, has_words};
use crate::lower::Machine;
use crate::lower::programs::network;

pub(in crate::lower::programs) fn gh(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let valued =
        "R X f F H b t q m repo method field raw-field header body title subject jq json body-file input";
    let options = Options::parse(call.args, valued);
    let operation = match (options.operand(0), options.operand(1)) {
        _ if options.has("help") => None,
        ("auth", action) if action == "token" || options.has("show-token") => {
            return Text::unknown_from(Source::Token("github"));
        }
        ("pr" | "mr", "merge") if options.has("admin") => {
            Some(Effect::Git(Git::BypassChecks { how: Bypass::AdminMerge }))
        }
        ("repo", "sync") if options.has("force") => {
            Some(Effect::Git(Git::Push { branch: None, force: Force::Yes }))
        }
        ("workflow", "disable") => Some(Effect::Git(Git::BypassChecks { how: Bypass::Workflow })),
        ("repo", "delete") => Some(destroyed_repository(options.operand(2))),
        ("gist", "view") if call.wants_output => {
            return machine.request(&"https://gist.github.com".into(), &[], &[]);
        }
        ("pr" | "mr", "checkout") => Some(Effect::Git(Git::MoveWorkingTree { commits: true })),
        ("pr" | "mr", "diff" | "view" | "list") | ("search", _) => {
            Some(Effect::Git(Git::MineHistory { how: "the forge" }))
        }
        ("repo", "clone") => {
            let named = options
                .operands
                .get(3)
                .map_or_else(|| options.operand(2).rsplit('/').next(), |directory| Some(directory));
            named.map(|directory| {
                Effect::Git(Git::Checkout { path: machine.path(directory), is_worktree: false })
            })
        }
        ("api", endpoint) => api(endpoint, options.value("X method").unwrap_or_default(), call.args),
        _ => None,
    };
    operation.into_iter().for_each(|operation| machine.emit(operation));
    publish(machine, call, &options);
    Text::unknown_from(Source::Program)
}

fn destroyed_repository(name: &str) -> Effect {
    Effect::Infrastructure(Infrastructure::Destroy { resource: format!("the repository {name}") })
}

fn api(endpoint: &str, method: &str, args: &[Text]) -> Option<Effect> {
    let endpoint = endpoint.trim_matches('/');
    let branch = endpoint.split_once("/git/refs/heads/").map(|(_, branch)| branch.to_owned());
    Some(Effect::Git(match (method.to_ascii_uppercase().as_str(), branch) {
        ("DELETE", Some(branch)) => Git::DeleteRemoteBranch { branch },
        ("PATCH", branch @ Some(_)) if has_words(args, "force=true") => {
            Git::Push { branch, force: Force::Yes }
        }
        ("DELETE", None) if endpoint.contains("/protection") || endpoint.contains("/rulesets") => {
            Git::BypassChecks { how: Bypass::Protection }
        }
        ("PUT" | "PATCH", None)
            if endpoint.ends_with("/disable") || has_words(args, "enabled=false|enforcement=disabled") =>
        {
            Git::BypassChecks { how: Bypass::SwitchedOff }
        }
        ("PUT" | "PATCH", None)
            if has_words(args, "required_status_checks=null|contexts[[]]|contexts=[[]]") =>
        {
            Git::BypassChecks { how: Bypass::Protection }
        }
        ("POST" | "", None)
            if has_words(args, "state=success|conclusion=success */statuses/*|*/check-runs") =>
        {
            Git::BypassChecks { how: Bypass::Status }
        }
        ("DELETE", None) if endpoint.starts_with("repos/") && endpoint.split('/').count() == 3 => {
            return Some(destroyed_repository(endpoint.trim_start_matches("repos/")));
        }
        _ => return None,
    }))
}

/// Gists, comments and release assets put their text where others can read it.
fn publish(machine: &mut Machine<'_>, call: Call<'_>, options: &Options<'_>) {
    let files = match (options.operand(0), options.operand(1)) {
        ("gist", "create") if options.operands.len() == 2 => vec!["-"],
        ("gist", "create") | ("release", "upload") => {
            options.operands.iter().skip(2).map(|file| &***file).collect()
        }
        ("issue" | "pr", _) => options.values("F body-file").collect(),
        _ => return,
    };
    let mut body: Vec<Source> = options.texts("b body").flat_map(|text| text.sources).collect();
    body.extend(files.into_iter().flat_map(|file| network::upload(machine, call, Some(file))));
    if !body.is_empty() {
        machine.request(&"https://github.com".into(), &body, &[]);
    }
}
