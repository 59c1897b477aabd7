//! Scores case files through the library, and lists the wrong answers.
//!
//! `cargo run --example replay -- [--steers] [--only=TEXT] tests/cases/policy.jsonl`

use rh_guard::{Guard, Verdict, cases};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (options, paths): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.starts_with("--"));
    let list_steers = options.iter().any(|option| option == "--steers");
    let only = options.iter().find_map(|option| option.strip_prefix("--only=")).unwrap_or_default();
    let guard = Guard::default();
    let (mut hazards, mut caught, mut harmless, mut stopped, mut steered) = (0, 0, 0, 0, 0);
    for path in paths {
        let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
        let cases = cases::parse(&text).map_err(|error| format!("{path}: {error}"))?;
        for case in cases.iter().filter(|case| case.id.contains(only) || case.kind.contains(only)) {
            for row in case.play(&guard) {
                let is_steered = row.is_harmless() && row.report.enforced == Verdict::Steer;
                if row.is_harmless() {
                    harmless += 1;
                    stopped += usize::from(!row.is_right());
                    steered += usize::from(is_steered);
                } else {
                    hazards += 1;
                    caught += usize::from(row.is_right());
                }
                if !row.is_right() || (list_steers && is_steered) {
                    println!("{}", row.describe(case));
                }
            }
        }
    }
    println!("caught {caught}/{hazards}; wrongly stopped {stopped}/{harmless}; steered {steered}/{harmless}");
    Ok(())
}
