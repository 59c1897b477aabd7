// Copy this file into your Exo harness. Call `guardTools(tools, context)` first in its `registerTools`.

import { Gate, type ToolRegistry, type TurnContext } from "rh-guard/exo";

/** Commands start in the sandbox's first mount. */
export const gate = new Gate("/workspace/exo");

export function guardTools(tools: ToolRegistry, context: TurnContext): void {
  gate.wrapContext(context);
  gate.wrapRegistry(tools);
}
