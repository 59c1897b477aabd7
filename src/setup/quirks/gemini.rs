//! Gemini CLI, which can switch off all hooks, or one by its name.

use super::layers::Layers;
use super::{NONE, Quirks};
use crate::hosts::Host;
use crate::setup::{Places, Scope};

pub(super) const QUIRKS: Quirks = Quirks { switched_off, ..NONE };

fn switched_off(places: &Places) -> Option<String> {
    let all = Layers::named(
        places,
        Host::Gemini,
        &[(Scope::Project, "settings.json"), (Scope::User, "settings.json")],
    );
    all.set_to("/hooksConfig/enabled", false).or_else(|| {
        let (file, _) = all.first(|settings| {
            settings["hooksConfig"]["disabled"].as_array()?.iter().find(|name| *name == "rh-guard")
        })?;
        Some(format!("hooksConfig.disabled in {file}"))
    })
}
