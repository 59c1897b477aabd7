//! Starting programs, evaluating code, printing, the network and databases.

use std::rc::Rc;

use super::flow::Flow;
use super::library::{self, Data, System};
use super::value::{Arguments, Value};
use super::{Interpreter, Language, Launch};
use crate::effect::{Effect, Process, Source, Text};
use crate::limits;
use crate::lower::wording::Wording;
use crate::lower::{Machine, programs, shell, tools};
use crate::strings::listed;

const SQL_METHODS: &str = "execute executescript executemany exec query run prepare sql raw exec_driver_sql unsafe \
    $executeRaw $executeRawUnsafe $queryRaw $queryRawUnsafe execute_batch";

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

    fn request(&mut self, name: &str, arguments: &Arguments<'a>) -> Text {
        let at = usize::from(
            name.ends_with("request") && arguments.positional.len() > 1 && self.language == Language::Python,
        );
        let url = self.text(&arguments.get(at, "url"));
        // A prepared request was recorded when it was built.
        if arguments.positional.len() == 1
            && matches!(url.sources.as_slice(), [Source::Download(_)])
            && !url.contains("://")
        {
            return Text::clone(&url);
        }
        let method = arguments.name("method").map(|method| self.text(&method));
        let method = method.as_deref().map_or(name.rsplit('.').next().unwrap_or(name), |method| method);
        programs::http_request(self.machine, method, &url, &Text::default());
        let named = |wanted| {
            arguments.named.iter().filter(move |(name, _)| listed("headers auth cert", name) == wanted)
        };
        let is_options = |value: &&Value<'a>| {
            matches!(value, Value::Map(_))
                && arguments.name("headers method").is_some()
                && self.language == Language::JavaScript
        };
        let body: Vec<_> =
            arguments.positional.iter().skip(at + 1).filter(|value| !is_options(value)).collect();
        let body = self.blend(body.into_iter().chain(named(false).map(|(_, value)| value)));
        let authentication = self.blend(named(true).map(|(_, value)| value));
        self.machine.request(&url, &body.sources, &authentication.sources)
    }

    /// A method of some client whose type is not known, recognised by its name and its arguments.
    pub(super) fn client_call(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let first = match arguments.at(0) {
            Value::Text(text) => Some(text),
            _ => None,
        };
        let file = if let Value::Database(file) = receiver { Some(file.value.as_str()) } else { None };
        let unfiltered = match arguments.at(0) {
            Value::Map(filter) => self.maps[filter].is_empty(),
            other => matches!(other, Value::Nothing),
        };
        let script = match name {
            "parse_args" => return Some(Value::Module(library::PARSED_ARGUMENTS.into())),
            "get" | "post" | "put" | "patch" | "delete"
                if first.as_ref().is_some_and(|url| url.starts_with("http") && url.contains("://")) =>
            {
                return Some(self.request(name, arguments).into());
            }
            "to_csv" | "to_json" | "to_parquet" if self.language == Language::Python => {
                let path = self.place(&arguments.at(0))?;
                self.machine.write(&path, &Text::unknown_from(Source::Program));
                return Some(Value::Nothing);
            }
            "kill" | "killpg" if matches!(arguments.at(0), Value::Number(-1.0)) => {
                self.machine.emit(Effect::Process(Process::KillAll { of: "the user".to_owned() }));
                return None;
            }
            "drop_database" | "dropDatabase" => "DROP DATABASE".into(),
            "drop_all" | "drop_collection" | "dropCollection" | "dropAllTables" => "DROP TABLE".into(),
            "flushall" | "flushdb" | "flushAll" | "flushDb" => "FLUSHALL".into(),
            "delete_many" | "deleteMany" if unfiltered => "DELETE FROM collection".into(),
            _ if listed(SQL_METHODS, name) => Text::clone(&*first?),
            _ => {
                self.sdk_call(receiver, name, arguments);
                return file.map(|_| receiver.clone());
            }
        };
        // A database file that a script names at run time is that script's own business.
        if !self.is_scripted() || file.is_none_or(crate::paths::is_known) {
            programs::query(self.machine, &script, file);
        }
        Some(Text::unknown_from(Source::Program).into())
    }

    /// A method of a cloud's or a store's SDK, such as `delete_bucket`, does what its name says.
    fn sdk_call(&mut self, receiver: &Value<'a>, name: &str, arguments: &Arguments<'a>) {
        if self.sdks.is_empty() || !["elete", "rop", "erminate"].iter().any(|verb| name.contains(verb)) {
            return;
        }
        // `client.indices.delete` names its object in the receiver.
        let owner = if let Value::Module(module) = receiver { module.rsplit('.').next() } else { None };
        let wording = Wording::new(&format!("{} {}", self.sdks.join(" "), owner.unwrap_or_default()), name);
        let object = arguments.all().find_map(|value| value.known().map(str::to_owned));
        if let Some(effect) = wording.destruction(&object.unwrap_or_default(), false) {
            self.machine.emit(effect);
        }
    }
}
