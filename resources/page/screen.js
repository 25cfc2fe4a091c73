// Renders a whole display: the lobby or the table, the alert above it, and one sheet over it.

import { applyAppearance, getAssetPath } from "./assets.js";
import { renderChat } from "./chat.js";
import { renderButton, renderPageButton, renderTool } from "./controls.js";
import { renderDialog, renderSheet } from "./dialog.js";
import { createElement, createGroup, createText, findElement, reconcileChildren } from "./dom.js";
import { fitToScreen } from "./fit.js";
import { isScreen } from "./identity.js";
import { showJoinCode } from "./join_code.js";
import { renderLobby } from "./lobby.js";
import { renderIcon } from "./symbols.js";
import { showTable } from "./table.js";
import { setTextScale } from "./text_size.js";

const TOOLBAR_IDS = ["hint", "records-shortcut", "chat"]; // the rest are in the menu
const DISCONNECTED_TEXT = isScreen
  ? "The host cannot be reached. This page keeps trying. If the table has moved to another PC, open the address shown there."
  : "The host cannot be reached. Your place is held, and this page keeps trying. If the table has moved to another PC, scan the code there.";

/** @type {import("./connection.js").State | null} */
let currentState = null;
let isMenuOpen = false;
let isDisconnected = false;
/** @type {Promise<any> | null} */
let recordsModule = null;

export const getCurrentDisplay = () => currentState?.display ?? null;

/** Clears the table, and shows `content`. @param {import("./dom.js").Child[]} content */
export function showWelcomeScreen(content) {
  currentState = null;
  isMenuOpen = isDisconnected = false;
  showTable(null, false);
  showJoinCode(null);
  showRecords();
  for (const part of ["#lobby", "#alert", "#notes", "#hint", "#panel"]) reconcileChildren(findElement(part));
  showSheet(null);
  findElement("#lobby").hidden = true;
  findElement("#welcome").hidden = false;
  reconcileChildren(findElement("#welcome"), content);
  fitToScreen();
}

/** @param {import("./connection.js").State} state */
export function showState(state) {
  const { display } = state;
  const previous = currentState?.display;
  const appearanceChanged =
    display.appearance !== previous?.appearance || state.colours !== currentState?.colours;
  const wasDisconnected = isDisconnected;
  currentState = state;
  isDisconnected = false;
  if (appearanceChanged) applyAppearance(state);
  if (appearanceChanged) setTextScale(display.appearance.text_scale);
  if (document.title !== display.title) document.title = display.title;
  findElement("#welcome").hidden = true;
  findElement("#lobby").hidden = display.lobby === null;
  if (wasDisconnected || display.alert !== previous?.alert) showAlert(display);
  reconcileChildren(
    findElement("#lobby"),
    display.lobby && renderLobby(display.lobby, display.chat, renderToolbar(display)),
  );
  if (display.tools !== previous?.tools || !previous.table)
    reconcileChildren(findElement("#tools"), renderToolbar(display));
  if (display.join_code !== previous?.join_code) showJoinCode(display.join_code);
  showTable(display.table, appearanceChanged);
  showRecords();
  showSheet(renderTopSheet(display));
  if (
    !previous ||
    wasDisconnected ||
    listLayoutParts(display).some((part, index) => part !== listLayoutParts(previous)[index])
  )
    fitToScreen();
}

/** Renders the player's games, rating and drills. Their module is loaded when they are first opened. */
function showRecords() {
  if (currentState?.records && !recordsModule) recordsModule = import(getAssetPath("records.js"));
  recordsModule?.then(
    (module) => module.showRecords(currentState),
    () => location.reload(), // a browser does not retry a failed import
  );
}

/** Returns the parts that may overflow the screen or reduce its free space. @param {ViewModels.Display} display */
function listLayoutParts({ alert, lobby, chat, dialog, table, join_code }) {
  return [alert, lobby, chat, dialog, join_code, table?.panel, table?.scoresheet];
}

/** Shows the disconnected alert. The cards stay visible, but cannot be played. */
export function showDisconnected() {
  isDisconnected = true;
  if (currentState) showAlert(currentState.display);
}

/** @param {boolean} isOpen */
export function setMenuOpen(isOpen) {
  isMenuOpen = isOpen;
  if (currentState) showSheet(renderTopSheet(currentState.display));
}

/** @param {ViewModels.Display} display */
function showAlert({ alert }) {
  const parts = isDisconnected
    ? [createText("p", DISCONNECTED_TEXT)]
    : alert && [createText("p", alert.text), renderButton(alert.decline), renderButton(alert.button)];
  reconcileChildren(
    findElement("#alert"),
    parts && createElement(".alert", { role: isDisconnected && "alert" }, parts),
  );
  document.body.classList.toggle("disconnected", isDisconnected);
}

/** @param {ViewModels.Display} display */
function renderToolbar({ tools }) {
  const menu = createElement(
    "button.tool",
    { type: "button", "data-command": "open-menu", "aria-label": "Menu" },
    renderIcon("menu"),
  );
  return [...tools.filter(({ id }) => TOOLBAR_IDS.includes(id) && !isScreen).map(renderTool), menu];
}

/** @param {ViewModels.Display} display */
function renderTopSheet({ dialog, tools, chat, table }) {
  if (dialog) return renderDialog(dialog);
  if (isMenuOpen) {
    const menuTools = tools
      .filter(({ id }) => !TOOLBAR_IDS.includes(id))
      .sort((a, b) => Number(a.id === "leave") - Number(b.id === "leave"));
    const closeButton = [createGroup(".buttons", renderPageButton("plain", "close-menu", "Close"))];
    return renderSheet(
      "menu",
      "Menu",
      { "data-command": "close-menu" },
      [createGroup(".menu", menuTools.map(renderTool))],
      closeButton,
    );
  }
  if (!(table && chat?.is_open)) return null;
  const closeLabel = table.prompt ? "Your turn: back to the table" : "Back to the table";
  const closeButton = createElement(
    table.prompt ? "button.primary" : "button.plain",
    { type: "button", "data-press": "chat" },
    closeLabel,
  );
  return renderSheet("chat", "Chat", { "data-press": "chat" }, renderChat(chat, !isScreen), [
    createGroup(".buttons", closeButton),
  ]);
}

/** A chat with a draft takes the keyboard at the end of that draft. */
function focusSheet() {
  const input = /** @type {HTMLInputElement | null} */ (findElement("#sheet #say-box"));
  (input?.value ? input : findElement("#sheet .sheet")).focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}

/** @param {HTMLElement | null} sheet */
function showSheet(sheet) {
  const container = findElement("#sheet");
  const previous = container.firstChild;
  reconcileChildren(container, sheet);
  findElement("#page").toggleAttribute("inert", sheet !== null);
  if (sheet && container.firstChild !== previous) focusSheet();
  // If the focused button was removed, a screen reader would restart from the top of the page.
  if (!sheet && document.activeElement === document.body)
    findElement("#table .prompt")?.focus({ preventScroll: true });
}
