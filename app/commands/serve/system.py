"""What serving needs from the operating system: a port of its own, and enough open files."""

import errno
import socket
import sys
from contextlib import suppress

from app.commands import CommandError

#: Each phone takes about seven. macOS refuses a limit above this.
OPEN_FILES = 10_240 if sys.platform == "darwin" else 65_536

_LOOPBACK_OF = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    try:
        if port and host in _LOOPBACK_OF:
            # Windows and macOS let us take a port that another program holds on loopback alone.
            # That program would then get this computer's visitors, and a tunnel's.
            _bound(_LOOPBACK_OF[host], port).close()
        listener = _bound(host, port)
        listener.listen()
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
        else:
            message = f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}."
        raise CommandError(message) from None
    return listener


def loopback_for(host: str) -> str:
    """The host by which this computer reaches a server that listens on that one."""
    return _LOOPBACK_OF.get(host, host)


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    bound = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # It allows a quick restart. On Windows it would let two servers share the port.
        if sys.platform != "win32":
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind((host, port))
    except BaseException:
        bound.close()
        raise
    return bound


def allow_open_files() -> None:
    """A process starts with a limit of 256 on macOS and 1,024 under systemd, and may raise it."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
