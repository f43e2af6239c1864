// The gradebook, as a file for a school's system.

import { download } from "../core/files.js";
import { t } from "../core/i18n.js";
import { button } from "./parts.js";
import { base } from "./server.js";

/** @param {import("./types.js").Board} board @param {string} classId */
export function marksButton({ view, say }, classId) {
  async function save() {
    const label = view.classes.find(({ id }) => id === classId)?.label ?? "";
    const response = await fetch(`${base}class/export?class=${classId}&as=csv`).catch(() => undefined);
    if (response?.ok) download(`marks ${label.replace(/[\\/:*?"<>|]/g, ".")}.csv`, await response.blob());
    else say(t("The class could not be exported."), true);
  }
  return button(t("Download marks"), save);
}
