// A TV cannot be scrolled, so content that overflows is scaled down. The style sheets multiply by `--fit`.

import { findElement } from "./dom.js";
import { isScreen } from "./identity.js";

const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.64, 0.58, 0.52];

/** @param {Element} box */
const isOverflowing = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @param {HTMLElement} target @param {string} selector Selects the elements that must not overflow. */
function shrinkToFit(target, selector) {
  for (const scale of SCALES) {
    target.style.setProperty("--fit", String(scale));
    if (![...document.querySelectorAll(selector)].some(isOverflowing)) return;
  }
}

const fitScoresheet = () => shrinkToFit(findElement("#scoresheet"), "#scoresheet");
const fitNotices = () => shrinkToFit(findElement("#tv-notices"), "#tv-notices");

/** Maps each container that is fitted when its text changes to the elements that must not overflow. */
const TEXT_CONTAINERS = Object.entries({
  "#audience": "#audience",
  "#score": ".side-names",
  "#tv-notices": "#tv-notices",
});

export function fitToScreen() {
  if (!isScreen) return;
  shrinkToFit(document.documentElement, findElement(".sheet") ? ".sheet > .body" : "#lobby > .body");
  fitScoresheet();
  for (const [container, selector] of TEXT_CONTAINERS) shrinkToFit(findElement(container), selector);
}

document.body.classList.toggle("screen", isScreen);
window.addEventListener("resize", fitToScreen);
new ResizeObserver(fitScoresheet).observe(findElement("#scoresheet"));
new ResizeObserver(fitNotices).observe(findElement("#tv-notices"));
for (const [container, selector] of isScreen ? TEXT_CONTAINERS : []) {
  const target = findElement(container);
  const observer = new MutationObserver(() => shrinkToFit(target, selector));
  observer.observe(target, { childList: true, characterData: true, subtree: true });
}
