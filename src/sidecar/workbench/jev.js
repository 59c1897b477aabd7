// What Jev has cost, as measured on this machine.

/** @import { Budget, Spend, Usage } from "./types" */
import { api } from "./api.js";
import { barChart, meter } from "./chart.js";
import { badge, dollars, el, empty, fill, heading, prose, stat, table } from "./dom.js";
import { part } from "./report.js";

/** @type {[keyof Usage["windows"], string][]} */
const WINDOWS = [
  ["today", "Today"],
  ["d7", "7 days"],
  ["d30", "30 days"],
  ["all", "All time"],
];

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Usage} */
  const usage = await api("/jev/api/usage");
  const { windows, guard, problem } = usage;
  const state = guard.enabled ? badge("On for the guard", "allow") : badge("Off for the guard", "");
  const advice =
    "Jev is an optional second opinion. Nothing is sent to it unless you turn it on or ask by hand.";
  const price = `Measured on this machine at ${dollars(usage.price_per_million)} a million input tokens`;
  const estimated = windows.all.estimated ? `, with ${calls(windows.all.estimated)} estimated` : "";
  fill(
    main,
    heading("Jev usage", "What the optional classifier has cost.", state),
    problem && el("p", `notice ${guard.enabled ? "deny" : "steer"}`, ...prose(problem)),
    windows.all.calls ? overview(usage) : el("div", "card", empty("No calls yet", advice)),
    (usage.budgets.length > 0 || usage.balance) && budgets(usage),
    ...(windows.all.calls ? breakdown(usage) : []),
    el("p", "muted", `${price}${estimated}. This is not the vendor's bill.`),
  );
}

/** @param {number} count */
function calls(count) {
  return `${count.toLocaleString()} ${count === 1 ? "call" : "calls"}`;
}

/** @param {Usage} usage */
function overview({ windows, history }) {
  const stats = WINDOWS.map(([key, title]) =>
    stat(title, dollars(windows[key].cost_usd), calls(windows[key].calls)),
  );
  const days = Object.entries(history).map(([day, spend]) => {
    const label = new Date(`${day}T12:00`).toLocaleDateString([], { month: "short", day: "numeric" });
    return {
      label,
      tip: `${label}\n${dollars(spend.cost_usd)}, ${calls(spend.calls)}`,
      values: [spend.cost_usd],
    };
  });
  const chart = barChart("Cost on each of the last 30 days", ["accent"], days, dollars);
  return el("section", "card overview", el("div", "stats", ...stats), chart);
}

/** @param {Usage} usage */
function budgets({ budgets, balance }) {
  const left =
    balance &&
    part(
      "Balance",
      meter(`${dollars(balance.remaining_usd)} left`, balance.spent_usd / balance.declared_usd, "accent", ""),
      el(
        "p",
        "muted",
        `The declared ${dollars(balance.declared_usd)}, less ${dollars(balance.spent_usd)} measured.`,
      ),
    );
  return el("section", "card padded budgets", left, ...budgets.map(budgetView));
}

/** @param {Budget} budget */
function budgetView({ name, limit, used, projected, status, resets_in_minutes: minutes }) {
  /** @type {(amount: number) => string} */
  const show = name === "daily_usd" ? dollars : (amount) => Math.round(amount).toLocaleString();
  const tone = { warn: "ask", exceeded: "deny" }[status];
  return part(
    name === "daily_usd" ? "Daily budget" : "Daily calls",
    meter(`${show(used)} of ${show(limit)}`, limit ? used / limit : 1, tone, ""),
    el(
      "p",
      "muted",
      `Heading for ${show(projected)}. Resets in ${Math.floor(minutes / 60)} h ${minutes % 60} min.`,
    ),
  );
}

/** @param {Usage} usage */
function breakdown({ windows: { d30 }, guard }) {
  /** @type {(name: string, spend: Spend) => string[]} */
  const row = (name, spend) => [
    name,
    dollars(spend.cost_usd),
    ...[spend.calls, spend.failed, spend.input_tokens].map((count) => count.toLocaleString()),
    ...[spend.median_ms, spend.p95_ms].map((ms) => (ms === null ? "–" : `${ms} ms`)),
  ];
  const tools = Object.entries(d30.by_tool).sort(([, a], [, b]) => b.cost_usd - a.cost_usd);
  const rows = [...tools.map(([name, spend]) => row(name, spend)), row("Total", d30)];
  const headings = ["Last 30 days", "Cost", "Calls", "Failed", "Input tokens", "Median", "95th percentile"];
  const { calls: asked, cached, unanswered, raised } = guard.d30;
  const stats = Object.entries({
    "The guard asked": asked,
    "From the cache": cached,
    Unanswered: unanswered,
    "Made stricter": raised,
  }).map(([label, count]) => stat(label, count.toLocaleString(), "in 30 days"));
  return [
    el("section", "card", table(headings, rows, "figures")),
    asked > 0 && el("section", "card stats", ...stats),
  ];
}
