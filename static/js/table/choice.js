// Which option a player's taps spell. No DOM here.

/** @import { Option, Prompt } from "./types.js" */

export class Choice {
  /** @param {Prompt} prompt */
  constructor(prompt) {
    this.prompt = prompt;
    /** @type {string[]} */
    this.taps = [];
    /** @type {Option | null} What a second tap will send, for a player who asked for two. */
    this.armed = null;
  }

  clear() {
    this.taps = [];
    this.armed = null;
  }

  /** The options that the taps so far can still become. */
  get candidates() {
    return this.prompt.options.filter((option) => begins(option, this.taps));
  }

  /** What can be tapped next, each with an option that it leads to. */
  get lit() {
    /** @type {Map<string, Option>} */
    const lit = new Map();
    for (const option of this.candidates) {
      const next = option.any_order
        ? option.taps.filter((id) => !this.taps.includes(id))
        : option.taps.slice(this.taps.length, this.taps.length + 1);
      for (const id of next) if (!lit.has(id)) lit.set(id, option);
    }
    return lit;
  }

  /** The options that need no further tap, only their button. */
  get complete() {
    return this.candidates.filter((option) => option.taps.length === this.taps.length);
  }

  /**
   * Selects, deselects, or starts again from another first tap.
   * @param {string} id
   * @returns {Option | boolean} The option that this settles, or whether the tap meant anything.
   */
  tap(id) {
    if (this.armed && id === this.taps[this.taps.length - 1]) return this.armed;
    this.armed = null;
    if (this.lit.has(id)) this.taps.push(id);
    else if (this.taps.includes(id)) {
      const without = this.taps.filter((tap) => tap !== id);
      const stillValid = this.prompt.options.some(
        (each) => each.any_order && begins(each, without),
      );
      this.taps = stillValid ? without : this.taps.slice(0, this.taps.indexOf(id));
      return true;
    } else if (this.prompt.options.some((option) => begins(option, [id]))) this.taps = [id];
    else return false;
    const [only, another] = this.candidates;
    return only && !another && !only.confirm && only.taps.length === this.taps.length ? only : true;
  }
}

/**
 * @param {Option} option
 * @param {string[]} taps
 */
function begins(option, taps) {
  return taps.every((id, index) =>
    option.any_order ? option.taps.includes(id) : option.taps[index] === id,
  );
}
