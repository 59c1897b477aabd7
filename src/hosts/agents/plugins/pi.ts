import { Guard, type User } from "./shim.ts";

const HOST: string = "pi";

/** Ending the run on a blocked call leaves the agent no way to recover, so it is off unless asked for. */
const TERMINATE = process.env.RH_GUARD_PI_TERMINATE === "1";

// The parts of Pi's extension API, and of Prime Agent's, that are used here.
interface Context {
  cwd: string;
  hasUI: boolean;
  sessionManager: { getSessionId(): string };
  ui: {
    confirm(title: string, message: string): Promise<boolean>;
    notify(message: string, type: "warning"): void;
  };
}

interface Events {
  session_start: { reason?: string };
  input: { text: string; source: string };
  before_agent_start: object;
  tool_call: { toolCallId: string };
  tool_result: { toolCallId: string; content: unknown[]; structuredContent?: unknown };
  agent_before_settle: { outcome: string; entries: unknown[]; context: { contextMessages: Message[] } };
  agent_end: { messages: Message[] };
}

interface Message {
  role: string;
  stopReason?: string;
}

interface Pi {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
  ): void;
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
}

function placed(event: object, context: Context): object {
  return { ...event, cwd: context.cwd, session_id: context.sessionManager.getSessionId() };
}

function userOf({ hasUI, ui }: Context): User {
  if (!hasUI) return {};
  return {
    ask: (question) => ui.confirm("Allow this call?", question),
    tell: (text) => ui.notify(text, "warning"),
  };
}

export default function rhGuard(pi: Pi): void {
  const guard = new Guard(HOST);
  const shown = (content: string): object => ({ customType: "rh-guard", content, display: true });
  let promptAdvice: string | undefined;

  async function refusal(history: Message[], context: Context): Promise<string | undefined> {
    const last = history.findLast(({ role }) => role === "assistant");
    if (last?.stopReason === "aborted" || last?.stopReason === "error") return undefined;
    return (await guard.send("stop", placed({ messages: [last] }, context), userOf(context))).reason;
  }

  pi.on("session_start", async (event, context) => {
    await guard.send("session_start", placed(event, context), userOf(context));
  });

  pi.on("input", async ({ text, source }, context) => {
    promptAdvice = (await guard.send("prompt", placed({ text, source }, context), userOf(context))).advice;
  });

  pi.on("before_agent_start", () => {
    const advice = promptAdvice;
    promptAdvice = undefined;
    return advice ? { message: shown(advice) } : undefined;
  });

  pi.on("tool_call", async (event, context) => {
    const reason = await guard.before(event.toolCallId, placed(event, context), userOf(context));
    return reason ? { block: true, reason, terminate: TERMINATE } : undefined;
  });

  pi.on("tool_result", async (event, context) => {
    const text = await guard.after(event.toolCallId, placed(event, context), userOf(context));
    const { content, structuredContent } = event;
    return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
  });

  if (HOST === "pi") {
    pi.on("agent_before_settle", async (event, context) => {
      const reason = event.outcome === "completed" && (await refusal(event.context.contextMessages, context));
      if (!reason) return undefined;
      return { continue: true, entries: [...event.entries, { type: "custom_message", ...shown(reason) }] };
    });
  } else {
    // Prime Agent cannot hold a turn open, but can start another.
    pi.on("agent_end", async ({ messages }, context) => {
      const reason = await refusal(messages, context);
      if (reason) pi.sendUserMessage(reason, { deliverAs: "followUp" });
    });
  }
}
