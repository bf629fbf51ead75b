import ifaddr
import pytest

from app.web.addresses import lan_address


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.9"}, "10.0.0.9"),
        ({"eth0": "10.8.0.2", "en0": "192.168.1.7"}, "192.168.1.7"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.178.20"}, "192.168.178.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
    ],
)
def test_the_lan_address_is_the_one_that_a_phone_could_reach(monkeypatch, adapters, expected):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert lan_address() == expected
