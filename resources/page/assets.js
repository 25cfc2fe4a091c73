// Images of cards and portraits. The files in art/ are rendered by the window's own code.

import { createElement } from "./dom.js";

/** @type {ViewModels.DeckStyle} */
let deck = { four_colour: false, large_index: false, back: "red" };
/** @type {Record<string, string>} */
let monogramColours = {};
/** Retained, so that the browser keeps them decoded. @type {Map<string, HTMLImageElement>} */
const imageCache = new Map();

/** @param {string} name */
export const getAssetPath = (name) => new URL(name, import.meta.url).pathname;

/** @param {import("./connection.js").State} state */
export function applyAppearance({ display, colours }) {
  deck = display.appearance.deck;
  monogramColours = colours;
  document.documentElement.dataset.felt = display.appearance.felt;
  document.body.classList.toggle("four-colour", deck.four_colour);
}

/** @param {string | null} face Null for the back. */
export function getCardPath(face) {
  if (face === null) return getAssetPath(`art/cards/${deck.back}.webp`);
  const colourSuffix = deck.four_colour && "cd".includes(face[1]) ? "-four" : "";
  return getAssetPath(`art/cards/${face}${colourSuffix}${deck.large_index ? "-large" : ""}.webp`);
}

/** @param {(string | null)[]} faces */
export function preloadCards(faces) {
  for (const src of faces.map(getCardPath)) {
    if (!imageCache.has(src)) imageCache.set(src, Object.assign(new Image(), { src }));
  }
}

/** @param {string | null} face */
export const renderSmallCard = (face, className = "") =>
  createElement("img.small-card", { src: getCardPath(face), alt: "", class: className });

/** @param {string} name */
const renderPortrait = (name) =>
  createElement("img.avatar", { src: getAssetPath(`art/portraits/${name}.webp`), alt: "" });

/** @param {{ name: string, portrait: string }} person */
export function renderAvatar(person) {
  if (person.portrait) return renderPortrait(person.portrait);
  const letter = /[\p{L}\p{N}\p{So}]\p{M}*/u.exec(person.name)?.[0] ?? "?";
  const style = `--monogram-colour: ${monogramColours[person.name] ?? "var(--hover)"}`;
  return createElement("span.monogram.avatar", { style, "aria-hidden": "true" }, letter.toUpperCase());
}
