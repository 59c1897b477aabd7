// Requests to the sidecar, with the operator's token.

const TOKEN = "rh-guard-token";

/** @param {string} token */
export function keepToken(token) {
  localStorage.setItem(TOKEN, token);
}

export class Unauthorized extends Error {}

/**
 * A GET, or with a body a POST. It throws the sidecar's own words on failure.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
export async function api(path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN) ?? ""}` };
  const post = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { headers, ...post }).catch(() => {
    throw new Error("The sidecar does not answer. Is `rh-guard serve` still running?");
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw response.status === 401 ? new Unauthorized(error) : new Error(error);
}

/**
 * A query string without the empty values.
 * @param {Record<string, string | number | null | undefined>} values
 */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/**
 * Runs `work` again and again, never twice at once, and not while the tab is hidden.
 * @param {number} pauseMs
 * @param {() => Promise<void>} work
 */
export function repeat(pauseMs, work) {
  setTimeout(async () => {
    if (!document.hidden) await work();
    repeat(pauseMs, work);
  }, pauseMs);
}
