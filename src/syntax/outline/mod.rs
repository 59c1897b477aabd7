//! A configuration file as a tree of keys and values, whatever its format.
//!
//! The readers never fail and validate nothing, because the text is often only the edited part of a file.

mod braces;
mod forms;
mod ini;
mod recipes;
mod xml;
mod yaml;

use std::borrow::Cow;

use crate::strings::without_bom;
use crate::syntax::source::Language;

/// Deeper nesting is flattened, which keeps every walk up the tree short.
const DEEPEST: usize = 24;

/// How a file lays out its settings.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Ini,
    Toml,
    Yaml,
    Xml,
    /// JSON, or a program that is mostly literals and calls, such as `jest.config.js` or `build.gradle`.
    Code(Language),
    /// Lisp, such as `deps.edn`.
    Forms,
    /// Make and its kin: targets, each with indented commands.
    Recipes,
    /// The whole text is one value, as in a shell script.
    Plain,
}

/// A key, a value, or both. Each item of a list is a keyless child of the list's node.
#[derive(Debug)]
pub(crate) struct Node<'a> {
    /// The key in lower case and without punctuation, so that `fail-under` and `failUnder` are one.
    pub key: String,
    /// The key as written.
    pub name: &'a str,
    pub value: Cow<'a, str>,
    pub offset: usize,
    pub parent: Option<usize>,
    depth: usize,
}

/// The nodes of a file, each after its parent.
#[derive(Debug, Default)]
pub(crate) struct Outline<'a> {
    pub nodes: Vec<Node<'a>>,
}

impl<'a> Outline<'a> {
    pub(crate) fn read(text: &'a str, format: Format) -> Self {
        let mut outline = Self::default();
        match format {
            Format::Ini => ini::read(text, &mut outline),
            // TOML's strings and comments are Python's.
            Format::Toml => braces::read(text, Language::Python, true, &mut outline),
            Format::Yaml => yaml::read(text, &mut outline),
            Format::Xml => xml::read(text, &mut outline),
            Format::Code(language) => braces::read(text, language, false, &mut outline),
            Format::Forms => forms::read(text, &mut outline),
            Format::Recipes => recipes::read(text, &mut outline),
            Format::Plain => {
                outline.add(None, "", text, 0);
            }
        }
        outline
    }

    /// A node and those that hold it, innermost first, with their places.
    pub(crate) fn lineage(&self, place: usize) -> impl Iterator<Item = (usize, &Node<'a>)> {
        std::iter::successors(Some(place), |&place| self.nodes[place].parent)
            .map(|place| (place, &self.nodes[place]))
    }

    fn add(
        &mut self,
        parent: Option<usize>,
        name: &'a str,
        value: impl Into<Cow<'a, str>>,
        offset: usize,
    ) -> usize {
        let parent = match parent {
            Some(place) if self.nodes[place].depth >= DEEPEST => self.nodes[place].parent,
            _ => parent,
        };
        let depth = parent.map_or(0, |place| self.nodes[place].depth + 1);
        self.nodes.push(Node { key: plain_key(name), name, value: value.into(), offset, parent, depth });
        self.nodes.len() - 1
    }

    /// Adds a node for each part of a dotted name, and gives the innermost.
    fn add_path(&mut self, parent: Option<usize>, name: &'a str, offset: usize) -> Option<usize> {
        name.split(['.', ':']).fold(parent, |parent, part| Some(self.add(parent, unquote(part), "", offset)))
    }
}

/// A name in lower case, with only its letters and digits.
pub(crate) fn plain_key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Text without surrounding space and one pair of quotes.
pub(crate) fn unquote(text: &str) -> &str {
    let text = text.trim();
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Each line without its ending, and the offset at which it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let offset = std::mem::replace(next, *next + line.len());
        Some((offset, without_bom(line).trim_end()))
    })
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A line up to its `#` comment.
fn uncommented(line: &str) -> &str {
    if line.trim_start().starts_with('#') { "" } else { line.split(" #").next().unwrap_or_default() }
}
