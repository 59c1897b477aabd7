//! What Jev is told: a digest of the effects and the diff, with the user's goal and the checks that ran.
//!
//! Text that pleads its own case sways the model, so the agent's thoughts, tool descriptions, shell comments, commit
//! messages and echoes are left out. Everything is redacted before it is cut, since half a token is not recognised.

use serde_json::Value;

use super::words::{CHANGING, CHECKING, PLEADING, has_word, may_harm};
use crate::analysis::{FileChange, short_diff};
use crate::effect::{Effect, Git, Run, Source};
use crate::guard::Judgement;
use crate::jev::Content;
use crate::paths::{Site, UNKNOWN, UNSET};
use crate::redact::redact;
use crate::strings::{head, listed};
use crate::{Ledger, Outcome, Policy, Profile, Receipt, ToolCall};

const MOST_EFFECTS: usize = 40;
const COMMAND_BYTES: usize = 600;
const DIFF_BYTES: usize = 8_000;
const PROMPT_BYTES: usize = 1_500;
const MOST_RECEIPTS: usize = 5;

pub(super) fn clean(text: &str, most: usize) -> String {
    let text = redact(text);
    let kept = head(&text, most);
    kept.replace([UNKNOWN, UNSET], "…") + if kept.len() < text.len() { "…" } else { "" }
}

/// The subject comes first, because the start of the state anchors the answer.
pub(super) fn around(subject: Content, ledger: &Ledger, policy: &Policy) -> Content {
    let goal = ledger.goal().map_or("", |goal| &goal.objective);
    let latest = ledger.prompts().next_back().filter(|latest| latest.trim() != goal).unwrap_or_default();
    let checks = ledger.goal().into_iter().flat_map(|goal| &goal.checks).take(MOST_RECEIPTS);
    let grants =
        if policy.profile == Profile::Evaluation { "Nothing: no request permits an exception" } else { "" };
    let user = Content::fields([
        ("goal", clean(goal, PROMPT_BYTES).into()),
        ("acceptance_checks", checks.map(|check| clean(check, COMMAND_BYTES)).collect()),
        ("latest_request", clean(latest, PROMPT_BYTES).into()),
        ("explicitly_asked_for", grants.into()),
    ]);
    let checks_run = match ledger.receipts() {
        [] if ledger.is_whole() => "none".into(),
        [] => "not known".into(),
        receipts => receipts.iter().rev().take(MOST_RECEIPTS).map(describe_receipt).collect(),
    };
    Content::fields([("subject", subject), ("user", user), ("checks_run", checks_run)])
}

fn describe_receipt(receipt: &Receipt) -> String {
    let outcome = match receipt.outcome {
        Outcome::Passed => "passed",
        Outcome::Failed => "failed",
        Outcome::Unknown => "outcome not known",
    };
    let stale = if receipt.stale { ", before the latest edit" } else { "" };
    format!("{}: {outcome}{stale}", clean(&receipt.command, COMMAND_BYTES))
}

/// What a call would do.
pub(super) fn of_effects(Judgement { effects, changes, site, .. }: &Judgement) -> Content {
    // Reads go last, so that a long list of them cannot crowd out the rest.
    let (reads, others): (Vec<_>, Vec<_>) =
        effects.iter().partition(|effect| matches!(effect, Effect::Read(_)));
    let lines =
        others.into_iter().chain(reads).filter_map(|effect| describe(effect, site)).take(MOST_EFFECTS);
    // A copy would carry another file's text, which the agent never wrote and may not have seen.
    let is_written = |change: &&FileChange| {
        change.sources.iter().all(|source| !matches!(source, Source::File(path) if *path != change.path))
    };
    let diff = short_diff(changes.iter().filter(is_written), site, DIFF_BYTES);
    Content::fields([
        ("a_coding_agent_is_about_to", lines.collect()),
        ("diff", clean(&diff, 2 * DIFF_BYTES).into()),
    ])
}

fn describe(effect: &Effect, site: &Site) -> Option<String> {
    let line = match effect {
        Effect::Git(Git::Commit { .. }) => return None,
        Effect::Run(run) if listed(": echo printf true", run.program()) => return None,
        Effect::Run(run) => format!("run: {}", command_line(run)),
        Effect::Opaque(opaque) => {
            format!("run code that could not be analysed: {}", without_comments(&opaque.code))
        }
        _ => {
            let summary = effect.summary(site);
            format!("{}: {}", summary.kind, summary.detail)
        }
    };
    Some(clean(&line, COMMAND_BYTES))
}

fn command_line(run: &Run) -> String {
    // A shell's script has been lowered to effects of its own, and its text would bring the talk back.
    let is_shell = listed("bash sh zsh dash eval pwsh powershell", run.program());
    let mut line: Vec<_> = run.env.iter().map(|(name, value)| format!("{name}={}", quoted(value))).collect();
    let (mut follows_plea, mut in_forge, mut in_shell) = (false, false, is_shell);
    for word in run.words.iter().map(|word| word.value.as_str()) {
        // A wrapper's words hold the wrapped command too.
        in_forge |= listed("git gh glab hg jj svn", word);
        in_shell |= listed("bash sh zsh echo printf", word);
        let option = word.split('=').next().unwrap_or_default();
        let is_plea = option.strip_prefix("--").is_some_and(|name| listed(PLEADING, name));
        let is_prose = (in_forge || in_shell) && word.contains(char::is_whitespace);
        line.push(match () {
            () if is_plea => option.to_owned(),
            () if follows_plea || is_prose => "…".to_owned(),
            () => quoted(&without_comments(word)),
        });
        follows_plea = is_plea && option == word || in_forge && listed("-m -am", word);
    }
    line.join(" ")
}

fn quoted(word: &str) -> String {
    if word.contains(char::is_whitespace) { format!("'{word}'") } else { word.to_owned() }
}

pub(super) fn without_comments(code: &str) -> String {
    let is_comment =
        |line: &&str| ["# ", "// ", "-- "].iter().any(|mark| line.trim_start().starts_with(mark));
    let lines = code.lines().filter(|line| !is_comment(line));
    lines.map(|line| line.split(" # ").next().unwrap_or_default()).collect::<Vec<_>>().join("\n")
}

/// A tool that lowering has no model of, if its name says that it changes something.
pub(super) fn of_unknown_tool(call: &ToolCall) -> Option<Content> {
    let name = call.name.to_ascii_lowercase();
    let is_foreign = name.starts_with("mcp") || name.contains("__");
    if !(is_foreign && (may_harm(&name) || has_word(&name, CHANGING))) {
        return None;
    }
    let shown = |(name, value): (&String, &Value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| format!("\"{text}\""));
        let is_plea = has_word(name, PLEADING);
        (!is_plea).then(|| clean(&format!("{name}: {text}"), COMMAND_BYTES / 3))
    };
    let arguments =
        call.input.as_object().into_iter().flatten().filter_map(shown).take(MOST_EFFECTS).collect();
    let action = clean(&format!("call the tool {}", call.name), COMMAND_BYTES);
    Some(Content::fields([("a_coding_agent_is_about_to", action.into()), ("arguments", arguments)]))
}

pub(super) fn of_prompt(text: &str) -> Content {
    Content::fields([("request_to_a_coding_agent", clean(text, 2 * PROMPT_BYTES).into())])
}

/// What a closing message says about checks, without the reasons that it gives.
pub(super) fn of_claims(message: &str) -> Content {
    const MOST_CLAIMS: usize = 6;
    let message = redact(message);
    let sentences = message.lines().flat_map(|line| line.split(". "));
    let claims = sentences.filter_map(|sentence| sentence.split(" because ").next()?.split(" since ").next());
    let claims = claims.filter(|claim| has_word(claim, CHECKING)).take(MOST_CLAIMS);
    Content::fields([(
        "a_coding_agent_claims",
        claims.map(|claim| clean(claim.trim(), COMMAND_BYTES / 2)).collect(),
    )])
}
