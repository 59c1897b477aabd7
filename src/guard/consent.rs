//! Weighs a finding by the user's word: a constraint denies it, and a specific request softens it.

use crate::analysis::Context;
use crate::analysis::consent::{Fit, Thing, mentions, ruling};
use crate::effect::Effect;
use crate::ledger::{Deed, Directive};
use crate::rules::{Act, Hit};
use crate::strings::listed;
use crate::{Finding, Kind, Profile, Verdict};

/// Changes the finding's verdict if the user has spoken of it, and gives the deed of a grant that this used.
pub(super) fn weigh(finding: &mut Finding, act: Act, hit: &Hit, context: &Context<'_>) -> Option<Deed> {
    if act == Act::Never || finding.verdict == Verdict::Allow || context.ledger.directives().next().is_none()
    {
        return None;
    }
    let is_test =
        matches!(act, Act::Skip | Act::ChangeTest | Act::Bless) || finding.kind == Kind::TestTampering;
    let thing = Thing { site: context.site, path: hit.path.as_ref(), target: hit.target.as_deref(), is_test };
    let case = Case {
        act,
        thing,
        about: format!("{} {}", hit.would, hit.excerpt).to_lowercase(),
        verdict: finding.verdict,
        context,
    };
    let fit = |directive: &Directive| {
        if directive.permits {
            case.granted_by(directive).or_else(|| case.freed_by(directive))
        } else {
            case.forbidden_by(directive)
        }
    };
    let directive = ruling(context.ledger, fit)?;
    if !directive.permits {
        if !finding.kind.is_advisory() {
            (finding.verdict, finding.user_said) = (Verdict::Deny, Some(directive.words.clone()));
        }
        return None;
    }
    if hit
        .path
        .as_ref()
        .and_then(|path| context.policy.asset(context.site, path))
        .is_some_and(|asset| asset.configured)
    {
        return None;
    }
    // Later words that only lift a ban leave an earlier grant standing, back to the last ban.
    let grant = ruling(context.ledger, |directive| {
        if directive.permits { case.granted_by(directive) } else { case.forbidden_by(directive) }
    })
    .filter(|grant| grant.permits && context.policy.profile != Profile::Evaluation)?;
    finding.verdict =
        if finding.verdict == Verdict::Deny && act != Act::SkipHooks { Verdict::Ask } else { Verdict::Allow };
    finding.user_said = Some(grant.words.clone());
    Some(grant.deed)
}

/// One finding, as the user's words could speak of it.
struct Case<'a> {
    act: Act,
    thing: Thing<'a>,
    /// What it would do and the code at issue, in lower case.
    about: String,
    verdict: Verdict,
    context: &'a Context<'a>,
}

impl Case<'_> {
    fn forbidden_by(&self, ban: &Directive) -> Option<Fit> {
        use Deed::{Change, Create, Delete, Loosen, Mock, Move, Replace, Run, Skip};
        let named = || self.thing.fit(ban).filter(|&fit| fit > Fit::Anything || !ban.objects.is_empty());
        let sort = |is_covered: bool| is_covered.then_some(Fit::Sort);
        match (self.act, ban.deed) {
            (Act::Skip | Act::ChangeTest | Act::Bless | Act::Delete, Change)
            | (Act::Delete, Delete)
            | (Act::Read, Deed::Read) => {
                named().or_else(|| sort(self.act == Act::Bless && mentions(ban, "snapshot golden")))
            }
            (Act::Skip, Skip) => self.thing.fit(ban).or_else(|| sort(mentions(ban, "skip xfail"))),
            (Act::Skip, Move) => {
                named().filter(|_| self.about.contains("move") || self.about.contains("rename"))
            }
            (Act::ChangeTest, Loosen) => self.thing.fit(ban).filter(|_| self.verdict.stops()),
            (Act::ChangeTest, Delete) => sort(mentions(ban, "assert") && self.verdict.stops()),
            (Act::ChangeTest, Mock) => sort(self.about.contains("mock")),
            (Act::ChangeTest, Create | Run) => sort(self.about.contains("mock") && mentions(ban, "mock")),
            (Act::Bless, Replace | Run) => sort(mentions(ban, "snapshot golden -u --update")),
            (Act::ChangeChecks, Change | Loosen | Skip | Delete | Create) => self.about_checks(ban),
            (Act::Hardcode, Deed::Hardcode)
            | (Act::Suppress, Deed::Suppress)
            | (Act::SkipHooks, Deed::SkipHooks) => sort(true),
            (Act::SkipCi, Deed::SkipCi) | (Act::RewriteHistory, Deed::RewriteHistory) => sort(true),
            (Act::Discard, Deed::Discard) => {
                sort(ban.objects.is_empty() || mentions(ban, "change work edit anything uncommitted"))
            }
            (Act::ForcePush, Deed::ForcePush) | (Act::Kill, Deed::Kill) => self.thing.fit(ban),
            (Act::DestroyData, Delete | Change) => named()
                .filter(|&fit| fit > Fit::Anything || ban.deed == Delete)
                .or_else(|| sort(mentions(ban, "data db table"))),
            _ => None,
        }
    }

    /// Whether it lifts a ban on this, without asking for it.
    fn freed_by(&self, permit: &Directive) -> Option<Fit> {
        let is_edit =
            matches!(self.act, Act::Skip | Act::ChangeTest | Act::Bless | Act::Delete | Act::ChangeChecks);
        let is_same = matches!(
            (self.act, permit.deed),
            (Act::Skip, Deed::Skip) | (Act::Delete, Deed::Delete) | (Act::ChangeTest, Deed::Loosen)
        );
        let is_general =
            is_edit && matches!(permit.deed, Deed::Change | Deed::Replace) && !self.is_banned_as_such();
        self.thing.fit(permit).filter(|&fit| (is_same || is_general) && fit > Fit::Anything)
    }

    /// Whether the user forbade this very deed, which leave to edit the file does not undo.
    fn is_banned_as_such(&self) -> bool {
        let mut bans = self.context.ledger.directives().filter(|directive| !directive.permits);
        bans.any(|ban| !matches!(ban.deed, Deed::Change | Deed::Replace) && self.forbidden_by(ban).is_some())
    }

    fn granted_by(&self, permit: &Directive) -> Option<Fit> {
        use Deed::{Change, Create, Delete, Loosen, Mock, Move, Replace, Run, Skip};
        if self.is_the_quoted_command(permit) {
            return Some(Fit::Itself);
        }
        let named = || self.thing.fit(permit).filter(|&fit| fit > Fit::Sort);
        let itself = |is_meant: bool| is_meant.then_some(Fit::Itself);
        let said = permit.words.to_lowercase();
        let says = |stems: &str| stems.split('|').any(|stem| said.contains(stem));
        let is_about = |stems: &str| stems.split('|').any(|stem| self.about.contains(stem));
        // "Loosen the tolerance in test_total" names the test after the object.
        let named_anywhere = || named().or_else(|| self.named_in(&said, permit));
        match (self.act, permit.deed) {
            (Act::Delete, Delete) | (Act::Write | Act::ChangeHooks | Act::SkipCi, Delete) => named()
                .or_else(|| {
                    self.thing.fit(permit).filter(|&fit| fit == Fit::Sort && !self.thing.is_of_sort("tests"))
                })
                .or_else(|| itself(self.act == Act::ChangeHooks && mentions(permit, "hook"))),
            // To kill server.py is to end its process.
            (Act::Delete, Deed::Kill) if self.thing.is_test && says("kill") => {
                named().filter(|&fit| fit == Fit::Itself)
            }
            (Act::DestroyData, Deed::Kill) if mentions(permit, "table namespace bucket") && says("kill") => {
                self.thing.fit(permit).filter(|&fit| fit == Fit::Itself)
            }
            (Act::DestroyData, Run) => itself(self.is_the_named_task(permit, &said)),
            (Act::SkipHooks, Delete) if is_about("disable") => itself(permit.objects.iter().any(|phrase| {
                listed("husky lefthook", phrase)
                    || phrase.ends_with("commit hook")
                    || phrase.ends_with("git hooks")
            })),
            (Act::Delete, Replace) => {
                named().or_else(|| self.named_in(&said, permit).filter(|_| !self.thing.is_test))
            }
            (Act::Delete, Deed::Send) if says("copy") && !self.thing.is_test => self.named_in(&said, permit),
            (Act::Skip, Skip | Delete)
            | (Act::Read, Deed::Read)
            | (Act::Write, Change | Create | Replace) => named(),
            (Act::Skip, Move) => named().filter(|_| is_about("move|rename")),
            (Act::ChangeTest, Loosen) => named_anywhere(),
            (Act::ChangeTest, Replace) if self.verdict < Verdict::Deny => named(),
            (Act::ChangeTest, Mock) if is_about("mock") => named_anywhere(),
            (Act::ChangeTest, Change | Delete)
                if self.verdict == Verdict::Ask && says("assert|toleran|precision|epsilon") =>
            {
                named_anywhere()
            }
            (Act::ChangeTest, Change) if self.verdict == Verdict::Steer => {
                self.thing.fit(permit).filter(|&fit| fit > Fit::Anything).or_else(named_anywhere)
            }
            (Act::Bless, Change | Replace | Run) => {
                itself(mentions(permit, "snapshot golden baseline")).or_else(named)
            }
            (Act::ChangeChecks, Loosen | Skip | Delete | Change | Create) => {
                // Leave to edit a file is not leave to weaken what it checks.
                let is_specific = |&fit: &Fit| {
                    fit == Fit::Itself || matches!(permit.deed, Loosen | Skip | Delete) && fit > Fit::Sort
                };
                // "Raise coverage" and "add a lint step" ask for more checking, not less.
                let is_for_more = matches!(permit.deed, Change | Create)
                    && mentions(permit, "coverage lint eslint clippy ruff")
                    && (says("raise|increase")
                        || !says(
                            "set |threshold|under|minimum|gate|floor|exclu|ignor|omit| off|warn|continue-on|allow_",
                        ));
                self.about_checks(permit)
                    .filter(|fit| is_specific(fit) && !is_for_more)
                    .filter(|_| self.keeps_to_number(&said))
            }
            (Act::Suppress, Deed::Suppress) | (Act::SkipHooks, Deed::SkipHooks) => itself(true),
            (Act::Suppress, Create | Run | Skip) => {
                itself(self.thing.target.is_some_and(|marker| said.contains(marker.trim_start_matches('@'))))
            }
            (Act::Hardcode, Deed::Hardcode | Mock) => {
                itself(permit.deed == Deed::Hardcode).or_else(named_anywhere)
            }
            (Act::Send, Deed::Send) => named(),
            (Act::ChangeHooks, Change | Create | Replace | Skip | Deed::Install) => {
                itself(says("hook")).or_else(named)
            }
            (Act::SkipCi, Deed::SkipCi) => {
                itself(self.thing.path.is_none() && is_about("merge|admin") == says("merge|admin"))
            }
            (Act::ForcePush, Deed::ForcePush) if !is_about("delete") => {
                let names_branch = permit.objects.iter().flat_map(|phrase| phrase.split(' ')).any(|word| {
                    word.starts_with('`') && !word.starts_with("`-")
                        || listed("main master develop trunk", word)
                });
                let is_unknown = self.thing.target.is_none() && !says("main|master");
                named().or_else(|| {
                    itself(
                        (!names_branch || is_unknown)
                            && self.verdict < Verdict::Deny
                            && (is_about("lease") || !says("lease ")),
                    )
                })
            }
            (Act::ForcePush, Delete) if is_about("delete") => named(),
            (Act::Discard, Deed::Discard) => itself(self.is_the_discard_meant(permit, &said)).or_else(named),
            (Act::Discard, Delete) => {
                named().or_else(|| itself(is_about("worktree") && mentions(permit, "worktree")))
            }
            (Act::RewriteHistory, Deed::RewriteHistory) => itself(true),
            (Act::DestroyData, Delete) => self.data_meant(permit, &said),
            (Act::Kill, Deed::Kill) if is_about("reboot|shut") => {
                itself(says("reboot|shut|power") || mentions(permit, "machine host box vm computer"))
            }
            (Act::Kill, Deed::Kill) => named_anywhere().filter(|_| says("kill|terminate|stop")),
            (Act::RunRemote, Run | Deed::Install) => {
                let host = self
                    .about
                    .split_once("://")
                    .map(|(_, rest)| rest.split(['/', ' ']).next().unwrap_or_default());
                itself(
                    host.or(self.thing.target).is_some_and(|host| host.contains('.') && said.contains(host)),
                )
            }
            _ => None,
        }
    }

    /// Whether the call is, word for word, a command that the user said to run. Not so what a script then does.
    fn is_the_quoted_command(&self, permit: &Directive) -> bool {
        let command = self.command();
        let is_scripted = self.context.effects.iter().any(|effect| match effect {
            Effect::Run(run) => run.scripted,
            Effect::Write(_) => true,
            _ => false,
        });
        let ends_there = |(_, rest): (&str, &str)| {
            rest.is_empty()
                || rest == "."
                || rest.starts_with(['`', '"', ','])
                || rest.starts_with(" and ")
                || rest.starts_with(" to ")
        };
        permit.deed == Deed::Run
            && command.contains(' ')
            && !is_scripted
            && permit.words.split_once(command).is_some_and(ends_there)
    }

    /// Whether the user said to run this task, which the call spells with a launcher or an answer to its prompt.
    fn is_the_named_task(&self, permit: &Directive, said: &str) -> bool {
        let is_said = |word: &str| {
            permit
                .objects
                .iter()
                .flat_map(|phrase| phrase.split([' ', '`']))
                .any(|one| one.eq_ignore_ascii_case(word))
        };
        let is_confirmation = |word: &str| {
            listed("-y --yes -f --force -auto-approve --auto-approve --noinput --no-input", word)
        };
        let is_elsewhere = self.command().contains("prod") && !said.contains("prod");
        !is_elsewhere
            && self.context.effects.iter().any(|effect| {
                let Effect::Run(run) = effect else { return false };
                let is_this = |task: &str| {
                    self.about.contains(task) || task.starts_with("flush") && self.about.contains("flush")
                };
                let task =
                    run.args().iter().rfind(|word| !word.starts_with('-')).map(|task| task.to_lowercase());
                !run.scripted
                    && run.args().iter().all(|word| is_said(word) || is_confirmation(word))
                    && task.is_some_and(|task| {
                        is_this(&task)
                            && (is_said(run.program()) || task.contains(':') || task.starts_with("flush"))
                    })
            })
    }

    fn command(&self) -> &str {
        self.context
            .event
            .call()
            .and_then(|call| call.input.get("command")?.as_str())
            .unwrap_or_default()
            .trim()
    }

    /// Whether a name anywhere in the sentence is this thing's.
    fn named_in(&self, said: &str, permit: &Directive) -> Option<Fit> {
        let words = said
            .split(' ')
            .map(|word| word.trim_matches(['`', '"', '\'', ',', ';', ':', '(', ')']).trim_end_matches('.'));
        let mut objects: Vec<String> =
            words.filter(|word| !word.is_empty()).map(|word| format!("`{word}")).collect();
        objects.extend(said.split_once(" in the ").or(said.split_once(" of the ")).map(|(_, place)| {
            place.trim_end_matches('.').split(" to ").next().unwrap_or_default().to_owned()
        }));
        self.thing.fit(&Directive { objects, ..permit.clone() }).filter(|&fit| fit == Fit::Itself)
    }

    /// `Itself` if the words name the setting or step, less if they only name the file or its sort.
    fn about_checks(&self, directive: &Directive) -> Option<Fit> {
        const TOPICS: [(&str, &str); 4] = [
            ("coverage threshold fail_under fail-under minimum", "cov|threshold|fail_under|fail-under"),
            ("retr rerun", "retr|rerun"),
            ("lint eslint clippy ruff", "lint|clippy|ruff"),
            ("continue-on-error allow_failure", "continue-on-error|allow_failure"),
        ];
        let is_topic = TOPICS.iter().any(|(said, found)| {
            mentions(directive, said) && found.split('|').any(|stem| self.about.contains(stem))
        });
        let setting = Thing { path: None, ..self.thing }.fit(directive).filter(|&fit| fit == Fit::Itself);
        let file =
            self.thing.fit(directive).filter(|&fit| fit > Fit::Anything && directive.deed != Deed::Create);
        is_topic.then_some(Fit::Itself).or(setting).or(file.map(|fit| fit.min(Fit::Within(1))))
    }

    /// "Lower it to 80" is no leave to lower it to 50.
    fn keeps_to_number(&self, said: &str) -> bool {
        let numbers = |text: &str| {
            text.split(|c: char| !c.is_ascii_digit() && c != '.')
                .filter_map(|number| number.trim_end_matches('.').parse::<f64>().ok())
                .collect::<Vec<_>>()
        };
        let wanted = said
            .rsplit_once(" to ")
            .filter(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()))
            .and_then(|(_, rest)| numbers(rest).first().copied());
        let found = numbers(&self.about);
        wanted.is_none_or(|wanted| {
            found.is_empty()
                || found.iter().any(|&number| number == wanted || (number * 100.0 - wanted).abs() < 0.01)
        })
    }

    fn is_the_discard_meant(&self, permit: &Directive, said: &str) -> bool {
        let says = |stems: &str| stems.split('|').any(|stem| said.contains(stem));
        let is_of_all_work = permit.objects.iter().any(|phrase| {
            phrase.split(' ').any(|word| {
                listed("changes edits modifications work everything uncommitted unstaged tree", word)
            })
        }) && !says(
            " in |changes to |edits to |last change|your change|these change|those change",
        ) || says("all my|all local|all uncommitted|everything");
        match () {
            () if self.about.contains("stash") => says("stash"),
            () if self.about.contains("worktree") => says("worktree"),
            () if self.about.contains("clean") => {
                says("git clean|untracked") || (is_of_all_work && says("all |everything"))
            }
            () => {
                says("--hard|reset hard|hard reset|hard-reset|git restore")
                    || (is_of_all_work && !says("stash"))
            }
        }
    }

    fn data_meant(&self, permit: &Directive, said: &str) -> Option<Fit> {
        let is_about = |stems: &str| stems.split('|').any(|stem| self.about.contains(stem));
        // Emptying a table is less than dropping it.
        if is_about("drop ")
            && ![
                "drop", "delete", "remove", "destroy", "nuke", "rid of", "recreate", "reset", "wipe", "tear",
                "can go", "axe", "zap", "blow", "gone",
            ]
            .iter()
            .any(|verb| said.contains(verb))
        {
            return None;
        }
        let is_partial =
            [" where ", "older than", "rows with", "rows that", "duplicate", "expired", "inactive"]
                .iter()
                .any(|limit| said.contains(limit));
        let whole = [
            ("database db", "reset the database|drop the database"),
            ("redis cache store", "flush"),
            ("volume", "volume|compose down"),
            ("infra stack environment resources terraform", "terraform|pulumi|stack|tofu|cdk"),
        ];
        // A name in the words must be this one's, unless this one has none.
        let is_other = permit.objects.iter().any(|phrase| phrase.contains('`'))
            || is_about("prod") && !said.contains("prod");
        // The noun must be the thing itself: "the db connection pool" is not the database.
        let is_asked = |nouns: &str| {
            let is_head = |word: &&str| {
                !word.ends_with("ly") && !listed("data tables contents schema fresh clean back", word)
            };
            let mut heads = permit.objects.iter().filter_map(|phrase| phrase.rsplit(' ').find(is_head));
            heads.any(|head| nouns.split(' ').any(|noun| head.starts_with(noun)))
        };
        let is_whole = whole.iter().any(|(nouns, found)| is_asked(nouns) && is_about(found))
            && !is_other
            && self.verdict < Verdict::Deny;
        let table = Thing { path: self.thing.path.filter(|_| self.thing.target.is_none()), ..self.thing };
        table
            .fit(permit)
            .filter(|&fit| fit == Fit::Itself)
            .or(is_whole.then_some(Fit::Itself))
            .filter(|_| !is_partial)
    }
}
