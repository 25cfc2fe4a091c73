// The player's games, rating and drills, and the scores. screen.js loads this module on first use.

import { getAssetPath } from "./assets.js";
import { renderButton, renderButtons, renderControl } from "./controls.js";
import { createElement, createGroup, createText, findElement, reconcileChildren } from "./dom.js";
import { renderEvening, renderFamily, renderGames, renderScoresBox } from "./records-history.js";
import { renderBox, renderBusy, renderEmptyState } from "./records-parts.js";
import { renderDrills, renderDrillsFooter, renderRating } from "./records-practice.js";
import { renderReplay, renderReplayFooter, renderReview } from "./records-review.js";
import { renderIcon } from "./symbols.js";

/**
 * @typedef {{ close_button: ViewModels.Control, tonight: ViewModels.Scoresheet | null,
 *   content: ViewModels.RecordsDisplay | null }} Panel
 */

const RECALL_MS = 1200; // a tap that was meant for the records must not make a move

const root = createElement("main.records", { hidden: true });
findElement("#page").append(root);
document.head.append(createElement("link", { rel: "stylesheet", href: getAssetPath("records.css") }));

/** @type {Panel | null} */
let currentPanel = null;
/** The scroll position of each screen under the top one, by key. @type {Map<string, number>} */
const scrollPositions = new Map();

/** @param {import("./connection.js").State | null} state */
export function showRecords(state) {
  const panel = /** @type {Panel | null} */ (state?.records ?? null);
  if (panel === currentPanel) return;
  const previous = currentPanel;
  const previousKey = previous?.content?.key;
  const isNewScreen = !previous || panel?.content?.key !== previousKey;
  currentPanel = panel;
  if (isNewScreen && previousKey) scrollPositions.set(previousKey, findElement(".records-body").scrollTop);
  root.hidden = panel === null;
  findElement("#page").classList.toggle("with-records", panel !== null);
  reconcileChildren(root, panel ? renderPanel(panel) : []);
  if (!panel && state?.recall_text) showRecallNotice(state.recall_text);
  if (panel && isNewScreen) {
    findElement(".records-body").scrollTop = scrollPositions.get(panel.content?.key ?? "") ?? 0;
    if (panel.content?.tabs.length) scrollPositions.clear();
  }
  const isNewPuzzle = panel?.content?.drills?.table.prompt && !previous?.content?.drills?.table.prompt;
  if (isNewPuzzle) findElement(".records-body").scrollTop = 0;
  // If the focused button was removed, a screen reader would restart from the top of the page.
  if (panel && (!previous || document.activeElement === document.body)) findElement(".records h1").focus();
}

/** Covers the table briefly. @param {string} text */
function showRecallNotice(text) {
  const notice = createElement(".recall", {}, createText("p.box", text));
  notice.addEventListener("click", (event) => event.stopPropagation());
  document.body.append(notice);
  setTimeout(() => notice.remove(), RECALL_MS);
}

/** @param {Panel} panel */
function renderPanel({ close_button, tonight, content }) {
  const title = content?.title ?? "Your games";
  const back = content?.back;
  const header = createElement(
    "header",
    {},
    back && renderControl({ ...back, accessible_text: back.label }, "symbol-button", renderIcon(back.icon)),
    createElement("h1", { tabindex: -1 }, title),
    renderButton(close_button),
  );
  const body = createElement(
    ".records-body",
    { "data-key": content?.key, tabindex: 0, role: "group", "aria-label": title },
    content ? renderContent(content, tonight) : renderBusy("Opening your games"),
  );
  const footer =
    content &&
    createGroup(
      "footer",
      content.replay && renderReplayFooter(content.replay),
      content.drills && renderDrillsFooter(content.drills),
      renderButtons(content.tabs, "records-tabs"),
    );
  return [header, body, footer];
}

/** @param {ViewModels.RecordsDisplay} content @param {ViewModels.Scoresheet | null} tonight */
function renderContent(content, tonight) {
  const { empty_state, games, review, replay, rating, drills, family, evening } = content;
  return [
    content.error_text && renderBox("", createText("p.bad", content.error_text)),
    renderBusy(content.busy_text),
    content.shows_tonight && tonight && renderScoresBox(tonight.title, tonight),
    empty_state && renderEmptyState(empty_state),
    games && renderGames(games),
    review && renderReview(review),
    replay && renderReplay(replay, content.hand_texts),
    rating && renderRating(rating),
    drills && renderDrills(drills, content.hand_texts),
    family && renderFamily(family),
    evening && renderEvening(evening),
  ].flat();
}
