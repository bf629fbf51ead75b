// Stands in for the table's socket, so that the real page shows whatever view it is given.

window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;

  constructor() {
    window.feed = (frame) => {
      this.onmessage({ data: JSON.stringify(frame) });
      // A patch waits for the next painting, unless another frame follows it.
      if (frame.type === "patch") window.feed({ type: "pong" });
    };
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
  const frames = async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  };
  document.querySelector('.sheet [data-action="close"]')?.click();
  // With no prompt in between, the page would keep the taps made for this one.
  if (view.prompt) view.prompt.id = `moment ${(window.shown = (window.shown ?? 0) + 1)}`;
  window.feed({ type: "state", seq: 0, view, log: [] });
  if (events.length) window.feed({ type: "patch", seq: 1, ops: [], events });
  // Shouts come a frame after their patch.
  if (events.length) await frames(2);
  for (const id of taps) {
    document.querySelector(`[data-tap="${CSS.escape(id)}"]`)?.click();
    while (document.querySelector("[aria-busy]")) await frames(1);
  }
  for (const animation of document.getAnimations())
    if (animation instanceof CSSAnimation && animation.effect.getTiming().iterations !== Infinity)
      animation.finish();
  await frames(2);
};
