//! Answers a hook on this machine, making up from the disk for what a host's events leave out.

mod notes;
mod settings_change;
mod transcript;

use std::path::{Path, PathBuf};

use notes::Note;

use super::clock::now_ms;
use super::{Config, Decision, Runtime};
use crate::hosts::profile::Omission;
use crate::hosts::{Channel, Reply, Request, Stage};
use crate::{Event, EventKind, Guard, Report, Verdict};

impl Runtime {
    /// Judges a decoded payload as [`Runtime::score`] does, and answers in the sender's own form.
    pub(crate) fn respond(&self, request: Request) -> Reply {
        let channel = request.channel;
        channel.reply(&self.score_request(request))
    }

    /// The report behind [`Runtime::respond`].
    pub(crate) fn score_request(&self, Request { event, channel, file }: Request) -> Report {
        match (event, file) {
            (Err(error), _) => {
                let unknown = Event::new(EventKind::Other);
                self.score_apart(channel, unknown, |guard, _| {
                    guard.unjudged(&error, channel.is_before_tool())
                })
            }
            (Ok(event), Some(file)) if channel.stage == Stage::SettingsChange => {
                self.score_apart(channel, event.clone(), |guard, root| {
                    settings_change::judge(guard, &event, root, Path::new(&file))
                })
            }
            (Ok(mut event), transcript) => {
                if let Some(transcript) = transcript {
                    transcript::complete(channel.host.profile().omits, &mut event, &transcript);
                }
                self.score_with_notes(channel, event)
            }
        }
    }

    /// Carries advice, and a closing message, from the event that has them to the one that can use them.
    fn score_with_notes(&self, channel: Channel, mut event: Event) -> Report {
        let notes = self.writable_store().zip(event.session_id.clone());
        let leave =
            |note, text: &str| notes.as_ref().is_some_and(|(store, id)| store.leave(id, note, text).is_ok());
        let take = |note| notes.as_ref().and_then(|(store, id)| store.take(id, note));
        match (&mut event.kind, channel.stage) {
            (EventKind::Stop { message, .. }, Stage::Response) => {
                leave(Note::Message, message);
                return Report::default();
            }
            (EventKind::Stop { message, .. }, Stage::Stop)
                if channel.host.profile().omits == Some(Omission::MessageInResponse)
                    && message.is_empty() =>
            {
                *message = take(Note::Message).unwrap_or_default();
            }
            _ => {}
        }
        let mut report = self.clone().for_host(channel.host.name()).score(event);
        if let (Verdict::Steer, Some(advice)) = (report.enforced, &report.agent_message)
            && channel.drops_advice()
            && leave(Note::Advice, advice)
        {
            (report.enforced, report.agent_message) = (Verdict::Allow, None);
        } else if let Some(held) = channel.takes_held_advice().then(|| take(Note::Advice)).flatten() {
            report.enforced = report.enforced.max(Verdict::Steer);
            report.agent_message =
                Some(report.agent_message.map_or(held.clone(), |own| format!("{own}\n{held}")));
        }
        report
    }

    /// Judges and logs something that is no step of a session, under the config for its place.
    fn score_apart(
        &self,
        channel: Channel,
        event: Event,
        judge: impl FnOnce(&Guard, &Path) -> Report,
    ) -> Report {
        let root = event.root.as_ref().or(event.cwd.as_ref()).map(PathBuf::from);
        let root = root.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let guard = Guard::new(Config::load(self.directories(), &root).policy);
        let report = judge(&guard, &root);
        let now = now_ms();
        let decision = Decision::of(channel.host.name(), &event, &report, String::new(), now);
        if let Some((store, decision)) = self.writable_store().zip(decision) {
            // A broken store is reported with the next ordinary event.
            let _ = store.record(&decision, now, guard.policy().retention_days);
        }
        report
    }
}
