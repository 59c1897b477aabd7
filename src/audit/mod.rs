//! Audits after the fact, with the same rules and ledger as the hook: [`Guard::scan`](crate::Guard::scan) for
//! finished transcripts.

mod rebuilt;
mod scan;
mod shown;
mod transcript;

pub use scan::{Scan, StepFinding, StepKind};
pub use transcript::{Format, is_whole_transcript};
