// The cards on the felt. Each is a sprite that moves to its slot in the current view model.

import { getCardPath } from "./assets.js";
import { renderControl } from "./controls.js";
import { createElement, createText, findElement, joinClasses, reconcileChildren } from "./dom.js";
import { renderPip } from "./symbols.js";

/** @typedef {{ pile: string, card: ViewModels.CardViewModel, placement: import("./geometry.js").Placement }} Slot */

// Keys for matching sprites to slots, in order of priority: face, face-down pile, pile, and any.
/** @type {((pile: string, face: string | null) => string | null)[]} */
const MATCH_KEYS = [(_, face) => face, (pile, face) => (face ? null : pile), (pile) => pile, () => "any"];

class Sprite {
  constructor() {
    this.image = /** @type {HTMLImageElement} */ (createElement("img", { alt: "", draggable: "false" }));
    this.marks = createElement(".marks");
    this.surface = createElement(".surface", {}, this.image, this.marks);
    this.node = createElement(".card", {}, this.surface);
    this.pile = "";
    /** @type {string | null} */
    this.face = null;
    this.tag = "";
  }

  /** @param {Slot} slot @param {number} baseWidth @param {number} seconds */
  moveTo({ pile, card, placement }, baseWidth, seconds) {
    const { node } = this;
    const lift = placement.width * (card.button?.active ? 0.24 : card.button?.hinted ? 0.1 : 0);
    const translation = `translate(${placement.x.toFixed(1)}px, ${(placement.y - lift).toFixed(1)}px)`;
    node.style.transform = `${translation} rotate(${placement.angle}deg) scale(${(placement.width / baseWidth).toFixed(3)})`;
    node.style.zIndex = String(placement.z);
    const { dimmed, winning } = card;
    const className = `card ${joinClasses({ dimmed, winning, hinted: card.button?.hinted, occluded: placement.occluded })}`;
    if (node.className !== className) node.className = className;
    if (seconds && this.pile && card.face !== this.face) {
      this.surface.animate({ transform: ["scaleX(0.1)", "none"] }, 600 * seconds);
    }
    const path = getCardPath(card.face);
    if (this.image.getAttribute("src") !== path) this.image.src = path;
    const tag = card.counts_as ? card.counts_as + card.tag : "";
    if (tag !== this.tag) {
      reconcileChildren(
        this.marks,
        card.counts_as &&
          createElement(
            ".tag",
            {},
            createElement(".disc", {}, renderPip(card.counts_as)),
            createText("span", card.tag),
          ),
      );
    }
    Object.assign(this, { pile, face: card.face, tag });
  }
}

/** @type {Sprite[]} */
let sprites = [];

/** @param {Slot[]} slots */
function assignSprites(slots) {
  const unassigned = [...sprites];
  /** @type {Sprite[]} */
  const assigned = [];
  for (const getKey of MATCH_KEYS) {
    slots.forEach((slot, index) => {
      const key = assigned[index] ? null : getKey(slot.pile, slot.card.face);
      const spriteIndex =
        key === null ? -1 : unassigned.findIndex((sprite) => getKey(sprite.pile, sprite.face) === key);
      if (spriteIndex >= 0) [assigned[index]] = unassigned.splice(spriteIndex, 1);
    });
  }
  for (const sprite of unassigned) sprite.node.remove();
  return slots.map((_, index) => assigned[index] ?? new Sprite());
}

/** @param {ViewModels.TableViewModel} viewModel @param {import("./geometry.js").Geometry} geometry @param {number} seconds */
export function showCards(viewModel, geometry, seconds) {
  const slots = viewModel.piles.flatMap((pile) => {
    const placements = geometry.layOutPile(viewModel, pile);
    return pile.cards.map((card, index) => ({
      pile: `${pile.kind} ${pile.position}`,
      card,
      placement: placements[index],
    }));
  });
  const layer = findElement("#cards");
  layer.style.setProperty("--card", `${geometry.cardWidth}px`);
  layer.style.setProperty("--move-duration", `${seconds}s`);
  sprites = assignSprites(slots);
  sprites.forEach((sprite, index) => {
    sprite.moveTo(slots[index], geometry.cardWidth, seconds);
    if (!sprite.node.isConnected) layer.append(sprite.node);
  });
  showCardButtons(
    slots.filter(({ card }) => card.button),
    geometry.hand,
  );
}

export function clearCards() {
  sprites = assignSprites([]);
  reconcileChildren(findElement("#strips"));
}

/**
 * Puts a transparent button over each of the player's cards, as wide as the card's visible part.
 * @param {Slot[]} ownSlots @param {import("./geometry.js").Box} hand
 */
function showCardButtons(ownSlots, hand) {
  const strips = ownSlots.map(({ card, placement }, index) => {
    const left = placement.x - placement.width / 2 - (hand.x - hand.width / 2);
    const width =
      index + 1 < ownSlots.length ? ownSlots[index + 1].placement.x - placement.x : placement.width;
    const style = `left: ${left.toFixed(1)}px; width: ${width.toFixed(1)}px`;
    return createElement(
      ".strip",
      { style, "data-key": card.face },
      card.button && renderControl(card.button, "own-card"),
    );
  });
  reconcileChildren(findElement("#strips"), strips);
}

/** @param {string} face */
export function shakeCard(face) {
  const rotations = [0, -4, 3, -2, 0].map((angle) => `rotate(${angle}deg)`);
  sprites.find((sprite) => sprite.face === face)?.surface.animate({ transform: rotations }, 320);
}
