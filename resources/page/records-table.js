// Renders a position of a replay or a drill. Unlike the live table, it has room for four face-up hands.

import { renderSmallCard } from "./assets.js";
import { renderControl } from "./controls.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";
import { renderPip } from "./symbols.js";

/** @param {ViewModels.CardViewModel} card */
function renderCard({ face, dimmed, winning, counts_as, button }) {
  const content = [
    renderSmallCard(face, joinClasses({ winning, faded: dimmed })),
    counts_as && createElement("span.disc", {}, renderPip(counts_as)),
  ];
  const control = button && { ...button, accessible_text: button.accessible_text || button.label };
  return createElement(
    ".slot",
    { "data-key": face },
    control ? renderControl(control, "bare", ...content) : content,
  );
}

/** @param {ViewModels.TableViewModel} viewModel @param {number} position @param {string} handText */
function renderSeat({ plates, piles }, position, handText) {
  const { name, badges, tricks, ours, to_act, accessible_text } = plates[position];
  const hand = piles.find((pile) => pile.kind === "hand" && pile.position === position);
  const plate = createElement(
    ".position-plate",
    {
      role: "img",
      "aria-label": accessible_text,
      class: joinClasses({ us: ours, them: !ours, acting: to_act }),
    },
    createGroup("strong", createText("bdi", name), tricks > 0 && createText("b", String(tricks))),
    createText("small", badges.join(" · ")),
  );
  return createElement(
    `.position-seat.at-${position}`,
    { "data-key": position },
    plate,
    createText("p.visually-hidden", handText),
    createElement(
      ".position-hand",
      { class: joinClasses({ faded: hand?.laid_down }) },
      hand?.cards.map(renderCard),
    ),
  );
}

/** @param {ViewModels.TableViewModel} viewModel */
function renderCentre({ piles, calling, banner, accessible_text }) {
  const cards = piles
    .filter(({ kind }) => kind === "trick" || (kind === "upcard" && calling))
    .flatMap(({ kind, position, cards }) =>
      cards.map(({ face, winning }) =>
        renderSmallCard(face, joinClasses({ [`from-${position}`]: kind === "trick", winning })),
      ),
    );
  return createElement(
    ".position-centre",
    {},
    createText("p.visually-hidden", accessible_text),
    cards,
    banner && createText("strong.position-banner.box", banner.title),
  );
}

/** @param {ViewModels.TableViewModel} viewModel */
function renderStatus({ scoreboard, contract, upcard }) {
  const score =
    scoreboard &&
    createElement(
      ".position-score",
      { role: "img", "aria-label": scoreboard.accessible_text },
      ["us", "them"].map((side, index) => createText(`b.${side}`, String(scoreboard.points[index]))),
      createText("small", scoreboard.goal),
    );
  const trump = contract
    ? createElement(
        ".position-trump",
        { role: "img", "aria-label": contract.accessible_text },
        createElement(".disc", {}, renderPip(contract.trump)),
        createText("strong", contract.title),
      )
    : upcard?.card &&
      createElement(
        ".position-trump",
        { role: "img", "aria-label": upcard.accessible_text },
        renderSmallCard(upcard.card),
        createText("small", upcard.heading),
      );
  return [score, trump];
}

/** @param {ViewModels.TableViewModel} viewModel @param {string[]} handTexts By position. */
export const renderPosition = (viewModel, handTexts) =>
  createElement(
    ".position",
    {},
    renderStatus(viewModel),
    [1, 2, 3].map((position) => renderSeat(viewModel, position, handTexts[position])),
    renderCentre(viewModel),
    renderSeat(viewModel, 0, handTexts[0]),
  );
