// The score pad's two dialogs: who is playing, and the values printed on the pad.

import { dialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";

/** @typedef {import("./score-pad.js").View} View */
/** @typedef {import("../core/host.js").Host} Host */
/** @typedef {import("../core/host.js").Action} Action */
/** @typedef {import("../core/dom.js").Child} Child */

/**
 * A form that stays open, with all that was typed, until Python accepts it.
 * @param {Element} root
 * @param {Host} host
 * @param {{title: string, fields: () => Child, extra: () => Child, action: () => Action}} form
 */
function editor(root, host, { title, fields, extra, action }) {
  const box = dialog(root, { title });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { ok, error } = await host.send(action(), { quiet: true });
    if (ok) box.close();
    else if (box.open) show(error);
  }
  function show(problem = "") {
    box.show(
      h("form.cw-stack", { onsubmit }, [
        fields(),
        h("div", { role: "alert" }, problem && h("p.cw-note.cw-bad", problem)),
        h("div.cw-spread", [extra(), h("button.cw-button.cw-primary", { type: "submit" }, t("Save"))]),
      ]),
    );
  }
  return show;
}

/** An input that keeps `entry.text` up to date. @param {{text: string}} entry */
function input(entry, props = {}) {
  const oninput = (/** @type {Event} */ event) => {
    entry.text = /** @type {HTMLInputElement} */ (event.target).value;
  };
  return h("input", { type: "text", autocomplete: "off", value: entry.text, oninput, ...props });
}

/** @param {Element} root @param {Host} host @param {View} view */
export function editPlayers(root, host, { players, limits }) {
  /** @type {{key: number, was?: number, text: string}[]} */
  let entries = players.map(({ typed }, index) => ({ key: index, was: index + 1, text: typed }));
  let keys = entries.length;
  const change = (/** @type {typeof entries} */ changed) => {
    entries = changed;
    show();
  };
  const add = () => {
    change([...entries, { key: keys++, text: "" }]);
    [...root.querySelectorAll("input")].at(-1)?.focus();
  };
  const fields = () =>
    entries.map((entry, index) => {
      const label = t("Player {number}", { number: index + 1 });
      const remove = {
        type: "button",
        "aria-label": t("Remove player {number}", { number: index + 1 }),
        disabled: entries.length <= limits.fewest,
        onclick: (/** @type {MouseEvent} */ event) =>
          event.detail < 2 && change(entries.filter((other) => other !== entry)),
      };
      return h("div.cw-row", { key: entry.key }, [
        h(
          "label.cw-pad-field.cw-grow",
          label,
          input(entry, { maxlength: limits.name, "data-autofocus": !index }),
        ),
        h("button.cw-button.cw-icon-button", remove, icon("close")),
      ]);
    });
  const show = editor(root, host, {
    title: t("Players"),
    fields,
    extra: () =>
      h(
        "button.cw-button",
        { type: "button", disabled: entries.length >= limits.most, onclick: add },
        t("Add a player"),
      ),
    action: () => ({ type: "players", players: entries.map(({ was, text }) => ({ was, name: text })) }),
  });
  show();
}

/** @param {Element} root @param {Host} host @param {View} view */
export function editValues(root, host, view) {
  /** @param {import("./score-pad.js").Values} values */
  const asTyped = (values) => ({
    rows: view.ranks.map((rank) => ({ rank, text: values.rows[rank].join(" ") })),
    negative: { text: `${values.negative}` },
  });
  let typed = asTyped(view.values);
  let resets = 0;
  const reset = () => {
    typed = asTyped(view.usual_values);
    resets++;
    show();
  };
  const fields = () => [
    h("p", t("Type each row's points for 0, 1, 2 or more matches, with spaces between.")),
    h("div.cw-pad-values", { key: resets }, [
      typed.rows.map((row) => h("label.cw-pad-field", t("Row {name}", { name: row.rank }), input(row))),
      h("label.cw-pad-field", t("A negative box costs"), input(typed.negative, { inputmode: "numeric" })),
    ]),
  ];
  const show = editor(root, host, {
    title: t("Pad values"),
    fields,
    extra: () => h("button.cw-button", { type: "button", onclick: reset }, t("Use the usual values")),
    action: () => ({
      type: "values",
      rows: Object.fromEntries(typed.rows.map(({ rank, text }) => [rank, text])),
      negative: typed.negative.text,
    }),
  });
  show();
}
