//! What a block replaces with a stand-in.

use std::ops::Range;

use super::clauses::starts_statement;
use super::patterns::fits;
use super::{Role, Unit};
use crate::strings::{listed, name_words};
use crate::syntax::source::{Code, Language, TokenKind};

/// Calls whose arguments name an object and then its member, or a dotted path.
const PATCHERS: &[&str] = &[
    "patch (",
    "object (",
    "setattr (",
    "spyOn (",
    "stub (",
    "stubs (",
    "method (",
    "receive (",
    "shouldReceive (",
    "define_singleton_method (",
    "expects ( :",
];
/// Calls that take the call to be answered: `when(a.b()).thenReturn(c)`.
const STUBBERS: &[&str] =
    &["when (", "whenever (", "given (", "every {", "coEvery {", "Setup (", "doReturn ("];
/// What a stand-in looks like on the right of an `=`.
const STAND_INS: &[&str] = &[
    "lambda",
    "Mock (",
    "MagicMock (",
    "AsyncMock (",
    "mock . Mock",
    "mock . MagicMock",
    "mocker . Mock",
    "jest . fn",
    "vi . fn",
    "func (",
];

/// One function or module that is replaced.
#[derive(Debug, Clone)]
pub(crate) struct Mock<'a> {
    /// The function's name, or the module's path.
    pub name: &'a str,
    pub is_module: bool,
    /// Whether it is only a function of that name, defined in the test file.
    pub is_definition: bool,
    /// The statement that replaces it.
    pub tokens: Range<usize>,
}

impl<'a> Unit<'a> {
    pub(crate) fn mocks(self) -> Vec<Mock<'a>> {
        let code = self.code();
        // Most words are operands, and nothing that replaces a function starts with one.
        let may_start = |&at: &usize| {
            code.is_word(at) && !matches!(code.bytes(at + 1), b"," | b")" | b":=" | b"!=" | b"==")
        };
        let mut mocks: Vec<_> = self.tokens().filter(may_start).filter_map(|at| mock_at(code, at)).collect();
        // A function defined in a test file hides the one that it imports.
        if self.block.role == Role::Helper
            && self.parent().is_some_and(|parent| parent.block.role == Role::File)
        {
            let start = self.block.tokens.start;
            mocks.push(Mock {
                name: self.block.name,
                is_module: false,
                is_definition: true,
                tokens: start..self.block.body.start,
            });
        }
        mocks
    }
}

fn mock_at<'a>(code: &Code<'a>, at: usize) -> Option<Mock<'a>> {
    let statement = || {
        let end = code.outermost(at + 1..code.len()).take(64).find(|&next| {
            code.is(next, ";")
                || code.kind(next) == Some(TokenKind::Close)
                || (code.starts_line(next) && (!code.continues(next) || code.language == Language::Python))
        });
        code.line_start(at, 0)..end.unwrap_or(code.len().min(at + 64))
    };
    let mock = |name, is_module| Some(Mock { name, is_module, is_definition: false, tokens: statement() });
    if fits(
        code,
        at,
        &[
            "jest . mock (",
            "vi . mock (",
            "vi . doMock (",
            "jest . doMock (",
            "mock . module (",
            "jest . unstable_mockModule (",
        ],
    ) {
        return mock(code.string(at + 4)?, true);
    }
    if fits(code, at, &["local_mocked_bindings (", "with_mocked_bindings (", "with_mock ("]) {
        return mock(code.text(at + 2), false);
    }
    if code.language.is_read_by_lines() && fits(code, at, &["redefs [", "Mock"]) {
        return mock(code.text(code.atom_end(at + 1 + usize::from(code.is(at + 1, "["))) - 1), false);
    }
    // An import that now comes from a module of stand-ins.
    if matches!(code.text(at), "import" | "from") && code.starts_line(at) {
        let end = code.statement_end(at);
        let (source, name) = if code.is(at, "from") {
            let keyword = (at..end).find(|&at| code.is(at, "import"))?;
            (code.slice(at + 1..keyword), keyword + 1)
        } else {
            (code.string(end - 1)?, at + 1 + usize::from(code.is(at + 1, "{")))
        };
        let is_stand_in = name_words(source).any(|word| listed("mock mocks fake fakes stub stubs", word));
        return is_stand_in.then(|| Mock {
            name: code.text(name),
            is_module: false,
            is_definition: true,
            tokens: at..end,
        });
    }
    if code.reads(at, "receive_messages (") {
        return mock(code.text(at + 2), false);
    }
    if fits(code, at, PATCHERS) || code.reads(at, "stub :") {
        // A spy that still calls through replaces nothing.
        let answers = |at| {
            fits(
                code,
                at,
                &[". mockRet*", ". mockImpl*", ". mockRes*", ". returnValue", ". resolveTo", ". callFake"],
            )
        };
        let calls_through = |at| fits(code, at, &["wraps =", "and_call_original", "callThrough"]);
        let is_http = code.is(at, "patch") && code.string(at + 2).is_some_and(|path| path.contains('/'));
        if (code.is(at, "spyOn") && !statement().any(answers)) || statement().any(calls_through) || is_http {
            return None;
        }
        let name = (at + 1..at + 12).find_map(|at| {
            code.string(at).or_else(|| {
                (code.is(at - 1, ":") && code.language != Language::Python).then(|| code.text(at))
            })
        })?;
        return mock(name.rsplit('.').next()?, false);
    }
    if fits(code, at, STUBBERS) {
        let from = if code.is(at, "doReturn") { code.after(code.after(at + 1) + 2) } else { at + 2 };
        let call =
            (from..from + 12).find(|&at| code.is_word(at) && code.is(at + 1, "(") && code.is(at - 1, "."))?;
        return mock(code.text(call), false);
    }
    let is_assigned = code.is(at + 1, "=")
        && (starts_statement(code, code.line_start(at, 0)) && !code.is(at.wrapping_sub(1), ","));
    (is_assigned && (fits(code, at + 2, STAND_INS) || code.is(code.after(at + 2), "=>")))
        .then(|| mock(code.text(at), false))?
}
