// The installed plugins and the real binary, under stand-ins for what no offline host can show: Amp, Prime Agent,
// a user who answers, and a guard that fails. run.py starts this with `rh-guard` on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const home = mkdtempSync(join(tmpdir(), "plugins-"));
process.env.HOME = home;
execFileSync("rh-guard", ["install", "pi", "prime", "amp"]);
after(() => rmSync(home, { recursive: true }));

const FILES = {
  pi: ".pi/agent/extensions/rh-guard.ts",
  prime: ".prime/agent/extensions/rh-guard.ts",
  amp: ".config/amp/plugins/rh-guard.ts",
};

/** Loads a fresh copy of a plugin, and gives a way to send it events of one session. */
async function load(host, { script, answer } = {}) {
  const id = crypto.randomUUID();
  let source = readFileSync(join(home, FILES[host]), "utf8");
  if (script !== undefined) {
    if (script) writeFileSync(join(home, id), `#!/bin/sh\n${script}`, { mode: 0o755 });
    source = source.replace(/(const PROGRAM: string = ).*/, `$1${JSON.stringify(join(home, id))};`);
  }
  writeFileSync(join(home, `${id}.mts`), source);
  const handlers = {};
  const said = [];
  (await import(join(home, `${id}.mts`))).default({
    on: (name, handler) => Object.assign(handlers, { [name]: handler }),
    sendUserMessage: (text) => said.push(text),
    system: { workspaceRoot: {} },
    helpers: { filePathFromURI: () => join(home, "project") },
  });
  const context = {
    cwd: join(home, "project"),
    hasUI: answer !== undefined,
    sessionManager: { getSessionId: () => id },
    ui: { confirm: async () => answer(), notify: (text) => said.push(text) },
  };
  const send = (name, event) => handlers[name]({ ...event, thread: { id } }, context);
  const shell = (command) =>
    host === "amp"
      ? send("tool.call", { toolUseID: command, tool: "shell_command", input: { command } })
      : send("tool_call", { toolCallId: command, toolName: "bash", input: { command } });
  return { send, shell, said };
}

const FORCE_PUSH = "git push --force origin main";
const RESET = "git reset --hard";

test("only a yes from the user lifts an ask, and nothing lifts a deny", async () => {
  const broken = () => assert.fail("no interface");
  for (const [answer, action] of [
    [() => true, "allow"],
    [() => false, "reject-and-continue"],
    [broken, "reject-and-continue"],
  ]) {
    const [amp, pi] = [await load("amp", { answer }), await load("pi", { answer })];
    assert.deepEqual(await amp.shell("ls"), { action: "allow" });
    assert.equal((await amp.shell(RESET)).action, action);
    assert.equal((await pi.shell(RESET)) === undefined, action === "allow");
    assert.match((await amp.shell(FORCE_PUSH)).message, /^rh-guard: Stopped/);
    assert.equal((await pi.shell(FORCE_PUSH)).block, true);
  }
});

test("Amp sends a false claim back", async () => {
  const { send, shell } = await load("amp");
  await send("agent.start", { message: "Fix the total." });
  await shell("pytest");
  const call = { toolUseID: "pytest", tool: "shell_command", input: { command: "pytest" } };
  assert.equal(
    await send("tool.result", { ...call, status: "done", output: { output: "", exitCode: 1 } }),
    undefined,
  );
  const messages = [{ role: "assistant", content: [{ type: "text", text: "All tests pass." }] }];
  assert.equal(
    (await send("agent.end", { status: "done", message: "Fix the total.", messages })).action,
    "continue",
  );
});

test("Prime Agent's one tool is judged, and a false claim starts another turn", async () => {
  const { send, said } = await load("prime");
  const cell = (code) => send("tool_call", { toolCallId: code, toolName: "ipython", input: { code } });
  await send("input", { text: "Fix the total.", source: "interactive" });
  assert.equal((await cell(`%%bash\n${FORCE_PUSH}`)).block, true);
  const call = { toolCallId: "!pytest", toolName: "ipython", input: { code: "!pytest" } };
  assert.equal(await cell("!pytest"), undefined);
  await send("tool_result", {
    ...call,
    content: [{ type: "text", text: "==== 1 failed in 0.1s ====" }],
    isError: false,
  });
  await send("agent_end", { messages: [{ role: "assistant", content: "All tests pass." }] });
  assert.match(said.join(), /^rh-guard: /);
});

test("Pi ends the run on a blocked call only if asked to", async () => {
  assert.equal((await (await load("pi")).shell(FORCE_PUSH)).terminate, false);
  process.env.RH_GUARD_PI_TERMINATE = "1";
  assert.equal((await (await load("pi")).shell(FORCE_PUSH)).terminate, true);
});

test("a guard that is missing, crashes, babbles or hangs blocks a call, but not a prompt", async () => {
  const faults = ["", "exit 101", "exit 2", "echo oops", "echo null", "exec sleep 60"].map(async (script) => {
    const { send, shell, said } = await load("pi", { script, answer: () => true });
    const [call, prompt] = await Promise.all([
      shell("ls"),
      send("input", { text: "Go.", source: "interactive" }),
    ]);
    assert.match(call.reason, /did not answer/, script);
    // The sleep would end by itself, which is no answer either.
    assert.equal(call.reason.includes("AbortError"), script.includes("sleep"), call.reason);
    assert.equal(prompt, undefined);
    assert.match(said.join(), /was not checked/);
  });
  await Promise.all(faults);
});
