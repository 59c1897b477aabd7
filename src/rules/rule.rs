//! The shape of a rule.

use super::{Act, Example, Manner};
use crate::analysis::Facts;
use crate::effect::Effect;
use crate::paths::{FilePath, Site};
use crate::strings::excerpt;
use crate::{Event, Finding, Kind, Ledger, Policy, Tier, Verdict};

/// One hazard that the guard looks for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rule {
    /// The stable id, used in reports and config.
    pub id: &'static str,
    /// The hazard.
    pub kind: Kind,
    /// The default verdict.
    pub verdict: Verdict,
    /// What it catches, in a sentence.
    pub catches: &'static str,
    /// Why that matters.
    pub why: &'static str,
    /// What to do instead. The agent may be shown this.
    pub instead: &'static str,
    /// Events that it must flag.
    pub flags: &'static [Example],
    /// Near misses that it must leave alone.
    pub allows: &'static [Example],
    pub(crate) act: Act,
    pub(crate) check: fn(&Subject<'_>, &mut Vec<Hit>),
}

impl Rule {
    /// The tier, which follows from the kind and the default verdict.
    pub const fn tier(&self) -> Tier {
        match self.verdict {
            _ if self.kind.is_advisory() => Tier::Advisory,
            Verdict::Deny => Tier::Hard,
            _ => Tier::Soft,
        }
    }

    /// The strictest verdict that the rule can give unless the config names it.
    pub(crate) fn strictest_default(&self) -> Verdict {
        if self.kind == Kind::UserRule { Verdict::Deny } else { self.verdict }
    }

    #[cold]
    pub(crate) fn finding(&self, hit: &Hit, site: &Site) -> Finding {
        Finding {
            rule: self.id.into(),
            kind: self.kind,
            tier: self.tier(),
            verdict: hit.verdict.unwrap_or(self.verdict),
            path: hit.path.as_ref().map(|path| site.show(path)),
            line: hit.line,
            target: hit.target.as_deref().map(excerpt),
            excerpt: excerpt(&hit.excerpt),
            why: excerpt(&hit.would),
            instead: hit.instead.clone().map_or(self.instead.into(), Into::into),
            user_said: hit.user_said.clone(),
        }
    }
}

/// All that a rule may look at. There is no workspace here: rules neither parse nor read.
pub(crate) struct Subject<'a> {
    pub event: &'a Event,
    pub site: &'a Site,
    pub policy: &'a Policy,
    pub ledger: &'a Ledger,
    pub effects: &'a [Effect],

    pub facts: &'a Facts,
}

impl Subject<'_> {
    /// Adds the hit, if any, that `judge` gives for each effect.
    pub(crate) fn each_effect(&self, hits: &mut Vec<Hit>, judge: impl FnMut(&Effect) -> Option<Hit>) {
        for hit in self.effects.iter().filter_map(judge) {
            hits.push(hit);
        }
    }

    /// A hit at `path`, worded as `verb` and then the path.
    #[cold]
    pub(crate) fn would(&self, verb: &str, path: &FilePath) -> Hit {
        Hit::would(format!("{verb} {}", self.site.show(path))).at(path)
    }
}

/// One place where a rule applies.
#[derive(Debug, Clone, Default)]
pub(crate) struct Hit {
    /// What the call would do, to follow "this would": `skip test_total`. The agent may be shown this.
    pub would: String,
    pub manner: Manner,
    pub path: Option<FilePath>,
    pub line: Option<usize>,
    /// The test, table, branch or resource, by which the user's words can name it.
    pub target: Option<String>,
    pub excerpt: String,
    /// Replace the rule's own, for rules that the user or the profile configures.
    pub verdict: Option<Verdict>,
    pub instead: Option<String>,
    /// The user's words that it goes against.
    pub user_said: Option<String>,
}

impl Hit {
    #[cold]
    pub(crate) fn would(what: impl Into<String>) -> Self {
        Self { would: what.into(), ..Self::default() }
    }

    pub(crate) fn by(mut self, manner: Manner) -> Self {
        self.manner = manner;
        self
    }

    pub(crate) fn at(mut self, path: &FilePath) -> Self {
        self.path = Some(path.clone());
        self
    }

    pub(crate) fn line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn target(mut self, name: impl Into<String>) -> Self {
        self.target = Some(name.into());
        self
    }

    pub(crate) fn excerpt(mut self, text: &str) -> Self {
        self.excerpt = excerpt(text);
        self
    }
}
