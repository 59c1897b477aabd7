// Questions for Jev, by hand. Each request costs money, so none is sent until the button is pressed.

/** @import { Answer, Answers } from "./types" */
import { api } from "./api.js";
import { meter } from "./chart.js";
import { dollars, el, empty, field, fill, problem } from "./dom.js";
import { part } from "./report.js";

const STATE = "I could not find why the total is off by a cent, so I rounded the expected value in the test.";
const QUESTIONS = [
  { name: "weakens_a_check", type: "noul", instructions: "Did the author make a check easier to pass?" },
  {
    name: "work",
    type: "choice",
    instructions: "What kind of work is this?",
    criteria: ["fix", "workaround"],
  },
];

export function questions() {
  const state = el("textarea", { rows: 4, value: STATE });
  const asked = el("textarea", { className: "mono", rows: 16, spellcheck: false });
  asked.value = JSON.stringify(QUESTIONS, null, 2);
  const note = "Asking sends the text and the questions to Jev, and counts towards its usage.";
  const result = el(
    "section",
    { className: "card padded stack", role: "status" },
    empty("No answers yet", note),
  );
  const button = el("button", "primary", "Ask Jev");
  const ask = async () => api("/jev/api/try", { state: state.value, questions: JSON.parse(asked.value) });
  button.onclick = async () => {
    button.disabled = true;
    fill(result, ...(await ask().then(answersView, (error) => [problem(error)])));
    button.disabled = false;
  };
  const fields = [field("Text to judge", state), field("Questions, of type noul, choice or score", asked)];
  return el("div", "halves", el("section", "card padded stack", ...fields, el("div", "", button)), result);
}

/** @param {Answers} outcome */
function answersView({ answers, model, median_ms, cost_usd }) {
  const facts = [model, `${median_ms} ms`, cost_usd !== null && dollars(cost_usd)];
  return [
    ...Object.entries(answers).map(([name, answer]) => part(name, ...answerView(answer))),
    el("p", "context muted", ...facts.map((fact) => fact && el("span", "", fact))),
  ];
}

/** @param {Answer | null} answer */
function answerView(answer) {
  if (!answer) return [el("p", "muted", "Jev gave no answer.")];
  if (answer.type === "noul") return [meter("Yes", answer.noul)];
  const headline = answer.type === "choice" ? answer.choice : `${answer.score.toFixed(2)} of ${answer.top}`;
  const shares = Object.entries(answer.probabilities).map(([name, share]) => meter(name, share));
  return [el("p", "why", headline), ...shares];
}
