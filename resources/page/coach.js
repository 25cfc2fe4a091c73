// Renders the coach's explanations, the last trick and a finished hand.

import { renderAvatar, renderSmallCard } from "./assets.js";
import { renderButton, renderControl } from "./controls.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";
import { renderPip } from "./symbols.js";

/** @param {ViewModels.MoveToken} token */
const renderToken = ({ text, suit }) =>
  createElement("span", { "data-suit": suit }, text, suit && renderPip(suit));

/** @param {ViewModels.MoveToken[]} tokens */
export const renderChip = (tokens) => createElement("span.chip", {}, tokens.map(renderToken));

/** @param {ViewModels.EvaluatedMove} move */
function renderEvaluatedMove(move) {
  // A rank beside a pip is a symbol, and not a label that could be spoken.
  const content = [
    createElement(
      "span.symbols",
      { "aria-hidden": "true" },
      renderChip(move.tokens),
      createText("small", move.caption),
    ),
    createText("span.visually-hidden", move.accessible_text),
  ];
  const className = joinClasses({ best: move.is_best, played: move.was_played, mistake: move.is_mistake });
  const inner = move.button
    ? renderControl({ ...move.button, action: "", accessible_text: "" }, "bare", ...content)
    : content;
  return createElement(".move", { class: className }, inner);
}

/** @param {ViewModels.OutcomeTable} outcomes */
function renderOutcomeTable({ moves, rows, accessible_text }) {
  const headings = moves.map((tokens) => createElement("th", {}, renderChip(tokens)));
  const lines = rows.map((row) =>
    createElement(
      "tr",
      { class: joinClasses({ total: row.is_total }) },
      createElement("th", {}, row.label),
      row.cells.map((cell) => createElement("td", {}, cell)),
    ),
  );
  return createElement(
    "table.figures",
    { role: "img", "aria-label": accessible_text },
    createElement("tr", {}, createElement("td"), headings),
    lines,
  );
}

/** @param {ViewModels.Explanation | null} explanation */
export function renderExplanation(explanation) {
  if (explanation === null) return null;
  const { reason_text, moves, outcomes, idea } = explanation;
  return createElement(
    ".explanation",
    { tabindex: 0 }, // a keyboard must be able to scroll it
    createText("p", reason_text),
    createGroup(".moves", moves.map(renderEvaluatedMove)),
    outcomes && renderOutcomeTable(outcomes),
    renderButton(idea),
  );
}

/** @param {ViewModels.Hint} hint */
export function renderHint(hint) {
  const header = createGroup(
    "header",
    createText("h2", hint.title),
    createText("small", hint.outlook),
    renderButton(hint.close),
  );
  return createElement(
    "section.hint.box",
    { "aria-busy": String(hint.is_thinking) },
    header,
    renderExplanation(hint.explanation),
  );
}

/** @param {ViewModels.LastTrick} trick */
export function renderLastTrick({ title, plays, accessible_text }) {
  const cards = plays.map(({ name, card, won }) =>
    createElement(".named", {}, renderSmallCard(card, won ? "winning" : ""), createText("small", name)),
  );
  return createElement(
    "section.last-trick.box",
    { role: "img", "aria-label": accessible_text },
    createText("h2", title),
    createElement(".plays", {}, cards),
  );
}

/** @param {ViewModels.LabelledPile[]} piles */
export function renderLabelledPiles(piles) {
  const renderPile = (/** @type {ViewModels.LabelledPile} */ { label, cards }) =>
    createElement(
      ".pile",
      {},
      createText("small", label),
      createGroup(
        ".faces",
        cards.map((card) => renderSmallCard(card)),
      ),
    );
  return createGroup(".piles", piles.map(renderPile));
}

/** @param {ViewModels.GridCard} card */
function renderGridCard(card) {
  const face = card.face && renderSmallCard(card.face, card.won ? "winning" : "");
  return createElement(
    ".cell",
    { class: joinClasses({ led: card.led }) },
    card.button ? renderControl(card.button, "bare", face) : face,
  );
}

/** @param {ViewModels.GridRow} row */
function renderGridRow(row) {
  const nameParts = [renderAvatar(row), createText("strong", row.name), createText("small", row.roles)];
  const name = row.button
    ? renderControl(row.button, "bare.row-heading", ...nameParts)
    : createElement(".row-heading", {}, nameParts);
  return createElement(
    ".line",
    { class: joinClasses({ "sat-out": row.sat_out }) },
    name,
    row.cards.map(renderGridCard),
  );
}

/** @param {ViewModels.FinishedHand | null} hand */
export function renderFinishedHand(hand) {
  if (hand === null) return null;
  const headings = createElement(
    ".line",
    { "aria-hidden": "true" },
    createElement("span"),
    hand.headings.map((heading) => createElement("small", {}, heading)),
  );
  return createElement(
    ".finished-hand",
    {},
    createText("p.visually-hidden", hand.accessible_text),
    headings,
    hand.rows.map(renderGridRow),
    renderLabelledPiles(hand.unplayed_piles),
  );
}
