// The parts of a lesson's page that are not a form: the question, the verdict, the buttons and the ending.

import { card, suit } from "../cards/card.js";
import { h } from "../core/dom.js";
import { t, tn } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { lockedPrediction } from "./answers.js";
import { button, ruleList } from "./menus.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {import("./types.js").Task} Task */
/** @typedef {import("./types.js").Child} Child */
/** @typedef {(action: import("../core/host.js").Action) => unknown} Send */

const SPARKS = 12;

/** @param {Child} title */
export function heading(title) {
  return h("h2.cw-step-title", { tabindex: -1 }, title);
}

/** @param {import("./types.js").Practice} practice */
function tally({ right, target, missed, again }) {
  const stars = Array.from({ length: target }, (_, n) => h("span", { class: { "cw-earned": n < right } }));
  const count = right < target ? t("{right} of {target} right first time", { right, target }) : null;
  return h("div.cw-row.cw-tally", [
    h("span.cw-stars", { "aria-hidden": true }, stars),
    h("span.cw-muted", count ?? t("Right first time: {right}", { right })),
    again && h("span.cw-chip.cw-warn", t("Second chance")),
    missed > 0 && h("span.cw-chip", tn("{n} will come back", "{n} will come back", missed)),
  ]);
}

/** @param {Lesson} view @param {Task} task */
export function prompt(view, task) {
  return h("div.cw-step-prompt.cw-stack", [
    heading(words(task.title)),
    task.practice && [task.practice.text && h("p.cw-muted", words(task.practice.text)), tally(task.practice)],
    task.text && h("p.cw-step-text", words(task.text)),
    view.recalled.map((locked) => lockedPrediction(locked, view.recalled.length > 1)),
  ]);
}

/** @param {Task} task @param {number} turn Varies the praise. */
function praise(task, turn) {
  const kind = task.form?.kind;
  if (kind === "prediction") return t("Locked in!");
  if (!kind || kind === "table") return t("Done!");
  if (task.mistakes) return t("You got there!");
  return [t("Yes!"), t("Spot on!"), t("That's it!"), t("Well spotted!")][turn % 4];
}

function sparks() {
  const spark = (/** @type {unknown} */ _, /** @type {number} */ n) =>
    h("span", { style: { "--cw-angle": `${(n * 360) / SPARKS}deg` } }, suit("CDSH"[n % 4]));
  return h("span.cw-sparks", { "aria-hidden": true }, Array.from({ length: SPARKS }, spark));
}

/** @param {Task} task @param {number} turn @param {boolean} fresh Whether the step was done just now. */
export function verdict(task, turn, fresh) {
  const hint = task.hints.at(-1);
  const note = (/** @type {string} */ tone, /** @type {unknown} */ key, /** @type {Child[]} */ ...parts) =>
    h("div.cw-note.cw-verdict", { key, class: tone, tabindex: -1 }, parts);
  return h("div.cw-verdicts", { "aria-live": "polite" }, [
    task.progress && h("p.cw-note", words(task.progress)),
    task.done &&
      task.form?.kind !== "read" &&
      note("cw-good", "done", [
        h("span.cw-verdict-icon", icon("check"), fresh && sparks()),
        h("div", h("p.cw-praise", praise(task, turn)), task.explain && h("p", words(task.explain))),
      ]),
    task.feedback &&
      note(
        "cw-bad",
        `wrong ${task.mistakes}`,
        h("span.cw-verdict-icon", icon("cross")),
        h("p", words(task.feedback)),
      ),
    hint &&
      note(
        "cw-warn",
        `hint ${task.hints.length}`,
        h("span.cw-verdict-icon", icon("hint")),
        h("p", words(hint)),
      ),
  ]);
}

/** @param {Lesson} view @param {Task} task @param {Send} send To the lesson. @param {Send} tell To the task. */
export function moves(view, task, send, tell) {
  const passed = view.steps.some(({ id, done }) => id === view.current && done) || task.form?.kind === "read";
  const last = view.steps.at(-1)?.id === view.current;
  const primary = (/** @type {unknown} */ on) => ({ class: { "cw-primary": on } });
  const stuck = task.form?.stuck;
  return h("div.cw-row.cw-step-moves.cw-no-print", [
    passed &&
      button(last ? t("Finish") : t("Next"), () => send({ type: "next" }), { key: "next", ...primary(true) }),
    task.practice &&
      task.done &&
      button(t("Another one"), () => tell({ type: "another" }), { key: "another", ...primary(!passed) }),
    task.form?.again &&
      button([icon("undo"), stuck ? t("Try again") : t("Start again")], () => tell({ type: "again" }), {
        key: "again",
        ...primary(stuck),
      }),
    task.more_hints &&
      button(
        [icon("hint"), task.hints.length ? t("Another hint") : t("Hint")],
        () => tell({ type: "hint" }),
        {
          key: "hint",
        },
      ),
    !passed &&
      view.all_open &&
      button(t("Skip"), () => send({ type: "next" }), { key: "skip", class: "cw-quiet" }),
  ]);
}

/** @param {string} step @param {Send} send */
export function predictFirst(step, send) {
  return h("div.cw-panel.cw-stack.cw-lesson-page", { key: "predict" }, [
    heading(t("Predict first")),
    h("p.cw-step-text", t("This step shows a result. Make your prediction before you see it.")),
    h(
      "div.cw-row",
      button(t("Go to the prediction"), () => send({ type: "go", step }), { class: "cw-primary" }),
    ),
  ]);
}

/** @param {Lesson} view @param {Child} buttons */
export function ending(view, buttons) {
  const fan = ["10S", "JH", "QC", "KD", "AS"].map((code, n) =>
    card(code, { style: { "--cw-place": n - 2 } }),
  );
  const learnt = view.learnt ?? [];
  return h("div.cw-ending", { key: "ending" }, [
    h("div.cw-felt.cw-stack.cw-ending-banner", [
      h("div.cw-fan", { "aria-hidden": true }, fan, sparks()),
      heading(t("Lesson complete!")),
      h("p", t("You finished every step of “{title}”.", { title: view.title })),
      h("div.cw-toolbar.cw-no-print", buttons),
    ]),
    learnt.length + view.recalled.length > 0 &&
      h("div.cw-panel.cw-stack", [
        learnt.length > 0 && [h("h3", t("The rules you know")), ruleList(learnt)],
        view.recalled.length > 0 && h("h3", t("Your predictions")),
        view.recalled.map((locked) => lockedPrediction(locked, true)),
      ]),
  ]);
}
