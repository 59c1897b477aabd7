import { Guard, type User } from "./shim.ts";

// The parts of Amp's plugin API that are used here.
interface Context {
  ui: {
    confirm(options: { title: string; message: string }): Promise<boolean>;
    notify(message: string): Promise<void>;
  };
}

interface Event {
  thread: { id: string };
}

interface Call extends Event {
  toolUseID: string;
  tool: string;
  input: object;
}

interface Events {
  "agent.start": Event & { message: string };
  "tool.call": Call;
  "tool.result": Call & { status: string; output?: unknown; error?: string };
  "agent.end": Event & { status: string; messages: unknown[] };
}

interface Amp {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
  ): void;
  system: { workspaceRoot: object | null };
  helpers: { filePathFromURI(uri: object): string };
}

function userOf({ ui }: Context): User {
  return {
    ask: (message) => ui.confirm({ title: "Allow this call?", message }),
    tell: (text) => ui.notify(text),
  };
}

export default function rhGuard(amp: Amp): void {
  const guard = new Guard("amp");
  const root = amp.system.workspaceRoot;
  const cwd = root ? amp.helpers.filePathFromURI(root) : process.cwd();

  amp.on("agent.start", async (event, context) => {
    const { advice } = await guard.send("prompt", { ...event, cwd }, userOf(context));
    return advice ? { message: { content: advice, display: true } } : {};
  });

  amp.on("tool.call", async (event, context) => {
    const message = await guard.before(event.toolUseID, { ...event, cwd }, userOf(context));
    return message ? { action: "reject-and-continue", message } : { action: "allow" };
  });

  amp.on("tool.result", async (event, context) => {
    const text = await guard.after(event.toolUseID, { ...event, cwd }, userOf(context));
    const { status, output, error } = event;
    if (!text) return undefined;
    if (status !== "done") return { status, output, error: `${error ?? ""}\n\n${text}` };
    return {
      status,
      output: `${typeof output === "string" ? output : JSON.stringify(output ?? "")}\n\n${text}`,
    };
  });

  amp.on("agent.end", async (event, context) => {
    const { reason } = await guard.send("stop", { ...event, cwd }, userOf(context));
    return reason ? { action: "continue", userMessage: reason } : undefined;
  });
}
