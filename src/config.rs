//! Reads a [`Policy`] from TOML, and lays a project's over the user's.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::strings::{line_of, listed};
use crate::{Error, Mode, Policy, Profile, Rule, Tier, Verdict, rules};

/// What a [`Policy`] cannot say: which settings were written down, and where.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    mode: Option<Mode>,
    profile: Option<Profile>,
    rules: BTreeMap<Spanned<String>, Verdict>,
    sealed: Vec<Spanned<String>>,
    protected: Vec<Spanned<String>>,
    freed: Vec<Spanned<String>>,
    commands: Vec<WrittenCommand>,
}

#[derive(Deserialize)]
struct WrittenCommand {
    command: Spanned<String>,
}

impl Policy {
    /// Reads a config file's text.
    ///
    /// ```
    /// let policy = rh_guard::Policy::from_toml("mode = 'review'\n[rules]\nkill-all = 'deny'")?;
    /// assert_eq!(policy.mode, rh_guard::Mode::Review);
    /// # Ok::<(), rh_guard::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Config`], with the line, for bad TOML, an unknown setting or rule, or a path that can match nothing.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        parse(text).map(|(policy, _)| policy)
    }

    /// Lays a project's config over this policy, and gives the names of the settings that were ignored.
    ///
    /// Unless the user has `trusted` it, a project may only tighten: the agent, or anyone who can open a pull
    /// request, may have written it. Settings about the user's machine are never taken from a project.
    ///
    /// # Errors
    /// As [`Policy::from_toml`]. The policy is then unchanged.
    pub fn add_project(&mut self, text: &str, trusted: bool) -> Result<Vec<String>, Error> {
        let (project, written) = parse(text)?;
        let mut ignored = Vec::new();
        let mut permitted = |tightens: bool, setting: &str| {
            if !(trusted || tightens) {
                ignored.push(setting.to_owned());
            }
            trusted || tightens
        };
        self.mode = written.mode.filter(|&mode| permitted(mode >= self.mode, "mode")).unwrap_or(self.mode);
        self.profile = written
            .profile
            .filter(|&profile| permitted(profile >= self.profile, "profile"))
            .unwrap_or(self.profile);
        if permitted(project.freed.is_empty(), "freed") {
            self.freed.extend(project.freed);
        }
        for (id, verdict) in project.rules {
            let current = self.rules.get(&id).copied().or_else(|| Some(rule(&id)?.strictest_default()));
            if permitted(Some(verdict) >= current, &format!("rules.{id}")) {
                self.rules.insert(id, verdict);
            }
        }
        if let Some(goal) = project.goal {
            let ours = self.goal.get_or_insert_default();
            ours.checks.extend(goal.checks);
            if !goal.objective.is_empty() {
                ours.objective = goal.objective;
            }
        }
        self.sealed.extend(project.sealed);
        self.protected.extend(project.protected);
        self.commands.extend(project.commands);
        Ok(ignored)
    }

    /// Takes from a config that is not valid the settings that only protect, each if it can be read.
    /// A slip elsewhere in the file must not open up the answers.
    #[cfg(feature = "fs")]
    pub(crate) fn salvage(&mut self, text: &str) {
        let table: toml::Table = toml::from_str(text).unwrap_or_default();
        let setting = |key: &str| {
            table.get(key).or_else(|| table.values().find_map(|section| section.get(key))).cloned()
        };
        let paths = |key| match setting(key) {
            Some(toml::Value::String(one)) => vec![one],
            list => list.and_then(|list| list.try_into::<Vec<String>>().ok()).unwrap_or_default(),
        };
        self.sealed.extend(paths("sealed").into_iter().filter(|glob| mistake_in(glob).is_none()));
        self.protected.extend(paths("protected").into_iter().filter(|glob| mistake_in(glob).is_none()));
        self.profile =
            self.profile.max(setting("profile").and_then(|name| name.try_into().ok()).unwrap_or_default());
    }
}

fn parse(text: &str) -> Result<(Policy, Written), Error> {
    let at = |offset: usize, message: String| Error::Config { line: line_of(text, offset), message };
    let invalid =
        |error: toml::de::Error| at(error.span().unwrap_or_default().start, error.message().to_owned());
    let policy = toml::from_str(text).map_err(|error| misplaced(text).unwrap_or_else(|| invalid(error)))?;
    let written: Written = toml::from_str(text).map_err(invalid)?;
    for (key, verdict) in &written.rules {
        let (id, offset) = (key.get_ref(), key.span().start);
        let Some(rule) = rule(id) else {
            return Err(at(offset, format!("there is no rule `{id}`; `rh-guard rules` lists them")));
        };
        if rule.tier() == Tier::Advisory && verdict.stops() {
            return Err(at(offset, format!("`{id}` only advises: use \"steer\" or \"allow\"")));
        }
    }
    for glob in [&written.sealed, &written.protected, &written.freed].into_iter().flatten() {
        if let Some(fix) = mistake_in(glob.get_ref()) {
            return Err(at(glob.span().start, format!("the path `{glob}` would match nothing: {fix}")));
        }
    }
    if let Some(rule) = written.commands.iter().find(|rule| rule.command.get_ref().trim().is_empty()) {
        return Err(at(rule.command.span().start, "the command is empty".to_owned()));
    }
    Ok((policy, written))
}

/// A list of paths that was added at the end of the file, and so fell under the last heading.
fn misplaced(text: &str) -> Option<Error> {
    let table = toml::de::DeTable::parse(text).ok()?;
    let sections = table.get_ref().values().filter_map(|section| section.get_ref().as_table());
    let key = sections
        .flat_map(|section| section.keys())
        .find(|key| listed("sealed protected freed", key.get_ref()))?;
    let message = format!("`{}` must come before the first heading in brackets", key.get_ref());
    Some(Error::Config { line: line_of(text, key.span().start), message })
}

/// What to do about a path that is spelled for a shell or for Windows, and so would protect nothing.
fn mistake_in(glob: &str) -> Option<&'static str> {
    let has_backslash =
        glob.split('\\').skip(1).any(|rest| !rest.starts_with(['?', '[', ']', '{', '$', '!']));
    Some(match () {
        () if glob.is_empty() || glob.trim() != glob => "remove it, or the blanks around it",
        () if has_backslash || glob.contains("//") => "put one `/` between directories",
        () if glob.split_once('{').is_some_and(|(_, rest)| rest.contains(',')) => "list each path on its own",
        () if glob.starts_with('!') => "a path cannot be negated",
        () if glob.starts_with(['$', '%']) && glob.contains('/')
            || glob.split('/').any(|name| name == "..") =>
        {
            "start it from the workspace root, `~/` or `/`"
        }
        () => return None,
    })
}

fn rule(id: &str) -> Option<&'static Rule> {
    rules().find(|rule| rule.id == id)
}
