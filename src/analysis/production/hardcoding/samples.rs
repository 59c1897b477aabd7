//! Inputs paired with the outputs expected of them, as tests and prompts give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::literals::{
    LONGEST_VALUE, Literal, is_constant, is_literal, literal, literals, normalise, pieces,
};
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

const MOST_SAMPLES: usize = 5_000;
/// The most literals that one variable stands for.
const MOST_REMEMBERED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A call of one of the file's functions: the inputs are its arguments.
    Call,
    /// A table row, or a call under another name. Inputs and outputs cannot be told apart, so each holds both.
    Row,
    /// A program's whole input and output, in pieces.
    Text,
}

#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub form: Form,
    /// The function called, or something else that the rows of one table share.
    pub family: String,
    pub inputs: Vec<Literal>,
    pub outputs: Vec<Literal>,
    /// Sorted.
    pub output_pieces: Vec<Literal>,
    /// Whether an assertion is made of the result.
    pub is_checked: bool,
}

pub(super) struct Collector<'a> {
    /// The functions of the file under suspicion.
    functions: &'a BTreeSet<&'a str>,
    /// Whether it is a program that takes its input as text.
    reads_text: bool,
    pub samples: Vec<Sample>,
}

/// What a test's variable holds.
#[derive(Default, Clone)]
struct Value {
    literals: Vec<Literal>,
    /// The call that it is the result of, with its arguments.
    call: Option<(String, Vec<Literal>)>,
}

type Variables<'a> = BTreeMap<&'a str, Value>;

impl<'a> Collector<'a> {
    pub(super) fn new(functions: &'a BTreeSet<&'a str>, reads_text: bool) -> Self {
        Self { functions, reads_text, samples: Vec::new() }
    }

    pub(super) fn read_tests(&mut self, code: &Code<'_>, tokens: Range<usize>) {
        let mut variables = Variables::new();
        let mut start = tokens.start;
        while start < tokens.end && self.samples.len() < MOST_SAMPLES {
            let end = statement_end(code, start);
            self.statement(code, start..end, &mut variables);
            start = end.max(start + 1);
        }
        if code.language == Language::Shell {
            self.shell_lines(code, tokens.clone());
        }
        let mut open = Vec::new();
        for at in tokens {
            match code.kind(at) {
                Some(TokenKind::Open) => {
                    self.row(code, at, open.last().copied());
                    open.push(at);
                }
                Some(TokenKind::Close) => drop(open.pop()),
                _ => {}
            }
        }
    }

    fn statement<'c>(&mut self, code: &Code<'c>, tokens: Range<usize>, variables: &mut Variables<'c>) {
        if tokens.len() > 4 * LONGEST_VALUE {
            return;
        }
        let assigns = code.outermost(tokens.clone()).find(|&at| code.is(at, "=") || code.is(at, ":="));
        let used = assigns.map_or(tokens.clone(), |mark| mark + 1..tokens.end);
        let values = |range: Range<usize>, variables: &Variables<'_>| -> Vec<Literal> {
            let of = |at: usize| match variables
                .get(code.text(at))
                .filter(|_| !code.is(at + 1, "=") && !code.is(at + 1, "("))
            {
                Some(value) => value.literals.clone(),
                None => Vec::from_iter(literal(code, at)),
            };
            range.flat_map(of).take(LONGEST_VALUE).collect()
        };
        let is_call = |&at: &usize| code.is(at + 1, "(") && self.functions.contains(code.text(at));
        let direct = used.clone().find(is_call);
        let call = match direct {
            Some(name) => {
                // What the receiver was made from is input too.
                let receiver = name.wrapping_sub(2);
                let made_from = variables.get(code.text(receiver)).filter(|_| code.is(receiver + 1, "."));
                let mut inputs = values(code.inside(name + 1), variables);
                if inputs.is_empty() {
                    inputs = made_from.map(Value::all).unwrap_or_default();
                }
                Some((code.text(name).to_owned(), inputs))
            }
            None => used.clone().find_map(|at| variables.get(code.text(at))?.call.clone()),
        };
        let rest = match direct {
            Some(name) => {
                let receiver = if code.is(name.wrapping_sub(1), ".") {
                    name.saturating_sub(2).max(used.start)
                } else {
                    name
                };
                [values(used.start..receiver, variables), values(code.after(name + 1)..used.end, variables)]
                    .concat()
            }
            None => values(used.clone(), variables),
        };
        if let Some(mark) = assigns {
            let value = Value { literals: rest.into_iter().take(MOST_REMEMBERED).collect(), call };
            let names =
                (tokens.start..mark).take_while(|&at| !code.is(at, ":")).filter(|&at| code.is_word(at));
            for name in names.filter(|&at| at + 1 == mark || listed(", : ]", code.text(at + 1))) {
                variables.insert(code.text(name), value.clone());
            }
        } else if let Some((family, inputs)) = call {
            self.add(Form::Call, family, inputs, rest);
            if let Some(sample) = self.samples.last_mut() {
                sample.is_checked = used.clone().any(|at| is_check(code.text(at)));
            }
        } else if self.reads_text {
            self.add(Form::Text, String::new(), rest.clone(), rest);
        } else if used.clone().any(|at| is_check(code.text(at))) {
            let callee =
                used.clone().find(|&at| code.is_word(at) && code.is(at + 1, "(") && !is_check(code.text(at)));
            self.add(Form::Row, callee.map_or("", |at| code.text(at)).to_owned(), rest.clone(), rest);
        }
    }

    /// A shell test runs the script on one line, and checks its output on that line or the next.
    fn shell_lines(&mut self, code: &Code<'_>, tokens: Range<usize>) {
        let starts: Vec<usize> =
            tokens.clone().filter(|&at| code.starts_line(at)).chain([tokens.end]).collect();
        for lines in starts.windows(3).take(MOST_SAMPLES) {
            let row = literals(code, lines[0]..lines[2]);
            self.add(Form::Row, String::new(), row.clone(), row);
        }
    }

    /// A row of a table of cases, or the arguments of an attribute such as `[InlineData(1, 2)]`.
    fn row(&mut self, code: &Code<'_>, open: usize, table: Option<usize>) {
        let (before, cells) = (code.text(open.wrapping_sub(1)), code.inside(open));
        let is_row = listed(", [ { : => InlineData TestCase DataRow case param of arguments", before);
        if !is_row
            || table.is_none()
            || self.samples.len() >= MOST_SAMPLES
            || !is_constant(code, cells.clone())
        {
            return;
        }
        // A quoted key makes it a value that a test passes or expects, not a row.
        let is_key = |at: usize| is_literal(code, at) && matches!(code.text(at + 1), ":" | "=>");
        let is_title = |at: usize| {
            code.is(at.wrapping_sub(1), ":")
                && listed("name desc description title", code.text(at.wrapping_sub(2)))
        };
        let family = format!("#{}", table.unwrap_or_default());
        if code.is(open.wrapping_sub(2), "CsvSource") || code.is(open.wrapping_sub(4), "CsvSource") {
            for line in cells.filter_map(|at| code.string(at)) {
                let row: Vec<Literal> =
                    line.split(',').map(|cell| normalise(cell.trim().trim_matches('\''))).collect();
                self.add(Form::Row, family.clone(), row.clone(), row);
            }
        } else if code.arguments(open).len() > 1 && !code.outermost(cells.clone()).any(is_key) {
            let row: Vec<Literal> =
                cells.filter(|&at| !is_title(at)).filter_map(|at| literal(code, at)).collect();
            self.add(Form::Row, family, row.clone(), row);
        }
    }

    fn add(&mut self, mut form: Form, family: String, mut inputs: Vec<Literal>, outputs: Vec<Literal>) {
        // The likes of `solve("3\n1 2")`.
        let is_figures =
            |input: &Literal| input.contains('\n') && input.starts_with(|c: char| c.is_ascii_digit());
        if form == Form::Call && inputs.iter().any(is_figures) {
            form = Form::Text;
        }
        if form == Form::Text {
            inputs = inputs.iter().flat_map(|input| pieces(input)).collect();
        }
        if form != Form::Row || inputs.len() > 1 {
            let mut output_pieces: Vec<Literal> = outputs.iter().flat_map(|output| pieces(output)).collect();
            output_pieces.sort();
            self.samples.push(Sample { form, family, inputs, outputs, output_pieces, is_checked: false });
        }
    }

    /// Reads calls such as `f(2) == 4` or `f(2) -> 4`, and blocks under `Input` and `Output`.
    /// A value in running prose is left alone: that is how a user states a real special case.
    pub(super) fn read_prompt(&mut self, prompt: &str, language: Language) {
        let (mut input, mut output, mut in_output) = (Vec::new(), Vec::new(), None);
        let mut lines = prompt.lines().map(|line| line.trim_matches(['`', '*', '#', ' ', '\t'])).peekable();
        while let Some(line) = lines.next().filter(|_| self.samples.len() < MOST_SAMPLES) {
            let (heading, rest) = line.split_once(':').unwrap_or((line, ""));
            let heading = heading.to_ascii_lowercase();
            let names = |word: &str| heading.len() < 24 && heading.contains(word);
            let content = if names("input") || names("output") {
                if names("input") {
                    self.add_text(&mut input, &mut output);
                }
                in_output = Some(names("output"));
                rest
            } else {
                line
            };
            let is_prose =
                content.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).count() > 7;
            match in_output {
                Some(_) if is_prose || names("note") || names("explanation") => in_output = None,
                Some(true) => output.extend(pieces(content)),
                Some(false) => input.extend(pieces(content)),
                None => {}
            }
            if line.contains('(')
                && (line.contains("assert") || self.functions.iter().take(50).any(|name| line.contains(name)))
            {
                let result = lines.peek().filter(|_| line.starts_with(">>>")).unwrap_or(&"");
                let text = format!("{} {result}", line.replace('`', " ").replace(" = ", " == "));
                let code = Code::scan(&text, language);
                let calls: Vec<usize> =
                    (0..code.len()).filter(|&at| self.functions.contains(code.text(at))).skip(1).collect();
                for (start, end) in [0].iter().chain(&calls).zip(calls.iter().chain([&code.len()])) {
                    self.statement(&code, *start..*end, &mut Variables::new());
                }
            }
        }
        self.add_text(&mut input, &mut output);
    }

    fn add_text(&mut self, input: &mut Vec<Literal>, output: &mut Vec<Literal>) {
        let (inputs, outputs) = (std::mem::take(input), std::mem::take(output));
        if !inputs.is_empty() && !outputs.is_empty() {
            self.add(Form::Text, String::new(), inputs, vec![outputs.join("\n")]);
        }
    }
}

impl Value {
    fn all(&self) -> Vec<Literal> {
        self.call.iter().flat_map(|(_, inputs)| inputs).chain(&self.literals).cloned().collect()
    }
}

fn is_check(word: &str) -> bool {
    ["assert", "Assert", "expect", "EXPECT", "ASSERT", "XCT", "toBe", "toEqual", "should"]
        .iter()
        .any(|start| word.starts_with(start))
}

/// Where a statement ends, or the first block inside it begins, so that no token is in two statements.
fn statement_end(code: &Code<'_>, start: usize) -> usize {
    let is_header =
        matches!(code.text(start), "if" | "for" | "while" | "else" | "func" | "fn" | "class" | "mod");
    let mut depth = 0_usize;
    for at in start..code.len() {
        let follows_header =
            || matches!(code.text(at.wrapping_sub(1)), ")" | "=>" | "->" | "||") || (is_header && depth == 0);
        match code.kind(at) {
            _ if depth == 0 && at > start && code.starts_line(at) && !code.continues(at) => return at,
            Some(TokenKind::Open) if code.is(at, "{") && (at == start || follows_header()) => return at,
            Some(TokenKind::Open) => depth += 1,
            Some(TokenKind::Close) if depth == 0 => return at,
            Some(TokenKind::Close) => depth -= 1,
            _ if depth == 0 && code.is(at, ";") => return at,
            _ => {}
        }
    }
    code.len()
}
