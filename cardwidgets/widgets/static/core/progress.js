// How far the learner has got in each lesson. It is kept with the lesson's save, and so follows them with it.

import { ARRIVED, copyAt, saveKeys } from "./saves.js";
import { parsed } from "./storage.js";

export { ARRIVED };

/** @typedef {{done: number, steps: number, finished: boolean, at: number}} Progress `at` is when it last changed. */

/** @param {{steps?: {done: boolean}[], finished?: boolean}} view A lesson's, or it gives nothing. */
export function summaryOf({ steps, finished }) {
  const page = document.body.dataset.lesson;
  if (!page || !Array.isArray(steps)) return undefined;
  const done = steps.filter((step) => step.done).length;
  return JSON.stringify({
    page,
    done,
    steps: steps.length,
    finished: finished ?? done === steps.length,
    at: Date.now(),
  });
}

/** By page id, for the pages in or under this one's folder. Of a lesson's links, the furthest counts. */
export function progress() {
  const folder = location.pathname.replace(/[^/]*$/, "");
  /** @type {Record<string, Progress>} */
  const found = {};
  for (const key of saveKeys().filter((each) => each.startsWith(`["${folder}`))) {
    const { page, ...own } = parsed(copyAt(key)?.summary ?? null) ?? {};
    if (page && !(found[page]?.done >= own.done)) found[page] = own;
  }
  return found;
}
