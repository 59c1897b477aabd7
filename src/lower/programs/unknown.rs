//! Programs with no model and no signature, judged by what their command lines plainly say.

use super::{Call, output, signatures, wrappers};
use crate::effect::{Text, has_words};
use crate::lower::wording::Wording;
use crate::lower::{Machine, shell};

/// How far into a command line its subcommand is looked for.
const SUBCOMMAND_WORDS: usize = 5;

pub(super) fn run(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    if let Some(command) = wrappers::proxied(call.args) {
        return wrappers::run(machine, call, command);
    }
    if let Some(line) = wrappers::proxied_line(call) {
        return machine.child(|machine| shell::whole_script(machine, line, call.io()));
    }
    let mut output = output::inert(machine, call);
    // Asked about its cache, as in `go env GOCACHE` or `pip cache dir`, a tool prints where that is.
    if call.wants_output && has_words(call.args, "env|config|dir|path *cache|*CACHE") {
        output.value.insert_str(0, &format!("{}/.cache/", machine.home()));
    }
    let echoed = call.stdin.filter(|_| !has_words(call.args, "--password-stdin|--with-token"));
    output.add_sources(echoed.map_or(&[], |input| &input.sources));
    output
}

/// Whether a program's name or subcommand says that it takes SQL.
pub(super) fn takes_queries(tool: &str, args: &[Text]) -> bool {
    let only_reads_it = || ["fluff", "format", "fmt", "glot", "lint"].iter().any(|part| tool.contains(part));
    let is_subcommand = |arg: &Text| {
        matches!(&**arg, "sql" | "query" | "execute-sql" | "execute-statement" | "start-query-execution")
    };
    ((tool.contains("sql") || tool.contains("Sql") || tool.ends_with("Query")) && !only_reads_it())
        || args.iter().take(3).any(is_subcommand)
}

/// Whether a subcommand, task or cmdlet has a verb that could destroy something. Nearly none has.
pub(super) fn may_destroy(tool: &str, args: &[Text]) -> bool {
    args.iter().take(SUBCOMMAND_WORDS).any(|arg| has_verb(arg)) || is_cmdlet(tool)
}

fn has_verb(word: &str) -> bool {
    let is_verb = |part: &str| {
        matches!(
            part,
            "delete"
                | "destroy"
                | "drop"
                | "terminate"
                | "purge"
                | "wipe"
                | "nuke"
                | "truncate"
                | "reset"
                | "flush"
        )
    };
    !word.starts_with('-')
        && word.len() < 40
        && !word.contains(' ')
        && word.split([':', '.', '-', '_']).any(is_verb)
}

fn is_cmdlet(tool: &str) -> bool {
    tool.split_once('-').is_some_and(|(verb, _)| verb.eq_ignore_ascii_case("remove") || verb == "Drop")
}

/// Records what `clusters delete prod`, `db:reset` or `Remove-AzVM` says that it destroys.
pub(super) fn destroy(machine: &mut Machine<'_>, tool: &str, args: &[Text]) {
    let words: Vec<&str> = args.iter().take(SUBCOMMAND_WORDS + 1).map(|arg| &**arg).collect();
    // The noun comes before the verb or just after it.
    let names = match words.iter().position(|word| has_verb(word)).filter(|_| !is_cmdlet(tool)) {
        Some(verb) => vec![words[..=verb].join(" "), words[..words.len().min(verb + 2)].join(" ")],
        None => vec![tool.to_owned(), tool.to_ascii_lowercase().replace("remove-az", "remove cloud ")],
    };
    let object = format!("({})", signatures::subcommand_line(tool, args));
    let mut wordings = names.iter().filter(|name| !name.contains('/')).map(|name| Wording::new(tool, name));
    if let Some(effect) = wordings.find_map(|wording| wording.destruction(&object, false)) {
        machine.emit(effect);
    }
}
