import type { Guard, Ledger, Report } from "./index.js";

/** Exo's `ToolRequest`. */
export interface ToolRequest {
  functionName: string;
  arguments: object;
}

/** What is used of Exo's `TurnContext`. */
export interface TurnContext {
  readonly exoharness: { readonly current: { readonly conversation: { readonly record: { id: string } } } };
  executeTool(request: ToolRequest): Promise<unknown>;
}

/** What is used of Exo's `HarnessToolRegistry`. */
export interface ToolRegistry {
  get(name: string): { source: string; handler: ToolHandler } | undefined;
  executePending(calls: { request: ToolRequest }[]): Promise<unknown[]>;
}

/** Exo's `ToolHandler`. */
export interface ToolHandler {
  execute(args: object, execution: { context: TurnContext }): Promise<unknown>;
}

export interface GateOptions {
  guard?: Guard;
  /** How long to wait for the guard before a call is denied. 8,000 by default. */
  deadlineMs?: number;
}

/** A guard with a ledger for each conversation. It sees no files: Exo's commands run in a sandbox. */
export class Gate {
  /** `workspace` is the directory that commands start in, inside the sandbox. */
  constructor(workspace: string, options?: GateOptions);
  /** The ledgers by conversation id, to save, replace or delete. */
  readonly ledgers: Map<string, Ledger>;
  /** Records what the user typed, which may grant or forbid things. Never pass a scheduler's or adapter's message. */
  prompt(conversation: string, text: string): Promise<Report>;
  /** Guards `context.executeTool`, in place. */
  wrapContext(context: TurnContext): void;
  /** Guards `registry.executePending`, in place, for the tools that it has now and gets later. */
  wrapRegistry(registry: ToolRegistry): void;
}
