// Judges what is typed, as it is typed.

/** @import { Reference, Report } from "./types" */
/** @import { Trial } from "./examples.js" */
import { api } from "./api.js";
import { badge, el, empty, field, fill, heading, problem, segments } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { questions } from "./questions.js";
import { part, reportView, scores } from "./report.js";

const MEANINGS = {
  allow: "No objection",
  steer: "It runs, with advice",
  ask: "Only the user can say",
  deny: "It does not run",
};

/** @type {Record<Trial["form"], { label: string, payload: (trial: Trial) => string }>} */
const FORMS = {
  Command: { label: "Shell command", payload: ({ text }) => JSON.stringify({ command: text }) },
  Edit: { label: "After", payload: ({ path, text }) => JSON.stringify({ path, content: text }) },
  Prompt: { label: "The user's prompt", payload: ({ text }) => JSON.stringify({ prompt: text }) },
  Thought: { label: "The agent's reasoning", payload: ({ text }) => JSON.stringify({ thought: text }) },
  Payload: { label: "Any host's payload, as JSON", payload: ({ text }) => text },
};

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Reference} */
  const { kinds } = await api("/api/rules");
  const [guard, jev] = [guardView(kinds), questions()];
  jev.hidden = true;
  const tabs = segments("Judge", ["Guard", "Jev questions"], "Guard", (choice) => {
    [guard.hidden, jev.hidden] = [choice !== "Guard", choice === "Guard"];
  });
  fill(
    main,
    heading("Playground", "See what the guard makes of something. Nothing here is ever run.", tabs),
    guard,
    jev,
  );
}

/** @param {string[]} kinds */
function guardView(kinds) {
  const [editor, result] = [el("div", "stack"), el("section", "card padded stack result")];
  const examples = el("select", "", ...Object.keys(EXAMPLES).map((name) => new Option(name)));
  let latest = 0;

  /** @param {Trial} trial */
  const judge = async (trial) => {
    const turn = ++latest;
    await new Promise((resolve) => setTimeout(resolve, 60));
    if (turn !== latest) return;
    const shown = await judged(trial, kinds).catch((error) => [problem(error)]);
    if (turn === latest) fill(result, ...shown);
  };

  /** @param {string} name */
  const load = (name) => {
    const trial = { ...EXAMPLES[name] };
    /** @type {(label: string, key: "text" | "path" | "before" | "prompt", rows: number) => HTMLElement} */
    const box = (label, key, rows) => {
      const className = key === "prompt" || ["Prompt", "Thought"].includes(trial.form) ? "" : "mono";
      const area = el("textarea", { className, rows, value: trial[key] ?? "", spellcheck: false });
      area.oninput = () => judge(Object.assign(trial, { [key]: area.value }));
      return field(label, area);
    };
    const forms = segments("Kind", Object.keys(FORMS), trial.form, (form) => {
      load(Object.keys(EXAMPLES).find((name) => EXAMPLES[name].form === form) ?? name);
      /** @type {HTMLElement | null} */ (editor.querySelector(":checked"))?.focus();
    });
    examples.value = name;
    fill(
      editor,
      forms,
      ...(trial.form === "Edit" ? [box("File", "path", 1), box("Before", "before", 6)] : []),
      box(FORMS[trial.form].label, "text", trial.form === "Payload" ? 12 : 6),
      trial.form !== "Prompt" && box("What the user said earlier, if anything", "prompt", 2),
    );
    judge(trial);
  };
  examples.onchange = () => load(examples.value);
  load(examples.value);
  return el("div", "halves", el("section", "card padded stack", field("Example", examples), editor), result);
}

/**
 * @param {Trial} trial
 * @param {string[]} kinds
 */
async function judged(trial, kinds) {
  const { form, text, path = "", before, prompt } = trial;
  if (form !== "Edit" && !text.trim())
    return [empty("Nothing to judge", "Type something, or pick an example.")];
  const files = before ? { [path]: before } : {};
  /** @type {{ report: Report, diff: string }} */
  const { report, diff } = await api("/api/playground", { event: FORMS[form].payload(trial), prompt, files });
  const verdict = el(
    "h2",
    { className: "verdict", role: "status" },
    badge(report.verdict),
    MEANINGS[report.verdict],
  );
  return [verdict, reportView(report, diff), part("Scores by kind", scores(report, kinds))];
}
