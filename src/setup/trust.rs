//! The steps with which hosts make the user trust a hook. They are the user's to take: we only name and check them.

use std::path::Path;

use serde_json::{Value, json};

use super::{Places, Scope, change, hooks, settings};
use crate::hosts::Host;
use crate::hosts::registration::our_handlers;
use crate::strings::sha256_hex;

/// What the user must do before the host runs a hook that has just been registered.
pub(crate) fn remaining_step(host: Host, scope: Scope) -> Option<&'static str> {
    let setup = host.setup()?;
    if scope == Scope::User { setup.user_step } else { setup.project_step }
}

/// Whether the host will run what `file` registers, where its records tell.
pub(super) fn is_trusted(host: Host, places: &Places, scope: Scope, file: &Path) -> Option<bool> {
    if host != Host::Codex {
        return (scope == Scope::User || remaining_step(host, scope).is_none()).then_some(true);
    }
    let config = codex_config(places, Scope::User);
    let registered = settings::parse(&change::read(file).ok()??).ok()?;
    let project = &config["projects"][&*places.project.to_string_lossy()];
    let mut handlers = hooks::events(host).flat_map(|event| {
        our_handlers(&registered, event)
            .map(move |(handler, group, place)| (snake_case(event), handler, group, place))
    });
    let hooks_are_trusted = handlers.all(|(event, handler, group, (outer, inner))| {
        let state = &config["hooks"]["state"][format!("{}:{event}:{outer}:{inner}", file.display())];
        state["enabled"] != false && state["trusted_hash"] == codex_hash(&event, handler, group)
    });
    Some(hooks_are_trusted && (scope == Scope::User || project["trust_level"] == "trusted"))
}

pub(super) fn codex_config(places: &Places, scope: Scope) -> Value {
    let text = || change::read(&places.directory(Host::Codex, scope).ok()?.join("config.toml")).ok()?;
    text().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

/// Codex trusts a hash of the hook's definition as compact JSON with sorted keys.
fn codex_hash(event: &str, handler: &Value, group: &Value) -> String {
    let mut full = json!({"async": false, "timeout": 600});
    for (name, value) in handler.as_object().into_iter().flatten() {
        full[name] = value.clone();
    }
    let mut definition = json!({"event_name": event, "hooks": [full]});
    if let Some(matcher) = group.get("matcher") {
        definition["matcher"] = matcher.clone();
    }
    definition.sort_all_objects();
    format!("sha256:{}", sha256_hex(definition.to_string().as_bytes()))
}

fn snake_case(name: &str) -> String {
    let parted: String =
        name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c])).collect();
    parted.trim_start_matches('_').to_lowercase()
}
