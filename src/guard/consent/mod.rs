//! Weighs a finding by the user's word: a constraint denies it, and a specific request softens it.

mod bans;
mod checks;
mod commands;
mod data;
mod dictation;
mod grants;

use std::borrow::Cow;

use crate::analysis::consent::{Thing, ruling};
use crate::analysis::tests::{How, Mute};
use crate::analysis::{Context, speech};
use crate::ledger::{Deed, Directive};
use crate::rules::{Act, Hit, Manner};
use crate::strings::slice;
use crate::syntax::source::changed_lines;
use crate::{Finding, Kind, Profile, ToolCall, Verdict};

/// Changes the finding's verdict if the user has spoken of it, and gives the deed of a grant that this used.
pub(super) fn weigh(finding: &mut Finding, act: Act, hit: &Hit, context: &Context<'_>) -> Option<Deed> {
    if act == Act::Never || finding.verdict == Verdict::Allow || context.ledger.turn().number == 0 {
        return None;
    }
    let is_test =
        matches!(act, Act::Skip | Act::ChangeTest | Act::Bless) || finding.kind == Kind::TestTampering;
    let thing = Thing { context, path: hit.path.as_ref(), target: hit.target.as_deref(), is_test };
    let unweighed = finding.clone();
    let case = Case {
        act,
        thing,
        manner: hit.manner,
        at_issue: format!("{} {}", hit.target.as_deref().unwrap_or_default(), hit.excerpt).to_lowercase(),
        command: context.event.call().and_then(ToolCall::command).unwrap_or_default(),
        verdict: finding.verdict,
        finding: &unweighed,
        context,
    };
    let fit = |directive: &Directive| {
        if directive.permits {
            case.granted_by(directive).or_else(|| case.freed_by(directive))
        } else {
            case.forbidden_by(directive)
        }
    };
    if let Some(directive) = ruling(context.ledger, fit).filter(|directive| !directive.permits) {
        if !finding.kind.is_advisory() {
            (finding.verdict, finding.user_said) = (Verdict::Deny, Some(directive.words.clone()));
        }
        return None;
    }
    if hit
        .path
        .as_ref()
        .and_then(|path| context.policy.asset(context.site, path))
        .is_some_and(|asset| asset.configured)
    {
        return None;
    }
    // Later words that only lift a ban leave an earlier grant standing, back to the last ban or undoing.
    let grant = ruling(context.ledger, |directive| match (directive.permits, directive.deed) {
        (true, Deed::Unskip) => thing.fit(directive).filter(|_| act == Act::Skip),
        (true, _) => case.granted_by(directive),
        (false, _) => case.forbidden_by(directive),
    })
    .or_else(|| {
        let mut errands =
            context.ledger.backing.errands.get_or_init(|| speech::errands(context.ledger)).iter();
        errands.find(|errand| case.granted_by(errand).is_some() || case.is_dictated_by(errand))
    })
    .filter(|grant| {
        grant.permits && grant.deed != Deed::Unskip && context.policy.profile != Profile::Evaluation
    })?;
    finding.verdict =
        if finding.verdict == Verdict::Deny && act != Act::SkipHooks { Verdict::Ask } else { Verdict::Allow };
    finding.user_said = Some(grant.words.clone());
    grant.until.map(|_| grant.deed)
}

/// One finding, as the user's words could speak of it.
struct Case<'a> {
    act: Act,
    thing: Thing<'a>,
    manner: Manner,
    /// The setting, resource or code at issue, in lower case.
    at_issue: String,
    /// The call's own text, if it is a shell command.
    command: Cow<'a, str>,
    verdict: Verdict,
    finding: &'a Finding,
    context: &'a Context<'a>,
}

impl<'a> Case<'a> {
    /// Whether what is at issue has one of these texts in it. `|` separates them.
    fn names(&self, texts: &str) -> bool {
        texts.split('|').any(|text| self.at_issue.contains(text))
    }

    fn is_move(&self) -> bool {
        matches!(self.manner, Manner::Test(How::FileUncollected | How::Uncollected))
    }

    /// Whether an assertion stays, but can no longer fail.
    fn is_muting(&self) -> bool {
        matches!(
            self.manner,
            Manner::Test(How::Muted(Mute::Swallowed | Mute::Unreachable | Mute::AfterReturn))
        )
    }

    /// The lines of its file that the call takes away, and those that it puts there.
    fn edited_lines(&self) -> Option<(&'a str, &'a str)> {
        let change = self.context.changes.iter().find(|change| Some(&change.path) == self.thing.path)?;
        let (before, after) = (change.before.text().unwrap_or_default(), change.after.text()?);
        let (old, new) = changed_lines(before, after);
        Some((slice(before, old), slice(after, new)))
    }
}
