// What covers a learner's page while the teacher has paused the class.

import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";

let paused = false;
const curtain = Object.assign(document.createElement("dialog"), { className: "cw-class-curtain" });
curtain.setAttribute("aria-labelledby", "cw-class-paused");
// Escape closes any dialog, so it is opened again.
curtain.addEventListener("close", () => showPause(paused));

/** @param {boolean | undefined} on */
export function showPause(on) {
  paused = Boolean(on);
  if (!paused) return curtain.close();
  render(
    curtain,
    h("div.cw-felt", [
      icon("pause"),
      h("h2", { id: "cw-class-paused" }, t("Your teacher has paused the class")),
      h("p", t("Look up and listen. Your work is safe.")),
    ]),
  );
  if (curtain.open) return;
  document.body.append(curtain);
  curtain.showModal();
}
