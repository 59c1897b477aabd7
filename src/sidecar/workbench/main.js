// Takes the token from the link, and shows the page that the path names.

import { keepToken, Unauthorized } from "./api.js";
import { el, empty, fill, problem } from "./dom.js";

const THEME = "rh-guard-theme";

/** @type {Record<string, () => Promise<{ show: (main: HTMLElement) => Promise<void> }>>} */
const PAGES = {
  "/": () => import("./activity.js"),
  "/sessions": () => import("./sessions.js"),
  "/playground": () => import("./playground.js"),
  "/rules": () => import("./rules.js"),
  "/jev": () => import("./jev.js"),
};

/** Moves a token out of the address, so that it is not bookmarked or shown on a shared screen. */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  keepToken(token);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

function offerThemes() {
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById("theme"));
  const apply = () => {
    document.documentElement.style.colorScheme = picker.value;
  };
  picker.value = localStorage.getItem(THEME) ?? "";
  picker.onchange = () => {
    localStorage.setItem(THEME, picker.value);
    apply();
  };
  apply();
}

function locked() {
  const input = el("input", {
    type: "password",
    ariaLabel: "Token",
    placeholder: "Token",
    pattern: "[!-~]+",
  });
  const form = el("form", "toolbar", input, el("button", "primary", "Unlock"));
  form.onsubmit = (event) => {
    event.preventDefault();
    keepToken(input.value);
    location.reload();
  };
  const advice = "Open the link that `rh-guard serve` printed when it started, or paste its token here.";
  return empty("The workbench is for the operator", advice, form);
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
offerThemes();

const path = location.pathname.replace(/(.)\/$/, "$1");
const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const link = document.querySelector(`nav a[href="${path}"]`);
link?.setAttribute("aria-current", "page");
document.title = `${link?.textContent} · rh-guard`;
try {
  await (await PAGES[path]()).show(main);
} catch (error) {
  const retry = el("button", { onclick: () => location.reload() }, "Try again");
  const failed = el("div", "empty", el("h2", "", "This page could not be loaded"), problem(error), retry);
  fill(main, el("div", "card", error instanceof Unauthorized ? locked() : failed));
}
