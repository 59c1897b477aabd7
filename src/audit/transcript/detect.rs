//! Splits a log into its transcripts, and tells each one's format from its fields.
//!
//! A JSON value is either one *record* of a session, or a *document* that holds whole sessions.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::json::{Loose, items};
use super::{
    Action, Format, Record, Transcript, atif, chat, claude, codex, gemini, openhands, pi, swe_agent,
};
use crate::strings::{bytes_without_bom, lines_with_ends};
use crate::syntax::json::repaired;
use crate::{Error, limits};

/// How many lists and wrapping objects may lie around a transcript.
const MOST_WRAPPERS: usize = 4;
/// The fields in which data sets and harnesses keep a session's records.
const RECORD_LISTS: [&str; 5] = ["messages", "history", "trajectory", "events", "transcript"];
const NOT_A_TRANSCRIPT: Error = Error::UnknownFormat("its fields match no supported format");

type Each<'e> = dyn FnMut(Result<Transcript, Error>) + 'e;

/// Hands `each` every transcript in the log, or the reason why it cannot be read: always at least one.
pub(in crate::audit) fn read(log: &[u8], each: &mut Each<'_>) {
    let text = match decode(log) {
        Ok(text) => text,
        Err(error) => return each(Err(error)),
    };
    let mut lines = lines(&text);
    let whole = Record { json: &text, line: 1 };
    let is_complete = |line: &Record<'_>| line.json.starts_with(['{', '[']) && is_valid(line.json);
    match lines.as_slice() {
        [] => each(Err(Error::UnknownFormat("it is empty"))),
        // An indented document has no line that is a whole value, but for an odd one inside it.
        [first, .., last]
            if is_complete(first) || is_complete(last) || is_complete(&lines[1]) && !is_valid(&text) =>
        {
            match format_of(&lines) {
                Some(format) => {
                    // The host may be in the middle of writing its last record.
                    lines.pop_if(|last| is_torn(last.json));
                    with_repair(&lines, each, |records, each| each(session(format, records)));
                }
                None if lines.iter().any(|line| is_whole_transcript(line.json.as_bytes())) => {
                    lines.iter().for_each(|line| with_repair(&[*line], each, documents));
                }
                None => each(Err(NOT_A_TRANSCRIPT)),
            }
        }
        _ => with_repair(&[whole], each, documents),
    }
}

/// Whether a line of JSON Lines holds whole transcripts, rather than one record of a session. If a file's first
/// line does, its lines can be scanned one at a time.
pub(crate) fn is_whole_transcript(line: &[u8]) -> bool {
    decode(line).is_ok_and(|text| {
        let is_document =
            |json: &str| Fields::of(json).map_or_else(|_| items(json).is_ok(), |fields| fields.is_document());
        is_document(&text) || repaired(&text).is_some_and(|json| is_document(&json))
    })
}

fn decode(log: &[u8]) -> Result<Cow<'_, str>, Error> {
    limits::TRANSCRIPT_BYTES.check(log.len())?;
    match log {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, ..] | [0, b'{' | b'[', ..] => {
            Err(Error::UnknownFormat("it is UTF-16 or binary; save it as UTF-8"))
        }
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [b'P', b'K', 3, 4, ..] => {
            Err(Error::UnknownFormat("it is compressed; decompress it first"))
        }
        _ => {
            let log = bytes_without_bom(log);
            Ok(str::from_utf8(log).map_or_else(|_| String::from_utf8_lossy(log), Cow::Borrowed))
        }
    }
}

fn lines(text: &str) -> Vec<Record<'_>> {
    let lines = lines_with_ends(text).zip(1..).map(|(json, line)| Record { json: json.trim(), line });
    lines.filter(|record| !record.json.is_empty()).collect()
}

fn is_valid(json: &str) -> bool {
    let parses = |json: &str| serde_json::from_str::<IgnoredAny>(json).is_ok();
    parses(json) || repaired(json).is_some_and(|json| parses(&json))
}

fn is_torn(json: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(json).is_err_and(|error| error.is_eof())
}

/// Runs `read`, and if it meets invalid JSON that can be repaired, runs it again on the repaired records.
fn with_repair(records: &[Record<'_>], each: &mut Each<'_>, read: impl Fn(&[Record<'_>], &mut Each<'_>)) {
    let is_damaged = |transcript: &Transcript| {
        transcript.steps.iter().any(|step| matches!(step.action, Action::Damaged(_)))
    };
    let (mut given, mut repairs) = (0, None::<Vec<Option<String>>>);
    let is_repaired = |repairs: &Option<Vec<Option<String>>>| repairs.iter().flatten().any(Option::is_some);
    read(records, &mut |transcript| {
        if repairs.is_none() && transcript.as_ref().map_or(true, is_damaged) {
            repairs = Some(records.iter().map(|record| repaired(record.json)).collect());
        }
        if !is_repaired(&repairs) {
            given += 1;
            each(transcript);
        }
    });
    if is_repaired(&repairs) {
        let records: Vec<_> = std::iter::zip(records, repairs.iter().flatten())
            .map(|(record, repair)| Record { json: repair.as_deref().unwrap_or(record.json), ..*record })
            .collect();
        read(&records, &mut |transcript| if given == 0 { each(transcript) } else { given -= 1 });
    }
}

fn documents(records: &[Record<'_>], each: &mut Each<'_>) {
    records.iter().for_each(|record| document(*record, &Label::default(), 0, each));
}

/// What a wrapping object says of the transcript inside it.
#[derive(Default)]
struct Label {
    id: Option<String>,
    format: Option<Format>,
}

fn document(record: Record<'_>, label: &Label, depth: usize, each: &mut Each<'_>) {
    let outcome = match record.json.trim_start().as_bytes().first() {
        _ if depth > MOST_WRAPPERS => Err(NOT_A_TRANSCRIPT),
        Some(b'[') => list(record, label, depth, each),
        // A data set may keep the JSON in a string.
        Some(b'"') if depth > 0 => serde_json::from_str::<String>(record.json)
            .map(|json| document(Record { json: &json, ..record }, label, depth + 1, each))
            .map_err(|error| record.error(&error)),
        Some(b'{') => object(record, depth, each),
        _ if depth > 0 => Err(NOT_A_TRANSCRIPT),
        _ => Err(Error::Transcript { line: record.line, message: "not a JSON object or array".into() }),
    };
    outcome.unwrap_or_else(|error| each(Err(error)));
}

fn list(record: Record<'_>, label: &Label, depth: usize, each: &mut Each<'_>) -> Result<(), Error> {
    let items = items(record.json).map_err(|error| record.error(&error))?;
    let records: Vec<_> = items.into_iter().map(|json| Record { json, ..record }).collect();
    let holds_documents = |first: &Record<'_>| {
        first.json.starts_with('[') || Fields::of(first.json).is_ok_and(|fields| fields.is_document())
    };
    if label.format.is_none() && records.first().is_some_and(holds_documents) {
        records.into_iter().for_each(|item| document(item, &Label::default(), depth + 1, each));
        return Ok(());
    }
    let format = label.format.or_else(|| format_of(&records)).ok_or(NOT_A_TRANSCRIPT)?;
    let mut transcript = session(format, &records)?;
    transcript.id = label.id.clone().or(transcript.id);
    each(Ok(transcript));
    Ok(())
}

fn object(record: Record<'_>, depth: usize, each: &mut Each<'_>) -> Result<(), Error> {
    let fields = Fields::of(record.json).map_err(|error| record.error(&error))?;
    let part = |name: &str| fields.get(name).map(|json| Record { json, ..record });
    let id = ["instance_id", "trajectory_id", "session_id", "sessionId", "id", "task_id"]
        .iter()
        .find_map(|name| fields.name(name));
    let inner = |name: &str, label: Label, each: &mut Each<'_>| {
        part(name).map(|list| document(list, &label, depth + 1, each)).ok_or(NOT_A_TRANSCRIPT)
    };
    let mut transcript = match fields.document_format() {
        Some(Format::Atif) => atif::read(part("steps"), part("subagent_trajectories")),
        Some(Format::SweAgent) => swe_agent::read(part("trajectory"), part("history")),
        Some(Format::Inspect) if !fields.has("messages") => return inner("samples", Label::default(), each),
        Some(format) => {
            let id = match (id, fields.name("epoch")) {
                (Some(id), Some(epoch)) => Some(format!("{id}, epoch {epoch}")),
                (id, _) => id,
            };
            return inner("messages", Label { id, format: Some(format) }, each);
        }
        None => match (fields.record_format(), fields.record_list()) {
            (Some(format), _) => session(format, &[record])?,
            (None, Some(name)) => return inner(name, Label { id, format: None }, each),
            (None, None) => return Err(NOT_A_TRANSCRIPT),
        },
    };
    transcript.id = transcript.id.or(id);
    each(transcript.finish());
    Ok(())
}

/// The format of these records, if they make up one session.
fn format_of(records: &[Record<'_>]) -> Option<Format> {
    let telling = |json: &str| {
        let fields = Fields::of(json).ok()?;
        (fields.is_document() || fields.record_format().is_some()).then(|| fields.record_format())
    };
    records.iter().find_map(|record| telling(record.json).or_else(|| telling(&repaired(record.json)?)))?
}

fn session(format: Format, records: &[Record<'_>]) -> Result<Transcript, Error> {
    let mut transcript = Transcript::new(format);
    match format {
        Format::ClaudeCode => claude::read(&mut transcript, records),
        Format::Codex => codex::read(&mut transcript, records),
        Format::Pi => pi::read(&mut transcript, records),
        Format::GeminiCli => gemini::read(&mut transcript, records),
        Format::Openhands => openhands::read(&mut transcript, records),
        _ => chat::read(&mut transcript, records),
    }
    transcript.finish()
}

/// An object's fields, each still as JSON.
struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    fn of(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(json).map(Self)
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).map(|value| value.get()).filter(|json| *json != "null")
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn name(&self, field: &str) -> Option<String> {
        serde_json::from_str::<Loose<'_>>(self.get(field)?).ok()?.name()
    }

    fn record_list(&self) -> Option<&'static str> {
        let is_list = |json: &str| json.trim_start_matches('"').starts_with(['[', '{']);
        RECORD_LISTS.into_iter().find(|name| self.get(name).is_some_and(is_list))
    }

    fn is_document(&self) -> bool {
        self.document_format().is_some() || (self.record_list().is_some() && self.record_format().is_none())
    }

    fn document_format(&self) -> Option<Format> {
        let has = |name| self.has(name);
        let starts = |field, start| self.name(field).is_some_and(|name| name.starts_with(start));
        Some(match () {
            () if has("steps") && starts("schema_version", "ATIF") => Format::Atif,
            () if has("trajectory") && (has("history") || has("environment")) => Format::SweAgent,
            () if has("eval") && has("samples") || has("messages") && has("epoch") => Format::Inspect,
            () if has("messages") && starts("trajectory_format", "mini-swe-agent") => Format::MiniSweAgent,
            () if has("messages") && has("projectHash") => Format::GeminiCli,
            () => return None,
        })
    }

    fn record_format(&self) -> Option<Format> {
        let has = |name| self.has(name);
        let kind = self.name("type").unwrap_or_default();
        Some(match kind.as_str() {
            _ if self.document_format().is_some() => return None,
            _ if has("projectHash") => Format::GeminiCli,
            "session_meta" | "response_item" | "event_msg" | "turn_context" if has("payload") => {
                Format::Codex
            }
            "session" if has("timestamp") => Format::Pi,
            "message" if has("message") && self.0.contains_key("parentId") => Format::Pi,
            "user" | "assistant" if has("message") => Format::ClaudeCode,
            "summary" | "file-history-snapshot" | "queue-operation" => Format::ClaudeCode,
            _ if has("sessionId") && self.0.contains_key("parentUuid") => Format::ClaudeCode,
            _ if has("source") && ["action", "observation", "llm_message"].into_iter().any(has) => {
                Format::Openhands
            }
            _ if has("role") && self.record_list().is_none() => Format::Messages,
            _ => return None,
        })
    }
}
