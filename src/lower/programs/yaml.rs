//! The assignments and deletions of `yq`, made on the lines of a YAML file so that the rest stays as it is.

use super::json::keys;
use crate::strings::{head, tail};
use crate::syntax::outline::{Format, Outline};

/// The text after one step, such as `.jobs.test.steps[0].if = false` or `del(.jobs.test)`.
pub(super) fn apply(text: &str, step: &str) -> Option<String> {
    let deleted = step.strip_prefix("del(").and_then(|rest| rest.strip_suffix(')'));
    let (path, value) = deleted.map(|path| (path, "")).or_else(|| step.split_once('='))?;
    let value = value.trim();
    (!path.ends_with(['+', '|', '*']) && !value.starts_with(['.', '(', '='])).then_some(())?;
    let (keys, nodes) = (keys(path)?, Outline::read(text, Format::Yaml).nodes);
    let nodes = &nodes;
    let children = |parent| (0..nodes.len()).filter(move |&place| nodes[place].parent == parent);
    let (mut found, mut missing) = (None, &keys[..]);
    while let Some((key, rest)) = missing.split_first() {
        let child = match key.parse() {
            Ok(index) => Some(children(found).nth(index)?),
            Err(_) => children(found).find(|&place| nodes[place].name == *key),
        };
        let Some(child) = child else { break };
        (found, missing) = (Some(child), rest);
    }
    let start_of = |place: usize| nodes.get(place).map_or(text.len(), |node| node.offset);
    let column = |place: usize| tail(text, start_of(place)).find(|c| c != ' ' && c != '-').unwrap_or(0);
    let next =
        found.and_then(|found| (found + 1..nodes.len()).find(|&place| nodes[place].parent < Some(found)));
    let (start, end) = (found.map_or(0, start_of), start_of(next.unwrap_or(nodes.len())));
    let (kept, new) = match (found, missing, deleted) {
        (Some(place), [], Some(_))
            if nodes[place].name.is_empty() || !tail(text, start).trim_start().starts_with('-') =>
        {
            (start, String::new())
        }
        (Some(place), [], Some(_)) => (start + column(place), "\n".to_owned()),
        (_, _, Some(_)) => (end, String::new()),
        (Some(place), [], None) => {
            let name = nodes[place].name;
            (start + column(place), format!("{name}{}{value}\n", if name.is_empty() { "" } else { ": " }))
        }
        (_, _, None) => {
            let indent = column(children(found).next()?);
            let lines = missing
                .iter()
                .enumerate()
                .map(|(depth, key)| format!("\n{:1$}{key}:", "", indent + 2 * depth));
            (head(text, end).trim_end().len(), format!("{} {value}\n", lines.collect::<String>()))
        }
    };
    Some([head(text, kept), &new, tail(text, end)].concat())
}
