//! Each line of `operations.txt` is stopped or passes, as it says.
//!
//! `+PATH TEXT` adds a file to the project, `@TOOL JSON` calls a tool other than the shell, and `⏎` is a line break.

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, Verdict};

use crate::ROOT;

#[test]
fn tools_of_many_stacks() {
    let table = include_str!("operations.txt");
    let lines = table.lines().map(|line| line.split_once(' ').unwrap());
    let (files, calls): (Vec<_>, Vec<_>) = lines.partition(|(first, _)| first.starts_with('+'));
    let files: MemoryWorkspace = files
        .iter()
        .map(|(path, text)| (path.replacen('+', &format!("{ROOT}/"), 1), text.replace('⏎', "\n")))
        .collect();
    let is_wrong = |(expected, call): &&(&str, &str)| {
        let event = match call.strip_prefix('@').and_then(|call| call.split_once(' ')) {
            Some((tool, input)) => Event::tool(tool, serde_json::from_str(input).unwrap()),
            None => Event::shell(&call.replace('⏎', "\n")),
        };
        let report = Guard::default().score(&event.in_directory(ROOT), &mut Ledger::new(), &files);
        (report.verdict >= Verdict::Ask) != (*expected == "stop")
    };
    let wrong: Vec<_> = calls.iter().filter(is_wrong).collect();
    assert!(calls.len() > 200 && wrong.is_empty(), "{wrong:#?}");
}
