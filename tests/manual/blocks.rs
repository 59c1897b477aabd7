//! Every fenced block is run, by its tag. A page's blocks share one terminal, in order.
//!
//! | Tag | Test |
//! | --- | --- |
//! | `sh` | each command must work |
//! | `console` | each command after `$ ` must print what follows it; `…` stands for any text |
//! | `toml` | it must be a valid config |
//! | `yaml` | a pre-commit config, whose hook must work |
//! | `LANGUAGE FILE` | it is saved as that file, for a later command to use |
//! | `rust` | a doctest |
//! | `python`, `js`, `go` | `bindings/test-installed.sh` runs it against the installed package |
//! | `text` | a diagram, and not run |
//!
//! A command that builds, installs or tests, or that starts an agent, needs more than this terminal has. It must be a
//! line of `.ci/run`, or one of the [`SCRIPTS`] must take it from its page with `as_written`. Otherwise it is a fault.
//!
//! What is not run, or not quite as written:
//!
//! - `cargo install` gets `--debug`, and the packages `RH_GUARD_PROFILE=dev`, since each release build takes minutes.
//!   So CI makes no release build, and does not link with `src/cli/hook/layout.ld`. `make bench` does both.
//! - `claude` gets `-p` and a prompt, since no one is there to type. The Ray example gets scratch folders.
//! - Commands in running text and tables. `references.rs` checks our options and make targets in them.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TextMergeStream};
use rh_guard::Policy;
use yaml_rust2::YamlLoader;

use crate::terminal::Terminal;
use crate::{Page, assert_none, found, in_each_page};

/// Programs that are not typed into the terminal, any more than a script that is named by its path.
const NOT_TYPED: [&str; 10] =
    ["cargo", "make", "pip", "npm", "go", "python", "python3", "node", "claude", "cd"];

/// The tests that take commands from the pages.
const SCRIPTS: [&str; 4] = [
    "bindings/test-installed.sh",
    "tests/live/recipes/claude.sh",
    "tests/live/recipes/claude-http.sh",
    "examples/ray_scan/test_scan.py",
];

struct Step {
    command: String,
    shown: Option<String>,
}

#[test]
fn every_block_is_run_and_does_what_it_shows() {
    assert_none(in_each_page(check));
}

fn check(page: &Page) -> Vec<String> {
    let (mut steps, mut files, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mentions = |file: &str, text: &str| fs::read_to_string(file).unwrap().contains(text);
    let name = page.path.to_str().unwrap();
    for (tag, text) in blocks(page) {
        let joined = text.replace("\\\n", "");
        match tag.split(' ').collect::<Vec<_>>()[..] {
            ["sh"] => steps.extend(joined.lines().filter(|line| !line.is_empty()).map(unshown)),
            ["console"] => steps.extend(format!("\n{joined}").split("\n$ ").skip(1).map(|step| {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                Step { command: command.to_owned(), shown: Some(shown.to_owned()) }
            })),
            ["toml"] => faults.extend(Policy::from_toml(&text).err().map(|error| error.to_string())),
            ["yaml"] => {
                let config = YamlLoader::load_from_str(&text).unwrap();
                steps.push(unshown(config[0]["repos"][0]["hooks"][0]["entry"].as_str().unwrap()));
            }
            [_, file] => files.push((file.to_owned(), text)),
            ["rust"] if mentions("src/lib.rs", &format!("include_str!(\"../{name}\")")) => {}
            [language @ ("python" | "js" | "go")]
                if mentions("bindings/test-installed.sh", &format!("snippet {language} {name}")) => {}
            ["text"] => {}
            _ => faults.push(format!("no test runs the block tagged {tag:?}")),
        }
    }
    let untyped = steps.extract_if(.., |step| !is_typed(&step.command));
    // Only the terminal compares what a command prints.
    let left = untyped.filter(|step| step.shown.is_some() || !is_run_elsewhere(name, &step.command));
    faults.extend(left.map(|step| format!("no test runs `{}`", step.command)));
    if steps.is_empty() {
        faults.extend(files.iter().map(|(file, _)| format!("no command uses {file}")));
        return faults;
    }
    let outcomes = Terminal::with_files(&files).run(steps.iter().map(|step| &*step.command));
    for (Step { command, shown }, (code, printed)) in steps.iter().zip(outcomes) {
        let is_right = match shown {
            Some(shown) => fits(shown.trim(), printed.trim()),
            // Our own commands exit with 1 when they find something.
            None => code == 0 || code == 1 && command.starts_with("rh-guard "),
        };
        faults.extend((!is_right).then(|| format!("`{command}` exited with {code}, and printed\n{printed}")));
    }
    faults
}

/// Each block's tag and text.
fn blocks(page: &Page) -> Vec<(String, String)> {
    let events = Vec::from_iter(TextMergeStream::new(page.events()));
    let block = |pair: &[Event<'_>]| match pair {
        [Event::Start(Tag::CodeBlock(kind)), Event::Text(text)] => {
            let tag = if let CodeBlockKind::Fenced(tag) = kind { tag } else { "" };
            Some((tag.to_owned(), text.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn unshown(command: &str) -> Step {
    Step { command: command.to_owned(), shown: None }
}

fn is_typed(command: &str) -> bool {
    let program = command.split_whitespace().find(|word| !word.contains('=')).unwrap_or_default();
    !(NOT_TYPED.contains(&program) || program.contains('/') && Path::new(program).is_file())
}

fn is_run_elsewhere(page: &str, command: &str) -> bool {
    let command = command.split(" #").next().unwrap().trim_end();
    let call = format!(r#"(?m)^[^#\n]*as_written\W+{}[", ]+['"]([^'"]+)"#, regex::escape(page));
    let read = |file| fs::read_to_string(file).unwrap();
    let mut starts = SCRIPTS.into_iter().flat_map(|script| found(&call, &read(script)));
    read(".ci/run").lines().any(|line| line == command) || starts.any(|start| command.starts_with(&start))
}

fn fits(shown: &str, printed: &str) -> bool {
    let pattern = Vec::from_iter(shown.split('…').map(regex::escape)).join("(?s-u:.*)");
    regex::bytes::Regex::new(&format!("^{pattern}$")).unwrap().is_match(printed.as_bytes())
}

#[test]
fn ci_runs_the_scripts_that_take_commands_from_the_pages() {
    let plan = |script: &str| fs::read_to_string(script).unwrap();
    let hosts = found(r"(?m)^make test-live HOSTS='(.*)'$", &plan(".ci/run")).concat();
    for host in found(r"recipes/([\w-]+)", &SCRIPTS.join(" ")) {
        assert!(hosts.split(' ').any(|name| name == host), "{host}");
    }
    for (file, line) in [
        (".ci/run", r"make test"),
        (".ci/run", r"make -C bindings test-ray"),
        ("Makefile", r"test:\n(?:\t.*\n)*\t\$\(MAKE\) -C bindings test"),
        ("bindings/Makefile", r"test:.* test-installed"),
        ("bindings/Makefile", r"test-installed:.*\n\t.* \./test-installed\.sh"),
    ] {
        assert_eq!(found(&format!("(?m)^({line})$"), &plan(file)).len(), 1, "{file}: {line}");
    }
}

#[test]
fn a_block_that_is_wrong_or_that_nothing_runs_is_a_fault() {
    for block in [
        "sh\nrh-guard chek ls",
        "sh\npython3 tests/absent.py",
        "sh\ntests/absent.sh",
        "sh\ntests/fuzz/run",
        "sh\nmake bench",
        "sh\nmake test-live",
        "sh\npip install ./bindings/python",
        "console\n$ make test\nok",
        "console\n$ rh-guard check ls\ndeny…",
        "toml\nmood = 'review'",
        "json\n{}",
        "rust\nfn main() {}",
        "\nls",
    ] {
        let page = Page { path: "docs/new.md".into(), text: format!("```{block}\n```\n") };
        assert_eq!(check(&page).len(), 1, "{block}");
    }
}
