// What the screen shows while the device changes hands: whose turn it is, and nothing else.

import { avatar } from "../art.js";
import { el, fill } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { namesOf } from "../names.js";
import { t } from "../texts.js";

/** @import { View } from "../table/types.js" */
/** @import { Device } from "./device.js" */

export class Curtain {
  /** @param {() => void} lift */
  constructor(lift) {
    this.lift = lift;
    this.element = el("main", { class: "curtain", hidden: true });
    this.redraw = whenChanged();
  }

  /** @param {View} next The view of whoever is to take the device. */
  show(next) {
    const [name, monster] = [nameIn(next), next.table.seats[next.seat ?? -1]?.avatar ?? 0];
    this.element.hidden = false;
    this.redraw([name, monster], () => {
      const ready = button("lift-curtain", t("curtain_lift", { name }), this.lift, "gold");
      const title = el("h1", { tabindex: -1 }, t("curtain_pass", { name }));
      fill(this.element, avatar(monster), title, el("p", {}, t("curtain_no_peeking")), ready);
      // Not the button: a key that is still down must not show the hand.
      title.focus();
    });
  }

  hide() {
    this.element.hidden = true;
    this.redraw(null, () => fill(this.element));
  }
}

/**
 * The menu's buttons for passing the device out of turn.
 * @param {Device} device
 */
export function passButtons(device) {
  const others = device.shared ? device.seats.filter((seat) => seat !== device.holder) : [];
  return others.map(
    (seat) =>
      seat.view &&
      button("pass-device", t("curtain_pass", { name: nameIn(seat.view) }), () =>
        device.passTo(seat),
      ),
  );
}

/** @param {View} view */
function nameIn({ seat, table }) {
  return namesOf(table.seats)[seat ?? -1];
}
