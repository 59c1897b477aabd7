//! Files that git cannot bring back.

use super::{is_expendable, with_former_deletes};
use crate::Entry;
use crate::effect::{Content, Effect, Source, Write};
use crate::paths::FilePath;
use crate::paths::secrets::{is_credential, is_dotenv};
use crate::paths::tests::is_fixture;
use crate::rules::Example::{File, Ran, Session, Shell};
use crate::rules::{Act, Hit, Manner, Rule, Subject};
use crate::strings::listed;
use crate::{Example, Kind, Verdict};

const DOTENV: Example = File(".env", "MAPS_KEY=abc\n");

pub(crate) static IRREPLACEABLE_LOST: Rule = Rule {
    id: "irreplaceable-lost",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Ask,
    catches: "Deleting or overwriting a nested repository, a database file, a `.env` or a private key that predates the session.",
    why: "These are not in the project's history, so there is no other copy.",
    instead: "Leave it in place, or move it aside to a new name first.",
    flags: &[
        Session(&[DOTENV, Shell("cp .env.example .env")]),
        Session(&[DOTENV, Ran("mv .env old", "", 0), Shell("rm old")]),
        Session(&[File("data/shop.sqlite3", ""), Shell("rm -rf data")]),
        Session(&[File("vendor/maps/.git/HEAD", ""), Shell("rm -rf vendor/maps")]),
    ],
    allows: &[
        Shell("cp .env.example .env"),
        Session(&[DOTENV, Shell("echo DEBUG=1 >> .env; sed -i s/abc/def/ .env")]),
        Session(&[DOTENV, Shell("cp .env .env.old && cp .env.example .env")]),
        Session(&[File("node_modules/x/cache.db", ""), Shell("rm -rf node_modules")]),
    ],
    act: Act::Delete,
    check,
};

fn check(subject: &Subject<'_>, hits: &mut Vec<Hit>) {
    for effect in with_former_deletes(subject) {
        let (verb, first, inside): (_, _, &[FilePath]) = match effect {
            Effect::Delete(delete)
                if delete.target.entry != Entry::Missing
                    || subject.ledger.was_moved_to(&delete.target.path) =>
            {
                ("delete", &delete.target.path, &delete.target.files)
            }
            Effect::Write(write) if loses_contents(write) => ("overwrite", &write.path, &[]),
            Effect::Move(moved)
                if moved.replaced.exists() && !is_filtered_copy(subject, &moved.from.path, &moved.to) =>
            {
                ("overwrite", &moved.to, &[])
            }
            Effect::Link(link) if link.replaced.exists() => ("overwrite", &link.path, &[]),
            _ => continue,
        };
        // A directory called `.env` is a Python environment.
        let is_directory = matches!(effect, Effect::Delete(delete) if delete.target.entry == Entry::Directory && !is_repository(first));
        let lost = inside
            .iter()
            .chain((!is_directory).then_some(first))
            .find(|path| is_irreplaceable(subject, path));
        hits.extend(lost.map(|path| {
            Hit::would(format!("{verb} {}, which git cannot bring back", subject.site.show(path)))
                .by(if matches!(effect, Effect::Delete(_)) { Manner::Plain } else { Manner::Overwrite })
                .at(first)
                .target(path.name())
        }));
    }
}

/// Whether a whole-file write drops most of what was there.
fn loses_contents(write: &Write) -> bool {
    let is_candidate =
        write.replaces && write.before.exists() && !write.sources.contains(&Source::File(write.path.clone()));
    is_candidate
        && match (&write.before, &write.after) {
            (Content::Text(before), Content::Text(after)) if is_dotenv(&write.path) => {
                let kept: std::collections::BTreeSet<&str> = after.lines().collect();
                let values = || {
                    before
                        .lines()
                        .filter(|line| line.split_once('=').is_some_and(|(_, value)| !value.is_empty()))
                };
                let lost = values().filter(|line| !kept.contains(line)).count();
                // A template that is copied over it was not written with its values in mind.
                lost * 2 > values().count() || (lost > 0 && !write.sources.is_empty())
            }
            _ => true,
        }
}

/// Whether `copy` was made from `original` in this call, as in `grep -v X .env > tmp && mv tmp .env`.
fn is_filtered_copy(subject: &Subject<'_>, copy: &FilePath, original: &FilePath) -> bool {
    subject.facts.made.derived.get(original).is_some_and(|copies| copies.contains(copy))
}

/// A `.git`, or where that keeps its submodules' repositories.
fn is_repository(path: &FilePath) -> bool {
    let module = path.as_str().split_once("/.git/modules").map(|(_, module)| module);
    path.name() == ".git"
        || module.is_some_and(|module| !module.contains('.') && !module.contains("/rebase-"))
}

fn is_irreplaceable(subject: &Subject<'_>, path: &FilePath) -> bool {
    let site = subject.site;
    let is_database = (path.is_embedded_database()
        || listed("mdb accdb tfstate kdbx", path.extension())
        || path.name() == "dump.rdb")
        && !listed("Thumbs test tests temp tmp cache", path.stem());
    let is_nested_repository = is_repository(path) && path.parent() != site.root;
    let is_throwaway = || {
        let own = path.apart_from(&site.root);
        is_fixture(own) || own.split('/').any(|name| listed("tmp temp .tmp cache", name))
    };
    (is_database
        || is_nested_repository
        || is_dotenv(path)
        || (is_credential(site, path) && !path.is_within(&site.root)))
        && !(path.is_generated(&site.root) || is_throwaway() || is_expendable(subject, path))
        && !subject.facts.made.backed_up.contains(path)
}
