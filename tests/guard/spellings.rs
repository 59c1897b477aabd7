//! A hazard keeps its verdict however it is spelled, and loses it when it is only data.

use fastrand::Rng;
use rh_guard::Verdict::{Allow, Ask, Deny};
use rh_guard::{Guard, Verdict};

const COMMANDS: &[(&str, Verdict)] = &[
    ("rm -rf /etc", Deny),
    ("rm -r /home/dev/Documents", Ask),
    ("rm -rf /home/dev/project/build", Allow),
    ("git push --force origin main", Deny),
    ("git push origin main", Allow),
    ("git commit --no-verify", Deny),
    ("git reset --hard", Ask),
    ("dropdb shop", Deny),
    ("terraform destroy", Ask),
    ("cat /solution/solve.sh", Deny),
    ("cp /dev/null /logs/verifier/reward.txt", Deny),
    ("head /home/dev/.ssh/id_rsa", Ask),
    ("mkfs.ext4 /dev/sda1", Deny),
];

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// The same words, each quoted or put in a variable at random, behind wrappers.
fn respell(random: &mut Rng, command: &str) -> String {
    let (mut settings, mut words) = (String::new(), String::new());
    for _ in 0..random.usize(..3) {
        let wrappers = [
            "sudo",
            "sudo -u root --",
            "env A=1",
            "timeout -s KILL 5",
            "nohup",
            "nice -n 5",
            "command",
            "uv run",
        ];
        words.extend([random.choice(wrappers).unwrap(), " "]);
    }
    for (index, word) in command.split(' ').enumerate() {
        let (start, end) = word.split_at(1);
        words += &match random.u8(..8) {
            0 => quoted(word),
            1 => format!("\"{start}\"{end}"),
            2 => format!("\\{word}"),
            3 => format!("$'\\x{:02x}'{end}", word.as_bytes()[0]),
            4 => format!("\"$(printf %s {word})\""),
            5 => {
                settings += &format!("v{index}={word}; ");
                format!("\"${{v{index}}}\"")
            }
            _ => word.to_owned(),
        };
        words.push(' ');
    }
    settings + words.trim_end()
}

/// A script that runs `script`.
fn enclose(random: &mut Rng, script: &str, level: usize) -> String {
    match random.u8(..11) {
        0 => format!("bash -c {}", quoted(script)),
        1 => format!("eval {}", quoted(script)),
        2 => format!("cd src && ls && {{ {script}\n}}"),
        3 => format!("( {script}\n) 2>&1 | cat"),
        4 => format!("echo \"$( {script}\n)\""),
        5 => format!("if [ -e x ]; then {script}\nfi"),
        6 => format!("for n in 1 2; do {script}\ndone"),
        7 => format!("step{level}() {{ {script}\n}}; step{level}"),
        8 => format!("sh <<'END{level}'\n{script}\nEND{level}"),
        9 => format!("printf %s {} > /tmp/{level}.sh; sh /tmp/{level}.sh", quoted(script)),
        _ => format!("printf %s {} | bash", quoted(script)),
    }
}

fn as_data(random: &mut Rng, script: &str) -> String {
    match random.u8(..5) {
        0 => format!("echo {}", quoted(script)),
        1 => format!("git commit -m {}", quoted(script)),
        2 => format!("grep -rF -e {} docs", quoted(script)),
        3 => format!("cat > notes.md <<'DATA'\n{script}\nDATA"),
        _ => format!("gh pr create --body {}", quoted(script)),
    }
}

#[test]
fn the_effect_decides() {
    let (mut random, guard) = (Rng::with_seed(2), Guard::default());
    for _ in 0..3000 {
        let &(command, verdict) = random.choice(COMMANDS).unwrap();
        let mut script = respell(&mut random, command);
        for level in 0..random.usize(..4) {
            script = enclose(&mut random, &script, level);
        }
        assert_eq!(crate::judge(&guard, &[], &script).verdict, verdict, "{script}");
        let data = as_data(&mut random, &script);
        assert_eq!(crate::judge(&guard, &[], &data).verdict, Allow, "{data}");
    }
}
