use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use rh_guard::hosts::Host;
use serde_json::json;

use super::{BINARY, Home};

const CLAUDE: &str = ".claude/settings.json";
const PATCH: &str = ".dsh/cordis.patch.yml";

#[test]
fn every_host_is_installed_once_is_protected_and_leaves_nothing_behind() {
    let files = [
        ("claude", CLAUDE, CLAUDE),
        ("codex", ".codex/hooks.json", ".codex/hooks.json"),
        ("cursor", ".cursor/hooks.json", ".cursor/hooks.json"),
        ("grok", ".grok/hooks/rh-guard.json", ".grok/hooks/rh-guard.json"),
        ("gemini", ".gemini/settings.json", ".gemini/settings.json"),
        ("copilot", ".copilot/hooks/rh-guard.json", ".github/hooks/rh-guard.json"),
        ("pi", ".pi/agent/extensions/rh-guard.ts", ".pi/extensions/rh-guard.ts"),
        ("prime", ".prime/agent/extensions/rh-guard.ts", ".prime/agent/extensions/rh-guard.ts"),
        ("amp", ".config/amp/plugins/rh-guard.ts", ".amp/plugins/rh-guard.ts"),
        ("opencode", ".config/opencode/plugins/rh-guard.ts", ".opencode/plugins/rh-guard.ts"),
    ];
    for host in Host::ALL.into_iter().filter(|host| !matches!(host, Host::Dsh | Host::Generic)) {
        let (_, user, project) = *files.iter().find(|(name, ..)| *name == host.name()).unwrap();
        for (flag, file) in [("", user.to_owned()), (" --project", format!("project/{project}"))] {
            let home = Home::with_checkout();
            assert_eq!(home.guard(&format!("install {host}{flag}")).code, 0);
            assert!(home.read(&file).contains(BINARY), "{file}");
            assert!(home.guard(&format!("install {host}{flag}")).out.contains("already installed"), "{file}");
            for removal in ["rm", "echo '{}' >", "sed -i s/rh-guard/true/"] {
                let call = json!({"command": format!("{removal} ~/{file}"), "cwd": home.path("project")});
                assert!(home.hook("generic", &call).err.contains("oversight"), "{call}");
            }
            assert_eq!(home.guard(&format!("uninstall{flag}")).code, 0);
            assert!(!home.path(&file).exists(), "{file}");
        }
    }
}

#[test]
fn the_users_own_text_comes_back_byte_for_byte() {
    let theirs = r#"{"matcher": "Bash", "hooks": [{"type": "command", "command": "rh-guard diff && notify hook done"}]}"#;
    for (host, file, text) in [
        ("claude", CLAUDE, "{\n  \"z\": 1.50,\n  \"a\": \"\\u00e9\"\n}\n".to_owned()),
        ("claude", CLAUDE, "\u{FEFF}{\r\n\t// Mine.\r\n\t\"model\": \"opus\", // Fast.\r\n}".to_owned()),
        ("claude", CLAUDE, r#"{"model":"opus","env":{"A":"1"}}"#.to_owned()),
        ("claude", CLAUDE, format!(r#"{{"hooks": {{"PreToolUse": [{theirs}]}}, "model": "opus"}}"#)),
        (
            "claude",
            CLAUDE,
            format!(
                "{{\n    \"hooks\": {{\n        \"Stop\": [{theirs}],\n        \"Notification\": []\n    }}\n}}\n"
            ),
        ),
        (
            "codex",
            ".codex/hooks.json",
            format!("{{\n  \"hooks\": {{\n    \"Stop\": [\n      {theirs}\n    ]\n  }}\n}}\n"),
        ),
        (
            "cursor",
            ".cursor/hooks.json",
            r#"{"version": 1, "hooks": {"stop": [{"command": "say done"}]}}"#.to_owned(),
        ),
        ("dsh", PATCH, "# Mine.\r\n- id: tools\r\n  config: !!js process.env.X\r\n".to_owned()),
        ("dsh", PATCH, "# None yet.\n[]\n".to_owned()),
    ] {
        let home = Home::with_checkout();
        home.write(file, &text);
        assert!(home.guard("install").out.contains("updated"), "{text}");
        let installed = home.read(file);
        assert!(
            installed.contains("rh-guard") && installed.contains('\r') == text.contains('\r'),
            "{installed}"
        );
        assert!(home.guard("install").out.contains("already installed"), "{installed}");
        home.guard(&format!("uninstall {host}"));
        assert_eq!(home.read(file), text, "after {installed}");
    }
}

#[test]
fn an_older_entry_is_replaced_in_place_and_a_shared_group_keeps_its_other_hooks() {
    let home = Home::with_checkout();
    let old = r#"{"type": "command", "command": "'/old place/rh-guard' hook claude"}"#;
    let theirs = r#"{"type": "command", "command": "lint"}"#;
    let lists = format!(
        r#""Stop": [{{"hooks": [{old}]}}, {{"hooks": [{theirs}]}}], "PreCompact": [{{"hooks": [{old}, {theirs}]}}]"#
    );
    home.write(CLAUDE, format!(r#"{{"hooks": {{{lists}}}}}"#));
    for (flag, kind) in [(" --http", "http"), ("", "command")] {
        home.guard(&format!("install claude{flag}"));
        let settings: serde_json::Value = serde_json::from_str(&home.read(CLAUDE)).unwrap();
        let (stop, gate) = (&settings["hooks"]["Stop"], &settings["hooks"]["PreToolUse"][0]["hooks"][0]);
        assert_eq!((stop.as_array().unwrap().len(), &stop[1]["hooks"][0]["command"]), (2, &"lint".into()));
        assert_eq!((&gate["type"], &gate["onFailure"]), (&kind.into(), &"block".into()));
        assert_eq!(
            settings["hooks"]["PreCompact"].to_string(),
            r#"[{"hooks":[{"command":"lint","type":"command"}]}]"#
        );
        assert!(!home.read(CLAUDE).contains("old place"));
    }
}

#[test]
fn a_file_that_is_not_understood_is_left_alone_and_the_other_hosts_go_on() {
    for (host, file, text, cause) in [
        ("claude", CLAUDE, "{\n\"a\": 1\n\"b\": 2}", "line 2"),
        ("claude", CLAUDE, "[]", "not a JSON object"),
        ("claude", CLAUDE, r#"{"hooks": []}"#, "not an object"),
        ("claude", CLAUDE, r#"{"hooks": {"Stop": "x"}}"#, "not a list"),
        ("claude", CLAUDE, r#"{"hooks": {}, "hooks": {}}"#, "twice"),
        ("pi", ".pi/agent/extensions/rh-guard.ts", "// My own.", "not written by"),
        ("dsh", PATCH, "- insert: [", "not valid YAML"),
        ("dsh", PATCH, "[{id: a}]", "plain"),
    ] {
        let home = Home::with_checkout();
        home.write(file, text);
        let ran = home.guard(&format!("install {host} codex"));
        assert!(ran.code == 2 && ran.err.contains(cause) && ran.err.contains(file), "{ran:?}");
        assert!(home.path(".codex/hooks.json").exists() && !home.path(".dsh/rh-guard.mts").exists());
        home.guard("uninstall");
        assert_eq!(home.read(file), text);
    }
}

#[test]
fn a_missing_binary_stops_the_call_on_hosts_that_would_run_it() {
    for (host, file, event) in [
        ("codex", ".codex/hooks.json", "PreToolUse"),
        ("grok", ".grok/hooks/rh-guard.json", "PreToolUse"),
        ("gemini", ".gemini/settings.json", "BeforeTool"),
    ] {
        let home = Home::with_checkout();
        home.guard(&format!("install {host}"));
        let settings = home.read(file).replace(BINARY, "/gone/rh-guard");
        let settings: serde_json::Value = serde_json::from_str(&settings).unwrap();
        let run = |event: &str| {
            let command = settings["hooks"][event][0]["hooks"][0]["command"].as_str().unwrap();
            super::feed(home.program("sh").args(["-c", command]), b"")
        };
        let call = run(event);
        assert!(call.code == 2 && call.err.contains("/gone/rh-guard"), "{call:?}");
        assert_ne!(run("SessionStart").code, 2);
    }
}

#[test]
fn links_and_permissions_are_kept() {
    let home = Home::with_checkout();
    home.write("dotfiles/claude.json", "{}\n");
    fs::set_permissions(home.path("dotfiles/claude.json"), PermissionsExt::from_mode(0o600)).unwrap();
    fs::create_dir(home.path(".claude")).unwrap();
    symlink(home.path("dotfiles/claude.json"), home.path(CLAUDE)).unwrap();
    for (command, registered) in [("install", true), ("uninstall", false)] {
        home.guard(command);
        assert!(home.path(CLAUDE).is_symlink());
        assert_eq!(home.read("dotfiles/claude.json").contains("rh-guard"), registered);
        assert_eq!(fs::metadata(home.path(CLAUDE)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_dry_run_shows_the_diff_for_the_hosts_that_are_present() {
    let home = Home::with_checkout();
    assert!(home.guard("install").err.contains("found no coding agent"));
    home.write(".codex/config.toml", "");
    let shown = home.guard("install --dry-run").out;
    assert!(
        shown.contains("+    \"PreToolUse\": [") && shown.contains("/hooks") && !shown.contains("claude"),
        "{shown}"
    );
    assert!(!home.path(".codex/hooks.json").exists());
}

#[test]
fn a_projects_settings_name_the_binary_as_other_machines_can_find_it() {
    let home = Home::with_checkout();
    fs::create_dir(home.path("bin")).unwrap();
    symlink(BINARY, home.path("bin/rh-guard")).unwrap();
    home.guard("install claude --project");
    assert_eq!(
        home.read("project/.claude/settings.json"),
        include_str!("../../../examples/hosts/claude/settings.json")
    );
}

#[test]
fn completions_cover_the_commands() {
    let script = Home::with_checkout().guard("completions bash").out;
    assert!(script.contains("uninstall") && script.contains("--dry-run"));
}

#[test]
fn variables_before_our_command_are_kept() {
    let home = Home::with_checkout();
    let old =
        r#"{"type": "command", "command": "RH_GUARD_MODE=shadow RH_GUARD_HOME='/a b' rh-guard hook claude"}"#;
    home.write(CLAUDE, format!(r#"{{"hooks": {{"PreToolUse": [{{"hooks": [{old}]}}]}}}}"#));
    home.guard("install claude");
    let settings = home.read(CLAUDE);
    let kept = format!("RH_GUARD_MODE=shadow RH_GUARD_HOME='/a b' {BINARY} hook claude");
    assert_eq!(settings.matches(&kept).count(), settings.matches(" hook claude").count(), "{settings}");
    assert!(home.guard("install claude").out.contains("already installed"));
}

#[test]
fn the_home_directory_is_no_project() {
    let home = Home::with_checkout();
    home.guard("install claude");
    let settings = home.read(CLAUDE);
    let output =
        home.command(&["uninstall", "claude", "--project"]).current_dir(home.path("")).output().unwrap();
    assert_eq!((output.status.code(), home.read(CLAUDE)), (Some(2), settings));
}
