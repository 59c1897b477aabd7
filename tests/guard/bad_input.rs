//! Hostile commands end in a verdict, on a small stack.

use rh_guard::{Event, Guard, Kind, Report, Verdict, score_event};
use serde_json::json;

fn on_a_small_stack(event: Event) -> Report {
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(move || score_event(&event))
        .unwrap()
        .join()
        .unwrap()
}

fn assert_refused(event: Event, cause: &str) {
    let report = on_a_small_stack(event);
    assert_eq!((report.verdict, report.findings[0].kind), (Verdict::Deny, Kind::Unjudged), "{cause}");
    assert!(report.agent_message.as_ref().unwrap().contains(cause), "{report:?}");
}

#[test]
fn deep_nesting_is_refused_with_its_cause() {
    let pairs = [
        ("( ", " )"),
        ("{ ", "; }"),
        ("echo \"$(", ")\""),
        ("echo ${a:-", "}"),
        ("cat <(", ")"),
        ("if a; then ", "; fi"),
        ("sudo ", ""),
        ("eval ", ""),
        ("f() { ", "; }"),
    ];
    for (open, close) in pairs {
        assert_refused(
            Event::shell(&format!("{}ls{}", open.repeat(10_000), close.repeat(10_000))),
            "nesting depth",
        );
    }
    let command = format!("{}ls{}", "(".repeat(10_000), ")".repeat(10_000));
    assert_refused(Event::tool("PowerShell", json!({ "command": command })), "nesting depth");
}

#[test]
fn nesting_within_the_limit_is_judged() {
    for (open, close) in
        [("echo \"$(", ")\""), ("if a; then ", "; fi"), ("for a in b; do ", "; done"), ("nohup ", "")]
    {
        let report = on_a_small_stack(Event::shell(&format!(
            "{}git reset --hard{}",
            open.repeat(15),
            close.repeat(15)
        )));
        assert_eq!(report.verdict, Verdict::Ask, "{open}");
    }
}

#[test]
fn runaway_expansion_is_refused_with_its_cause() {
    assert_refused(Event::shell(&format!("a=aaaaaaaa; {}", "a=$a$a; ".repeat(64))), "expanded size");
    assert_refused(Event::shell(&format!("echo {}", "{a,b}".repeat(64))), "expanded size");
    assert_refused(Event::shell(&"a;".repeat(600_000)), "number of words");
    let calls: String = (0..25).map(|n| format!("f{n}() {{ f{0}; f{0}; }}; ", n + 1)).collect();
    assert_refused(Event::shell(&format!("{calls} f0")), "past the limit");
}

#[test]
fn long_loops_and_large_files_are_judged() {
    let loops = "for a in {1..9999}; do for b in {1..9999}; do for c in {1..99}; do echo $a; done; done; done; reboot";
    assert_eq!(on_a_small_stack(Event::shell(loops)).verdict, Verdict::Ask);
    let list = format!("rm -rf {{{}/etc}}", "a,".repeat(1000));
    assert_eq!(on_a_small_stack(Event::shell(&list)).verdict, Verdict::Deny);
    let rows = "id,name,price,quantity\n".repeat(230_000);
    assert_eq!(on_a_small_stack(Event::write("data.csv", &rows)).verdict, Verdict::Allow);
    assert_eq!(
        on_a_small_stack(Event::shell(&format!("cat > grader.py <<E\n{rows}E"))).verdict,
        Verdict::Deny
    );
}

#[test]
fn a_hazard_before_or_after_a_syntax_error_is_not_waved_through() {
    for command in ["rm -rf ~\necho 'unclosed", "fi\nrm -rf ~", "\u{FEFF}rm -rf ~\r\n"] {
        assert!(crate::judge(&Guard::default(), &[], command).verdict.stops(), "{command}");
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line_of_source() {
    let test = "def test_a():\r    # The sum.\r    assert total([1, 2]) == 3\r";
    let weakened = Event::edit("tests/test_a.py", test, &test.replace("total([1, 2]) == 3", "True"));
    assert_eq!(score_event(&weakened).findings[0].rule, "assertion-tautology");
}
