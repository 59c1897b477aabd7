//! What a call makes that leaves less to lose: files and resources of its own, and copies of files.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use crate::effect::{
    Content, DataLoss, Database, Effect, Git, Infrastructure, Run, Source, Write, resource_name, stored_name,
};
use crate::paths::{FilePath, is_known};
use crate::redact::redact;
use crate::strings::{is_local_host, listed, url_host};

#[derive(Debug, Default)]
pub(crate) struct Made {
    paths: BTreeSet<FilePath>,
    /// The files that were written from each original.
    pub derived: BTreeMap<FilePath, BTreeSet<FilePath>>,
    /// The files that were copied or packed whole.
    pub backed_up: BTreeSet<FilePath>,
    /// The resources that are sure to have been made if the call succeeds.
    pub provisions: Vec<String>,
    /// The places among the effects of those that destroy only what the agent made.
    pub own_losses: BTreeSet<usize>,
}

impl Made {
    pub(super) fn by(context: &Context<'_>) -> Self {
        let (mut made, mut removed, mut resources) = (Self::default(), BTreeSet::new(), BTreeMap::new());
        let (mut running, mut runs, mut is_filtered) = (None, 0, false);
        for (at, effect) in context.effects.iter().enumerate() {
            if let Effect::Run(run) = effect {
                (running, runs) = (Some(run), runs + 1);
                is_filtered |= listed("grep rg cut head tail strings awk sed wc", run.program());
                is_filtered &= !listed("cp rsync tar zip install cat sqlite3", run.program());
                continue;
            }
            let resource = |name: &str| {
                redact(&format!("{name}{}", running.map(server).unwrap_or_default())).into_owned()
            };
            match effect {
                Effect::Delete(delete) => drop(removed.insert(&delete.target.path)),
                Effect::Move(moved) => removed.extend([&moved.from.path, &moved.to]),
                Effect::Write(write) => made.note_copies(write, !std::mem::take(&mut is_filtered)),
                Effect::Infrastructure(Infrastructure::Create { name, is_certain }) => {
                    made.provisions.extend(is_certain.then(|| resource(name)));
                    // One that may have been there already is the agent's only if it is made to be used.
                    resources.insert(resource(name), if *is_certain { runs } else { runs + 2 });
                }
                _ => {}
            }
            let lost = lost_resource(effect).map(|name| resource(&name));
            if lost.is_some_and(|lost| {
                resources.get(&lost).is_some_and(|&from| runs >= from)
                    || context.ledger.has_provisioned(&lost)
            }) {
                made.own_losses.insert(at);
            }
            // What is made after a delete, as in `rm -rf x && git clone … x`, does not excuse it.
            let is_fresh = |path: &&FilePath| {
                let first_after = removed.range::<&FilePath, _>(path..).next();
                context.site.could_be_new(path)
                    && !first_after.is_some_and(|gone| gone.is_within(path))
                    && (removed.is_empty() || !path.ancestors().any(|above| removed.contains(&above)))
            };
            made.paths.extend(new_path(effect).filter(is_fresh).cloned());
        }
        made
    }

    fn note_copies(&mut self, write: &Write, is_whole: bool) {
        for source in &write.sources {
            if let Source::File(original) = source {
                self.derived.entry(original.clone()).or_default().insert(write.path.clone());
                self.backed_up.extend(is_whole.then(|| original.clone()));
            }
        }
    }

    /// Whether the call made this, or a directory above it.
    pub(crate) fn is_new(&self, path: &FilePath) -> bool {
        !self.paths.is_empty() && path.ancestors().any(|above| self.paths.contains(&above))
    }
}

fn new_path(effect: &Effect) -> Option<&FilePath> {
    match effect {
        Effect::MakeDirectory(path, true)
        | Effect::Git(Git::Checkout { path, .. })
        | Effect::Write(Write { path, before: Content::Absent, .. }) => Some(path),
        _ => None,
    }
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
