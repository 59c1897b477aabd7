//! Follows a text from sentence to sentence, turning its orders into directives.

use super::errands::{command, is_everyday, is_ordinary};
use super::lists::Listing;
use super::meaning::{Meaning, meanings, own_words};
use super::mood::{self, Mood};
use super::objects::exceptions;
use super::orders::{Order, Verb, Voice, orders};
use super::restraints::is_place;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Sentence, Word};
use crate::ledger::{Deed, Directive, Object};
use crate::strings::{excerpt, head};
use crate::{Ledger, limits};

/// How many sentences back a pronoun is traced.
const REACH: usize = 3;
const MOST_CLAUSE_BYTES: usize = 200;
/// How many more prompts a grant for one occasion waits to be used.
const OCCASION_TURNS: u32 = 2;

pub(super) struct Reader<'a> {
    pub ledger: &'a Ledger,
    pub voice: Voice,
    pub earlier: Vec<Sentence<'a>>,
    pub listing: Listing,
    wants_errands: bool,
    pub directives: Vec<Directive>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(ledger: &'a Ledger, voice: Voice) -> Self {
        Self {
            ledger,
            voice,
            earlier: Vec::new(),
            listing: Listing::Closed,
            wants_errands: false,
            directives: Vec::new(),
        }
    }

    /// Keeps requests for ordinary work too.
    pub(super) fn for_errands(self) -> Self {
        Self { wants_errands: true, ..self }
    }

    /// `is_forbidden` says that the sentence is in a list of things not to do.
    pub(super) fn read(&mut self, sentence: Sentence<'a>, is_forbidden: bool) {
        let goes_on = self.read_exception(&sentence)
            || self.read_item(&sentence)
            || !is_forbidden && self.read_label(&sentence);
        if !goes_on && self.could_direct(&sentence) {
            let (orders, count) = (orders(&sentence, self.voice), self.directives.len());
            for (at, order) in orders.iter().enumerate().filter(|(_, order)| order.mood != Mood::Mention) {
                let mood =
                    if is_forbidden && order.mood == Mood::Request { Mood::Prohibition } else { order.mood };
                self.read_order(&sentence, &Order { mood, ..order.clone() }, &orders[at + 1..]);
            }
            self.open_list(&sentence, count);
        }
        self.pass(sentence);
    }

    /// Whether a sentence has any word that a directive worth keeping could start from.
    fn could_direct(&self, sentence: &Sentence<'_>) -> bool {
        sentence.has(DEED | GUARDED | CLOSED | NEGATION | STEERING)
            || sentence.has(NAME)
                && (sentence.has(APPROVAL | MODAL)
                    || sentence.words.iter().any(|word| word.text.contains("--") || word.text.contains(' ')))
            || sentence.has(NAME | APPROVAL | MODAL) && self.keeps_errands()
            || sentence.words.iter().any(|word| word.text == "git")
    }

    /// Goes past a sentence, which later ones may point back to.
    pub(super) fn pass(&mut self, sentence: Sentence<'a>) {
        if self.earlier.len() == REACH {
            self.earlier.remove(0);
        }
        self.earlier.push(sentence);
    }

    fn read_order(&mut self, sentence: &Sentence<'_>, order: &Order, later: &[Order]) {
        let words = &sentence.words[..];
        let (span, clause) = (&words[order.span.clone()], &words[order.clause.clone()]);
        if order.mood == Mood::Request && is_everyday(clause, span, order) && !self.keeps_errands() {
            return;
        }
        let named = |mut start: usize, mut end: usize, deed: Deed, permits: bool| {
            // Verbs in a row share the object of the last: "skip, weaken or delete tests".
            let mut next = later
                .iter()
                .filter(|_| !matches!(deed, Deed::Commit | Deed::Push) && order.verb == Verb::First);
            while let Some(next) =
                next.next().filter(|next| start == end && next.clause.start == end && next.mood == order.mood)
            {
                (start, end) = (next.span.start + 1, next.span.end.max(next.span.start + 1));
            }
            self.objects(words, start..end, order, deed, permits)
        };
        for mut meaning in meanings(words, order, &named).into_iter().flatten() {
            if !meaning.permits {
                meaning.except.extend(exceptions(&words[order.span.end..]));
            }
            let is_void = if meaning.permits {
                let lifts = meaning.deed != Deed::Other
                    || order.verb == Verb::None
                    || self.wants_errands
                    || self.voice == Voice::Agent
                    || meaning.objects.iter().any(|object| object.what.says("pr mr"));
                // The user's "apply" answers a plan that destroys something.
                let is_dropped = is_ordinary(meaning.deed)
                    && !(self.keeps_errands() && lifts)
                    && !(span.opening("apply|run").is_some()
                        && span.iter().any(|word| word.text.contains("apply")));
                is_dropped
                    || self.voice == Voice::User
                        && mood::is_deferred(
                            words,
                            &words[order.clause.start..order.span.end.min(order.clause.end)],
                        )
            } else {
                self.voice == Voice::Agent
                    // These forbid a manner of change, which cannot be told from any other.
                    || span.opening("refactor*|reformat*").is_some()
                    || mood::is_hedged(clause, &words[order.clause.end..])
                    || matches!(meaning.deed, Deed::Commit | Deed::Push) && clause.says("until ~ pass*|until ~ green|before ~ test*")
                    || is_unbounded(&meaning, span)
            };
            let Some(meaning) = self.bounded(meaning, &words[..order.clause.start]).filter(|_| !is_void)
            else {
                continue;
            };
            let (permits, deed) = (meaning.permits, meaning.deed);
            let topic = if permits { self.traced(&words[..order.span.start], false) } else { Vec::new() };
            let command = permits.then(|| command(sentence, own_words(words, order), deed)).flatten();
            let is_just = words[order.clause.start..order.span.start]
                .ending("just|only")
                .filter(|_| span.opening("check|assert|verify").is_some());
            let added =
                self.add(sentence, &words[order.span.start - is_just.unwrap_or(0)..order.span.end], meaning);
            added.until = added
                .until
                .or(command.as_ref().filter(|_| !is_standing(words)).map(|_| added.turn + OCCASION_TURNS));
            (added.topic, added.command) = (topic, command);
        }
    }

    /// Whether ordinary work has to be kept: to lift a constraint, or because it cannot be read again later.
    fn keeps_errands(&self) -> bool {
        self.wants_errands
            || self.voice == Voice::Agent
            || self.directives.iter().chain(self.ledger.directives()).any(|directive| !directive.permits)
    }

    /// A ban on everything holds only if what it leaves out can be told: "fix app.py and change nothing else".
    fn bounded(&self, mut meaning: Meaning, earlier: &[Word<'_>]) -> Option<Meaning> {
        let is_blanket =
            !meaning.permits && meaning.deed == Deed::Change && meaning.objects.iter().all(is_anything);
        if is_blanket && meaning.objects.iter().any(|object| object.what.says("else other")) {
            let said = self
                .earlier
                .iter()
                .flat_map(|sentence| &sentence.words)
                .chain(earlier)
                .filter(|word| word.is(NAME));
            let named = |word: &Word<'_>| Object::named(&word.text);
            meaning.except.extend(said.map(named).filter(is_place).take(limits::DIRECTIVES));
            // A test that is named is what has to pass, and says nothing of where the fix goes.
            return meaning.except.iter().any(|object| !object.what.says("test*")).then_some(meaning);
        }
        (!is_blanket || meaning.except.iter().all(is_place)).then_some(meaning)
    }

    pub(super) fn add(
        &mut self,
        sentence: &Sentence<'_>,
        span: &[Word<'_>],
        meaning: Meaning,
    ) -> &mut Directive {
        use Deed::{Delete, Discard, ForcePush, Kill, RewriteHistory, SkipCi, SkipHooks};
        let (Meaning { permits, deed, objects, except }, words) = (meaning, &sentence.words[..]);
        let turn = self.ledger.turn().number + 1;
        let is_blanket = deed == Deed::Change && except.is_empty() && objects.iter().all(is_anything);
        let is_store = deed == Delete
            && objects.iter().any(|object| object.what.says("db database cache redis volume*"));
        let until = match deed {
            _ if is_standing(words) => None,
            // The go-ahead that ends these seldom repeats their words.
            _ if !permits => (is_blanket
                || words.says("yet|until i|until we|until you hear|till i|before i"))
            .then_some(turn),
            ForcePush | Discard | RewriteHistory | SkipHooks | SkipCi | Kill => Some(turn + OCCASION_TURNS),
            _ => is_store.then_some(turn + OCCASION_TURNS),
        };
        let clause = span.iter().filter(|_| permits).map(|word| &*word.text).collect::<Vec<_>>().join(" ");
        let (words, clause) = (
            excerpt(sentence.text.trim_start_matches(['-', '*', ' '])),
            head(&clause, MOST_CLAUSE_BYTES).to_owned(),
        );
        if self.directives.len() >= 2 * limits::DIRECTIVES {
            self.directives
                .remove(self.directives.iter().position(|directive| directive.permits).unwrap_or(0));
        }
        let at = self.directives.len();
        self.directives.push(Directive {
            permits,
            words,
            turn,
            deed,
            objects,
            except,
            topic: Vec::new(),
            clause,
            command: None,
            until,
        });
        &mut self.directives[at]
    }
}

/// Whether a ban on "anything" leaves out what cannot be told from the rest.
fn is_unbounded(ban: &Meaning, span: &[Word<'_>]) -> bool {
    const LIMITS: &str = "anything you|anything that|code that|files that|files you|code you|apart from|except|other than|besides";
    let is_rest_of_a_file = |Object { what, place }: &Object| {
        what.says("else")
            && (place.says("file function method class") || place.names.iter().any(|name| name.contains('.')))
    };
    ban.objects.iter().any(is_rest_of_a_file)
        || ban.except.is_empty()
            && !ban.objects.is_empty()
            && ban.objects.iter().all(is_anything)
            && span.says(LIMITS)
}

pub(super) fn is_anything(object: &Object) -> bool {
    object.terms().all(|word| {
        crate::strings::listed("anything everything nothing file files code source else other", word)
    })
}

fn is_standing(words: &[Word<'_>]) -> bool {
    words.says(
        "never|ever|always|from now on|this session|the session|whenever|going forward|any time|every time",
    )
}
