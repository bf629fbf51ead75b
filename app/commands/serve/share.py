"""`serve --share`: an https address on the internet, by a Cloudflare quick tunnel."""

import logging
import re
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from app.commands import CommandError

logger = logging.getLogger(__name__)

PATIENCE = 45
HOW_TO_GET_IT = """\
--share needs the free program cloudflared, which needs no account. To install it:
  macOS    brew install cloudflared
  Windows  winget install --id Cloudflare.cloudflared
  Linux    take the package from https://github.com/cloudflare/cloudflared/releases"""

#: When it fails, the program names the `api` host that it asked for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")


@contextmanager
def tunnel_to(local_address: str) -> Iterator[str]:
    """The public address, for as long as the tunnel is wanted."""
    if not (program := shutil.which("cloudflared")):
        raise CommandError(HOW_TO_GET_IT)
    try:
        process = subprocess.Popen(
            [program, "tunnel", "--no-autoupdate", "--url", local_address],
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
        raise CommandError("cloudflared gave no address. Check the internet connection.") from None


def _follow(output: Iterable[str], address: Future[str], closing: threading.Event) -> None:
    """Read to the end, or the program would block. Its lines can hold invite codes: show none."""
    last = ""
    for line in output:
        last = line.strip() or last
        if not address.done() and (found := _ADDRESS.search(line)):
            address.set_result(found[0])
    if not address.done():
        address.set_exception(CommandError(f"cloudflared could not open a tunnel. {last}"))
    # Ctrl+C reaches the tunnel too, which may end before the server does.
    elif not closing.wait(10):
        logger.error("The tunnel has closed. Start Tavolata again for a new address.")
