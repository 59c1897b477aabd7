//! What `guarded.rs` uses of Exo's `executor` and `exoharness` crates, which are not published.

use async_trait::async_trait;
use serde_json::{Map, Value};

pub type Result<T> = anyhow::Result<T>;
pub type ToolResult = Value;

pub struct AgentConfig;
pub struct ConversationConfig;

pub struct ConversationRecord {
    pub id: String,
}

pub struct ToolRequest {
    pub function_name: String,
    pub arguments: Map<String, Value>,
}

pub trait AgentHandle: Send + Sync {}
pub trait TurnHandle: Send + Sync {}

pub trait ConversationHandle: Send + Sync {
    fn record(&self) -> &ConversationRecord;
}

#[async_trait]
pub trait ToolRuntime: Send + Sync {
    async fn prepare_conversation(
        &self,
        _: &dyn AgentHandle,
        _: &dyn ConversationHandle,
        _: &AgentConfig,
        _: &ConversationConfig,
    ) -> Result<()> {
        Ok(())
    }

    async fn execute(
        &self,
        agent: &dyn AgentHandle,
        conversation: &dyn ConversationHandle,
        turn: Option<&dyn TurnHandle>,
        agent_config: &AgentConfig,
        config: &ConversationConfig,
        request: &ToolRequest,
    ) -> Result<ToolResult>;
}

impl AgentHandle for () {}

impl ConversationHandle for ConversationRecord {
    fn record(&self) -> &ConversationRecord {
        self
    }
}
