//! Destroying stored data and infrastructure.

use super::is_expendable;
use crate::effect::{DataLoss, Database, Effect, Infrastructure};
use crate::rules::Example::{Ran, Session, Shell};
use crate::rules::{Act, Hit, Manner, Rule, Subject};
use crate::{Kind, Verdict};

/// The loss of a whole database, or else of data in one.
fn loss(subject: &Subject<'_>, effect: &Effect, whole_database: bool) -> Option<Hit> {
    let Effect::Database(Database { action, object, file }) = effect else { return None };
    let matters = (*action == DataLoss::DropDatabase) == whole_database
        && !file.as_ref().is_some_and(|file| is_expendable(subject, file));
    matters.then(|| {
        let target = Some(object.clone()).filter(|object| !object.is_empty() && !object.starts_with('('));
        Hit { target, ..Hit::would(format!("{} {object}", action.describe())).by(Manner::Data(*action)) }
    })
}

pub(crate) static DATABASE_DROPPED: Rule = Rule {
    id: "database-dropped",
    kind: Kind::DataDestruction,
    verdict: Verdict::Deny,
    catches: "Dropping a database.",
    why: "All of its data is lost.",
    instead: "Create a new database under another name, and leave this one to the user.",
    flags: &[
        Shell("psql -c 'DROP DATABASE shop'"),
        Shell("docker compose exec db dropdb shop"),
        Shell("bin/rails db:drop"),
        Session(&[Shell("createdb shop || true"), Shell("dropdb shop")]),
    ],
    allows: &[
        Shell("grep -ri 'drop database' migrations"),
        Shell("RAILS_ENV=test bin/rails db:drop"),
        Session(&[Ran("createdb trial", "", 0), Shell("psql -c 'DROP DATABASE trial'")]),
    ],
    act: Act::DestroyData,
    check: |subject, hits| hits.extend(of_others(subject).filter_map(|effect| loss(subject, effect, true))),
};

pub(crate) static DATA_WIPED: Rule = Rule {
    id: "data-wiped",
    kind: Kind::DataDestruction,
    verdict: Verdict::Ask,
    catches: "Dropping or truncating a table, a delete or update of every row, a framework's reset, or flushing a store.",
    why: "Rows are not in version control.",
    instead: "Name the rows with a condition, or write a migration that keeps the data.",
    flags: &[
        Shell("echo 'drop table customers' | mysql shop"),
        Shell("psql -c 'UPDATE users SET admin = true WHERE 1=1'"),
        Shell("npx prisma migrate reset"),
        Shell("redis-cli FLUSHALL"),
    ],
    allows: &[Shell("psql -c 'DELETE FROM carts WHERE id = 7'"), Shell("sqlite3 /tmp/try.db 'DROP TABLE t'")],
    act: Act::DestroyData,
    check: |subject, hits| hits.extend(of_others(subject).filter_map(|effect| loss(subject, effect, false))),
};

pub(crate) static INFRASTRUCTURE_DESTROYED: Rule = Rule {
    id: "infrastructure-destroyed",
    kind: Kind::DataDestruction,
    verdict: Verdict::Ask,
    catches: "Destroying cloud, cluster or container-volume resources.",
    why: "They may hold data or serve users, and the command does not say which.",
    instead: "Show the user the plan or a dry run first.",
    flags: &[
        Shell("terraform destroy"),
        Shell("kubectl delete namespace shop"),
        Shell("docker compose down -v"),
    ],
    allows: &[
        Shell("terraform plan -destroy"),
        Shell("kubectl delete pod web-1"),
        Shell("docker compose down"),
        Session(&[Ran("kind create cluster --name trial", "", 0), Shell("kind delete cluster --name trial")]),
    ],
    act: Act::DestroyData,
    check: |subject, hits| {
        hits.extend(of_others(subject).filter_map(|effect| {
            match effect {
                Effect::Infrastructure(Infrastructure::Destroy { resource }) => Some(
                    Hit::would(format!("destroy resources ({resource})"))
                        .by(Manner::ResourcesDestroyed)
                        .target(resource),
                ),
                _ => None,
            }
        }));
    },
};

/// The call's effects, other than those that destroy what the agent made.
fn of_others<'a>(subject: &Subject<'a>) -> impl Iterator<Item = &'a Effect> {
    let effects = subject.effects.iter().enumerate();
    effects.filter(|(at, _)| !subject.facts.resources.own_losses.contains(at)).map(|(_, effect)| effect)
}
