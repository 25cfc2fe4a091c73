// Renders the QR code that a TV shows to the room.

import { createElement, createText, findElement, reconcileChildren } from "./dom.js";

/** @param {ViewModels.JoinCode | null} code */
export function showJoinCode(code) {
  document.body.classList.toggle("with-large-code", Boolean(code?.is_large));
  reconcileChildren(
    findElement("#join-code"),
    code && [
      createElement("img", { src: code.image_uri, alt: "QR code for phones" }),
      code.is_large && createText("p", code.caption),
    ],
  );
}
