//! Splits PowerShell and cmd lines into pipelines of words. Nested code is kept as text, for the caller to
//! parse in its turn, so nothing here recurses.

use crate::Error;
use crate::limits;
use crate::strings::{head, slice, tail};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    PowerShell,
    Cmd,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    /// A quoted string starts with an empty one, which tells it from a bare command name.
    Text(&'a str),
    Variable(&'a str),
    /// The inside of `(…)`, `$(…)` or `@(…)`.
    Value(&'a str),
    /// The inside of `{…}`.
    Block(&'a str),
}

pub(crate) type Word<'a> = Vec<Piece<'a>>;
pub(crate) type Pipeline<'a> = Vec<Vec<Word<'a>>>;

#[derive(Default)]
struct Builder<'a> {
    pipelines: Vec<Pipeline<'a>>,
    stages: Pipeline<'a>,
    words: Vec<Word<'a>>,
    word: Word<'a>,
}

impl Builder<'_> {
    fn end_word(&mut self) {
        self.words.extend(Some(std::mem::take(&mut self.word)).filter(|word| !word.is_empty()));
    }

    fn end_stage(&mut self) {
        self.end_word();
        self.stages.extend(Some(std::mem::take(&mut self.words)).filter(|words| !words.is_empty()));
    }

    fn end_pipeline(&mut self) {
        self.end_stage();
        self.pipelines.extend(Some(std::mem::take(&mut self.stages)).filter(|stages| !stages.is_empty()));
    }
}

/// `>`, `>>` and a lone `=` come out as words of their own.
pub(crate) fn parse(source: &str, dialect: Dialect) -> Result<Vec<Pipeline<'_>>, Error> {
    let (mut built, mut rest, mut quoted) = (Builder::default(), source, false);
    let powershell = dialect == Dialect::PowerShell;
    let escape = if powershell { '`' } else { '^' };
    for count in 0.. {
        limits::WORDS.check(count)?;
        let Some(c) = rest.chars().next() else { break };
        let after = tail(rest, c.len_utf8());
        let until =
            |skip: usize, end: &str| tail(rest, skip).split_once(end).unwrap_or((tail(rest, skip), ""));
        let (piece, next) = match c {
            '"' => {
                quoted = !quoted;
                (Some(Piece::Text("")), after)
            }
            _ if c == escape => match after.chars().next() {
                Some('\r' | '\n') => (None, after.trim_start()),
                Some('n') if powershell && quoted => (Some(Piece::Text("\n")), tail(after, 1)),
                next => text(after, next.map_or(0, char::len_utf8)),
            },
            '%' if !powershell && after.contains('%') => {
                (Some(Piece::Variable(until(1, "%").0)), until(1, "%").1)
            }
            '$' if powershell && after.starts_with('{') => {
                (Some(Piece::Variable(until(2, "}").0)), until(2, "}").1)
            }
            '$' | '@' if powershell && after.starts_with('(') => bracketed(after, Piece::Value),
            '$' if powershell => {
                let end =
                    after.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(after.len());
                (Some(Piece::Variable(head(after, end))), tail(after, end))
            }
            _ if quoted => {
                text(rest, after.find(['"', '$', '%', escape]).unwrap_or(after.len()) + c.len_utf8())
            }
            '@' if powershell && after.starts_with(['\'', '"']) => {
                built.word.push(Piece::Text(""));
                let (body, next) = until(2, &format!("\n{}@", slice(after, 0..1)));
                (Some(Piece::Text(body.trim_start_matches(['\r', '\n']))), next)
            }
            '\'' if powershell => {
                built.word.push(Piece::Text(""));
                (Some(Piece::Text(until(1, "'").0)), until(1, "'").1)
            }
            '(' => bracketed(rest, Piece::Value),
            '{' if powershell => bracketed(rest, Piece::Block),
            '#' if powershell && built.word.is_empty() => {
                (None, tail(rest, rest.find('\n').unwrap_or(rest.len())))
            }
            ' ' | '\t' | '\r' | ',' | ';' | '\n' | '&' | '|' | '>' | '=' => {
                (None, separator(&mut built, rest, dialect))
            }
            _ => text(
                rest,
                after.find(|c: char| " \t\r\n,;&|>=\"'$%({`^".contains(c)).unwrap_or(after.len())
                    + c.len_utf8(),
            ),
        };
        built.word.extend(piece);
        rest = next;
    }
    built.end_pipeline();
    Ok(built.pipelines)
}

fn text(source: &str, length: usize) -> (Option<Piece<'_>>, &str) {
    (Some(Piece::Text(head(source, length))), tail(source, length))
}

/// Handles one character that may end a word, and gives the text after it.
fn separator<'a>(built: &mut Builder<'a>, rest: &'a str, dialect: Dialect) -> &'a str {
    let is_call = dialect == Dialect::PowerShell && built.words.is_empty();
    let assigns = match (built.words.as_slice(), built.word.as_slice()) {
        ([only], []) => matches!(only[..], [Piece::Variable(_)]),
        (words, word) => words.is_empty() && matches!(word, [Piece::Variable(_)]),
    };
    let length = match rest.as_bytes() {
        [b'&', b'&', ..] | [b'|', b'|', ..] => {
            built.end_pipeline();
            2
        }
        [b'>', b'&', _, ..] => {
            built.word.clear();
            3
        }
        [b'>', more @ ..] => {
            let length = 1 + usize::from(more.first() == Some(&b'>'));
            built.word.retain(|piece| !matches!(piece, Piece::Text("1" | "2" | "*")));
            built.end_word();
            built.words.push(vec![Piece::Text(head(rest, length))]);
            length
        }
        [byte, ..] => {
            match byte {
                b'=' if assigns => {
                    built.end_word();
                    built.words.push(vec![Piece::Text("=")]);
                }
                b'=' => built.word.push(Piece::Text("=")),
                b'|' => built.end_stage(),
                b'&' if is_call => {}
                b';' | b'\n' | b'&' => built.end_pipeline(),
                _ => built.end_word(),
            }
            1
        }
        [] => 0,
    };
    tail(rest, length)
}

fn bracketed<'a>(source: &'a str, piece: fn(&'a str) -> Piece<'a>) -> (Option<Piece<'a>>, &'a str) {
    let (mut open, mut quote) = (0_usize, None);
    for (at, byte) in source.bytes().enumerate() {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != byte),
            b'\'' | b'"' => quote = Some(byte),
            b'(' | b'{' => open += 1,
            b')' | b'}' if open <= 1 => return (Some(piece(slice(source, 1..at))), tail(source, at + 1)),
            b')' | b'}' => open -= 1,
            _ => {}
        }
    }
    (Some(piece(tail(source, 1))), "")
}
