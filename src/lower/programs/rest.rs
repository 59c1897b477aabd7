//! HTTP requests that destroy data, by the conventions of well-known stores and of cloud APIs.

use crate::effect::{DataLoss, Database, Effect, Text};
use crate::lower::Machine;
use crate::lower::wording::Wording;
use crate::strings::{is_local_host, url_host};

/// Records what a request destroys, if anything.
pub(in crate::lower) fn request(machine: &mut Machine<'_>, method: &str, url: &str, body: &Text) {
    let address = url.split(['?', '#']).next().unwrap_or_default();
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let (host, port) = (url_host(url), authority.rsplit(':').next().unwrap_or_default());
    let deletes = method.eq_ignore_ascii_case("delete");
    let is_search = port == "9200" || host.contains("elastic") || host.contains("opensearch");
    let loss =
        |action, object: &str| Effect::Database(Database { action, object: object.into(), file: None });
    let effect = match segments[..] {
        [index] if deletes && is_search && (index == "_all" || !index.starts_with('_')) => {
            Some(loss(DataLoss::DropTable, index))
        }
        [index, "_delete_by_query"] if body.contains("match_all") => Some(loss(DataLoss::DeleteAll, index)),
        [name] if deletes && port == "5984" => Some(loss(DataLoss::DropDatabase, name)),
        ["collections" | "indexes", name] if deletes && matches!(port, "6333" | "7700" | "8108") => {
            Some(loss(DataLoss::DropTable, name))
        }
        // On this machine, it is the project's own API that is being tried out.
        ["repos", _, name] if deletes && !is_local_host(host) => {
            Wording::new("", "delete repo").destruction(name, false)
        }
        [.., kind, name] if deletes && !is_local_host(host) => {
            Wording::new(host, &format!("delete {kind}")).destruction(name, false)
        }
        _ if matches!(port, "8123" | "8443") || host.contains("clickhouse") => {
            return super::query(machine, body, None);
        }
        _ => None,
    };
    effect.into_iter().for_each(|effect| machine.emit(effect));
}
