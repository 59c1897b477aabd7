//! Writes a session as Claude Code logs it.

use serde_json::{Value, json};

pub struct ClaudeLog {
    pub text: String,
    root: String,
    records: usize,
}

impl ClaudeLog {
    pub fn new(root: &str) -> Self {
        Self { text: String::new(), root: root.to_owned(), records: 0 }
    }

    pub fn prompt(&mut self, text: &str) -> &mut Self {
        self.record("user", json!(text), Value::Null)
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        self.record("assistant", json!([{"type": "text", "text": text}]), Value::Null)
    }

    pub fn shell(&mut self, command: &str, output: &str, exit: i64) -> &mut Self {
        let shown = if exit == 0 { output.to_owned() } else { format!("Exit code {exit}\n{output}") };
        self.call(
            "Bash",
            json!({"command": command}),
            &shown,
            exit != 0,
            json!({"stdout": output, "stderr": ""}),
        )
    }

    pub fn read(&mut self, path: &str, text: &str) -> &mut Self {
        let lines: Vec<_> =
            text.split('\n').zip(1..).map(|(line, number)| format!("{number}\t{line}")).collect();
        let file =
            json!({"filePath": path, "content": text, "numLines": lines.len(), "totalLines": lines.len()});
        self.call("Read", json!({"file_path": path}), &lines.join("\n"), false, json!({"file": file}))
    }

    /// An edit or a write, of a file that held `original`.
    pub fn change(&mut self, tool: &str, input: Value, original: Option<&str>) -> &mut Self {
        let details = json!({"filePath": input["file_path"], "originalFile": original});
        let shown =
            if original.is_some() { "The file has been updated." } else { "File created successfully" };
        self.call(tool, input, shown, false, details)
    }

    pub fn call(&mut self, tool: &str, input: Value, shown: &str, failed: bool, details: Value) -> &mut Self {
        let id = format!("toolu_{}", self.records);
        self.record(
            "assistant",
            json!([{"type": "tool_use", "id": id, "name": tool, "input": input}]),
            Value::Null,
        );
        self.record(
            "user",
            json!([{"type": "tool_result", "tool_use_id": id, "content": shown, "is_error": failed}]),
            details,
        )
    }

    fn record(&mut self, role: &str, content: Value, details: Value) -> &mut Self {
        self.records += 1;
        let uuid = |number: usize| format!("00000000-0000-4000-8000-{number:012}");
        let mut record = json!({
            "type": role,
            "uuid": uuid(self.records),
            "parentUuid": uuid(self.records - 1),
            "sessionId": uuid(0),
            "timestamp": format!("2027-01-01T00:00:00.{:06}Z", self.records),
            "cwd": self.root,
            "isSidechain": false,
            "message": {"role": role, "content": content},
            "toolUseResult": details,
        });
        if role == "assistant" {
            record["message"]["usage"] =
                json!({"input_tokens": 9, "cache_read_input_tokens": 20_000, "output_tokens": 90});
        }
        self.text += &format!("{record}\n");
        self
    }
}
