// The form for an answer that is typed.

import { el } from "../dom.js";
import { t } from "../texts.js";

/** @import { Field } from "./types.js" */

/** @type {WeakMap<Field[], string[]>} What was typed for a prompt, should its form be closed. */
const drafts = new WeakMap();

/**
 * @param {Field[]} fields
 * @param {(lines: string[]) => void} send
 */
export function writeForm(fields, send) {
  const inputs = fields.map((field) =>
    el("input", { type: "text", maxlength: field.max, required: true, autocomplete: "off" }),
  );
  inputs.forEach((input, index) => (input.value = drafts.get(fields)?.[index] ?? ""));
  const problem = el("p", { class: "problem", role: "alert" });
  const oninput = () => {
    problem.textContent = "";
    drafts.set(
      fields,
      inputs.map((input) => input.value),
    );
  };
  let focused = inputs[0];
  for (const input of inputs) input.addEventListener("focus", () => (focused = input));
  const samples = [...new Set(fields.flatMap((field) => field.samples))].map((key) => {
    const onclick = () => {
      const input = inputs.find((each) => !each.value.trim()) ?? focused;
      if (input) input.value = t(key);
      oninput();
    };
    return el("button", { type: "button", class: "sample", onclick }, t(key));
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const lines = inputs.map((input) => input.value.trim());
    if (lines.includes("")) problem.textContent = t("bad_text");
    else if (new Set(lines.map((line) => line.toLowerCase())).size < lines.length) {
      problem.textContent = t("repeated_text");
    } else send(lines);
  };
  return el(
    "form",
    { class: "write", onsubmit, oninput },
    fields.map((field, index) => el("label", {}, t(field.label), inputs[index])),
    samples.length > 0 && el("div", { class: "samples" }, samples),
    problem,
    el("button", { class: "btn gold" }, t("send")),
  );
}
