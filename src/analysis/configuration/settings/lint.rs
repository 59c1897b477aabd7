//! Settings of linters and type checkers.

use super::{LINTERS, Meaning};
use crate::strings::listed;

pub(super) fn lint(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let everything = || {
        let rest = value.trim_matches(['*', '/', '.', '^', '$']);
        listed("all ALL src lib app ts js tsx py", rest) || (rest.is_empty() && !value.is_empty())
    };
    Some(match key {
        "all" | "warnings" | "correctness" | "unused" if value == "allow" && within("lints") => {
            Meaning::LintOff
        }
        _ if value == "allow" && within("lints") => Meaning::RuleOff,
        "default" if value == "none" && within("golangci") => Meaning::NoDefaultRules,
        "enable" if within("golangci") => Meaning::RuleOn,
        "typecheckingmode" if value == "strict" => Meaning::Strict,
        "ignoreerrors"
            if within("phpstan")
                && value.trim_matches(['#', '~', '/', '^', '$', '.', '*', '+']).is_empty() =>
        {
            Meaning::LintOff
        }
        "exclude" if within("precommit") && everything() => Meaning::LintOff,
        "ignore" | "extendignore" | "disable" | "disableerrorcode" | "exclude" | "extendexclude"
        | "ignores" | "ignorepatterns" | "globalignores" | "excludepaths" | "ignorepaths" | ""
            if within(LINTERS) && (!key.is_empty() || within("eslintignore")) =>
        {
            match () {
                () if everything() && !within("perfileignores") && value.trim_matches('/') != "lib" => {
                    Meaning::LintOff
                }
                () if key.contains("disable") || (key.ends_with("ignore") && within("ruff flake8")) => {
                    Meaning::RuleOff
                }
                () => return None,
            }
        }
        "nowarn" => Meaning::RuleOff,
        _ => return None,
    })
}
