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

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TextMergeStream};
use rh_guard::Policy;
use yaml_rust2::YamlLoader;

use crate::terminal::Terminal;
use crate::{Page, assert_none, in_each_page};

/// Programs that build, install or test, or are someone else's. The paths given to them must still exist.
const NOT_RUN: [&str; 10] =
    ["cargo", "make", "pip", "npm", "go", "python", "python3", "node", "claude", "cd"];
const FOLDERS: [&str; 5] = ["benches/", "bindings/", "examples/", "fuzz/", "tests/"];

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
            ["sh"] => steps.extend(joined.lines().map(unshown)),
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
    steps.retain(|step| is_run(&step.command, &mut faults));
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

fn is_run(command: &str, faults: &mut Vec<String>) -> bool {
    let words = || {
        command.split_whitespace().take_while(|word| *word != "#").map(|word| word.trim_start_matches("./"))
    };
    let is_ours = |word: &str| FOLDERS.iter().any(|folder| word.starts_with(folder));
    let Some(program) = words().find(|word| !word.contains('=')).or(words().next()) else { return false };
    let is_exempt = NOT_RUN.contains(&program) || is_ours(program);
    let missing = words().filter(|word| is_exempt && is_ours(word) && !Path::new(word).exists());
    faults.extend(missing.map(|path| format!("there is no {path}")));
    !is_exempt
}

fn fits(shown: &str, printed: &str) -> bool {
    let pattern = Vec::from_iter(shown.split('…').map(regex::escape)).join("(?s-u:.*)");
    regex::bytes::Regex::new(&format!("^{pattern}$")).unwrap().is_match(printed.as_bytes())
}

#[test]
fn a_block_that_is_wrong_or_that_nothing_runs_is_a_fault() {
    for block in [
        "sh\nrh-guard chek ls",
        "sh\npython3 tests/absent.py",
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
