// Stands in for the table's socket, so that the real page shows whatever view it is given.

window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;

  constructor() {
    window.feed = (frame) => this.onmessage({ data: JSON.stringify(frame) });
    window.sent = [];
  }

  send(text) {
    const frame = JSON.parse(text);
    if (frame.type === "ping") queueMicrotask(() => window.feed({ type: "pong" }));
    else window.sent.push(frame);
  }

  close() {}
};

/** Shows a moment, and waits until the table has found its size. */
window.present = async ({ view, taps, events }) => {
  document.querySelector('.sheet [data-action="close"]')?.click();
  // With no prompt in between, the page would keep the taps made for this one.
  if (view.prompt) view.prompt.id = `moment ${(window.shown = (window.shown ?? 0) + 1)}`;
  window.feed({ type: "state", seq: 0, view, log: [] });
  if (events.length) window.feed({ type: "patch", seq: 1, ops: [], events });
  for (const id of taps) document.querySelector(`[data-tap="${CSS.escape(id)}"]`)?.click();
  for (const animation of document.getAnimations())
    if (animation instanceof CSSAnimation && animation.effect.getTiming().iterations !== Infinity)
      animation.finish();
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
};
