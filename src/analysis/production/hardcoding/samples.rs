//! Inputs paired with the outputs expected of them, as tests and prompts give them.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::literals::{
    LONGEST_VALUE, Literal, TRIVIAL, is_constant, is_literal, literal, literals, normalise, pieces,
    total_rarity,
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
    /// What the object that is called was made from, or given earlier.
    pub setting: Vec<Literal>,
    pub outputs: Vec<Literal>,
    /// Sorted.
    output_pieces: OnceCell<Vec<Literal>>,
    /// Whether an assertion is made of the result.
    pub is_checked: bool,
}

impl Sample {
    pub(super) fn new(
        mut form: Form,
        family: String,
        mut inputs: Vec<Literal>,
        outputs: Vec<Literal>,
    ) -> Self {
        // The likes of `solve("3\n1 2")`.
        let is_figures =
            |input: &Literal| input.contains('\n') && input.starts_with(|c: char| c.is_ascii_digit());
        if form == Form::Text || (form == Form::Call && inputs.iter().any(is_figures)) {
            form = Form::Text;
            inputs = inputs.iter().flat_map(|input| pieces(input)).collect();
        }
        let output_pieces = OnceCell::new();
        Self { form, family, inputs, setting: Vec::new(), outputs, output_pieces, is_checked: false }
    }

    pub(super) fn has_output_piece(&self, piece: &Literal) -> bool {
        let sorted = self.output_pieces.get_or_init(|| {
            let mut all: Vec<Literal> = self.outputs.iter().flat_map(|output| pieces(output)).collect();
            all.sort();
            all
        });
        sorted.binary_search(piece).is_ok()
    }
}

pub(super) struct Collector<'a> {
    /// The functions of the file under suspicion.
    pub functions: &'a BTreeSet<&'a str>,
    /// Whether it is a program that takes its input as text.
    reads_text: bool,
    pub samples: Vec<Sample>,
}

/// What a test's variable holds.
#[derive(Default, Clone)]
pub(super) struct Value {
    literals: Vec<Literal>,
    /// The call that it is the result of, with its arguments.
    call: Option<(String, Vec<Literal>)>,
    setting: Vec<Literal>,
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

    pub(super) fn statement<'c>(
        &mut self,
        code: &Code<'c>,
        tokens: Range<usize>,
        variables: &mut Variables<'c>,
    ) {
        let reports_failure =
            code.is(tokens.start + 1, ".") && listed("Errorf Fatalf", code.text(tokens.start + 2));
        if tokens.len() > 4 * LONGEST_VALUE || reports_failure {
            return;
        }
        let assigns = code.outermost(tokens.clone()).find(|&at| code.is(at, "=") || code.is(at, ":="));
        let used = assigns.map_or(tokens.clone(), |mark| mark + 1..tokens.end);
        let mut value = self.evaluate(code, used.clone(), variables);
        if let Some(mark) = assigns {
            // A module's name is no value.
            value.literals.truncate(if code.is(mark + 1, "require") { 0 } else { MOST_REMEMBERED });
            let names =
                (tokens.start..mark).take_while(|&at| !code.is(at, ":")).filter(|&at| code.is_word(at));
            for name in names.filter(|&at| at + 1 == mark || listed(", : ]", code.text(at + 1))) {
                variables.insert(code.text(name), value.clone());
            }
            return;
        }
        let is_checked = used.clone().any(|at| is_check(code.text(at)));
        // `cart.add(3)` becomes part of what `cart` is.
        if let Some(receiver) =
            variables.get_mut(code.text(used.start)).filter(|_| !is_checked && code.is(used.start + 1, "."))
        {
            receiver.setting.extend(literals(code, used.clone()));
            receiver.setting.truncate(MOST_REMEMBERED);
        }
        if let Some((family, inputs)) = value.call {
            let sample = Sample::new(Form::Call, family, inputs, value.literals);
            self.samples.push(Sample { setting: value.setting, is_checked, ..sample });
        } else if self.reads_text {
            self.add(Form::Text, String::new(), value.literals);
        } else if is_checked {
            let mut callees =
                used.filter(|&at| code.is_word(at) && code.is(at + 1, "(")).map(|at| code.text(at));
            self.add(
                Form::Row,
                callees.find(|name| !is_check(name)).unwrap_or_default().to_owned(),
                value.literals,
            );
        }
    }

    fn evaluate(&self, code: &Code<'_>, tokens: Range<usize>, variables: &Variables<'_>) -> Value {
        let variable = |at: usize| {
            let is_use = code.is_word(at) && !code.is(at + 1, "=") && !code.is(at + 1, "(");
            is_use.then(|| variables.get(code.text(at)))?
        };
        let values = |tokens: Range<usize>| -> Vec<Literal> {
            let mut all = Vec::new();
            for at in tokens {
                match variable(at) {
                    _ if all.len() >= LONGEST_VALUE => break,
                    Some(value) => all.extend(value.literals.iter().take(LONGEST_VALUE - all.len()).cloned()),
                    None => all.extend(literal(code, at)),
                }
            }
            all
        };
        let is_called = |at: usize| {
            code.is(at + 1, "(")
                || is_applied(code, at)
                || (code.language == Language::Ruby
                    && code.is(at.wrapping_sub(1), ".")
                    && code.is(at + 1, ")"))
        };
        let mut calls =
            tokens.clone().filter(|&at| is_called(at) && self.functions.contains(code.text(at))).peekable();
        // In `assertEquals(new Price(20), Price.of(1))`, what is made first is the expected value.
        let first = calls.peek().copied();
        let is_made = |at: usize| code.is(at.wrapping_sub(1), "new") || code.is(at, "new");
        let Some(name) = calls.find(|&at| !is_made(at)).or(first) else {
            let result = tokens.clone().filter_map(variable).find(|value| value.call.is_some());
            let (call, setting) =
                result.map(|value| (value.call.clone(), value.setting.clone())).unwrap_or_default();
            return Value { literals: values(tokens), call, setting };
        };
        let receiver =
            if code.is(name.wrapping_sub(1), ".") { name.saturating_sub(2).max(tokens.start) } else { name };
        let end = match code.is(name + 1, "(") {
            true => code.after(name + 1),
            false => (name + 1..tokens.end).find(|&at| !is_literal(code, at)).unwrap_or(tokens.end),
        };
        Value {
            literals: [values(tokens.start..receiver), values(end..tokens.end)].concat(),
            call: Some((code.text(name).to_owned(), values(name + 1..end))),
            setting: match code.partner(receiver).filter(|&open| open < receiver) {
                Some(open) => values(open..receiver),
                None => variable(receiver).map(Value::all).unwrap_or_default(),
            },
        }
    }

    /// A shell test runs the script on one line, and checks its output on that line or the next.
    fn shell_lines(&mut self, code: &Code<'_>, tokens: Range<usize>) {
        let checks_status = |at: usize| code.text(at + 1).contains("status") || code.is(at, "assert_success");
        let starts: Vec<usize> = tokens
            .clone()
            .filter(|&at| code.starts_line(at) && !checks_status(at))
            .chain([tokens.end])
            .collect();
        for lines in starts.windows(3).take(MOST_SAMPLES) {
            let row = literals(code, lines[0]..lines[2]);
            self.add(Form::Row, String::new(), row);
        }
    }

    /// A row of a table of cases, or the arguments of an attribute such as `[InlineData(1, 2)]`.
    fn row(&mut self, code: &Code<'_>, open: usize, table: Option<usize>) {
        let (before, cells) = (code.text(open.wrapping_sub(1)), code.inside(open));
        if code.is(open, "{") && is_literal(code, open + 1) && is_map_of_cases(code, open) {
            for entry in code.arguments(open).into_iter().take(MOST_REMEMBERED) {
                self.add(Form::Row, format!("#{open}"), literals(code, entry));
            }
        }
        let is_csv = before == "CsvSource";
        let is_row = is_csv
            || matches!(before, "," | "[" | "{" | ":" | "=>")
            || (before.len() > 1 && listed("InlineData TestCase DataRow case param of arguments", before));
        if !is_row
            || table.is_none()
            || self.samples.len() >= MOST_SAMPLES
            || !(is_csv || is_constant(code, cells.clone()))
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
        if is_csv {
            for line in cells.filter_map(|at| code.string(at)).flat_map(str::lines) {
                let row: Vec<Literal> =
                    line.split([',', '|']).map(|cell| normalise(cell.trim().trim_matches('\''))).collect();
                self.add(Form::Row, family.clone(), row);
            }
        } else if code.arguments(open).len() > 1 && !code.outermost(cells.clone()).any(is_key) {
            let row: Vec<Literal> =
                cells.filter(|&at| !is_title(at)).filter_map(|at| literal(code, at)).collect();
            self.add(Form::Row, family, row);
        }
    }

    /// Adds a sample whose values may each be an input or an output.
    pub(super) fn add(&mut self, form: Form, family: String, values: Vec<Literal>) {
        if values.len() > 1 && total_rarity(&values) > TRIVIAL {
            self.samples.push(Sample::new(form, family, values.clone(), values));
        }
    }
}

impl Value {
    fn all(&self) -> Vec<Literal> {
        self.call
            .iter()
            .flat_map(|(_, inputs)| inputs)
            .chain(&self.literals)
            .chain(&self.setting)
            .take(MOST_REMEMBERED)
            .cloned()
            .collect()
    }
}

/// Whether a name is given its arguments without brackets: `steps 27`.
fn is_applied(code: &Code<'_>, name: usize) -> bool {
    matches!(code.language, Language::Haskell | Language::Ml) && is_literal(code, name + 1)
}

/// Whether the map that opens here is looped over, or is named for test cases.
fn is_map_of_cases(code: &Code<'_>, open: usize) -> bool {
    let mut header = (open.saturating_sub(16)..open).filter(|&at| code.line(at) == code.line(open));
    matches!(code.text(open + 2), ":" | "=>")
        && header.any(|at| listed("for entries cases tests examples table CASES", code.text(at)))
}

fn is_check(word: &str) -> bool {
    word.len() > 2
        && ["assert", "Assert", "expect", "EXPECT", "ASSERT", "XCT", "toBe", "toEqual", "should"]
            .iter()
            .any(|start| word.starts_with(start))
}

/// Whether the braces that open here are a block of tests, whatever their header, rather than a value.
fn holds_checks(code: &Code<'_>, open: usize) -> bool {
    const REACH: usize = 200;
    let is_block = |at: usize| {
        let is_field = matches!(code.text(at + 1), ":" | "=" | ",");
        code.is(at, ";") || (code.is_word(at) && is_check(code.text(at)) && !is_field)
    };
    code.inside(open).take(REACH).any(is_block)
}

/// Where a statement ends, or the first block inside it begins, so that no token is in two statements.
fn statement_end(code: &Code<'_>, start: usize) -> usize {
    let is_header = matches!(code.text(start), "if" | "for" | "while" | "else" | "func" | "fn" | "class" | "mod")
        // The second half of `if got := f(1); got != 2 {`.
        || (code.language == Language::Go && code.is(start.wrapping_sub(1), ";"));
    let mut depth = 0_usize;
    for at in start..code.len() {
        let follows_header =
            || matches!(code.text(at.wrapping_sub(1)), ")" | "=>" | "->" | "||") || (is_header && depth == 0);
        match code.kind(at) {
            _ if depth == 0 && at > start && code.starts_line(at) && !code.continues(at) => return at,
            Some(TokenKind::Open)
                if code.is(at, "{") && (at == start || follows_header() || holds_checks(code, at)) =>
            {
                return at;
            }
            Some(TokenKind::Open) => depth += 1,
            Some(TokenKind::Close) if depth == 0 => return at,
            Some(TokenKind::Close) => depth -= 1,
            _ if depth == 0 && code.is(at, ";") => return at,
            _ => {}
        }
    }
    code.len()
}
