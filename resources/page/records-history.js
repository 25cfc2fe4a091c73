// Renders the list of the player's games, the family table and a past evening.

import { renderAvatar } from "./assets.js";
import { renderBullets, renderButton, renderControl } from "./controls.js";
import { createElement, createGroup, createText } from "./dom.js";
import { renderScoresheet } from "./evening.js";
import { renderBox, renderOption } from "./records-parts.js";
import { renderIcon } from "./symbols.js";

/** @param {ViewModels.GamesTab} games */
export function renderGames({ rows, selection, load_more }) {
  const renderRow = (/** @type {ViewModels.GameRow} */ row) =>
    renderOption(
      selection,
      row.id,
      "button.records-row",
      {},
      createGroup("span.result", createText(`small.${row.tone}`, row.outcome), createText("b", row.score)),
      createGroup("span.row-text", createText("strong", row.players_text), createText("small", row.details)),
      renderIcon("next"),
    );
  return [...rows.map(renderRow), renderButton(load_more)];
}

/** A wide table scrolls by itself. @param {string} heading @param {ViewModels.Scoresheet} scoresheet */
export const renderScoresBox = (heading, scoresheet, note = "") =>
  renderBox(
    heading,
    createElement(
      ".wide-table",
      { tabindex: 0, role: "group", "aria-label": heading },
      renderScoresheet({ ...scoresheet, title: "Player" }),
    ),
    createText("small", note),
  );

/** @param {ViewModels.FamilyTab} family */
export function renderFamily({ table, evenings_heading, evenings, load_more }) {
  const renderRow = (/** @type {ViewModels.PersonEntry} */ entry) =>
    renderControl(
      entry.button,
      "records-row",
      renderAvatar(entry),
      createGroup(
        "span.row-text",
        createText("strong", entry.button.label),
        createText("small", entry.detail),
      ),
      renderIcon("next"),
    );
  return [
    renderScoresBox(table.heading, table.scoresheet, table.legend),
    renderBox(evenings_heading, evenings.map(renderRow), renderButton(load_more)),
  ];
}

/** @param {ViewModels.EveningDialog} evening */
export const renderEvening = ({ title, scoresheet, games_heading, results }) => [
  renderScoresBox(title, scoresheet),
  renderBox(games_heading, renderBullets(results)),
];
