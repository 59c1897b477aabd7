import type { ErrorCode, Event, FileChange, GoalStatus, Reply, Report, Scan } from "./types.js";

export type * from "./types.js";

/** The library's version. */
export const version: string;

/** Judges one event under the default policy, with no session and no files. */
export function scoreEvent(event: Event): Report;

/** Audits each transcript in the content of an agent's log under the default policy. */
export function scan(log: string | Uint8Array | object): Scan[];

/** Whether the call that this report judges must not run as it stands. */
export function stops(report: Report): boolean;

/** The guard could not do what was asked. If that was to judge a tool call, do not run the call. */
export class GuardError extends Error {
  readonly code: ErrorCode;
}

/** What the guard remembers of one session. */
export class Ledger {
  /** Begins a session, or carries on from the text that `save` returned. */
  constructor(saved?: string | Uint8Array);
  /** The ledger as versioned JSON, to store or to post to a worker. */
  save(): string;
  /** Sets the user's goal, and the commands that must pass. Never offer this to the agent. */
  setGoal(objective: string, ...checks: string[]): void;
  /** Where the goal stands on the evidence. */
  goalStatus(): GoalStatus;
  /** Admits, once, the call whose report had this `approval_code`. Never offer this to the agent. */
  approve(code: string): void;
}

/** The files that the guard may look at. */
export class Workspace {
  private constructor();
  /** This machine's disk, read only, for an agent that works in `root`. */
  static onDisk(root?: string): Workspace;
  /** Files by path, absolute or relative to `root`. Any other is missing or, if `partial`, unknown. */
  static inMemory(
    root: string,
    files?: Record<string, FileChange>,
    options?: { partial?: boolean },
  ): Workspace;
  /** Changes the files of a workspace in memory. */
  update(changes: Record<string, FileChange>): void;
}

/** What an event is judged against. Without a ledger it has no history; without a workspace, no files. */
export interface Session {
  ledger?: Ledger;
  workspace?: Workspace;
}

/** A policy, ready to judge events. It holds no session state. */
export class Guard {
  /** `config` is the text of a TOML config. No config file is read. */
  constructor(config?: string);
  /** Judges an event, and records it in the ledger. */
  score(event: Event, session?: Session): Report;
  /** The same on the thread pool, for use with Jev. Await one event of a session before you pass the next. */
  scoreAsync(event: Event, session?: Session): Promise<Report>;
  /** Answers a host's hook payload as `rh-guard hook HOST --event EVENT` does. */
  hook(host: string, payload: Event, options?: Session & { event?: string }): Reply;
  /** Audits each transcript in the content of an agent's log, or in a list of messages. */
  scan(log: string | Uint8Array | object): Scan[];
}
