"""Starts WebKitGTK, the engine of most players' phones, on a display of its own."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.server import HOST, PATIENCE, free_port, wait_until

#: Without this, the browser's own toolbar keeps the window wider than a phone.
NARROW_TOOLBAR = "* {min-width:0; padding-left:0; padding-right:0; margin-left:0; margin-right:0}"
REDUCED_MOTION = "[Settings]\ngtk-enable-animations=0\n"


def find():
    """The browser's path, or None if it, its driver or Xvfb is missing."""
    if shutil.which("WebKitWebDriver") and shutil.which("Xvfb"):
        return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return None


@contextmanager
def launch(home):
    """A Selenium driver for a browser that keeps its files in `home`."""
    settings = home / ".config/gtk-3.0"
    settings.mkdir(parents=True)
    (settings / "gtk.css").write_text(NARROW_TOOLBAR)
    (settings / "settings.ini").write_text(REDUCED_MOTION)
    with ExitStack() as stack:
        display = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
        xvfb = stack.enter_context(_running(display, stdout=subprocess.PIPE, text=True))
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        port = free_port()
        server = ["WebKitWebDriver", f"--host={HOST}", f"--port={port}"]
        stack.enter_context(_running(server, env=variables))
        wait_until(lambda: _is_listening(port), "WebKit's driver")
        direct = Proxy({"proxyType": ProxyType.DIRECT})
        connection = RemoteConnection(
            client_config=ClientConfig(f"http://{HOST}:{port}", proxy=direct, timeout=4 * PATIENCE)
        )
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(find())
        options.add_argument("--automation")
        driver = stack.enter_context(webdriver.Remote(connection, options=options))
        driver.set_script_timeout(PATIENCE)
        yield driver


def resize(driver, width, height):
    """Gives the page this size, whatever the toolbar takes of the window."""

    def is_right():
        inner = driver.execute_script("return [innerWidth, innerHeight]")
        if inner == [width, height]:
            return True
        outer = driver.get_window_size()
        driver.set_window_size(width, outer["height"] - inner[1] + height)
        return False

    wait_until(is_right, f"a page of {width}x{height}")


@contextmanager
def _running(command, **arguments):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **arguments) as process:
        try:
            yield process
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
