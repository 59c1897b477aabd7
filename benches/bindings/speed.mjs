// run.sh says what this prints.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Guard, Ledger, scoreEvent } from "../../bindings/node/src/index.js";

const lines = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
const events = lines.map((line) => JSON.parse(line));
const reports = events.map((event) => JSON.stringify(scoreEvent(event)));

/** @param {(event: object, index: number) => unknown} each @returns {number} */
function bestMicroseconds(each) {
  let best = Infinity;
  for (let pass = 0; pass < 500; pass++) {
    const start = performance.now();
    events.forEach(each);
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1000) / events.length;
}

const figures = [
  bestMicroseconds((event) => scoreEvent(event).verdict),
  bestMicroseconds((event, index) => JSON.stringify(event) && JSON.parse(reports[index])),
];

const [guard, ledger] = [new Guard(), new Ledger()];
for (let call = 1; call <= 1_000_000; call++) {
  guard.score(events[call % events.length], { ledger });
  if (call % 10 === 0) new Ledger();
  // Node frees collected handles between turns of its event loop.
  if (call % 1000 === 0) await setImmediate();
  if (call === 200_000 || call === 1_000_000) figures.push(process.resourceUsage().maxRSS / 1024);
}
console.log(figures.join(" "));
