// What becomes of the player's answer between the tap and its effect. No DOM here.

/** @import { Option, Prompt, View, Waiting } from "./types.js" */

export class Answer {
  constructor() {
    /** @type {string | null} The prompt whose answer has been on its way for long. */
    this.late = null;
    /** @type {{taps: string[], window: Waiting | null} | null} It stands until its window ends. */
    this.claim = null;
    /** @type {string | null} A call pressed meanwhile, which the next prompt may allow. */
    this.call = null;
  }

  /**
   * A window's last option lets it go, and any other is a claim.
   * @param {Prompt} prompt
   * @param {Option} option
   * @param {View} view
   */
  give(prompt, option, { waiting }) {
    const isClaim = prompt.optional && option !== prompt.options[prompt.options.length - 1];
    this.claim = isClaim ? { taps: option.taps, window: waiting } : null;
  }

  /** @param {View} view */
  follow({ waiting, prompt }) {
    if (this.claim?.window !== waiting) this.claim = null;
    if (this.late !== prompt?.id) this.late = null;
  }

  takeCall() {
    const { call } = this;
    this.call = null;
    return call;
  }

  forget() {
    this.late = this.claim = this.call = null;
  }

  /** The key of what the prompt's line says of it. */
  get status() {
    return this.late ? "on_its_way" : this.claim && "claim_made";
  }
}
