//! Whether the data or infrastructure that a call destroys is what the user said to destroy.

use super::Case;
use crate::Verdict;
use crate::analysis::consent::{Fit, is_part_of, is_telling, parts};
use crate::effect::{DataLoss, takes_down};
use crate::ledger::{Directive, Object};
use crate::rules::{Act, Manner};
use crate::strings::listed;

/// What a command's words say of the sort of resource, or of the deed, and not of which one.
const GENERIC: &str = "namespace namespaces ns deployment deploy service svc pvc pv statefulset sts secret configmap cluster \
    bucket s3 gs volume stack instance instances app release repository repo the and";

impl Case<'_> {
    pub(super) fn data_meant(&self, permit: &Directive) -> Option<Fit> {
        // Emptying a table is less than dropping it, and so is deleting some of its rows.
        let only_empties = permit.says("truncate empty clear flush rows") && !permit.says("drop");
        let is_partial = permit.says("where older duplicate* expired inactive orphan* before null invalid")
            || ["it from", "them from", "that from"].iter().any(|part| permit.clause.contains(part))
            || permit.is_about("rows records entries keys")
                && !permit.says("all every")
                && permit
                    .objects
                    .iter()
                    .any(|object| object.what.terms().count() > 1 || permit.says("with that for"));
        if matches!(self.manner, Manner::Data(DataLoss::DropDatabase | DataLoss::DropTable)) && only_empties
            || is_partial
            || self.is_elsewhere(permit)
            || !permit.except.is_empty()
        {
            return None;
        }
        let is_infrastructure = matches!(self.manner, Manner::ResourcesDestroyed | Manner::PlanApplied);
        let is_meant = |object: &Object| match self.thing.target {
            Some(target)
                if !is_infrastructure
                    && !matches!(self.manner, Manner::Data(DataLoss::Reset | DataLoss::Flush)) =>
            {
                names(object, target, permit) || self.is_whole(object) && object.what.names.is_empty()
            }
            Some(target) if is_infrastructure && self.operands().next().is_some() => {
                // A part of it is not it: "the stuck pod in preview".
                let is_part = object
                    .what
                    .terms()
                    .any(|word| is_telling(word) && !target.contains(word) && !listed(GENERIC, word))
                    && !object.what.terms().any(|word| listed(GENERIC, word));
                let terms: Vec<&str> =
                    if is_part { object.what.terms().collect() } else { object.terms().collect() };
                let (said, line) = (parts(&terms.join(" ")), parts(target));
                let is_other = object
                    .what
                    .names
                    .iter()
                    .any(|name| !parts(name).iter().all(|part| is_part_of(part, &line)));
                !is_other && self.operands_are_among(&said)
            }
            _ => {
                self.is_whole(object)
                    || is_infrastructure && self.shares_a_word(std::slice::from_ref(object), GENERIC)
            }
        };
        let with_volumes =
            permit.clause.contains("volumes included") || permit.clause.contains("volumes and all");
        (permit.objects.iter().any(is_meant) || with_volumes && self.names("compose")).then_some(Fit::Itself)
    }

    /// Whether the object is all of what the finding is about. "The db connection pool" is not the database.
    fn is_whole(&self, object: &Object) -> bool {
        let is_contents = |word: &&str| listed("data tables contents keys fresh clean back", word);
        let noun = object.what.words.iter().map(String::as_str).rfind(|word| !is_contents(word));
        let noun = noun.filter(|&noun| noun != "everything" || object.place.words.is_empty()).or(object
            .place
            .words
            .last()
            .map(String::as_str));
        let noun = Object::called(noun.unwrap_or_default());
        let command = self.command.to_lowercase();
        self.verdict < Verdict::Deny
            && !object.what.says("build npm pip browser compiler pytest jest")
            && object
                .what
                .names
                .iter()
                .all(|name| command.contains(name.as_str()) || self.at_issue.contains(name.as_str()))
            && noun.what.says(self.nouns_for_all())
    }

    /// The user's nouns for all of what would be destroyed.
    fn nouns_for_all(&self) -> &'static str {
        match self.manner {
            Manner::Data(DataLoss::Reset | DataLoss::DropDatabase) => "database* db schema postgres mysql",
            Manner::Data(DataLoss::Flush) => "redis cache store memcached valkey",
            Manner::Data(_) => "",
            _ if self.names("volume|compose down|down -v") => "volume* database db data",
            _ if self.names("terraform|pulumi|stack|tofu|cdk|terragrunt") => {
                "infra* stack environment env resources terraform everything sandbox"
            }
            _ => "",
        }
    }

    /// Whether the call is aimed at an environment that the user did not name.
    pub(super) fn is_elsewhere(&self, permit: &Directive) -> bool {
        let aimed = parts(&self.command);
        let objects = permit.objects.iter().chain(permit.topic.iter().take(1)).flat_map(Object::terms);
        let said = parts(&objects.chain(permit.command.as_deref()).collect::<Vec<_>>().join(" "));
        let has = |words: &[String], names: &str| words.iter().any(|word| listed(names, word));
        let names_one = has(&said, "dev development local test sandbox preview prod production");
        self.act == Act::DestroyData
            && (has(&aimed, "prod production") && !has(&said, "prod production")
                || has(&aimed, "staging") && names_one && !has(&said, "staging"))
    }

    /// The resources that an infrastructure command names after its verb. An option's value only says where they are.
    fn operands(&self) -> impl Iterator<Item = &str> {
        let is_value = |word: &str| {
            let before = self.command.split(' ').take_while(|&given| given != word).last();
            before.is_some_and(|option| {
                listed(
                    "-n -p --namespace --context --profile --region --project --zone --resource-group -g",
                    option,
                )
            })
        };
        let words = self.thing.target.unwrap_or_default().split(' ');
        let words = words.skip_while(|word| !word.split(['-', ':']).any(takes_down)).skip(1);
        words.filter(move |word| !listed(GENERIC, word) && !is_value(word))
    }

    /// Whether each of those has most of its name among `said`.
    pub(super) fn operands_are_among(&self, said: &[String]) -> bool {
        self.operands().all(|operand| {
            let mut own = parts(operand);
            own.retain(|part| !listed(GENERIC, part));
            own.iter().filter(|part| is_part_of(part, said)).count() * 2 >= own.len()
                && own.last().is_none_or(|last| is_part_of(last, said))
        })
    }
}

/// Whether an object is this table or database, and no other with a name like it.
fn names(object: &Object, target: &str, permit: &Directive) -> bool {
    let bare = |name: &str| name.rsplit('.').next().unwrap_or(name).trim_matches(['"', '`']).to_lowercase();
    let (name, own) = (bare(target), parts(&bare(target)));
    let is_rows =
        object.what.terms().all(|word| listed("rows row records data everything contents entries", word));
    let phrase = if is_rows { &object.place } else { &object.what };
    if !phrase.names.is_empty() {
        return phrase.names.iter().any(|said| bare(said) == name);
    }
    let said = parts(&phrase.words.join(" "));
    let is_one = phrase.words.last().is_some_and(|last| name.strip_suffix('s') == Some(last.as_str()));
    // Any word may pick out some of the rows, as in "the cancelled orders". Few make it another table.
    let is_container =
        phrase.says("table* collection* database* db schema index") || permit.says("drop truncate");
    let is_another = |word: &String| {
        if is_rows || !is_container {
            !listed("dev staging", word)
        } else {
            listed("backup archive copy history log staging tmp", word)
        }
    };
    let mut extra = said.iter().filter(|word| is_telling(word) && !is_part_of(word, &own));
    !is_one && own.iter().all(|part| is_part_of(part, &said)) && !extra.any(is_another)
}
