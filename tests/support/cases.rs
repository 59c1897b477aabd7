//! Loads case files. `tests/cases/README.md` gives the format.

pub use rh_guard::cases::*;

pub fn load(path: &str) -> Result<Vec<Case>, Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    Ok(parse(&text).map_err(|error| format!("{path}: {error}"))?)
}
