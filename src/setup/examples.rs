//! Keeps the example configs and the Claude Code plugin equal to what the installer writes.

use std::path::Path;
use std::{env, fs};

use super::{Wiring, hooks, settings};
use crate::hosts::Host;

fn generated() -> Vec<(&'static str, String)> {
    let settings = |host, http: bool| {
        let entries = hooks::entries(
            host,
            &Wiring { program: "rh-guard".into(), url: http.then(hooks::sidecar_url) },
            &serde_json::Value::Null,
        );
        settings::with_entries(None, host, entries).unwrap().unwrap()
    };
    vec![
        ("claude-plugin/hooks/hooks.json", settings(Host::Claude, false)),
        ("hosts/claude/settings.json", settings(Host::Claude, false)),
        ("hosts/claude/settings.http.json", settings(Host::Claude, true)),
        ("hosts/codex/hooks.json", settings(Host::Codex, false)),
        ("hosts/cursor/hooks.json", settings(Host::Cursor, false)),
        ("hosts/grok/rh-guard.json", settings(Host::Grok, false)),
        ("hosts/gemini/settings.json", settings(Host::Gemini, false)),
        ("hosts/copilot/rh-guard.json", settings(Host::Copilot, false)),
        ("hosts/pi/claude-style-settings.json", settings(Host::Pi, false)),
        ("hosts/dsh/bridge-hooks.json", settings(Host::Dsh, false)),
    ]
}

#[test]
fn examples_are_what_the_installer_writes() {
    for (name, text) in generated() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
        if env::var_os("UPDATE").is_some() {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, &text).unwrap();
        }
        assert!(fs::read_to_string(&file).ok() == Some(text), "examples/{name} is stale: run with UPDATE=1");
    }
}

#[test]
fn the_claude_plugin_has_the_crate_version() {
    let manifest = settings::parse(include_str!("../../examples/claude-plugin/.claude-plugin/plugin.json"));
    assert_eq!(manifest.unwrap()["version"], env!("CARGO_PKG_VERSION"));
}
