// The screens shown while the browser is not at the table: joining, waiting for the host, and the ending.

import { renderSmallCard } from "./assets.js";
import { renderPageButton, renderTextEntry } from "./controls.js";
import { createElement, createGroup, createText } from "./dom.js";

const TITLE_CARDS = ["Kh", "Ah", "Jd", "Jh"];

/** @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} content */
function renderFrame(...content) {
  const cards = createGroup(
    ".title-cards",
    TITLE_CARDS.map((face) => renderSmallCard(face)),
  );
  return [
    createGroup("header", cards, createText("h1", "Euchre")),
    createElement("section.box", { "aria-live": "polite" }, ...content),
  ];
}

/** @param {string} className @param {import("./connection.js").Person} person */
const renderClaimButton = (className, { id, name }) =>
  renderPageButton(className, "claim", `I am ${name}`, id);

/** @param {import("./connection.js").Welcome} welcome @param {string} nameError */
export function renderJoinForm(
  { table, is_invited, suggested, status, claimable, name_length, note },
  nameError,
) {
  if (!is_invited && !suggested) {
    return renderFrame(
      createText("h2", "Scan the code to play"),
      createText("p", "Point your camera at the code on the host’s screen. An older code does not work."),
      renderPageButton("link", "open-tv", "Only show the table here, as on a TV"),
    );
  }
  const heading = [
    createText("h2", table),
    createText("p", status),
    suggested && renderClaimButton("primary", suggested),
  ];
  if (!is_invited) {
    return renderFrame(heading, createText("small", "Someone else? Scan the code on the host’s screen."));
  }
  const entry = { label: "Your name", text: "", length: name_length, submit_label: "Join" };
  const claimButtons = claimable.map((person) => renderClaimButton("small", person));
  return renderFrame(
    heading,
    renderTextEntry("join", entry),
    nameError && createElement("p.field-error", { role: "alert" }, nameError),
    claimButtons.length > 0 &&
      createGroup(
        ".claims",
        createText("small", "Played here before?"),
        createGroup(".buttons", claimButtons),
      ),
    createText("small.note", note),
  );
}

/** @param {import("./connection.js").Person} person The person who has the submitted name. */
export const renderNameConflict = (person) =>
  renderFrame(
    createText("h2", `Are you the same ${person.name}?`),
    createText("p", "Someone with that name is known here. Each person keeps their own games and wins."),
    createGroup(
      ".stack",
      renderClaimButton("primary", person),
      renderPageButton("plain", "join-as-new-person", "I am a new player"),
      renderPageButton("link", "reconnect", "Back"),
    ),
  );

/** @param {string} message */
export const renderWaiting = (message, canCancel = false) =>
  renderFrame(
    createElement(".spinner"),
    createText("p", message),
    canCancel && renderPageButton("link", "reconnect", "Cancel"),
  );

/** @param {import("./connection.js").Ending} ending */
export function renderEnding({ title, text: message, result, retry, moved }) {
  const nextStep = retry
    ? createText("small", "This page comes back by itself if the table opens again.")
    : renderPageButton("primary", "reconnect", "Back to the table");
  return renderFrame(
    createText("p.figure", result ?? ""),
    createText("h2", title),
    createText("p", message),
    !moved && nextStep,
  );
}
