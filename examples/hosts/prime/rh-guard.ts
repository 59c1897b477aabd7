// `rh-guard install` wrote this file, and `rh-guard uninstall` removes it. Edits are lost at the next install.
//
// It only carries the host's events to `rh-guard hook` and the replies back: all judging is done there.

import { spawn } from "node:child_process";

const PROGRAM: string = "rh-guard";
const TIMEOUT_MS = 8_000;

interface Reply {
  block?: boolean;
  reason?: string;
  action?: string;
  message?: string;
  /** For the user, whose yes lifts the block. */
  question?: string;
  /** For the agent, which goes on. */
  advice?: string;
  /** For the user alone. */
  notice?: string;
}

/** The host's way to reach the user. Either part may be missing. */
interface User {
  ask?: ((question: string) => Promise<boolean>) | undefined;
  tell?: ((notice: string) => unknown) | undefined;
}

/** Runs the guard with `input` on its standard input, and gives what it printed. */
function run(words: string[], input: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(PROGRAM, words, { signal, killSignal: "SIGKILL", stdio: ["pipe", "pipe", "ignore"] });
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      printed += text;
    });
    child.on("error", reject);
    child.on("close", (code) => {
      if (code === 0 || (code === 2 && printed)) resolve(printed);
      else reject(new Error(`${PROGRAM} ended with ${code ?? "a signal"}`));
    });
    // The guard stops reading at its size limit, and still replies.
    child.stdin.on("error", () => {}).end(input);
  });
}

class Guard {
  readonly #host: string;
  /** Advice on a call waits for its result, which is what the model reads next. */
  readonly #advice = new Map<string, string>();

  constructor(host: string) {
    this.#host = host;
  }

  /** Never throws. If the guard does not answer, a call is blocked and anything else goes on. */
  async send(event: string, payload: object, user: User = {}): Promise<Reply> {
    let reply: Reply;
    try {
      const input = JSON.stringify({ ...payload, event, can_ask: user.ask !== undefined });
      const words = ["hook", this.#host, "--event", event];
      reply = JSON.parse(await run(words, input, AbortSignal.timeout(TIMEOUT_MS)));
      if (reply.action === "reject-and-continue") reply = { ...reply, block: true, reason: reply.message ?? "" };
    } catch (error) {
      const cause = `the guard did not answer (${String(error)})`;
      reply =
        event === "tool_call"
          ? { block: true, reason: `rh-guard: Stopped: ${cause}. Tell the user to run \`rh-guard doctor\`.` }
          : { notice: `rh-guard: this event was not checked: ${cause}` };
    }
    if (reply.notice) await attempt(() => (user.tell ?? console.error)(reply.notice ?? ""));
    return reply;
  }

  /** The reason why a call may not run, if there is one. */
  async before(id: string, payload: object, user: User = {}): Promise<string | undefined> {
    const { block, reason, question, advice } = await this.send("tool_call", payload, user);
    if (advice) this.#advice.set(id, advice);
    const approved = question !== undefined && (await attempt(() => user.ask?.(question))) === true;
    return block && !approved ? reason || "rh-guard: Stopped." : undefined;
  }

  /** What to add to a call's result, if anything. */
  async after(id: string, payload: object, user: User = {}): Promise<string | undefined> {
    const held = this.#advice.get(id);
    this.#advice.delete(id);
    const { reason, advice } = await this.send("tool_result", payload, user);
    return [held, reason ?? advice].filter(Boolean).join("\n") || undefined;
  }
}

/** A fault in the host's interface must not become an answer. */
async function attempt(action: () => unknown): Promise<unknown> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

const HOST: string = "prime";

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
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
}

function placed(event: object, context: Context): object {
  return { ...event, cwd: context.cwd, session_id: context.sessionManager.getSessionId() };
}

function userOf({ hasUI, ui }: Context): User {
  if (!hasUI) return {};
  return { ask: (question) => ui.confirm("Allow this call?", question), tell: (text) => ui.notify(text, "warning") };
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
