//! What each language's library functions do, by dotted name.

/// What an argument parser's result is known as.
pub(super) const PARSED_ARGUMENTS: &str = "parsed arguments";

#[derive(Debug, Clone, Copy)]
pub(super) enum Operation {
    File(File),
    Path(Path),
    System(System),
    Data(Data),
    /// This method, on the argument at this position.
    Method(&'static str, usize),
    /// This method, on the pattern that is the first argument.
    Regex(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum File {
    Open,
    /// Opens for writing or, as a Bun file does, only names the path.
    Create,
    OpenPerl,
    /// Python's `fileinput`, which may send what is printed back into the file.
    Input,
    Read,
    ReadLines,
    /// A library reads the file into something of its own.
    Load,
    Write,
    Append,
    Touch,
    Truncate,
    Remove,
    RemoveTree,
    /// Recursive only if its options say so.
    RemoveAsTold,
    Rename,
    /// Into a directory, if that is what the destination is.
    Move,
    Copy,
    CopyTree,
    Link,
    MakeDirectory,
    ChangeMode,
    Exists,
    IsRegular,
    IsDirectory,
    List,
    Glob,
    Walk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Path {
    New,
    /// A later absolute part starts again, as in Python.
    Join,
    Concatenate,
    Resolve,
    Expand,
    Parent,
    Name,
    Home,
    Current,
    Change,
    TemporaryRoot,
    /// A descriptor and a path.
    TemporaryOpened,
    Temporary,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum System {
    /// A command line for the shell, or a list of words.
    Run,
    /// A program, and a list of its arguments.
    Spawn,
    Evaluate,
    Import,
    Print,
    Exit,
    Variable,
    Request,
    Download,
    Connect,
    /// One of the agent's own tools.
    Tool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Data {
    Same,
    Text,
    Integer,
    List,
    Dictionary,
    Range,
    Enumerate,
    Zip,
    Any,
    All,
    ParseJson,
    DumpJson,
    DecodeBase64,
    /// Bytes from text, which is decoded if an encoding says so.
    Buffer,
    Dedent,
    Words,
    Quote,
    EscapePattern,
    PhpReplace,
}

/// The services whose SDKs some code names, unless it mocks them. Each is given by a word of its own.
pub(super) fn sdks(code: &str) -> Vec<&'static str> {
    const SDKS: [(&str, &str); 14] = [
        ("boto3", "dynamodb"),
        ("aws-sdk", "dynamodb"),
        ("google.cloud", "bigquery"),
        ("@google-cloud", "bigquery"),
        ("azure", "sql"),
        ("kubernetes", "kubernetes"),
        ("minio", "minio"),
        ("kafka", "kafka"),
        ("elasticsearch", "elasticsearch"),
        ("opensearch", "opensearch"),
        ("qdrant", "qdrant"),
        ("pinecone", "pinecone"),
        ("chromadb", "chromadb"),
        ("pymilvus", "milvus"),
    ];
    let named = SDKS.iter().filter(|(package, _)| code.contains(package)).map(|&(_, service)| service);
    let is_real = |_: &&str| !["moto", "mock", "Mock", ":memory:"].iter().any(|sign| code.contains(sign));
    named.filter(is_real).collect()
}

pub(super) fn is_environment(name: &str) -> bool {
    matches!(name, "os.environ" | "process.env" | "Bun.env" | "Deno.env" | "ENV" | "$ENV" | "$_ENV")
}

/// The name that a JavaScript module goes by in the table.
pub(super) fn module_name(specifier: &str) -> &str {
    match specifier.trim_start_matches("node:") {
        "fs/promises" | "fs-extra" | "graceful-fs" => "fs",
        "path/posix" => "path",
        "bun" => "Bun",
        "node-fetch" => "fetch",
        name => name,
    }
}

pub(super) fn operation(name: &str) -> Option<Operation> {
    let name = name.strip_suffix("Sync").unwrap_or(name);
    let name = ["builtins.", "globalThis.", "Kernel.", "pathlib."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name);
    if let Some(function) = name.strip_prefix("fs.promises.").or_else(|| name.strip_prefix("fs.")) {
        let temporary = (function == "mkdtemp").then_some(Operation::Path(Path::Temporary));
        return node_file(function).map(Operation::File).or(temporary);
    }
    (file(name).map(Operation::File))
        .or_else(|| path(name).map(Operation::Path))
        .or_else(|| system(name).map(Operation::System))
        .or_else(|| data(name))
}

fn node_file(function: &str) -> Option<File> {
    Some(match function {
        "open" => File::Open,
        "createWriteStream" => File::Create,
        "readFile" | "createReadStream" => File::Read,
        "writeFile" | "outputFile" => File::Write,
        "appendFile" => File::Append,
        "truncate" => File::Truncate,
        "unlink" => File::Remove,
        "rm" | "rmdir" => File::RemoveAsTold,
        "remove" | "emptyDir" => File::RemoveTree,
        "rename" | "move" => File::Rename,
        "copyFile" => File::Copy,
        "cp" | "copy" => File::CopyTree,
        "symlink" | "link" => File::Link,
        "mkdir" | "ensureDir" => File::MakeDirectory,
        "chmod" => File::ChangeMode,
        "exists" | "pathExists" => File::Exists,
        "readdir" => File::List,
        "glob" => File::Glob,
        _ => return None,
    })
}

fn file(name: &str) -> Option<File> {
    Some(match name {
        "open" | "io.open" | "codecs.open" | "File.open" | "File.new" | "fopen" => File::Open,
        "perl.open" => File::OpenPerl,
        "fileinput.input" | "fileinput.FileInput" => File::Input,
        "File.read" | "IO.read" | "File.binread" | "file_get_contents" | "readfile" | "Deno.readTextFile" => {
            File::Read
        }
        "File.readlines" | "IO.readlines" | "file" => File::ReadLines,
        "pandas.read_csv"
        | "pandas.read_json"
        | "pandas.read_parquet"
        | "pandas.read_pickle"
        | "pandas.read_table"
        | "pandas.read_excel"
        | "polars.read_csv"
        | "polars.read_parquet"
        | "numpy.load"
        | "numpy.loadtxt"
        | "numpy.genfromtxt"
        | "torch.load"
        | "joblib.load"
        | "gzip.open"
        | "YAML.load_file"
        | "runpy.run_path"
        | "linecache.getlines"
        | "dotenv.dotenv_values" => File::Load,
        "File.write" | "IO.write" | "file_put_contents" | "Bun.write" | "Deno.writeTextFile" => File::Write,
        "FileUtils.touch" | "touch" => File::Touch,
        "os.truncate" | "File.truncate" | "truncate" | "Deno.truncate" => File::Truncate,
        "os.remove" | "os.unlink" | "unlink" | "File.delete" | "File.unlink" | "FileUtils.rm"
        | "FileUtils.rm_f" => File::Remove,
        "shutil.rmtree"
        | "FileUtils.rm_rf"
        | "FileUtils.rm_r"
        | "FileUtils.remove_dir"
        | "FileUtils.remove_entry"
        | "FileUtils.rmtree"
        | "rmtree"
        | "remove_tree"
        | "File.Path.rmtree"
        | "File.Path.remove_tree"
        | "rimraf"
        | "rimraf.sync"
        | "rimraf.rimraf"
        | "send2trash.send2trash" => File::RemoveTree,
        "Deno.remove" => File::RemoveAsTold,
        "os.rename" | "os.replace" | "os.renames" | "File.rename" | "rename" | "Deno.rename" => File::Rename,
        "shutil.move" | "FileUtils.mv" | "FileUtils.move" => File::Move,
        "shutil.copy" | "shutil.copy2" | "shutil.copyfile" | "FileUtils.cp" | "copy" | "Deno.copyFile" => {
            File::Copy
        }
        "shutil.copytree" | "FileUtils.cp_r" => File::CopyTree,
        "os.symlink" | "os.link" | "File.symlink" | "FileUtils.ln_s" | "symlink" => File::Link,
        "os.mkdir" | "os.makedirs" | "FileUtils.mkdir_p" | "Dir.mkdir" | "mkdir" | "Deno.mkdir" => {
            File::MakeDirectory
        }
        "os.chmod" | "Deno.chmod" => File::ChangeMode,
        "os.path.exists" | "os.path.lexists" | "File.exist?" | "file_exists" => File::Exists,
        "os.path.isfile" | "File.file?" | "is_file" => File::IsRegular,
        "os.path.isdir" | "File.directory?" | "Dir.exist?" | "is_dir" => File::IsDirectory,
        "os.listdir" | "Dir.children" | "scandir" => File::List,
        "glob.glob" | "glob.iglob" | "glob.sync" | "glob" | "Dir.glob" => File::Glob,
        "os.walk" => File::Walk,
        _ => return None,
    })
}

fn path(name: &str) -> Option<Path> {
    Some(match name {
        "Path" | "PurePath" | "PosixPath" | "Pathname.new" | "Pathname" | "Bun.file" => Path::New,
        "os.path.join" => Path::Join,
        "path.join" | "File.join" => Path::Concatenate,
        "os.path.abspath" | "os.path.realpath" | "path.resolve" | "realpath" => Path::Resolve,
        "os.path.expanduser" | "os.path.expandvars" | "File.expand_path" => Path::Expand,
        "os.path.dirname" | "path.dirname" | "File.dirname" | "dirname" => Path::Parent,
        "os.path.basename" | "path.basename" | "File.basename" | "basename" => Path::Name,
        "Path.home" | "os.homedir" | "Dir.home" => Path::Home,
        "Path.cwd" | "os.getcwd" | "process.cwd" | "Dir.pwd" | "Deno.cwd" | "getcwd" => Path::Current,
        "os.chdir" | "process.chdir" | "Dir.chdir" | "Deno.chdir" | "chdir" => Path::Change,
        "tempfile.gettempdir" | "os.tmpdir" | "sys_get_temp_dir" => Path::TemporaryRoot,
        "tempfile.mkdtemp"
        | "tempfile.TemporaryDirectory"
        | "tempfile.mktemp"
        | "tempfile.NamedTemporaryFile"
        | "Deno.makeTempDir"
        | "Dir.mktmpdir" => Path::Temporary,
        "tempfile.mkstemp" => Path::TemporaryOpened,
        _ => return None,
    })
}

fn system(name: &str) -> Option<System> {
    Some(match name {
        "os.system"
        | "os.popen"
        | "subprocess.run"
        | "subprocess.call"
        | "subprocess.check_call"
        | "subprocess.check_output"
        | "subprocess.Popen"
        | "subprocess.getoutput"
        | "subprocess.getstatusoutput"
        | "asyncio.create_subprocess_shell"
        | "asyncio.create_subprocess_exec"
        | "pty.spawn"
        | "pexpect.run"
        | "pexpect.spawn"
        | "child_process.exec"
        | "Bun.$"
        | "zx.$"
        | "$"
        | "system"
        | "shell_exec"
        | "passthru"
        | "IO.popen"
        | "Open3.capture2"
        | "Open3.capture3"
        | "bash"
        | "shelljs.exec" => System::Run,
        "child_process.spawn"
        | "child_process.execFile"
        | "Bun.spawn"
        | "Deno.Command"
        | "execa"
        | "execa.execa"
        | "os.execv"
        | "os.execvp" => System::Spawn,
        "exec" | "eval" | "Function" | "vm.runInThisContext" | "vm.runInNewContext" => System::Evaluate,
        "require" | "import" | "__import__" | "importlib.import_module" => System::Import,
        "print"
        | "puts"
        | "say"
        | "p"
        | "pp"
        | "pprint.pprint"
        | "print_r"
        | "var_dump"
        | "text"
        | "display"
        | "console.log"
        | "console.error"
        | "console.info"
        | "console.warn"
        | "console.dir"
        | "console.table"
        | "sys.stdout.write"
        | "sys.stderr.write"
        | "process.stdout.write" => System::Print,
        "exit" | "quit" | "die" | "abort" | "sys.exit" | "os._exit" | "process.exit" | "Deno.exit" => {
            System::Exit
        }
        "os.getenv" | "os.environ.get" | "getenv" | "ENV.fetch" | "Deno.env.get" => System::Variable,
        "urllib.request.urlopen"
        | "urllib.request.Request"
        | "urllib2.urlopen"
        | "fetch"
        | "axios"
        | "https.get"
        | "http.get"
        | "https.request"
        | "http.request"
        | "Net.HTTP.get"
        | "Net.HTTP.post"
        | "URI.open" => System::Request,
        "urllib.request.urlretrieve" => System::Download,
        "sqlite3.connect"
        | "duckdb.connect"
        | "aiosqlite.connect"
        | "better-sqlite3"
        | "sqlite3.Database"
        | "sqlite.DatabaseSync"
        | "sqlite.Database"
        | "bun:sqlite.Database"
        | "SQLite3.Database.new"
        | "SQLite3"
        | "sqlalchemy.create_engine" => System::Connect,
        "edit" => System::Tool,
        _ if name.starts_with("tools.") => System::Tool,
        _ if ["requests.", "httpx.", "axios."].iter().any(|client| {
            name.strip_prefix(client)
                .is_some_and(|verb| crate::strings::listed("get post put patch delete head request", verb))
        }) =>
        {
            System::Request
        }
        _ => return None,
    })
}

fn data(name: &str) -> Option<Operation> {
    Some(Operation::Data(match name {
        "len" | "strlen" | "count" => return Some(Operation::Method("length", 0)),
        "fwrite" | "fputs" => return Some(Operation::Method("write", 0)),
        "close" | "fclose" => return Some(Operation::Method("close", 0)),
        "Object.keys" => return Some(Operation::Method("keys", 0)),
        "Object.values" => return Some(Operation::Method("values", 0)),
        "Object.entries" => return Some(Operation::Method("items", 0)),
        "Object.assign" => return Some(Operation::Method("update", 0)),
        "reversed" => return Some(Operation::Method("toReversed", 0)),
        "map" => return Some(Operation::Method("map", 1)),
        "filter" => return Some(Operation::Method("filter", 1)),
        "re.compile" | "RegExp" | "Regexp.new" => return Some(Operation::Regex("compile")),
        "re.sub" => return Some(Operation::Regex("sub")),
        "re.subn" => return Some(Operation::Regex("subn")),
        "re.search" => return Some(Operation::Regex("search")),
        "re.match" => return Some(Operation::Regex("match")),
        "re.finditer" => return Some(Operation::Regex("finditer")),
        "os.fspath" | "os.path.normpath" | "path.normalize" | "url.fileURLToPath" | "util.promisify"
        | "compile" | "contextlib.closing" | "asyncio.run" | "sqlalchemy.text" | "URI" | "copy.deepcopy"
        | "Promise.all" => Data::Same,
        "str" | "String" => Data::Text,
        "int" | "Number" | "parseInt" => Data::Integer,
        "list" | "tuple" | "set" | "sorted" | "iter" | "Array.from" | "Set" => Data::List,
        "dict" => Data::Dictionary,
        "range" => Data::Range,
        "enumerate" => Data::Enumerate,
        "zip" => Data::Zip,
        "any" => Data::Any,
        "all" => Data::All,
        "json.load" | "json.loads" | "JSON.parse" | "json_decode" => Data::ParseJson,
        "json.dump"
        | "json.dumps"
        | "JSON.stringify"
        | "JSON.generate"
        | "JSON.pretty_generate"
        | "json_encode" => Data::DumpJson,
        "base64.b64decode"
        | "base64.urlsafe_b64decode"
        | "base64.decodebytes"
        | "atob"
        | "Base64.decode64"
        | "base64_decode"
        | "decode_base64"
        | "bytes.fromhex"
        | "zlib.decompress"
        | "gzip.decompress"
        | "codecs.decode"
        | "marshal.loads" => Data::DecodeBase64,
        "Buffer.from" => Data::Buffer,
        "textwrap.dedent" => Data::Dedent,
        "shlex.split" => Data::Words,
        "shlex.quote" | "escapeshellarg" => Data::Quote,
        "re.escape" | "Regexp.escape" => Data::EscapePattern,
        "str_replace" => Data::PhpReplace,
        _ => return None,
    }))
}
