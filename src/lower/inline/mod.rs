//! Code in Python, JavaScript, Ruby, Perl and PHP, followed by one small abstract interpreter.
//!
//! Known values are worked out, and the rest is text with placeholders that remembers what it was made from. Only
//! calls have effects, so a string that is merely printed counts for nothing. Where a condition is unknown, both
//! ways are taken. `library` says which call does what.

mod calls;
mod cells;
mod clients;
mod collections;
mod evaluate;
mod files;
mod flow;
mod json;
mod library;
mod models;
mod operators;
mod paths;
mod patterns;
mod system;
mod text;
mod value;

use std::rc::Rc;

pub(super) use cells::cell;
use value::{Entries, Value};

use super::Machine;
use crate::effect::{Source, Text};
use crate::limits;
use crate::strings::NameMap;
use crate::syntax::pattern::Pattern;
pub(super) use crate::syntax::script::Language;
use crate::syntax::script::{self, Function};

/// How a piece of code is started.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Launch<'a> {
    /// The file that it comes from, if any.
    pub file: Option<&'a str>,
    pub args: &'a [Text],
    pub stdin: Option<&'a Text>,
    pub wants_output: bool,
}

/// Code without any of these words only looks, so the text of what it reads need not be worked out.
const ACTING_WORDS: [&str; 14] = [
    "rite",
    "dump",
    "system",
    "subprocess",
    "exec",
    "eval",
    "spawn",
    "remove",
    "unlink",
    "rm",
    "file=",
    "put",
    "rename",
    "tools",
];

struct Interpreter<'a, 'w> {
    machine: &'a mut Machine<'w>,
    language: Language,
    launch: Launch<'a>,
    needs_text: bool,
    /// The services whose SDKs the code names.
    sdks: Vec<&'static str>,
    scopes: Vec<NameMap<&'a str, Value<'a>>>,
    /// Containers live here and are named by index, so that no value is recursive.
    lists: Vec<Vec<Value<'a>>>,
    maps: Vec<Entries<'a>>,
    files: files::OpenFiles,
    /// The methods of the code's own classes, and the modules that it imported whole.
    methods: NameMap<&'a str, &'a Function<'a>>,
    starred: Vec<String>,
    patterns: NameMap<String, Rc<Pattern>>,
    calling: Vec<&'a Function<'a>>,
    /// The lists that comprehensions are filling.
    collecting: Vec<usize>,
    flow: flow::Flow<'a>,
    /// Whether the code now running may not really run.
    uncertain: bool,
    /// How many loops over a file's lines are running.
    line_loops: usize,
    /// Whether such a loop met a condition that it could not decide, so that what it built is a guess.
    guessed: bool,
    output: Text,
    /// Whether `output` is all that the code prints.
    output_exact: bool,
    steps: usize,
    depth: usize,
}

/// Lowers a program as a child process, and gives its output.
pub(super) fn run(machine: &mut Machine<'_>, language: Language, source: &Text, launch: Launch<'_>) -> Text {
    if source.is_foreign_code() || (source.known().is_none() && source.trim().chars().count() == 1) {
        machine.opaque("code whose text is not known", source.clone());
        return Text::unknown_from(Source::Program);
    }
    let statements = match script::parse(source, language) {
        Ok(statements) => statements,
        Err(error) => {
            machine.refuse(error);
            return Text::default();
        }
    };
    let needs_text = launch.wants_output || ACTING_WORDS.iter().any(|word| source.contains(word));
    machine.child(|machine| {
        let mut interpreter = Interpreter::new(machine, language, launch, needs_text);
        interpreter.sdks = library::sdks(source);
        interpreter.block(&statements);
        interpreter.finish()
    })
}

impl<'a, 'w> Interpreter<'a, 'w> {
    fn new(
        machine: &'a mut Machine<'w>,
        language: Language,
        launch: Launch<'a>,
        needs_text: bool,
    ) -> Box<Self> {
        // The code's own exit status is not that of the programs that it starts.
        machine.process.decides_exit = false;
        Box::new(Self {
            output_exact: launch.file.is_none(),
            machine,
            language,
            launch,
            needs_text,
            sdks: Vec::new(),
            scopes: vec![NameMap::default()],
            lists: Vec::new(),
            maps: Vec::new(),
            files: files::OpenFiles::default(),
            methods: NameMap::default(),
            starred: Vec::new(),
            patterns: NameMap::default(),
            calling: Vec::new(),
            collecting: Vec::new(),
            flow: flow::Flow::Next,
            uncertain: false,
            line_loops: 0,
            guessed: false,
            output: Text::default(),
            steps: 0,
            depth: 0,
        })
    }

    fn finish(&mut self) -> Text {
        self.flush(None);
        let mut output = std::mem::take(&mut self.output);
        if !self.output_exact || !self.needs_text {
            output.value = Text::unknown().value;
            output.add_sources(&[Source::Program]);
        }
        output
    }

    /// Counts work. False means that the call is refused, and the caller should stop.
    fn charge(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_add(steps);
        if let Err(error) = limits::INLINE_STEPS.check(self.steps) {
            self.machine.refuse(error);
        }
        self.machine.spend(steps)
    }

    /// Whether loops should now run once, with unknown values, instead of in full.
    fn is_weary(&self) -> bool {
        let share = if self.is_scripted() { 20 } else { 4 };
        self.steps > limits::INLINE_STEPS.most / share || self.machine.is_weary()
    }

    fn is_scripted(&self) -> bool {
        self.launch.file.is_some()
    }
}
