//! Finds where the guard is registered with a host, and whether that is still as `install` would write it.

use std::path::{Path, PathBuf};

use super::{Check, Status};
use crate::hosts::registration::{our_handlers, plugin_switch, program_of};
use crate::hosts::{Host, Stage};
use crate::setup::{Places, Scope, Wiring, change, hooks, plan, plugins, quirks, settings};

pub(super) struct Registration {
    pub scope: Scope,
    pub file: PathBuf,
    pub wiring: Wiring,
}

pub(super) fn find(host: Host, places: &Places) -> (Vec<Check>, Vec<Registration>) {
    let mut files: Vec<_> = [Scope::User, Scope::Project]
        .into_iter()
        .filter_map(|scope| Some((scope, places.file(host, scope).ok()?)))
        .collect();
    let local = places.directory(host, Scope::Project).ok().zip(quirks::of(host).local_file);
    files.extend(local.map(|(directory, name)| (Scope::Project, directory.join(name))));
    let (mut checks, mut found) = (Vec::new(), Vec::new());
    for (scope, file) in files {
        let shown = places.show(&file);
        let (status, detail) = match wiring_in(host, &file) {
            Ok(None) => continue,
            Err(cause) => (Status::Fail, format!("{shown}: {cause}")),
            Ok(Some((wiring, by_plugin))) => {
                let is_ours_to_write =
                    !by_plugin && places.file(host, scope).is_ok_and(|usual| usual == file);
                let is_stale = is_ours_to_write
                    && !plan(host, places, scope, Some(&wiring)).is_ok_and(|plan| plan.is_empty());
                found.push(Registration { scope, file, wiring });
                match (is_stale, by_plugin) {
                    (true, _) => (
                        Status::Warn,
                        format!("{shown} differs from what `rh-guard install` writes; run it again"),
                    ),
                    (false, true) => (Status::Ok, format!("{shown}, as a plugin")),
                    (false, false) => (Status::Ok, shown),
                }
            }
        };
        checks.push(Check::new("registered", status, detail));
    }
    if checks.is_empty() {
        checks.push(Check::new("registered", Status::Fail, format!("no; run `rh-guard install {host}`")));
    }
    (checks, found)
}

/// How `file` has the host call the guard before a tool, and whether that is through Claude Code's plugin.
fn wiring_in(host: Host, file: &Path) -> Result<Option<(Wiring, bool)>, String> {
    let read = |file: &Path| change::read(file).map_err(|error| error.to_string());
    let Some(text) = read(file)? else { return Ok(None) };
    let by_command = |program: String| Wiring { program, url: None };
    if !host.has_command_hooks() {
        if let Some(mount) = &quirks::of(host).mount {
            let list = (mount.file)(file);
            if !read(&list)?.is_some_and(|text| (mount.is_mounted)(&text)) {
                let name = list.file_name().unwrap_or_default().display();
                return Err(format!("{name} does not mount it; run `rh-guard install {host}`"));
            }
        }
        return Ok(plugins::program_of(&text).map(|program| (by_command(program), false)));
    }
    let settings = settings::parse(&text)?;
    let handlers_for = |event| our_handlers(&settings, event).map(|(handler, ..)| handler);
    let gate = hooks::events(host)
        .filter(|event| event.parse() == Ok(Stage::BeforeTool))
        .flat_map(handlers_for)
        .next();
    let Some(gate) = gate else {
        return Ok((plugin_switch(&settings) == Some(true)).then(|| (by_command("rh-guard".into()), true)));
    };
    if let Some(fault) = (quirks::of(host).ignores)(&text) {
        return Err(fault.into());
    }
    let words = hooks::events(host).flat_map(handlers_for).find_map(program_of).and_then(shlex::split);
    let program = words.and_then(|mut words| words.pop()).unwrap_or_else(|| "rh-guard".into());
    Ok(Some((Wiring { program, url: gate["url"].as_str().map(str::to_owned) }, false)))
}
