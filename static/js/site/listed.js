// Keeps the home page's shelf of listed tables up to date, while the page is in sight.

import { config } from "../config.js";

const EVERY_MS = 5000;
const PATIENCE_MS = 10_000;

const shelf = /** @type {HTMLElement} */ (document.getElementById("listed"));
let asking = false;

async function refresh() {
  if (document.hidden || asking) return;
  asking = true;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${config.base}/listed`, { signal: patience.signal });
    if (response.ok) show(await response.text());
  } catch {
    // The shelf stays as it is until the network is back.
  }
  clearTimeout(timer);
  asking = false;
}

/** Keeps the keyboard's place and the scroll. @param {string} html */
function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html.trim();
  if (fresh.innerHTML === shelf.innerHTML.trim()) return;
  const focused = shelf.querySelector(":focus")?.getAttribute("data-code");
  const left = shelf.querySelector("ul")?.scrollLeft;
  shelf.replaceChildren(fresh.content);
  shelf.querySelector("ul")?.scrollTo({ left });
  for (const link of shelf.querySelectorAll("a"))
    if (link.dataset.code === focused) link.focus({ preventScroll: true });
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
