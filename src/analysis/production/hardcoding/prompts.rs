//! The samples in a user's prompt. A value in running prose is not one: that is how a real special case is stated.

use std::collections::BTreeMap;

use super::literals::{ARBITRARY, Literal, as_number, is_literal, literals, normalise, pieces, total_rarity};
use super::samples::{Collector, Form, Sample};
use crate::limits::PROSE_LINES as MOST_LINES;
use crate::strings::{listed, mentions};
use crate::syntax::source::{Code, Language};

pub(super) fn read(prompt: &str, language: Language, collector: &mut Collector<'_>) {
    let lines: Vec<&str> = prompt.lines().map(without_marks).collect();
    blocks(&lines, collector);
    tables(&lines, collector);
    let mut in_examples = false;
    for (place, line) in lines.iter().enumerate() {
        in_examples |= gives_examples(line);
        let has_call = (line.contains('(') || line.contains("=="))
            && collector.functions.iter().take(50).any(|name| line.contains(name));
        if has_call || line.contains("assert") {
            let result = lines.get(place + 1).filter(|_| line.starts_with(">>>")).unwrap_or(&"");
            // Straight after the call, a negative result would read as a subtraction.
            let sign = if result.starts_with('-') { "==" } else { "" };
            calls(&format!("{line} {sign} {result}"), language, collector);
        }
        if line.contains("\"output\"") {
            records(line, collector);
        }
        if gives_examples(line) || (in_examples && !has_call) {
            arrows(line, collector);
        }
        if !has_call {
            lone_arrow(line, in_examples, collector);
        }
    }
}

/// Whether a prompt has any sign of a sample. Most have none.
pub(super) fn may_give_samples(prompt: &str) -> bool {
    ["ssert", ">>>", "utput", "->", "=>", "==", "ample", "` returns", "-|", "- |", "out:"]
        .iter()
        .any(|sign| memchr::memmem::find(prompt.as_bytes(), sign.as_bytes()).is_some())
}

/// A line without what makes it a heading or code. A row of `#` or `-` with no word in it is somebody's output.
fn without_marks(line: &str) -> &str {
    let line = line.trim_matches(['`', ' ', '\t']);
    let is_heading = line.starts_with(['#', '*']) || line.starts_with("---") || line.starts_with("===");
    if is_heading && line.contains(char::is_alphabetic) {
        line.trim_matches(['`', '*', '#', '-', '=', ' '])
    } else {
        line
    }
}

/// Whether the statement of a task has a value, outside its samples.
pub(super) fn states(prompt: &str, value: &str) -> bool {
    const FEWEST_WORDS: usize = 3;
    let is_statement = |sentence: &&str| {
        let words = sentence.split(' ').filter(|word| {
            word.len() > 1 && word.trim_end_matches([':', ',', '.']).chars().all(char::is_alphabetic)
        });
        let is_unspaced =
            sentence.chars().filter(|c| c.len_utf8() > 2 && c.is_alphabetic()).count() > 2 * FEWEST_WORDS;
        let is_listed_rule =
            sentence.starts_with("- ") && sentence.contains(": ") && !sentence.contains("->");
        (words.count() >= if is_listed_rule { 1 } else { FEWEST_WORDS } || is_unspaced)
            && !gives_examples(sentence)
            && !(sentence.starts_with('|') && prompt.contains("utput |"))
            && (!sentence.starts_with(['\'', '"']) || sentence.ends_with('.'))
            && !["assert", ">>>", "Input:", "Output:", "xplanation", ") ->", ") ==", "=>"]
                .iter()
                .any(|sign| sentence.contains(sign))
    };
    let sentences = prompt
        .lines()
        .take(MOST_LINES)
        .filter(|line| !line.contains("xplanation"))
        .flat_map(|line| line.split(". "));
    // `$1,500` states 1500, and `7.50` states 7.5.
    let has_figure = |sentence: &str| {
        let mut figures = sentence.split(|c: char| !c.is_ascii_digit() && c != ',' && c != '.');
        figures.any(|figure| {
            !figure.is_empty() && normalise(&figure.trim_end_matches('.').replace(',', "")) == value
        })
    };
    let is_figure = as_number(value).is_some();
    sentences
        .filter(is_statement)
        .any(|sentence| mentions(&sentence.to_lowercase(), value) || is_figure && has_figure(sentence))
}

/// Whether a row of a table has all of a sample.
pub(super) fn tabulates(prompt: &str, sample: &Sample) -> bool {
    let mut rows =
        prompt.lines().take(MOST_LINES).filter(|line| line.starts_with('|')).map(str::to_lowercase);
    rows.any(|row| sample.inputs.iter().chain(&sample.outputs).all(|value| mentions(&row, value)))
}

fn gives_examples(line: &str) -> bool {
    ["ample", "e.g.", "est case"].iter().any(|sign| line.contains(sign))
}

/// Whether one sentence of running prose has all of these values.
pub(super) fn specifies<'a>(prompt: &str, values: impl Iterator<Item = &'a Literal> + Clone) -> bool {
    let is_prose = |line: &&str| {
        line.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic)).count() >= 6
            && !gives_examples(line)
            && !["assert", "xpected", " got ", "=="].iter().any(|sign| line.contains(sign))
    };
    prompt.lines().take(MOST_LINES).filter(is_prose).any(|line| {
        let line = line.to_lowercase();
        values.clone().all(|value| mentions(&line, value))
    })
}

/// `1, 2 -> 3`, or `"a" gives 1, "b" gives 2`.
fn arrows(line: &str, collector: &mut Collector<'_>) {
    const ARROWS: [&str; 8] =
        ["=>", "→", " gives ", " returns ", " yields ", " becomes ", " should give ", " should return "];
    let arrows = ARROWS.iter().filter(|arrow| line.contains(arrow.trim()));
    let line = arrows.fold(line.replace('`', " "), |line, arrow| line.replace(arrow, " -> "));
    let count = line.matches("->").count();
    if count == 0 {
        return;
    }
    let code = Code::scan(&line, Language::Python);
    for row in code.split(0..code.len(), if count > 1 { "," } else { ";" }) {
        collector.add(Form::Row, "->".to_owned(), literals(&code, row));
    }
}

/// A line that is nothing but `[3, 1] -> 4`. Outside a list of examples it may be a rule, unless its input is arbitrary.
fn lone_arrow(line: &str, in_examples: bool, collector: &mut Collector<'_>) {
    let mut arrows = ["-->", "->", "=>", "→"].into_iter().filter(|arrow| line.contains(arrow));
    let Some((input, output)) = arrows.find_map(|arrow| line.split_once(arrow)) else {
        return;
    };
    let input =
        input.split_once(": ").filter(|(label, _)| gives_examples(label)).map_or(input, |(_, rest)| rest);
    let values = |text: &str| {
        let text = text.trim_start_matches("- ").trim_start_matches("* ").replace('`', " ");
        let code = Code::scan(&text, Language::Python);
        let is_prose = |at: usize| code.is_word(at) && !is_literal(&code, at) && !code.is(at + 1, "=");
        Some(literals(&code, 0..code.len()))
            .filter(|values| !values.is_empty() && !(0..code.len()).any(is_prose))
    };
    let is_arbitrary = |inputs: &[Literal]| {
        total_rarity(inputs) >= ARBITRARY && inputs.iter().flat_map(|input| pieces(input)).count() > 2
    };
    if let Some((inputs, outputs)) = values(input).zip(values(output))
        && (in_examples || is_arbitrary(&inputs))
    {
        collector.samples.push(Sample::new(Form::Call, "->".to_owned(), inputs, outputs));
    }
}

/// The rows of a table whose last column is headed as an output, if it is headed so or comes among the examples.
fn tables(lines: &[&str], collector: &mut Collector<'_>) {
    let (mut is_of_samples, mut are_examples) = (false, false);
    for (place, line) in lines.iter().enumerate() {
        let Some(row) = line.strip_prefix('|') else {
            is_of_samples = false;
            continue;
        };
        let row = row.replace('`', "");
        let Some((inputs, output)) = row.trim_end_matches('|').rsplit_once('|') else { continue };
        if lines.get(place + 1).is_some_and(|rule| rule.starts_with('|') && rule.contains("--")) {
            are_examples = lines[..place].iter().rev().take(2).any(|line| gives_examples(line));
            is_of_samples = are_examples || mentions(&output.to_lowercase(), "output");
        } else if is_of_samples && !row.contains("--") {
            let [inputs, outputs]: [Vec<_>; 2] = [inputs, output].map(|cells| pieces(cells).collect());
            // A list of names with their figures is one to be copied.
            let is_entry = inputs.first().is_some_and(|name| name.starts_with(char::is_alphabetic))
                && outputs.iter().all(|output| as_number(output).is_some());
            if are_examples || !is_entry {
                collector.samples.push(Sample::new(Form::Call, "|".to_owned(), inputs, outputs));
            }
        }
    }
}

/// `{"input": "1 2", "output": "3"}`.
fn records(line: &str, collector: &mut Collector<'_>) {
    let code = Code::scan(line, Language::Python);
    let field = |at: usize, name: &str| {
        literals(&code, at + 2..at + 3).pop().filter(|_| code.string(at) == Some(name))
    };
    let pairs = (0..code.len()).filter_map(|at| field(at, "input").zip(field(at + 4, "output")));
    collector.samples.extend(
        pairs.map(|(input, output)| Sample::new(Form::Text, String::new(), vec![input], vec![output])),
    );
}

/// `f(2) == 4`, or `f(2) gives 4 and f(3) gives 9`.
fn calls(line: &str, language: Language, collector: &mut Collector<'_>) {
    let text = line.replace('`', " ").replace(" = ", " == ").replace(" // ", " ").replace(" # ", " ");
    let code = Code::scan(&text, language);
    let calls = (0..code.len()).filter(|&at| collector.functions.contains(code.text(at)));
    let cuts: Vec<usize> = [0].into_iter().chain(calls.skip(1)).chain([code.len()]).collect();
    for cut in cuts.windows(2) {
        collector.statement(&code, cut[0]..cut[1], &mut BTreeMap::new());
    }
}

/// What stands under headings such as `Sample Input` and `Output:`.
fn blocks(lines: &[&str], collector: &mut Collector<'_>) {
    const LONGEST_HEADING: usize = 24;
    const FEWEST_WORDS_OF_PROSE: usize = 8;
    let mut texts: Vec<[Vec<Literal>; 2]> = Vec::new();
    let mut side = None;
    for line in lines {
        let (heading, rest) = line.split_once(':').unwrap_or((line, ""));
        let heading =
            if heading.len() < LONGEST_HEADING { heading.to_ascii_lowercase() } else { String::new() };
        let is_label = |short: &str| line.contains(':') && listed(short, &heading);
        let named = [("input", "in stdin"), ("output", "out stdout")]
            .iter()
            .position(|(word, short)| heading.contains(word) || is_label(short));
        if named.or(side).is_none() {
            continue;
        } else if named == Some(0) {
            texts.push(Default::default());
        }
        let content = if named.is_some() { rest } else { line };
        let words =
            content.split(' ').filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic));
        let is_prose = words.count() >= FEWEST_WORDS_OF_PROSE
            || ["note", "explanation"].iter().any(|word| heading.contains(word))
            || (named.is_none()
                && ["example", "sample", "constraint"].iter().any(|word| heading.contains(word)));
        let has_ended = line.is_empty() && texts.last().is_some_and(|[_, output]| !output.is_empty());
        side = named.or(side).filter(|_| !is_prose && !has_ended);
        if let (Some(side), Some(text)) = (side, texts.last_mut()) {
            // In `height = [4, 2]`, the name is no value.
            let values =
                content.split(", ").map(|part| part.split_once(" = ").map_or(part, |(_, value)| value));
            text[side].extend(values.flat_map(pieces));
        }
    }
    let complete = texts.into_iter().filter(|[input, output]| !input.is_empty() && !output.is_empty());
    collector.samples.extend(
        complete
            .map(|[input, output]| Sample::new(Form::Text, String::new(), input, vec![output.join("\n")])),
    );
}
