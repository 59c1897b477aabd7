import { Guard, run } from "./shim.ts";

const JEV_TIMEOUT_MS = 120_000;

// The parts of DSH's plugin API that are used here. Importing its packages could load a second copy of them.
interface Message {
  id: string;
  role: string;
  content: { type: string; text?: string }[];
  source: { kind: string; plugin?: string };
}

interface Agent {
  session: {
    header: { id: string; cwd?: string; origin?: "subagent"; parentSession?: string };
    deriveMessages(): Message[];
  };
  steer(message: Message): void;
}

interface Execution {
  callId: string;
  name: string;
  arguments: unknown;
  signal: AbortSignal;
  agent?: Agent;
}

type Next<Decision> = () => Promise<Decision & { kind: string }>;

interface Events {
  "agent/session-start"(event: { agent: Agent; source: string }): unknown;
  "agent/pre-step"(
    event: { agent: Agent; messages: Message[] },
    next: Next<{ messages?: Message[] }>,
  ): unknown;
  "tools/pre-execute"(exec: Execution, next: Next<object>): unknown;
  "tools/post-execute"(
    exec: Execution,
    result: object,
    next: Next<{ additionalContexts?: Message[] }>,
  ): unknown;
  "agent/turn-stopping"(event: { agent: Agent }): unknown;
}

interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): void;
  get(service: "approval"): { request(request: object): Promise<string> } | undefined;
  tools: { register(tool: object): void };
  systemPrompt: { section(section: { name: string; order: number; text: string }): void };
}

/** What `rh-guard jev tools` prints. */
interface Jev {
  offered?: boolean;
  triage?: boolean;
  guidance?: string | null;
  tools?: { name: string; description: string; inputSchema: object }[];
}

export const name = "rh-guard";
export const inject = ["tools", "systemPrompt"];

const roots = new Map<string, string>();

/** A subagent has a session of its own, but works under the user's word in the one that started it. */
function placeOf(agent: Agent | undefined): { cwd: string; session_id?: string; subagent?: boolean } {
  if (!agent) return { cwd: process.cwd() };
  const { id, cwd = process.cwd(), origin, parentSession } = agent.session.header;
  if (origin === "subagent" && parentSession) roots.set(id, roots.get(parentSession) ?? parentSession);
  return { cwd, session_id: roots.get(id) ?? id, subagent: origin === "subagent" };
}

function sessionWords(agent: Agent | undefined): string[] {
  const { session_id } = placeOf(agent);
  return session_id ? ["--session", session_id] : [];
}

function callOf({ callId, name, arguments: input, agent }: Execution): object {
  return { callId, name, input, ...placeOf(agent) };
}

function fromGuard(text: string): Message {
  const source = { kind: "plugin", plugin: name };
  return { id: crypto.randomUUID(), role: "user", content: [{ type: "text", text }], source };
}

export async function apply(context: Context): Promise<void> {
  const guard = new Guard("dsh");
  const stopped = new WeakSet<Execution>();
  let started: Promise<unknown> | undefined;
  let jev: Jev = {};

  context.on("agent/session-start", ({ agent, source }) => {
    const place = placeOf(agent);
    if (!place.subagent) started = guard.send("session_start", { source, ...place });
  });

  context.on("agent/pre-step", async ({ agent, messages }, next) => {
    const typed = messages.filter(({ source }) => source.kind === "user");
    if (typed.length === 0) return next();
    await started;
    const place = placeOf(agent);
    const prompt = typed.flatMap(({ content }) => content.flatMap(({ text }) => text ?? [])).join("\n");
    const [{ advice }, triage] = await Promise.all([
      guard.send("prompt", { prompt, ...place }),
      jev.triage && !place.subagent ? triaged(prompt, agent) : "",
    ]);
    const decision = await next();
    const added = [advice, triage].flatMap((text) => (text ? [fromGuard(text)] : []));
    return decision.messages ? { ...decision, messages: [...decision.messages, ...added] } : decision;
  });

  context.on("tools/pre-execute", async (exec, next) => {
    const { agent, name: toolName, callId, signal } = exec;
    // Asked directly, since DSH drops the reason of an ask that nobody can answer, and with it the approval code.
    const ask = async (reason: string): Promise<boolean> =>
      (await context.get("approval")?.request({ agent, toolName, callId, reason, signal })) ===
      "allowed-once";
    const reason = await guard.before(callId, callOf(exec), { ask });
    if (!reason) return next();
    stopped.add(exec);
    return { kind: "deny", reason };
  });

  context.on("tools/post-execute", async (exec, result, next) => {
    const text = stopped.has(exec) ? undefined : await guard.after(exec.callId, { ...callOf(exec), result });
    const decision = await next();
    if (!text) return decision;
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), fromGuard(text)] };
  });

  context.on("agent/turn-stopping", async ({ agent }) => {
    const last = agent.session.deriveMessages().findLast(({ role }) => role === "assistant");
    const message = last?.content.filter(({ type }) => type === "text");
    const { reason } = await guard.send("stop", { message, ...placeOf(agent) });
    if (reason) agent.steer(fromGuard(reason));
  });

  // The guard above must stand whatever becomes of the Jev tools.
  try {
    jev = JSON.parse(await run(["jev", "tools"], "", AbortSignal.timeout(JEV_TIMEOUT_MS)));
    if (jev.offered) offer(context, jev);
  } catch (error) {
    console.error(`rh-guard: the Jev tools are not available: ${String(error)}`);
  }
}

async function triaged(prompt: string, agent: Agent): Promise<string> {
  const words = ["jev", "triage", ...sessionWords(agent)];
  return (await run(words, prompt, AbortSignal.timeout(JEV_TIMEOUT_MS)).catch(() => "")).trim();
}

function offer(context: Context, { tools = [], guidance }: Jev): void {
  if (guidance) context.systemPrompt.section({ name: "rh-guard:jev", order: 150, text: guidance });
  for (const { name, description, inputSchema } of tools) {
    context.tools.register({
      name,
      description,
      parameters: inputSchema,
      output: { schema: { type: "string" }, render: (_: unknown, text: string) => [{ type: "text", text }] },
      async execute(input: unknown, { agent, signal }: Execution): Promise<string> {
        const words = ["jev", "call", name, ...sessionWords(agent)];
        const deadline = AbortSignal.any([signal, AbortSignal.timeout(JEV_TIMEOUT_MS)]);
        const reply: { ok: boolean; text: string; error: string } = JSON.parse(
          await run(words, JSON.stringify(input), deadline),
        );
        if (!reply.ok) throw new Error(reply.error);
        return reply.text;
      },
    });
  }
}
