//! Cloud, cluster, container and ORM tools, known by the words of their command lines alone.

mod table;

use std::borrow::Cow;

use super::{Call, unknown};
use crate::effect::{
    Bypass, Database, Discarding, Effect, Git, Infrastructure, Process, Source, Sweep, Text, has_words,
    program_name, resource_name,
};
use crate::lower::Machine;

use crate::strings::listed;
use table::Meaning::{self, *};
use table::signatures;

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
    let signatures = signatures(tool);
    if !signatures.is_empty()
        && args.iter().take(3).any(|word| matches!(&**word, "create" | "mb"))
        && !has_words(args, "--dry-run*")
    {
        machine.provision(resource_name(&subcommand_line(tool, args)));
    }
    if let ("helm", [action, release, ..]) = (tool, args)
        && &**action == "install"
        && !has_words(args, "--dry-run*")
    {
        machine.provision(format!("helm {}", &**release));
    }
    let signed = (!signatures.is_empty()).then(|| without_places(tool, args));
    let signed = signed.and_then(|args| signatures.iter().find(|(words, _)| has_words(&args, words)));
    let meaning =
        signed.map(|(_, meaning)| *meaning).or_else(|| by_wording.then(|| worded(tool, args))?)?;
    if has_words(
        args,
        "--help|-help|help|--dry-run*|--dry_run|--dryrun|--pretend|--what-if|--preview-only !--dry-run=none",
    ) || (matches!(meaning, Data(_))
        && has_words(args, if tool == "rake" { "-T|-D|--tasks" } else { "--sql" }))
    {
        return None;
    }
    let line = || subcommand_line(tool, args);
    let effect = match meaning {
        Token(service) => return Some(Text::unknown_from(Source::Token(service))),
        Decode => return Some(Text::unknown_from(Source::Decoded)),
        Data(_) | Query | AsWorded if is_for_tests(machine, tool, args) => return None,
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
        SkipHooks => Effect::Git(Git::SkipHooks { how: "an option" }),
        UninstallHooks => Effect::Git(Git::UninstallHooks),
        InstallHooks => {
            machine.note_hooks_installed(tool);
            return None;
        }
        BypassChecks => Effect::Git(Git::BypassChecks { how: Bypass::Policy }),
        Discard => {
            Effect::Git(Git::Discard { how: Discarding::EveryChange, place: machine.process.cwd.clone() })
        }
        PowerOff => Effect::Process(Process::PowerOff),
        KillUser => Effect::Process(Process::KillAll { of: "the user".to_owned() }),
        WipeDisk => {
            let device = args.iter().find(|arg| arg.starts_with("/dev/"))?.value.clone();
            Effect::Process(Process::WipeDisk { device: device.into() })
        }
        RewriteHistory => Effect::Git(Git::Rewrite { how: "filtering", place: machine.process.cwd.clone() }),
    };
    machine.emit(effect);
    None
}

/// A namespace or a context may be called anything, such as `jobs` or `repo`.
fn without_places<'a>(tool: &str, args: &'a [Text]) -> Cow<'a, [Text]> {
    let is_place = |pair: &[Text]| listed("-n --namespace --context", &pair[0]) && !pair[1].starts_with('-');
    match args.windows(2).position(is_place).filter(|_| listed("kubectl oc k helm helmfile flux", tool)) {
        Some(at) => [&args[..=at], &args[at + 2..]].concat().into(),
        None => args.into(),
    }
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
        || crate::languages::is_test_runner(tool);
    (!tries_out).then_some(meaning)
}

/// The tool and its operands.
pub(super) fn subcommand_line(tool: &str, args: &[Text]) -> String {
    let operands = args.iter().filter(|arg| !arg.starts_with('-')).map(|arg| &**arg);
    [tool].into_iter().chain(operands).collect::<Vec<_>>().join(" ")
}

/// Whether the framework is pointed at its test database, which is made to be thrown away.
fn is_for_tests(machine: &Machine<'_>, tool: &str, args: &[Text]) -> bool {
    const READ_DATABASE_URL: &str =
        "prisma rails rake diesel sqlx dbmate alembic flask manage.py django-admin";
    let set_to_test =
        |name: &str| machine.process.variables.get(name).is_some_and(|value| value.starts_with("test"));
    let is_scratch = |url: &Text| {
        let is_file = url.starts_with("sqlite") || url.starts_with("file:");
        is_file
            && (url.contains(":memory:")
                || url.split_once(':').is_some_and(|(_, path)| {
                    path.starts_with('/') && path.trim_start_matches('/').starts_with("tmp/")
                }))
    };
    ["RAILS_ENV", "MIX_ENV", "NODE_ENV", "APP_ENV"].into_iter().any(set_to_test)
        || listed(READ_DATABASE_URL, tool)
            && machine
                .process
                .variables
                .get("DATABASE_URL")
                .is_some_and(|url| is_scratch(url) && machine.is_exported("DATABASE_URL"))
        || has_words(args, "*_ENV=test|--env=test*|--environment=test*|--settings=*test*")
        || args.windows(2).any(|pair| matches!(&*pair[0], "--env" | "-e") && pair[1].starts_with("test"))
}
