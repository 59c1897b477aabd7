//! `test` and `[[ … ]]`, where the text or an existing file decides them.

use crate::Entry;
use crate::effect::Text;
use crate::lower::Machine;
use crate::paths::glob;

/// That a file is missing is never certain, since a program that is not modelled may have made it.
pub(super) fn test(machine: &mut Machine<'_>, operands: &[Text]) -> Option<bool> {
    (machine.process.has_tested, machine.process.stayed_in) = (true, None);
    let words: Vec<&str> = operands.iter().map(Text::known).collect::<Option<_>>()?;
    let (negated, words) = match words.as_slice() {
        ["!", rest @ ..] => (true, rest),
        all => (false, all),
    };
    let holds = match *words {
        ["-e" | "-f" | "-s", file] if machine.entry(&machine.path(file)) == Entry::File => true,
        ["-e" | "-d", file] if machine.entry(&machine.path(file)) == Entry::Directory => true,
        ["-z", text] => text.is_empty(),
        ["-n", text] | [text] => !text.is_empty(),
        [left, "=" | "==", right] => glob::matches(right, left),
        [left, "!=", right] => !glob::matches(right, left),
        [left, operator, right] => {
            let order = left.parse::<i64>().ok()?.cmp(&right.parse().ok()?);
            match operator {
                "-eq" => order.is_eq(),
                "-ne" => order.is_ne(),
                "-lt" => order.is_lt(),
                "-le" => order.is_le(),
                "-gt" => order.is_gt(),
                "-ge" => order.is_ge(),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(holds != negated)
}
