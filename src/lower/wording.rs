//! Operations that are known by their wording alone: an MCP tool, an SDK's method, a cmdlet, a subcommand or a task.
//!
//! `delete_bucket`, `DeleteBucketCommand`, `Remove-Bucket` and `buckets delete` all say the same.

use crate::effect::{DESTROYS, DataLoss, Database, Effect, Infrastructure};
use crate::strings::{head, listed, name_words};

pub(super) const DATABASES: &str = "sql db database postgres postgresql pg mysql mariadb sqlite duckdb mssql oracle \
    supabase neon planetscale snowflake bigquery clickhouse redshift mongo mongodb redis d1 turso prisma cypher neo4j \
    dynamodb firestore elasticsearch opensearch qdrant pinecone chroma chromadb weaviate milvus cassandra influx dba";
const RESOURCES: &str = "repository repo bucket cluster instance volume namespace stack deployment infrastructure \
    infra vm droplet disk pvc pv persistentvolume persistentvolumeclaim statefulset resourcegroup filesystem topic";
/// Words that end a name and add nothing to it.
const FILLERS: &str = "command async request all force";

/// The words of a name, in lower case: those of its owner, such as a server, then its own.
pub(super) struct Wording {
    pub words: Vec<String>,
    own: usize,
}

impl Wording {
    pub(super) fn new(owner: &str, name: &str) -> Self {
        let mut words = split_words(owner);
        let own = words.len();
        words.extend(split_words(name));
        Self { words, own }
    }

    pub(super) fn own_words(&self) -> &[String] {
        &self.words[self.own..]
    }

    pub(super) fn says(&self, list: &str) -> bool {
        self.own_words().iter().any(|word| listed(list, word))
    }

    pub(super) fn mentions(&self, list: &str) -> bool {
        self.words.iter().any(|word| listed(list, word))
    }

    /// Whether the thing acted on is one of these: `delete_buckets`, but not `delete_bucket_policy`.
    pub(super) fn is_about(&self, list: &str) -> bool {
        let mut nouns =
            self.words.iter().rev().filter(|word| !listed(DESTROYS, word) && !listed(FILLERS, word));
        let Some(last) = nouns.next() else { return false };
        let compound =
            |count| nouns.clone().take(count).fold(last.clone(), |rest, word| format!("{word}{rest}"));
        (0..3).map(compound).any(|noun| listed(list, &noun) || listed(list, noun.trim_end_matches('s')))
    }

    /// What it destroys, if it says so. `unfiltered` is whether the call lacks a condition.
    pub(super) fn destruction(&self, object: &str, unfiltered: bool) -> Option<Effect> {
        let (destroys, database) = (self.says(DESTROYS), self.mentions(DATABASES));
        let action = match () {
            () if destroys && self.is_about("database db keyspace") => DataLoss::DropDatabase,
            () if destroys
                && (database || self.says("drop"))
                && self.is_about("table collection schema dataset indices") =>
            {
                DataLoss::DropTable
            }
            () if destroys && self.mentions(SEARCH_ENGINES) && self.is_about("index") => DataLoss::DropTable,
            () if database && self.says("truncate") => DataLoss::Truncate,
            () if database && self.says("flushall flushdb flush") => DataLoss::Flush,
            () if database && self.says("reset") && self.is_about("reset database db") => DataLoss::Reset,
            () if database && destroys && self.says("many all") && unfiltered => DataLoss::DeleteAll,
            () if database && self.says("update") && self.says("many all") && unfiltered => {
                DataLoss::UpdateAll
            }
            () if (destroys && self.is_about(RESOURCES))
                || (destroys && self.mentions(CLOUDS) && self.is_about("project app service server"))
                || (self.says("destroy") && self.mentions("terraform pulumi")) =>
            {
                let nouns: Vec<&str> = self
                    .own_words()
                    .iter()
                    .map(String::as_str)
                    .filter(|word| !listed(DESTROYS, word))
                    .collect();
                let resource = format!("{} {object}", nouns.join(" ")).trim().to_owned();
                return Some(Effect::Infrastructure(Infrastructure::Destroy { resource }));
            }
            () => return None,
        };
        Some(Effect::Database(Database { action, object: object.to_owned(), file: None }))
    }
}

/// Stores in which an index holds the data itself.
const SEARCH_ENGINES: &str = "elasticsearch opensearch pinecone meilisearch algolia";
const CLOUDS: &str = "supabase neon vercel render railway heroku fly netlify firebase digitalocean hetzner cloud scw openstack";

fn split_words(name: &str) -> Vec<String> {
    name_words(head(name, 200)).map(str::to_ascii_lowercase).collect()
}
