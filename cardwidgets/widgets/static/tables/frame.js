// What every table has round its cards: the toolbar, the status line, the cover and the playback controls.

import { confirmDialog } from "../core/dialog.js";
import { h, render } from "../core/dom.js";
import { download, openFile } from "../core/files.js";
import { t, tn } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { oddsPanel } from "./odds.js";
import { withCards } from "./words.js";

/**
 * @typedef {object} Table The `table` part of every table's view.
 * @property {"war" | "arneson" | "split"} game
 * @property {number} id Changes with each new game.
 * @property {string} seed
 * @property {number} moves
 * @property {boolean} over
 * @property {number[]} winners
 * @property {number | null} to_move
 * @property {number | null} viewer The seat whose hidden cards are in the view.
 * @property {boolean} my_turn
 * @property {number | null} cover The seat that must take the screen.
 * @property {boolean} locked
 * @property {boolean} watching The game can play itself.
 * @property {boolean} auto It is doing so.
 * @property {number} speed
 * @property {boolean} practice
 * @property {boolean} can_undo
 * @property {number} house_rules How many rules are not the usual ones.
 * @property {string[]} status
 * @property {{name: string, player: string}[]} seats
 * @property {string[]} controls
 * @property {boolean} show_odds
 * @property {import("./odds.js").LiveOdds | null} odds
 */
/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/dom.js").Props} Props */

const LARGEST_FILE = 1_000_000;

/**
 * A button that keeps its focus while it has nothing to do.
 * @param {Child} label @param {() => unknown} press @param {Props & {idle?: boolean}} [props]
 */
export function button(label, press, { idle = false, ...props } = {}) {
  return h(
    "button.cw-button",
    { type: "button", "aria-disabled": idle || null, onclick: !idle && press, ...props },
    label,
  );
}

/** @param {HTMLElement} root @param {import("../core/host.js").Host} host */
export function tableFrame(root, host) {
  /**
   * Ask Python for what a dialog shows while its module loads, then call the module's `open`.
   * @param {Table} table @param {string} type @param {string} path
   */
  async function openDialog(table, type, path) {
    const [{ ok, result }, module] = await Promise.all([host.send({ type }), host.load(path)]);
    if (ok && !root.querySelector("dialog")) module.open(root, host, table, result);
  }

  /** @param {Table} table */
  async function newGame(table) {
    const question = { title: t("Start a new game?"), text: t("This game will be lost."), action: t("Deal") };
    const atStake = table.moves > 0 && !table.over && !table.watching;
    if (!atStake || (await confirmDialog(root, question))) host.send({ type: "new" });
  }

  async function save() {
    const { ok, result } = await host.send({ type: "download" });
    if (ok) download(result.name, result.text, "application/json");
  }

  async function open() {
    const file = await openFile(host, { accept: ".json,application/json", limit: LARGEST_FILE });
    if (file) host.send({ type: "open", ...file });
  }

  /** @param {Table} table */
  function setupButton(table) {
    const count = table.house_rules;
    const label = [
      icon("settings"),
      table.game === "war" ? t("House rules") : t("Players and rules"),
      count > 0 && h("span.cw-chip.cw-warn", { "aria-hidden": true }, count),
    ];
    const title = count > 0 && tn("{n} house rule is in use", "{n} house rules are in use", count);
    return button(label, () => openDialog(table, "menu", "tables/setup.js"), { title });
  }

  /** @param {Table} table */
  function toolbar(table) {
    const has = (/** @type {string} */ control) => table.controls.includes(control);
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} press */
    const small = (name, label, press) =>
      button([icon(name), label], press, { key: name, class: "cw-quiet" });
    const deal = [icon("shuffle"), table.game === "war" ? t("Deal") : t("New game")];
    const stack = () => openDialog(table, "stack-ideas", "tables/stack.js");
    const setting = [
      has("new") && button(deal, () => newGame(table)),
      has("setup") && setupButton(table),
      has("stack") && small("cards", t("Stack the deck"), stack),
    ];
    const extras = [
      has("odds") &&
        button(t("Odds"), () => host.send({ type: "odds", on: !table.show_odds }), {
          key: "odds",
          class: "cw-quiet",
          "aria-pressed": table.show_odds,
        }),
      has("share") && small("link", t("Share"), () => openDialog(table, "share", "tables/share.js")),
      has("files") && [small("download", t("Save"), save), small("open", t("Open"), open)],
    ];
    const any = [...setting, ...extras].some(Boolean);
    return any && h("div.cw-game-bar.cw-no-print", { key: "bar" }, setting, h("span.cw-game-gap"), extras);
  }

  /** @param {Table} table */
  function autoplay(table) {
    const names = [t("Slow"), t("Steady"), t("Quick"), t("Fast"), t("Fastest")];
    /** @param {Event} event */
    const onchange = ({ target }) =>
      host.send({ type: "auto", speed: Number(/** @type {HTMLSelectElement} */ (target).value) });
    return h("span.cw-game-auto", [
      button(
        table.auto ? [icon("pause"), t("Pause")] : [icon("play"), t("Autoplay")],
        () => host.send({ type: "auto", on: !table.auto }),
        { idle: table.over },
      ),
      h(
        "select",
        { "aria-label": t("Speed"), value: table.speed, onchange },
        names.map((name, place) => h("option", { value: place + 1 }, name)),
      ),
    ]);
  }

  return {
    /** @param {Table} table @param {...Child} children */
    draw(table, ...children) {
      const props = {
        class: { "cw-game-nested": host.nested },
        "data-game": table.game,
        "data-moves": table.moves,
        "data-over": `${table.over}`,
      };
      render(root, h("div.cw-game", props, toolbar(table), children));
    },

    /** No listener could keep up with quick autoplay, so then it keeps quiet. @param {Table} table */
    status(table) {
      const props = {
        key: "status",
        role: "status",
        "aria-live": table.auto && table.speed > 1 ? "off" : "polite",
      };
      return h("p.cw-status.cw-game-status", props, withCards(table.status.join(" ")));
    },

    /** @param {Table} table */
    cover({ cover: seat }) {
      if (!seat) return null;
      const show = { class: "cw-primary cw-big", "data-autofocus": true };
      return h("div.cw-game-cover", { key: `cover-${seat}` }, [
        h("p.cw-title", t("Pass the screen to seat {seat}", { seat })),
        h("p.cw-muted", t("Everyone else, look away.")),
        button(t("Show my cards"), () => host.send({ type: "uncover" }), show),
      ]);
    },

    /** @param {Table} table @param {Child} [forward] Takes the place of Step. */
    playback(table, forward) {
      const has = (/** @type {string} */ control) => table.controls.includes(control);
      const again = (/** @type {string} */ type) => () => host.send({ type }, { repeat: true });
      const label = table.watching ? t("Step back") : t("Take back");
      const undo = button([icon("undo"), label], again("undo"), { key: "undo", idle: !table.can_undo });
      if (!table.watching) return [has("undo") && (table.practice || table.can_undo) && undo];
      if (table.locked) return [];
      return [
        has("undo") && undo,
        forward ?? button(t("Step"), again("step"), { key: "step", class: "cw-primary", idle: table.over }),
        has("auto") && autoplay(table),
        has("next-war") &&
          table.game === "war" &&
          button(t("Next war"), () => host.send({ type: "next-war" }), { key: "war", idle: table.over }),
        has("finish") &&
          button([icon("skip"), t("Finish")], () => host.send({ type: "finish" }), {
            key: "end",
            idle: table.over,
          }),
      ];
    },

    /** @param {Table} table */
    odds(table) {
      return table.odds && oddsPanel(table.odds);
    },
  };
}
