// Signing in with a card: by its QR code, whose key is in the address, or by typing its words.

import { Refusal, request } from "../api.js";
import { config } from "../config.js";
import { set } from "../dom.js";
import { wire } from "../site/forms.js";
import { announce } from "../site/who.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("card"));
const words = /** @type {HTMLElement} */ (form.querySelector(".card-words"));
const boxes = [...form.querySelectorAll("input")];
const vocabulary = new Set(form.dataset.vocabulary?.split(" "));
let scanned = "";

wire(form, async () => {
  const card = scanned ? { key: scanned } : { words: typed() };
  const { id, club } = await request("POST", "/sign-in/card", card).catch((error) => {
    // After a lost connection, one tap tries the same scan again.
    if (error instanceof Refusal && error.status) useScan("");
    throw error;
  });
  announce(id);
  location.replace(`${config.base}/${form.dataset.onward || `clubs/${club}`}`);
});

boxes.forEach((box, index) => {
  box.addEventListener("input", () => spread(index));
  box.addEventListener("blur", () => mark(box, true));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !box.value) boxes[index - 1]?.focus();
    if (event.key === "Enter" && boxes[index + 1]?.value === "") {
      event.preventDefault();
      boxes[index + 1]?.focus();
    }
  });
});

takeScan();
addEventListener("hashchange", takeScan);

function takeScan() {
  if (!location.hash) return;
  useScan(location.hash.slice(1));
  // The next child on this tablet must not find the key by going back.
  history.replaceState(null, "", location.pathname + location.search);
  if (!document.getElementById("displaced")) form.querySelector("button")?.click();
}

/** @param {string} key */
function useScan(key) {
  scanned = key;
  words.hidden = Boolean(key);
}

/** A space moves on to the next box, so the card can be typed or pasted as one line. @param {number} index */
function spread(index) {
  const parts = boxes[index]?.value.trimStart().split(/[\s,.-]+/) ?? [];
  const filled = boxes.slice(index, index + parts.length);
  filled.forEach((box, offset) => {
    const part = parts[offset] ?? "";
    if (box.value !== part && (part || !offset)) box.value = part;
    mark(box, false);
  });
  if (filled.length > 1) filled[filled.length - 1]?.focus();
}

/**
 * @param {HTMLInputElement} box
 * @param {boolean} finished A word is not called wrong while it is being typed.
 */
function mark(box, finished) {
  const text = box.value.toLowerCase().normalize("NFD").replace(/\W/g, "");
  const right = box.name === "number" ? /^[1-9]\d$/.test(text) : vocabulary.has(text);
  set(box, "data-right", right);
  set(box, "aria-invalid", finished && Boolean(text) && !right && "true");
  return right;
}

function typed() {
  const wrong = boxes.find((box) => !mark(box, true));
  wrong?.focus();
  if (wrong) throw new Refusal(wrong.value ? "card_misspelt" : "card_incomplete");
  return boxes.map((box) => box.value).join(" ");
}
