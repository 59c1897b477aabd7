//! Starting programs, evaluating code, and printing.

use std::rc::Rc;

use super::flow::Flow;
use super::library::{self, Data, System};
use super::value::{Arguments, Value};
use super::{Interpreter, Language, Launch};
use crate::effect::Text;
use crate::limits;

use crate::lower::{Machine, programs, shell, tools};

impl<'a> Interpreter<'a, '_> {
    pub(super) fn system_operation(
        &mut self,
        operation: System,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let first = arguments.at(0);
        Some(match operation {
            System::Run | System::Spawn => self.start(operation, name, arguments),
            System::Evaluate if name == "exec" && self.language != Language::Python => {
                self.start(System::Run, name, arguments)
            }
            System::Evaluate => {
                let (code, language) = (self.text(arguments.positional.first()?), self.language);
                if code.known().is_none() && self.is_scripted() && !code.is_foreign_code() {
                    return None;
                }
                let output = self.outside(|machine| super::run(machine, language, &code, Launch::default()));
                self.print(&output);
                Value::unknown()
            }
            System::Import => match first.known()? {
                file if file.ends_with(".json") => {
                    let text = self.read(&first);
                    self.data_operation(Data::ParseJson, &Arguments::of(vec![text.into()]))?
                }
                module => Value::Module(library::module_name(module).into()),
            },
            System::Print => self.print_call(name, arguments),
            System::Exit => {
                let message = self.blend(arguments.all());
                self.output.add_sources(&message.sources);
                self.flow = Flow::Exit;
                Value::Nothing
            }
            System::Variable => match (self.machine.variable(first.known()?), arguments.positional.get(1)) {
                (unset, Some(Value::Text(default))) if unset.known().is_none() => {
                    unset.derive(default.value.as_str()).into()
                }
                (value, _) => value.into(),
            },
            System::Request => self.request(name, arguments).into(),
            System::Download => {
                let url = self.text(&first);
                let body = self.machine.request(&url, &[], &[]);
                let path = self.place(&arguments.get(1, "filename"))?;
                self.machine.write(&path, &body);
                Value::Text(path)
            }
            System::Connect => {
                let place = self.text(&arguments.get(0, "database"));
                match place.split_once("://") {
                    Some(("sqlite", file)) => {
                        Value::Database(Rc::new(file.strip_prefix('/').unwrap_or(file).into()))
                    }
                    Some(_) => Value::unknown(),
                    None if matches!(first, Value::Nothing) && arguments.named.is_empty() => {
                        Value::Database(Rc::default())
                    }
                    None => Value::Database(place),
                }
            }
            System::Tool => {
                let input = if arguments.named.is_empty() && arguments.positional.len() < 3 {
                    first
                } else {
                    self.tool_input(arguments)
                };
                let input = serde_json::from_str(&self.dump(&input, None)).ok()?;
                // A call whose arguments are not known here is judged when the host makes it.
                let _ = self.outside(|machine| {
                    tools::lower_named(machine, name.trim_start_matches("tools."), &input).ok()
                });
                Value::unknown()
            }
        })
    }

    fn tool_input(&mut self, arguments: &Arguments<'a>) -> Value<'a> {
        let names = ["path", "old_str", "new_str"].map(|name| Rc::new(Text::from(name)));
        let positional = arguments.positional.iter().filter(|value| !matches!(value, Value::Map(_))).cloned();
        self.map(names.into_iter().zip(positional).chain(arguments.named.iter().cloned()).collect())
    }

    /// Runs `work` as a child process. The stack that this code has used counts towards the call's nesting.
    fn outside<T: Default>(&mut self, work: impl FnOnce(&mut Machine<'_>) -> T) -> T {
        fn descend<T: Default>(
            machine: &mut Machine<'_>,
            levels: usize,
            work: impl FnOnce(&mut Machine<'_>) -> T,
        ) -> T {
            if levels == 0 {
                machine.child(work)
            } else {
                machine.nested(|machine| descend(machine, levels - 1, work))
            }
        }
        self.flush(None);
        descend(self.machine, 1 + self.depth / limits::INLINE_LEVELS_PER_COMMAND, work)
    }

    fn start(&mut self, operation: System, name: &str, arguments: &Arguments<'a>) -> Value<'a> {
        let words = self.words(operation, name, arguments);
        let in_shell = arguments.name("shell").is_some_and(|shell| self.truth(&shell) != Some(false));
        let [directory, input] =
            ["cwd chdir", "input"].map(|name| arguments.name(name).map(|value| self.text(&value)));
        let environment = match arguments.name("env") {
            Some(Value::Map(map)) => self.maps[map].clone(),
            _ => Vec::new(),
        };
        let environment: Vec<_> =
            environment.into_iter().map(|(name, value)| (name, self.text(&value))).collect();
        let is_own_business =
            |word: &Text| word.starts_with(crate::paths::UNKNOWN) && !word.is_foreign_code();
        if self.is_scripted() && words.first().is_none_or(is_own_business) {
            return Value::unknown();
        }
        let output = self.outside(|machine| {
            if let Some(directory) = directory.filter(|directory| !directory.is_empty()) {
                machine.process.cwd = machine.path(&directory);
            }
            for (name, value) in environment {
                machine.set_variable(&name, Text::clone(&value));
                machine.export(&name);
            }
            if in_shell || words.len() == 1 {
                shell::bash(machine, &Text::join(&words, " "))
            } else {
                programs::start(machine, words, input.as_deref(), true)
            }
        });
        let captures =
            arguments.name("capture_output").is_some() || name.contains("output") || name.ends_with("popen");
        match arguments.name("stdout") {
            Some(Value::File(file)) => self.files.write(file, &output),
            None if !captures && self.language != Language::JavaScript => self.print(&output.obscured()),
            _ => {}
        }
        if output.is_empty() { output.obscured().into() } else { output.into() }
    }

    /// A command's words. A command line for the shell is one word.
    fn words(&mut self, operation: System, name: &str, arguments: &Arguments<'a>) -> Vec<Text> {
        let first = arguments.get(0, "cmd command");
        let first = if matches!(first, Value::Nothing) { arguments.get(0, "args") } else { first };
        let mut values = match (&first, arguments.get(1, "args")) {
            (Value::List(_), _) => self.items(&first),
            (_, rest @ Value::List(_)) if name.starts_with("os.exec") => self.items(&rest),
            (_, rest @ Value::List(_)) if operation == System::Spawn => {
                [vec![first], self.items(&rest)].concat()
            }
            _ if name == "system" || name.ends_with("_exec") || name.starts_with("Open3") => {
                arguments.positional.clone()
            }
            _ => vec![first],
        };
        values.retain(|value| !matches!(value, Value::Map(_) | Value::Function(_)));
        values.iter().map(|value| Text::clone(&self.text(value))).collect()
    }

    fn print_call(&mut self, name: &str, arguments: &Arguments<'a>) -> Value<'a> {
        let (file, values) = match arguments.positional.split_first() {
            Some((Value::File(file), rest)) if self.language == Language::Perl => (Some(*file), rest),
            _ => match arguments.name("file") {
                Some(Value::File(file)) => (Some(file), arguments.positional.as_slice()),
                _ => (self.files.redirected, arguments.positional.as_slice()),
            },
        };
        let breaks = !name.ends_with(".write") && (name != "print" || self.language == Language::Python);
        let texts: Vec<Text> = values.iter().map(|value| Text::clone(&self.text(value))).collect();
        let mut line = Text::join(&texts, if breaks { " " } else { "" });
        match arguments.name("end") {
            Some(end) => line.append(&self.text(&end)),
            None => line.value.extend(breaks.then_some('\n')),
        }
        match file {
            Some(file) if self.machine.spend(line.len()) => self.files.write(file, &line),
            _ => self.print(&line),
        }
        Value::Nothing
    }

    fn print(&mut self, text: &Text) {
        if self.launch.wants_output && self.machine.spend(text.len()) {
            self.output.append(text);
        } else {
            self.output.add_sources(&text.sources);
            self.output_exact = false;
        }
    }
}
