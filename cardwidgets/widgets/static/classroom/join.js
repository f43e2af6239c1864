// The page behind the join link.

import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { askToJoin } from "./member.js";
import { base, classPage, inLanguage, speak } from "./server.js";
import { sheet } from "./sheet.js";

const { root, about } = classPage();

/** Each widget's saved state in this browser, as a way to remove it. */
function savedWork() {
  try {
    return [localStorage, sessionStorage].flatMap((area) =>
      Object.keys(area)
        .filter((key) => key.startsWith("cardwidgets:["))
        .map((key) => () => area.removeItem(key)),
    );
  } catch {
    return [];
  }
}

/** @param {SubmitEvent} event */
function join(event) {
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  if (form.has("clear")) for (const remove of savedWork()) remove();
  askToJoin(`${form.get("nickname")}`.trim());
  location.assign(inLanguage(about.lessons ?? `${base}tally`));
}

speak(() =>
  render(
    root,
    sheet(t("Join the class"), join, [
      h("label.cw-field", [
        t("Nickname (if you like)"),
        h("input", { name: "nickname", maxlength: 30, autocomplete: "off", spellcheck: false }),
      ]),
      h("p.cw-muted", t("Do not use your full name. Your teacher will see your answers and results.")),
      savedWork().length > 0 &&
        h("label.cw-check", [
          h("input", { type: "checkbox", name: "clear" }),
          t("Someone else used this computer: clear their work"),
        ]),
      h("button.cw-button.cw-primary.cw-big", t("Join")),
    ]),
  ),
);
