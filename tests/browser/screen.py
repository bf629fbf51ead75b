"""The renderer alone, showing a position that a test has set up."""

from msgspec import to_builtins

from app.rules.engine.views import Patch

MOUNT = """async () => {
  const entry = document.querySelector('script[type="module"][src*="play.js"]').src;
  const { Table } = await import(new URL("table/table.js", entry));
  const { applyPatch } = await import(new URL("patch.js", entry));
  const { afterFrame } = await import(new URL("tasks.js", entry));
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  window.sent = [];
  const note = (...frame) => sent.push(frame.filter((part) => part !== undefined));
  const table = new Table(root, { move: note, back: note });
  // Some of what the line says is gone in two seconds, which a busy machine may miss.
  window.said = [];
  const { words } = table.line;
  new MutationObserver(() => said.push(words.textContent)).observe(words, { childList: true });
  window.show = (view) => table.show((window.view = view), { whole: true, ops: [], events: [] });
  window.patch = async ({ ops, events }) => {
    applyPatch(view, ops);
    table.show(view, { whole: false, ops, events });
    table.later.finish();
    const flying = document.querySelectorAll(".layer .card").length;
    await new Promise(afterFrame);
    return flying;
  };
}"""


class Screen:
    """Seat 0's page, showing a position."""

    def __init__(self, player, match, summary):
        self.player, self.page, self.match = player, player.page, match
        self.page.evaluate(MOUNT)
        self.page.evaluate("view => show(view)", {**match.view(0), "table": summary})

    def play(self, seat, move):
        """Make a move, and return how many cards took flight."""
        self.match.play(seat, move)
        return self.show_last_move()

    def show_last_move(self):
        patch = Patch(self.match.records[-1].events, 1)
        frame = to_builtins({"ops": patch.ops, "events": patch.events})
        return self.page.evaluate("frame => patch(frame)", frame)

    def tap(self, face):
        self.player.tap(f'[data-tap][data-face="{face}"]')

    @property
    def sent(self):
        return self.page.evaluate("sent")

    def answer(self, face):
        prompt = self.match.match.prompts[0]
        return [prompt["id"], next(o["id"] for o in prompt["options"] if o["label"] == face)]
