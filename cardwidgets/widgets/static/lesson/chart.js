// A chart that a lesson supplies, on a panel and under its title.

import { chart } from "../charts/chart.js";
import { h, render } from "../core/dom.js";

/** @type {import("../core/host.js").Mount<import("../charts/data.js").Data>} */
export function mount(root) {
  const element = document.createElement("div");
  const figure = chart(element);
  return {
    update(data) {
      render(root, h("div.cw-panel.cw-stack", h("p.cw-eyebrow", data.title), element));
      figure.show(data);
    },
    destroy: figure.destroy,
  };
}
