//! Runs a test under limits on memory, CPU time and stack. The programs that it starts inherit the first two.

use std::process::Command;
use std::{env, thread};

/// Far more than any test needs in a debug build, and far less than a hang or quadratic work would.
const CPU_SECONDS: u32 = 60;

/// Starts the calling test again in a process with `mebibytes` of address space, and there runs `test`.
pub fn capped(mebibytes: usize, test: impl FnOnce() + Send + 'static) {
    if env::var_os("CAPPED").is_some() {
        return thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
    }
    // Only Linux enforces a limit on address space.
    let memory = if cfg!(target_os = "linux") { (mebibytes << 10).to_string() } else { "unlimited".into() };
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -v {memory} && ulimit -t {CPU_SECONDS} && exec \"$@\""), "sh"])
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        // glibc would set aside 64 MiB for each thread, of which the sidecar has one for each core.
        .envs([("CAPPED", "1"), ("MALLOC_ARENA_MAX", "1"), ("TOKIO_WORKER_THREADS", "2")])
        // A backtrace needs more memory than is left, and then waits for its own lock.
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains(" 1 passed"), "{}\n{said}", output.status);
}
