//! Perl.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::{HASHES, Lexicon};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[
            ("__END__", "\0"),
            ("=pod", "\n=cut"),
            ("=head", "\n=cut"),
            ("=begin", "\n=cut"),
            ("=for ", "\n=cut"),
        ],
        heredoc: "<<",
        ..HASHES
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Extension,
    never_tests: &["pl", "pm"],
    tests: TESTS,
};

/// Test::More and Test2.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "subtest it tests",
    suite_calls: "describe",
    definers: "sub",
    assertions: "ok is isnt like unlike is_deeply cmp_ok cmp_deeply isa_ok can_ok throws_ok dies_ok lives_ok eq_or_diff pass",
    skip: Spellings { header: &[], statement: &["plan skip_all", "plan ( skip_all", "skip_all", "use Test :: More skip_all"] },
    ..WORDED
};
