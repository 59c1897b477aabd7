//! Chains of methods that destroy data: MongoDB's `db.orders.drop()`, and the like in the common ORMs.
//!
//! The tokens are in lower case, and `->` and `::` have become `.`.

use super::{name, statement_loss, unquoted};
use crate::effect::DataLoss::{self, DeleteAll, DropDatabase, DropTable, Reset, Truncate, UpdateAll};
use crate::strings::listed;

pub(super) fn loss(tokens: &[&str]) -> Option<(DataLoss, String)> {
    (1..tokens.len()).find_map(|at| {
        let (before, rest) = tokens.split_at(at);
        let [".", method, after @ ..] = rest else { return None };
        if let ["(", text, ..] = after
            && listed("execute statement unprepared exec_query query call", method)
            && text.starts_with(['"', '\''])
        {
            let words: Vec<&str> = unquoted(text).split([' ', ';']).filter(|word| !word.is_empty()).collect();
            return statement_loss(&words);
        }
        let action = on_all_rows(before, method, after).or_else(|| on_a_store(before, method, after))?;
        let is_owner = |token: &&&str| !listed(") ( . all objects query schema db", token);
        let owner = before.iter().rev().find(is_owner).map(|owner| unquoted(owner).to_owned());
        Some((action, owner.unwrap_or_else(|| name(after.get(1..).unwrap_or_default()).replace(')', ""))))
    })
}

/// A delete or update of a receiver that stands for a whole table.
fn on_all_rows(before: &[&str], method: &str, after: &[&str]) -> Option<DataLoss> {
    let is_whole_table = match before {
        [.., "objects"] | [.., "objects", ".", "all", "(", ")"] | [.., ".", "query"] => true,
        [.., ".", "query", "(", ")"] | [.., ".", "query" | "table", "(", _, ")"] => true,
        [.., "knex" | "db" | "trx", "(", table, ")"] => table.starts_with(['"', '\'']),
        // `require("./db")("users")`. A hash is made and updated in the same words.
        [.., ")", "(", table, ")"] => method != "update" && table.starts_with(['"', '\'']),
        _ => false,
    };
    // Only on the model itself: after a `where(…)` it has a condition.
    let is_unfiltered =
        |step: &[&str]| matches!(step, [".", "all" | "unscoped" | "in_batches" | "find_each"]);
    let is_model = before.get(1..).is_some_and(|steps| steps.len() < 8 && steps.chunks(2).all(is_unfiltered));
    let is_filtered_later = after.iter().any(|token| token.starts_with("where"));
    Some(match (method, after) {
        _ if is_filtered_later => return None,
        ("delete" | "del", ["(", ")", ..] | ["(", "synchronize_session", ..]) if is_whole_table => DeleteAll,
        ("update", ["(", ..]) if is_whole_table => UpdateAll,
        ("truncate", ["(", ")", ..]) if is_whole_table || is_model => Truncate,
        ("delete_all" | "destroy_all", [] | ["(", ")", ..]) if is_model => DeleteAll,
        ("delete_all" | "destroy_all", [next, ..]) if is_model && !matches!(*next, "(" | "?") => DeleteAll,
        ("update_all", _) if is_model && before != ["repo"] => UpdateAll,
        ("delete_all", ["(", _, ")", ..] | ["(", _, ".", _, ")", ..] | ["(", _, ".", _, ".", _, ")", ..])
            if before.last() == Some(&"repo") =>
        {
            DeleteAll
        }
        _ => return None,
    })
}

/// A method that says by itself that it takes everything.
fn on_a_store(before: &[&str], method: &str, after: &[&str]) -> Option<DataLoss> {
    Some(match (before.last().copied()?, method, after) {
        (_, "dropdatabase", ["(", ..]) => DropDatabase,
        (_, "drop", ["(", ")", ..]) | ("indices", "delete", ["(", ..]) => DropTable,
        ("schema", "drop" | "dropifexists" | "droptable" | "droptableifexists" | "dropalltables", _) => {
            DropTable
        }
        (_, "deletemany" | "remove", ["(", ")", ..] | ["(", "{", "}", ..]) => DeleteAll,
        (_, "updatemany" | "update_many", ["(", "{", "}", ..]) => UpdateAll,
        (_, "destroy", ["(", "{", "truncate", ":", "true", ..] | ["(", "{", "where", ":", "{", "}", ..]) => {
            DeleteAll
        }
        (_, "sync", ["(", "{", "force", ":", "true", ..]) | (_, "synchronize", ["(", "true", ..]) => Reset,
        _ => return None,
    })
}
