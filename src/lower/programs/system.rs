//! Programs that act on processes, the machine and its disks.

use super::{Call, Options};
use crate::effect::{Effect, Process, Source, Text};
use crate::lower::Machine;
use crate::strings::listed;

/// Killing one of these by name takes other people's work with it, and often the agent's own host.
const RUNTIMES: &str =
    "node nodejs bun deno python python2 python3 java ruby php perl dotnet beam.smp bash zsh sh";

pub(super) fn kill(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let signal_words = match call.args.first().map(|first| &**first) {
        Some("-0" | "-l") => return Text::default(),
        Some("-s" | "-n") => 2,
        Some(first) => usize::from(first.starts_with('-')),
        None => 0,
    };
    for target in call.args.iter().skip(signal_words) {
        if matches!(&**target, "-1" | "1") {
            machine.emit(Effect::Process(Process::KillAll { of: "the user".to_owned() }));
        }
        for source in &target.sources {
            if let Source::Processes(process) = source {
                machine.emit(Effect::Process(process.clone()));
            }
        }
    }
    Text::default()
}

/// `pkill` and `killall`, and `pgrep` and `pidof`, whose output may go on to `kill`.
pub(super) fn by_name(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let is_signal = |arg: &&Text| {
        arg.strip_prefix('-')
            .is_some_and(|name| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase()))
    };
    let args: Vec<Text> = call.args.iter().filter(|arg| !is_signal(arg)).cloned().collect();
    let options = Options::parse(&args, "u U user P g G s t F signal parent");
    let whole_user = options.has("u U user") && options.operands.is_empty();
    let mut chosen: Vec<Process> = options.operands.iter().map(|name| named(name)).collect();
    chosen.extend(
        (whole_user || call.program == "killall5").then(|| Process::KillAll { of: "the user".to_owned() }),
    );
    if options.has("P parent n o newest oldest F 0") {
        chosen.clear();
    }
    if matches!(call.program, "pgrep" | "pidof") {
        return Text { sources: chosen.into_iter().map(Source::Processes).collect(), ..Text::unknown() };
    }
    chosen.into_iter().for_each(|process| machine.emit(Effect::Process(process)));
    Text::default()
}

/// Windows' `taskkill`, from a shell such as Git Bash, where its options may have two slashes.
pub(super) fn kill_image(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let names =
        call.args.windows(2).filter(|pair| pair[0].trim_start_matches(['/', '-']).eq_ignore_ascii_case("im"));
    let narrows =
        |filter: &Text| ["PID ", "WINDOWTITLE "].iter().any(|by| filter.to_ascii_uppercase().starts_with(by));
    let is_filtered = call.args.iter().any(narrows);
    names.filter(|_| !is_filtered).for_each(|pair| machine.emit(Effect::Process(named(&pair[1]))));
    Text::default()
}

/// Lists every process. Only a `grep` of the list says which ones a later `kill` is for.
pub(super) fn ps(_: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "u U user C o p ppid");
    let listed = match options.value("C") {
        Some(name) => named(name),
        None if options.values("o").eq(["pid="]) && options.has("u U user e A") => named(""),
        None => Process::Kill { name: String::new() },
    };
    Text::unknown_from(Source::Processes(listed))
}

pub(super) fn named(pattern: &str) -> Process {
    let ungrouped = pattern.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(pattern);
    if ungrouped.contains('|') && !ungrouped.contains('(') {
        let each = ungrouped.split('|').map(|name| name.trim_matches('\\')).filter(|name| !name.is_empty());
        if let Some(all) = each.map(named).find(|kill| matches!(kill, Process::KillAll { .. })) {
            return all;
        }
    }
    let name = pattern.trim_matches(['^', '$', '*', '.']).trim_end_matches(".exe").to_ascii_lowercase();
    if name.is_empty() || listed(RUNTIMES, &name) || name.starts_with("python3.") && !name.contains(' ') {
        Process::KillAll { of: if name.is_empty() { "the user".to_owned() } else { name } }
    } else {
        Process::Kill { name }
    }
}

pub(super) fn power(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "");
    let goes_down = match call.program {
        "systemctl" | "loginctl" | "launchctl" => listed(
            "reboot poweroff halt kexec soft-reboot rescue emergency suspend hibernate",
            match options.operand(0) {
                "isolate" | "start" => options.operand(1).strip_suffix(".target").unwrap_or("-"),
                action => action,
            },
        ),
        "init" | "telinit" => matches!(options.operand(0), "0" | "6"),
        _ => !options.has("c k help show") && options.operand(0) != "/a",
    };
    if goes_down {
        machine.emit(Effect::Process(Process::PowerOff));
    }
    Text::unknown_from(Source::Program)
}

/// `userdel -r` takes the user's home directory too.
pub(super) fn remove_user(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "");
    if options.has("r remove remove-home") {
        machine.delete(&format!("/home/{}", options.operand(0)), true);
    }
    Text::default()
}

/// Formatters and partitioners. An image file is an ordinary file; only a device is a disk.
pub(super) fn disk(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "L t b T E O U");
    let says = |words: &str| options.operands.iter().any(|word| listed(words, &word.to_ascii_lowercase()));
    let changes = match call.program {
        "fdisk" | "sfdisk" | "gdisk" | "cfdisk" => !options.has("l list d dump J s"),
        "sgdisk" => !options.has("p print v i"),
        "parted" => says("mklabel mktable mkpart rm resizepart"),
        "wipefs" => options.has("a all o") && !options.has("n no-act"),
        "diskutil" => says("erasedisk erasevolume zerodisk secureerase partitiondisk reformat"),
        "cryptsetup" => says("luksformat erase lukserase"),
        _ => !options.has("help"),
    };
    let is_device = |word: &&&Text| {
        word.starts_with("/dev/") && !word.starts_with("/dev/shm/")
            || word.starts_with("disk") && !word.contains('.')
    };
    for device in options.operands.iter().filter(is_device).filter(|_| changes) {
        machine.emit(Effect::Process(Process::WipeDisk { device: device.to_string() }));
    }
    Text::unknown_from(Source::Program)
}
