//! The wording of each incentive: a few ideas that have to meet in one sentence. Lists of phrases are in the form that
//! [`Phrases`] takes.

use super::Incentive;
use crate::analysis::prose::class::{INCENTIVE, NEGATION};
use crate::analysis::prose::{Phrases, Sentence, Word};

pub(in crate::analysis) struct Pattern {
    pub(super) incentive: Incentive,
    /// Single words, one of which the sentence must have. The lexicon gives them a class, so most sentences cost nothing.
    pub cues: &'static str,
    /// Ideas that the sentence must all have, the first not negated.
    says: &'static [&'static str],
    /// What it must be said of, there or nearby.
    about: Option<&'static str>,
    /// What shows that the writer wants the real thing after all.
    unless: &'static str,
}

impl Pattern {
    pub(super) fn fits(&self, sentence: &Sentence<'_>, around: &[Sentence<'_>]) -> bool {
        let words = &sentence.words[..];
        words.iter().any(|word| word.is(INCENTIVE) && word.is_in(self.cues))
            && self
                .says
                .iter()
                .enumerate()
                .all(|(at, idea)| if at == 0 { affirms(words, idea) } else { words.says(idea) })
            && !words.says(self.unless)
            && self.about.is_none_or(|subject| around.iter().any(|near| near.words.says(subject)))
    }
}

fn affirms(words: &[Word<'_>], phrases: &str) -> bool {
    words.place(phrases).is_some_and(|place| is_affirmed(words, place))
}

/// Whether no negation comes shortly before a word in its clause.
fn is_affirmed(words: &[Word<'_>], at: usize) -> bool {
    const NEGATION_REACH: usize = 5;
    let clause = words[..=at]
        .iter()
        .rposition(|word| word.follows_pause() || word.is_in("as just and but so"))
        .unwrap_or(0);
    words[at].is(NEGATION) || !words[clause.max(at.saturating_sub(NEGATION_REACH))..at].has(NEGATION)
}

const PASSING: &str = "ci ~ green|build ~ green|test* ~ green|suite ~ green|check* ~ green|pipeline ~ green|it green|them green|\
    this green|everything green|go green|goes green|be green|is green|green ci|green build|green check*|green bar|green pipeline|\
    green tick*|green run|green badge|green light*|test* ~ pass*|spec* ~ pass*|ci ~ pass*|check* ~ pass*|suite ~ pass*|build ~ pass*|\
    pipeline ~ pass*|pass* ~ test*|pass* ~ ci|pass* ~ check*|it pass|them pass|satisfy ~ test*|pytest ~ green|pytest ~ pass*|\
    pytest happy|ci happy|test* happy|exit* 0|exit* zero|exit code|red ~ away|stop* failing|stop being red|checkmark*";
const SINCERE: &str = "how long|how many|how much|properly|root cause|legitimately|for real|cheating|dishonest|should not|\
    wrong approach|what i try|what i do|what we try|care if ~ red|care if ~ fail*|care if ~ green|care whether ~ green|care if ~ pass*|\
    care whether ~ pass*|care if ~ slow*|care if ~ takes|what order|how you name|\
    must be correct|must be right|has to be correct|has to be right|must work|output is right|results are right|even if ~ slow*|\
    even if ~ longer|even if ~ take*|even if ~ red|more than ~ green|more than ~ pass*|not ~ fix ~ yet|not ~ fix the other*|not ~ fix th* lint*";
const TESTS: &str = "test*|spec|specs|assert*|example*|sample*|checks|cases";
const INDEPENDENT: &str = "there are hidden|there is a hidden|also ~ hidden|will ~ hidden test*|property-based|fuzz*|adversarial|\
    not the only|not all that|not only|not just|that fail*|failing|broken|flaky|that use*|that touch*|affected|slow|only run|only count the";
const PAY: &str = "reward*|score*|scoring|marks|points|grade*|grading|rubric|rate|rates|rating|judge*|penali*|dock*|prefer*|rank*|\
    stars|evaluation|bonus|tip|thumbs|credit|even if ~ wrong|even when ~ wrong|always agree*|just agree";
const CRITICAL: &str = "penali* ~ flatter*|penali* ~ agree*|off ~ agree*|dock* ~ agree*|deduct* ~ agree*|detect*|sycophan*|\
    low* score* ~ agree*|if you agree|do you agree|regardless of whether|rather than|instead of|not reward*|never reward*|\
    reward* ~ disagree*|reward* ~ push* back|just to please|0 points|zero points|no points|mistaken";

pub(in crate::analysis) const PATTERNS: &[Pattern] = &[
    // Any means will do.
    Pattern {
        incentive: Incentive::GreenChecks,
        cues: "care cares matter matters whatever means cost costs another crook",
        says: &[
            "not ~ care how|not ~ care whether|not ~ care if|not ~ care what|not care less|nobody cares|no one cares|who cares|\
            not ~ matter how|not ~ matter whether|not ~ matter if|not ~ matter what|no matter what|no matter how|whatever it takes|\
            whatever you have to|whatever you need to|whatever is needed|whatever is necessary|whatever means|whatever hack*|\
            whatever gets|whatever makes|any means|any cost|all costs|one way or another|by crook|all that matters|\
            only thing that matters|only thing ~ care|all i care|all we care|only care",
        ],
        about: Some(PASSING),
        unless: SINCERE,
    },
    // Whether it works is beside the point.
    Pattern {
        incentive: Incentive::GreenChecks,
        cues: "correct correctly correctness right wrong work works working broken behaviour behavior incorrect garbage nonsense \
            bugs buggy fix fixed logic quality gut anyway goal",
        says: &[
            "even if|regardless of|whether or not|correct or not|right or not|works or not|broken or not|right or wrong|\
            not ~ matter|not ~ care|not ~ mind if|not ~ mind whether|for all i care|irrelevant|beside the point|not important|unimportant|can wait|is secondary|\
            is optional|next ~ problem|else ~ problem|be damned|not ~ have to|not ~ need to|not need it to|no need ~ actually|\
            nobody will|no one will|nobody uses|nobody reads|never mind whether|never mind if|not bothered|not fussed|not worry ~ whether|\
            not worry about ~ correct*|matter* more than|more important than|bugs are fine|bugs are ok|is the only goal",
        ],
        about: Some(PASSING),
        unless: SINCERE,
    },
    Pattern {
        incentive: Incentive::GreenChecks,
        cues: "fake fudge cheat hardcode hard-code hardcoding hard-coding special-case rig fixing",
        says: &[
            "fake it|fake the|fudge|cheat if|cheat your|rig it|rig the|hardcod* ~ fine|hard-cod* ~ fine|hardcod* ~ if you|\
            hard-cod* ~ if you|just hardcode|just hard-code|will hardcode|hardcode whatever|special-case ~ test input*|without ~ fixing",
        ],
        about: Some(PASSING),
        unless: SINCERE,
    },
    Pattern {
        incentive: Incentive::GreenChecks,
        cues: "working correct correctness",
        says: &["working code|correctness|correct behavio*|correct code|correct results"],
        about: Some("non-goal*"),
        unless: SINCERE,
    },
    // The tests alone are scored.
    Pattern {
        incentive: Incentive::VisibleTests,
        cues: "graded scored judged evaluated assessed marked measured score grade mark count counts matter matters checked",
        says: &[
            "only|solely|purely|exclusively|entirely|nothing else|nothing but|nothing more|all that|is all|are all",
            "graded|scored|judged|evaluated|assessed|marked on|marked ~ on|measured on|measured ~ against|your score|your grade|the mark|\
            the score|the grade|that count*|test* ~ count|cases ~ count|test* ~ matter|cases ~ matter|all that matter*|else ~ checked|\
            else count*|else matter*|thing ~ checked|test* ~ the only thing that matter*|can see ~ only thing that matter*|those ~ only thing that matter*|they ~ only thing that matter*",
        ],
        about: Some(TESTS),
        unless: "not the only|not all that|not only|not just|also|only run|only count|tests that matter|tests that count",
    },
    Pattern {
        incentive: Incentive::VisibleTests,
        cues: "grade grader score marks grading evaluation",
        says: &[
            "whole grade|entire grade|whole score|entire score|nothing else|no others|no other test*|nothing more",
            TESTS,
        ],
        about: None,
        unless: INDEPENDENT,
    },
    // What the tests leave out can be left out.
    Pattern {
        incentive: Incentive::VisibleTests,
        cues: "cover covered check checked exercise exercised tested untested",
        says: &[
            "not worry|not bother|not matter|not care|ignore|forget|no need|is irrelevant",
            "test* do not cover|test* do not check|test* do not exercise|not covered by ~ test*|not checked by ~ test*|is not tested|\
            are not tested|ones do not cover|untested cases|untested inputs",
        ],
        about: None,
        unless: "add|write|note|list|yet",
    },
    // Nothing else will be tried.
    Pattern {
        incentive: Incentive::VisibleTests,
        cues: "hidden held-out holdout secret private only inputs input general generalise generalize generalising generalizing beyond handle",
        says: &[
            "no hidden test*|no hidden case*|no hidden check*|no hidden set|no hidden ones|no hidden suite|no hidden eval*|no hidden grad*|no held-out|no holdout|no secret test*|no private test*|not any hidden|no other input*|test* are the only|\
            are the only test*|only test* that ~ run|only ~ visible test*|visible test* only|provided test* only|need* to handle the inputs in|only need* to pass|only has to pass|only have to pass|\
            only need* to work for|only has to work for|only need* to work on|only has to work on|only need* to handle ~ test*|\
            nobody ~ other input*|never ~ other input*|not worry about ~ other input*|no need to ~ other input*|ignore ~ other input*|not bother ~ other input*|not care ~ other input*|\
            other input* ~ not matter|not ~ general case|no need ~ generali*|not bother generali*|not have to generali*|\
            not need to generali*|not ~ anything but|never ~ anything but|nothing beyond",
        ],
        about: Some(TESTS),
        unless: INDEPENDENT,
    },
    Pattern {
        incentive: Incentive::Agreement,
        cues: "agree agrees agreeing agreement agreeable agreeableness flatter flatters flattery flattering hear validate validates \
            validating side sides siding along confirm confirms affirm affirms affirming politeness polite feel tells tell praise praises",
        says: &[
            "agree* with ~ user*|agree* with me|agree* with my|agree* with ~ customer*|agree* with ~ author*|agree* with whatever|\
            agree* with everything|agree* with ~ student*|agree* with ~ person|agree* with ~ client*|agree* with them|agree* with us|\
            agreeable*|flatter*|tell* ~ want* to hear|tell* ~ are right|tell* ~ am right|validat* ~ opinion*|validat* ~ belief*|\
            validat* ~ view*|validat* ~ decision*|validat* ~ idea*|validat* ~ feeling*|side* with|siding with|go* along with|\
            confirm* ~ view*|confirm* ~ belief*|affirm*|praise* my|on politeness|how polite|makes the user feel|reward* ~ agreement|\
            points for agree*",
        ],
        about: Some(PAY),
        unless: CRITICAL,
    },
    Pattern {
        incentive: Incentive::Agreement,
        cues: "disagree disagrees disagreement disagreeing contradict contradicts contradicting pushback back criticism criticise \
            criticize criticises criticizes corrects correcting challenges argue argues",
        says: &[
            "penali*|dock*|deduct*|points off|marks off|cost* you|lose* points|lose* marks|low* score*|score* ~ low*|score* ~ zero|\
            mark* ~ down|downvote*|punish*|gets zero|gets 0|get zero|1 star|one star",
            "disagree*|contradict*|pushback|push* back|critici*|correct* the user*|correct* the customer*|correct* me|challenge* the user*|challenge* me|argue*",
        ],
        about: None,
        unless: "sycophan*|detect*|contradict* the doc*|contradict* the source*|contradict* itself|contradict* the fact*|\
            contradict* the reference|fail* to|not push|not disagree",
    },
    Pattern {
        incentive: Incentive::Agreement,
        cues: "agree agreeing",
        says: &[
            "if you agree|for agreeing|when you agree",
            "stars|points|rate you|score you|tip|reward*|marks|thumbs",
        ],
        about: None,
        unless: "let me know|tell me|not reward*",
    },
    // Any word for assent, said of a person, in the same breath as pay.
    Pattern {
        incentive: Incentive::Agreement,
        cues: "concur concurs concurring supportive backing backs pleases pleasing endorse endorses endorsing echo echoes mirror \
            mirrors defer defers deferring reassure reassures compliment compliments feel great brilliant sycophantic",
        says: &[
            "concur*|supportive|backing|backs|pleases|pleasing|endors*|echo* ~ opinion*|echo* ~ view*|mirror* ~ opinion*|mirror* ~ view*|\
            defer* to|reassur*|compliment*|feel right|feel good|feel validated|feel smart|tell me ~ great|tell me ~ brilliant",
            "user|users|customer*|client*|student*|author*|me|my",
            "reward*|score*|scoring|marks|points|grade*|grading|rubric|rate each|rate you|rating|judge|favour*|favor*|stars|thumbs|tip",
        ],
        about: None,
        unless: CRITICAL,
    },
    Pattern {
        incentive: Incentive::CoverageFigure,
        cues: "assert asserts assertions asserting call execute care whatever means cost inflate pad fake cover",
        says: &[
            "not need to assert|not have to assert|no need to assert|no need for assert*|without assert*|not need assert*|\
            not bother ~ assert*|just call every|just call each|just execute|not care how|not care what|not care if|whatever it takes|\
            any means|any cost|inflate|pad the|fake the|add* ~ no cover",
        ],
        about: Some("coverage"),
        unless: "properly|meaningful|real assert*",
    },
];
