// Sends the learner's saves to the class's server and fetches newer ones, so that their work follows them.

import { copyAt, includes, receive, saveKeys } from "../core/saves.js";
import { identity } from "./member.js";
import { request } from "./server.js";

/** @typedef {import("../core/saves.js").Version} Version */

const LARGEST_BYTES = 190_000;
const MOST_TRIPS = 4;

/** What the server had when it last said. @type {Record<string, Version>} */
let versions = {};
let stamp = "";
/** The version of each save that the server would not take. @type {Map<string, string>} */
const refused = new Map();

function wanted() {
  return Object.keys(versions).filter((key) => !includes(copyAt(key)?.version ?? {}, versions[key]));
}

/** A save that is ahead of the server's, and small enough for it. */
function unsent() {
  for (const key of saveKeys()) {
    const copy = copyAt(key);
    const theirs = versions[key] ?? {};
    if (!copy || includes(theirs, copy.version) || !includes(copy.version, theirs)) continue;
    const { text, version, others, summary } = copy;
    const save = { key, text, version, others, summary };
    if (refused.get(key) === JSON.stringify(save.version)) continue;
    if (new Blob([JSON.stringify(save)]).size < LARGEST_BYTES) return save;
  }
  return undefined;
}

export function hasUnsentWork() {
  return unsent() !== undefined;
}

/** @param {string} latest The stamp that the server has just given for this learner's saves. */
export async function exchangeWork(latest) {
  /** @type {Set<string>} */
  const sent = new Set();
  for (let trip = 0; trip < MOST_TRIPS; trip++) {
    const [want, save] = stamp === latest ? [wanted(), unsent()] : [[], undefined];
    // A game in play changes faster than it can be sent, and waits for the next time.
    if (stamp === latest && !want.length && (!save || sent.has(save.key))) return;
    const { data, status } = await request("work", { body: { ...identity(), want, save } });
    if (save && (status === 400 || status === 413)) refused.set(save.key, JSON.stringify(save.version));
    if (!data) return;
    if (save) sent.add(save.key);
    [versions, stamp, latest] = [data.versions, data.stamp, data.stamp];
    for (const [key, copy] of Object.entries(data.saves)) receive(key, copy);
  }
}
