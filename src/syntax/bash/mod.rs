//! A bounded recursive-descent parser for bash. `bash -n` is its test oracle.
//!
//! Depth and size are capped, since a stack overflow cannot be caught and would kill an embedding host.
//! As in bash, the text of backticks, heredocs and arithmetic is parsed only when it is used.

mod commands;
mod cursor;
mod tree;
mod words;

pub(crate) use tree::*;

use cursor::{Failure, Parser};

use crate::Error;

/// A script's statements up to its first syntax error.
#[derive(Debug)]
pub(crate) struct Script<'a> {
    pub steps: Vec<Step<'a>>,
    /// The text from the statement with the error to the end.
    pub unparsed: Option<&'a str>,
}

/// Parses a script that is already `depth` levels deep.
///
/// # Errors
/// Only for passing a limit. A syntax error is part of the result.
pub(crate) fn parse(source: &str, depth: usize) -> Result<Script<'_>, Error> {
    let (mut parser, mut steps) = (Parser::new(source, depth), Vec::new());
    loop {
        let (start, kept) = (parser.at, steps.len());
        match parser.top_level_statement(&mut steps) {
            Ok(true) => {}
            Ok(false) => return Ok(Script { steps, unparsed: None }),
            Err(Failure::Limit(limit)) => return Err(limit.exceeded()),
            Err(Failure::Syntax) => {
                steps.truncate(kept);
                return Ok(Script { steps, unparsed: source.get(start..) });
            }
        }
    }
}

/// Parses text in which only `$`, backticks and backslashes are special: a heredoc's body, or arithmetic.
/// `None` means a syntax error.
pub(crate) fn parse_template(source: &str, depth: usize) -> Result<Option<Word<'_>>, Error> {
    match Parser::new(source, depth).template() {
        Ok(word) => Ok(Some(word)),
        Err(Failure::Syntax) => Ok(None),
        Err(Failure::Limit(limit)) => Err(limit.exceeded()),
    }
}

#[cfg(test)]
mod tests;
