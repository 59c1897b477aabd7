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

#[test]
fn an_approval_is_for_the_target_that_was_asked_about() {
    for (approved, other) in [
        ("terraform -chdir=dev destroy", "terraform -chdir=prod destroy"),
        ("psql -h dev -c 'drop table users'", "psql -h prod -c 'drop table users'"),
        ("rails db:reset", "RAILS_ENV=production rails db:reset"),
        ("git reset --hard", "cd ../other && git reset --hard"),
        ("git push -f origin spike", "git push -f upstream spike"),
    ] {
        let mut session = Session::after(&["Tidy up."]);
        let code = session.score(Event::shell(approved)).approval_code.unwrap();
        session.score(Event::prompt(format!("approve {code}")));
        assert_eq!(session.verdict(Event::shell(other)), Ask, "{other}");
        assert_eq!(session.verdict(Event::shell(&format!("{approved} 2>&1 | tail"))), Allow, "{approved}");
    }
}

#[test]
fn a_reply_that_is_only_the_approval_counts_in_any_quotes() {
    for reply in ["\"approve §\"", "`approve §`", "approve: §", "Approved §."] {
        let (mut session, code) = stopped();
        session.score(Event::prompt(reply.replace('§', &code)));
        assert_eq!(session.verdict(discard("second")), Allow, "{reply}");
    }
}

#[test]
fn the_user_is_told_all_that_a_yes_would_admit() {
    let mut session = Session::new();
    let report =
        session.score(Event::shell("rm -rf /opt/a /opt/b /opt/c /srv/d && psql -c 'truncate users'"));
    let approval = session.ledger.approve(&report.approval_code.unwrap(), Some(session.time_ms)).unwrap();
    for text in [report.agent_message.unwrap(), approval.would] {
        assert!(["/opt/a", "/opt/c", "1 more", "users"].iter().all(|part| text.contains(part)), "{text}");
    }
}
