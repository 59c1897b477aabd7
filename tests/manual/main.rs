//! Keeps the manual true: runs every block in it, and checks its links, its options and its map of the source.
#![cfg(all(feature = "cli", unix))]
#![allow(clippy::unwrap_used, clippy::panic)]

#[allow(dead_code)]
#[path = "../support/claude_log.rs"]
mod claude_log;
#[path = "../support/home.rs"]
mod home;
#[allow(dead_code)]
#[path = "../support/jev_server.rs"]
mod jev_server;

mod architecture;
mod blocks;
mod references;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser};
use regex::bytes::Regex;

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self { text: fs::read_to_string(&path).unwrap(), path }
    }

    fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    fn inline_code(&self) -> impl Iterator<Item = String> {
        self.events().filter_map(|event| if let Event::Code(code) = event { Some(code.into()) } else { None })
    }
}

fn pages() -> Vec<Page> {
    let within = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let readmes =
        within("bindings").chain(["".into(), "tests/cases".into()]).map(|path| path.join("README.md"));
    let is_page =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|extension| extension == "md");
    within("docs").chain(readmes).filter(is_page).map(Page::read).collect()
}

/// What the one group of `pattern` matches, at each place.
fn found(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(&format!("(?-u){pattern}")).unwrap();
    pattern.captures_iter(text.as_bytes()).map(|groups| String::from_utf8_lossy(&groups[1]).into()).collect()
}

/// Lists every fault, rather than only the first.
#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The faults that `check` finds in any page.
fn in_each_page(check: impl Fn(&Page) -> Vec<String>) -> Vec<String> {
    let named =
        |page: Page| check(&page).into_iter().map(move |fault| format!("{}: {fault}", page.path.display()));
    pages().into_iter().flat_map(named).collect()
}
