// run.sh says what this prints.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Guard, Ledger, scoreEvent } from "../../bindings/node/src/index.js";

const [BATCH, PASSES] = [32, 100];
const [mode, file] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").trimEnd().split("\n");
const events = lines.map((line) => JSON.parse(line));
const reports = events.map((event) => JSON.stringify(scoreEvent(event)));

/** @param {((index: number) => unknown)[]} tasks @returns {number[]} */
function bestMicroseconds(tasks) {
  const best = tasks.map(() => Array(Math.ceil(events.length / BATCH)).fill(Infinity));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [turn, task] of tasks.entries()) {
      for (let first = 0; first < events.length; first += BATCH) {
        const start = performance.now();
        for (let i = first; i < first + BATCH && i < events.length; i++) task(i);
        best[turn][first / BATCH] = Math.min(best[turn][first / BATCH], performance.now() - start);
      }
    }
  }
  return best.map((batches) => (batches.reduce((sum, ms) => sum + ms) * 1000) / events.length);
}

/** @returns {number[]} */
function times() {
  return bestMicroseconds([
    (i) => scoreEvent(events[i]),
    (i) => JSON.stringify(events[i]) && JSON.parse(reports[i]),
  ]);
}

/** @returns {Promise<number[]>} */
async function memory() {
  const [guard, ledger] = [new Guard(), new Ledger()];
  const peaks = [];
  for (let call = 1; call <= 1_000_000; call++) {
    guard.score(events[call % events.length], { ledger });
    if (call % 10 === 0) new Ledger();
    // Node frees collected handles between turns of its event loop.
    if (call % 1000 === 0) await setImmediate();
    if (call === 200_000 || call === 1_000_000) peaks.push(process.resourceUsage().maxRSS / 1024);
  }
  return peaks;
}

console.log((mode === "time" ? times() : await memory()).join(" "));
