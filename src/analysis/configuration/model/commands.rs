//! The commands in a configuration file, and the checks that they run.

use super::{Check, Reader, STEP};
use crate::analysis::configuration::options;
use crate::analysis::configuration::runners::{self, Role};
use crate::analysis::configuration::script::{self, Shell, Standing};
use crate::analysis::configuration::settings::{Meaning, Setting};
use crate::effect::Text;
use crate::strings::listed;
use crate::syntax::outline::plain_key;

impl Reader<'_> {
    pub(super) fn may_hold_command(&self, place: usize, key: &str, value: &str) -> bool {
        pub(super) const PROSE: &str = "name displayname label description desc doc title summary message body text if key id image \
            path paths stage echo puts println print";
        listed("ci build ruby", self.tool)
            && value.contains(' ')
            && !listed(PROSE, key)
            && (self.tool != "ruby" || listed("sh system", key))
            && !self.within(place, "matrix env")
    }

    pub(super) fn commands(&mut self, place: usize, key: &str, value: &str, owner: &str) {
        let offset = self.outline.nodes[place].offset;
        let mut standing = self.standing(place);
        let mut value = if self.tool == "package" { value.replace("\\\"", "\"") } else { value.to_owned() };
        if listed("needs uses template", key) {
            let is_check =
                runners::role_of_name(&value).is_some_and(|role| role == Role::Lint || key == "needs");
            if !is_check && value.starts_with("actions/") {
                return;
            }
            value = format!("make {}", if is_check { &value } else { "other" });
        } else if listed("goals tasks", key) && !value.contains('\n') && listed("ci jenkins", self.tool) {
            value = format!("{} {value}", if key == "goals" { "mvn" } else { "gradle" });
        } else if key == "command" && value == "test" {
            value = "make test".into();
        } else if listed("make python", self.tool)
            && value.trim_start_matches(['@', '+']).starts_with('-')
            && !value.starts_with("--")
        {
            standing = Standing::Masked;
            value = value.trim_start_matches(['@', '+', '-', ' ']).to_owned();
        }
        let shebang = value.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        let exits_on_error = self.exits_on_error || shebang.contains(" -e");
        for (words, own, start) in
            script::flattened(&value, Shell { exits_on_error, pipe_fails: self.pipe_fails })
        {
            self.check(&words, owner, standing.max(own), if self.tool == "shell" { start } else { offset });
        }
    }

    pub(super) fn check(&mut self, words: &[Text], owner: &str, mut standing: Standing, offset: usize) {
        if let [export, variable] = words
            && &**export == "export"
            && let Some((name, value)) = variable.split_once('=')
        {
            let given: Vec<Text> = value.split(' ').map(Text::from).collect();
            let settings = match self.takes_options(&plain_key(name)).filter(|_| !name.is_empty()) {
                Some(runner) => options::read(runner, &given, offset),
                None if turns_asserts_off(words, 1) => {
                    vec![Setting {
                        meaning: Meaning::IgnoresFailure,
                        name: name.into(),
                        value: value.into(),
                        offset,
                    }]
                }
                None => Vec::new(),
            };
            return self.model.settings.extend(settings);
        }
        let Some((role, runner, arguments)) = runners::identify(words) else { return };
        let mut settings = options::read(&runner, arguments, offset);
        for (wrapper, word) in words.iter().enumerate().take(words.len() - arguments.len()) {
            if let Some(extra) = word.strip_prefix("PYTEST_ADDOPTS=") {
                let extra: Vec<Text> = extra.split(' ').map(Text::from).collect();
                settings.extend(options::read("pytest", &extra, offset));
            } else if turns_asserts_off(words, wrapper) && role == Role::Tests {
                standing = standing.max(Standing::Masked);
            } else if listed("nyc c8", word) {
                let own = options::read(word, &words[wrapper + 1..words.len() - arguments.len()], offset);
                settings.extend(own.into_iter().filter(|setting| setting.meaning != Meaning::Selects));
            }
        }
        settings.retain(|setting| {
            match setting.meaning {
                Meaning::Disables => standing = Standing::Disabled,
                Meaning::IgnoresFailure => standing = standing.max(Standing::Masked),
                _ => return true,
            }
            false
        });
        let (owner, text) = (owner.to_owned(), Text::join(words, " ").value);
        self.model.checks.push(Check { role, runner, owner, text: text.into(), standing, settings, offset });
    }

    /// `session.run("pytest", "-q")`, whose arguments are the command's words.
    pub(super) fn nox_call(&mut self, place: usize) {
        let nodes = &self.outline.nodes;
        let arguments =
            nodes[place + 1..].iter().take_while(|node| node.parent >= Some(place) && node.key != "run");
        let words: Vec<Text> =
            arguments.map(|node| Text::from(&*node.value)).filter(|word| !word.is_empty()).collect();
        self.check(&words, "", Standing::Enforced, nodes[place].offset);
    }

    /// An edit may show that a step or job is switched off, and its name, but not what it runs.
    pub(super) fn step_without_command(&mut self, place: usize) {
        let node = &self.outline.nodes[place];
        let name = self.labels.get(&place).copied().unwrap_or(node.name);
        let standing = match self.standings[place] {
            // The edit starts below the step's dash.
            Standing::Enforced if node.parent.is_none() && node.key == "name" => self.standing(place),
            standing => standing,
        };
        let name = if node.parent.is_none() && node.key == "name" { &node.value } else { name };
        let meaning = match standing {
            Standing::Enforced => return,
            Standing::Masked => Meaning::IgnoresFailure,
            Standing::Disabled => Meaning::Disables,
        };
        if runners::role_of_name(name).is_some() {
            self.model.settings.push(Setting {
                meaning,
                name: STEP.into(),
                value: name.into(),
                offset: node.offset,
            });
        }
    }
}

/// Whether this word of a command makes Python pass over `assert`.
fn turns_asserts_off(words: &[Text], place: usize) -> bool {
    words[place].strip_prefix("PYTHONOPTIMIZE=").is_some_and(|level| listed("1 2", level))
        || (listed("-O -OO -Om", &words[place]) && words[..place].iter().any(|word| word.contains("python")))
}
