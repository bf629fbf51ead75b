// Turn alerts on this device, and the one moment at which they are offered.

import { request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { prefer, preference } from "../preferences.js";
import { t } from "../texts.js";
import { awaitedPeople } from "./tell.js";

/** @import { Table } from "../table/table.js" */
/** @import { View } from "../table/types.js" */

/** @typedef {"unknown" | "on" | "off" | "blocked" | "install" | "impossible"} State */

/** Who asked for alerts in this browser. Whoever has it next must ask for themselves. */
const WANTED_BY = `alerts${config.base}`;
const PUT_OFF_AT = `alerts-put-off${config.base}`;

/* eslint-disable compat/compat -- `prepare` tests for these, and nothing else runs without them. */
export class Push {
  constructor() {
    /** @type {State} */
    this.state = "unknown";
    /** @type {{registration: ServiceWorkerRegistration, key: Uint8Array<ArrayBuffer>} | null} */
    this.ready = null;
    this.prepared = this.prepare().then(
      (state) => (this.state = state),
      () => (this.state = this.ready ? "off" : "impossible"),
    );
  }

  /**
   * Does all the waiting beforehand, since Safari subscribes only within the tap itself.
   * @returns {Promise<State>}
   */
  async prepare() {
    if (!isSecureContext) return "impossible";
    const { key } = await request("GET", "/me/push");
    if (!key) return "impossible";
    // iOS has these only once the site is on the home screen.
    if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator))
      return "standalone" in navigator && !navigator.standalone ? "install" : "impossible";
    if (Notification.permission === "denied") return "blocked";
    await navigator.serviceWorker.register(`${config.base}/service-worker.js`);
    this.ready = { registration: await navigator.serviceWorker.ready, key: bytesOf(key) };
    if (Notification.permission !== "granted" || preference(WANTED_BY) !== config.me?.id)
      return "off";
    // A browser may replace its subscription, and a restored server may have lost it.
    const old = await this.ready.registration.pushManager.getSubscription();
    const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
    if (String(oldKey) !== String(this.ready.key)) await old?.unsubscribe();
    await this.subscribe();
    return "on";
  }

  /** Call it within a tap. Gives false if it failed for any reason but the person's refusal. */
  async turnOn() {
    try {
      await this.subscribe();
      prefer(WANTED_BY, config.me?.id ?? "");
      this.state = "on";
      return true;
    } catch {
      this.state = Notification.permission === "denied" ? "blocked" : "off";
      // It may be one for another server's key, which would make every try fail.
      await this.unsubscribe();
      return Notification.permission !== "granted";
    }
  }

  async turnOff() {
    await request("DELETE", "/me/push");
    prefer(WANTED_BY, "");
    prefer(PUT_OFF_AT, config.code);
    this.state = "off";
    await this.unsubscribe();
  }

  /** The table has been seen, so its alert has done its job. */
  async dismiss() {
    if (this.state !== "on") return;
    const shown = await this.ready?.registration.getNotifications({ tag: config.code });
    for (const each of shown ?? []) each.close();
  }

  async subscribe() {
    const options = { userVisibleOnly: true, applicationServerKey: this.ready?.key };
    const subscription = await this.ready?.registration.pushManager.subscribe(options);
    await request("PUT", "/me/push", subscription?.toJSON());
  }

  async unsubscribe() {
    const subscription = this.ready?.registration.pushManager.getSubscription();
    await subscription?.then((it) => it?.unsubscribe()).catch(() => {});
  }
}
/* eslint-enable compat/compat */

/** Asks once at each table, when the player has to wait for another person. */
export class AlertOffer {
  /**
   * @param {Table} table
   * @param {Push} push
   * @param {() => void} explain
   */
  constructor(table, push, explain) {
    this.table = table;
    this.push = push;
    this.explain = explain;
    /** @type {View | null} */
    this.view = null;
    this.element = el("div", { class: "holdup", "data-kind": "alerts", role: "status" });
    this.redraw = whenChanged();
    table.root.append(this.element);
    push.prepared.then(() => this.show(this.view));
  }

  /** @param {View | null} view */
  show(view) {
    this.view = view;
    const isDue =
      Boolean(view && awaitedPeople(view).length) &&
      ["off", "install"].includes(this.push.state) &&
      preference(PUT_OFF_AT) !== config.code;
    this.redraw(isDue, () =>
      fill(
        this.element,
        isDue && [
          el("p", {}, t("alerts_offer")),
          button("alerts-on", t("alerts_ask"), () => this.accept(), "gold"),
          button("alerts-later", t("alerts_later"), () => this.putOff()),
        ],
      ),
    );
  }

  async accept() {
    const { push } = this;
    const turningOn = push.state === "off" && push.turnOn();
    this.putOff();
    if (!turningOn) this.explain();
    else if (!(await turningOn)) this.table.line.aside(t("alerts_failed"));
    else if (push.state === "on") this.table.line.aside(t("alerts_done"));
  }

  putOff() {
    prefer(PUT_OFF_AT, config.code);
    this.show(this.view);
  }
}

/** @param {string} key In URL-safe base64. */
function bytesOf(key) {
  return Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
}
