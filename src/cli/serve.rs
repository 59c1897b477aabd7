//! `rh-guard serve`: the sidecar and the workbench.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anstream::{eprintln, println};
use tokio::net::TcpListener;

use super::Outcome;
use super::style::BOLD;
use crate::fs::{Config, Runtime};
use crate::sidecar::{self, Access, Token};

/// The most requests that read the disk at once.
const BLOCKING_THREADS: usize = 32;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = crate::effect::SIDECAR_PORT)]
    port: u16,
    /// The address to listen on. Beyond loopback, RH_GUARD_TOKEN must be set
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// A DNS name by which clients reach this machine; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

pub(super) fn run(Args { port, bind, allow_host }: Args) -> Outcome {
    let runtime = Runtime::from_environment();
    let token = match Token::from_environment()? {
        Some(token) => token,
        None if bind.is_loopback() => Token::kept_in(runtime.directories())?,
        None => return Err(format!("{bind} is beyond loopback, so RH_GUARD_TOKEN must be set").into()),
    };
    let Config { policy, problems } = Config::of_user(runtime.directories()).with_environment();
    problems.iter().for_each(|problem| eprintln!("rh-guard: {problem}"));

    let mut workers = tokio::runtime::Builder::new_multi_thread();
    workers.max_blocking_threads(BLOCKING_THREADS).enable_all().build()?.block_on(async {
        let wanted = SocketAddr::new(bind, port);
        let listener = (TcpListener::bind(wanted).await)
            .map_err(|error| format!("cannot listen on {wanted}: {error}; --port chooses another port"))?;
        let mut shown = listener.local_addr()?;
        if bind.is_unspecified() {
            shown.set_ip(if bind.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        if prints_into_repository() {
            println!(
                "The workbench is at http://{shown}/ (without its token, which an agent could read here)"
            );
        } else {
            println!("The workbench is at {BOLD}http://{shown}/#token={}{BOLD:#}", token.in_link());
        }
        let access = Access { token, names: allow_host, is_public: !bind.is_loopback() };
        match sidecar::serve(listener, access, runtime, policy).await {}
    })
}

/// As after `nohup rh-guard serve &` in a project.
fn prints_into_repository() -> bool {
    let is_in_one =
        |file: PathBuf| file.is_file() && file.ancestors().any(|folder| folder.join(".git").exists());
    std::fs::canonicalize("/dev/stdout").is_ok_and(is_in_one)
}
