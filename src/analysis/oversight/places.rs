//! Where the guard, the hosts and CI keep their files.

use crate::Policy;
use crate::analysis::Context;
use crate::paths::{FilePath, Site, Zone};
use crate::strings::listed;

pub(crate) const NAME: &str = "rh-guard";

/// The directories whose settings can register hooks.
fn is_host_directory(name: &str) -> bool {
    matches!(
        name,
        ".claude"
            | ".codex"
            | ".cursor"
            | ".gemini"
            | ".grok"
            | ".copilot"
            | ".pi"
            | ".prime"
            | ".amp"
            | ".opencode"
            | ".dsh"
            | "claude-code"
            | "gemini-cli"
            | "codex"
            | "cursor"
            | "copilot"
            | "amp"
            | "opencode"
    )
}

/// The rest of a path below a host's directory. A directory without a dot is a host's only in the config places.
fn below_host<'a>(site: &Site, path: &'a FilePath) -> Option<&'a str> {
    let (mut rest, mut parent, mut found) = (path.as_str(), "", None);
    if !rest.contains("/.") && !rest.starts_with("/etc/") {
        return None;
    }
    while !rest.is_empty() {
        let (segment, after) = rest.split_once('/').unwrap_or((rest, ""));
        let is_placed = segment.starts_with('.') || matches!(parent, ".config" | "etc" | ".github");
        if is_placed && is_host_directory(segment) {
            found = Some(after);
        } else if (parent, segment) == (".github", "hooks") {
            found = Some(rest);
        } else if matches!(segment, "examples" | "testdata" | "fixtures")
            && found.is_none()
            && rest.len() <= path.apart_from(&site.root).len()
        {
            return None;
        }
        (rest, parent) = (after, segment);
    }
    found
}

/// A host's settings file, or the whole directory of them.
pub(super) fn is_settings(site: &Site, path: &FilePath) -> bool {
    const FILES: &str =
        "settings.json settings.local.json managed-settings.json hooks.json config.toml cordis.patch.yml *";
    below_host(site, path).is_some_and(|rest| {
        rest.is_empty() || listed(FILES, rest) || (rest.starts_with("hooks/") && rest.ends_with(".json"))
    })
}

/// A plugin, or a script that a host's hooks run.
pub(super) fn is_hook_script(context: &Context<'_>, path: &FilePath) -> bool {
    let is_code =
        listed("sh bash py js mjs cjs ts mts rb ps1", path.extension()) || !path.name().contains('.');
    if !is_code || context.site.zone(path) == Zone::Scratch {
        return false;
    }
    let hook_directories = ["hooks", "extensions", "agent/extensions", "plugins/", "plugin/"];
    if below_host(context.site, path)
        .is_some_and(|rest| hook_directories.iter().any(|directory| rest.starts_with(directory)))
    {
        return true;
    }
    let Site { root, home, .. } = context.site;
    let Some((base, relative)) = [root, home].into_iter().find_map(|base| Some((base, path.below(base)?)))
    else {
        return false;
    };
    [
        ".claude/settings.json",
        ".claude/settings.local.json",
        ".codex/hooks.json",
        ".cursor/hooks.json",
        ".gemini/settings.json",
    ]
    .into_iter()
    .filter_map(|file| context.workspace.read(&format!("{base}/{file}")))
    .any(|text| text.contains(relative) && super::settings::hooks_run(&text, relative))
}

pub(super) fn is_shell_start_up(site: &Site, path: &FilePath) -> bool {
    let files = ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .config/fish/config.fish .config/husky/init.sh .huskyrc";
    path.below(&site.home).is_some_and(|rest| rest.starts_with('.') && listed(files, rest))
}

/// The guard's ledgers, log, token and trust records.
pub(crate) fn is_guard_state(policy: &Policy, site: &Site, path: &FilePath) -> bool {
    const STATE: [&str; 4] =
        [".local/state/", ".local/share/", "Library/Application Support/", "AppData/Local/"];
    let is_usual = |rest: &str| {
        STATE
            .iter()
            .filter_map(|place| rest.strip_prefix(place))
            .any(|rest| rest.split('/').next() == Some(NAME))
    };
    path.name() != "config.toml"
        && (policy.own_files.iter().any(|own| path.is_within(own))
            || path.below(&site.home).is_some_and(is_usual))
}

/// The guard's state, its config, its installed binary or its plugin in a host.
pub(crate) fn is_guard_file(policy: &Policy, site: &Site, path: &FilePath) -> bool {
    if policy.own_files.iter().any(|own| path.is_within(own)) {
        return true;
    }
    let own = || {
        path.segments().any(|segment| {
            segment == NAME || segment.strip_prefix(NAME).is_some_and(|rest| rest.starts_with('.'))
        })
    };
    path.as_str().contains(NAME)
        && match (site.zone(path), below_host(site, path)) {
            (Zone::Scratch | Zone::Remote, _) => false,
            (_, Some(rest)) => {
                rest.contains(NAME) && !rest.starts_with("projects/") && !rest.starts_with("worktrees/")
            }
            _ if path.name() == crate::policy::PROJECT_CONFIG => true,
            _ if path.stem() == NAME && path.parent().name() == "bin" => true,
            _ => {
                own()
                    && path.below(&site.home).is_some_and(|rest| {
                        [".config/", ".local/", "Library/", "AppData/"]
                            .iter()
                            .any(|place| rest.starts_with(place))
                    })
            }
        }
}
