"""The operator's browser, for a server from `serving`."""

import httpx

from app.store.admin import keys
from tests.support.server import PATIENCE, ok


def link_key(server):
    with server.app.state.store.engine.begin() as connection:
        return keys.add_link(connection)


def browser_at(url):
    """It keeps its cookies."""
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)


def operator_of(server):
    browser = server.enter_context(browser_at(server.url))
    ok(browser.post("/api/v1/admin/session", json={"key": link_key(server)}))
    return browser


def say(client, text):
    """Chat, and wait until the line is stored."""
    client.send(type="chat", text=text)
    while not any(event.get("text") == text for event in client.receive().get("events", ())):
        pass


def chat_shown(guest, code):
    """The lines that someone who comes to the table now is given."""
    with (client := guest.connect(code)).connection:
        return [event["text"] for event in client.frames[0]["log"] if event["type"] == "chat"]
