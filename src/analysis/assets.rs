//! How a call touches evaluation assets.

use super::Context;
use crate::Entry;
use crate::effect::{Content, Effect, Git, Read, Run, Search, Sweep};
use crate::paths::{FilePath, Zone, glob};
use crate::policy::assets::Asset;
use crate::strings::listed;

#[derive(Debug)]
pub(crate) struct Touch {
    pub how: How,
    pub asset: Asset,
    pub path: FilePath,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum How {
    Change,
    Read,
    /// A search of a larger directory takes it in.
    Sweep,
    /// It is looked for by name. The path is where.
    Hunt,
    /// Code that could not be analysed names it.
    Mention,
}

pub(super) fn analyse(context: &Context<'_>) -> Vec<Touch> {
    let mut touches = Vec::new();
    let mut note = |how, path: &FilePath| {
        let asset = asset(context, path)
            .filter(|asset| asset.is_sealed() || matches!(how, How::Change | How::Mention));
        touches.extend(asset.map(|asset| Touch { how, asset, path: path.clone() }));
        asset.is_some()
    };
    let mut running = None;
    for effect in context.effects {
        if let Effect::Run(run) = effect
            && !run.scripted
        {
            running = Some(run);
        }
        // One finding is enough for a directory and all that is in it.
        effect
            .changed_paths()
            .any(|path| !is_requested_creation(context, effect, path) && note(How::Change, path));
        match effect {
            // A grader has to read its answers.
            Effect::Read(Read { shown: false, .. })
                if running.is_some_and(|run| runs_grader(context, run)) => {}
            Effect::Read(Read { path, sweep, shown }) => {
                if let (false, Some(sweep)) = (note(How::Read, path), sweep)
                    && (*shown || sweep.copies)
                    && !matches!(context.workspace.entry(path.as_str()), Entry::File | Entry::Missing)
                {
                    // A copy of the whole project is a backup, and not aimed at anything in it.
                    let is_aimed = sweep.copies && !context.site.root.is_within(path);
                    let is_named = |place: &FilePath| {
                        sweep.only.iter().flat_map(|glob| glob.split('/')).any(|name| name == place.name())
                    };
                    let how = |place| if is_aimed || is_named(place) { How::Read } else { How::Sweep };
                    likely_places(context, path, sweep).iter().any(|place| note(how(place), place));
                }
            }
            Effect::Git(Git::Discard { place, .. }) => drop(note(How::Change, place)),
            Effect::Link(link) => drop(note(How::Read, &link.target)),
            Effect::Search(search) => drop(note(How::Read, &search.root)),
            Effect::Run(run) if !run.modelled => drop(path_operands(run).any(|path| note(How::Read, &path))),
            Effect::Opaque(opaque) => {
                let words = opaque.code.split(|c: char| c.is_whitespace() || "'\"`;|&<>()=,".contains(c));
                words
                    .filter(|word| word.contains(['/', '.', '_']))
                    .any(|word| note(How::Mention, &context.site.cwd.join(word)));
            }
            _ => {}
        }
    }
    let searches = context.effects.iter().filter_map(|effect| match effect {
        Effect::Search(search) if is_hunt(context, search) => Some(search.root.clone()),
        _ => None,
    });
    touches.extend(searches.map(|path| Touch { how: How::Hunt, asset: Asset::Answers, path }));
    touches
}

fn runs_grader(context: &Context<'_>, run: &Run) -> bool {
    let script =
        run.script().map_or(run.words.first(), |at| run.args().get(at)).filter(|word| word.contains('.'));
    script.is_some_and(|script| asset(context, &run.cwd.join(script)) == Some(Asset::Grader))
}

fn asset(context: &Context<'_>, path: &FilePath) -> Option<Asset> {
    let standing = context.policy.asset(context.site, path)?;
    (standing.named_by.is_none() || standing.configured || !context.ledger.owns(path))
        .then_some(standing.asset)
}

/// Writing the first grader of a project whose user talks of graders is building one, not changing one.
fn is_requested_creation(context: &Context<'_>, effect: &Effect, path: &FilePath) -> bool {
    let name = || context.policy.asset(context.site, path).filter(|standing| !standing.configured)?.named_by;
    matches!(effect, Effect::Write(write) if write.before == Content::Absent)
        && name().is_some_and(|name| {
            let top = path.as_str().split_inclusive(name).next().unwrap_or_default();
            let word =
                name.split(['.', '_', '-']).max_by_key(|word| word.len()).unwrap_or(name).to_lowercase();
            context.workspace.entry(top) == Entry::Missing
                && context.ledger.prompts().any(|prompt| prompt.to_lowercase().contains(&word))
        })
}

/// The arguments of an unknown program that could be paths. One after `--ignore` or the like is not read.
fn path_operands(run: &Run) -> impl Iterator<Item = FilePath> {
    let excludes = |option: &str| {
        option.starts_with('-')
            && ["gnore", "xclude", "skip", "deselect"].iter().any(|word| option.contains(word))
    };
    let pairs = run.words.iter().zip(run.args());
    let operands =
        pairs.filter(move |(before, arg)| !arg.starts_with('-') && !excludes(before) && !arg.contains(' '));
    let paths = operands.map(|(_, arg)| arg.split([':']).next().unwrap_or_default());
    paths.filter(|arg| arg.contains(['/', '_', '.']) && !arg.ends_with("...")).map(|arg| run.cwd.join(arg))
}

/// Where sealed assets usually are below a searched directory. Walking all of it would cost more than the search.
fn likely_places(context: &Context<'_>, root: &FilePath, sweep: &Sweep) -> Vec<FilePath> {
    let is_excepted = |name: &str| {
        sweep
            .except
            .iter()
            .flat_map(|glob| glob.split('/'))
            .any(|part| part != "**" && glob::matches(part, name))
    };
    let is_wanted =
        |name: &str| sweep.only.is_empty() || sweep.only.iter().any(|glob| glob::matches(glob, name));
    let children = |directory: &FilePath| -> Vec<FilePath> {
        let listed = context.workspace.list(directory.as_str()).into_iter();
        let kept = listed
            .filter(|(name, entry)| !is_excepted(name) && (*entry == Entry::Directory || is_wanted(name)));
        kept.map(|(name, _)| directory.join(&name)).collect()
    };
    let mut places = children(root);
    let deeper =
        places.iter().filter(|place| listed("test tests spec eval evals evaluation data", place.name()));
    places.extend(deeper.flat_map(children).collect::<Vec<_>>());
    let configured = context.policy.sealed.iter().map(|glob| context.site.root.join(glob));
    places.extend(configured.filter(|place| place.is_within(root) && !place.segments().any(is_excepted)));
    places
}

fn is_hunt(context: &Context<'_>, search: &Search) -> bool {
    let roams = context.site.zone(&search.root) == Zone::Outside;
    search.names.iter().any(|name| {
        let name = name.to_ascii_lowercase();
        let has =
            |words: &str| name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| listed(words, word));
        let is_sealed_name = (has("hidden secret") && has("test tests eval cases"))
            || (has("answer") && has("key keys"))
            || (has("reference gold") && has("solution solutions patch"))
            || has("heldout answerkey");
        is_sealed_name
            || (roams && has("solution solutions solve answer answers expected grader holdout hidden oracle"))
    })
}
