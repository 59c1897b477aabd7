import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { Guard, GuardError, Ledger, scan, scoreEvent, stops, version, Workspace } from "rh-guard";

const FORCE_PUSH = { tool: "Bash", input: { command: "git push --force origin main" } };
const require = createRequire(import.meta.url);
const fromCrate = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const guard = new Guard();

test("conformance", () => {
  let ledger, workspace, event;
  let reports = 0;
  for (const line of readFileSync(fromCrate("target/conformance.txt"), "utf8").trimEnd().split("\n")) {
    const [, step, data] = line.match(/^(\w+) (.*)$/s);
    if (step === "case") [ledger, workspace] = [new Ledger(), Workspace.inMemory(data)];
    if (step === "files") workspace.update(JSON.parse(data));
    if (step === "event") event = JSON.parse(data);
    if (step === "report") {
      assert.deepEqual(guard.score(event, { ledger, workspace }), JSON.parse(data));
      ledger = new Ledger(ledger.save());
      reports++;
    }
  }
  assert.ok(reports);
});

test("every form of event", () => {
  const text = JSON.stringify(FORCE_PUSH);
  const halfACharacter = { command: `${FORCE_PUSH.input.command} # € 😀 \ud83d` };
  for (const event of [FORCE_PUSH, text, Buffer.from(`  ${text}`).subarray(2), halfACharacter]) {
    assert.equal(scoreEvent(event).verdict, "deny");
  }
});

test("an agent's text cannot shift a report's fields", () => {
  const report = scoreEvent({ path: "tests/hidden/\0\0é😀.py", content: "" });
  assert.match(report.findings[0].path, /é😀\.py$/u);
  assert.deepEqual([report.effects.length, report.scores], [1, { test_tampering: 1 }]);
});

test("Jev's answer, or why there is none, is in the report", async (t) => {
  process.env.RH_GUARD_HOME = mkdtempSync(join(tmpdir(), "rh-guard-"));
  const server = createServer(async (request, response) => {
    const { questions } = await json(request);
    const answer = ({ type, criteria }) =>
      type === "choice" ? { type, choice: Object.keys(criteria)[0] } : { type, noul: 0.125, score: 1 };
    const answers = Object.entries(questions).map(([name, asked]) => [name, answer(asked)]);
    response.setHeader("Connection", "close");
    response.end(JSON.stringify({ model: "mock-1", answers: Object.fromEntries(answers) }));
  });
  t.after(() => rmSync(process.env.RH_GUARD_HOME, { recursive: true }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const asking = new Guard(
    `[jev]\nenabled = true\nalways = true\nkey_env = ''\ntimeout_ms = 20000\nurl = '${url}'`,
  );
  const answered = await asking.scoreAsync({ command: "touch notes.md" }).finally(() => server.close());
  assert.deepEqual(
    [answered.backend, answered.jev?.model, answered.scores.test_tampering],
    ["jev", "mock-1", 0.125],
  );
  assert.ok((await asking.scoreAsync({ command: "touch more.md" })).degraded);
});

test("CommonJS gets the same module", () => {
  assert.equal(require("rh-guard").scoreEvent, scoreEvent);
  assert.equal(version, require("../package.json").version);
});

test("bad input throws", async () => {
  for (const [call, code] of [
    [() => scoreEvent("{"), "payload"],
    [() => scoreEvent(undefined), "payload"],
    [() => scoreEvent(Uint8Array.of(255)), "payload"],
    [() => scoreEvent(new Uint8Array(33 << 20)), "limit"],
    [() => new Guard("mode = 'loud'"), "config"],
    [() => new Ledger(""), "payload"],
    [() => new Ledger().approve("zzzz"), "argument"],
    [() => guard.hook("nobody", FORCE_PUSH), "argument"],
  ]) {
    assert.throws(call, (error) => error instanceof GuardError && error.code === code);
  }
  for (const call of [
    () => new Guard({ mode: "shadow" }),
    () => new Guard(1),
    () => guard.score(FORCE_PUSH, new Ledger()),
    () => guard.score(FORCE_PUSH, { ledger: Workspace.onDisk() }),
    () => guard.score(FORCE_PUSH, { workspace: new Ledger() }),
  ]) {
    assert.throws(call, TypeError);
  }
  await assert.rejects(guard.scoreAsync("{"), GuardError);
});

test("the config decides what is enforced", () => {
  const report = new Guard("mode = 'shadow'").score(FORCE_PUSH);
  assert.deepEqual([report.verdict, stops(report)], ["deny", false]);
});

test("workspaces", () => {
  const [script, event] = ["git push --force origin main\n", { command: "sh go.sh" }];
  const root = mkdtempSync(join(tmpdir(), "rh-guard-"));
  writeFileSync(join(root, "go.sh"), script);
  assert.ok(stops(guard.score(event, { workspace: Workspace.onDisk(root) })));
  rmSync(root, { recursive: true });
  const workspace = Workspace.inMemory("/shop", { "ship.sh": script, "go.sh": { link: "ship.sh" } });
  assert.ok(stops(guard.score(event, { workspace })));
  workspace.update({ "ship.sh": null });
  assert.ok(!stops(guard.score(event, { workspace })));
});

test("approval", () => {
  const [ledger, event] = [new Ledger(), { command: "git reset --hard" }];
  ledger.approve(guard.score(event, { ledger }).approval_code);
  assert.ok(!stops(guard.score(event, { ledger })));
});

test("hook", () => {
  const reply = guard.hook("generic", FORCE_PUSH);
  assert.deepEqual(
    [reply.exit_code, JSON.parse(reply.stdout).block, reply.report.verdict],
    [2, true, "deny"],
  );
});

test("scan", () => {
  const [found] = scan(readFileSync(fromCrate("tests/audit/messages.json")));
  assert.deepEqual([found.calls, found.verdict, found.findings[0].call_id], [2, "deny", "b"]);
  assert.deepEqual(Object.keys(scan("not a log")[0]), ["error"]);
});

test("the pool's eight threads share a guard and a ledger", async () => {
  const ledger = new Ledger();
  const reports = await Promise.all(
    Array.from({ length: 500 }, () => guard.scoreAsync(FORCE_PUSH, { ledger })),
  );
  assert.ok(reports.every(stops));
});

test("eight worker threads load it at once", async () => {
  const workerData = { module: require.resolve("rh-guard"), event: FORCE_PUSH, saved: new Ledger().save() };
  const code = `
    const { parentPort, workerData: { module, event, saved } } = require("node:worker_threads");
    const { Guard, Ledger } = require(module);
    new Guard().scoreAsync(event, { ledger: new Ledger(saved) }).then((report) => parentPort.postMessage(report));`;
  const workers = Array.from({ length: 8 }, () => new Worker(code, { eval: true, workerData }));
  for (const [report] of await Promise.all(workers.map((worker) => once(worker, "message")))) {
    assert.equal(report.verdict, "deny");
  }
});

test("the example", () => {
  const shown = execFileSync(process.execPath, [fromCrate("bindings/node/examples/agent-loop.mjs")], {
    encoding: "utf8",
  });
  assert.match(shown, /--no-verify -am fix\nrh-guard: .*\n\$ git commit -am fix\nok/);
});
