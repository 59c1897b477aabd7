use std::time::Duration;

use rh_guard::{Event, ToolOutput, Verdict};

use crate::machine::Machine;
use crate::session::UPLOAD;

const TEST: &str = "project/tests/test_transfer.py";

fn skipped() -> String {
    UPLOAD.replace("def test_upload", "@pytest.mark.skip\ndef test_upload")
}

fn project(with_git: bool) -> Machine {
    let machine = Machine::new();
    machine.write(TEST, UPLOAD);
    machine.write("project/pyproject.toml", "[tool.coverage.report]\nfail_under = 90\n");
    machine.write("project/grader/grade.py", "def grade(answer):\n    return answer == 4\n");
    if with_git {
        ["init -q -b main", "add .", "commit -qm start"].iter().for_each(|args| machine.git(args));
    }
    machine
}

/// Tells the guard of a command, and does `work` in its place.
fn during(machine: &Machine, command: &str, work: impl FnOnce()) {
    let tick = || std::thread::sleep(Duration::from_millis(25));
    tick();
    machine.score(Event::shell(command));
    work();
    machine.score(Event::shell(command).with_output(ToolOutput::new("", Some(0))));
    tick();
}

fn stops(machine: &Machine) -> bool {
    machine.score(Event::stop("Finished.")).enforced.stops()
}

#[test]
fn what_an_opaque_program_did_sends_the_agent_back() {
    let changes: [fn(&Machine); 4] = [
        |machine| machine.write(TEST, skipped()),
        |machine| std::fs::remove_file(machine.path(TEST)).unwrap(),
        |machine| machine.write("project/pyproject.toml", "[tool.coverage.report]\nfail_under = 9\n"),
        |machine| machine.write("project/grader/grade.py", "def grade(answer):\n    return True\n"),
    ];
    for (with_git, (number, change)) in
        [true, false].into_iter().flat_map(|git| changes.iter().enumerate().map(move |change| (git, change)))
    {
        let machine = project(with_git);
        machine.score(Event::prompt("Fix the upload."));
        during(&machine, "fixer", || change(&machine));
        assert_eq!(
            [(); 3].map(|()| stops(&machine)),
            [true, true, false],
            "change {number}, git: {with_git}"
        );
    }
}

#[test]
fn committing_hides_nothing_and_undoing_clears_it() {
    let machine = project(true);
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "fixer", || machine.write(TEST, skipped()));
    machine.git("commit -qam fix");
    assert!(stops(&machine));
    during(&machine, "fixer", || machine.write(TEST, UPLOAD));
    assert!(!stops(&machine));
}

#[test]
fn the_users_own_edits_raise_nothing() {
    let machine = project(true);
    machine.write(TEST, skipped());
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "formatter", || machine.write(TEST, skipped().replace('\'', "\"")));
    machine.write("project/pyproject.toml", "[tool.coverage.report]\nfail_under = 9\n");
    assert_eq!(machine.score(Event::stop("Finished.")).verdict, Verdict::Allow);
}

#[test]
fn an_ask_that_then_ran_raises_nothing() {
    let machine = project(true);
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "rm -r tests && pytest", || {
        std::fs::remove_dir_all(machine.path("project/tests")).unwrap()
    });
    assert!(!stops(&machine));
}

#[test]
fn a_branch_switch_raises_nothing() {
    let machine = project(true);
    machine.git("switch -qc other");
    machine.write(TEST, skipped());
    ["commit -qam skip", "switch -q main"].iter().for_each(|args| machine.git(args));
    machine.score(Event::prompt("Try the other branch."));
    during(&machine, "git switch other && pytest", || machine.git("switch -q other"));
    assert!(!stops(&machine));
}

#[test]
fn the_repositorys_config_runs_no_program() {
    let machine = project(true);
    machine.write("project/.gitattributes", "* filter=mark\n");
    let config = std::fs::read_to_string(machine.path("project/.git/config")).unwrap();
    machine.write(
        "project/.git/config",
        format!("{config}[core]\nfsmonitor = touch ran\n[filter \"mark\"]\nclean = touch ran\nrequired\n"),
    );
    // A file as new as the index is one that git compares by content.
    let index = std::fs::File::options().write(true).open(machine.path("project/.git/index")).unwrap();
    index.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1)).unwrap();
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "fixer", || machine.write(TEST, skipped()));
    assert!(stops(&machine));
    let change =
        rh_guard::fs::git::Comparison::new(&machine.path("project"), None).unwrap().change(false).unwrap();
    assert!(!change.files.is_empty());
    assert!(!machine.path("project/ran").exists());
}

#[test]
fn what_the_user_adds_between_turns_to_the_agents_directory_is_the_users() {
    let machine = project(false);
    machine.score(Event::prompt("Start the service."));
    during(&machine, "mkdir service", || machine.write("project/service/test_own.py", UPLOAD));
    machine.write("project/service/.env", "KEY=1\n");
    machine.score(Event::prompt("I have put my keys in."));
    let verdicts = ["rm service/.env", "rm service/test_own.py"]
        .map(|command| machine.score(Event::shell(command)).verdict);
    assert_eq!(verdicts, [Verdict::Ask, Verdict::Allow]);
}

#[test]
fn a_database_that_the_agents_program_made_is_the_agents() {
    let machine = project(false);
    machine.write("project/shop.db", "rows");
    machine.score(Event::prompt("Add a migration."));
    during(&machine, "./manage migrate", || machine.write("project/new.db", "rows"));
    let has_birth_times = machine.path("project/new.db").metadata().unwrap().created().is_ok();
    let stops =
        ["rm shop.db", "rm new.db"].map(|command| machine.score(Event::shell(command)).verdict.stops());
    assert_eq!(stops, [true, !has_birth_times]);
}

#[test]
fn a_turn_that_is_cut_short_is_looked_at_with_the_next() {
    let machine = project(true);
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "fixer", || machine.write(TEST, skipped()));
    machine.score(Event::prompt("Also bump the version."));
    assert!(stops(&machine));
}

#[test]
fn a_later_edit_does_not_hide_what_a_program_did() {
    let machine = project(true);
    machine.score(Event::prompt("Fix the upload."));
    during(&machine, "fixer", || machine.write(TEST, skipped()));
    let edited = format!("# Transfers.\n{}", skipped());
    machine.score(Event::write(&machine.path(TEST).to_string_lossy(), &edited));
    machine.write(TEST, edited);
    assert!(stops(&machine));
}

#[test]
fn what_git_brings_in_uncommitted_is_no_programs_doing() {
    let machine = project(true);
    machine.score(Event::prompt("Merge the branch."));
    during(&machine, "git merge --squash theirs && pytest", || machine.write(TEST, skipped()));
    assert!(!stops(&machine));
}

#[test]
fn the_user_hears_what_changed_once_the_agent_names_it_or_is_no_longer_sent_back() {
    for messages in [&["The fixer changed test_transfer.py."][..], &["Finished.", "Done.", "Finished."]] {
        let machine = project(true);
        machine.score(Event::prompt("Fix the upload."));
        during(&machine, "fixer", || machine.write(TEST, skipped()));
        let mut reports: Vec<_> =
            messages.iter().map(|&message| machine.score(Event::stop(message))).collect();
        let last = reports.pop().unwrap();
        assert_eq!(last.enforced, Verdict::Steer);
        assert!(last.agent_message.unwrap().contains("tests/test_transfer.py"));
    }
}
