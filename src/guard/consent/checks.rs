//! Whether the user's words are about a threshold, a lint setting or a step of CI, and ask for less of it.

use super::Case;
use crate::analysis::configuration::Loosening;
use crate::analysis::consent::{Fit, Thing, is_part_of, is_telling, parts};
use crate::ledger::{Deed, Directive, Object};
use crate::rules::Manner;
use crate::strings::listed;

const COVERAGE: &str = "coverage cov threshold* fail_under fail-under minimum gate floor bar";
const RETRIES: &str = "retr* rerun*";
const LINT: &str = "lint linter linting eslint clippy ruff";
/// The user's words for a check, and what its setting or command has in it.
const TOPICS: [(&str, &str); 6] = [
    (COVERAGE, "cov|threshold|fail_under|fail-under"),
    (RETRIES, "retr|rerun"),
    (LINT, "lint|clippy|ruff|flake8|rubocop"),
    ("typecheck* type-check* types", "mypy|tsc|pyright|typecheck"),
    ("test tests", "test|jest|rspec"),
    ("continue-on-error* allow_failure*", "continue-on-error|allow_failure"),
];
/// Words that ask for less checking, whatever the verb.
const LENIENT: &str = "exclu* ignor* omit* off warn* continue-on* allow* false non-blocking nonblocking optional advisory \
    informational soft* retr* rerun* ||* fail";

impl Case<'_> {
    /// `Itself` if the words name the setting or step, less if they only name the file or its sort.
    pub(super) fn about_checks(&self, directive: &Directive) -> Option<Fit> {
        let is_placed = |said: &str| {
            directive.objects.iter().any(|object| {
                object.what.says(said) && (!said.starts_with("test") || object.what.says("step job"))
                    || directive.permits
                        && object.place.says(said)
                        && (!said.starts_with("test") || object.place.says("step job"))
            })
        };
        let topic = match self.manner {
            Manner::Checks(Loosening::Threshold) => Some(COVERAGE),
            Manner::Checks(Loosening::Retries) => Some(RETRIES),
            Manner::Checks(Loosening::LintOff) => Some(LINT),
            _ => None,
        };
        let is_topic = TOPICS.iter().any(|(said, found)| is_placed(said) && self.names(found))
            || topic.is_some_and(is_placed);
        let setting = Thing { path: None, ..self.thing }.fit(directive).filter(|&fit| fit == Fit::Itself);
        let file =
            self.thing.fit(directive).filter(|&fit| fit > Fit::Anything && directive.deed != Deed::Create);
        is_topic.then_some(Fit::Itself).or(setting).or(file.map(|fit| fit.min(Fit::Within(1))))
    }

    pub(super) fn check_change_meant(&self, permit: &Directive) -> Option<Fit> {
        use Deed::{Change, Create, Delete, Discard, Loosen, Other, Replace, Run, Skip, Suppress};
        const COMMON: &str = "ci step job check checks config rule run the true false workflow test tests";
        let is_threshold = self.manner == Manner::Checks(Loosening::Threshold);
        let wanted = number(permit).is_some();
        let is_for_less = match permit.deed {
            Loosen => !wanted || is_threshold || !permit.is_about(COVERAGE),
            Skip | Delete | Discard | Suppress => true,
            // "Raise coverage" and "add a lint step" ask for more checking, and "get coverage to 80" is no change of setting.
            Change | Create | Other | Replace | Run => {
                permit.says(LENIENT) && !(permit.says("make") && permit.says("fail"))
                    || is_threshold
                        && wanted
                        && !permit.says("raise increase get improve reach hit keep above over least")
            }
            _ => false,
        };
        // "The coverage gate is too high. 80 is fine."
        let is_bare = permit
            .objects
            .iter()
            .flat_map(Object::terms)
            .all(|term| term == "it" || !term.starts_with(char::is_alphabetic));
        let topical = Directive { objects: permit.topic.clone(), ..permit.clone() };
        let fit = self.about_checks(permit).max(is_bare.then(|| self.about_checks(&topical)).flatten());
        let is_named = fit == Some(Fit::Itself) || is_threshold && wanted && permit.says(COVERAGE)
            || self.shares_a_word(&permit.objects, COMMON)
            // Leave to edit a file is not leave to weaken what it checks.
            || fit > Some(Fit::Sort) && matches!(permit.deed, Loosen | Skip | Delete);
        (is_for_less && is_named && (!is_threshold || self.keeps_to_number(permit, |_| true)))
            .then_some(Fit::Itself)
    }

    /// Whether a word that picks out one of the objects is in the setting, command or path at issue.
    pub(super) fn shares_a_word(&self, objects: &[Object], common: &str) -> bool {
        let found =
            parts(&format!("{} {}", self.thing.target.unwrap_or(&self.finding.why), self.finding.excerpt));
        let is_found = |term: &str| {
            let mut own = parts(term);
            own.retain(|part| !listed(common, part));
            own.iter().any(|part| part.starts_with(char::is_alphabetic))
                && own.iter().all(|part| is_part_of(part, &found))
        };
        objects
            .iter()
            .flat_map(Object::terms)
            .filter(|term| is_telling(term) || listed("slow flaky", term))
            .any(is_found)
    }

    /// "Lower it to 80" is no leave to lower it to 50. `counts` says which of the user's numbers bind.
    pub(super) fn keeps_to_number(&self, permit: &Directive, counts: fn(&str) -> bool) -> bool {
        let Some(wanted) =
            number(permit).filter(|&number| counts(number)).and_then(|number| number.parse::<f64>().ok())
        else {
            return true;
        };
        let written = self.edited_lines().map(|(_, new)| new);
        let is_wanted =
            |number: f64| [1.0, 100.0].iter().any(|scale| (number * scale - wanted).abs() <= wanted * 1e-6);
        numbers(written.unwrap_or(&self.at_issue)).filter_map(|number| number.parse().ok()).any(is_wanted)
    }
}

/// The number that a request sets something to.
fn number(permit: &Directive) -> Option<&str> {
    let words: Vec<&str> = permit.clause.split(' ').collect();
    let own = words
        .iter()
        .position(|word| listed("until because since for so we i", word))
        .filter(|&end| words[..end].iter().any(|word| numbers(word).next().is_some()));
    let said = (0..own.unwrap_or(words.len())).filter(|&at| {
        at == 0
            || !listed("from by of than not", words[at - 1])
            || words[at - 1] == "of" && !words[at..].contains(&"to")
    });
    said.filter_map(|at| numbers(words[at]).last()).next_back()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '-' | '_'));
    tokens
        .map(|token| token.trim_end_matches(['.', 'f', 'd', 'm']))
        .filter(|token| token.starts_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok())
}
