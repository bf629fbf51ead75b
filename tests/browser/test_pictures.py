"""The page cuts a sprite into images, which must look just like the sprite's own symbols."""

import re
from base64 import b64encode

import pytest

from app.web import assets

#: Covers the page with these symbols: as the table draws them, or as plain `<use>`s.
SHOW = """async ([symbols, plainly]) => {
  const { art } = await import(new URL("art.js", document.querySelector("[src*='play.js']").src));
  const { sprite } = JSON.parse(document.getElementById("config").textContent);
  const frames = symbols.map((symbol) => {
    const frame = art(symbol);
    frame.style.cssText = "width: 100px; fill: teal; color: teal";
    if (!plainly) return frame;
    const bare = frame.cloneNode();
    bare.innerHTML = `<use href="${sprite}#${symbol}"/>`;
    return bare;
  });
  document.body.style.cssText = "display: grid; grid: auto-flow 140px / repeat(16, 100px)";
  document.body.replaceChildren(...frames);
}"""
ALL_DRAWN = "[...document.body.children].every((frame) => frame.getBBox().width)"
#: For each symbol, how many of its pixels' colours plainly differ between two screenshots.
DIFFERENCES = """async (shots) => {
  const [one, other] = await Promise.all(shots.map(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const shot = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(shot.width, shot.height).getContext("2d");
    canvas.drawImage(shot, 0, 0);
    return canvas;
  }));
  return [...document.body.children].map((frame) => {
    const { x, y, width, height } = frame.getBoundingClientRect();
    const [a, b] = [one, other].map((canvas) => canvas.getImageData(x, y, width, height).data);
    return a.filter((value, index) => Math.abs(value - b[index]) > 64).length;
  });
}"""
SYMBOL = re.compile(r'<symbol id="([^"]+)"|id="((?:fig|sym|tag|power)-[^"]+|back)"')


@pytest.mark.parametrize("deck", ["skattomostro", "raiders"])
def test_every_picture_looks_like_its_symbol(deck, new_player, site):
    sprite = assets.files()[f"art/{deck}.svg"].decode()
    symbols = ["".join(groups) for groups in SYMBOL.findall(sprite)]
    host = site.guest("Ada")
    player = new_player(host, art=True, screen={"width": 1600, "height": 1600})
    page = player.page
    player.open(f"/t/{host.open_table(deck, empty=1)}")
    page.wait_for_selector(".lobby-panel")

    shots = []
    for plainly in False, True:
        page.evaluate(SHOW, [symbols, plainly])
        page.wait_for_function(f"() => {ALL_DRAWN}")
        shots.append(b64encode(page.screenshot()).decode())

    differences = dict(zip(symbols, page.evaluate(DIFFERENCES, shots), strict=True))
    assert len(differences) > 100
    assert {symbol: count for symbol, count in differences.items() if count > 10} == {}
