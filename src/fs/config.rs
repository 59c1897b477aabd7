//! Loads the policy in force: the user's config, then the project's, then `RH_GUARD_MODE` and `RH_GUARD_JEV`.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::{Deserialize, IntoDeserializer, value};

use super::{Directories, trust};
use crate::paths::FilePath;
use crate::policy::PROJECT_CONFIG;
use crate::policy::assets::anchor;
use crate::strings::excerpt;
use crate::{Mode, Policy, limits};

/// A policy, and what the user should know of how it was loaded.
#[derive(Debug, Clone, Default)]
pub(crate) struct Config {
    /// The policy. A broken file adds only the protections that can be read in it, and the built-in rules stay on.
    pub policy: Policy,
    /// Files that could not be used and settings that were ignored, each with the cause.
    pub problems: Vec<String>,
}

impl Config {
    /// The policy for work in `directory`.
    pub(crate) fn load(directories: Option<&Directories>, directory: &Path) -> Self {
        let mut config = Self::of_user(directories);
        let (files, top) = project_files(directory);
        for file in files.iter().rev() {
            let Some(text) = config.read(file) else { continue };
            let trusted = directories.is_some_and(|directories| trust::is_trusted(directories, file, &text));
            let known = config.policy.path_lists().map(|list| list.len());
            config.add_project(file, &text, trusted);
            if let Some(above) = file.parent().filter(|&place| place != directory) {
                for (list, known) in config.policy.path_lists().into_iter().zip(known) {
                    list[known..].iter_mut().for_each(|glob| anchor(glob, &above.to_string_lossy()));
                }
            }
        }
        config.policy.repository =
            top.filter(|&top| top != directory).map(|top| FilePath::absolute(&top.to_string_lossy()));
        config.with_environment()
    }

    /// The user's own config alone.
    pub(crate) fn of_user(directories: Option<&Directories>) -> Self {
        let mut config = Self::default();
        let Some(Directories { config_file, state }) = directories else { return config };
        if let Some(text) = config.read(config_file) {
            match Policy::from_toml(&text) {
                Ok(policy) => config.policy = policy,
                Err(error) => config.invalid(config_file, &text, &error),
            }
        }
        config.policy.token_in_environment = std::env::var_os(crate::effect::TOKEN_VARIABLE).is_some();
        config.policy.own_files =
            [config_file, state].map(|path| FilePath::absolute(&path.to_string_lossy())).into();
        config
    }

    pub(crate) fn add_project(&mut self, file: &Path, text: &str, trusted: bool) {
        match self.policy.add_project(text, trusted) {
            Ok(ignored) if ignored.is_empty() => {}
            Ok(ignored) => self.problems.push(format!(
                "{} would loosen the policy, so these are ignored until you run `rh-guard trust`: {}",
                file.display(),
                excerpt(&ignored.join(", "))
            )),
            Err(error) => self.invalid(file, text, &error),
        }
    }

    pub(crate) fn with_environment(mut self) -> Self {
        match std::env::var("RH_GUARD_JEV").as_deref() {
            Ok("1" | "true") => self.policy.jev.enabled = true,
            Ok("0" | "false") => self.policy.jev.enabled = false,
            Ok("") | Err(_) => {}
            Ok(_) => self.problems.push("RH_GUARD_JEV is ignored: set it to 1 or 0".to_owned()),
        }
        if let Some(mode) = std::env::var("RH_GUARD_MODE").ok().filter(|mode| !mode.is_empty()) {
            match Mode::deserialize(IntoDeserializer::<value::Error>::into_deserializer(mode)) {
                Ok(mode) => self.policy.mode = mode,
                Err(error) => self.problems.push(format!("RH_GUARD_MODE is ignored: {error}")),
            }
        }
        self
    }

    fn read(&mut self, file: &Path) -> Option<String> {
        let absent = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
                && !file.is_symlink()
        };
        read_text(file)
            .inspect_err(|error| {
                if !absent(error) {
                    self.unusable(file, error)
                }
            })
            .ok()
    }

    fn invalid(&mut self, file: &Path, text: &str, error: &crate::Error) {
        self.policy.salvage(text);
        self.unusable(file, error);
    }

    fn unusable(&mut self, file: &Path, cause: &dyn std::error::Error) {
        let cause = excerpt(&cause.to_string());
        self.problems.push(format!("{} is ignored, and the built-in rules stay on: {cause}", file.display()));
    }
}

/// The project configs at or above `directory` and within its repository, nearest first, and that repository's top.
pub(crate) fn project_files(directory: &Path) -> (Vec<PathBuf>, Option<&Path>) {
    let mut files = Vec::new();
    let top = directory.ancestors().find(|ancestor| {
        let file = ancestor.join(PROJECT_CONFIG);
        if fs::symlink_metadata(&file).is_ok_and(|found| found.is_file() || found.is_symlink()) {
            files.push(file);
        }
        ancestor.join(".git").exists()
    });
    (files, top)
}

pub(crate) fn read_text(file: &Path) -> io::Result<String> {
    // Opening a pipe or a device could block for ever.
    if !fs::metadata(file)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut text = String::new();
    limits::CONFIG_BYTES.read(fs::File::open(file)?, |file| file.read_to_string(&mut text))?;
    Ok(text)
}
