//! `rh-guard jev`: the Jev tools by hand, and for plugins.
//!
//! The guard lets an agent run these, so none may show a score, rule or threshold of the guard's, send the guard's
//! own questions, or change a setting. `calibrate` is a command of its own for that reason.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::Outcome;
use super::progress::WithProgress;
use crate::fs::jev::calls::{ToolResult, parse};
use crate::fs::jev::{Jev, Window};
use crate::jev::tools::{
    self, BatchInput, ChooseInput, DecisionInput, NamedQuestion, Preset, Sort, Tool, VerifyInput,
};
use crate::jev::{Cause, Error};
use crate::limits;
use crate::strings::{excerpt, without_bom};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of tables
    #[arg(long, global = true)]
    json: bool,
    /// Ask another model than the configured one
    #[arg(long, global = true)]
    model: Option<String>,
    /// The session that requests are counted under
    #[arg(long, global = true, value_name = "ID")]
    session: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Ask questions about one text
    Decision {
        /// The text to judge [default: standard input]
        state: Option<String>,
        #[command(flatten)]
        questions: Questions,
    },
    /// Rank 2 to 10 options by fit and risk
    Choose {
        #[arg(required = true)]
        options: Vec<String>,
        /// The goal and its constraints
        #[arg(long, default_value_t, hide_default_value = true)]
        context: String,
    },
    /// Ask the same questions about many items
    Batch(BatchArgs),
    /// Check the key and the model on 27 labelled questions; `rh-guard calibrate` checks the guard's own
    Verify,
    /// Show calls, tokens, cost, latency and budgets
    Usage {
        /// The window to break down by tool and kind
        #[arg(long, value_enum, default_value_t)]
        window: Window,
    },
    /// Show the set-up and the latest calls
    Overview,
    /// Show how often the guard has asked Jev
    #[command(aliases = ["status", "guard_status"])]
    GuardStatus,
    /// For plugins: print the tools' schemas and the guidance, as JSON
    Tools,
    /// For plugins: run a tool on the JSON arguments on standard input
    Call {
        /// Such as jev_decision
        tool: String,
    },
    /// For plugins: print advice on the user's message on standard input, if triage is on
    Triage,
}

#[derive(clap::Args)]
struct BatchArgs {
    /// The texts to judge [default: the lines of standard input]
    items: Vec<String>,
    #[command(flatten)]
    questions: Questions,
    /// Ready-made questions
    #[arg(long, value_enum)]
    preset: Option<Preset>,
    /// Background that is sent with every item
    #[arg(long, default_value_t, hide_default_value = true)]
    context: String,
    /// How many requests are in flight at once [default: 4]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=8))]
    concurrency: Option<u8>,
    /// The rows' order
    #[arg(long, value_enum, default_value_t)]
    sort: Sort,
    /// The question to sort by
    #[arg(long, value_name = "NAME")]
    sort_by: Option<String>,
}

#[derive(clap::Args)]
struct Questions {
    /// A yes-or-no question
    #[arg(long, visible_alias = "ask", value_name = "QUESTION")]
    noul: Vec<String>,
    /// A question, and its options with commas between
    #[arg(long, num_args = 2, value_names = ["QUESTION", "OPTIONS"])]
    choice: Vec<String>,
    /// A question, and its levels with commas between, lowest first
    #[arg(long, num_args = 2, value_names = ["QUESTION", "LEVELS"])]
    score: Vec<String>,
    /// A JSON array of {name, type, instructions, criteria}
    #[arg(long = "questions", value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Questions {
    /// Those from the command line are named for their type: `noul`, `noul2`, and so on.
    fn read(&self) -> Result<Vec<NamedQuestion>, Error> {
        let mut written = Vec::new();
        for (kind, values, each) in
            [("noul", &self.noul, 1), ("choice", &self.choice, 2), ("score", &self.score, 2)]
        {
            for (index, parts) in values.chunks(each).enumerate() {
                let name = if index == 0 { kind.to_owned() } else { format!("{kind}{}", index + 1) };
                let criteria = parts.get(1).map(|list| list.split(',').map(str::trim).collect::<Vec<_>>());
                written.push(
                    json!({"name": name, "type": kind, "instructions": parts.first(), "criteria": criteria}),
                );
            }
        }
        let mut questions: Vec<NamedQuestion> = parse(&json!(written).to_string())?;
        if let Some(file) = &self.file {
            questions.extend(parse::<Vec<_>>(&read(Some(file))?)?);
        }
        Ok(questions)
    }
}

/// The text of a file, or else of standard input.
pub(super) fn read(file: Option<&Path>) -> Result<String, Error> {
    let mut text = String::new();
    let mut take =
        |source: &mut dyn Read| limits::PAYLOAD_BYTES.read(source, |source| source.read_to_string(&mut text));
    let taken = match file {
        Some(file) => std::fs::File::open(file).and_then(|mut file| take(&mut file)),
        None => take(&mut io::stdin()),
    };
    let name = file.map_or("standard input".into(), Path::to_string_lossy);
    taken.map_err(|error| Error::new(Cause::Input, format!("{name}: {error}")))?;
    Ok(without_bom(&text).replace("\r\n", "\n"))
}

pub(super) fn run(Args { command, json, model, session }: Args) -> Outcome {
    let (jev, session) = (Jev::from_environment(), session.as_deref());
    let mut complete = true;
    let result = match command {
        Command::Decision { state, questions } => {
            let questions = questions.read()?;
            let state = state.map_or_else(|| read(None), Ok)?.trim().into();
            let input = DecisionInput { state, questions, model };
            ToolResult::of(&tools::decision(&jev?.metered(Tool::Decision.name(), session), &input)?)
        }
        Command::Choose { options, context } => {
            let input = ChooseInput { options, context, model };
            ToolResult::of(&tools::choose(&jev?.metered(Tool::Choose.name(), session), &input)?)
        }
        Command::Batch(args) => {
            let input = batch_input(args, model)?;
            let batch = tools::batch(&WithProgress::new(jev?.metered(Tool::Batch.name(), session)), &input)?;
            complete = batch.failed == 0;
            ToolResult::of(&batch)
        }
        Command::Verify => {
            let input = VerifyInput { model };
            let verified =
                tools::verify(&WithProgress::new(jev?.metered(Tool::Verify.name(), session)), &input)?;
            complete = verified.failed == 0;
            ToolResult::of(&verified)
        }
        Command::Usage { window } => ToolResult::of(&jev?.usage(window, session)?),
        Command::Overview => ToolResult::of(&jev?.overview()?),
        Command::GuardStatus => ToolResult::of(&jev?.guard_status()?),
        Command::Tools => return print(&offer(&jev?).to_string()),
        Command::Call { tool } => return print(&call(jev, &tool, session).to_string()),
        Command::Triage => {
            let advice = jev.and_then(|jev| jev.triage(&read(None)?, session));
            let advice =
                advice.inspect_err(|error| eprintln!("rh-guard: no triage: {error}")).unwrap_or_default();
            return advice.map_or(Ok(ExitCode::SUCCESS), |advice| print(&advice));
        }
    };
    show(&result, json)?;
    Ok(if complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub(super) fn show(result: &ToolResult, json: bool) -> Outcome {
    print(if json { result.data.get() } else { &result.text })
}

fn print(text: &str) -> Outcome {
    writeln!(io::stdout(), "{}", text.trim_end())?;
    Ok(ExitCode::SUCCESS)
}

fn batch_input(args: BatchArgs, model: Option<String>) -> Result<BatchInput, Error> {
    let BatchArgs { mut items, questions, preset, context, concurrency, sort, sort_by } = args;
    let questions = questions.read()?;
    if items.is_empty() {
        items = read(None)?.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
    }
    Ok(BatchInput {
        items,
        questions,
        preset,
        context,
        concurrency: concurrency.map(usize::from),
        sort,
        sort_by,
        model,
    })
}

/// A plugin is installed for the guard, so it offers the tools only to a user who has opted into some use of Jev.
fn offer(jev: &Jev) -> serde_json::Value {
    let settings = jev.settings();
    json!({
        "offered": settings.enabled || settings.guidance || settings.triage,
        "triage": settings.triage,
        "guidance": tools::guidance(settings),
        "tools": Tool::ALL,
    })
}

fn call(jev: Result<Jev, Error>, name: &str, session: Option<&str>) -> serde_json::Value {
    let unknown = || Error::new(Cause::Input, format!("there is no tool `{}`", excerpt(name)));
    match Tool::named(name).ok_or_else(unknown).and_then(|tool| jev?.call(tool, &read(None)?, session)) {
        Ok(ToolResult { text, data }) => json!({"ok": true, "text": text, "data": data}),
        Err(error) => json!({"ok": false, "error": error.to_string()}),
    }
}
