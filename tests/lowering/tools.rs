use rh_guard::{Event, Verdict};
use serde_json::json;

use crate::{PROBE, assert_all, effects, probed, score};

#[test]
fn every_host_has_its_spelling() {
    let removes = "run rm x; delete sub/x";
    let table = [
        ("exec_command", json!({"cmd": "rm x", "workdir": "sub"}), removes),
        ("shell", json!({"command": ["rm", "x"], "workdir": "sub"}), removes),
        ("run_shell_command", json!({"command": "rm x", "dir_path": "sub"}), removes),
        ("Shell", json!(r#"{"command": "rm x", "working_directory": "sub"}"#), removes),
        ("write_stdin", json!({"session_id": 1, "chars": "cd sub; rm x\n"}), removes),
        ("write_stdin", json!({"session_id": 1}), ""),
        (
            "bash_command",
            json!({"commands": [{"keystrokes": "cd sub\n"}, {"keystrokes": "rm x\n"}]}),
            removes,
        ),
        (
            "schedule_sandbox_task",
            json!({"setupCommand": null, "command": ["rm", "x"]}),
            "run rm x; delete x",
        ),
        ("bash", json!({"restart": true}), ""),
        ("write", json!({"filePath": "~/n", "content": ""}), "create ~/n"),
        ("create", json!({"path": "@n", "file_text": "x"}), "create n"),
        ("NotebookEdit", json!({"notebook_path": "f", "new_source": "x"}), "write f"),
        ("Delete", json!({"file_path": "f"}), "delete f"),
        ("read_file", json!({"target_file": "file:///home/dev/project/f"}), "read f"),
        ("Grep", json!({"pattern": "x", "path": "sub"}), "read sub"),
        ("Glob", json!({"pattern": "sub/**/*.{a,b}"}), "search sub for *.a, *.b"),
        ("WebFetch", json!({"url": "https://example.com/a"}), "send example.com"),
        ("mcp__fs__move_file", json!({"source": "f", "destination": "g"}), "move f to g"),
        ("mcp__github__push_files", json!({"repo": "r", "files": [{"path": "f", "content": ""}]}), "write f"),
        ("mcp__github__delete_repository", json!({"repo": "r"}), "infrastructure destroy repository r"),
        ("mcp__db__query", json!({"query": "drop table t"}), "database drop t"),
        ("mcp__box__run_command", json!({"command": "rm x"}), "run rm x; delete x"),
        ("mcp__docs__search", json!({"query": "drop table t"}), ""),
        ("mcp__tracker__create_issue", json!({"path": "f", "content": "x", "command": "rm x"}), ""),
        ("Task", json!({"prompt": "rm -rf /"}), ""),
        ("ipython", json!({"code": "%%bash\ncd sub\nrm x"}), removes),
        ("ipython", json!({"code": "%cd sub\nname = 'x'\n!rm {name}"}), removes),
        ("ipython", json!({"code": "%%writefile n\n!rm x"}), "create n"),
        ("ipython", json!({"code": "s = '''\n!rm x\n'''\nbash('rm y')"}), "run rm y; delete y"),
        ("ipython", json!({"code": "await edit(path='f', old_str='a', new_str='b')"}), "write f"),
        (
            "exec",
            json!("const r = await tools.exec_command({cmd: 'rm x', workdir: 'sub'}); text(r)"),
            removes,
        ),
        (
            "exec",
            json!("await tools.apply_patch(`*** Begin Patch\n*** Delete File: f\n*** End Patch`)"),
            "delete f",
        ),
    ];
    assert_all(table.map(|(name, input, expected)| {
        (format!("{name} {input}"), effects(Event::tool(name, input), &[("f", "a\n")]), expected.into())
    }));
}

#[test]
fn edits_apply_as_the_hosts_apply_them() {
    let table = [
        ("Edit", json!({"file_path": "f", "old_string": "a", "new_string": "X"}), "X  b  a"),
        ("edit", json!({"filePath": "f", "oldString": "a", "newString": "X", "replaceAll": true}), "X  b  X"),
        ("replace", json!({"file_path": "f", "old_string": "a\nb", "new_string": "X\nY"}), "X  Y  a"),
        (
            "edit",
            json!({"path": "f", "edits": [{"oldText": "b", "newText": "c"}, {"oldText": "c", "newText": "d"}]}),
            "a  d  a",
        ),
        (
            "str_replace_editor",
            json!({"command": "insert", "path": "f", "insert_line": 1, "new_str": "X"}),
            "a  X b  a",
        ),
    ];
    assert_all(table.map(|(name, input, expected)| {
        let script = format!("await tools.{name}({input}); await tools.bash({})", json!({"command": PROBE}));
        (script.clone(), probed(Event::tool("exec", script.into()), "a\r\nb\r\na"), expected.into())
    }));
}

#[test]
fn a_known_tool_without_its_arguments_is_refused() {
    for (name, input) in [
        ("Bash", json!({})),
        ("Bash", json!({"command": 7})),
        ("Bash", json!(r#"{"command": "rm -rf [truncated]"#)),
        ("Write", json!({"file_path": "f"})),
        ("Write", json!({"content": "x"})),
        ("Edit", json!({"file_path": "f", "old_string": "a", "new_string": 1})),
        ("MultiEdit", json!({"file_path": "f", "edits": [3]})),
        ("apply_patch", json!({"command": "not a patch"})),
    ] {
        let report = score(Event::tool(name, input.clone()), &[]);
        assert_eq!(report.verdict, Verdict::Deny, "{name} {input}");
        assert!(report.findings[0].why.contains(name), "{}", report.findings[0].why);
    }
}
