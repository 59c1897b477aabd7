use std::io::Write;
use std::process::{Command, Stdio};

use super::parse;

const SCRIPTS: &[&str] = &[
    "a | b |& c && d || e & f; g",
    "x=1 y+=(a 'b c') z[0]=2 cmd >out 2>&1 <in &>>log",
    "if a; then b; elif c\nthen d; else e; fi >f",
    "for i in 1 2; do a $i; done; for ((i=0;i<2;i++)); do b; done; for j do c; done",
    "while read -r l; do a \"$l\"; done < <(b); until c; do :; done",
    "case $x in a|b) c;; (d) ;& *) e\nesac",
    "f() { a; }; function g { b; }; function h() ( c )",
    "[[ $a =~ ^(b|c)$ && -n $d ]] && (( e > 1 )) && ( (f); g )",
    "a \"$(b \"c $(d) `e`\")\" ${f:-${g:-h}} ${#i[@]} $((1 + (2))) $'\\'' \\\n j",
    "a <<E <<-'F'\n$(b)\nE\n\tc\n\tF\nd",
    "a \"$(cat <<'E'\nit's ) \" fine\nE\n)\"",
    "a $(case b in c) d;; esac) # comment ' \n! time e",
    "{ a; b; } | { c & }",
];

/// Whether bash accepts the script. `-n` only parses: nothing runs.
fn bash_accepts(script: &str) -> bool {
    let mut bash = Command::new("bash");
    bash.args(["-n", "-O", "extglob"]).env_clear().stdin(Stdio::piped()).stderr(Stdio::null());
    let mut bash = bash.spawn().unwrap();
    bash.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    bash.wait().unwrap().success()
}

fn accepts(script: &str) -> bool {
    parse(script, 0).unwrap().unparsed.is_none()
}

#[test]
fn agrees_with_bash() {
    let broken =
        ["a |", "a &&", "if a; then fi", "(a", "a)", "a 'b", "a \"$(b\"", "{ a }", "done", "a; ; b", "a >"];
    for script in SCRIPTS.iter().chain(&broken) {
        assert_eq!(accepts(script), bash_accepts(script), "{script}");
    }
}

#[test]
fn accepts_nearly_every_mutation_that_bash_accepts() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut valid, mut rejected) = (0, Vec::new());
    for _ in 0..600 {
        let mut script = random.choice(SCRIPTS).unwrap().to_string();
        let at = random.usize(..script.len());
        match char::from(*random.choice(b" \n;&|()<>{}[]$`'\"\\#=!").unwrap()) {
            _ if random.bool() => drop(script.remove(at)),
            inserted => script.insert(at, inserted),
        }
        let accepted = accepts(&script);
        if bash_accepts(&script) {
            valid += 1;
            rejected.extend((!accepted).then_some(script));
        }
    }
    assert!(rejected.len() * 50 < valid, "{rejected:#?}");
}

#[test]
fn keeps_the_statements_before_an_error() {
    let script = parse("a; b\nc 'd", 0).unwrap();
    assert_eq!((script.steps.len(), script.unparsed), (2, Some("\nc 'd")));
}
