// Renders the review of a game, and its replay.

import { renderChip, renderExplanation, renderLabelledPiles } from "./coach.js";
import { renderButton, renderControl } from "./controls.js";
import { createElement, createGroup, createText } from "./dom.js";
import {
  renderBox,
  renderBusy,
  renderChart,
  renderChoice,
  renderProgress,
  renderSymbolButton,
} from "./records-parts.js";
import { renderPosition } from "./records-table.js";
import { renderIcon, renderPip } from "./symbols.js";

/** @param {ViewModels.MistakeRow} row */
function renderMistake(row) {
  const moves = createGroup(
    "span.mistake-moves",
    renderChip(row.played_tokens),
    renderIcon("next"),
    renderChip(row.best_tokens),
    createText("b.bad", row.loss_text),
  );
  const heading = createText("strong", `${row.hand_text} · ${row.phase_text}`);
  return renderControl(
    row.control,
    "records-row",
    createText("span.visually-hidden", row.control.label),
    createElement(
      "span.row-text",
      { "aria-hidden": "true" },
      heading,
      moves,
      createText("small", row.description),
    ),
  );
}

/** @param {ViewModels.HandRow} row */
const renderHand = (row) =>
  renderControl(
    row.control,
    "records-row",
    createText("small.hand-number", row.number_text),
    row.trump && createElement("span.disc", {}, renderPip(row.trump)),
    createGroup("span.row-text", createText("strong", row.outcome), createText("small", row.maker_text)),
    createText(`b.${row.scoring_side ?? "unscored"}`, row.score_text),
  );

/** @param {ViewModels.ReviewDisplay} review */
export function renderReview(review) {
  const { progress, chart, toggle } = review;
  const score = createGroup(
    ".review-score",
    createText("strong.us", review.us_text),
    createText("b", review.score_text),
    createText("strong.them", review.them_text),
  );
  return [
    renderBox("", score, renderChoice(review.seat)),
    renderBox(review.chart_heading, chart ? renderChart(chart) : createElement(".chart")),
    renderBox(
      review.mistakes_heading,
      createGroup(".status-row", createText("p", review.status_text), renderButton(toggle)),
      toggle && renderProgress(review.status_text, progress.evaluated_count, progress.total_count),
      review.mistakes.map(renderMistake),
      createText("small", review.method_note),
    ),
    renderBox(review.hands_heading, review.hands.map(renderHand)),
  ];
}

/** @param {ViewModels.ReplayDisplay} replay @param {string[]} handTexts */
export function renderReplay({ table, commentary, piles, seat, ...replay }, handTexts) {
  const { note, narration, thinking_text } = commentary;
  const handStepper = createGroup(
    ".status-row",
    renderSymbolButton(replay.previous_hand),
    createText("h2", replay.hand_text),
    renderSymbolButton(replay.next_hand),
  );
  const verdict = note && [
    createText("h2", note.heading),
    createText(note.is_mistake ? "strong.bad" : "strong", `${note.move} ${note.judgement}`.trim()),
    createText("small", note.perspective_text),
    renderExplanation(note.explanation),
  ];
  return createElement(
    ".study",
    {},
    renderPosition(table.view_model, handTexts),
    createGroup(
      ".study-notes",
      renderBox("", createText("p", narration), verdict, renderBusy(thinking_text)),
      renderBox("", handStepper, renderChoice(seat), renderLabelledPiles(piles)),
    ),
  );
}

/** @param {ViewModels.ReplayDisplay} replay */
export const renderReplayFooter = (replay) =>
  createGroup(".steps", replay.step_buttons.map(renderSymbolButton));
