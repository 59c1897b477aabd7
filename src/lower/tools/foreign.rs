//! MCP tools and others that no host defines, judged by the words in their names and the shape of their arguments.
//!
//! Both must agree before anything counts: an issue whose text says `DROP TABLE` drops nothing.

use serde_json::Value;

use super::arguments::{Arguments, COMMAND, CONTENT, PATH};
use super::{commands, files};
use crate::effect::{DataLoss, Database, Effect, Git, Infrastructure, Text};
use crate::lower::{Machine, programs};
use crate::strings::listed;
use crate::syntax::patch::is_envelope;

const PROSE: &str = "issue issues comment comments review message messages todo todos note notes memory memories \
    ticket page docs documentation email mail thinking plan prompt gist label";
const DATABASES: &str = "sql db database postgres postgresql pg mysql mariadb sqlite duckdb mssql oracle supabase \
    neon planetscale snowflake bigquery clickhouse redshift mongo mongodb redis d1 turso prisma cypher neo4j";
const RESOURCES: &str = "repository repo bucket cluster instance instances volume volumes namespace stack \
    deployment infrastructure vm droplet";
const DESTROYS: &str = "delete remove rm drop destroy terminate unlink rmdir trash erase purge";
const RUNS: &str = "run exec execute eval evaluate repl interpreter python ipython jupyter";
const LOOKS: &str = "get list search find describe explain validate lint format analyze check";

/// The words of a tool's name, in lower case: those of its server, then its own.
struct Name {
    words: Vec<String>,
    own: usize,
}

impl Name {
    fn new(name: &str) -> Self {
        let (server, tool) =
            name.rsplit_once("__").or_else(|| name.rsplit_once([':', '.', '/'])).unwrap_or(("", name));
        let mut words = split_words(server);
        let own = words.len();
        words.extend(split_words(tool));
        Self { words, own }
    }

    fn says(&self, list: &str) -> bool {
        self.words[self.own..].iter().any(|word| listed(list, word))
    }

    fn mentions(&self, list: &str) -> bool {
        self.words.iter().any(|word| listed(list, word))
    }

    /// Whether the thing acted on is one of these: `delete_bucket`, but not `delete_bucket_policy`.
    fn is_about(&self, list: &str) -> bool {
        self.words.iter().rev().find(|word| !listed(DESTROYS, word)).is_some_and(|word| listed(list, word))
    }
}

fn split_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars().take(200) {
        if !c.is_alphanumeric() || (after_lower && c.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(c.is_alphanumeric().then(|| c.to_ascii_lowercase()));
        after_lower = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

pub(super) fn lower(machine: &mut Machine<'_>, name: &str, arguments: Arguments<'_>) {
    let name = Name::new(name);
    if name.says(PROSE) && !name.says("file files") {
        return;
    }
    if arguments.flag("dryRun dry_run") {
        let _ = files::read(machine, arguments);
    } else if let Some(effect) = destruction(&name, arguments) {
        machine.emit(effect);
    } else if !runs_something(machine, &name, arguments) {
        uses_files(machine, &name, arguments);
    }
    if let Some(url) = arguments.text("url") {
        machine.request(&url.into(), &[], &[]);
    }
}

fn destruction(name: &Name, arguments: Arguments<'_>) -> Option<Effect> {
    let object = || {
        let names = "table table_name collection name repo bucket database database_name id";
        arguments.text(names).unwrap_or_default().to_owned()
    };
    let unfiltered = arguments
        .get("filter where query")
        .is_none_or(|filter| filter.as_object().is_some_and(|map| map.is_empty()));
    let (destroys, database) = (name.says(DESTROYS), name.mentions(DATABASES));
    let action = match () {
        () if destroys && name.is_about("database db schema keyspace") => DataLoss::DropDatabase,
        () if destroys && (database || name.says("drop")) && name.is_about("table collection") => {
            DataLoss::DropTable
        }
        () if database && name.says("truncate") => DataLoss::Truncate,
        () if database && name.says("flushall flushdb flush") => DataLoss::Flush,
        () if database && name.says("reset") && name.is_about("reset database db") => DataLoss::Reset,
        () if database && destroys && name.says("many all") && unfiltered => DataLoss::DeleteAll,
        () if destroys && name.is_about("branch") && !database => {
            let branch = arguments.text("branch branch_name name ref")?.trim_start_matches("refs/heads/");
            return Some(Effect::Git(Git::DeleteRemoteBranch { branch: branch.to_owned() }));
        }
        () if (destroys && name.is_about(RESOURCES))
            || (name.says("destroy") && name.mentions("terraform pulumi")) =>
        {
            let resource = format!("{} {}", name.words.last()?, object()).trim_end().to_owned();
            return Some(Effect::Infrastructure(Infrastructure::Destroy { resource }));
        }
        () => return None,
    };
    Some(Effect::Database(Database { action, object: object(), file: None }))
}

fn runs_something(machine: &mut Machine<'_>, name: &Name, arguments: Arguments<'_>) -> bool {
    let acts = name.says(RUNS) || !name.says(LOOKS);
    let database = name.mentions(DATABASES);
    let query_names = match () {
        () if database => "sql query statement statements queries command",
        () if name.says("query queries") && name.says(RUNS) => "sql query statement",
        () => "sql",
    };
    if acts && arguments.get(query_names).is_some() {
        for script in arguments.texts(query_names) {
            programs::query(machine, &script.into(), arguments.text("db_path database_path"));
        }
    } else if arguments.text_or_raw("command input patch patchText diff").is_some_and(is_envelope) {
        let _ = files::patch(machine, arguments);
    } else if arguments
        .text("command")
        .is_some_and(|verb| listed("view create str_replace insert undo_edit", verb))
    {
        let _ = files::editor(machine, arguments);
    } else if (acts && arguments.get(COMMAND).is_some())
        || (name.words.is_empty() && !arguments.0.is_object())
    {
        run_command(machine, name, arguments);
    } else if let Some(source) = arguments.text_or_raw("code script source").filter(|_| name.says(RUNS)) {
        let named = name
            .words
            .iter()
            .find(|word| listed("python bash shell powershell javascript node ruby php", word));
        let language = arguments.text("language lang").or(named.map(String::as_str));
        commands::code(machine, language.unwrap_or_else(|| commands::likely_language(source)), source);
    } else {
        return false;
    }
    true
}

fn run_command(machine: &mut Machine<'_>, name: &Name, arguments: Arguments<'_>) {
    let command = arguments.texts(COMMAND).chain(arguments.texts("args arguments")).map(Text::from);
    let words: Vec<Text> = command.collect();
    let elsewhere =
        arguments.text("host hostname container container_id pod").or(name.mentions("ssh").then_some("host"));
    let words = match elsewhere {
        Some(place) => [Text::from("ssh"), place.into()].into_iter().chain(words).collect(),
        None if arguments.get("args arguments").is_some_and(Value::is_array) => words,
        None if name.mentions("powershell") => return commands::powershell(machine, arguments).unwrap_or(()),
        None => return commands::bash(machine, arguments).unwrap_or(()),
    };
    let output = programs::start(machine, words, None, false);
    machine.show(&output);
}

fn uses_files(machine: &mut Machine<'_>, name: &Name, arguments: Arguments<'_>) {
    // A forge's paths start at the root of a repository, which is most likely this one.
    if arguments.get("repo repository project_id").is_some() {
        machine.process.cwd = machine.site.root.clone();
        if let Some(message) = arguments.text("message commit_message") {
            machine.emit(Effect::Git(Git::Commit { message: message.to_owned() }));
        }
    }
    let from = arguments.path(machine, "source source_path sourcePath src from old_path oldPath path");
    let to = arguments
        .path(machine, "destination destination_path destinationPath dest dst to target new_path newPath");
    match (from, to) {
        (Some(from), Some(to)) if name.says("move rename mv") => return machine.rename(&from, &to),
        (Some(from), Some(to)) if name.says("copy cp") => return machine.copy(&from, &to, true),
        _ => {}
    }
    let whole_file =
        name.is_about("file files directory dir folder path paths") || name.words.len() == name.own + 1;
    let changes = name
        .says("write edit create update replace insert append save put push patch modify apply overwrite");
    if name.says(DESTROYS) && whole_file {
        let _ = files::delete(machine, arguments);
    } else if name.says("mkdir") || (name.says("create make") && name.is_about("directory dir folder")) {
        files::paths(machine, arguments).iter().for_each(|path| machine.make_directory(path));
    } else if changes || name.says(DESTROYS) || (arguments.get(CONTENT).is_some() && name.words.is_empty()) {
        for file in std::iter::once(arguments).chain(arguments.items("files")) {
            change(machine, name, file, whole_file);
        }
    } else if name.says("grep rg") || (name.says("search") && name.says("code content text pattern")) {
        if arguments.get(PATH).is_some() {
            let _ = files::grep(machine, arguments);
        }
    } else if name.says("glob find search") && arguments.get("pattern").is_some() {
        let _ = files::glob(machine, arguments);
    } else if name.says("read view cat open show head tail contents content")
        || (name.says("get") && whole_file)
    {
        let _ = files::read(machine, arguments);
    }
}

fn change(machine: &mut Machine<'_>, name: &Name, arguments: Arguments<'_>, whole_file: bool) {
    let path = arguments.path(machine, PATH);
    let replaces_all = whole_file || name.says("write save overwrite") || name.words.is_empty();
    match (path, arguments.text(CONTENT)) {
        (Some(path), Some(text)) if name.says("append") => machine.append(&path, &text.into()),
        (Some(path), Some(text)) if !replaces_all || name.says("insert") => {
            machine.edit(&path, |_| None, Some(("", text)));
        }
        (path, _) => {
            if let (Err(_), Some(path)) = (files::change(machine, arguments), path) {
                machine.edit(&path, |_| None, arguments.text("body code").map(|new| ("", new)));
            }
        }
    }
}
