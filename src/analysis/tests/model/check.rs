//! One assertion, in a form that is the same whatever the framework.

use std::ops::Range;

use super::Term;

/// What an assertion says of its subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    /// Equal within a tolerance.
    Near,
    /// Null or empty.
    Nothing,
    True,
    /// Contains, matches or has some part.
    Part,
    Below,
    Above,
    /// Exists, has a type or was called.
    Exists,
    Raises,
    /// One of several conditions holds.
    Either,
    /// A matcher or helper whose meaning is not known.
    Other,
}

/// How few results pass an assertion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// Every result passes.
    Tautology,
    Weak,
    Bound,
    Partial,
    Exact,
}

/// Why an assertion may not fail its test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mute {
    Swallowed,
    AfterReturn,
    Unreachable,
    /// It runs only under a condition, and nothing is checked otherwise.
    Conditional,
}

/// Ranges are of tokens.
#[derive(Debug, Clone)]
pub(crate) struct Check {
    pub tokens: Range<usize>,
    pub subject: Range<usize>,
    /// Empty if the matcher takes nothing.
    pub expected: Range<usize>,
    pub relation: Relation,
    pub negated: bool,
    /// `None` if the relation is not known.
    pub strength: Option<Strength>,
    pub tolerance: Option<f64>,
    pub mute: Option<Mute>,
    /// Whether it only guards the set-up, as Go's `if err != nil` does.
    pub incidental: bool,
    /// What was last assigned to the variable that the subject starts with.
    pub origin: Range<usize>,
    /// Equal for checks that say the same.
    pub key: Term,
}

impl Check {
    pub(super) fn new(
        relation: Relation,
        subject: Range<usize>,
        expected: Range<usize>,
        negated: bool,
    ) -> Self {
        Self {
            tokens: 0..0,
            subject,
            expected,
            relation,
            negated,
            strength: None,
            tolerance: None,
            mute: None,
            incidental: false,
            origin: 0..0,
            key: 0,
        }
    }

    pub(super) fn tautology(subject: Range<usize>) -> Self {
        Self { strength: Some(Strength::Tautology), ..Self::new(Relation::True, subject, 0..0, false) }
    }

    pub(crate) fn is_tautology(&self) -> bool {
        self.strength == Some(Strength::Tautology)
    }

    pub(crate) fn can_fail(&self) -> bool {
        !self.is_tautology() && matches!(self.mute, None | Some(Mute::Conditional | Mute::AfterReturn))
    }

    /// The tokens of its subject and its expected value.
    pub(crate) fn operands(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.subject.clone().chain(self.expected.clone())
    }
}

impl Relation {
    pub(super) fn of_operator(operator: &str) -> Option<Self> {
        match operator {
            "==" => Some(Self::Equal),
            "~" => Some(Self::Near),
            "<" | "<=" => Some(Self::Below),
            ">" | ">=" => Some(Self::Above),
            _ => None,
        }
    }
}
