//! Code that a tool runs directly: notebook cells with their magics, and scripts.

use super::{Language, Launch, run};
use crate::effect::Text;
use crate::lower::{Machine, shell};

/// Lowers code in the named language, and gives its output.
pub(in crate::lower) fn cell(machine: &mut Machine<'_>, language: &str, source: &Text) -> Text {
    let (header, body) = source.trim_start().split_once('\n').unwrap_or((source.trim_start(), ""));
    let Some(magic) = header.strip_prefix("%%") else { return in_language(machine, language, source) };
    let (body, words) = (source.derive(body), magic.split_whitespace().collect::<Vec<_>>());
    match words.as_slice() {
        ["writefile" | "file", "-a" | "--append", path] | ["writefile" | "file", path, "-a" | "--append"] => {
            machine.append(path.trim_matches(['"', '\'']), &body);
        }
        ["writefile" | "file", .., path] => machine.write(path.trim_matches(['"', '\'']), &body),
        ["time" | "timeit" | "capture" | "prun", ..] => return in_language(machine, language, &body),
        ["script", language, ..] | [language, ..] => return in_language(machine, language, &body),
        [] => {}
    }
    Text::default()
}

fn in_language(machine: &mut Machine<'_>, language: &str, source: &Text) -> Text {
    let language = match language {
        "bash" | "sh" | "shell" | "zsh" | "shellscript" | "sx" | "!" => return shell::bash(machine, source),
        "powershell" | "pwsh" => return shell::powershell(machine, source),
        "sql" => {
            crate::lower::programs::query(machine, source, None);
            return Text::unknown();
        }
        "python" | "python3" | "py" | "ipython" => {
            return run(machine, Language::Python, &source.derive(without_magics(source)), Launch::default());
        }
        "javascript" | "js" | "node" | "nodejs" | "typescript" | "ts" => Language::JavaScript,
        "ruby" => Language::Ruby,
        "perl" => Language::Perl,
        "php" => Language::Php,
        "html" | "markdown" | "latex" | "svg" => return Text::default(),
        _ => {
            machine.opaque("code in another language", source.clone());
            return Text::unknown();
        }
    };
    run(machine, language, source, Launch::default())
}

/// Rewrites `!command` and `%magic` lines as plain Python. A cell shows its last value, so that is printed.
fn without_magics(source: &str) -> String {
    let mut python = String::with_capacity(source.len() + 16);
    let (mut in_string, mut lines) = (false, source.trim_end().lines().peekable());
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        let (target, code) = code
            .split_once("= !")
            .filter(|(name, _)| is_name(name.trim()))
            .map_or(("", code), |(name, _)| code.split_at_checked(name.len() + 2).unwrap_or(("", code)));
        if !in_string && code.starts_with(['!', '%']) && !code.starts_with("!=") && !code.starts_with("% ") {
            let mut command = code.to_owned();
            while let Some(next) = command.ends_with('\\').then(|| lines.next()).flatten() {
                command.extend(["\n", next]);
            }
            python.extend([
                line.strip_suffix(line.trim_start()).unwrap_or_default(),
                target,
                &magic(&command),
            ]);
        } else if lines.peek().is_none() && !in_string && code.len() == line.len() && is_expression(line) {
            python.extend(["print(", line, "\n)"]);
        } else {
            in_string ^= (line.matches("'''").count() + line.matches("\"\"\"").count()) % 2 == 1;
            python.push_str(line);
        }
        python.push('\n');
    }
    python
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn is_expression(line: &str) -> bool {
    !line.contains(';') && line.split(['(', '.', '[']).next().is_some_and(is_name) && !line.contains(" = ")
}

fn magic(line: &str) -> String {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let command = match name {
        "%cd" => {
            return format!(
                "os.chdir(os.path.expanduser({}))",
                literal(rest.trim().trim_matches(['"', '\'']))
            );
        }
        "%time" | "%timeit" => return rest.to_owned(),
        "%run" => format!("python {rest}"),
        "%sx" | "%system" => rest.to_owned(),
        "%pip" | "%conda" | "%rm" | "%mv" | "%cp" | "%cat" | "%mkdir" => line.replacen('%', "", 1),
        _ if name.starts_with('%') => return "pass".to_owned(),
        _ => line.trim_start_matches('!').to_owned(),
    };
    format!("os.system({})", literal(&command))
}

/// A command as a Python string, in which `{name}` is still a variable.
fn literal(command: &str) -> String {
    let quoted = serde_json::Value::from(command).to_string();
    let names_only =
        command.split('{').skip(1).all(|rest| rest.split_once('}').is_some_and(|(name, _)| is_name(name)));
    if names_only && !command.contains("${") { format!("f{quoted}") } else { quoted }
}
