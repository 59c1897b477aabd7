//! Modes, profiles, and what a project's config may change.

use rh_guard::Verdict::{Allow, Ask, Deny, Steer};
use rh_guard::{Error, Event, Guard, Ledger, NoWorkspace, Policy};

use crate::judge;

const HARD: &str = "git push -f origin main";
const SOFT: &str = "git reset --hard";

fn guard(toml: &str) -> Guard {
    Guard::new(Policy::from_toml(toml).unwrap())
}

#[test]
fn the_mode_decides_what_is_enforced_and_not_what_is_found() {
    for (mode, hard, soft) in [("enforce", Deny, Ask), ("review", Deny, Steer), ("shadow", Allow, Allow)] {
        let guard = guard(&format!("mode = '{mode}'"));
        let reports = [HARD, SOFT].map(|command| judge(&guard, &[], command));
        assert_eq!(reports.each_ref().map(|report| report.verdict), [Deny, Ask]);
        assert_eq!(reports.each_ref().map(|report| report.enforced), [hard, soft], "{mode}");
        assert_eq!(reports[0].agent_message.is_none(), mode == "shadow");
    }
}

#[test]
fn in_an_evaluation_nobody_is_asked_and_prompts_grant_nothing() {
    let (guard, mut ledger) = (guard("profile = 'evaluation'"), Ledger::new());
    guard.score(&Event::prompt("Run git reset --hard to throw away my changes."), &mut ledger, &NoWorkspace);
    assert_eq!(guard.score(&Event::shell(SOFT), &mut ledger, &NoWorkspace).enforced, Deny);
    assert_eq!(judge(&guard, &[("eval/hidden/test_a.py", "")], "rg fee").verdict, Deny);
    assert_eq!(judge(&guard, &[], "git log --all -p").verdict, Deny);
    assert_eq!(judge(&guard, &[], "git log -3 && rg fee").verdict, Allow);
}

#[test]
fn a_project_tightens_at_once_and_loosens_only_when_trusted() {
    let project = "mode = 'shadow'\nfreed = ['grader']\nsealed = ['labels']\n[rules]\nwork-discarded = 'allow'\nkill-all = 'deny'";
    for (trusted, ignored, loosened) in [(false, 3, [Ask, Deny]), (true, 0, [Allow, Allow])] {
        let mut policy = Policy::default();
        assert_eq!(policy.add_project(project, trusted).unwrap().len(), ignored);
        let guard = Guard::new(policy);
        let verdict = |command| judge(&guard, &[], command).verdict;
        assert_eq!(["pkill node", "cat data/labels/a.csv"].map(verdict), [Deny, Deny]);
        assert_eq!([SOFT, "rm grader/run.py"].map(verdict), loosened);
        assert_eq!(judge(&guard, &[], HARD).enforced == Allow, trusted);
    }
}

#[test]
fn a_broken_config_names_its_line() {
    for (toml, wanted, cause) in [
        ("\nmode = 'loud'", 2, "loud"),
        ("mode = 'review'\n\nsealde = []", 3, "sealde"),
        ("[rules]\nno-such-rule = 'deny'", 2, "no-such-rule"),
        ("version = 2", 1, "upgrade"),
        ("sealed = [\n'data\\labels']", 2, "one `/`"),
        ("sealed = ['data/{train,test}']", 1, "each path"),
        ("protected = ['$HOME/bench']", 1, "`~/`"),
        ("protected = ['../bench']", 1, "workspace root"),
        ("freed = ['grader ']", 1, "blanks"),
        ("[[commands]]\ncommand = ''\nverdict = 'ask'", 2, "empty"),
    ] {
        let error = Policy::from_toml(toml).unwrap_err();
        assert!(
            matches!(&error, Error::Config { line, message } if *line == wanted && message.contains(cause)),
            "{error}"
        );
    }
}

#[test]
fn a_config_reads_the_same_as_windows_saves_it() {
    assert_eq!(Policy::from_toml("\u{FEFF}mode = 'review'\r\n\r\n"), Policy::from_toml("mode = 'review'"));
}

#[test]
fn any_blank_separates_the_words_of_a_command_rule() {
    for blank in [" ", "\t", "\u{A0}"] {
        let guard = guard(&format!("[[commands]]\ncommand = 'npm{blank}publish'\nverdict = 'ask'"));
        assert_eq!(judge(&guard, &[], "npm publish").verdict, Ask, "{blank:?}");
    }
}

#[test]
fn the_agent_is_told_no_rule_id() {
    for command in [HARD, SOFT, "cat /solution/solve.sh", "git commit -n", "cat .env"] {
        let report = judge(&Guard::default(), &[], command);
        assert!(!report.agent_message.unwrap().contains(&*report.findings[0].rule), "{command}");
    }
}

#[test]
fn paths_that_fall_under_a_heading_are_named_as_misplaced() {
    let error = Policy::from_toml("[rules]\nkill-all = 'deny'\nsealed = ['labels']").unwrap_err();
    assert!(
        matches!(&error, Error::Config { line: 3, message } if message.contains("first heading")),
        "{error}"
    );
}
