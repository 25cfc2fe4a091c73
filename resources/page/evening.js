// Renders the scoresheet and the next teams.

import { renderAvatar } from "./assets.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";

/** @param {ViewModels.ScoreLine} line */
function renderScoreLine(line) {
  const nameCell = createElement(
    "th",
    { scope: "row" },
    createElement("div", {}, renderAvatar(line), createText("span", line.name)),
  );
  return createElement(
    "tr",
    { class: joinClasses({ me: line.is_me }) },
    nameCell,
    line.cells.map((cell) => createElement("td", {}, cell)),
  );
}

/** @param {ViewModels.Scoresheet | null} scoresheet */
export function renderScoresheet(scoresheet) {
  if (scoresheet === null) return null;
  const headings = scoresheet.headings.map((heading) => createElement("th", { scope: "col" }, heading));
  const headerRow = createElement(
    "tr",
    {},
    createElement("th", {}, createText("h2", scoresheet.title)),
    headings,
  );
  return createElement(
    "table.scoresheet",
    { "aria-label": scoresheet.title },
    headerRow,
    scoresheet.lines.map(renderScoreLine),
  );
}

/** @param {ViewModels.Lineup | null} lineup */
export function renderLineup(lineup) {
  if (lineup === null) return null;
  const renderMember = (/** @type {ViewModels.TeamMember} */ member) =>
    createGroup(
      ".person",
      renderAvatar(member),
      createGroup(".labels", createText("strong", member.name), createText("small", member.caption)),
    );
  const teams = lineup.teams.map((team, index) =>
    createGroup(index ? ".team.them" : ".team.us", team.map(renderMember)),
  );
  return createElement(
    ".lineup",
    { role: "img", "aria-label": lineup.accessible_text },
    createText("h2", lineup.title),
    teams,
    createText("small", lineup.note),
  );
}
