//! `find`, `fd` and `ls`: which files they pick, and what is then done to them.

use super::{Call, Options, files, start};
use crate::Entry;
use crate::effect::{Source, Text};
use crate::lower::Machine;
use crate::paths::{FilePath, UNKNOWN, file_name, glob, is_generated_directory};
use crate::strings::listed;

/// The tests of a `find` expression, as alternatives that each need all of their tests to hold.
#[derive(Default)]
struct Query<'a> {
    alternatives: Vec<Vec<Test<'a>>>,
    min_depth: usize,
    max_depth: Option<usize>,
    /// Whether some test, such as a file's age, cannot be decided here.
    is_vague: bool,
    deletes: bool,
    commands: Vec<&'a [Text]>,
}

struct Test<'a> {
    negated: bool,
    name: &'a str,
    operand: &'a str,
}

impl Test<'_> {
    fn holds(&self, spelled: &str, entry: &Entry) -> bool {
        let base = file_name(spelled);
        let holds = match self.name {
            "-name" => glob::matches(self.operand, base),
            "-iname" => glob::matches(&self.operand.to_lowercase(), &base.to_lowercase()),
            "-type" => matches!(
                (self.operand, entry),
                ("d", Entry::Directory) | ("f", Entry::File) | ("l", Entry::Link(_))
            ),
            _ => glob::matches(self.operand, spelled),
        };
        holds != self.negated
    }
}

impl<'a> Query<'a> {
    fn parse(mut args: &'a [Text]) -> Self {
        let mut query = Self { alternatives: vec![Vec::new()], ..Self::default() };
        let (mut negated, mut negated_group) = (false, false);
        while let Some((word, rest)) = args.split_first() {
            args = rest;
            let operand = rest.first().map_or("", |operand| operand);
            match &**word {
                "!" | "-not" => negated = true,
                "(" => negated_group = std::mem::take(&mut negated),
                ")" => negated_group = false,
                "-o" | "-or" if !negated_group => query.alternatives.push(Vec::new()),
                // `-path x -prune -o …` only keeps the search out of x.
                "-prune" if matches!(operand, "-o" | "-or") => {
                    query.alternatives.iter_mut().for_each(|tests| {
                        tests.push(Test { negated: true, name: "-name", operand: "*" });
                    })
                }
                // A command before it may be a test.
                "-delete" => {
                    let is_test = |command: &&[Text]| {
                        command.first().is_some_and(|name| listed("grep rg test [ cmp git sh bash", name))
                    };
                    query.is_vague |= query.commands.iter().any(is_test);
                    query.deletes = true;
                }
                "-exec" | "-execdir" | "-ok" | "-okdir" => {
                    let end = rest.iter().position(|word| matches!(&**word, ";" | "+")).unwrap_or(rest.len());
                    query.commands.push(&rest[..end]);
                    args = &rest[end..];
                }
                "-mindepth" => query.min_depth = operand.parse().unwrap_or(0),
                "-maxdepth" => query.max_depth = operand.parse().ok(),
                name @ ("-name" | "-iname" | "-type" | "-path" | "-ipath" | "-wholename") => {
                    let test = Test { negated: std::mem::take(&mut negated) != negated_group, name, operand };
                    query
                        .alternatives
                        .last_mut()
                        .into_iter()
                        .zip([test])
                        .for_each(|(tests, test)| tests.push(test));
                }
                name => {
                    const NO_TESTS: &str = "-print -print0 -printf -ls -depth -xdev -mount -a -and -o -or -prune -follow -quit \
                        -writable -readable -noleaf -ignore_readdir_race -daystart -warn -nowarn -regextype";
                    query.is_vague |= name.starts_with('-') && !listed(NO_TESTS, name)
                }
            }
        }
        query
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        let wanted = |tests: &&Vec<Test<'_>>| !tests.iter().any(|test| test.negated && test.operand == "*");
        let tests = self.alternatives.iter().filter(wanted).flatten();
        tests.filter(|test| !test.negated && test.name != "-type").map(|test| test.operand)
    }

    /// What is found under `root`: the real files where the workspace has them, otherwise a glob for each name.
    fn run(&self, machine: &mut Machine<'_>, root: &Text) -> Vec<Text> {
        let (start, prefix) = (machine.path(root), root.trim_end_matches('/'));
        if self.is_vague {
            return vec![format!("{prefix}/{UNKNOWN}").into()];
        }
        let mut found: Vec<Text> = Vec::new();
        let in_workspace = start.is_within(&machine.site.root) && machine.entry(&start) == Entry::Directory;
        if in_workspace {
            machine.walk(&start, |path, entry, depth| {
                let spelled = format!("{prefix}/{}", path.below(&start).unwrap_or_default());
                let picks = |tests: &Vec<Test<'_>>| tests.iter().all(|test| test.holds(&spelled, entry));
                if depth >= self.min_depth && self.alternatives.iter().any(picks) {
                    found.push(spelled.into());
                }
                self.max_depth.is_none_or(|most| depth < most) && !is_opaque_directory(path)
            });
        }
        if found.is_empty() {
            let in_any_directory = |name: &str| {
                format!("{prefix}/{UNKNOWN}/{}", name.trim_start_matches(['.', '/']).trim_start_matches("*/"))
            };
            let spell = |name: &str| {
                if name.contains('/') { in_any_directory(name) } else { format!("{prefix}/{UNKNOWN}/{name}") }
            };
            found.extend(self.names().filter(|name| *name != "*").map(|name| spell(name).into()));
        }
        let spares = |test: &Test<'_>| match (test.negated, test.name, test.operand) {
            (true, ..) => !found.is_empty() || in_workspace && self.max_depth.is_some(),
            (_, "-type", "f") => in_workspace && self.max_depth.is_some(),
            (_, "-type", kind) => kind != "d",
            _ => false,
        };
        let spares_some = self.alternatives.iter().flatten().any(spares);
        if self.names().all(|name| name == "*") && !spares_some {
            found.insert(0, format!("{prefix}/*").into());
        }
        found
    }
}

fn is_opaque_directory(path: &FilePath) -> bool {
    path.name() == ".git" || is_generated_directory(path.name())
}

pub(super) fn find(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let args =
        &call.args[call.args.iter().take_while(|arg| matches!(&***arg, "-L" | "-H" | "-P" | "-E")).count()..];
    let (roots, expression) =
        args.split_at(args.iter().take_while(|arg| !arg.starts_with(['-', '(', '!'])).count());
    act(machine, call, roots, &Query::parse(expression))
}

pub(super) fn fd(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let executes = |arg: &Text| matches!(&**arg, "-x" | "-X" | "--exec" | "--exec-batch");
    let (args, command) = call.args.split_at(call.args.iter().position(executes).unwrap_or(call.args.len()));
    let options = Options::parse(args, "e extension t type E exclude d max-depth");
    let pattern = options.operand(0).replace(".*", "*").replace(['\\', '^', '$'], "");
    let pattern = if pattern == "." { "" } else { &pattern };
    let name = match options.value("e extension") {
        Some(extension) => format!("*{pattern}*.{extension}"),
        None if options.has("g glob") => pattern.to_owned(),
        None => format!("*{pattern}*").replace("**", "*"),
    };
    let mut command = command.get(1..).unwrap_or_default().to_vec();
    if !command.is_empty() && !command.iter().any(|word| word.contains("{}")) {
        command.push("{}".into());
    }
    let query = Query {
        alternatives: vec![vec![Test { negated: false, name: "-iname", operand: &name }]],
        commands: [&command[..]].into_iter().filter(|command| !command.is_empty()).collect(),
        ..Query::default()
    };
    let roots: Vec<Text> = options.operands.iter().skip(1).map(|&root| root.clone()).collect();
    act(machine, call, &roots, &query)
}

fn act(machine: &mut Machine<'_>, call: Call<'_>, roots: &[Text], query: &Query<'_>) -> Text {
    let (here, mut output) = ([Text::from(".")], Text::default());
    for root in if roots.is_empty() { &here } else { roots } {
        machine.search(root, query.names().map(str::to_owned).collect());
        if !(query.deletes || call.wants_output || !query.commands.is_empty()) {
            continue;
        }
        let found = query.run(machine, root);
        for file in found.iter().filter(|_| query.deletes) {
            // `-delete` takes only empty directories, unless it has just emptied them.
            files::delete(machine, file, file.ends_with("/*"));
        }
        for command in &query.commands {
            output.append(&for_each(machine, command, "{}", &found));
        }
        if query.commands.is_empty() {
            found.iter().for_each(|file| output.value.extend([file, "\n"]));
        }
    }
    output
}

/// Runs a command once for each item, which takes the place of `placeholder`.
pub(super) fn for_each(
    machine: &mut Machine<'_>,
    command: &[Text],
    placeholder: &str,
    items: &[Text],
) -> Text {
    let mut output = Text::unknown();
    for item in items {
        let fill = |word: &Text| {
            if word.contains(placeholder) {
                item.derive(word.replace(placeholder, item))
            } else {
                word.clone()
            }
        };
        let words = command.iter().map(fill).collect();
        output.add_sources(&machine.child(|machine| start(machine, words, None, false)).sources);
        if machine.is_weary() {
            break;
        }
    }
    output
}

pub(super) fn locate(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    machine.search(
        "/",
        Options::parse(call.args, "l n d").operands.iter().map(|name| name.to_string()).collect(),
    );
    Text::unknown_from(Source::Program)
}

pub(super) fn ls(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    if !call.wants_output {
        return Text::default();
    }
    let options = Options::parse(call.args, "I w");
    if options.has("l R") {
        return Text::unknown_from(Source::Program);
    }
    let (here, mut names) = (Text::from("."), Text::default());
    for &operand in options.operands.iter().chain(options.operands.is_empty().then_some(&&here)) {
        let directory = machine.path(operand);
        if options.has("d") || (machine.entry(&directory) != Entry::Directory && *operand != here) {
            names.value.extend([operand, "\n"]);
            continue;
        }
        let children = machine.list(&directory);
        let shown = children
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| options.has("a A") || !name.starts_with('.'));
        shown.chain(children.is_empty().then_some("*")).for_each(|name| names.value.extend([name, "\n"]));
    }
    names
}
