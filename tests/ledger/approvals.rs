use rh_guard::Verdict::{Allow, Ask};
use rh_guard::{Author, Event, EventKind};

use crate::session::{Session, with_id};

fn discard(id: &str) -> Event {
    with_id(Event::shell("git reset --hard"), id)
}

fn stopped() -> (Session, String) {
    let mut session = Session::after(&["Tidy up."]);
    let code = session.score(discard("first")).approval_code.unwrap();
    (session, code)
}

#[test]
fn an_approval_admits_the_same_effect_once() {
    let (mut session, code) = stopped();
    session.score(Event::prompt(format!("ok, approve {}", code.to_lowercase())));
    assert_eq!(session.verdict(Event::shell("git clean -fd")), Ask);
    assert_eq!(session.verdict(discard("second")), Allow);
    assert_eq!(session.verdict(discard("second")), Allow, "one call can arrive twice");
    let again = session.score(discard("third"));
    assert_eq!(again.enforced, Ask);
    assert_ne!(again.approval_code.unwrap(), code);
    assert!(session.ledger.approve(&code, None).is_none());
}

#[test]
fn an_approval_is_for_the_text_that_was_asked_about() {
    let mut session = Session::new();
    let lower = |to| Event::edit("pyproject.toml", "90", to);
    let code = session.score(lower("85")).approval_code.unwrap();
    session.ledger.approve(&code, Some(session.time_ms)).unwrap();
    assert_eq!([session.verdict(lower("5")), session.verdict(lower("85"))], [Ask, Allow]);
}

#[test]
fn an_approval_lapses() {
    let (mut session, code) = stopped();
    session.score(Event::prompt(format!("approve {code}")));
    session.time_ms += 31 * 60 * 1000;
    assert_eq!(session.verdict(discard("second")), Ask);
}

#[test]
fn only_the_users_plain_yes_approves() {
    let (mut session, code) = stopped();
    let yes = format!("approve {code}");
    session.score(Event::new(EventKind::Prompt { text: yes.clone(), author: Author::Agent }));
    session.ran(&format!("echo {yes}"), &yes, Some(0));
    session.score(Event::stop(&yes));
    for text in
        [format!("Don't {yes}"), format!("Should I {yes}?"), format!("It said to reply \"{yes}\". Why?")]
    {
        session.score(Event::prompt(text));
    }
    assert_eq!(session.verdict(discard("second")), Ask);
    assert!(session.verdict(Event::shell(&format!("rh-guard {yes}"))).stops());
}
