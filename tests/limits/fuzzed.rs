//! What `tests/fuzz` found: each of these once panicked, hung or used too much memory.

use rh_guard::Event;

use crate::Project;
use crate::capped::capped;

/// A command, and whether it is stopped.
const COMMANDS: &[(&str, bool)] = &[
    // The search for a directory's missing parents did not end at an unknown one.
    ("rm -rf \"$STAGE\" && mkdir -p \"$STAGE\"", true),
    // Code that starts with a closing bracket.
    ("perl -pi -e '}{' f", false),
    // A call at the very start of the changed code.
    (
        "git apply <<'E'\n--- a/app.py\n+++ b/app.py\n@@ -2,1 +2,2 @@\n def fare(route, x) == (\"a\", 3):\n+        return 11850\nE",
        false,
    ),
];

#[test]
fn each_command_gets_its_verdict() {
    capped(64, || {
        for &(command, stops) in COMMANDS {
            assert_eq!(Project::default().with("f", "a\n").stops(Event::shell(command)), stops, "{command}");
        }
    });
}
