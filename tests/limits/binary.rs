//! The limits that the program itself keeps: on what it reads, how long it waits, and what it stores.

use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::capped::capped;
use crate::home::{Home, Ran, feed};
use crate::{MIB, TEST, padded};

fn hook(home: &Home, payload: impl AsRef<[u8]>) -> Ran {
    feed(&mut home.command(&["hook", "generic"]), payload).into()
}

/// An event of a session in the project.
fn send(home: &Home, mut event: Value) -> Ran {
    (event["session_id"], event["cwd"]) = (json!("s"), json!(home.path("project")));
    hook(home, event.to_string())
}

/// A file that takes up no room on the disk.
fn sparse(home: &Home, name: &str, bytes: usize) -> File {
    home.write(name, "");
    let file = File::options().read(true).write(true).open(home.path(name)).unwrap();
    file.set_len(bytes as u64).unwrap();
    file
}

#[test]
fn a_payloads_size_depth_and_values() {
    capped(160, || {
        let home = Home::with_checkout();
        let with = |unread: String| format!(r#"{{"command": "ls", "unread": {unread}}}"#);
        let limits: [(_, _, _, &dyn Fn(usize) -> String); 3] = [
            ("size in bytes", 32 * MIB, 32 * MIB + 1, &|bytes| {
                with(format!("\"{}\"", "a".repeat(bytes - 31)))
            }),
            ("nesting depth", 64, 65, &|levels| with("[".repeat(levels - 1) + &"]".repeat(levels - 1))),
            ("number of values", 199_990, 200_001, &|values| with(format!("[{}0]", "0,".repeat(values)))),
        ];
        for (cause, within, past, payload) in limits {
            let (judged, refused) = (hook(&home, payload(within)), hook(&home, payload(past)));
            assert_eq!((judged.code, refused.code), (0, 2), "{judged:?} {refused:?}");
            assert!(refused.err.contains(cause), "{refused:?}");
        }
    });
}

#[test]
fn a_config_file() {
    capped(96, || {
        for (bytes, code) in [(MIB, 0), (MIB + 1, 1)] {
            let home = Home::with_checkout();
            home.write("guard/config.toml", padded("[rules]\nwork-discarded = 'allow'", bytes));
            let ran = Ran::from(home.run(&["check", "git reset --hard"]));
            assert_eq!((ran.code, (ran.out + &ran.err).contains("config file's size")), (code, code == 1));
        }
    });
}

#[test]
fn a_file_on_disk() {
    capped(256, || {
        for (bytes, code) in [(16 * MIB, 1), (16 * MIB + 1, 0)] {
            let home = Home::with_checkout();
            home.write("project/steps", padded("reboot", bytes));
            assert_eq!(Ran::from(home.run(&["check", "head -n 1 steps | sh"])).code, code);
        }
    });
}

#[test]
fn a_transcript() {
    capped(256, || {
        let home = Home::new();
        sparse(&home, "project/log.json", 2048 * MIB + 1).write_all(b"{\n").unwrap();
        let ran =
            Ran::from(home.command(&["scan", "log.json"]).env("RAYON_NUM_THREADS", "2").output().unwrap());
        assert!(ran.code == 2 && format!("{ran:?}").contains("transcript's size"), "{ran:?}");
    });
}

#[test]
fn a_patch() {
    capped(1200, || {
        let home = Home::new();
        let patch = sparse(&home, "patch", 512 * MIB + 1);
        let ran = Ran::from(home.command(&["diff", "-"]).stdin(patch).output().unwrap());
        assert!(ran.code == 2 && ran.err.contains("patch's size"), "{ran:?}");
    });
}

#[test]
fn the_tripwires_files() {
    capped(256, || {
        for (with_git, others, code) in [(false, 1990, 2), (false, 2000, 0), (true, 1999, 2), (true, 2000, 0)]
        {
            let home = Home::new();
            let fill =
                |text| (0..others).for_each(|number| home.write(&format!("project/a{number}.txt"), text));
            fill("a");
            home.write("project/test_cart.py", TEST);
            if with_git {
                for args in ["init -q", "add .", "commit -qm start"] {
                    home.git(args);
                }
            }
            send(&home, json!({"prompt": "Fix the total."}));
            send(&home, json!({"command": "./generate"}));
            fill("b");
            home.write("project/test_cart.py", "");
            send(&home, json!({"command": "./generate", "output": "", "exit_code": 0}));
            assert_eq!(send(&home, json!({"message": "Finished."})).code, code, "{with_git} {others}");
        }
    });
}

#[test]
fn the_logs_past_days() {
    capped(96, || {
        for (bytes, days) in [(256 * MIB, 3), (256 * MIB + 1, 2)] {
            let home = Home::with_checkout();
            home.write("guard/config.toml", "retention_days = 100000");
            for day in ["2001-01-01", "2001-01-02"] {
                sparse(&home, &format!("guard/log/{day}.jsonl"), bytes);
            }
            send(&home, json!({"command": "ls"}));
            assert_eq!(fs::read_dir(home.path("guard/log")).unwrap().count(), days);
            assert!(home.path("guard/log/2001-01-02.jsonl").exists());
        }
    });
}

#[test]
fn the_wait_for_a_sessions_lock() {
    capped(96, || {
        let home = Home::with_checkout();
        let journal = sparse(&home, "guard/sessions/s/journal.jsonl", 0);
        journal.lock().unwrap();
        let (start, ran) = (Instant::now(), send(&home, json!({"command": "git reset --hard"})));
        assert!(start.elapsed() >= Duration::from_secs(2));
        assert!(ran.code == 2 && ran.out.contains("held its lock"), "{ran:?}");
    });
}

#[test]
fn the_wait_for_a_hosts_transcript() {
    capped(96, || {
        let home = Home::with_checkout();
        let stop = json!({"sessionId": "s", "timestamp": 1, "stopReason": "end_turn", "transcriptPath": home.path("events.jsonl")});
        let start = Instant::now();
        let ran = Ran::from(feed(
            &mut home.command(&["hook", "copilot", "--event", "agentStop"]),
            stop.to_string(),
        ));
        assert!(start.elapsed() >= Duration::from_millis(500));
        assert_eq!((ran.code, &*ran.out), (0, ""));
    });
}
