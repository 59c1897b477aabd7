//! Answers before the host's timeout, since a host that hears nothing runs the tool.

use crate::hosts::Channel;

pub(super) use platform::Deadline;

/// A timer signal, where a thread would add a tenth to the cost of every call. A signal handler may not allocate,
/// so ours only replaces the process with `hook --overdue`, which is free to read the config and reply.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has no timer signal")]
mod platform {
    use std::ffi::{CString, OsString, c_char, c_int};
    use std::os::unix::ffi::OsStringExt;
    use std::ptr;
    use std::sync::atomic::{AtomicPtr, Ordering};

    use super::Channel;

    /// The null-terminated argument list of the process that takes over. It is never freed.
    static SUCCESSOR: AtomicPtr<*const c_char> = AtomicPtr::new(ptr::null_mut());

    pub struct Deadline {
        program: OsString,
        channel: Channel,
    }

    impl Deadline {
        pub fn start(channel: Channel) -> Self {
            let deadline = Self { program: std::env::current_exe().unwrap_or_default().into(), channel };
            deadline.set(channel);
            // Running out of memory or stack ends in an abort, which most hosts would also take as no objection.
            for signal in [libc::SIGALRM, libc::SIGABRT] {
                // SAFETY: the handler calls only async-signal-safe functions, and `SUCCESSOR` is set.
                unsafe { libc::signal(signal, expire as *const () as libc::sighandler_t) };
            }
            deadline
        }

        /// The payload has shown who is really waiting, and for what.
        pub fn redirect(&self, channel: Channel) {
            if (channel.host, channel.stage) != (self.channel.host, self.channel.stage) {
                self.set(channel);
            }
        }

        pub fn meet(self) {
            alarm(0);
        }

        fn set(&self, channel: Channel) {
            let words = ["hook", channel.host.name(), "--event", channel.stage.claude_name(), "--overdue"];
            let words = [self.program.clone().into_vec()].into_iter().chain(words.map(Vec::from));
            let list = words.map(|word| CString::new(word).unwrap_or_default().into_raw().cast_const());
            SUCCESSOR.store(Vec::from_iter(list.chain([ptr::null()])).leak().as_mut_ptr(), Ordering::SeqCst);
            alarm(channel.host.profile().seconds);
        }
    }

    fn alarm(seconds: u32) {
        // SAFETY: it has no preconditions.
        unsafe { libc::alarm(seconds) };
    }

    extern "C" fn expire(_signal: c_int) {
        const LAST_WORDS: &str = "rh-guard: the guard ran out of time or memory\n";
        let list = SUCCESSOR.load(Ordering::SeqCst);
        // SAFETY: `list` is a leaked, null-terminated list of C strings, and all three calls are async-signal-safe.
        unsafe {
            libc::execv(*list, list);
            libc::write(libc::STDERR_FILENO, LAST_WORDS.as_ptr().cast(), LAST_WORDS.len());
            libc::_exit(2);
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::sync::mpsc::{self, RecvTimeoutError, Sender};
    use std::thread::{self, JoinHandle};
    use std::time::Duration;

    use super::super::{overdue, send};
    use super::Channel;

    pub struct Deadline(Sender<Channel>, JoinHandle<()>);

    impl Deadline {
        pub fn start(mut channel: Channel) -> Self {
            let (sender, receiver) = mpsc::channel();
            let watch = move || loop {
                match receiver.recv_timeout(Duration::from_secs(channel.host.profile().seconds.into())) {
                    Ok(real) => channel = real,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let reply = overdue(channel);
                        send(&reply);
                        std::process::exit(reply.exit_code.into());
                    }
                }
            };
            Self(sender, thread::spawn(watch))
        }

        /// The payload has shown who is really waiting, and for what.
        pub fn redirect(&self, channel: Channel) {
            let _ = self.0.send(channel);
        }

        pub fn meet(self) {
            drop(self.0);
            let _ = self.1.join();
        }
    }
}
