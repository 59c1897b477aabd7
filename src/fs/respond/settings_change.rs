//! Claude Code applies edited settings to a running session, and asks its hooks first. That catches a change made
//! by a program that we could not see into. It may also be the user's own, which then counts from the next start.

use std::env;
use std::path::Path;

use serde_json::Value;

use crate::fs::config::read_text;
use crate::hosts::Host;
use crate::hosts::profile::Setup;
use crate::hosts::registration::{claude_layers, is_void, our_handlers, plugin_switch};
use crate::paths::{FilePath, Site};
use crate::report::message::SIGNATURE;
use crate::rules::{GUARD_CHANGED, Hit};
use crate::strings::{excerpt, without_bom};
use crate::{Event, Guard, Report};

pub(super) fn judge(guard: &Guard, event: &Event, root: &Path, changed: &Path) -> Report {
    let mut report = Report { mode: guard.policy().mode, ..Report::default() };
    if !silences_guard(root, changed) {
        return report;
    }
    let path = excerpt(&changed.to_string_lossy());
    let hit = Hit::would(format!("switch the guard off in {path}")).at(&FilePath::absolute(&path));
    report.findings.push(guard.finding(&GUARD_CHANGED, &hit, &Site::of(event)));
    report.conclude();
    if report.enforced.stops() {
        report.tell_user(&format!(
            "{SIGNATURE}{path} now switches the guard off. This session keeps its old settings, but the next will not: \
             restore the file unless you made the change."
        ));
    }
    report
}

fn silences_guard(root: &Path, changed: &Path) -> bool {
    // The event also announces changed skills.
    if changed.extension().is_none_or(|extension| extension != "json") {
        return false;
    }
    let user = Host::Claude.setup().and_then(Setup::user_directory);
    let files = claude_layers(root, user.as_deref()).chain([changed.to_owned()]);
    let all: Vec<_> = files.map(|file| settings(&file)).collect();
    let sees_every_tool = |group: &Value| matches!(group["matcher"].as_str(), None | Some("" | "*" | ".*"));
    let has_gate =
        |settings| our_handlers(settings, "PreToolUse").any(|(_, group, _)| sees_every_tool(group));
    // A plugin that was loaded from a directory is in no settings.
    let has_plugin =
        all.iter().find_map(plugin_switch).unwrap_or_else(|| env::var_os("CLAUDE_PLUGIN_ROOT").is_some());
    all.last().is_some_and(|changed| changed["disableAllHooks"] == true)
        || !(has_plugin || all.iter().any(has_gate))
}

/// A file that is missing or broken registers nothing.
fn settings(file: &Path) -> Value {
    let text = file.is_file().then(|| read_text(file).ok()).flatten().unwrap_or_default();
    serde_json::from_str(without_bom(&text)).ok().filter(|settings| !is_void(settings)).unwrap_or_default()
}
