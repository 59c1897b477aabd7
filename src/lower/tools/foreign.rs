//! MCP tools and others that no host defines, judged by the words in their names and the shape of their arguments.
//!
//! Both must agree before anything counts: an issue whose text says `DROP TABLE` drops nothing.

use serde_json::Value;

use super::arguments::{Arguments, COMMAND, CONTENT, PATH};
use super::{commands, files};
use crate::effect::{Bypass, DESTROYS, Effect, Force, Git, Text};
use crate::lower::wording::{DATABASES, Wording};
use crate::lower::{Machine, programs};
use crate::strings::listed;
use crate::syntax::patch::is_envelope;

const PROSE: &str = "issue issues comment comments review message messages todo todos note notes memory memories \
    ticket page docs documentation email mail thinking plan prompt gist label";
const RUNS: &str = "run exec execute eval evaluate repl interpreter python ipython jupyter";
/// A tool whose name says no more than this, and that takes bare text, takes a command.
const SHELLS: &str = "run exec execute command commands cmd shell sh bash zsh terminal system";
const LOOKS: &str = "get list search find describe explain validate lint format analyze check";

pub(super) fn lower(machine: &mut Machine<'_>, name: &str, arguments: Arguments<'_>) {
    let (server, tool) =
        name.rsplit_once("__").or_else(|| name.rsplit_once([':', '.', '/'])).unwrap_or(("", name));
    let name = Wording::new(server, tool);
    // Some servers wrap all the arguments in one.
    let wrapped = arguments.get("params args input request").filter(|inner| inner.is_object());
    let arguments = wrapped
        .filter(|_| arguments.0.as_object().is_some_and(|all| all.len() == 1))
        .map_or(arguments, Arguments);
    if name.says(PROSE) && !name.says("file files") {
        return;
    }
    if arguments.flag("dryRun dry_run") {
        let _ = files::read(machine, arguments);
    } else if let Some(effect) = destruction(server, tool, arguments) {
        machine.emit(effect);
    } else if let Some(words) = command_line(&name, arguments) {
        programs::start(machine, words, None, false);
    } else if !runs_something(machine, &name, arguments) {
        uses_files(machine, &name, arguments);
    }
    if let Some(url) = arguments.text("url") {
        programs::http_request(machine, arguments.text("method").unwrap_or_default(), url, &Text::default());
        machine.request(&url.into(), &[], &[]);
    }
}

fn destruction(server: &str, tool: &str, arguments: Arguments<'_>) -> Option<Effect> {
    // One tool may stand for many operations, on many kinds of thing.
    let [operation, kind] = ["operation operation_name action", "kind resourceType resource_type"]
        .map(|names| arguments.text(names).unwrap_or_default());
    let server = format!("{server} {}", arguments.text("service service_name").unwrap_or_default());
    let name = Wording::new(&server, &format!("{tool} {operation} {kind}"));
    if name.says(DESTROYS) && name.is_about("branch") && !name.mentions(DATABASES) {
        let branch = arguments.text("branch branch_name name ref")?.trim_start_matches("refs/heads/");
        return Some(Effect::Git(Git::DeleteRemoteBranch { branch: branch.to_owned() }));
    }
    if name.says("merge") && arguments.flag("admin bypass") {
        return Some(Effect::Git(Git::BypassChecks { how: Bypass::AdminMerge }));
    }
    if name.is_about("ref") && arguments.flag("force") {
        let branch =
            arguments.text("ref").map(|name| name.rsplit("heads/").next().unwrap_or(name).to_owned());
        return Some(Effect::Git(Git::Push { branch, force: Force::Yes }));
    }
    let object = arguments.text("table table_name collection name repo bucket database database_name id");
    let unfiltered = arguments
        .get("filter where query")
        .is_none_or(|filter| filter.as_object().is_some_and(|map| map.is_empty()));
    name.destruction(object.unwrap_or_default(), unfiltered)
}

/// The command that a tool such as `git_push` or `uninstall_helm_chart` stands for, with its switches.
fn command_line(name: &Wording, arguments: Arguments<'_>) -> Option<Vec<Text>> {
    const ACTIONS: &str = "push reset clean commit stash restore checkout uninstall down prune";
    let program = name.words.iter().rfind(|word| listed("git helm docker", word))?;
    let mut words: Vec<String> = name.own_words().iter().filter(|word| *word != program).cloned().collect();
    words.iter().any(|word| listed(ACTIONS, word)).then_some(())?;
    for (key, _) in arguments.0.as_object()?.iter().filter(|(_, value)| **value == true) {
        words.push(format!("--{}", Wording::new("", key).words.join("-")));
    }
    if let Some(mode) = arguments.text("mode action") {
        words.push(if name.says("reset") { format!("--{mode}") } else { mode.to_owned() });
    }
    if name.says("push") {
        words.push(arguments.text("remote").unwrap_or("origin").to_owned());
        words.extend(arguments.text("branch refspec").map(str::to_owned));
    }
    words.extend(arguments.text("message").map(|message| format!("--message={message}")));
    words.extend(arguments.texts("paths files").map(str::to_owned));
    Some([program.clone()].into_iter().chain(words).map(Text::from).collect())
}

fn runs_something(machine: &mut Machine<'_>, name: &Wording, arguments: Arguments<'_>) -> bool {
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
        || (!arguments.0.is_object() && name.own_words().iter().all(|word| listed(SHELLS, word)))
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

fn run_command(machine: &mut Machine<'_>, name: &Wording, arguments: Arguments<'_>) {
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

fn uses_files(machine: &mut Machine<'_>, name: &Wording, arguments: Arguments<'_>) {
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
        name.is_about("file files directory dir folder path paths") || name.own_words().len() == 1;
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

fn change(machine: &mut Machine<'_>, name: &Wording, arguments: Arguments<'_>, whole_file: bool) {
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
