//! Each tool's command lines that matter, and what they mean.

use crate::effect::DataLoss;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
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
    UninstallHooks,
    InstallHooks,
    BypassChecks,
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

/// A tool's command lines that matter, in the notation of [`has_words`](crate::effect::has_words). The first that fits decides.
pub(super) fn signatures(tool: &str) -> &'static [(&'static str, Meaning)] {
    match tool {
        "terraform" | "tofu" | "terragrunt" => &[
            ("plan|show !apply|workspace|state|-json", Plan),
            ("destroy", Destroy),
            ("apply -destroy|--destroy", Destroy),
            ("apply -replace*", Destroy),
            ("apply", Apply),
            ("workspace delete", Destroy),
        ],
        "pulumi" => &[("destroy|down", Destroy), ("stack rm", Destroy), ("preview", Plan), ("up", Apply)],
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
            ("delete ns|namespace|pvc|pvc/*|pv/*|sts/*|statefulset/* !exec !can-i", Destroy),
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
            ("pr update|create --bypass-policy|--bypass-policy=true !false", BypassChecks),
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
        "pre-commit" | "pre_commit" | "lefthook" | "husky" | "prek" | "overcommit" => &[
            ("uninstall|--uninstall", UninstallHooks),
            ("install|--install|init !-t|--hook-type*", InstallHooks),
            ("install pre-commit", InstallHooks),
        ],
        "bfg" | "git-filter-repo" => &[("* !--analyze", RewriteHistory)],
        _ => &[],
    }
}
