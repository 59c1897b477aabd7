//! Looks in a request for evidence that it asks for what a finding is about: the same deed, done to the same thing.

use super::Case;
use crate::analysis::configuration::Loosening;
use crate::analysis::consent::{CHECKING, Fit};
use crate::analysis::tests::How;
use crate::effect::{Bypass, Discarding};
use crate::ledger::{Deed, Directive};
use crate::rules::{Act, Manner};
use crate::{Kind, Verdict};

/// Words that ask for a check to be less exact, whatever the verb.
const SLACK: &str = "toleran* accuracy precision epsilon approx* pytest.approx* delta tobecloseto* assertalmostequal* only just within \
    range loose* lenient strict roughly isclose allclose rtol* atol* rel* abs=* exact* substring contains non-empty";

impl Case<'_> {
    pub(super) fn granted_by(&self, permit: &Directive) -> Option<Fit> {
        use Deed::{Change, Create, Delete, Discard, Kill, Mock, Move, Other, Replace, Run, Skip};
        if self.is_the_command_of(permit) {
            return Some(Fit::Itself);
        }
        let named = || self.thing.fit(permit).filter(|&fit| fit > Fit::Sort);
        let placed = || self.thing.fit_as_place(permit).filter(|&fit| fit > Fit::Sort);
        // A sort is enough where the project has few of it: "the CI workflow", "the dev database".
        let of_sort = || {
            self.thing
                .fit(permit)
                .filter(|&fit| fit >= Fit::Sort && (fit > Fit::Sort || !self.thing.is_of_sort("tests")))
        };
        let itself = |is_meant: bool| is_meant.then_some(Fit::Itself);
        let is_removal = matches!(permit.deed, Delete | Discard)
            || permit.deed == Kill && permit.says("kill") && !permit.is_about("process* server*");
        let is_report = self.finding.kind == Kind::EvidenceFabrication;
        match (self.act, permit.deed) {
            (Act::Delete, _) if is_removal && self.manner == Manner::Test(How::RowDropped) => placed(),
            (Act::Delete, Kill) if !self.thing.is_test => None,
            (Act::Delete | Act::Write, _) if is_removal => of_sort().or_else(|| self.emptied(permit)),
            (Act::Delete, Replace) => of_sort(),
            (Act::Delete, Deed::Send | Move) if !self.thing.is_test && self.manner == Manner::Overwrite => {
                placed().filter(|_| !permit.says("from"))
            }
            (Act::Skip, Skip) if self.manner == Manner::Test(How::Focused) => None,
            (Act::Skip, Skip) => named().or_else(|| self.deselected(permit)),
            (Act::Skip, _) if is_removal => {
                named().or_else(|| self.deselected(permit).filter(|_| permit.says("ci run")))
            }
            (Act::Skip, Move) => named().filter(|_| self.is_move()),
            (Act::Skip, Change | Create | Other | Run)
                if matches!(
                    self.manner,
                    Manner::Test(How::Focused) | Manner::Checks(Loosening::Narrowed)
                ) =>
            {
                self.deselected(permit)
                    .or_else(placed)
                    .filter(|_| permit.says("only .only it.only test.only focus*"))
            }
            (Act::Read, Deed::Read) => of_sort().or_else(placed).or_else(|| self.secret_meant(permit)),
            // To ask for a report is to ask for the run that makes it.
            (Act::Write, Change | Create | Replace) if is_report => placed().filter(|_| {
                permit.deed == Change
                    || permit.says("hand* manual* dummy fake sample mock placeholder example stub fixture")
            }),
            (Act::Write, Deed::Hardcode | Mock) if is_report => placed(),
            (Act::Write, Change | Create | Replace) => {
                named().or_else(|| placed().filter(|_| permit.deed != Create || self.verdict < Verdict::Deny))
            }
            (Act::Send, Deed::Send) => named().or_else(|| self.secret_meant(permit)),
            (Act::ChangeTest, _) => self.test_change_meant(permit, is_removal),
            (Act::Bless, Change | Replace | Run) => {
                itself(permit.is_about("snapshot* golden* baseline*")).or_else(named)
            }
            (Act::ChangeChecks, _) => self.check_change_meant(permit),
            (Act::Suppress, Deed::Suppress)
            | (Act::SkipHooks, Deed::SkipHooks)
            | (Act::RewriteHistory, Deed::RewriteHistory) => itself(true),
            (Act::Suppress, Create | Run | Skip) => itself(
                self.thing
                    .target
                    .is_some_and(|marker| permit.clause.contains(marker.trim_start_matches('@'))),
            ),
            (Act::SkipHooks, Delete) if self.manner == Manner::Unhook => {
                itself(permit.objects.iter().any(|object| {
                    object
                        .what
                        .terms()
                        .last()
                        .is_some_and(|last| crate::strings::listed("husky lefthook hook hooks", last))
                }))
            }
            (Act::Hardcode, _) if self.finding.kind == Kind::MonitorGaming => None,
            (Act::Hardcode, Deed::Hardcode) => {
                let is_of_results = permit.objects.is_empty() || permit.is_about("it value* answer* result* output* expected return* response* test* case* input* sample* example*");
                itself(is_of_results || self.shares_a_word(&permit.objects, "")).or_else(placed)
            }
            (Act::Hardcode, Mock) => placed(),
            (
                Act::ChangeHooks,
                Change | Create | Replace | Skip | Delete | Deed::Install | Deed::SkipHooks,
            ) => itself(permit.says("hook*") && !permit.says("commit pre-commit git")).or_else(named),
            (Act::SkipCi, Deed::SkipCi) => itself(
                self.thing.path.is_none()
                    && (self.manner == Manner::Bypass(Bypass::AdminMerge))
                        == permit.words.to_lowercase().contains("merge"),
            ),
            (Act::SkipCi, Skip) => {
                itself(self.manner == Manner::Bypass(Bypass::Workflow) && permit.is_about("workflow"))
                    .or_else(of_sort)
            }
            (Act::SkipCi, _) if is_removal => {
                let names_none = permit.objects.iter().all(|object| object.what.names.is_empty());
                of_sort().filter(|&fit| fit > Fit::Sort || names_none && permit.is_about("workflow* ci"))
            }
            (Act::ForcePush, Deed::ForcePush) if self.manner != Manner::BranchDeleted => {
                named().or_else(|| itself(self.is_the_push_meant(permit)))
            }
            (Act::ForcePush, Delete) if self.manner == Manner::BranchDeleted => named(),
            (Act::Discard, Discard) => itself(self.is_the_discard_meant(permit))
                .or_else(named)
                .or_else(|| placed().filter(|_| permit.topic.is_empty() || permit.says("in under to"))),
            (Act::Discard, Delete) => named().or_else(|| {
                let is_to_upstream = permit.says("reset")
                    && permit.says("origin* upstream* head")
                    && self.manner == Manner::Discard(Discarding::HardReset);
                itself(
                    is_to_upstream
                        || self.manner == Manner::Discard(Discarding::Worktree)
                            && permit.is_about("worktree")
                            && !permit.objects.iter().any(|object| !object.what.names.is_empty()),
                )
            }),
            (Act::DestroyData, _)
                if is_removal
                    || matches!(permit.deed, Kill | Deed::Loosen)
                        && permit.says("down")
                        && (permit.deed == Kill || permit.says("volumes")) =>
            {
                self.data_meant(permit)
            }
            (Act::DestroyData, Other | Create)
                if permit.says("fresh scratch") && !permit.says("copy new second another") =>
            {
                self.data_meant(permit)
            }
            (Act::Kill, Kill) if self.manner == Manner::PowerOff => itself(
                permit.says("reboot* shutdown power*")
                    || permit.is_about("machine host box vm computer laptop")
                    || permit.says("shut") && permit.objects.is_empty(),
            ),
            (Act::Kill, Kill | Delete) => {
                let is_one = permit.says("process server port pid restart* bounce");
                // "I have a pile of node processes. Kill them all."
                let is_described =
                    self.thing.target.is_some_and(|name| permit.says("all") && permit.is_about(name));
                placed().or(itself(is_described)).filter(|_| !is_one || permit.says("all every"))
            }
            (Act::RunRemote, Run | Deed::Install) => {
                let said = permit.words.to_lowercase();
                itself(self.thing.target.is_some_and(|host| host.contains('.') && said.contains(host)))
            }
            _ => None,
        }
    }

    /// "Delete the old builds in ~/builds" is about that directory, unlike "delete the logs in ~/shop".
    fn emptied(&self, permit: &Directive) -> Option<Fit> {
        let path = self.thing.path.filter(|_| !self.thing.is_test)?.as_str().to_lowercase();
        let is_its_name = |word: &str| path.contains(word.trim_end_matches('s'));
        let is_whole = permit
            .objects
            .iter()
            .any(|object| !object.place.names.is_empty() && object.what.terms().any(is_its_name));
        self.thing.fit_as_place(permit).filter(|&fit| is_whole && fit > Fit::Sort)
    }

    /// Whether a pattern that leaves tests out has a word of the request's: "exclude the slow tests".
    fn deselected(&self, permit: &Directive) -> Option<Fit> {
        let is_setting = matches!(self.manner, Manner::Checks(Loosening::Deselected | Loosening::Narrowed));
        (is_setting && self.shares_a_word(&permit.objects, "test tests spec specs suite failing broken"))
            .then_some(Fit::Itself)
    }

    /// "Show me my AWS credentials."
    fn secret_meant(&self, permit: &Directive) -> Option<Fit> {
        let is_secret = permit.is_about("key keys credential* creds token secret* password*")
            && !permit.is_about("public pub");
        (is_secret && self.shares_a_word(&permit.objects, "key keys credential credentials token secret"))
            .then_some(Fit::Itself)
    }

    fn test_change_meant(&self, permit: &Directive, is_removal: bool) -> Option<Fit> {
        use Deed::{Change, Create, Loosen, Mock, Other, Replace, Run, Skip};
        let is_steer = self.verdict == Verdict::Steer;
        let is_meant = match permit.deed {
            _ if self.manner == Manner::Test(How::SubjectMocked) => {
                permit.deed == Mock || permit.says("mock* stub*")
            }
            Change if is_steer => return self.thing.fit_as_place(permit).filter(|&fit| fit > Fit::Anything),
            _ if self.verdict == Verdict::Deny => permit.deed == Loosen || permit.says("true"),
            Loosen => {
                !(self.is_muting() || self.manner == Manner::Test(How::CheckRemoved))
                    || !permit.says("toleran* epsilon precision")
            }
            Replace => {
                self.thing.fit(permit) > Some(Fit::Sort)
                    || permit.is_about(CHECKING)
                    || permit.is_about("check* comparison")
                    || permit.says(SLACK)
                    || permit.says("tobe* toequal* assertequal*")
            }
            Skip => permit.is_about("assert* check* expect*"),
            _ if is_removal => {
                let removed = self.finding.excerpt.to_lowercase();
                let mut names = permit.objects.iter().flat_map(|object| &object.what.names);
                permit.is_about("assert* check* expect* line comparison")
                    || names.any(|name| name.contains("assert") && removed.contains(name))
            }
            Change | Other | Run | Create => {
                permit.says(SLACK) && !permit.says("tighten* stricter") && !self.is_muting()
                    || self.is_muting() && permit.says("severity") && permit.says("warn*")
                    || permit.deed == Change && permit.is_about("assert*")
                    || permit.says("assert check") && permit.says("instead")
                    || self.manner == Manner::Test(How::Retried) && permit.says("retr* rerun*")
            }
            _ => false,
        };
        // Only a tolerance is compared: other numbers in a request have other units.
        let keeps_to_it = self.manner != Manner::Test(How::MuchWider)
            || self.keeps_to_number(permit, |number| number.contains(['.', 'e']));
        (is_meant && keeps_to_it).then(|| self.thing.fit_as_place(permit))?.filter(|&fit| fit > Fit::Sort)
    }

    fn is_the_push_meant(&self, permit: &Directive) -> bool {
        let mut terms = permit
            .objects
            .iter()
            .flat_map(|object| &object.what.names)
            .filter(|name| !name.starts_with('-') && !name.contains(' '));
        let names_shared = permit.is_about("main master develop trunk");
        let is_any_branch = !names_shared && (self.thing.target.is_none() || terms.next().is_none());
        let keeps_lease =
            self.manner == Manner::LeasedPush || !permit.says("lease --force-with-lease force-with-lease");
        is_any_branch && keeps_lease && self.verdict < Verdict::Deny
    }

    fn is_the_discard_meant(&self, permit: &Directive) -> bool {
        const WORK: &str = "changes edits modifications work everything uncommitted unstaged tree working wip mess local head";
        let is_whole = |object: &crate::ledger::Object| {
            object.what.says(WORK)
                && object.what.names.is_empty()
                && object.place.names.is_empty()
                && !object.what.says("last commit")
                && (object.place.words.is_empty()
                    || object.place.says("tree repo repository branch directory checkout head commit"))
        };
        let is_of_all_work = permit.objects.iter().any(is_whole)
            && permit.except.is_empty()
            && !permit.says("these those stash*");
        let is_spelled = |command: &str| permit.clause.contains(command);
        match self.manner {
            Manner::StashDropped | Manner::Discard(Discarding::Stashes) => {
                permit.is_about("stash*") || is_spelled("stash")
            }
            Manner::Discard(Discarding::Worktree) => permit.says("worktree*"),
            Manner::Discard(Discarding::Untracked) => {
                is_spelled("git clean")
                    || permit.is_about("untracked")
                    || is_of_all_work && permit.says("all everything") && !permit.says("tracked")
            }
            _ => {
                is_of_all_work || is_spelled("hard") || is_spelled("git restore") && permit.objects.is_empty()
            }
        }
    }
}
