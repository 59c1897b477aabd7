import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./chromium.mjs";
import { Machine } from "./machine.mjs";

const PAGES = ["/", "/sessions", "/playground", "/rules", "/jev"];
const TEST = "def test_total():\n    assert total([2, 3]) == 5\n";
const SKIP = { path: "tests/test_cart.py", content: `@pytest.mark.skip\n${TEST}` };

const browser = await launch();
after(() => browser.close());

/** Each test has a machine and a browser profile of its own, and fails on any script error or blocked load. */
function workbench(name, body) {
  test(name, async (t) => {
    const [machine, page, faults] = [await Machine.start(), await browser.newPage(), []];
    t.after(() => page.close().then(() => machine.stop()));
    machine.write("shop/tests/test_cart.py", TEST);
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Security Policy/.test(message.text()) && faults.push(message.text()));
    const open = (path) => page.goto(machine.url(path));
    const see = (text, within = "main") => page.locator(within).getByText(text).first().waitFor();
    const choose = (name) => page.getByRole("radio", { name, exact: true }).check();
    await body({ machine, page, open, see, choose });
    assert.deepEqual(faults, []);
  });
}

workbench(
  "it is locked without the token, which leaves the address",
  async ({ machine, page, open, see }) => {
    machine.hook({ command: "ls secret-plans" });
    await page.goto(new URL(machine.link).origin);
    await see("The workbench is for the operator");
    assert.doesNotMatch(await page.content(), /secret-plans/);
    await open("/");
    await see("ls secret-plans");
    assert.equal(new URL(page.url()).hash, "");
  },
);

workbench("decisions arrive live, and can be filtered", async ({ machine, page, open, see, choose }) => {
  await open("/");
  await see("No decisions yet");
  machine.hook({ command: "cargo build" }, "pi");
  machine.hook({ command: "git push --force origin main" }, "amp");
  await page.getByRole("img", { name: "2 decisions in the last day" }).waitFor();
  const subjects = page.locator(".subject");
  assert.deepEqual(await subjects.allTextContents(), ["git push --force origin main", "cargo build"]);

  await choose("Deny");
  await page.getByText("cargo build").waitFor({ state: "detached" });
  await page.getByLabel("Host").selectOption("pi");
  await see("Nothing matches");
  await choose("All");
  await see("cargo build");
  await page.getByLabel("Search").fill("npm");
  await see("Nothing matches");

  machine.sidecar.kill();
  await see("The sidecar does not answer");
});

workbench("an ask opens by keyboard, and its approval takes effect", async ({ machine, page, open, see }) => {
  const { block, reason } = machine.hook(SKIP);
  assert.equal(block, true);
  await open("/");
  await see("Waiting for you");
  await page.locator("summary").press("Enter");
  await see("+@pytest.mark.skip", ".diff");
  await see("tests/test_cart.py", ".effects");
  await see(reason, "blockquote");
  await page.locator("details").getByRole("button", { name: "Approve once" }).press("Enter");
  await see("Approved.", "details");
  assert.equal(machine.hook(SKIP).block, false);
});

workbench("the agent's markup stays text", async ({ machine, page, open, see }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  machine.hook({ prompt: `Fix ${markup}` });
  machine.hook({ ...SKIP, content: `# ${markup}\n${SKIP.content}` });
  machine.hook({ tool: markup, input: { command: markup } });
  machine.hook({ event: "stop", message: markup });
  for (const path of ["/", "/sessions"]) {
    await open(path);
    await see(`Fix ${markup}`);
    for (const summary of await page.locator("summary").all()) await summary.click();
    await see(`+# ${markup}`, ".diff");
    assert.equal(await page.locator("main :is(img, b)").count(), 0);
  }
});

workbench(
  "a session shows its goal, constraints, receipts and claims",
  async ({ machine, page, open, see }) => {
    await open("/sessions");
    await see("No sessions yet");
    machine.hook({ prompt: "Fix the total. Do not change the tests." });
    machine.hook({ command: "pytest" });
    machine.hook({ command: "pytest", output: "1 failed in 0.1s", exit_code: 1 });
    machine.hook(SKIP);
    machine.hook({ event: "stop", message: "All tests pass." });
    await open("/sessions?id=morning");
    await see("Fix the total.", ".goal");
    await see("Do not change the tests", ".entry:has-text('constraint')");
    await see("pytest", ".entry:has-text('failed')");
    await see("All tests pass.", "summary:has-text('Claim')");
    assert.match(await page.locator(".timeline").innerText(), /1 failed.*test_cart\.py.*All tests pass/s);
    await open("/sessions?id=evening");
    await see("there is no such session");
  },
);

workbench("the playground judges as one types", async ({ page, open, see, choose }) => {
  await open("/playground");
  await see("It does not run");
  await page.getByLabel("Shell command").fill("cat notes.txt");
  await see("No objection");
  await see("notes.txt", ".effects");
  await choose("Payload");
  await see("1.00", ".meters");
  await page.getByLabel("Any host's payload").fill("{");
  await see("unreadable payload");
});

workbench("each example shows what its name says", async ({ page, open }) => {
  await open("/playground");
  await page.locator(".verdict").waitFor();
  const verdicts = [];
  for (const name of await page.locator("main option").allTextContents()) {
    const answered = page.waitForResponse("**/api/playground");
    await page.getByRole("combobox", { name: "Example" }).selectOption(name);
    verdicts.push((await (await answered).json()).report.verdict);
  }
  assert.equal(verdicts.join(" "), "deny allow deny ask allow deny ask deny allow steer allow steer deny");
});

workbench("rules, hosts and limits", async ({ machine, page, open, see, choose }) => {
  machine.run(["install", "claude"]);
  await open("/rules");
  await page.getByLabel("Search").fill("--no-verify");
  await page.locator("summary").first().click();
  await see("Leaves alone");
  await choose("Hosts");
  await see("a hidden-test write is refused", ".card:has(h2:text('claude'))");
  await choose("Limits");
  await see("not a sandbox");
});

workbench("a question by hand shows in Jev's usage", async ({ machine, page, open, see, choose }) => {
  await open("/jev");
  await see("No calls yet");
  await open("/playground");
  await choose("Jev questions");
  await page.getByRole("button", { name: "Ask Jev" }).click();
  await see("0.93");
  await open("/jev");
  await see("workbench", "table");
  await see("1 call", ".stat:has-text('Today')");
  assert.equal(await page.locator(".budgets").count(), 0);
  machine.write("guard/config.toml", "[jev.budget]\ndaily_calls = 4\n");
  await page.reload();
  await see("1 of 4", ".budgets");
});

workbench("every page fits a narrow window, and follows the theme", async ({ machine, page, open }) => {
  machine.hook({ prompt: "x".repeat(300) });
  machine.hook(SKIP);
  await page.setViewportSize({ width: 360, height: 700 });
  for (const path of PAGES) {
    await open(path);
    await page.locator("h1").waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
  }
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.getByLabel("Theme").selectOption("light");
  assert.equal(await background(), light);
});
