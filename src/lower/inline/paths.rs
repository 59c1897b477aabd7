//! Building paths, and finding files by name.

use std::rc::Rc;

use super::library::{File, Path};
use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::Entry;
use crate::effect::Text;
use crate::paths::{UNKNOWN, glob, is_generated_directory};

fn path(text: Text) -> Value<'static> {
    Value::Path(Rc::new(text))
}

/// The directory part and the name.
fn split(path: &str) -> (&str, &str) {
    match path.trim_end_matches('/').rsplit_once('/') {
        Some(("", name)) => ("/", name),
        Some(parts) => parts,
        None => (".", path),
    }
}

impl<'a> Interpreter<'a, '_> {
    pub(super) fn join_paths(&mut self, parts: &[Value<'a>], restarts: bool) -> Text {
        let mut joined = Text::default();
        for part in parts {
            let part = self.text(part);
            if restarts && part.starts_with('/') {
                joined.value.clear();
            } else if !joined.is_empty() && !joined.ends_with('/') {
                joined.value.push('/');
            }
            if self.machine.spend(part.len()) {
                joined.append(&part);
            }
        }
        if joined.is_empty() { ".".into() } else { joined }
    }

    pub(super) fn path_operation(&mut self, operation: Path, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        let joined = self.join_paths(&arguments.positional, operation != Path::Concatenate);
        let text = match operation {
            Path::New => return Some(path(joined)),
            Path::Join | Path::Concatenate => joined,
            Path::Resolve => joined.derive(self.machine.process.cwd.join(&joined).as_str()),
            Path::Expand => {
                let rest = ["~", "$HOME", "${HOME}"].iter().find_map(|home| joined.strip_prefix(home));
                rest.map_or_else(|| joined.clone(), |rest| [self.machine.home(), rest].concat().into())
            }
            Path::Parent | Path::Name if arguments.at(0).is_unknown() => joined.obscured(),
            Path::Parent => joined.derive(split(&joined).0),
            Path::Name => joined.derive(split(&joined).1),
            Path::Home | Path::Current => {
                let place = if operation == Path::Home {
                    self.machine.home()
                } else {
                    self.machine.process.cwd.as_str()
                };
                return Some(if self.language == Language::Python {
                    path(place.into())
                } else {
                    place.into()
                });
            }
            Path::Change => {
                self.machine.process.cwd = self.machine.path(&joined);
                return arguments.callback().is_none().then_some(Value::Nothing);
            }
            Path::TemporaryRoot => "/tmp".into(),
            Path::Temporary => self.machine.temporary_path(),
            Path::TemporaryOpened => {
                return Some(self.list(vec![Value::unknown(), self.machine.temporary_path().into()]));
            }
        };
        Some(text.into())
    }

    pub(super) fn path_method(
        &mut self,
        own: &Rc<Text>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let mut all =
            Arguments { positional: vec![Value::Path(Rc::clone(own))], named: arguments.named.clone() };
        all.positional.extend_from_slice(&arguments.positional);
        let (directory, file_name) = split(own);
        let (stem, suffix) = file_name
            .split_at_checked(file_name.rfind('.').filter(|&dot| dot > 0).unwrap_or(file_name.len()))?;
        let given = self.text(&arguments.at(0));
        let operation = match name {
            "read_text" | "read_bytes" | "read" | "text" | "json" => File::Read,
            "write_text" | "write_bytes" | "write" => File::Write,
            "open" => File::Open,
            "unlink" | "delete" => File::Remove,
            "rmtree" => File::RemoveTree,
            "rename" | "replace" if arguments.positional.len() == 1 => File::Rename,
            "touch" => File::Touch,
            "mkdir" => File::MakeDirectory,
            "chmod" => File::ChangeMode,
            "exists" => File::Exists,
            "is_file" => File::IsRegular,
            "is_dir" => File::IsDirectory,
            "symlink_to" => {
                all.positional.reverse();
                File::Link
            }
            "glob" | "rglob" | "iterdir" => {
                let any_depth = if name == "rglob" { "**/" } else { "" };
                let pattern =
                    format!("{}/{any_depth}{}", own.value, if name == "iterdir" { "*" } else { &given });
                let found = self.glob(&pattern).into_iter().map(|found| path(found.into())).collect();
                return Some(self.list(found));
            }
            "resolve" | "absolute" | "expanduser" | "joinpath" => {
                let operation = match name {
                    "expanduser" => Path::Expand,
                    "joinpath" => Path::Join,
                    _ => Path::Resolve,
                };
                let result = self.path_operation(operation, &all)?;
                return Some(Value::Path(self.text(&result)));
            }
            _ if own.ends_with(UNKNOWN) && !own.contains('/') => return None,
            "parent" => return Some(path(own.derive(directory))),
            "parents" => {
                let above = std::iter::successors(Some(directory), |at| {
                    Some(split(at).0).filter(|up| up != at && *at != "/")
                });
                return Some(self.list(above.take(32).map(|above| path(own.derive(above))).collect()));
            }
            "parts" => return Some(self.pieces(own, own.split('/'))),
            "name" => return Some(own.derive(file_name).into()),
            "stem" => return Some(own.derive(stem).into()),
            "suffix" => return Some(own.derive(suffix).into()),
            "with_name" => return Some(path(format!("{directory}/{}", given.value).into())),
            "with_suffix" => return Some(path(format!("{directory}/{stem}{}", given.value).into())),
            "as_posix" | "to_s" => return Some(Value::Text(Rc::clone(own))),
            _ => return self.text_method(own, name, arguments),
        };
        self.file_operation(operation, &all)
    }

    /// The paths that match. Where none is known to, the pattern stands for them, as it does in the shell.
    fn glob(&mut self, pattern: &str) -> Vec<String> {
        let pattern = pattern.strip_prefix("./").unwrap_or(pattern);
        let plain: usize =
            pattern.split_inclusive('/').take_while(|part| !glob::is_pattern(part)).map(str::len).sum();
        if let Some((root, names)) =
            pattern.split_at_checked(plain).filter(|(_, names)| names.starts_with("**/"))
        {
            self.machine.search(root, vec![names.trim_start_matches("**/").to_owned()]);
        }
        self.flush(None);
        let found = self.machine.glob(pattern);
        if found.is_empty() && !self.is_scripted() { vec![pattern.to_owned()] } else { found }
    }

    pub(super) fn find_files(&mut self, operation: File, first: &Value<'a>) -> Option<Value<'a>> {
        let written = if matches!(first, Value::Nothing) { Rc::new(".".into()) } else { self.place(first)? };
        if operation == File::Glob {
            let found = self.glob(&written).into_iter().map(|found| Text::from(found).into()).collect();
            return Some(self.list(found));
        }
        let (mut pending, mut rows) = (vec![written.value.clone()], Vec::new());
        while let Some(directory) = pending.pop() {
            let place = self.machine.path(&directory);
            let mut children = self.machine.list(&place);
            if children.is_empty() && rows.is_empty() && self.machine.entry(&place) != Entry::Directory {
                children.push((UNKNOWN.to_string(), Entry::File));
            }
            let mut names = |wanted: fn(&Entry) -> bool| {
                let names =
                    children.iter().filter(|(_, entry)| wanted(entry)).map(|(name, _)| name.as_str().into());
                self.list(names.collect())
            };
            if operation == File::List {
                return Some(names(|_| true));
            }
            let row = vec![
                directory.as_str().into(),
                names(|entry| *entry == Entry::Directory),
                names(|entry| *entry != Entry::Directory),
            ];
            rows.push(self.list(row));
            let inside = children.iter().filter(|(name, entry)| {
                *entry == Entry::Directory && name != ".git" && !is_generated_directory(name)
            });
            pending.extend(inside.map(|(name, _)| format!("{directory}/{name}").into()));
        }
        Some(self.list(rows))
    }
}
