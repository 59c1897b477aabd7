//! Word expansion: tildes, substitutions, splitting, braces and globs.

use compact_str::CompactString;

use super::parameters::{self, SEPARATOR};
use super::{Io, evaluate_source, flow};
use crate::effect::{Source, Text};
use crate::limits::GENERATED_WORDS;
use crate::lower::Machine;
use crate::paths::glob;
use crate::strings::{head, slice, tail};
use crate::syntax::bash::{self, Expansion, Part, Word};

/// Unquoted `{`, `,` and `}`, told from quoted ones while a word is put together. Unicode noncharacters.
const OPEN: char = '\u{FDD3}';
const COMMA: char = '\u{FDD4}';
const CLOSE: char = '\u{FDD5}';

/// A word costs far more memory than its text.
const WORD_OVERHEAD: usize = 128;

const CAPTURED: Io<'static> = Io { stdin: None, wants_output: true };

/// The arguments that words become.
pub(super) fn fields(machine: &mut Machine<'_>, words: &[Word<'_>]) -> Vec<Text> {
    let mut fields = Fields { done: Vec::with_capacity(words.len()), ..Fields::default() };
    for word in words {
        match word {
            Word::Plain(text) => fields.done.push(Text::from(*text)),
            Word::Parts(parts) => fields.add_word(machine, parts),
        }
    }
    fields.done
}

/// The one file that a redirect names.
pub(super) fn path(machine: &mut Machine<'_>, word: &Word<'_>) -> Text {
    fields(machine, std::slice::from_ref(word)).into_iter().next().unwrap_or_default()
}

/// A word that is neither split nor globbed, such as an assignment's value.
pub(super) fn single(machine: &mut Machine<'_>, word: &Word<'_>) -> Text {
    let parts = match word {
        Word::Plain(text) => return Text::from(*text),
        Word::Parts(parts) => parts,
    };
    let mut text = Text::default();
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Bare(bare) => push_bare(machine, &mut text.value, bare, index == 0),
            Part::Quoted(quoted) => text.value.push_str(quoted),
            Part::Expansion { what, .. } => {
                let value = expansion(machine, what);
                text.value.push_str(&value.replace(SEPARATOR, " "));
                text.add_sources(&value.sources);
            }
        }
    }
    text
}

/// The body of an unquoted heredoc.
pub(super) fn template(machine: &mut Machine<'_>, body: &str) -> Text {
    match bash::parse_template(body, machine.depth()) {
        Ok(Some(word)) => return machine.nested(|machine| single(machine, &word)),
        Ok(None) => {}
        Err(error) => machine.refuse(error),
    }
    body.into()
}

fn push_bare(machine: &Machine<'_>, out: &mut CompactString, bare: &str, starts_word: bool) {
    let (first, rest) = bare.split_at(bare.find(['/', ':']).unwrap_or(bare.len()));
    // `of=~/x` and `--file=~/x` are meant as paths, whichever shell expands them.
    let tilde = if starts_word { first.strip_prefix('~').map(|user| ("", user)) } else { None };
    match tilde.or_else(|| Some((first.strip_suffix('~').filter(|key| key.ends_with('='))?, ""))) {
        Some((key, "")) => out.extend([key, machine.home(), rest]),
        Some((_, "+")) => out.extend([machine.process.cwd.as_str(), rest]),
        Some((_, "root")) => out.extend(["/root", rest]),
        Some((_, user)) if user.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            out.extend(["/home/", user, rest])
        }
        _ => out.push_str(bare),
    }
}

fn expansion(machine: &mut Machine<'_>, what: &Expansion<'_>) -> Text {
    let captured = |machine: &mut Machine<'_>, run: &dyn Fn(&mut Machine<'_>) -> Text| {
        let mut output = machine.child(|machine| {
            machine.process.decides_exit = false;
            run(machine)
        });
        output.value.truncate(output.trim_end_matches('\n').len());
        output
    };
    let text = match what {
        Expansion::Variable(name) => parameters::value(machine, name),
        Expansion::Parameter(parameter) => machine.nested(|machine| parameters::expand(machine, parameter)),
        Expansion::Command(steps) => {
            captured(machine, &|machine| flow::list(machine, steps, CAPTURED).output)
        }
        Expansion::Backticks(script) => {
            captured(machine, &|machine| evaluate_source(machine, script, CAPTURED).output)
        }
        Expansion::Arithmetic(expression) => template(machine, expression).obscured(),
        Expansion::Process(steps) => {
            let output = machine.child(|machine| flow::list(machine, steps, CAPTURED).output);
            machine.pipe_file(&output)
        }
    };
    if machine.spend(text.len()) { text } else { Text::default() }
}

#[derive(Default)]
struct Fields {
    done: Vec<Text>,
    /// `None` until something, even an empty quoted string, makes a field.
    current: Option<Text>,
    has_wildcard: bool,
    has_braces: bool,
}

impl Fields {
    fn add_word(&mut self, machine: &mut Machine<'_>, parts: &[Part<'_>]) {
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Bare(bare) => self.add_bare(machine, bare, index == 0),
                Part::Quoted(quoted) => self.current.get_or_insert_default().value.push_str(quoted),
                Part::Expansion { what, quoted } => {
                    let value = expansion(machine, what);
                    if value.is_empty() && matches!((parts.len(), what), (..=2, Expansion::Variable("@"))) {
                        self.current = self.current.take().filter(|text| !text.is_empty());
                    }
                    self.add_split(machine, &value, *quoted);
                }
            }
        }
        self.end_field(machine);
    }

    fn add_bare(&mut self, machine: &Machine<'_>, bare: &str, starts_word: bool) {
        self.has_wildcard |= glob::is_pattern(bare);
        self.has_braces |= bare.contains('{') && bare != "{}";
        let out = &mut self.current.get_or_insert_default().value;
        if self.has_braces {
            let marked = bare.replace('{', &OPEN.to_string()).replace(',', &COMMA.to_string());
            push_bare(machine, out, &marked.replace('}', &CLOSE.to_string()), starts_word);
        } else {
            push_bare(machine, out, bare, starts_word);
        }
    }

    fn add_split(&mut self, machine: &mut Machine<'_>, value: &Text, quoted: bool) {
        let splits = |c: char| c == SEPARATOR || (!quoted && c.is_ascii_whitespace());
        for (index, piece) in value.split(splits).enumerate() {
            if index > 0 {
                self.end_field(machine);
            }
            if !piece.is_empty() {
                self.has_wildcard |= !quoted && glob::is_pattern(piece);
                let current = self.current.get_or_insert_default();
                current.value.push_str(piece);
                current.add_sources(&value.sources);
            }
        }
    }

    fn end_field(&mut self, machine: &mut Machine<'_>) {
        let (has_wildcard, has_braces) =
            (std::mem::take(&mut self.has_wildcard), std::mem::take(&mut self.has_braces));
        let Some(field) = self.current.take().filter(|_| machine.spend(WORD_OVERHEAD)) else { return };
        if !has_braces {
            return self.add_globbed(machine, field, has_wildcard);
        }
        for variant in expand_braces(machine, &field) {
            self.add_globbed(machine, field.derive(variant), has_wildcard);
        }
    }

    fn add_globbed(&mut self, machine: &mut Machine<'_>, mut field: Text, has_wildcard: bool) {
        let may_match = has_wildcard && !field.starts_with('-') && &*field != "[";
        let matches = if may_match { machine.glob(&field) } else { Vec::new() };
        if matches.is_empty() {
            return self.done.push(field);
        }
        if let Some(directory) =
            field.strip_suffix('*').filter(|start| start.is_empty() || start.ends_with('/'))
        {
            let everything = Source::Everything(machine.path(directory));
            field.sources.push(everything);
        }
        self.done.extend(matches.into_iter().map(|path| field.derive(path)));
    }
}

/// Expands marked braces, innermost first. A long range is represented by its first numbers; a list is kept whole.
fn expand_braces(machine: &mut Machine<'_>, marked: &str) -> Vec<String> {
    let (mut pending, mut done) = (vec![marked.to_owned()], Vec::new());
    while let Some(word) = pending.pop() {
        let group = word.find(CLOSE).map(|close| (head(&word, close).rfind(OPEN), close));
        match group {
            Some((Some(open), close)) => {
                let (before, after) = (head(&word, open), tail(&word, close + CLOSE.len_utf8()));
                let most = if done.len() + pending.len() < GENERATED_WORDS { GENERATED_WORDS } else { 1 };
                let choices = alternatives(slice(&word, open + OPEN.len_utf8()..close), most);
                if !machine.spend(choices.len() * (before.len() + after.len() + WORD_OVERHEAD) + word.len()) {
                    break;
                }
                pending.extend(choices.iter().rev().map(|choice| format!("{before}{choice}{after}")));
            }
            _ => done.push(word.replace(OPEN, "{").replace(COMMA, ",").replace(CLOSE, "}")),
        }
    }
    done
}

fn alternatives(inside: &str, most_numbers: usize) -> Vec<String> {
    if inside.contains(COMMA) {
        return inside
            .split(COMMA)
            .take(crate::limits::EXPANDED_BYTES.most / WORD_OVERHEAD + 1)
            .map(str::to_owned)
            .collect();
    }
    let range =
        inside.split_once("..").and_then(|(from, to)| Some((from.parse::<i64>().ok()?, to.parse().ok()?)));
    match range {
        Some((from, to)) => (from.min(to)..=from.max(to)).take(most_numbers).map(|n| n.to_string()).collect(),
        None => vec![format!("{{{inside}}}")],
    }
}
