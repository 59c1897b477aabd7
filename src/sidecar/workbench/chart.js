// Bar charts and meters.

import { el } from "./dom.js";

const LABELS = 6;

/**
 * Stacked bars. Each has one value for each of `tones`, from the bottom up.
 * @param {string} description
 * @param {string[]} tones
 * @param {{ label: string, tip: string, values: number[] }[]} bars
 * @param {(value: number) => string} show
 */
export function barChart(description, tones, bars, show) {
  const most = Math.max(...bars.map(({ values }) => values.reduce((sum, value) => sum + value)));
  const unit = 10 ** Math.floor(Math.log10(most || 1));
  const top = Math.ceil(most / unit) * unit;
  const columns = bars.map(({ tip, values }) => {
    const parts = values.map((value, index) => {
      const part = el("i", tones[index]);
      part.style.height = `${(100 * value) / top}%`;
      return value > 0 && part;
    });
    return el("div", { title: tip }, ...parts);
  });
  const labelled = bars.filter((_, index) => index % (bars.length / LABELS) === 0);
  return el(
    "div",
    { className: "chart", role: "img", ariaLabel: description },
    el("div", "scale", el("span", "", most > 0 && show(top)), el("span", "", show(0))),
    el("div", "bars", ...columns),
    el("div", "axis", ...labelled.map(({ label }) => el("span", "", label))),
  );
}

/**
 * A share from 0 to 1, with its name and figure.
 * @param {string} label
 * @param {number} share
 */
export function meter(label, share, tone = "accent", figure = share.toFixed(2)) {
  const level = el("i", tone);
  level.style.width = `${100 * Math.min(share, 1)}%`;
  const parts = [el("span", "", label), el("span", "track", level), el("span", "figure", figure)];
  return el("div", share ? "meter" : "meter muted", ...parts);
}
