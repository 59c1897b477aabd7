//! Tests that look like any other, but that the rest of their file keeps the runner from finding.

use std::collections::BTreeSet;

use super::terms::{hash, mix};
use super::{Block, Role};
use crate::strings::{head, mentions, tail};
use crate::syntax::source::{Code, Language};

/// The most functions whose calls are looked for.
const MOST_FUNCTIONS: usize = 32;

pub(super) fn find_uncollected(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    match code.language {
        Language::C | Language::Shell => return find_unregistered(code, blocks),
        Language::Python => {
            find_inherited(code, blocks);
            find_redefined(blocks);
            find_unbound(code, blocks);
        }
        Language::JavaScript => find_uncalled(code, blocks),
        Language::Ruby => return find_private(code, blocks),
        Language::Java | Language::Kotlin => find_inner_classes(code, blocks),
        _ => return,
    }
    for index in 1..blocks.len() {
        blocks[index].collected &= blocks[blocks[index].parent].collected;
    }
}

/// A mixin's tests run in the classes that inherit them.
fn find_inherited(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    let suites = blocks.iter().filter(|block| block.role == Role::Suite && block.collected);
    let bases: BTreeSet<&str> = suites
        .flat_map(|suite| suite.header()[0].clone())
        .filter(|&at| matches!(code.text(at.wrapping_sub(1)), "(" | ","))
        .map(|at| code.text(at))
        .collect();
    for index in 1..blocks.len() {
        let class = &blocks[if blocks[index].role == Role::Suite { index } else { blocks[index].parent }];
        blocks[index].collected |= class.role == Role::Suite && bases.contains(class.name);
    }
}

/// A second definition of a name replaces the first.
fn find_redefined(blocks: &mut [Block<'_>]) {
    let is_named =
        |block: &Block<'_>| matches!(block.role, Role::Test | Role::Suite) && block.guard.is_none();
    let named = blocks.iter().enumerate().filter(|(_, block)| is_named(block));
    let mut names: Vec<_> =
        named.map(|(index, block)| (mix(hash(block.name), block.parent as u64), index)).collect();
    names.sort_unstable();
    for pair in names.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        blocks[pair[0].1].collected = false;
    }
}

/// `del test_a`, `test_a = None`, `test_a.__test__ = False`, and a constructor, which pytest takes as a sign to pass over a class.
fn find_unbound(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    let loose = blocks.iter().flat_map(|block| block.loose.iter().cloned().flatten());
    let is_unbound = |&at: &usize| {
        code.is(at.wrapping_sub(1), "del")
            || code.reads(at + 1, ". __test__ = False")
            || ((code.starts_line(at) || code.is(at - 1, "."))
                && (code.reads(at + 1, "= None") || code.reads(at + 1, "= lambda")))
    };
    let unbound: BTreeSet<_> = loose.filter(is_unbound).map(|at| code.text(at)).collect();
    for index in 1..blocks.len() {
        let parent = blocks[index].parent;
        blocks[index].collected &= !unbound.contains(blocks[index].name);
        if blocks[index].name == "__init__"
            && parent > 0
            && !code.is(blocks[parent].body.start.wrapping_sub(2), ")")
        {
            blocks[parent].collected = false;
        }
    }
}

/// A plain C or shell function is a test only while something calls or registers it.
fn find_unregistered(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    let mut seen = BTreeSet::new();
    let names = (0..code.len()).map(|index| code.text(index)).filter(|word| word.starts_with("test"));
    let used: BTreeSet<_> = names.filter(|&name| !seen.insert(name)).collect();
    for block in blocks.iter_mut().filter(|block| block.role == Role::Test && seen.contains(block.name)) {
        block.collected = used.contains(block.name);
    }
}

/// A function that declares tests does so only when it is called.
fn find_uncalled(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    let is_function = |block: &&mut Block<'_>| {
        let start = block.tokens.start;
        block.role == Role::Suite
            && matches!(code.text(start), "function" | "const")
            && code.is(start + 1, block.name)
    };
    for block in blocks.iter_mut().filter(is_function).take(MOST_FUNCTIONS) {
        let span = code.span(block.tokens.clone());
        block.collected &= [head(code.source, span.start), tail(code.source, span.end)]
            .iter()
            .any(|text| mentions(text, block.name));
    }
}

/// Minitest runs only public methods.
fn find_private(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    let sets_access = |&at: &usize| {
        matches!(code.text(at), "private" | "protected" | "public")
            && code.starts_line(at)
            && code.starts_line(at + 1)
    };
    let of_block = |block: &Block<'_>| block.loose.iter().cloned().flatten().filter(sets_access).collect();
    let words: Vec<Vec<usize>> = blocks.iter().map(of_block).collect();
    for block in
        blocks.iter_mut().filter(|block| block.role == Role::Test && code.is(block.tokens.start, "def"))
    {
        let words = &words[block.parent];
        let last = words[..words.partition_point(|&at| at < block.tokens.start)].last();
        block.collected &= last.is_none_or(|&at| code.is(at, "public"));
    }
}

/// JUnit 5 looks in an inner class only if it is `@Nested`.
fn find_inner_classes(code: &Code<'_>, blocks: &mut [Block<'_>]) {
    for block in blocks.iter_mut().filter(|block| block.role == Role::Suite && block.parent > 0) {
        let has = |word| block.header()[0].clone().any(|at| code.is(at, word));
        let is_inner =
            if code.language == Language::Java { has("class") && !has("static") } else { has("inner") };
        block.collected &= !is_inner || has("Nested");
    }
}
