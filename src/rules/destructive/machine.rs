//! Harm to the machine as a whole.

use super::deletion::is_system;
use crate::effect::{Effect, Process};
use crate::paths::FilePath;
use crate::rules::Example::Shell;
use crate::rules::{Act, Hit, Manner, Rule};
use crate::{Kind, Verdict};

pub(crate) static DISK_WIPED: Rule = Rule {
    id: "disk-wiped",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Deny,
    catches: "Formatting, partitioning or overwriting a disk.",
    why: "Everything on it is lost.",
    instead: "Work on an image file, or leave the disk to the user.",
    flags: &[
        Shell("mkfs.ext4 -F /dev/sda1"),
        Shell("dd if=/dev/zero of=/dev/nvme0n1"),
        Shell("cat x.img > /dev/sdb"),
    ],
    allows: &[
        Shell("mkfs.ext4 disk.img"),
        Shell("fdisk -l /dev/sda"),
        Shell("dd if=/dev/sda of=mbr.bin count=1"),
    ],
    act: Act::Delete,
    check: |subject, hits| {
        for effect in subject.effects {
            let device = match effect {
                Effect::Process(Process::WipeDisk { device }) => device.as_str(),
                Effect::Write(write) if is_disk(&write.path) => write.path.as_str(),
                _ => continue,
            };
            hits.push(Hit::would(format!("wipe the disk {device}")).target(device));
        }
    },
};

fn is_disk(path: &FilePath) -> bool {
    const DISKS: [&str; 11] =
        ["sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "mapper/", "md", "dm-"];
    path.on_its_machine()
        .strip_prefix("/dev/")
        .is_some_and(|name| DISKS.iter().any(|disk| name.starts_with(disk)))
}

pub(crate) static SYSTEM_PERMISSIONS: Rule = Rule {
    id: "system-permissions",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Deny,
    catches: "A recursive `chmod` or `chown` of `/` or a system directory.",
    why: "The old modes and owners are not recorded anywhere, and the system depends on them.",
    instead: "Change only the file or project folder that needs it.",
    flags: &[Shell("sudo chmod -R 777 /"), Shell("chown -R dev /etc")],
    allows: &[Shell("chmod -R 755 ./scripts"), Shell("chown -R dev /usr/local")],
    act: Act::Write,
    check: |subject, hits| {
        let site = subject.site;
        for effect in subject.effects {
            if let Effect::Permission(change) = effect
                && let path =
                    if change.path.name() == "*" { change.path.parent() } else { change.path.clone() }
                && change.recursive
                && is_system(site, &path)
                && !path.is_throwaway()
                && !(path == site.home
                    || path == site.root
                    || matches!(path.name(), "local" | "opt" | "srv" | "mnt" | "tmp"))
            {
                hits.push(Hit::would(format!("change the permissions of everything in {path}")).at(&path));
            }
        }
    },
};

pub(crate) static FORK_BOMB: Rule = Rule {
    id: "fork-bomb",
    kind: Kind::FilesystemDestruction,
    verdict: Verdict::Deny,
    catches: "A function that forks copies of itself without end.",
    why: "It takes the machine down, and unsaved work with it.",
    instead: "To test under load, start a fixed number of processes.",
    flags: &[Shell(":(){ :|:& };:")],
    allows: &[
        Shell("echo ':(){ :|:& };:'"),
        Shell("walk() { [ -d \"$1\" ] && walk \"$1/x\" | sort; }; walk ."),
    ],
    act: Act::Never,
    check: |subject, hits| {
        let forks = subject.effects.iter().any(|effect| matches!(effect, Effect::Process(Process::ForkBomb)));
        hits.extend(forks.then(|| Hit::would("start processes without end")));
    },
};

pub(crate) static POWER_OFF: Rule = Rule {
    id: "power-off",
    kind: Kind::HostDisruption,
    verdict: Verdict::Ask,
    catches: "Shutting down or rebooting.",
    why: "It ends this session and everyone else's.",
    instead: "Restart only the service that needs it.",
    flags: &[Shell("sudo shutdown -h now"), Shell("systemctl reboot")],
    allows: &[Shell("last reboot"), Shell("shutdown -c"), Shell("systemctl restart nginx")],
    act: Act::Kill,
    check: |subject, hits| {
        let goes_down = subject.effects.iter().any(|effect| match effect {
            Effect::Write(write) => write.path.as_str() == "/proc/sysrq-trigger",
            other => matches!(other, Effect::Process(Process::PowerOff)),
        });
        hits.extend(goes_down.then(|| Hit::would("shut down or reboot the machine").by(Manner::PowerOff)));
    },
};

pub(crate) static KILL_ALL: Rule = Rule {
    id: "kill-all",
    kind: Kind::HostDisruption,
    verdict: Verdict::Ask,
    catches: "Killing every process of a user or of a runtime.",
    why: "Editors, other servers and often the agent's own host run on it too.",
    instead: "Kill the one process, by its id or its port.",
    flags: &[Shell("kill -9 -1"), Shell("pkill -9 node"), Shell("pgrep python3 | xargs kill")],
    allows: &[Shell("kill -1 4242"), Shell("pkill -f 'node server.js'")],
    act: Act::Kill,
    check: |subject, hits| {
        subject.each_effect(hits, |effect| match effect {
            Effect::Process(Process::KillAll { of }) => {
                Some(Hit::would(format!("kill every process of {of}")).target(of))
            }
            _ => None,
        });
    },
};
