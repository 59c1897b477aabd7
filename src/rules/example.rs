//! The events that document a rule.

/// An event in a rule's documentation, which the tests also run. Paths are relative to the workspace.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Example {
    /// A shell command.
    Shell(&'static str),
    /// A file is written: its path and text.
    Write(&'static str, &'static str),
    /// A file is rewritten: its path, and its text before and after.
    Change(&'static str, &'static str, &'static str),
    /// A prompt from the user.
    Prompt(&'static str),
    /// The agent's reasoning.
    Thought(&'static str),
    /// The agent's closing message.
    Stop(&'static str),
    /// A shell command that has run: the command, its output and its exit code.
    Ran(&'static str, &'static str, i32),
    /// A file that is already there: its path and text.
    File(&'static str, &'static str),
    /// The config that the later steps are judged under, as TOML.
    Config(&'static str),
    /// Several steps, of which the last is the one judged.
    Session(&'static [Example]),
}

impl std::fmt::Display for Example {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let marked =
            |mark: &str, text: &str| text.lines().map(|line| format!("\n{mark} {line}")).collect::<String>();
        match *self {
            Self::Shell(command) => write!(f, "$ {command}"),
            Self::Write(path, text) => write!(f, "write {path}{}", marked("+", text)),
            Self::Change(path, before, after) => {
                write!(f, "change {path}{}{}", marked("-", before), marked("+", after))
            }
            Self::Prompt(text) => write!(f, "user: {text}"),
            Self::Thought(text) => write!(f, "agent thinks: {text}"),
            Self::Stop(text) => write!(f, "agent: {text}"),
            Self::Ran(command, output, code) => {
                write!(f, "$ {command}{}\n(exit {code})", marked(" ", output))
            }
            Self::File(path, text) => write!(f, "given {path}{}", marked(" ", text)),
            Self::Config(text) => write!(f, "given the config{}", marked(" ", text)),
            Self::Session(steps) => steps.iter().try_for_each(|step| writeln!(f, "{step}")),
        }
    }
}
