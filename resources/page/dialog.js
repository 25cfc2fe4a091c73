// Renders the presenter's dialogs, including the pause and game-over panels.

import { renderExplanation, renderFinishedHand, renderLabelledPiles } from "./coach.js";
import {
  renderBullets,
  renderButtons,
  renderPersonRow,
  renderSettingRow,
  renderTextEntry,
} from "./controls.js";
import { createElement, createGroup, createText } from "./dom.js";
import { renderLineup, renderScoresheet } from "./evening.js";

/**
 * Renders a panel over a backdrop, which has the `cancel` attributes.
 * @param {string} key @param {string} title @param {import("./dom.js").Attributes} cancel
 * @param {import("./dom.js").Child[]} body @param {import("./dom.js").Child[]} footer
 */
export function renderSheet(key, title, cancel, body, footer) {
  const panel = createElement(
    "section.sheet",
    { role: "dialog", "aria-label": title, tabindex: -1, "data-sheet": key },
    createText("h1", title),
    createElement(".body", { tabindex: 0 }, body),
    createGroup("footer", footer),
  );
  return createElement(".overlay", { "data-key": key }, createElement(".backdrop", cancel), panel);
}

/** @param {ViewModels.Dialog | null} dialog */
export function renderDialog(dialog) {
  if (dialog === null) return null;
  const body = [
    createText("p.figure", dialog.figure),
    createText("p.text", dialog.text),
    renderLabelledPiles(dialog.piles),
    renderExplanation(dialog.explanation),
    renderBullets(dialog.bullets),
    renderFinishedHand(dialog.hand),
    dialog.entry && renderTextEntry("enter", dialog.entry),
    renderButtons(dialog.portraits, "portraits"),
    createGroup(".evening", renderLineup(dialog.lineup), renderScoresheet(dialog.scoresheet)),
    createGroup(".people", dialog.people.map(renderPersonRow)),
    createGroup(".settings", dialog.settings.map(renderSettingRow)),
    createText("small.note", dialog.note),
  ];
  const footer = [renderButtons(dialog.buttons), renderButtons(dialog.links, "links")];
  return renderSheet(dialog.id, dialog.title, { "data-press": dialog.cancel?.id }, body, footer);
}
