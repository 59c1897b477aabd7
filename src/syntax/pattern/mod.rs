//! Regular expressions and replacements as other programs write them.
//!
//! Nothing is compiled until it is matched, and plain text never is. What the `regex` crate cannot express, such
//! as a back-reference, matches nothing and gives `None`: the caller then knows that it does not know.

mod template;
mod translate;

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};
pub(crate) use template::{Template, TemplateStyle};
use translate::{AHEAD, BEHIND, Translation};

use crate::limits;
use crate::paths::is_known;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Fixed,
    /// POSIX basic, with the GNU extensions.
    Basic,
    /// POSIX extended.
    Extended,
    /// Perl, Python, JavaScript and Ruby.
    Perl,
}

#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    translation: Translation,
    flags: String,
    compiled: OnceCell<Option<Box<Regex>>>,
    /// How much text its searches may have read for a second time.
    reread: Cell<usize>,
}

/// Where a match and each of its groups are. The whole match is first.
pub(crate) type Groups = Vec<Option<Range<usize>>>;

impl Pattern {
    /// `flags` may hold `i`, `m`, `s` and `x`, with Perl's meanings. Other letters are ignored.
    pub(crate) fn new(source: &str, dialect: Dialect, flags: &str) -> Self {
        let translation = translate::translate(source, dialect, flags.contains('m'));
        Self { translation, flags: flags.to_owned(), compiled: OnceCell::new(), reread: Cell::new(0) }
    }

    /// Roughly the text that a match would be, with placeholders for its wildcards.
    pub(crate) fn sketch(&self) -> &str {
        &self.translation.sketch
    }

    /// What the replacement would make of [`Self::sketch`].
    pub(crate) fn sketch_replaced(&self, template: &Template) -> String {
        template.expand(self, self.sketch(), &self.translation.sketch_groups)
    }

    /// Whether it only matches at the end of a line.
    pub(crate) fn is_line_end(&self) -> bool {
        self.sketch().is_empty() && !self.translation.regex.starts_with('^')
    }

    fn plain(&self) -> Option<&str> {
        let plain = self.translation.plain && !self.flags.contains(['i', 'x']) && !self.sketch().is_empty();
        Some(self.sketch()).filter(|text| plain && is_known(text))
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = || {
            let source = Some(&self.translation.regex).filter(|source| is_known(source))?;
            let regex = RegexBuilder::new(source)
                .unicode(false)
                .case_insensitive(self.flags.contains('i'))
                .multi_line(self.flags.contains('m'))
                .dot_matches_new_line(self.flags.contains('s'))
                .ignore_whitespace(self.flags.contains('x'))
                .nest_limit(limits::PATTERN_NESTING)
                .size_limit(limits::PATTERN_BYTES)
                .build();
            regex.ok().map(Box::new)
        };
        self.compiled.get_or_init(compile).as_deref()
    }

    pub(crate) fn is_match(&self, text: &str) -> Option<bool> {
        match self.plain() {
            Some(plain) => Some(text.contains(plain)),
            None => Some(self.regex()?.is_match(text.as_bytes())),
        }
    }

    /// Whether a search may read to the text's end and then settle for a short match, as `.*b|a` does.
    fn may_overrun(&self) -> bool {
        let regex = &self.translation.regex;
        regex.contains(['*', '+'])
            && (regex.contains('|') || [")?", ")*", ")+", AHEAD].iter().any(|sign| regex.contains(sign)))
    }

    /// The first `most` matches.
    pub(crate) fn find(&self, text: &str, most: usize) -> Option<Vec<Groups>> {
        if let Some(plain) = self.plain() {
            let places = text.match_indices(plain).take(most);
            return Some(places.map(|(start, _)| vec![Some(start..start + plain.len())]).collect());
        }
        let (regex, mut found, mut at) = (self.regex()?, Vec::<Groups>::new(), 0);
        let (mut last_end, may_overrun) = (None, self.may_overrun());
        while found.len() < most && at <= text.len() {
            if may_overrun && at > 0 {
                self.reread.set(self.reread.get() + text.len() - at);
                (self.reread.get() <= limits::PATTERN_REREAD_BYTES).then_some(())?;
            }
            let Some(captures) = regex.captures_at(text.as_bytes(), at) else { break };
            let whole = captures.get(0)?;
            let start = captures.name(BEHIND).map_or(whole.start(), |behind| behind.end());
            let end = captures.name(AHEAD).map_or(whole.end(), |ahead| ahead.start());
            at = end.max(whole.start() + 1);
            if start == end && (last_end == Some(end) || !text.is_char_boundary(end)) {
                continue;
            }
            last_end = Some(end);
            let groups = captures.iter().zip(regex.capture_names()).skip(1);
            let own = groups.filter(|(_, name)| !matches!(*name, Some(AHEAD | BEHIND)));
            let ranges = own.map(|(group, _)| group.map(|group| group.range()));
            found.push(std::iter::once(Some(start..end)).chain(ranges).collect());
        }
        Some(found)
    }

    /// Replaces the matches whose numbers, from 0, are in `which`. Also says whether there were any.
    pub(crate) fn replace(
        &self,
        text: &str,
        template: &Template,
        which: Range<usize>,
    ) -> Option<(String, bool)> {
        let found = self.find(text, which.end)?;
        let (mut result, mut at) = (String::with_capacity(text.len()), 0);
        for groups in found.iter().skip(which.start) {
            let whole = groups.first()?.clone()?;
            result.push_str(text.get(at..whole.start)?);
            result.push_str(&template.expand(self, text, groups));
            at = whole.end;
            if result.len() as u64 > limits::FILE_BYTES {
                return None;
            }
        }
        result.push_str(text.get(at..)?);
        Some((result, found.len() > which.start))
    }

    fn group_named(&self, name: &str) -> Option<usize> {
        self.translation.names.iter().find(|(known, _)| known == name).map(|&(_, number)| number)
    }
}
