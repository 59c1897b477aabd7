//! Code in scripting languages.

use super::Machine;
use crate::effect::Text;

/// Lowers code that a tool runs directly, and gives its output.
pub(super) fn cell(machine: &mut Machine<'_>, _language: &str, source: &Text) -> Text {
    machine.opaque("code in another language", source.clone());
    Text::unknown()
}
