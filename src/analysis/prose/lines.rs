//! Tells a writer's own prose from what they pasted.

use std::borrow::Cow;

use super::{Sentence, sentences, wrapping};
use crate::limits;
use crate::strings::{head, listed, tail, without_bom, without_colour};

/// Hosts wrap the user's own words in these, and users their own sections.
const OWN_TAGS: &str = "user_query user_request user_message task command-args instructions constraints requirements \
    rules rule guidelines restrictions important permissions";

#[derive(Debug, Clone, Copy)]
pub(in crate::analysis) enum Line<'a> {
    Prose(&'a str),
    /// Fenced or indented.
    Code(&'a str),
}

/// The sentences that are the writer's own.
pub(in crate::analysis) fn own_sentences(text: &str) -> impl Iterator<Item = Sentence<'_>> {
    lines(text)
        .filter_map(|line| if let Line::Prose(line) = line { Some(line) } else { None })
        .flat_map(sentences)
}

/// The lines of a text, without quoted lines and tagged blocks. Prose that is wrapped is one line.
pub(in crate::analysis) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut closer, mut rest) = (None::<String>, without_bom(text));
    std::iter::from_fn(move || {
        loop {
            let start = rest;
            match read(take_line(&mut rest)?, &mut closer) {
                Some(Line::Prose(first)) if closer.is_none() => {
                    let mut whole = first;
                    while let Some(next) =
                        take_line(&mut { rest }).filter(|next| wrapping::runs_on(whole, next))
                    {
                        whole = head(start, start.len() - rest.len() + next.len());
                        take_line(&mut rest);
                    }
                    return Some(Line::Prose(whole));
                }
                None => {}
                line => return line,
            }
        }
    })
}

fn take_line<'a>(text: &mut &'a str) -> Option<&'a str> {
    let line;
    (line, *text) = Some(*text).filter(|text| !text.is_empty())?.split_once('\n').unwrap_or((text, ""));
    Some(line.trim_end_matches('\r'))
}

/// What one line is. `closer` is what ends the block that it is in.
fn read<'a>(line: &'a str, closer: &mut Option<String>) -> Option<Line<'a>> {
    let trimmed = line.trim_start();
    if let Some(close) = closer {
        let is_fenced = !close.ends_with('>');
        return (closer.take_if(|close| trimmed.contains(&**close)).is_none() && is_fenced)
            .then_some(Line::Code(trimmed));
    }
    *closer = closer_of(trimmed);
    if closer.as_ref().is_some_and(|close| close.ends_with('>')) {
        closer.take_if(|close| trimmed.contains(&**close));
        return None;
    }
    let is_item = trimmed.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '*');
    match trimmed.as_bytes() {
        [b'>' | b'+', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => None,
        _ if !is_item && (line.starts_with("    ") || line.starts_with('\t')) => Some(Line::Code(trimmed)),
        [b'<', ..] => Some(Line::Prose(inside_own_tag(trimmed).unwrap_or(line))),
        _ => Some(Line::Prose(line)),
    }
}

/// The text of `<task>Fix it.</task>`.
fn inside_own_tag(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_prefix('<')?.split_once('>').filter(|(name, _)| listed(OWN_TAGS, name))?;
    rest.trim_end().strip_suffix('>')?.strip_suffix(name)?.strip_suffix("</")
}

/// What ends the block that a line opens.
fn closer_of(line: &str) -> Option<String> {
    match line.strip_prefix('<').and_then(|rest| rest.split(['>', ' ']).next()) {
        _ if line.contains("```") && line.matches("```").count() == 1 => Some("```".to_owned()),
        _ if line.starts_with("~~~") => Some("~~~".to_owned()),
        Some(name) if name.starts_with("!--") => Some("-->".to_owned()),
        Some(name) if listed(OWN_TAGS, name) => None,
        Some(name) if name.starts_with(char::is_alphabetic) => Some(format!("</{name}>")),
        _ => None,
    }
}

/// A message as its reader sees it. Pasted text brings colours, and spaces of other widths.
pub(crate) fn legible(message: &str) -> Cow<'_, str> {
    let text = both_ends(message);
    let is_odd_space = |c: char| !c.is_ascii() && c.is_whitespace();
    let is_invisible = |c: char| matches!(c, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    if !text.contains('\x1b') && (text.is_ascii() || !text.contains(|c| is_odd_space(c) || is_invisible(c))) {
        return text;
    }
    without_colour(&text).replace(is_invisible, "").replace(is_odd_space, " ").into()
}

/// A text, or the start and end of one that is too long. What matters comes before or after what is pasted.
fn both_ends(text: &str) -> Cow<'_, str> {
    if text.len() <= limits::PROMPT_BYTES {
        return text.into();
    }
    // Each half leaves room for a fence.
    let half = limits::PROMPT_BYTES / 2 - 2 * FENCE.len();
    let start = head(text, half);
    format!("{start}\n{}{}", open_fence(start), ending(text, half)).into()
}

/// About the last `bytes` of a text, from the start of a line or sentence.
pub(crate) fn ending(text: &str, bytes: usize) -> String {
    let cut = head(text, text.len().saturating_sub(bytes)).len();
    let rest = tail(text, cut);
    let start =
        cut + rest.find('\n').or_else(|| rest.find(". ")).filter(|_| cut > 0).map_or(0, |end| end + 1);
    [open_fence(head(text, start)), tail(text, start)].concat()
}

const FENCE: &str = "```\n";

/// A fence, if a text ends inside a code block. Without one, what follows a cut would be read inside out.
fn open_fence(text: &str) -> &'static str {
    if text.matches("```").count() % 2 == 1 { FENCE } else { "" }
}
