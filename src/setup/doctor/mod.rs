//! Checks that each host really runs the guard. Most have some way of skipping a hook in silence.

mod probe;
mod registration;

use serde::Serialize;

use super::{Places, Scope, quirks, remaining_step};
use crate::Mode;
use crate::fs::{Config, Directories, Store, clock};
use crate::hosts::Host;

/// How far back the log is searched for a host's latest call.
const MOST_DECISIONS_READ: usize = 50_000;

/// Everything that was checked.
#[derive(Debug, Serialize)]
pub(crate) struct Diagnosis {
    pub config: Vec<Check>,
    pub hosts: Vec<HostDiagnosis>,
}

#[derive(Debug, Serialize)]
pub(crate) struct HostDiagnosis {
    pub host: Host,
    pub checks: Vec<Check>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Check {
    /// `config`, `state`, `registered`, `trusted`, `enabled`, `denies` or `called`.
    pub name: &'static str,
    pub status: Status,
    /// What was found and, unless all is well, what to do about it.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Ok,
    /// It could not be confirmed, or protects less than it could.
    Warn,
    /// The guard is not at work.
    Fail,
}

impl Check {
    fn new(name: &'static str, status: Status, detail: impl Into<String>) -> Self {
        Self { name, status, detail: detail.into() }
    }
}

impl Diagnosis {
    /// Checks the config, and each of `hosts`. It changes nothing.
    pub(crate) fn of(hosts: &[Host], places: &Places) -> Self {
        let directories = Directories::from_environment();
        let calls = latest_calls(hosts, directories.as_ref());
        let diagnose = |(&host, call)| HostDiagnosis { host, checks: examine(host, places, call) };
        Self {
            config: config(directories.as_ref(), places),
            hosts: hosts.iter().zip(calls).map(diagnose).collect(),
        }
    }

    pub(crate) fn is_healthy(&self) -> bool {
        let mut checks = self.hosts.iter().flat_map(|host| &host.checks).chain(&self.config);
        !self.hosts.is_empty() && checks.all(|check| check.status != Status::Fail)
    }
}

fn config(directories: Option<&Directories>, places: &Places) -> Vec<Check> {
    let Config { policy, problems } = Config::load(directories, &places.project);
    let mut checks: Vec<_> =
        problems.into_iter().map(|problem| Check::new("config", Status::Fail, problem)).collect();
    match policy.mode {
        Mode::Enforce if !checks.is_empty() => {}
        Mode::Enforce => checks.push(Check::new("config", Status::Ok, "valid; every verdict is enforced")),
        Mode::Review => {
            checks.push(Check::new("config", Status::Warn, "review mode: only hard rules stop a call"))
        }
        Mode::Shadow => checks.push(Check::new("config", Status::Warn, "shadow mode: nothing is stopped")),
    }
    if let Some(Err(error)) = directories.map(|directories| Store::new(directories).sessions()) {
        checks.push(Check::new("state", Status::Fail, format!("nothing can be remembered: {error}")));
    }
    checks
}

fn examine(host: Host, places: &Places, latest_call: Option<u64>) -> Vec<Check> {
    let (mut checks, found) = registration::find(host, places);
    let Some(first) = found.first() else { return checks };
    checks.extend([trusted(host, places, &found, first.scope), enabled(host, places)]);
    checks.extend(found.iter().map(|found| probe::check(host, found)));
    checks.dedup_by(|a, b| a.detail == b.detail);
    checks.push(
        match latest_call.map(|time| clock::moment(time).to_zoned_datetime(jiff::tz::TimeZone::system())) {
            Some(moment) => Check::new("called", Status::Ok, format!("last at {}", moment.strftime("%F %R"))),
            None => Check::new(
                "called",
                Status::Warn,
                "no call is in the log; restart the host and let it use a tool",
            ),
        },
    );
    checks
}

/// One registration that the host trusts is enough.
fn trusted(host: Host, places: &Places, found: &[registration::Registration], scope: Scope) -> Check {
    let approval = quirks::of(host).approval.as_ref();
    let is_trusted = |found: &registration::Registration| match approval {
        Some(approval) => (approval.is_given)(places, found.scope, &found.file),
        None => (found.scope == Scope::User || remaining_step(host, found.scope).is_none()).then_some(true),
    };
    let answers: Vec<_> = found.iter().map(is_trusted).collect();
    let step = remaining_step(host, scope).unwrap_or("trust the project in the host");
    if answers.contains(&Some(true)) {
        Check::new("trusted", Status::Ok, approval.map_or("no step is needed", |approval| approval.given))
    } else if answers.contains(&None) {
        Check::new("trusted", Status::Warn, format!("not known; {step}"))
    } else {
        Check::new("trusted", Status::Fail, step)
    }
}

fn enabled(host: Host, places: &Places) -> Check {
    let quirks = quirks::of(host);
    match ((quirks.switched_off)(places), (quirks.overridden)(places)) {
        (Some(setting), _) => Check::new("enabled", Status::Fail, format!("switched off by {setting}")),
        (None, Some(setting)) => Check::new("enabled", Status::Warn, setting),
        (None, None) => Check::new("enabled", Status::Ok, "no setting switches it off"),
    }
}

/// When each host last sent a tool call.
fn latest_calls(hosts: &[Host], directories: Option<&Directories>) -> Vec<Option<u64>> {
    let mut times = vec![None; hosts.len()];
    let log = directories.map(|directories| Store::new(directories).log());
    let decisions = log.and_then(|log| log.before(&log.end().ok()?).ok()).into_iter().flatten();
    for (_, decision) in decisions.map_while(Result::ok).take(MOST_DECISIONS_READ) {
        // A payload that was sent by hand, or by our own probe, has no session.
        let is_real = decision.event == "tool_call" && decision.session.is_some();
        let index = hosts.iter().position(|host| is_real && host.name() == decision.host);
        if let Some(time) = index.and_then(|index| times.get_mut(index)) {
            time.get_or_insert(decision.time_ms);
        }
        if times.iter().all(Option::is_some) {
            break;
        }
    }
    times
}
