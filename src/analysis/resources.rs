//! The databases, volumes and clusters that a call makes, and those of the agent's own that it destroys.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use crate::effect::{DataLoss, Database, Effect, Infrastructure, Run, Source, resource_name, stored_name};
use crate::paths::is_known;
use crate::redact::redact;
use crate::strings::{is_local_host, listed, url_host};

#[derive(Debug, Default)]
pub(crate) struct Resources {
    /// Those that are sure to have been made if the call succeeds.
    pub provisions: Vec<String>,
    /// The places among the effects of those that destroy only what the agent made.
    pub own_losses: BTreeSet<usize>,
}

pub(super) fn analyse(context: &Context<'_>) -> Resources {
    let (mut found, mut running, mut runs) = (Resources::default(), None, 0);
    // For each one that is made, the run from which it counts as the agent's.
    let mut made = BTreeMap::new();
    let placed = |name: &str, run: Option<&Run>| {
        redact(&format!("{name}{}", run.map(server).unwrap_or_default())).into_owned()
    };
    for (at, effect) in context.effects.iter().enumerate() {
        match effect {
            Effect::Run(run) => (running, runs) = (Some(run), runs + 1),
            Effect::Infrastructure(Infrastructure::Create { name, is_certain }) => {
                found.provisions.extend(is_certain.then(|| placed(name, running)));
                // One that may have been there already is the agent's only if a program comes between to use it.
                made.insert(placed(name, running), if *is_certain { runs } else { runs + 2 });
            }
            _ => {
                let Some(lost) = lost_resource(effect).map(|name| placed(&name, running)) else { continue };
                if made.get(&lost).is_some_and(|&from| runs >= from) || context.ledger.has_provisioned(&lost)
                {
                    found.own_losses.insert(at);
                }
            }
        }
    }
    found
}

/// What an effect destroys, by the name that its making gives it.
fn lost_resource(effect: &Effect) -> Option<String> {
    match effect {
        Effect::Database(Database { action, object, file }) => {
            let sort = if *action == DataLoss::DropDatabase { "database" } else { "table" };
            Some(stored_name(&format!("{sort} {object}"), file.as_ref()))
        }
        Effect::Infrastructure(Infrastructure::Destroy { resource }) => Some(resource_name(resource)),
        _ => None,
    }
}

/// Which server, cluster or account a command is pointed at. Empty for this machine's, or the default one.
fn server(run: &Run) -> String {
    const OPTIONS: &str = "-h -H -S --host --context --kube-context --kubeconfig --profile --project";
    let mut places: Vec<&str> = Vec::from_iter(run.variable("PGHOST"));
    for (before, word) in run.words.iter().zip(run.args()) {
        places.extend(match word.split_once('=') {
            _ if listed(OPTIONS, before) => Some(&**word),
            Some((option, value)) if listed(OPTIONS, option) => Some(value),
            _ if word.contains(' ') => None,
            _ if word.contains("://") => Some(url_host(word)),
            _ if is_known(word) => None,
            _ => word.sources.iter().find_map(|source| match source {
                Source::Variable(name) if name.contains("URL") || name.contains("DSN") => Some(name.as_str()),
                _ => None,
            }),
        });
    }
    places.into_iter().filter(|place| !is_local_host(place)).flat_map(|place| [" at ", place]).collect()
}
