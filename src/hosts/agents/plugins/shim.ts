// Carries the host's events to `rh-guard hook` and the replies back. All judging is done there.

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
      if (reply.action === "reject-and-continue")
        reply = { ...reply, block: true, reason: reply.message ?? "" };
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

export type { User };
export { Guard, run };
