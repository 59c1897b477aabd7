//! Scoring in process, with a ledger and files in memory, against `serde_json` parsing the same payload.

mod support;

use std::hint::black_box;
use std::time::Instant;

use rh_guard::{EventKind, Guard};
use support::percentile;

/// Each call's time is its best of this many plays of its session.
const PLAYS: usize = 5;

struct Sample {
    is_shell: bool,
    scoring: f64,
    parsing: f64,
}

fn micros<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e6)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (guard, traffic, mut samples) = (Guard::default(), support::traffic()?, Vec::<Sample>::new());
    for _ in 0..PLAYS {
        let mut number = 0;
        for case in &traffic {
            case.play_with(|event, ledger, files| {
                let (report, scoring) = micros(|| guard.score(event, ledger, files));
                if let EventKind::ToolCall(call) = &event.kind {
                    let payload = support::payload(call, case.root(), number).to_string();
                    let (_, parsing) = micros(|| serde_json::from_str::<serde_json::Value>(&payload));
                    match samples.get_mut(number) {
                        Some(best) => {
                            (best.scoring, best.parsing) =
                                (best.scoring.min(scoring), best.parsing.min(parsing))
                        }
                        None => samples.push(Sample { is_shell: call.name == "Bash", scoring, parsing }),
                    }
                    number += 1;
                }
                report
            });
        }
    }
    let shell =
        |time: fn(&Sample) -> f64| samples.iter().filter(|s| s.is_shell).map(time).collect::<Vec<_>>();
    let (scoring, parsing) = (percentile(&shell(|s| s.scoring), 50), percentile(&shell(|s| s.parsing), 50));
    let all: Vec<f64> = samples.iter().map(|sample| sample.scoring).collect();
    println!(
        "shell calls: median {scoring:.2} µs, {:.1}x serde_json's {parsing:.2} µs (target 5x)",
        scoring / parsing
    );
    println!(
        "all {} calls: median {:.2} µs, p99 {:.0} µs (target 250 µs)",
        all.len(),
        percentile(&all, 50),
        percentile(&all, 99)
    );
    Ok(())
}
