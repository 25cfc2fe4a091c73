// The phone's page. It implements no rule of euchre: the host sends a display, the page renders it, and the id
// of each pressed control is posted back. This module joins connection.js to screen.js. tools/page_types.py
// generates the `ViewModels` types from euchre_qt/presenter/view_models/display.py.

import { preloadCards } from "./assets.js";
import { addBackGuards, listenForBack } from "./back_button.js";
import { isTyping, setDraft } from "./chat.js";
import { Connection } from "./connection.js";
import { preloadSounds, runCue, unlockAudio } from "./cues.js";
import { findElement } from "./dom.js";
import { isScreen, saveIdentity, saveSettings } from "./identity.js";
import { setKeepAwake } from "./keep_awake.js";
import { getCurrentDisplay, setMenuOpen, showDisconnected, showState, showWelcomeScreen } from "./screen.js";
import { isOnFelt, isPointerClick, recordTap } from "./taps.js";
import { renderEnding, renderJoinForm, renderNameConflict, renderWaiting } from "./welcome.js";

const DISCONNECT_GRACE_MS = 1500; // most disconnects end sooner, and are not shown
const CLOSE_SELECTORS = ["#sheet .backdrop", ".records header button", "#hint header button"]; // topmost first

let hasReceivedMessage = false;
let disconnectTimer = 0;
/** @type {import("./connection.js").Welcome | null} */
let welcome = null;
let submittedName = "";
let nameError = "";
let confirmsLeaving = false;
const connection = new Connection(handleMessage, handleDisconnect);

/** @param {import("./connection.js").Message} message @param {import("./connection.js").State | null} state */
function handleMessage(message, state) {
  if (message.version) return;
  hasReceivedMessage = true;
  clearTimeout(disconnectTimer);
  disconnectTimer = 0;
  if (message.settings) saveSettings(message.settings);
  if (message.ended) {
    showWelcomeScreen(renderEnding(message.ended));
  } else if (message.name_conflict) {
    showWelcomeScreen(renderNameConflict(message.name_conflict));
  } else if (message.welcome || message.name_error) {
    showJoinForm(message);
  } else if (state) {
    if (!getCurrentDisplay()) {
      saveIdentity(state.member_id);
      addBackGuards();
    }
    confirmsLeaving = state.confirms_leaving;
    // If the game starts while the player is typing, open the chat, so that it keeps the keyboard focus.
    if (isTyping() && getCurrentDisplay()?.lobby && !state.display.chat?.is_open)
      connection.post({ press: "chat" });
    if (message.changes) showState(state);
    for (const cue of message.cues ?? []) runCue(cue, state.display.appearance.volume);
    if (state.display.appearance.volume) preloadSounds();
    preloadCards([null]);
  } else if (message.waiting) {
    showWelcomeScreen(renderWaiting(message.waiting, !isScreen));
  }
  setKeepAwake(getCurrentDisplay() !== null);
}

/** @param {import("./connection.js").Message} message */
function showJoinForm(message) {
  welcome = message.welcome ?? welcome;
  nameError = message.name_error ?? nameError;
  if (!welcome) return;
  document.documentElement.dataset.felt = welcome.felt;
  showWelcomeScreen(renderJoinForm(welcome, nameError));
}

/** @param {Record<string, string>} choice */
function sendChoice(choice) {
  nameError = "";
  connection.sendChoice(choice);
}

function handleDisconnect() {
  if (!hasReceivedMessage) showWelcomeScreen(renderWaiting("Looking for the table…"));
  disconnectTimer = disconnectTimer || setTimeout(showDisconnected, DISCONNECT_GRACE_MS);
}

/** Closes the topmost sheet, or asks before leaving a game. Returns false if there is neither. */
function handleBack() {
  const closeTarget = CLOSE_SELECTORS.map(findElement).find(Boolean);
  const shouldAsk = confirmsLeaving && getCurrentDisplay() !== null;
  if (closeTarget) closeTarget.click();
  else if (shouldAsk) connection.post({ press: "ask-to-leave" });
  return Boolean(closeTarget) || shouldAsk;
}

/** The page's own commands, by `data-command`. @type {Record<string, (value: string) => void>} */
const COMMANDS = {
  "open-menu": () => setMenuOpen(true),
  "close-menu": () => setMenuOpen(false),
  "open-tv": () => location.assign("/tv"),
  reconnect: () => connection.requestJoinForm(),
  claim: (personId) => sendChoice({ claims: personId }),
  "join-as-new-person": () => sendChoice({ name: submittedName, new_person: "" }),
};

document.addEventListener("click", ({ isTrusted }) => {
  if (!isTrusted) return; // from `handleBack`, which has no user activation
  unlockAudio();
  if (getCurrentDisplay()) addBackGuards();
});
document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const { press, command } =
    /** @type {HTMLElement | null} */ (target.closest("[data-press], [data-command]"))?.dataset ?? {};
  const display = getCurrentDisplay();
  const fallbackControl = (isOnFelt(target) && display?.table?.on_tap) || display?.on_touch;
  const pointer = isPointerClick(event) ? recordTap(event, display?.table?.on_tap?.id ?? "") : null;
  if (press) connection.post({ press, gesture: pointer ? "tap" : "click", pointer });
  else if (fallbackControl) connection.post({ press: fallbackControl.id, pointer });
  // The host filters repeated taps on its controls. The page's own controls and forms ignore them all.
  if (pointer?.earlier_targets.length) event.preventDefault();
  else if (command) COMMANDS[command](target.closest("button")?.value ?? "");
  else if (press) setMenuOpen(false);
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "say-box") setDraft(target.value);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const text = input.value.trim();
  if (form.dataset.key === "join") {
    submittedName = text;
    input.blur();
    sendChoice({ name: text });
  } else {
    connection.post({ [String(form.dataset.key)]: text });
    input.value = "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") findElement("#sheet .backdrop")?.click();
  const onTouch = getCurrentDisplay()?.on_touch;
  if (onTouch) connection.post({ press: onTouch.id });
});
document.addEventListener("visibilitychange", () => document.hidden || connection.reopen());
// A page in the back/forward cache may keep its stream, and would then count as in use.
window.addEventListener("pagehide", () => connection.close());
window.addEventListener("pageshow", (event) => event.persisted && connection.reopen());
window.addEventListener("online", () => connection.reopen());
// Another person has joined in another tab, so the host asks who holds this one.
window.addEventListener("storage", ({ key }) => key === "person" && !isScreen && connection.reopen());
listenForBack(handleBack);

connection.open();
document.documentElement.setAttribute("data-started", ""); // read by startup_check.js
