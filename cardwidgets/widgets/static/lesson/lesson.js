// A lesson: one step at a time, with the question beside the table.

import { h, render } from "../core/dom.js";
import { move } from "../core/motion.js";
import { choice, number, prediction } from "./answers.js";
import { figure } from "./figures.js";
import { lessonMenus } from "./menus.js";
import { ending, moves, predictFirst, prompt, verdict } from "./pages.js";
import { boxes, cards, stack } from "./picking.js";

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {import("./types.js").Task} Task */
/** @typedef {import("../core/host.js").Action} Action */

/** @type {Record<string, import("./types.js").Form | undefined>} */
const FORMS = { choice, number, prediction, cards, boxes, stack };

/** Changes whenever the learner faces something new. @param {Lesson} view */
function pageOf({ current, task, predict_first }) {
  return JSON.stringify([current, predict_first, task?.practice?.number, task?.form?.kind]);
}

/** @type {import("../core/host.js").Mount<Lesson>} */
export function mount(root, host) {
  /** @type {Lesson} */
  let view;
  /** @type {Record<string, any>} */
  let draft = {};
  let justDone = false;
  const tell = (/** @type {Action} */ action) => host.send({ type: "step", action });
  const stage = Object.assign(document.createElement("div"), { className: "cw-step-stage" });
  const slot = host.slot(stage, (action) => ({ type: "step", action: { type: "stage", action } }));
  const menus = lessonMenus(root, host, () => view);
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement?} */ (root.querySelector(selector));

  /** @param {() => void} change */
  function edit(change) {
    change();
    return view.task?.form?.kind === "stack" ? move(root, draw) : draw();
  }

  /** @param {Task} task */
  function step(task) {
    const desk = { draft, done: task.done, send: tell, edit };
    const { table, reply } = (task.form && FORMS[task.form.kind]?.(task.form, desk)) ?? {};
    const page = pageOf(view);
    const lines = task.figures.length + (table ? 1 : 0);
    const turn = view.steps.findIndex(({ id }) => id === view.current) + (task.practice?.number ?? 0);
    const felt = { key: page, "data-lines": Math.min(lines, 4), "data-form": task.form?.kind };
    return h("div.cw-step", { key: "step", class: { "cw-plain": !lines && !task.stage } }, [
      prompt(view, task),
      h("div.cw-step-table.cw-stack", [
        lines > 0 && h("div.cw-felt.cw-figures", felt, task.figures.map(figure), table),
        task.stage && stage,
      ]),
      h("div.cw-step-reply.cw-stack", [
        reply && h("div.cw-stack", { key: page }, reply),
        verdict(task, turn, justDone),
        moves(view, task, host.send, tell),
      ]),
    ]);
  }

  function draw() {
    const { task, predict_first: unmade } = view;
    const page = task ? step(task) : unmade ? predictFirst(unmade, host.send) : ending(view, menus.keeping());
    const props = { "data-step": view.current ?? "", "data-done": `${task?.done ?? false}` };
    render(root, h("div.cw-lesson", props, menus.bar(), page));
  }

  /** Lead the eye, and the keyboard, to what the lesson has just said. @param {Task} was @param {Task} now */
  function attend(was, now) {
    const ended = (now.done && !was.done) || (now.form?.stuck && !was.form?.stuck);
    const said = now.mistakes !== was.mistakes || now.feedback !== was.feedback;
    const hinted = now.hints.length > was.hints.length;
    // An experiment stays in use after its goal is met, so it keeps the focus.
    if (ended && now.form) find(".cw-verdict")?.focus({ preventScroll: true });
    if (hinted && !now.more_hints) find(".cw-verdict.cw-warn")?.focus({ preventScroll: true });
    if (ended || (said && now.feedback) || hinted) {
      find(".cw-step-moves")?.scrollIntoView({ block: "nearest" });
    }
  }

  return {
    async update(next) {
      /** @type {Lesson | undefined} */
      const before = view;
      const [was, now] = [before?.task, next.task];
      const samePage = before !== undefined && pageOf(before) === pageOf(next);
      const restarted = was?.form?.kind === "table" && was.stage?.key !== now?.stage?.key;
      if (samePage && !restarted) {
        // The cards finish moving before the verdict gives their result away.
        await slot.show(now?.stage);
        view = next;
        justDone ||= Boolean(now?.done && !was?.done);
        if (was?.done && !now?.done) draft = {};
        draw();
        if (was && now) attend(was, now);
        return;
      }
      [view, draft, justDone] = [next, {}, false];
      draw();
      if (before) {
        find(".cw-step-title")?.focus({ preventScroll: true });
        find(".cw-lesson-bar")?.scrollIntoView({ block: "nearest" });
      }
      await slot.show(now?.stage);
    },
  };
}
