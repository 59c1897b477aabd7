//! `test` and `[[ … ]]`, where the text alone decides them.

use crate::effect::Text;
use crate::paths::glob;

/// Tests of files are left undecided, since a program that is not modelled may have made or removed them.
pub(super) fn test(operands: &[Text]) -> Option<bool> {
    let words: Vec<&str> = operands.iter().map(Text::known).collect::<Option<_>>()?;
    let (negated, words) = match words.as_slice() {
        ["!", rest @ ..] => (true, rest),
        all => (false, all),
    };
    let holds = match *words {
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
