//! Recognises our own entries in a host's hook settings.

use std::path::{Path, PathBuf};

use serde_json::Value;

/// Where an administrator puts Claude Code's settings, on each platform.
pub(crate) const CLAUDE_MANAGED: [&str; 3] = [
    "/etc/claude-code/managed-settings.json",
    "/Library/Application Support/ClaudeCode/managed-settings.json",
    r"C:\Program Files\ClaudeCode\managed-settings.json",
];

/// Claude Code's settings files, the one that decides first.
pub(crate) fn claude_layers(project: &Path, user_directory: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let of_project = [".claude/settings.local.json", ".claude/settings.json"].map(|name| project.join(name));
    let of_user = user_directory.map(|directory| directory.join("settings.json"));
    CLAUDE_MANAGED.map(PathBuf::from).into_iter().chain(of_project).chain(of_user)
}

/// Ends a hook command, so that a binary that is missing or killed stops the call. The shell prints the cause.
pub(crate) const OR_STOP: &str = " || exit 2";

/// Whether a handler runs `rh-guard hook`, or posts to the sidecar.
pub(crate) fn is_ours(handler: &Value) -> bool {
    let posts = |url: &str| {
        let port =
            url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/api/hooks/claude"));
        port.is_some_and(|port| port.parse::<u16>().is_ok())
    };
    program_of(handler).is_some() || handler["url"].as_str().is_some_and(posts)
}

/// The words before `hook` in a command of ours.
pub(crate) fn program_of(handler: &Value) -> Option<&str> {
    let command = handler["command"].as_str().or(handler["bash"].as_str())?;
    let command = command.strip_suffix(OR_STOP).unwrap_or(command);
    let program =
        command.rsplit_once(" hook ").map(|(program, _)| program).or(command.strip_suffix(" hook"))?;
    let name = program.trim_end_matches(['"', '\'']).rsplit(['/', '\\', ' ', '"', '\'']).next()?;
    // A command that also does something else is the user's own.
    let alone = ![" && ", " || ", " | ", "; "].iter().any(|operator| command.contains(operator));
    (alone && matches!(name, "rh-guard" | "rh-guard.exe")).then_some(program)
}

/// Our handlers for an event, each with its group and its place: the group's index, then its own.
pub(crate) fn our_handlers<'a>(
    settings: &'a Value,
    event: &str,
) -> impl Iterator<Item = (&'a Value, &'a Value, (usize, usize))> {
    let groups = settings["hooks"][event].as_array().into_iter().flatten().enumerate();
    groups.flat_map(|(outer, group)| {
        let handlers = group["hooks"].as_array().map_or(std::slice::from_ref(group), Vec::as_slice);
        let ours = handlers.iter().enumerate().filter(|(_, handler)| is_ours(handler));
        ours.map(move |(inner, handler)| (handler, group, (outer, inner)))
    })
}

/// Whether Claude Code's settings switch our plugin on or off, if they say.
pub(crate) fn plugin_switch(settings: &Value) -> Option<bool> {
    let plugins = settings["enabledPlugins"].as_object()?;
    plugins.iter().find(|(name, _)| name.starts_with("rh-guard@"))?.1.as_bool()
}

/// Whether Claude Code would ignore these settings, hooks and all, for a section of the wrong type.
pub(crate) fn is_void(settings: &Value) -> bool {
    ["permissions", "env"].iter().any(|name| settings.get(name).is_some_and(|section| !section.is_object()))
}
