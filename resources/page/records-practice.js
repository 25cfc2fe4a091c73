// Renders the player's rating, and a drill.

import { renderSmallCard } from "./assets.js";
import { renderExplanation } from "./coach.js";
import { renderButton, renderButtons } from "./controls.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";
import { renderBox, renderBusy, renderChart, renderEmptyState, renderProgress } from "./records-parts.js";
import { renderPosition } from "./records-table.js";

/** @param {number} fraction */
const formatPercent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/** @param {ViewModels.GradeScale} scale */
function renderGradeScale({ grade_names, own_index, position, error_range, accessible_text }) {
  const [low, high] = error_range;
  return createElement(
    ".grade-scale",
    { role: "img", "aria-label": accessible_text },
    createGroup(
      ".grade-steps",
      grade_names.map((_, index) => createElement("i", { class: joinClasses({ own: index === own_index }) })),
      createElement(".grade-range", {
        style: `left: ${formatPercent(low)}; width: ${formatPercent(high - low)}`,
      }),
      createElement(".grade-marker", { style: `left: ${formatPercent(position)}` }),
    ),
    createGroup(
      ".chart-labels",
      [grade_names[0], grade_names[grade_names.length - 1]].map((name) => createText("small", name)),
    ),
  );
}

/** @param {ViewModels.SkillBar} bar */
const renderSkill = ({ label, loss_text, fraction, is_weakest }) => [
  createText(is_weakest ? "strong" : "span", label),
  createElement("i", {
    class: joinClasses({ weakest: is_weakest }),
    style: `width: ${formatPercent(fraction)}`,
  }),
  createText("small", loss_text),
];

/** @param {ViewModels.RatingReport} report */
const renderReport = ({ grade, skills, trend, method_text }) => [
  renderBox(
    "",
    createText("h2.grade-name", grade.name),
    createGroup(
      ".status-row",
      createText("b.figure", grade.figure),
      createText("small.text", grade.figure_caption),
    ),
    renderGradeScale(grade.scale),
    createText("p", grade.summary),
  ),
  renderBox(
    skills.heading,
    createElement(
      ".skills",
      { role: "img", "aria-label": skills.accessible_text },
      skills.bars.flatMap(renderSkill),
    ),
    createText("p", skills.note),
    renderButton(skills.drills_button),
  ),
  renderBox(trend.heading, trend.chart && renderChart(trend.chart), createText("small", trend.note)),
  renderBox("", createText("small", method_text)),
];

/** @param {ViewModels.RatingDisplay} rating */
export function renderRating({ progress, content }) {
  const progressBox =
    progress &&
    renderBox(
      "",
      createGroup(".status-row", createText("p", progress.text), renderButton(progress.button)),
      renderProgress(progress.accessible_text, progress.rated_count, progress.total_count),
    );
  if (content === null) return [progressBox];
  return [progressBox, ...("grade" in content ? renderReport(content) : [renderEmptyState(content)])];
}

/** @param {ViewModels.TrickGrid} grid */
function renderTricks({ names, rows, accessible_text }) {
  const lines = rows.map((cards, index) =>
    createGroup(
      ".line",
      createText("strong", names[index]),
      cards.map(({ face, led, won }) =>
        createElement(
          ".cell",
          { class: joinClasses({ led }) },
          renderSmallCard(face, joinClasses({ winning: won })),
        ),
      ),
    ),
  );
  return createElement(".finished-hand", { role: "img", "aria-label": accessible_text }, lines);
}

/** @param {ViewModels.DrillsDisplay} drills @param {string[]} handTexts */
export function renderDrills({ table, side_panel: panel, tally_text }, handTexts) {
  const { prompt } = table;
  const question =
    prompt &&
    createGroup(
      "section.box.records-box.question",
      createText("strong", prompt.title),
      createText(prompt.is_rejection ? "small.bad" : "small", prompt.note),
      renderButtons(prompt.buttons),
    );
  const textSelector = { muted: "p", strong: "strong", error: "strong.bad" }[panel.text_role];
  return createElement(
    ".study.drill",
    {},
    renderPosition(table.view_model, handTexts),
    createGroup(
      ".study-notes",
      question,
      renderBox(
        panel.heading,
        renderBusy(panel.busy_text),
        createText(textSelector, panel.text),
        renderExplanation(panel.explanation),
        [panel.due_text, panel.calling_text, tally_text].map((text) => createText("small", text)),
      ),
      renderBox(panel.tricks_heading, panel.tricks && renderTricks(panel.tricks)),
    ),
  );
}

/** @param {ViewModels.DrillsDisplay} drills */
export const renderDrillsFooter = (drills) => createGroup(".steps", renderButton(drills.next_button));
