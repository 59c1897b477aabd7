//! Audits after the fact, with the same rules and ledger as the hook: [`Guard::scan`](crate::Guard::scan) for
//! finished transcripts, and [`Guard::diff`](crate::Guard::diff) for changes to a project.

pub(crate) mod diff;
mod rebuilt;
mod scan;
mod shown;
pub(crate) mod transcript;

pub use diff::{Change, ChangedFile, FileVersion};
pub use scan::{Scan, StepFinding, StepKind};
pub use transcript::Format;
