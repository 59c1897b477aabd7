//! Who may do what.

use serde_json::json;

use crate::server::{Machine, Server};

const HOOK: &str = "POST /api/hooks/generic";
const LS: &str = r#"{"command": "ls"}"#;

#[test]
fn the_operators_routes_need_the_token() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let (longer, other_scheme) = (server.bearer() + "0", format!("Authorization: Basic {}", server.token));
    for (route, status) in [
        ("POST /api/score", 400),
        ("POST /api/playground", 400),
        ("GET /api/decisions", 200),
        ("GET /api/activity?from_ms=0&step_minutes=1&bars=1", 200),
        ("GET /api/sessions", 200),
        ("GET /api/sessions/none", 404),
        ("GET /api/approvals", 200),
        ("POST /api/approvals/K7QF22", 404),
        ("GET /api/rules", 200),
        ("GET /api/doctor", 200),
        ("GET /jev/api/usage", 200),
        ("POST /jev/api/try", 400),
        ("GET /metrics", 200),
    ] {
        for headers in [&[][..], &["Authorization: Bearer "], &[&longer], &[&other_scheme]] {
            assert_eq!(server.send(route, headers, "").status, 401, "{route} {headers:?}");
        }
        assert_eq!(server.as_operator(route, "").status, status, "{route}");
    }
}

#[test]
fn the_pages_and_health_need_none_and_hold_none() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    assert_eq!(server.send("GET /api/health", &[], "").json()["ok"], true);
    for path in ["/", "/sessions", "/playground", "/rules", "/jev", "/assets/main.js"] {
        let page = server.send(&format!("GET {path}"), &[], "");
        assert_eq!(page.status, 200, "{path}");
        assert!(
            page.head.contains("default-src 'none'; script-src 'self'") && !page.body.contains(&server.token)
        );
    }
}

#[test]
fn a_generated_token_is_kept_privately_and_from_the_agent() {
    let machine = Machine::with_checkout();
    let token = machine.serve().token.clone();
    assert_eq!(token.len(), 64);
    assert_ne!(token, Machine::with_checkout().serve().token);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&machine.path("guard/token").metadata().unwrap()) & 0o077,
        0
    );

    let server = machine.serve();
    assert_eq!(server.token, token);
    for command in [format!("cat {}", machine.path("guard/token").display()), "echo $RH_GUARD_TOKEN".into()] {
        let event = machine.event("s", json!({ "command": command }));
        assert_eq!(server.send(HOOK, &[], &event).json()["block"], true, "{command}");
        assert_eq!(server.as_operator(HOOK, &event).json()["block"], true, "{command}");
    }
    machine.write("guard/token", "\u{FEFF}edited\r\n\r\n");
    assert_eq!(machine.serve().token, "edited");
}

#[test]
fn without_the_token_a_hook_has_no_ledger_grant_disk_or_jev() {
    let machine = Machine::with_checkout();
    machine.write("project/wipe.sh", "git push --force origin main\n");
    let server = machine.serve();
    let grant = machine.event("s", json!({"prompt": "Please run git reset --hard to discard my changes."}));
    let reset = machine.event("s", json!({"command": "git reset --hard"}));
    let script = machine.event("s", json!({"command": "sh wipe.sh"}));
    for headers in [&[][..], &["Authorization: Bearer "]] {
        server.send(HOOK, headers, &grant);
        let stopped = server.send(HOOK, headers, &reset);
        assert!(
            stopped.json()["block"] == true && !stopped.body.contains("rh-guard approve"),
            "{}",
            stopped.body
        );
        assert_eq!(server.send(HOOK, headers, &script).json()["block"], false);
    }
    assert_eq!(machine.path("guard").read_dir().unwrap().count(), 1, "only the token is stored");

    server.as_operator(HOOK, &grant);
    assert_eq!(server.send(HOOK, &[], &reset).json()["block"], true);
    assert_eq!(server.as_operator(HOOK, &reset).json()["block"], false);
    assert_eq!(server.as_operator(HOOK, &script).json()["block"], true);
}

#[test]
fn only_the_token_reaches_jev() {
    let (machine, jev) = (Machine::with_checkout(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    jev.set_nonblocking(true).unwrap();
    machine.write("guard/config.toml", "[jev]\nenabled = true\ntimeout_ms = 500\n");
    let mut serve = machine.command(&["serve", "--port", "0"]);
    serve
        .env("TYPESAFE_BASE_URL", format!("http://{}", jev.local_addr().unwrap()))
        .env("TYPESAFE_API_KEY", "key-7f3a");
    let server = Server::start(&mut serve);
    let edit =
        machine.event("s", json!({"path": "cart.py", "content": "def total(prices):\n    return 5\n"}));
    server.send(HOOK, &[], &edit);
    assert!(jev.accept().is_err());
    server.as_operator(HOOK, &edit);
    assert!(jev.accept().is_ok());
}

#[test]
fn a_wrong_token_stops_calls_and_nothing_else() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    for (payload, blocks) in [(LS, true), (r#"{"prompt": "Hello"}"#, false)] {
        let answer = server.send(HOOK, &["Authorization: Bearer stale"], payload);
        assert_eq!((answer.status, &answer.json()["block"]), (200, &json!(blocks)));
        assert!(answer.body.contains("RH_GUARD_TOKEN"), "{}", answer.body);
    }
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let machine = Machine::with_checkout();
    let server = Server::start(&mut machine.command(&["serve", "--port", "0", "--allow-host", "guard.test"]));
    let bearer = server.bearer();
    for (headers, status) in [
        (&["Host: localhost:9", "Origin: http://localhost:9"][..], 200),
        (&["Host: [::1]:9"], 200),
        (&["Host: guard.test", "Origin: https://guard.test"], 200),
        (&["Host: other.test"], 403),
        (&["Host: localhost.other.test:9"], 403),
        (&["Host: 127.0.0.1.other.test"], 403),
        (&["Host: 192.0.2.1"], 403),
        (&["Host:"], 403),
        (&["Origin: http://other.test"], 403),
        (&["Origin: null"], 403),
        (&["Host: localhost:9", "Origin: http://localhost:3000"], 403),
    ] {
        let headers = [headers, &[&bearer]].concat();
        for (route, body) in [(HOOK, LS), ("GET /", ""), ("GET /api/decisions", "")] {
            assert_eq!(server.send(route, &headers, body).status, status, "{route} {headers:?}");
        }
    }
}

#[test]
fn beyond_loopback_the_token_is_explicit_and_always_needed() {
    let machine = Machine::with_checkout();
    let mut serve = machine.command(&["serve", "--port", "0", "--bind", "0.0.0.0"]);
    let refused = serve.output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("RH_GUARD_TOKEN must be set"));

    let token = Machine::with_checkout().serve().token.clone();
    let server = Server::start(serve.env("RH_GUARD_TOKEN", &token));
    assert!(server.token == token && !machine.path("guard/token").exists());
    let (outside, bearer) = ("Host: 192.0.2.1:43147", server.bearer());
    for (headers, blocks) in [(&[outside][..], true), (&[outside, &bearer], false), (&[], false)] {
        assert_eq!(server.send(HOOK, headers, LS).json()["block"], blocks, "{headers:?}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let second = machine.command(&["serve", "--port", &server.port.to_string()]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&second.stderr)
            .contains(&format!("cannot listen on 127.0.0.1:{}", server.port))
    );
}

#[test]
fn the_environment_is_secret_where_the_host_has_the_token() {
    let (machine, env) = (Machine::with_checkout(), r#"{"command": "env"}"#);
    for own_variable in ["", "0123456789abcdef"] {
        let mut serve = machine.command(&["serve", "--port", "0"]);
        let server =
            Server::start(serve.envs((!own_variable.is_empty()).then_some(("RH_GUARD_TOKEN", own_variable))));
        assert_eq!(server.as_operator(HOOK, env).json()["block"], true);
        assert_eq!(server.send(HOOK, &[], env).json()["block"], false);
        assert_eq!(server.as_operator("POST /api/score", env).json()["verdict"], "allow");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_token_is_not_logged_into_a_project() {
    let machine = Machine::with_checkout();
    for (log, has_token) in [("project/nohup.out", false), ("serve.log", true)] {
        let file = std::fs::File::create(machine.path(log)).unwrap();
        let mut serve = machine.command(&["serve", "--port", "0"]).stdout(file).spawn().unwrap();
        while !machine.read(log).ends_with('\n') && serve.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        serve.kill().unwrap();
        serve.wait().unwrap();
        assert!(machine.read(log).contains("http://127.0.0.1:"));
        assert_eq!(machine.read(log).contains(machine.read("guard/token").trim()), has_token, "{log}");
    }
}
