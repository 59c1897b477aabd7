//! Task runners: package scripts, make targets and just recipes.

use serde::Deserialize;

use super::{Call, Options, json, model, signatures, wrappers};
use crate::effect::{Source, Text};
use crate::lower::{Machine, shell};
use crate::paths::FilePath;
use crate::strings::{listed, without_bom};
use crate::syntax::makefile::Makefile;

/// `npm`, `pnpm`, `yarn` and `bun run`.
pub(in crate::lower) fn package_manager(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    const VALUED: &str = "prefix C dir cwd w workspace filter F p package";
    const BUILT_IN: &str =
        "install i ci add remove rm uninstall update ls list view info publish pack init why audit";
    if super::interpreters::runs_code(call) {
        return super::interpreters::javascript(machine, call);
    }
    let (mut options, rest) = Options::leading(call.args, VALUED);
    let ran =
        rest.split_first().filter(|(action, _)| !listed(BUILT_IN, action)).and_then(|(action, after)| {
            let named =
                if listed("run run-script exec x dlx", action) { options.more(after, VALUED) } else { rest };
            machine.child(|machine| {
                machine.process.cwd = machine.path(options.value("prefix C dir cwd").unwrap_or("."));
                match &**action {
                    "exec" | "x" | "dlx" => Some(wrappers::run(machine, call, named)),
                    "pkg" => {
                        let options = Options::parse(after, VALUED);
                        json::package(machine, options.operand(0), options.operands.get(1..)?);
                        None
                    }
                    // Another workspace's script is not the one in this directory.
                    _ if options.has("w workspace filter F") => by_name(machine, call, named),
                    _ => package_script(machine, call, named),
                }
            })
        });
    ran.unwrap_or_else(|| Text::unknown_from(Source::Program))
}

fn package_script(machine: &mut Machine<'_>, call: Call<'_>, words: &[Text]) -> Option<Text> {
    #[derive(Deserialize)]
    struct Package {
        scripts: std::collections::BTreeMap<String, String>,
    }
    let (name, args) = words.split_first()?;
    let name = if &**name == "t" { "test" } else { name };
    let manifest = machine.nearest("package.json");
    let package =
        manifest.as_ref().and_then(|path| machine.peek(path)).filter(|text| machine.spend(text.len()));
    let package = package.and_then(|text| serde_json::from_str::<Package>(without_bom(&text)).ok());
    let Some((manifest, package)) =
        manifest.zip(package).filter(|(_, package)| package.scripts.contains_key(name))
    else {
        // The others run an installed program where there is no such script.
        let is_program = model(name).is_some()
            || signatures::is_known(name)
            || listed("jest vitest mocha playwright tsc eslint", name);
        if call.program != "npm" && is_program && name != "test" {
            return Some(wrappers::run(machine, call, words));
        }
        return by_name(machine, call, words);
    };
    machine.process.cwd = manifest.parent();
    for prefix in ["pre", "", "post"] {
        let stage = format!("{prefix}{name}");
        let Some(script) = package.scripts.get(&stage) else { continue };
        let args =
            if prefix.is_empty() { args.strip_prefix(&[Text::from("--")]).unwrap_or(args) } else { &[] };
        shell::set_arguments(machine, args);
        recipe(
            machine,
            &manifest,
            &stage,
            &if args.is_empty() { script.clone() } else { format!("{script} \"$@\"") },
        );
    }
    None
}

/// A task that cannot be read does what its name says.
fn by_name(machine: &mut Machine<'_>, call: Call<'_>, args: &[Text]) -> Option<Text> {
    signatures::recognise(machine, Call { args, ..call }, true)
}

/// `make` and `just`, whose files are alike enough for one reader.
pub(super) fn make(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "C f I j? o W directory file justfile");
    let usual =
        if call.program == "just" { "justfile Justfile .justfile" } else { "Makefile makefile GNUmakefile" };
    machine.child(|machine| {
        machine.process.cwd = machine.path(options.value("C directory").unwrap_or("."));
        let mut names = options.value("f file justfile").unwrap_or(usual).split(' ');
        let found = names.find_map(|name| {
            Some(machine.path(name)).and_then(|path| Some((path.clone(), machine.peek(&path)?)))
        });
        let Some((path, text)) = found else {
            return (!options.has("n")).then(|| drop(by_name(machine, call, call.args)));
        };
        machine.spend(text.len()).then_some(())?;
        let mut makefile = Makefile::parse(&text);
        let (settings, goals): (Vec<&str>, Vec<&str>) =
            options.operands.iter().map(|word| &***word).partition(|word| word.contains('='));
        makefile.variables.extend(settings.iter().filter_map(|setting| setting.split_once('=')));
        for (target, line) in
            makefile.commands(&goals).into_iter().filter(|_| !options.has("n dry-run just-print list"))
        {
            recipe(machine, &path, target, &line);
        }
        Some(())
    });
    Text::unknown_from(Source::Program)
}

pub(super) fn recipe(machine: &mut Machine<'_>, file: &FilePath, name: &str, script: &str) {
    let output = machine.in_script(&format!("{file}:{name}"), |machine| shell::bash(machine, &script.into()));
    machine.show(&output);
}
