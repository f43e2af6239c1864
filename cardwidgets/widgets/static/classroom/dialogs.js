// The teacher's decisions that need a second look: the same deal, exporting, and starting again.

import { confirmDialog, dialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { t } from "../core/i18n.js";
import { button } from "./parts.js";
import { base } from "./server.js";

/** @typedef {import("./types.js").Board} Board */

/** @param {Board} board */
export function chooseDeal({ root, view, command }) {
  const box = dialog(root, { title: t("Give everyone the same deal") });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const seed = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("seed");
    box.close();
    command({ type: "deal", seed: seed ? Number(seed) : null }, t("Everyone has the same deal."));
  }
  function stop() {
    box.close();
    command({ type: "own-deals" }, t("Everyone shuffles for themselves again."));
  }
  box.show(
    h(
      "p",
      t("Games at the tables start again with the same cards, and so do unfinished steps with a shuffle."),
    ),
    h(
      "p.cw-note.cw-warn",
      t(
        "The same deal gives everyone the same trials, so the board counts them once. To pool a class’s trials, let everyone shuffle.",
      ),
    ),
    h("form.cw-stack", { onsubmit }, [
      h("label.cw-field", [
        t("Seed (leave it empty for a new one)"),
        h("input", { name: "seed", inputmode: "numeric", pattern: "[0-9]{1,16}", autocomplete: "off" }),
      ]),
      h("div.cw-row", [
        h("button.cw-button.cw-primary", t("Deal to everyone")),
        view.seed && button(t("Let everyone shuffle"), stop),
      ]),
    ]),
  );
}

/** @param {Board} board */
export function manageClass({ root, view, command, choose, say }) {
  const box = dialog(root, { title: t("Export or start again") });
  const [current, ...earlier] = view.classes;

  /** @param {typeof current} chosen */
  async function save({ id, started }) {
    const response = await fetch(`${base}class/export?class=${id}`).catch(() => undefined);
    if (response?.ok) return download(`class ${`${started}`.replace(":", ".")}.xlsx`, await response.blob());
    box.close();
    say(t("The class could not be exported."), true);
  }

  /** @param {string} type @param {string} action @param {string} title @param {string} text @param {string} done */
  function risky(type, action, title, text, done) {
    const ask = async () => {
      if (!(await confirmDialog(root, { title, text, action }))) return;
      box.close();
      const reply = await command({ type }, done);
      if (reply.data) choose({ tab: "join", names: "", pool: "" });
    };
    return button(action, ask, { class: { "cw-danger": type === "delete" } });
  }

  box.show(
    h("p", t("The spreadsheet has everyone’s progress, predictions and trials, with their nicknames.")),
    h(
      "div",
      button(t("Export this class"), () => save(current), { class: "cw-primary" }),
    ),
    earlier.length > 0 &&
      h("details", [
        h("summary", t("Export an earlier class")),
        h(
          "div.cw-row",
          earlier.map((each) => button(each.started, () => save(each))),
        ),
      ]),
    h("div.cw-row", [
      risky(
        "new-class",
        t("Start a new class"),
        t("Start a new class?"),
        t("The board empties, and learners join again. You can still export this class later."),
        t("A new class has started."),
      ),
      risky(
        "delete",
        t("Delete all class data"),
        t("Delete all class data?"),
        t("This class and every earlier one are deleted from this computer. That cannot be undone."),
        t("All class data was deleted."),
      ),
    ]),
  );
}
