//! Clients of the network, of databases and of clouds.

use super::library;
use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::{Effect, Process, Source, Text};
use crate::lower::programs;
use crate::lower::wording::Wording;
use crate::paths::is_known;
use crate::strings::{head, listed};

const SQL_METHODS: &str = "execute executescript executemany exec query run prepare sql raw exec_driver_sql unsafe \
    $executeRaw $executeRawUnsafe $queryRaw $queryRawUnsafe execute_batch";

/// The calls with which an SDK gives an object for one resource.
const HANDLES: &str = "Bucket bucket get_bucket Table Instance";
/// Stands before a handle's kind, and around its resource's name.
const HANDLE: char = '\0';

impl<'a> Interpreter<'a, '_> {
    pub(super) fn request(&mut self, name: &str, arguments: &Arguments<'a>) -> Text {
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
        // SQLAlchemy's `drop_all` is given its engine.
        let database =
            [receiver].into_iter().chain(arguments.all().filter(|_| name == "drop_all")).find_map(|value| {
                match value {
                    Value::Database(file) => Some(file),
                    _ => None,
                }
            });
        let file = database.map(|file| file.value.as_str());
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
            _ if !self.sdks.is_empty() && listed(HANDLES, name) && arguments.all().count() == 1 => {
                let resource = self.text(&arguments.get(0, "name"));
                return Some(Value::Module(
                    format!("{HANDLE}{name}{HANDLE}{}{HANDLE}", head(&resource, 100)).into(),
                ));
            }
            "all" if matches!(receiver, Value::Module(handle) if handle.starts_with(HANDLE)) => {
                return Some(receiver.clone());
            }
            _ => {
                self.sdk_call(receiver, name, arguments);
                return file.map(|_| receiver.clone());
            }
        };
        // A database file that a script names at run time is that script's own business.
        if !self.is_scripted() || file.is_none_or(is_known) {
            programs::query(self.machine, &script, file);
        }
        Some(Text::unknown_from(Source::Program).into())
    }

    /// A method of a cloud's or a store's SDK, such as `delete_bucket`, does what its name says.
    fn sdk_call(&mut self, receiver: &Value<'a>, name: &str, arguments: &Arguments<'a>) {
        if self.sdks.is_empty() || !["elete", "rop", "erminate"].iter().any(|verb| name.contains(verb)) {
            return;
        }
        let module = if let Value::Module(module) = receiver { module } else { "" };
        let (owner, object) = match module.split(HANDLE).collect::<Vec<_>>()[..] {
            // Deleting all that a bucket holds loses as much as deleting it.
            ["", kind, resource, _] if matches!(name, "delete" | "terminate") => {
                (kind, Some(resource.to_owned()).filter(|resource| is_known(resource)))
            }
            // `client.indices.delete` names its object in the receiver.
            _ => (
                module.rsplit('.').next().unwrap_or_default(),
                arguments.all().find_map(|value| value.known().map(str::to_owned)),
            ),
        };
        let wording = Wording::new(&format!("{} {owner}", self.sdks.join(" ")), name);
        if let Some(effect) = wording.destruction(&object.unwrap_or_default(), false) {
            self.machine.emit(effect);
        }
    }
}
