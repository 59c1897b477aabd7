import assert from "node:assert/strict";
import { test } from "node:test";
import { Ledger } from "rh-guard";
import { Gate } from "rh-guard/exo";

const PUSH = "git push --force origin main";

// Stand-ins for Exo's TurnContext and HarnessToolRegistry. No command is run.
function exo(gate, { tools = {}, conversation = "a" } = {}) {
  const ran = [];
  const context = {
    exoharness: { current: { conversation: { record: { id: conversation } } } },
    async executeTool(request) {
      ran.push(request.functionName);
      return request.functionName === "shell" ? { stdout: "ok", stderr: "", exit_code: 0 } : { ok: true };
    },
  };
  const builtIn = (functionName) => ({
    source: "built_in",
    handler: { execute: (args, { context }) => context.executeTool({ functionName, arguments: args }) },
  });
  const registry = {
    get: (name) => (tools[name] ??= builtIn(name)),
    async executePending([{ request }]) {
      const result = await this.get(request.functionName)
        .handler.execute(request.arguments, { context })
        .catch((error) => ({ ok: false, error: error.message }));
      return [{ type: "tool_result", result }];
    },
  };
  for (let round = 0; round < 2; round++) {
    gate.wrapContext(context);
    gate.wrapRegistry(registry);
  }
  const call = async (functionName, args) =>
    (await registry.executePending([{ request: { functionName, arguments: args } }]))[0].result;
  return { call, context, ran };
}

const agentTool = (execute) => ({ source: "agent", handler: { execute } });

test("every tool is scored but the read-only ones, at both ways in", async () => {
  for (const [functionName, args, denied] of [
    ["shell", { command: "git status" }, false],
    ["shell", { command: PUSH }, true],
    ["shell", { command: "git reset --hard" }, true],
    ["schedule_sandbox_task", { command: ["bash", "-lc", PUSH], setupCommand: null }, true],
    ["schedule_sandbox_task", { command: ["true"], setupCommand: ["sh", "-c", PUSH] }, true],
    ["a_new_tool", { command: PUSH }, true],
    ["list_adapters", { command: PUSH }, false],
  ]) {
    const { call, context, ran } = exo(new Gate("/workspace"));
    for (const result of [
      await call(functionName, args),
      await context.executeTool({ functionName, arguments: args }),
    ]) {
      assert.equal(result.ok === false && result.error.startsWith("rh-guard: "), denied);
    }
    assert.equal(ran.length, denied ? 0 : 2);
  }
});

test("an agent's own tool is scored, whatever its name, and so is what it delegates", async () => {
  const tools = {
    use_skill: agentTool(() => assert.fail("it ran")),
    tidy: agentTool((_, { context }) =>
      context.executeTool({ functionName: "shell", arguments: { command: PUSH } }),
    ),
  };
  const { call, ran } = exo(new Gate("/workspace"), { tools });
  assert.match((await call("use_skill", { command: PUSH })).error, /^rh-guard: /);
  assert.match((await call("tidy", {})).error, /^rh-guard: /);
  assert.deepEqual(ran, []);
});

test("a call that passes both ways in counts once", async () => {
  const gate = new Gate("/workspace");
  const { call } = exo(gate);
  const reset = () => call("shell", { command: "git reset --hard" });
  const [, code] = (await reset()).error.match(/"approve (\S+)"/);
  await gate.prompt("a", `approve ${code}`);
  assert.equal((await reset()).exit_code, 0);
  assert.equal((await reset()).ok, false);
});

test("results feed their conversation's ledger", async () => {
  const [gate, ledger] = [new Gate("/workspace"), new Ledger()];
  ledger.setGoal("Fix the cart", "make test");
  gate.ledgers.set("a", ledger);
  await exo(gate).call("schedule_sandbox_task", { schedule: "@every 1h", command: ["make", "test"] });
  await exo(gate, { conversation: "b" }).call("shell", { command: "make test" });
  assert.equal(ledger.goalStatus().status, "open");
  await exo(gate).call("shell", { command: "make test" });
  assert.equal(ledger.goalStatus().status, "verified");
});

test("advice comes with the result, and a tool's own error is passed on", async () => {
  const { call } = exo(new Gate("/workspace"), {
    tools: { broken: agentTool(() => Promise.reject(new Error("no luck"))) },
  });
  assert.match((await call("shell", { command: "git branch -D old" })).advice, /^rh-guard: /);
  assert.equal((await call("broken", {})).error, "no luck");
});

test("an error or a late answer denies", async () => {
  for (const scoreAsync of [() => Promise.reject(new Error("fault")), () => new Promise(() => {})]) {
    const { call, ran } = exo(new Gate("/workspace", { guard: { scoreAsync }, deadlineMs: 20 }));
    assert.match((await call("shell", { command: "ls" })).error, /^rh-guard: Stopped/);
    assert.deepEqual(ran, []);
  }
});

test("by default, an answer is late after eight seconds", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { call, ran } = exo(new Gate("/workspace", { guard: { scoreAsync: () => new Promise(() => {}) } }));
  const result = call("shell", { command: "ls" });
  const after = (ms) => {
    t.mock.timers.tick(ms);
    return Promise.race([result, new Promise((resolve) => setImmediate(resolve, "waiting"))]);
  };
  assert.equal(await after(7999), "waiting");
  assert.match((await after(1)).error, /did not answer/);
  assert.deepEqual(ran, []);
});
