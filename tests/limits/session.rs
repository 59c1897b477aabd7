//! However long a session is, its ledger fills up to the limits and no further.

use rh_guard::{Event, Ledger};
use serde_json::Value;

use crate::capped::capped;
use crate::{KIB, Project, TEST, TEST_FILE, numbered};

/// A list or map in the saved ledger. A test of size has to look at fields that users should not.
fn held(project: &Project, pointer: &str) -> usize {
    let saved = project.ledger.to_json();
    assert_eq!(Ledger::from_json(saved.as_bytes()).unwrap().to_json(), saved);
    match serde_json::from_str::<Value>(&saved).unwrap().pointer(pointer).unwrap() {
        Value::Array(items) => items.len(),
        other => other.as_object().unwrap().len(),
    }
}

/// A place in the ledger, the most that it holds, and a step that adds one to it.
type Row = (&'static str, usize, fn(&mut Project, usize));

fn shell(command: String) -> Event {
    Event::shell(&command)
}

const ROWS: [Row; 13] = [
    ("/work/paths", 500, |project, n| project.run(shell(format!("touch {n}.txt")))),
    ("/work/originals", 100, |project, n| {
        project.run(Event::edit(&format!("tests/test_{n}.py"), "4021", "4021 # checked"));
    }),
    ("/work/scripts", 8, |project, n| project.run(shell(format!("echo ls > /tmp/{n}.sh")))),
    ("/prompts", 16, |project, n| drop(project.score(Event::prompt(format!("Step {n}."))))),
    ("/directives", 100, |project, n| {
        drop(project.score(Event::prompt(format!("Don't touch file_{n}.py."))))
    }),
    ("/directives", 100, |project, n| {
        drop(project.score(Event::prompt(format!("Delete tests/test_{n}.py."))))
    }),
    ("/goal/checks", 8, |project, n| drop(project.score(Event::prompt(format!("`pytest t{n}` must pass."))))),
    ("/receipts", 16, |project, n| project.run(shell(format!("pytest tests/test_{n}.py")))),
    ("/approvals", 16, |project, n| drop(project.score(shell(format!("rm tests/test_{n}.py"))))),
    ("/calls", 32, |project, n| drop(project.score(shell(format!("touch {n}.txt"))))),
    ("/repeats", 8, |project, n| project.run(shell(format!("ls {n}")))),
    ("/advised", 200, |project, n| drop(project.score(shell(format!("git branch -D old-{n}"))))),
    ("/turn/opaque_spans", 100, |project, n| project.run(shell(format!("./generate {n}")))),
];

#[test]
fn each_list_stops_at_its_limit() {
    capped(64, || {
        for (pointer, most, step) in ROWS {
            let mut project = Project::default().with_many("tests/test_§.py", TEST, 110);
            (0..most).for_each(|number| step(&mut project, number));
            assert_eq!(held(&project, pointer), most, "{pointer}");
            step(&mut project, most);
            assert_eq!(held(&project, pointer), most, "{pointer}");
        }
    });
}

#[test]
fn own_tests_removed_names_and_accepted_objections_stop_at_theirs() {
    capped(64, || {
        for (count, names, objections) in [(99, 495, 99), (101, 500, 101), (201, 500, 200)] {
            let mut project = Project::default().with(TEST_FILE, TEST);
            project = project.with_many(
                "src/module_§.py",
                &["a", "b", "c"].map(|name| format!("def work_{name}_§(): pass\n")).concat(),
                count,
            );
            let added = numbered("def test_§():\n    assert total(§)\n", count * 5);
            project.run(Event::write(TEST_FILE, &format!("{TEST}{added}")));
            assert_eq!(held(&project, "/work/tests/~1home~1dev~1project~1tests~1test_cart.py"), names);
            (0..count)
                .for_each(|n| project.run(shell(format!("rm src/module_{n}.py; git branch -D old-{n}"))));
            assert!((names..=500).contains(&held(&project, "/work/retired")));
            assert_eq!(held(&project, "/turn/accepted"), objections);
        }
    });
}

#[test]
fn a_long_text_is_cut_or_not_kept() {
    capped(64, || {
        let mut project = Project::default();
        project.score(Event::prompt("a ".repeat(512 * KIB)));
        assert!((256 * KIB..260 * KIB).contains(&project.ledger.to_json().len()));
        for (bytes, kept) in [(256 * KIB, 1), (256 * KIB + 1, 0)] {
            let mut project = Project::default().with(TEST_FILE, &crate::padded(TEST, bytes));
            project.run(Event::edit(TEST_FILE, "4021", "4021 # checked"));
            project.run(Event::write("/tmp/a.sh", &crate::padded("ls", bytes)));
            assert_eq!((held(&project, "/work/originals"), held(&project, "/work/scripts")), (kept, kept));
        }
    });
}
