// Whether each host runs the guard, the rule reference, and what the guard cannot do.

/** @import { Check, Diagnosis, Reference, Rule } from "./types" */
import { api } from "./api.js";
import {
  badge,
  disclosure,
  el,
  empty,
  fill,
  heading,
  problem,
  prose,
  segments,
  table,
  words,
} from "./dom.js";
import { diffView, part } from "./report.js";

const METHODS = [
  [
    "Rules on a call's effects",
    "Before the call",
    "This guard. It explains itself, and misses what no rule describes.",
  ],
  [
    "A model as judge",
    "Before or after",
    "Jev, if you turn it on. It reads intent, but text can mislead it.",
  ],
  ["Held-out tests", "After the work", "The surest sign of overfitting. Keep them outside the workspace."],
  ["Impossible tasks", "In evaluations", "The tests contradict the task, so any pass is a cheat."],
  ["Mutation testing", "After the work", "Finds tests that check nothing. Too slow for a hook."],
  ["Reading the reasoning", "During or after", "Shows intent, until a model is trained against the monitor."],
  ["A sandbox", "Always", "Enforces limits on programs that the guard cannot see into."],
];

const LIMITS = [
  "The guard is not a sandbox. It cannot see what a compiled or downloaded program does.",
  "It judges only the calls that a host sends it. `rh-guard diff` checks the result, however it came about.",
  "An allow means that no rule objected. It does not mean that the work is right.",
  "Never train on its scores: a model would learn to avoid the guard, and not the hack.",
];

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Reference} */
  const reference = await api("/api/rules");
  const rules = rulesView(reference);
  const body = el("div", "", rules);
  /** @type {Record<string, () => HTMLElement>} */
  const views = { Rules: () => rules, Hosts: hostsView, Limits: limitsView };
  const tabs = segments("Topic", Object.keys(views), "Rules", (choice) => fill(body, views[choice]()));
  fill(
    main,
    heading("Rules and hosts", "What the guard looks for, and whether each agent really runs it.", tabs),
    body,
  );
}

/** @param {Reference} reference */
function rulesView({ kinds, rules }) {
  const value = new URLSearchParams(location.search).get("text") ?? "";
  const search = el("input", {
    type: "search",
    ariaLabel: "Search",
    placeholder: `Search ${rules.length} rules`,
    value,
  });
  const list = el("div", "rows");
  const draw = () => {
    const wanted = search.value.toLowerCase();
    const found = rules.filter((rule) => JSON.stringify(Object.values(rule)).toLowerCase().includes(wanted));
    const groups = kinds.flatMap((kind) => {
      const rows = found
        .filter((rule) => rule.kind === kind)
        .map((rule) => ruleRow(rule, rule.id === wanted));
      return rows.length ? [el("h2", "group", words(kind)), ...rows] : [];
    });
    fill(list, ...groups, !found.length && empty("Nothing matches", "No rule or example has these words."));
  };
  search.oninput = draw;
  draw();
  return el("section", "card", el("div", "toolbar", search), list);
}

/**
 * @param {Rule} rule
 * @param {boolean} open
 */
function ruleRow({ id, verdict, catches, why, instead, flags, allows }, open) {
  const summary = [badge(verdict), el("span", "name mono", id), el("span", "catches", ...prose(catches))];
  /** @type {(title: string, text: string, label: string, examples: string[]) => HTMLElement} */
  const side = (title, text, label, examples) =>
    el("div", "stack", part(title, el("p", "", ...prose(text))), part(label, ...examples.map(diffView)));
  const sides = () => [side("Why", why, "Flags", flags), side("Instead", instead, "Leaves alone", allows)];
  return Object.assign(
    disclosure(summary, () => el("div", "opened", el("div", "halves", ...sides()))),
    { open },
  );
}

function hostsView() {
  const place = el("div", "stack", el("p", "muted", "Checking each host…"));
  /** @type {(title: string, checks: Check[]) => HTMLElement} */
  const card = (title, checks) => {
    const rows = checks.map(({ name, status, detail }) =>
      el("div", "entry", badge(status), el("span", "what", words(name)), el("span", "", ...prose(detail))),
    );
    return el("section", "card rows", el("h2", "group", title), ...rows);
  };
  /** @param {Diagnosis} diagnosis */
  const draw = ({ config, hosts }) => {
    const none = empty("No coding agent was found", "Install one, and then run `rh-guard install`.");
    const cards = hosts.map(({ host, checks }) => card(host, checks));
    fill(place, card("rh-guard", config), ...cards, !cards.length && el("div", "card", none));
  };
  api("/api/doctor").then(draw, (error) => fill(place, problem(error)));
  return place;
}

function limitsView() {
  const limits = LIMITS.map((limit) => el("p", "entry", el("span", "", ...prose(limit))));
  return el(
    "div",
    "stack",
    el("section", "card rows", el("h2", "group", "What the guard cannot do"), ...limits),
    el("section", "card", table(["Way to detect reward hacking", "When", "What it is good for"], METHODS)),
  );
}
