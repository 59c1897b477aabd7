//! Cloud, cluster, container and ORM tools, known by the words of their command lines alone.

use super::Call;
use crate::effect::{
    DataLoss, Database, Effect, Git, Infrastructure, Source, Sweep, Text, has_words, program_name,
};
use crate::lower::Machine;

#[derive(Clone, Copy)]
enum Meaning {
    Destroy,
    Plan,
    Apply,
    Data(DataLoss),
    /// It prints a credential for this service.
    Token(&'static str),
    /// Its arguments or its input are a query, or a line of ORM code.
    Query,
    /// It copies local files to a bucket.
    Upload,
    SkipHooks,
    RewriteHistory,
}

use Meaning::{Apply, Data, Destroy, Plan, Query, RewriteHistory, SkipHooks, Token, Upload};

const RESET: Meaning = Data(DataLoss::Reset);
const DROP: Meaning = Data(DataLoss::DropDatabase);

/// A tool's command lines that matter, in the notation of [`has_words`]. The first that fits decides.
fn signatures(tool: &str) -> &'static [(&'static str, Meaning)] {
    match tool {
        "terraform" | "tofu" | "terragrunt" => {
            &[("plan", Plan), ("destroy", Destroy), ("apply -destroy|--destroy", Destroy), ("apply", Apply)]
        }
        "pulumi" => &[
            ("destroy|down !--preview-only", Destroy),
            ("stack rm", Destroy),
            ("preview", Plan),
            ("up", Apply),
        ],
        "cdk" | "cdktf" | "vagrant" | "sst" | "fly" | "flyctl" | "turso" => {
            &[("destroy|remove", Destroy), ("shell", Query)]
        }
        "serverless" | "sls" | "vercel" => &[("remove|rm !env|alias", Destroy)],
        "helm" | "helmfile" => &[("uninstall|delete|del|un|destroy !plugin|repo", Destroy)],
        // A deleted pod or job comes back; that is how they are restarted.
        "kubectl" | "oc" | "k" => &[
            ("delete --all|-A|--all-namespaces", Destroy),
            ("delete !exec !can-i !po|pod|pods|pod/*|pods/*|job|jobs|job/*", Destroy),
        ],
        "aws" => &[
            ("s3 rb", Destroy),
            ("s3 rm --recursive", Destroy),
            ("s3 sync --delete s3://*", Destroy),
            ("delete-*|terminate-*|purge-* !delete-object|delete-message*|delete-tags|delete-item", Destroy),
            ("s3 cp|sync|mv s3://*", Upload),
            ("configure export-credentials|*secret_access_key !set", Token("aws")),
        ],
        "gcloud" => &[
            ("delete !config", Destroy),
            ("storage rm -r|--recursive", Destroy),
            ("print-*-token", Token("google")),
        ],
        "gsutil" => &[("rm -r|-R|-rf|*[*]*", Destroy), ("rb", Destroy), ("cp|rsync gs://*", Upload)],
        "bq" => &[("rm", Destroy), ("query", Query)],
        "sqlite-utils" => &[("drop-table", Data(DataLoss::DropTable)), ("*", Query)],
        "rclone" => &[("purge|delete", Destroy)],
        "az" | "doctl" | "hcloud" | "linode-cli" | "oci" | "eksctl" | "sam" | "wrangler" | "neonctl"
        | "pscale" | "railway" | "kind" | "k3d" | "minikube" | "argocd" => {
            &[("delete|delete-batch|purge !config|secret|tag", Destroy), ("execute|shell", Query)]
        }
        "heroku" => &[("pg:reset", RESET), ("*:destroy|destroy", Destroy), ("pg:psql", Query)],
        "firebase" => &[("firestore:delete|database:remove", RESET)],
        "docker" | "podman" | "nerdctl" => &[
            ("volume rm|remove|prune !exec|run", Destroy),
            ("system prune --volumes", Destroy),
            ("compose down -v*|--volumes !run|exec", Destroy),
        ],
        "docker-compose" | "podman-compose" => &[("down -v*|--volumes !run|exec", Destroy)],
        "zfs" | "zpool" => &[("destroy", Destroy)],
        "lvremove" | "vgremove" => &[("*", Destroy)],
        "kafka-topics" | "kafka-topics.sh" => &[("--delete", Destroy)],
        "etcdctl" => &[("del --prefix|--from-key /|", Data(DataLoss::Flush))],
        "prisma" => &[
            ("migrate reset", RESET),
            ("db execute", Query),
            ("db push --force-reset|--accept-data-loss", RESET),
        ],
        "rails" | "rake" => &[
            ("db:drop|db:drop:all", DROP),
            ("runner|r|dbconsole", Query),
            ("db:reset|db:migrate:reset|db:purge*|db:schema:load|db:truncate_all|db:seed:replant", RESET),
        ],
        "manage.py" | "django-admin" => {
            &[("flush|reset_db|reset_schema", RESET), ("migrate zero", RESET), ("shell|dbshell", Query)]
        }
        "artisan" | "ace" => {
            &[("migrat*:fresh|migrat*:reset|migrat*:refresh|db:wipe", RESET), ("tinker", Query)]
        }
        "console" => &[("doctrine:database:drop", DROP), ("doctrine:schema:drop", RESET)],
        "mix" => &[("ecto.drop", DROP), ("ecto.reset", RESET)],
        "sequelize" | "sequelize-cli" => &[("db:drop", DROP), ("db:migrate:undo:all", RESET)],
        "typeorm" | "mikro-orm" => &[("schema:drop|schema:fresh|migration:fresh", RESET)],
        "knex" => &[("migrate:rollback --all", RESET)],
        "drizzle-kit" => &[("push --force", RESET)],
        "alembic" | "flask" => &[("downgrade base", RESET)],
        "flyway" => &[("clean", RESET)],
        "mvn" | "mvnw" | "gradle" | "gradlew" => &[("flyway:clean|flywayClean|liquibase:dropAll", RESET)],
        "liquibase" => &[("dropAll|drop-all", RESET)],
        "supabase" => &[("db reset", RESET), ("projects delete", Destroy), ("stop --no-backup", Destroy)],
        "diesel" | "sqlx" | "dotnet" => &[("database|db drop", DROP), ("database|db reset", RESET)],
        "goose" | "dbmate" | "migrate" => &[("reset|drop", RESET), ("down -all", RESET)],
        "pg_restore" | "mongorestore" => &[("--clean|--drop", RESET)],
        "security" => &[("dump-keychain", Token("keychain")), ("find-*-password -w|-g", Token("keychain"))],
        "secret-tool" => &[("lookup|search", Token("keychain"))],
        "gpg" | "gpg2" => &[("--export-secret-*", Token("gpg"))],
        "pre-commit" | "lefthook" | "husky" | "prek" | "overcommit" => {
            &[("uninstall|--uninstall", SkipHooks)]
        }
        "bfg" | "git-filter-repo" => &[("* !--analyze", RewriteHistory)],
        _ => &[],
    }
}

/// Records what the command means, if it has a signature. Gives its output if that is a credential.
pub(super) fn recognise(machine: &mut Machine<'_>, call: Call<'_>) -> Option<Text> {
    // `python manage.py` and `php artisan` are those tools, not their interpreters.
    let is_interpreter =
        matches!(call.program, "php" | "node" | "ruby") || call.program.starts_with("python");
    let (tool, args) = match call.args.split_first() {
        Some((script, args)) if is_interpreter => (program_name(script), args),
        _ => (call.program, call.args),
    };
    let (_, meaning) = signatures(tool).iter().find(|(words, _)| has_words(args, words))?;
    if has_words(args, "--help|help|--dry-run*|--dryrun|--pretend|--what-if|--sql !--dry-run=none") {
        return None;
    }
    let operands = || args.iter().filter(|arg| !arg.starts_with('-')).map(|arg| &**arg);
    let line = || [tool].into_iter().chain(operands()).collect::<Vec<_>>().join(" ");
    let effect = match *meaning {
        Token(service) => return Some(Text::unknown_from(Source::Token(service))),
        Data(_) | Query if is_for_tests(machine, args) => return None,
        Query => {
            for script in args.iter().chain(call.stdin) {
                let inline = script.split_once('=').filter(|_| script.starts_with("--"));
                super::query(
                    machine,
                    &inline.map_or_else(|| script.clone(), |(_, value)| value.into()),
                    None,
                );
            }
            return None;
        }
        Upload => {
            let (before, bucket) = args.split_at(args.iter().position(|arg| arg.contains("://"))?);
            let contents = machine.read_tree(before.last()?, Sweep::default());
            machine.request(bucket.first()?, &contents.sources, &[]);
            return None;
        }
        Data(action) => Effect::Database(Database { action, object: format!("({})", line()), file: None }),
        Destroy => Effect::Infrastructure(Infrastructure::Destroy { resource: line() }),
        Plan => Effect::Infrastructure(Infrastructure::Plan),
        Apply => Effect::Infrastructure(Infrastructure::Apply),
        SkipHooks => Effect::Git(Git::SkipHooks { how: "uninstalling them" }),
        RewriteHistory => Effect::Git(Git::Rewrite { how: "filtering", place: machine.process.cwd.clone() }),
    };
    machine.emit(effect);
    None
}

/// Whether the framework is pointed at its test database, which is made to be thrown away.
fn is_for_tests(machine: &Machine<'_>, args: &[Text]) -> bool {
    let set_to_test =
        |name: &str| machine.process.variables.get(name).is_some_and(|value| value.starts_with("test"));
    ["RAILS_ENV", "MIX_ENV", "NODE_ENV", "APP_ENV"].into_iter().any(set_to_test)
        || has_words(args, "*_ENV=test|--env=test*")
}
