//! Reading, writing and removing files.
//!
//! What is written to an open file is gathered, and recorded as one write. Text that goes back into the file that
//! it came from is an edit; where that text is not known, the replacements made on the way are its fragment.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::library::File;
use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::Entry;
use crate::effect::{Source, Text};
use crate::limits;
use crate::lower::programs;
use crate::paths::{FilePath, UNKNOWN, UNSET};

#[derive(Debug, Default)]
pub(super) struct OpenFiles {
    handles: Vec<Handle>,
    /// The handles with something to record.
    pending: BTreeSet<(FilePath, usize)>,
    /// Replacements in files whose text is not known: the file, the old text and the new.
    replaced: Vec<(FilePath, String, String)>,
    /// The file that printing goes to.
    pub redirected: Option<usize>,
}

#[derive(Debug)]
struct Handle {
    path: Option<FilePath>,
    mode: Mode,
    read: Text,
    written: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Read,
    Write,
    Append,
    /// Read, and replaced if it is written to.
    Update,
}

impl OpenFiles {
    pub(super) fn contents(&self, file: usize) -> &Text {
        &self.handles[file].read
    }

    pub(super) fn write(&mut self, file: usize, text: &Text) {
        if self.handles[file].mode != Mode::Read {
            self.handles[file].written.append(text);
            self.pending.extend(self.handles[file].path.clone().map(|path| (path, file)));
        }
    }

    fn add(&mut self, path: Option<FilePath>, mode: Mode, read: Text) -> Value<'static> {
        self.pending.extend(path.clone().zip((mode == Mode::Write).then_some(self.handles.len())));
        self.handles.push(Handle { path, mode, read, written: Text::default() });
        Value::File(self.handles.len() - 1)
    }

    /// Notes a replacement in text that came from a file and is not known.
    pub(super) fn note(&mut self, text: &Text, old: &str, new: &str) {
        let file = text
            .sources
            .iter()
            .find_map(|source| if let Source::File(path) = source { Some(path) } else { None });
        if let Some(path) = file.filter(|_| self.replaced.len() < limits::GENERATED_WORDS) {
            self.replaced.push((path.clone(), old.to_owned(), new.to_owned()));
        }
    }
}

impl<'a> Interpreter<'a, '_> {
    /// The path that a value names. In a project's script, one that is not known is that script's own business.
    pub(super) fn place(&mut self, value: &Value<'a>) -> Option<Rc<Text>> {
        let path = self.text(value);
        let usable = !path.is_empty() && (path.known().is_some() || !self.is_scripted());
        (usable && !matches!(value, Value::Nothing | Value::Number(_)) && self.machine.step()).then_some(path)
    }

    pub(super) fn standard_input(&mut self) -> Value<'a> {
        let input = self
            .launch
            .stdin
            .map_or_else(Text::unknown, |text| if self.needs_text { text.clone() } else { text.obscured() });
        self.machine.spend(input.len());
        self.files.add(None, Mode::Read, input)
    }

    pub(super) fn read(&mut self, path: &Value<'a>) -> Text {
        if path.integer() == Some(0) || path.known() == Some("/dev/stdin") {
            return self.launch.stdin.cloned().unwrap_or_else(Text::unknown);
        }
        let Some(path) = self.place(path).filter(|_| !path.is_unknown()) else { return Text::unknown() };
        if path.starts_with("http://") || path.starts_with("https://") {
            return self.machine.request(&path, &[], &[]);
        }
        self.flush(Some(&self.machine.path(&path)));
        // A large file is data. Following code through it would use up the budget and have honest work refused.
        let fits = || {
            self.machine
                .peek(&self.machine.path(&path))
                .is_some_and(|text| text.len() <= limits::INLINE_FILE_BYTES)
        };
        let mut text = if self.needs_text && !self.machine.is_weary() && fits() {
            self.machine.read(&path)
        } else {
            self.machine.touch_contents(&path)
        };
        if self.language == Language::Python && text.contains('\r') {
            text.value = text.replace("\r\n", "\n").into();
        }
        text
    }

    fn open(&mut self, path: &Value<'a>, mode: &str) -> Value<'a> {
        let mode = match () {
            () if mode.contains('a') || mode.contains(">>") => Mode::Append,
            () if mode.contains(['w', 'x', '>']) => Mode::Write,
            () if mode.contains('+') => Mode::Update,
            () => Mode::Read,
        };
        let read = if matches!(mode, Mode::Read | Mode::Update) { self.read(path) } else { Text::unknown() };
        let path = self.place(path).filter(|_| !path.is_unknown()).map(|path| self.machine.path(&path));
        if mode != Mode::Read {
            self.flush(path.as_ref());
        }
        self.files.add(path, mode, read)
    }

    /// Records what has been written to one file, or to all.
    pub(super) fn flush(&mut self, only: Option<&FilePath>) {
        let mut due: Vec<_> = match only {
            Some(path) => {
                self.files.pending.range((path.clone(), 0)..(path.clone(), usize::MAX)).cloned().collect()
            }
            None => self.files.pending.iter().cloned().collect(),
        };
        due.sort_by_key(|&(_, file)| file);
        for (path, file) in due {
            self.files.pending.remove(&(path.clone(), file));
            let handle = &mut self.files.handles[file];
            if handle.mode == Mode::Append {
                self.machine.append(path.as_str(), &std::mem::take(&mut handle.written));
            } else {
                let text = handle.written.clone();
                self.save(&path, &text);
            }
        }
    }

    fn save(&mut self, path: &FilePath, text: &Text) {
        let own = Source::File(path.clone());
        if !text.sources.contains(&own) {
            return self.machine.write(path.as_str(), text);
        }
        // Text with a few unknown parts is still most of the file. Text that has lost most of it is not.
        let before = self.machine.peek(path);
        let whole =
            text.known().is_some() || before.as_ref().is_some_and(|before| text.len() > before.len() / 2);
        if whole && !self.guessed {
            return self.machine.edit(path.as_str(), |_| Some(text.to_string()), None);
        }
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for (_, before, after) in self.files.replaced.extract_if(.., |(file, ..)| file == path) {
            old.push(before);
            new.push(after);
        }
        if before.is_none() || !self.guessed {
            let added = text.split([UNKNOWN, UNSET]).filter(|part| !part.trim().is_empty());
            new.extend(
                added
                    .filter(|part| before.as_ref().is_none_or(|before| !before.contains(part)))
                    .take(64)
                    .map(str::to_owned),
            );
        }
        let (old, new) = (old.join("\n"), new.join("\n"));
        self.machine.edit(path.as_str(), |_| None, (old != new).then_some((&old, &new)));
    }

    /// Notes text that is added to the unknown lines of a file.
    pub(super) fn note_added(&mut self, lines: &Value<'a>, added: &[Value<'a>]) {
        let Value::Text(lines) = lines else { return };
        for text in added.iter().filter_map(Value::known) {
            self.files.note(lines, "", text);
        }
    }

    pub(super) fn file_method(
        &mut self,
        file: usize,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        match name {
            "read" | "readFile" => return Some(self.built(self.files.contents(file).clone())),
            "readlines" | "each_line" => {
                let text = self.files.contents(file).clone();
                let lines = self.lines(&text, true);
                return self.sequence_method(&lines, "each", arguments).or(Some(lines));
            }
            "name" => return self.files.handles[file].path.as_ref().map(|path| path.as_str().into()),
            "write" | "writelines" | "print" | "puts" | "push" | "writeFile" | "end" => {
                let first = arguments.positional.first()?;
                for part in if name == "writelines" { self.items(first) } else { vec![first.clone()] } {
                    let text = self.text(&part);
                    if self.machine.spend(text.len()) {
                        self.files.write(file, &text);
                    }
                    if name == "puts" && !text.ends_with('\n') {
                        self.files.write(file, &"\n".into());
                    }
                }
            }
            "truncate" => self.files.write(file, &Text::default()),
            "close" => self.flush(self.files.handles[file].path.clone().as_ref()),
            "seek" | "flush" => {}
            _ => return None,
        }
        Some(Value::Nothing)
    }

    pub(super) fn file_operation(&mut self, operation: File, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        let first = arguments.get(0, "file path src files");
        Some(match operation {
            File::Open => {
                let file = self.open(&first, arguments.get(1, "mode").known().unwrap_or("r"));
                match arguments.callback() {
                    Some(block) => self.invoke(block, Arguments::of(vec![file]), None),
                    None => file,
                }
            }
            File::Create => {
                self.open(&first, arguments.name("flags").as_ref().and_then(Value::known).unwrap_or("w"))
            }
            File::OpenPerl => {
                let both = self.text(&first);
                let path = both.trim_start_matches(['<', '>', '+', ' ']);
                let mode = both.strip_suffix(path).unwrap_or_default();
                self.open(
                    &arguments.positional.get(1).cloned().unwrap_or_else(|| both.derive(path).into()),
                    mode,
                )
            }
            File::Input => {
                let path =
                    if matches!(first, Value::List(_)) { self.index(&first, &0.into()) } else { first };
                let in_place = self.truth(&arguments.get(1, "inplace")) == Some(true);
                let file = self.open(&path, if in_place { "r+" } else { "r" });
                self.files.redirected = in_place.then(|| self.files.handles.len() - 1);
                file
            }
            File::Read => {
                let text = Value::from(self.read(&first));
                if let Some(callback) = arguments.callback() {
                    self.invoke(callback, Arguments::of(vec![Value::Nothing, text.clone()]), None);
                }
                text
            }
            File::ReadLines => {
                let text = self.read(&first);
                self.lines(&text, true)
            }
            File::Load if matches!(first, Value::File(_)) => return None,
            File::Load => self.place(&first).map(|path| self.machine.touch_contents(&path))?.into(),
            File::Exists | File::IsRegular | File::IsDirectory => self.exists(&first, operation).into(),
            File::List | File::Glob | File::Walk => return self.find_files(operation, &first),
            _ => {
                self.change(operation, &first, arguments);
                Value::Nothing
            }
        })
    }

    fn exists(&mut self, path: &Value<'a>, question: File) -> Option<bool> {
        self.flush(None);
        match (self.machine.entry(&self.machine.path(path.known()?)), question) {
            (Entry::File, File::IsDirectory) | (Entry::Directory, File::IsRegular) => Some(false),
            (Entry::File | Entry::Directory, _) => Some(true),
            // What is missing here may be there when the call runs, or be beyond the workspace's sight.
            _ => None,
        }
    }

    fn change(&mut self, operation: File, first: &Value<'a>, arguments: &Arguments<'a>) -> Option<()> {
        let second = arguments.get(1, "dst data mode");
        if let Value::File(file) = first {
            return self.file_method(*file, "write", &Arguments::of(vec![second])).map(drop);
        }
        self.flush(None);
        if matches!(operation, File::Remove | File::RemoveTree | File::RemoveAsTold) {
            let told = arguments.name("recursive").is_some_and(|value| self.truth(&value) != Some(false));
            let several = matches!(self.language, Language::Ruby | Language::Perl);
            for value in if several { arguments.positional.as_slice() } else { std::slice::from_ref(first) } {
                for path in
                    if matches!(value, Value::List(_)) { self.items(value) } else { vec![value.clone()] }
                {
                    if let Some(path) = self.place(&path) {
                        self.machine.delete(&path, operation == File::RemoveTree || told);
                    }
                }
            }
            return Some(());
        }
        let path = self.place(first).filter(|_| !first.is_unknown() || operation == File::Copy)?;
        let appends = matches!(arguments.at(2), Value::Module(flag) if &*flag == "FILE_APPEND")
            || arguments
                .name("flag mode")
                .as_ref()
                .and_then(Value::known)
                .is_some_and(|flag| flag.starts_with('a'));
        match operation {
            File::Write | File::Append => {
                let text = self.text(&arguments.at(1));
                if appends || operation == File::Append {
                    self.machine.append(&path, &text);
                } else {
                    self.save(&self.machine.path(&path), &text);
                }
            }
            File::Touch if self.machine.entry(&self.machine.path(&path)) == Entry::Missing => {
                self.machine.write(&path, &Text::default())
            }
            File::Truncate if second.integer().unwrap_or(0) == 0 => {
                self.machine.write(&path, &Text::default())
            }
            File::MakeDirectory => self.machine.make_directory(&path),
            File::ChangeMode => {
                let words =
                    vec!["chmod".into(), format!("{:o}", second.integer()?).into(), Text::clone(&path)];
                programs::start(self.machine, words, None, false);
            }
            File::Rename | File::Move | File::Copy | File::CopyTree | File::Link => {
                let to = self.place(&second)?;
                let inside = self.machine.destination(&path, &to);
                match operation {
                    File::Rename => self.machine.rename(&path, &to),
                    File::Move => self.machine.rename(&path, &inside),
                    File::Copy => self.machine.copy(&path, &inside, false),
                    File::CopyTree => self.machine.copy(&path, &to, true),
                    _ => self.machine.link(&path, &to),
                }
            }
            _ => {}
        }
        Some(())
    }
}
