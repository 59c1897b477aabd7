// index.d.ts documents this module.

/** @import * as api from "./index.js" */
/** @import { ErrorCode, Event, FileChange, GoalStatus, Reply, Report, Scan } from "./types.js" */

const { unpack } = require("./packed.js");

const native = require(`../prebuilds/${process.platform}-${process.arch}.node`);

/** @type {ErrorCode[]} By status, from 1. */
const ERROR_CODES = ["argument", "payload", "limit", "config", "internal"];

class GuardError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "GuardError";
    this.code = ERROR_CODES[status - 1] ?? "internal";
  }
}

/** @template T @param {T | [number, string]} answer @returns {T} */
function take(answer) {
  if (Array.isArray(answer)) throw new GuardError(answer[0], answer[1]);
  return answer;
}

/** @param {unknown} value @returns {string | Uint8Array} */
function asJson(value) {
  return typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value);
}

// Handles stay private, so that the addon is never given one of the wrong kind.
/** @type {(ledger: object) => unknown} */
let ledgerHandle;
/** @type {(workspace: object) => unknown} */
let workspaceHandle;

/** @implements {api.Ledger} */
class Ledger {
  #handle;

  static {
    ledgerHandle = (ledger) => {
      if (typeof ledger === "object" && #handle in ledger) return ledger.#handle;
      throw new TypeError("`ledger` is not a Ledger");
    };
  }

  /** @param {string | Uint8Array} [saved] */
  constructor(saved) {
    this.#handle = take(saved === undefined ? native.ledgerNew() : native.ledgerRestore(saved));
  }

  /** @returns {string} */
  save() {
    return take(native.ledgerSave(this.#handle));
  }

  /** @param {string} objective @param {string[]} checks */
  setGoal(objective, ...checks) {
    take(native.ledgerSetGoal(this.#handle, JSON.stringify({ objective, checks })));
  }

  /** @returns {GoalStatus} */
  goalStatus() {
    return JSON.parse(take(native.ledgerGoalStatus(this.#handle)));
  }

  /** @param {string} code */
  approve(code) {
    take(native.ledgerApprove(this.#handle, code));
  }
}

/** @implements {api.Workspace} */
class Workspace {
  #handle;

  static {
    workspaceHandle = (workspace) => {
      if (typeof workspace === "object" && #handle in workspace) return workspace.#handle;
      throw new TypeError("`workspace` is not a Workspace");
    };
  }

  /** @param {"workspaceMemory" | "workspacePartial" | "workspaceDisk"} kind @param {string} root */
  constructor(kind, root) {
    this.#handle = take(native[kind](root));
  }

  /** @param {string} [root] @returns {Workspace} */
  static onDisk(root = ".") {
    return new Workspace("workspaceDisk", root);
  }

  /** @param {string} root @param {Record<string, FileChange>} [files] @returns {Workspace} */
  static inMemory(root, files = {}, { partial = false } = {}) {
    const workspace = new Workspace(partial ? "workspacePartial" : "workspaceMemory", root);
    workspace.update(files);
    return workspace;
  }

  /** @param {Record<string, FileChange>} changes */
  update(changes) {
    take(native.workspaceUpdate(this.#handle, JSON.stringify(changes)));
  }
}

/** @param {api.Session} session @returns {[unknown, unknown]} */
function handles(session) {
  // Its `ledger` would be undefined, and the session silently forgotten.
  if (session instanceof Ledger || session instanceof Workspace) {
    throw new TypeError("pass the session as { ledger, workspace }");
  }
  const { ledger, workspace } = session;
  return [ledger ? ledgerHandle(ledger) : undefined, workspace ? workspaceHandle(workspace) : undefined];
}

/** @implements {api.Guard} */
class Guard {
  #handle;

  /** @param {string} [config] */
  constructor(config = "") {
    this.#handle = take(native.guardNew(config));
  }

  /** @param {Event} event @param {api.Session} [session] @returns {Report} */
  score(event, session = {}) {
    return unpack(take(native.score(this.#handle, ...handles(session), asJson(event))));
  }

  /** @param {Event} event @param {api.Session} [session] @returns {Promise<Report>} */
  async scoreAsync(event, session = {}) {
    return unpack(take(await native.scoreAsync(this.#handle, ...handles(session), asJson(event))));
  }

  /**
   * @param {string} host @param {Event} payload @param {api.Session & { event?: string }} [options]
   * @returns {Reply}
   */
  hook(host, payload, options = {}) {
    return JSON.parse(
      take(native.hook(this.#handle, ...handles(options), host, options.event, asJson(payload))),
    );
  }

  /** @param {string | Uint8Array | object} log @returns {Scan[]} */
  scan(log) {
    return JSON.parse(take(native.scan(this.#handle, asJson(log))));
  }
}

/** @type {typeof api.scoreEvent} */
function scoreEvent(event) {
  return unpack(take(native.scoreEvent(asJson(event))));
}

/** @type {Guard | undefined} */
let defaultGuard;

/** @type {typeof api.scan} */
function scan(log) {
  defaultGuard ??= new Guard();
  return defaultGuard.scan(log);
}

/** @type {typeof api.stops} */
function stops(report) {
  return report.enforced === "ask" || report.enforced === "deny";
}

/** @type {string} */
const version = native.version;

module.exports = { Guard, GuardError, Ledger, Workspace, scan, scoreEvent, stops, version };
