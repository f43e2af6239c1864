// The class board: the frame, the teacher's controls, and the choice of panel.

import { h, render, status } from "../core/dom.js";
import { formatNumber, t, tn } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { addResults } from "./add-results.js";
import { chooseDeal, manageClass } from "./dialogs.js";
import { entries, joining } from "./people.js";
import { button, menu, typed } from "./parts.js";
import { predictions } from "./predictions.js";
import { progress } from "./progress.js";
import { classPage, repeat, request, speak } from "./server.js";
import { trials } from "./trials.js";

/** @typedef {import("./types.js").Board} Board */

const REFRESH_MS = 1000;
const SAID_MS = 8000;
const { root, about } = classPage();

/** Names are never remembered, so a reload always hides them. @type {Record<string, string>} */
const chosen = { tab: location.hash.slice(1) };
/** @type {import("./types.js").View | undefined} */
let view;
let said = { sentence: "", isProblem: false, at: 0 };
let trouble = "";

const refresh = repeat(async () => {
  const { lesson = "", pool = "", outcome = "", names = "", typed = "" } = chosen;
  const reply = await request("state", { query: { lesson, pool, outcome, names, typed } });
  trouble = reply.status === 0 ? t("The server is not answering. Trying again…") : (reply.error ?? "");
  view = reply.data ?? view;
  draw();
}, REFRESH_MS);

/** @type {Board["say"]} */
function say(sentence, isProblem = false) {
  said = { sentence, isProblem, at: Date.now() };
  draw();
}

/** @type {Board["choose"]} */
function choose(choices) {
  Object.assign(chosen, choices);
  history.replaceState(null, "", `#${chosen.tab}`);
  if (choices.tab) draw();
  return refresh();
}

/** @type {Board["command"]} */
async function command(order, done = "") {
  const reply = await request("command", { body: order });
  await refresh();
  say(reply.error ?? done, !reply.data);
  return reply;
}

/** @returns {Record<string, [string, (board: Board) => import("../core/dom.js").Child]>} */
function panels() {
  return {
    join: [about.lessons ? t("Join") : t("Start"), joining],
    progress: [t("Progress"), progress],
    predictions: [t("Predictions"), predictions],
    trials: [t("Trials"), trials],
    entries: [t("Entries"), entries],
  };
}

/** @param {Board} board */
function rail(board) {
  const { paused, seed, joined, here } = board.view;
  const pause = () => command({ type: "pause", on: !paused }, paused ? t("The class is going again.") : "");
  const opens = { "aria-haspopup": "dialog" };
  return h("div.cw-felt.cw-board-rail", [
    h("h1", t("Class board")),
    about.lessons &&
      chosen.tab !== "join" &&
      h(
        "div.cw-board-invite",
        h("img", { src: about.qr, alt: t("QR code to join") }),
        h("p", typed(about.join)),
      ),
    h("p.cw-board-count", [
      h("strong", formatNumber(joined)),
      h("span", [
        tn("learner", "learners", joined),
        about.lessons && h("small", t("{n} online", { n: formatNumber(here) })),
      ]),
    ]),
    h("div.cw-board-controls", [
      about.lessons && [
        button([icon(paused ? "play" : "pause"), paused ? t("Resume") : t("Pause everyone")], pause, {
          class: "cw-primary",
        }),
        button(
          [icon("cards"), seed ? t("Same deal: {seed}", { seed }) : t("Same deal")],
          () => chooseDeal(board),
          opens,
        ),
      ],
      button([icon("open"), t("Add results")], () => addResults(board), opens),
      button([icon("download"), t("Export or start again")], () => manageClass(board), opens),
    ]),
  ]);
}

/** @param {Board} board */
function toolbar({ view: { lesson, lessons } }) {
  const options = lessons.map(({ id, title, learners }) => [id, learners ? `${title} (${learners})` : title]);
  const tabs = Object.entries(panels()).map(([tab, [label]]) =>
    button(label, () => choose({ tab }), { class: "cw-quiet", "aria-pressed": tab === chosen.tab }),
  );
  const onchange = () => choose({ names: chosen.names ? "" : "1" });
  return h("div.cw-board-toolbar", [
    h("div.cw-board-tabs", { role: "group", "aria-label": t("What the board shows") }, tabs),
    menu(t("Lesson"), lesson.id, options, (id) => choose({ lesson: id, pool: "", outcome: "" })),
    h("label.cw-check", h("input", { type: "checkbox", checked: chosen.names, onchange }), t("Names")),
  ]);
}

function draw() {
  if (!view) return render(root, h("h1", t("Class board")), status(trouble));
  if (!Object.hasOwn(panels(), chosen.tab)) chosen.tab = view.entries.length ? "progress" : "join";
  const board = { root, view, about, chosen, choose, command, say };
  const recent = Date.now() - said.at < SAID_MS ? said : undefined;
  const sentence = trouble || recent?.sentence || (view.paused ? t("Everyone is paused.") : "");
  const tone = trouble || recent?.isProblem ? "cw-bad" : view.paused ? "cw-warn" : "cw-good";
  render(
    root,
    h("div.cw-board", { "data-tab": chosen.tab }, [
      h("div.cw-board-said", { class: sentence && `cw-chip ${tone}` }, status(sentence)),
      rail(board),
      h("div.cw-board-main", [
        toolbar(board),
        h("div.cw-panel.cw-board-panel", { key: chosen.tab }, panels()[chosen.tab][1](board)),
      ]),
    ]),
  );
}

speak(draw);
