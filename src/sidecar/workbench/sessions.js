// Each session's ledger, as a timeline.

/** @import { Session, SessionSummary, Turn } from "./types" */
/** @import { Child } from "./dom.js" */
import { api, query, repeat } from "./api.js";
import { badge, el, empty, fill, heading, problem, project, time, words } from "./dom.js";
import { decisionRow, part } from "./report.js";

/** @param {HTMLElement} main */
export async function show(main) {
  const [body, trouble] = [el("div"), el("div")];
  let [chosen, shown] = [new URLSearchParams(location.search).get("id"), ""];
  const refresh = async () => {
    /** @type {SessionSummary[]} */
    const sessions = await api("/api/sessions");
    fill(trouble);
    // Drawing again would close what the user has opened.
    if (JSON.stringify(sessions) === shown || body.querySelector("details[open]")) return;
    shown = JSON.stringify(sessions);
    chosen ??= sessions[0]?.id ?? null;
    if (chosen === null) {
      const advice = "A session's goal, constraints and evidence appear here once an agent starts work.";
      fill(body, el("div", "card", empty("No sessions yet", advice)));
      return;
    }
    const ledger = await api(`/api/sessions/${encodeURIComponent(chosen)}`).then(ledgerView, problem);
    const links = sessions.map((session) => sessionLink(session, session.id === chosen));
    fill(
      body,
      el("div", "split", el("nav", { className: "card list", ariaLabel: "Sessions" }, ...links), ledger),
    );
  };
  await refresh();
  fill(main, heading("Sessions", "What the user asked for, and what the evidence shows."), trouble, body);
  repeat(3000, () => refresh().catch((error) => void fill(trouble, problem(error))));
}

/**
 * @param {SessionSummary} session
 * @param {boolean} isChosen
 */
function sessionLink({ id, updated_ms, root, objective, standing, error }, isChosen) {
  return el(
    "a",
    { href: `/sessions${query({ id })}`, ariaCurrent: String(isChosen) },
    el("span", "title", objective ?? error ?? "No prompt was seen"),
    el(
      "span",
      "context muted",
      standing ? badge(standing.status) : badge("unreadable", "deny"),
      project(root),
      time(updated_ms),
    ),
  );
}

/** @param {Session} session */
function ledgerView({ id, root, goal, standing, created, turns }) {
  const explanation = {
    verified: "Every acceptance check has passed since the last edit.",
    blocked: `The agent stopped short: “${standing.reason}”`,
    open: goal?.checks.length ? "Not every acceptance check has passed." : "No acceptance check is set.",
  };
  /** @type {(title: string, items?: string[]) => Child} */
  const listed = (title, items = []) =>
    items.length > 0 && part(title, el("p", "chips", ...items.map((item) => el("code", "", item))));
  return el(
    "div",
    "stack",
    el(
      "section",
      "card padded stack",
      part("Goal", el("h2", "goal", goal?.objective ?? "No prompt was seen")),
      el("p", "context", badge(standing.status), explanation[standing.status]),
      listed("Acceptance checks", goal?.checks),
      listed("Created by the agent", created),
      el(
        "p",
        "context muted",
        el("a", { href: `/${query({ session: id })}` }, "All its decisions"),
        el("span", "", root),
      ),
    ),
    el("ol", "timeline", ...turns.map(turnView)),
  );
}

/** @param {Turn} turn */
function turnView({ number, prompt, time_ms, directives, receipts, decisions }) {
  /** @type {(...parts: Child[]) => HTMLElement} */
  const entry = (...parts) => el("div", "entry", ...parts);
  const said = directives.map(({ permits, words }) =>
    entry(permits ? badge("grant", "steer") : badge("constraint", "accent"), el("span", "", words)),
  );
  const runs = receipts.map(({ kind, command, outcome, summary, stale, time_ms }) => ({
    at: time_ms ?? 0,
    row: entry(
      badge(outcome),
      el("span", "what", words(kind)),
      el("span", "mono", command),
      el("span", "muted", summary),
      stale && el("span", "tag", "edited since"),
      !!time_ms && time(time_ms),
    ),
  }));
  const judged = decisions.map((decision) => ({ at: decision.time_ms, row: decisionRow(decision) }));
  return el(
    "li",
    "",
    el(
      "p",
      "context",
      el("strong", "", number ? `Turn ${number}` : "Before any prompt"),
      !!time_ms && time(time_ms),
    ),
    el(
      "div",
      "card rows",
      prompt && el("p", "prompt", prompt),
      ...new Map(said.map((row) => [row.textContent, row])).values(),
      ...[...runs, ...judged].sort((a, b) => a.at - b.at).map(({ row }) => row),
    ),
  );
}
