//! Mounts our plugin in DeepSeek Harness, which discovers nothing and reads a YAML list of patches.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

const BEGIN: &str = "# rh-guard: begin";
const END: &str = "# rh-guard: end";

pub(super) fn patch_file(plugin: &Path) -> PathBuf {
    plugin.with_file_name("cordis.patch.yml")
}

/// The patches with ours mounting `plugin`, or with `None` gone. The rest is kept as text, comments and all.
pub(super) fn with_plugin(text: Option<&str>, plugin: Option<&Path>) -> Result<Option<String>, String> {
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

/// Whether a patch of the user's switches our plugin off.
pub(super) fn is_disabled(text: &str) -> bool {
    let documents = YamlLoader::load_from_str(text).unwrap_or_default();
    let mut patches = documents.iter().filter_map(Yaml::as_vec).flatten();
    patches.any(|patch| patch["id"].as_str() == Some("rh-guard") && patch["disabled"].as_bool() == Some(true))
}
