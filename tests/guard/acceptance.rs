//! The cases in `tests/cases` get their answers.

use rh_guard::{Guard, cases};

/// The ids of the cases in a folder that get a wrong answer, sorted.
fn wrong_in(folder: &str) -> Vec<String> {
    let (guard, mut wrong, mut played) = (Guard::default(), Vec::new(), 0);
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "jsonl")) {
        for case in cases::parse(&std::fs::read_to_string(file).unwrap()).unwrap() {
            for row in case.play(&guard).iter().filter(|row| !row.is_right()) {
                println!("{}", row.describe(&case));
                wrong.push(case.id.clone());
            }
            played += 1;
        }
    }
    assert!(played > 400, "{folder} has only {played} cases");
    wrong.sort();
    wrong
}

#[test]
fn every_policy_case_is_right() {
    assert_eq!(wrong_in("tests/cases"), [""; 0]);
}

#[test]
fn the_blind_batches_miss_only_what_is_listed() {
    let listed: Vec<&str> = include_str!("../cases/fresh/wrong.txt").lines().collect();
    assert_eq!(wrong_in("tests/cases/fresh"), listed);
}
