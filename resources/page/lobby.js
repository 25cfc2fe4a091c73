// Renders the lobby: the seats, the rules and the chat.

import { renderChat } from "./chat.js";
import { renderBullets, renderButtons, renderPersonRow, renderSettingRow } from "./controls.js";
import { createElement, createGroup, createText } from "./dom.js";
import { renderScoresheet } from "./evening.js";
import { isScreen } from "./identity.js";

/** @param {ViewModels.LobbyPage} page @param {ViewModels.Chat | null} chat @param {import("./dom.js").Child[]} tools */
export function renderLobby(page, chat, tools) {
  const seats = createElement(
    "section.seats",
    { "aria-label": "Seats" },
    createElement(".tabletop"),
    page.seats.map(renderPersonRow),
  );
  const others =
    page.others.length > 0 &&
    createGroup("section.box", createText("h2", "Also here"), page.others.map(renderPersonRow));
  const rules = createGroup(
    "section.box",
    createText("h2", "Rules"),
    renderBullets(page.rules),
    createGroup(".settings", page.settings.map(renderSettingRow)),
  );
  const chatSection =
    chat &&
    (!isScreen || chat.lines.length > 0) &&
    createGroup("section.box.chat", createText("h2", "Chat"), renderChat(chat, !isScreen));
  const advice = !isScreen && createText("small.advice", page.advice);
  return [
    createElement(
      "header",
      {},
      createText("h1", page.title),
      createElement("nav", { "aria-label": "Tools" }, tools),
    ),
    createElement(
      ".body",
      {},
      createGroup(
        ".main",
        seats,
        createText("p.advice", page.audience),
        advice,
        renderButtons(page.links, "links"),
      ),
      createGroup(
        ".secondary",
        others,
        createGroup("section.box", renderScoresheet(page.scoresheet)),
        rules,
        chatSection,
      ),
    ),
    createElement("footer", {}, createText("p.status", page.status), renderButtons(page.buttons)),
  ];
}
