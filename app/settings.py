"""What a host can set. Each field is also an environment variable, `TAVOLATA_<FIELD>`."""

import re
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, PositiveInt, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('tavolata', appauthor=False) / 'tavolata.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TAVOLATA_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    database: str = Field(default_factory=_default_database, repr=False)
    workers: int = Field(default=1, ge=1, le=64)
    #: A folder of more games.
    games: Path | None = None
    #: Where automatic backups go: by default beside a SQLite file, or in the data folder.
    backup_folder: Path | None = None
    #: How many daily backups to keep. At 0, none is taken.
    backups_kept: int = Field(default=7, ge=0)
    #: The address that players open. Its path, if any, is the sub-path of the whole site.
    public_url: str | None = None
    #: Scales every wait made for people's sake. At 0, matches have no clock.
    pace: float = Field(default=1, ge=0, le=100)

    #: Closes the server to all but those who know it, or are invited to a table.
    passphrase: str | None = Field(default=None, repr=False, pattern=r"\S")
    #: Off keeps every table off the home page, whatever its host wishes.
    listing: bool = True
    #: Addresses and networks, with commas between, whose X-Forwarded headers are believed.
    trusted_proxies: str = ""
    #: Opens /metrics to whoever sends it as a bearer token.
    metrics_token: str | None = Field(default=None, repr=False)

    #: The only hosts to which turn alerts are posted, with commas between, or `off`.
    push_services: str = (
        "fcm.googleapis.com,*.push.apple.com,*.push.services.mozilla.com,*.notify.windows.com"
    )
    #: Where a push service can reach the operator. By default, the site's own address.
    push_contact: str | None = Field(default=None, pattern=r"^(mailto:\S+@|https://)\S+\.\S+$")

    max_body_bytes: int = Field(default=16384, ge=1024)
    max_frame_bytes: int = Field(default=16384, ge=1024)
    max_json_depth: int = Field(default=16, ge=4, le=100)
    max_text_length: int = Field(default=500, ge=64)
    #: Off lifts all the limits below.
    rate_limits: bool = True
    requests_per_minute: PositiveInt = 1800
    frames_per_second: PositiveInt = 20
    chat_per_player_per_minute: PositiveInt = 30
    chat_per_table_per_minute: PositiveInt = 120
    wrong_codes_per_10_minutes: PositiveInt = 120
    new_players_per_hour: PositiveInt = 200
    tables_per_player: PositiveInt = 50
    sockets_per_player: PositiveInt = 32
    sockets_per_address: PositiveInt = 500

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, proxies: str) -> str:
        listed = filter(None, map(str.strip, proxies.split(",")))
        return proxies if proxies == "*" else ",".join(str(ip_network(each)) for each in listed)

    @field_validator("push_services")
    @classmethod
    def _hosts(cls, services: str) -> str:
        listed = [each.strip() for each in services.lower().split(",")]
        if not all(re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:[0-9]+)?", each) for each in listed):
            raise ValueError("write host names like push.example.org or *.example.org, or off")
        return ",".join(listed)

    @field_validator("workers")
    @classmethod
    def _one_worker_on_sqlite(cls, workers: int, given: ValidationInfo) -> int:
        if workers > 1 and given.data.get("database", "").startswith("sqlite"):
            raise ValueError("SQLite takes one worker; for more, use a postgresql:// database")
        return workers

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if not url:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or set("?# ") & set(url):
            raise ValueError("write an address like https://example.org/carte")
        return url.rstrip("/")

    @property
    def sub_path(self) -> str:
        """Such as `/carte`, or empty."""
        return urlsplit(self.public_url or "").path
