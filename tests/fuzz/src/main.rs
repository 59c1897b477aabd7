//! One libFuzzer binary for every parser. `../run` starts it; `FUZZ_TARGET` picks the target.
//!
//! The commands that it makes up are only ever judged, against files in memory.

#![no_main]

mod capi;
mod seeds;
mod targets;
mod watch;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
});

/// Where the run's files go. Without one, the inputs named on the command line are only replayed.
static DIRECTORY: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("FUZZ_DIRECTORY").map(PathBuf::from));

fn prepare() {
    let Some(directory) = &*DIRECTORY else { return };
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(directory.join(format!("corpus/seed-{number}")), seed).unwrap();
    }
    fs::write(directory.join("dictionary"), seeds::dictionary(TARGET.sources)).unwrap();
    watch::begin();
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| -> libfuzzer_sys::Corpus {
    watch::run(input, TARGET.run)
});
