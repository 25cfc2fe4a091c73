// Computes each card's placement from empty boxes, which the style sheets lay out for every screen shape.

import { findElement } from "./dom.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box `x` and `y` are its centre.
 * @typedef {{ x: number, y: number, width: number, angle: number, z: number, occluded?: boolean }} Placement
 */

const DIRECTIONS = [
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 0],
];
const TILTS = [2, -5, -2, 5];
const Z_ABOVE_PLATES = 60;
const Z_ABOVE_TRICK = 80;

export class Geometry {
  constructor() {
    const table = findElement("#table").getBoundingClientRect();
    /** @param {string} selector @returns {Box} */
    const measureBox = (selector) => {
      const { left, top, width, height } = findElement(selector).getBoundingClientRect();
      return { x: left - table.left + width / 2, y: top - table.top + height / 2, width, height };
    };
    this.height = table.height;
    this.centre = measureBox("#centre");
    this.hand = measureBox("#hand");
    this.ownCard = measureBox("#hand .fan");
    this.ownWon = measureBox("#own-won");
    this.kitty = measureBox("#kitty");
    this.fanBoxes = DIRECTIONS.map((_, position) => measureBox(`#seat-${position} .fan`));
    this.wonBoxes = DIRECTIONS.map((_, position) => measureBox(`#seat-${position} .won`));
    this.trickWidth = Math.min(this.centre.width / 2.95, this.centre.height / 2.75, table.height / 4.3);
    const fittingWidth = Math.min(this.centre.width * 0.85, this.centre.height / 1.7);
    this.upcardWidth = Math.max(this.trickWidth * 1.1, Math.min(fittingWidth, this.ownCard.width * 0.7));
    /** Cards are drawn at this size, and only ever shrunk. */
    this.cardWidth = Math.max(this.ownCard.width, this.trickWidth * 1.1);
  }

  /** @param {ViewModels.TableViewModel} viewModel @param {ViewModels.Pile} pile @returns {Placement[]} */
  layOutPile(viewModel, pile) {
    const { x, y } = this.centre;
    const [dx, dy] = DIRECTIONS[pile.position];
    const width = this.trickWidth;
    const isOwn = pile.position === 0 && !viewModel.is_spectator;
    if (pile.kind === "hand") return isOwn ? this.layOutOwnHand(pile) : this.layOutOtherHand(pile);
    if (pile.kind === "won")
      return layOutWonTricks(isOwn ? this.ownWon : this.wonBoxes[pile.position], pile, viewModel.trick_size);
    if (pile.kind === "stock")
      return layOutStack({ x: x + dx * width * 0.8, y: y + dy * width * 0.5, width }, pile, 80);
    if (pile.kind === "trick") {
      const order = viewModel.piles.filter(({ kind }) => kind === "trick").indexOf(pile);
      const offsetX = Math.min(1.1 * width, (this.centre.width - width) / 2);
      const offsetY = Math.min(0.76 * width, (this.centre.height - 1.4 * width) / 2);
      return pile.cards.map(({ winning }) => ({
        x: x + dx * offsetX,
        y: y + dy * offsetY,
        width: winning ? width * 1.1 : width,
        angle: TILTS[pile.position],
        z: winning ? 75 : 70 + order,
      }));
    }
    const kitty = viewModel.calling ? { x, y: y - width * 0.15, width: this.upcardWidth } : this.kitty;
    if (pile.kind === "kitty") return layOutStack(kitty, pile, 10);
    return pile.cards.map(() => ({
      x: kitty.x + kitty.width / 25,
      y: kitty.y - kitty.width / 30,
      width: kitty.width,
      angle: 3,
      z: 49,
    }));
  }

  /** @param {ViewModels.Pile} pile */
  layOutOwnHand(pile) {
    const width = this.ownCard.width * (pile.laid_down ? 0.7 : 1);
    const availableWidth = this.hand.width - 1.22 * width;
    const step = Math.min(0.72 * width, availableWidth / Math.max(1, pile.cards.length - 1));
    return layOutFan({ ...this.ownCard, width }, pile, step, pile.laid_down ? 0 : 2.4, Z_ABOVE_PLATES);
  }

  /** @param {ViewModels.Pile} pile */
  layOutOtherHand(pile) {
    if (pile.cards.some(({ face }) => face)) return this.layOutClaimedHand(pile);
    const box = this.fanBoxes[pile.position];
    const width = box.width * (pile.laid_down ? 0.75 : 1);
    return layOutFan({ ...box, width }, pile, width * 0.15, pile.laid_down ? 0 : 6, 0);
  }

  /** Lays out a claimed hand at a readable size, clear of its speech bubble. @param {ViewModels.Pile} pile */
  layOutClaimedHand(pile) {
    const box = this.fanBoxes[pile.position];
    const [dx] = DIRECTIONS[pile.position];
    if (!box.width) {
      // The compact layout has no room at the seat.
      const { centre, trickWidth } = this;
      const anchor = { x: centre.x, y: centre.y + centre.height / 2 - 0.75 * trickWidth, width: trickWidth };
      return layOutFan(anchor, pile, trickWidth * 0.42, 1, Z_ABOVE_TRICK);
    }
    const width = Math.min(this.trickWidth * 0.8, this.fanBoxes[1].width * 1.7);
    const halfSpan = (width * (1 + 0.42 * (pile.cards.length - 1))) / 2;
    const x = dx ? box.x + dx * (box.width / 2 - halfSpan) : this.centre.x;
    const top = dx ? box.y : box.y - box.height / 2;
    const y = Math.min(top + 0.7 * width, this.height - 0.3 * width);
    return layOutFan({ x, y, width }, pile, width * 0.42, 1, Z_ABOVE_PLATES);
  }
}

/** @typedef {{ x: number, y: number, width: number }} Anchor */

/** @param {Anchor} anchor @param {ViewModels.Pile} pile @param {number} step @param {number} angle @param {number} z */
function layOutFan({ x, y, width }, { cards }, step, angle, z) {
  return cards.map((_, index) => {
    const offset = index - (cards.length - 1) / 2;
    return {
      x: x + step * offset,
      y: y + (step * angle * offset ** 2) / 115,
      width,
      angle: angle * offset,
      z: z + index,
    };
  });
}

/** Lays out a pile's cards in up to three layers. @param {Anchor} anchor @param {ViewModels.Pile} pile @param {number} z */
function layOutStack({ x, y, width }, { cards }, z) {
  const layers = cards.map((_, index) => Math.floor((index * 3) / Math.max(3, cards.length)));
  return layers.map((layer, index) => {
    const shift = (layer * width) / 50;
    return {
      x: x - shift,
      y: y - shift,
      width,
      angle: 0,
      z: z + layer,
      occluded: layers[index + 1] === layer,
    };
  });
}

/** @param {Box} box @param {ViewModels.Pile} pile @param {number} trickSize */
function layOutWonTricks({ x, y, width }, { cards }, trickSize) {
  const trickCount = Math.ceil(cards.length / trickSize);
  return cards.map((_, index) => {
    const trick = Math.floor(index / trickSize);
    const offset = (trick - (trickCount - 1) / 2) * width * 0.35;
    return {
      x: x + offset,
      y,
      width,
      angle: trick % 2 ? 4 : -5,
      z: 30 + trick,
      occluded: index % trickSize < trickSize - 1,
    };
  });
}
