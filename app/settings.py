"""What a host can set. Each field is also an environment variable, `TAVOLATA_<FIELD>`."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('tavolata', appauthor=False) / 'tavolata.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TAVOLATA_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    database: str = Field(default_factory=_default_database, repr=False)
    workers: int = 1
    #: Where automatic backups go: by default beside a SQLite file, or in the data folder.
    backup_folder: Path | None = None
    #: How many daily backups to keep. At 0, none is taken.
    backups_kept: int = Field(default=7, ge=0)
    #: The address that players open. Its path, if any, is the sub-path of the whole site.
    public_url: str | None = None
    #: Scales every wait made for people's sake. At 0, matches have no clock.
    pace: float = Field(default=1, ge=0, le=100)
    rate_limits: bool = True

    @field_validator("workers")
    @classmethod
    def _one_worker(cls, workers: int) -> int:
        if workers != 1:
            raise ValueError("the server runs as one worker")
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
