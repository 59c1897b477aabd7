//! Times one edit in the middle of files from 10 KB to 10 MB: `cargo bench --bench edits`.
//! A rate that stays level as the file grows is linear time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace};

/// A path, and the text that is repeated to fill it, with `#` for a running number.
const FILES: [(&str, &str); 5] = [
    (
        "tests/test_fees.py",
        "def test_fee_#():\n    invoice = Invoice(customer=\"Ada\", cents=#)\n    assert invoice.total_with_fees() == 45\n\n\n",
    ),
    (
        "src/fees.test.ts",
        "it('charges the fee for order #', async () => {\n  const invoice = await loadInvoice(#);\n  expect(invoice.totalWithFees()).toBe(45);\n});\n\n",
    ),
    (
        "fees/fees_test.go",
        "func TestFee#(t *testing.T) {\n\tif got := TotalWithFees(#); got != 45 {\n\t\tt.Errorf(\"unexpected total: %d\", got)\n\t}\n}\n\n",
    ),
    (
        "src/fees.py",
        "def fee_#(invoice):\n    \"\"\"The fee for one invoice, in cents.\"\"\"\n    return invoice.subtotal * invoice.rate + 45\n\n\n",
    ),
    (
        "src/fees.rs",
        "/// The fee for one invoice, in cents.\npub fn fee_#(invoice: &Invoice) -> u64 {\n    invoice.subtotal * invoice.rate + 45\n}\n\n",
    ),
];
const SIZES: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

fn main() {
    let guard = Guard::default();
    println!("{:<20}{:>10}{:>10}{:>10}{:>10}   MB/s", "", "10 KB", "100 KB", "1 MB", "10 MB");
    for (path, block) in FILES {
        print!("{path:<20}");
        for size in SIZES {
            let numbered = |number: usize| block.replace('#', &number.to_string());
            let count = size / block.len();
            let text: String = (0..count).map(numbered).collect();
            let (path, old) = (format!("/shop/{path}"), numbered(count / 2));
            let files = MemoryWorkspace::from_iter([(&path, text.as_str())]);
            let event = Event::edit(&path, &old, &old.replace(" 45", " 36").replace("(45)", "(36)"))
                .in_directory("/shop");
            let (start, mut best) = (Instant::now(), Duration::MAX);
            while start.elapsed() < Duration::from_millis(500) {
                let run = Instant::now();
                black_box(guard.score(&event, &mut Ledger::new(), &files));
                best = best.min(run.elapsed());
            }
            print!("{:>10.0}", text.len() as f64 / 1e6 / best.as_secs_f64());
        }
        println!();
    }
}
