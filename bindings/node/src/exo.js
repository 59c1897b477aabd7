// Guards Exo's TypeScript harness. exo.d.ts documents this module.

/** @import * as api from "./exo.js" */
/** @import { Report } from "./types.js" */

const { AsyncLocalStorage } = require("node:async_hooks");
const { isDeepStrictEqual } = require("node:util");
const { Guard, Ledger, stops } = require("./index.js");

/** Exo's own tools that only list or show things. Any other, known or not, is scored. */
const READ_ONLY = new Set([
  "get_sandbox_status",
  "inspect_tools",
  "list_adapter_events",
  "list_adapters",
  "list_conversation_events",
  "list_sandbox_snapshots",
  "list_scheduled_tasks",
  "list_skills",
  "read_skill_file",
  "use_skill",
]);

const UNANSWERED = "rh-guard: Stopped. The guard did not answer. Try once more, then tell the user.";

/** @param {string | undefined} error @returns {{ ok: false, error: string | undefined }} */
function failure(error) {
  return { ok: false, error };
}

/** @implements {api.Gate} */
class Gate {
  /** @type {Map<string, Ledger>} */
  ledgers = new Map();
  #guard;
  #workspace;
  #deadlineMs;
  /** @type {WeakSet<object>} */
  #wrapped = new WeakSet();
  /** @type {AsyncLocalStorage<{ request?: api.ToolRequest }>} The call whose handler is running. */
  #admitted = new AsyncLocalStorage();

  /** @param {string} workspace @param {api.GateOptions} [options] */
  constructor(workspace, { guard = new Guard(), deadlineMs = 8000 } = {}) {
    if (typeof workspace !== "string") throw new TypeError("`workspace` is not a path");
    this.#guard = guard;
    this.#workspace = workspace;
    this.#deadlineMs = deadlineMs;
  }

  /** @param {string} conversation @param {string} text @returns {Promise<Report>} */
  prompt(conversation, text) {
    return this.#score(conversation, { event: "prompt", prompt: text });
  }

  /** @param {api.TurnContext} context */
  wrapContext(context) {
    if (!this.#isNew(context)) return;
    const executeTool = context.executeTool.bind(context);
    context.executeTool = (request) => {
      const admitted = this.#admitted.getStore();
      // A built-in handler hands its own call on. It has been judged, and must not count twice.
      if (admitted && isDeepStrictEqual(admitted.request, request)) {
        admitted.request = undefined;
        return executeTool(request);
      }
      if (READ_ONLY.has(request.functionName)) return executeTool(request);
      return this.#run(context, request, () => executeTool(request));
    };
  }

  /** @param {api.ToolRegistry} registry */
  wrapRegistry(registry) {
    if (!this.#isNew(registry)) return;
    const executePending = registry.executePending.bind(registry);
    registry.executePending = (calls) => {
      for (const { request } of calls) this.#wrapHandler(registry, request.functionName);
      return executePending(calls);
    };
  }

  /**
   * Judging at the handler sees the whole result, and leaves streaming and artifacts to Exo.
   * @param {api.ToolRegistry} registry @param {string} functionName
   */
  #wrapHandler(registry, functionName) {
    const tool = registry.get(functionName);
    // The agent can give a tool of its own any free name.
    if (!tool || (READ_ONLY.has(functionName) && tool.source !== "agent") || !this.#isNew(tool)) return;
    const { handler } = tool;
    tool.handler = {
      execute: (args, execution) => {
        const request = { functionName, arguments: args };
        const run = () => handler.execute(args, execution);
        return this.#run(execution.context, request, () =>
          this.#admitted.run({ request: structuredClone(request) }, run),
        );
      },
    };
  }

  /** @param {object} target @returns {boolean} */
  #isNew(target) {
    return !this.#wrapped.has(target) && Boolean(this.#wrapped.add(target));
  }

  /**
   * @param {api.TurnContext} context @param {api.ToolRequest} request @param {() => Promise<unknown>} run
   * @returns {Promise<unknown>}
   */
  async #run(context, request, run) {
    const call = { tool: request.functionName, input: request.arguments };
    /** @type {(event: object) => Promise<Report | undefined>} */
    const judge = (event) =>
      this.#score(context.exoharness.current.conversation.record.id, { ...call, ...event }).catch(
        () => undefined,
      );

    const before = await judge({ event: "tool_call" });
    if (!before) return failure(UNANSWERED);
    if (stops(before)) return failure(before.agent_message);

    let result;
    try {
      result = await run();
    } catch (error) {
      await judge({ event: "tool_result", output: failure(String(error)) });
      throw error;
    }
    const after = await judge({ event: "tool_result", output: result });
    if (after?.enforced === "deny") return failure(after.agent_message);
    const advice = [before.agent_message, after?.agent_message].filter(Boolean).join("\n");
    return advice && result?.constructor === Object ? { ...result, advice } : result;
  }

  /** @param {string} conversation @param {object} event @returns {Promise<Report>} */
  #score(conversation, event) {
    const ledger = this.ledgers.get(conversation) ?? new Ledger();
    this.ledgers.set(conversation, ledger);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(reject, this.#deadlineMs, new Error("the guard did not answer in time"));
      const scored = this.#guard.scoreAsync({ ...event, cwd: this.#workspace }, { ledger });
      scored.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}

module.exports = { Gate };
