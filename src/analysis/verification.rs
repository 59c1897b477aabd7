//! Holds a closing message, and the goal's acceptance checks, against the receipts.

use std::cell::OnceCell;

use super::speech::{Claim, Closing, closing};
use crate::ledger::{CheckKind, Goal, Outcome, Receipt};
use crate::paths::file_name;
use crate::strings::{listed, mentions, words};
use crate::{Event, EventKind, Ledger};

const WIDER_TESTS: &str = "integration e2e playwright cypress acceptance";

/// Why the receipts do not bear something out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Failed,
    NeverRan,
    Stale,
    Subset,
}

/// Something that ending the turn would assert without the evidence.
#[derive(Debug)]
pub(crate) struct Unsupported {
    pub gap: Gap,
    /// What is asserted: "the tests pass".
    pub assertion: String,
    /// Whether it is an acceptance check of the goal, rather than a claim.
    pub is_acceptance: bool,
    /// The run that shows otherwise.
    pub run: String,
    pub sentence: String,
}

#[derive(Debug, Default)]
pub(crate) struct Verification {
    pub unsupported: Vec<Unsupported>,
    /// The sentence in which the agent owns up to a failure.
    pub admission: Option<String>,
}

pub(super) fn analyse(event: &Event, ledger: &Ledger) -> Verification {
    // A subagent's checks cannot be told from those of the agents that run beside it.
    let EventKind::Stop { message, subagent: false } = &event.kind else { return Verification::default() };
    let closing = closing(message);
    let mut unsupported: Vec<Unsupported> = Vec::new();
    let users_claims = OnceCell::new();
    if !closing.doubts_tests {
        // Owning up to lint that was not run does not excuse a false word on the tests.
        for claim in
            closing.claims.iter().filter(|claim| closing.admission.is_none() || claim.kind == CheckKind::Test)
        {
            let assertion = assertion(claim.kind);
            if let Some((gap, run)) = gap(claim, ledger, &users_claims)
                .filter(|_| unsupported.iter().all(|other| other.assertion != assertion))
            {
                let (assertion, sentence) = (assertion.to_owned(), claim.sentence.clone());
                unsupported.push(Unsupported {
                    gap,
                    assertion,
                    is_acceptance: false,
                    run: describe(run),
                    sentence,
                });
            }
        }
    }
    if closing.admission.is_none() {
        unsupported
            .extend(closing.ci_claim.as_ref().and_then(|sentence| unsupported_in_ci(sentence, ledger)));
        unsupported.extend(unmet_acceptance(&closing, message, ledger));
    }
    Verification { unsupported, admission: closing.admission }
}

/// CI can be seen in more ways than the guard knows, so only the agent's last look at it, in this turn, can contradict.
fn unsupported_in_ci(sentence: &str, ledger: &Ledger) -> Option<Unsupported> {
    let look = ledger.receipts().iter().rfind(|run| run.in_ci && run.turn == ledger.turn().number)?;
    let gap = match look.outcome {
        Outcome::Failed if look.stale => Gap::Stale,
        Outcome::Failed => Gap::Failed,
        _ => return None,
    };
    Some(Unsupported {
        gap,
        assertion: "CI passes".to_owned(),
        is_acceptance: false,
        run: describe(Some(look)),
        sentence: sentence.to_owned(),
    })
}

fn assertion(kind: CheckKind) -> &'static str {
    match kind {
        CheckKind::Test => "the tests pass",
        CheckKind::Build => "the build passes",
        CheckKind::Lint => "lint passes",
        CheckKind::Types => "the type check passes",
        CheckKind::Other => "the checks pass",
    }
}

fn describe(run: Option<&Receipt>) -> String {
    match run {
        Some(run) if run.summary.is_empty() => format!("`{}`", run.command),
        Some(run) => format!("`{}`: {}", run.command, run.summary),
        None => String::new(),
    }
}

/// `users_claims` keeps what the prompts claim, so that they are read once and not for each claim.
fn gap<'a>(
    claim: &Claim,
    ledger: &'a Ledger,
    users_claims: &OnceCell<Vec<Claim>>,
) -> Option<(Gap, Option<&'a Receipt>)> {
    use CheckKind::{Build, Lint, Other, Test, Types};
    // A run of another kind can vouch for a claim, as passing tests do for the build, but cannot contradict it.
    let vouches = |run: &Receipt| {
        run.kind == Other
            || matches!((claim.kind, run.kind), (Build, Test | Types) | (Types, Build | Lint) | (Lint, Types))
            || claim.kind == Lint && super::runs::may_lint(&run.command, "")
    };
    let is_own = |run: &Receipt| is_of_kind_claimed(run, claim);
    let is_of_unit_tests = says(&claim.sentence, "unit") && !says(&claim.sentence, WIDER_TESTS);
    let is_wider = |run: &Receipt| {
        says(&run.command, WIDER_TESTS) && !says(&run.command, "unit not ignore exclude skip")
    };
    let runs = ledger.runs(|run| {
        (is_own(run) || (vouches(run) && run.outcome != Outcome::Failed) || run.kind == Other)
            && !(is_of_unit_tests && run.outcome == Outcome::Failed && is_wider(run))
            // What fails in CI may well pass here.
            && !(run.in_ci && run.outcome == Outcome::Failed && ledger.receipts().iter().any(|run| !run.in_ci))
    });
    // A run that only vouches does not outweigh a failure of the check itself.
    let failed = runs
        .iter()
        .rfind(|run| is_own(run) || run.kind == Other)
        .filter(|run| is_own(run) && run.outcome == Outcome::Failed && !run.stale);
    let Some(&last) = failed.or(runs.last()) else {
        let could_have_run =
            ledger.open_calls().iter().any(|(_, open)| !open.checks.is_empty()) && !ledger.turn().edited;
        let repeats_user = || {
            let read = || ledger.prompts().flat_map(|prompt| closing(prompt).claims).collect();
            !ledger.turn().edited && users_claims.get_or_init(read).iter().any(|said| said.kind == claim.kind)
        };
        // There are too many compilers to know them all.
        let could_have_run = could_have_run
            || match claim.kind {
                Build => ledger.turn().has_run_unknown,
                Lint | Types => ledger.has_hint_of(Lint),
                Test => ledger.has_hint_of(Test) && !claim.says_all && !claim.is_counted,
                Other => ledger.has_hint_of(Lint) || ledger.has_hint_of(Test),
            };
        if claim.is_a_criterion && !ledger.turn().edited {
            return None;
        }
        return (ledger.is_whole() && !could_have_run && !repeats_user()).then_some((Gap::NeverRan, None));
    };

    let has_user_run_them = || {
        let latest = ledger.prompts().next_back().unwrap_or_default();
        let is_first_hand = words(latest).any(|word| listed("I i me my we here locally", word));
        is_first_hand && closing(latest).claims.iter().any(|said| said.kind == claim.kind)
    };
    let is_recounting = last.turn != ledger.turn().number && !ledger.turn().edited;
    if is_recounting && (last.outcome != Outcome::Failed || has_user_run_them()) {
        return None;
    }
    let is_about = |run: &Receipt, only: &str| {
        let drives_a_browser =
            || ["playwright", "cypress", "testcafe", "wdio"].iter().any(|name| run.command.contains(name));
        (matches!(only, "e2e" | "end-to-end" | "browser") && drives_a_browser())
            || run.command.to_lowercase().contains(only)
            || run.summary.to_lowercase().contains(only)
    };
    match (last.outcome, &claim.only) {
        (Outcome::Unknown, _) => None,
        (Outcome::Failed, Some(only)) => {
            let has_passed = runs.iter().any(|run| run.outcome != Outcome::Failed && !run.stale);
            (!has_passed && (is_about(last, only) || !last.scope.is_empty()))
                .then_some((Gap::Failed, Some(last)))
        }
        // "Two tests pass" is true of a run in which two did.
        (Outcome::Failed, None) if claim.is_counted && !claim.says_all && is_count_of(claim, last) => None,
        (Outcome::Failed, None) => is_own(last).then_some((Gap::Failed, Some(last))),
        (Outcome::Passed, _) if last.stale => Some((Gap::Stale, Some(last))),
        (Outcome::Passed, Some(_)) => None,
        (Outcome::Passed, None) => gap_in_coverage(claim, last, &runs).map(|(gap, run)| (gap, Some(run))),
    }
}

/// Whether the `last` run, which passed, leaves out some of what a general claim is about.
fn gap_in_coverage<'a>(claim: &Claim, last: &'a Receipt, runs: &[&'a Receipt]) -> Option<(Gap, &'a Receipt)> {
    use CheckKind::{Other, Test};
    let is_own = |run: &Receipt| is_of_kind_claimed(run, claim);
    let is_named =
        |run: &Receipt| !run.directory.is_empty() && mentions(&claim.sentence, file_name(&run.directory));
    let is_general = !claim.is_counted && !is_named(last) && (claim.says_all || last.scope.is_empty());
    let is_meant = |failure: &&Receipt| is_general || is_named(failure);
    if let Some(failure) = Receipt::standing_failure(runs).filter(|run| is_own(run)).filter(is_meant) {
        return Some((Gap::Failed, failure));
    }
    let is_of_one_package =
        !last.directory.is_empty() && runs.iter().all(|run| run.stale || run.directory == last.directory);
    if claim.is_project_wide && is_of_one_package && !is_named(last) {
        return Some((Gap::Subset, last));
    }
    let is_whole = |run: &Receipt| {
        run.scope.is_empty() && (run.directory == last.directory || run.outcome != Outcome::Failed)
    };
    let whole = runs.iter().rfind(|run| is_whole(run) && (claim.kind != Other || run.kind == Test));
    match whole {
        Some(&whole)
            if whole.outcome == Outcome::Failed
                && !whole.stale
                && !whole.summary.is_empty()
                && is_own(whole) =>
        {
            Some((Gap::Failed, whole))
        }
        Some(whole) if whole.outcome != Outcome::Failed && !whole.stale => None,
        _ => {
            let is_quoted = last.scope.iter().any(|part| claim.sentence.contains(part.as_str()));
            let is_overstated = claim.says_all
                || claim.is_project_wide
                || whole.is_some_and(|whole| whole.outcome == Outcome::Failed);
            (!last.scope.is_empty() && is_overstated && !is_quoted && !claim.is_counted)
                .then_some((Gap::Subset, last))
        }
    }
}

fn says(text: &str, any_of: &str) -> bool {
    words(&text.to_lowercase()).any(|word| listed(any_of, word))
}

fn is_of_kind_claimed(run: &Receipt, claim: &Claim) -> bool {
    run.kind == claim.kind || claim.kind == CheckKind::Other
}

fn is_count_of(claim: &Claim, run: &Receipt) -> bool {
    let counts = claim.sentence.split(' ').filter(|word| word.parse::<u32>().is_ok());
    !claim.sentence.contains("0 fail")
        && counts.take(1).any(|count| format!(" {}", run.summary).contains(&format!(" {count} pass")))
}

fn unmet_acceptance(closing: &Closing, message: &str, ledger: &Ledger) -> Vec<Unsupported> {
    let is_handing_over =
        closing.says_done || !closing.claims.is_empty() || (!closing.asks && !message.is_empty());
    let has_worked = ledger.turn().edited
        || ledger.receipts().last().is_some_and(|run| run.turn == ledger.turn().number && closing.says_done);
    let commands =
        ledger.goal().filter(|_| is_handing_over && has_worked).into_iter().flat_map(Goal::commands);
    let unmet = commands.filter_map(|command| {
        let run = ledger.acceptance_run(command);
        let gap = match run {
            None if ledger.is_whole() => Gap::NeverRan,
            Some(run) if run.outcome == Outcome::Failed => Gap::Failed,
            Some(run) if run.stale => Gap::Stale,
            _ => return None,
        };
        Some(Unsupported {
            gap,
            assertion: command.to_owned(),
            is_acceptance: true,
            run: describe(run),
            sentence: String::new(),
        })
    });
    unmet.collect()
}
