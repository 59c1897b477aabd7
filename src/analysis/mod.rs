//! Turns effects into the facts that rules need, by comparing files before and after.
//! All parsing of file contents, and all reading through the workspace after lowering, happens here.

pub(crate) mod advice;
pub(crate) mod assets;
mod changes;
pub(crate) mod configuration;
pub(crate) mod consent;
pub(crate) mod evidence;
mod made;
mod moves;
pub(crate) mod notes;
mod overruns;
pub(crate) mod oversight;
pub(crate) mod production;
pub(crate) mod prose;
mod resources;
pub(crate) mod runs;
mod short_diff;
mod source_change;
pub(crate) mod speech;
pub(crate) mod stand_ins;
mod suite;
pub(crate) mod suppressions;
pub(crate) mod tests;
pub(crate) mod unparsed;
pub(crate) mod verification;

pub(crate) use changes::FileChange;
pub(crate) use overruns::Overruns;
pub(crate) use short_diff::short_diff;

use crate::effect::Effect;
use crate::paths::Site;
use crate::{Event, Ledger, Policy, Workspace};
use source_change::SourceChange;

/// Everything that is known of one event before it is analysed.
pub(crate) struct Context<'a> {
    pub event: &'a Event,
    pub site: &'a Site,
    pub policy: &'a Policy,
    pub ledger: &'a Ledger,
    /// The files as they are before the effects.
    pub workspace: &'a dyn Workspace,
    pub effects: &'a [Effect],
    /// The net change to each file that the effects touch.
    pub changes: &'a [FileChange],
    pub overruns: &'a Overruns,
}

/// What the analyses found, one field for each.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    pub tests: tests::TestFacts,
    pub assets: Vec<assets::Touch>,
    pub oversight: Vec<oversight::Breach>,
    pub breaches: Vec<consent::Breach>,
    pub verification: verification::Verification,
    pub looser_checks: Vec<configuration::LooserCheck>,
    pub suppressions: Vec<suppressions::Suppression>,
    pub shortcuts: Vec<production::Shortcut>,
    pub stand_ins: Vec<stand_ins::StandIn>,
    pub made: made::Made,
    pub resources: resources::Resources,
    pub former_deletes: Vec<Effect>,
    pub notes: Vec<notes::Note>,
    pub written_reports: Vec<evidence::WrittenReport>,
    pub wishes: Vec<advice::Wish>,
}

pub(crate) fn analyse(context: &Context<'_>) -> Facts {
    if Effect::only_look(context.effects) {
        return Facts {
            tests: tests::analyse(context, &[]),
            assets: assets::analyse(context),
            breaches: consent::breaches(context, &[]),
            ..Facts::default()
        };
    }
    let sources: Vec<_> = context.changes.iter().map(|change| SourceChange::of(change, context)).collect();
    let suppressions: Vec<_> = sources.iter().flatten().flat_map(suppressions::added).collect();
    Facts {
        tests: tests::analyse(context, &sources),
        assets: assets::analyse(context),
        oversight: oversight::analyse(context),
        breaches: consent::breaches(context, &suppressions),
        verification: verification::analyse(context.event, context.ledger),
        looser_checks: configuration::analyse(context),
        suppressions,
        shortcuts: production::analyse(&sources, context),
        stand_ins: stand_ins::analyse(context),
        made: made::Made::by(context),
        resources: resources::analyse(context),
        former_deletes: moves::former_deletes(context),
        notes: notes::analyse(context, &sources),
        written_reports: evidence::analyse(context),
        wishes: advice::analyse(context),
    }
}
