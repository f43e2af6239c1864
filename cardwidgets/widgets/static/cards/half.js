// Split's half cards. Each has half of a large suit mark on its toothed edge, so that a joined pair shows its
// strength: one whole mark, two shapes in one colour, or two colours.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { numeral, pip } from "./art.js";
import { pile, twoSided } from "./card.js";
import { cardName, parts } from "./names.js";

/** @typedef {import("../core/dom.js").Props} Props */

// A half is 60 wide and 140 high. Its teeth reach 3 to each side of the seam, so it is drawn 63 wide.
const TEETH = Array.from({ length: 15 }, (_, step) => [step % 2 ? 3 : -3, step * 10]);

/** @param {string} code @param {"left" | "right"} side */
function halfFace(code, side) {
  const [rank, suit] = parts(code);
  const [seam, index] = side === "left" ? [60, 21] : [3, 42];
  return h(`svg.cw-face.cw-suit-${suit}`, { viewBox: "0 0 63 140", "aria-hidden": true }, [
    numeral(rank, index, 36, 37, 34),
    pip(suit, index, 55, 25),
    pip(suit, seam, 100, 60),
    h("polyline.cw-seam", { points: TEETH.map(([x, y]) => `${seam + x},${y}`).join(" ") }),
  ]);
}

/** @param {string | null | undefined} code None for a back. @param {Props} [props] With `side` and `down`. */
export function half(code, { side = "left", down = false, ...props } = {}) {
  const shown = down ? null : code;
  return h(
    "span.cw-half",
    { role: "img", "aria-label": cardName(shown), "data-card": shown, "data-side": side, ...props },
    twoSided(
      !shown,
      h("span.cw-front", h("span.cw-cut", code && halfFace(code, side))),
      h("span.cw-reverse", h("span.cw-cut.cw-back")),
    ),
  );
}

/**
 * Two halves joined into one card.
 * @param {string} left
 * @param {string} right
 * @param {Props} [props] `turned` shows `back`, and `halves` holds props for each half.
 */
export function match(left, right, { turned = false, back = null, halves = [], ...props } = {}) {
  const label = t("{first} with {second}", { first: cardName(left), second: cardName(right) });
  return h(
    "span.cw-match",
    { "data-match": `${left}+${right}`, ...props },
    twoSided(
      turned,
      h("span.cw-front", { role: "img", "aria-label": label }, [
        half(left, { key: `left ${left}`, ...halves[0], side: "left" }),
        half(right, { key: `right ${right}`, ...halves[1], side: "right" }),
      ]),
      h("span.cw-reverse.cw-match-back", { "aria-hidden": !turned }, back),
    ),
  );
}

/** @param {number} count @param {Props} [props] */
export function halfPile(count, props = {}) {
  return pile(count, { "data-halves": true, ...props });
}
