// A step's text, with **bold** words and with cards drawn as rank and suit.

import { h } from "../core/dom.js";
import { withCards } from "../tables/words.js";

/** @param {string} text */
export function words(text) {
  return text
    .split(/\*\*(.+?)\*\*/s)
    .map((part, index) => (index % 2 ? h("strong", withCards(part)) : withCards(part)));
}
