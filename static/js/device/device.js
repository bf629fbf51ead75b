// The seats that play on this device: its owner's, and any children's. Each has a socket, and
// the page is shown only the view of whoever holds the device.

import { Connection } from "../connection.js";
import { playerAt } from "../names.js";

/** @import { Listener } from "../connection.js" */
/** @import { Change, TableEvent, View } from "../table/types.js" */

/** @typedef {{connection: Connection, view: View | null, log: TableEvent[], online: boolean}} Seat */

/**
 * @typedef {object} Screen
 * @property {(next: View) => void} onCurtain Hide everything, until `reveal` is called.
 * @property {() => boolean} isBusy Whether the holder is reading something.
 */

/** Time to see what one's move did before the curtain falls. */
const LAST_LOOK_MS = 1200;
const LOG_KEPT = 80;
const LOGGED = ["log", "shout", "chat"];

export class Device {
  /**
   * @param {string} path
   * @param {Listener & Screen} page
   */
  constructor(path, page) {
    this.path = path;
    this.page = page;
    /** @type {Map<string, Seat>} By player. */
    this.children = new Map();
    this.owner = this.connect(path);
    /** @type {Seat | null} Nobody, while the curtain is down. */
    this.holder = this.owner;
    /** @type {Seat | null} Whom the device is being passed to out of turn. */
    this.chosen = null;
    /** @type {(string | undefined)[]} The prompts that were left waiting by doing so. */
    this.putOff = [];
    /** @type {string | null} */
    this.match = null;
    this.lastLook = 0;
  }

  get seats() {
    return [this.owner, ...this.children.values()];
  }

  /** Whether a match is being played from several seats here. */
  get shared() {
    return this.children.size > 0 && this.owner.view?.table.status === "playing";
  }

  /** The first seat with a question that has not been put off. */
  get asked() {
    return this.seats.find(
      ({ view }) =>
        view?.prompt &&
        !this.putOff.includes(view.prompt.id) &&
        !view.table.resigned.includes(view.seat ?? -1),
    );
  }

  /** @param {{type: string, prompt: string}} frame */
  move(frame) {
    this.holder?.connection.move(frame);
  }

  /** @param {{type?: string}} frame */
  send(frame) {
    // A device votes as one.
    const isVote = frame.type === "abandon" || (frame.type === "undo" && "request" in frame);
    const senders = isVote ? this.seats : [this.holder ?? this.owner];
    return senders.map(({ connection }) => connection.send(frame)).every(Boolean);
  }

  /** @param {string} text */
  say(text) {
    (this.holder ?? this.owner).connection.say(text);
  }

  /** @param {Seat} seat */
  passTo(seat) {
    this.chosen = seat;
    this.putOff = this.seats.map(({ view }) => view?.prompt?.id);
    this.holder = null;
    this.decide();
  }

  /** Lifts the curtain for the seat that it names. */
  reveal(seat = this.chosen ?? this.asked ?? this.owner) {
    if (!seat.view) return;
    this.holder = seat;
    this.chosen = null;
    this.page.onView(seat.view, { whole: true, ops: [], events: seat.log });
    this.decide();
  }

  /** @param {string} path */
  connect(path) {
    /** @type {Seat} */
    const seat = {
      view: null,
      log: [],
      online: true,
      connection: new Connection(path, {
        onView: (view, change) => this.follow(seat, view, change),
        onError: (code, message) => seat === this.holder && this.page.onError(code, message),
        isReading: () => path === this.path && Boolean(this.page.isReading?.()),
        onUnsent: (certainly) => this.page.onUnsent(certainly),
        onRemarks: (_, refused) => {
          const pending = this.seats.flatMap(({ connection }) => connection.remarks.texts);
          this.page.onRemarks(pending, refused);
        },
        onStatus: (online) => {
          seat.online = online;
          this.page.onStatus(this.seats.every((each) => each.online));
        },
      }),
    };
    return seat;
  }

  /**
   * @param {Seat} seat
   * @param {View} view
   * @param {Change} change
   */
  follow(seat, view, change) {
    const said = change.events.filter(({ type }) => LOGGED.includes(type));
    seat.log = [...(change.whole ? [] : seat.log), ...said].slice(-LOG_KEPT);
    seat.view = view;
    if (seat === this.owner) {
      this.connectChildren(view);
      // After a deal or a reload, nobody knows who has the device.
      if (this.shared && view.table.match !== this.match) this.holder = null;
      this.match = view.table.match;
    }
    if (seat === this.holder) this.page.onView(view, change);
    this.decide();
  }

  /** @param {View} view The owner's. */
  connectChildren({ seat, table }) {
    const owner = playerAt(table, seat);
    const seated = table.seats.flatMap((sitter) =>
      owner && sitter?.guardian === owner && sitter.player ? sitter.player : [],
    );
    for (const [id, child] of this.children) {
      if (seated.includes(id)) continue;
      child.connection.close();
      this.children.delete(id);
      if (this.holder === child) this.holder = null;
      if (this.chosen === child) this.chosen = null;
    }
    for (const id of seated.filter((each) => !this.children.has(each)))
      this.children.set(id, this.connect(`${this.path}?as=${id}`));
  }

  decide() {
    if (!this.shared) {
      if (this.holder !== this.owner) this.reveal(this.owner);
    } else if (!this.holder) {
      const { view } = this.chosen ?? this.asked ?? this.owner;
      if (view) this.page.onCurtain(view);
    } else if (this.mustPass() && !this.lastLook) {
      this.lastLook = setTimeout(() => {
        this.lastLook = 0;
        if (this.mustPass() && !this.page.isBusy()) this.holder = null;
        this.decide();
      }, LAST_LOOK_MS);
    }
  }

  mustPass() {
    return this.shared && Boolean(this.asked) && !this.holder?.view?.prompt;
  }
}
