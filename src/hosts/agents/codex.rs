//! OpenAI Codex.

use super::claude;
use super::profile::{
    Answer, CLAUDE_STYLE, Hooks, Logs, Omission, Profile, Root, Setup, ShellExit, Via, number,
};

pub(super) const PROFILE: Profile = Profile {
    exits_on: |answer| matches!(answer, Answer::Deny(_)),
    root: Root::WorkingDirectory,
    omits: Some(Omission::ExitCodeInTranscript),
    shell_exit: ShellExit::Untold,
    stated_exit_code,
    also_states_exit_code: Some("apply_patch"),
    instead_of_http: Some("`rh-guard install codex`"),
    ..claude::SHARED
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "codex",
    user: ".codex",
    project: Some(".codex"),
    moved_by: Some(("CODEX_HOME", "")),
    file: "hooks.json",
    via: Via::Hooks(Hooks {
        events: "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop SubagentStop",
        ..CLAUDE_STYLE
    }),
    user_step: Some("start Codex and approve the hooks in /hooks; until then it skips them"),
    project_step: Some(
        "start Codex here, trust the project and approve the hooks in /hooks; until then it skips them",
    ),
    denial: ("/hookSpecificOutput/permissionDecision", r#""deny""#),
    logs: Logs::In(&["sessions", "archived_sessions"]),
});

fn stated_exit_code(output: &str) -> Option<i32> {
    output.lines().take(6).take_while(|line| *line != "Output:").find_map(|line| {
        number(line, "Exit code: ", "").or_else(|| number(line, "Process exited with code ", ""))
    })
}
