"""`serve --share`: an https address on the internet, by a Cloudflare quick tunnel."""

import logging
import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

from app.commands import CommandError

logger = logging.getLogger(__name__)

#: Long enough for cloudflared to give up on QUIC, where a network blocks it, and try HTTP/2.
PATIENCE = 120
#: The wait before each look-up of the new name. One made too soon is remembered as a failure.
LOOK_UP_SECONDS, LOOK_UPS = 4, 8
HOW_TO_GET_IT = """\
--share needs the free program cloudflared, which needs no account. To install it:
  macOS    brew install cloudflared
  Windows  winget install --id Cloudflare.cloudflared
  Linux    take the package from https://github.com/cloudflare/cloudflared/releases"""

#: When it fails, the program names the `api` host that it asked for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
#: The address is printed first, and leads nowhere until this is.
_REGISTERED = "Registered tunnel connection"


@contextmanager
def tunnel_to(local_address: str) -> Iterator[str]:
    """The public address, for as long as the tunnel is wanted."""
    if not (program := shutil.which("cloudflared")):
        raise CommandError(HOW_TO_GET_IT)
    with tempfile.TemporaryDirectory() as scratch:
        # The rules in a host's own config.yml would win over our --url.
        config = Path(scratch) / "config.yml"
        config.write_text("no-autoupdate: true\n")
        # Some versions use only QUIC for a quick tunnel, unless told.
        flags = ["--config", str(config), "--protocol", "auto", "--url", local_address]
        with _running(program, flags) as address:
            _wait_for_name(address.removeprefix("https://"))
            yield address


def resolves(host: str) -> bool:
    try:
        return bool(socket.getaddrinfo(host, 443))
    except OSError:
        return False


def _wait_for_name(host: str) -> None:
    for _ in range(LOOK_UPS):
        time.sleep(LOOK_UP_SECONDS)
        if resolves(host):
            return
    logger.warning("The tunnel is open, but its name is not known here yet. Give it a few minutes.")


@contextmanager
def _running(program: str, flags: list[str]) -> Iterator[str]:
    try:
        process = subprocess.Popen(
            [program, "tunnel", *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise CommandError(f"Cannot run {program}: {error.strerror}.") from None
    address: Future[str] = Future()
    closing = threading.Event()
    threading.Thread(target=_follow, args=(process.stdout, address, closing), daemon=True).start()
    try:
        yield _awaited(address)
    finally:
        closing.set()
        # Asked politely, it would wait half a minute for connections that are already gone.
        process.kill()
        process.wait()


def _awaited(address: Future[str]) -> str:
    try:
        return address.result(PATIENCE)
    except TimeoutError:
        raise CommandError("cloudflared did not connect. Check the internet connection.") from None


def _follow(output: Iterable[str], address: Future[str], closing: threading.Event) -> None:
    """Read to the end, or the program would block. Its lines can hold invite codes: show none."""
    last, found = "", None
    for line in output:
        last = line.strip() or last
        found = found or _ADDRESS.search(line)
        if found and _REGISTERED in line and not address.done():
            address.set_result(found[0])
    if not address.done():
        address.set_exception(CommandError(f"cloudflared could not open a tunnel. {last}"))
    # Ctrl+C reaches the tunnel too, which may end before the server does.
    elif not closing.wait(10):
        logger.error("The tunnel has closed. Start Tavolata again for a new address.")
