// A move in words: "Take a card: tap “Deck”", or "Tap the red 3, then “Discards”".

import { config } from "../config.js";
import { capitalised, t } from "../texts.js";

/** @import { Stage } from "../table/stage.js" */
/** @import { Option } from "../table/types.js" */

/** Labels that say no more than the taps do. */
const PLAIN_LABELS = ["confirm", "that_player", "face_down_card"];

/**
 * @param {Stage} stage
 * @param {Option} option
 */
export function nameMove(stage, option) {
  const label = stage.say({ ...option.args, key: option.label });
  const press = t("move_press", { button: label });
  if (!option.taps.length) return capitalised(press);
  const inTurn = (/** @type {string} */ first, /** @type {string} */ next) =>
    t("move_then", { first, next });
  const names = option.taps.map((id) => nameOf(stage, id));
  const things = names.filter((name, index) => name !== names[index - 1]).reduce(inTurn);
  const how = t("move_tap", { things });
  if (option.confirm) return capitalised(inTurn(how, press));
  const isPlain =
    PLAIN_LABELS.includes(option.label) || option.label in config.kinds || things.includes(label);
  return capitalised(isPlain ? how : t("move_named", { name: label, how }));
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function nameOf(stage, id) {
  const element = stage.find(id);
  const { face, name = "" } = element?.dataset ?? {};
  if (face) return t("move_card", { card: face });
  if (element?.matches(".seat")) return name;
  // A face-down card or a square of a grid has no name that would help to find it.
  const isNamed = name.trim() && name !== id && !element?.matches(".card, .spot, .slot");
  return isNamed ? t("move_thing", { name }) : t("move_marked");
}
