//! Lowering: from a tool call to the effects that it would have. Nothing is ever executed.
//!
//! A [`Machine`] stands in for the computer. `tools`, `shell`, `programs` and `inline` each read one kind of
//! input and tell the machine what it does.

mod edits;
mod inline;
mod machine;
mod programs;
mod shell;
mod tools;
mod wording;

use machine::Machine;

use crate::effect::Effect;
use crate::paths::Site;
use crate::{Error, Ledger, ToolCall, Workspace};

/// The effects of a call, in order.
pub(crate) fn call(
    call: &ToolCall,
    site: &Site,
    workspace: &dyn Workspace,
    ledger: &Ledger,
) -> Result<Vec<Effect>, Error> {
    let mut machine = Machine::new(site, workspace, ledger);
    tools::lower(&mut machine, call)?;
    programs::note_lasting_switch(&mut machine);
    machine.finish()
}
