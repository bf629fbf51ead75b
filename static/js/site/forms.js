// A form whose work is done through the API.

import { explain } from "../api.js";
import { el, fill } from "../dom.js";

/** @typedef {(fields: Record<string, unknown>, form: HTMLFormElement) => Promise<unknown>} Task */

/**
 * Runs the task when the form is sent, one at a time, and says in the form what went wrong.
 * @param {HTMLFormElement} form
 * @param {Task} task
 */
export function wire(form, task) {
  const problem = form.appendChild(el("p", { class: "problem", role: "alert" }));
  // On a slow network, a tap before this script has come would post the form to nowhere.
  form.querySelector("[data-action][disabled]")?.removeAttribute("disabled");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    fill(problem);
    const fields = [...form.querySelectorAll("input")].map(({ name, value }) => [name, value]);
    await task(Object.fromEntries(fields), form).catch((error) => fill(problem, explain(error)));
    form.removeAttribute("aria-busy");
  });
}
