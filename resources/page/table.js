// Renders the table: name plates, the score, trump, the prompt and notices.

import { preloadCards, renderAvatar, renderSmallCard } from "./assets.js";
import { clearCards, showCards } from "./cards.js";
import { renderHint, renderLastTrick } from "./coach.js";
import { renderButtons } from "./controls.js";
import { renderDialog } from "./dialog.js";
import {
  createElement,
  createGroup,
  createText,
  findElement,
  joinClasses,
  reconcileChildren,
} from "./dom.js";
import { renderScoresheet } from "./evening.js";
import { Geometry } from "./geometry.js";
import { isScreen } from "./identity.js";
import { renderPip, renderTallyMark } from "./symbols.js";

const SIDES = ["us", "them"];
const TRICKS = [0, 1, 2, 3, 4];

/** @type {ViewModels.TablePage | null} */
let currentPage = null;
/** @type {Geometry | null} */
let geometry = null;

/** Makes a screen reader read the element as `label`. @param {string} label */
const getAriaAttributes = (label) => ({ role: "img", "aria-label": label });

/** Lets tv.css reduce the font size of a long `text`. @param {string} text */
const getLengthAttributes = (text) => ({ style: isScreen && `--length: ${text.length}` });

/** @param {ViewModels.Pile} pile */
const isFaceUpUpcard = ({ kind, cards }) => kind === "upcard" && cards.some(({ face }) => face);

/** @param {readonly ViewModels.NamePlate[]} plates @param {boolean} isOurs */
function renderSideNames(plates, isOurs) {
  const names = plates.filter(({ ours }) => ours === isOurs).map(({ name }) => createText("span", name));
  return createGroup(".side-names", names);
}

/** @param {ViewModels.Scoreboard} score @param {readonly ViewModels.NamePlate[]} plates */
function renderScoreboard({ labels, points, goal, accessible_text }, plates) {
  const sides = SIDES.map((side, index) =>
    createGroup(
      `.side.${side}`,
      createText("small", labels[index]),
      isScreen && renderSideNames(plates, index === 0),
      createText("b", String(points[index])),
    ),
  );
  return createElement(
    ".scoreboard",
    getAriaAttributes(accessible_text),
    sides,
    createText("small.goal", goal),
  );
}

/** @param {ViewModels.Contract} contract */
function renderContract({ trump, title, caller, labels, tricks, accessible_text }) {
  const tallies = SIDES.map((side, index) => {
    const dots = TRICKS.map((trick) => renderTallyMark(trick < tricks[index]));
    return createGroup(`.tally.${side}`, createText("small", labels[index]), dots);
  });
  return createElement(
    ".contract.box",
    getAriaAttributes(accessible_text),
    createElement(".disc", {}, renderPip(trump)),
    createText("b", title),
    createText("small.caller", caller),
    tallies,
  );
}

/** @param {ViewModels.Reminder} reminder */
function renderReminder({ heading, text, card, accessible_text }) {
  return createElement(
    ".reminder.box",
    getAriaAttributes(accessible_text),
    card && renderSmallCard(card),
    createText("small", heading),
    !card && createText("p", text),
  );
}

/** @param {ViewModels.TablePage} page @param {number} position */
function renderNamePlate({ view_model: viewModel, clock, bubbles }, position) {
  const person = viewModel.plates[position];
  const { ours, to_act, absent, sits_out, badges } = person;
  const ownClock = clock?.position === position && clock;
  const ownBubbles = bubbles.filter(
    (bubble) => bubble.position === position && (bubble.is_call || !isScreen),
  );
  const renderClock = (/** @type {ViewModels.TurnClock} */ { seconds, total_seconds, urgent }) =>
    createElement(
      ".clock",
      { class: joinClasses({ urgent }), role: "timer", style: `--remaining: ${seconds / total_seconds}turn` },
      createText("span", String(seconds)),
    );
  return [
    createElement(
      ".plate",
      {
        ...getAriaAttributes(person.accessible_text),
        class: joinClasses({ us: ours, them: !ours, "to-act": to_act, absent, "sits-out": sits_out }),
      },
      createElement(
        ".face",
        {},
        renderAvatar(person),
        person.tricks > 0 && createText(".tricks", String(person.tricks)),
      ),
      createElement(
        ".name",
        {},
        createElement("strong", getLengthAttributes(person.name), person.name),
        createText("small", person.status),
      ),
      createElement(
        ".badges",
        {},
        badges.map((badge) => createElement("span", { "data-key": badge }, badge)),
      ),
    ),
    ownClock && renderClock(ownClock),
    createGroup(
      ".bubbles",
      ownBubbles.map((bubble) =>
        createElement(
          ".bubble",
          { class: joinClasses({ call: bubble.is_call }), "data-key": bubble.text, "aria-hidden": "true" },
          bubble.text,
        ),
      ),
    ),
  ];
}

/** @param {ViewModels.Prompt} prompt */
function renderPrompt({ id, title, note, is_rejection, buttons }) {
  const noteElement = createText(is_rejection ? "small.rejection" : "small", note);
  return createElement(
    ".prompt.box",
    { role: "group", "aria-label": title, "data-key": id, tabindex: -1 },
    createText("strong", title),
    noteElement,
    renderButtons(buttons),
  );
}

/** A long name is truncated, but the last word stays visible. @param {string} text */
function renderTurnText(text) {
  const lastSpace = text.lastIndexOf(" ");
  const parts = [createText("span", text.slice(0, lastSpace)), createText("span", text.slice(lastSpace))];
  return (
    text !== "" &&
    createElement(".turn-text.box", { ...getAriaAttributes(text), ...getLengthAttributes(text) }, parts)
  );
}

/** @param {ViewModels.Banner} banner */
function renderBanner({ title, line, ours, emphasized }) {
  return createElement(
    ".banner.box",
    { class: joinClasses({ us: ours, them: !ours, emphasized }) },
    createText("h2", title),
    createText("p", line),
  );
}

/** @param {ViewModels.TablePage | null} page @param {boolean} appearanceChanged */
export function showTable(page, appearanceChanged) {
  const previous = appearanceChanged ? null : currentPage;
  currentPage = page;
  findElement("#table").hidden = page === null;
  if (page === null) {
    clearCards();
    return;
  }
  const { view_model: viewModel } = page;
  if (viewModel.is_spectator !== previous?.view_model.is_spectator) {
    findElement("#table").classList.toggle("spectator", viewModel.is_spectator);
    geometry = null;
  }
  findElement("#table").classList.toggle("calling", viewModel.calling);
  findElement("#table").classList.toggle("with-upcard", viewModel.piles.some(isFaceUpUpcard));
  /** Most frames change only the cards. @param {(page: ViewModels.TablePage) => unknown[]} selectParts */
  const hasChanged = (selectParts) =>
    !previous || selectParts(page).some((part, index) => part !== selectParts(previous)[index]);
  if (
    hasChanged(({ view_model: p }) => [
      p.scoreboard,
      isScreen && p.plates,
      p.contract,
      p.upcard,
      p.last_hand,
      p.banner,
      p.accessible_text,
    ])
  )
    showStatus(viewModel);
  if (hasChanged((p) => [p.view_model.plates, p.view_model.is_spectator, p.clock, p.bubbles, p.buttons]))
    showNamePlates(page);
  if (hasChanged((p) => [p.prompt, p.view_model.turn_text])) {
    reconcileChildren(
      findElement("#prompt"),
      page.prompt ? renderPrompt(page.prompt) : renderTurnText(viewModel.turn_text),
    );
  }
  if (hasChanged((p) => [p.notice, p.last_trick, p.hint, p.panel])) showOverlays(page);
  if (isScreen && hasChanged((p) => [p.notice, p.bubbles])) showTvNotices(page);
  if (hasChanged((p) => [p.audience, p.scoresheet])) {
    reconcileChildren(findElement("#audience"), page.audience);
    reconcileChildren(findElement("#scoresheet"), renderScoresheet(page.scoresheet));
  }
  preloadCards(page.preload_cards);
  if (!geometry || hasChanged((p) => [p.view_model.piles, p.view_model.calling])) {
    geometry = geometry ?? new Geometry();
    showCards(viewModel, geometry, previous ? page.move_duration : 0);
  }
}

/** @param {ViewModels.TableViewModel} viewModel */
function showStatus({ scoreboard, plates, contract, upcard, last_hand, banner, accessible_text }) {
  const reminder = upcard ?? last_hand;
  reconcileChildren(findElement("#score"), scoreboard && renderScoreboard(scoreboard, plates));
  reconcileChildren(findElement("#contract"), contract && renderContract(contract));
  reconcileChildren(findElement("#reminder"), reminder && renderReminder(reminder));
  reconcileChildren(findElement("#face-up"), accessible_text);
  reconcileChildren(findElement("#middle"), banner && renderBanner(banner));
}

/** @param {ViewModels.TablePage} page */
function showOverlays({ notice, last_trick, hint, panel }) {
  reconcileChildren(
    findElement("#notes"),
    !isScreen && createText("p.notice", notice),
    last_trick && renderLastTrick(last_trick),
  );
  reconcileChildren(findElement("#hint"), hint && renderHint(hint));
  reconcileChildren(findElement("#panel"), renderDialog(panel));
  findElement("#table").classList.toggle("with-hint", hint !== null);
  findElement("#table").classList.toggle("with-panel", panel !== null);
}

/** A TV shows the notice and chat beside the table, where they cover no player.
 * @param {ViewModels.TablePage} page */
function showTvNotices({ notice, bubbles, view_model: { plates } }) {
  const chatLines = bubbles
    .filter(({ is_call }) => !is_call)
    .map(({ position, text }) =>
      createElement("p.notice", {}, createText("bdi", plates[position].name), `: ${text}`),
    );
  reconcileChildren(findElement("#tv-notices"), createText("p.notice", notice), chatLines);
}

/** @param {ViewModels.TablePage} page */
function showNamePlates(page) {
  const { is_spectator, plates } = page.view_model;
  plates.forEach((_, position) => {
    reconcileChildren(
      findElement(`#seat-${position} .plate-slot`),
      (position > 0 || is_spectator) && renderNamePlate(page, position),
    );
  });
  const timed = joinClasses({ timed: page.clock?.position === 0 });
  const ownPlate = !is_spectator && createElement(".plate-slot", { class: timed }, renderNamePlate(page, 0));
  reconcileChildren(findElement("#footer"), ownPlate, renderButtons(page.buttons));
}

const resizeObserver = new ResizeObserver(() => {
  geometry = currentPage && new Geometry();
  if (currentPage && geometry) showCards(currentPage.view_model, geometry, 0);
});
for (const selector of ["#table", "#centre"]) resizeObserver.observe(findElement(selector));
