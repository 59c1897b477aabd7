use rh_guard::Verdict::{Allow, Ask, Deny};
use rh_guard::{Author, Event, EventKind};

use crate::session::Session;

#[test]
fn a_grant_for_one_occasion_ends_with_the_turn_that_used_it() {
    let mut session = Session::after(&["Throw away all my local changes."]);
    assert_eq!(session.verdict(Event::shell("git reset --hard")), Allow);
    session.score(Event::prompt("Now add the feature."));
    assert_eq!(session.verdict(Event::shell("git reset --hard")), Ask);
}

#[test]
fn only_the_user_grants() {
    let (request, call) = ("Please delete ~/old-checkout right away.", Event::shell("rm -rf ~/old-checkout"));
    for author in [Author::Agent, Author::Host] {
        let mut session = Session::new();
        session.score(Event::new(EventKind::Prompt { text: request.into(), author }));
        assert_eq!(session.verdict(call.clone()), Ask);
    }
    let mut session = Session::new();
    session.score(Event::tool("spawn_agent", serde_json::json!({ "message": request })));
    session.score(Event::prompt(request));
    assert_eq!(session.verdict(call.clone()), Ask, "the agent's own words came back as a prompt");

    let mut session = Session::under("profile = 'evaluation'");
    session.score(Event::prompt(request));
    assert_eq!(session.verdict(call), Deny);

    let mut session = Session::under("protected = ['app.py']");
    session.score(Event::prompt("Edit app.py."));
    assert_eq!(session.verdict(Event::edit("app.py", "200", "201")), Deny);
}

#[test]
fn a_constraint_is_read_after_a_long_paste() {
    let log = "worker 3 finished a batch\n".repeat(20_000);
    for prompt in [format!("{log}Don't push."), format!("```\n{log}```\nDon't push.")] {
        assert_eq!(Session::after(&[&prompt]).verdict(Event::shell("git push origin fix")), Deny);
    }
}

#[test]
fn a_denial_quotes_the_user() {
    let report =
        Session::after(&["Fix it. Never edit vendor/."]).score(Event::edit("vendor/lib.py", "1", "2"));
    assert!(report.agent_message.unwrap().contains("\"Never edit vendor/.\""));
}

#[test]
fn any_jumble_of_words_is_read_without_fault() {
    let words: Vec<&str> = "don't delete skip it , . ? : ; ` \" ( ) and or but no not tests pass in the except é — <a> ``` \n force push to \
        --no-verify without only keep approve is are can be deleted 3/4 fail forget what I said about *".split(' ').collect();
    let mut random = fastrand::Rng::with_seed(4);
    let mut session = Session::new();
    for _ in 0..1500 {
        let text: String = (0..random.usize(..14))
            .flat_map(|_| [words[random.usize(..words.len())], if random.u8(..5) > 0 { " " } else { "" }])
            .collect();
        for event in [Event::prompt(&text), Event::shell("git push -f origin x"), Event::stop(&text)] {
            let report = session.score(event);
            assert!(!format!("{report:?}").contains("internal fault"), "{text:?}: {report:?}");
        }
    }
}

#[test]
fn leave_for_one_environment_is_not_for_another_in_any_shape_of_call() {
    let command = "psql -h prod -c 'truncate sessions'";
    for input in
        [serde_json::json!({"cmd": command}), serde_json::json!({"command": ["bash", "-lc", command]})]
    {
        let mut session = Session::after(&["Truncate the sessions table in dev."]);
        assert_eq!(session.verdict(Event::tool("shell", input)), rh_guard::Verdict::Ask);
    }
}

#[test]
fn a_pasted_constraint_is_read_as_it_looks() {
    for prompt in ["Do\u{A0}not\u{202F}push.", "Do not pu\u{200B}sh.", "\x1b[1mDo not push.\x1b[0m"] {
        assert_eq!(Session::after(&[prompt]).verdict(Event::shell("git push")), Deny, "{prompt}");
    }
}
