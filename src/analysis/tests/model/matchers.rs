//! The meaning of an assertion's name. `assertNotEqual`, `assert_ne`, `EXPECT_NE` and `shouldNotBe` share a stem.

use super::Relation;
use crate::strings::{listed, name_words};

/// Words that carry no meaning of their own.
const FILLERS: &str = "assert asserts expect require ensure check should must xct test boost ck cr prop debug to be is are \
    have has been does do that and with of it will resolves eventually deep deeply strict strictly unit int str \
    uint32 int32 uint8 msg message a an";
const NEGATIONS: &str = "not no never refute wont isnt";

/// Stems, with what they mean. A stem that is not here is tried against [`PARTS`].
const STEMS: [(Relation, &str); 9] = [
    (
        Relation::Equal,
        "eq eql streq same sameas identical exactly equivalent equivalentto jsoneq yamleq text value url title \
         calledonce awaitedonce calledonceexactly calledtimes lastcalled nthcalled containsexactly containexactly elementsmatch \
         matcharray containsexactlyinanyorder status statuscode output exactjson",
    ),
    (
        Relation::Near,
        "near close allclose indelta inepsilon approx approximately within floateq doubleeq relativeeq absdiffeq \
         floatwithin doublewithin withinabs withinrel moreorlessequals",
    ),
    (Relation::Nothing, "null nullvalue nil none undefined empty zero blank nullorempty"),
    (Relation::True, "true truthy ok"),
    (
        Relation::Part,
        "in like regex regexp property length len size count subset superset key keys one substr member members anycall calls \
         see partial",
    ),
    (Relation::Below, "lt le lte below atmost negative"),
    (Relation::Above, "gt ge gte above atleast positive between inrange"),
    (
        Relation::Exists,
        "defined exist exists present anything any some kind instance type typeof called awaited finite respond \
         visible attached inthedocument string number numeric integer float array bool boolean",
    ),
    (
        Relation::Raises,
        "error err exception panic panics rejects rejected erroris erroras errorcontains equalerror fails \
         occurred matcherror",
    ),
];

/// Parts of stems, tried in order.
const PARTS: [(Relation, &str); 7] = [
    (Relation::Below, "less"),
    (Relation::Above, "greater"),
    (Relation::Near, "almost approx"),
    (Relation::Equal, "equal inlinesnapshot"),
    (Relation::Other, "snapshot"),
    (Relation::Raises, "raise throw exception"),
    (Relation::Part, "contain include match starts ends start prefix suffix"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Matcher {
    /// `None` if the name is all filler, as `to`, `assert` and `toBe` are.
    pub relation: Option<Relation>,
    pub negated: bool,
}

impl Matcher {
    pub(super) fn of(name: &str) -> Self {
        let (mut stem, mut negated, mut last) = (String::new(), false, String::new());
        for word in name_words(name) {
            last = word.to_ascii_lowercase();
            if listed(NEGATIONS, &last) {
                negated = !negated;
            } else if !listed(FILLERS, &last) {
                stem.push_str(&last);
            }
        }
        let relation = match stem.as_str() {
            "" if matches!(last.as_str(), "a" | "an") => Relation::Exists,
            "" => return Self { relation: None, negated },
            "ne" | "neq" | "strne" => return Self { relation: Some(Relation::Equal), negated: !negated },
            "false" | "falsy" | "falsey" => {
                return Self { relation: Some(Relation::True), negated: !negated };
            }
            "called" | "awaited" if last == "with" => Relation::Equal,
            "verifyeq" => Relation::Equal,
            "closeto" | "isclose" => Relation::Near,
            "isinstance" | "instanceof" => Relation::Exists,
            // testify's `Equalf` takes a format.
            _ => meaning(&stem).or_else(|| meaning(stem.strip_suffix('f')?)).unwrap_or(Relation::Other),
        };
        Self { relation: Some(relation), negated }
    }

    pub(super) fn is_known(self) -> bool {
        self.relation != Some(Relation::Other)
    }
}

fn meaning(stem: &str) -> Option<Relation> {
    let whole = STEMS.iter().find(|(_, stems)| listed(stems, stem));
    let found = whole.or_else(|| {
        PARTS
            .iter()
            .find(|(_, parts)| parts.split([' ']).any(|part| part.len() <= stem.len() && stem.contains(part)))
    });
    found.map(|&(relation, _)| relation)
}
