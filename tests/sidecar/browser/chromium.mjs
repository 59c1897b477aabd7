// The system's Chromium, driven by playwright-core, which is installed under target/tools when first needed.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const VERSION = "1.66.1";

export function launch() {
  const tools = fileURLToPath(new URL(`../../../target/tools/playwright-${VERSION}/`, import.meta.url));
  if (!existsSync(`${tools}node_modules/playwright-core`)) {
    const options = ["--silent", "--no-audit", "--no-fund", "--prefix", tools];
    execFileSync("npm", ["install", ...options, `playwright-core@${VERSION}`]);
  }
  const { chromium } = createRequire(tools)("playwright-core");
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}
