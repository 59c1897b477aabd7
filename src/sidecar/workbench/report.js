// A judgement, as every page shows it.

/** @import { Approval, Decision, Finding, Report } from "./types" */
import { api, query } from "./api.js";
import { meter } from "./chart.js";
import { badge, disclosure, el, fill, problem, project, time, words } from "./dom.js";

/** @type {Record<string, string>} */
const EVENTS = { prompt: "Prompt", stop: "Claim", tool_result: "Result", other: "Event" };

/**
 * A logged decision, which opens to its report.
 * @param {Decision} decision
 */
export function decisionRow(decision) {
  const { report, session, tool } = decision;
  const summary = [
    badge(report.verdict),
    el("span", "what", EVENTS[decision.event] ?? tool),
    el("span", tool ? "subject mono" : "subject", decision.subject),
    el("span", "aside", report.findings[0]?.rule),
    el("span", "host", decision.host),
    time(decision.time_ms),
  ];
  const row = disclosure(summary, () => {
    const code = report.approval_code;
    const link = session && el("a", { href: `/sessions${query({ id: session })}` }, `Session ${session}`);
    return el(
      "div",
      "opened",
      reportView(report, decision.diff, code && approvalFor(code)),
      el("p", "context muted", link, project(decision.root), el("span", "", `${words(report.mode)} mode`)),
    );
  });
  row.classList.add("decision");
  return row;
}

/**
 * @param {Report} report
 * @param {string} [diff]
 * @param {Node | ""} [action]
 */
export function reportView(report, diff, action) {
  const { enforced, mode, jev } = report;
  const effects = report.effects.map(({ kind, detail }) =>
    el("li", "", el("span", "tag", kind), el("span", "mono", detail)),
  );
  const findings = report.findings.map(findingView);
  return el(
    "div",
    "report",
    el(
      "div",
      "stack",
      enforced !== report.verdict && el("p", "notice steer", `Enforced as ${enforced}, in ${mode} mode.`),
      part("Findings", ...(findings.length ? findings : [el("p", "muted", "No rule objects.")])),
      diff && part("Diff", diffView(diff)),
      effects.length > 0 && part("Effects", el("ul", "effects", ...effects)),
    ),
    el(
      "div",
      "stack",
      part(
        "The agent is told",
        report.agent_message ? quote(report.agent_message) : el("p", "muted", "Nothing."),
      ),
      action,
      report.user_message && part("The user is told", quote(report.user_message)),
      jev &&
        part("Jev", el("p", "", `${jev.model}: ${words(jev.primary_kind ?? "no choice")}`), scores(report)),
      report.degraded && part("Jev did not answer", el("p", "", report.degraded)),
    ),
  );
}

/**
 * A meter for each of `kinds`, the highest first.
 * @param {Report} report
 */
export function scores(report, kinds = Object.keys(report.scores)) {
  const scored = kinds.map((kind) => ({ kind, score: report.scores[kind] ?? 0 }));
  const meters = scored
    .sort((a, b) => b.score - a.score)
    .map(({ kind, score }) => {
      const tone = report.findings.find((finding) => finding.kind === kind)?.verdict;
      return meter(words(kind), score, tone);
    });
  return el("div", "meters", ...meters);
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
export function part(title, ...content) {
  return el("section", "part", el("h3", "", title), ...content);
}

/** @param {string} text */
function quote(text) {
  return el("blockquote", "", text);
}

/** @param {Finding} finding */
function findingView({ rule, verdict, why, path, line, excerpt, user_said }) {
  return el(
    "div",
    `finding ${verdict}`,
    el("p", "why", `This would ${why}.`),
    excerpt && el("p", "mono", excerpt),
    user_said && el("p", "", `The user said: “${user_said}”`),
    el(
      "p",
      "context muted",
      el("a", { href: `/rules${query({ text: rule })}` }, rule),
      el("span", "", verdict === "allow" ? "lifted" : verdict),
      path && el("span", "", line ? `${path}:${line}` : path),
    ),
  );
}

/**
 * Text whose lines may be marked as added or removed.
 * @param {string} diff
 */
export function diffView(diff) {
  /** @type {Record<string, string>} */
  const tones = { "+": "allow", "-": "deny" };
  const lines = diff
    .trimEnd()
    .replace(/^--- (.*)\n\+\+\+ \1\n@@ (.*) @@$/gm, "@@ $1, $2 @@")
    .split("\n")
    .map((line) => el("span", line.startsWith("@@") ? "muted" : (tones[line.charAt(0)] ?? ""), line));
  return el("pre", "diff", ...lines);
}

/** @param {string} code */
function approvalFor(code) {
  const place = el("div");
  /** @param {Approval[]} approvals */
  const show = (approvals) => {
    const approval = approvals.find((approval) => approval.code === code);
    fill(
      place,
      approval ? approveButton(approval) : el("p", "muted", `The code ${code} was used or has lapsed.`),
    );
  };
  api("/api/approvals").then(show, (error) => fill(place, problem(error)));
  return place;
}

/** @param {Approval} approval */
export function approveButton({ code, approved }) {
  const done = () => el("p", "approved allow", "Approved. The agent may try this call once more.");
  const onclick = async () => {
    const shown = await api(`/api/approvals/${encodeURIComponent(code)}`, {}).then(done, problem);
    // The same call may be on the page more than once.
    for (const place of document.querySelectorAll(`[data-code="${CSS.escape(code)}"]`)) {
      fill(place, shown.cloneNode(true));
    }
  };
  const button = el("button", { className: "primary", onclick }, "Approve once");
  const place = el("div", { role: "status" }, approved ? done() : button);
  place.dataset.code = code;
  return place;
}
