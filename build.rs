//! Links the `rh-guard` binary statically and at a fixed address on glibc Linux. Loading shared libraries, and
//! even relocating a static PIE, would each cost more than judging a call. The stack and the heap are still
//! randomised, and the library, shared or static, is not affected.
//!
//! `-C target-feature=+crt-static` cannot do this: it applies to every crate type, and `cargo install` does not
//! read a repository's Cargo config.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only the core has to be pure"
)]

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// Keeps the functions that a hook call runs together.
const LAYOUT: &str = "src/cli/hook/layout.ld";

/// The shared libraries that the standard library asks for, each with the archives that stand in for it.
const ARCHIVES: [(&str, &[&str]); 3] = [
    ("libc.so", &["libc.a", "libgcc.a", "libgcc_eh.a"]),
    ("libgcc_s.so", &["libgcc.a", "libgcc_eh.a"]),
    ("libm.so", &["libm.a"]),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=RH_GUARD_DYNAMIC");
    println!("cargo::rerun-if-env-changed=RH_GUARD_LAYOUT");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let wanted = setting("CARGO_FEATURE_CLI") == "1" && setting("RH_GUARD_DYNAMIC").is_empty();
    let native_glibc = setting("TARGET").ends_with("-linux-gnu") && setting("TARGET") == setting("HOST");
    // Before glibc 2.34, which merged these stubs into libc, a static program cannot look up host names itself.
    let merged = locate("libpthread.so").is_none();
    if !(wanted && native_glibc && merged) {
        return Ok(());
    }
    let directory = PathBuf::from(setting("OUT_DIR"));
    for (library, archives) in ARCHIVES {
        let Some(paths) = archives.iter().map(|name| locate(name)).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        fs::write(directory.join(library), format!("GROUP(\"{}\")\n", paths.join("\" \"")))?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", directory.display());
    println!("cargo::rustc-link-arg-bins=-static");
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Not every linker reads scripts, so only the default one is given ours.
    let own_linker =
        !setting("RUSTC_LINKER").is_empty() || setting("CARGO_ENCODED_RUSTFLAGS").contains("fuse-ld");
    // It makes linking slow, so a debug build takes it only when asked, as CI does.
    let is_laid_out = setting("PROFILE") == "release" || !setting("RH_GUARD_LAYOUT").is_empty();
    if is_laid_out && !own_linker {
        println!("cargo::rerun-if-changed={LAYOUT}");
        println!("cargo::rustc-link-arg-bins=-T{}/{LAYOUT}", setting("CARGO_MANIFEST_DIR"));
    }
    Ok(())
}

/// Where the C toolchain keeps a file, if it has it.
fn locate(name: &str) -> Option<String> {
    let output = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?;
    path.starts_with('/').then(|| path.trim_end().to_owned())
}
