"""The bot that docs/bots.md shows is run as it stands there."""

import os
import re
import subprocess
import sys

from tests.support.server import PATIENCE, ROOT, play_out, serving


def test_the_example_bot_plays_a_match_over_the_socket(tmp_path):
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)
    with serving(tmp_path) as server:
        ada = server.guest()
        code = ada.open_table("leader", empty=1)
        client = ada.connect(code)
        command = [sys.executable, "-c", script, server.url, code]
        direct = os.environ | {"no_proxy": "*"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as bot:
            try:
                client.until(lambda view: (view["table"]["seats"][1] or {}).get("present"))
                ada.start(code)
                play_out(client)
                printed, _ = bot.communicate(timeout=PATIENCE)
            finally:
                bot.kill()
    assert printed == f"Winners: {client.view['result']['winners']}\n"
