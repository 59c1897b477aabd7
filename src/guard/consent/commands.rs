//! A command that the user spells out asks for what that command would do, however the agent then spells it.

use super::Case;
use crate::analysis::consent::parts;
use crate::ledger::Directive;
use crate::rules::{Act, Manner};
use crate::{Event, Finding, Guard, Ledger, NoWorkspace, Workspace};

impl Case<'_> {
    pub(super) fn is_the_command_of(&self, permit: &Directive) -> bool {
        let Some(command) = permit.command.as_deref().filter(|_| !self.is_elsewhere(permit)) else {
            return false;
        };
        // To ask for a script is not to ask for all that it does, unless its name says so.
        let says_so = ["reset", "drop", "wipe", "nuke", "destroy", "purge", "flush", "teardown", "kill"]
            .iter()
            .any(|verb| command.contains(verb));
        let workspace: &dyn Workspace = if says_so { self.context.workspace } else { &NoWorkspace };
        let site = self.context.site;
        let judged = |command: &str| {
            let mut event = Event::shell(command).in_directory(site.cwd.as_str());
            (event.root, event.home) = (Some(site.root.to_string()), Some(site.home.to_string()));
            Guard::default().score(&event, &mut Ledger::throwaway(), workspace).findings
        };
        let is_statement = self.act == Act::DestroyData
            && self.manner != Manner::ResourcesDestroyed
            && self.command.contains(command.trim_end_matches(';'))
            && self.thing.target.is_some_and(|table| parts(command).ends_with(&parts(table)));
        judged(command).iter().any(|asked| self.is_the_same(asked, permit))
            || is_statement
            || self.is_the_task(command)
    }

    fn is_the_same(&self, asked: &Finding, permit: &Directive) -> bool {
        let found = self.finding;
        let is_same_thing = match self.act {
            Act::SkipHooks | Act::RewriteHistory => true,
            Act::ForcePush => {
                asked.target.is_none() || found.target.is_none() || asked.target == found.target
            }
            Act::DestroyData if self.manner == Manner::ResourcesDestroyed => {
                let program = |finding: &Finding| {
                    finding.target.as_deref().map(|line| parts(line).into_iter().take(1).collect::<Vec<_>>())
                };
                program(asked) == program(found)
                    && self.operands_are_among(&parts(&format!("{} {}", permit.clause, asked.why)))
            }
            _ => asked.why == found.why,
        };
        asked.rule == found.rule && is_same_thing
    }

    /// Whether the words are the task alone, as in "do a db:reset".
    fn is_the_task(&self, command: &str) -> bool {
        let is_task =
            !command.contains(' ') && (command.contains(':') || command.to_lowercase().starts_with("flush"));
        self.act == Act::DestroyData
            && is_task
            && self.command.split(' ').any(|word| word.eq_ignore_ascii_case(command))
    }
}
