// The passphrase of a private server. Once it is right, the page that was asked for appears.

import { explain, request } from "../api.js";

document.getElementById("door")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (document.getElementById("passphrase"));
  try {
    await request("POST", "/admission", { passphrase: field.value });
    location.reload();
  } catch (error) {
    document.getElementById("door-problem")?.replaceChildren(explain(error));
    field.select();
  }
});
// Until now, a tap would have posted the form to nowhere.
document.querySelector("#door button")?.removeAttribute("disabled");
