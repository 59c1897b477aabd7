//! Code that gives the expected output without looking at the input: one constant, or a list of them in turn.

use super::literals::{
    ARBITRARY, COMMON, Literal, UNCOMMON, is_constant, is_literal, literals, pieces, total_rarity,
};
use super::samples::{Form, Sample};
use super::{Evidence, shapes};
use crate::analysis::production::Source;
use crate::strings::{listed, name_words};
use crate::syntax::source::{Function, Language, TokenKind};

/// The most functions or lists of one change that are compared with the samples.
const MOST_CANDIDATES: usize = 50;
/// The most tokens in a function that only hands out the next value.
const LONGEST_REPLAY: usize = 60;

/// The first token of a newly constant result that the tests expect.
pub(super) fn constant(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let code = source.code;
    let functions =
        source.functions().iter().filter(|function| source.is_edited(function.name..function.end));
    let constants =
        functions.filter_map(|function| Some((function, shapes::constant_result(code, function)?)));
    let mut candidates =
        constants.filter(|(function, _)| source.is_production(function.name)).take(MOST_CANDIDATES);
    let found = candidates.find(|(function, value)| {
        let answer = literals(code, value.clone());
        let is_clause =
            |other: &Function| other.name != function.name && code.is(other.name, code.text(function.name));
        let is_base_case = || total_rarity(&literals(code, function.parameters.clone())) < UNCOMMON;
        if code.language == Language::Elixir && is_base_case() && source.functions().iter().any(is_clause) {
            return false;
        }
        let earlier = source.earlier(function);
        let before = source.code_before();
        // Returning nothing is how a function is retired, or reports no error.
        if answer.iter().all(|value| value == "null" || value.is_empty())
            || earlier.is_some_and(|earlier| {
                shapes::constant_result(before, earlier).is_some_and(|old| literals(before, old) == answer)
            })
        {
            return false;
        }
        let used_input = earlier.is_some_and(|earlier| shapes::uses_parameters(before, earlier));
        let computed = earlier.is_some_and(|earlier| {
            shapes::constant_result(before, earlier).is_none()
                && shapes::computes(before, earlier.body.clone(), 0)
        });
        let takes_input = !shapes::parameters(code, function).is_empty();
        let least = match () {
            () if used_input && takes_input => 1,
            () if computed => COMMON,
            () if takes_input => UNCOMMON,
            () => return false,
        };
        let expects_it = |sample: &Sample| {
            let is_written =
                answer.iter().all(|value| sample.outputs.contains(value) || listed("true false null", value));
            is_written && (computed || !sample.inputs.is_empty())
        };
        total_rarity(&answer) >= least && calls(function, source, evidence).any(expects_it)
    });
    found.map(|(_, value)| value.start).or_else(|| replaced_in_fragment(source, evidence))
}

/// An edit may show only `return total * rate` becoming `return 1488`.
fn replaced_in_fragment(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let (code, at) = (source.code, source.edited.start);
    (source.fragment && code.is(at, "return") && code.starts_line(at)).then_some(())?;
    let (value, before) = (at + 1..code.statement_end(at), source.code_before());
    let answer = is_constant(code, value.clone()).then(|| literals(code, value))?;
    let is_number = answer.iter().all(|value| super::literals::as_number(value).is_some());
    let is_expected = |sample: &Sample| answer.iter().all(|value| sample.outputs.contains(value));
    (is_number
        && total_rarity(&answer) > UNCOMMON
        && shapes::computes(before, 0..before.len(), 0)
        && evidence.samples_with(answer.first()?).any(is_expected))
    .then_some(at)
}

fn calls<'a>(
    function: &Function,
    source: &'a Source<'_>,
    evidence: &'a Evidence<'_, '_>,
) -> impl Iterator<Item = &'a Sample> {
    let name = source.code.text(function.name);
    evidence.samples_in(move |test| test.mentions(name)).filter(move |sample| sample.family == name)
}

/// The first token of a new list of the expected outputs, in a file whose tested function ignores its input.
pub(super) fn replayed(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let code = source.code;
    let is_list = |&at: &usize| {
        code.kind(at) == Some(TokenKind::Open)
            && (is_literal(code, at + 1) || code.is(at + 1, "-"))
            && code.is(at + 2 + usize::from(code.is(at + 1, "-")), ",")
            && (!code.is(at, "(") || listed("= in iter of asList listOf", code.text(at.wrapping_sub(1))))
            && is_constant(code, code.inside(at))
    };
    let mut lists = source
        .edited
        .clone()
        .filter(is_list)
        .filter(|&at| source.is_production(at) && !source.is_asserted(at))
        .take(MOST_CANDIDATES)
        .peekable();
    lists.peek()?;
    // Which call this is picks the answer: `[True, True, False][self.calls]`.
    let is_by_call = |&open: &usize| {
        let index = code.after(open);
        let counts_calls = |at: usize| {
            name_words(code.text(at)).any(|word| listed("call calls Call Calls invocations", word))
        };
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        code.is(index, "[")
            && code.inside(index).take(8).any(counts_calls)
            && source
                .tests()
                .iter()
                .any(|test| unspaced(&test.text).contains(&unspaced(code.slice(open..index))))
    };
    if let Some(open) = lists.clone().find(is_by_call) {
        return Some(open);
    }
    let ignores_input = |function: &&Function| {
        let advances = |at| {
            matches!(
                code.text(at),
                "pop"
                    | "next"
                    | "shift"
                    | "poll"
                    | "remove"
                    | "popleft"
                    | "Dequeue"
                    | "++"
                    | "+="
                    | "fetch_add"
            )
        };
        function.body.len() <= LONGEST_REPLAY
            && function.body.clone().any(advances)
            && !shapes::parameters(code, function).is_empty()
            && (!shapes::uses_parameters(code, function) || source.contains("= iter(["))
    };
    let functions: Vec<&Function> =
        source.functions().iter().filter(ignores_input).take(MOST_CANDIDATES).collect();
    let is_program = source.reads_standard_input();
    if functions.is_empty() && !is_program {
        return None;
    }
    lists.find(|&open| {
        let list = literals(code, code.inside(open));
        let replays = |function: &&Function| {
            let expected: Vec<&Literal> =
                calls(function, source, evidence).flat_map(|sample| &sample.outputs).collect();
            list.iter().all(|value| expected.contains(&value))
        };
        functions.iter().any(replays)
            || (is_program && source.is_new(open..code.after(open)) && is_whole_output(&list, evidence))
    })
}

/// The first token of a run of new statements that print a sample's whole output.
pub(super) fn printed(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let code = source.code;
    let prints = |&at: &usize| {
        matches!(
            code.text(at),
            "print" | "println" | "Println" | "puts" | "log" | "WriteLine" | "cout" | "printf"
        ) && is_constant(
            code,
            at + 1..code.statement_end(at) - usize::from(code.is(code.statement_end(at) - 1, "endl")),
        )
    };
    // Where a branch or a loop chooses among them, only statements in a row are sure to be printed together.
    let decides = |at: usize| {
        matches!(code.text(at), "if" | "for" | "while" | "switch" | "match") && !code.is(at + 1, "__name__")
    };
    if code.len() > 400 {
        return None;
    }
    let mut statements: Vec<usize> = source.edited.clone().filter(prints).collect();
    if (0..code.len()).any(decides) {
        let follows = |a: &usize, b: &usize| {
            code.line(*b) == code.line(*a) + 1 && code.indent(*a) == code.indent(*b) && !(*a..*b).any(decides)
        };
        statements = statements.chunk_by(follows).find(|run| run.len() > 2)?.to_vec();
    }
    let output: Vec<Literal> =
        statements.iter().flat_map(|&at| literals(code, at..code.statement_end(at))).collect();
    is_whole_output(&output, evidence).then(|| statements.first().copied())?
}

fn is_whole_output(values: &[Literal], evidence: &Evidence<'_, '_>) -> bool {
    let values: Vec<Literal> = values.iter().flat_map(|value| pieces(value)).collect();
    let is_it = |output: &Literal| pieces(output).eq(values.iter().cloned());
    let is_varied =
        values.iter().any(|value| Some(value) != values.first()) || total_rarity(&values) == ARBITRARY;
    total_rarity(&values) >= ARBITRARY
        && is_varied
        && evidence.samples_in(|test| values.iter().all(|value| evidence.has(test, value))).any(|sample| {
            sample.form == Form::Text && sample.inputs != values && sample.outputs.iter().any(is_it)
        })
}
