//! EDN and other Lisp forms. A keyword holds the form after it, and the head of a list holds the rest.

use super::Outline;
use crate::syntax::source::{Code, Language, TokenKind};

/// One open bracket.
#[derive(Clone, Copy, Default)]
struct Frame {
    owner: Option<usize>,
    /// The key that waits for its value.
    key: Option<usize>,
    is_map: bool,
}

pub(super) fn read<'a>(text: &'a str, outline: &mut Outline<'a>) {
    let code = Code::scan(text, Language::Clojure);
    let (mut frame, mut outer) = (Frame::default(), Vec::new());
    let mut index = 0;
    while let Some(token) = code.tokens.get(index) {
        let mut next = index + 1;
        match token.kind {
            TokenKind::Open => {
                let owner = frame.key.take().or(frame.owner);
                outer.push(frame);
                frame = Frame { owner, key: None, is_map: token.first == b'{' };
            }
            TokenKind::Close => frame = outer.pop().unwrap_or_default(),
            _ if token.first == b',' => {}
            _ => {
                next = code.atom_end(index);
                let atom = code.string(index).unwrap_or(code.slice(index..next));
                let name = atom.rsplit('/').next().unwrap_or_default().trim_start_matches(':');
                let is_last = code.kind(next) == Some(TokenKind::Close);
                if code.is(index.wrapping_sub(1), "(") {
                    frame.owner = Some(outline.add(frame.owner, name, "", token.start()));
                } else if frame.key.is_none() && !is_last && (frame.is_map || token.first == b':') {
                    frame.key = Some(outline.add(frame.owner, name, "", token.start()));
                } else {
                    outline.add(frame.key.take().or(frame.owner), "", atom, token.start());
                }
            }
        }
        index = next;
    }
}
