import ifaddr
import pytest

from app.web.addresses import code_in, lan_address

ROUTED = "10.1.1.1"


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.9"}, "10.0.0.9"),
        ({"eth0": "10.8.0.2", "en0": "192.168.1.7"}, "192.168.1.7"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.178.20"}, "192.168.178.20"),
        ({"unplugged": "192.168.0.5", "wlan0": ROUTED}, ROUTED),
        ({"tun0": ROUTED, "wlan0": "192.168.0.5"}, "192.168.0.5"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
    ],
)
def test_the_lan_address_is_the_one_that_a_phone_could_reach(monkeypatch, adapters, expected):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr("app.web.addresses.default_route_address", lambda: ROUTED)
    assert lan_address() == expected


@pytest.mark.parametrize(
    "pasted",
    ["abc-de", " abc-de. ", "abc-de)", "<http://x/t/abc-de/>", "http://x/t/abc-de?from=a/b#c"],
)
def test_a_code_is_found_in_whatever_a_messaging_app_delivers(pasted):
    assert code_in(pasted) == "abc-de"


def test_an_invite_opens_with_the_sentences_punctuation_after_it(server):
    code = server.guest().open_table("leader", empty=1)
    assert {server.http.get(f"/t/{code}{end}").status_code for end in ".)!"} == {200}
