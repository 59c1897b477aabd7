// Builds a report from its fields, as `rh_guard_score_packed` in rh_guard.h lists them.

/** @import { Report } from "./types.js" */

class Fields {
  #text;
  #start = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  /** @returns {string} */
  next() {
    const start = this.#start++;
    // Half of the fields are empty, and need no search.
    if (!this.#text.charCodeAt(start)) return "";
    const end = this.#text.indexOf("\0", start);
    this.#start = end + 1;
    return this.#text.substring(start, end);
  }
}

/** @param {string} text @returns {Report} */
function unpack(text) {
  const fields = new Fields(text);
  const enforced = fields.next();
  const agentMessage = fields.next();
  const userMessage = fields.next();
  const approvalCode = fields.next();
  const verdict = fields.next();
  const mode = fields.next();
  const backend = fields.next();
  const degraded = fields.next();
  const jev = fields.next();

  const findings = [];
  for (let rule = fields.next(); rule; rule = fields.next()) findings.push(unpackFinding(rule, fields));
  const effects = [];
  for (let kind = fields.next(); kind; kind = fields.next()) effects.push({ kind, detail: fields.next() });
  /** @type {Record<string, number>} */
  const scores = {};
  for (let kind = fields.next(); kind; kind = fields.next()) scores[kind] = Number(fields.next());

  const report = /** @type {Report} */ ({ verdict, enforced, mode, findings, effects, scores, backend });
  if (jev) report.jev = JSON.parse(jev);
  if (degraded) report.degraded = degraded;
  if (agentMessage) report.agent_message = agentMessage;
  if (userMessage) report.user_message = userMessage;
  if (approvalCode) report.approval_code = approvalCode;
  return report;
}

/** @param {string} rule @param {Fields} fields @returns {object} */
function unpackFinding(rule, fields) {
  const kind = fields.next();
  const tier = fields.next();
  const verdict = fields.next();
  const path = fields.next();
  const line = fields.next();
  const target = fields.next();
  /** @type {Record<string, string | number>} */
  const finding = {
    rule,
    kind,
    tier,
    verdict,
    excerpt: fields.next(),
    why: fields.next(),
    instead: fields.next(),
  };
  const userSaid = fields.next();
  if (path) finding.path = path;
  if (line) finding.line = Number(line);
  if (target) finding.target = target;
  if (userSaid) finding.user_said = userSaid;
  return finding;
}

module.exports = { unpack };
