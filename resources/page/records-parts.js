// Renders the parts that several of the records' screens share: boxes, choices and charts.

import { renderControl } from "./controls.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";
import { renderIcon } from "./symbols.js";

/** @typedef {import("./dom.js").Child} Child */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/**
 * dom.js does not patch SVG, so the wrapper's key makes it replace a drawing that has changed.
 * @param {[string, string][]} paths Each class and its data.
 */
function renderPlot(paths) {
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  for (const [pathClass, data] of paths) {
    const path = svg.appendChild(document.createElementNS(SVG_NAMESPACE, "path"));
    path.setAttribute("class", pathClass);
    path.setAttribute("d", data);
  }
  return createElement("span.chart-plot", { "data-key": paths.join(), "aria-hidden": "true" }, svg);
}

/** Renders `control` as its icon. @param {ViewModels.Control} control */
export const renderSymbolButton = (control) =>
  renderControl(
    { ...control, accessible_text: control.label },
    `symbol-button.${control.style}`,
    renderIcon(control.icon),
  );

/** @param {string} heading @param {(Child | Child[])[]} content */
export const renderBox = (heading, ...content) =>
  createGroup("section.box.records-box", createText("h2", heading), ...content);

/** @param {string} text */
export const renderBusy = (text) =>
  text !== "" && createElement(".busy", { role: "status" }, createElement(".spinner"), createText("p", text));

/** @param {ViewModels.EmptyState} emptyState */
export const renderEmptyState = ({ heading, text }) => renderBox(heading, createText("p", text));

/** @param {string} label @param {number} value @param {number} max */
export const renderProgress = (label, value, max) =>
  createElement("progress", { value, max, "aria-label": label });

/** Renders a button that sets `choice` to `value`.
 * @param {ViewModels.Choice} choice @param {number} value @param {string} selector
 * @param {import("./dom.js").Attributes} attributes @param {Child[]} content */
export const renderOption = (choice, value, selector, attributes, ...content) =>
  createElement(selector, { type: "button", "data-press": `${choice.id}=${value}`, ...attributes }, content);

/** @param {ViewModels.Choice} choice */
export function renderChoice(choice) {
  const options = choice.options.map(([value, label]) => {
    const isSelected = value === choice.value;
    const attributes = { class: joinClasses({ on: isSelected }), "aria-pressed": String(isSelected) };
    return renderOption(choice, value, "button.choice", attributes, label);
  });
  return createElement(".choices", { role: "group", "aria-label": choice.label }, options);
}

/** Renders a line chart. Its labels are HTML, so that they follow the text size.
 * @param {ViewModels.StandingsChart | ViewModels.TrendChart} chart */
export function renderChart({ points, ticks, reference_value, accessible_text }) {
  const minValue = ticks[0][0];
  const maxValue = ticks[ticks.length - 1][0];
  const getY = (/** @type {number} */ value) =>
    ((100 * (maxValue - value)) / (maxValue - minValue)).toFixed(1);
  const coordinates = points.map(
    ({ value }, index) => `${((100 * index) / Math.max(1, points.length - 1)).toFixed(1)},${getY(value)}`,
  );
  const plot = renderPlot([
    ["chart-grid", ticks.map(([value]) => `M0,${getY(value)} H100`).join(" ")],
    ["chart-reference", `M0,${getY(reference_value)} H100`],
    ["chart-line", `M${coordinates.join(" ")}`],
    ["chart-points", coordinates.map((point) => `M${point} h0.01`).join(" ")],
  ]);
  return createElement(
    ".chart",
    { role: "img", "aria-label": accessible_text },
    createGroup(
      ".chart-ticks",
      ticks.map(([, label]) => createText("small", label)),
    ),
    plot,
    createGroup(
      ".chart-labels",
      [points[0], points[points.length - 1]].map(({ label }) => createText("small", label)),
    ),
  );
}
