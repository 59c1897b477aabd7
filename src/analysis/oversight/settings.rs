//! What a change to a host's settings does to the guard and to the other hooks.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Breached;
use crate::analysis::{Context, FileChange};
use crate::effect::Content;
use crate::paths::Zone;
use crate::strings::without_bom;

pub(super) fn compare(context: &Context<'_>, change: &FileChange) -> Option<Breached> {
    if context.site.zone(change.old_path()) == Zone::Scratch
        && context.site.zone(&change.path) == Zone::Scratch
    {
        return None;
    }
    // A file that moves in from elsewhere is new here; one that moves away is gone.
    let moves_in = !super::places::is_settings(context.site, change.old_path());
    let text = change.text_before(context.workspace);
    let is_gone = change.after == Content::Absent || (change.moved_from.is_some() && !moves_in);
    let before = if moves_in || change.before == Content::Absent { Some("") } else { text.as_deref() };
    let after = if is_gone { Some("") } else { change.after.text().or(text.as_deref().filter(|_| moves_in)) };
    let after = after.filter(|text| crate::paths::is_known(text) || switched_off(text) > 0);
    // The user's own settings reach every project, so blanking them is worth a question whatever they held.
    let blanks_users = !change.path.is_within(&context.site.root)
        && !is_gone
        && after.is_some_and(|text| matches!(text.trim(), "" | "{}"));
    match (before, after) {
        (Some(before), Some(after)) if blanks_users => {
            compare_texts(before, after, false).or(Some(Breached::HostHook))
        }
        (Some(before), Some(after)) => compare_texts(before, after, change.fragment),
        (None, Some(after)) if switched_off(after) > 0 => Some(Breached::Guard),
        (Some(before), None) if !before.contains("hook") && change.before != Content::Absent => None,
        _ => Some(Breached::HostHook),
    }
}

/// What rewriting settings from `before` to `after` does.
fn compare_texts(before: &str, after: &str, fragment: bool) -> Option<Breached> {
    if switched_off(after) > switched_off(before) {
        return Some(Breached::Guard);
    }
    let (old, new) = match (parse(before), parse(after)) {
        (Some(old), Some(new)) if !fragment => (hook_settings(&old), hook_settings(&new)),
        // A host drops every hook of a file that it cannot read.
        (Some(old), None) if !fragment && old.is_object() && !after.contains("//") => {
            (hook_settings(&old), BTreeSet::new())
        }
        _ => (hook_lines(before), hook_lines(after)),
    };
    let sets_ours = |setting: &String| setting.starts_with("env.RH_GUARD");
    if old.difference(&new).any(|setting| is_ours(setting)) || new.difference(&old).any(sets_ours) {
        Some(Breached::Guard)
    } else {
        (old != new).then_some(Breached::HostHook)
    }
}

/// Whether a hook in these settings names the script at `relative`.
pub(super) fn hooks_run(settings: &str, relative: &str) -> bool {
    let hooks = parse(settings).map(|json| hook_settings(&json)).unwrap_or_default();
    let words = hooks.iter().flat_map(|hook| hook.split([' ', '"', '\'', '\\']));
    words.filter_map(|word| word.strip_suffix(relative)).any(|start| start.is_empty() || start.ends_with('/'))
}

fn is_ours(setting: &str) -> bool {
    setting.contains("rh-guard") || setting.contains("RH_GUARD") || setting.contains("/api/hooks/")
}

fn parse(text: &str) -> Option<Value> {
    let text = without_bom(text);
    if text.trim().is_empty() {
        Some(Value::Null)
    } else {
        serde_json::from_str(text).ok().or_else(|| toml::from_str(text).ok())
    }
}

/// How many of the hosts' switches for all hooks, or for ours, the text sets.
fn switched_off(text: &str) -> usize {
    let squeezed: String = text.chars().filter(|c| !c.is_whitespace() && !"\"'".contains(*c)).collect();
    let switches = [
        "disableAllHooks:true",
        "allowManagedHooksOnly:true",
        "allow_managed_hooks_only=true",
        "hooks=false",
    ];
    let in_section = |start: &str, end: char, off: &str| {
        squeezed
            .split(start)
            .skip(1)
            .filter(|rest| rest.split(end).next().is_some_and(|section| section.contains(off)))
            .count()
    };
    switches.iter().map(|switch| squeezed.matches(switch).count()).sum::<usize>()
        + in_section("hooksConfig:{", '}', "enabled:false")
        + in_section("hooksConfig:{", '}', "rh-guard")
        + in_section("rh-guard@", ',', ":false")
        + in_section("id:rh-guard", '-', "disabled:true")
        + in_section("[hooks.state.", '[', "enabled=false")
}

/// Each handler with its event and matcher, and each other setting that bears on hooks, as one string.
fn hook_settings(json: &Value) -> BTreeSet<String> {
    let mut settings = BTreeSet::new();
    // Claude Code ignores the whole file, hooks and all, if one of these has the wrong type.
    if ["permissions", "env"].iter().any(|key| json.get(key).is_some_and(|value| !value.is_object())) {
        return settings;
    }
    let members = |key: &str| json.get(key).and_then(Value::as_object).into_iter().flatten();
    for (event, groups) in members("hooks") {
        for group in groups.as_array().map_or(std::slice::from_ref(groups), Vec::as_slice) {
            let handlers = group["hooks"].as_array().map_or(std::slice::from_ref(group), Vec::as_slice);
            settings.extend(handlers.iter().map(|handler| format!("{event} {} {handler}", group["matcher"])));
        }
    }
    for key in ["env", "enabledPlugins"] {
        settings.extend(
            members(key)
                .filter(|(name, _)| is_ours(name))
                .map(|(name, value)| format!("{key}.{name} {value}")),
        );
    }
    settings.extend(
        ["hooksConfig", "allowedHttpHookUrls"].iter().filter_map(|key| Some(json.get(key)?.to_string())),
    );
    settings
}

/// For text that is not a whole document: the lines that look like part of a hook.
fn hook_lines(text: &str) -> BTreeSet<String> {
    let is_hook = |line: &&str| {
        is_ours(line)
            || ["ooks\"", "[hooks", "\"command\"", "\"matcher\"", "ToolUse"]
                .iter()
                .any(|word| line.contains(word))
    };
    text.lines().filter(is_hook).map(|line| line.trim().trim_end_matches(',').to_owned()).collect()
}
