//! The settings with which each host turns registered hooks off.

use std::path::PathBuf;

use serde_json::Value;

use super::{Check, Status, settings_in};
use crate::hosts::Host;
use crate::hosts::registration::{CLAUDE_MANAGED, claude_layers, plugin_switch};
use crate::setup::{Places, Scope, change, dsh, settings, trust};

pub(super) fn check(host: Host, places: &Places) -> Check {
    match switched_off(host, places) {
        Some(setting) => Check::new("enabled", Status::Fail, format!("switched off by {setting}")),
        None => match (host == Host::Claude).then(|| overridden(&claude_settings(places))).flatten() {
            Some(setting) => Check::new("enabled", Status::Warn, setting),
            None => Check::new("enabled", Status::Ok, "no setting switches it off"),
        },
    }
}

fn read_all(files: impl IntoIterator<Item = PathBuf>, places: &Places) -> Vec<(String, Value)> {
    let read = |file: PathBuf| Some((places.show(&file), settings::parse(&change::read(&file).ok()??).ok()?));
    files.into_iter().filter_map(read).collect()
}

fn claude_settings(places: &Places) -> Vec<(String, Value)> {
    read_all(
        claude_layers(&places.project, places.directory(Host::Claude, Scope::User).ok().as_deref()),
        places,
    )
}

/// A variable that the settings give to hooks, with which they do not run under the config that was checked.
fn overridden(layers: &[(String, Value)]) -> Option<String> {
    let set =
        |name: &str| layers.iter().find_map(|(file, settings)| Some((file, settings["env"][name].as_str()?)));
    if let Some((file, mode @ ("shadow" | "review"))) = set("RH_GUARD_MODE") {
        return Some(format!("env.RH_GUARD_MODE in {file} puts it in {mode} mode, whatever the config says"));
    }
    let own = std::env::var("RH_GUARD_HOME").unwrap_or_default();
    let (file, _) = set("RH_GUARD_HOME").filter(|(_, home)| *home != own)?;
    Some(format!("env.RH_GUARD_HOME in {file} gives it another config and log than those checked here"))
}

fn switched_off(host: Host, places: &Places) -> Option<String> {
    // The most specific file that has a setting decides it.
    let layers = |names: &[(Scope, &str)]| -> Vec<_> {
        names.iter().filter_map(|&(scope, name)| settings_in(places, host, scope, name)).collect()
    };
    let set_to = |layers: &[(String, Value)], pointer: &str, off: bool| {
        let (file, value) =
            layers.iter().find_map(|(file, settings)| Some((file, settings.pointer(pointer)?)))?;
        (*value == off)
            .then(|| format!("{} = {off} in {file}", pointer.trim_start_matches('/').replace('/', ".")))
    };
    let (user, project) = ((Scope::User, "settings.json"), (Scope::Project, "settings.json"));
    match host {
        Host::Claude => {
            let (managed, all) =
                (read_all(CLAUDE_MANAGED.map(PathBuf::from), places), claude_settings(places));
            let has_hooks =
                all.iter().any(|(_, settings)| settings["hooks"].to_string().contains("rh-guard"));
            let plugin = all.iter().find_map(|(file, settings)| Some((file, plugin_switch(settings)?)));
            set_to(&all, "/disableAllHooks", true)
                .or_else(|| set_to(&managed, "/allowManagedHooksOnly", true))
                .or_else(|| {
                    plugin
                        .filter(|(_, on)| !on && !has_hooks)
                        .map(|(file, _)| format!("enabledPlugins in {file}"))
                })
        }
        Host::Codex => {
            let config = |scope| ("config.toml".to_owned(), trust::codex_config(places, scope));
            set_to(&[Scope::Project, Scope::User].map(config), "/features/hooks", false)
        }
        Host::Gemini => {
            let all = layers(&[project, user]);
            let lists_us = |(_, settings): &&(String, Value)| {
                settings["hooksConfig"]["disabled"].to_string().contains("rh-guard")
            };
            set_to(&all, "/hooksConfig/enabled", false).or_else(|| {
                all.iter().find(lists_us).map(|(file, _)| format!("hooksConfig.disabled in {file}"))
            })
        }
        Host::Copilot => {
            let names = [
                (Scope::Project, "copilot/settings.local.json"),
                (Scope::Project, "copilot/settings.json"),
                user,
            ];
            set_to(&layers(&names), "/disableAllHooks", true)
        }
        Host::Dsh => {
            let file = dsh::patch_file(&places.file(host, Scope::User).ok()?);
            dsh::is_disabled(&change::read(&file).ok()??)
                .then(|| format!("a patch in {}", places.show(&file)))
        }
        _ => None,
    }
}
