//! Notices panics, even those that the guard catches, and slow inputs. Time is CPU time, so load does not matter.

use std::panic::{self, catch_unwind};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{env, fs, mem, ptr};

use libfuzzer_sys::Corpus;

use crate::DIRECTORY;

/// An input that takes longer is not built on, or such inputs would soon take all the time.
const WORTH_KEEPING: Duration = Duration::from_millis(25);
/// An input that takes longer is a finding.
const SLOW: Duration = Duration::from_secs(3);
/// An input that takes longer ends the run.
const HUNG_SECONDS: libc::time_t = 20;

static BUDGET: LazyLock<Duration> = LazyLock::new(|| {
    env::var("FUZZ_SECONDS").map_or(Duration::MAX, |seconds| Duration::from_secs(seconds.parse().unwrap()))
});

static PANICKED_AT: Mutex<Option<String>> = Mutex::new(None);

/// Makes a panic a finding that does not end the run, so that one fault does not hide the next.
pub fn begin() {
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().unwrap().to_string();
        *PANICKED_AT.lock().unwrap() = place.rsplit("src/").next().map(|place| place.replace('/', "-"));
    }));
    // libFuzzer needs a stack of its own to save the input that overflowed ours.
    let spare = vec![0_u8; 1 << 20].leak();
    let stack = libc::stack_t { ss_sp: spare.as_mut_ptr().cast(), ss_flags: 0, ss_size: spare.len() };
    // SAFETY: the stack is never freed, and `abort` is safe in a signal handler.
    unsafe {
        libc::sigaltstack(&stack, ptr::null_mut());
        libc::signal(libc::SIGPROF, libc::abort as *const () as libc::sighandler_t);
    }
}

pub fn run(input: &[u8], target: fn(&[u8])) -> Corpus {
    let start = cpu_time();
    // SAFETY: plain calls with valid arguments. SIGUSR1 asks libFuzzer to finish.
    unsafe {
        let mut timer: libc::itimerval = mem::zeroed();
        timer.it_value.tv_sec = HUNG_SECONDS;
        libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut());
        if start > *BUDGET {
            libc::raise(libc::SIGUSR1);
        }
    }
    let _ = catch_unwind(|| target(input));
    let spent = cpu_time() - start;
    if let Some(place) = PANICKED_AT.lock().unwrap().take() {
        save(&format!("panic-{place}"), input);
        return Corpus::Reject;
    }
    if spent > SLOW {
        save(&format!("slow-{}ms", spent.as_millis()), input);
    }
    if spent > WORTH_KEEPING { Corpus::Reject } else { Corpus::Keep }
}

/// Keeps the shortest input for each finding.
fn save(name: &str, input: &[u8]) {
    let Some(directory) = &*DIRECTORY else { return };
    let path = directory.join("findings").join(name);
    if !fs::metadata(&path).is_ok_and(|earlier| earlier.len() <= input.len() as u64) {
        fs::write(path, input).unwrap();
    }
}

fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for writing.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
