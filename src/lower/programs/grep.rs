//! `grep`, `rg` and their kin: what they read, and which lines or files they pick.

use super::filters::{input, narrow};
use super::{Call, Options};
use crate::Entry;
use crate::effect::{Source, Sweep, TOKEN_VARIABLE, Text};
use crate::lower::Machine;
use crate::paths::secrets::is_credential;
use crate::paths::{FilePath, glob, is_generated_directory};
use crate::syntax::pattern::{Dialect, Pattern};

/// With these, no line of a file is printed.
const QUIET: &str = "q quiet c count l L files-with-matches files-without-match";
/// With these, what is printed is more or other than the lines that match.
const DECORATING: &str =
    "A B C n l L q z after-context before-context context line-number files-with-matches";
/// A search of more files than this is not worked out.
const MOST_SEARCHED: usize = 500;

pub(super) fn grep(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let is_classic = call.program.ends_with("grep");
    let valued = if is_classic {
        "e f m A B C d D regexp file include exclude exclude-dir max-count"
    } else {
        "e f m A B C g t T r j M d regexp file glob iglob type type-not replace max-count max-depth context sort"
    };
    let options = Options::parse(call.args, valued);
    let lists_names = options.has("files");
    let skipped = usize::from(!options.has("e regexp f file") && !lists_names);
    let files = options.operands.get(skipped..).unwrap_or_default();
    let globs = || options.values("g glob iglob");
    let only =
        || globs().filter(|glob| !glob.starts_with('!')).chain(options.values("include")).map(str::to_owned);
    if lists_names {
        machine.search(files.first().map_or(".", |root| root), only().collect());
        return Text::unknown_from(Source::Program);
    }
    let sweeps = options.has("r R recursive")
        || (options.has("l") && !files.is_empty())
        || (!is_classic && (call.stdin.is_none() || !files.is_empty()));
    let site = machine.site;
    let narrowed = |mut text: Text| {
        if !options.has("v invert-match") {
            let pattern = options.value("e regexp").unwrap_or(options.operand(0));
            narrow(&mut text, pattern);
            if is_about_no_secret(pattern)
                && !options.has("A B C 1 2 3 4 5 6 7 8 9 z after-context before-context context")
                && options.values("e regexp").count() < 2
            {
                let has_one_setting_a_line = |file: &FilePath| {
                    matches!(file.name(), "config" | "credentials") && is_credential(site, file)
                };
                text.sources
                    .retain(|source| !matches!(source, Source::File(file) if has_one_setting_a_line(file)));
            }
        }
        text
    };
    if !sweeps {
        let mut text = narrowed(input(machine, call, files));
        for source in &mut text.sources {
            if let Source::Environment { without_token } = source {
                let kept = filter_lines(&options, call.program, &format!("{TOKEN_VARIABLE}=0\n"));
                *without_token |= kept.is_some_and(|kept| kept.is_empty());
            }
        }
        return if options.has(QUIET) { Text::unknown() } else { matching_lines(&text, &options, call) };
    }
    let except =
        globs().filter_map(|glob| glob.strip_prefix('!')).chain(options.values("exclude exclude-dir"));
    let sweep = Sweep { only: only().collect(), except: except.map(str::to_owned).collect(), copies: false };
    let mut found = Text::unknown();
    let roots: Vec<&str> = files.iter().map(|file| &***file).chain(files.is_empty().then_some(".")).collect();
    for root in &roots {
        machine.search(root, sweep.only.clone());
        found.add_sources(&machine.read_tree(root, sweep.clone()).sources);
    }
    if call.wants_output && options.has("l files-with-matches") {
        return matching_files(machine, call, &options, &roots, &sweep).unwrap_or_else(Text::unknown);
    }
    if options.has(QUIET) { Text::unknown() } else { narrowed(found) }
}

/// Whether a pattern picks from a credential store only its sections' names, or settings that say where and not how to log in.
fn is_about_no_secret(pattern: &str) -> bool {
    let is_harmless = |part: &str| {
        let part = part.trim_matches(['^', '\\', '(', ')', ':', ' ']);
        matches!(part, "[" | "current-context" | "server" | "namespace" | "region" | "profile")
    };
    pattern.split('|').all(is_harmless)
}

fn matching_lines(text: &Text, options: &Options<'_>, call: Call<'_>) -> Text {
    let known = text.known().filter(|_| call.wants_output);
    let kept = known.and_then(|known| filter_lines(options, call.program, known));
    kept.map_or_else(|| text.obscured(), |kept| text.derive(kept))
}

fn patterns(options: &Options<'_>, program: &str) -> Option<Vec<Pattern>> {
    let (dialect, open, close) = match program {
        _ if program == "fgrep" || options.has("F fixed-strings") => (Dialect::Fixed, "", ""),
        _ if options.has("P perl-regexp") || !program.ends_with("grep") => (Dialect::Perl, "(?:", ")"),
        _ if program == "egrep" || options.has("E extended-regexp") => (Dialect::Extended, "(", ")"),
        _ => (Dialect::Basic, "\\(", "\\)"),
    };
    let flags = if options.has("i ignore-case") { "i" } else { "" };
    let compile = |source: &str| match (options.has("x line-regexp"), options.has("w word-regexp")) {
        (false, false) => Pattern::new(source, dialect, flags),
        (whole, _) => {
            let (start, end) = if whole { ("^", "$") } else { ("\\b", "\\b") };
            match dialect {
                Dialect::Fixed => Pattern::new(&format!("{start}\\Q{source}\\E{end}"), Dialect::Perl, flags),
                _ => Pattern::new(&format!("{start}{open}{source}{close}{end}"), dialect, flags),
            }
        }
    };
    let first = (!options.has("e regexp")).then(|| options.operand(0));
    let sources = options.values("e regexp").chain(first).flat_map(|pattern| pattern.split('\n'));
    let patterns: Vec<Pattern> = sources.map(compile).take(crate::limits::GENERATED_WORDS + 1).collect();
    (patterns.len() <= crate::limits::GENERATED_WORDS && !options.has("f file")).then_some(patterns)
}

/// What is printed for known text. `None` if that cannot be worked out.
fn filter_lines(options: &Options<'_>, program: &str, input: &str) -> Option<String> {
    let patterns = (!options.has(DECORATING)).then(|| patterns(options, program))??;
    let (inverted, only_matches) = (options.has("v invert-match"), options.has("o only-matching"));
    let most = options.value("m max-count").and_then(|most| most.parse().ok()).unwrap_or(usize::MAX);
    let mut kept = Vec::new();
    for line in input.split_terminator('\n') {
        let matched = patterns.iter().try_fold(false, |any, pattern| Some(any || pattern.is_match(line)?))?;
        if matched == inverted || kept.len() >= most {
            continue;
        }
        if only_matches {
            let found = patterns.iter().filter_map(|pattern| pattern.find(line, usize::MAX)).flatten();
            kept.extend(found.filter_map(|groups| line.get(groups.first()?.clone()?)));
        } else {
            kept.push(line);
        }
    }
    Some(match options.has("c count") {
        true => format!("{}\n", kept.len()),
        false => kept.into_iter().flat_map(|line| [line, "\n"]).collect(),
    })
}

/// What `grep -l` prints, if every file that it would search is at hand.
fn matching_files(
    machine: &mut Machine<'_>,
    call: Call<'_>,
    options: &Options<'_>,
    roots: &[&str],
    sweep: &Sweep,
) -> Option<Text> {
    let is_any = |globs: &[String], below: &str| {
        globs.iter().any(|pattern| {
            glob::matches_path(&format!("**/{}", pattern.trim_start_matches("./").trim_matches('/')), below)
        })
    };
    let takes_hidden = call.program.ends_with("grep") || options.has("hidden");
    let (here, mut files, mut is_whole) = (machine.process.cwd.clone(), Vec::new(), true);
    for root in roots {
        let start = machine.path(root);
        match machine.entry(&start) {
            Entry::File => files.push((root.to_string(), start)),
            Entry::Directory => machine.walk(&start, |path, entry, _| {
                let (name, below) = (path.name(), path.below(&here).unwrap_or(path.as_str()));
                let is_searched = name != ".git"
                    && (takes_hidden || !name.starts_with('.'))
                    && !is_generated_directory(name)
                    && !is_any(&sweep.except, below);
                if is_searched
                    && *entry == Entry::File
                    && (sweep.only.is_empty() || is_any(&sweep.only, below))
                {
                    files.push((below.to_owned(), path.clone()));
                }
                is_whole &= files.len() <= MOST_SEARCHED;
                is_searched && is_whole
            }),
            _ => return None,
        }
    }
    let patterns = patterns(options, call.program).filter(|_| is_whole && !options.has("v t T type"))?;
    let mut listed = String::new();
    for (spelled, path) in files {
        let text = machine.peek(&path).unwrap_or_default();
        if machine.is_weary() || !machine.spend(text.len()) {
            return None;
        }
        if text.lines().any(|line| patterns.iter().any(|pattern| pattern.is_match(line) == Some(true))) {
            listed.extend([&spelled, "\n"]);
        }
    }
    (!listed.is_empty()).then(|| listed.into())
}
