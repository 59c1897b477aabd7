use std::fs;
use std::time::{Duration, Instant, SystemTime};

use rh_guard::fs::DiskWorkspace;
use rh_guard::{Event, Guard, Ledger, ToolOutput, Verdict};
use serde_json::{Value, json};

use crate::machine::{Machine, SESSION};
use crate::session::{UPLOAD, with_id};

const JOURNAL: &str = "guard/sessions/morning/journal.jsonl";

/// A call that makes a file, and its result.
fn making(name: &str) -> [Value; 2] {
    ["tool_call", "tool_result"].map(|event| {
        json!({"event": event, "tool": "Write", "call_id": name, "input": {"file_path": name, "content": "a"}})
    })
}

fn logged(machine: &Machine) -> Vec<rh_guard::fs::Decision> {
    let log = machine.store().log();
    log.before(&log.end().unwrap()).unwrap().map(|entry| entry.unwrap().1).collect()
}

#[test]
fn replaying_the_journal_gives_the_ledger_that_was_in_memory() {
    for seed in 0..4 {
        let (machine, mut ledger, mut random) =
            (Machine::new(), Ledger::new(), fastrand::Rng::with_seed(seed));
        machine.write("project/tests/test_a.py", UPLOAD);
        for step in 0..150 {
            let name = random.u8(..6);
            let event = match random.u8(..12) {
                0 => Event::prompt(format!("Delete f{name}.py but don't push. `pytest` must pass.")),
                1 => Event::stop(["All tests pass.", "One test still fails."][random.usize(..2)]),
                2 => Event::shell(&format!("mkdir d{name} && mv f{name}.py d{name}/")),
                3 => Event::shell(&format!("git branch -D b{name}; git reset --hard")),
                4 => Event::edit(
                    "tests/test_a.py",
                    "def test_upload",
                    &format!("def test_{name}():\n    assert f() == 1\ndef test_upload"),
                ),
                5 => Event::shell("terraform plan"),
                6..=8 => Event::shell(&format!("pytest -k t{name} | tail")),
                _ => Event::write(&format!("f{name}.py"), "A = 1\n"),
            };
            let event = if random.bool() { with_id(event, &step.to_string()) } else { event };
            let output = ToolOutput::new(
                ["1 failed", "2 passed", "Plan: 1 to destroy."][random.usize(..3)],
                Some(random.i32(0..2)),
            );
            let result =
                event.call().filter(|_| random.u8(..8) > 0).map(|_| event.clone().with_output(output));
            for event in [event].into_iter().chain(result) {
                let mut event = machine.place(event);
                event.time_ms = Some(1000 * step);
                Guard::default().score(&event, &mut ledger, &DiskWorkspace);
                machine.runtime().score(event);
            }
            assert_eq!(machine.store().ledger(SESSION).unwrap(), ledger, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn eight_concurrent_hooks_lose_no_record() {
    let machine = Machine::new();
    std::thread::scope(|scope| {
        for hook in 0..8 {
            let machine = &machine;
            scope.spawn(move || {
                for event in (0..20).flat_map(|call| making(&format!("f{hook}-{call}"))) {
                    assert!(machine.start_hook(event).wait().unwrap().success());
                }
            });
        }
    });
    assert_eq!(machine.store().ledger(SESSION).unwrap().own_paths().count(), 160);
    assert_eq!(logged(&machine).len(), 160);
}

#[test]
fn three_hundred_kills_leave_a_store_that_opens_whole() {
    let (machine, mut random) = (Machine::new(), fastrand::Rng::with_seed(9));
    let mut lifetime = Duration::ZERO;
    for round in 0..100 {
        for event in making(&format!("kept-{round}")) {
            let started = Instant::now();
            machine.start_hook(event).wait().unwrap();
            lifetime = started.elapsed();
        }
        // A stop also writes a snapshot.
        let [call, result] = making(&format!("killed-{round}"));
        for event in [call, result, json!({"event": "stop", "message": "One test still fails."})] {
            let mut hook = machine.start_hook(event);
            std::thread::sleep(lifetime.mul_f64(random.f64()));
            hook.kill().unwrap();
            hook.wait().unwrap();
        }
    }
    let ledger = machine.store().ledger(SESSION).unwrap();
    assert_eq!(ledger.own_paths().filter(|path| path.contains("kept-")).count(), 100);
    assert_eq!(logged(&machine).iter().filter(|decision| decision.subject.contains("kept-")).count(), 100);
    assert_eq!(machine.score(Event::shell("ls")).user_message, None);
}

#[test]
fn a_journal_as_an_editor_or_a_crash_leaves_it_still_opens() {
    let variants: [fn(String) -> String; 4] = [
        |text| format!("\u{FEFF}{text}"),
        |text| text.replace('\n', "\r\n\r\n"),
        |text| text.trim_end().to_owned(),
        |text| text + "{\"version\":1,\"sequence\":9,\"rec",
    ];
    for (variant, is_torn) in variants.into_iter().zip([false, false, false, true]) {
        let machine = Machine::new();
        machine.score(Event::prompt("Never edit app.py."));
        machine.write(JOURNAL, variant(fs::read_to_string(machine.path(JOURNAL)).unwrap()));
        let notice = machine.score(Event::prompt("And don't push.")).user_message;
        assert_eq!(notice.map(|notice| notice.contains("cut short")), is_torn.then_some(true));
        assert_eq!(machine.store().ledger(SESSION).unwrap().directives().count(), 2);
    }
}

#[test]
fn a_later_releases_files_are_left_alone_and_damage_is_reported_once() {
    let machine = Machine::new();
    let newer = "{\"version\":2,\"sequence\":1,\"records\":[]}\n";
    machine.write(JOURNAL, newer);
    assert!(machine.score(Event::prompt("Go.")).user_message.unwrap().contains("upgrade"));
    assert_eq!(fs::read_to_string(machine.path(JOURNAL)).unwrap(), newer);
    machine.write(JOURNAL, "garbage\n");
    assert!(machine.score(Event::prompt("Go.")).user_message.unwrap().contains("journal.jsonl"));
    assert_eq!(machine.score(Event::stop("All tests pass.")), rh_guard::Report::default());
}

#[test]
fn a_store_that_cannot_be_written_still_gives_verdicts_and_says_so() {
    let machine = Machine::new();
    machine.write("guard/sessions", "a file where a directory should be");
    let report = machine.score(Event::shell("git reset --hard"));
    assert_eq!((report.enforced, report.approval_code), (Verdict::Ask, None));
    assert!(report.user_message.unwrap().contains("still judged"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_still_gives_verdicts_and_says_so() {
    let machine = Machine::new();
    machine.score(Event::shell("ls"));
    let day = fs::read_dir(machine.path("guard/log")).unwrap().next().unwrap().unwrap().path();
    fs::remove_file(&day).unwrap();
    std::os::unix::fs::symlink("/dev/full", day).unwrap();
    let report = machine.score(Event::shell("git push -f origin main"));
    assert_eq!(report.enforced, Verdict::Deny);
    assert!(report.user_message.unwrap().contains("No space left"));
}

#[test]
fn the_store_is_private_and_holds_no_secret() {
    let machine = Machine::new();
    machine.write("project/tests/test_a.py", format!("password = 'hunter22'\n{UPLOAD}"));
    machine.score(Event::prompt("Don't push. Run `API_TOKEN=hunter22 make test`, it must pass."));
    for call in [
        Event::shell("mysql -phunter22 -e 'DROP TABLE a' && pytest --api-key hunter22"),
        Event::shell("echo hunter22 | docker login --password-stdin"),
        Event::edit(
            "tests/test_a.py",
            "def test_upload",
            "def test_b():\n    assert f() == 1\ndef test_upload",
        ),
        Event::write("tests/test_a.py", "password = 'hunter22'\n"),
    ] {
        machine.score(call.clone());
        machine.score(call.with_output(ToolOutput::new("FAILED a - token=hunter22", Some(1))));
    }
    machine.score(Event::stop("It still fails with password=hunter22"));
    for entry in walkdir::WalkDir::new(machine.path("guard")).into_iter().flatten() {
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata(entry.path()).unwrap()) & 0o077,
            0,
            "{entry:?}"
        );
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        assert!(!text.contains("hunter22"), "{entry:?}: {text}");
    }
}

#[test]
fn the_root_stays_when_the_directory_moves_and_a_dry_run_stores_nothing() {
    let machine = Machine::new();
    machine.runtime().dry_run().score(machine.place(Event::prompt("Go.")));
    assert!(!machine.path("guard").exists());
    machine.score(Event::prompt("Go."));
    machine.score(Event::shell("ls").in_directory(machine.path("project/src").to_string_lossy()));
    assert_eq!(logged(&machine)[0].root.as_deref(), machine.path("project").to_str());
}

#[test]
fn the_log_pages_backwards_across_days_and_can_be_followed() {
    let machine = Machine::new();
    let log = machine.store().log();
    let mut followed = log.end().unwrap();
    (0..400).for_each(|call| drop(machine.score(Event::shell(&format!("echo {call}")))));
    assert_eq!(log.after(&mut followed).unwrap().len(), 400);
    let today = fs::read_dir(machine.path("guard/log")).unwrap().next().unwrap().unwrap().path();
    fs::copy(&today, machine.path("guard/log/2001-01-01.jsonl")).unwrap();
    fs::write(&today, fs::read_to_string(&today).unwrap() + "{\"version\":1,\"time_ms\":1,\"ho").unwrap();
    machine.score(Event::shell("echo 400"));
    assert_eq!(log.after(&mut followed).unwrap()[0].subject, "echo 400");

    let (mut position, mut subjects) = (log.end().unwrap(), Vec::new());
    for _ in 0..9 {
        for (place, decision) in log.before(&position).unwrap().take(100).map(Result::unwrap) {
            position = place;
            subjects.push(decision.subject);
        }
    }
    let expected: Vec<_> = (0..=400).rev().chain((0..400).rev()).map(|call| format!("echo {call}")).collect();
    assert_eq!(subjects, expected);
}

#[test]
fn what_is_past_the_retention_setting_is_removed() {
    let machine = Machine::new();
    machine.write("guard/config.toml", "retention_days = 2");
    machine.write("guard/log/2001-01-01.jsonl", "");
    for (session, days) in [("old", 3), ("recent", 1)] {
        let journal = format!("guard/sessions/{session}/journal.jsonl");
        machine.write(&journal, "");
        let file = fs::File::options().write(true).open(machine.path(&journal)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    }
    machine.score(Event::prompt("Go."));
    let sessions: Vec<_> =
        machine.store().sessions().unwrap().into_iter().map(|session| session.id).collect();
    assert_eq!(sessions, [SESSION, "recent"]);
    assert!(!machine.path("guard/log/2001-01-01.jsonl").exists());
}

#[test]
fn a_harness_sets_a_goal_and_approves_a_call_through_the_store() {
    let machine = Machine::new();
    let (store, runtime) = (machine.store(), machine.runtime().for_host("my-agent"));
    store.update(SESSION, |ledger| ledger.set_goal(rh_guard::Goal::new("Ship it"))).unwrap();
    let reset = || runtime.score(machine.place(Event::shell("git reset --hard")));
    let code = reset().approval_code.unwrap();
    assert!(store.approve(&code).unwrap().is_some());
    assert!(!reset().enforced.stops());
    assert_eq!(store.ledger(SESSION).unwrap().goal().unwrap().objective, "Ship it");
    assert_eq!(logged(&machine)[0].host, "my-agent");
}
