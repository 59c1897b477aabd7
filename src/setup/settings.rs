//! Edits a host's JSON settings, keeping their comments, order and layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Value, json};

use super::hooks::{Entry, is_flat};
use crate::hosts::Host;
use crate::hosts::registration::is_ours;

/// JSON with comments, as editors save settings. Anything looser is a mistake that no host would read.
const JSONC: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str) -> Result<Value, String> {
    Ok(tree(text)?.to_serde_value().unwrap_or_default())
}

fn tree(text: &str) -> Result<CstRootNode, String> {
    CstRootNode::parse(text, &JSONC).map_err(|error| format!("not valid JSON: {error}"))
}

/// The settings with `entries` as our only ones. `None` if the file would hold nothing.
pub(super) fn with_entries(
    text: Option<&str>,
    host: Host,
    entries: Vec<Entry>,
) -> Result<Option<String>, String> {
    let root = tree(text.unwrap_or_default())?;
    let settings = root.object_value_or_create().ok_or("not a JSON object")?;
    let before = root.to_serde_value();
    let hooks_members =
        settings.properties().into_iter().filter(|member| member.decoded_name().as_deref() == Some("hooks"));
    if hooks_members.count() > 1 {
        return Err("\"hooks\" is there twice, and the host reads only the last".into());
    }
    let events: Vec<_> = entries.iter().map(|(event, _)| *event).collect();
    if is_flat(host) && !entries.is_empty() && settings.get("version").is_none() {
        settings.insert(0, "version", 1.into());
    }
    for (event, entry) in entries {
        let hooks = settings.object_value_or_create("hooks").ok_or("\"hooks\" is not an object")?;
        let list = hooks.array_value_or_create(event).ok_or_else(|| format!("\"{event}\" is not a list"))?;
        put(&list, entry);
    }
    remove_others(&settings, &events);

    let after = root.to_serde_value();
    if after == before {
        return Ok(text.map(str::to_owned));
    }
    let edited = root.to_string();
    let is_bare = after.is_some_and(|after| after == json!({}) || after == json!({"version": 1}));
    Ok((!is_bare || edited.contains('/')).then_some(edited))
}

/// An earlier entry of ours keeps its place in the list, since Codex trusts hooks by their position.
fn put(list: &CstArray, entry: CstInputValue) {
    let wanted = tree("").ok().and_then(|root| {
        root.set_value(entry.clone());
        root.to_serde_value()
    });
    let kept = match list.elements().into_iter().find(is_wholly_ours) {
        Some(item) if item.to_serde_value() == wanted => Some(item),
        Some(item) => item.as_object().and_then(|item| item.replace_with(entry)),
        None => Some(list.append(entry)),
    };
    remove_ours(list, kept.and_then(|item| item.element_index()));
}

/// Removes our entries from every event but `events`, and the lists that this leaves empty.
fn remove_others(settings: &CstObject, events: &[&str]) {
    let Some(member) = settings.get("hooks") else { return };
    let Some(hooks) = member.object_value().filter(|hooks| !hooks.properties().is_empty()) else { return };
    for event in hooks.properties() {
        let is_kept = event.decoded_name().is_some_and(|name| events.contains(&&*name));
        if let Some(list) = event.array_value().filter(|list| !is_kept && !list.elements().is_empty()) {
            remove_ours(&list, None);
            if list.elements().is_empty() && !has_comment(list.children()) {
                event.remove();
            }
        }
    }
    if hooks.properties().is_empty() && !has_comment(hooks.children()) {
        member.remove();
    }
}

fn remove_ours(list: &CstArray, spared: Option<usize>) {
    for (_, item) in list.elements().into_iter().enumerate().filter(|(index, _)| Some(*index) != spared) {
        if is_wholly_ours(&item) {
            item.remove();
        } else {
            handlers(&item).into_iter().filter(is_our_handler).for_each(CstNode::remove);
        }
    }
}

/// Whether an item is a handler of ours, or a group of nothing else.
fn is_wholly_ours(item: &CstNode) -> bool {
    let handlers = handlers(item);
    is_our_handler(item) || !handlers.is_empty() && handlers.iter().all(is_our_handler)
}

fn handlers(group: &CstNode) -> Vec<CstNode> {
    group
        .as_object()
        .and_then(|group| group.array_value("hooks"))
        .map(|list| list.elements())
        .unwrap_or_default()
}

fn is_our_handler(node: &CstNode) -> bool {
    node.to_serde_value().is_some_and(|handler| is_ours(&handler))
}

fn has_comment(nodes: Vec<CstNode>) -> bool {
    nodes.iter().any(CstNode::is_comment)
}
