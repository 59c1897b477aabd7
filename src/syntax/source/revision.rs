//! Two versions of one text: where they differ, and how the scan of one saves most of the scan of the other.

use std::iter::zip;
use std::ops::Range;

use super::literals::LOOKAHEAD;
use super::scanner::Scanner;
use super::{Code, Comment, Token, TokenKind, UNPAIRED};

/// The bytes of each text that are left when the lines with which both start and end are taken away.
pub(crate) fn changed_lines(before: &str, after: &str) -> (Range<usize>, Range<usize>) {
    let (old, new) = (before.as_bytes(), after.as_bytes());
    let same = shared_length(|size| zip(old.chunks_exact(size), new.chunks_exact(size)));
    let start = memchr::memrchr(b'\n', &new[..same]).map_or(0, |end| end + 1);
    let same = shared_length(|size| zip(old[start..].rchunks_exact(size), new[start..].rchunks_exact(size)));
    let kept = memchr::memchr(b'\n', &new[new.len() - same..]).map_or(0, |end| same - end - 1);
    (start..old.len() - kept, start..new.len() - kept)
}

/// For how many bytes two texts agree, given a way to cut them into pairs of pieces.
fn shared_length<'a, I: Iterator<Item = (&'a [u8], &'a [u8])>>(pieces: impl Fn(usize) -> I) -> usize {
    [256, 16, 1].into_iter().fold(0, |same, size| {
        same + size * pieces(size).skip(same / size).take_while(|(old, new)| old == new).count()
    })
}

impl Code<'_> {
    /// Like [`Code::scan`] for another version of this text, but only the lines around the difference are read.
    pub(crate) fn rescan<'t>(&self, source: &'t str) -> Code<'t> {
        let edited = changed_lines(self.source, source).1;
        let mut scanner = Scanner::new(source, self.language);
        let settled = &self.tokens[..self.token_at(edited.start.saturating_sub(2 * LOOKAHEAD))];
        if let Some(index) = settled.iter().rposition(Token::starts_line) {
            scanner.resume(self, index);
        }
        scanner.run_to(edited.end);
        // From a word that starts a line in both, with the same brackets open, the two scans would go alike.
        while scanner.at < source.len() {
            scanner.run_to(scanner.at + 1);
            if let Some(index) = scanner.counterpart(self, edited.end) {
                scanner.rejoin(self, index);
                break;
            }
        }
        scanner.finish(source)
    }

    /// The brackets that are open before a token, outermost first.
    fn open_before(&self, mut index: usize) -> Vec<usize> {
        let mut open = Vec::new();
        while let Some(last) = index.checked_sub(1) {
            let is_open = self.kind(last) == Some(TokenKind::Open);
            open.extend(is_open.then_some(last));
            index = self.partner(last).filter(|_| !is_open).unwrap_or(last);
        }
        open.reverse();
        open
    }

    fn comment_at(&self, offset: u32) -> usize {
        self.comments.partition_point(|comment| comment.start < offset)
    }
}

impl Scanner<'_> {
    /// Takes over all that comes before a token which starts a line.
    fn resume(&mut self, known: &Code<'_>, index: usize) {
        let token = known.tokens[index];
        self.tokens.extend_from_slice(&known.tokens[..index]);
        self.comments.extend_from_slice(&known.comments[..known.comment_at(token.start)]);
        (self.at, self.layout) = (token.start(), token.layout);
        self.open = known.open_before(index);
        self.open.iter().for_each(|&open| self.tokens[open].partner = UNPAIRED);
    }

    /// The known token that is the same as the word just read, if that starts a line in their common ending.
    fn counterpart(&self, known: &Code<'_>, ending: usize) -> Option<usize> {
        let word = self.tokens.last().filter(|token| token.starts_line() && token.kind == TokenKind::Word)?;
        (word.start() >= ending).then_some(())?;
        let start = known.source.len() - (self.bytes.len() - word.start());
        let index = known.token_at(start);
        let other = known.tokens.get(index)?;
        (other.start() == start && other.layout == word.layout).then_some(index)
    }

    /// Takes over all that comes after the last token's counterpart, unless other brackets are open there.
    fn rejoin(&mut self, known: &Code<'_>, index: usize) {
        let open = known.open_before(index);
        if !open
            .iter()
            .map(|&at| known.tokens[at].first)
            .eq(self.open.iter().map(|&at| self.tokens[at].first))
        {
            return;
        }
        let last = self.tokens.len() - 1;
        let (ours, theirs) = (self.tokens[last], known.tokens[index]);
        let byte = |offset: u32| offset.wrapping_sub(theirs.start).wrapping_add(ours.start);
        let place = |at: u32| {
            if at == UNPAIRED { at } else { at.wrapping_sub(index as u32).wrapping_add(last as u32) }
        };
        self.tokens.extend(known.tokens[index + 1..].iter().map(|token| Token {
            start: byte(token.start),
            end: byte(token.end),
            partner: place(token.partner),
            ..*token
        }));
        self.comments.extend(
            known.comments[known.comment_at(theirs.start)..]
                .iter()
                .map(|comment| Comment { start: byte(comment.start), end: byte(comment.end) }),
        );
        for (&ours, theirs) in zip(&self.open, open) {
            let close = place(known.tokens[theirs].partner);
            self.tokens[ours].partner = close;
            if let Some(close) = self.tokens.get_mut(close as usize) {
                close.partner = ours as u32;
            }
        }
        self.at = self.bytes.len();
    }
}

#[cfg(test)]
mod tests {
    use super::super::Language::*;
    use super::*;

    #[test]
    fn a_rescan_is_the_same_as_a_scan() {
        let pieces: Vec<_> =
            "\"|'|`|\n|\n|\n|\n  a|\nb|/|*|#|${|(|)|{|}|[|]|é|<<E|E|1|.| |word |=".split('|').collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |length| (0..length).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        for language in [Python, JavaScript, Rust, Go, Ruby, Shell] {
            for round in 0..100 {
                let (start, end) = (text(round * 10), text(100));
                let [before, after] =
                    [round % 3, round % 4].map(|length| format!("{start}{}{end}", text(length)));
                let (quick, full) =
                    (Code::scan(&before, language).rescan(&after), Code::scan(&after, language));
                assert_eq!(
                    (quick.tokens, quick.comments),
                    (full.tokens, full.comments),
                    "{before:?} {after:?}"
                );
            }
        }
    }
}
