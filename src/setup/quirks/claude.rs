//! Claude Code, whose settings come in layers and may load us as a plugin.

use std::path::PathBuf;

use serde_json::Value;

use super::layers::Layers;
use super::{NONE, Quirks};
use crate::hosts::Host;
use crate::hosts::registration::{CLAUDE_MANAGED, claude_layers, is_void, our_handlers, plugin_switch};
use crate::setup::{Places, Scope, hooks, settings};

pub(super) const QUIRKS: Quirks =
    Quirks { local_file: Some("settings.local.json"), ignores, switched_off, overridden, ..NONE };

fn ignores(text: &str) -> Option<&'static str> {
    settings::parse_strictly(text).map_or_else(Some, |settings| {
        is_void(&settings)
            .then_some("make \"permissions\" and \"env\" objects, or Claude Code ignores the whole file")
    })
}

fn layers(places: &Places) -> Layers {
    let user = places.directory(Host::Claude, Scope::User).ok();
    Layers::read(places, claude_layers(&places.project, user.as_deref()))
}

fn switched_off(places: &Places) -> Option<String> {
    let all = layers(places);
    let has_hooks =
        |settings: &Value| hooks::events(Host::Claude).any(|event| our_handlers(settings, event).count() > 0);
    let plugin_off = || {
        let (file, is_on) = all.first(plugin_switch)?;
        (!is_on && !all.0.iter().any(|(_, settings)| has_hooks(settings)))
            .then(|| format!("enabledPlugins in {file}"))
    };
    all.set_to("/disableAllHooks", true)
        .or_else(|| {
            Layers::read(places, CLAUDE_MANAGED.map(PathBuf::from)).set_to("/allowManagedHooksOnly", true)
        })
        .or_else(plugin_off)
}

fn overridden(places: &Places) -> Option<String> {
    let all = layers(places);
    let set = |name: &str| all.first(|settings| settings["env"][name].as_str());
    if let Some((file, mode @ ("shadow" | "review"))) = set("RH_GUARD_MODE") {
        return Some(format!("env.RH_GUARD_MODE in {file} puts it in {mode} mode, whatever the config says"));
    }
    let own = std::env::var("RH_GUARD_HOME").unwrap_or_default();
    let (file, _) = set("RH_GUARD_HOME").filter(|(_, home)| *home != own)?;
    Some(format!("env.RH_GUARD_HOME in {file} gives it another config and log than those checked here"))
}
