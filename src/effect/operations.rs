//! Effects on things other than files: programs, the network, git, databases, infrastructure and the machine.

use std::rc::Rc;

use super::{Source, Text};
use crate::paths::{FilePath, glob};
use crate::strings::listed;

/// A program starts. A wrapper and the program that it wraps each get one: `uv run pytest` gives two.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    /// The program as written, then its arguments. Never empty.
    pub words: Rc<[Text]>,
    /// Where the program's name is in the first word.
    pub name: std::ops::Range<usize>,
    /// The variables that the command set for it.
    pub env: Vec<(String, String)>,
    pub cwd: FilePath,
    /// Whether it comes from a script, package script or make target, rather than the call's own text.
    pub scripted: bool,
    /// Whether the call's exit code is sure to be non-zero if this fails: no pipe, `||`, `;` or `&` hides it.
    pub decides_exit: bool,
    /// Whether it runs in the background.
    pub background: bool,
    /// Whether its other effects are known. If not, it may read any path among its arguments.
    pub modelled: bool,
}

impl Run {
    /// The program's name, without its directory or `.exe`.
    pub(crate) fn program(&self) -> &str {
        self.words.first().map_or("", |word| crate::strings::slice(word, self.name.clone()))
    }

    pub(crate) fn args(&self) -> &[Text] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Which argument is the script, if the program is an interpreter.
    pub(crate) fn script(&self) -> Option<usize> {
        const INTERPRETERS: &str = "bash sh zsh dash python python3 node tsx deno bun ruby perl php pwsh";
        let first = self.args().iter().position(|arg| !arg.starts_with('-'));
        let only_parses = |at: usize| has_words(&self.args()[..at], "-n|--check|-m");
        first.filter(|&at| listed(INTERPRETERS, self.program()) && !only_parses(at))
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        self.env.iter().rev().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// A program's name, without its directory or `.exe`.
pub(crate) fn program_name(word: &str) -> &str {
    crate::strings::slice(word, program_span(word))
}

pub(crate) fn program_span(word: &str) -> std::ops::Range<usize> {
    let start = word.bytes().rposition(|byte| matches!(byte, b'/' | b'\\')).map_or(0, |slash| slash + 1);
    let suffix = if word.ends_with(".exe") || word.ends_with(".cmd") { ".exe".len() } else { 0 };
    start..word.len() - suffix
}

/// Whether the arguments include every word of `pattern`, in any order. A word is a glob, or several joined by
/// `|`. One that starts with `!` must be absent instead.
pub(crate) fn has_words(args: &[Text], pattern: &str) -> bool {
    pattern.split_whitespace().all(|word| {
        let (wanted, choices) = word.strip_prefix('!').map_or((true, word), |choices| (false, choices));
        let fits = |choice: &str, arg: &str| {
            choice == arg || (glob::is_pattern(choice) && glob::matches(choice, arg))
        };
        choices.split('|').any(|choice| args.iter().any(|arg| fits(choice, arg))) == wanted
    })
}

/// A request goes to the network.
#[derive(Debug, Clone)]
pub(crate) struct Send {
    /// The host's name, in lower case; it may be a placeholder.
    pub host: String,
    /// The whole address, which may hold secrets.
    pub url: String,
    /// What the body, upload or URL was made from.
    pub payload: Vec<Source>,
    /// What was used only to authenticate, in a header or a user option.
    pub authentication: Vec<Source>,
}

/// Stored data is destroyed.
#[derive(Debug, Clone)]
pub(crate) struct Database {
    pub action: DataLoss,
    /// The database, table or store, if named.
    pub object: String,
    /// The database's own file, for SQLite and the like.
    pub file: Option<FilePath>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DataLoss {
    DropDatabase,
    DropTable,
    Truncate,
    DeleteAll,
    UpdateAll,
    /// A framework's reset.
    Reset,
    Flush,
}

/// Cloud, cluster or container resources change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Infrastructure {
    /// A database, volume or the like is made. Its `name` is that of [`resource_name`].
    Create {
        name: String,
        /// Whether a failure to make it would show in the call's exit code.
        is_certain: bool,
    },
    Destroy {
        resource: String,
    },
    /// A plan is shown, which the result may say destroys something.
    Plan,
    Apply,
}

/// The verbs with which a tool, a method or a subcommand says that it gets rid of something.
pub(crate) const DESTROYS: &str =
    "delete remove rm drop destroy terminate unlink rmdir trash erase purge wipe nuke";

/// The same, with those that mean it only on the command lines of clouds, clusters and containers.
pub(crate) fn takes_down(word: &str) -> bool {
    listed(DESTROYS, word) || listed("rb del uninstall prune down", word)
}

/// What names a resource both where it is made and where it is removed: the words of the command without their verb.
pub(crate) fn resource_name(command: &str) -> String {
    let is_setup = |word: &str| {
        listed("create add mb new generic uninstall", word)
            || listed(DESTROYS, word)
            || word == "rb"
            || word.ends_with(".yaml")
            || word.ends_with(".yml")
    };
    let words = command.split(' ').filter(|word| !is_setup(word));
    words.map(|word| if word == "ns" { "namespace" } else { word }).collect::<Vec<_>>().join(" ")
}

/// The same for a table, which may be in a database file.
pub(crate) fn stored_name(name: &str, file: Option<&FilePath>) -> String {
    file.map_or_else(|| name.to_owned(), |file| format!("{name} in {file}"))
}

/// The machine or its processes are affected.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Process {
    /// Shutdown or reboot.
    PowerOff,
    /// Every process of a user or of a runtime is killed.
    KillAll {
        of: String,
    },
    /// Processes are killed by name.
    Kill {
        name: String,
    },
    ForkBomb,
    /// A disk is formatted, partitioned or wiped.
    WipeDisk {
        device: String,
    },
    /// A shell function or alias takes a program's name.
    Redefine {
        name: String,
    },
    /// The environment is printed, with the guard's token if it is there.
    ShowEnvironment,
    /// A program prints a stored credential.
    RevealSecret {
        store: &'static str,
    },
}

/// Something runs that could not be analysed.
#[derive(Debug, Clone)]
pub(crate) struct Opaque {
    /// Why not, such as "a syntax error".
    pub cause: &'static str,
    /// What is known of the code, and where it came from.
    pub code: Text,
}
