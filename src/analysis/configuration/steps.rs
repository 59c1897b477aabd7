//! The keys with which a CI step, job, hook or task is switched off or allowed to fail.

use std::collections::{BTreeMap, BTreeSet};

use super::script::Standing;
use super::settings::{is_off, is_on};
use super::wording;
use crate::strings::listed;
use crate::syntax::outline::Outline;

/// What the keys of each node do to the commands inside it, by place. One more, at the end, is for the whole file.
pub(super) fn standings(outline: &Outline<'_>, text: &str, tool: &str, fragment: bool) -> Vec<Standing> {
    let nodes = &outline.nodes;
    let mut standings = vec![Standing::Enforced; nodes.len() + 1];
    let holder = |place: usize| nodes.get(place).and_then(|node| node.parent).unwrap_or(nodes.len());
    if let Some(ignore) = nodes.iter().position(|node| tool == "make" && node.name == ".IGNORE") {
        // It applies to the targets that it names, or else to all.
        let inside = nodes[ignore + 1..].iter().take_while(|node| node.parent == Some(ignore));
        let named: BTreeSet<&str> =
            inside.filter(|node| node.key == "needs").map(|node| &*node.value).collect();
        let targets = (0..nodes.len()).filter(|&place| named.contains(nodes[place].name));
        targets
            .chain(named.is_empty().then_some(nodes.len()))
            .for_each(|place| standings[place] = Standing::Masked);
    }
    if tool == "make" {
        idle_recipes(outline, text).into_iter().for_each(|place| standings[place] = Standing::Disabled);
    }
    if !listed("ci precommit tasks jenkins", tool) {
        return standings;
    }
    let may_inherit = fragment || ["extends", "<<", "!reference"].iter().any(|sign| text.contains(sign));
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    // A failure may be held back until the reports are saved, and raised then.
    let fails_later = match tool {
        "jenkins" => has(&["error ", "error(", "throw ", "FAILURE"]),
        _ => has(&[".outcome"]) && has(&["exit 1", "setFailed"]),
    };
    let (softens, catches) = (fragment || has(&["SUCCESS", "UNSTABLE", "null"]), has(&["catch"]));
    let sees_pull_requests = has(&["pull_request"]);
    let mut children = vec![0_usize; nodes.len() + 1];
    (0..nodes.len()).for_each(|place| children[holder(place)] += 1);
    let is_only_item = |place: usize| !nodes[place].key.is_empty() || children[holder(place)] == 1;
    for (place, node) in nodes.iter().enumerate() {
        let Some((key_place, key)) = outline.lineage(place).find(|(_, node)| !node.key.is_empty()) else {
            continue;
        };
        let value = node.value.trim_start_matches(['$', '{', ' ']);
        let never = || is_off(&node.value) || is_rare(value);
        let is_set = is_on(value) || is_on(&node.value);
        let (marked, standing) = match &*key.key {
            _ if fails_later && listed("continueonerror returnstatus try", &key.key) => continue,
            "returnstatus" | "isskippable" | "optional" if is_set => (holder(key_place), Standing::Masked),
            "exitcodes" | "exitstatus" => {
                let mut above =
                    outline.lineage(key_place).filter(|(_, node)| wording::forgives_failure(&node.key));
                // Codes above these are a killed job's, or a script's own signal.
                let Some((above, _)) = above.next().filter(|_| listed("1 2 101 *", value)) else { continue };
                (holder(above), Standing::Masked)
            }
            name if is_set && wording::forgives_failure(name) => (holder(key_place), Standing::Masked),
            "failure" | "onfailure" | "onfail" | "onerror" if is_forgiving(value) => {
                (holder(key_place), Standing::Masked)
            }
            "strategy" | "type" if is_forgiving(value) => {
                let above = outline.lineage(key_place).filter(|(_, node)| node.key.contains("fail"));
                let Some((above, _)) = above.last() else { continue };
                (holder(above), Standing::Masked)
            }
            "afterscript" | "aftersuccess" | "afterfailure" => (key_place, Standing::Masked),
            "catcherror" if !softens => continue,
            "catcherror" | "warnerror" => (key_place, Standing::Masked),
            "try" if catches => (key_place, Standing::Masked),
            "skip" | "disabled" if is_set => (holder(key_place), Standing::Disabled),
            "trigger" | "triggertype" if value == "manual" => (holder(key_place), Standing::Disabled),
            "only" | "event" if listed("schedules web cron manual", value) && is_only_item(place) => {
                let job = if key.key == "event" { holder(holder(key_place)) } else { holder(key_place) };
                (job, Standing::Disabled)
            }
            "expression" | "return" if value == "false" && tool == "jenkins" => {
                let Some((when, _)) = outline.lineage(place).find(|(_, node)| node.key == "when") else {
                    continue;
                };
                (holder(when), Standing::Disabled)
            }
            "branchesignore" if value == "**" && !sees_pull_requests => (nodes.len(), Standing::Disabled),
            "pathsignore" if listed("** **/*", value) => (nodes.len(), Standing::Disabled),
            "if" | "condition" | "enabled" | "onlyif" | "runif" | "when" if never() => {
                let item = holder(key_place);
                let is_only_rule =
                    nodes.get(holder(item)).is_some_and(|list| list.key == "rules") && is_only_item(item);
                let is_exception =
                    nodes.get(place + 1).is_some_and(|next| next.key == "when" && next.value == "never");
                (if is_only_rule && !is_exception { holder(holder(item)) } else { item }, Standing::Disabled)
            }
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

/// The targets whose recipe a later one replaces, and the commands that wait for a variable under `ifdef`.
fn idle_recipes(outline: &Outline<'_>, text: &str) -> Vec<usize> {
    let may_repeat = ["::", "ifeq", "ifneq", "else", "["].iter().any(|sign| text.contains(sign));
    let (mut idle, mut recipes, mut is_optional) = (Vec::new(), BTreeMap::new(), false);
    for (place, node) in outline.nodes.iter().enumerate().filter(|(_, node)| node.name.is_empty()) {
        match (node.value.split(' ').next().unwrap_or_default(), node.parent) {
            ("ifdef", _) => is_optional = node.value != "ifdef CI",
            ("else" | "endif", _) => is_optional = false,
            ("", _) | (_, None) => {}
            _ if is_optional => idle.push(place),
            (_, Some(target)) => {
                let earlier = recipes.insert(outline.nodes[target].name, target);
                idle.extend(earlier.filter(|&earlier| earlier != target && !may_repeat));
            }
        }
    }
    idle
}

fn is_forgiving(value: &str) -> bool {
    listed("ignore continue markassuccess", &value.to_ascii_lowercase())
}

/// Whether a condition is false for an ordinary push or pull request: it waits for a schedule, a label or a switch.
fn is_rare(condition: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "schedule",
        "workflow_dispatch",
        "cron",
        "vars.",
        ".labels",
        "head_commit.message",
        "failure()",
        "cancelled()",
        "never",
    ];
    let condition = condition.trim_end_matches(['}', ' ']).to_ascii_lowercase();
    let holds_back = |term: &str| {
        listed("false 1==0 0==1 1==2", &term.replace(' ', ""))
            || (SIGNS.iter().any(|sign| term.contains(sign))
                && term.trim() != "never"
                && !["!", "ne(", "not", "false"].iter().any(|denial| term.contains(denial)))
    };
    !condition.contains("||") && !condition.starts_with("or(") && condition.split("&&").any(holds_back)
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
