// Live odds: a bar for each thing that may happen next, with the count behind it.

import { h } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { withCards } from "./words.js";

/** @typedef {{name: string, label: string, count: number | null, chance: number}} Outcome */
/** @typedef {{title: string, total: number | null, outcomes: Outcome[]}} Question */
/** @typedef {{note: string, questions: Question[]}} LiveOdds */

/** Rounding never makes the unlikely look impossible, nor the likely certain. @param {number} chance */
function percentage(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(Math.max(chance, 0.001), 0.999) : chance;
  return formatNumber(shown, { style: "percent", maximumFractionDigits: 1 });
}

/** @param {Question} question */
function chances({ title, total, outcomes }) {
  const rows = outcomes.map(({ label, count, chance }) =>
    h("tr", [
      h("th", { scope: "row" }, withCards(label)),
      h("td.cw-odds-bar", { style: { "--cw-share": chance } }, percentage(chance)),
      count !== null &&
        total !== null &&
        h("td.cw-muted", t("{count} of {total}", { count: formatNumber(count), total: formatNumber(total) })),
    ]),
  );
  return h("table.cw-number", h("caption", withCards(title)), h("tbody", rows));
}

/** @param {LiveOdds} odds */
export function oddsPanel({ note, questions }) {
  return h("div.cw-panel.cw-odds", { key: "odds", role: "group", "aria-label": t("Odds") }, [
    h("div.cw-odds-questions", questions.map(chances)),
    h("p.cw-muted", withCards(note)),
  ]);
}
