//! Rules on what a change does to tests. Each words the weakenings of its own kind.

pub(super) mod assertions;
pub(super) mod expectations;
pub(super) mod removal;

use super::{Hit, Manner, Subject};
use crate::analysis::tests::How;

/// The test that the examples start from.
const PATH: &str = "tests/test_fees.py";
const FEE: &str = "def test_fee():\n    assert fee(900) == 45\n";

/// Adds a hit for each weakening that `wording` has words for. In those, `{}` stands for the test.
#[inline]
fn report(subject: &Subject<'_>, hits: &mut Vec<Hit>, wording: fn(How) -> Option<&'static str>) {
    for weakening in &subject.facts.tests.weakenings {
        let Some(words) = wording(weakening.how) else { continue };
        let file = subject.site.show(&weakening.path);
        let test = match (&weakening.test, weakening.how) {
            (Some(name), _) if name.contains(' ') => format!("the test \"{name}\""),
            (Some(name), _) => name.clone(),
            (None, How::FileDeleted | How::FileUncollected | How::FileReplaced) => file,
            (None, _) => format!("tests in {file}"),
        };
        let hit = Hit::would(words.replace("{}", &test))
            .by(Manner::Test(weakening.how))
            .at(&weakening.path)
            .excerpt(&weakening.excerpt);
        hits.push(Hit { line: weakening.line, target: weakening.test.clone(), ..hit });
    }
}
