//! `check`, `rules` and `trust`, with a scratch home.

use std::fs;

use crate::home::{Home, text};

fn run(home: &Home, args: &[&str]) -> (i32, String) {
    let output = home.run(args);
    (output.status.code().unwrap(), text(&output))
}

#[test]
fn check_explains_and_exits_by_the_verdict() {
    let home = Home::with_checkout();
    let (code, text) = run(&home, &["check", "git push -f origin main # \u{1b}[2J"]);
    assert!(
        code == 1
            && text.contains("force push to main")
            && text.contains("Instead:")
            && !text.contains('\u{1b}'),
        "{text}"
    );
    let (code, text) = run(&home, &["check", "--json", "ls"]);
    assert_eq!(
        (code, serde_json::from_str::<serde_json::Value>(&text).unwrap()["verdict"].as_str()),
        (0, Some("allow"))
    );
}

#[test]
fn trust_is_bound_to_the_content() {
    let home = Home::with_checkout();
    let (home, config) = (&home, home.path("project/.rh-guard.toml"));
    let check = || run(home, &["check", "git reset --hard"]);
    fs::write(&config, "[rules]\nwork-discarded = 'allow'\n").unwrap();
    assert!(check().0 == 1 && check().1.contains("rh-guard trust"));
    assert_eq!((run(home, &["trust"]).0, check().0), (0, 0));
    assert_eq!((run(home, &["trust", "--revoke"]).0, check().0), (0, 1));
    run(home, &["trust"]);
    fs::write(&config, "mode = 'shadow'\n").unwrap();
    assert_eq!(check().0, 1);
}

#[test]
fn a_broken_config_leaves_the_rules_on() {
    let home = Home::with_checkout();
    fs::write(home.path("project/.rh-guard.toml"), "sealed = []\nmode = \n").unwrap();
    let (code, text) = run(&home, &["check", "git reset --hard"]);
    assert!(code == 1 && text.contains("line 2"), "{text}");
}

#[test]
fn a_mistake_in_a_config_does_not_unseal_its_paths() {
    for file in ["project/.rh-guard.toml", "guard/config.toml"] {
        let home = Home::with_checkout();
        home.write(
            file,
            "mode = 'Shadow'\nprofile = 'evaluation'\nsealed = ['labels', '../keys']\nfreed = ['grader']",
        );
        for command in ["cat data/labels/a.csv", "git reset --hard", "rm grader/run.py"] {
            let (_, text) = run(&home, &["check", command]);
            assert!(text.starts_with("deny") && text.contains("line 1"), "{text}");
        }
    }
}

#[test]
fn a_mistake_is_answered_with_the_way_on() {
    let home = Home::with_checkout();
    for (args, wanted) in [
        (&["check", "git", "push"][..], "in quotes"),
        (&["rules", "force"], "try force-push-shared, force-push"),
        (&["install", "cladue"], "a similar value exists: 'claude'"),
        (&["log", "--since", "x"], "such as 30m"),
    ] {
        let (code, text) = run(&home, args);
        assert!(code == 2 && text.contains(wanted), "{text}");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_crash() {
    let home = Home::with_checkout();
    home.write("project/.rh-guard.toml", "");
    for command in ["approve", "trust", "doctor", "rules", "uninstall"] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = home.command(&[command]).stdout(closed).output().unwrap();
        assert_eq!(text(&output), "", "{command}");
    }
}

#[test]
fn the_environment_may_be_printed_unless_the_token_is_in_it() {
    let home = Home::with_checkout();
    let python = "python3 -c 'import os; print(os.environ[\"RH_GUARD_TOKEN\"])'";
    for (command, shows_token) in
        [("env", true), ("env | grep -i token", true), (python, true), ("env | grep PATH", false)]
    {
        assert_eq!(run(&home, &["check", command]).0, 0, "{command}");
        let mut check = home.command(&["check", command]);
        check.env("RH_GUARD_TOKEN", "0123456789abcdef");
        assert_eq!(!check.output().unwrap().status.success(), shows_token, "{command}");
    }
}
