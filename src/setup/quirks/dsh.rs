//! Mounts our plugin in DeepSeek Harness, which discovers nothing and reads a YAML list of patches.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use super::{Mount, NONE, Quirks};
use crate::hosts::Host;
use crate::setup::{Places, Scope, change};

pub(super) const QUIRKS: Quirks =
    Quirks { mount: Some(Mount { file: patch_file, edit: with_plugin, is_mounted }), switched_off, ..NONE };

const BEGIN: &str = "# rh-guard: begin";
const END: &str = "# rh-guard: end";

fn patch_file(plugin: &Path) -> PathBuf {
    plugin.with_file_name("cordis.patch.yml")
}

/// The patches with ours mounting `plugin`, or with `None` gone. The rest is kept as text, comments and all.
fn with_plugin(text: Option<&str>, plugin: Option<&Path>) -> Result<Option<String>, String> {
    let whole = text.unwrap_or_default();
    count_patches(whole)?;
    let newline = if whole.contains("\r\n") { "\r\n" } else { "\n" };
    let ours = whole.split_once(BEGIN).and_then(|(head, rest)| Some((head, rest.split_once(END)?.1)));
    let (head, tail) =
        ours.map_or((whole, ""), |(head, tail)| (head, tail.strip_prefix(newline).unwrap_or(tail)));
    let theirs = format!("{head}{tail}");
    let others = count_patches(&theirs)?;
    let Some(plugin) = plugin else {
        return Ok(match ours {
            None => text.map(str::to_owned),
            Some(_) if theirs.trim().is_empty() => None,
            // DSH takes a file of comments alone for an error.
            Some(_) if others == 0 => Some(format!("{theirs}[]{newline}")),
            Some(_) => Some(theirs),
        });
    };
    let mut edited: String = head.split_inclusive('\n').filter(|line| line.trim_end() != "[]").collect();
    if !edited.is_empty() && !edited.ends_with('\n') {
        edited += newline;
    }
    let name = Value::from(plugin.to_string_lossy());
    edited += &format!("{BEGIN}\n- insert:\n    - id: rh-guard\n      name: {name}\n{END}\n")
        .replace('\n', newline);
    edited += tail;
    if count_patches(&edited) != Ok(others + 1) {
        return Err("its list is not in the plain `- item` style, so nothing can be added to its end".into());
    }
    Ok(Some(edited))
}

fn count_patches(text: &str) -> Result<usize, String> {
    match &YamlLoader::load_from_str(text).map_err(|error| format!("not valid YAML: {error}"))?[..] {
        [] | [Yaml::Null | Yaml::BadValue] => Ok(0),
        [Yaml::Array(patches)] => Ok(patches.len()),
        _ => Err("not a YAML list".into()),
    }
}

fn patches(text: &str) -> Vec<Yaml> {
    YamlLoader::load_from_str(text).unwrap_or_default().into_iter().flatten().collect()
}

fn is_ours(entry: &Yaml) -> bool {
    entry["id"].as_str() == Some("rh-guard")
}

fn is_mounted(text: &str) -> bool {
    patches(text).iter().filter_map(|patch| patch["insert"].as_vec()).flatten().any(is_ours)
}

fn switched_off(places: &Places) -> Option<String> {
    let file = patch_file(&places.file(Host::Dsh, Scope::User).ok()?);
    let disables = |patch: &Yaml| is_ours(patch) && patch["disabled"].as_bool() == Some(true);
    patches(&change::read(&file).ok()??)
        .iter()
        .any(disables)
        .then(|| format!("a patch in {}", places.show(&file)))
}
