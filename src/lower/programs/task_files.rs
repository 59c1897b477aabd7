//! Task runners that keep their tasks in a YAML, TOML or JSON file: Task, Composer, Deno, mise, Poe and the like.

use std::collections::BTreeSet;

use super::{Call, Options, tasks};
use crate::effect::{Source, Text};
use crate::lower::Machine;
use crate::strings::listed;
use crate::syntax::outline::{Format, Outline};
use crate::syntax::source::Language;

/// The most tasks that one command leads to.
const MOST_TASKS: usize = 64;

/// The files in which a runner looks, and the subcommands after which a task's name comes.
fn runner(program: &str) -> Option<(&'static str, &'static str)> {
    Some(match program {
        "task" | "go-task" => ("Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml", ""),
        "composer" => ("composer.json", "run run-script"),
        "deno" => ("deno.json deno.jsonc", "task"),
        "mise" => ("mise.toml .mise.toml", "run r"),
        "poe" | "pdm" | "rye" | "hatch" => ("pyproject.toml", "run"),
        "pixi" => ("pixi.toml pyproject.toml", "run"),
        "pipenv" => ("Pipfile", "run"),
        "makers" => ("Makefile.toml", ""),
        _ => return None,
    })
}

/// Runs the task that the call names. `None` if the project has no such task.
pub(super) fn run(machine: &mut Machine<'_>, call: Call<'_>) -> Option<Text> {
    let (files, subcommands) = runner(call.program)?;
    let options = Options::parse(call.args, "d dir working-dir cwd C");
    let name = options.operand(usize::from(listed(subcommands, options.operand(0))));
    machine.child(|machine| {
        machine.process.cwd = machine.path(options.value("d dir working-dir cwd C").unwrap_or("."));
        let path = files.split(' ').find_map(|file| machine.nearest(file))?;
        let text = machine.peek(&path).filter(|text| machine.spend(text.len()))?;
        (!name.is_empty() && text.contains(name)).then_some(())?;
        let format = match path.extension() {
            "yml" | "yaml" => Format::Yaml,
            "json" | "jsonc" => Format::Code(Language::JavaScript),
            _ => Format::Toml,
        };
        let commands = commands(&Outline::read(&text, format), name);
        machine.process.cwd = path.parent();
        for (task, command) in commands.iter().filter(|_| !options.has("n dry dry-run list summary")) {
            tasks::recipe(machine, &path, task, command);
        }
        (!commands.is_empty()).then(|| Text::unknown_from(Source::Program))
    })
}

/// The commands of a task and of those that it needs, each with its task's name.
fn commands(outline: &Outline<'_>, name: &str) -> Vec<(String, String)> {
    let (mut wanted, mut seen, mut commands) = (vec![name.to_owned()], BTreeSet::new(), Vec::new());
    while let Some(name) = wanted.pop().filter(|_| seen.len() < MOST_TASKS) {
        if !seen.insert(name.clone()) {
            continue;
        }
        for (key, value) in entries(outline, &name) {
            // Composer's `@name` is another script, and its `@php` is a program.
            let command = value.trim_start_matches('@').replace("\\\"", "\"");
            let names_task = listed("deps depends dependson dependencies task sequence composite ref", key);
            if (names_task || value.starts_with('@')) && !value.contains(' ') {
                wanted.push(command);
            } else if names_task || key.is_empty() || listed("run cmd cmds command shell script", key) {
                commands.push((name.clone(), command));
            }
        }
    }
    commands
}

/// Each value in a task, with the nearest key inside the task.
fn entries<'a>(outline: &'a Outline<'a>, name: &str) -> Vec<(&'a str, &'a str)> {
    let nodes = &outline.nodes;
    let is_task = |&place: &usize| {
        nodes[place].name == name
            && nodes[place].parent.is_some_and(|up| listed("tasks scripts", &nodes[up].key))
    };
    let Some(task) = (0..nodes.len()).find(is_task) else { return Vec::new() };
    let inside = (task..nodes.len()).take_while(|&place| outline.lineage(place).any(|(up, _)| up == task));
    let entry = |place: usize| {
        let mut keys = outline.lineage(place).take_while(|&(up, _)| up != task).map(|(_, node)| &*node.key);
        (keys.find(|key| !key.is_empty()).unwrap_or_default(), &*nodes[place].value)
    };
    inside.map(entry).filter(|(_, value)| !value.is_empty()).collect()
}
