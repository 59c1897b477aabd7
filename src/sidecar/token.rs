//! The bearer token that tells the operator from the agent.

use std::{env, fs, io};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use subtle::ConstantTimeEq;

use crate::effect::TOKEN_VARIABLE;
use crate::fs::{Directories, private};
use crate::strings::{sha256_hex, without_bom};

pub(crate) struct Token(String);

impl Token {
    /// `RH_GUARD_TOKEN`, unless it is unset or empty.
    pub(crate) fn from_environment() -> io::Result<Option<Self>> {
        Self::read(&env::var_os(TOKEN_VARIABLE).unwrap_or_default().to_string_lossy(), TOKEN_VARIABLE)
    }

    /// The one in the state directory, which the agent may not read. It is made if there is none.
    pub(crate) fn kept_in(directories: Option<&Directories>) -> io::Result<Self> {
        let Some(file) = directories.map(|directories| directories.state.join("token")) else {
            return Self::random();
        };
        let place = file.display().to_string();
        let placed = |error: io::Error| io::Error::other(format!("{place}: {error}"));
        let kept = match fs::read_to_string(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.map_err(placed)?,
        };
        if let Some(token) = Self::read(&kept, &place)? {
            return Ok(token);
        }
        let token = Self::random()?;
        private::replace(&file, format!("{}\n", token.0).as_bytes()).map_err(placed)?;
        Ok(token)
    }

    fn read(text: &str, source: &str) -> io::Result<Option<Self>> {
        let text = without_bom(text).trim();
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(io::Error::other(format!("{source} must hold printable ASCII, with no spaces")));
        }
        Ok((!text.is_empty()).then(|| Self(text.to_owned())))
    }

    fn random() -> io::Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(sha256_hex(&bytes)))
    }

    pub(crate) fn in_link(&self) -> String {
        utf8_percent_encode(&self.0, NON_ALPHANUMERIC).to_string()
    }

    pub(super) fn is(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }
}
