// Results that come by hand: pasted codes and tally files.

import { dialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { request } from "./server.js";

const MAX_FILE_BYTES = 1_000_000;

/** @typedef {{text: string, isProblem?: boolean}} Line */

/** @param {import("./types.js").Board} board */
export async function addResults({ root, choose }) {
  const box = dialog(root, { title: t("Add results") });
  /** @type {{id: string, title: string}[]} */
  let questions = [];
  /** @type {Line[]} */
  let lines = [];

  /** @param {SubmitEvent} event */
  async function addCodes(event) {
    event.preventDefault();
    const field = /** @type {HTMLFormElement} */ (event.target).codes;
    const { data, error = "" } = await request("command", { body: { type: "codes", text: field.value } });
    if (!data) return draw([{ text: error, isProblem: true }]);
    /** @type {{line: number, text: string, why: string}[]} */
    const refused = data.result.refused;
    // Only the codes that need correcting stay in the box.
    field.value = refused.map(({ text }) => text).join("\n");
    draw([
      {
        text: t(
          "New: {added}. Brought up to date: {updated}. Already on the board: {repeated}.",
          data.result,
        ),
      },
      ...refused.map((each) => ({ text: t("Line {line} ({text}): {why}", each), isProblem: true })),
    ]);
    if (data.result.lesson) choose({ lesson: data.result.lesson, tab: "progress" });
  }

  /** @param {File} file @param {string} question @returns {Promise<Line[]>} */
  async function addFile(file, question) {
    const { name } = file;
    if (file.size > MAX_FILE_BYTES) {
      const size = formatNumber(MAX_FILE_BYTES / 1000);
      return [{ text: t("{name} is too large: the limit is {size} kB.", { name, size }), isProblem: true }];
    }
    const { data, error = "" } = await request("file", { query: { name, question }, body: file });
    if (!data) return [{ text: error, isProblem: true }];
    choose({ tab: "trials", pool: data.pool, outcome: "" });
    return data.said.map((/** @type {string} */ text) => ({ text }));
  }

  /** @param {{target: HTMLInputElement}} event */
  async function addFiles({ target }) {
    const said = [];
    for (const file of target.files ?? []) said.push(...(await addFile(file, target.form?.question.value)));
    target.value = "";
    draw(said);
  }

  function draw(said = lines) {
    lines = said;
    const codes = { name: "codes", rows: 4, spellcheck: false, placeholder: "CW1…", "data-autofocus": true };
    const files = { type: "file", multiple: true, accept: ".csv,.tsv,.txt,.xlsx", onchange: addFiles };
    box.show(
      h("form.cw-stack", { onsubmit: addCodes }, [
        h("label.cw-field", t("Result codes, one to a line"), h("textarea", codes)),
        h("div", h("button.cw-button.cw-primary", t("Add codes"))),
      ]),
      h(
        "div.cw-stack",
        { role: "status" },
        lines.map(({ text, isProblem }) => h("p.cw-note", { class: isProblem ? "cw-bad" : "cw-good" }, text)),
      ),
      h("form.cw-stack", [
        h("label.cw-field", [
          t("What a tally file counts"),
          h("select", { name: "question" }, [
            h("option", { value: "" }, t("Go by its headings")),
            questions.map(({ id, title }) => h("option", { value: id }, title)),
            h("option", { value: "own" }, t("Something else")),
          ]),
        ]),
        h("label.cw-field", [
          t("Tally files"),
          h("small.cw-muted", t("CSV, TSV or xlsx, with a “group” column and a column for each outcome.")),
          h("input", files),
        ]),
      ]),
    );
  }

  draw();
  questions = (await request("questions")).data?.questions ?? [];
  if (box.open) draw();
}
