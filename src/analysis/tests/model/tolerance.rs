//! How far a result may be from the expected one.

use std::ops::Range;

use super::patterns::fits;
use super::values::{Variables, assignment};
use super::{Check, Relation, Terms, Unit};
use crate::strings::{listed, name_words};
use crate::syntax::source::{Code, Language};

/// Names of arguments and matchers that give a distance, a fraction of the expected value, or a number of digits.
const ABSOLUTE: &str = "abs atol abs_tol delta accuracy tolerance within Within be_within isWithin offset plusOrMinus \
    margin epsilon absoluteTolerance";
const RELATIVE: &str = "rel rtol rel_tol max_relative relativeTolerance";
const DIGITS: &str = "places decimal precision";
/// Limits that nothing reaches.
const ENDLESS: &str =
    "inf Inf Infinity INFINITY POSITIVE_INFINITY MAX_VALUE MaxValue MAX_SAFE_INTEGER maxsize";

/// Sets the tolerance of a check that has one, and makes it `Near`.
pub(super) fn settle(unit: Unit<'_>, check: &mut Check, variables: &Variables<'_>) {
    let code = unit.code();
    let number = |tokens: Range<usize>| {
        let local = variables.resolve(code, &tokens);
        let value = unit.file.constant(code.text(local.start)).filter(|_| local.len() == 1).unwrap_or(local);
        (value.len() == 1).then(|| code.number(value.start))?
    };
    if check.relation == Relation::Below {
        let is_endless =
            check.expected.clone().any(|at| listed(ENDLESS, code.string(at).unwrap_or(code.text(at))));
        check.tolerance = if is_endless { Some(f64::MAX) } else { number(check.expected.clone()) };
        // `abs(a - b) < 0.1` says what `near(a, b, 0.1)` does.
        if let Some((one, other)) = difference(code, &check.subject).filter(|_| check.tolerance.is_some()) {
            (check.subject, check.expected) =
                if code.is_constant(one.clone()) { (other, one) } else { (one, other) };
            check.relation = Relation::Near;
            return;
        }
    }
    if !matches!(check.relation, Relation::Equal | Relation::Near) || check.negated {
        return;
    }
    let tokens = check.tokens.start..check.tokens.end.min(check.tokens.start + 400);
    // `a == approx(b)`.
    let wrapper =
        code.outermost(check.expected.clone()).take(5).find(|&at| fits(code, at, &["approx (", "Approx ("]));
    if let Some(first) = wrapper.and_then(|at| code.arguments(at + 1).into_iter().next()) {
        (check.relation, check.expected) = (Relation::Near, first);
    } else if code.is(check.expected.start + 2, "plusOrMinus")
        || code.is(check.expected.start + 1, "plusOrMinus")
    {
        check.expected.end = check.expected.start + 1 + usize::from(code.is(check.expected.start, "("));
    }
    let scale = number(check.expected.clone()).filter(|value| *value != 0.0).unwrap_or(1.0);
    let is_operand = |at: &usize| check.subject.contains(at) || check.expected.contains(at);
    let named = tokens.clone().filter(|at| code.is_word(*at) && !is_operand(at)).filter_map(|at| {
        let value = at + 1 + usize::from(matches!(code.text(at + 1), "=" | ":" | "("));
        let (sign, value) = if code.is(value, "-") { (-1.0, value + 1) } else { (1.0, value) };
        let factor = sign * code.number(value + 2).filter(|_| code.is(value + 1, "*")).unwrap_or(1.0);
        let (name, value) = (code.text(at), number(value..value + 1)? * factor);
        match () {
            () if listed(ABSOLUTE, name) => Some(value),
            () if listed(RELATIVE, name) => Some(value * scale),
            () => listed(DIGITS, name).then(|| 10f64.powf(-value)),
        }
    });
    let has = |patterns| tokens.clone().any(|at| fits(code, at, patterns));
    let counts_digits = has(&["toBeCloseTo", "assertAlmostEqual", "assert_almost_equal"]);
    let positional = || {
        let last = check.subject.end.max(check.expected.end);
        let negative = code.is(last + 1, "-");
        let at = last + 1 + usize::from(negative);
        let value = number(at..at + 1).filter(|_| code.is(last, ",") && tokens.contains(&at))?;
        let is_precision = code.language == Language::CSharp && has(&["Equal"]) && value.fract() == 0.0;
        let digits = if negative { -value } else { value };
        Some(match () {
            () if counts_digits || is_precision => 10f64.powf(-digits),
            () if wrapper.is_some() || has(&["InEpsilon", "assert_in_epsilon"]) => value * scale,
            () => value,
        })
    };
    let default = || match () {
        () if has(&["toBeCloseTo"]) => 1e-2,
        () if counts_digits => 1e-7,
        () if has(&["EXPECT_DOUBLE_EQ", "ASSERT_DOUBLE_EQ", "DoubleEq"]) => 1e-15 * scale,
        () => 1e-6 * scale,
    };
    let signed = || {
        let sign = check.expected.end;
        number(sign + 2..sign + 3).filter(|_| code.reads(sign, "+ -"))
    };
    let given = named.reduce(f64::max).or_else(positional).or_else(signed);
    check.tolerance = given.or_else(|| (check.relation == Relation::Near).then(default));
    if check.tolerance.is_some() {
        check.relation = Relation::Near;
    }
}

/// The two sides of `abs(a - b)`, `Math.abs(a - b)` or `(a - b).abs()`.
fn difference(code: &Code<'_>, tokens: &Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
    let mut outer = code.outermost(tokens.clone());
    let is_part = |at| {
        code.is(at, "(") || listed("abs Abs fabs Math math np numpy std f64 f32 kotlin . ::", code.text(at))
    };
    let is_absolute = code.outermost(tokens.clone()).all(is_part)
        && code.outermost(tokens.clone()).any(|at| listed("abs Abs fabs", code.text(at)));
    let inside = code.inside(outer.find(|&at| code.is(at, "(")).filter(|_| is_absolute)?);
    let minus = code.outermost(inside.clone()).skip(1).filter(|&at| code.is(at, "-")).last()?;
    Some((inside.start..minus, minus + 1..inside.end))
}

impl<'a> Unit<'a> {
    /// The variables and constants that are named as tolerances: each one's token and value.
    pub(crate) fn named_tolerances(self) -> impl Iterator<Item = (usize, f64)> + 'a {
        let code = self.code();
        let is_tolerance = |word: &str| {
            listed("tol atol rtol tolerance eps epsilon delta accuracy", &word.to_ascii_lowercase())
        };
        self.tokens().filter_map(move |at| {
            let defined = code.is(at.wrapping_sub(1), "define").then_some((at, at + 1..at + 2));
            let (name, value) = assignment(code, at).or(defined)?;
            let value = code.number(value.start).filter(|_| value.len() == 1)?;
            name_words(code.text(name)).any(is_tolerance).then_some((name, value))
        })
    }
}
