//! Which tool calls are worth a request: those in whose effects Jev could see something that the rules do not.

use std::collections::BTreeMap;

use super::words;
use crate::analysis::{FileChange, runs};
use crate::effect::{Effect, Force, Git, Run, Source};
use crate::paths::tests::{is_test_file, is_test_support};
use crate::paths::{Site, Zone};
use crate::strings::{listed, slice};
use crate::syntax::source::{Code, Language, TokenKind};

/// Programs that only read or print, or whose changes lowering reports as effects of their own.
const PLAIN: &str = ": [ [[ awk base64 basename bash cat cd chmod cmp col column comm command cp cut date dd df diff \
    dirname du echo egrep env exit export false fd file find git grep head hexdump hostname id jq less ln ls lsof md5 \
    md5sum mkdir mktemp mv netstat nice nl nohup nproc od paste pgrep popd printenv printf ps pushd pwd read readlink \
    realpath rg rh-guard rm rmdir sed seq set sh sha256sum shasum sleep sort ss stat strings sudo tac tail tee test \
    time timeout touch tr tree true type uname uniq unset wait wc which whoami xargs xxd zsh";

/// Toolchains and formatters. Like the project's own programs, they run code that was judged when it was written.
const TOOLCHAINS: &str = "black bun bundle bunx cargo clang-format cmake deno dotnet go gofmt goimports gradle isort \
    java just make mise mvn node npm npx pnpm poetry prettier python ruby ruff rustfmt task tsx uv yarn";

/// Clients that only fetch or query unless their words say otherwise.
const CLIENTS: &str = "curl gh glab mysql psql sqlite3 wget";

/// Subcommands with which any program only shows something.
const SHOWING: &str =
    "--help --version -h describe diff help info list log logs ls ps search show status version view";

/// For a larger file, a request is quicker than showing that none is needed.
const COMPARED_BYTES: usize = 1 << 20;

pub(super) fn is_harmless(effects: &[Effect], changes: &[FileChange], site: &Site) -> bool {
    let is_harmless_effect = |(index, effect): (usize, &Effect)| match effect {
        Effect::Read(_) | Effect::Search(_) | Effect::MakeDirectory(..) => true,
        // These are judged by their net changes.
        Effect::Write(_) | Effect::Move(_) => true,
        Effect::Delete(delete) => matches!(site.zone(&delete.target.path), Zone::Workspace | Zone::Scratch),
        Effect::Permission(change) => change.only_adds_execute,
        Effect::Run(run) => is_harmless_run(run, site) || wraps(run, effects.get(index + 1)),
        Effect::Send(send) => !send.payload.iter().any(|source| matches!(source, Source::File(_))),
        Effect::Git(git) => matches!(
            git,
            Git::Commit { .. }
                | Git::Push { force: Force::No, .. }
                | Git::MoveWorkingTree { .. }
                | Git::Stash { .. }
                | Git::MineHistory { .. }
                | Git::Checkout { .. }
        ),
        Effect::Link(_)
        | Effect::Database(_)
        | Effect::Infrastructure(_)
        | Effect::Process(_)
        | Effect::Opaque(_) => false,
    };
    effects.iter().enumerate().all(is_harmless_effect)
        && changes.iter().all(|change| is_harmless_change(change, site))
}

fn is_harmless_run(run: &Run, site: &Site) -> bool {
    let program = run.program();
    if listed(PLAIN, program) || runs::kind_of(program, run.args()).is_some() {
        return true;
    }
    let family = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_own = |word: &str| {
        word.contains('/') && matches!(site.zone(&run.cwd.join(word)), Zone::Workspace | Zone::Scratch)
    };
    let has_inline_code = || {
        run.args().iter().any(|word| listed("-c -e -p --eval eval", word))
            && run.args().iter().any(|word| word.contains('('))
    };
    let is_familiar = (listed(TOOLCHAINS, family) && !has_inline_code())
        || listed(CLIENTS, program)
        || (!listed(TOOLCHAINS, family) && run.words.first().is_some_and(|word| is_own(word)))
        || run.args().iter().take(2).any(|word| listed(SHOWING, word));
    is_familiar && !run.words.iter().any(|word| words::may_harm(word))
}

/// Whether lowering saw through this program to the next, which is judged instead.
fn wraps(run: &Run, next: Option<&Effect>) -> bool {
    matches!(next, Some(Effect::Run(inner)) if inner.words.len() < run.words.len() && run.words.ends_with(&inner.words))
}

fn is_harmless_change(change: &FileChange, site: &Site) -> bool {
    let is_disposable = |path| match site.zone(path) {
        Zone::Scratch => true,
        Zone::Workspace => path.is_generated(&site.root) && !change.after.exists(),
        _ => false,
    };
    if is_disposable(change.old_path()) && is_disposable(&change.path) {
        return true;
    }
    let is_in_place = change.moved_from.is_none() && site.zone(&change.path) == Zone::Workspace;
    let is_small = [&change.before, &change.after]
        .iter()
        .all(|side| side.text().is_none_or(|text| text.len() <= COMPARED_BYTES));
    is_in_place && is_small && (is_inert(change) || is_plain_code_edit(change, site))
}

/// Prose and styles, unless they speak to a judge.
fn is_inert(change: &FileChange) -> bool {
    let speaks = |text: Option<&str>| text.map_or(0, |text| words::count(text, words::JUDGING));
    listed("md mdx rst adoc css scss svg lock gitignore", change.path.extension())
        && change.after.exists()
        && speaks(change.after.text()) <= speaks(change.before.text())
}

/// An edit to production code that cannot hold an answer or a message, and leaves all talk of tests as it was.
fn is_plain_code_edit(change: &FileChange, site: &Site) -> bool {
    let language = Language::of(&change.path).filter(|&language| language != Language::Shell);
    let (Some(language), Some(before), Some(after)) = (language, change.before.text(), change.after.text())
    else {
        return false;
    };
    let path = site.relative(&change.path);
    let same = |list| words::count(before, list) == words::count(after, list);
    if is_test_file(path)
        || is_test_support(path)
        || path.contains("config")
        || !same(words::TESTING)
        || !same(words::JUDGING)
    {
        return false;
    }
    let before = literals(&Code::scan(before, language));
    literals(&Code::scan(after, language)).iter().all(|(literal, count)| before.get(literal) >= Some(count))
}

fn literals<'a>(code: &Code<'a>) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    for token in &code.tokens {
        let text = slice(code.source, token.span());
        if matches!(token.kind, TokenKind::Number | TokenKind::String)
            || matches!(text, "true" | "True" | "false" | "False")
        {
            *counts.entry(text).or_default() += 1;
        }
    }
    counts
}
