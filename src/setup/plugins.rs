//! The plugins for hosts that have no command hooks, each bundled with the shim into one file.

use serde_json::Value;

use crate::hosts::Host;

const SHIM: &str = include_str!("plugins/shim.ts");
const PROGRAM: &str = "const PROGRAM: string = ";
const HOST: &str = "const HOST: string = ";

/// One file, since hosts load every file in their directory, and OpenCode calls every export.
pub(super) fn bundle(host: Host, program: &str) -> String {
    let adapter = match host {
        Host::Amp => include_str!("plugins/amp.ts"),
        Host::OpenCode => include_str!("plugins/opencode.ts"),
        Host::Dsh => include_str!("plugins/dsh.ts"),
        _ => include_str!("plugins/pi.ts"),
    };
    let shim = SHIM.lines().take_while(|line| !line.starts_with("export "));
    let adapter = adapter.lines().skip_while(|line| line.ends_with("\"./shim.ts\";") || line.is_empty());
    let settings = [(PROGRAM, program), (HOST, host.name())];
    shim.chain(adapter)
        .map(|line| match settings.iter().find(|(start, _)| line.starts_with(start)) {
            Some((start, value)) => format!("{start}{};\n", Value::from(*value)),
            None => format!("{line}\n"),
        })
        .collect()
}

/// The binary that an installed plugin runs. `None` if the text is not our plugin.
pub(super) fn program_of(plugin: &str) -> Option<String> {
    let value = plugin.lines().find_map(|line| line.strip_prefix(PROGRAM))?;
    serde_json::from_str(value.trim_end_matches(';')).ok()
}

/// `plugin` in place of `text`, unless that is someone else's file under our name.
pub(super) fn replace(text: Option<&str>, plugin: Option<String>) -> Result<Option<String>, String> {
    match text.filter(|text| program_of(text).is_none()) {
        Some(_) if plugin.is_some() => {
            Err("it was not written by `rh-guard install`: move it away first".into())
        }
        Some(theirs) => Ok(Some(theirs.to_owned())),
        None => Ok(plugin),
    }
}
