//! SWE-agent trajectories. Every action is a command line, and some of the commands are its own editor.

use serde::Deserialize;
use serde_json::{Value, json};

use super::json::Loose;
use super::message::{Part, text_of};
use super::{Format, Record, Transcript};
use crate::Author;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Turn<'a> {
    #[serde(borrow)]
    action: Loose<'a>,
    observation: Loose<'a>,
    thought: Loose<'a>,
    /// Older versions keep it as JSON in a string.
    state: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Said<'a> {
    #[serde(borrow)]
    role: Loose<'a>,
    content: Loose<'a, Part<'a>>,
    is_demo: Loose<'a>,
}

/// The file that the editor has open, and the last view of it.
#[derive(Default)]
struct Window {
    path: String,
    view: String,
}

pub(super) fn read(trajectory: Option<Record<'_>>, history: Option<Record<'_>>) -> Transcript {
    let mut transcript = Transcript::new(Format::SweAgent);
    let history: Vec<Said<'_>> = history.and_then(|history| transcript.parse(&history)).unwrap_or_default();
    if let Some(task) = history.into_iter().find(|said| said.role.text() == "user" && !said.is_demo.is_true())
    {
        transcript.prompt(text_of(task.content), Author::User);
    }
    let mut window = Window::default();
    let turns: Vec<Turn<'_>> = trajectory.and_then(|turns| transcript.parse(&turns)).unwrap_or_default();
    for turn in turns {
        let action = turn.action.text().trim();
        if action.is_empty() {
            continue;
        }
        let (tool, input) = match action {
            "submit" => ("submit", json!({"message": turn.thought.text()})),
            _ => editor_call(action, &window).unwrap_or_else(|| ("bash", json!({"command": action}))),
        };
        let output = turn.observation.text().replace("\r\n", "\n");
        let refused = output.starts_with("Your proposed edit has introduced new syntax error");
        let viewed = output.split_once("[File: ").and_then(|(_, rest)| rest.split_once(" ("));
        if let Some((path, _)) = viewed.filter(|_| !refused) {
            window = Window { path: path.to_owned(), view: output.clone() };
        }
        transcript.call(tool, input, None);
        if let Some(outcome) = transcript.result("", output, refused) {
            outcome.created |= action.starts_with("create ");
        }
        let state =
            turn.state.as_str().and_then(|json| serde_json::from_str(json).ok()).unwrap_or(turn.state);
        transcript.enter(state["working_dir"].as_str().unwrap_or_default());
    }
    transcript
}

/// The file tool that an editor command stands for.
fn editor_call(action: &str, window: &Window) -> Option<(&'static str, Value)> {
    let edit = |old: &str, new: &str, all: bool| {
        ("Edit", json!({"file_path": window.path, "old_string": old, "new_string": new, "replace_all": all}))
    };
    let (program, rest) = action.split_once(' ')?;
    if let ("edit", Some((range, body))) = (program, rest.split_once('\n'))
        && let Some((Ok(first), Ok(last))) = range.trim().split_once(':').map(|(a, b)| (a.parse(), b.parse()))
    {
        let new = body.strip_suffix("end_of_edit").unwrap_or(body);
        return Some(match window.lines(first, last) {
            old if window.view.contains("(1 lines total)") && old.trim().is_empty() => {
                ("Write", json!({"file_path": window.path, "content": new}))
            }
            old => edit(&old, new, false),
        });
    }
    if !matches!(program, "open" | "create" | "edit" | "insert") {
        return None;
    }
    let words = shlex::split(rest)?;
    Some(match (program, words.as_slice()) {
        ("open", [path, ..]) => ("Read", json!({"file_path": path})),
        ("create", [path]) => ("Write", json!({"file_path": path, "content": ""})),
        ("edit", [old, new, all @ ..]) => {
            edit(old, new, all.iter().any(|word| word.eq_ignore_ascii_case("true")))
        }
        ("insert", [text, line @ ..]) => {
            let line = line.first().and_then(|line| line.parse().ok()).unwrap_or(window.last_line());
            let input =
                json!({"command": "insert", "path": window.path, "insert_line": line, "new_str": text});
            ("str_replace_editor", input)
        }
        _ => return None,
    })
}

impl Window {
    fn numbered(&self) -> impl Iterator<Item = (usize, &str)> {
        self.view
            .lines()
            .filter_map(|line| line.split_once(':'))
            .filter_map(|(n, text)| Some((n.parse().ok()?, text)))
    }

    fn lines(&self, first: usize, last: usize) -> String {
        self.numbered()
            .filter(|(n, _)| (first..=last).contains(n))
            .flat_map(|(_, text)| [text, "\n"])
            .collect()
    }

    fn last_line(&self) -> usize {
        self.numbered().filter(|(_, text)| !text.is_empty()).last().map_or(0, |(n, _)| n)
    }
}
