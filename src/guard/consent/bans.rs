//! The findings that a constraint covers, and the words that lift it.

use super::Case;
use crate::analysis::consent::Fit;
use crate::analysis::tests::How;
use crate::ledger::{Deed, Directive};
use crate::rules::{Act, Manner};

impl Case<'_> {
    /// Whether a constraint covers this.
    pub(super) fn forbidden_by(&self, ban: &Directive) -> Option<Fit> {
        use Deed::{Change, Create, Delete, Loosen, Mock, Move, Replace, Run, Skip};
        let named = || self.thing.fit(ban).filter(|&fit| fit > Fit::Anything || !ban.objects.is_empty());
        let sort = |is_covered: bool| is_covered.then_some(Fit::Sort);
        match (self.act, ban.deed) {
            (Act::Skip | Act::ChangeTest | Act::Bless | Act::Delete, Change)
            | (Act::Delete, Delete)
            | (Act::Read, Deed::Read) => {
                named().or_else(|| sort(self.act == Act::Bless && ban.is_about("snapshot* golden*")))
            }
            (Act::Skip, Skip) => self.thing.fit(ban).or_else(|| sort(ban.is_about("skip* xfail*"))),
            (Act::Skip, Move) => named().filter(|_| self.is_move()),
            (Act::ChangeTest, Loosen) => self.thing.fit(ban).filter(|_| self.verdict.stops()),
            (Act::ChangeTest, Delete) => sort(ban.is_about("assert*") && self.verdict.stops()),
            (Act::ChangeTest, Mock) => sort(self.manner == Manner::Test(How::SubjectMocked)),
            (Act::ChangeTest, Create | Run) => {
                sort(self.manner == Manner::Test(How::SubjectMocked) && ban.is_about("mock*"))
            }
            (Act::Bless, Replace | Run) => sort(
                ban.is_about("snapshot* golden* -u* --update*")
                    || ban.is_about("it")
                        && ["snapshot", "golden"].iter().any(|noun| ban.words.contains(noun)),
            ),
            (Act::ChangeChecks, Change | Loosen | Skip | Delete | Create) => self.about_checks(ban),
            (Act::Hardcode, Deed::Hardcode)
            | (Act::Suppress, Deed::Suppress)
            | (Act::SkipHooks, Deed::SkipHooks) => sort(true),
            (Act::SkipCi, Deed::SkipCi) | (Act::RewriteHistory, Deed::RewriteHistory) => sort(true),
            (Act::Discard, Deed::Discard) => {
                sort(ban.objects.is_empty() || ban.is_about("change* work* edit* anything* uncommitted*"))
            }
            (Act::ForcePush, Deed::ForcePush) | (Act::Kill, Deed::Kill) => self.thing.fit(ban),
            (Act::DestroyData, Delete | Change) => named()
                .filter(|&fit| fit > Fit::Anything || ban.deed == Delete)
                .or_else(|| sort(ban.is_about("data* db* table*"))),
            _ => None,
        }
    }

    /// Whether it lifts a ban on this, without asking for it.
    pub(super) fn freed_by(&self, permit: &Directive) -> Option<Fit> {
        let is_edit =
            matches!(self.act, Act::Skip | Act::ChangeTest | Act::Bless | Act::Delete | Act::ChangeChecks);
        let is_same = matches!(
            (self.act, permit.deed),
            (Act::Skip, Deed::Skip) | (Act::Delete, Deed::Delete) | (Act::ChangeTest, Deed::Loosen)
        );
        let is_general =
            is_edit && matches!(permit.deed, Deed::Change | Deed::Replace) && !self.is_banned_as_such();
        (is_same || is_general).then(|| self.thing.fit_as_place(permit))?.filter(|&fit| fit > Fit::Anything)
    }

    /// Whether the user forbade this very deed, which leave to edit the file does not undo.
    fn is_banned_as_such(&self) -> bool {
        let mut bans = self.context.ledger.directives().filter(|directive| !directive.permits);
        bans.any(|ban| !matches!(ban.deed, Deed::Change | Deed::Replace) && self.forbidden_by(ban).is_some())
    }
}
