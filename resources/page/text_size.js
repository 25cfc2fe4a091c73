// Combines the text size setting with the browser's and the system's into `--text-scale`, which layout.css
// multiplies by. Selects layout-compact.css when the standard layout cannot hold text of that size.

import { findElement } from "./dom.js";
import { getStoredSetting, isScreen } from "./identity.js";

const DEFAULT_FONT_PX = 16;
const MIN_UNIT_PX = 12; // as in layout.css
const COMPACT_THRESHOLD = 1.15; // the ratio of the requested font size to the standard layout's

const systemProbe = findElement("#system-font-probe");
const unitProbe = findElement("#unit-probe");
let textPercent = Number(getStoredSetting("text_scale")) || 100;

/** @param {HTMLElement} probe */
const measureWidth = (probe) => probe.getBoundingClientRect().width;

function applyTextSize() {
  if (isScreen) return; // fit.js sizes a TV's text
  const scale = (textPercent / 100) * Math.max(1, measureWidth(systemProbe) / DEFAULT_FONT_PX);
  const requestedSize = scale * Math.max(measureWidth(unitProbe), MIN_UNIT_PX);
  const root = document.documentElement;
  root.style.setProperty("--text-scale", String(scale));
  root.classList.toggle("compact", requestedSize > COMPACT_THRESHOLD * measureWidth(unitProbe));
}

/** @param {number} percent */
export function setTextScale(percent) {
  textPercent = percent;
  applyTextSize();
}

applyTextSize();
window.addEventListener("resize", applyTextSize);
// Deferred, because a layout change inside a ResizeObserver's callback is reported as an error.
new ResizeObserver(() => requestAnimationFrame(applyTextSize)).observe(systemProbe);
