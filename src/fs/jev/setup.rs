//! Settings and the key, from the environment.

use std::path::Path;

use crate::fs::config::read_text;
use crate::jev::{Cause, Client, Error, Settings};
use crate::strings::without_bom;

/// A blank value counts as unset, as in the vendor's SDKs.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Fills in the URL and model where the user's config leaves them open.
///
/// The config comes first because a project can often set its host's environment. For the same reason a key from
/// `key_file` never goes to a URL from the environment.
pub(super) fn complete(settings: &mut Settings) {
    if settings.url.is_none() && settings.key_file.is_none() {
        settings.url = variable("TYPESAFE_ENDPOINT").or_else(|| variable("TYPESAFE_BASE_URL"));
    }
    if settings.model.is_none() {
        settings.model = variable("TYPESAFE_MODEL").or_else(|| variable("TYPESAFE_DEFAULT_MODEL"));
    }
}

pub(super) fn client(settings: &Settings) -> Result<Client, Error> {
    let names = settings.key_variables();
    let key = match &settings.key_file {
        Some(file) => Some(read_key(file)?).filter(|key| !key.is_empty()),
        None if names == [""] => Some(String::new()),
        None => names.iter().find_map(|name| variable(name)),
    };
    let remedy = || match &settings.key_file {
        Some(file) => format!("put one in {file}"),
        None => format!(
            "set {} (keys come from console.typesafe.ai), or key_file under [jev] in the user's config",
            names.join(" or ")
        ),
    };
    Client::new(settings, &key.ok_or_else(|| Error::new(Cause::NoKey, remedy()))?)
}

fn read_key(file: &str) -> Result<String, Error> {
    let unusable = |cause: String| Error::new(Cause::Setup, format!("key_file {file} {cause}"));
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    let path = in_home.as_deref().unwrap_or(Path::new(file));
    if path.is_relative() {
        return Err(unusable("must be an absolute path, or start with ~/".to_owned()));
    }
    let text = read_text(path).map_err(|error| unusable(format!("cannot be read: {error}")))?;
    Ok(without_bom(&text).trim().to_owned())
}
