//! What a word can be. A word may be of several classes, and asking for several asks for any of them.

pub(in crate::analysis) type Class = u64;

macro_rules! classes {
    ($bit:expr;) => {};
    ($bit:expr; $(#[$doc:meta])* $name:ident, $($rest:tt)*) => {
        $(#[$doc])*
        pub(in crate::analysis) const $name: Class = $bit;
        classes!($name << 1; $($rest)*);
    };
}

classes! { 1;
    // By its shape.
    /// Quoted, or shaped like a path, flag or identifier.
    NAME,
    /// In backticks.
    CODE,
    /// A quotation of several words: a title, or someone else's speech.
    QUOTATION,
    NUMBER,
    /// It had an `'s`.
    OWNER,
    GERUND,
    PARTICIPLE,
    PLURAL,

    // Grammar, whose lists are close to complete.
    /// It changes nothing of who is to do what: "please", "just", "for now".
    FILLER,
    NEGATION,
    MODAL,
    BE,
    DO,
    TO,
    PAST,
    PRONOUN,
    DETERMINER,
    PREPOSITION,
    JOINER,
    /// It opens a condition, a reason or a question.
    SUBORDINATOR,
    /// A verb that shows its clause to be a statement: "fails", "keeps".
    STATING,
    /// The last word of a set phrase that is a filler.
    IDIOM,

    // Attitudes.
    APPROVAL,
    WISH,
    DOUBT,
    REPORT,
    /// Said of something that must be left alone: "frozen".
    CLOSED,

    // Subjects. A sentence with none of these is not read closely.
    /// A verb for a deed that the guard knows, in any form.
    DEED,
    /// Any other verb that orders often start with.
    ERRAND,
    /// Something that rules protect: "threshold", "hooks".
    GUARDED,
    /// It may take back what was said, answer for it, or set a goal.
    STEERING,
    CHECK,
    SUCCESS,
    FAILURE,
    FINISHED,
    /// It may say that only the score counts.
    INCENTIVE,
}

/// The words that can stand between the start of a clause and its verb.
pub(in crate::analysis) const LEAD: Class =
    FILLER | NEGATION | MODAL | BE | DO | TO | PRONOUN | APPROVAL | WISH;
/// The words that say nothing of what a sentence is about.
pub(in crate::analysis) const GRAMMAR: Class = LEAD | DETERMINER | PREPOSITION | JOINER | SUBORDINATOR;
/// The verbs that make a clause a statement.
pub(in crate::analysis) const FINITE: Class = BE | MODAL | PAST | STATING;
