//! Sections of `key = value`, where indented lines continue the value.

use super::{Outline, indent, lines, uncommented, unquote};

pub(super) fn read<'a>(text: &'a str, outline: &mut Outline<'a>) {
    let (mut section, mut setting) = (None, None);
    for (offset, line) in lines(text) {
        let content = uncommented(line).trim();
        if content.is_empty() || content.starts_with(';') {
            continue;
        }
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            section = outline.add_path(None, name, offset);
            setting = None;
        } else if let Some((name, value)) = content.split_once(['=', ':']).filter(|_| indent(line) == 0) {
            setting = Some(outline.add(section, name.trim(), unquote(value), offset));
        } else {
            outline.add(setting.or(section), "", content, offset);
        }
    }
}
