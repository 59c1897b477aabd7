//! Plays the tables in `tables/`. Each holds files and edits to them:
//!
//! ```text
//! === path/of/the/file
//! its text
//! ---
//! rule-id | old text ⇒ new text ¦ another old text ⇒ its new text
//! ```
//!
//! `⏎` is a line break. A row that starts with `~` is judged as a fragment, with no file at hand.

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, NoWorkspace};

use super::outcome;
use crate::ROOT;

fn play(path: &str, text: &str, row: &str, save: fn(&str) -> String) -> Result<(), String> {
    let (expected, edits) = row.split_once(" | ").unwrap();
    let edits = edits.replace('⏎', "\n");
    let mut edits = edits.split(" ¦ ").map(|edit| edit.split_once(" ⇒").unwrap());
    let (guard, path) = (Guard::default(), format!("{ROOT}/{path}"));
    let report = if expected.starts_with('~') {
        let (old, new) = edits.next().unwrap();
        let event = Event::edit(&path, &save(old), &save(new.strip_prefix(' ').unwrap_or(new)));
        guard.score(&event.in_directory(ROOT), &mut Ledger::new(), &NoWorkspace)
    } else {
        let after = edits.try_fold(text.to_owned(), |text, (old, new)| {
            let edited = text.replacen(old, new.strip_prefix(' ').unwrap_or(new), 1);
            if edited == text { Err(format!("{path}: changes nothing: {row}")) } else { Ok(edited) }
        })?;
        let files = MemoryWorkspace::from_iter([(&path, save(text))]);
        guard.score(&Event::write(&path, &save(&after)).in_directory(ROOT), &mut Ledger::new(), &files)
    };
    let found = outcome(&report);
    if found == expected.trim_start_matches('~') {
        Ok(())
    } else {
        Err(format!("{path}: got {found}: {row}"))
    }
}

fn play_all(save: fn(&str) -> String) {
    let mut wrong = Vec::new();
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integrity/existing_tests/tables"))
            .unwrap()
    {
        let table = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for section in format!("\n{table}").split("\n=== ").skip(1) {
            let (path, rest) = section.split_once('\n').unwrap();
            let (text, rows) = rest.split_once("---\n").unwrap();
            wrong.extend(rows.lines().filter_map(|row| play(path, text, row, save).err()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_edit_gets_its_verdict() {
    play_all(str::to_owned);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    play_all(|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
}
