import pytest
from pydantic import ValidationError

from app.settings import Settings


def test_variables_set_what_flags_do_not_and_an_empty_one_is_unset(monkeypatch):
    for name, value in {"PORT": "1", "PACE": "0", "RATE_LIMITS": "off", "PUBLIC_URL": ""}.items():
        monkeypatch.setenv(f"TAVOLATA_{name}", value)
    settings = Settings(port=2)
    assert (settings.port, settings.pace, settings.rate_limits) == (2, 0, False)
    assert (settings.public_url, settings.sub_path) == (None, "")


@pytest.mark.parametrize(
    "given", [{"pace": -1}, {"pace": "nan"}, {"public_url": "example.org"}, {"workers": 2}]
)
def test_a_bad_setting_is_refused(given):
    with pytest.raises(ValidationError, match=next(iter(given))):
        Settings(**given)
