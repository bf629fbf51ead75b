// The Hint button, and the bulb that points at each tap of the move that it suggests.

import { icon } from "../art.js";
import { el } from "../dom.js";
import { nameMove } from "../teaching/moves.js";
import { withSymbols } from "../teaching/symbols.js";
import { t } from "../texts.js";

/** @import { Table } from "../table/table.js" */
/** @import { Change, View } from "../table/types.js" */

export class Hint {
  /**
   * @param {Table} table
   * @param {(frame: object) => boolean} send
   */
  constructor(table, send) {
    this.table = table;
    /** @type {{prompt: string, option: string} | null} */
    this.advice = null;
    const onclick = () => {
      if (!table.open) table.line.aside(t("not_your_turn"));
      else if (send({ type: "hint", prompt: table.open.prompt.id }))
        table.help.say(this.button, [t("hint_coming")]);
    };
    const named = {
      "data-action": "hint",
      "aria-label": t("evening_hint"),
      title: t("evening_hint"),
    };
    this.button = el("button", { class: "round", hidden: true, onclick, ...named }, icon("bulb"));
    this.bulb = el("span", { class: "bulb", "aria-hidden": "true" }, icon("bulb"));
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show({ seat, table }, { events }) {
    const playing = seat !== null && table.status === "playing" && !table.resigned.includes(seat);
    this.button.hidden = !(playing && table.house.hints);
    const hint = events.find((event) => event.type === "hint");
    if (!hint) return;
    this.advice = { prompt: hint.prompt, option: hint.option };
    // Taps made before asking may lead elsewhere.
    this.table.cancel();
    const [option, stage] = [this.option, this.table.scene?.stage];
    if (!option || !stage) return;
    const [move, why] = [nameMove(stage, option), withSymbols(stage, hint.why)];
    const words = el("p", {}, el("b", {}, move), el("span", {}, why));
    this.table.help.show(this.bulb.parentElement, [words], `${move}\n${stage.say(hint.why)}`);
  }

  get option() {
    const prompt = this.table.open?.prompt;
    if (prompt?.id !== this.advice?.prompt) return undefined;
    return prompt?.options.find(({ id }) => id === this.advice?.option);
  }

  draw() {
    const { option, table } = this;
    const made = table.open?.taps ?? [];
    const onTrack = option && made.every((id) => option.taps.includes(id));
    const tap = option?.taps.find((id) => !made.includes(id));
    const selector = tap ? `[data-tap="${CSS.escape(tap)}"]` : `[data-option="${option?.id}"]`;
    const target = onTrack && table.main.querySelector(selector);
    if (!target) this.bulb.remove();
    else if (this.bulb.parentElement !== target) target.append(this.bulb);
  }
}
