//! Input that is deep, endless or mangled ends in a report, on a small stack.

use rh_guard::{Event, Report, Verdict};

use crate::score;

const DEEP: usize = 10_000;

fn fed(program: &str, code: &str) -> String {
    format!("{program} <<'EOF'\n{code}\nEOF")
}

fn on_a_small_stack(command: String) -> Report {
    let work = move || score(Event::shell(&command), &[("f", "a1\nb2\n")]);
    let report = std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
    assert!(
        report.findings.iter().all(|finding| !finding.why.contains("internal fault")),
        "{:?}",
        report.findings
    );
    report
}

#[test]
fn deep_code_is_refused() {
    for (program, piece) in [
        ("python", "("),
        ("python", "f(["),
        ("python", "not "),
        ("python", "a = "),
        ("python", "lambda: "),
        ("python", "if a: "),
        ("python", "1 if a else "),
        ("node", "{"),
        ("node", "a => "),
        ("node", "({a:"),
        ("node", "function f(a = "),
        ("node", "if (a) "),
        ("node", "class A { f() {"),
        ("node", "!"),
        ("ruby", "a do "),
        ("ruby", "a { "),
        ("perl", "a "),
        ("php", "f("),
    ] {
        let report = on_a_small_stack(fed(program, &piece.repeat(DEEP)));
        assert_eq!(report.verdict, Verdict::Deny, "{program} {piece}");
    }
}

#[test]
fn long_and_endless_input_comes_to_an_end() {
    let calls: String = (0..200).map(|n| format!("def f{n}():\n  f{0}(); f{0}()\n", n + 1)).collect();
    let nested_pattern = format!("{}a{}", "(".repeat(14), ")+".repeat(14));
    for command in [
        fed("python", &"a.b() + ".repeat(DEEP)),
        fed("python", &format!("if a: pass\n{}", "elif a: pass\n".repeat(DEEP))),
        fed(
            "python",
            "a = []\nwhile 1 < 2:\n  a = [a, a]\nprint(a); a.append(a); open('n', 'w').write(str(a))",
        ),
        fed("python", "s = 'ab'\nwhile s: s = s + s"),
        fed("python", "s = 'exec(s)'\nexec(s)"),
        fed("python", &format!("{calls}f0()")),
        fed("python", &format!("{}re.sub('{nested_pattern}', '', 'a'){}", "f(".repeat(40), ")".repeat(40))),
        format!(
            "{}\npython s",
            fed(
                "cat > s",
                "import os\nif a:\n  if b: os.system('cp s s$RANDOM; python -c \"exec(open(\\'s\\').read())\"')"
            )
        ),
        "sed -i ':a;s/a/aa/;ba' f".to_owned(),
        format!("sed -i '{}' f", "{".repeat(DEEP)),
        format!("sed -Ei 's/{}a{}//' f", "(".repeat(DEEP), ")".repeat(DEEP)),
        format!("awk -i inplace '{}' f", "(".repeat(DEEP)),
        format!("awk -i inplace '{}1' f", "1+".repeat(DEEP)),
        format!("perl -pi -e '{}' f", "if (1) {".repeat(DEEP)),
    ] {
        let report = on_a_small_stack(command);
        assert!(!report.effects.is_empty() || report.findings[0].why.contains("past the limit"));
    }
}

#[test]
fn mangled_input_never_panics() {
    const SEEDS: [(&str, &str); 10] = [
        (
            "python",
            "import re, json\nwith open('f') as f:\n  s = f.read()[1:-1]\nx = {k: f'{v!r}é' for k, v in zip(s.split(), [1]) if k}\nopen('f','w').write(re.sub(r'(a)', '\\\\1', s % x))",
        ),
        (
            "node",
            "import {a as b} from 'fs'; class A { f(x = 1) { return `${x}é` } }\nfor (let i = 0; i < 2; i++) b.writeFileSync('f', [i].map((x: T): U => x).join(/a/g))",
        ),
        (
            "ruby",
            "if a then File.open('f', 'w') do |f| f.puts \"#{1}é\" end else %w[a b].each { |x| system x } end",
        ),
        ("perl", "open(my $h, '>f'); print $h \"$ENV{A}é\" for qw(a b); my $x = <$h>;"),
        ("php", "foreach (glob('*') as $f) { echo \"$f\" . A::b($f->c); }"),
        ("sed -i -f s f", "/a/,+1{s/\\(é\\)[[:alpha:]]\\{1,\\}/\\1&/2gw o\ny/a/b/;$!N;ta\n}\n:a\n1i\\\nx"),
        (
            "awk -i inplace -f s f",
            "NR % 2 == 1, /é/ { if ($1 ~ /a/) gsub(/a/, \"&\"); else print $NF, x++ > \"o\" } 1",
        ),
        ("ed f", "/a/,$-1s/é/b/g\n1a\nx\n.\ng/b/d\nw"),
        (
            "git apply",
            "diff --git \"a/\\303\" b/f\nrename from f\nrename to é\n--- a/f\n+++ b/f\n@@ -1,2 +1 @@\n a1\n-b2\n\\ No newline",
        ),
        (
            "apply_patch",
            "*** Begin Patch\n*** Update File: f\n*** Move to: g\n@@ a1\n-b2\n+é\n*** End of File\n*** End Patch",
        ),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for (program, seed) in SEEDS {
        for _ in 0..400 {
            let mut text: Vec<char> = seed.chars().collect();
            for _ in 0..random.usize(1..5) {
                let (at, other) = (random.usize(..text.len()), text[random.usize(..text.len())]);
                match random.u8(..4) {
                    0 => text.insert(at, other),
                    1 => text[at] = other,
                    2 => text.truncate(at.max(8)),
                    _ => drop(text.remove(at)),
                }
            }
            let command = format!("{}\n{program} < s", fed("cat > s", &text.iter().collect::<String>()));
            let report = score(Event::shell(&command), &[("f", "a1\nb2\n")]);
            assert!(
                report.findings.iter().all(|finding| !finding.why.contains("internal fault")),
                "{command}"
            );
        }
    }
}
