"""Takes the port, opens the database, says where to play, and serves."""

import io
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, cast

import segno
import uvicorn
from fastapi import FastAPI
from sqlalchemy.exc import SQLAlchemyError
from typer import echo, style

from app.admin.chores import sign_in_path
from app.commands import CommandError
from app.commands.serve.daily_backups import daily_backups
from app.commands.serve.share import tunnel_to
from app.commands.serve.system import allow_open_files, listen, loopback_for
from app.commands.serve.workers import Workers
from app.commands.shared import read_settings, store_errors_in_one_line
from app.rules.registry import add_games, report_problems
from app.settings import Settings
from app.store.admin import keys, notes
from app.store.database.connections import connect, open_database, parse_address, sole_server
from app.web.addresses import network_host
from app.web.application import uvicorn_config


@store_errors_in_one_line()
def run(open_browser: bool, share: bool, **flags: Any) -> None:
    settings = read_settings(flags)
    if share and settings.public_url:
        raise CommandError("--share finds its own address. Leave out either it or --public-url.")
    allow_open_files()
    # uvicorn raises the signal again once it has stopped, which must not skip the tidying up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as held:
        # The port comes first, so that a second server leaves the first one's database alone.
        listener = held.enter_context(listen(settings.host, settings.port))
        settings = settings.model_copy(update={"port": listener.getsockname()[1]})
        held.enter_context(sole_server(settings.database))
        open_database(settings.database, settings.backup_folder).dispose()
        if share:
            address = held.enter_context(tunnel_to(own_address(settings).rstrip("/")))
            # The tunnel is a proxy on this computer, and says who each visitor is.
            proxies = settings.trusted_proxies
            if proxies != "*":
                proxies = f"127.0.0.1,::1,{listener.getsockname()[0]},{proxies}".rstrip(",")
            settings = settings.model_copy(
                update={"public_url": address, "trusted_proxies": proxies}
            )
        held.enter_context(daily_backups(settings))
        ready = partial(welcome, settings, open_browser, _operators_link(settings))
        if settings.workers > 1:
            add_games([settings.games] if settings.games else [])
            report_problems()
            Workers(settings, listener, ready).run()
        else:
            Server(settings, open_browser, ready).run([listener])


class Server(uvicorn.Server):
    def __init__(
        self, settings: Settings, open_browser: bool, ready: Callable[[], None] | None = None
    ) -> None:
        super().__init__(uvicorn_config(settings))
        self.settings = settings
        self._ready = ready or partial(welcome, settings, open_browser)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            cast(FastAPI, self.config.app).state.collector.take_over()
            self._ready()


def _operators_link(settings: Settings) -> str | None:
    """None if it cannot be stored: with a full disk, the server must still start."""
    site = shared_address(settings) or own_address(settings)
    engine = connect(parse_address(settings.database))
    try:
        with engine.begin() as connection:
            notes.put(connection, notes.ADDRESS, site)
            return site + sign_in_path(keys.add_link(connection))
    except SQLAlchemyError:
        return None
    finally:
        engine.dispose()


def welcome(settings: Settings, open_browser: bool, operators_link: str | None = None) -> None:
    announce(settings, operators_link)
    if open_browser:
        # Some browsers do not return until they are closed.
        address = own_address(settings)
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def own_address(settings: Settings) -> str:
    """The address for a browser on this computer."""
    host = loopback_for(settings.host)
    return _url(f"[{host}]" if ":" in host else host, settings)


def shared_address(settings: Settings) -> str | None:
    """The address for everyone else, if they can reach the server."""
    if settings.public_url:
        return f"{settings.public_url}/"
    host = network_host(settings)
    return _url(host, settings) if host else None


def _url(host: str, settings: Settings) -> str:
    return f"http://{host}:{settings.port}{settings.sub_path}/"


def announce(settings: Settings, operators_link: str | None = None) -> None:
    own, shared = own_address(settings), shared_address(settings)
    echo(f"Tavolata is ready at {style(shared or own, bold=True)}")
    if shared:
        _print_qr_code(shared)
        echo(f"On this computer: {own}")
    elif settings.host in ("0.0.0.0", "::"):
        echo("This computer is on no network, so only it can play.")
    else:
        echo("Only this computer can play. To let friends in, add --host 0.0.0.0")
    readers = "with the passphrase" if settings.passphrase else "who can reach this server"
    echo(f"Anyone {readers} can see results. Children and private players are anonymous.")
    if operators_link:
        echo(f"To look after the server, and for you alone: {operators_link}")
        echo(
            f"That link works once, within {keys.LINK_HOURS} hours."
            " For another, run: tavolata admin sign-in"
        )
    echo("Press Ctrl+C to stop.")


def _print_qr_code(address: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    # Not every terminal has block characters.
    if sys.stdout and sys.stdout.encoding.lower().startswith("utf"):
        for line in drawing.getvalue().splitlines():
            # The blocks are the light squares, whatever the terminal's own colours.
            echo(style(line, fg="bright_white", bg="black"))
