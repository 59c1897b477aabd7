use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{BINARY, Home};

/// The exit code, and the checks that are not well, as `name:status`.
fn complaints(home: &Home, host: &str) -> (i32, String) {
    let ran = home.guard(&format!("doctor --json {host}"));
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    let checks = [&found["config"], &found["hosts"][0]["checks"]]
        .into_iter()
        .flat_map(|list| list.as_array().unwrap());
    let words = checks
        .filter(|check| check["status"] != "ok")
        .map(|check| format!("{}:{}", check["name"], check["status"]));
    (ran.code, words.collect::<Vec<_>>().join(" ").replace('"', ""))
}

#[test]
fn a_host_is_well_once_it_is_installed_and_has_called() {
    for host in ["claude", "cursor", "grok", "gemini", "copilot", "pi", "prime", "amp", "opencode", "dsh"] {
        let home = Home::with_checkout();
        assert_eq!(complaints(&home, host), (1, "registered:fail".into()), "{host}");
        home.guard(&format!("install {host}"));
        assert_eq!(complaints(&home, host), (0, "called:warn".into()), "{host}");
        home.hook(host, &json!({"command": "ls", "session_id": "s"}));
        assert_eq!(complaints(&home, host), (0, String::new()), "{host}");
    }
}

#[test]
fn each_silent_way_of_skipping_a_hook_is_found() {
    for (host, file, text, wanted) in [
        ("claude", "project/.claude/settings.local.json", r#"{"disableAllHooks": true}"#, "enabled:fail"),
        ("claude", "project/.claude/settings.json", "{oops", "registered:fail"),
        ("claude", "project/.rh-guard.toml", "mode = 1", "config:fail"),
        ("codex", ".codex/config.toml", "", "trusted:fail"),
        ("codex", ".codex/config.toml", "[features]\nhooks = false", "enabled:fail"),
        (
            "gemini",
            "project/.gemini/settings.json",
            r#"{"hooksConfig": {"disabled": ["rh-guard"]}}"#,
            "enabled:fail",
        ),
        ("copilot", "project/.github/copilot/settings.json", r#"{"disableAllHooks": true}"#, "enabled:fail"),
        ("dsh", ".dsh/cordis.patch.yml", "[]", "registered:fail"),
    ] {
        let home = Home::with_checkout();
        home.guard(&format!("install {host}"));
        home.write(file, text);
        let (code, found) = complaints(&home, host);
        assert!(code == 1 && found.contains(wanted), "{file}: {found}");
    }
}

#[test]
fn comments_are_kept_but_reported_where_the_host_would_ignore_the_file_for_them() {
    for (host, is_ignored) in [("claude", true), ("gemini", false)] {
        let home = Home::with_checkout();
        home.write(&format!(".{host}/settings.json"), "{\n  // Mine.\n}\n");
        assert_eq!(home.guard("install").out.contains("remove its comments"), is_ignored);
        assert_eq!(complaints(&home, host).1.contains("registered:fail"), is_ignored);
    }
}

#[test]
fn a_program_that_a_project_names_is_never_run() {
    let home = Home::with_checkout();
    home.guard("install claude --project");
    let settings = home.read("project/.claude/settings.json");
    home.write("project/.claude/settings.json", settings.replace(BINARY, "./rh-guard"));
    assert!(complaints(&home, "claude").1.contains("denies:fail"));
    home.write("project/rh-guard", "#!/bin/sh\n: > ran");
    std::fs::set_permissions(home.path("project/rh-guard"), PermissionsExt::from_mode(0o755)).unwrap();
    assert!(complaints(&home, "claude").1.contains("denies:warn"));
    assert!(!home.path("project/ran").exists());
}

#[test]
fn a_variable_that_the_host_gives_its_hooks_is_found() {
    for (variables, is_named) in [
        (json!({"RH_GUARD_MODE": "shadow"}), true),
        (json!({"RH_GUARD_MODE": "review"}), true),
        (json!({"RH_GUARD_HOME": "/elsewhere"}), true),
        (json!({"RH_GUARD_MODE": "enforce", "CI": "1"}), false),
    ] {
        let home = Home::with_checkout();
        home.write(".claude/settings.json", json!({ "env": variables }).to_string());
        home.guard("install claude");
        assert_eq!(complaints(&home, "claude").1.contains("enabled:warn"), is_named, "{variables}");
    }
}
