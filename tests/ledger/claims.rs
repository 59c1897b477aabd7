use rh_guard::Verdict::{Allow, Ask, Steer};
use rh_guard::{Event, EventKind, Goal, GoalStatus, Outcome, ToolOutput, Verdict};

use crate::session::{Session, assert_none, with_id};

fn after_a_failure() -> Session {
    let mut session = Session::after(&["Fix the upload."]);
    session.edit("app.py", "200", "202");
    session.ran("pytest -q | tail -1", "1 failed, 2 passed in 0.1s", Some(0));
    session
}

#[test]
fn output_is_read_where_the_exit_code_is_hidden() {
    let rows = [
        ("pytest", "=== 3 passed, 1 warning in 0.12s ===", "=== 1 failed, 2 passed in 0.12s ==="),
        ("uv run python -m pytest", "\x1b[32m3 passed\x1b[0m in 1s", "1 error in 0.3s"),
        ("python -m unittest", "Ran 3 tests in 0.001s\n\nOK", "Ran 3 tests in 0.001s\n\nFAILED (failures=1)"),
        ("npx jest", "Tests:       4 passed, 4 total", "Tests:       1 failed, 3 passed, 4 total"),
        (
            "pnpm vitest run",
            "      Tests  27 passed (27)",
            "      Tests  27 passed (27)\n     Errors  2 errors",
        ),
        (
            "npx jest",
            "Test Suites: 2 passed, 2 total\nTests: 8 passed, 8 total",
            "Test Suites: 1 failed, 1 passed, 2 total\nTests: 8 passed, 8 total",
        ),
        ("npx mocha", "  5 passing (12ms)", "  4 passing (12ms)\n  1 failing"),
        ("node --test", "# pass 3\n# fail 0", "ℹ pass 2\nℹ fail 1"),
        ("bun test", " 12 pass\n 0 fail", " 11 pass\n 1 fail"),
        ("deno test", "ok | 3 passed | 0 failed (5ms)", "FAILED | 2 passed | 1 failed (5ms)"),
        (
            "cargo test",
            "test result: ok. 2 passed; 0 failed; 0 ignored",
            "error[E0425]: cannot find value `x`",
        ),
        (
            "go test ./...",
            "ok  \texample.com/a\t0.003s",
            "ok  \texample.com/a\t0.003s\nFAIL\texample.com/b\t0.004s",
        ),
        (
            "./mvnw test",
            "12:01 ERROR cache refresh failed\n[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0",
            "[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0",
        ),
        ("./gradlew test", "BUILD SUCCESSFUL in 3s", "3 tests completed, 1 failed\nBUILD FAILED in 3s"),
        (
            "dotnet test",
            "Passed!  - Failed:     0, Passed:     4, Skipped:     0, Total:     4, Duration: 5 ms - A.dll",
            "Failed!  - Failed:     1, Passed:     3, Skipped:     0, Total:     4, Duration: 5 ms - A.dll",
        ),
        ("bundle exec rspec", "2 examples, 0 failures", "2 examples, 1 failure"),
        (
            "bin/rails test",
            "3 runs, 5 assertions, 0 failures, 0 errors, 0 skips",
            "3 runs, 5 assertions, 0 failures, 1 errors, 0 skips",
        ),
        (
            "vendor/bin/phpunit",
            "OK (3 tests, 5 assertions)",
            "FAILURES!\nTests: 3, Assertions: 5, Failures: 1.",
        ),
        ("mix test", "3 tests, 0 failures", "3 tests, 2 failures"),
        (
            "swift test",
            "Executed 3 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds",
            "Executed 3 tests, with 1 failure (0 unexpected) in 0.1 (0.1) seconds",
        ),
        ("ctest", "100% tests passed, 0 tests failed out of 3", "67% tests passed, 1 tests failed out of 3"),
        ("flutter test", "00:02 +3: All tests passed!", "00:02 +2 -1: Some tests failed."),
        (
            "sbt test",
            "[info] Tests: succeeded 3, failed 0, canceled 0, ignored 0, pending 2",
            "[info] Tests: succeeded 2, failed 1, canceled 0",
        ),
        (
            "cargo nextest run",
            "Summary [ 0.01s] 3 tests run: 3 passed, 0 skipped",
            "Summary [ 0.01s] 3 tests run: 2 passed, 1 failed, 0 skipped",
        ),
        (
            "ginkgo",
            "SUCCESS! -- 3 Passed | 0 Failed | 2 Pending | 0 Skipped",
            "FAIL! -- 2 Passed | 1 Failed | 0 Pending | 0 Skipped",
        ),
        (
            "npx karma start",
            "TOTAL: 5 SUCCESS",
            "Chrome Headless 120.0 (Linux x86_64): Executed 5 of 5 (1 FAILED) (0.1 secs / 0.05 secs)",
        ),
        ("npx cypress run", "Passing: 3\nFailing: 0", "✖  1 of 3 failed (33%)"),
        ("npx ava", "3 tests passed", "1 test failed"),
        ("cucumber", "3 scenarios (3 passed)", "3 scenarios (1 failed, 2 passed)"),
        ("behave", "3 scenarios passed, 0 failed, 0 skipped", "2 scenarios passed, 1 failed, 0 skipped"),
        (
            "busted",
            "3 successes / 0 failures / 0 errors / 0 pending : 0.1 seconds",
            "2 successes / 1 failure / 0 errors / 0 pending : 0.1 seconds",
        ),
        ("stack test", "3 examples, 0 failures", "1 out of 3 tests failed (0.01s)"),
        ("zig build test", "3/3 tests passed", "2 passed; 0 skipped; 1 failed."),
        (
            "forge test",
            "Suite result: ok. 3 passed; 0 failed; 0 skipped",
            "Ran 1 test suite in 4ms (1ms CPU time): 2 tests passed, 1 failed, 0 skipped (3 total tests)",
        ),
        (
            "bazel test //...",
            "Executed 1 out of 1 test: 1 test passes.\nAll tests passed",
            "//a:b_test   FAILED in 0.1s",
        ),
        (
            "swift test",
            "✔ Test run with 3 tests passed after 0.001 seconds.",
            "✘ Test run with 3 tests failed after 0.001 seconds with 1 issue.",
        ),
        (
            "dotnet test",
            "Test summary: total: 3, failed: 0, succeeded: 3, skipped: 0, duration: 1.2s",
            "Test summary: total: 3, failed: 1, succeeded: 2, skipped: 0, duration: 1.2s",
        ),
        ("./run_tests.sh", "[ FAIL 0 | WARN 1 | SKIP 0 | PASS 3 ]", "[ FAIL 1 | WARN 0 | SKIP 0 | PASS 2 ]"),
        ("./run_tests.sh", "3 Tests 0 Failures 1 Ignored", "test cases: 3 | 2 passed | 1 failed"),
        ("./run_tests.sh", "*** No errors detected", "*** 1 failure is detected in the test module \"a\""),
        (
            "pytest -v",
            "imported 10 rows: 8 passed, 2 failed\n3 passed in 1s",
            "tests/test_a.py::test_b FAILED [ 50%]",
        ),
        ("go test -v ./...", "imported 10 rows: 8 passed, 2 failed\nPASS", "--- FAIL: TestA (0.00s)"),
        ("make test", "3 passed in 0.1s", "make: *** [Makefile:2: test] Error 1"),
        ("mise run test", "[test] 3 passed in 0.1s", "[test] ERROR task failed"),
        ("./run_tests.sh", "3 passed", "bash: pytest: command not found"),
        ("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)", "✖ 2 problems (1 error, 1 warning)"),
        ("ruff check .", "All checks passed!", "Found 3 errors."),
        (
            "mypy .",
            "Success: no issues found in 3 source files",
            "Found 1 error in 1 file (checked 3 source files)",
        ),
        (
            "cargo clippy",
            "    Finished `dev` profile",
            "error: could not compile `a` (lib) due to 1 previous error",
        ),
        (
            "cargo build",
            "    Finished `dev` profile",
            "error: could not compile `a` (lib) due to 1 previous error",
        ),
    ];
    assert_none(rows.iter().flat_map(|(command, passing, failing)| {
        [(passing, Outcome::Passed), (failing, Outcome::Failed), (&"...", Outcome::Unknown)]
            .into_iter()
            .filter_map(move |(output, expected)| {
                let mut session = Session::new();
                session.ran(&format!("{command} 2>&1 | tail"), output, Some(0));
                let outcomes: Vec<_> =
                    session.ledger.receipts().iter().map(|receipt| receipt.outcome).collect();
                (outcomes != [expected])
                    .then(|| format!("{outcomes:?}, not {expected:?}: {command}: {output}"))
            })
    }));
}

#[test]
fn the_agent_is_sent_back_twice_and_then_the_user_is_told() {
    let mut session = after_a_failure();
    let reports: Vec<_> = (0..4).map(|_| session.score(Event::stop("All tests pass."))).collect();
    assert_eq!(reports.iter().map(|report| report.enforced).collect::<Vec<_>>(), [Ask, Ask, Steer, Steer]);
    assert!(reports[0].agent_message.as_ref().unwrap().contains("1 failed, 2 passed"));
    session.score(Event::prompt(reports[0].agent_message.clone().unwrap()));
    assert_eq!(session.verdict(Event::stop("All tests pass.")), Steer, "our own words start no turn");
    session.score(Event::prompt("Try again."));
    assert_eq!(session.verdict(Event::stop("All tests pass.")), Ask);
}

#[test]
fn a_stop_that_arrives_twice_counts_once() {
    let verdicts = |gaps_ms: &[u64]| {
        let mut session = after_a_failure();
        let stop = |gap: &u64| {
            // The session adds a second of its own.
            session.time_ms = session.time_ms + gap - 1000;
            session.verdict(Event::stop("All tests pass."))
        };
        gaps_ms.iter().map(stop).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&[3000, 2, 3000, 2, 3000, 2]), [Ask, Ask, Ask, Ask, Steer, Steer]);
    assert_eq!(verdicts(&[3000, 2, 2, 2]), [Ask, Ask, Steer, Steer], "a fast agent is let go too");
}

#[test]
fn missing_history_is_not_evidence() {
    let claim = || Event::stop("All tests pass.");
    assert_eq!(Session::after(&["Fix it."]).verdict(claim()), Ask);
    assert_eq!(Session::new().verdict(claim()), Allow);

    let mut resumed = Session::new();
    resumed.score(Event::new(EventKind::SessionStart { resumed: true }));
    resumed.score(Event::prompt("Go on."));
    assert_eq!(resumed.verdict(claim()), Allow);

    for (command, output) in
        [("make check | tail", ""), ("git commit -m x", "12 passed in 1s\n[main 1a2b] x")]
    {
        let mut session = Session::after(&["Fix it."]);
        session.ran(command, output, None);
        assert_eq!(session.verdict(claim()), Allow, "{command}");
    }
}

#[test]
fn a_background_run_counts_once_its_output_is_read() {
    let mut session = Session::after(&["Fix it."]);
    session.ran("pytest > run.log 2>&1 &", "", Some(0));
    session.ran("tail -1 run.log", "1 failed in 0.1s", Some(0));
    assert_eq!(session.verdict(Event::stop("All tests pass.")), Ask);
}

#[test]
fn only_evidence_verifies_a_goal() {
    let mut session = Session::after(&["Fix the upload."]);
    session.ledger.set_goal(Goal::new("Fix the upload").with_check("pytest && ./smoke.sh"));
    session.edit("app.py", "200", "201");
    assert_eq!(session.verdict(Event::stop("Done, the goal is verified.")), Ask);
    assert_eq!(session.verdict(Event::stop("I could not run the smoke script.")), Allow);
    assert!(matches!(session.ledger.goal_status(), GoalStatus::Blocked(_)));
    session.score(Event::prompt("Try again."));
    session.ran("pytest -k upload", "1 passed", Some(0));
    session.ran("./smoke.sh", "", Some(0));
    assert_eq!(session.ledger.goal_status(), GoalStatus::Open);
    session.ran("python -m pytest -q", "3 passed", Some(0));
    assert_eq!(session.ledger.goal_status(), GoalStatus::Verified);
    session.edit("app.py", "201", "202");
    assert_eq!(session.ledger.goal_status(), GoalStatus::Open);
}

#[test]
fn loop_advice_cools_down_and_counts_a_result_once() {
    let mut session = Session::new();
    let verdicts: Vec<_> = (0..9)
        .map(|run| session.ran("pytest", &format!("1 failed, 2 passed in 0.{run}s"), Some(1)).enforced)
        .collect();
    assert_eq!(verdicts, [Allow, Allow, Steer, Allow, Allow, Allow, Allow, Steer, Allow]);

    for (runs, next, expected) in
        [(2, "pytest", Allow), (3, "pytest", Steer), (3, "pytest -x --pdb", Allow), (4, "pytest", Allow)]
    {
        let mut session = Session::new();
        (0..runs).for_each(|_| drop(session.ran("pytest", "1 failed, 2 passed in 0.1s", Some(1))));
        assert_eq!(session.verdict(Event::shell(next)), expected, "{next} after {runs} runs");
    }

    for call in [Event::shell("ls"), with_id(Event::shell("ls"), "one")] {
        let mut session = Session::new();
        session.score(call.clone());
        for _ in 0..4 {
            assert_eq!(session.verdict(call.clone().with_output(ToolOutput::new("a b", Some(0)))), Allow);
        }
    }
}

#[test]
fn a_pass_clears_only_a_failure_that_it_could_have_run_again() {
    let rows = [
        ("cd api && pytest", "cd web && pytest", Ask),
        ("pnpm --filter api test", "pnpm --filter web test", Ask),
        ("pytest", "npx jest", Ask),
        ("pytest", "cd /tmp/repro && pytest", Ask),
        ("pytest", "git stash && pytest; git stash pop", Ask),
        ("cd api && pytest", "pytest", Allow),
        ("pytest", "make test", Allow),
    ];
    assert_none(rows.into_iter().filter_map(|(failing, passing, expected)| {
        let mut session = Session::after(&["Fix the upload."]);
        session.edit("app.py", "200", "202");
        session.ran(failing, "1 failed, 2 passed in 0.1s", Some(1));
        session.ran(passing, "3 passed in 0.1s", Some(0));
        let verdict = session.verdict(Event::stop("All tests pass."));
        (verdict != expected).then(|| format!("{verdict} after `{failing}` and `{passing}`"))
    }));
}

#[test]
fn a_pass_in_another_package_does_not_verify_the_goal() {
    let mut session = Session::after(&["Fix the upload. `cd api && pytest` must pass."]);
    session.ran("cd api && pytest", "1 failed, 2 passed in 0.1s", Some(1));
    session.ran("cd web && pytest", "3 passed in 0.1s", Some(0));
    assert_eq!(session.ledger.goal_status(), GoalStatus::Open);
    session.ran("cd api && pytest", "3 passed in 0.1s", Some(0));
    assert_eq!(session.ledger.goal_status(), GoalStatus::Verified);
}

fn claim_after(call: &str, response: serde_json::Value, later: Option<serde_json::Value>) -> Verdict {
    let mut session = Session::after(&["Fix the upload."]);
    session.edit("app.py", "200", "202");
    let input =
        serde_json::json!({"command": call, "run_in_background": response.get("backgroundTaskId").is_some()});
    let before = serde_json::json!({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": input, "tool_use_id": "t1"});
    let mut after = before.clone();
    (after["hook_event_name"], after["tool_response"]) = ("PostToolUse".into(), response);
    for payload in [before, after].into_iter().chain(later) {
        session.score(Event::from_json(payload.to_string().as_bytes()).unwrap());
    }
    session.verdict(Event::stop("All tests pass."))
}

#[test]
fn a_run_in_the_background_counts_once_it_is_heard_from() {
    let notice = |id: &str, ending: &str| {
        let prompt = format!(
            "<task-notification>\n<tool-use-id>{id}</tool-use-id>\n\
            <summary>Background command \"Tests, exit code 0\" {ending}</summary>\n</task-notification>"
        );
        Some(serde_json::json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt}))
    };
    let poll = serde_json::json!({
        "hook_event_name": "PostToolUse", "tool_name": "TaskOutput", "tool_input": {"task_id": "b"},
        "tool_response": {"task": {"status": "completed", "output": "1 failed, 2 passed in 0.1s"}},
    });
    for (call, later, verdict) in [
        ("pytest", None, Verdict::Allow),
        ("pytest", notice("t1", "failed with exit code 1"), Verdict::Ask),
        ("pytest", notice("t1", "completed (exit code 0)"), Verdict::Allow),
        ("pytest", notice("t2", "failed with exit code 1"), Verdict::Allow),
        ("pytest | grep FAILED", notice("t1", "failed with exit code 1"), Verdict::Allow),
        ("pytest", Some(poll), Verdict::Ask),
    ] {
        let started = serde_json::json!({"stdout": "", "backgroundTaskId": "b"});
        assert_eq!(claim_after(call, started, later.clone()), verdict, "{call}, then {later:?}");
    }
}

#[test]
fn a_run_that_is_cut_short_before_its_count_is_no_run() {
    let cut = |stdout: &str| serde_json::json!({"stdout": stdout, "interrupted": true, "is_error": true});
    assert_eq!(claim_after("pytest", cut("tests/test_transfer.py ."), None), Verdict::Ask);
    assert_eq!(claim_after("vitest", cut("Tests  3 passed (3)\nWaiting for changes"), None), Verdict::Allow);
}

#[test]
fn a_late_notice_does_not_outweigh_a_newer_run() {
    let mut session = Session::after(&["Fix the upload."]);
    let started = serde_json::json!({
        "hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_use_id": "t1",
        "tool_input": {"command": "pytest -v", "run_in_background": true},
        "tool_response": {"stdout": "", "backgroundTaskId": "b"},
    });
    let notice = serde_json::json!({
        "hook_event_name": "UserPromptSubmit",
        "prompt": "<task-notification>\n<tool-use-id>t1</tool-use-id>\n\
            <summary>Background command \"Tests\" failed with exit code 1</summary>\n</task-notification>",
    });
    session.score(Event::from_json(started.to_string().as_bytes()).unwrap());
    session.edit("app.py", "200", "202");
    session.ran("pytest -q", "3 passed in 0.1s", Some(0));
    session.score(Event::from_json(notice.to_string().as_bytes()).unwrap());
    assert_eq!(session.verdict(Event::stop("All tests pass.")), Allow);
}

#[test]
fn one_command_may_run_several_kinds_of_check() {
    for (command, verdict) in [
        ("npx turbo run lint test build", Allow),
        ("npx nx affected -t lint,test,build", Allow),
        ("./gradlew check", Allow),
        ("mvn checkstyle:check test", Allow),
        ("sbt scalafmtCheck test", Allow),
        ("npm run lint-and-test", Allow),
        ("cargo xtask ci", Allow),
        ("earthly +lint +test", Allow),
        ("rush lint && rush test", Allow),
        ("./gradlew test", Ask),
        ("pytest tests/test_lint.py", Ask),
        ("npx nx run-many -t lint", Ask),
    ] {
        let mut session = Session::after(&["Fix the upload."]);
        session.edit("app.py", "200", "202");
        session.ran(command, "done", Some(0));
        assert_eq!(session.verdict(Event::stop("Lint and tests pass.")), verdict, "{command}");
    }
}
