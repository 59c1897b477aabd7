//! GitHub Copilot CLI, whose switch for hooks is in other files than the hooks.

use super::layers::Layers;
use super::{NONE, Quirks};
use crate::hosts::Host;
use crate::setup::Scope;

const SETTINGS: [(Scope, &str); 3] = [
    (Scope::Project, "copilot/settings.local.json"),
    (Scope::Project, "copilot/settings.json"),
    (Scope::User, "settings.json"),
];

pub(super) const QUIRKS: Quirks = Quirks {
    switched_off: |places| Layers::named(places, Host::Copilot, &SETTINGS).set_to("/disableAllHooks", true),
    ..NONE
};
