// The chat's history and input field.

import { renderButtons, renderTextEntry } from "./controls.js";
import { createElement, createText } from "./dom.js";

/** The unsent text, which outlives its input when the lobby or the chat closes. */
let draft = "";

/** @param {string} value */
export function setDraft(value) {
  draft = value;
}

export const isTyping = () => draft !== "" && document.activeElement?.id === "say-box";

/** @param {ViewModels.ChatLine} line */
function renderChatLine({ number, name, text: message }) {
  return createElement(
    name ? "p.chat-message" : "p.notification",
    { "data-key": number },
    createText("bdi", name),
    createElement("span", {}, message),
  );
}

/** @param {ViewModels.Chat} chat @param {boolean} canSend */
export function renderChat(chat, canSend) {
  // The outer element is laid out from the bottom, which keeps the newest line in view.
  const lines = createElement(
    ".chat-lines",
    { tabindex: 0 },
    createElement("div", {}, chat.lines.map(renderChatLine)),
  );
  const entry = { label: "Say something", text: draft, length: chat.length, submit_label: "Send" };
  return canSend ? [lines, renderButtons(chat.phrases, "phrases"), renderTextEntry("say", entry)] : [lines];
}
