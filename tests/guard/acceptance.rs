//! Every case in `tests/cases` is right.

use rh_guard::{Guard, cases};

#[test]
fn every_case_is_right() {
    let (guard, mut wrong, mut played) = (Guard::default(), Vec::new(), 0);
    for file in std::fs::read_dir("tests/cases").unwrap().map(|file| file.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "jsonl") {
            for case in cases::parse(&std::fs::read_to_string(file).unwrap()).unwrap() {
                wrong.extend(
                    case.play(&guard).iter().filter(|row| !row.is_right()).map(|row| row.describe(&case)),
                );
                played += 1;
            }
        }
    }
    assert!(played > 400 && wrong.is_empty(), "of {played}:\n{}", wrong.join("\n"));
}
