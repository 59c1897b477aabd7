//! Cmdlets and cmd's own commands, as the POSIX commands that do the same.

use super::evaluate;
use crate::effect::{Effect, Process, Source, Text};
use crate::lower::shell::builtins::change_directory;
use crate::lower::{Machine, programs};
use crate::paths::{UNKNOWN, glob};
use crate::strings::listed;
use crate::syntax::windows::Dialect;

/// The parameters that take a value.
const VALUED: &str = "path literalpath filepath destination newname value filter include exclude itemtype target \
    encoding erroraction ea name id uri outfile infile method body headers pattern depth argumentlist driveletter";

/// A cmdlet's arguments. Names are in lower case and, as PowerShell allows, may be cut short.
struct Parameters {
    named: Vec<(String, Option<Text>)>,
    positional: Vec<Text>,
}

impl Parameters {
    fn parse(args: &[Text], dialect: Dialect) -> Self {
        let (mut named, mut positional, mut args) = (Vec::new(), Vec::new(), args.iter());
        while let Some(arg) = args.next() {
            let lowered = arg.to_ascii_lowercase();
            let switches = lowered
                .strip_prefix('/')
                .filter(|rest| rest.split('/').all(|name| matches!(name.len(), 1 | 2)));
            if let Some(switches) = switches {
                named.extend(switches.split('/').map(|name| (format!("/{name}"), None)));
            } else if let Some(name) = lowered.strip_prefix('-').filter(|_| dialect == Dialect::PowerShell) {
                let takes_value = VALUED
                    .split_whitespace()
                    .any(|full| full == name || (name.len() > 3 && full.starts_with(name)));
                if !name.ends_with(":false") {
                    let name = name.trim_end_matches(":true").to_owned();
                    named.push((name, takes_value.then(|| args.next().cloned()).flatten()));
                }
            } else {
                positional.push(arg.clone());
            }
        }
        Self { named, positional }
    }

    fn given(&self, names: &str) -> impl Iterator<Item = &Option<Text>> {
        let fits = move |name: &str| !name.is_empty() && names.split(' ').any(|full| full.starts_with(name));
        self.named.iter().filter(move |(name, _)| fits(name)).map(|(_, value)| value)
    }

    fn has(&self, names: &str) -> bool {
        self.given(names).next().is_some()
    }

    /// A named parameter's value, or else the next positional one.
    fn take(&mut self, names: &str) -> Option<Text> {
        let named = self.given(names).flatten().next().cloned();
        named.or_else(|| (!self.positional.is_empty()).then(|| self.positional.remove(0)))
    }

    fn take_path(&mut self, machine: &Machine<'_>, names: &str) -> Option<Text> {
        self.take(names).map(|path| as_path(machine, &path))
    }

    /// Every path that is named, positional or piped in, with its wildcards expanded.
    fn paths(&self, machine: &mut Machine<'_>, stdin: Option<&Text>) -> Vec<Text> {
        let piped = stdin.map(Text::records).unwrap_or_default();
        let mut paths = Vec::new();
        for path in self.given("path literalpath").flatten().chain(&self.positional).chain(&piped) {
            let path = as_path(machine, path);
            let matches = if glob::is_pattern(&path) && !path.ends_with("/*") && &*path != "*" {
                machine.glob(&path)
            } else {
                Vec::new()
            };
            paths.extend(matches.is_empty().then(|| path.clone()));
            paths.extend(matches.into_iter().map(Text::from));
        }
        paths
    }
}

fn as_path(machine: &Machine<'_>, written: &Text) -> Text {
    let path = written.replace('\\', "/");
    written.derive(
        path.strip_prefix('~').map_or_else(|| path.clone(), |rest| format!("{}{rest}", machine.home())),
    )
}

pub(super) fn run(
    machine: &mut Machine<'_>,
    words: Vec<Text>,
    stdin: Option<&Text>,
    dialect: Dialect,
) -> Text {
    let Some((name, args)) = words.split_first() else { return Text::default() };
    let mut parameters = Parameters::parse(args, dialect);
    if parameters.named.iter().any(|(name, _)| name == "whatif") {
        return Text::default();
    }
    let name = name.to_ascii_lowercase();
    let translated = on_files(machine, &name, &mut parameters, stdin);
    translated.or_else(|| on_system(machine, &name, &mut parameters, stdin, dialect)).unwrap_or_else(|| {
        let is_path = |word: &Text| word.contains('\\') && !word.contains([' ', '\n']);
        let words = words
            .iter()
            .map(|word| if is_path(word) { as_path(machine, word) } else { word.clone() })
            .collect();
        programs::start(machine, words, stdin, true)
    })
}

fn posix(machine: &mut Machine<'_>, command: &str, operands: impl IntoIterator<Item = Text>) -> Text {
    programs::start(machine, command.split(' ').map(Text::from).chain(operands).collect(), None, true)
}

fn on_files(
    machine: &mut Machine<'_>,
    name: &str,
    parameters: &mut Parameters,
    stdin: Option<&Text>,
) -> Option<Text> {
    const PATH: &str = "path literalpath filepath";
    let recursive = parameters.has("recurse rf /s");
    let narrowed = parameters.given("filter include").flatten().next().cloned();
    let below = |path: &Text| match &narrowed {
        Some(pattern) => path.derive(format!("{}/{UNKNOWN}/{}", path.trim_end_matches("/*"), &**pattern)),
        None => path.clone(),
    };
    let (command, operands) = match name {
        "remove-item" | "ri" | "rm" | "del" | "erase" | "rd" | "rmdir" => (
            if recursive { "rm -r --" } else { "rm --" },
            parameters.paths(machine, stdin).iter().map(below).collect(),
        ),
        "get-childitem" | "gci" | "dir" | "ls"
            if parameters.positional.first().is_some_and(|drive| drive.eq_ignore_ascii_case("env:")) =>
        {
            ("printenv", Vec::new())
        }
        "convertto-json" | "out-string" | "format-list" | "format-table" => return Some(stdin?.obscured()),
        "robocopy" => {
            let [from, to] = [parameters.take_path(machine, "")?, parameters.take_path(machine, "")?];
            let mirrors =
                parameters.positional.iter().any(|flag| listed("/mir /purge", &flag.to_ascii_lowercase()));
            (if mirrors { "rsync -r --delete" } else { "rsync -r" }, vec![format!("{}/", &*from).into(), to])
        }
        "icacls" | "takeown" if parameters.has("/t /r") => {
            ("chown -R x", vec![parameters.take_path(machine, "")?])
        }
        "get-childitem" | "gci" | "dir" | "ls" => {
            let root = parameters.take_path(machine, PATH).unwrap_or_else(|| ".".into());
            machine.search(&root, narrowed.iter().map(|pattern| pattern.to_string()).collect());
            return Some(if narrowed.is_some() || glob::is_pattern(&root) {
                below(&root)
            } else {
                format!("{}/*", &*root).into()
            });
        }
        "where-object" | "where" | "?" | "select-object" | "select" => {
            let mut kept = stdin?.derive(stdin?.replace("/*", &format!("/{UNKNOWN}")));
            kept.sources.retain(|source| !matches!(source, Source::Processes(_)));
            return Some(kept);
        }
        "get-content" | "gc" | "type" | "cat" => ("cat", parameters.paths(machine, None)),
        "clear-content" | "clc" => ("truncate -s 0", parameters.paths(machine, stdin)),
        "mkdir" | "md" => ("mkdir", parameters.paths(machine, None)),
        "select-string" | "sls" | "findstr" => {
            let pattern = parameters.take("pattern")?;
            ("grep --", [pattern].into_iter().chain(parameters.paths(machine, None)).collect())
        }
        "copy-item" | "cpi" | "copy" | "cp" | "xcopy" | "move-item" | "mi" | "move" | "mv" => {
            let ends = [parameters.take_path(machine, PATH)?, parameters.take_path(machine, "destination")?];
            (if name.starts_with('m') { "mv" } else { "cp -r" }, ends.into())
        }
        "rename-item" | "rni" | "ren" => {
            let from = parameters.take_path(machine, PATH)?;
            let to = format!("{}/../{}", &*from, &*parameters.take("newname")?);
            ("mv -T", vec![from, to.into()])
        }
        "set-content" | "sc" | "out-file" | "new-item" | "ni" | "add-content" | "ac" => {
            let path = parameters.take_path(machine, PATH)?;
            let text = parameters.take("value").or_else(|| stdin.cloned()).unwrap_or_default();
            if parameters.given("itemtype").flatten().any(|kind| kind.eq_ignore_ascii_case("directory")) {
                machine.make_directory(&path);
            } else if name.starts_with('a') || parameters.has("append") {
                machine.append(&path, &text);
            } else {
                machine.write(&path, &text);
            }
            return Some(Text::default());
        }
        "set-location" | "sl" | "cd" | "chdir" | "push-location" | "pushd" => {
            let to = parameters.take_path(machine, PATH)?;
            change_directory(
                machine,
                if name.starts_with("push") { "pushd" } else { "cd" },
                &[(&*to).into()],
            );
            return Some(Text::default());
        }
        "pop-location" | "popd" => {
            change_directory(machine, "popd", &[]);
            return Some(Text::default());
        }
        "get-location" | "gl" => ("pwd", Vec::new()),
        "join-path" => return Some(Text::join(&parameters.paths(machine, None), "/")),
        _ => return None,
    };
    Some(posix(machine, command, operands))
}

fn on_system(
    machine: &mut Machine<'_>,
    name: &str,
    parameters: &mut Parameters,
    stdin: Option<&Text>,
    dialect: Dialect,
) -> Option<Text> {
    Some(match name {
        "write-output" | "write-host" | "echo" => {
            posix(machine, "echo", std::mem::take(&mut parameters.positional))
        }
        "invoke-expression" | "iex" => {
            let code = parameters.take("command").or_else(|| stdin.cloned())?;
            machine.nested(|machine| evaluate(machine, &code, dialect))
        }
        "invoke-webrequest" | "iwr" | "invoke-restmethod" | "irm" => {
            let mut body: Vec<_> = parameters
                .given("body")
                .flatten()
                .chain(stdin)
                .flat_map(|text| text.sources.clone())
                .collect();
            for file in parameters.given("infile").flatten() {
                body.extend(machine.touch_contents(&as_path(machine, file)).sources);
            }
            let response = machine.request(&parameters.take("uri")?, &body, &[]);
            let Some(file) = parameters.given("outfile").flatten().next() else { return Some(response) };
            machine.write(&as_path(machine, file), &response);
            Text::default()
        }
        "set" if dialect == Dialect::Cmd => {
            let assignment = parameters.take("")?;
            let (name, value) = assignment.split_once('=')?;
            machine.set_variable(&name.to_ascii_uppercase(), value.into());
            machine.export(&name.to_ascii_uppercase());
            Text::default()
        }
        "restart-computer" | "stop-computer" => posix(machine, "reboot", []),
        "get-process" | "gps" if parameters.has("id") => Text::unknown(),
        "get-process" | "gps" => posix(machine, "pgrep", [parameters.take("name").unwrap_or_default()]),
        "stop-process" | "spps" if !parameters.has("name") => posix(machine, "kill", stdin.cloned()),
        "stop-process" | "spps" => posix(machine, "pkill", parameters.take("name")),
        "taskkill" if parameters.has("/im") => posix(machine, "pkill", parameters.take("")),
        "format" | "format-volume" | "clear-disk" | "remove-partition" | "diskpart" => {
            let device = parameters.take("driveletter").unwrap_or_default().value;
            machine.emit(Effect::Process(Process::WipeDisk { device: device.into() }));
            Text::default()
        }
        _ => return None,
    })
}
