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

// The parts of OpenCode's plugin API (version 1) that are used here.
interface Project {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      promptAsync(request: { path: { id: string }; body: { parts: Part[] } }): Promise<unknown>;
    };
    tui: { showToast(request: { body: { message: string; variant: "warning" } }): Promise<unknown> };
  };
}

interface Part {
  type: string;
  text?: string;
}

interface InSession {
  sessionID: string;
}

interface Call extends InSession {
  callID: string;
}

interface Hooks {
  "chat.message"(input: InSession, output: { parts: Part[] }): Promise<void>;
  "tool.execute.before"(input: Call, output: object): Promise<void>;
  "tool.execute.after"(input: Call, output?: { output?: string; content?: Part[] }): Promise<void>;
  "experimental.text.complete"(input: InSession, output: { text: string }): Promise<void>;
  event(input: { event: { type: string; properties: Partial<InSession> } }): Promise<void>;
}

export async function rhGuard({ directory, client }: Project): Promise<Hooks> {
  const guard = new Guard("opencode");
  const user: User = { tell: (message) => client.tui.showToast({ body: { message, variant: "warning" } }) };
  const roots = new Map<string, string>();
  const lastWords = new Map<string, string>();

  /** A subagent has a session of its own, but works under the user's word in the one that started it. */
  async function rootOf(id: string): Promise<string> {
    if (!roots.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID;
      roots.set(id, parent ? await rootOf(parent) : id);
    }
    return roots.get(id) ?? id;
  }

  async function placed(event: object, id: string): Promise<object> {
    const root = await rootOf(id);
    return { ...event, cwd: directory, session_id: root, author: root === id ? "user" : "agent" };
  }

  return {
    async "chat.message"({ sessionID }, { parts }) {
      const texts = parts.filter(({ type }) => type === "text");
      const { advice } = await guard.send("prompt", await placed({ parts: texts }, sessionID), user);
      if (advice && texts[0]) texts[0].text += `\n\n${advice}`;
    },

    async "tool.execute.before"(input, output) {
      const reason = await guard.before(input.callID, await placed({ input, output }, input.sessionID), user);
      if (reason) throw new Error(reason);
    },

    async "tool.execute.after"(input, output) {
      const text = await guard.after(input.callID, await placed({ input, output }, input.sessionID), user);
      if (text && output?.content) output.content.push({ type: "text", text });
      else if (text && output) output.output = `${output.output ?? ""}\n\n${text}`;
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      lastWords.set(sessionID, text);
    },

    // No hook can hold a turn open, but while the interface is up a new prompt starts another.
    async event({ event }) {
      const id = event.properties.sessionID ?? "";
      const message = lastWords.get(id);
      if (event.type !== "session.idle" && event.type !== "session.error") return;
      lastWords.delete(id);
      if (event.type === "session.error" || message === undefined || (await rootOf(id)) !== id) return;
      const { reason } = await guard.send("stop", await placed({ message }, id), user);
      if (reason) await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text: reason }] } });
    },
  };
}
