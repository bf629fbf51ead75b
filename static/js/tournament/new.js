// The form for a new tournament. It can be sent just as it is.

import { introduce, request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { asking } from "./dialog.js";
import { part } from "./parts.js";
import { PlanFields, aboutThePlan, gentlestGame } from "./plan.js";
import { page } from "./types.js";

const TABLE_SIZE = 4;
const ROUNDS = 3;

const day = new Date().toLocaleDateString(config.language, { day: "numeric", month: "long" });
const fields = new PlanFields({
  name: t("tour_usual_name", { day }),
  table_size: TABLE_SIZE,
  games: Array(ROUNDS).fill(gentlestGame(TABLE_SIZE)),
  options: Array(ROUNDS).fill({}),
  slow: false,
  round_minutes: 0,
});
const name = el("input", { name: "name", autocomplete: "nickname", autocapitalize: "words" });
const create = asking("create", t("tour_create"), createTournament, "gold");
create.type = "submit";

part("new-tournament").prepend(
  el(
    "form",
    { onsubmit: (event) => event.preventDefault() },
    fields.element,
    !config.me && el("label", { class: "name-box" }, t("tour_organiser_name"), name),
    create,
  ),
);

async function createTournament() {
  if (!config.me) await introduce(name.value);
  const body = { ...fields.plan, club: page.club };
  const { code } = await request("POST", "/tournaments", body).catch(aboutThePlan);
  location.assign(`${config.base}/tournaments/${code}`);
  // The button stays busy until the next page comes, or this one is shown again.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
