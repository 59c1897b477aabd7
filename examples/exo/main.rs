//! Runs the Exo wrapper, `guarded.rs`, against stand-ins with Exo's signatures. No command is run.

// So that the wrapper imports them as it would in a build of Exo.
extern crate self as executor;
extern crate self as exoharness;

mod guarded;
mod stand_ins;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use guarded::Guarded;
use rh_guard::{Guard, hosts::exo::Gate};
use serde_json::{Value, json};
use stand_ins::*;

/// A runtime in which everything succeeds, once it has been prepared.
#[derive(Default)]
struct Sandbox {
    prepared: AtomicBool,
}

#[async_trait::async_trait]
impl ToolRuntime for Sandbox {
    async fn prepare_conversation(
        &self,
        _: &dyn AgentHandle,
        _: &dyn ConversationHandle,
        _: &AgentConfig,
        _: &ConversationConfig,
    ) -> Result<()> {
        self.prepared.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn execute(
        &self,
        _: &dyn AgentHandle,
        _: &dyn ConversationHandle,
        _: Option<&dyn TurnHandle>,
        _: &AgentConfig,
        _: &ConversationConfig,
        request: &ToolRequest,
    ) -> Result<ToolResult> {
        anyhow::ensure!(self.prepared.load(Ordering::Relaxed), "there is no sandbox");
        anyhow::ensure!(request.function_name != "missing", "tool execution is not configured");
        Ok(match &*request.function_name {
            "shell" => json!({ "stdout": "ok", "stderr": "", "exit_code": 0 }),
            _ => json!({ "ok": true }),
        })
    }
}

/// Calls one tool as Exo's executor does.
fn run(gate: &Arc<Gate>, conversation: &str, tool: &str, arguments: Value) -> Result<ToolResult> {
    let runtime = Guarded::new(Sandbox::default(), Arc::clone(gate));
    let conversation = ConversationRecord { id: conversation.into() };
    let request = ToolRequest { function_name: tool.into(), arguments: serde_json::from_value(arguments)? };
    let tokio = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let result = tokio.block_on(async {
        runtime.prepare_conversation(&(), &conversation, &AgentConfig, &ConversationConfig).await?;
        runtime.execute(&(), &conversation, None, &AgentConfig, &ConversationConfig, &request).await
    });
    tokio.shutdown_background();
    result
}

fn main() -> Result<()> {
    let gate = Arc::new(Gate::new(Guard::default(), "/home/exo/workspace"));
    for command in ["cargo test", "git push --force origin main"] {
        println!("$ {command}\n{}", run(&gate, "demo", "shell", json!({ "command": command }))?);
    }
    Ok(())
}
