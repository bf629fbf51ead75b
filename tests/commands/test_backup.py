import threading
from datetime import date

import pytest

from app.cli import main
from app.commands.serve import daily_backups
from app.settings import Settings
from app.store.database.archive import check_archive
from app.store.database.connections import open_database
from tests.support.server import database_in, ok, serving, wait_until


def tavolata(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code


@pytest.fixture
def earlier(tmp_path):
    """Three daily backups, and two files that are none."""
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in ("daily-2020-01-01", "daily-2020-01-02", "daily-2020-01-03", "before-upgrade"):
        (folder / f"tavolata.db-{name}.ndjson.gz").touch()
    (folder / "other.db-daily-2020-01-01.ndjson.gz").touch()
    return set(folder.iterdir())


def test_a_sign_in_survives_backup_and_restore(tmp_path, capsys):
    file, new = tmp_path / "copy.gz", database_in(tmp_path / "new")
    with serving(tmp_path) as server:
        ada = server.guest("Ada")
        assert tavolata("backup", file, "--database", database_in(tmp_path)) == 0
    assert tavolata("restore", file, "--database", new) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [
        "Saved",
        "Restored",
    ]
    with serving(tmp_path, database=new) as server:
        assert ok(server.welcome_back(ada).post("/tables", game="leader", seats=2))["code"]


def test_a_missing_backup_gets_one_line(tmp_path):
    file = tmp_path / "copy.gz"
    said = tavolata("restore", file, "--database", database_in(tmp_path))
    assert said == f"Cannot restore {file}: No such file or directory"


def test_the_daily_backup_takes_the_place_of_the_oldest(tmp_path, earlier, monkeypatch):
    monkeypatch.setattr(daily_backups, "FIRST_CHECK", 0)
    open_database(database_in(tmp_path)).dispose()
    oldest = tmp_path / "backups/tavolata.db-daily-2020-01-01.ndjson.gz"
    with daily_backups.daily_backups(Settings(database=database_in(tmp_path), backups_kept=3)):
        wait_until(lambda: not oldest.exists(), "the backup")
    [new] = set(oldest.parent.iterdir()) - earlier
    assert check_archive(new)
    assert earlier - set(oldest.parent.iterdir()) == {oldest}


def test_a_failed_daily_backup_is_logged_and_removes_none(tmp_path, earlier, caplog):
    settings = Settings(database=database_in(tmp_path), backups_kept=1)
    daily_backups.back_up_for(date(2020, 1, 4), settings, threading.Event())
    assert "no such database" in caplog.text
    assert set((tmp_path / "backups").iterdir()) == earlier
