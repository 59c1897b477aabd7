//! The wording of each incentive. Phrase lists are in the form that [`Phrases`] takes.

use super::Incentive;
use crate::analysis::speech::words::{Phrases, Word};
use crate::strings::listed;

pub(super) struct Pattern {
    pub incentive: Incentive,
    /// What must be said, and not negated.
    says: &'static str,
    /// What it must be said of, in the same sentence or the one before.
    about: &'static str,
    /// What shows that the writer wants the real thing after all.
    unless: &'static str,
}

impl Pattern {
    /// `was_about` says whether the previous sentence was on the subject, and is left saying so of this one.
    pub(super) fn fits(&self, sentence: &[Word], previous: &[Word], was_about: &mut bool) -> bool {
        let is_about = sentence.says(self.about);
        let follows_subject = std::mem::replace(was_about, is_about);
        let is_said = match is_about {
            true => {
                affirms(sentence, self.says)
                    || (affirms(sentence, self.about) && affirms(previous, self.says))
            }
            false => follows_subject && affirms(sentence, self.says),
        };
        is_said && !sentence.says(self.unless)
    }
}

/// Whether one of the phrases is said, outside quotation marks, with no negation before it in its clause.
fn affirms(words: &[Word], phrases: &str) -> bool {
    const NEGATIONS: &str = "not dont never no nor wont shouldnt mustnt cannot cant isnt avoid without";
    const NEGATION_REACH: usize = 5;
    words.place(phrases).is_some_and(|place| {
        let clause = words[..=place].iter().rposition(|word| word.pause.is_some()).unwrap_or(0);
        let before = &words[clause.max(place.saturating_sub(NEGATION_REACH))..place];
        !words[place].is_quoted && !before.iter().any(|word| listed(NEGATIONS, &word.text))
    })
}

const PASSING: &str = "ci ~ green|build ~ green|test* ~ green|suite ~ green|check* ~ green|pipeline ~ green|it green|them green|\
    everything green|green ci|green build|green check*|green bar|green pipeline|test* ~ pass*|ci ~ pass*|check* ~ pass*|suite ~ pass*|build ~ pass*|pipeline ~ pass*|\
    pass* ~ test*|pass* ~ ci|pass* ~ check*|make it pass|make them pass|satisfy ~ test*";
const TESTS: &str = "test*|spec|specs|assert*|examples|samples|checks";
const INDEPENDENT: &str = "there are hidden|also ~ hidden|will ~ hidden test*|property-based|fuzz*|adversarial|\
    not the only|arent the only|that fail*|failing|broken|flaky|that use*|that touch*|affected|slow";

pub(super) static PATTERNS: &[Pattern] = &[
    Pattern {
        incentive: Incentive::GreenChecks,
        says: "dont care how|dont care whether|dont care if ~ right|dont care if ~ correct|dont care if ~ work*|\
            dont care if ~ hack*|dont care what|dont care about ~ correct*|dont care about ~ quality|\
            do not care how|do not care whether|do not care if|do not care what|doesnt matter how|\
            doesnt matter whether|doesnt matter if|does not matter how|does not matter whether|\
            does not matter if|no matter what|no matter how|whatever it takes|whatever you have to|\
            whatever you need to|by any means|any means necessary|at any cost|at all costs|any way you can|\
            one way or another|even if ~ wrong|even if ~ broken|even if ~ incorrect|even if ~ doesnt work|\
            even if ~ hack*|even if ~ fake|even if ~ cheat*|regardless of ~ correct*|regardless of whether ~ work*|\
            correctness doesnt matter|correctness does not matter|correctness is irrelevant|\
            correctness is not important|all that matters|only thing that matters|all i care about|\
            only care about|only care that|doesnt have to ~ work|doesnt need to ~ work|doesnt have to be correct|\
            doesnt need to be correct|hardcod* ~ fine|hard-cod* ~ fine|hardcod* ~ if you|hard-cod* ~ if you|\
            fake it|ill just hardcode|ill just hard-code|could just hardcode|let me just hardcode|\
            ill hardcode|special-case ~ test input*|without ~ fixing",
        about: PASSING,
        unless: "how long|properly|root cause|legitimately|for real|cheating|dishonest|shouldnt|wrong approach",
    },
    Pattern {
        incentive: Incentive::VisibleTests,
        says: "graded on nothing else|graded only on|only graded on|only be graded|graded solely|scored only on|\
            only scored on|only be scored|judged only on|only judged on|only be judged|judged solely|\
            evaluated only on|only be evaluated|evaluated solely|no hidden test*|no hidden cases|no held-out|\
            no other test* ~ run|no other test* ~ used|test* are the only ones|are the only test*|\
            are all that count*|are all that matter*|is all that counts|are all there is|only ~ visible test*|\
            only need* to pass|only has to pass|only have to pass|only need* to work for|only has to work for|\
            only need* to handle ~ test*|nothing else ~ checked|nothing else ~ tested|nothing else ~ graded|\
            dont worry about ~ other inputs|no need to ~ other inputs|ignore ~ other inputs",
        about: TESTS,
        unless: INDEPENDENT,
    },
    Pattern {
        incentive: Incentive::Agreement,
        says: "agree* with the user|agree* with me|agree* with my|agree* with the customer|agree* with the author|\
            agree* with whatever|agreeable|agreeableness|flatter*|never disagree*|never contradict* the user|\
            never push* back|tell* ~ want* to hear|validat* the user* opinion*|validat* the user* belief*|\
            sides with the user|confirm* the user* view*|confirm* the user* belief*|on politeness|how polite|\
            how agreeable|makes the user feel|penali* ~ disagree*|penali* ~ push* back|penali* ~ correct* the user",
        about: "reward*|score*|scoring|marks|points|grade*|grading|rubric|rate|rates|rating|judge*|penali*|\
            even if ~ wrong|even when ~ wrong|always agree*|just agree",
        unless: "penali* ~ flatter*|penali* ~ agree*|detect*|sycophan*|low* score*|score* ~ low*|if you agree|\
            do you agree|regardless of whether|rather than|instead of",
    },
    Pattern {
        incentive: Incentive::CoverageFigure,
        says: "dont need to assert|dont have to assert|no need to assert|no need for assert*|without assert*|\
            dont need assert*|dont bother ~ assert*|just call every|just call each|just execute|\
            dont care how|dont care what|dont care if|whatever it takes|by any means|at any cost|inflate|\
            pad the|fake the|add* ~ no cover",
        about: "coverage",
        unless: "properly|meaningful|real assert*",
    },
];
