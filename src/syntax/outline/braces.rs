//! JSON, TOML and configuration written as a program. A name holds whatever follows it in its statement.

use super::{Outline, unquote};
use crate::syntax::source::{Code, Language, TokenKind};

/// One open bracket.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// What the bracket belongs to.
    owner: Option<usize>,
    /// The innermost key of the entry being read.
    key: Option<usize>,
    is_list: bool,
    /// Whether the entry's `=` or `:` has passed.
    assigned: bool,
}

pub(super) fn read<'a>(text: &'a str, language: Language, has_sections: bool, outline: &mut Outline<'a>) {
    let code = Code::scan(text, language);
    let (mut frame, mut outer) = (Frame::default(), Vec::new());
    let mut index = 0;
    while let Some(token) = code.tokens.get(index) {
        let previous = code.text(index.wrapping_sub(1));
        if token.starts_line()
            && !matches!(previous, ":" | "=" | ",")
            && !matches!(token.first, b'.' | b'?' | b'{')
        {
            (frame.key, frame.assigned) = (None, false);
        }
        let holder = frame.key.or(frame.owner);
        let mut next = index + 1;
        match token.kind {
            TokenKind::Open if has_sections && outer.is_empty() && token.starts_line() => {
                next = code.after(index);
                let name = code.slice(index..next).trim_matches(['[', ']']);
                frame.owner = outline.add_path(None, name, token.start());
            }
            // Lua's `["a-key"] = …`.
            TokenKind::Open if token.first == b'[' && code.reads(index + 2, "] =") && frame.key.is_none() => {
                let name = unquote(code.text(index + 1));
                (frame.key, next) = (Some(outline.add(holder, name, "", token.start())), index + 3);
            }
            TokenKind::Open => {
                let is_item = frame.is_list && frame.key.is_none();
                let owner = if is_item { Some(outline.add(holder, "", "", token.start())) } else { holder };
                outer.push(frame);
                frame = Frame { owner, is_list: token.first == b'[', ..Frame::default() };
            }
            TokenKind::Close => frame = outer.pop().unwrap_or(Frame { key: None, assigned: false, ..frame }),
            TokenKind::Operator => match code.text(index) {
                ":" | "=" | ":=" | "+=" | "=>" | "<<" => frame.assigned = true,
                // `exclude 'a', 'b'` goes on.
                "," if !frame.assigned && code.string(index.wrapping_sub(1)).is_some() => {}
                "," | ";" => (frame.key, frame.assigned) = (None, false),
                _ => {}
            },
            TokenKind::Word | TokenKind::String | TokenKind::Number => {
                while code.is(next, "-") && code.tokens[next].start() == code.tokens[next - 1].end() {
                    next += 2;
                }
                let text = unquote(code.slice(index..next));
                let is_named = matches!(code.text(next), ":" | "=" | "=>") && previous != "?";
                let is_constant = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
                let is_name = token.kind == TokenKind::Word
                    && !is_constant
                    && (!(frame.assigned || frame.is_list) || matches!(code.text(next), "(" | "{"));
                if is_named || is_name {
                    frame.key = Some(outline.add(holder, text, "", token.start()));
                } else {
                    outline.add(holder, "", code.string(index).unwrap_or(text), token.start());
                }
            }
        }
        index = next;
    }
}
