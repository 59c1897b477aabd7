//! Interpreters of R, Julia, Elixir, Lua and the like. Their code is not followed, but a well-known call on a literal
//! string still means what it says.

use super::{Call, query};
use crate::effect::{Source, Text};
use crate::lower::{Machine, shell};
use crate::strings::{head, listed};
use crate::syntax::source::{Code, Language};

pub(super) fn interpreter(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let language = match call.program {
        "Rscript" | "R" => Some(Language::R),
        "julia" => Some(Language::Julia),
        "elixir" => Some(Language::Elixir),
        "lua" | "luajit" => Some(Language::Lua),
        _ => None,
    };
    let inline = call.args.windows(2).filter(|pair| listed("-e -E --eval", &pair[0])).map(|pair| &pair[1]);
    let piped = call.stdin.filter(|_| call.args.iter().all(|arg| arg.starts_with('-')));
    let mut output = Text::unknown_from(Source::Program);
    for code in inline.chain(piped) {
        machine.opaque("code in a language that is not followed", code.clone());
        if let Some(language) = language {
            output.add_sources(&plain_calls(machine, &Code::scan(code, language)));
        }
    }
    output
}

/// Lowers the calls, and gives the sources of what they may print.
fn plain_calls(machine: &mut Machine<'_>, code: &Code<'_>) -> Vec<Source> {
    /// No call of these has more tokens in its arguments.
    const LONGEST: usize = 64;
    let (mut printed, mut database) = (Vec::new(), None);
    for open in (0..code.len()).filter(|&at| code.is(at, "(")) {
        let before = head(code.source, code.tokens[open].start());
        let name =
            before.rsplit(|c: char| !c.is_alphanumeric() && !"._!".contains(c)).next().unwrap_or_default();
        let inside = open + 1..code.after(open).min(open + LONGEST);
        let strings: Vec<&str> = inside.clone().filter_map(|at| code.string(at)).collect();
        let Some(&first) = strings.first().filter(|_| machine.step()) else { continue };
        let path = code.string(open + 1).map(|path| {
            path.strip_prefix("~/").map_or(path.to_owned(), |rest| format!("{}/{rest}", machine.home()))
        });
        match (name, path) {
            ("unlink" | "file.remove" | "rm" | "File.rm" | "File.rm!" | "os.remove", Some(path))
                if name != "rm" || code.language == Language::Julia =>
            {
                machine.delete(&path, code.slice(inside).contains("recursive"))
            }
            ("dir_delete" | "File.rm_rf" | "File.rm_rf!", Some(path)) => machine.delete(&path, true),
            (
                "readLines" | "read_file" | "readlines" | "read" | "File.read!" | "read.csv" | "read_csv",
                Some(path),
            ) => printed.extend(machine.touch_contents(&path).sources),
            ("system" | "system2" | "System.cmd" | "System.shell" | "os.execute", Some(_)) => printed
                .extend(machine.child(|machine| shell::bash(machine, &strings.join(" ").into())).sources),
            ("source", Some(url)) if url.contains("://") => {
                let script = machine.request(&url.into(), &[], &[]);
                machine.opaque("code that cannot be inspected", script);
            }
            ("dbConnect", _) if code.slice(inside).to_lowercase().contains("sqlite") => {
                database = Some(first)
            }
            ("dbExecute" | "dbSendQuery" | "dbSendStatement", _) => query(machine, &first.into(), database),
            ("dbRemoveTable", _) => query(machine, &format!("DROP TABLE {first}").into(), database),
            _ => {}
        }
    }
    printed
}
