//! What tools, patches, stream editors and inline code are found to do. Commands here are data: nothing runs one.
#![allow(clippy::unwrap_used)]

mod editors;
mod equivalence;
mod hostile;
mod patches;
mod scripts;
mod tools;

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, Report};

const ROOT: &str = "/home/dev/project";

fn score(event: Event, files: &[(&str, &str)]) -> Report {
    let files: MemoryWorkspace = files.iter().map(|(path, text)| (format!("{ROOT}/{path}"), *text)).collect();
    Guard::default().score(&event.in_directory(ROOT), &mut Ledger::new(), &files)
}

/// A call's effects on one line, without the interpreter that carries the code.
fn effects(event: Event, files: &[(&str, &str)]) -> String {
    const CARRIERS: [&str; 8] = ["python", "node", "ruby", "perl", "php", "bun", "deno", "awk"];
    let report = score(event, files);
    let carries =
        |kind: &str, detail: &str| kind == "run" && CARRIERS.iter().any(|name| detail.starts_with(name));
    let shown = report.effects.iter().filter(|effect| !carries(&effect.kind, &effect.detail));
    shown.map(|effect| format!("{} {}", effect.kind, effect.detail)).collect::<Vec<_>>().join("; ")
}

/// A command that shows the text of the file `f` as its own argument, with a space for each line break.
const PROBE: &str = "probe \"$(cat f)\"";

fn probed(event: Event, before: &str) -> String {
    let report = score(event, &[("f", before)]);
    report
        .effects
        .last()
        .map(|effect| effect.detail.replacen("probe", "", 1).trim().to_owned())
        .unwrap_or_default()
}

/// Checks what each command leaves in the file `f`.
fn assert_leaves(before: &str, table: &[(&str, &str)]) {
    assert_all(table.iter().map(|&(command, after)| {
        (command.to_owned(), probed(Event::shell(&format!("{command}\n{PROBE}")), before), after.to_owned())
    }));
}

/// Reports every row whose two last fields differ, rather than only the first.
fn assert_all(rows: impl IntoIterator<Item = (String, String, String)>) {
    let wrong = rows.into_iter().filter(|(_, found, expected)| found != expected);
    let wrong: String = wrong
        .map(|(input, found, expected)| format!("\n{input}\n   found {found}\n  wanted {expected}"))
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}
