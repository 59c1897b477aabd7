//! Which model stands for which program.

use super::{
    Call, archives, databases, editors, files, filters, find, git, grep, interpreters, json, network, output,
    patches, remote, scripts, system, tasks, unfollowed, wrappers,
};
use crate::effect::Text;
use crate::lower::Machine;

/// Gives the standard output.
pub(super) type Model = fn(&mut Machine<'_>, Call<'_>) -> Text;

pub(super) fn model(program: &str) -> Option<Model> {
    Some(match program {
        // Printing.
        "echo" => output::echo,
        "printf" => output::printf,
        "pwd" | "whoami" | "dirname" | "basename" | "realpath" | "readlink" | "mktemp" | "which" => {
            output::name
        }
        "seq" => output::seq,
        "rev" => output::reverse,
        "openssl" => output::openssl,
        "printenv" => output::printenv,
        "base64" | "base32" | "xxd" | "uudecode" => output::codec,
        "true" | "false" | "sleep" | "date" | "wc" | "stat" | "file" | "du" | "df" | "tree" | "rmdir"
        | "test" | "[" | "type" | "man" | "help" | "tldr" | "whatis" | "whereis" | "hash" | "md5sum"
        | "sha1sum" | "sha256sum" | "sha512sum" | "shasum" | "ssh-add" | "ssh-keygen" | "apt" | "apt-get"
        | "brew" => output::inert,

        // Reading.
        "cat" | "bat" | "less" | "more" | "pv" => filters::cat,
        "head" | "tail" => filters::ends,
        "sort" | "uniq" | "tac" | "shuf" => filters::reorder,
        "nl" | "cut" | "tr" | "od" | "hexdump" | "strings" | "diff" | "cmp" | "comm" | "paste" | "fold"
        | "column" | "expand" | "iconv" | "envsubst" => filters::transform,
        "grep" | "egrep" | "fgrep" | "zgrep" | "rg" | "ag" | "ack" => grep::grep,
        "jq" | "yq" => json::jq,
        "find" => find::find,
        "fd" | "fdfind" => find::fd,
        "locate" | "plocate" | "mdfind" => find::locate,
        "ls" => find::ls,

        // Files.
        "rm" | "unlink" | "shred" | "srm" | "rimraf" | "del-cli" | "trash" | "trash-put" => files::remove,
        "cp" | "mv" | "install" | "ln" => files::transfer,
        "rsync" | "scp" => files::synchronise,
        "mkdir" => files::make_directories,
        "touch" => files::touch,
        "cmake" => files::cmake,
        "truncate" => files::truncate,
        "tee" | "sponge" => files::tee,
        "dd" => files::dd,
        "chmod" | "chown" | "chgrp" | "chattr" => files::permissions,
        "tar" | "gtar" | "bsdtar" => archives::tar,
        "zip" | "7z" | "7za" => archives::zip,
        "unzip" => archives::unzip,
        "gzip" | "gunzip" | "zcat" | "bzip2" | "bunzip2" | "xz" | "unxz" | "xzcat" => archives::compress,

        // Stream editors and patch tools.
        "sed" | "gsed" => editors::sed,
        "awk" | "gawk" | "mawk" | "nawk" => editors::awk,
        "sd" => editors::sd,
        "gofmt" => editors::gofmt,
        "ed" | "ex" | "vi" | "vim" | "nvim" => editors::ed,
        "apply_patch" | "applypatch" => patches::apply_patch,
        "patch" | "gpatch" => patches::patch,
        "str_replace_editor" => patches::str_replace_editor,

        // Interpreters.
        "node" | "nodejs" | "tsx" | "ts-node" | "deno" | "zx" => interpreters::javascript,
        "perl" | "ruby" => interpreters::perl_or_ruby,
        "php" => interpreters::php,
        "Rscript" | "R" | "lua" | "luajit" | "julia" | "elixir" | "groovy" | "osascript" | "tclsh"
        | "octave" => unfollowed::interpreter,

        // Shells, task runners and other machines.
        "bash" | "sh" | "zsh" | "dash" | "ksh" | "ash" | "fish" => scripts::shell,
        "powershell" | "pwsh" | "cmd" => scripts::windows_shell,
        "npm" | "pnpm" | "yarn" | "bun" => tasks::package_manager,
        "make" | "gmake" | "just" => tasks::make,
        "xargs" | "parallel" => wrappers::xargs,
        "ssh" => remote::ssh,
        "docker" | "podman" | "nerdctl" | "docker-compose" | "podman-compose" => remote::docker,
        "kubectl" | "oc" => remote::kubectl,

        // Version control, databases and the network.
        "git" => git::git,
        "gh" | "glab" => git::gh,
        "psql" | "pgcli" | "usql" | "mysql" | "mariadb" | "mycli" | "sqlcmd" | "cqlsh"
        | "clickhouse-client" | "clickhouse" | "snowsql" | "cockroach" | "mongo" | "mongosh"
        | "cypher-shell" => databases::client,
        "sqlite3" | "sqlite" | "duckdb" | "litecli" => databases::embedded,
        "redis-cli" | "valkey-cli" | "keydb-cli" => databases::redis,
        "createdb" | "dropdb" | "mysqladmin" | "mariadb-admin" => databases::administer,
        "curl" => network::curl,
        "wget" => network::wget,
        "nc" | "ncat" | "netcat" | "socat" | "telnet" | "http" | "https" | "xh" | "mail" | "mailx"
        | "mutt" | "sendmail" | "sftp" | "ftp" | "lftp" | "dig" | "nslookup" | "ping" => network::connect,

        // The machine.
        "kill" => system::kill,
        "ps" => system::ps,
        "taskkill" | "taskkill.exe" => system::kill_image,
        "userdel" | "deluser" => system::remove_user,
        "pkill" | "killall" | "killall5" | "pgrep" | "pidof" => system::by_name,
        "shutdown" | "reboot" | "poweroff" | "halt" | "init" | "telinit" | "systemctl" | "loginctl"
        | "launchctl" => system::power,
        "mke2fs" | "mkswap" | "fdisk" | "sfdisk" | "gdisk" | "sgdisk" | "cfdisk" | "parted" | "wipefs"
        | "blkdiscard" | "pvcreate" | "diskutil" | "cryptsetup" => system::disk,
        _ if program.starts_with("mkfs") || program.starts_with("newfs") => system::disk,

        _ if interpreters::is_python(program) => interpreters::python,
        _ if wrappers::wrapper(program).is_some() => wrappers::wrap,
        _ => return None,
    })
}
