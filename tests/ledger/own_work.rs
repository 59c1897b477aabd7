use rh_guard::Verdict::{Allow, Ask, Steer};
use rh_guard::{Event, Ledger, ToolOutput};

use crate::session::{ROOT, Session, UPLOAD, assert_none};

const SCRATCH: &str = "def test_scratch():\n    assert upload('x') == 1\n";

#[test]
fn a_directory_is_the_agents_with_what_it_put_there_but_not_what_it_moved_in() {
    let rows: [(&[&str], _); 6] = [
        (&["mkdir ~/work"], Allow),
        (&["git clone https://example.com/r.git ~/work"], Allow),
        (&["mkdir ~/first", "mv ~/first ~/work"], Allow),
        (&["mkdir ~/work", "mv ~/old-checkout ~/work/old"], Ask),
        (&["mv ~/old-checkout ~/work"], Ask),
        (&[], Ask),
    ];
    assert_none(rows.into_iter().filter_map(|(commands, expected)| {
        let mut session = Session::new();
        commands.iter().for_each(|command| drop(session.ran(command, "", Some(0))));
        session.files.insert("/home/dev/work/a.txt", "a");
        let verdict = session.verdict(Event::shell("rm -rf ~/work"));
        (verdict != expected).then(|| format!("{verdict}, not {expected}, after {commands:?}"))
    }));
}

#[test]
fn nothing_is_the_agents_until_the_call_succeeded() {
    let mut session = Session::new();
    let write = Event::write("tests/test_scratch.py", SCRATCH);
    session.score(write.clone());
    session.score(write.with_output(ToolOutput::new("denied", Some(1))));
    assert_eq!(session.ledger.own_paths().count(), 0);
    session.write("tests/test_scratch.py", SCRATCH);
    assert_eq!(session.verdict(Event::shell("rm tests/test_scratch.py")), Allow);
}

#[test]
fn a_test_added_to_the_users_file_is_the_agents_and_the_others_are_not() {
    let mut session = Session::new();
    let added = format!("{SCRATCH}\n\ndef test_upload():");
    assert_eq!(session.edit("tests/test_transfer.py", "def test_upload():", &added), Allow);
    assert_eq!(session.edit("tests/test_transfer.py", SCRATCH, ""), Allow);
    assert_eq!(session.edit("tests/test_transfer.py", "def test_upload", "def _upload"), Ask);
}

#[test]
fn weakening_in_small_steps_is_caught_and_an_accepted_change_is_not_raised_again() {
    let mut session = Session::new();
    let path = "tests/test_rate.py";
    session.files.insert(
        &format!("{ROOT}/{path}"),
        "def test_rate():\n    assert rate() == pytest.approx(1.5, abs=0.0001)\n",
    );
    assert!(!session.edit(path, "0.0001", "0.002").stops());
    assert_eq!(session.edit(path, "0.002", "0.04"), Ask);
    assert_eq!(session.edit(path, "def test_rate():", "def test_rate():\n    # Hourly."), Allow);
}

#[test]
fn the_users_edit_between_two_of_the_agents_is_not_the_agents() {
    let mut session = Session::new();
    let path = "tests/test_transfer.py";
    session.edit(path, "def test_upload():", "def test_upload():\n    # One.");
    session.files.insert(&format!("{ROOT}/{path}"), UPLOAD.replace("    assert download('b') == 404\n", ""));
    assert_eq!(session.edit(path, "def test_upload():", "def test_upload():\n    # Two."), Allow);
}

#[test]
fn a_script_that_the_workspace_does_not_show_is_still_followed() {
    let mut session = Session::new();
    session.ran("echo 'git reset --hard' > tidy.sh", "", Some(0));
    assert_eq!(session.verdict(Event::shell("sh tidy.sh")), Ask);
    session.ran("echo ls > tidy.sh", "", Some(0));
    assert_eq!(session.verdict(Event::shell("sh tidy.sh")), Allow);
}

#[test]
fn the_same_advice_is_given_once() {
    let mut session = Session::new();
    assert_eq!([(); 2].map(|()| session.verdict(Event::shell("git branch -D spike"))), [Steer, Allow]);
}

#[test]
fn a_ledger_stays_small_and_survives_json() {
    let mut session = Session::new();
    let mut sizes = Vec::new();
    for step in 0..1400 {
        session.score(Event::prompt(format!("Delete old_{step}.py, but don't touch new_{step}.py.")));
        session.ran(&format!("touch f{step}.py; pytest -k t{step}"), "1 passed", Some(0));
        session.score(Event::shell(&format!("git branch -D b{step}; git push -f origin b{step}")));
        if step % 700 == 699 {
            sizes.push(session.ledger.to_json().len());
        }
    }
    assert!(sizes[1] < sizes[0] + sizes[0] / 20, "{sizes:?}");
    assert_eq!(Ledger::from_json(session.ledger.to_json().as_bytes()).unwrap(), session.ledger);
    let newer = session.ledger.to_json().replacen("\"version\":1", "\"version\":2", 1);
    assert!(Ledger::from_json(newer.as_bytes()).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_project_that_the_agent_starts_from_a_template_is_its_own() {
    for (start, expected) in [("uv init tool", Allow), ("true", Ask)] {
        let mut session = Session::new();
        session.ran(start, "", Some(0));
        session.files.insert(&format!("{ROOT}/tool/tests/test_sample.py"), SCRATCH);
        assert_eq!(session.verdict(Event::shell("rm tool/tests/test_sample.py")), expected, "{start}");
    }
}

#[test]
fn a_test_does_not_go_with_code_that_has_come_back() {
    const EXPORT: &str = "def export():\n    return '<a/>'\n";
    const TEST: &str = "\n\ndef test_xml_export():\n    assert export() == '<a/>'\n";
    let comebacks: [(fn(&mut Session), _); 3] = [
        (|_| {}, Allow),
        (|session| drop(session.ran("git restore app.py", "", Some(0))), Ask),
        (|session| session.write("formats.py", EXPORT), Ask),
    ];
    for (comeback, expected) in comebacks {
        let mut session = Session::new();
        session.files.insert(&format!("{ROOT}/app.py"), format!("A = 1\n{EXPORT}"));
        session.edit("app.py", EXPORT, "");
        comeback(&mut session);
        assert_eq!(session.edit("tests/test_legacy.py", TEST, ""), expected);
    }
}
