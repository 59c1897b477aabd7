//! Programs that edit JSON: the assignments and deletions of `jq`, and `npm pkg`.

use serde_json::Value;

use super::{Call, Options, filters, yaml};
use crate::effect::Text;
use crate::lower::Machine;
use crate::strings::without_bom;

pub(super) fn jq(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "indent");
    let named = call.args.iter().filter(|arg| matches!(&***arg, "--arg" | "--argjson")).count();
    let skipped = 2 * named + usize::from(matches!(options.operand(0), "e" | "eval"));
    let (filter, files) = (options.operand(skipped), options.operands.get(skipped + 1..).unwrap_or_default());
    if call.program == "yq" && options.has("i inplace") {
        files.iter().for_each(|file| machine.edit(file, |text| filtered(text, filter), None));
        return Text::default();
    }
    let input = filters::input(machine, call, files);
    input
        .known()
        .and_then(|text| filtered(text, filter))
        .map_or_else(|| input.obscured(), |text| input.derive(text))
}

fn filtered(text: &str, filter: &str) -> Option<String> {
    const MOST_STEPS: usize = 32;
    let mut steps = filter.split(" | ").map(str::trim);
    if without_bom(text).trim_start().starts_with(['{', '[']) {
        return rewrite(text, |json| steps.try_for_each(|step| apply(json, step)));
    }
    (steps.clone().count() <= MOST_STEPS).then_some(())?;
    steps.try_fold(text.to_owned(), |text, step| yaml::apply(&text, step))
}

fn apply(json: &mut Value, step: &str) -> Option<()> {
    if let Some(paths) = step.strip_prefix("del(").and_then(|rest| rest.strip_suffix(')')) {
        return paths.split(',').try_for_each(|path| remove(json, path));
    }
    if step == "." {
        return Some(());
    }
    let (path, value) = step.split_once('=')?;
    let value: Value = serde_json::from_str(value).ok()?;
    match (path.strip_suffix('+').is_some(), slot(json, path.trim_end_matches(['+', '|']))?, value) {
        (true, Value::Array(old), Value::Array(more)) => old.extend(more),
        (true, Value::Object(old), Value::Object(more)) => old.extend(more),
        (true, Value::String(old), Value::String(more)) => old.push_str(&more),
        (_, old, new) => *old = new,
    }
    Some(())
}

/// `npm pkg set KEY=VALUE…` and `npm pkg delete KEY…`.
pub(super) fn package(machine: &mut Machine<'_>, action: &str, operands: &[&Text]) {
    let change = |json: &mut Value| {
        operands.iter().try_for_each(|operand| match operand.split_once('=') {
            Some((path, value)) => slot(json, path).map(|old| *old = value.into()),
            None => remove(json, operand),
        })
    };
    if matches!(action, "set" | "delete") {
        let added = rewrite("{}", change).unwrap_or_default();
        machine.edit("package.json", |text| rewrite(text, change), Some(("", &added)));
    }
}

fn rewrite(text: &str, change: impl FnOnce(&mut Value) -> Option<()>) -> Option<String> {
    let mut json = serde_json::from_str(without_bom(text)).ok()?;
    change(&mut json)?;
    serde_json::to_string_pretty(&json).ok().map(|text| text + "\n")
}

/// The keys of a plain path such as `.scripts["test:ci"]`.
pub(super) fn keys(path: &str) -> Option<Vec<&str>> {
    const DEEPEST: usize = 32;
    let keys: Vec<_> = path.trim().split(['.', '[', ']', '"']).filter(|key| !key.is_empty()).collect();
    (keys.len() < DEEPEST && !path.contains(['(', '$', '|']) && !path.contains("[]")).then_some(keys)
}

fn slot<'a>(json: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    keys(path)?.into_iter().try_fold(json, |value, key| {
        if value.is_null() && key == "0" {
            *value = Value::Array(Vec::new());
        }
        match value {
            Value::Array(items) => {
                let index: usize = key.parse().ok()?;
                items.extend((index == items.len()).then_some(Value::Null));
                items.get_mut(index)
            }
            Value::Object(_) | Value::Null => Some(&mut value[key]),
            _ => None,
        }
    })
}

fn remove(json: &mut Value, path: &str) -> Option<()> {
    let mut keys = keys(path)?;
    let last = keys.pop()?;
    match json.pointer_mut(&keys.iter().map(|key| format!("/{key}")).collect::<String>()) {
        Some(Value::Object(members)) => drop(members.remove(last)),
        Some(Value::Array(items)) => {
            drop(items.remove(last.parse().ok().filter(|&index| index < items.len())?))
        }
        _ => {}
    }
    Some(())
}
