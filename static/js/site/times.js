// Only the browser knows the reader's time zone.

import { config } from "../config.js";

const COOKIE = "tavolata_zone";
const A_YEAR = 365 * 24 * 60 * 60;

/** An address that names a zone is shown in that one. */
const zoneAsked = new URLSearchParams(location.search).get("tz");

/** @param {ParentNode} root */
export function localiseTimes(root) {
  if (zoneAsked) return;
  const format = new Intl.DateTimeFormat(config.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** Tells the server, and asks again for a page whose days were counted in another zone. */
export function shareZone() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const known = () => document.cookie.split("; ").includes(`${COOKIE}=${zone}`);
  if (!zone || known()) return;
  document.cookie = `${COOKIE}=${zone}; path=${config.base}/; max-age=${A_YEAR}; samesite=lax`;
  const used = document.querySelector("[data-zone]")?.getAttribute("data-zone");
  if (used && used !== zone && !zoneAsked && known()) location.reload();
}
