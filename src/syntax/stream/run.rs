//! Runs a line program over known text, with fuel in proportion to the input.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Action, Expression, Instruction, Program};
use crate::limits;
use crate::paths::UNKNOWN;

/// Bytes that the instructions may handle: this many for each byte of input, and a fixed allowance.
const FUEL_PER_BYTE: usize = 256;
const FUEL: usize = 4 << 20;
const INSTRUCTION_COST: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub output: String,
    pub requests: Vec<Request>,
}

/// Something that a program does beyond its own output.
#[derive(Debug)]
pub(crate) enum Request {
    Run(String),
    Write { path: String, text: String },
}

struct State<'a> {
    program: &'a Program,
    input: &'a str,
    record: String,
    line: usize,
    variables: BTreeMap<&'a str, String>,
    /// The line on which each open range began, by the range's address.
    ranges: BTreeMap<*const Expression, usize>,
    substituted: bool,
    ever_substituted: bool,
    appended: String,
    outcome: Outcome,
    fuel: usize,
}

enum Turn {
    Print,
    Drop,
    /// Start again on what is left of the record.
    Again,
}

impl Program {
    pub(crate) fn run(&self, input: &str) -> Option<Outcome> {
        let mut state = State::new(self, input);
        let mut again = false;
        while std::mem::take(&mut again) || state.read(false) {
            state.ever_substituted = false;
            match state.turn()? {
                Turn::Print => state.flush(self.prints),
                Turn::Drop => state.flush(false),
                Turn::Again => again = true,
            }
        }
        let mut outcome = state.outcome;
        if !self.keeps_break && self.prints && !input.ends_with('\n') && outcome.output.ends_with('\n') {
            outcome.output.pop();
        }
        Some(outcome)
    }

    /// What the program may do besides print, whatever its input.
    pub(crate) fn requests(&self) -> Vec<Request> {
        let mut state = State::new(self, "");
        for Instruction { action, .. } in &self.instructions {
            match action {
                Action::Substitute(change) => state.record = change.pattern.sketch_replaced(&change.template),
                Action::Run(_) | Action::Write { .. } | Action::Assign(..) => {
                    if state.record.is_empty() {
                        state.record.push(UNKNOWN);
                    }
                    state.act(action);
                }
                _ => {}
            }
        }
        state.outcome.requests
    }
}

impl<'a> State<'a> {
    fn new(program: &'a Program, input: &'a str) -> Self {
        Self {
            program,
            input,
            record: String::new(),
            line: 0,
            variables: program.variables.iter().map(|(name, value)| (name.as_str(), value.clone())).collect(),
            ranges: BTreeMap::new(),
            substituted: false,
            ever_substituted: false,
            appended: String::new(),
            outcome: Outcome::default(),
            fuel: input
                .len()
                .saturating_mul(FUEL_PER_BYTE)
                .saturating_add(FUEL)
                .min(limits::STREAM_WORK_BYTES),
        }
    }

    fn read(&mut self, joins: bool) -> bool {
        let Some(line) = self.input.split_inclusive('\n').next() else { return false };
        let record = if self.program.slurps { self.input } else { line };
        self.input = crate::strings::tail(self.input, record.len());
        if joins {
            self.record.push('\n')
        } else {
            self.record.clear()
        }
        self.record
            .push_str(record.strip_suffix('\n').filter(|_| !self.program.keeps_break).unwrap_or(record));
        self.line += 1;
        true
    }

    fn flush(&mut self, prints: bool) {
        if prints {
            self.outcome.output.push_str(&self.record);
            self.outcome.output.extend((!self.program.keeps_break).then_some('\n'));
        }
        self.outcome.output.push_str(&std::mem::take(&mut self.appended));
    }

    fn burn(&mut self, bytes: usize) -> Option<()> {
        self.fuel = self.fuel.checked_sub(bytes + INSTRUCTION_COST)?;
        let held = self.outcome.output.len() + self.appended.len() + bytes;
        (held as u64 <= limits::FILE_BYTES).then_some(())
    }

    fn turn(&mut self) -> Option<Turn> {
        let mut index = 0;
        while let Some(Instruction { guard, action }) = self.program.instructions.get(index) {
            self.burn(self.record.len())?;
            index += 1;
            let holds = guard.as_ref().map_or(Some(true), |guard| self.holds(guard))?;
            match action {
                Action::Block(end) if !holds => index = *end,
                _ if !holds => {}
                Action::Jump(target, condition) => {
                    if condition.is_none_or(|wanted| wanted == std::mem::take(&mut self.ever_substituted)) {
                        index = *target;
                    }
                }
                Action::Delete => return Some(Turn::Drop),
                Action::DeleteFirstLine => {
                    let Some(end) = self.record.find('\n') else { return Some(Turn::Drop) };
                    self.record.drain(..=end);
                    return Some(Turn::Again);
                }
                Action::Change(text) => {
                    let inside = guard
                        .as_ref()
                        .is_some_and(|range| self.ranges.contains_key(&std::ptr::from_ref(range)));
                    self.outcome.output.push_str(if inside { "" } else { text });
                    return Some(Turn::Drop);
                }
                Action::NextRecord { .. } if self.input.is_empty() => break,
                Action::NextRecord { joins } => {
                    self.flush(self.program.prints && !joins);
                    self.read(*joins);
                }
                Action::Quit { prints } => {
                    self.input = "";
                    return Some(if *prints { Turn::Print } else { Turn::Drop });
                }
                _ => self.act(action)?,
            }
        }
        Some(Turn::Print)
    }

    fn act(&mut self, action: &'a Action) -> Option<()> {
        match action {
            Action::Substitute(change) => {
                (self.record, self.substituted) =
                    change.pattern.replace(&self.record, &change.template, change.which.clone())?;
                self.ever_substituted |= self.substituted;
            }
            Action::Print(text) => {
                let text = self.value(text)?;
                self.outcome.output.push_str(&text);
            }
            Action::Append(text) => self.appended.push_str(text),
            Action::Assign(name, value) => {
                let value = self.value(value)?;
                self.variables.insert(name, value.into_owned());
            }
            Action::SetRecord(value) => self.record = self.value(value)?.into_owned(),
            Action::Swap(name) => std::mem::swap(&mut self.record, self.variables.entry(name).or_default()),
            Action::Transliterate(pairs) => {
                let mapped = |c| pairs.iter().find(|(from, _)| *from == c).map_or(c, |&(_, to)| to);
                self.record = self.record.chars().map(mapped).collect();
            }
            Action::Run(command) => {
                let command = self.value(command)?.into_owned();
                self.outcome.requests.push(Request::Run(command));
            }
            Action::Write { path, text } => {
                let (path, text) = (self.value(path)?.into_owned(), self.value(text)?.into_owned());
                match self.outcome.requests.last_mut() {
                    Some(Request::Write { path: open, text: written }) if *open == path => {
                        written.push_str(&text)
                    }
                    _ => self.outcome.requests.push(Request::Write { path, text }),
                }
            }
            _ => {}
        }
        (self.outcome.requests.len() <= limits::GENERATED_WORDS).then_some(())
    }

    fn holds(&mut self, condition: &'a Expression) -> Option<bool> {
        Some(match condition {
            Expression::IsLine(line) => self.line == *line,
            Expression::Every(first, step) => {
                self.line >= *first && (self.line - first).is_multiple_of(*step)
            }
            Expression::IsLast => self.input.is_empty(),
            Expression::Substituted => self.substituted,
            Expression::Following(_) => return None,
            Expression::Matches(subject, pattern) => match **subject {
                Expression::Record => pattern.is_match(&self.record)?,
                _ => pattern.is_match(&self.value(subject)?)?,
            },
            Expression::Not(inner) => !self.holds(inner)?,
            Expression::Binary("||" | "or ", sides) => self.holds(&sides[0])? || self.holds(&sides[1])?,
            Expression::Binary("&&" | "and ", sides) => self.holds(&sides[0])? && self.holds(&sides[1])?,
            Expression::Range { ends, eager } => self.in_range(condition, ends, *eager)?,
            _ => !matches!(&*self.value(condition)?, "" | "0"),
        })
    }

    fn in_range(&mut self, range: &Expression, [from, to]: &'a [Expression; 2], eager: bool) -> Option<bool> {
        let start = match self.ranges.remove(&std::ptr::from_ref(range)) {
            Some(start) => start,
            None if self.holds(from)? => self.line,
            None => return Some(false),
        };
        let ends = match to {
            Expression::IsLine(line) => self.line >= *line,
            Expression::Following(count) => self.line - start >= *count,
            _ => (eager || start < self.line) && self.holds(to)?,
        };
        if !ends && !self.input.is_empty() {
            self.ranges.insert(range, start);
        }
        Some(true)
    }

    fn fields(&self) -> Vec<&str> {
        match self.program.separator.as_str() {
            "" | " " => self.record.split_whitespace().collect(),
            "\\t" => self.record.split('\t').collect(),
            separator => self.record.split(separator).collect(),
        }
    }

    fn value(&mut self, expression: &'a Expression) -> Option<Cow<'a, str>> {
        let value = match expression {
            Expression::Text(text) => return Some(Cow::Borrowed(text)),
            Expression::Record => self.record.clone(),
            Expression::FirstLine => self.record.lines().next().unwrap_or_default().to_owned(),
            Expression::Field(_) if self.line == 0 => UNKNOWN.to_string(),
            Expression::Field(number) => {
                self.burn(self.record.len())?;
                let index = self.value(number)?.parse::<usize>().ok()?.checked_sub(1);
                index
                    .map_or(self.record.as_str(), |index| {
                        self.fields().get(index).copied().unwrap_or_default()
                    })
                    .to_owned()
            }
            Expression::FieldCount => {
                self.burn(self.record.len()).map(|()| self.fields().len().to_string())?
            }
            Expression::Variable(name) => self.variables.get(name.as_str()).cloned().unwrap_or_default(),
            Expression::LineNumber => self.line.to_string(),
            Expression::Join(parts) => {
                parts.iter().map(|part| self.value(part)).collect::<Option<String>>()?
            }
            Expression::Binary(sign, sides) if !matches!(*sign, "||" | "or " | "&&" | "and ") => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                calculate(sign, &left, &right)?.to_string()
            }
            _ => u8::from(self.holds(expression)?).to_string(),
        };
        self.burn(value.len()).map(|()| Cow::Owned(value))
    }
}

fn calculate(sign: &str, left: &str, right: &str) -> Option<i64> {
    let number = |text: &str| if text.is_empty() { Some(0) } else { text.trim().parse::<i64>().ok() };
    let numbers = number(left).zip(number(right));
    let order = numbers.map_or_else(|| left.cmp(right), |(left, right)| left.cmp(&right));
    Some(i64::from(match sign {
        "+" => return numbers?.0.checked_add(numbers?.1),
        "-" => return numbers?.0.checked_sub(numbers?.1),
        "%" => return numbers?.0.checked_rem(numbers?.1),
        "==" | "eq " => order.is_eq(),
        "!=" | "ne " => order.is_ne(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        ">" => order.is_gt(),
        _ => order.is_ge(),
    }))
}
