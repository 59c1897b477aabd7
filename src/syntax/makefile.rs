//! Enough of a Makefile or justfile to say which commands a target runs.

use std::collections::BTreeMap;

use crate::paths::{UNKNOWN, UNSET};
use crate::strings::{slice, tail, without_bom};

/// Variables may refer to one another, so expansion is bounded in depth and in size.
const DEEPEST: usize = 8;
const LONGEST: usize = 1 << 16;

#[derive(Debug, Default)]
pub(crate) struct Makefile<'a> {
    pub variables: BTreeMap<&'a str, &'a str>,
    targets: BTreeMap<&'a str, Target<'a>>,
    first: Option<&'a str>,
}

#[derive(Debug, Default)]
struct Target<'a> {
    prerequisites: Vec<&'a str>,
    recipe: Vec<&'a str>,
}

impl<'a> Makefile<'a> {
    pub(crate) fn parse(text: &'a str) -> Self {
        const BUILT_IN: [(&str, &str); 4] =
            [("RM", "rm -f"), ("MAKE", "make"), ("CURDIR", "."), ("CC", "cc")];
        let mut file = Self { variables: BUILT_IN.into(), ..Self::default() };
        let mut current = None;
        for line in logical_lines(without_bom(text)) {
            if line.starts_with(['\t', ' ']) {
                current
                    .and_then(|name| file.targets.get_mut(name))
                    .into_iter()
                    .for_each(|target| target.recipe.push(line));
                continue;
            }
            let line = line.split('#').next().unwrap_or_default();
            match (line.split_once('='), line.split_once(':')) {
                (Some((name, value)), _) if !name.trim_end_matches(':').contains(':') => {
                    let name =
                        name.trim_end_matches([':', '?', '+', ' ', '\t']).trim_start_matches("export ");
                    file.variables.insert(name, value.trim());
                }
                (_, Some((names, rest))) => {
                    let (needs, inline) = rest.split_once(';').unwrap_or((rest, ""));
                    let name = names.split_whitespace().next().unwrap_or_default();
                    let target = file.targets.entry(name).or_default();
                    target.prerequisites.extend(needs.split_whitespace());
                    target.recipe.extend(Some(inline).filter(|inline| !inline.is_empty()));
                    file.first = file.first.or(Some(name).filter(|name| !name.starts_with('.')));
                    current = Some(name);
                }
                _ => {}
            }
        }
        file
    }

    /// The shell commands that `goals` may run, each with its target, prerequisites first.
    pub(crate) fn commands(&self, goals: &[&'a str]) -> Vec<(&'a str, String)> {
        let mut wanted: Vec<&str> =
            if goals.is_empty() { self.first.into_iter().collect() } else { goals.to_vec() };
        let (mut order, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
        while let Some(name) = wanted.pop() {
            if let Some((&name, target)) = self.targets.get_key_value(name).filter(|_| seen.insert(name)) {
                wanted.extend(&target.prerequisites);
                order.push((name, target));
            }
        }
        let lines = order
            .into_iter()
            .rev()
            .flat_map(|(name, target)| target.recipe.iter().map(move |line| (name, line)));
        lines.map(|(name, line)| (name, self.command(line))).collect()
    }

    fn command(&self, line: &str) -> String {
        let (mut command, mut fuel) = (String::new(), LONGEST);
        self.expand(line.trim_start_matches(['@', '-', '+', ' ', '\t']), 0, &mut fuel, &mut command);
        command
    }

    fn expand(&self, mut text: &str, depth: usize, fuel: &mut usize, out: &mut String) {
        *fuel = fuel.saturating_sub(text.len() + 1);
        while let Some((before, after)) = text.split_once('$') {
            out.push_str(before);
            let end = reference_end(after);
            let name = slice(after, 1..end.saturating_sub(1));
            match self.variables.get(name) {
                _ if after.starts_with('$') => out.push('$'),
                Some(value) if depth < DEEPEST && *fuel > 0 => self.expand(value, depth + 1, fuel, out),
                None if !name.is_empty()
                    && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_') =>
                {
                    out.extend(["${", name, "}"]);
                }
                _ if name.is_empty() || name.contains(' ') => out.push(UNKNOWN),
                _ => out.push(UNSET),
            }
            text = tail(after, end);
        }
        out.push_str(text);
    }
}

/// The length of what follows a `$`: a bracketed reference, or one character.
fn reference_end(after: &str) -> usize {
    let mut open = 0_usize;
    for (at, c) in after.char_indices() {
        match c {
            '(' | '{' => open += 1,
            ')' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
        if open == 0 {
            return at + c.len_utf8();
        }
    }
    after.len()
}

/// Lines, with those that end in a backslash kept together.
fn logical_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut continued = false;
    text.split(move |c| {
        let ends = c == '\n' && !continued;
        continued = c == '\\' || (continued && c == '\r');
        ends
    })
}
