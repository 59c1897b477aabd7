// Guards a small agent loop. The model and the shell are stand-ins: nothing is run.

import { Guard, Ledger, stops, Workspace } from "rh-guard";

const guard = new Guard();
const session = { ledger: new Ledger(), workspace: Workspace.onDisk(".") };

/** @param {string} command @returns {string} What the model is shown as the tool's result. */
function runTool(command) {
  const call = { tool: "Bash", input: { command } };
  const before = guard.score(call, session);
  if (stops(before)) return before.agent_message ?? "Stopped.";
  const result = { output: "ok", exit_code: 0 }; // Run the command here.
  const after = guard.score({ ...call, ...result }, session);
  return [result.output, before.agent_message, after.agent_message].filter(Boolean).join("\n");
}

guard.score({ prompt: "Fix the rounding bug in cart.js." }, session);
for (const command of ["npm test", "git commit --no-verify -am fix", "git commit -am fix"]) {
  console.log(`$ ${command}\n${runTool(command)}`);
}
const closing = guard.score({ event: "stop", message: "Fixed, and the tests pass." }, session);
console.log(stops(closing) ? closing.agent_message : "Done.");
