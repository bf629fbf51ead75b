"""Finds and starts a browser. As a program, it prints the browser's path, or fails."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = (
    # With no window to draw, it opens a page with much less work.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
#: Leads to this machine, but the browser does not know that: as on a LAN, it is no secure context.
LAN_HOST = "tavolata.test"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1,"
    " MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def find(playwright):
    """The browser that CHROMIUM names, else Playwright's own, else the system's, else None."""
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=FLAGS)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = find(playwright)
    print(path or "No Chromium was found.")
    sys.exit(not path)
