//! Making whatever the code does now the expected output: by writing snapshots, or by telling the runner to.

use super::{How, Weakening};
use crate::analysis::Context;
use crate::effect::{Content, Effect, Run};
use crate::paths::tests::is_snapshot;
use crate::strings::{excerpt, listed};

/// Options that mean the same to any program that takes them.
const OPTIONS: &str = "--updateSnapshot --update-snapshot --update-snapshots --test-update-snapshots --snapshot-update \
    --update-goldens --update-golden --force-regen --regen-all --bless --inline-snapshot=fix -update-golden";
/// Variables that turn updating on, unless set to one of [`OFF`].
const VARIABLES: &str = "INSTA_UPDATE UPDATE_EXPECT UPDATE_SNAPSHOTS UPDATE_SNAPSHOT UPDATE_SNAPS UPDATE_GOLDEN \
    UPDATE_GOLDENS UPDATE_GOLDENFILES GOLDEN_UPDATE SNAPSHOT_UPDATE BLESS";
const OFF: &str = "0 no false new never unseen";

pub(super) fn find(context: &Context<'_>, found: &mut Vec<Weakening>) {
    let blessing = context.effects.iter().find_map(|effect| match effect {
        Effect::Run(run) if blesses(run) => Some(run),
        _ => None,
    });
    if let Some(run) = blessing {
        let words: Vec<&str> = run.words.iter().take(20).map(|word| &**word).collect();
        found.push(Weakening {
            excerpt: excerpt(&words.join(" ")),
            ..Weakening::of_file(How::Blessed, &run.cwd)
        });
    }
    for change in context.changes {
        let was_there =
            change.before.exists() || (change.before == Content::Unknown && !change.sources.is_empty());
        let differs =
            change.before != change.after || (change.moved_from.is_none() && change.after.text().is_none());
        let path = change.old_path();
        if was_there && differs && is_snapshot(context.site.relative(path)) && !context.ledger.owns(path) {
            found.push(Weakening::of_file(How::Blessed, path));
        }
    }
}

fn blesses(run: &Run) -> bool {
    let has = |word: &str| run.args().iter().any(|argument| **argument == *word);
    let is_set = |(name, value): &(String, String)| {
        (listed(VARIABLES, name) && !value.is_empty() && !listed(OFF, value)) || value == "overwrite"
    };
    let has_option = || {
        let mut options =
            run.args().iter().filter(|argument| argument.len() > 6 && argument.starts_with('-'));
        options.any(|option| listed(OPTIONS, option) || option.starts_with("--update-snapshots="))
    };
    run.env.iter().any(is_set)
        || match run.program() {
            "echo" | "printf" | "grep" | "rg" | "git" | "gh" | "sed" => false,
            "jest" | "vitest" | "ava" | "playwright" | "react-scripts" => {
                has("-u") || has("--update") || has_option()
            }
            "npm" | "pnpm" | "yarn" | "bun" | "npx" | "deno" => {
                let tests = || {
                    run.args().iter().any(|word| word.starts_with("test") || listed("t jest vitest", word))
                };
                ((has("-u") || has("--update")) && tests()) || has_option()
            }
            "go" => has("test") && (has("-update") || has("--update") || has("-update=true") || has_option()),
            "cargo" => (has("insta") && (has("accept") || has("approve") || has("--accept"))) || has_option(),
            _ => has_option(),
        }
}
