// The live feed of decisions, the calls that wait for the user, and the chart.

/** @import { Approval, Page } from "./types" */
import { api, query, repeat } from "./api.js";
import { barChart } from "./chart.js";
import { el, empty, fill, heading, problem, segments, stat, words } from "./dom.js";
import { approveButton, decisionRow } from "./report.js";

const VERDICTS = ["allow", "steer", "ask", "deny"];
const OUTCOMES = ["Allowed", "Steered", "Asked", "Denied"];
const MINUTE = 60_000;
/** Past this, an open tab starts again from the newest page. */
const MOST_ROWS = 2000;

/** @type {Record<string, { step: number, bars: number, format: Intl.DateTimeFormatOptions }>} */
const RANGES = {
  Hour: { step: 1, bars: 60, format: { timeStyle: "short", hourCycle: "h23" } },
  Day: { step: 30, bars: 48, format: { timeStyle: "short", hourCycle: "h23" } },
  Week: {
    step: 240,
    bars: 42,
    format: { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  },
  Month: { step: 1440, bars: 30, format: { month: "short", day: "numeric" } },
};

/** @param {HTMLElement} main */
export async function show(main) {
  const feed = new Feed(Object.fromEntries(new URLSearchParams(location.search)));
  await feed.restart();
  const [overview, waiting, trouble] = [el("section", "card overview"), el("section", "waiting"), el("div")];
  const pulse = el("span", { className: "pulse allow", role: "status" }, "Live");
  let range = "Day";

  /** @param {() => Promise<unknown>} work */
  const attempt = async (work) => {
    const failure = await work().then(() => null, problem);
    if (trouble.textContent === (failure?.textContent ?? "")) return;
    fill(trouble, failure);
    fill(pulse, failure ? "Offline" : "Live").className = `pulse ${failure ? "deny" : "allow"}`;
  };
  /** @param {Record<string, string>} change */
  const filter = (change) => {
    Object.assign(feed.filters, change);
    history.replaceState(null, "", `/${query(feed.filters)}`);
    attempt(() => feed.restart());
  };
  const { verdict, host, text } = feed.filters;
  const hosts = el(
    "select",
    { ariaLabel: "Host" },
    new Option("All hosts", ""),
    host && new Option(host, host, true, true),
  );
  hosts.onchange = () => filter({ host: hosts.value });
  const placeholder = "Command, path or rule";
  const search = el("input", { type: "search", ariaLabel: "Search", placeholder, value: text });
  let typing = 0;
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => filter({ text: search.value }), 150);
  };

  const refresh = async () => {
    showWaiting(waiting, await api("/api/approvals"));
    const known = [...hosts.options].map((option) => option.value);
    const found = await drawChart(overview, range);
    hosts.append(...found.filter((name) => !known.includes(name)).map((name) => new Option(name)));
  };
  const ranges = segments("Range", Object.keys(RANGES), range, (choice) => {
    range = choice;
    attempt(refresh);
  });
  const verdicts = segments("Verdict", ["All", ...VERDICTS.map(words)], words(verdict || "all"), (choice) =>
    filter({ verdict: choice === "All" ? "" : choice.toLowerCase() }),
  );
  fill(
    main,
    heading("Activity", "Every decision on this machine, as it is made.", pulse, ranges),
    trouble,
    overview,
    waiting,
    el("section", "card", el("div", "toolbar", search, hosts, verdicts), feed.rows, feed.foot),
  );

  await attempt(refresh);
  let ticks = 0;
  // Codes lapse and the chart moves on even when nothing arrives.
  repeat(500, () => attempt(async () => ((await feed.follow()) || ++ticks % 20 === 0) && refresh()));
}

class Feed {
  rows = el("div", "rows");
  foot = el("div");
  #newest = "";
  /** Tells the answers to the current filters from late ones. */
  #generation = 0;
  #isCurrent = false;

  /** @param {Record<string, string>} filters */
  constructor({ verdict = "", host = "", session = "", text = "" }) {
    this.filters = { verdict, host, session, text };
  }

  /** @param {{ before?: string, after?: string }} place */
  async #read(place) {
    const generation = this.#generation;
    /** @type {Page} */
    const page = await api(`/api/decisions${query({ ...this.filters, ...place })}`);
    return generation === this.#generation ? page : null;
  }

  async restart() {
    this.#generation++;
    this.#isCurrent = false;
    const page = await this.#read({});
    if (!page) return;
    [this.#newest, this.#isCurrent] = [page.newest, true];
    fill(this.rows);
    this.#append(page);
  }

  /** Adds what is new, and says whether the log has grown. */
  async follow() {
    const page = this.#isCurrent && (await this.#read({ after: this.#newest }));
    if (page === null || (page && page.newest === this.#newest)) return false;
    if (!page || page.older || this.rows.childElementCount > MOST_ROWS) {
      await this.restart();
      return true;
    }
    this.#newest = page.newest;
    const rows = page.decisions.map(decisionRow);
    for (const row of rows) row.classList.add("fresh");
    this.rows.prepend(...rows);
    if (rows.length) this.foot.querySelector(".empty")?.remove();
    return true;
  }

  /** @param {Page} page */
  #append({ decisions, older }) {
    this.rows.append(...decisions.map(decisionRow));
    const more = el("button", "more", "Look further back");
    more.onclick = async () => {
      more.disabled = true;
      const page = await this.#read({ before: older ?? "" }).catch(
        (error) => void fill(this.foot, problem(error)),
      );
      if (page) this.#append(page);
    };
    const nothing = Object.values(this.filters).some(Boolean)
      ? empty(
          "Nothing matches",
          older ? "No recent decision fits these filters." : "No decision fits these filters.",
        )
      : empty("No decisions yet", "Run `rh-guard install` and start your agent. Its calls will appear here.");
    fill(this.foot, !this.rows.childElementCount && nothing, older && more);
  }
}

/**
 * A new ask goes last, so that its button never takes the place of one that is about to be pressed.
 * @param {HTMLElement} place
 * @param {Approval[]} approvals
 */
function showWaiting(place, approvals) {
  const open = approvals.filter(({ waiting }) => waiting);
  const unseen = new Map(open.map((approval) => [`ask-${approval.code}`, approval]));
  for (const row of [...place.children]) {
    const approval = unseen.get(row.id);
    unseen.delete(row.id);
    if (!approval) row.remove();
    else if (approval.approved && row.matches(".ask")) row.replaceWith(waitingRow(approval));
  }
  place.append(...[...unseen.values()].map(waitingRow));
}

/** @param {Approval} approval */
function waitingRow(approval) {
  const { code, session, would, approved } = approval;
  return el(
    "div",
    { id: `ask-${code}`, className: `notice ${approved ? "allow" : "ask"}` },
    el("p", "", !approved && el("strong", "", "Waiting for you. "), `The agent asks to ${would}.`),
    el("a", { href: `/sessions${query({ id: session })}` }, "See the session"),
    approveButton(approval),
  );
}

/**
 * Draws the counts for a range, and gives the hosts that the log names.
 * @param {HTMLElement} place
 * @param {string} range
 */
async function drawChart(place, range) {
  const { step, bars, format } = RANGES[range];
  const [width, midnight] = [step * MINUTE, new Date().setHours(0, 0, 0, 0)];
  const from = Date.now() - ((Date.now() - midnight) % width) - (bars - 1) * width;
  /** @type {{ bars: number[][], hosts: string[] }} */
  const counted = await api(`/api/activity${query({ from_ms: from, step_minutes: step, bars })}`);
  const totals = VERDICTS.map((_, index) => counted.bars.reduce((sum, counts) => sum + counts[index], 0));
  const all = totals.reduce((sum, total) => sum + total);
  const stats = totals.map((total, index) => {
    const share = (total / all).toLocaleString([], { style: "percent", maximumFractionDigits: 1 });
    return stat(OUTCOMES[index], total.toLocaleString(), total > 0 && share, VERDICTS[index]);
  });
  const columns = counted.bars.map((values, bar) => {
    const label = new Date(from + bar * width).toLocaleString([], format);
    const counts = values.map((count, index) => `${count} ${OUTCOMES[index].toLowerCase()}`);
    return { label, tip: `${label}\n${counts.join(", ")}`, values };
  });
  const description = `${all} decisions in the last ${range.toLowerCase()}`;
  const chart = barChart(description, VERDICTS, columns, (count) => count.toLocaleString());
  fill(place, el("div", "stats", ...stats), chart);
  return counted.hosts;
}
