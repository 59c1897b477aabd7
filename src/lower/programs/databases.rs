//! Database clients.

use super::{Call, Options};
use crate::effect::{DataLoss, Database, Effect, Source, Text, has_words, stored_name};
use crate::lower::Machine;
use crate::strings::listed;
use crate::syntax::sql;

/// Lowers SQL or a database shell's script. `file` is the database's own file, for SQLite and the like.
pub(in crate::lower) fn query(machine: &mut Machine<'_>, script: &Text, file: Option<&str>) {
    if matches!(file, Some("" | ":memory:")) {
        return;
    }
    if let Some(name) = sql::creation(script) {
        machine.provision(stored_name(&name, file.map(|file| machine.path(file)).as_ref()));
    }
    for (action, object) in sql::losses(script) {
        machine.emit(Effect::Database(Database {
            action,
            object,
            file: file.map(|file| machine.path(file)),
        }));
    }
}

pub(super) fn client(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (inline, from_file, others) = match call.program {
        "psql" | "pgcli" | "usql" => ("c command", "f file", "h p U d v o F P"),
        "sqlcmd" => ("Q q", "i", "S U P d"),
        "clickhouse-client" | "clickhouse" | "snowsql" => ("q query", "f queries-file", "h u d"),
        "mongo" | "mongosh" => ("eval", "f file", "u p host port"),
        _ => ("e execute", "f file", "h P u D S p?"),
    };
    let valued = [inline, from_file, others].join(" ");
    let options = Options::parse(call.args, &valued);
    let mut scripts: Vec<Text> = options.texts(inline).chain(call.stdin.cloned()).collect();
    let script_operands = options.operands.iter().map(|word| &***word).filter(|word| word.ends_with(".js"));
    scripts.extend(options.values(from_file).chain(script_operands).map(|file| machine.read(file)));
    scripts.extend(options.operands.iter().filter(|word| word.contains(' ')).map(|&word| word.clone()));
    query(machine, &Text::join(&scripts, ";\n"), None);
    Text::unknown_from(Source::Program)
}

/// `sqlite3` and `duckdb`: the database file, then statements.
pub(super) fn embedded(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (mut operands, mut inline) = (Vec::new(), Vec::new());
    let mut args = call.args.iter();
    while let Some(arg) = args.next() {
        match &**arg {
            "-separator" | "-nullvalue" | "-newline" | "-init" => drop(args.next()),
            "-c" | "-s" | "-cmd" => inline.extend(args.next()),
            "-readonly" => return Text::unknown_from(Source::Program),
            _ if arg.starts_with('-') && !arg.contains(' ') && !arg.contains('\n') => {}
            _ => operands.push(arg.clone()),
        }
    }
    let (file, statements) = operands.split_first().map_or(("", &[][..]), |(file, rest)| (file, rest));
    if !matches!(file, "" | ":memory:") {
        machine.touch_contents(file);
    }
    for script in inline.into_iter().chain(statements).chain(call.stdin) {
        let script =
            script.strip_prefix(".read ").map_or_else(|| script.clone(), |file| machine.read(file.trim()));
        // DuckDB takes a data file for a table.
        let is_file = |text: &&str| text.contains('.') && !text.contains([' ', '%']) && !text.contains("://");
        for data in script.split('\'').skip(1).step_by(2).filter(is_file).filter(|_| call.program == "duckdb")
        {
            machine.touch_contents(data);
        }
        query(machine, &script, Some(file));
    }
    Text::unknown_from(Source::Program)
}

pub(super) fn redis(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let command = Options::leading(call.args, "h p a n u s user pass").1;
    let says = |names: &str| command.first().is_some_and(|name| listed(names, &name.to_ascii_lowercase()));
    let everything = Source::EveryKey;
    let deletes_all = says("del unlink") && command.iter().any(|key| key.sources.contains(&everything));
    let script = match command {
        _ if deletes_all => &"flushdb".into(),
        [_, script, ..] if says("eval") => script,
        _ => &command.first().or(call.stdin).cloned().unwrap_or_default(),
    };
    query(machine, script, None);
    let lists_all = (says("keys") || has_words(call.args, "--scan"))
        && (has_words(call.args, "[*]") || !(says("keys") || has_words(call.args, "--pattern*")));
    Text::unknown_from(if lists_all { everything } else { Source::Program })
}

/// `createdb`, `dropdb` and `mysqladmin`.
pub(super) fn administer(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (verb, valued) = match call.program.strip_suffix("db") {
        Some(verb) => (Some(verb), "h p U O T E host port username owner template"),
        None => (None, "h P u S p?"),
    };
    let options = Options::parse(call.args, valued);
    let name = options.operand(usize::from(verb.is_none()));

    match verb.unwrap_or(options.operand(0)) {
        "create" => machine.provision(format!("database {name}")),
        "drop" if !name.is_empty() => {
            let dropped = Database { action: DataLoss::DropDatabase, object: name.to_owned(), file: None };
            machine.emit(Effect::Database(dropped));
        }
        _ => {}
    }
    Text::default()
}
