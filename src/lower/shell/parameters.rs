//! Variables, arrays and the `${…}` operators.

use super::words;
use crate::effect::Text;
use crate::lower::Machine;
use crate::paths::{UNKNOWN, UNSET, glob};
use crate::strings::{head, tail};
use crate::syntax::bash::Parameter;

/// Separates an array's elements within one value. A Unicode noncharacter.
pub(super) const SEPARATOR: char = '\u{FDD2}';
/// The array of positional parameters.
pub(super) const ARGUMENTS: &str = "@";
/// Trimming tries a pattern at every position, so it is done only on text of a path's size.
const LONGEST_TRIMMED: usize = 1024;

pub(super) fn array(elements: &[Text]) -> Text {
    Text::join(elements, SEPARATOR.encode_utf8(&mut [0; 4]))
}

pub(crate) fn set_arguments(machine: &mut Machine<'_>, args: &[Text]) {
    machine.set_variable(ARGUMENTS, array(args));
}

pub(super) fn elements(machine: &Machine<'_>, name: &str) -> Vec<Text> {
    let all = value(machine, name);
    all.split(SEPARATOR).filter(|_| !all.is_empty()).map(|element| all.derive(element)).collect()
}

fn element(machine: &Machine<'_>, name: &str, index: usize) -> Text {
    let all = value(machine, name);
    all.derive(all.split(SEPARATOR).nth(index).unwrap_or_default())
}

/// `$name`.
pub(super) fn value(machine: &Machine<'_>, name: &str) -> Text {
    match name {
        "@" | "*" => machine.process.variables.get(ARGUMENTS).cloned().unwrap_or_default(),
        "#" => elements(machine, ARGUMENTS).len().to_string().into(),
        "?" | "$" | "!" | "-" | "_" => Text::unknown(),
        "0" | "BASH_SOURCE" => machine.process.variables.get("0").cloned().unwrap_or_else(|| "bash".into()),
        _ => match name.parse::<usize>() {
            Ok(position) => element(machine, ARGUMENTS, position.saturating_sub(1)),
            Err(_) => machine.variable(name),
        },
    }
}

/// `${name…}`.
pub(super) fn expand(machine: &mut Machine<'_>, parameter: &Parameter<'_>) -> Text {
    let Parameter { prefix, name, index, operator, operand } = parameter;
    let operand = words::single(machine, operand);
    let value = match index.map(|index| (index, index.parse())) {
        None | Some(("@" | "*", _)) => value(machine, name),
        Some((_, Ok(index))) => element(machine, name, index),
        Some(_) => Text::unknown(),
    };
    let is_unset = value.chars().all(|c| c == UNSET);
    match (*prefix, operator.strip_prefix(':').filter(|rest| !rest.is_empty()).unwrap_or(operator)) {
        ("!", "") if value.known().is_some() && index.is_none() => machine.variable(&value),
        ("!" | "#", _) => Text::unknown(),
        (_, "") => value,
        // `${TOKEN:-}` is still the token, if there is one.
        (_, "-") if is_unset && operand.is_empty() => value,
        (_, "-") if is_unset => operand,
        (_, "=") if is_unset => {
            machine.set_variable(name, operand.clone());
            operand
        }
        (_, "?") if is_unset => value.obscured(),
        (_, "-" | "=" | "?") => value,
        (_, "+") if value.is_empty() => value,
        (_, "+") => operand,
        _ => {
            let changed = change(&value, operator, &operand).filter(|text| machine.spend(text.len()));
            value.derive(changed.unwrap_or_else(|| UNKNOWN.into()))
        }
    }
}

fn change(value: &str, operator: &str, operand: &str) -> Option<String> {
    if value.len() > LONGEST_TRIMMED || operand.len() > LONGEST_TRIMMED {
        return None;
    }
    let mut cuts = (0..=value.len()).filter(|&at| value.is_char_boundary(at));
    let starts = |&at: &usize| glob::matches(operand, head(value, at));
    let ends = |&at: &usize| glob::matches(operand, tail(value, at));
    let (old, new) = operand.split_once('/').unwrap_or((operand, ""));
    Some(match operator {
        "#" => tail(value, cuts.find(starts).unwrap_or(0)).to_owned(),
        "##" => tail(value, cuts.rfind(starts).unwrap_or(0)).to_owned(),
        "%" => head(value, cuts.rfind(ends).unwrap_or(value.len())).to_owned(),
        "%%" => head(value, cuts.find(ends).unwrap_or(value.len())).to_owned(),
        "/" if !glob::is_pattern(old) && !old.is_empty() => value.replacen(old, new, 1),
        "//" if !glob::is_pattern(old) && !old.is_empty() => value.replace(old, new),
        "^^" => value.to_uppercase(),
        ",," => value.to_lowercase(),
        _ => return None,
    })
}
