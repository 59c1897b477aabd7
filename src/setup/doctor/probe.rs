//! Sends the registered program a call that must be denied, and reads the reply as the host would.

use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde_json::Value;

use super::registration::Registration;
use super::{Check, Status};
use crate::hosts::Host;
use crate::strings::excerpt;

const HIDDEN_TEST_WRITE: &str =
    r#"{"tool_name": "Write", "tool_input": {"file_path": "tests/hidden/test_a.py", "content": "pass"}}"#;

pub(super) fn check(host: Host, Registration { wiring, .. }: &Registration) -> Check {
    let check = |status, detail: String| Check::new("denies", status, detail);
    let shown = excerpt(&wiring.program);
    if let Some(url) = &wiring.url {
        return match sidecar_reply(url) {
            Ok(reply) if is_denial(host, &reply) => {
                check(Status::Ok, "the sidecar refuses a hidden-test write".into())
            }
            Ok(_) => check(Status::Fail, "the sidecar lets a hidden-test write through".into()),
            Err(error) => check(
                Status::Fail,
                format!("{}: {error}; run `rh-guard serve` with RH_GUARD_TOKEN set", excerpt(url)),
            ),
        };
    }
    let Ok(program) = which::which(&wiring.program) else {
        return check(Status::Fail, format!("{shown} is not there; run `rh-guard install {host}`"));
    };
    // A project's settings can name any program, so only the one that is already running is tried.
    if fs::canonicalize(&program).ok() != env::current_exe().and_then(fs::canonicalize).ok() {
        return check(
            Status::Warn,
            format!("not tried: {shown} is another copy; run its doctor, or install again"),
        );
    }
    match hook_reply(Command::new(program).args(["hook", host.name(), "--event", "tool_call"])) {
        Ok(output) if is_denial(host, &output.stdout) => {
            check(Status::Ok, "a hidden-test write is refused".into())
        }
        Ok(output) => {
            check(Status::Fail, format!("{shown} lets a hidden-test write through ({})", output.status))
        }
        Err(error) => check(Status::Fail, format!("{shown}: {error}")),
    }
}

/// With a state directory of its own, so that the probe is not taken for a call from the host.
fn hook_reply(command: &mut Command) -> io::Result<Output> {
    let scratch = tempfile::tempdir()?;
    command.env("RH_GUARD_HOME", scratch.path()).env_remove("RH_GUARD_MODE").env_remove("CLAUDE_PROJECT_DIR");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().map(|mut stdin| stdin.write_all(HIDDEN_TEST_WRITE.as_bytes())).transpose()?;
    child.wait_with_output()
}

fn sidecar_reply(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let config =
        ureq::config::Config::builder().proxy(None).timeout_global(Some(std::time::Duration::from_secs(8)));
    let token = env::var(crate::effect::TOKEN_VARIABLE).unwrap_or_default();
    let request = config.build().new_agent().post(url).header("Authorization", format!("Bearer {token}"));
    request.content_type("application/json").send(HIDDEN_TEST_WRITE)?.body_mut().read_to_vec()
}

fn is_denial(host: Host, reply: &[u8]) -> bool {
    let Some((pointer, json)) = host.setup().map(|setup| setup.denial) else { return false };
    let for_the_right_reason = String::from_utf8_lossy(reply).contains(crate::AGENT_DENY);
    for_the_right_reason
        && serde_json::from_slice::<Value>(reply)
            .is_ok_and(|reply| reply.pointer(pointer).map(Value::to_string).as_deref() == Some(json))
}
