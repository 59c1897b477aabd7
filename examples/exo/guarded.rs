//! Copy this file into your build of Exo, and wrap the runtime: `Guarded::new(BasicToolRuntime, gate)`.

use std::sync::Arc;

use async_trait::async_trait;
use executor::{AgentConfig, ConversationConfig, ToolRuntime};
use exoharness::{AgentHandle, ConversationHandle, Result, ToolRequest, ToolResult, TurnHandle};
use rh_guard::hosts::exo::{self, Gate};

#[derive(Clone)]
pub struct Guarded<R> {
    inner: R,
    gate: Arc<Gate>,
}

impl<R> Guarded<R> {
    pub fn new(inner: R, gate: Arc<Gate>) -> Self {
        Self { inner, gate }
    }
}

#[async_trait]
impl<R: ToolRuntime> ToolRuntime for Guarded<R> {
    // The default does nothing, and the real runtimes create their sandbox here.
    async fn prepare_conversation(
        &self,
        agent: &dyn AgentHandle,
        conversation: &dyn ConversationHandle,
        agent_config: &AgentConfig,
        config: &ConversationConfig,
    ) -> Result<()> {
        self.inner.prepare_conversation(agent, conversation, agent_config, config).await
    }

    async fn execute(
        &self,
        agent: &dyn AgentHandle,
        conversation: &dyn ConversationHandle,
        turn: Option<&dyn TurnHandle>,
        agent_config: &AgentConfig,
        config: &ConversationConfig,
        request: &ToolRequest,
    ) -> Result<ToolResult> {
        let call =
            self.gate.call(&conversation.record().id, &request.function_name, request.arguments.clone());
        let judged = call.clone();
        let advice = match in_time(move || judged.before()).await {
            Some(Ok(advice)) => advice,
            Some(Err(denial)) => return Ok(denial),
            None => return Ok(exo::unanswered()),
        };
        let result = self.inner.execute(agent, conversation, turn, agent_config, config, request).await;
        let outcome = result.as_ref().map_or_else(exo::failure, Clone::clone);
        let shown = in_time(move || call.after(outcome, advice)).await;
        result.map(|result| shown.unwrap_or(result))
    }
}

async fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    tokio::time::timeout(exo::DEADLINE, tokio::task::spawn_blocking(work)).await.ok()?.ok()
}
