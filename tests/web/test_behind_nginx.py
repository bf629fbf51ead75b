"""A real nginx, set up with the block that docs/hosting.md gives."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import HOST, ROOT, Server, free_port, ok, play_out, serving, wait_until

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = [pytest.mark.nginx, pytest.mark.skipif(not NGINX, reason="nginx is not installed")]

#: Seconds. nginx's default is 60.
TIMEOUT = 3
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    proxy_read_timeout {timeout}s;
    server {{ listen {host}:{port}; {location} }}
}}
"""


@contextmanager
def behind_nginx(folder):
    port = free_port()
    with (
        serving(folder, public_url=f"http://{HOST}:{port}/carte", trusted_proxies=HOST) as server,
        Server(port, "/carte") as proxy,
    ):
        [location] = re.findall("```nginx(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
        location = location.replace("http://127.0.0.1:8000", server.url)
        text = CONFIGURATION.format(timeout=TIMEOUT, host=HOST, port=port, location=location)
        (folder / "nginx.conf").write_text(text)
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_until(proxy.healthy, "nginx")
                yield proxy
            finally:
                proxy.close()
                nginx.terminate()


def test_a_whole_match_at_a_sub_path_outlives_the_proxys_timeout(tmp_path):
    with behind_nginx(tmp_path) as site:
        ada, bob = site.guest("Ada"), site.guest("Bob")
        code = ada.open_table("leader", bob)
        assert ok(ada.get(f"/tables/{code}"))["invite"] == f"{site.url}/t/{code}"
        page = site.http.get(f"/t/{code}").text
        files = re.findall('(?:src|href)="(/[^"]*static[^"]*)"', page)
        assert files
        assert all(site.http.get(site.http.base_url.join(file)).is_success for file in files)

        match = ada.start(code)
        as_a_browser = {
            "Cookie": f"tavolata_token={bob.token}",
            "Origin": f"http://{HOST}:{site.port}",
        }
        clients = ada.connect(code), site.stranger.connect(code, **as_a_browser)
        assert [client.view["seat"] for client in clients] == [0, 1]
        play_out(*clients, moves=5)
        silent = site.stranger.connect(code)
        # Nobody moves until nginx has cut a silent socket. The others ping, as pages do.
        wait_until(lambda: [each.catch_up() for each in clients] and is_cut(silent), "the timeout")
        play_out(*clients)
        assert ok(ada.get(f"/matches/{match}"))["result"] == clients[0].view["result"]


def is_cut(client):
    try:
        client.receive(timeout=0.2)
    except ConnectionClosed:
        return True
    except TimeoutError:
        pass
    return False
