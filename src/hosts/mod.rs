//! Each host's hook payloads and replies, as pure codecs around the one scoring path.
//!
//! ```
//! use rh_guard::hosts::{Host, respond};
//! use rh_guard::{Guard, score_event};
//!
//! let payload = br#"{"tool": "Bash", "input": {"command": "git push --force origin main"}}"#;
//! let reply = respond(Host::Generic, None, payload, &Guard::default(), |event| score_event(&event));
//! assert_eq!(reply.exit_code, 2);
//! assert!(reply.stdout.starts_with(r#"{"block":true"#));
//! ```

mod agents;
mod decode;
mod encode;
pub mod exo;
#[cfg(feature = "cli")]
pub(crate) mod registration;
mod stage;

pub use agents::Host;
#[cfg(feature = "cli")]
pub(crate) use agents::profile;
pub(crate) use decode::{INTERRUPTED, Request, is_from_host, stated_exit_code};
pub(crate) use encode::Channel;
pub use encode::Reply;
pub use stage::Stage;

use crate::{Event, Guard, Report};

/// Answers one payload in its sender's own form. `score` judges the event, and `guard` a payload that is unreadable.
///
/// `expected` is the event that the hook was registered for. It counts only if the payload names none.
pub fn respond(
    host: Host,
    expected: Option<Stage>,
    payload: &[u8],
    guard: &Guard,
    score: impl FnOnce(Event) -> Report,
) -> Reply {
    Request::decode(host, expected, payload).answer(guard, score).0
}
