//! XML elements, with each attribute as a child.

use super::{DEEPEST, Outline};
use crate::strings::tail;

pub(super) fn read<'a>(text: &'a str, outline: &mut Outline<'a>) {
    let mut open: Vec<usize> = Vec::new();
    let mut rest = text;
    while let Some((content, after)) = rest.split_once('<') {
        if let Some(&place) = open.last().filter(|_| !content.trim().is_empty()) {
            outline.nodes[place].value = content.trim().into();
        }
        let offset = text.len() - after.len();
        let end = if after.starts_with("!--") { "-->" } else { ">" };
        let (tag, after) = after.split_once(end).unwrap_or((after, ""));
        rest = after;
        if tag.starts_with('/') {
            open.pop();
        } else if !tag.starts_with(['!', '?']) {
            let name = tag.split([' ', '\t', '\r', '\n', '/']).next().unwrap_or_default();
            let place = outline.add(open.last().copied(), name, "", offset);
            let mut parts = tail(tag, name.len()).split(['"', '\'']);
            while let (Some(name), Some(value)) = (parts.next(), parts.next()) {
                outline.add(Some(place), name.trim().trim_end_matches('='), value, offset);
            }
            if !tag.ends_with('/') && open.len() < DEEPEST {
                open.push(place);
            }
        }
    }
}
