//! One version of a configuration file, reduced to its settings and the checks that it runs.

mod builds;
mod commands;

use std::collections::BTreeMap;

use super::runners::Role;
use super::script::{self, Shell, Standing};
use super::settings::{self, Meaning, Setting};
use super::variables::Variables;
use super::{options, steps};
use crate::effect::Text;
use crate::strings::{listed, tail};
use crate::syntax::outline::{Format, Node, Outline, plain_key};

/// A command that runs tests or a linter, or may.
#[derive(Debug)]
pub(super) struct Check {
    pub role: Role,
    pub runner: String,
    /// The script, target or task that it is in. Empty in CI, where steps and jobs are renamed and split freely.
    pub owner: String,
    pub text: String,
    pub standing: Standing,
    pub settings: Vec<Setting>,
    pub offset: usize,
}

#[derive(Debug, Default)]
pub(super) struct Model {
    pub settings: Vec<Setting>,
    pub checks: Vec<Check>,
}

impl Model {
    pub(super) fn read(text: &str, tool: &str, format: Format, fragment: bool, exits_on_error: bool) -> Self {
        let outline = Outline::read(text, format);
        let mut reader = Reader {
            labels: labels(&outline),
            has_default_profile: tool == "runner" && outline.nodes.iter().any(|node| node.key == "default"),
            variables: Variables::of(&outline, text, tool),
            standings: steps::standings(&outline, text, tool, fragment),
            outline: &outline,
            text,
            tool,
            fragment,
            exits_on_error: exits_on_error || tool == "ci" || (tool == "shell" && fragment),
            pipe_fails: ["pipefail", "shell: bash"].iter().any(|sign| text.contains(sign))
                || (fragment && listed("ci shell", tool)),
            model: Self::default(),
        };
        (0..outline.nodes.len()).for_each(|place| reader.node(place));
        reader.model
    }

    /// Its own settings and those of its commands.
    pub(super) fn all_settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().chain(self.checks.iter().flat_map(|check| &check.settings))
    }
}

/// What each step, hook, plugin or task calls itself, by its place.
fn labels<'a>(outline: &'a Outline<'_>) -> BTreeMap<usize, &'a str> {
    let label = |node: &'a Node<'_>| {
        let parent = node.parent?;
        let names_itself = matches!(&*node.key, "name" | "displayname" | "id" | "artifactid");
        let is_argument =
            node.key.is_empty() && listed("named register getbyname stage", &outline.nodes[parent].key);
        (names_itself || is_argument).then_some((parent, &*node.value))
    };
    outline.nodes.iter().rev().filter_map(label).collect()
}

struct Reader<'a> {
    outline: &'a Outline<'a>,
    text: &'a str,
    tool: &'a str,
    fragment: bool,
    exits_on_error: bool,
    pipe_fails: bool,
    /// Whether its settings come in profiles, of which one applies unless another is asked for.
    has_default_profile: bool,
    labels: BTreeMap<usize, &'a str>,
    variables: Variables<'a>,
    standings: Vec<Standing>,
    model: Model,
}

impl<'a> Reader<'a> {
    fn keys(&self, place: usize) -> impl Iterator<Item = &'a Node<'a>> + use<'a> {
        self.outline.lineage(place).map(|(_, node)| node).filter(|node| !node.key.is_empty())
    }

    /// Whether the tool, or a key or label above a node, is one of `words`. `word-` is any name that starts so.
    fn within(&self, place: usize, words: &str) -> bool {
        let mut above = self.outline.lineage(place).skip_while(|(_, node)| node.key.is_empty()).skip(1);
        listed(words, self.tool)
            || above.any(|(place, node)| {
                let label = self.labels.get(&place).copied().unwrap_or_default();
                (!node.key.is_empty() && listed(words, &node.key))
                    || (!node.name.is_empty()
                        && listed(words, node.name.split_inclusive(['-']).next().unwrap_or_default()))
                    || (node.value.starts_with("test-suite ") && listed(words, "test-"))
                    || (node.name.starts_with("mypy-") && listed(words, "mypy"))
                    || (self.tool != "ci"
                        && !label.is_empty()
                        && label.split(['-']).any(|word| !word.is_empty() && listed(words, word)))
            })
    }

    fn standing(&self, place: usize) -> Standing {
        let places = self.outline.lineage(place).map(|(place, _)| place).chain([self.outline.nodes.len()]);
        places.map(|place| self.standings[place]).max().unwrap_or(Standing::Enforced)
    }

    fn node(&mut self, place: usize) {
        let node = &self.outline.nodes[place];
        if self.fragment {
            self.step_without_command(place);
        }
        let is_leaf = self.outline.nodes.get(place + 1).is_none_or(|next| next.parent != Some(place));
        if is_leaf && node.value.is_empty() && self.selects_nothing(place) {
            return self.setting(place, Meaning::Filters, "");
        }
        if self.tool == "gradle" && self.gradle_name(place) {
            return;
        }
        if self.tool == "cmake" && node.parent.is_none() {
            self.cmake_call(place);
        }
        // CMake's arguments are bare words, which the outline takes for keys.
        let (value, place) = match node.parent {
            Some(parent) if self.tool == "cmake" && node.value.is_empty() => (node.name, parent),
            Some(parent)
                if is_leaf && node.value.is_empty() && self.variables.figure(node.name).is_some() =>
            {
                (node.name, parent)
            }
            _ => (&*node.value, place),
        };
        let value = &*self.variables.expand(self.variables.figure(value).unwrap_or(value));
        let key = self.keys(place).next().map_or("", |node| node.key.as_str());
        // tox lists variables one to a line.
        let variable = value
            .split_once('=')
            .filter(|_| key == "setenv")
            .map(|(name, value)| (plain_key(name), value.trim()));
        let (key, value) = variable.as_ref().map_or((key, value), |(name, value)| (name.as_str(), *value));
        if self.tool == "cmake"
            && let Some(meaning) = self.cmake_property(node)
        {
            return self.setting(place, meaning, value);
        }
        if self.tool == "nox" && node.key == "run" {
            return self.nox_call(place);
        }
        if value.is_empty()
            || (self.tool == "package" && self.keys(place).any(|node| node.key.ends_with("dependencies")))
        {
            return;
        }
        if let Some(runner) = self.takes_options(key) {
            let commands = script::commands(value, Shell { exits_on_error: true, pipe_fails: true });
            // In a list, an option and its value are two items.
            let option = self.outline.nodes.get(place.wrapping_sub(1)).filter(|item| {
                item.parent == node.parent
                    && item.value.starts_with('-')
                    && !item.value.contains([' ', '='])
                    && !value.starts_with('-')
            });
            let words: Vec<Text> = match option {
                Some(option) => vec![(&*option.value).into(), value.into()],
                None => commands.into_iter().flat_map(|command| command.words).collect(),
            };
            self.model.settings.extend(options::read(runner, &words, node.offset));
        } else if let Some(meaning) = settings::meaning(key, value, &|words| self.within(place, words)) {
            self.setting(place, meaning, value);
        } else if let Some(owner) = self.owner(place, key) {
            self.commands(place, key, value, &owner);
        } else if self.may_hold_command(place, key, value) {
            let known = self.model.checks.len();
            self.commands(place, key, value, "");
            // Under a key that is not known to hold commands, only a runner that is known by name counts as one.
            let added = self.model.checks.iter_mut().skip(known);
            for check in added.filter(|check| check.runner == "script" && !value.contains(" test")) {
                check.role = Role::Unknown;
            }
        }
    }

    /// Whether a key that says which tests run is given an empty list.
    fn selects_nothing(&self, place: usize) -> bool {
        let node = &self.outline.nodes[place];
        let rest =
            tail(self.text, node.offset).trim_start_matches(['"', '\'', ' ', '\t']).strip_prefix(node.name);
        let rest = rest.unwrap_or_default().trim_start_matches(['"', '\'', ':', '=', ' ']);
        rest.starts_with("[]")
            && settings::meaning(&node.key, "*", &|words| self.within(place, words)) == Some(Meaning::Selects)
    }

    fn setting(&mut self, place: usize, meaning: Meaning, value: &str) {
        let mut keys = self.keys(place);
        let mut name = keys.next().map_or(String::new(), |node| node.key.clone());
        if matches!(meaning, Meaning::Floor | Meaning::Ceiling) {
            // Thresholds for single files sit beside the overall ones.
            name.extend(keys.next().filter(|node| node.name.contains('/')).map(|node| node.name));
        }
        let offset = self.outline.nodes[place].offset;
        let ending = format!("*{value}");
        let values: Vec<&str> = match (self.tool, meaning) {
            ("phpunit", _) if name == "suffix" => vec![&ending],
            // A bare name is a variable, whose value the user gives.
            ("build", Meaning::Filters)
                if self.outline.nodes[place].name.is_empty()
                    && tail(self.text, offset).starts_with(value) =>
            {
                return;
            }
            ("runner", Meaning::Filters)
                if self.has_default_profile && !self.within(place, "default all") =>
            {
                return;
            }
            (
                "pytest" | "python" | "coverage",
                Meaning::Excludes | Meaning::Selects | Meaning::Filters | Meaning::Unmeasured,
            )
            | ("python" | "flake8" | "pylint" | "mypy", Meaning::RuleOff)
                if !name.starts_with("exclude") =>
            {
                value.split([' ', ',']).filter(|part| !part.is_empty()).collect()
            }
            _ => vec![value],
        };
        let settings =
            values.iter().map(|&value| Setting { meaning, name: name.clone(), value: value.into(), offset });
        self.model.settings.extend(settings);
    }

    /// The runner whose default options a key holds.
    fn takes_options(&self, key: &str) -> Option<&'a str> {
        match key {
            "addopts" | "pytestaddopts" | "pytestargs" | "pytestflags" | "pytestopts" => Some("pytest"),
            "goflags" | "testargs" | "testflags" | "testopts" | "gotestflags" => Some("go"),
            "rspecopts" | "specopts" => Some("rspec"),
            "gradleparams" | "gradleargs" => Some("gradle"),
            "mavenargs" | "mvnargs" | "mavencliopts" => Some("mvn"),
            "ctestargs" | "ctestflags" => Some("ctest"),
            "jestargs" | "testoptions" | "testarguments" | "testparams"
                if listed("ci make jenkins", self.tool) =>
            {
                Some("script")
            }
            "" if listed("rspec mvn bazelrc runneroptions", self.tool) => Some(self.tool),
            "" if self.tool == "mocha" && self.outline.nodes.len() == 1 => Some(self.tool),
            // An edit may show a few options and not the key.
            "" if self.fragment && self.tool == "pytest" => Some("pytest"),
            _ => None,
        }
    }

    /// The name of the task that a value is a command of, if it is one.
    fn owner(&self, place: usize, key: &str) -> Option<String> {
        const COMMAND_KEYS: &str =
            "run script command commands cmd cmds bash sh bat pwsh powershell shell uses template";
        let task = || self.keys(place).find(|node| !listed(COMMAND_KEYS, &node.key) && node.key != "needs");
        let is_command = match self.tool {
            "ci" | "jenkins" => {
                let holds_commands = listed(COMMAND_KEYS, key) || key.ends_with("script") || key.is_empty();
                return (holds_commands || listed("goals tasks", key)).then(String::new);
            }
            "precommit" => return listed("entry id", key).then(String::new),
            "shell" => true,
            "make" => key == "needs" || self.outline.nodes[place].key.is_empty(),
            "tasks" => {
                listed(COMMAND_KEYS, key)
                    || key.is_empty()
                    || self.keys(place).nth(1).is_some_and(|up| up.key == "tasks")
            }
            "package" | "python" => {
                listed(COMMAND_KEYS, key)
                    || self.within(place, "scripts tasks")
                    || (self.fragment
                        && self.keys(place).nth(1).is_none()
                        && (self.tool == "package" || key.is_empty()))
            }
            _ => false,
        };
        is_command.then(|| task().map_or("", |node| node.name).to_owned())
    }
}

/// The name of a setting whose value is a step's own name.
pub(super) const STEP: &str = "step";
