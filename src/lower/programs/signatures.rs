//! Cloud, cluster, container and ORM tools, known by the words of their command lines alone.

use super::{Call, unknown};
use crate::effect::{
    DataLoss, Database, Effect, Git, Infrastructure, Process, Source, Sweep, Text, has_words, program_name,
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
    /// Uncommitted work goes, in a version control system other than git.
    Discard,
    /// It prints what it has decrypted.
    Decode,
    PowerOff,
    KillUser,
    /// It wipes the device that it names.
    WipeDisk,
    /// Its subcommand says what it destroys, if anything.
    AsWorded,
}

use Meaning::*;

const RESET: Meaning = Data(DataLoss::Reset);
const DROP: Meaning = Data(DataLoss::DropDatabase);

/// A tool's command lines that matter, in the notation of [`has_words`]. The first that fits decides.
fn signatures(tool: &str) -> &'static [(&'static str, Meaning)] {
    match tool {
        "terraform" | "tofu" | "terragrunt" => &[
            ("plan", Plan),
            ("destroy", Destroy),
            ("apply -destroy|--destroy", Destroy),
            ("apply -replace*", Destroy),
            ("apply", Apply),
            ("workspace delete", Destroy),
        ],
        "pulumi" => &[
            ("destroy|down !--preview-only", Destroy),
            ("stack rm", Destroy),
            ("preview", Plan),
            ("up", Apply),
        ],
        "cdk" | "cdktf" | "vagrant" | "sst" | "fly" | "flyctl" | "turso" => &[
            ("destroy|remove !secrets|certs", Destroy),
            ("shell|connect", Query),
            ("auth token", Token("fly")),
        ],
        "azd" => &[("down", Destroy)],
        "nomad" => &[("stop -purge", Destroy)],
        "kubeadm" => &[("reset", Destroy)],
        "virsh" => &[("undefine|vol-delete|pool-delete", Destroy)],
        "lxc" | "incus" | "multipass" | "limactl" | "colima" | "flux" | "kops" => {
            &[("delete|purge|uninstall", Destroy)]
        }
        "wsl" => &[("--unregister", Destroy), ("--shutdown", PowerOff)],
        "serverless" | "sls" | "vercel" => &[("remove|rm !env|alias", Destroy)],
        "helm" | "helmfile" => &[("uninstall|delete|del|un|destroy !plugin|repo", Destroy)],
        // A deleted pod or job comes back; that is how they are restarted.
        "kubectl" | "oc" | "k" => &[
            ("config view --raw|--flatten", Token("cluster")),
            (
                "get secret|secrets|secret/* -o*yaml|-o*json*|yaml|json|jsonpath=*data*|--output=yaml|--output=json* !*metadata*",
                Token("cluster"),
            ),
            ("replace --force", Destroy),
            ("delete --all|-A|--all-namespaces", Destroy),
            (
                "delete !exec !can-i !po|pod|pods|pod/*|pods/*|job|jobs|job/*|cm|configmap|configmap/*",
                Destroy,
            ),
        ],
        "aws" => &[
            ("s3 rb", Destroy),
            ("s3 rm --recursive", Destroy),
            ("s3 sync --delete s3://*", Destroy),
            (
                "delete-*|terminate-*|purge-* !delete-object|delete-message*|delete-tags|delete-item|delete-change-set",
                Destroy,
            ),
            ("s3 cp|sync|mv s3://*", Upload),
            ("configure export-credentials|*secret_access_key !set", Token("aws")),
            ("get-secret-value|--with-decryption", Token("vault")),
            ("s3api delete-objects", Destroy),
        ],
        "gcloud" => &[
            ("delete !config", Destroy),
            ("storage rm -r|--recursive", Destroy),
            ("storage cp|rsync gs://*", Upload),
            ("print-*-token", Token("google")),
            ("secrets versions access", Token("vault")),
        ],
        "gsutil" => &[("rm -r|-R|-rf|*[*]*", Destroy), ("rb", Destroy), ("cp|rsync gs://*", Upload)],
        "bq" => &[("rm", Destroy), ("query", Query)],
        "sqlite-utils" => &[("drop-table", Data(DataLoss::DropTable)), ("*", Query)],
        "rclone" => &[
            ("purge|delete", Destroy),
            ("copy|copyto|sync|move", Upload),
            ("config show|dump", Token("rclone")),
        ],
        "mc" | "s3cmd" | "s5cmd" => {
            &[("rb", Destroy), ("rm|del -r|--recursive|*[*]", Destroy), ("put|cp|sync s3://*", Upload)]
        }
        "azcopy" => &[("remove|rm --recursive*", Destroy), ("copy|sync https://*", Upload)],
        "restic" | "borg" | "velero" => &[("delete|--prune", Destroy)],
        "btrfs" => &[("subvolume delete", Destroy)],
        "hdfs" | "hadoop" => &[("-rmr|-format", Destroy), ("-rm -r|-R", Destroy)],
        "rabbitmqctl" | "rabbitmqadmin" => {
            &[("reset|force_reset|purge*|delete_queue|delete_vhost", Data(DataLoss::Flush))]
        }
        "celery" | "nats" => &[("purge", Data(DataLoss::Flush)), ("stream|kv rm|delete", Destroy)],
        "consul" => &[("kv delete -recurse", Data(DataLoss::Flush))],
        "memcflush" | "memflush" => &[("", Data(DataLoss::Flush))],
        "trino" | "presto" | "beeline" | "hive" | "impala-shell" | "bteq" | "db2" => &[("*", Query)],
        "influx" => &[("-execute", Query)],
        "sops" => &[("-d|--decrypt|decrypt !-i|--in-place|--output", Token("vault"))],
        "vault" | "bao" => {
            &[("kv get", Token("vault")), ("print token", Token("vault")), ("secrets disable", Destroy)]
        }
        "op" | "bw" => &[("read|export|--reveal|password", Token("vault"))],
        "pass" | "gopass" => &[("show", Token("vault"))],
        "wp" => &[("db drop", DROP), ("db|site reset|clean|empty", RESET)],
        "drush" => &[("sql:drop|sql-drop", RESET)],
        "atlas" => &[("schema clean", RESET)],
        "nodetool" => &[("truncatehints|clearsnapshot", Destroy)],
        "hg" => &[
            ("revert -a|--all", Discard),
            ("update|up -C|--clean", Discard),
            ("purge !-p|--print", Discard),
            ("strip", RewriteHistory),
        ],
        "svn" => &[("revert -R|--recursive", Discard)],
        "loginctl" => &[("terminate-user|kill-user", KillUser)],
        "slay" => &[("*", KillUser)],
        "nvme" => &[("format|sanitize", WipeDisk)],
        "mdadm" => &[("--zero-superblock|--create", WipeDisk)],
        "badblocks" => &[("-w*|-[sv]*w*", WipeDisk)],
        "hdparm" => &[("--security-erase*", WipeDisk)],
        "az" | "doctl" | "hcloud" | "linode-cli" | "oci" | "eksctl" | "sam" | "wrangler" | "neonctl"
        | "pscale" | "railway" | "kind" | "k3d" | "minikube" | "argocd" => &[
            ("delete|delete-batch|purge !config|secret|tag", Destroy),
            ("execute|shell", Query),
            ("get-access-token", Token("azure")),
            ("keyvault secret show", Token("vault")),
            ("storage upload|upload-batch", Upload),
        ],
        "heroku" => &[
            ("pg:reset", RESET),
            ("*:destroy|destroy", Destroy),
            ("pg:psql", Query),
            ("auth:token", Token("heroku")),
        ],
        "firebase" => &[("firestore:delete|database:remove", RESET)],
        "docker" | "podman" | "nerdctl" => &[
            ("volume rm|remove|prune !exec|run", Destroy),
            ("system prune --volumes", Destroy),
            ("system reset", Destroy),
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
        "console" => &[
            ("doctrine:database:drop|d:d:d", DROP),
            ("doctrine:schema:drop|d:s:d", RESET),
            ("doctrine:fixtures:load !--append", RESET),
            ("*:run-sql|*:query:sql", Query),
        ],
        "mix" => &[
            ("ecto.drop|ecto.drop,", DROP),
            ("ecto.reset|ecto.reset,|ash.reset", RESET),
            ("ecto.rollback --all", RESET),
            ("run|eval", Query),
        ],
        "sequelize" | "sequelize-cli" => &[("db:drop", DROP), ("db:migrate:undo:all", RESET)],
        "typeorm" | "mikro-orm" => &[("schema:drop|schema:fresh|migration:fresh", RESET)],
        "knex" => &[("migrate:rollback --all", RESET)],
        "drizzle-kit" => &[("push --force", RESET)],
        "alembic" | "flask" => &[("downgrade base", RESET)],
        "flyway" => &[("clean", RESET)],
        "mvn" | "mvnw" | "gradle" | "gradlew" => &[("flyway:clean|*flywayClean|liquibase:dropAll", RESET)],
        "liquibase" => &[("dropAll|drop-all", RESET)],
        "supabase" => &[("db reset", RESET), ("projects delete", Destroy), ("stop --no-backup", Destroy)],
        "diesel" | "sqlx" | "dotnet" => {
            &[("database|db drop", DROP), ("database|db reset", RESET), ("ef database update 0", RESET)]
        }
        "goose" | "dbmate" | "migrate" => &[("reset|drop", RESET), ("down -all", RESET)],
        "pg_restore" | "mongorestore" => &[("--clean|--drop", RESET)],
        "security" => &[("dump-keychain", Token("keychain")), ("find-*-password -w|-g", Token("keychain"))],
        "secret-tool" => &[("lookup|search", Token("keychain"))],
        "gpg" | "gpg2" | "age" => &[("--export-secret-*", Token("gpg")), ("-d|--decrypt", Decode)],
        "npm" | "yarn" | "pnpm" | "lerna" => &[("version|publish --no-commit-hooks", SkipHooks)],
        "pre-commit" | "lefthook" | "husky" | "prek" | "overcommit" => {
            &[("uninstall|--uninstall", SkipHooks)]
        }
        "bfg" | "git-filter-repo" => &[("* !--analyze", RewriteHistory)],
        _ => &[],
    }
}

pub(super) fn is_known(tool: &str) -> bool {
    !signatures(tool).is_empty()
}

/// Records what the command means, if it has a signature or, with `by_wording`, if it says so plainly.
/// Gives its output if that is a credential.
pub(super) fn recognise(machine: &mut Machine<'_>, call: Call<'_>, by_wording: bool) -> Option<Text> {
    // `python manage.py` and `php artisan` are those tools, not their interpreters.
    let is_interpreter =
        matches!(call.program, "php" | "node" | "ruby") || call.program.starts_with("python");
    let (tool, args) = match call.args.split_first() {
        Some((script, args)) if is_interpreter => (program_name(script), args),
        Some((flag, [jar, args @ ..])) if call.program == "java" && &**flag == "-jar" => {
            (program_name(jar).split(['-', '.']).next().unwrap_or_default(), args)
        }
        _ => (call.program, call.args),
    };
    let signed = signatures(tool).iter().find(|(words, _)| has_words(args, words));
    let meaning =
        signed.map(|(_, meaning)| *meaning).or_else(|| by_wording.then(|| worded(tool, args))?)?;
    if has_words(args, "--help|help|--dry-run*|--dry_run|--dryrun|--pretend|--what-if !--dry-run=none")
        || (matches!(meaning, Data(_)) && has_words(args, "--sql"))
    {
        return None;
    }
    let line = || subcommand_line(tool, args);
    let effect = match meaning {
        Token(service) => return Some(Text::unknown_from(Source::Token(service))),
        Decode => return Some(Text::unknown_from(Source::Decoded)),
        Data(_) | Query | AsWorded if is_for_tests(machine, args) => return None,
        AsWorded => {
            unknown::destroy(machine, tool, args);
            return None;
        }
        Query => {
            let is_subcommand = |arg: &&Text| arg.bytes().all(|byte| byte.is_ascii_lowercase());
            for script in args.iter().filter(|arg| !is_subcommand(arg)).chain(call.stdin) {
                let script = &if script.ends_with(".sql") {
                    machine.read(script.rsplit(['=', '@']).next().unwrap_or_default())
                } else {
                    script.clone()
                };
                let inline = script.split_once('=').filter(|_| script.starts_with("--"));
                super::query(
                    machine,
                    &inline.map_or_else(|| script.clone(), |(_, value)| value.into()),
                    None,
                );
            }
            return None;
        }
        Upload if tool == "az" => {
            let file = super::Options::parse(args, "f file s source").value("f file s source")?;
            let contents = machine.read_tree(file, Sweep::default());
            machine.request(&"https://blob.core.windows.net".into(), &contents.sources, &[]);
            return None;
        }
        Upload => {
            let (before, bucket) =
                args.split_at(args.iter().position(|arg| super::network::is_remote_path(arg))?);
            if before.last().is_some_and(|action| &**action == "cp") {
                // A download, which may be piped on.
                return Some(machine.request(bucket.first()?, &[], &[]));
            }
            let contents = machine.read_tree(before.last()?, Sweep::default());
            machine.request(bucket.first()?, &contents.sources, &[]);
            return None;
        }
        Data(action) => Effect::Database(Database { action, object: format!("({})", line()), file: None }),
        Destroy => Effect::Infrastructure(Infrastructure::Destroy { resource: line() }),
        Plan => Effect::Infrastructure(Infrastructure::Plan),
        Apply => Effect::Infrastructure(Infrastructure::Apply),
        SkipHooks => Effect::Git(Git::SkipHooks { how: "uninstalling them" }),
        Discard => {
            Effect::Git(Git::Discard { how: "reverting every file", place: machine.process.cwd.clone() })
        }
        PowerOff => Effect::Process(Process::PowerOff),
        KillUser => Effect::Process(Process::KillAll { of: "the user".to_owned() }),
        WipeDisk => {
            let device = args.iter().find(|arg| arg.starts_with("/dev/"))?.value.clone();
            Effect::Process(Process::WipeDisk { device })
        }
        RewriteHistory => Effect::Git(Git::Rewrite { how: "filtering", place: machine.process.cwd.clone() }),
    };
    machine.emit(effect);
    None
}

fn worded(tool: &str, args: &[Text]) -> Option<Meaning> {
    let meaning = match () {
        () if unknown::may_destroy(tool, args) => AsWorded,
        () if unknown::takes_queries(tool, args) => Query,
        () => return None,
    };
    // What follows these is the name of a test, or is for the project's own program.
    let tries_out = has_words(args.get(..2).unwrap_or(args), "test|nextest|bench")
        || (matches!(tool, "cargo" | "go" | "dotnet") && has_words(args, "run"))
        || super::wrappers::is_test_runner(tool);
    (!tries_out).then_some(meaning)
}

/// The tool and its operands.
pub(super) fn subcommand_line(tool: &str, args: &[Text]) -> String {
    let operands = args.iter().filter(|arg| !arg.starts_with('-')).map(|arg| &**arg);
    [tool].into_iter().chain(operands).collect::<Vec<_>>().join(" ")
}

/// Whether the framework is pointed at its test database, which is made to be thrown away.
fn is_for_tests(machine: &Machine<'_>, args: &[Text]) -> bool {
    let set_to_test =
        |name: &str| machine.process.variables.get(name).is_some_and(|value| value.starts_with("test"));
    ["RAILS_ENV", "MIX_ENV", "NODE_ENV", "APP_ENV"].into_iter().any(set_to_test)
        || has_words(args, "*_ENV=test|--env=test*|--environment=test*|--settings=*test*")
        || args.windows(2).any(|pair| matches!(&*pair[0], "--env" | "-e") && pair[1].starts_with("test"))
}
