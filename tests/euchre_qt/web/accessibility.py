"""Checks of the page for low vision: axe-core, large text, zoom and forced colours."""

from contextlib import contextmanager
from pathlib import Path

import pytest

AXE_PATH = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
AXE_SCRIPT = """axe.run({
  runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
  resultTypes: ['violations'],
  preload: false,
}).then(({ violations }) => violations.flatMap(({ id, nodes }) =>
  nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)))"""

# Zoom divides the viewport, so these are 390x664 and 750x340 at 200%.
ZOOMED_SIZES = {"200% zoom": (195, 332), "200% zoom, sideways": (375, 170)}
LARGE_FONT_SIZES = {"large font": (390, 664)}

# Sizes are fractions of the screen's shorter side, which zoom does not change. On 390x664, 0.1 is 39 px.
SMALL_CONTENT_SCRIPT = """(() => {
  const side = Math.min(innerWidth, innerHeight);
  const findVisible = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const faults = [];
  for (const card of findVisible('.card')) {
    const isFaceUp = /cards.[789TJQKAB]/.test(card.querySelector('img').src);
    const { width } = card.getBoundingClientRect();
    if (isFaceUp && width < 0.11 * side) faults.push(`a face-up card is ${width}px wide`);
  }
  for (const node of findVisible('.contract b, .prompt strong, .turn-text, .name strong, .sheet .body')) {
    const { fontSize } = getComputedStyle(node);
    if (parseFloat(fontSize) < 0.05 * side) faults.push(`"${node.textContent}" is only ${fontSize}`);
  }
  for (const node of findVisible('#welcome, .sheet, .body, .hint, .explanation')) {
    if (node.scrollWidth > node.clientWidth + 1)
      faults.push(`${node.id || node.className} scrolls sideways`);
  }
  return faults;
})()"""
CRAMPED_HINT_SCRIPT = """[...document.querySelectorAll('.hint .explanation > p')].flatMap((reason) => {
  const neededHeight = Math.min(reason.offsetHeight, 3 * parseFloat(getComputedStyle(reason).lineHeight));
  const { clientHeight } = reason.parentNode;
  return clientHeight < neededHeight ? [`the hint has ${clientHeight}px of ${neededHeight}px`] : [];
})"""
BLANK_SYMBOLS_SCRIPT = """[...document.querySelectorAll('.icon, .pip, .knob, .tally > :not(small)')]
  .filter((symbol) => {
    if (!symbol.offsetParent) return false;
    const path = symbol.querySelector('path');
    if (!path?.getBBox().width) return true;
    let backdrop = symbol;
    const getBackground = () => getComputedStyle(backdrop).backgroundColor;
    while (/^rgba.*, 0\\)$/.test(getBackground())) backdrop = backdrop.parentElement;
    const { fill, stroke } = getComputedStyle(path);
    return [fill, stroke].every((paint) => ['none', getBackground()].includes(paint));
  })
  .map((symbol) => `${symbol.className} is blank`)"""


def find_wcag_violations(phone):
    """Return axe-core's WCAG 2.2 AA violations. Skip the test if it is not installed."""
    if not AXE_PATH.exists():
        pytest.skip("axe-core must be installed with `npm install`")
    phone.run_devtools_command("Runtime.evaluate", expression=AXE_PATH.read_text(encoding="utf-8"))
    return phone.evaluate_script(AXE_SCRIPT)


@contextmanager
def use_browser_font_size(phone, pixels):
    phone.run_devtools_command("Page.setFontSizes", fontSizes={"standard": pixels})
    try:
        yield
    finally:
        phone.run_devtools_command("Page.setFontSizes", fontSizes={"standard": 16})


@contextmanager
def use_forced_colours(phone):
    features = [
        {"name": "forced-colors", "value": "active"},
        {"name": "prefers-color-scheme", "value": "dark"},
    ]
    phone.run_devtools_command("Emulation.setEmulatedMedia", features=features)
    try:
        yield
    finally:
        phone.run_devtools_command("Emulation.setEmulatedMedia", features=[])
