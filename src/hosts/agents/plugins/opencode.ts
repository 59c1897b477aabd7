import { Guard, type User } from "./shim.ts";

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
      if (reason)
        await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text: reason }] } });
    },
  };
}
