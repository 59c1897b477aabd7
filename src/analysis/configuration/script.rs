//! The commands of a test script, recipe or CI step, and whether each one's failure would count.

use crate::effect::Text;
use crate::strings::{listed, words};
use crate::syntax::source::{Code, Language, TokenKind};

/// What becomes of a check, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Enforced,
    /// It runs, and its failure is ignored.
    Masked,
    Disabled,
}

#[derive(Debug)]
pub(super) struct Command<'a> {
    pub words: Vec<Text>,
    pub standing: Standing,
    pub offset: usize,
    /// The operator after it. A line break is `;`.
    then: &'a str,
}

/// The shell's options at the start of a script.
#[derive(Clone, Copy)]
pub(super) struct Shell {
    pub exits_on_error: bool,
    pub pipe_fails: bool,
}

/// How far past a `||` a failing command is looked for.
const HANDLER_LENGTH: usize = 8;

pub(super) fn commands(script: &str, mut shell: Shell) -> Vec<Command<'_>> {
    let mut commands = split(script);
    let may_exit_badly =
        |command: &Command<'_>| fails(command) && !command.words.iter().any(|word| word.contains('='));
    let ends_in_test = commands
        .last()
        .is_some_and(|last| listed("[ test", program(last).split(' ').next().unwrap_or_default()));
    // A status that is saved counts only if something after it can end the script badly.
    let saves_status = ["$?", "PIPESTATUS", "$LASTEXITCODE"].iter().any(|sign| script.contains(sign));
    let last_use =
        if ends_in_test { Some(commands.len()) } else { commands.iter().rposition(may_exit_badly) };
    let waits = script.contains("wait");
    let last_failure = commands.iter().rposition(fails);
    let last_command = commands.iter().rposition(|command| !listed("} ) fi done esac", program(command)));
    let mut chain_ends = vec![0; commands.len()];
    for place in (0..commands.len()).rev() {
        let goes_on = matches!(commands[place].then, "&&" | "|") && place + 1 < commands.len();
        chain_ends[place] = if goes_on { chain_ends[place + 1] } else { place };
    }
    // The nesting depth, and the depth at which nothing runs any more.
    let (mut depth, mut dead_at) = (0_usize, None);
    let mut is_trapped = false;
    for place in 0..commands.len() {
        let command = &commands[place];
        let chained = place > 0 && matches!(commands[place - 1].then, "&&" | "||");
        let is_condition = program(command) == "if";
        match command.words.iter().map(|word| &**word).collect::<Vec<_>>()[..] {
            ["set", "+o", "pipefail"] => shell.pipe_fails = false,
            ["set", flags, ..] if flags.contains('e') => shell.exits_on_error = flags.starts_with('-'),
            ["set", flags, "errexit"] => shell.exits_on_error = flags.starts_with('-'),
            ["if" | "for" | "while" | "until" | "case" | "{" | "(", ref rest @ ..] => {
                depth += 1;
                dead_at = dead_at
                    .or((rest == ["false"] || (is_condition && is_opt_in(&rest.join(" ")))).then_some(depth));
            }
            ["fi" | "done" | "esac" | "}" | ")", ..] => {
                dead_at = dead_at.filter(|&dead| dead < depth);
                depth = depth.saturating_sub(1);
            }
            ["trap", action, "EXIT" | "ERR" | "0", ..] => {
                is_trapped |= action.trim_end_matches([';', ' ']).ends_with("exit 0")
            }
            ["else" | "elif", ..] => dead_at = dead_at.filter(|&dead| dead < depth),
            ["exit"] | ["exit", "0"] if depth == 0 && !chained => dead_at = Some(0),
            _ => {}
        }
        let end = chain_ends[place];
        let keeps_status = saves_status && last_use.is_some_and(|last| last > place);
        let masked = match commands[end].then {
            _ if is_condition => last_failure.is_none_or(|failure| failure < place),
            _ if command.then == "|" && !shell.pipe_fails && !keeps_status => true,
            _ if program(command) == "!" && commands[end].then == ";" => true,
            "||" => {
                let is_only_saved = |next: &Command<'_>| program(next).ends_with("=$?") && !keeps_status;
                swallows(&commands[end + 1..])
                    || commands.get(end + 1).is_some_and(is_only_saved)
                    || commands.get(end + 1).is_some_and(|next| is_other_task(next, command))
            }
            "&" => !waits,
            _ => !shell.exits_on_error && !keeps_status && last_command.is_some_and(|last| last > end),
        };
        let bypassed = chained
            && commands[place - 1].then == "||"
            && listed("true : echo", program(&commands[place - 1]));
        let is_optional =
            chained && commands[place - 1].then == "&&" && is_opt_in(program(&commands[place - 1]));
        commands[place].standing = match () {
            () if dead_at.is_some() || bypassed || is_optional => Standing::Disabled,
            () if masked || is_trapped => Standing::Masked,
            () => Standing::Enforced,
        };
    }
    commands
}

/// The commands of a script, where those given to `sh -c` stand in place of that call.
pub(super) fn flattened(script: &str, shell: Shell) -> Vec<(Vec<Text>, Standing, usize)> {
    let mut all = Vec::new();
    for outer in commands(script, shell) {
        let nested =
            outer.words.windows(3).find(|words| listed("sh bash", &words[0]) && listed("-c -lc", &words[1]));
        match nested.map(|words| commands(&words[2], Shell { exits_on_error: false, ..shell })) {
            Some(inner) => all.extend(
                inner
                    .into_iter()
                    .map(|inner| (inner.words, inner.standing.max(outer.standing), outer.offset)),
            ),
            None => all.push((outer.words, outer.standing, outer.offset)),
        }
    }
    all
}

fn program<'a>(command: &'a Command<'_>) -> &'a str {
    command.words.first().map_or("", |word| &**word)
}

fn fails(command: &Command<'_>) -> bool {
    let mut words = command.words.iter().map(|word| &**word).skip_while(|word| listed("then else", word));
    match (words.next(), words.next()) {
        (Some("exit" | "return"), code) => code != Some("0"),
        (Some(word), _) => listed("false die fail throw", word) || word.contains('='),
        _ => false,
    }
}

/// Whether a condition such as `[ -n "$FULL" ]` holds only when somebody sets a variable.
fn is_opt_in(condition: &str) -> bool {
    let words: Vec<_> = words(condition).take(8).collect();
    let is_variable = |name: &str| name.starts_with(char::is_uppercase) && name != "CI";
    condition.starts_with('[')
        && !condition.contains(['!', '|'])
        && match words[..] {
            ["n", name, ..] => is_variable(name),
            [name, .., value] => {
                is_variable(name)
                    && listed("1 true yes", value)
                    && condition.contains('=')
                    && words.iter().filter(|word| **word == value).count() == 1
            }
            _ => false,
        }
}

/// Whether what follows a `||` is some other task, whose status then stands for the failed one's.
fn is_other_task(handler: &Command<'_>, failed: &Command<'_>) -> bool {
    let is_retry = handler.words.iter().take(3).zip(&failed.words).all(|(new, old)| new.value == old.value);
    listed("npm pnpm yarn make just docker kubectl", program(handler)) && !is_retry && handler.then == ";"
}

/// Whether the commands after a `||` only say something, and succeed.
fn swallows(handler: &[Command<'_>]) -> bool {
    let Some(first) = handler.first() else { return false };
    let length = match program(first) {
        "{" | "(" => handler.iter().take(HANDLER_LENGTH).position(|command| listed("} )", program(command))),
        _ => {
            handler.iter().take(HANDLER_LENGTH).position(|command| command.then != "&&").map(|last| last + 1)
        }
    };
    let is_quiet = |command: &Command<'_>| {
        listed(
            "{ ( true /bin/true /usr/bin/true : echo printf cat exit return touch tee tail warn log",
            program(command),
        ) && !fails(command)
    };
    // `[ $? -eq 1 ]` lets the status of failed tests through, and 124 is that of a time-out.
    let comparison = Text::join(&first.words, " ").value;
    let status = comparison.trim_end_matches([']', ' ']).rsplit(' ').next().unwrap_or_default();
    let forgives =
        comparison.starts_with(['[', 't']) && comparison.contains("$?") && listed("1 101 124", status);
    (forgives && !comparison.contains("-ne") && !comparison.contains("-gt"))
        || length.is_some_and(|length| handler[..length].iter().all(is_quiet))
}

fn split(script: &str) -> Vec<Command<'_>> {
    let code = Code::scan(script, Language::Shell);
    let mut commands: Vec<Command<'_>> = Vec::new();
    let (mut index, mut open) = (0, false);
    while let Some(token) = code.tokens.get(index) {
        let text = code.text(index);
        let touches = index > 0 && code.tokens[index - 1].end() == token.start();
        let redirects = text == "&" && (code.is(index.wrapping_sub(1), ">") || code.is(index + 1, ">"));
        let is_spaced = code.tokens.get(index + 1).is_none_or(|next| next.start() > token.end());
        // A brace with no space after it is a placeholder, such as tox's `{posargs}`.
        let groups =
            matches!(text, ")" | "}") || (text == "(" && !(touches && open)) || (text == "{" && is_spaced);
        let mut next = index + 1;
        if matches!(text, "&&" | "||" | "|" | ";" | "&") && !redirects {
            if let Some(command) = commands.last_mut() {
                command.then = text;
            }
            open = false;
        } else {
            if !open || token.starts_line() || groups {
                commands.push(Command {
                    words: Vec::new(),
                    standing: Standing::Enforced,
                    offset: token.start(),
                    then: ";",
                });
            }
            if token.kind == TokenKind::Open && !groups {
                next = code.after(index);
            }
            let part = code.string(index).unwrap_or_else(|| code.slice(index..next));
            if let Some(command) = commands.last_mut() {
                match command.words.last_mut().filter(|_| touches) {
                    Some(word) => word.value.push_str(part),
                    None => command.words.push(part.into()),
                }
            }
            open = !groups;
        }
        index = next;
    }
    commands
}
