//! Commands that run on another machine or in a container.

use super::{Call, Options, wrappers};
use crate::effect::{Source, Sweep, Text};
use crate::lower::{Machine, shell};
use crate::paths::FilePath;
use crate::strings::listed;

pub(super) fn ssh(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    const VALUED: &str = "b c D E e F I i J L l m O o p Q R S W w";
    let Some((host, rest)) = Options::leading(call.args, VALUED).1.split_first() else {
        return Text::default();
    };
    let command = Options::leading(rest, VALUED).1;
    machine.request(host, call.stdin.map_or(&[], |input| &input.sources), &[]);
    let script =
        if command.is_empty() { call.stdin.cloned().unwrap_or_default() } else { Text::join(command, " ") };
    machine.child(|machine| {
        machine.process.cwd = FilePath::remote_home(crate::strings::url_host(host));
        shell::whole_script(machine, &script, call.io())
    })
}

/// `docker` and `podman`, with or without `compose`.
pub(super) fn docker(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    const GLOBAL: &str = "H c f p context host file project-name profile env-file project-directory";
    const VALUED: &str = "e u w v p l h m env env-file user workdir volume mount publish label name network net \
        entrypoint platform hostname memory cpus gpus add-host cap-add device restart tmpfs pull index shm-size \
        security-opt ulimit cap-drop dns expose group-add ipc pid link log-driver log-opt runtime sysctl userns volumes-from";
    let mut rest = Options::leading(call.args, GLOBAL).1;
    let composes = call.program.ends_with("compose") || rest.first().is_some_and(|word| &**word == "compose");
    if rest.first().is_some_and(|word| matches!(&**word, "compose" | "container")) {
        rest = Options::leading(&rest[1..], GLOBAL).1;
    }
    if let [action, from, to] = rest
        && &**action == "cp"
    {
        return copy(machine, from, to);
    }
    let ran = rest.split_first().filter(|(action, _)| matches!(&***action, "exec" | "run")).and_then(
        |(action, after)| {
            let (options, rest) = Options::leading(after, VALUED);
            let (name, command) = rest.split_first()?;
            let root = if &**action == "run" && !composes {
                FilePath::throwaway_root(name)
            } else {
                FilePath::remote_root(name)
            };
            let mounts: Vec<_> = options
                .values("v volume mount")
                .filter_map(|mount| bind_mount(machine, &root, mount))
                .collect();
            let words: Vec<Text> = options
                .texts("e env")
                .filter(|pair| pair.contains('='))
                .chain(options.texts("entrypoint"))
                .chain(command.iter().cloned())
                .collect();
            Some(machine.child(|machine| {
                machine.process.mounts = mounts;
                machine.process.cwd =
                    root.join(options.value("w workdir").unwrap_or(FilePath::CONTAINER_WORKDIR));
                wrappers::run(machine, call, &words)
            }))
        },
    );
    ran.unwrap_or_else(|| Text::unknown_from(Source::Program))
}

/// `docker cp` and `kubectl cp`, where either end may be `container:path`.
fn copy(machine: &mut Machine<'_>, from: &str, to: &str) -> Text {
    let here = machine.process.cwd.clone();
    let place = |written: &str| match written.split_once(':') {
        Some((name, path)) => (FilePath::remote_root(name), path.to_owned()),
        None => (here.clone(), written.to_owned()),
    };
    let ((source, from), (target, to)) = (place(from), place(to));
    machine.child(|machine| {
        machine.process.cwd = source;
        let contents = machine.read_tree(&from, Sweep::default());
        machine.process.cwd = target;
        machine.write(&machine.destination(&from, &to), &contents);
    });
    Text::default()
}

/// The path in the container, and the one on this machine that it really is.
fn bind_mount(machine: &Machine<'_>, root: &FilePath, mount: &str) -> Option<(FilePath, FilePath)> {
    let field = |keys: &str| {
        mount
            .split(',')
            .filter_map(|pair| pair.split_once('='))
            .find(|(key, _)| listed(keys, key))
            .map(|(_, value)| value)
    };
    let ends = field("src source").zip(field("dst destination target")).or_else(|| mount.split_once(':'));
    let (outside, inside) = ends.filter(|(outside, _)| outside.starts_with(['/', '.']))?;
    Some((root.join(inside.split(':').next()?), machine.path(outside)))
}

pub(super) fn kubectl(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "n c namespace container context kubeconfig");
    if options.operand(0) == "cp" {
        return copy(machine, options.operand(1), options.operand(2));
    }
    let command = call.args.iter().position(|arg| &**arg == "--").and_then(|at| call.args.get(at + 1..));
    let Some(command) = command.filter(|_| matches!(options.operand(0), "exec" | "rsh")) else {
        return Text::unknown_from(Source::Program);
    };
    machine.child(|machine| {
        machine.process.cwd = FilePath::remote_root(options.operand(1)).join(FilePath::CONTAINER_WORKDIR);
        wrappers::run(machine, call, command)
    })
}
