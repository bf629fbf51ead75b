// From a pasted list or a file, through a preview that can be corrected, to the roster.

import { Refusal, request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { wire } from "../site/forms.js";
import { t } from "../texts.js";
import { leaveFor } from "./leaving.js";

/** @typedef {{line: number, name: string, add: boolean, note: string | null}} Line */

const section = /** @type {HTMLElement} */ (document.getElementById("roster"));
const source = /** @type {HTMLFormElement} */ (section.querySelector("form"));
const pasted = /** @type {HTMLTextAreaElement} */ (source.querySelector("textarea"));
const picker = /** @type {HTMLInputElement} */ (source.querySelector("input"));
const club = `clubs/${section.dataset.club}`;

picker.addEventListener("change", () => source.querySelector("button")?.click());

wire(source, async () => {
  // The byte order mark leaves no doubt of the encoding.
  const list = picker.files?.[0] ?? new Blob(["\ufeff", pasted.value]);
  // Choosing the same file again, once it is mended, must count as a change.
  await preview(list).finally(() => (picker.value = ""));
});

/**
 * @param {Blob} list
 * @param {boolean} [swap]
 */
async function preview(list, swap = false) {
  /** @type {{lines: Line[], order_unknown: boolean}} */
  const roster = await request("POST", `/${club}/roster/preview?swap=${swap}`, list);
  const rows = roster.lines.map(rowOf);
  const chosen = () => rows.filter(({ tick }) => tick.checked).map(({ name }) => name.value);
  const save = el("button", { class: "btn gold", "data-action": "enrol" });
  const count = () => fill(save, t("roster_save", { n: chosen().length }));
  const swapping = () => preview(list, !swap).catch(() => show(null));
  const form = el(
    "form",
    { class: "roster-preview", tabindex: -1, onchange: count },
    el("p", {}, t("roster_check")),
    roster.order_unknown && button("swap", swapping),
    el(
      "ol",
      {},
      rows.map(({ element }) => element),
    ),
    save,
    button("cancel", () => show(null)),
  );
  count();
  wire(form, async () => {
    if (!chosen().length) throw new Refusal("roster_none_ticked");
    await request("POST", `/${club}/roster`, { names: chosen() });
    await leaveFor(`${club}/cards`);
  });
  show(form);
}

/** @param {Line} line */
function rowOf(line) {
  const label = t("roster_tick", { name: line.name });
  const tick = el("input", { type: "checkbox", checked: line.add, "aria-label": label });
  const name = el("input", {
    value: line.name,
    maxlength: config.longestName,
    "aria-label": t("roster_line", { n: line.line }),
    oninput: () => (tick.checked = true),
  });
  const note = line.note && el("small", {}, t(`roster_${line.note}`));
  return { tick, name, element: el("li", {}, el("label", { class: "tick" }, tick), name, note) };
}

/**
 * @param {string} action
 * @param {() => unknown} onclick
 */
function button(action, onclick) {
  const attributes = { type: "button", class: "btn plain", "data-action": action, onclick };
  return el("button", attributes, t(`roster_${action}`));
}

/** @param {HTMLFormElement | null} form A preview, or none to go back to the list. */
function show(form) {
  section.querySelector(".roster-preview")?.remove();
  source.hidden = Boolean(form);
  (form ? section.appendChild(form) : pasted).focus();
}
