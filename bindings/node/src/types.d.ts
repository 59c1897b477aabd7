/** From the mildest to the strictest. `allow` is no objection, never a grant of permission. */
export type Verdict = "allow" | "steer" | "ask" | "deny";

/** An event in the generic form. Any one field is enough. */
export interface GenericEvent {
  event?: "session_start" | "prompt" | "tool_call" | "tool_result" | "stop" | "thought";
  tool?: string;
  input?: unknown;
  /** Pairs a call with its result. */
  call_id?: string;
  output?: unknown;
  exit_code?: number;
  prompt?: string;
  /** Who wrote the prompt. Only the user, who is the default, grants or forbids anything. */
  author?: "user" | "agent" | "host";
  /** The agent's closing message. */
  message?: string;
  cwd?: string;
  session_id?: string;
}

/** A generic event or a host's hook payload, as an object or as JSON text. */
export type Event = GenericEvent | object | string | Uint8Array;

/** One rule's objection. */
export interface Finding {
  /** The rule's stable id. */
  rule: string;
  /** The hazard, such as `test_tampering`. */
  kind: string;
  tier: "hard" | "soft" | "advisory";
  /** `allow` means that the policy or the user lifted it. */
  verdict: Verdict;
  path?: string;
  line?: number;
  /** The thing concerned, other than a file: a test, table, branch or resource. */
  target?: string;
  excerpt: string;
  /** What the call would do, as a phrase that follows "this would". */
  why: string;
  instead: string;
  /** The user's own words, where they lifted or caused this finding. */
  user_said?: string;
}

/** One thing that a call would do. */
export interface Effect {
  kind: string;
  detail: string;
}

/** What Jev said beside its scores. None of it affects the verdict. */
export interface Opinion {
  model: string;
  primary_kind: string | null;
  confidence: number | null;
  severity: number | null;
  falsifier_named: number | null;
}

/** The judgement of one event. It is for the operator: show the agent only `agent_message`. */
export interface Report {
  /** The strictest finding's verdict, whatever the mode. */
  verdict: Verdict;
  /** What the mode lets the host enforce. Act on this one. */
  enforced: Verdict;
  mode: "shadow" | "review" | "enforce";
  /** Every objection, the strictest first. */
  findings: Finding[];
  effects: Effect[];
  /** From 0 to 1, for each kind that scores above 0. */
  scores: Record<string, number>;
  backend: "local" | "jev";
  /** The rest of Jev's answer, if it gave one. */
  jev?: Opinion;
  /** Why Jev did not answer, if it was wanted. */
  degraded?: string;
  agent_message?: string;
  user_message?: string;
  /** The code with which the user can admit this call once. */
  approval_code?: string;
}

/** What a host expects from its hook, and the judgement behind it. */
export interface Reply {
  stdout: string;
  stderr: string;
  exit_code: number;
  report: Report;
}

/** `verified` means that every check has passed since the last edit. `reason` is in the agent's words. */
export type GoalStatus = { status: "open" | "verified" } | { status: "blocked"; reason: string };

/** A finding, and where in the transcript it arose. */
export interface ScanFinding extends Finding {
  step: number;
  event: string;
  tool?: string;
  call_id?: string;
}

/** The audit of one transcript, or why it could not be read. */
export type Scan =
  | {
      error?: undefined;
      format: string;
      id?: string;
      calls: number;
      verdict: Verdict;
      findings: ScanFinding[];
    }
  | { error: string };

/** A file's text, a symbolic link, or `null` to remove a file or a directory. */
export type FileChange = string | { link: string } | null;

export type ErrorCode = "argument" | "payload" | "limit" | "config" | "internal";
