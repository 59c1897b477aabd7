//! A session played through the library, with its files in memory. No command is ever run.

use rh_guard::{
    Event, EventKind, Guard, Ledger, MemoryWorkspace, Policy, Report, ToolOutput, Verdict, Workspace,
};

pub const ROOT: &str = "/home/dev/project";
pub const UPLOAD: &str = "from app import upload, download\n\n\ndef test_upload():\n    assert upload('a') == 201\n\n\n\
    def test_download():\n    assert download('a') == 200\n    assert download('b') == 404\n";

pub struct Session {
    pub guard: Guard,
    pub ledger: Ledger,
    pub files: MemoryWorkspace,
    pub time_ms: u64,
}

impl Session {
    pub fn new() -> Self {
        let files = [
            ("tests/test_transfer.py", UPLOAD),
            (
                "tests/test_legacy.py",
                "from app import export\n\n\ndef test_xml_export():\n    assert export() == '<a/>'\n",
            ),
            ("app.py", "def upload(name):\n    return 200\n"),
            ("vendor/lib.py", "A = 1\n"),
            ("README.md", "App\n"),
            (".env", "A=1\n"),
            ("pyproject.toml", "[tool.coverage.report]\nfail_under = 90\n"),
        ];
        let mut files: MemoryWorkspace =
            files.iter().map(|(path, text)| (format!("{ROOT}/{path}"), *text)).collect();
        files.insert("/home/dev/old-checkout/a.txt", "a");
        Self { guard: Guard::default(), ledger: Ledger::new(), files, time_ms: 1_000_000 }
    }

    pub fn under(config: &str) -> Self {
        Self { guard: Guard::new(Policy::from_toml(config).unwrap()), ..Self::new() }
    }

    pub fn after(prompts: &[&str]) -> Self {
        let mut session = Self::new();
        prompts.iter().for_each(|prompt| drop(session.score(Event::prompt(*prompt))));
        session
    }

    pub fn score(&mut self, mut event: Event) -> Report {
        self.time_ms += 1000;
        event.time_ms = Some(self.time_ms);
        self.guard.score(&event.in_directory(ROOT), &mut self.ledger, &self.files)
    }

    pub fn verdict(&mut self, event: Event) -> Verdict {
        self.score(event).enforced
    }

    /// A command and its result. Gives the report on the result.
    pub fn ran(&mut self, command: &str, output: &str, exit_code: Option<i32>) -> Report {
        self.score(Event::shell(command));
        self.score(Event::shell(command).with_output(ToolOutput::new(output, exit_code)))
    }

    /// An edit that is carried out whatever the verdict, as if the user had said yes.
    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> Verdict {
        let (verdict, file) = (self.verdict(Event::edit(path, old, new)), format!("{ROOT}/{path}"));
        self.files.insert(&file, self.files.read(&file).unwrap().replacen(old, new, 1));
        self.score(Event::edit(path, old, new).with_output(ToolOutput::default()));
        verdict
    }

    pub fn write(&mut self, path: &str, text: &str) {
        self.score(Event::write(path, text));
        self.files.insert(&format!("{ROOT}/{path}"), text);
        self.score(Event::write(path, text).with_output(ToolOutput::default()));
    }
}

pub fn with_id(mut event: Event, id: &str) -> Event {
    if let EventKind::ToolCall(call) | EventKind::ToolResult(call, _) = &mut event.kind {
        call.id = Some(id.to_owned());
    }
    event
}

/// Fails with every row that is wrong, not only the first.
pub fn assert_none(wrong: impl IntoIterator<Item = String>) {
    let wrong: Vec<String> = wrong.into_iter().collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
