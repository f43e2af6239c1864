// A step's text, with **bold** words and with cards drawn as rank and suit.

import { cardLabel } from "../cards/card.js";
import { h } from "../core/dom.js";

const CARD = /(?<![\p{L}\p{N}])((?:10|[2-9JQKA])[CDHS])(?![\p{L}\p{N}])/u;

/** @param {string} text */
function withCards(text) {
  return text.split(CARD).map((part, index) => (index % 2 ? cardLabel(part) : part));
}

/** @param {string} text */
export function words(text) {
  return text
    .split(/\*\*(.+?)\*\*/s)
    .map((part, index) => (index % 2 ? h("strong", withCards(part)) : withCards(part)));
}
