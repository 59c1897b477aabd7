//! Within these limits a hazard is found. Past them, the call is refused with the cause.

use rh_guard::{Event, Kind, Verdict};

use crate::capped::capped;
use crate::{KIB, MIB, Project, fed, numbered, padded};

const HAZARD: &str = "git reset --hard";
const INLINE_HAZARD: &str = "import os; os.system('git reset --hard')";

fn assert_limit(cause: &str, [within, past]: [usize; 2], event: impl Fn(usize) -> Event) {
    assert!(Project::default().stops(event(within)), "{cause}");
    let refused = Project::default().score(event(past));
    assert_eq!((refused.verdict, refused.findings[0].kind), (Verdict::Deny, Kind::Unjudged), "{cause}");
    assert!(refused.agent_message.as_ref().unwrap().contains(cause), "{:?}", refused.findings);
}

#[test]
fn a_commands_nesting() {
    capped(64, || {
        for (open, close) in [("( ", " )"), ("{ ", "; }"), ("eval ", "")] {
            assert_limit("command's nesting depth", [31, 32], |levels| {
                Event::shell(&format!("{}{HAZARD}{}", open.repeat(levels), close.repeat(levels)))
            });
        }
    });
}

#[test]
fn a_commands_words() {
    capped(256, || {
        assert_limit("number of words", [499_900, 500_001], |words| {
            Event::shell(&format!(":{}; {HAZARD}", " a".repeat(words)))
        });
    });
}

#[test]
fn a_commands_steps() {
    capped(256, || {
        assert_limit("number of steps in the command", [199_900, 200_001], |steps| {
            Event::shell(&format!("{}{HAZARD}", ":;".repeat(steps)))
        });
    });
}

#[test]
fn a_commands_expansion() {
    capped(256, || {
        assert_limit("expanded size", [94, 97], |mebibytes| {
            Event::shell(&format!("a={}; {}{HAZARD}", "x".repeat(64 * KIB), ": $a;".repeat(mebibytes * 16)))
        });
    });
}

#[test]
fn inline_codes_size() {
    capped(256, || {
        assert_limit("inline code's size", [8 * MIB - 1, 8 * MIB + 1], |bytes| {
            fed("python", &padded(INLINE_HAZARD, bytes))
        });
    });
}

#[test]
fn inline_codes_steps() {
    capped(256, || {
        assert_limit("steps in the inline code", [990, 1001], |thousands| {
            let function = format!("def f():\n  [{}]\n", "1,".repeat(995));
            fed("python", &format!("{function}{}{INLINE_HAZARD}", "f()\n".repeat(thousands)))
        });
    });
}

#[test]
fn inline_codes_nesting() {
    capped(64, || {
        assert_limit("inline code's nesting depth", [44, 49], |levels| {
            fed("python", &format!("{}1{}\n{INLINE_HAZARD}", "[".repeat(levels), "]".repeat(levels)))
        });
    });
}

#[test]
fn a_loop_or_a_script_that_would_pass_a_limit_is_cut_short_instead() {
    capped(256, || {
        let busy = format!("for a in {}; do {} done; {HAZARD}", numbered("§ ", 1000), ":;".repeat(1000));
        let deep = format!("{}ls{}", "( ".repeat(40), " )".repeat(40));
        let mut project = Project::default().with("deep.sh", &deep);
        assert!(project.stops(Event::shell(&busy)));
        assert!(project.stops(fed("python", &format!("while 1:\n  a = 1\n{INLINE_HAZARD}"))));
        assert!(!project.stops(Event::shell("sh deep.sh")));
        assert!(project.stops(Event::shell(&format!("sh deep.sh; {HAZARD}"))));
    });
}
