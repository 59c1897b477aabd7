//! The `rh-guard` binary.

fn main() -> std::process::ExitCode {
    rh_guard::cli::main()
}
