// The form for a group with real cards. It is kept as it is typed, and sent until the server acknowledges it.

import { h, render, status } from "../core/dom.js";
import { t, tn } from "../core/i18n.js";
import { write } from "../core/storage.js";
import { showPause } from "./curtain.js";
import { identity, randomId, stored, sync } from "./member.js";
import { base, classPage, inLanguage, repeat, request, speak } from "./server.js";
import { sheet } from "./sheet.js";

/** @typedef {{id: string, title: string, how: string, outcomes: {name: string, label: string}[]}} Question */
/**
 * @typedef {object} Draft
 * @property {string} form Sent again with the same id, a tally replaces itself.
 * @property {string} group
 * @property {string} question
 * @property {Record<string, string>} typed By question and outcome.
 * @property {object} [pending] What is still to be acknowledged.
 * @property {string} [class]
 */

const KEY = `tally:${base}`;
const { root, about } = classPage();
const cameFromLesson = document.referrer.startsWith(location.origin) && /\.ipynb/.test(document.referrer);

/** @returns {Draft} */
const blank = () => ({ form: randomId(), group: "", question: "tie", typed: {}, pending: undefined });
/** @type {Draft} */
let draft = { ...blank(), ...stored(KEY) };
/** @type {Question[]} */
let questions = [];
let [said, tone, isOut] = ["", "", false];
/** The teacher's last Send from before this page opened, which the learner has chosen to leave. */
let earlierSend = /** @type {string | undefined} */ (undefined);

/** The index takes a learner on to wherever they were sent. @param {import("./learner.js").Orders} orders */
function obey({ paused, sent }) {
  showPause(paused);
  earlierSend ??= sent?.id ?? "";
  if (sent && sent.id !== earlierSend && about.lessons && !draft.pending) {
    location.assign(inLanguage(about.lessons));
  }
}

/** @param {Partial<Draft>} changes */
function edit(changes, sentence = "", kind = "") {
  [draft, said, tone] = [{ ...draft, ...changes }, sentence, kind];
  write("localStorage", KEY, JSON.stringify(draft));
  draw();
}

const deliver = repeat(async () => {
  if (!questions.length) await loadQuestions();
  const { pending } = draft;
  const { data } = await sync();
  if (data && isOut !== ["new-class", "removed"].includes(data.status)) {
    isOut = !isOut;
    draw();
  }
  // An earlier class's tally must not be sent to this one.
  if (data && draft.class !== data.class) edit({ ...(draft.class && blank()), class: data.class });
  if (data) obey(JSON.parse(data.orders.text));
  if (!pending || !draft.pending) return;
  const reply = await request("tally", { body: { ...identity(), ...pending } });
  if (draft.pending !== pending) return;
  if (reply.data) edit({ pending: undefined }, t("Your tally is on the board."), "cw-good");
  else if (reply.status === 400) edit({ pending: undefined }, reply.error, "cw-bad");
  else edit({}, t("Not sent yet. Keep this page open, and it will keep trying."), "cw-warn");
}, 3000);

async function loadQuestions() {
  questions = (await request("questions")).data?.questions ?? questions;
  draw();
}

/** @param {Question} question */
function counts({ id, outcomes }) {
  return Object.fromEntries(outcomes.map(({ name }) => [name, Number(draft.typed[`${id} ${name}`] ?? 0)]));
}

/** @param {Question} question @param {Question["outcomes"][0]} outcome */
function counter({ id }, { name, label }) {
  const key = `${id} ${name}`;
  const type = (/** @type {string} */ text) => edit({ typed: { ...draft.typed, [key]: text } });
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => type(target.value);
  const onclick = () => type(`${Number(draft.typed[key] ?? 0) + 1}`);
  const value = draft.typed[key] ?? "";
  return h("div.cw-class-counter", { key }, [
    h(
      "label",
      label,
      h("input", { type: "number", inputmode: "numeric", min: 0, placeholder: 0, value, oninput }),
    ),
    h(
      "button.cw-button",
      { type: "button", onclick, "aria-label": t("+1 for {outcome}", { outcome: label }) },
      "+1",
    ),
  ]);
}

function draw() {
  const question = questions.find(({ id }) => id === draft.question) ?? questions[0];
  if (!question) return;
  const total = Object.values(counts(question)).reduce((sum, count) => sum + count);
  /** @param {"group" | "question"} name */
  const bound = (name) => ({
    value: draft[name],
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => edit({ [name]: target.value }),
  });
  const send = () => {
    const pending = { form: draft.form, group: draft.group, question: question.id, counts: counts(question) };
    edit({ pending }, t("Sending…"));
    deliver();
  };
  const another = () => edit({ ...blank(), question: draft.question });
  render(
    root,
    sheet(t("Send your group’s tally"), send, [
      isOut && h("a.cw-button.cw-primary", { href: `${base}join` }, t("Join the class")),
      h("div.cw-class-pair", [
        h("label.cw-field", [
          t("Group name or number"),
          h("input", { ...bound("group"), required: true, maxlength: 30, autocomplete: "off" }),
        ]),
        h("label.cw-field", [
          t("What you counted"),
          h(
            "select",
            bound("question"),
            questions.map(({ id, title }) => h("option", { value: id }, title)),
          ),
        ]),
      ]),
      h("p.cw-muted", question.how),
      h(
        "div.cw-class-pair",
        question.outcomes.map((outcome) => counter(question, outcome)),
      ),
      h("div.cw-row", [
        h("button.cw-button.cw-primary.cw-big.cw-grow", tn("Send {n} trial", "Send {n} trials", total)),
        h(
          "button.cw-button",
          { type: "button", onclick: another, disabled: Boolean(draft.pending) },
          t("Another group"),
        ),
      ]),
      h("div", { class: tone && `cw-note ${tone}` }, status(said)),
      h("p.cw-muted", t("To correct your tally, change it and send it again. It counts once.")),
      cameFromLesson && h("a.cw-button", { href: document.referrer }, t("Back to the lesson")),
    ]),
  );
}

speak(loadQuestions);
