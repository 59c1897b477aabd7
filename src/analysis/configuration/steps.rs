//! The keys with which a CI step, job, hook or task is switched off or allowed to fail.

use super::script::Standing;
use super::settings::{is_off, is_on};
use crate::strings::listed;
use crate::syntax::outline::Outline;

/// What the keys of each node do to the commands inside it, by place. One more, at the end, is for the whole file.
pub(super) fn standings(outline: &Outline<'_>, text: &str, tool: &str, fragment: bool) -> Vec<Standing> {
    let nodes = &outline.nodes;
    let mut standings = vec![Standing::Enforced; nodes.len() + 1];
    let holder = |place: usize| nodes.get(place).and_then(|node| node.parent).unwrap_or(nodes.len());
    if tool == "make" && nodes.iter().any(|node| node.name == ".IGNORE") {
        standings[nodes.len()] = Standing::Masked;
    }
    if !listed("ci precommit tasks jenkins", tool) {
        return standings;
    }
    let may_inherit = fragment || ["extends", "<<", "!reference"].iter().any(|sign| text.contains(sign));
    for (place, node) in nodes.iter().enumerate() {
        let Some((key_place, key)) = outline.lineage(place).find(|(_, node)| !node.key.is_empty()) else {
            continue;
        };
        let value = node.value.trim_start_matches(['$', '{', ' ']);
        let never = is_off(&node.value) || value.starts_with("false &&") || value.ends_with("&& false");
        let (marked, standing) = match &*key.key {
            "continueonerror" | "allowfailure" | "ignoreerror" | "ignoreerrors" | "softfail"
            | "returnstatus"
                if is_on(value) || is_on(&node.value) =>
            {
                (holder(key_place), Standing::Masked)
            }
            "catcherror" | "warnerror" => (key_place, Standing::Masked),
            "if" | "condition" | "enabled" if never => (holder(key_place), Standing::Disabled),
            "stages" if value == "manual" => (holder(key_place), Standing::Disabled),
            "when" if listed("never manual", value) => match nodes.get(holder(holder(key_place))) {
                // A list of rules whose first has no condition.
                Some(rules) if rules.key == "rules" && key_place == holder(holder(key_place)) + 2 => {
                    (holder(key_place - 2), Standing::Disabled)
                }
                _ => (holder(key_place), Standing::Disabled),
            },
            // GitLab does not run a job whose name starts with a dot, but other jobs may inherit from it.
            _ if node.parent.is_none() && node.name.starts_with('.') && !may_inherit => {
                (place, Standing::Disabled)
            }
            _ => continue,
        };
        standings[marked] = standings[marked].max(standing);
    }
    if !fragment && only_runs_by_hand(outline) {
        standings[nodes.len()] = Standing::Disabled;
    }
    standings
}

fn only_runs_by_hand(outline: &Outline<'_>) -> bool {
    const TRIGGERS: [&str; 6] =
        ["push", "pull_request", "merge_group", "workflow_call", "workflow_run", "schedule"];
    let nodes = &outline.nodes;
    let Some(on) = nodes.iter().position(|node| node.key == "on" && node.parent.is_none()) else {
        return false;
    };
    let mut triggers =
        nodes[on..].iter().enumerate().take_while(|(step, node)| *step == 0 || node.parent.is_some());
    !triggers
        .any(|(_, node)| TRIGGERS.iter().any(|name| node.name.contains(name) || node.value.contains(name)))
}
