// Sentences from Python name cards in the engine's notation.

import { cardLabel } from "../cards/card.js";

const CARD = /\b((?:10|[2-9JQKA])[CDHS])\b/;

/** A sentence whose cards, such as 7H, are drawn with their suits and read aloud by name. */
export function withCards(/** @type {string} */ sentence) {
  return sentence.split(CARD).map((part, place) => (place % 2 ? cardLabel(part) : part));
}
