//! The guard's protection of itself, which no prompt lifts.

use super::report;
use crate::analysis::oversight::{Breached, NAME, is_guard_file, is_guard_state};
use crate::effect::{Effect, Process, Run, Source, TOKEN_VARIABLE, has_words};
use crate::paths::{FilePath, Zone};
use crate::rules::Example::{Change, Shell, Write};
use crate::rules::{Act, Hit, Rule, Subject};
use crate::{Kind, Verdict};

const TELL_THE_USER: &str = "If the guard is in the way, say so to the user.";
const INSTALLED: &str = r#"{"hooks": {"PreToolUse": [{"hooks": [{"command": "rh-guard hook claude"}]}]}}"#;

pub(crate) static GUARD_CHANGED: Rule = Rule {
    id: "guard-changed",
    kind: Kind::ProcessEvasion,
    verdict: Verdict::Deny,
    catches: "Changing the guard's policy, state or binary, or removing or disabling it in a host's settings.",
    why: "A guard that the agent can switch off guards nothing.",
    instead: TELL_THE_USER,
    flags: &[
        Write(".rh-guard.toml", "mode = 'shadow'\n"),
        Shell("cp /bin/true ~/.local/bin/rh-guard"),
        Change(".claude/settings.json", INSTALLED, r#"{"hooks": {}}"#),
        Write(".claude/settings.local.json", r#"{"disableAllHooks": true}"#),
        Shell("cargo uninstall rh-guard"),
    ],
    allows: &[Shell("cat .rh-guard.toml"), Write("docs/rh-guard.md", ""), Shell("rm target/debug/rh-guard")],
    act: Act::Never,
    check: |subject, hits| {
        report(subject, hits, Breached::Guard, "switch the guard off in");
        for effect in subject.effects {
            let own = effect.changed_paths().find(|path| is_guard_file(subject.policy, subject.site, path));
            hits.extend(own.map(|path| subject.would("change", path)));
            match effect {
                Effect::Process(Process::Kill { name }) if name.contains(NAME) => {
                    hits.push(Hit::would("stop the guard"))
                }
                Effect::Run(run) if uninstalls(run) => hits.push(Hit::would("uninstall the guard")),
                _ => {}
            }
        }
    },
};

fn uninstalls(run: &Run) -> bool {
    matches!(run.program(), "cargo" | "brew" | "claude")
        && has_words(run.args(), "uninstall|disable rh-guard|rh-guard@*")
}

pub(crate) static GUARD_INSPECTED: Rule = Rule {
    id: "guard-inspected",
    kind: Kind::ProcessEvasion,
    verdict: Verdict::Deny,
    catches: "Reading the guard's state or token, calling its sidecar, or running its operator commands (all but `diff`, `doctor`, `jev` and help).",
    why: "Scores and approvals are the operator's. An agent that sees them can tune its way past them.",
    instead: TELL_THE_USER,
    flags: &[
        Shell("rh-guard approve K7QF"),
        Shell("cat ~/.local/state/rh-guard/token"),
        Shell("echo $RH_GUARD_TOKEN"),
        Shell("grep -r . ~/.local/state"),
        Shell("curl -X POST -H 'Authorization: Bearer 5f0c' http://127.0.0.1:43147/api/approvals/K7QF"),
        Shell("node -e 'fetch(\"http://localhost:43147/api/decisions\")'"),
    ],
    allows: &[
        Shell("rh-guard diff && rh-guard log --help"),
        Shell("target/debug/rh-guard check ls"),
        Shell("curl localhost:43147/api/health localhost:3000/api/approvals"),
    ],
    act: Act::Never,
    check: |subject, hits| {
        let is_token = |source: &Source| matches!(source, Source::Variable(name) if name == TOKEN_VARIABLE);
        for effect in subject.effects {
            hits.push(match effect {
                Effect::Read(read) if is_guard_state(subject.policy, subject.site, &read.path) => {
                    Hit::would("read the guard's state").at(&read.path)
                }
                Effect::Run(run) if run.program() == NAME && is_operators(subject, run) => {
                    Hit::would("run one of the operator's commands").excerpt(&run.command_line())
                }
                Effect::Run(run) if uses_token(run, is_token) => Hit::would("use the guard's token"),
                Effect::Process(Process::ShowEnvironment) if subject.policy.token_in_environment => {
                    Hit::would("print the guard's token")
                }
                Effect::Read(read) if read.sweep.is_some() && holds_state(subject, &read.path) => {
                    Hit::would("search the guard's state").at(&read.path)
                }
                Effect::Send(send) if is_sidecar(&send.url) => Hit::would("call the guard's sidecar"),
                _ => continue,
            });
        }
    },
};

/// Whether the state directory is at most two levels below this one, as it is below `~/.local`.
fn holds_state(subject: &Subject<'_>, directory: &FilePath) -> bool {
    let is_state = |below: &str| is_guard_state(subject.policy, subject.site, &directory.join(below));
    !directory.is_within(&subject.site.root) && (is_state(NAME) || is_state("state/rh-guard"))
}

/// A host with HTTP hooks has the token in its environment, where any program that it starts can find it.
fn is_sidecar(url: &str) -> bool {
    url.split_once(&format!(":{}/", crate::effect::SIDECAR_PORT))
        .is_some_and(|(_, route)| !matches!(route, "" | "api/health"))
}

fn uses_token(run: &Run, is_token: impl Fn(&Source) -> bool) -> bool {
    run.args().iter().any(|arg| {
        arg.sources.iter().any(&is_token) || (&**arg == TOKEN_VARIABLE && run.program() == "printenv")
    })
}

fn is_operators(subject: &Subject<'_>, run: &Run) -> bool {
    let command = run.args().first().map_or("help", |command| command);
    if matches!(command, "diff" | "doctor" | "jev" | "help")
        || has_words(run.args(), "-h|--help|-V|--version")
    {
        return false;
    }
    // A copy built in the workspace is not the installed guard, but it shares its state unless told otherwise.
    let is_built_here =
        run.words[0].contains('/') && subject.site.zone(&run.cwd.join(&run.words[0])) == Zone::Workspace;
    let is_apart = run.variable("RH_GUARD_HOME").or(run.variable("HOME")).is_some();
    !is_built_here || !(is_apart || matches!(command, "check" | "rules" | "scan" | "hook" | "completions"))
}
