// The felt for War and Arneson's War: two piles, and the battle between them.

import { card, pile } from "../cards/card.js";
import { h } from "../core/dom.js";
import { formatNumber, t, tn } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { pileChart } from "./chart.js";

/**
 * @typedef {object} DuelView Each pair has seat 1's value, then seat 2's.
 * @property {import("./frame.js").Table} table
 * @property {number[]} piles
 * @property {number[]} counts The cards in pile and hand.
 * @property {(string | null)[][]} laid The latest battle's cards in the order laid; null is face down.
 * @property {number} ties The ties so far in an open war.
 * @property {number | null} taker The seat that won the latest battle.
 * @property {number | null} consoled The seat that gets the tied pair, in Arneson's War.
 * @property {number} battles
 * @property {number} wars
 * @property {number[]} wars_won
 * @property {number | null} wars_to_win
 * @property {string | null} reason Why the game ended.
 * @property {import("./chart.js").Chart | null} chart
 * @property {import("./chart.js").Loop | null} [loop]
 */
/** @typedef {(seat: number, code: string | null) => string} Source The anchor that a card flies from. */

export const SEATS = [1, 2];

/** @param {DuelView} view @param {number} seat */
function seatPanel({ table, piles, counts, wars_won, wars_to_win }, seat) {
  const won = wars_won[seat - 1];
  return h(
    `div.cw-duel-seat.cw-duel-seat-${seat}`,
    { class: { "cw-duel-champion": table.winners.includes(seat) } },
    [
      pile(piles[seat - 1], { "data-anchor": `pile-${seat}` }),
      h("div.cw-duel-score.cw-number", [
        h(
          "span.cw-duel-name",
          table.game === "war" ? t("Seat {seat}", { seat }) : table.seats[seat - 1].name,
        ),
        h("strong", tn("{n} card", "{n} cards", counts[seat - 1])),
        wars_to_win && h("span.cw-muted", t("Wars won: {won} of {needed}", { won, needed: wars_to_win })),
      ]),
    ],
  );
}

/** @param {DuelView} view @param {number} seat @param {number} place @param {Source} source */
function laidCard(view, seat, place, source) {
  const code = view.laid[seat - 1][place];
  const id = `${view.table.id}-${view.battles}-${seat}-${place}`;
  const to = place === 0 && view.consoled ? view.consoled : view.taker;
  const flight = { "data-move": id, "data-from": source(seat, code), "data-to": to && `pile-${to}` };
  return h("span.cw-duel-place", { key: id, class: { "cw-duel-up": code !== null } }, card(code, flight));
}

/** One seat's cards, the newest nearest the middle. @param {DuelView} view @param {number} seat */
function side(view, seat, /** @type {Source} */ source) {
  const { laid, taker, consoled } = view;
  const cards = laid[seat - 1].map((_, place) => laidCard(view, seat, place, source)).slice(consoled ? 1 : 0);
  const taken = laid[0].length + laid[1].length - (consoled ? 2 : 0);
  const props = {
    role: "group",
    "aria-label": t("Cards laid by seat {seat}", { seat }),
    "data-result": taker && (taker === seat ? "won" : "lost"),
  };
  return h(`div.cw-duel-side.cw-duel-side-${seat}`, props, [
    h("div.cw-duel-cards", cards.length ? cards : h("span.cw-duel-empty")),
    taker === seat &&
      h(
        "span.cw-duel-badge",
        { key: view.battles },
        icon("check"),
        tn("Takes {n} card", "Takes {n} cards", taken),
      ),
    consoled === seat &&
      h("div.cw-duel-pair", [
        h(
          "span.cw-duel-pair-cards",
          SEATS.map((owner) => laidCard(view, owner, 0, source)),
        ),
        h("span", t("Gets the tied pair")),
      ]),
  ]);
}

/** @param {DuelView} view */
function headline({ table, ties, battles, wars, reason }) {
  if (table.over) {
    const [seat] = table.winners;
    const noWinner = reason === "endless" ? t("This game never ends") : t("A draw");
    return h("strong.cw-duel-banner", { key: "end" }, seat ? t("Seat {seat} wins!", { seat }) : noWinner);
  }
  if (ties)
    return h("strong.cw-duel-banner", { key: `${wars}-${ties}` }, ties > 1 ? t("Another tie!") : t("War!"));
  return battles === 0 && h("span.cw-muted", t("The higher card wins. Aces are high."));
}

/** @param {DuelView} view @param {Source} source */
export function battlefield(view, source) {
  const { battles, wars, ties, taker, laid } = view;
  const level = ties > 0 && laid.every((cards) => cards.at(-1));
  const sign = taker ? [">", "<"][taker - 1] : level && "=";
  return h("div.cw-duel", { key: "duel", "data-battles": battles, "data-war": ties > 0 }, [
    h("div.cw-duel-top", [
      h("span.cw-eyebrow", t("Battles: {count}", { count: formatNumber(battles) })),
      h("span.cw-duel-headline", headline(view)),
      h("span.cw-eyebrow", t("Wars: {count}", { count: formatNumber(wars) })),
    ]),
    seatPanel(view, 1),
    side(view, 1, source),
    h("span.cw-duel-sign", { "aria-hidden": true, "data-anchor": "middle" }, sign),
    side(view, 2, source),
    seatPanel(view, 2),
  ]);
}

/** What goes under the felt. @param {DuelView} view @param {import("../core/dom.js").Child} odds */
export function figures({ chart, loop }, odds) {
  return (
    (chart || odds) && h("div.cw-duel-figures", { key: "figures" }, odds, chart && pileChart(chart, loop))
  );
}
