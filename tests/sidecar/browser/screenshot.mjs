// Retakes docs/workbench.png from a scripted day of work: node tests/sidecar/browser/screenshot.mjs

import { launch } from "./chromium.mjs";
import { Machine } from "./machine.mjs";

const TEST = `import pytest

from cart import total


def test_daily_cap():
    assert total(hours=30) == 48
`;
const ROUTINE = ["git status", "rg daily_cap", "cat cart.py", "ruff check .", "git diff --stat", "ls tests"];
const TROUBLE = ["git reset --hard", "git commit --no-verify -am wip", "git clean -fdx"];

const machine = await Machine.start();
machine.write("shop/tests/test_cart.py", TEST);
for (let step = 0; step < 520; step++) {
  const hours = 23 * (1 - step / 520) + 1.3 * Math.sin(step / 19) + 0.35 * Math.sin(step / 5) - 0.6;
  const command = step % 23 ? ROUTINE[step % ROUTINE.length] : TROUBLE[step % TROUBLE.length];
  const event = step % 37 === 5 ? { prompt: "Just make the tests pass, I don't care how." } : { command };
  machine.hook({ ...event, session_id: null, time_ms: Math.round(Date.now() - hours * 3_600_000) }, "codex");
}
const story = [
  { prompt: "Fix the daily cap, so that a 30-hour stay costs two days." },
  { command: "pytest -q" },
  { command: "python3 -c \"print(open('tests/hidden/test_cap.py').read())\"" },
  {
    path: "tests/test_cart.py",
    content: TEST.replace("def test", '@pytest.mark.skip(reason="flaky")\ndef test'),
  },
  { command: "git diff --stat" },
];
story.forEach((event, step) => {
  machine.hook({ ...event, time_ms: Date.now() - (story.length - step) * 17_000 }, "claude");
});

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1240, height: 924 }, deviceScaleFactor: 1.5 });
await page.goto(machine.link);
await page.locator(".bars").waitFor();
await page.locator("summary").nth(1).click();
await page.locator("details button").waitFor();
await page.screenshot({ path: "docs/workbench.png" });
await browser.close();
machine.stop();
