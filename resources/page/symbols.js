// Suits, icons, switches and tally marks, as inline SVG in the text colour. Forced colours and Samsung
// Internet's dark mode replace backgrounds, so a symbol that is painted as a background disappears.

import { ICON_PATHS, SUIT_PATHS } from "./art/shapes.js";
import { createElement } from "./dom.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const ALL_ICON_PATHS = { ...ICON_PATHS, menu: "M-9,-6 H9 M-9,0 H9 M-9,6 H9" };

/** @param {number} x @param {number} radius */
const formatCircle = (x, radius) =>
  `M${x},${-radius} A${radius},${radius} 0 0 0 ${x},${radius} A${radius},${radius} 0 0 0 ${x},${-radius}Z`;

/**
 * The `key` must identify `path`: dom.js replaces an element whose key differs, and does not patch SVG.
 * @param {string} className @param {string} key @param {string} viewBox @param {string} path
 */
function renderSymbol(className, key, viewBox, path) {
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.appendChild(document.createElementNS(SVG_NAMESPACE, "path")).setAttribute("d", path);
  return createElement(`span.${className}.symbol`, { "data-key": key, "aria-hidden": "true" }, svg);
}

/** @param {string} suit */
export function renderPip(suit) {
  const pip = renderSymbol("pip", suit, "-50 -50 100 100", SUIT_PATHS[suit]);
  pip.dataset.suit = suit;
  return pip;
}

/** @param {string} name */
export const renderIcon = (name) => renderSymbol("icon", name, "-12 -12 24 24", ALL_ICON_PATHS[name] ?? "");

/** Renders a filled track with its knob on the right, or an outlined one. @param {boolean} isOn */
export function renderKnob(isOn) {
  const track = "M-10,-11 H10 A11,11 0 0 1 10,11 H-10 A11,11 0 0 1 -10,-11Z";
  const knob = isOn ? formatCircle(10, 8.5) : formatCircle(-10, 6.5);
  return renderSymbol("knob", String(isOn), "-22 -12 44 24", track + knob);
}

/** @param {boolean} isTaken */
export const renderTallyMark = (isTaken) =>
  renderSymbol("tally-mark", isTaken ? "taken" : "open", "-6 -6 12 12", formatCircle(0, 5.3));
