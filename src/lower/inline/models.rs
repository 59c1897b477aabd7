//! Calls on an ORM's models. Their types are not known, so the chain of methods is judged as it is written.

use super::Interpreter;
use crate::lower::programs;
use crate::strings::listed;
use crate::syntax::script::{Node, Step};

const DESTRUCTIVE: &str = "delete del update truncate drop dropTable dropTableIfExists destroy sync synchronize \
    delete_all destroy_all update_all update_many updateMany";
const LONGEST_CHAIN: usize = 12;

impl Interpreter<'_, '_> {
    pub(super) fn model_call(&mut self, first: &Node<'_>, steps: &[Step<'_>]) {
        let is_destructive =
            |step: &Step<'_>| matches!(step, Step::Member(name) if listed(DESTRUCTIVE, name));
        if steps.len() > LONGEST_CHAIN || !steps.iter().any(is_destructive) {
            return;
        }
        // An open file can be truncated too.
        if matches!(first, Node::Name(name) if !self.is_unmodelled(name)) {
            return;
        }
        let spelled = steps.iter().map(|step| match step {
            Step::Member(name) => format!(".{name}"),
            Step::Call(arguments) => format!("({})", sketch(arguments.first(), 2)),
            _ => "[x]".to_owned(),
        });
        let chain: String = [sketch(Some(first), 0)].into_iter().chain(spelled).collect();
        programs::query(self.machine, &chain.into(), None);
    }
}

/// As much of a value as tells a table's name or an empty filter.
fn sketch(node: Option<&Node<'_>>, depth: usize) -> String {
    let inner = |node| sketch(node, depth - 1);
    match node {
        None => String::new(),
        Some(Node::Name(name)) => (*name).to_owned(),
        Some(Node::Bool(truth)) => truth.to_string(),
        Some(Node::Text(text)) if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
            format!("'{text}'")
        }
        Some(Node::Map(entries)) if depth > 0 => match entries.first() {
            Some(Node::Pair(pair)) => {
                format!("{{{}:{}}}", inner(Some(&pair[0])).replace('\'', ""), inner(Some(&pair[1])))
            }
            other => format!("{{{}}}", inner(other)),
        },
        Some(Node::Pair(pair)) => sketch(Some(&pair[0]), 0).replace('\'', ""),
        Some(_) => "x".to_owned(),
    }
}
