// The table for classic War.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { battlefield, figures } from "./duel.js";
import { button, tableFrame } from "./frame.js";
import { staged } from "./staging.js";

/** @type {import("../core/host.js").Mount<import("./duel.js").DuelView>} */
export function mount(root, host) {
  const frame = tableFrame(root, host);
  const flip = () => host.send({ type: "move", move: "flip" }, { repeat: true });

  /** @param {import("./duel.js").DuelView} view */
  function draw(view) {
    const { table } = view;
    const props = {
      key: "flip",
      class: "cw-primary cw-big cw-duel-flip",
      idle: table.over,
      "data-autofocus": true,
    };
    frame.draw(
      table,
      h("div.cw-felt.cw-duel-felt", [
        battlefield(view, (seat) => `pile-${seat}`),
        frame.status(table),
        !table.locked &&
          h("div.cw-toolbar.cw-duel-controls", frame.playback(table, button(t("Flip"), flip, props))),
      ]),
      figures(view, frame.odds(table)),
    );
  }

  return { update: staged(root, draw) };
}
