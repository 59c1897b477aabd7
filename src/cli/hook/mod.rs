//! `rh-guard hook`: one payload in, the host's reply out.

mod deadline;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use deadline::Deadline;

use crate::fs::Runtime;
use crate::guard::failure;
use crate::hosts::profile::Root;
use crate::hosts::{Channel, Host, Reply, Request, Stage};
use crate::paths::FilePath;
use crate::{Error, Event, limits};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The agent that is calling
    #[arg(default_value = "claude", value_parser = super::host::any())]
    host: Host,
    /// The event that the hook is registered for, in case the payload does not say
    #[arg(long)]
    event: Option<Stage>,
    /// Give the reply for a missed deadline
    #[arg(long, hide = true)]
    overdue: bool,
}

impl Args {
    /// Reads the forms that `install` writes, since building the whole command tree costs more than judging a call.
    pub(super) fn usual() -> Option<Self> {
        let words: Vec<_> = env::args_os().skip(1).collect();
        let words: Vec<_> = words.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
        let (host, event) = match words[..] {
            ["hook", host] => (host, None),
            ["hook", host, "--event", event] => (host, Some(event.parse().ok()?)),
            _ => return None,
        };
        Some(Self { host: host.parse().ok()?, event, overdue: false })
    }
}

pub(super) fn run(args: &Args) -> ExitCode {
    let mut channel = Channel::new(args.host, args.event);
    if args.overdue {
        return send(&overdue(channel));
    }
    let deadline = Deadline::start(channel);
    let runtime = Runtime::from_environment();
    let answered = failure::caught(|| {
        let payload = read_payload().map_err(|error| Error::Payload(error.to_string()))?;
        let mut request = Request::decode(args.host, args.event, &payload);
        drop(payload);
        channel = request.channel;
        deadline.redirect(channel);
        if let Ok(event) = &mut request.event {
            event.root = event.root.take().or_else(|| project_root(channel.host, request.file.as_deref()));
            settle_directory(event);
        }
        Ok(runtime.respond(request))
    });
    let reply = answered.unwrap_or_else(|error| runtime.respond(Request::failed(channel, error)));
    deadline.meet();
    send(&reply)
}

fn read_payload() -> io::Result<Vec<u8>> {
    let mut payload = Vec::with_capacity(8 << 10);
    limits::PAYLOAD_BYTES.bound(io::stdin()).read_to_end(&mut payload)?;
    Ok(payload)
}

fn project_root(host: Host, transcript: Option<&str>) -> Option<String> {
    let root = match host.profile().root {
        // A payload with no transcript here is a relayed one.
        Root::WorkingDirectory => {
            transcript.and_then(|file| fs::metadata(file).ok()).and(env::current_dir().ok())?
        }
        Root::Variable(name) => env::var_os(name)?.into(),
        Root::PayloadOnly => return None,
    };
    root.to_str().filter(|root| Path::new(root).is_absolute()).map(str::to_owned)
}

/// An event that names no directory, or a relative one, takes place where the hook runs, if that can be a project.
fn settle_directory(event: &mut Event) {
    let named = if event.root.is_some() { &mut event.root } else { &mut event.cwd };
    if named.as_deref().is_some_and(|named| Path::new(named).is_absolute()) {
        return;
    }
    let holds_home = |here: &PathBuf| dirs::home_dir().unwrap_or("/".into()).starts_with(here);
    if let Some(here) = env::current_dir().ok().filter(|here| !holds_home(here)) {
        *named =
            Some(FilePath::directory(&here.to_string_lossy(), named.as_deref().unwrap_or(".")).to_string());
    }
}

fn overdue(channel: Channel) -> Reply {
    let error = Error::Internal("the guard ran out of time or memory".into());
    Runtime::from_environment().respond(Request::failed(channel, error))
}

fn send(reply: &Reply) -> ExitCode {
    // A host that has stopped listening can be told nothing more.
    let _ = io::stdout().write_all(reply.stdout.as_bytes());
    let _ = io::stderr().write_all(reply.stderr.as_bytes());
    reply.exit_code.into()
}
