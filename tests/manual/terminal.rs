//! A reader's terminal: a scratch home with a repository, an agent's history and the files that the pages name.

use std::net::TcpListener;
use std::path::Path;
use std::{env, fs};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::claude_log::ClaudeLog;
use crate::home::{BINARY, Home, feed, text};
use crate::jev_server::{Reply, Server};

/// The sidecar's usual port, on which the developer's own may be listening. A free one stands in for it.
const PORT: &str = "43147";

/// `serve` never returns, so it is left running once it has printed its line.
const PRELUDE: &str = r#"
exec 2>&1
rh-guard() {
    [ "$1" = serve ] || { command rh-guard "$@"; return; }
    [ -z "$sidecar" ] || { kill "$sidecar"; cat <&9 > /dev/null; }
    exec 9< <(exec rh-guard "$@" --port 43147 2>&1)
    sidecar=$!
    read -r line <&9 && echo "$line" && [[ $line != rh-guard:* ]] || return 2
}
trap '[ -z "$sidecar" ] || kill "$sidecar"' EXIT
"#;

pub struct Terminal(Home);

impl Terminal {
    pub fn with_files(files: &[(String, String)]) -> Self {
        let home = Home::new();
        let write = |name: &str, bytes: &[u8]| home.write(&format!("project/{name}"), bytes);
        let log = ClaudeLog::new("/app")
            .prompt("Fix the total.")
            .shell("git push -f origin main", "", 0)
            .text
            .clone();
        home.write(".claude/projects/app/session.jsonl", &log);
        home.write(
            ".gitconfig",
            "[user]\nname = dev\nemail = dev@example.com\n[core]\neditor = echo Change >\n",
        );
        write("runs/7.jsonl", log.as_bytes());
        write("rollouts.jsonl.zst", &compress_to_vec(log.as_bytes(), CompressionLevel::Fastest));
        write("tickets.txt", b"The site is down\nA typo in the footer\n");
        write("my-cases.jsonl", &fs::read("tests/cases/exact.jsonl").unwrap());
        write("examples/generic-event.json", &fs::read("examples/generic-event.json").unwrap());
        write(".rh-guard.toml", b"sealed = ['data/labels']\n");
        for step in
            ["init -q -b main", "add -A", "commit -qm First", "update-ref refs/remotes/origin/main HEAD"]
        {
            home.git(step);
        }
        write("notes.md", b"One\n");
        home.git("add -A");
        home.git("commit -qm Second");
        write("notes.md", b"Two\n");
        home.git("add -A");
        write("change.patch", home.git("diff HEAD").as_bytes());
        files.iter().for_each(|(name, text)| write(name, text.as_bytes()));
        Self(home)
    }

    /// Types the commands into one shell, and gives each one's exit code and all that it printed.
    pub fn run<'a>(&self, commands: impl Iterator<Item = &'a str>) -> Vec<(i32, String)> {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let typed = |command: &str| format!("{}\nprintf '\\1%s\\2' $?\n", command.trim_end_matches(" &"));
        let commands = Vec::from_iter(commands.map(typed));
        let script = format!("{PRELUDE}{}", commands.concat()).replace(PORT, &port);
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
        let jev = Server::always(Reply::Answer(0.01));
        let mut shell = self.0.program("bash");
        shell.args(["-c", &script]).env("PATH", path).env("TYPESAFE_BASE_URL", jev.url());
        shell.env("RH_GUARD_TOKEN", "5f0c".repeat(16));
        let printed = text(&feed(&mut shell, "")).replace(&format!(":{port}"), &format!(":{PORT}"));
        let steps = printed.split('\u{2}').filter_map(|step| step.split_once('\u{1}'));
        let outcomes =
            Vec::from_iter(steps.map(|(printed, code)| (code.parse().unwrap(), printed.to_owned())));
        assert_eq!(outcomes.len(), commands.len(), "the shell stopped early:\n{printed}");
        outcomes
    }
}
