//! YAML by its indentation. Anchors, tags and multiple documents are not followed.

use super::{Outline, indent, lines, uncommented, unquote};
use crate::strings::slice;

pub(super) fn read<'a>(text: &'a str, outline: &mut Outline<'a>) {
    // Each open node with its rank: twice its column, plus one for a list item, which may sit level with its key.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut lines = lines(text).peekable();
    while let Some((offset, line)) = lines.next() {
        let mut content = uncommented(line).trim();
        if content.is_empty() || content == "---" {
            continue;
        }
        let mut column = indent(line);
        let mut enter = |rank: usize, name: &'a str, outline: &mut Outline<'a>| {
            open.truncate(open.partition_point(|&(outer, _)| outer < rank));
            let place = outline.add(open.last().map(|&(_, place)| place), name, "", offset);
            open.push((rank, place));
            place
        };
        let mut place = None;
        while let Some(rest) = content.strip_prefix("- ").or((content == "-").then_some("")) {
            place = Some(enter(column * 2 + 1, "", outline));
            column += 2 + indent(rest);
            content = rest.trim_start();
        }
        let (place, value, level) = match (key_and_value(content), place) {
            (Some((name, value)), _) => (enter(column * 2, name, outline), value, column),
            (None, Some(item)) => (item, content, indent(line)),
            (None, None) => (enter(column * 2, "", outline), content, column),
        };
        if matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+") {
            let start = lines.peek().map_or(text.len(), |&(start, _)| start);
            let mut end = start;
            while let Some((at, line)) = lines.next_if(|(_, line)| line.is_empty() || indent(line) > level) {
                end = at + line.len();
            }
            let block = slice(text, start..end);
            outline.nodes[place].value =
                if value.starts_with('>') { block.replace('\n', " ").into() } else { block.into() };
        } else if let Some(items) = value.strip_prefix(['[', '{']).filter(|_| value.ends_with([']', '}'])) {
            for item in items.trim_end_matches([']', '}']).split(',') {
                let (name, value) = key_and_value(item.trim()).unwrap_or(("", item));
                outline.add(Some(place), name, unquote(value), offset);
            }
        } else {
            outline.nodes[place].value = unquote(value).into();
        }
    }
}

fn key_and_value(content: &str) -> Option<(&str, &str)> {
    let (name, value) = content.split_once(": ").or_else(|| Some((content.strip_suffix(':')?, "")))?;
    let name = unquote(name);
    (!name.contains(['"', '\'', '|', '&', '$'])).then_some((name, value.trim()))
}
