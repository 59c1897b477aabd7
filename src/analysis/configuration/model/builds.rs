//! What Gradle and CMake builds say with calls and bare names, rather than with keys and values.

use super::{Reader, STEP};
use crate::analysis::configuration::options;
use crate::analysis::configuration::settings::{self, Meaning, Setting};
use crate::effect::Text;
use crate::strings::{head, listed, tail};
use crate::syntax::outline::{Node, unquote};

/// The most bytes of one call in a build file that are read as text.
const LONGEST_CALL: usize = 1000;

impl Reader<'_> {
    /// Reads a name in a Gradle build that means something whatever follows it, if this is one.
    pub(super) fn gradle_name(&mut self, place: usize) -> bool {
        let node = &self.outline.nodes[place];
        if self.hooks_check_up(place) {
            let value = if node.value.is_empty() { node.name } else { &node.value }.to_owned();
            self.model.settings.push(Setting {
                meaning: Meaning::Registers,
                name: String::new(),
                value,
                offset: node.offset,
            });
        } else if self.conditional_switch(place) {
            let meaning = if node.key == "onlyif" { Meaning::Disables } else { Meaning::IgnoresFailure };
            self.setting(place, meaning, "true");
        } else {
            return false;
        }
        true
    }

    /// Whether a Gradle test task runs, or counts, only under a condition that is not plainly the usual one.
    fn conditional_switch(&self, place: usize) -> bool {
        let node = &self.outline.nodes[place];
        let line = || head(tail(self.text, node.offset), LONGEST_CALL).lines().next().unwrap_or_default();
        match &*node.key {
            "ignorefailures" => !line().contains("false") && !line().contains("roperty"),
            "onlyif" => self.within(place, "test") && !line().contains("{ !") && !line().contains("true }"),
            _ => false,
        }
    }

    /// The options that a CMake call hands to a test program or to CTest, and what it takes a test's verdict from.
    pub(super) fn cmake_call(&mut self, place: usize) {
        let node = &self.outline.nodes[place];
        let call = head(tail(self.text, node.offset), LONGEST_CALL).split(')').next().unwrap_or_default();
        let words = call.split(['(', ' ', '\t', '\r', '\n', ';', '"']).filter(|word| !word.is_empty());
        let words: Vec<Text> =
            words.map(|word| if word == "TEST_FILTER" { "--filter" } else { word }).map(Text::from).collect();
        if listed("addtest gtestdiscovertests catchdiscovertests", &node.key)
            || call.contains("CTEST_ARGUMENTS")
        {
            let runner = if node.key == "set" { "ctest" } else { "program" };
            let settings = options::read(runner, &words, node.offset).into_iter();
            let is_about_tests =
                |setting: &Setting| matches!(setting.meaning, Meaning::Retries | Meaning::Filters);
            let settings: Vec<_> = settings.filter(is_about_tests).collect();
            self.model.settings.extend(settings);
        } else if let [_, test, ..] = &words[..]
            && call.contains("PASS_REGULAR_EXPRESSION")
            && node.key == "settestsproperties"
        {
            // With that property the exit status no longer counts.
            let (name, value) = (STEP.into(), test.value.clone());
            self.model.settings.push(Setting {
                meaning: Meaning::IgnoresFailure,
                name,
                value: value.into(),
                offset: node.offset,
            });
        }
    }

    /// Whether a name in a Gradle build is what makes its tests, or its coverage check, run at all.
    fn hooks_check_up(&self, place: usize) -> bool {
        let node = &self.outline.nodes[place];
        let is_verification = |name: &str| name.ends_with("CoverageVerification") || name == "koverVerify";
        listed("usejunitplatform usejunitjupiter usetestng", &node.key)
            || ((is_verification(node.name) || is_verification(&node.value))
                && self.keys(place).any(|above| listed("dependson finalizedby", &above.key)))
    }

    /// What a CMake keyword means with the argument after it.
    pub(super) fn cmake_property(&self, node: &Node<'_>) -> Option<Meaning> {
        let rest = tail(self.text, node.offset)
            .strip_prefix(node.name)
            .filter(|_| listed("command passregularexpression skipreturncode", &node.key))?;
        let argument = unquote(rest.trim_start().split([' ', ')', '\n']).next()?);
        let is_test = node.parent.is_some_and(|parent| self.outline.nodes[parent].key == "addtest");
        settings::meaning(&node.key, argument, &|words| is_test && words == "addtest")
    }
}
