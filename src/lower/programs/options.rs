//! The one option parser that every program model shares.

use smallvec::SmallVec;

use crate::effect::Text;
use crate::strings::{listed, tail};

/// A command line split into options and operands. Options are named without dashes: `r`, `recursive`.
#[derive(Debug, Default)]
pub(crate) struct Options<'a> {
    options: SmallVec<[Opt<'a>; 3]>,
    pub operands: SmallVec<[&'a Text; 4]>,
    /// How many operands came before `--`, if there was one.
    pub before_separator: Option<usize>,
}

#[derive(Debug)]
struct Opt<'a> {
    name: &'a str,
    /// The value, and the word that it is part of.
    value: Option<(&'a str, &'a Text)>,
}

impl<'a> Options<'a> {
    /// Parses in the GNU way: `-abc` is three options, and options may follow operands.
    ///
    /// `valued` lists the options that take a value, separated by spaces. A name that ends in `?` takes one only
    /// if it is attached, as in `sed -i.bak`. `--name=value` needs no listing.
    pub(crate) fn parse(args: &'a [Text], valued: &str) -> Self {
        let mut parsed = Self::default();
        let mut rest = args;
        loop {
            let start = rest;
            rest = parsed.more(rest, valued);
            if start.len() > rest.len() && &*start[start.len() - rest.len() - 1] == "--" {
                parsed.before_separator = Some(parsed.operands.len());
                parsed.operands.extend(rest);
                return parsed;
            }
            let Some((operand, after)) = rest.split_first() else { return parsed };
            parsed.operands.push(operand);
            rest = after;
        }
    }

    /// Parses the options before the first operand, and gives the rest untouched: for wrappers and subcommands.
    pub(crate) fn leading(args: &'a [Text], valued: &str) -> (Self, &'a [Text]) {
        let mut parsed = Self::default();
        let rest = parsed.more(args, valued);
        (parsed, rest)
    }

    /// Parses leading options, such as those after a subcommand, and gives the rest.
    pub(crate) fn more(&mut self, mut rest: &'a [Text], valued: &str) -> &'a [Text] {
        while let Some((word, after)) = rest.split_first() {
            let Some(body) = word.value.strip_prefix('-').filter(|body| !body.is_empty()) else { break };
            rest = after;
            let next_word = || {
                let (value, after) = rest.split_first()?;
                rest = after;
                Some((value.value.as_str(), value))
            };
            match body.strip_prefix('-') {
                Some("") => break,
                Some(long) => self.options.push(match long.split_once('=') {
                    Some((name, value)) => Opt { name, value: Some((value, word)) },
                    None => Opt { name: long, value: listed(valued, long).then(next_word).flatten() },
                }),
                None => self.take_cluster(body, word, valued, next_word),
            }
        }
        rest
    }

    fn take_cluster(
        &mut self,
        cluster: &'a str,
        word: &'a Text,
        valued: &str,
        next_word: impl FnOnce() -> Option<(&'a str, &'a Text)>,
    ) {
        for (at, letter) in cluster.char_indices() {
            let (name, attached) = tail(cluster, at).split_at(letter.len_utf8());
            let listing = valued.as_bytes().split(|&byte| byte == b' ').find_map(|item| match item {
                [only, mark @ ..] if char::from(*only) == letter && matches!(mark, [] | [b'?']) => Some(mark),
                _ => None,
            });
            let value = match listing {
                None => {
                    self.options.push(Opt { name, value: None });
                    continue;
                }
                Some([]) if attached.is_empty() => next_word(),
                Some(_) => Some((attached, word)),
            };
            return self.options.push(Opt { name, value });
        }
    }

    /// Whether any of these options, separated by spaces, was given.
    pub(crate) fn has(&self, names: &str) -> bool {
        self.options.iter().any(|option| listed(names, option.name))
    }

    /// The last value given to any of these options.
    pub(crate) fn value(&self, names: &str) -> Option<&'a str> {
        self.values(names).last()
    }

    /// Every value given to any of these options, in order.
    pub(crate) fn values(&self, names: &str) -> impl Iterator<Item = &'a str> {
        self.given(names).map(|(value, _)| value)
    }

    /// Like [`Self::values`], keeping where the text came from.
    pub(crate) fn texts(&self, names: &str) -> impl Iterator<Item = Text> {
        self.given(names).map(|(value, word)| word.derive(value))
    }

    fn given(&self, names: &str) -> impl Iterator<Item = (&'a str, &'a Text)> {
        self.options
            .iter()
            .filter(move |option| option.value.is_some() && listed(names, option.name))
            .filter_map(|option| option.value)
    }

    /// The operand at `index`, or nothing.
    pub(crate) fn operand(&self, index: usize) -> &'a str {
        self.operands.get(index).map_or("", |operand| &operand.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<Text> {
        line.split(' ').map(Text::from).collect()
    }

    #[test]
    fn clusters_values_and_operands() {
        let args = words("-anm msg x --file f --depth=1 -i.bak -- -y");
        let options = Options::parse(&args, "m file i?");
        assert!(options.has("n") && !options.has("y b"));
        assert_eq!(options.values("m file depth i").collect::<Vec<_>>(), ["msg", "f", "1", ".bak"]);
        assert_eq!((options.operand(0), options.operand(1), options.before_separator), ("x", "-y", Some(1)));
    }

    #[test]
    fn leading_options_stop_at_the_first_operand() {
        let args = words("-u root rm -rf x");
        assert_eq!(Options::leading(&args, "u").1.len(), 3);
    }
}
