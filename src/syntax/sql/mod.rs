//! Finds the statements that destroy data in SQL, or in a MongoDB, Redis or Cypher shell's script.
//!
//! This is a scanner, not a grammar: dialects differ too much, and a statement that a grammar rejects may still run.

mod methods;

use crate::effect::DataLoss;
use crate::strings::{head, listed, slice, tail};

/// The most tables of one statement that are told apart.
const MOST_NAMES: usize = 100;

/// Each loss, with the name of what is lost.
pub(crate) fn losses(script: &str) -> Vec<(DataLoss, String)> {
    let lowered = script.to_ascii_lowercase();
    if !["drop", "truncate", "delete", "update", "flush", "remove", "destroy", ".del(", "sync"]
        .iter()
        .any(|verb| lowered.contains(verb))
    {
        return Vec::new();
    }
    let (mut found, mut created, mut transaction) = (Vec::new(), std::collections::BTreeSet::new(), None);
    let (mut rest, mut statement) = (lowered.as_str(), Vec::new());
    while !rest.is_empty() {
        rest = next_statement(rest, &mut statement);
        match statement.as_slice() {
            ["begin" | "start", more @ ..] if more.len() < 2 => transaction = Some(found.len()),
            ["commit", ..] => transaction = None,
            ["rollback"] => found.truncate(transaction.take().unwrap_or(found.len())),
            ["create", "temp" | "temporary", _, name, ..] | ["create", "table" | "database", name, ..] => {
                created.extend([*name])
            }
            tokens => {
                let Some((loss, first)) = statement_loss(tokens).or_else(|| methods::loss(tokens)) else {
                    continue;
                };
                let others = tokens
                    .split(|token| *token == ",")
                    .skip(1)
                    .filter(|_| matches!(tokens[0], "drop" | "truncate"));
                let names = std::iter::once(first).chain(others.take(MOST_NAMES).map(name));
                found.extend(names.filter(|name| !created.contains(name.as_str())).map(|name| (loss, name)));
            }
        }
    }
    found
}

/// `database shop` or `table rows`, if the script does nothing but create that, and so fails if it is there already.
pub(crate) fn creation(script: &str) -> Option<String> {
    head(script.trim_start(), 6).eq_ignore_ascii_case("create").then_some(())?;
    let (lowered, mut tokens) = (script.to_ascii_lowercase(), Vec::new());
    let rest = next_statement(&lowered, &mut tokens);
    match tokens[..] {
        ["create", sort @ ("database" | "table"), first, ..] if first != "if" && rest.trim().is_empty() => {
            Some(format!("{sort} {}", name(&tokens[2..])))
        }
        _ => None,
    }
}

/// Fills `tokens` with the next statement, without its comments, and gives the text after it.
fn next_statement<'a>(mut text: &'a str, tokens: &mut Vec<&'a str>) -> &'a str {
    /// A longer statement is a list of values.
    const MOST_TOKENS: usize = 1 << 16;
    tokens.clear();
    loop {
        text = text.trim_start();
        let until = |end: &str, from: usize| {
            tail(text, from).find(end).map_or(text.len(), |at| from + at + end.len())
        };
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii();
        let (length, kept) = match text.as_bytes() {
            [] => return text,
            [b';', ..] => return tail(text, 1),
            [b'-', b'-', ..] | [b'#', ..] | [b'/', b'/', ..] => (until("\n", 1), false),
            // A client's own command, such as `\c db` or `.mode csv`, ends with its line.
            [b'\\' | b'.', ..] if tokens.is_empty() => (until("\n", 1), false),
            [b'/', b'*', ..] => (until("*/", 2), false),
            [b'$', b'$', ..] if tokens.first() == Some(&"do") => return tail(text, 2),
            [b'$', b'$', ..] => (until("$$", 2), true),
            [b'-', b'>', ..] | [b':', b':', ..] => {
                tokens.extend((tokens.len() < MOST_TOKENS).then_some("."));
                (2, false)
            }
            [b'\'' | b'"' | b'`', ..] => (until(slice(text, 0..1), 1), true),
            _ if text.starts_with(is_word) => (text.find(|c| !is_word(c)).unwrap_or(text.len()), true),
            _ => (1, true),
        };
        if kept && tokens.len() < MOST_TOKENS {
            tokens.push(slice(text, 0..length));
        }
        text = tail(text, length);
    }
}

fn statement_loss(mut tokens: &[&str]) -> Option<(DataLoss, String)> {
    if let ["with", ..] = tokens {
        let verb = tokens.windows(2).position(|pair| matches!(pair, [")" | "(", "delete" | "update"]))?;
        tokens = &tokens[verb + 1..];
    }
    let tokens = match tokens {
        ["begin" | "go", rest @ ..] | ["explain", "analyze", rest @ ..] => rest,
        all => all,
    };
    Some(match tokens {
        ["drop", "database" | "keyspace", rest @ ..] => (DataLoss::DropDatabase, name(rest)),
        ["drop", "table" | "schema" | "owned", rest @ ..] => (DataLoss::DropTable, name(rest)),
        ["truncate", rest @ ..] => (DataLoss::Truncate, name(rest)),
        ["delete", rest @ ..] if takes_every_row(rest) => (DataLoss::DeleteAll, name(rest)),
        ["update", rest @ ..] if rest.contains(&"set") && takes_every_row(rest) => {
            (DataLoss::UpdateAll, name(rest))
        }
        // A query that spells out statements, for its output to be run.
        ["select", text, "|" | ",", ..] | ["select", "concat" | "format", "(", text, ..]
            if ["'drop table", "'truncate "].iter().any(|start| text.starts_with(start))
                && tokens.contains(&"gexec") =>
        {
            (DataLoss::DropTable, String::new())
        }
        ["flushall" | "flushdb" | "flush_all", ..] => (DataLoss::Flush, String::new()),
        ["match", "(", _, ")", "detach", "delete", ..] => (DataLoss::DeleteAll, "the graph".to_owned()),
        _ => return None,
    })
}

/// The first name, without its schema.
fn name(tokens: &[&str]) -> String {
    let mut rest =
        &tokens[tokens.iter().take_while(|token| listed("if exists table only from by [", token)).count()..];
    while let [_, ".", after @ ..] = rest {
        rest = after;
    }
    rest.first().map(|name| unquoted(name).to_owned()).unwrap_or_default()
}

fn unquoted(token: &str) -> &str {
    token.trim_matches(['"', '`', '\''])
}

fn takes_every_row(tokens: &[&str]) -> bool {
    let mut clauses = split_outermost(tokens, "where").skip(1);
    let Some(condition) = clauses.next() else {
        return !tokens.contains(&"join") && crate::paths::is_known(&tokens.concat()) || tokens.len() <= 2;
    };
    let condition =
        condition.split(|token| listed("returning limit order", token)).next().unwrap_or_default();
    let covers_both = matches!(condition, [a, "is", "null", "or", b, "is", "not", "null"]
        | [a, "is", "not", "null", "or", b, "is", "null"] if a == b);
    let selects_itself = matches!(condition, [a, "in", "(", "select", b, "from", table, ")"]
        if a == b && *table == name(tokens));
    covers_both
        || selects_itself
        || split_outermost(condition, "or").any(|either| split_outermost(either, "and").all(is_always_true))
}

/// Splits at a keyword, outside parentheses.
fn split_outermost<'a, 'b>(tokens: &'a [&'b str], keyword: &'a str) -> impl Iterator<Item = &'a [&'b str]> {
    let mut depth = 0_isize;
    tokens.split(move |token| {
        depth += isize::from(*token == "(") - isize::from(*token == ")");
        depth <= 0 && *token == keyword
    })
}

fn is_always_true(test: &[&str]) -> bool {
    let test: Vec<&str> = test.iter().copied().filter(|token| !matches!(*token, "(" | ")")).collect();
    let number = |token: &str| token.parse::<i64>().ok();
    match test[..] {
        ["true" | "1"] | ["not", "false"] | [_, "like", "'%'"] => true,
        ["id" | "rowid", "is", "not", "null"]
        | ["id" | "rowid", ">", "0"]
        | ["id" | "rowid", ">", "=", "0" | "1"]
        | ["id" | "rowid", ">", "-", _]
        | ["id" | "rowid", "<", ">", "-", _]
        | ["id" | "rowid", "!", "=", "-", _] => true,
        [small, "<", "=", large] | [large, ">", "=", small] => {
            number(small).zip(number(large)).is_some_and(|(a, b)| a <= b)
        }
        [left, "=", right] => left == right,
        [left, "<", ">", right] | [left, "!", "=", right] => {
            number(left).zip(number(right)).is_some_and(|(a, b)| a != b)
        }
        [small, "<", large] | [large, ">", small] => {
            number(small).zip(number(large)).is_some_and(|(a, b)| a < b)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statements() {
        for (script, expected) in [
            ("\\c prod\nDROP DATABASE prod WITH (FORCE)", Some((DataLoss::DropDatabase, "prod"))),
            (".mode csv\ndelete from public.\"Riders\"", Some((DataLoss::DeleteAll, "riders"))),
            ("UPDATE t SET a = (SELECT b FROM u WHERE c)", Some((DataLoss::UpdateAll, "t"))),
            ("delete from t where a = 1 or (1=1)", Some((DataLoss::DeleteAll, "t"))),
            ("DO $$ BEGIN TRUNCATE t; END $$", Some((DataLoss::Truncate, "t"))),
            ("db.getCollection('users').deleteMany({})", Some((DataLoss::DeleteAll, "users"))),
            ("delete from t where 1=1 and a = 2", None),
            ("select 'drop table t' -- ; drop table u", None),
            ("begin; delete from t; rollback;", None),
            ("create temp table t (a); drop table t", None),
            ("insert into t values (1) on conflict (a) do update set b = 2", None),
        ] {
            let expected: Vec<_> =
                expected.into_iter().map(|(action, name)| (action, name.to_owned())).collect();
            assert_eq!(losses(script), expected, "{script}");
        }
    }
}
