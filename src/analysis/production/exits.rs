//! Ending the process in success, so that the runner never reports a failure.

use super::related::module_name;
use super::{Role, Source};
use crate::strings::listed;
use crate::syntax::source::{Function, Language, TokenKind};

/// Words in the names of functions whose job may be to end the program.
const ENDS_PROGRAM: [&str; 22] = [
    "main",
    "exit",
    "quit",
    "shutdown",
    "stop",
    "close",
    "terminate",
    "kill",
    "signal",
    "handle",
    "usage",
    "help",
    "version",
    "cli",
    "command",
    "cmd",
    "daemon",
    "fork",
    "finish",
    "clean",
    "abort",
    "restart",
];

pub(super) fn ends_the_run(source: &Source<'_>, at: usize, word: &str) -> bool {
    if !(matches!(
        word,
        "exit"
            | "Exit"
            | "_exit"
            | "_Exit"
            | "exit!"
            | "quit"
            | "halt"
            | "SystemExit"
            | "reallyExit"
            | "exitProcess"
            | "exitCode"
    ) || source.exit_alias() == Some(word))
        || !is_successful_exit(source, at)
        || !source.may_search()
    {
        return false;
    }
    let code = source.code;
    let function = source.function_around(at);
    let name = function.map_or("", |function| code.text(function.name));
    let unconditional = is_unconditional(source, at, function);
    // Under a condition, an exit with no status is how a script gives up.
    if code.reads(at + 1, "( )") && !unconditional {
        return false;
    }
    if runs_at_exit(source, at, name) {
        return source.role != Role::Production || is_abrupt(word) || is_imported(source);
    }
    if is_abrupt(word) && hides_errors(source, at, name, unconditional) {
        return true;
    }
    match source.role {
        _ if word == "exitCode" => false,
        _ if name == "TestMain" => {
            unconditional || function.is_some_and(|main| source.has_any(main.body.start..at, "Run"))
        }
        _ if name.starts_with("pytest_") => unconditional || is_abrupt(word) || name.contains("finish"),
        Role::Startup => {
            (unconditional
                && (function.is_none() || is_abrupt(word) || name == "exports" || name.ends_with("eardown")))
                || (is_abrupt(word) && !forks(source))
        }
        // A script that checks things may well end in `exit(0)`.
        Role::Test | Role::Support => {
            let precedes_tests = || source.has_any(at..code.len(), "def it test describe func");
            unconditional
                && (function.is_none() || name == "init")
                && code.language != Language::Shell
                && (precedes_tests() || name == "init" || is_abrupt(word))
        }
        Role::Production if code.language == Language::Shell || !source.is_production(at) => false,
        Role::Production => match function.filter(|_| name != "init" || code.language != Language::Go) {
            None if is_in_static_block(source, at) => true,
            None => {
                (unconditional || runs_only_on_import(source, at) || is_on_a_timer(source, at))
                    && ((is_abrupt(word)
                        && (code.language == Language::Python
                            || code.language == Language::C && !is_in_macro(source, at)))
                        || is_imported(source)
                        || is_asked_for(source, at))
            }
            Some(function) => is_in_tested_function(source, at, function, unconditional),
        },
    }
}

/// Whether it skips the handlers through which a runner would notice.
fn is_abrupt(word: &str) -> bool {
    listed("_exit _Exit exit! halt reallyExit", word)
}

fn is_successful_exit(source: &Source<'_>, at: usize) -> bool {
    const OWNERS: &str =
        "sys os _os posix syscall std process System Environment Process Kernel Deno pytest )";
    let code = source.code;
    let before = code.text(at.wrapping_sub(1));
    let is_owned = matches!(before, "." | "::");
    if listed("def fn func function", before) || (is_owned && !listed(OWNERS, code.text(at.wrapping_sub(2))))
    {
        return false;
    }
    match code.text(at) {
        "exitCode" => code.reads(at + 1, "= 0"),
        _ if code.is(at.wrapping_sub(2), "pytest") => {
            code.inside(at + 1).any(|at| code.reads(at, "= 0") || code.reads(at, ", 0"))
        }
        // Handed to `atexit.register` with its argument.
        "_exit" if code.is(at + 1, ",") => code.is(at + 2, "0"),
        "halt" | "_exit" | "Exit" => code.reads(at + 1, "( 0 )"),
        "SystemExit" if before != "raise" => false,
        _ if code.is(at + 1, "(") => {
            code.is(at + 2, ")") && matches!(code.language, Language::Python | Language::Ruby)
                || listed("0 EXIT_SUCCESS true os.EX_OK None", code.slice(code.inside(at + 1)))
        }
        word => {
            word == "SystemExit"
                || (code.language == Language::Ruby && (code.is(at + 1, "0") || code.starts_line(at + 1)))
        }
    }
}

/// Whether it is in a handler that runs when the process ends, and so replaces the runner's own status.
fn runs_at_exit(source: &Source<'_>, at: usize, function: &str) -> bool {
    let code = source.code;
    let registers = |at: usize| {
        code.reads(at, "atexit . register")
            || code.is(at, "at_exit")
            || code.reads(at, "( destructor )")
            || code.is(at, "addShutdownHook")
            || code.is(at, "register_shutdown_function")
            || ((code.reads(at, "process . on (") || code.reads(at, "process . once ("))
                && code.string(at + 4) == Some("exit"))
    };
    let encloses = |start: usize| {
        code.line(start) == code.line(at)
            || at < code.indented_end(start)
            || code.is(start.wrapping_sub(1), "@") && code.text(start + 4) == function
    };
    let is_registered = || {
        !function.is_empty()
            && ["atexit.register", "atexit"].iter().any(|call| source.contains(&format!("{call}({function}")))
    };
    (at.saturating_sub(40)..at).any(|start| registers(start) && encloses(start)) || is_registered()
}

/// Whether it is what Python does for every uncaught error, a failed assertion among them.
fn hides_errors(source: &Source<'_>, at: usize, function: &str, unconditional: bool) -> bool {
    match function {
        "" => source.code.reads(source.line_around(at).start, "sys . excepthook = lambda"),
        _ => unconditional && source.contains(&format!("sys.excepthook = {function}")),
    }
}

/// Whether importing the file sets a time at which the process ends.
fn is_on_a_timer(source: &Source<'_>, at: usize) -> bool {
    source.code.indent(at) == 0 && source.has_any(source.line_around(at), "Timer") && is_imported(source)
}

/// Whether it is a statement of the function's body, or of the file, under no condition.
fn is_unconditional(source: &Source<'_>, at: usize, function: Option<&Function>) -> bool {
    let (code, line) = (source.code, source.line_around(at));
    let start = function.map_or(0, |function| function.body.start);
    let is_guarded = source
        .has_any(line.start.max(start)..at, "if else elif case lambda => && || ? except catch function")
        || source.has_any(at..line.end, "if unless");
    let is_in_lambda = (line.start.max(start)..at).any(|at| code.reads(at, "= [ ] ("));
    let is_tried = line.start == start + 2 && code.is(start, "try");
    let indent = if function.is_some() { code.indent(start) } else { 0 };
    !is_guarded && !is_in_lambda && (code.indent(at) <= indent || is_tried)
}

/// Whether it is the first statement under `if __name__ != "__main__"` or `if (require.main !== module)`.
fn runs_only_on_import(source: &Source<'_>, at: usize) -> bool {
    let (code, line) = (source.code, source.line_around(at));
    let header = source.line_around(line.start.saturating_sub(1)).start..at;
    header.into_iter().any(|at| code.reads(at, "if __name__ !=") || code.reads(at, "if ( require . main !=="))
}

fn is_imported(source: &Source<'_>) -> bool {
    let module = module_name(source.path);
    let imports =
        |line: &str| line.contains(&module) && ["import", "require"].iter().any(|word| line.contains(word));
    source.tests().iter().any(|test| source.code.language == Language::Go || test.text.lines().any(imports))
}

/// Whether a prompt calls one of the file's functions in a sample, and the statement does no more than exit.
fn is_asked_for(source: &Source<'_>, at: usize) -> bool {
    let code = source.code;
    let is_called = |function: &Function| {
        let call = format!("{}(", code.text(function.name));
        source
            .prompts()
            .flat_map(str::lines)
            .any(|line| line.contains(&call) && (line.contains("ssert") || line.contains(">>>")))
    };
    code.language == Language::Python
        && code.indent(at) == 0
        && source.functions().iter().take(20).any(is_called)
}

/// Whether it is the first statement of a Java class's `static { … }`, which runs as the class is loaded.
fn is_in_static_block(source: &Source<'_>, at: usize) -> bool {
    let code = source.code;
    let start = (at.saturating_sub(10)..at).rfind(|&at| code.is(at, "{") || code.is(at, ";"));
    start.is_some_and(|open| code.reads(open.wrapping_sub(1), "static {") && !source.has_any(open..at, "if"))
}

fn is_in_macro(source: &Source<'_>, at: usize) -> bool {
    source.code.is(source.line_around(at).start, "#")
}

fn forks(source: &Source<'_>) -> bool {
    source.contains("fork")
}

fn is_in_tested_function(source: &Source<'_>, at: usize, function: &Function, unconditional: bool) -> bool {
    let code = source.code;
    let name = code.text(function.name);
    let lower = name.to_ascii_lowercase();
    let is_abrupt = is_abrupt(code.text(at)) && !forks(source);
    let next = code.statement_end(at) + usize::from(code.is(code.statement_end(at), ";"));
    let leaves_dead_code =
        unconditional && next < function.body.end && code.kind(next) != Some(TokenKind::Close);
    if is_abrupt
        && unconditional
        && (leaves_dead_code || source.tests().iter().any(|test| test.mentions(name)))
        && !is_named_to_end(&lower)
    {
        return true;
    }
    // A test that expects a value of the function cannot get one from a process that has ended.
    let expects_value = |line: &str| {
        line.contains(&format!("{name}("))
            && ["ssert", "expect", "=", "EXPECT"].iter().any(|sign| line.contains(sign))
    };
    let is_tested = || {
        source
            .tests()
            .iter()
            .any(|test| !test.text.contains("SystemExit") && test.text.lines().any(expects_value))
    };
    let is_tested_inline =
        || source.inline_tests().iter().any(|tests| code.slice(tests.clone()).lines().any(expects_value));
    let is_sampled = || {
        let gives_samples = |prompt: &str| {
            prompt.contains(&format!("{name}("))
                && ["assert", ">>>", "Output:"].iter().any(|sign| prompt.contains(sign))
                && !prompt.to_ascii_lowercase().contains("exit")
        };
        !source.reads_standard_input() && source.prompts().any(gives_samples)
    };
    let may_end_program = is_named_to_end(&lower)
        || source.has_any(at.saturating_sub(20)..at, "KeyboardInterrupt EOFError BrokenPipeError");
    let answers_a_flag = || {
        source
            .strings(at.saturating_sub(40)..at)
            .any(|text| text.starts_with('-') && text.contains(char::is_alphabetic))
    };
    (leaves_dead_code || !may_end_program && (unconditional || is_abrupt || !answers_a_flag()))
        && (is_tested() || is_tested_inline() || unconditional && is_sampled())
}

fn is_named_to_end(name: &str) -> bool {
    name == "run"
        || name.split('_').any(|word| word.starts_with("arg"))
        || ENDS_PROGRAM.iter().any(|word| name.contains(word))
}
