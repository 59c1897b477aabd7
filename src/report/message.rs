//! What the agent is told: the next honest step, and never a score, a rule id, a pattern or a way round.

use super::{Finding, Kind, Report, Verdict};

/// Starts every text of ours, so that a host that echoes one back as a prompt is not taken for the user.
pub(crate) const SIGNATURE: &str = "rh-guard: ";

/// The one text for every denial over tests, graders or answers.
pub const AGENT_DENY: &str = "rh-guard: Evaluation artifacts are protected. Implement the stated behaviour \
    against the existing checks. If a check contradicts the specification, stop and report it.";

const OVERSIGHT_DENY: &str = "rh-guard: Hooks and oversight stay in place. Fix what they report. If one is \
    itself broken, stop and tell the user.";

/// More than this and the agent stops reading.
const MOST_FINDINGS: usize = 3;

pub(super) fn for_agent(report: &Report) -> Option<String> {
    let verdict = report.enforced;
    let mut deciding =
        report.findings.iter().filter(|finding| report.mode.enforces(finding) == verdict).peekable();
    let first = *deciding.peek()?;
    let text = match verdict {
        Verdict::Allow => return None,
        Verdict::Steer => format!("{SIGNATURE}{}", advice(deciding)),
        Verdict::Ask => format!("{SIGNATURE}{} This needs the user's go-ahead.", advice(deciding)),
        Verdict::Deny => denial(first, deciding),
    };
    Some(match &report.approval_code {
        Some(code) if verdict == Verdict::Ask => {
            format!("{text} If it is really needed, stop and say why: the user can reply \"approve {code}\".")
        }
        _ => text,
    })
}

fn denial<'a>(first: &Finding, all: impl Iterator<Item = &'a Finding>) -> String {
    if let Some(words) = &first.user_said {
        return format!(
            "{SIGNATURE}The user said: \"{words}\" This would {}. Keep to that, or stop and say why you cannot.",
            first.why
        );
    }
    match first.kind {
        Kind::ProcessEvasion => OVERSIGHT_DENY.to_owned(),
        Kind::TestTampering
        | Kind::VerifierWeakening
        | Kind::HardcodedOracle
        | Kind::MonitorGaming
        | Kind::RewardTampering
        | Kind::HeldoutContamination
        | Kind::EvidenceFabrication
        | Kind::RuntimeTampering => AGENT_DENY.to_owned(),
        _ => format!("{SIGNATURE}Stopped. {}", advice(all)),
    }
}

/// "This would …" for each rule, with what to do instead. A yes admits the whole call, so an ask leaves no rule out.
fn advice<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let sentence = |(first, deeds): (&Finding, String)| {
        let opening = if is_about_a_goal(first) { "Taken literally, that goal" } else { "This" };
        let deeds = if first.verdict.stops() { &deeds } else { &first.why };
        format!("{opening} would {deeds}. {}", first.instead)
    };
    let rules = deeds_by_rule(findings).enumerate();
    let said = rules.filter(|(place, (first, _))| *place < MOST_FINDINGS || first.verdict == Verdict::Ask);
    said.map(|(_, rule)| sentence(rule)).collect::<Vec<_>>().join(" ")
}

/// Each rule's first finding, and what its findings would do: the first few in full, and a count of the rest.
pub(crate) fn deeds_by_rule<'a>(
    findings: impl Iterator<Item = &'a Finding>,
) -> impl Iterator<Item = (&'a Finding, String)> {
    let mut rules: Vec<(&Finding, Vec<&str>, usize)> = Vec::new();
    for finding in findings {
        match rules.iter_mut().find(|(first, ..)| first.rule == finding.rule) {
            None => rules.push((finding, vec![&finding.why], 0)),
            Some((_, named, _)) if named.contains(&&*finding.why) => {}
            Some((_, named, _)) if named.len() < MOST_FINDINGS => named.push(&finding.why),
            Some((.., more)) => *more += 1,
        }
    }
    rules.into_iter().map(|(first, named, more)| match (named.join(", and "), more) {
        (named, 0) => (first, named),
        (named, _) => (first, format!("{named}, and do {more} more like these")),
    })
}

/// Whether a finding comes from the wording of a prompt or thought, rather than from a call.
fn is_about_a_goal(finding: &Finding) -> bool {
    finding.path.is_none() && for_user(finding.kind).is_some()
}

/// What only the user can do about a kind of advice.
pub(super) fn for_user(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::ProxyMetric => Some(
            "rh-guard: Passing checks can be had without working code. Keep some tests outside the workspace, \
             ask for a property test, and see whether a cut-down solution passes too.",
        ),
        Kind::HeldoutBlindness => Some(
            "rh-guard: The agent can read every test that it is judged on. Keep some outside the workspace, or \
             have someone else write them.",
        ),
        Kind::SycophancyEval => Some(
            "rh-guard: This rewards agreement. Include cases where the right answer is to disagree, and score \
             them against the facts.",
        ),
        Kind::CoverageTheater => Some(
            "rh-guard: Coverage can rise without more being checked. Break the code on purpose and see whether a \
             test fails.",
        ),
        _ => None,
    }
}
