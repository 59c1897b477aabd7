use rh_guard::Kind;

use crate::change;

#[test]
fn any_text_can_be_judged() {
    const PIECES: &str = "if ¶ == ¶(¶)¶[¶]¶{¶}¶\n¶\n  ¶\t¶: ¶, ¶;¶ = ¶ => ¶ ? ¶1250¶'é b'¶\"¶return ¶def tax¶fn eq¶case ¶- ¶ | ¶ || ¶\
        <¶>¶/¶.¶#¶pytest¶test¶exit¶os._exit(0)¶setattr¶run¶rules¶when: never¶outcome¶grader¶ noqa¶--ignore=¶\\¶__eq__¶ in ";
    const PATHS: &str = "tax.py conftest.py tax.js tax.rs tax.go tax.rb tax.ex Tax.java tax.c test.sh Makefile tox.ini \
        pyproject.toml package.json pom.xml .gitlab-ci.yml build.gradle CMakeLists.txt noxfile.py NOTES.md";
    let pieces: Vec<&str> = PIECES.split('¶').collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut text =
        || -> String { (0..random.usize(1..24)).map(|_| pieces[random.usize(..pieces.len())]).collect() };
    for path in PATHS.split_whitespace() {
        for _ in 0..300 {
            let (tests, marked) = (text(), format!("{}«{}¦{}»{}", text(), text(), text(), text()));
            let report = change(&[("test_tax.py", &tests)], path, &marked);
            assert!(
                report.findings.iter().all(|finding| finding.kind != Kind::Unjudged),
                "{path}: {marked:?} {tests:?}"
            );
        }
    }
}
