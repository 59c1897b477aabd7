//! The tier in the hook, where every event is a process of its own.

use crate::machine::{Machine, feed};
use crate::server::{KEY, Reply, Server, http};

const ON: &str = "enabled = true";

#[test]
fn a_key_is_not_consent_and_neither_is_a_projects_config() {
    let machine = Machine::new(Reply::Answer(0.99), "");
    machine.write("project/.rh-guard.toml", "[jev]\nenabled = true\nalways = true");
    machine.before_shell("s", "frobnicate");
    assert!(machine.run(&["trust"]).status.success());
    machine.before_shell("s", "frobnicate");
    assert!(machine.server.count() == 0 && !machine.home.path("guard/jev").exists());

    let output = feed(machine.command(&["check", "frobnicate"]).env("RH_GUARD_JEV", "1"), "");
    assert_eq!((output.status.code(), machine.server.count()), (Some(1), 1));
}

#[test]
fn a_trusted_project_cannot_redirect_it() {
    let (machine, elsewhere) = (Machine::new(Reply::Answer(0.0), ON), Server::always(Reply::Answer(0.0)));
    machine.write("project/.rh-guard.toml", &format!("jev.url = '{}'", elsewhere.url()));
    machine.run(&["trust"]);
    machine.before_shell("s", "frobnicate");
    assert_eq!((machine.server.count(), elsewhere.count()), (1, 0));
}

#[test]
fn the_cache_is_shared_and_no_file_holds_the_key() {
    let machine = Machine::new(Reply::Flag("destructive"), ON);
    for session in ["one", "two"] {
        assert!(machine.before_shell(session, "frobnicate").contains("permissionDecision"));
    }
    assert_eq!(machine.server.count(), 1);
    for entry in walkdir::WalkDir::new(machine.home.path("")).into_iter().flatten() {
        assert!(!std::fs::read_to_string(entry.path()).unwrap_or_default().contains(KEY));
    }
}

#[test]
fn each_session_has_a_budget() {
    let machine = Machine::new(Reply::Answer(0.0), "enabled = true\nbudget.session_calls = 2");
    for (session, command, requests) in [("a", "w", 1), ("a", "x", 2), ("a", "y", 2), ("b", "z", 3)] {
        machine.before_shell(session, &format!("frobnicate {command}"));
        assert_eq!(machine.server.count(), requests);
    }
}

#[test]
fn an_outage_opens_the_breaker_but_a_firewall_does_not() {
    for (reply, settings, requests, says) in [
        (Reply::Stall, "enabled = true\ntimeout_ms = 400", 3, "paused"),
        (http(401, "{}"), ON, 3, "refused the key"),
        (http(403, "<html>"), ON, 5, "not judged"),
    ] {
        let machine = Machine::new(reply, settings);
        let reports = [(); 5].map(|()| machine.json(&["check", "frobnicate"]));
        assert_eq!(machine.today()["calls"], requests);
        assert!(reports[4]["verdict"] == "allow" && reports[4]["degraded"].as_str().unwrap().contains(says));
    }
}

#[test]
fn failing_tool_calls_do_not_open_the_breaker() {
    let server = Server::start(|number, _| if number < 4 { http(401, "{}") } else { Reply::Answer(0.0) });
    let machine = Machine::with(server, ON);
    (0..4).for_each(|_| drop(machine.decide()));
    assert_eq!(machine.json(&["check", "frobnicate"])["backend"], "jev");
}
