// The small parts that pages are built from. A string only ever becomes a text node.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element, with properties or else just its classes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function el(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(element, properties);
  else if (properties) element.className = properties;
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * Our own prose, with `code` in backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? el("code", "", part) : part));
}

/** @type {Record<string, string>} */
const TONES = {
  ok: "allow",
  passed: "allow",
  verified: "allow",
  warn: "ask",
  blocked: "ask",
  fail: "deny",
  failed: "deny",
  exceeded: "deny",
};

/**
 * A verdict or status, in its colour.
 * @param {string} word
 */
export function badge(word, tone = TONES[word] ?? word) {
  return el("span", `badge ${tone}`, word);
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {Child[]} tools
 */
export function heading(title, lead, ...tools) {
  return el("div", "heading", el("div", "", el("h1", "", title), el("p", "muted", lead)), ...tools);
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {Child[]} more
 */
export function empty(title, advice, ...more) {
  return el("div", "empty", el("h2", "", title), el("p", "muted", ...prose(advice)), ...more);
}

/** @param {unknown} error */
export function problem(error) {
  const text = error instanceof Error ? error.message : String(error);
  return el("p", { className: "notice deny", role: "alert" }, ...prose(text));
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return el("label", "field", el("span", "", label), ...controls);
}

/**
 * One of a few choices, as radio buttons.
 * @param {string} label
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  const radios = choices.map((value) => {
    const onchange = () => choose(value);
    return el(
      "label",
      "",
      el("input", { type: "radio", name: label, checked: value === chosen, onchange }),
      value,
    );
  });
  return el("div", { className: "segments", role: "radiogroup", ariaLabel: label }, ...radios);
}

/**
 * A row that opens. Its body is built when it first does.
 * @param {Child[]} summary
 * @param {() => Node} body
 */
export function disclosure(summary, body) {
  const details = el("details", "row", el("summary", "", ...summary));
  details.addEventListener("toggle", () => details.append(body()), { once: true });
  return details;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {Child} note
 */
export function stat(label, value, note, tone = "") {
  return el(
    "div",
    `stat ${tone}`,
    el("span", "label", label),
    el("strong", "", value),
    el("span", "muted", note),
  );
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows, classes = "") {
  const head = el("thead", "", el("tr", "", ...headings.map((text) => el("th", "", text))));
  const body = rows.map((cells) => el("tr", "", ...cells.map((cell) => el("td", "", cell))));
  for (const cell of body.flatMap((row) => [...row.cells])) cell.dataset.heading = headings[cell.cellIndex];
  return el("div", "scroll", el("table", classes, head, el("tbody", "", ...body)));
}

/** @param {number} ms */
export function time(ms) {
  const date = new Date(ms);
  const text =
    date.toDateString() === new Date().toDateString()
      ? date.toLocaleTimeString([], { hourCycle: "h23" })
      : date.toLocaleDateString([], { month: "short", day: "numeric" });
  return el("time", { title: date.toLocaleString() }, text);
}

/**
 * A workspace by its last name.
 * @param {string | null} [root]
 */
export function project(root) {
  return root && el("span", { title: root }, root.split(/[\\/]/).at(-1));
}

/** @param {number} usd */
export function dollars(usd) {
  const digits = usd && Math.abs(usd) < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

/**
 * `test_tampering` as `Test tampering`.
 * @param {string} name
 */
export function words(name) {
  return name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}
