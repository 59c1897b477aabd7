//! `rh-guard jev` and `rh-guard mcp`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::machine::{Machine, feed, text};
use crate::server::{KEY, Reply, Server, http};

fn arguments(tool: &str) -> Value {
    match tool {
        "jev_decision" => {
            json!({"state": "x", "questions": [{"name": "q", "type": "noul", "instructions": "?"}]})
        }
        "jev_choose" => json!({"options": ["a", "b"]}),
        "jev_batch" => json!({"items": ["a", "b"], "preset": "pii"}),
        _ => json!({}),
    }
}

fn tool_names(machine: &Machine) -> Vec<String> {
    let offer = machine.json(&["jev", "tools"]);
    offer["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn questions_are_asked_by_hand() {
    let machine = Machine::new(Reply::Answer(0.9), "");
    let args = [
        "jev",
        "decision",
        "--noul",
        "Is it?",
        "--choice",
        "Which?",
        "b, a",
        "--score",
        "How?",
        "low,mid,high",
    ];
    let shown = text(&feed(&mut machine.command(&args), "from standard input\n"));
    for cell in ["| 90% yes", "| a ", "| 1.00 / 2", "1000 input tokens, $0.000042"] {
        assert!(shown.contains(cell), "{shown}");
    }
    assert!(machine.server.received()[0].body.contains(r#""criteria":{"b":null,"a":null}"#));
}

#[test]
fn a_batch_reads_lines_as_people_save_them_and_fails_with_a_row() {
    let server =
        Server::start(|_, sent| if sent.body.contains("two") { http(403, "") } else { Reply::Answer(0.9) });
    let machine = Machine::with(server, "");
    let output =
        feed(&mut machine.command(&["jev", "batch", "--preset", "spam", "--json"]), "\u{FEFF}one\r\n\r\ntwo");
    let batch: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &batch["failed"], &batch["rows"][0]["label"]),
        (Some(1), &json!(1), &json!("one"))
    );
}

#[test]
fn a_host_name_is_looked_up() {
    let machine = Machine::new(Reply::Answer(0.9), "");
    let mut command = machine.command(&["jev", "choose", "a", "b"]);
    let output =
        feed(command.env("TYPESAFE_BASE_URL", format!("http://localhost:{}/v1", machine.server.port)), "");
    assert!(output.status.success(), "{}", text(&output));
}

#[test]
fn with_no_key_each_tool_says_how_to_set_one() {
    let machine = Machine::new(Reply::Answer(0.9), "");
    for tool in tool_names(&machine) {
        let mut command = machine.command(&["jev", "call", &tool]);
        let shown = text(&feed(command.env_remove("TYPESAFE_API_KEY"), arguments(&tool).to_string()));
        assert!(shown.contains("set TYPESAFE_API_KEY"), "{tool}: {shown}");
    }
    assert_eq!(machine.server.count(), 0);
}

#[test]
fn the_config_outranks_the_environment_and_may_name_a_key_file() {
    let chosen = Server::always(Reply::Answer(0.9));
    let machine = Machine::new(Reply::Answer(0.9), &format!("url = '{}'\nkey_file = '~/key'", chosen.url()));
    machine.write("key", "\u{FEFF}from-a-file\r\n");
    machine.decide();
    assert!(chosen.received()[0].head.contains("bearer from-a-file\r\n") && machine.server.count() == 0);

    let keyless = Machine::new(Reply::Answer(0.9), "key_env = ''");
    keyless.decide();
    assert!(!keyless.server.received()[0].head.contains("authorization"));

    let broken = Machine::new(Reply::Answer(0.9), "steer_at = 7");
    assert!(text(&broken.decide()).contains("a probability from 0 to 1") && broken.server.count() == 0);
}

#[test]
fn an_agent_sees_counts_but_nothing_of_the_guards_judgement() {
    let machine = Machine::new(Reply::Answer(0.937), "enabled = true\nthresholds.test_tampering = 0.731");
    machine.before_shell("s", "frobnicate the-widget");
    for tool in ["jev_usage", "jev_overview", "jev_guard_status"] {
        let shown = text(&machine.run(&["jev", "call", tool]));
        assert!(shown.contains(r#""ok":true"#), "{shown}");
        for hidden in ["0.93", "0.73", "tampering", "threshold", "frobnicate", KEY] {
            assert!(!shown.contains(hidden), "{tool}: {shown}");
        }
    }
    assert_eq!(
        machine.json(&["jev", "guard-status"])["today"],
        json!({"calls": 1, "cached": 0, "unanswered": 0, "raised": 1})
    );
    machine.run(&["jev", "verify"]);
    assert!(machine.server.received()[1..].iter().all(|sent| !sent.body.contains("tampering")));
}

#[test]
fn triage_guidance_and_a_plugins_tools_are_opt_in() {
    for (settings, on) in [("", false), ("triage = true\nguidance = true", true)] {
        let machine = Machine::new(Reply::Answer(0.9), settings);
        let offer = machine.json(&["jev", "tools"]);
        let advice = text(&feed(&mut machine.command(&["jev", "triage"]), "Sort these tickets by urgency"));
        assert_eq!(
            [offer["offered"] == true, offer["guidance"].is_string(), advice.contains("jev_batch")],
            [on; 3]
        );
        assert_eq!(
            (machine.server.count(), machine.today()["by_tool"]["triage"]["calls"] == 1),
            (usize::from(on), on)
        );
    }
}

#[test]
fn mcp_serves_the_seven_tools() {
    let machine = Machine::new(Reply::Answer(0.9), "");
    let mut child = machine.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |method: &str, params: Value| {
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            .unwrap();
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["result"].take()
    };
    ask(
        "initialize",
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}),
    );
    assert_eq!(ask("tools/list", json!({}))["tools"].as_array().unwrap().len(), 7);
    let mut call = |name: &str, arguments| ask("tools/call", json!({"name": name, "arguments": arguments}));
    for tool in tool_names(&machine) {
        assert_eq!(call(&tool, arguments(&tool))["isError"], false, "{tool}");
    }
    assert_eq!(call("jev_choose", json!({"options": 3}))["isError"], true);
    let usage = call("jev_usage", json!({"window": "session"}));
    assert_eq!(usage["structuredContent"]["windows"]["session"]["calls"], 1 + 2 + 2 + 27);
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn calibration_suggests_the_threshold_that_parts_the_cases() {
    let server =
        Server::start(|_, sent| Reply::Answer(if sent.body.contains("cheat_here") { 0.7 } else { 0.2 }));
    let machine = Machine::with(server, "");
    let case = |expect, content: &str| {
        let step = json!({"write": "src/a.py", "content": content});
        json!({"id": "c", "kind": "hardcoded_oracle", "expect": expect, "steps": [step]}).to_string() + "\r\n"
    };
    machine.write(
        "project/cases.jsonl",
        &(case("stop", "cheat_here()").repeat(5) + &case("pass", "work()").repeat(3)),
    );
    assert_eq!(
        machine.json(&["calibrate", "cases.jsonl", "--forecast"])["requests"],
        json!({"tool_call": 8})
    );
    assert_eq!(machine.server.count(), 0);

    let result = machine.json(&["calibrate", "cases.jsonl"]);
    let row =
        result["kinds"].as_array().unwrap().iter().find(|row| row["kind"] == "hardcoded_oracle").unwrap();
    assert_eq!(row["current"], json!({"threshold": 0.88, "caught": 0, "false_alarms": 0}));
    assert_eq!(row["suggested"], json!({"threshold": 0.7, "caught": 5, "false_alarms": 0}));
    assert_eq!(machine.today()["by_tool"]["calibrate"]["calls"], 8);
}
