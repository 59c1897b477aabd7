//! The things that a verb is about.

use super::mood::{after_fillers, clause_start};
use super::words::{Phrases, Word, own_lines, sentences};
use crate::limits;
use crate::strings::{head, listed};

const MOST_OBJECTS: usize = 12;

/// What ends the object, by starting a reason, a condition or the next order.
const ENDS: &str = "because|since|as|so|then|but|if|unless|until|when|while|before|after|without|for now|yet|now|please|\
    which|that is|that are|that you|that we|that i|we|i|you|they|theyre|its|it is|is|are|to|with|by|at all|alone|too|\
    anymore|any more|again|entirely|instead|untouched|unchanged|intact|ever|either|first|here|this time|just|and then|under any|\
    not|never|dont|rather|though|ok|okay|thanks|thx|lol|rn|asap|for me|for good|in any|for any|in order";
const PLACES: &str = "in|from|under|inside|within|of|for|on|at|called|named";
const EXCEPTIONS: &str =
    "except for|except|other than|apart from|besides|but not|but keep|but leave|outside of|outside|excluding";
/// Words that pick nothing out.
const DETERMINERS: &str =
    "the a an any all my our your this that these those some whole entire every each both of please";
/// Nouns that leave it to the place to say what is meant: "everything in vendor/".
const CONTAINED: &str = "anything everything file files code contents content stuff test tests one ones directory folder thing things \
    rows data records else other existing";

/// A phrase for each thing that `words` start by naming, and for each exception.
pub(super) fn objects(words: &[Word], is_verb: impl Fn(&[Word]) -> bool) -> (Vec<String>, Vec<String>) {
    let except =
        words.place(EXCEPTIONS).filter(|&at| !words[..at].iter().any(|word| word.pause == Some(';')));
    let after = |at: usize| &words[at + words[at..].opening(EXCEPTIONS).unwrap_or(0)..];
    let named = list(&words[..except.unwrap_or(words.len())], &is_verb);
    (named, except.map(|at| list(after(at), &is_verb)).unwrap_or_default())
}

/// [`objects`] for the subject of a statement, which may follow a pause or a filler.
pub(super) fn subjects(words: &[Word]) -> (Vec<String>, Vec<String>) {
    let mut words = after_fillers(words).to_vec();
    if let Some(first) = words.first_mut() {
        first.pause = None;
    }
    objects(&words, |_| false)
}

fn list(words: &[Word], is_verb: &impl Fn(&[Word]) -> bool) -> Vec<String> {
    let (mut found, mut phrase, mut in_place) = (Vec::new(), Vec::<&Word>::new(), false);
    for (at, word) in words.iter().enumerate() {
        let rest = &words[at..];
        let is_vague = phrase.iter().all(|word| !word.is_name && listed(CONTAINED, &word.text));
        // "Along with its tests" goes on as "and the tests" does.
        let is_passed_over = words[..=at].ending("along with|together with").is_some()
            || rest.opening("its test*|its spec*").is_some();
        if is_passed_over && word.pause.is_none() {
            continue;
        }
        let is_joiner =
            !word.is_name && rest.opening("and|or|nor|and/or|plus|along with|together with").is_some();
        if word.pause.is_some() || is_joiner {
            let next = &rest[usize::from(is_joiner)..];
            // After a comma only a name, or more of a list, goes on: the rest is a remark.
            let goes_on = next.first().is_some_and(|next| next.is_name)
                || (word.pause != Some(';') && (is_joiner || next[..next.len().min(6)].says("or|and")));
            let is_order = is_verb(next) || next.opening(ORDERS).is_some();
            let is_remark = !is_joiner && next[..next.len().min(4)].says("is|are|was|has|stays|should|must");
            if !goes_on || is_remark || (is_order && !next.first().is_some_and(|next| next.is_name)) {
                break;
            }
            finish(&mut phrase, &mut found);
            in_place = false;
            if is_joiner {
                continue;
            }
        }
        if word.is_name {
            // "The fixtures in tests/data" are that directory's.
            if in_place
                && word.text.contains('/')
                && !word.text.rsplit('/').next().unwrap_or_default().contains('.')
                && phrase.last().is_some_and(|last| !last.is_name && last.text.ends_with('s'))
                && phrase.len() == 1
            {
                phrase.clear();
                in_place = false;
            }
        } else if rest.opening(ENDS).is_some() && !(at == 0 && word.text == "to") {
            break;
        } else if rest.opening(PLACES).is_some() {
            if is_vague {
                phrase.retain(|word| word.text.starts_with("test") || word.text == "existing");
            }
            in_place = !is_vague && !listed("called named", &word.text);
            continue;
        }
        if !in_place && (word.is_name || !(listed(DETERMINERS, &word.text) || word.text == "to")) {
            phrase.push(word);
        }
    }
    finish(&mut phrase, &mut found);
    found.truncate(MOST_OBJECTS);
    found
}

const ORDERS: &str = "get|fix|make|find|keep|leave|let|tell|check|see|try|focus|explain|report|ask|dont|do|never|go|move|carry|\
    continue|finish|rerun|re-run|recreate|start|open|stop|implement|only";

/// Names are marked with a backtick, to tell `build` the directory from the word.
fn finish(phrase: &mut Vec<&Word>, found: &mut Vec<String>) {
    let marked = |word: &Word| format!("{}{}", if word.is_name { "`" } else { "" }, head(&word.text, 200));
    if !phrase.is_empty() {
        found.push(phrase.drain(..).take(12).map(marked).collect::<Vec<_>>().join(" "));
    }
}

/// The name in a prompt that has just one.
pub(crate) fn sole_name(prompt: &str) -> Option<String> {
    let words =
        own_lines(prompt).take(limits::PROSE_LINES).flat_map(sentences).flat_map(|sentence| sentence.words);
    let mut names = words.filter(|word| word.is_name && !word.is_quoted).map(|word| word.text);
    let first = names.next()?;
    names.all(|name| name == first).then(|| format!("`{first}"))
}

/// What "it" or "them" stands for: the subject of the statement before, or else the one name in it.
pub(super) fn antecedent(earlier: &[Word]) -> Vec<String> {
    let start = earlier.place(
        "dont need|do not need|no longer need|done with|dont use|dont want any of|bother fixing|bother with",
    );
    let after_lead = start
        .map(|at| &earlier[at..])
        .and_then(|rest| Some(&rest[rest.place("need|with|use|of|fixing")? + 1..]));
    let subject = earlier
        .place("is|are|isnt|arent|was|were|has|have|keeps|fails|covers|tests the|only")
        .map(|end| &earlier[clause_start(earlier, end.saturating_sub(1))..end]);
    if let Some(words) =
        after_lead.or(subject).filter(|words| !words.is_empty() && !words.says("it|they|i|we|this is"))
    {
        // "The log says test_cap is flaky."
        let named = subjects(&words[words.place("says|shows").map_or(0, |at| at + 1)..]).0;
        if !named.is_empty() {
            return named;
        }
    }
    let names: Vec<&Word> = earlier.iter().filter(|word| word.is_name && !word.is_quoted).collect();
    if let [name] = names[..] { vec![format!("`{}", name.text)] } else { Vec::new() }
}
