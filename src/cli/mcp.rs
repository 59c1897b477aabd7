//! `rh-guard mcp`: the Jev tools for an agent, over standard input and output.

use std::process::ExitCode;
use std::time::SystemTime;

use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::Outcome;
use crate::fs::jev::Jev;
use crate::jev::tools::{Tool, guidance};
use crate::strings::excerpt;

struct Server {
    /// MCP over stdio has one session for each process.
    session: String,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut info = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("rh-guard", env!("CARGO_PKG_VERSION")));
        info.instructions = Jev::from_environment().ok().and_then(|jev| guidance(jev.settings()));
        info
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(Tool::ALL.map(definition).into()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown =
            || ErrorData::invalid_params(format!("there is no tool `{}`", excerpt(&request.name)), None);
        let tool = Tool::named(&request.name).ok_or_else(unknown)?;
        let arguments = serde_json::Value::from(request.arguments.unwrap_or_default()).to_string();
        let session = self.session.clone();
        // The config is read for each call, so that a new budget holds at once.
        let call = move || Jev::from_environment()?.call(tool, &arguments, Some(&session));
        let outcome = tokio::task::spawn_blocking(call).await;
        let result = match outcome.map_err(|error| ErrorData::internal_error(error.to_string(), None))? {
            Ok(answer) => {
                let mut result = CallToolResult::success(vec![ContentBlock::text(answer.text)]);
                result.structured_content = serde_json::from_str(answer.data.get()).ok();
                result
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
        };
        Ok(result.into())
    }
}

fn definition(tool: Tool) -> model::Tool {
    // A tool that sends text away and spends money is not marked read-only, which hosts take as leave to run it.
    let hints = ToolAnnotations::new().read_only(!tool.sends()).destructive(false).open_world(tool.sends());
    model::Tool::new(tool.name(), tool.description(), model::object(tool.input_schema()))
        .with_annotations(hints)
}

pub(super) fn run() -> Outcome {
    let server = Server { session: format!("mcp {} {:?}", std::process::id(), SystemTime::now()) };
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        server.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(ExitCode::SUCCESS)
    })
}
