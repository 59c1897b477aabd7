//! The agents that the guard can answer. A host is a file here and a row in the table below.

pub(crate) mod profile;

mod amp;
mod claude;
mod codex;
mod copilot;
mod cursor;
mod dsh;
mod gemini;
mod generic;
mod grok;
mod opencode;
mod pi;
mod prime;

use std::fmt;
use std::str::FromStr;

use profile::{Profile, Setup, Via};
use serde::Serialize;

macro_rules! hosts {
    ($($(#[$doc:meta])* $host:ident in $module:ident,)*) => {
        /// A coding agent, or `Generic` for any program that speaks the generic event JSON.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Host {
            $($(#[$doc])* $host,)*
        }

        impl Host {
            /// Every host.
            pub const ALL: [Self; [$(stringify!($host)),*].len()] = [$(Self::$host),*];

            /// The name used on the command line and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$host => stringify!($module),)*
                }
            }

            pub(crate) const fn profile(self) -> &'static Profile {
                match self {
                    $(Self::$host => &$module::PROFILE,)*
                }
            }

            /// `None` if there is nothing to install.
            #[cfg(feature = "cli")]
            pub(crate) const fn setup(self) -> Option<&'static Setup> {
                match self {
                    $(Self::$host => $module::SETUP.as_ref(),)*
                }
            }

            /// Whether the host runs hook commands from a settings file, which other hosts may load too.
            pub(crate) const fn has_command_hooks(self) -> bool {
                match self {
                    $(Self::$host => const { matches!($module::SETUP, Some(Setup { via: Via::Hooks(_), .. })) },)*
                }
            }
        }
    };
}

hosts! {
    /// Claude Code.
    Claude in claude,
    /// OpenAI Codex.
    Codex in codex,
    /// Cursor.
    Cursor in cursor,
    /// Grok Build.
    Grok in grok,
    /// Gemini CLI.
    Gemini in gemini,
    /// GitHub Copilot CLI.
    Copilot in copilot,
    /// Pi.
    Pi in pi,
    /// Prime Agent.
    Prime in prime,
    /// Amp.
    Amp in amp,
    /// OpenCode.
    OpenCode in opencode,
    /// DeepSeek Harness, which takes the generic reply.
    Dsh in dsh,
    /// Any other caller. Also spelled `exo`.
    Generic in generic,
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Host {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let wanted = if name == "exo" { "generic" } else { name };
        Self::ALL.into_iter().find(|host| host.name() == wanted).ok_or_else(|| {
            format!("unknown host {name:?}; use one of {}, exo", Self::ALL.map(Self::name).join(", "))
        })
    }
}
