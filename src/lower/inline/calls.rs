//! Calls: to the code's own functions, to libraries, and to methods.

use std::rc::Rc;

use super::flow::Flow;
use super::library::{self, Operation};
use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::{Source, Text};
use crate::strings::{NameMap, listed};
use crate::syntax::script::{Function, Node};

/// What a class's name is bound to.
const OWN_CLASS: &str = "own class";
/// Calls that are sure to run the function that they are given. In a project's script, no others are followed.
const CALLS_BACK: &str = "setTimeout setImmediate Promise nextTick submit Thread transaction serialize times";

impl<'a> Interpreter<'a, '_> {
    /// The value of a name that the code did not bind.
    pub(super) fn global(&mut self, name: &str) -> Value<'a> {
        let file = self.launch.file.map(|file| self.machine.path(file));
        match name {
            "__name__" => "__main__".into(),
            "import.meta.main" => Value::Bool(true),
            "__file__" | "__filename" | "__FILE__" | "import.meta.url" | "import.meta.filename" => {
                file.map_or_else(Value::unknown, |file| file.as_str().into())
            }
            "__dirname" | "__dir__" | "__DIR__" | "import.meta.dirname" | "import.meta.dir" => {
                file.map_or_else(|| ".".into(), |file| file.parent().as_str().into())
            }
            "sys.argv" | "process.argv" | "Bun.argv" | "ARGV" | "$ARGV" | "Deno.args" | "$argv" => {
                let before = match name {
                    "process.argv" | "Bun.argv" => 1 + usize::from(file.is_some()),
                    _ => usize::from(name.ends_with("argv")),
                };
                let own = file.map_or_else(|| "-c".into(), |file| Value::from(file.as_str()));
                let args = self.launch.args.iter().map(|arg| arg.clone().into());
                self.list(std::iter::repeat_n(own, before).chain(args).collect())
            }
            "sys.stdin" | "STDIN" | "$stdin" | "process.stdin" => self.standard_input(),
            "sys.executable" => "python".into(),
            "process.execPath" => "node".into(),
            "os.sep" | "path.sep" => "/".into(),
            "os.linesep" | "os.EOL" | "PHP_EOL" => "\n".into(),
            "Dir.home" | "Dir.pwd" => self.library(name, Arguments::default()),
            _ => match name.strip_prefix("re.").and_then(super::patterns::flag) {
                Some(flag) => flag.into(),
                None => Value::Module(name.into()),
            },
        }
    }

    pub(super) fn define_class(&mut self, name: &'a str, members: &'a [Node<'a>]) {
        let mut constructor = "";
        for member in members {
            if let Node::Function(method) = member {
                let constructs = matches!(method.name, "__init__" | "constructor" | "initialize");
                constructor = if constructs { name } else { constructor };
                self.methods.insert(if constructs { name } else { method.name }, method);
            }
        }
        self.bind(name, Value::Module(format!("{OWN_CLASS}{constructor}").into()), true);
    }

    pub(super) fn call(&mut self, callee: &Value<'a>, arguments: Arguments<'a>) -> Value<'a> {
        match callee {
            Value::Function(function) => self.invoke(function, arguments, None),
            Value::Module(name) => match name.strip_prefix(OWN_CLASS) {
                Some(class) => {
                    let object = self.map(arguments.named.clone());
                    if let Some(constructor) = self.methods.get(class) {
                        self.invoke(constructor, arguments, Some(object.clone()));
                    }
                    object
                }
                None => self.library(name, arguments),
            },
            _ => self.unknown_call(callee, "", &arguments),
        }
    }

    pub(super) fn invoke(
        &mut self,
        function: &'a Function<'a>,
        mut arguments: Arguments<'a>,
        this: Option<Value<'a>>,
    ) -> Value<'a> {
        if self.calling.iter().any(|active| std::ptr::eq(*active, function))
            || (self.is_scripted() && self.is_weary())
        {
            return self.blend(arguments.all()).into();
        }
        self.calling.push(function);
        self.scopes.push(NameMap::default());
        match this {
            Some(this) if self.language == Language::Python => arguments.positional.insert(0, this),
            Some(this) => self.bind("this", this, true),
            None => {}
        }
        self.bind_parameters(function, &arguments);
        let last = self.evaluate(&function.body);
        self.scopes.pop();
        self.calling.pop();
        match std::mem::take(&mut self.flow) {
            Flow::Return(value) => value,
            Flow::Exit => {
                self.flow = Flow::Exit;
                Value::Nothing
            }
            _ if matches!(function.body, Node::Block(_)) && self.language != Language::Ruby => {
                Value::unknown()
            }
            _ => last,
        }
    }

    fn bind_parameters(&mut self, function: &'a Function<'a>, arguments: &Arguments<'a>) {
        for (index, [target, default]) in function.parameters.iter().enumerate() {
            let value = match target {
                Node::Spread(_) => {
                    Some(self.list(arguments.positional.get(index..).unwrap_or_default().to_vec()))
                }
                Node::Name(name) => arguments.name(name).or_else(|| arguments.positional.get(index).cloned()),
                _ => arguments.positional.get(index).cloned(),
            };
            let value = value.unwrap_or_else(|| self.evaluate(default));
            self.assign(target, value, true);
        }
    }

    pub(super) fn method(&mut self, receiver: Value<'a>, name: &str, arguments: Arguments<'a>) -> Value<'a> {
        let result = match (&receiver, arguments.callback()) {
            (Value::Module(module), _) if module.len() < 200 && !module.starts_with(OWN_CLASS) => {
                return self.library(&format!("{module}.{name}"), arguments);
            }
            (_, Some(callback)) if matches!(name, "then" | "finally" | "tap") => {
                return self.invoke(callback, Arguments::of(vec![receiver]), None);
            }
            (_, Some(_)) if name == "catch" => return receiver,
            (_, None) if name == "then" && matches!(arguments.at(0), Value::Module(_)) => {
                return self.call(&arguments.at(0), Arguments::of(vec![receiver]));
            }
            (Value::Map(_) | Value::Module(_), _) if self.methods.contains_key(name) => {
                return self.invoke(self.methods[name], arguments, Some(receiver));
            }
            (Value::Map(map), _) => {
                match self.entry(*map, name).map(|place| self.maps[*map][place].1.clone()) {
                    Some(Value::Function(function)) => {
                        return self.invoke(function, arguments, Some(receiver));
                    }
                    _ => self.map_method(*map, name, &arguments),
                }
            }
            (Value::List(_), _) => self.sequence_method(&receiver, name, &arguments),
            (Value::File(file), _) => self.file_method(*file, name, &arguments),
            (Value::Path(path), _) => self.path_method(path, name, &arguments),
            (Value::Regex(..), _) => self.regex_method(&receiver, name, &arguments),
            (Value::Text(text), _) => self.text_method(text, name, &arguments),
            _ => None,
        };
        result.unwrap_or_else(|| self.unknown_call(&receiver, name, &arguments))
    }

    pub(super) fn library(&mut self, name: &str, mut arguments: Arguments<'a>) -> Value<'a> {
        let options = self.options(&arguments);
        arguments.named.extend(options);
        let result = match library::operation(name) {
            Some(Operation::File(operation)) => self.file_operation(operation, &arguments),
            Some(Operation::Path(operation)) => self.path_operation(operation, &arguments),
            Some(Operation::System(operation)) => self.system_operation(operation, name, &arguments),
            Some(Operation::Data(operation)) => self.data_operation(operation, &arguments),
            Some(Operation::Method(method, receiver)) if receiver < arguments.positional.len() => {
                let receiver = arguments.positional.remove(receiver);
                return self.method(receiver, method, arguments);
            }
            Some(Operation::Regex(method)) => self.regex_function(method, &arguments),
            _ => None,
        };
        let method = name.rsplit('.').next().unwrap_or(name);
        result.unwrap_or_else(|| self.unknown_call(&Value::Module(Rc::from(name)), method, &arguments))
    }

    /// A call that is not modelled. It may still be known by its name alone, write to a file that it is given, or
    /// call back. What it gives is made from all that went in.
    fn unknown_call(&mut self, receiver: &Value<'a>, name: &str, arguments: &Arguments<'a>) -> Value<'a> {
        if let Some(result) = self.client_call(receiver, name, arguments) {
            return result;
        }
        if receiver.is_unknown()
            && let Some(result) = self.sequence_method(receiver, name, arguments)
        {
            return result;
        }
        self.output_exact = false;
        let mut result: Text = self.blend(arguments.all().chain([receiver]));
        result.add_sources(&[Source::Program]);
        for argument in arguments.all() {
            match argument {
                Value::File(file) => self.files.write(*file, &result),
                Value::Function(function) if !self.is_scripted() || listed(CALLS_BACK, name) => {
                    let unknown = Value::from(result.clone());
                    self.invoke(function, Arguments::of(vec![unknown; function.parameters.len()]), None);
                    self.flow = Flow::Next;
                }
                _ => {}
            }
        }
        result.into()
    }
}
