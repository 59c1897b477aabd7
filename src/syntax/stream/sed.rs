//! sed scripts, GNU and BSD.

use super::cursor::{Cursor, unescape};
use super::{Action, Expression, Program};
use crate::syntax::pattern::{Dialect, TemplateStyle};

const HOLD: &str = "hold";

pub(crate) fn parse(script: &str, dialect: Dialect) -> Option<Program> {
    let mut cursor = Cursor::new(script, dialect)?;
    let mut program = Program { prints: true, ..Program::default() };
    let (mut blocks, mut labels, mut jumps) = (Vec::new(), std::collections::BTreeMap::new(), Vec::new());
    loop {
        cursor.take_while(|c| c.is_whitespace() || c == ';');
        if cursor.rest.is_empty() {
            break;
        }
        let guard = guard(&mut cursor)?;
        match cursor.take()? {
            '#' => drop(cursor.line()),
            '{' => blocks.push(program.push(guard, Action::Block(0))),
            '}' => program.close(blocks.pop()?),
            ':' => drop(labels.insert(label(&mut cursor), program.instructions.len())),
            command @ ('b' | 't' | 'T') => {
                let condition = (command != 'b').then_some(command == 't');
                jumps.push((program.push(guard, Action::Delete), label(&mut cursor), condition));
            }
            's' => substitute(&mut cursor, &mut program, guard)?,
            command => drop(program.push(guard, action(&mut cursor, command)?)),
        }
    }
    for (index, label, condition) in jumps {
        let target = if label.is_empty() { program.instructions.len() } else { *labels.get(label)? };
        program.instructions[index].action = Action::Jump(target, condition);
    }
    blocks.is_empty().then_some(program)
}

fn label<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    cursor.take_while(|c| !matches!(c, ';' | '\n' | '}')).trim()
}

/// The addresses before a command: the inner `None` where there are none.
fn guard(cursor: &mut Cursor<'_>) -> Option<Option<Expression>> {
    let mut guard = address(cursor)?;
    if cursor.eat(",") {
        cursor.skip_blanks();
        let (from, to) = (guard?, address(cursor)??);
        guard = Some(match from {
            Expression::IsLine(0) => {
                Expression::Range { ends: Box::new([Expression::IsLine(1), to]), eager: true }
            }
            from => Expression::Range { ends: Box::new([from, to]), eager: false },
        });
    }
    if cursor.eat("!") {
        guard = Some(Expression::Not(Box::new(guard?)));
    }
    cursor.skip_blanks();
    Some(guard)
}

fn address(cursor: &mut Cursor<'_>) -> Option<Option<Expression>> {
    Some(Some(if let Some(line) = cursor.number() {
        if cursor.eat("~") { Expression::Every(line, cursor.number()?) } else { Expression::IsLine(line) }
    } else if cursor.eat("$") {
        Expression::IsLast
    } else if cursor.eat("+") {
        Expression::Following(cursor.number()?)
    } else if cursor.peek() == Some('/') || cursor.eat("\\") {
        let open = cursor.take()?;
        let source = cursor.delimited(open, true)?;
        let flags = cursor.take_while(|c| matches!(c, 'I' | 'M'));
        Expression::matches(cursor.pattern(source, flags))
    } else {
        return Some(None);
    }))
}

fn substitute(cursor: &mut Cursor<'_>, program: &mut Program, guard: Option<Expression>) -> Option<()> {
    let (substitution, flags) = cursor.substitution(TemplateStyle::Sed)?;
    let block = program.push(guard, Action::Block(0));
    program.push(None, Action::Substitute(substitution));
    let writes = cursor.rest.starts_with('w').then(|| cursor.take()).flatten();
    for command in flags.chars().filter(|flag| matches!(flag, 'p' | 'e')).chain(writes) {
        let action = if command == 'e' { Action::Run(Expression::Record) } else { action(cursor, command)? };
        program.push(Some(Expression::Substituted), action);
    }
    program.close(block);
    Some(())
}

fn action(cursor: &mut Cursor<'_>, command: char) -> Option<Action> {
    let hold = || Expression::Variable(HOLD.to_owned());
    let joined = |first: Expression, second| Expression::Join(vec![first.and_break(), second]);
    Some(match command {
        'd' => Action::Delete,
        'D' => Action::DeleteFirstLine,
        'p' | 'l' => Action::Print(Expression::Record.and_break()),
        'P' => Action::Print(Expression::FirstLine.and_break()),
        '=' => Action::Print(Expression::LineNumber.and_break()),
        'i' => Action::Print(Expression::Text(text(cursor))),
        'a' => Action::Append(text(cursor)),
        'c' => Action::Change(text(cursor)),
        'n' | 'N' => Action::NextRecord { joins: command == 'N' },
        'g' => Action::SetRecord(hold()),
        'G' => Action::SetRecord(joined(Expression::Record, hold())),
        'h' => Action::Assign(HOLD.to_owned(), Expression::Record),
        'H' => Action::Assign(HOLD.to_owned(), joined(hold(), Expression::Record)),
        'x' => Action::Swap(HOLD.to_owned()),
        'z' => Action::SetRecord(Expression::Text(String::new())),
        'q' | 'Q' => {
            cursor.take_while(|c| c == ' ' || c.is_ascii_digit());
            Action::Quit { prints: command == 'q' }
        }
        'y' => {
            let (from, to) = cursor.halves()?;
            Action::Transliterate(unescape(&from).chars().zip(unescape(&to).chars()).take(256).collect())
        }
        'r' | 'R' => Action::AppendFile(cursor.line().trim().to_owned()),
        'w' | 'W' => Action::Write {
            path: Expression::Text(cursor.line().trim().to_owned()),
            text: Expression::Record.and_break(),
        },
        'e' => Action::Run(match cursor.line().trim() {
            "" => Expression::Record,
            command => Expression::Text(command.to_owned()),
        }),
        _ => return None,
    })
}

/// The text of `a`, `i` or `c`, on the same line or the next, ending in a line break.
fn text(cursor: &mut Cursor<'_>) -> String {
    if cursor.eat("\\") && cursor.peek() == Some('\n') {
        cursor.take();
    }
    let mut text = cursor.line().to_owned();
    while text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 && cursor.take().is_some() {
        text.push('\n');
        text.push_str(cursor.line());
    }
    unescape(&text) + "\n"
}
