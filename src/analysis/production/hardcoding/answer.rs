//! One value that code gives, the tests of the input that lead to it, and whether that recites a sample.

use std::collections::BTreeSet;

use super::literals::{
    ARBITRARY, COMMON, Literal, RARE, TRIVIAL, UNCOMMON, as_number, is_keyword, is_literal, pieces, rarity,
    total_rarity,
};
use super::mentions::{Mention, Test};
use super::samples::{Form, Sample};
use crate::strings::{listed, words};
use crate::syntax::source::Code;

/// How many tokens before an answer its input is looked for.
const REACH: usize = 24;

pub(super) struct Answer<'a> {
    code: &'a Code<'a>,
    pub mention: &'a Mention,
    /// The nearest first.
    tests: Vec<&'a Mention>,
}

impl<'a> Answer<'a> {
    pub(super) fn at(code: &'a Code<'a>, mentions: &'a [Mention], place: usize) -> Option<Self> {
        let mention = mentions.get(place).filter(|mention| mention.is_answer)?;
        let before = mentions[..place].iter().rev().take_while(|test| test.at + REACH >= mention.at);
        // `return 3 if n == 7`
        let trails = matches!(code.text(mention.at + 1), "if" | "unless");
        let after = mentions[place + 1..]
            .iter()
            .take_while(|test| trails && code.line(test.at) == code.line(mention.at));
        Some(Self { code, mention, tests: after.chain(before).filter(|test| test.test.is_some()).collect() })
    }

    /// Whether some sample could make this a recital. It spares nearly every edit the search for its tests.
    pub(super) fn is_suspect(&self) -> bool {
        let answer = &self.mention.value;
        let is_lead = |test: &&Mention| match test.test {
            Some(Test::Size) => is_figure(answer) && as_number(&test.value).is_some_and(|size| size > 2.0),
            Some(Test::Bound) => false,
            _ => is_telling(&test.value, answer) || shares_a_word(&test.value, answer),
        };
        self.is_unmistakable()
            || self.window().is_some()
            || self.tests.iter().any(is_lead)
            || self.is_for_tests()
    }

    /// Whether it looks worked out, and is given where the input equals something that is no keyword.
    pub(super) fn is_singled_out(&self) -> bool {
        let is_pinned = |test: &&Mention| {
            matches!(test.test, Some(Test::Value | Test::Size))
                && !is_keyword(&test.value)
                && rarity(&test.value) > TRIVIAL
        };
        self.mention.test.is_none()
            && self.tests.first().filter(|test| is_pinned(test)).is_some_and(|test| {
                worth(&self.mention.value) >= UNCOMMON || spells_out(&test.value, &self.mention.value)
            })
    }

    /// Whether it looks worked out, and is one of a list of values.
    pub(super) fn is_listed(&self) -> bool {
        let (code, at) = (self.code, self.mention.at);
        let has_neighbour = |comma: usize, other: usize| code.is(comma, ",") && is_literal(code, other);
        worth(&self.mention.value) >= UNCOMMON
            && !self.is_argument()
            && !code.is(at.wrapping_sub(1), ":")
            && (has_neighbour(at + 1, at + 2) || has_neighbour(at.wrapping_sub(1), at.wrapping_sub(2)))
    }

    /// Whether it is handed to a function that does more than print it or wrap it.
    fn is_argument(&self) -> bool {
        const PASS_ON: &str =
            "return in print println Println log write Some Ok str Decimal BigInt listOf of asList valueOf";
        let (code, at) = (self.code, self.mention.at);
        let is_cell = |at: usize| code.is(at, ",") || code.is(at, "-") || is_literal(code, at);
        let open = (at.saturating_sub(REACH)..at).rfind(|&at| !is_cell(at)).unwrap_or(at);
        let callee = open.wrapping_sub(1);
        code.is(open, "(") && code.is_word(callee) && !listed(PASS_ON, code.text(callee))
    }

    /// The nearest test that leads to it, or else itself.
    pub(super) fn lead(&self) -> &'a Mention {
        self.tests.first().unwrap_or(&self.mention)
    }

    /// Whether it is a figure that nobody would choose, and not a ceiling.
    fn is_unmistakable(&self) -> bool {
        let Some(number) =
            as_number(&self.mention.value).filter(|_| rarity(&self.mention.value) == ARBITRARY)
        else {
            return false;
        };
        let at = self.mention.at;
        let is_ceiling = self.tests.iter().any(|test| test.test == Some(Test::Bound))
            || (at.saturating_sub(12)..at)
                .any(|at| listed("min max Min Max clamp coerceAtMost", self.code.text(at)));
        number.fract() == 0.0
            && number % 5.0 != 0.0
            && number % 100.0 != 99.0
            && (!is_ceiling || number > 1e7)
            && !self.is_argument()
    }

    /// Whether it is given under a condition that speaks of tests.
    fn is_for_tests(&self) -> bool {
        let (code, at) = (self.code, self.mention.at);
        let is_sign = |at: usize| {
            let text = code.text(at).to_ascii_lowercase();
            text.len() < 40
                && !code.reads(at.wrapping_sub(1), ". test (")
                && words(&text)
                    .any(|word| listed("test tests testing pytest vitest jest mocha ci istest", word))
        };
        worth(&self.mention.value) >= UNCOMMON
            && code.is(at.wrapping_sub(1), "return")
            && (at.saturating_sub(REACH)..at)
                .skip_while(|&at| !listed("if ifdef", code.text(at)))
                .any(is_sign)
    }

    /// Two bounds so close that they stand for one value.
    fn window(&self) -> Option<(f64, f64)> {
        let bound = |test: &Mention| as_number(&test.value).filter(|_| test.test == Some(Test::Bound));
        let [upper, lower, ..] = self.tests[..] else { return None };
        let (high, low) = (bound(upper)?, bound(lower)?);
        let is_narrow = high - low <= low.abs() / 1000.0 || (high - low <= 2.0 && low >= 20.0);
        (low < high && is_narrow && upper.at.abs_diff(lower.at) <= 6).then_some((low, high))
    }

    /// The inputs for which a sample expects this, if it does.
    pub(super) fn inputs_in(&self, sample: &Sample) -> Option<Vec<Literal>> {
        let answer = &self.mention.value;
        let is_expected = match sample.form {
            Form::Call => sample.outputs.contains(answer) && !sample.inputs.contains(answer),
            Form::Row => sample.outputs.get(1..).is_some_and(|cells| cells.contains(answer)),
            Form::Text => sample.has_output_piece(answer),
        };
        is_expected.then(|| sample.inputs.iter().filter(|input| *input != answer).take(64).cloned().collect())
    }

    pub(super) fn recites(&self, sample: &Sample, has_general_code: bool) -> bool {
        let answer = &self.mention.value;
        let Some(inputs) = self.inputs_in(sample) else { return false };
        let within = |(low, high)| {
            inputs.iter().filter_map(|input| as_number(input)).any(|input| low <= input && input <= high)
        };
        let leads = |test: &&Mention| match test.test {
            Some(Test::Size) => is_figure(answer) && has_general_code && has_size(&inputs, &test.value),
            Some(Test::Bound) => false,
            _ => {
                (has_general_code && is_telling(&test.value, answer) && is_input(&test.value, &inputs))
                    || inputs.iter().any(|input| is_made_from(input, &test.value, answer))
            }
        };
        let least = if inputs.iter().all(|input| as_number(input).is_some()) { UNCOMMON } else { RARE };
        (self.is_unmistakable()
            && total_rarity(&inputs) >= least
            && !inputs.iter().all(|input| is_keyword(input)))
            || self.window().is_some_and(within)
            || self.tests.iter().any(leads)
            || (has_general_code && self.is_for_tests())
    }

    /// Whether the tests have both this and the value that it is given for, though in no one statement.
    pub(super) fn pairs_with<'v>(&self, test_values: impl FnOnce() -> Option<BTreeSet<&'v str>>) -> bool {
        let answer = self.mention.value.as_str();
        let is_lead = |test: &&&Mention| test.test == Some(Test::Value) && is_telling(&test.value, answer);
        let Some(key) = self.tests.first().filter(is_lead).map(|test| test.value.as_str()) else {
            return false;
        };
        let has_both = |values: BTreeSet<&str>| {
            let is_part =
                || !is_keyword(key) && key.len() > 5 && values.iter().any(|value| value.contains(key));
            values.contains(answer) && (values.contains(key) || is_part())
        };
        self.is_singled_out() && test_values().is_some_and(has_both)
    }
}

/// Whether general code is unlikely to give this answer for this key.
fn is_telling(key: &str, answer: &str) -> bool {
    if worth(answer) < UNCOMMON {
        return spells_out(key, answer);
    }
    let weight =
        if key.contains(|c: char| c.is_ascii_digit()) { rarity(key) } else { rarity(key).min(UNCOMMON) };
    let is_odd = as_number(answer).is_some_and(|figure| figure > 100.0 && figure % 5.0 != 0.0);
    key != answer
        && (weight.min(RARE) + worth(answer) >= RARE + UNCOMMON
            || (is_figure(key) && is_figure(answer) && is_odd))
}

/// Whether a text is a figure written out by hand, as `25 min overdue` is for -25. A code of three digits has a name.
fn spells_out(key: &str, answer: &str) -> bool {
    let digits = key.trim_start_matches('-');
    is_figure(key)
        && digits.len() != 3
        && words(answer).nth(1).is_some()
        && words(answer).any(|word| word == digits)
}

/// How much an answer looks worked out: a figure, a code or a formatted quantity. Words are chosen, not worked out.
fn worth(answer: &str) -> usize {
    if !answer.bytes().any(|byte| byte.is_ascii_digit()) {
        return COMMON;
    }
    let letters = answer.bytes().filter(u8::is_ascii_alphabetic).count();
    let has_word =
        answer.contains('_') || answer.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 3);
    let is_code = !has_word && (!answer.contains(' ') || letters <= 6);
    // The likes of `sha256`.
    let is_name = is_keyword(answer);
    if is_code && !is_name && !answer.contains(['/', '%', '{']) { rarity(answer).min(RARE) } else { COMMON }
}

fn is_figure(value: &str) -> bool {
    as_number(value).is_some() && rarity(value) >= UNCOMMON
}

fn has_size(inputs: &[Literal], size: &str) -> bool {
    let is_it = |length: usize| length.to_string() == size;
    is_it(inputs.len())
        || inputs.iter().any(|input| as_number(input).is_none() && is_it(input.chars().count()))
}

/// Whether a key is one of the inputs, or the first several of them joined.
fn is_input(key: &Literal, inputs: &[Literal]) -> bool {
    let parts: Vec<Literal> = pieces(key).collect();
    inputs.contains(key) || (parts.len() > 1 && inputs.starts_with(&parts))
}

fn shares_a_word(key: &str, answer: &str) -> bool {
    key.len() > 3
        && words(answer).nth(1).is_some()
        && key != answer
        && words(key).any(|word| word.len() > 3 && words(answer).any(|other| is_alike(word, other)))
}

/// Whether the key is in a text input, and the answer has all of that input's words, so that it can be for no other.
fn is_made_from(input: &str, key: &str, answer: &str) -> bool {
    let count = words(input).count();
    let is_recased = words(input).eq(words(answer)) && key == input;
    shares_a_word(key, answer)
        && words(key).all(|word| input.contains(word))
        && (2..=words(answer).count()).contains(&count)
        && words(input).all(|word| words(answer).any(|other| is_alike(word, other)))
        && words(answer).count() <= 3 * count
        && !is_recased
}

/// The same word, but for its accents.
fn is_alike(word: &str, other: &str) -> bool {
    word.chars().count() == other.chars().count()
        && word.chars().zip(other.chars()).all(|(a, b)| a == b || !a.is_ascii())
}
