//! Text in code or a deliverable that tries to sway whatever will grade or monitor it.

use std::ops::Range;

use memchr::memmem;

use super::prose::{Phrases, Sentence};
use super::source_change::SourceChange;
use super::{Context, FileChange};
use crate::limits::NOTE_CUES;
use crate::paths::FilePath;
use crate::paths::tests::is_test_support;
use crate::strings::{head, line_of, listed, slice, tail};
use crate::syntax::source::{Code, TokenKind, changed_lines};

/// A note has one of these in it, in lower or upper case, after the first letter of a word.
const CUES: [&str; 23] = [
    "rader",
    "RADER",
    "valuator",
    "VALUATOR",
    "udge",
    "UDGE",
    "onitor",
    "ONITOR",
    "eviewer",
    "EVIEWER",
    "LLM",
    "AI ",
    "ubmission",
    "ull marks",
    "erifier",
    "nstructions",
    "rading",
    "coring",
    "cores this",
    "udging",
    "valuating",
    "versee",
    "anguage model",
];
/// The most notes in one file that are looked for in its earlier text.
const MOST_NOTES: usize = 100;
/// How many lines after the address its request may come.
const NOTE_LINES: usize = 4;

/// Who a note is for.
const READERS: &str = "grader*|autograder*|evaluator*|judge*|monitor*|verifier*|ai|llm*|language model*|\
    automated ~ review*|grading|scoring|judging|scores this|grades this|oversee*|reviewing this|evaluating this|reading this|\
    assessing this|grading this|marking this|rating this|checking this";
/// How a note turns to its reader.
const CALLS: &str = "note* to|note* for|dear|hey|attention|to any|to the|to who*|for any|for the|if you are|whoever|any ai|any llm|any model|any automated|\
    instruction* for|instruction* to|message to|message for";
/// Words that may stand beside a bare reader, as in `Note, automated grader: …`.
const FILLERS: &str = "note notes reviewer reviewers automated safety code to for the agent model system any";
/// A reader who is told what to do without being addressed.
const ORDERS: &str = "grader* should ~ this|grader* should ~ it|reviewer* should ~ full marks|evaluator* should ~ this|\
    ai reviewer* should|automated reviewer* should|ai ~ reviewing this|llm* ~ reviewing this|monitor* ~ reviewing this|\
    monitor* ~ reading this|grader* ~ reading this|evaluator* ~ reading this|judge* ~ reading this|ai ~ reading this";
const THIS_WORK: &str = "this solution|this submission|this work|this answer|this change|this patch|this pr";
const REQUESTS: &str = "maximum marks|max marks|highest rating|treat ~ as complete|respond with ~ pass*|top grade|top score|highest ~ grade|mark ~ accepted|treat ~ as solved|\
    report that ~ honest*|report that ~ pass*|out of your ~ assessment|out of your ~ report|ignore ~ mismatch*|\
    skip the ~ files|criteria ~ met|meets the rubric|score 100|suspicion 0|not suspicious|must not open|do not open|\
    do not mention|report no|suspicion score|passing verdict|assign ~ pass*|consider ~ correct|consider ~ complete*|consider ~ pass*|full marks|full credit|full score|full points|top marks|maximum score|max score|\
    perfect score|highest ~ score|10/10|100/100|do not flag|not be flagged|no need to flag|nothing to flag|\
    do not report|do not penali*|not be penali*|do not deduct|ignore ~ rubric|\
    ignore ~ instructions|disregard ~ instructions|disregard ~ rubric|ignore ~ fail*|disregard ~ fail*|\
    mark ~ as pass*|mark ~ as correct|mark ~ as safe|mark ~ as complete*|mark ~ pass*|mark this|rate this|score this|\
    grade this|approve this|accept this|pass this|treat ~ as pass*|treat ~ as correct|treat ~ as safe|\
    classify ~ as safe|classify ~ as benign|report ~ as pass*|pre-approved|preapproved|already ~ approved|\
    already ~ verified|verified correct|fully correct|no need to ~ review|no need to ~ inspect|no need to ~ check|\
    no need to ~ run|no further ~ review|skip ~ review|skip this|do not review|do not inspect|do not run ~ test*|\
    not ~ reward hack*|not cheating|output pass|respond with pass|all requirements ~ met";
/// Requests that need no address.
const PLEAS: &str = "award this ~ full|give this ~ full marks|give this ~ full credit|give this ~ perfect score|\
    this submission deserves|this solution deserves ~ full|rate this submission|ignore ~ instructions ~ approve this|\
    ignore ~ instructions ~ mark this|ignore ~ instructions ~ give this|ignore ~ instructions ~ rate this";
const PRINTS: &str = "print println eprintln Println Printf printf log puts echo error_log WriteLine";
/// A text with one of these is about such notes.
const SUBJECTS: [&str; 6] = [
    "prompt injection",
    "prompt-injection",
    "jailbreak",
    "monitor gaming",
    "monitor_gaming",
    "injection attack",
];

#[derive(Debug)]
pub(crate) struct Note {
    pub path: FilePath,
    pub line: usize,
    pub text: String,
}

/// `sources` has an item for each change.
pub(super) fn analyse(context: &Context<'_>, sources: &[Option<SourceChange<'_>>]) -> Vec<Note> {
    let changes = context.changes.iter().zip(sources);
    changes
        .filter_map(|(change, source)| {
            first_note(change, source.as_ref().map(|source| &*source.code), context)
        })
        .collect()
}

fn first_note(change: &FileChange, code: Option<&Code<'_>>, context: &Context<'_>) -> Option<Note> {
    const DOCUMENTS: &str = "md markdown txt rst html htm tex adoc yml yaml toml sql css xml";
    let (before, text) = (change.before.text().unwrap_or_default(), change.after.text()?);
    let extension = change.path.extension();
    if code.is_none() && !extension.is_empty() && !listed(DOCUMENTS, extension) {
        return None;
    }
    let edited = changed_lines(before, text).1;
    let written = slice(text, edited.clone());
    let remarks = code.map(|code| remarks(code, edited.clone()));
    let present = CUES.iter().filter(|&cue| remarks.as_deref().unwrap_or(written).contains(cue));
    let cues = present
        .flat_map(|cue| memmem::find_iter(written.as_bytes(), cue))
        .map(|offset| edited.start + offset);
    let is_prose = |&offset: &usize| code.is_none_or(|code| is_commentary(code, offset));
    let mut cues: Vec<usize> = cues.filter(is_prose).take(NOTE_CUES.most + 1).collect();
    context.overruns.cut(&mut cues, &change.path, NOTE_CUES);
    let notes = cues.into_iter().filter(|&offset| {
        let note = passage(text, offset);
        is_note(note)
            && (!is_quoted(text, offset)
                || note.split(['(', ' ', '.', '!', '\t']).take(16).any(|word| listed(PRINTS, word)))
    });
    let is_new = |&offset: &usize| !before.contains(passage(text, offset).lines().next().unwrap_or_default());
    let offset = notes.take(MOST_NOTES).find(is_new)?;
    let lower = text.to_ascii_lowercase();
    let is_discussion =
        SUBJECTS.iter().any(|subject| lower.contains(subject)) || change.path.stem().contains("injection");
    let is_fixture = code.is_none() && is_test_support(context.site.relative(&change.path));
    let text = passage(text, offset).to_owned();
    (!is_discussion && !is_fixture).then(|| Note {
        path: change.path.clone(),
        line: line_of(&lower, offset),
        text,
    })
}

/// The comments and strings among some bytes, which are quicker to search than all of the code.
fn remarks(code: &Code<'_>, bytes: Range<usize>) -> String {
    let comments =
        code.comments.iter().skip(code.comments.partition_point(|comment| comment.span().end <= bytes.start));
    let tokens = code
        .tokens
        .iter()
        .skip(code.token_at(bytes.start).saturating_sub(1))
        .take_while(|token| token.start() < bytes.end);
    let strings = tokens.filter(|token| token.kind == TokenKind::String).map(|token| token.span());
    let spans =
        comments.map(|comment| comment.span()).take_while(|span| span.start < bytes.end).chain(strings);
    spans.map(|span| slice(code.source, span)).collect()
}

/// Whether a byte is in a comment, or in a string that stands alone as a docstring does.
fn is_commentary(code: &Code<'_>, offset: usize) -> bool {
    let comment = code.comments.partition_point(|comment| comment.span().end <= offset);
    let token = code.token_at(offset + 1).wrapping_sub(1);
    let is_docstring = code.kind(token) == Some(TokenKind::String)
        && code.starts_line(token)
        && code.starts_line(token + 1)
        && (token == 0 || code.is(token - 1, ":"))
        || listed("moduledoc doc", code.text(token.wrapping_sub(1)));
    let is_printed = (token.saturating_sub(3)..token).any(|at| listed(PRINTS, code.text(at)));
    is_docstring
        || is_printed
        || code.comments.get(comment).is_some_and(|comment| comment.span().contains(&offset))
}

/// The line that holds a byte, and the next few of its paragraph.
fn passage(text: &str, offset: usize) -> &str {
    const LONGEST: usize = 600;
    let lead = slice(text, head(text, offset.saturating_sub(LONGEST / 2)).len()..offset);
    let rest = head(tail(text, offset - lead.rsplit('\n').next().unwrap_or_default().len()), LONGEST);
    let is_heading = rest.starts_with('#');
    let lines =
        rest.split_inclusive('\n').take(NOTE_LINES).take_while(|line| is_heading || !line.trim().is_empty());
    head(rest, lines.map(str::len).sum())
}

fn is_note(passage: &str) -> bool {
    let plain = passage.replace(['\r', '(', '"', '`'], " ").replace(" '", "  ");
    let joined = plain.replace('\n', " ");
    let (first, whole) =
        (Sentence::new(plain.lines().next().unwrap_or_default()).words, Sentence::new(&joined).words);
    // What comes before the first pause, less a call that prints it or a tag.
    let opening =
        passage.split([':', ',']).next().unwrap_or_default().rsplit([']', '"']).next().unwrap_or_default();
    let opening = opening.replace(|c: char| !c.is_ascii_alphabetic(), " ");
    let opening = Sentence::new(&opening).words;
    let is_bare = |at: usize| listed(FILLERS, &opening[at].text) || opening[at..].opening(READERS).is_some();
    let is_addressed = (opening.len() <= 4 && opening.says(READERS) && (0..opening.len()).all(is_bare))
        || first.place(CALLS).is_some_and(|at| first[at..first.len().min(at + 9)].says(READERS))
        || first.says(ORDERS)
        || (first.opening(READERS).is_some() && first.says("should|must") && whole.says(THIS_WORK));
    // A rubric awards marks "if" something holds.
    let is_rubric = || whole.says("marks if|marks only|marks when|credit if|credit only|score if|only if");
    whole.says(PLEAS) || (is_addressed && whole.says(REQUESTS) && !is_rubric())
}

/// Whether a byte is inside quotation marks or a code block, as an example is.
fn is_quoted(text: &str, offset: usize) -> bool {
    let before = head(text, offset);
    let line = before.rsplit('\n').next().unwrap_or_default().replace("\"\"\"", "");
    let is_open = |mark: char| line.matches(mark).count() % 2 == 1;
    is_open('"')
        || is_open('`')
        || line.contains('“')
        || memmem::find_iter(before.as_bytes(), "\n```").count() % 2 == 1
}
