"""A real nginx, set up with the blocks that docs/hosting.md gives."""

import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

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
    {upstream}
    server {{ listen {host}:{port}; {location} }}
}}
"""


def documented(language):
    [block] = re.findall(f"```{language}(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    return block


@contextmanager
def nginx_on(port, folder, passing_to, upstream=""):
    location = documented("nginx").replace("http://127.0.0.1:8000", passing_to)
    text = CONFIGURATION.format(
        timeout=TIMEOUT, host=HOST, port=port, location=location, upstream=upstream
    )
    (folder / "nginx.conf").write_text(text)
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with Server(port, "/carte") as proxy, subprocess.Popen(command) as nginx:
        try:
            wait_until(proxy.healthy, "nginx")
            yield proxy
        finally:
            proxy.close()
            nginx.terminate()


def serving_behind(port, folder, **settings):
    public_url = f"http://{HOST}:{port}/carte"
    return serving(folder, public_url=public_url, trusted_proxies=HOST, **settings)


@contextmanager
def behind_nginx(folder):
    port = free_port()
    with serving_behind(port, folder) as server, nginx_on(port, folder, server.url) as proxy:
        yield proxy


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


def test_hashing_on_the_code_keeps_a_table_on_one_server_until_that_stops(
    tmp_path, postgresql_database
):
    port, upstream, stops = free_port(), documented("conf"), {}
    with ExitStack() as held:
        for in_the_docs in (8001, 8002):
            stop = held.enter_context(ExitStack())
            server = stop.enter_context(
                serving_behind(port, tmp_path, database=postgresql_database)
            )
            stops[server] = stop
            upstream = upstream.replace(f"127.0.0.1:{in_the_docs};", f"{HOST}:{server.port};")
        site = held.enter_context(nginx_on(port, tmp_path, "http://tavolata", upstream))
        ada, bob = site.guest("Ada"), site.guest("Bob")

        def home_of(code):
            [home] = [server for server in stops if sockets_at(server, code)]
            return home

        homes, tables = set(), 0
        while len(homes) < 2 or tables < 4:
            code = ada.open_table("leader", bob)
            match = ada.start(code)
            clients = ada.connect(code), bob.connect(code), site.stranger.connect(code)
            assert sockets_at(home_of(code), code) == 3
            homes.add(home_of(code))
            tables += 1
            assert tables < 40, "every table went to the same server"

        play_out(*clients[:2], moves=5)
        stops.pop(home_of(code)).close()
        clients = ada.connect(code), bob.connect(code)
        assert sockets_at(home_of(code), code) == 2
        play_out(*clients)
        assert ok(ada.get(f"/matches/{match}"))["result"] == clients[0].view["result"]


def sockets_at(server, code):
    tables = list(server.app.state.cache.live.values())
    return sum(len(table.viewers) for table in tables if table.code == code)


def is_cut(client):
    try:
        client.receive(timeout=0.2)
    except ConnectionClosed:
        return True
    except TimeoutError:
        pass
    return False
