//! Recognises an output that is a whole file. Taking part of one for the whole would make the rest look deleted.

use std::sync::Arc;

use memchr::memmem::Finder;
use once_cell::sync::Lazy;

use crate::ToolCall;
use crate::effect::{Effect, Run};
use crate::strings::{lines_with_ends, listed, tail};

/// Where the hosts' read tools stop, unless told otherwise.
const DEFAULT_LINES: usize = 2000;
/// What hosts put in an output that they have cut, or mixed with other text.
const ALTERED: [&str; 9] = [
    "truncated",
    "<response clipped>",
    "<response abbreviated>",
    "abbreviated to show structure",
    "[Showing lines ",
    " more lines ",
    "<persisted-output>",
    "elided_chars",
    "\n[stdout]\n",
];

/// What a call asks to see.
struct View {
    /// The lines that it stops at. Fewer than that means that the file ended first.
    lines: usize,
    numbered: Option<bool>,
}

/// The text of the one file that a call reads, if `output` is all of it.
pub(super) fn whole_file(call: &ToolCall, effects: &[Effect], output: &str) -> Option<Arc<str>> {
    let mut view = View { lines: usize::MAX, numbered: Some(false) };
    for effect in effects {
        match effect {
            Effect::Read(read) if read.shown && read.sweep.is_none() && read.path.is_known() => {}
            // What a terminal shows is a screen, and a program's complaint is not the file.
            Effect::Run(run) if call.input.get("keystrokes").is_none() && !complains(run, output) => {
                view.narrow(run)?
            }
            _ => return None,
        }
    }
    if effects.len() == 1 {
        view = View::of_tool(call)?;
    }
    static MARKS: Lazy<[Finder<'_>; ALTERED.len()]> = Lazy::new(|| ALTERED.map(Finder::new));
    if output.is_empty() || MARKS.iter().any(|mark| mark.find(output.as_bytes()).is_some()) {
        return None;
    }
    let text = match view.numbered {
        Some(false) => output.into(),
        Some(true) => without_numbers(output)?,
        None => without_numbers(output).unwrap_or_else(|| output.into()),
    };
    (memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(!text.ends_with('\n')) < view.lines)
        .then_some(text)
}

fn complains(run: &Run, output: &str) -> bool {
    output.strip_prefix(run.program()).is_some_and(|rest| rest.starts_with(": "))
}

impl View {
    fn of_tool(call: &ToolCall) -> Option<Self> {
        // These two always number their lines, so that any other output is a message.
        let numbered = listed("Read str_replace_editor str_replace_based_edit_tool text_editor", &call.name);
        let mut view = Self { lines: DEFAULT_LINES, numbered: numbered.then_some(true) };
        for (name, value) in call.input.as_object()?.iter().filter(|(_, value)| !value.is_null()) {
            let number =
                |value: &serde_json::Value| value.as_u64().and_then(|number| usize::try_from(number).ok());
            match name.as_str() {
                "file_path" | "path" | "absolute_path" | "filePath" | "command" | "security_risk" => {}
                "offset" | "start_line" if value == 0 || value == 1 && view.numbered.is_some() => {}
                "limit" | "end_line" => view.lines = number(value)?,
                "view_range" if value[0] == 1 => view.lines = number(&value[1]).unwrap_or(usize::MAX),
                _ => return None,
            }
        }
        Some(view)
    }

    /// Takes in one program of a command line. `None` unless it passes the top of a file through unchanged.
    fn narrow(&mut self, run: &Run) -> Option<()> {
        let args: Vec<&str> = run.args().iter().map(|word| &**word).collect();
        let is_file = |word: &&str| !word.starts_with('-');
        let lines = match (run.program(), args.as_slice()) {
            ("cd", _) | ("bash" | "sh" | "zsh", ["-c" | "-lc", _]) => usize::MAX,
            ("cat", files) if files.iter().all(is_file) => usize::MAX,
            ("cat", ["-n", ..]) | ("nl", ["-ba", ..]) | ("str_replace_editor", ["view", _]) => {
                self.numbered = Some(true);
                usize::MAX
            }
            ("head", ["-n", count, ..]) => count.parse().ok()?,
            ("head", [count, ..]) => count.strip_prefix('-')?.parse().ok()?,
            ("sed", ["-n", range] | ["-n", range, _]) => {
                range.strip_prefix("1,")?.strip_suffix('p')?.parse().ok()?
            }
            _ => return None,
        };
        self.lines = self.lines.min(lines);
        Some(())
    }
}

/// The text of lines that are numbered from 1 without a gap, under at most one heading.
fn without_numbers(output: &str) -> Option<Arc<str>> {
    fn numbered(line: &str) -> Option<(usize, &str)> {
        let start = line.bytes().position(|byte| byte != b' ')?;
        let (mut number, mut end) = (0_usize, start);
        while let Some(digit @ b'0'..=b'9') = line.as_bytes().get(end) {
            (number, end) = (number.checked_mul(10)?.checked_add(usize::from(digit - b'0'))?, end + 1);
        }
        let rest = tail(line, end);
        let text = rest.strip_prefix(['\t', '→', ':']).or_else(|| rest.trim().is_empty().then_some(rest))?;
        (end > start).then_some((number, text))
    }
    let mut lines = lines_with_ends(output).peekable();
    lines.next_if(|heading| numbered(heading).is_none());
    let (mut text, mut count) = (String::with_capacity(output.len()), 0);
    while let Some((number, line)) = lines.peek().and_then(|line| numbered(line)) {
        count += 1;
        (number == count).then(|| text.push_str(line))?;
        lines.next();
    }
    (count > 0 && lines.all(|line| numbered(line).is_none())).then(|| text.into())
}
