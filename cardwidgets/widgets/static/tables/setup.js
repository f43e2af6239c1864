// The menu of players, house rules and seed. The engine supplies the rules, their values and their sources.

import { h, uid } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { dealingForm, typed } from "./form.js";
import { button } from "./frame.js";

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} label
 * @property {string | number | null} value
 * @property {string | number | null} usual
 * @property {"published" | "secondary" | "ruling"} source Where the usual value comes from.
 * @property {[string, string][]} choices With none, the value is a number.
 * @property {number} lowest
 * @property {number} highest
 * @property {boolean} optional
 */
/**
 * @typedef {object} Menu
 * @property {Rule[]} rules
 * @property {string[]} seats
 * @property {[string, string][]} players
 * @property {number[]} seat_counts
 * @property {string} usual_bot
 */

/** @param {[string | number, string | number][]} choices */
function options(choices) {
  return choices.map(([value, label]) => h("option", { value }, label));
}

/** @param {Rule} rule @param {string} value */
function origin(rule, value) {
  const usual = `${rule.usual ?? ""}`;
  if (value === usual) {
    const names = {
      published: t("Published rule"),
      secondary: t("Secondary source"),
      ruling: t("Our ruling"),
    };
    return h("span.cw-chip", { class: { "cw-good": rule.source === "published" } }, names[rule.source]);
  }
  const label = new Map(rule.choices).get(usual) ?? (usual || t("No limit"));
  return [h("span.cw-chip.cw-warn", t("House rule")), " ", t("Usually: {value}", { value: label })];
}

/** @param {Rule} rule @param {string} value @param {string} id @param {(value: string) => void} change */
function ruleField(rule, value, id, change) {
  const props = {
    value,
    "aria-describedby": id,
    oninput: (/** @type {Event} */ event) => change(typed(event)),
  };
  const range = {
    type: "number",
    min: rule.lowest,
    max: rule.highest,
    placeholder: rule.optional && t("No limit"),
  };
  const control = rule.choices.length
    ? h("select", props, options(rule.choices))
    : h("input", { ...props, ...range });
  return h(
    "div.cw-field",
    h("label.cw-field", rule.label, control),
    h("small.cw-muted", { id }, origin(rule, value)),
  );
}

/**
 * @param {HTMLElement} root @param {import("../core/host.js").Host} host
 * @param {import("./frame.js").Table} table @param {Menu} menu
 */
export function open(root, host, table, menu) {
  const id = uid("setup");
  const valuesOf = (/** @type {"value" | "usual"} */ key) =>
    Object.fromEntries(menu.rules.map((rule) => [rule.name, `${rule[key] ?? ""}`]));
  const form = { rules: valuesOf("value"), seats: menu.seats, seed: "", practice: table.practice };
  const hasPlayers = menu.players.length > 1;

  /** @param {Partial<typeof form>} changes */
  function change(changes) {
    Object.assign(form, changes);
    paint();
  }

  /** @param {Event} event */
  function resize(event) {
    const length = Number(typed(event));
    change({ seats: Array.from({ length }, (_, place) => form.seats[place] ?? menu.usual_bot) });
  }

  /** @param {string} player @param {number} place */
  function seatField(player, place) {
    const onchange = (/** @type {Event} */ event) =>
      change({ seats: form.seats.map((other, index) => (index === place ? typed(event) : other)) });
    const choice = h("select", { value: player, onchange }, options(menu.players));
    return h("label.cw-field", t("Seat {seat}", { seat: place + 1 }), choice);
  }

  const players = () => [
    menu.seat_counts.length > 1 &&
      h("label.cw-field", { key: "count" }, t("Number of players"), [
        h(
          "select",
          { value: form.seats.length, onchange: resize },
          options(menu.seat_counts.map((n) => [n, n])),
        ),
      ]),
    form.seats.map(seatField),
  ];

  const seed = () =>
    h("div.cw-field", { key: "seed" }, [
      h("label.cw-field", t("Seed"), [
        h("input", {
          inputmode: "numeric",
          autocomplete: "off",
          maxlength: 20,
          placeholder: t("A fresh shuffle"),
          "aria-describedby": id,
          oninput: (/** @type {Event} */ event) => change({ seed: typed(event) }),
        }),
      ]),
      h(
        "small.cw-muted",
        { id },
        t("Type {seed} to get this game's deal again.", { seed: table.seed }),
      ),
    ]);

  const fields = () => [
    hasPlayers && [
      h("div.cw-dealing-grid", players()),
      h("label.cw-check", [
        h("input", {
          type: "checkbox",
          checked: form.practice,
          onchange: () => change({ practice: !form.practice }),
        }),
        t("Practice game: moves can be taken back"),
      ]),
    ],
    h("div.cw-dealing-grid", [
      menu.rules.map((rule) =>
        ruleField(rule, form.rules[rule.name], `${id}-${rule.name}`, (value) =>
          change({ rules: { ...form.rules, [rule.name]: value } }),
        ),
      ),
      seed(),
    ]),
    h("div.cw-spread", [
      h(
        "small.cw-muted.cw-grow",
        t("A ruling is our decision on a point that the published rules leave open."),
      ),
      button(t("Use the usual rules"), () => change({ rules: valuesOf("usual") })),
    ]),
  ];

  const paint = dealingForm(root, host, {
    title: hasPlayers ? t("Players and rules") : t("House rules"),
    fields,
    action() {
      const rules = menu.rules.map(({ name, optional }) => [
        name,
        form.rules[name] || (optional ? null : ""),
      ]);
      return { type: "setup", ...form, rules: Object.fromEntries(rules) };
    },
  });
}
