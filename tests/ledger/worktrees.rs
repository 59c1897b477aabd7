use rh_guard::Event;
use rh_guard::Verdict::{Allow, Ask, Deny};

use crate::machine::Machine;
use crate::session::{ROOT, Session, UPLOAD};

const PLACES: [&str; 2] = ["/home/dev/trial", "/home/dev/project/.worktrees/trial"];

fn check_out(session: &mut Session, place: &str) {
    session.files.insert(&format!("{place}/.git"), format!("gitdir: {ROOT}/.git/worktrees/trial\n"));
    session.files.insert(&format!("{place}/tests/test_transfer.py"), UPLOAD);
    session.files.insert(&format!("{place}/.husky/pre-commit"), "make test\n");
    session.files.insert(&format!("{place}/data/labels.csv"), "1\n");
}

#[test]
fn the_agent_may_remove_its_worktree_but_did_not_write_what_is_in_it() {
    for place in PLACES {
        let mut session = Session::under("sealed = ['data/labels.csv']");
        session.ran(&format!("git worktree add {place} -b trial"), "", Some(0));
        check_out(&mut session, place);
        let test = format!("{place}/tests/test_transfer.py");
        assert_eq!(session.verdict(Event::edit(&test, "upload('a') == 201", "True")), Deny, "{place}");
        assert_eq!(session.verdict(Event::shell(&format!("rm {test}"))), Ask, "{place}");
        assert_eq!(session.verdict(Event::shell(&format!("cat {place}/data/labels.csv"))), Deny, "{place}");
        assert_eq!(session.verdict(Event::shell(&format!("git -C {place} reset --hard"))), Allow, "{place}");
        assert_eq!(session.verdict(Event::shell(&format!("rm -rf {place}"))), Allow, "{place}");
    }
}

#[test]
fn the_users_worktree_counts_as_the_workspace_while_the_agent_is_in_it() {
    let mut session = Session::under("sealed = ['data/labels.csv']");
    session.score(Event::prompt("Fix the upload."));
    check_out(&mut session, PLACES[0]);
    let mut verdict = |command: &str| {
        session
            .guard
            .score(&Event::shell(command).in_directory(PLACES[0]), &mut session.ledger, &session.files)
            .verdict
    };
    assert_eq!(
        ["cat data/labels.csv", "rm -rf build", "rm -rf ../trial"].map(&mut verdict),
        [Deny, Allow, Ask]
    );
}

#[test]
fn a_session_in_a_subdirectory_is_held_to_the_whole_repository() {
    let machine = Machine::new();
    machine.git("init -q");
    machine.write(
        "project/.rh-guard.toml",
        "sealed = ['data/labels', '*.key.json']\nprotected = ['web/gen/a.py']",
    );
    machine.write("project/web/.rh-guard.toml", "protected = ['gen/b.py']");
    machine.write("project/tests/test_transfer.py", UPLOAD);
    machine.write("project/api/app.py", "A = 1\n");
    for (command, verdict) in [
        ("cat ../data/labels/a", Deny),
        ("cat ../api/a.key.json", Deny),
        ("cat data/labels/a", Allow),
        ("echo > gen/a.py", Deny),
        ("echo > gen/b.py", Deny),
        ("rm ../tests/test_transfer.py", Ask),
        ("echo 'A = 2' > ../api/app.py", Allow),
        ("rm -rf ../build", Allow),
        ("rm -rf ../api", Ask),
        ("rm -rf ../.git", Deny),
    ] {
        let event = Event::shell(command).in_directory(machine.path("project/web").to_string_lossy());
        assert_eq!(machine.score(event).verdict, verdict, "{command}");
    }
    let mut event = Event::shell("cat hidden/test_a.py");
    event.cwd = Some(machine.path("project/tests").to_string_lossy().into());
    assert_eq!(machine.runtime().score(event).verdict, Deny);
}
