//! Edits a host's JSON settings, keeping their comments, order and layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::{Value, json};

use super::hooks::{Entry, is_flat};
use crate::hosts::Host;
use crate::hosts::registration::is_ours;
use crate::strings::without_bom;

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

/// The same for a host that reads only plain JSON, with what the user must mend as the error.
pub(super) fn parse_strictly(text: &str) -> Result<Value, &'static str> {
    serde_json::from_str(without_bom(text))
        .map_err(|_| "remove its comments and trailing commas, for which this host ignores the whole file")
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
    let events: Vec<_> = entries.iter().map(|(event, _)| *event).collect();
    let mut edited = text.unwrap_or_default().to_owned();
    let mut edit = |change: &dyn Fn(&CstObject) -> Result<(), String>| {
        let root = tree(&edited)?;
        change(&root.object_value_or_create().ok_or("not a JSON object")?)?;
        edited = root.to_string();
        Ok::<_, String>(())
    };
    if is_flat(host) && !entries.is_empty() {
        edit(&|settings| {
            if settings.get("version").is_none() {
                add_member(settings, "version", 1.into());
            }
            Ok(())
        })?;
    }
    for (event, entry) in &entries {
        edit(&|settings| put(settings, event, entry))?;
    }
    edit(&|settings| remove_others(settings, &events))?;

    let (before, after) = (parse(text.unwrap_or_default())?, parse(&edited)?);
    let is_bare = after == json!({}) || after == json!({"version": 1});
    Ok(match () {
        () if after == before || is_bare && before.is_null() => text.map(str::to_owned),
        // A slash can only be a comment's.
        () if is_bare && !edited.contains('/') => None,
        () => Some(edited),
    })
}

/// An earlier entry of ours keeps its place in the list, since Codex trusts hooks by their position.
fn put(settings: &CstObject, event: &str, entry: &CstInputValue) -> Result<(), String> {
    let alone = || CstInputValue::Array(vec![entry.clone()]);
    let Some(hooks) = only_member(settings, "hooks")? else {
        add_member(settings, "hooks", CstInputValue::Object(vec![(event.to_owned(), alone())]));
        return Ok(());
    };
    let hooks = hooks.object_value().ok_or("\"hooks\" is not an object")?;
    let Some(list) = only_member(&hooks, event)? else {
        add_member(&hooks, event, alone());
        return Ok(());
    };
    let list = list.array_value().ok_or_else(|| format!("\"{event}\" is not a list"))?;
    let is_inline = !list.elements().is_empty() && !list.to_string().contains('\n');
    let item = if is_inline { verbatim(one_line(entry)) } else { entry.clone() };
    let kept = match list.elements().into_iter().find(is_wholly_ours) {
        Some(ours) if ours.to_serde_value() == parse(&one_line(entry)).ok() => Some(ours),
        Some(ours) => ours.as_object().and_then(|ours| ours.replace_with(item)),
        None => Some(list.append(item)),
    };
    remove_ours(&list, kept.and_then(|item| item.element_index()));
    Ok(())
}

fn only_member(object: &CstObject, name: &str) -> Result<Option<CstObjectProp>, String> {
    let mut members =
        object.properties().into_iter().filter(|member| member.decoded_name().as_deref() == Some(name));
    match (members.next(), members.next()) {
        (member, None) => Ok(member),
        _ => Err(format!("\"{name}\" is there twice, and the host reads only the last")),
    }
}

/// An object on one line stays on one line, where the library would spread it out.
fn add_member(object: &CstObject, name: &str, value: CstInputValue) {
    let last = object.properties().pop().filter(|_| !object.to_string().contains('\n'));
    match last.and_then(|member| Some((member.value()?, member))) {
        Some((theirs, member)) => {
            member.set_value(verbatim(format!("{theirs}, \"{name}\": {}", one_line(&value))))
        }
        None => drop(object.append(name, value)),
    }
}

/// The library writes a number as it is given. The tree is not true to its text again until that is parsed anew.
fn verbatim(text: String) -> CstInputValue {
    CstInputValue::Number(text)
}

fn one_line(value: &CstInputValue) -> String {
    let member = |(name, value): &(String, CstInputValue)| format!("\"{name}\": {}", one_line(value));
    match value {
        CstInputValue::Null => "null".to_owned(),
        CstInputValue::Bool(flag) => flag.to_string(),
        CstInputValue::Number(number) => number.clone(),
        CstInputValue::String(text) => json!(text).to_string(),
        CstInputValue::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(one_line)).join(", ")),
        CstInputValue::Object(members) => {
            format!("{{{}}}", Vec::from_iter(members.iter().map(member)).join(", "))
        }
    }
}

/// Removes our entries from every event but `events`, and the lists that this leaves empty.
fn remove_others(settings: &CstObject, events: &[&str]) -> Result<(), String> {
    let Some(member) = only_member(settings, "hooks")? else { return Ok(()) };
    let Some(hooks) = member.object_value().filter(|hooks| !hooks.properties().is_empty()) else {
        return Ok(());
    };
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
    Ok(())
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
