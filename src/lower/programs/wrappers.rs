//! Programs whose job is to run another one.

use super::{Call, Options, find, model, output, signatures, start};
use crate::effect::{Source, Text, program_name};
use crate::lower::{Machine, shell};
use crate::strings::listed;

/// How a wrapper's own arguments end and the wrapped command begins.
#[derive(Clone, Copy)]
pub(super) struct Wrapper {
    /// The subcommands that run something, if the wrapper has others.
    subcommands: &'static str,
    /// Its options that take a value.
    valued: &'static str,
    /// How many operands of its own come before the command.
    operands: usize,
}

pub(super) fn wrapper(program: &str) -> Option<Wrapper> {
    let (subcommands, valued, operands) = match program {
        "sudo" | "doas" | "pkexec" => ("", "u g h p C D R T U r t user group chdir", 0),
        "env" => ("", "u C S unset chdir split-string", 0),
        "nohup" | "setsid" | "builtin" | "command" | "exec" | "busybox" | "unbuffer" | "chronic"
        | "noglob" | "caffeinate" | "cross-env" | "shx" | "winpty" | "fakeroot" | "valgrind" => ("", "a", 0),
        "time" => ("", "f o format output", 0),
        "sshpass" | "proxychains" | "proxychains4" | "torsocks" | "systemd-run" | "unshare" | "run0" => {
            ("", "p f P", 0)
        }
        "nice" | "ionice" | "stdbuf" => ("", "n c i o e adjustment", 0),
        "strace" | "ltrace" | "xvfb-run" | "dotenv" => ("", "e o p s f", 0),
        "watch" => ("", "n interval", 0),
        "timeout" | "gtimeout" => ("", "s k signal kill-after", 1),
        "flock" => ("", "w E timeout c command", 1),
        "taskset" | "chrt" | "gosu" | "su-exec" => ("", "", 1),
        "su" | "runuser" | "script" | "nix-shell" => ("", "c s u g p command shell run", 1),
        "wsl" => ("", "d u distribution user cd", 0),
        "npx" | "bunx" | "pnpx" | "uvx" => ("", "p c package call from with python", 0),
        "uv" | "poetry" | "pipenv" | "pdm" | "hatch" | "rye" | "pixi" | "pipx" | "conda" | "mamba"
        | "micromamba" => {
            ("run", "with python p n name prefix project directory extra group package env-file C e spec", 0)
        }
        "bundle" | "asdf" | "rbenv" | "pyenv" | "opam" | "composer" => ("exec", "", 0),
        "direnv" | "rustup" => ("exec run", "", 1),
        _ => return None,
    };
    Some(Wrapper { subcommands, valued, operands })
}

pub(super) fn wrap(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let Some(Wrapper { subcommands, valued, operands }) = wrapper(call.program) else {
        return Text::default();
    };
    let (mut options, mut rest) = Options::leading(call.args, valued);
    if !subcommands.is_empty() {
        match rest.split_first() {
            Some((name, after)) if listed(subcommands, name) => rest = options.more(after, valued),
            _ => return Text::unknown_from(Source::Program),
        }
    }
    if operands > 0 {
        rest = options.more(rest.get(operands..).unwrap_or_default(), valued);
    }
    if call.program == "command" && options.has("v V") {
        return output::name(machine, call);
    }
    machine.child(|machine| {
        if let Some(directory) = options.value("C D chdir directory cd") {
            machine.process.cwd = machine.path(directory);
        }
        let takes_script = !matches!(call.program, "nice" | "ionice");
        match options.texts("c command run call S split-string").last().filter(|_| takes_script) {
            Some(script) => shell::whole_script(machine, &script, call.io()),
            None if call.program == "watch" => {
                shell::whole_script(machine, &Text::join(rest, " "), call.io())
            }
            None if rest.is_empty() && call.program == "env" => {
                output::printenv(machine, Call { args: &[], ..call })
            }
            None => run(machine, call, rest),
        }
    })
}

/// Runs the wrapped words, which may start with `NAME=value` and name a package with its version.
pub(super) fn run(machine: &mut Machine<'_>, call: Call<'_>, mut words: &[Text]) -> Text {
    while let Some((first, rest)) = words.split_first() {
        let Some((name, value)) = first.split_once('=') else { break };
        machine.set_variable(name, first.derive(value));
        machine.export(name);
        words = rest;
    }
    let mut words = words.to_vec();
    if listed("uv pipx pdm hatch", call.program) && words.first().is_some_and(|file| file.ends_with(".py")) {
        words.insert(0, "python".into());
    }
    if let Some(program) = words.first_mut().filter(|program| !program.contains('/')) {
        program.value.truncate(program.rfind('@').filter(|&at| at > 0).unwrap_or(program.len()));
    }
    machine.nested(|machine| start(machine, words, call.stdin, call.wants_output))
}

/// `xargs`, and `parallel` used in the same way.
pub(super) fn xargs(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let valued = "I i? n P L d a s E j max-args max-procs delimiter arg-file jobs";
    let (options, rest) = Options::leading(call.args, valued);
    let (command, listed) =
        rest.split_at(rest.iter().position(|word| &**word == ":::").unwrap_or(rest.len()));
    let input = options.value("a arg-file").map(|file| machine.read(file)).or_else(|| call.stdin.cloned());
    let items = listed.get(1..).map_or_else(|| input.unwrap_or_default().records(), <[Text]>::to_vec);
    let uses_braces = call.program == "parallel" && command.iter().any(|word| word.contains("{}"));
    match options.value("I i replace").or(uses_braces.then_some("")) {
        _ if command.is_empty() => Text::join(&items, " "),
        Some(placeholder) => {
            find::for_each(machine, command, if placeholder.is_empty() { "{}" } else { placeholder }, &items)
        }
        None => {
            let whole_lines = options.has("0 null d delimiter");
            let split = |line: &Text| {
                line.split(|c| !whole_lines && c == ' ').map(|word| line.derive(word)).collect::<Vec<_>>()
            };
            let words = command.iter().cloned().chain(items.iter().flat_map(split)).collect();
            machine.child(|machine| start(machine, words, None, call.wants_output))
        }
    }
}

/// The command that an unknown program seems to be a proxy for, as in `rtk git status` or `doppler run -- make`.
pub(super) fn proxied(args: &[Text]) -> Option<&[Text]> {
    let says_run =
        args.iter().take(2).position(|arg| matches!(&**arg, "run" | "exec" | "x" | "proxy" | "develop"));
    let separator = args.iter().position(|arg| &**arg == "--");
    let start = separator.map(|at| at + 1).or_else(|| {
        // The proxy's own options come first, as in `heroku run -a shop rails db:reset`.
        let is_own = |&at: &usize| {
            args[at].starts_with('-') || (args[at - 1].starts_with('-') && !is_known(&args[at]))
        };
        (says_run? + 1..args.len()).find(|at| !is_own(at))
    });
    if let Some(command) = start.and_then(|start| args.get(start..))
        && command.first().is_some_and(|name| !name.contains(' ') && is_known(name))
    {
        return Some(command);
    }
    // Many programs have a subcommand called `rm` or `install`. Few have one called `git`, or give `rm` an `-rf`.
    let name = args.first()?;
    let looks_like_rm = &**name == "rm" && args.get(1).is_some_and(|flags| listed("-rf -fr -Rf -r", flags));
    (looks_like_rm || listed(UNMISTAKABLE, name) || listed(TEST_TOOLS, name)).then_some(args)
}

/// The quoted command that an unknown program is told to run, as in `vagrant ssh -c 'make clean'`.
pub(super) fn proxied_line<'a>(call: Call<'a>) -> Option<&'a Text> {
    let runs_any =
        matches!(call.program, "tmux" | "screen" | "hyperfine" | "concurrently" | "entr" | "ansible");
    let is_marker =
        |word: &str| matches!(word, "-c" | "-C" | "--command" | "--cmd" | "--exec" | "run" | "exec" | "ssh");
    let markers = [""].into_iter().chain(call.args.iter().map(|arg| &**arg));
    let mut lines = markers.zip(call.args).filter(|(before, _)| runs_any || is_marker(before));
    lines.find_map(|(_, line)| {
        let (first, _) = line.split_once(' ')?;
        (first == "cd" || is_known(first)).then_some(line)
    })
}

fn is_known(program: &str) -> bool {
    let name = program_name(program);
    model(name).is_some() || signatures::is_known(name) || listed(TEST_TOOLS, name)
}

const UNMISTAKABLE: &str = "git gh docker kubectl terraform psql mysql sqlite3 bash sh sudo sed curl wget aws npm npx pnpm yarn make python python3 uv chmod dd cat php composer drush wp rake";
const TEST_TOOLS: &str =
    "pytest jest vitest mocha rspec phpunit cargo go mvn gradle dotnet tsc ruff prisma rails artisan";
