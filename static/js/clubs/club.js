// The forms on a club's pages.

import { introduce, request } from "../api.js";
import { config } from "../config.js";
import { wire } from "../site/forms.js";
import { leaveFor } from "./leaving.js";

/** @type {Record<string, import("../site/forms.js").Task>} By a form's `data-task`. */
const TASKS = {
  async create({ name, player }) {
    if (!config.me) await introduce(String(player));
    const { id } = await request("POST", "/clubs", { name, language: config.language });
    await leaveFor(`clubs/${id}/manage`);
  },
  async join({ invite, player }, form) {
    // Nobody has told them who sees their name, so only the club will.
    if (!config.me) await introduce(String(player), null, true);
    const { id } = await request("POST", "/clubs/join", { invite });
    for (const child of new FormData(form).getAll("child"))
      await request("POST", `/clubs/join?as=${child}`, { invite });
    await leaveFor(`clubs/${id}`);
  },
  rename: ({ club, name }) => change("PATCH", `${club}`, { name }),
  "replace-invite": ({ club }) => change("POST", `${club}/invite`),
  "rename-child": ({ club, member, name }) =>
    change("PATCH", `${club}/members/${member}`, { name }),
  promote: ({ club, member }) =>
    change("PATCH", `${club}/members/${member}`, { role: "organiser" }),

  async demote({ club, member }) {
    await request("PATCH", `/clubs/${club}/members/${member}`, { role: "member" });
    await leaveFor(member === config.me?.id ? `clubs/${club}` : undefined);
  },
  async remove({ club, member }) {
    await request("DELETE", `/clubs/${club}/members/${member}`);
    await leaveFor(member === config.me?.id ? "clubs" : undefined);
  },
  async "replace-card"({ club, member }) {
    await request("POST", `/clubs/${club}/cards/${member}`);
    await leaveFor(`clubs/${club}/cards?child=${member}`);
  },
  async "new-season"({ club }) {
    await request("POST", `/clubs/${club}/seasons`);
    await leaveFor(`clubs/${club}`);
  },
  async close({ club }) {
    await request("DELETE", `/clubs/${club}`);
    await leaveFor("clubs");
  },
};

for (const form of document.forms) {
  const task = TASKS[form.dataset.task ?? ""];
  if (task) wire(form, task);
}

document.getElementById("print")?.addEventListener("click", () => print());

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function change(method, path, body) {
  await request(method, `/clubs/${path}`, body);
  await leaveFor();
}
