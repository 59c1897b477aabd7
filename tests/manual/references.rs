//! What the prose refers to must exist: pages, headings, files, commands and options.

use std::path::Path;

use pulldown_cmark::{Event, Tag};

use crate::home::{Home, text};
use crate::{Page, assert_none, found, in_each_page};

#[test]
fn every_link_leads_somewhere() {
    assert_none(in_each_page(|page| {
        let links = page.events().filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
            _ => None,
        });
        let broken = links.filter(|link| !link.starts_with("https://") && !resolves(page, link));
        broken.map(|link| format!("{link} leads nowhere")).collect()
    }));
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    let is_anchor = |line: &str| {
        let kept = line
            .trim_start_matches(['#', ' '])
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        line.starts_with('#') && kept.to_lowercase().replace(' ', "-") == anchor
    };
    target.exists() && (anchor.is_empty() || Page::read(target).text.lines().any(is_anchor))
}

#[test]
fn every_source_file_that_is_named_exists() {
    let is_path = |code: &String| {
        ["src/", "benches/", "bindings/", "examples/"].iter().any(|folder| code.starts_with(folder))
            && !code.contains(|c: char| c.is_uppercase() || " *".contains(c))
    };
    assert_none(in_each_page(|page| {
        let exists = |path: &String| Path::new(path).exists() || page.path.with_file_name(path).exists();
        page.inline_code()
            .filter(is_path)
            .filter(|path| !exists(path))
            .map(|path| format!("there is no {path}"))
            .collect()
    }));
}

#[test]
fn every_command_in_running_text_takes_the_options_that_it_is_shown_with() {
    let home = Home::new();
    let is_taken = |code: &str| {
        let words = Vec::from_iter(code.split([' ', '[', ']']).skip(1));
        let depth = if words[0] == "jev" { 2 } else { 1 };
        let command =
            words.iter().copied().take(depth).take_while(|word| word.starts_with(char::is_lowercase));
        let help = home.run(&Vec::from_iter(command.chain(["--help"])));
        help.status.success()
            && words.iter().all(|word| !word.starts_with("--") || text(&help).contains(word))
    };
    assert_none(in_each_page(|page| {
        let commands = page.inline_code().filter(|code| code.starts_with("rh-guard "));
        commands.filter(|code| !is_taken(code)).map(|code| format!("`{code}` is not understood")).collect()
    }));
}

#[test]
fn every_make_target_in_running_text_exists() {
    let exists = |code: &String| {
        let folder = found(r"-C (\S+)", code).concat();
        let rules = found(r"(?m)^([\w-]+):", &Page::read(Path::new(&folder).join("Makefile")).text);
        found(r"^make (?:-C \S+ )?(\w[\w-]*)", code).iter().all(|target| rules.contains(target))
    };
    assert_none(in_each_page(|page| {
        // That page's commands are those of a user's project.
        let commands =
            page.inline_code().filter(|code| code.starts_with("make ") && !page.path.ends_with("ledger.md"));
        commands.filter(|code| !exists(code)).map(|code| format!("`{code}` has no rule")).collect()
    }));
}

#[test]
fn the_rule_reference_is_current() {
    let generated = text(&Home::new().run(&["rules", "--markdown"]));
    assert!(generated == Page::read("docs/rules.md").text, "run `make generated`");
}
