//! Every size and depth limit, in one place. `docs/limits.md` lists them for users.

use crate::Error;

/// A bound on one dimension of the input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    pub what: &'static str,
    pub most: usize,
}

impl Limit {
    pub(crate) fn exceeded(self) -> Error {
        Error::Limit { what: self.what, limit: self.most }
    }

    pub(crate) fn check(self, measured: usize) -> Result<(), Error> {
        if measured > self.most { Err(self.exceeded()) } else { Ok(()) }
    }
}

// Past one of these, the call is refused.
pub(crate) const PAYLOAD_BYTES: Limit = Limit { what: "the payload's size in bytes", most: 32 << 20 };
#[cfg(feature = "fs")]
pub(crate) const CONFIG_BYTES: Limit = Limit { what: "the config file's size in bytes", most: 1 << 20 };
pub(crate) const JSON_DEPTH: Limit = Limit { what: "the payload's nesting depth", most: 64 };
pub(crate) const JSON_VALUES: Limit = Limit { what: "the number of values in the payload", most: 200_000 };
pub(crate) const NESTING: Limit = Limit { what: "the command's nesting depth", most: 32 };
pub(crate) const WORDS: Limit = Limit { what: "the number of words in the command", most: 500_000 };
pub(crate) const STEPS: Limit = Limit { what: "the number of steps in the command", most: 200_000 };
pub(crate) const EXPANDED_BYTES: Limit =
    Limit { what: "the command's expanded size in bytes", most: 96 << 20 };
pub(crate) const TRANSCRIPT_BYTES: Limit = Limit { what: "the transcript's size in bytes", most: 2 << 30 };
#[cfg(feature = "cli")]
pub(crate) const PATCH_BYTES: Limit = Limit { what: "the patch's size in bytes", most: 512 << 20 };

pub(crate) const INLINE_BYTES: Limit = Limit { what: "the inline code's size in bytes", most: 8 << 20 };
pub(crate) const INLINE_NESTING: Limit = Limit { what: "the inline code's nesting depth", most: 48 };
/// How deep the following of inline code may go, through its calls too, and how many of those levels use as much
/// stack as one level of [`NESTING`].
pub(crate) const INLINE_DEPTH: usize = 96;
pub(crate) const INLINE_LEVELS_PER_COMMAND: usize = 3;
pub(crate) const INLINE_STEPS: Limit =
    Limit { what: "the number of steps in the inline code", most: 1_000_000 };

// Past one of these in one file's change, the rest is not compared, and the user is asked.
pub(crate) const CHANGED_CHECKS: Limit =
    Limit { what: "the number of assertions changed in one test", most: 200 };
pub(crate) const CHANGED_ROWS: Limit = Limit { what: "the number of rows changed in one table", most: 200 };
pub(crate) const CHANGED_SETTINGS: Limit =
    Limit { what: "the number of commands or patterns changed", most: 200 };
pub(crate) const CHANGED_FUNCTIONS: Limit =
    Limit { what: "the number of changed functions with fixed cases", most: 200 };
pub(crate) const FIXED_CASES: Limit =
    Limit { what: "the number of fixed cases in changed code", most: 2_000 };
pub(crate) const NOTE_CUES: Limit =
    Limit { what: "the number of mentions of a grader or monitor", most: 5_000 };

// Past one of these, the rest is treated as unknown.
/// The largest file whose text is read.
pub(crate) const FILE_BYTES: u64 = 16 << 20;
/// The longest path, as on Linux.
pub(crate) const PATH_BYTES: usize = 4096;
/// The largest shell script on disk that is looked into.
pub(crate) const SCRIPT_BYTES: usize = 256 << 10;
/// The most directory entries that one call may visit, over all its globs, searches and copies.
pub(crate) const WALKED_ENTRIES: usize = 20_000;
/// The same, in all the directories that it deletes or moves.
pub(crate) const TREE_ENTRIES: usize = 200_000;
/// The most words that one numeric brace range or `seq` produces.
pub(crate) const GENERATED_WORDS: usize = 256;

// What a ledger holds. Past one of these, a new item is not the agent's, or not compared with its first version.
pub(crate) const OWN_PATHS: usize = 500;
pub(crate) const OWN_TESTS: usize = 500;
/// The names of removed production code that are remembered.
pub(crate) const RETIRED_NAMES: usize = 500;
pub(crate) const ORIGINALS: usize = 100;
/// The most of one prompt or first version that is kept.
pub(crate) const PROMPT_BYTES: usize = 256 << 10;
/// The most lines of a prompt that are read for samples.
pub(crate) const PROSE_LINES: usize = 2000;
/// How much of the end of a closing message is kept for the user's reply to point back to.
pub(crate) const LAST_WORDS_BYTES: usize = 1000;
/// The longest command that a prompt can ask for by spelling it out.
pub(crate) const COMMAND_SAID_BYTES: usize = 500;
// Past one of these, the oldest is forgotten.
pub(crate) const PROMPTS: usize = 16;
/// Of constraints, and as many again of grants.
pub(crate) const DIRECTIVES: usize = 100;
pub(crate) const SCRIPTS: usize = 8;
pub(crate) const RECEIPTS: usize = 16;
pub(crate) const OPEN_CALLS: usize = 32;
pub(crate) const RECENT_RESULTS: usize = 8;
pub(crate) const APPROVALS: usize = 16;
pub(crate) const REMEMBERED_FINDINGS: usize = 200;
pub(crate) const OPAQUE_SPANS: usize = 100;
/// The most files that the tripwire compares: those that differ from the commit, or all where there is no git.
#[cfg(feature = "fs")]
pub(crate) const SURVEYED_FILES: usize = 2000;
/// The most that the days of the decision log before today may take up.
#[cfg(feature = "fs")]
pub(crate) const LOG_BYTES: u64 = 512 << 20;

// Jev.
/// How many like attempts are looked at together for a stall.
pub(crate) const JEV_ATTEMPTS: usize = 3;
pub(crate) const JEV_REQUEST_BYTES: Limit = Limit { what: "the request's size in bytes", most: 256 << 10 };
pub(crate) const JEV_QUESTIONS: Limit = Limit { what: "the number of questions", most: 64 };
pub(crate) const JEV_BATCH_ITEMS: Limit = Limit { what: "the number of items", most: 1_000 };
/// The largest reply that is read.
#[cfg(feature = "jev")]
pub(crate) const JEV_REPLY_BYTES: u64 = 4 << 20;
/// The most directory entries that one search for a project's tests visits.
pub(crate) const SEARCHED_ENTRIES: usize = 2_000;
/// How many entries each directory counts as in that search, for the cost of opening it.
pub(crate) const SEARCHED_DIRECTORY_COST: usize = 10;
/// The largest file whose text is followed through inline code.
pub(crate) const INLINE_FILE_BYTES: usize = 1 << 20;
/// The longest sed, awk or ed script that is read.
pub(crate) const STREAM_SCRIPT_BYTES: usize = 256 << 10;
/// The most text that one such script may handle, over all its passes.
pub(crate) const STREAM_WORK_BYTES: usize = 256 << 20;
/// The deepest expression in an awk, Perl or Ruby one-liner.
pub(crate) const ONE_LINER_NESTING: usize = 24;
/// The deepest regular expression, and the most memory that one may compile to.
pub(crate) const PATTERN_NESTING: u32 = 16;
pub(crate) const PATTERN_BYTES: usize = 256 << 10;
/// The most text that one regular expression may read again, from each match to the end of its line or file.
pub(crate) const PATTERN_REREAD_BYTES: usize = 256 << 20;
/// The most test files, and bytes of them, that are read to compare with one source file.
pub(crate) const RELATED_TEST_FILES: usize = 16;
pub(crate) const RELATED_TEST_BYTES: usize = 1 << 20;

/// The sidecar.
#[cfg(feature = "cli")]
pub(crate) mod sidecar {
    use std::time::Duration;

    /// Further connections wait until one closes.
    pub(crate) const CONNECTIONS: usize = 256;
    /// The largest body that is read without waiting for a turn, and how many larger ones are held at once.
    pub(crate) const SMALL_BODY_BYTES: usize = 16 << 10;
    pub(crate) const LARGE_BODIES: usize = 8;
    pub(crate) const HEADER_BYTES: usize = 64 << 10;
    /// How long a connection may take to send its next request's headers.
    pub(crate) const HEADER_TIME: Duration = Duration::from_secs(10);
    /// From a request's headers to the end of its body, and to its verdict. Hosts give up after ten seconds.
    pub(crate) const BODY_TIME: Duration = Duration::from_secs(5);
    pub(crate) const VERDICT_TIME: Duration = Duration::from_secs(8);
    /// The most entries of the decision log that one request searches.
    pub(crate) const SEARCHED_DECISIONS: usize = 25_000;
}
