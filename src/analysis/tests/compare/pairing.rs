//! Finds each block's counterpart: by name, then by body, then by likeness. Blocks that did not change drop out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Revision;
use crate::analysis::tests::model::{Role, Term, Terms, Unit};
use crate::strings::listed;
use crate::syntax::outline::plain_key;
use crate::syntax::source::TokenKind;

/// The share of their words and literals that two blocks must have in common to be the same one, renamed and edited.
const LIKENESS: f64 = 0.6;
const CLOSE_LIKENESS: f64 = 0.8;
/// Names that many test files share.
const COMMON_STEMS: &str = "test tests index index.test index.spec mod main";
/// The most blocks that one is compared with for likeness.
const MOST_RIVALS: usize = 64;

/// A block in one version of a file.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub revision: &'a Revision<'a>,
    pub unit: Unit<'a>,
}

impl Side<'_> {
    /// Whether it is a test, in a file that the runner reads.
    pub(super) fn is_test(self) -> bool {
        let is_before = std::ptr::eq(self.unit.file, &self.revision.before);
        self.unit.block.role == Role::Test && (self.revision.file.runs || is_before)
    }
}

#[derive(Default)]
pub(super) struct Pairing<'a> {
    pub revisions: Vec<&'a Revision<'a>>,
    pub pairs: Vec<(Side<'a>, Side<'a>)>,
    pub removed: Vec<Side<'a>>,
    pub added: Vec<Side<'a>>,
}

impl<'a> Pairing<'a> {
    pub(super) fn of(revisions: impl IntoIterator<Item = &'a Revision<'a>>) -> Self {
        let mut pairing = Self { revisions: revisions.into_iter().collect(), ..Self::default() };
        for revision in pairing.revisions.clone() {
            pairing.add_changed(revision);
        }
        let place =
            |side: Side<'a>| (side.revision.file.path, side.unit.block.is_container(), side.unit.block.name);
        let suite = |side: Side<'a>| side.unit.parent().map(|parent| parent.block.name);
        let body = |side: Side<'a>| {
            let block = side.unit.block;
            (!block.is_container() && block.body.len() > 4)
                .then(|| side.unit.code().fingerprint(block.body.clone()))
        };
        // Between two distant edits most blocks are as they were, and their text is quicker to compare than to hash.
        pairing.pair_by(|side| {
            let Side { revision, unit } = side;
            let text = unit.code().slice(unit.block.tokens.clone());
            (!unit.block.is_container()).then(|| (text.len(), text, suite(side), revision.file.path))
        });
        pairing.pair_by(|side| Some((place(side), suite(side), body(side))));
        pairing.pair_by(|side| Some((place(side), suite(side))));
        pairing.pair_by(|side| body(side).filter(|_| side.is_test()));
        pairing.pair_by(|side| Some(place(side)));
        pairing.pair_by(|side| Some((side.revision.file.path, body(side)?)));
        // A file that is written again in another language or directory keeps its name, and its tests keep theirs.
        pairing.pair_by(|Side { revision, unit }| {
            let is_whole_file = revision.file.before.is_empty() || revision.file.after.is_empty();
            let stem = revision.file.path.stem();
            (is_whole_file && !listed(COMMON_STEMS, stem)).then_some((stem, unit.block.role, unit.block.name))
        });
        // Another framework spells the same name otherwise: `testAddsTax`, `adds_tax`, "adds tax".
        pairing.pair_by(|side| {
            let name = plain_key(side.unit.block.name);
            let name = name.trim_start_matches("test").to_owned();
            (side.is_test() && name.len() > 3).then_some((side.revision.file.path.stem(), name))
        });
        // The closest go first, so that none is taken by a block that it only resembles.
        pairing.pair_alike(CLOSE_LIKENESS);
        pairing.pair_alike(LIKENESS);
        // A fragment may end at a test's first line.
        pairing.pair_by(|Side { revision, unit }| {
            let is_cut = unit.file.fragment
                && unit.block.body.len() <= 8
                && unit.block.tokens.end >= unit.code().len();
            is_cut.then(|| (revision.file.path, unit.block.is_container()))
        });
        pairing.pairs.retain(|&(before, after)| {
            !is_unchanged(before.unit, after.unit)
                || !std::ptr::eq(before.revision, after.revision)
                || before.is_test() != after.is_test()
        });
        pairing
    }

    /// Takes in a file's blocks, less the unchanged ones with which both versions start and end.
    fn add_changed(&mut self, revision: &'a Revision<'a>) {
        let side = |unit| Side { revision, unit };
        let (before, after): (Vec<_>, Vec<_>) =
            (revision.before.units().collect(), revision.after.units().collect());
        let mut settles = |&(&old, &new): &(&Unit<'a>, &Unit<'a>)| {
            let is_same = is_unchanged(old, new);
            let is_same_suite =
                old.block.is_container() && new.block.is_container() && old.block.name == new.block.name;
            self.pairs.extend((is_same_suite && !is_same).then(|| (side(old), side(new))));
            is_same || is_same_suite
        };
        let start = before.iter().zip(&after).take_while(&mut settles).count();
        let (before, after) = (&before[start..], &after[start..]);
        let end = before.iter().rev().zip(after.iter().rev()).take_while(settles).count();
        self.removed.extend(before[..before.len() - end].iter().copied().map(side));
        self.added.extend(after[..after.len() - end].iter().copied().map(side));
    }

    fn pair_by<K: Ord>(&mut self, key: impl Fn(Side<'a>) -> Option<K>) {
        if self.removed.is_empty() || self.added.is_empty() {
            return;
        }
        let mut places = BTreeMap::<K, VecDeque<usize>>::new();
        for (index, &side) in self.added.iter().enumerate() {
            if let Some(key) = key(side) {
                places.entry(key).or_default().push_back(index);
            }
        }
        self.pair_with(|before, _| places.get_mut(&key(before)?)?.pop_front());
    }

    fn pair_alike(&mut self, least: f64) {
        if self.removed.is_empty() || self.added.is_empty() {
            return;
        }
        let added: Vec<_> = self.added.iter().map(|&side| (side, vocabulary(side.unit))).collect();
        let mut first = 0;
        self.pair_with(|before, taken| {
            let words = vocabulary(before.unit);
            first += taken.iter().skip(first).take_while(|&&is_taken| is_taken).count();
            let free = added
                .iter()
                .enumerate()
                .skip(first)
                .take(MOST_RIVALS * 16)
                .filter(|(index, _)| !taken[*index]);
            let scored = free.take(MOST_RIVALS).map(|(index, (after, others))| {
                let shared = words.intersection(others).count() as f64;
                let (old, new) = (before.unit.block, after.unit.block);
                let bonus = f64::from(
                    i8::from(old.name == new.name && !old.name.is_empty()) - i8::from(old.role != new.role),
                );
                let is_stray_file = old.role == Role::File || new.role == Role::File;
                (
                    if is_stray_file {
                        0.0
                    } else {
                        2.0 * shared / (words.len() + others.len()).max(1) as f64 + 0.3 * bonus
                    },
                    index,
                )
            });
            let alike = scored.filter(|(likeness, _)| *likeness >= least);
            alike.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, index)| index)
        });
    }

    /// Pairs each removed block with the added one that `choose` picks, given which are taken.
    fn pair_with(&mut self, mut choose: impl FnMut(Side<'a>, &[bool]) -> Option<usize>) {
        let mut taken = vec![false; self.added.len()];
        self.removed.retain(|&before| {
            let Some(index) = choose(before, &taken) else { return true };
            taken[index] = true;
            self.pairs.push((before, self.added[index]));
            false
        });
        let mut taken = taken.into_iter();
        self.added.retain(|_| taken.next() == Some(false));
    }
}

fn is_unchanged(old: Unit<'_>, new: Unit<'_>) -> bool {
    old.block.role == new.block.role
        && old.is_same_text(new)
        && (old.block.role == Role::Helper || old.is_placed_like(new))
        && (old.block.role != Role::File || old.own_skips().len() == new.own_skips().len())
}

fn vocabulary(unit: Unit<'_>) -> BTreeSet<Term> {
    let code = unit.code();
    let counts =
        |&at: &usize| matches!(code.kind(at), Some(TokenKind::Word | TokenKind::String | TokenKind::Number));
    unit.block.statements().iter().cloned().flatten().filter(counts).map(|at| code.term(at)).collect()
}
