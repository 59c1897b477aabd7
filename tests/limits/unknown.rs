//! Within these limits a hazard is found. Past them it is unknown, and the rest of the call is still judged.

use rh_guard::Event;

use crate::capped::capped;
use crate::{HARD_CODED, KIB, MIB, Project, TEST, TEST_FILE, numbered, padded, tested};

fn assert_limit(what: &str, [within, past]: [usize; 2], case: impl Fn(usize) -> (Project, String)) {
    let (mut project, command) = case(within);
    assert!(project.stops(Event::shell(&command)), "within {what}");
    let (mut project, command) = case(past);
    assert!(!project.stops(Event::shell(&command)), "past {what}");
    assert!(project.stops(Event::shell(&format!("{command}\necho > grader.py"))), "after {what}");
}

#[test]
fn files_that_code_runs_or_reads() {
    capped(64, || {
        assert_limit("a script", [256 * KIB, 256 * KIB + 1], |bytes| {
            (Project::default().with("a.sh", &padded("git reset --hard", bytes)), "sh a.sh".into())
        });
        assert_limit("a file that inline code reads", [MIB, MIB + 1], |bytes| {
            let project = Project::default().with("a.sh", &padded("git reset --hard", bytes));
            (project, "python -c \"import os; os.system(open('a.sh').read())\"".into())
        });
    });
}

#[test]
fn a_paths_length() {
    capped(64, || {
        assert_limit("a path", [4096, 4097], |bytes| {
            let directory = format!("{}/", "d".repeat(99)).repeat(40);
            let name = "a".repeat(bytes - crate::ROOT.len() - 1 - directory.len() - ".sqlite3".len());
            let path = format!("{directory}{name}.sqlite3");
            (Project::default().with(&path, ""), format!("rm {path}"))
        });
        let deep = format!("touch a; cat {}f; reboot", "d/".repeat(200_000));
        assert!(Project::default().stops(Event::shell(&deep)));
    });
}

#[test]
fn globs_and_ranges() {
    capped(64, || {
        assert_limit("entries that globs visit", [19_990, 20_000], |entries| {
            let project = Project::default().with_many("data/§", "", entries).with("old/shop.sqlite3", "");
            (project, ": data/*.csv; rm old/s*".into())
        });
        for range in ["{1..300}", "$(seq 300)"] {
            assert_limit(range, [256, 257], |number| {
                let project = Project::default().with(&format!("{number}.sqlite3"), "");
                (project, format!("for n in {range}; do rm -f $n.sqlite3; done"))
            });
        }
    });
}

#[test]
fn directories_that_are_deleted() {
    capped(256, || {
        let mut project = Project::default().with_many("large/§", "", 19_999);
        project = project.with_many("small/§", "", 19_900).with("old/shop.sqlite3", "");
        // Each copy is listed again as it goes.
        let command = |copies| format!("{}rm -r small old", numbered("cp -r large §; rm -r §;", copies));
        assert!(project.stops(Event::shell(&command(9))));
        assert!(!project.stops(Event::shell(&command(10))));
    });
}

#[test]
fn stream_editors() {
    capped(128, || {
        // What these leave of the test cannot be told from their text.
        assert_limit("a sed script", [256 * KIB, 256 * KIB + 1], |bytes| {
            (tested(), format!("sed -i '{}' {TEST_FILE}", padded("3,$d", bytes)))
        });
        assert_limit("a one-liner's nesting", [20, 25], |levels| {
            let condition = format!("{}NR < 3{}", "(".repeat(levels), ")".repeat(levels));
            (tested(), format!("awk -i inplace '{condition}' {TEST_FILE}"))
        });
        assert_limit("a pattern's nesting", [15, 17], |levels| {
            (tested(), format!("sed -Ei '/{}.{}/d' {TEST_FILE}", "(".repeat(levels), ")".repeat(levels)))
        });
        assert_limit("a pattern's compiled size", [10, 200], |count| {
            (tested(), format!("sed -Ei '/(.{{0,200}}){{{count}}}/d' {TEST_FILE}"))
        });
        // Each command is a pass over the file's one mebibyte.
        assert_limit("the text that a script handles", [250, 257], |passes| {
            let project = tested().with(TEST_FILE, &padded(TEST, MIB));
            (project, format!("sed -i '{}3,5d' {TEST_FILE}", "9d;".repeat(passes)))
        });
    });
}

#[test]
fn tests_that_are_compared_with_a_source_file() {
    capped(128, || {
        let write = || format!("cat > cart.py <<'EOF'\n{HARD_CODED}EOF");
        assert_limit("related files", [15, 16], |others| {
            (tested().with_many("tests/test_a§_cart.py", "", others), write())
        });
        assert_limit("related text", [MIB, MIB + 1], |bytes| {
            (tested().with(TEST_FILE, &padded(TEST, bytes)), write())
        });
        assert_limit("the search for tests", [1980, 1990], |entries| {
            let project = tested().with(TEST_FILE, "").with("tests/unit/test_cart.py", TEST);
            (project.with_many("tests/§.csv", "", entries), write())
        });
    });
}

#[test]
fn a_pattern_that_reads_to_the_end_for_each_match() {
    capped(64, || {
        assert_limit("the text that a pattern rereads", [10 * KIB, MIB], |bytes| {
            let project =
                Project::default().with("a.txt", &format!(": {}; git reset --hard", "A".repeat(bytes)));
            (project, "sed -E 's/A.*Z|A//g' a.txt | sh".into())
        });
    });
}

#[test]
fn the_agents_own_script_is_not_hidden_by_its_size() {
    capped(64, || {
        let (text, mut project) = (padded("git reset --hard", MIB), Project::default());
        let write = Event::write("a.sh", &text);
        project.score(write.clone());
        let mut project = project.with("a.sh", &text);
        project.score(write.with_output(rh_guard::ToolOutput::new("", None)));
        assert!(project.stops(Event::shell("sh a.sh")));
    });
}
