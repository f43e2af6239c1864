// This browser's place in the class. Reports wait in storage until the server has acknowledged them.

import { read, write } from "../core/storage.js";
import { base, request } from "./server.js";

/**
 * @typedef {object} Member
 * @property {string} token A secret that names this browser to the server.
 * @property {string} [class]
 * @property {string} [nickname]
 * @property {Record<string, {sent: number}>} outbox The latest report of each lesson.
 * @property {Record<string, string | null>} notes Which orders have been followed, and where each page was.
 * @property {number} clock Orders the reports, whatever the computer's clock does.
 */

// On JupyterHub, two users may take turns at one browser.
const KEY = `class:${base}:${location.pathname.match(/\/user\/[^/]+/)?.[0] ?? ""}`;
const JOINING = `joining:${base}`;

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Member} */
function newcomer() {
  return { token: randomId(), outbox: {}, notes: {}, clock: 0 };
}

/** @param {string} key */
export function stored(key) {
  try {
    return JSON.parse(read("localStorage", key) ?? "null");
  } catch {
    return null;
  }
}

let latest = newcomer();
let storing = true;

/** Storage comes first, since another tab may have changed it. */
export function member() {
  if (storing) latest = { ...latest, ...stored(KEY) };
  return latest;
}

/** @param {(member: Member) => unknown} edit */
export function change(edit) {
  edit(member());
  storing = write("localStorage", KEY, JSON.stringify(latest));
}

/** The join page leaves a note, which the next page acts on. @param {string} nickname */
export function askToJoin(nickname) {
  write("localStorage", JOINING, JSON.stringify({ nickname }));
}

/** @param {{lesson: string, page: string}} report */
export function post(report) {
  change((own) => {
    own.clock = Math.max(own.clock + 1, Date.now());
    own.outbox[report.lesson] = { ...report, sent: own.clock };
  });
}

/** What every request says of its sender. */
export function identity() {
  change(() => {});
  const { token, class: joined, nickname } = member();
  return { token, class: joined, nickname, page: document.body.dataset.lesson };
}

/** @returns {Promise<import("./server.js").Reply>} */
export async function sync() {
  const joining = stored(JOINING);
  if (joining?.nickname) change((own) => (own.nickname = joining.nickname));
  const sent = Object.entries(member().outbox).slice(0, 3);
  const reply = await request("sync", { body: { ...identity(), reports: sent.map(([, each]) => each) } });
  const status = reply.data?.status;
  if (joining && status) write("localStorage", JOINING, null);
  if (joining && (status === "new-class" || status === "removed")) {
    change((own) => Object.assign(own, newcomer(), { class: reply.data.class, nickname: joining.nickname }));
    return sync();
  }
  // A report that was refused would be refused again, and hold up the orders with it.
  if (status || reply.status === 400 || reply.status === 413) {
    change((own) => {
      if (status === "in") own.class = reply.data.class;
      for (const [lesson, { sent: at }] of sent)
        if (own.outbox[lesson]?.sent === at) delete own.outbox[lesson];
    });
  }
  return reply;
}
