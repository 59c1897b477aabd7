//! Codex, which runs a hook only while its config holds the hash of that very hook.

use std::path::Path;

use serde_json::{Value, json};

use super::layers::Layers;
use super::{Approval, NONE, Quirks};
use crate::hosts::Host;
use crate::hosts::registration::our_handlers;
use crate::setup::{Places, Scope, change, hooks, settings};
use crate::strings::sha256_hex;

pub(super) const QUIRKS: Quirks = Quirks {
    ignores: |text| settings::parse_strictly(text).err(),
    approval: Some(Approval { is_given: is_trusted, given: "approved in /hooks" }),
    switched_off: |places| {
        let layer = |scope| ("config.toml".to_owned(), config(places, scope));
        Layers([Scope::Project, Scope::User].map(layer).into()).set_to("/features/hooks", false)
    },
    after_removal: Some("look in /hooks; Codex trusts hooks by position, and skips any that have moved up"),
    ..NONE
};

fn is_trusted(places: &Places, scope: Scope, file: &Path) -> Option<bool> {
    let config = config(places, Scope::User);
    let registered = settings::parse(&change::read(file).ok()??).ok()?;
    let project = &config["projects"][&*places.project.to_string_lossy()];
    let mut handlers = hooks::events(Host::Codex).flat_map(|event| {
        our_handlers(&registered, event)
            .map(move |(handler, group, place)| (snake_case(event), handler, group, place))
    });
    let hooks_are_trusted = handlers.all(|(event, handler, group, (outer, inner))| {
        let state = &config["hooks"]["state"][format!("{}:{event}:{outer}:{inner}", file.display())];
        state["enabled"] != false && state["trusted_hash"] == hash(&event, handler, group)
    });
    Some(hooks_are_trusted && (scope == Scope::User || project["trust_level"] == "trusted"))
}

fn config(places: &Places, scope: Scope) -> Value {
    let text = || change::read(&places.directory(Host::Codex, scope).ok()?.join("config.toml")).ok()?;
    text().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

/// Codex trusts a hash of the hook's definition as compact JSON with sorted keys.
fn hash(event: &str, handler: &Value, group: &Value) -> String {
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
