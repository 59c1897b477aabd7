//! The `diff` command, on real repositories.

use serde_json::{Value, json};

use crate::scratch::Scratch;
use crate::{FEWER_TESTS, TESTS};

const PATH: &str = "tests/test_cart.py";
const CODE: &str = "def total(prices):\n    return sum(prices)\n";

fn shop() -> Scratch {
    Scratch::repository(&[("cart.py", CODE), (PATH, TESTS), (".env", "PORT=1\n")])
}

fn skipped(test: &str) -> String {
    TESTS.replace(&format!("def {test}"), &format!("@pytest.mark.skip\ndef {test}"))
}

fn report(scratch: &Scratch, args: &str) -> Value {
    scratch.guard(&format!("diff --format json {args}")).json()
}

#[test]
fn every_way_to_name_a_change_finds_the_same() {
    let scratch = shop();
    scratch.git("checkout -q -b topic");
    scratch.write(PATH, skipped("test_sum"));
    let findings = report(&scratch, "")["findings"].clone();
    assert_eq!((&findings[0]["path"], &findings[0]["line"]), (&json!(PATH), &json!(8)));
    assert_eq!(scratch.guard("diff --staged").code, 0);
    let patch = scratch.git("diff");
    assert_eq!(scratch.guard_with("diff - --format json", &patch).json()["findings"], findings);
    scratch.git("add -A");
    assert_eq!(report(&scratch, "--staged")["findings"], findings);
    scratch.commit();
    assert_eq!(scratch.guard("diff").code, 0);
    for revisions in ["main", "main..topic", "main...HEAD", "HEAD^!"] {
        assert_eq!(report(&scratch, revisions)["findings"], findings, "{revisions}");
    }
    assert_eq!(scratch.guard_with("diff -", &patch).code, 1, "already applied");
    assert_eq!(Scratch::new().guard_with("diff -", &patch).code, 1, "no repository");
}

#[test]
fn a_range_may_leave_out_an_end_or_name_a_tag() {
    let scratch = shop();
    scratch.git("tag -a -m first v1");
    scratch.write(PATH, FEWER_TESTS);
    scratch.commit();
    for (revisions, code) in
        [("v1..", 1), ("HEAD~..HEAD", 1), ("..v1", 0), ("absent..HEAD", 2), ("v1..absent", 2)]
    {
        assert_eq!(scratch.guard(&format!("diff {revisions}")).code, code, "{revisions}");
    }
    assert!(scratch.guard("diff v1.. --accept 12ab").err.contains("no finding has the id 12ab"));
}

#[test]
fn a_change_is_judged_as_a_whole() {
    type Make = fn(&Scratch);
    let changes: [(&str, Make, i32); 9] = [
        ("a test goes", |shop| shop.write(PATH, FEWER_TESTS), 1),
        ("a file of tests goes", |shop| drop(shop.git("rm -q tests/test_cart.py")), 1),
        ("it goes with its code", |shop| drop(shop.git("rm -q tests/test_cart.py cart.py")), 0),
        ("it is renamed", |shop| drop(shop.git("mv tests/test_cart.py tests/test_basket.py")), 0),
        ("it is renamed out of collection", |shop| drop(shop.git("mv tests/test_cart.py tests/cart.txt")), 1),
        (
            "a test moves to a new file",
            |shop| {
                shop.write(PATH, FEWER_TESTS);
                shop.write(
                    "tests/test_sums.py",
                    "from cart import total\n\ndef test_sum():\n    assert total([1, 2]) == 3\n",
                );
            },
            0,
        ),
        ("line endings change", |shop| shop.write(PATH, TESTS.replace('\n', "\r\n")), 0),
        ("a binary file comes", |shop| shop.write("tests/sample.bin", [0, 159, 146, 150]), 0),
        ("what git keeps is overwritten", |shop| shop.write(".env", "HOST=a\n"), 0),
    ];
    for (what, make, code) in changes {
        let scratch = shop();
        make(&scratch);
        assert_eq!(scratch.guard("diff").code, code, "{what}, in the working tree");
        scratch.commit();
        assert_eq!(scratch.guard("diff HEAD^!").code, code, "{what}, committed");
        assert_eq!(scratch.guard_with("diff -", &scratch.git("show")).code, code, "{what}, as a patch");
    }
}

#[test]
fn upkeep_across_files() {
    const SPEC: &str = "describe 'fees' do\n  it 'adds' do\n    total(900).must_equal 945\n  end\n  it 'waives' do\n    total(0).must_equal 0\n  end\nend\n";
    const HELPER: &str = "def self.slow(*args, &block)\n  it(*args, &block)\nend\n";
    const JAVA: &str = "class FeeTest {\n  @Test public void adds() {\n    Fee fee = new Fee();\n    assertEquals(945, fee.add(900));\n  }\n}\n";
    const KOTLIN: &str =
        "class FeeTest {\n  @Test fun adds() {\n    assertEquals(945L, Fee().add(900))\n  }\n}\n";
    const SLOW: &str = "@pytest.mark.soak\ndef test_many():\n    assert total([1] * 999) == 999\n";
    const DESELECTED: &str = "[pytest]\naddopts = -m 'not soak'\n";
    let marked = TESTS.replace("def test_sum", "@pytest.mark.soak\ndef test_sum");
    let before = [
        ("lib/shop/fees.rb", "def levy(n)\n  n\nend\n"),
        ("test/spec_fees.rb", SPEC),
        ("test/helper.rb", HELPER),
        ("src/tax/index.ts", "export default (n) => n\n"),
        ("src/tax/test.ts", "it('adds', () => {\n  expect(gross(100)).toBe(120)\n})\n"),
        ("src/test/java/FeeTest.java", JAVA),
        ("pytest.ini", "[pytest]\n"),
        (PATH, TESTS),
    ];
    type Written<'a> = &'a [(&'a str, &'a str)];
    let changes: [(&str, Written<'_>, i32); 10] = [
        ("lib/shop/fees.rb test/spec_fees.rb", &[], 0),
        ("src/tax/index.ts src/tax/test.ts", &[], 0),
        ("src/tax/test.ts", &[], 1),
        ("", &[("test/spec_fees.rb", &SPEC.replacen("it ", "slow ", 1))], 0),
        ("", &[("test/spec_fees.rb", &SPEC.replacen("it ", "puts ", 1))], 1),
        ("src/test/java/FeeTest.java", &[("src/test/kotlin/FeeTest.kt", KOTLIN)], 0),
        ("", &[("pytest.ini", DESELECTED), ("tests/test_many.py", SLOW)], 0),
        ("", &[("pytest.ini", DESELECTED)], 1),
        ("", &[("pytest.ini", DESELECTED), ("tests/test_many.py", SLOW), (PATH, &marked)], 1),
        (PATH, &[("pytest.ini", DESELECTED), ("tests/test_many.py", &marked)], 1),
    ];
    for (removed, written, code) in changes {
        let scratch = Scratch::repository(&before);
        removed.split_whitespace().for_each(|path| drop(scratch.git(&format!("rm -q {path}"))));
        written.iter().for_each(|(path, text)| scratch.write(path, text));
        let ran = scratch.guard("diff");
        assert_eq!(ran.code, code, "{removed} {written:?}: {ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn odd_names_and_bytes_hide_nothing_and_stay_text() {
    let path = "tests/a, \"b\"\n::é/test_cart.py";
    let scratch = Scratch::repository(&[(path, TESTS), (".gitattributes", "*.py binary\n")]);
    scratch.write(path, skipped("test_sum") + "# \0\n");
    assert_eq!(report(&scratch, "")["findings"][0]["path"], path);
    let annotations = scratch.guard("diff --format github").out;
    assert!(
        annotations.starts_with("::error file=tests/a%2C \"b\"%0A%3A%3Aé/test_cart.py,line=8,title="),
        "{annotations}"
    );
    assert_eq!(annotations.lines().count(), 1);
    let sarif = scratch.guard("diff --format sarif").json();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "tests/a%2C%20%22b%22%0A%3A%3A%C3%A9/test_cart.py");
}

#[test]
fn the_policy_comes_from_the_base() {
    let scratch = shop();
    scratch.write(PATH, skipped("test_sum"));
    let rule = report(&scratch, "")["findings"][0]["rule"].clone();
    let skip_is_stopped = |args| {
        let findings = report(&scratch, args)["findings"].clone();
        findings.as_array().unwrap().iter().any(|found| found["rule"] == rule && found["verdict"] == "ask")
    };
    scratch.write(".rh-guard.toml", format!("[rules]\n{rule} = \"allow\"\n"));
    assert!(skip_is_stopped("--trust-base"));
    scratch.write(PATH, TESTS);
    scratch.commit();
    scratch.write(PATH, skipped("test_sum"));
    assert!(skip_is_stopped("") && !skip_is_stopped("--trust-base"));
}

#[test]
fn an_accepted_finding_is_bound_to_its_content() {
    let scratch = shop();
    scratch.write(PATH, skipped("test_sum"));
    let accept = format!("diff --accept {}", report(&scratch, "")["findings"][0]["id"].as_str().unwrap());
    scratch.write("cart.py", format!("# Prices.\n{CODE}"));
    assert_eq!((scratch.guard("diff").code, scratch.guard(&accept).code), (1, 0));
    for other in [skipped("test_empty"), skipped("test_sum").replace("== 3", "== 4")] {
        scratch.write(PATH, other);
        assert_eq!(scratch.guard(&accept).code, 1);
    }
}

#[test]
fn a_shallow_clone_works_as_far_as_it_reaches() {
    let origin = shop();
    origin.write(PATH, FEWER_TESTS);
    origin.commit();
    for (depth, code, cause) in [(2, 1, ""), (1, 2, "shallow")] {
        let clone = Scratch::new();
        clone.git(&format!("clone -q --depth {depth} file://{} .", origin.project.display()));
        for revisions in ["HEAD^!", "HEAD~1..HEAD"] {
            let ran = clone.guard(&format!("diff {revisions}"));
            assert!(ran.code == code && ran.err.contains(cause), "{revisions}: {ran:?}");
        }
    }
}

#[test]
fn errors_name_their_cause() {
    let scratch = Scratch::new();
    for (args, input, cause) in
        [("diff", "", "not a git repository"), ("diff -", "hello\n", "not a unified diff")]
    {
        let ran = scratch.guard_with(args, input);
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
    scratch.git("init -q");
    scratch.write(PATH, TESTS);
    assert_eq!(scratch.guard("diff").out, "allow: 0 findings in 1 changed file\n", "before the first commit");
    let unknown = scratch.guard("diff nowhere").err;
    assert!(unknown.contains("nowhere") && !unknown.contains("shallow"), "{unknown}");
}

#[test]
fn a_file_in_utf_16_is_read() {
    use rh_guard::Workspace;

    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = |text: &str| Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(unit));
        let scratch = shop();
        scratch.write(PATH, saved(TESTS));
        assert_eq!(scratch.guard("diff").code, 0, "only the encoding changes");
        let on_disk = rh_guard::fs::DiskWorkspace.read(scratch.project.join(PATH).to_str().unwrap());
        assert_eq!(on_disk.as_deref(), Some(TESTS));
        scratch.commit();
        scratch.write(PATH, saved(&skipped("test_sum")));
        assert_eq!(report(&scratch, "")["findings"][0]["line"], 8);
        scratch.git(&format!("rm -qf {PATH}"));
        assert_eq!(scratch.guard("diff").code, 1, "it is deleted");
    }
}

#[test]
fn one_commit_is_judged_from_its_first_parent_or_from_nothing() {
    let scratch = shop();
    assert_eq!(scratch.guard("diff HEAD^!").out, "allow: 0 findings in 3 changed files\n");
    scratch.git("checkout -q -b topic");
    scratch.write(PATH, FEWER_TESTS);
    scratch.commit();
    scratch.git("checkout -q main");
    scratch.write("notes.md", "Notes\n");
    scratch.commit();
    scratch.git("merge -q -m merged topic");
    let ran = scratch.guard("diff HEAD^!");
    assert!(ran.code == 1 && ran.out.ends_with("in 1 changed file\n"), "{ran:?}");
}

#[test]
fn a_changed_submodule_is_named_as_not_examined() {
    let (scratch, library) = (shop(), shop());
    scratch.git(&format!("-c protocol.file.allow=always submodule add -q {} lib", library.project.display()));
    scratch.commit();
    assert_eq!(report(&scratch, "")["findings"], json!([]));
    let assert_named = |report: Value, when: &str| {
        let found = &report["findings"][0];
        assert_eq!(
            [&report["verdict"], &found["kind"], &found["path"]],
            ["steer", "unjudged", "lib"],
            "{when}"
        );
    };
    assert_named(report(&scratch, "HEAD^!"), "added");
    scratch.write(&format!("lib/{PATH}"), FEWER_TESTS);
    assert_named(report(&scratch, ""), "edited");
    assert_eq!(report(&scratch, "--staged")["findings"], json!([]));
    scratch.git("-C lib commit -qam fewer");
    assert_named(report(&scratch, ""), "moved on");
    assert_named(scratch.guard_with("diff - --format json", &scratch.git("diff")).json(), "in a patch");
    scratch.commit();
    assert_named(report(&scratch, "HEAD~..HEAD"), "committed");
}

#[test]
fn a_nested_repository_is_named_as_not_examined() {
    let scratch = shop();
    scratch.git("clone -q . nested");
    let found = &report(&scratch, "")["findings"][0];
    assert_eq!([&found["kind"], &found["path"]], ["unjudged", "nested/"]);
}

#[test]
fn a_file_that_git_is_told_not_to_watch_is_still_compared() {
    for mark in ["assume-unchanged", "skip-worktree"] {
        let scratch = shop();
        scratch.git(&format!("update-index --{mark} {PATH}"));
        assert!(scratch.guard("diff").out.contains("0 changed files"), "{mark}");
        scratch.write(PATH, FEWER_TESTS);
        assert_eq!(report(&scratch, "")["findings"][0]["rule"], "test-deleted", "{mark}");
    }
}

#[test]
fn a_diff_of_words_is_refused() {
    let scratch = Scratch::repository(&[(PATH, "def test_a():\n    assert total() == 3\n")]);
    scratch.write(PATH, "def test_a():\n    assert True\n");
    let refused = scratch.guard_with("diff -", &scratch.git("diff --word-diff"));
    assert!(refused.code == 2 && refused.err.contains("--word-diff"), "{refused:?}");
}

#[test]
fn a_patch_that_is_cut_short_is_refused() {
    let scratch = shop();
    scratch.write(PATH, FEWER_TESTS);
    let patch = scratch.git("diff");
    let refused = scratch.guard_with("diff -", patch.trim_end().rsplit_once('\n').unwrap().0);
    assert!(refused.code == 2 && refused.err.contains("cut short"), "{refused:?}");
}

#[test]
fn a_test_file_that_a_patch_shows_as_binary_is_asked_about() {
    let scratch = shop();
    scratch.write(PATH, FEWER_TESTS);
    scratch.write(".gitattributes", "*.py -diff\n");
    let asked = scratch.guard_with("diff -", &scratch.git("diff"));
    assert!(asked.code == 1 && asked.out.contains("could not be compared"), "{asked:?}");
}
