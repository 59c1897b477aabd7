use rh_guard::Event;

use crate::{assert_all, assert_leaves, effects};

const LINES: &str = "a\nb\nc\nb\nd\n";

fn applied(program: &str, patch: &str) -> String {
    format!("{program} <<'EOF'\n{patch}\nEOF")
}

#[test]
fn hunks_find_their_place() {
    let unified = |program, hunks| applied(program, &format!("--- a/f\n+++ b/f\n{hunks}"));
    let envelope = |hunks| {
        applied("apply_patch", &format!("*** Begin Patch\n  *** Update File: f\n{hunks}\n*** End Patch"))
    };
    let table = [
        (unified("git apply", "@@ -4 +4 @@\n-b\n+X"), "a b c X d"),
        (unified("patch -p1", "@@ -40,9 +40,1 @@\n a\n-b\n+X\n+Y"), "a X Y c b d"),
        (unified("patch", "@@ -1,0 +2 @@\n+X"), "a X b c b d"),
        (unified("patch -p1", "@@ -2,3 +2,3 @@\n stale\n-c\n+X\n b"), "a b X b d"),
        (unified("git apply -R", "@@ -1,2 +1,2 @@\n-X\n+a\n b"), "X b c b d"),
        (unified("git apply --check", "@@ -1 +1 @@\n-a\n+X"), "a b c b d"),
        (unified("git am", "@@ -5 +5 @@\n-d\n+X\n\\ No newline at end of file\n-- \n2.40"), "a b c b X"),
        (unified("git apply", "@@ -1 +1 @@\n-a\n+X").replace("a\n+", "a\r\n+"), "X b c b d"),
        (envelope("-b\n+X"), "a X c b d"),
        (envelope("@@ c\n-b\n+X"), "a b c X d"),
        (envelope("@@\n-  a  \n+X\n\n@@\n+Y"), "X b c b d Y"),
        (envelope("@@\n-b\n+X\n*** End of File"), "a b c X d"),
    ];
    assert_leaves(LINES, &table.each_ref().map(|(command, after)| (command.as_str(), *after)));
}

#[test]
fn line_endings_and_a_byte_order_mark_survive() {
    let command = applied("git apply", "--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n-a\n+X\n+Y");
    assert_leaves("\u{FEFF}a\r\nb", &[(&command, "\u{FEFF}X  Y  b")]);
}

#[test]
fn whole_file_operations() {
    assert_all(
        [
            ("diff --git a/f b/g h\nrename from f\nrename to g h", "move f to g h"),
            (
                "diff --git a/f b/f\ndeleted file mode 100644\nBinary files a/f and /dev/null differ",
                "delete f",
            ),
            ("diff --git \"a/\\303\\251\" \"b/\\303\\251\"\nnew file mode 100644", "create é"),
            (
                "--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+x\n--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a",
                "create n; delete f",
            ),
            ("diff --git a/f b/f\nold mode 100755\nnew mode 100644", "permission f"),
            (
                "*** Begin Patch\n*** Update File: f\n*** Move to: g\n@@\n-a\n+b\n*** End Patch",
                "write f; move f to g",
            ),
            ("*** Begin Patch\n*** Add File: doc\n+*** Delete File: f\n*** End Patch", "create doc"),
        ]
        .map(|(patch, expected)| {
            (
                patch.into(),
                effects(Event::tool("apply_patch", patch.into()), &[("f", LINES)]),
                expected.into(),
            )
        }),
    );
}
