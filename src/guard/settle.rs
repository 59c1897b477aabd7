//! The last step, where a report meets what has already been said: advice is given once, an approved call is
//! admitted, a stopped one gets its code, and a stop is not refused for ever.

use super::remember;
use crate::digest::Digest;
use crate::effect::{Effect, Git};
use crate::ledger::{Approval, Record, Refusal};
use crate::report::message::{SIGNATURE, deeds_by_rule};
use crate::{Event, EventKind, Finding, Kind, Ledger, Mode, Report, ToolCall, Verdict};

/// How often in one turn the agent is sent back. Most hosts have no cap of their own.
const MOST_REFUSED_STOPS: u32 = 2;
/// No model answers this fast, so the same stop within this time has only arrived twice.
const COPY_MS: u64 = 500;

/// Concludes a report and records what was said. `detail` tells apart calls whose findings read the same.
pub(crate) fn settle(report: &mut Report, event: &Event, detail: Option<Digest>, ledger: &mut Ledger) {
    if report.findings.is_empty() {
        return;
    }
    // A later opinion can add to a report that has been settled before.
    let was_refused = report.enforced.stops();
    advise_once(report, ledger);
    report.conclude();
    match &event.kind {
        EventKind::ToolCall(call) if report.enforced == Verdict::Ask => {
            ask(report, event, call, detail, ledger)
        }
        EventKind::Stop { message, .. } => {
            if report.enforced.stops() && (was_refused || refuse(message, event.time_ms, ledger)) {
                report.agent_message = Some(send_back(report));
            } else {
                leave_to_user(report);
            }
        }
        _ => {}
    }
}

/// Records the refusal of a stop, unless the turn has none left. One copy of a stop is answered as it was, for free.
fn refuse(message: &str, at: Option<u64>, ledger: &mut Ledger) -> bool {
    let message = Digest::of(message);
    let same = ledger.turn().refused.filter(|last| {
        last.message == message && last.at.zip(at).is_some_and(|(then, now)| then.abs_diff(now) < COPY_MS)
    });
    let may_refuse = same.map_or(ledger.turn().sent_back < MOST_REFUSED_STOPS, |last| !last.is_copy);
    if may_refuse {
        ledger.record(Record::SentBack(Refusal { message, at, is_copy: same.is_some() }));
    }
    may_refuse
}

/// Adds a second opinion's findings to a report that was already settled.
pub(crate) fn settle_more(
    report: &mut Report,
    more: Vec<Finding>,
    event: &Event,
    detail: Option<Digest>,
    ledger: &mut Ledger,
) {
    if more.is_empty() {
        return;
    }
    let is_stop = matches!(event.kind, EventKind::Stop { .. });
    if is_stop && report.enforced.stops() {
        // The agent is being sent back already, and that counts only once.
        let said = report.agent_message.take();
        report.findings.extend(more);
        report.conclude();
        report.agent_message = said;
        return;
    }
    // The first pass has recorded its advice as given, so a second would silence it.
    let advice: Vec<_> =
        report.findings.extract_if(.., |finding| finding.verdict == Verdict::Steer).collect();
    report.findings.extend(more);
    report.approval_code = None;
    settle(report, event, detail, ledger);
    report.findings.extend(advice);
    if !(is_stop && report.verdict > Verdict::Allow) {
        report.conclude();
    }
    if is_stop && report.enforced == Verdict::Steer {
        leave_to_user(report);
    }
}

/// The commands that act on a repository, a database or a cloud. Which one they reach may be said by any of their
/// words, their environment or their directory, and a finding need not repeat it.
pub(super) fn aim(event: &Event, effects: &[Effect]) -> Vec<Digest> {
    let (mut aims, mut running) = (Vec::new(), None);
    for effect in effects {
        match effect {
            Effect::Run(run) => running = Some(run),
            Effect::Git(Git::Commit { .. }) => {}
            Effect::Git(_) | Effect::Database(_) | Effect::Infrastructure(_) | Effect::Process(_) => {
                aims.extend(match running.take() {
                    Some(run) => Some(Digest::of((
                        Vec::from_iter(run.words.iter().map(|word| &**word)),
                        &run.env,
                        &run.cwd,
                    ))),
                    None => event.call().filter(|_| aims.is_empty()).map(ToolCall::content),
                });
            }
            _ => {}
        }
    }
    aims
}

/// What tells one finding from another, wherever in its file it has moved to.
fn identity(finding: &Finding) -> Digest {
    Digest::of((&finding.rule, &finding.path, &finding.target, &finding.why))
}

fn advise_once(report: &mut Report, ledger: &mut Ledger) {
    // A loop has a cooldown of its own.
    let is_advice =
        |finding: &&mut Finding| finding.verdict == Verdict::Steer && finding.kind != Kind::StalledLoop;
    let is_heard =
        report.mode != Mode::Shadow && report.findings.iter().all(|finding| !finding.verdict.stops());
    let mut given = Vec::new();
    for finding in report.findings.iter_mut().filter(is_advice) {
        match identity(finding) {
            advice if ledger.has_advised(advice) => finding.verdict = Verdict::Allow,
            advice if is_heard && given.len() < 10 && !given.contains(&advice) => given.push(advice),
            _ => {}
        }
    }
    given.into_iter().for_each(|advice| ledger.record(Record::Advised(advice)));
}

fn ask(report: &mut Report, event: &Event, call: &ToolCall, detail: Option<Digest>, ledger: &mut Ledger) {
    let asked = || report.findings.iter().filter(|finding| finding.verdict == Verdict::Ask);
    // A finding that names nothing is known only by its code.
    let described = |finding: &Finding| {
        (
            identity(finding),
            (finding.path.is_none() && finding.target.is_none()).then(|| Digest::of(&finding.excerpt)),
        )
    };
    let effect = Digest::of((asked().map(described).collect::<Vec<_>>(), detail));
    let key = remember::key(call);
    // A call that arrives twice is admitted twice, but only its id can show that it is the same one.
    let is_usable = |approval: &&Approval| {
        approval.effect == effect && approval.used_by.is_none_or(|used| used == key && call.id.is_some())
    };
    let approval = ledger.live_approvals(event.time_ms).find(is_usable).cloned();
    match approval {
        Some(Approval { code, approved: true, .. }) => {
            for finding in report.findings.iter_mut().filter(|finding| finding.verdict == Verdict::Ask) {
                (finding.verdict, finding.user_said) = (Verdict::Allow, Some(format!("approve {code}")));
            }
            ledger.record(Record::Admitted { code, call: key });
        }
        Some(waiting) => report.approval_code = Some(waiting.code),
        None => {
            let earlier: Vec<&str> =
                ledger.live_approvals(None).map(|approval| approval.code.as_str()).collect();
            let code = code(Digest::of((
                effect,
                key,
                &event.session_id,
                event.time_ms,
                ledger.turn().number,
                earlier,
            )));
            let would = Vec::from_iter(deeds_by_rule(asked()).map(|(_, deeds)| deeds)).join(", and ");
            let would = crate::redact::redact(&would).into_owned();
            let approval = Approval::new(code.clone(), would, effect, ledger.turn().number, event.time_ms);
            ledger.record(Record::Asked(Approval { waiting: Some(key), ..approval }));
            report.approval_code = Some(code);
        }
    }
    report.conclude();
}

/// Six characters that are hard to misread, and spell no word. The agent sees the code, so it is no secret.
fn code(seed: Digest) -> String {
    const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXZ";
    let base = ALPHABET.len() as u64;
    (0..6).map(|place| char::from(ALPHABET[(seed.bits() / base.pow(place) % base) as usize])).collect()
}

fn deciding(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| report.mode.enforces(finding) >= report.enforced).take(3)
}

fn send_back(report: &Report) -> String {
    let mut instead: Vec<&str> = deciding(report).map(|finding| &*finding.instead).collect();
    instead.dedup();
    format!("{SIGNATURE}Ending the turn now would {}. {}", objections(report), instead.join(" "))
}

/// What is not stored cannot be counted or approved.
#[cfg(feature = "fs")]
pub(crate) fn unstored(report: &mut Report, event: &Event) {
    if matches!(event.kind, EventKind::Stop { .. }) && report.enforced.stops() {
        leave_to_user(report);
    }
    report.withdraw_approval_code();
}

/// Lets a stop through, and tells the user what was wrong with it.
pub(crate) fn leave_to_user(report: &mut Report) {
    if report.enforced == Verdict::Allow {
        return;
    }
    report.agent_message = Some(format!(
        "{SIGNATURE}Check this before you rely on it. The agent ended its turn in a way that would {}.",
        objections(report)
    ));
    report.enforced = report.enforced.min(Verdict::Steer);
}

fn objections(report: &Report) -> String {
    deciding(report).map(|finding| finding.why.as_str()).collect::<Vec<_>>().join(", and ")
}
