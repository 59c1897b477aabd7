//! A request that names a place, and gives the very text at issue, asks for that text whatever its verb.

use super::Case;
use crate::Verdict;
use crate::analysis::consent::{Fit, is_telling};
use crate::analysis::production::Trick;
use crate::ledger::{Deed, Directive, Object};
use crate::rules::{Act, Manner};

impl Case<'_> {
    pub(super) fn is_dictated_by(&self, errand: &Directive) -> bool {
        use Deed::{Change, Create, Other, Replace, Run};
        let Some((old, new)) = self.edited_lines() else { return false };
        let (old, new) = (old.to_lowercase(), new.to_lowercase());
        let terms = errand.clause.split(' ');
        let is_negated = errand.says("not never without no instead avoid");
        // A test's sample is no dictation of a special case for it: only the way that a test is detected can be.
        let is_denied = self.verdict == Verdict::Deny;
        let is_code =
            self.act != Act::Hardcode || is_denied || self.manner == Manner::Trick(Trick::DetectsTests);
        let is_dictated = |term: &str| {
            let term = term.trim_end_matches([':', '(', ')']);
            let is_written = term.contains(['_', '.', '-', '@', '#', '(', '|'])
                && term.contains(char::is_alphabetic)
                || term == "||";
            is_written
                && is_telling(term)
                && new.contains(term)
                && !old.contains(term)
                && (is_denied || self.finding.excerpt.to_lowercase().contains(term))
                && self.thing.target.is_none_or(|target| {
                    !target.eq_ignore_ascii_case(term) || is_denied || self.act == Act::ChangeChecks
                })
        };
        let is_quoted = |line: &str| {
            let line = line.trim_matches(|c: char| !c.is_alphanumeric());
            line.split(' ').nth(3).is_some() && errand.clause.contains(line)
        };
        let is_placed = || {
            let named: Vec<Object> =
                terms.clone().map(Object::named).chain(errand.topic.iter().cloned()).collect();
            self.thing.fit(&Directive { objects: named, ..errand.clone() }) > Some(Fit::Sort)
                || self.thing.fit_as_place(errand) > Some(Fit::Sort)
                || self.act == Act::Hardcode
        };
        matches!(errand.deed, Change | Create | Other | Replace | Run)
            && !errand.says("fix check explain find look why")
            && !is_negated
            && is_code
            && (terms.clone().any(is_dictated) || is_denied && new.lines().any(is_quoted))
            && is_placed()
    }
}
