// The sidecar's JSON, as far as the pages read it.

export type Verdict = "allow" | "steer" | "ask" | "deny";

export interface Finding {
  rule: string;
  kind: string;
  verdict: Verdict;
  path?: string;
  line?: number;
  excerpt: string;
  why: string;
  instead: string;
  user_said?: string;
}

export interface Report {
  verdict: Verdict;
  enforced: Verdict;
  mode: string;
  findings: Finding[];
  effects: { kind: string; detail: string }[];
  scores: Record<string, number>;
  jev?: { model: string; primary_kind: string | null; confidence: number | null };
  degraded?: string;
  agent_message?: string;
  user_message?: string;
  approval_code?: string;
}

export interface Decision {
  time_ms: number;
  host: string;
  session: string | null;
  root: string | null;
  event: string;
  tool: string | null;
  subject: string;
  report: Report;
  diff?: string;
}

export interface Page {
  decisions: Decision[];
  older: string | null;
  newest: string;
}

export interface Approval {
  code: string;
  session: string;
  would: string;
  approved: boolean;
  waiting: boolean;
}

export interface Standing {
  status: "open" | "verified" | "blocked";
  reason?: string;
}

export interface SessionSummary {
  id: string;
  updated_ms: number;
  root?: string | null;
  objective?: string | null;
  standing?: Standing;
  error?: string;
}

export interface Receipt {
  kind: string;
  command: string;
  outcome: string;
  summary?: string;
  stale: boolean;
  time_ms: number | null;
}

export interface Turn {
  number: number;
  prompt: string | null;
  time_ms: number | null;
  directives: { permits: boolean; words: string }[];
  receipts: Receipt[];
  decisions: Decision[];
}

export interface Session {
  id: string;
  root: string | null;
  goal: { objective: string; checks: string[] } | null;
  standing: Standing;
  created: string[];
  turns: Turn[];
}

export interface Rule {
  id: string;
  kind: string;
  verdict: Verdict;
  catches: string;
  why: string;
  instead: string;
  flags: string[];
  allows: string[];
}

export interface Reference {
  kinds: string[];
  rules: Rule[];
}

export interface Check {
  name: string;
  status: "ok" | "warn" | "fail";
  detail: string;
}

export interface Diagnosis {
  config: Check[];
  hosts: { host: string; checks: Check[] }[];
}

export interface Spend {
  calls: number;
  failed: number;
  estimated: number;
  input_tokens: number;
  cost_usd: number;
  median_ms: number | null;
  p95_ms: number | null;
}

export interface Budget {
  name: string;
  limit: number;
  used: number;
  projected: number;
  status: string;
  resets_in_minutes: number;
}

export interface Usage {
  windows: Record<"today" | "d7" | "d30" | "all", Spend & { by_tool: Record<string, Spend> }>;
  history: Record<string, Spend>;
  budgets: Budget[];
  balance: { declared_usd: number; spent_usd: number; remaining_usd: number } | null;
  price_per_million: number;
  problem: string | null;
  guard: { enabled: boolean; d30: { calls: number; cached: number; unanswered: number; raised: number } };
}

export type Answer =
  | { type: "noul"; noul: number }
  | { type: "choice"; choice: string; probabilities: Record<string, number> }
  | { type: "score"; score: number; top: number; probabilities: Record<string, number> };

export interface Answers {
  answers: Record<string, Answer | null>;
  model: string;
  median_ms: number;
  cost_usd: number | null;
}
