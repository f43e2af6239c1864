// A dialog whose form deals a new game. If Python refuses, it says why and keeps what was typed.

import { dialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/**
 * Open it, and return the function that repaints it.
 * @param {HTMLElement} root
 * @param {import("../core/host.js").Host} host
 * @param {object} form
 * @param {string} form.title
 * @param {() => import("../core/dom.js").Child} form.fields
 * @param {() => import("../core/host.js").Action} form.action
 */
export function dealingForm(root, host, { title, fields, action }) {
  const box = dialog(root, { title });
  let problem = "";

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { ok, error } = await host.send(action(), { quiet: true });
    problem = error ?? "";
    if (ok) box.close();
    else if (box.open) paint();
  }

  function paint() {
    box.show(
      h("form.cw-stack.cw-dealing", { onsubmit, novalidate: true }, [
        fields(),
        h("div.cw-stack.cw-dealing-end", [
          problem && h("p.cw-note.cw-bad", { role: "alert" }, problem),
          h("div.cw-row", [
            h("button.cw-button.cw-primary", { type: "submit" }, t("Start this game")),
            h("button.cw-button", { type: "button", onclick: box.close }, t("Cancel")),
          ]),
        ]),
      ]),
    );
  }

  paint();
  return paint;
}

/** What a field holds, from its `input` or `change` event. @param {Event} event */
export function typed(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
