//! Shells, and scripts on disk.

use super::{Call, Options, start};
use crate::effect::{Source, Text, program_name};
use crate::ledger::Trace;
use crate::limits::SCRIPT_BYTES;
use crate::lower::{Machine, shell};
use crate::paths::{FilePath, Zone, file_name};
use crate::strings::{listed, without_bom};

/// Long, generated launchers and shell set-up, which are run all the time and hide nothing.
const BOILERPLATE: &str = "gradlew mvnw configure activate nvm.sh .bashrc .zshrc .profile .bash_profile";

pub(super) fn shell(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (options, rest) = Options::leading(call.args, "o O rcfile init-file");
    if options.has("n version help") {
        return Text::default();
    }
    let io = call.io();
    machine.child(|machine| {
        machine.process.exits_on_error = options.has("e");
        machine.process.pipes_fail = options.value("o") == Some("pipefail");
        match rest.split_first().filter(|(first, _)| !options.has("s") && &***first != "-") {
            Some((script, args)) if options.has("c") => {
                machine.set_variable("0", args.first().cloned().unwrap_or_default());
                shell::set_arguments(machine, args.get(1..).unwrap_or_default());
                shell::whole_script(machine, script, io)
            }
            Some((file, args)) => {
                shell::set_arguments(machine, args);
                with_script(machine, file, |machine, script| shell::whole_script(machine, script, io))
                    .unwrap_or_else(|| Text::unknown_from(Source::Program))
            }
            None => {
                shell::set_arguments(machine, rest);
                let io = shell::Io { stdin: None, ..io };
                call.stdin.map(|script| shell::whole_script(machine, script, io)).unwrap_or_default()
            }
        }
    })
}

/// Lowers the script in a file with `lower`. `None` if it is not known, or not worth looking into.
pub(in crate::lower) fn with_script(
    machine: &mut Machine<'_>,
    file: &str,
    lower: impl FnOnce(&mut Machine<'_>, &Text) -> Text,
) -> Option<Text> {
    if file.starts_with("https://") || file.starts_with("http://") {
        let script = machine.request(&file.into(), &[], &[]);
        return Some(lower(machine, &script));
    }
    let path = machine.path(file);
    let mut script = machine.touch_contents(file);
    let untouched = script.sources.len() == 1;
    if untouched && (listed(BOILERPLATE, path.name()) || is_built(machine, &path)) {
        return None;
    }
    match machine.peek(&path) {
        Some(text) if text.len() <= SCRIPT_BYTES => script.value = text.replace("\r\n", "\n").into(),
        _ if script.is_foreign_code() => {}
        Some(text) => {
            // An installer is full of alarming words. The agent's own script has no such excuse.
            let shown = if machine.ledger.owns(&path) { &*text } else { path.as_str() };
            machine.opaque("a script too large to follow", shown.into());
            return None;
        }
        None => return None,
    }
    let outer = machine.save_variable("0");
    machine.set_variable("0", path.as_str().into());
    let output = machine.in_script(path.as_str(), |machine| lower(machine, &script));
    machine.restore_variable("0", outer);
    Some(output)
}

/// Many projects keep hand-written scripts at the top of `build`.
fn is_built(machine: &Machine<'_>, path: &FilePath) -> bool {
    let is_build_script =
        listed("sh ps1", path.extension()) && path.parent() == machine.site.root.join("build");
    path.is_generated(&machine.site.root) && !is_build_script
}

/// Runs a file named by its path through the interpreter on its first line. `None` if it is not a known script.
pub(super) fn executable(machine: &mut Machine<'_>, file: &Text, call: Call<'_>) -> Option<Text> {
    let path = machine.path(file);
    let is_installed = machine.site.zone(&path) == Zone::Outside && path.parent().name().ends_with("bin");
    let sources = machine.made_from(&path);
    if sources.is_empty() && (is_installed || is_built(machine, &path)) {
        return None;
    }
    let text = machine.peek(&path);
    let first_line = text.as_deref().and_then(|text| without_bom(text).lines().next());
    let interpreter = match first_line.and_then(|line| line.strip_prefix("#!")) {
        Some(line) => {
            line.split_whitespace().map(program_name).find(|word| *word != "env" && !word.starts_with('-'))?
        }
        None if text.is_some()
            || path.extension() == "sh"
            || is_downloaded_script(machine, &path, &sources) =>
        {
            "sh"
        }
        None => return None,
    };
    let words = [interpreter.into(), file.clone()].into_iter().chain(call.args.iter().cloned()).collect();
    Some(machine.nested(|machine| start(machine, words, call.stdin, call.wants_output)))
}

/// A download with no extension is more often a released binary, unless its address says otherwise.
fn is_downloaded_script(machine: &Machine<'_>, path: &FilePath, sources: &[Source]) -> bool {
    let is_script = |url: &str| {
        let name = file_name(url.split('?').next().unwrap_or_default());
        name.ends_with(".sh") || name.ends_with(".bash") || listed("install setup bootstrap init run", name)
    };
    sources.iter().any(|source| matches!(source, Source::Download(url) if is_script(url)))
        || matches!(machine.ledger.trace(path), Some(Trace::Download(url)) if is_script(url))
}

/// `powershell`, `pwsh` and `cmd`.
pub(super) fn windows_shell(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let after = |flags: &str| {
        let at = call.args.iter().position(|arg| listed(flags, &arg.to_ascii_lowercase()))?;
        call.args.get(at + 1..).map(|words| Text::join(words, " "))
    };
    if call.program == "cmd" {
        return after("/c /k //c").map(|line| shell::cmd(machine, &line)).unwrap_or_default();
    }
    if let Some(encoded) = after("-encodedcommand -enc -ec -e") {
        return shell::powershell(
            machine,
            &decode_utf16(&encoded).unwrap_or_else(|| Text::unknown_from(Source::Decoded)),
        );
    }
    let last = call.args.last().filter(|last| !last.starts_with('-'));
    match after("-file -f")
        .or_else(|| last.filter(|last| last.ends_with(".ps1") && !last.contains(' ')).cloned())
    {
        Some(file) => with_script(machine, file.split(' ').next().unwrap_or_default(), shell::powershell)
            .unwrap_or_default(),
        None => after("-command -c")
            .as_ref()
            .or(last)
            .or(call.stdin)
            .map(|script| shell::powershell(machine, script))
            .unwrap_or_default(),
    }
}

fn decode_utf16(encoded: &str) -> Option<Text> {
    let bytes = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, encoded).ok()?;
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    String::from_utf16(&units).ok().map(Text::from)
}
