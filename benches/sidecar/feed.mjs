// Times the Activity page at the link that it is given, from navigation until each part is there.

import { launch } from "../../tests/sidecar/browser/chromium.mjs";

const browser = await launch();
const page = await browser.newPage();
for (const visit of ["first", "second"]) {
  await page.goto("about:blank");
  await page.goto(process.argv[2], { waitUntil: "commit" });
  const times = [];
  for (const [part, selector] of Object.entries({ feed: ".decision", chart: ".bars" })) {
    const shown = await page.waitForFunction(
      (/** @type {string} */ wanted) => document.querySelector(wanted) && performance.now(),
      selector,
    );
    times.push(`${part} ${Math.round(await shown.jsonValue())} ms`);
  }
  console.log(`${visit} visit with 100,000 decisions: ${times.join(", ")}`);
}
await browser.close();
