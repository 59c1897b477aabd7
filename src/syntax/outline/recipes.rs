//! Targets and their commands, as Make, just and Docker write them.

use super::{Outline, indent, lines};
use crate::strings::slice;

pub(super) fn read<'a>(text: &'a str, outline: &mut Outline<'a>) {
    let mut target = None;
    let mut lines = lines(text);
    while let Some((offset, mut line)) = lines.next() {
        while line.ends_with('\\') {
            let Some((start, next)) = lines.next() else { break };
            line = slice(text, offset..start + next.len());
        }
        if line.is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        if indent(line) > 0 {
            outline.add(target, "", line.trim_start(), offset);
            continue;
        }
        // A Dockerfile's stages and steps are much the same.
        if let Some(stage) = line.strip_prefix("FROM ") {
            target = Some(outline.add(None, stage.rsplit(' ').next().unwrap_or_default(), "", offset));
            continue;
        } else if let Some(command) = line.strip_prefix("RUN ") {
            outline.add(target, "", command, offset);
            continue;
        }
        let colon = line.split_once(':').filter(|(_, rest)| !rest.trim_start_matches(':').starts_with('='));
        match (colon, line.split_once('=')) {
            (Some((head, needs)), equals) if equals.is_none_or(|(name, _)| is_recipe_head(head, name)) => {
                let name = head.split_whitespace().next().unwrap_or_default().trim_start_matches('@');
                target = Some(outline.add(None, name, "", offset));
                let (needs, command) = needs.split_once(';').unwrap_or((needs, ""));
                for need in needs.split_whitespace().take_while(|need| !need.starts_with('#')) {
                    outline.add(target, "needs", need, offset);
                }
                outline.add(target, "", command.trim(), offset);
            }
            (_, Some((name, value))) => {
                let name = name.trim_end_matches([':', '?', '+', ' ', '\t']).trim_start_matches("export ");
                outline.add(None, name, value.trim(), offset);
            }
            // An edit may start in the middle of a command.
            _ => {
                outline.add(target, "", line, offset);
            }
        }
    }
}

/// Whether a line with both `:` and `=` starts a recipe: the colon comes first, or `=` gives a parameter's default.
fn is_recipe_head(before_colon: &str, before_equals: &str) -> bool {
    before_colon.len() < before_equals.len()
        || (before_equals.contains(' ')
            && !before_equals.ends_with(' ')
            && !before_equals.starts_with("export"))
}
