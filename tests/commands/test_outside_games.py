"""Games from outside the project, each time in a process of its own, as a host would add them."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import tavolata
from app.rules import engine
from app.rules.registry import problems
from tests.support.pages import config_in, read
from tests.support.server import ROOT, ok, play_out, server_process

PROGRAMS = {"tavolata": "app", "pytest": "pytest"}
#: A file that a page tells its reader to write, or commands to run.
BLOCK = re.compile(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```|```sh\n(.*?)```", re.DOTALL)


def run(command, folder, check=True):
    program, *arguments = shlex.split(command)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(folder / "site")])}
    # -P leaves the current folder off the path, as an installed command does.
    line = [sys.executable, "-P", "-m", PROGRAMS[program], *arguments]
    done = subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def follow(page, folder, only=None):
    """Write a page's files and run its commands, in order. Gives what the commands printed."""
    printed = []
    for name, content, commands in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
        if name and only in (None, name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
        printed += [run(command, folder) for command in commands.splitlines() if not only]
    return printed


@pytest.fixture
def games(tmp_path):
    """A folder with Twelve: its rules.py and nothing else."""
    follow("adding-a-game.md", tmp_path, only="games/twelve/rules.py")
    return tmp_path / "games"


def test_the_projects_own_games_all_load_and_have_no_stray_file():
    assert list(problems()) == []


def test_the_front_door_hands_on_the_whole_engine():
    assert all(getattr(tavolata.rules, name) is getattr(engine, name) for name in engine.__all__)


def test_the_tutorial_works_at_every_step(tmp_path):
    printed = follow("adding-a-game.md", tmp_path)
    assert [done.stderr for done in printed] == [""] * 4
    normal, random = re.findall(r"\d (?:normal|random) +([\d.]+)", printed[-1].stdout)
    assert float(normal) > float(random)


def test_the_python_page_works(tmp_path, capsys):
    (done,) = follow("python.md", tmp_path)
    assert "mybot:choose" in done.stdout
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[1], {}
    )
    assert "Winners: [" in capsys.readouterr().out


def test_a_local_match_refuses_an_answer_that_is_not_the_seats():
    match = tavolata.LocalMatch("leader", 2, seed="1")
    before = match.view(0)
    with pytest.raises(engine.Refusal):
        match.play(1, match.answers(0)[0])
    assert (match.view(0), match.answers(1)) == (before, [])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "Cannot load the bot mine:choose"),
        ("def choose(turn): return 7", "gave 7 at play_card"),
    ],
)
def test_a_faulty_bot_of_ones_own_is_named_in_one_line(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    done = run("tavolata simulate leader --bots mine:choose,hard", tmp_path, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr


def test_a_new_game_passes_its_tests_and_is_not_written_twice(tmp_path):
    command = """tavolata new-game 'Città "alta"'"""
    assert "games/citta_alta" in run(command, tmp_path).stdout.replace(os.sep, "/")
    assert " passed" in run("pytest games/citta_alta", tmp_path).stdout
    done = run("tavolata simulate citta-alta --games games --bots normal,easy --json", tmp_path)
    assert (json.loads(done.stdout)["finished"], done.stderr) == (100, "")
    assert "exists" in run(command, tmp_path, check=False).stderr


def test_a_package_adds_a_game_by_its_entry_point(tmp_path, games):
    shutil.move(games, site := tmp_path / "site")
    (site / "twelve-1.0.dist-info").mkdir()
    (site / "twelve-1.0.dist-info/METADATA").write_text("Name: twelve\nVersion: 1.0\n")
    (site / "twelve-1.0.dist-info/entry_points.txt").write_text("[tavolata.games]\ntwelve = twelve")
    assert json.loads(run("tavolata simulate twelve --json", tmp_path).stdout)["finished"] == 100


def test_each_faulty_folder_is_named_in_one_line_and_the_rest_are_played(tmp_path, games):
    rules = (games / "twelve/rules.py").read_text()

    def variant(id):
        return rules.replace("twelve", id)

    files = {
        "broken/rules.py": "x = 1\ny = 1 / 0",
        "clash/rules.py": variant("clash").replace('id="clash"', 'id="leader"'),
        "empty/rules.py": "",
        "misnamed/rule.py": variant("misnamed"),
        "twelve/bots.py": "def choose(turn): ...",
        "unset/rules.py": variant("unset").replace("CARDS * 4", "CARD * 4"),
        "untexted/rules.py": variant("untexted"),
        "untexted/en.toml": "tagline = oops",
    }
    for name, content in files.items():
        (games / name).parent.mkdir(exist_ok=True)
        (games / name).write_text(content)
    done = run("tavolata simulate twelve --games games --json", tmp_path)
    expected = [
        "broken is left out: ZeroDivisionError: division by zero (rules.py, line 2).",
        "clash is left out: its id, leader, is taken by",
        "empty is left out: rules.py must define one Game with an info, not 0.",
        "misnamed is left out: it has no rules.py.",
        "unset is left out: NameError",
        "untexted is left out: en.toml: Invalid value (at line 1",
        "bots.py is not used. Should it be bot.py?",
    ]
    for part, line in zip(expected, done.stderr.splitlines(), strict=True):
        assert part in line


def config_of(server, path):
    return config_in(read(server, path))


def drawn_in(server, sprite):
    return {node.get("id") for node in ElementTree.fromstring(server.http.get(sprite).text).iter()}


def test_bare_rules_are_served_and_their_records_outlive_them(tmp_path, games):
    faces = {f"twelve-{value}" for value in range(1, 7)} | {"back"}
    with server_process(tmp_path, games=games) as server:
        ada, bob = server.guest(), server.guest("Bob")
        code, running = ada.open_table("twelve", bob, empty=1), ada.open_table("twelve", bob)
        ok(ada.post(f"/tables/{code}/seats", bot="hard"))
        for path in ("/", "/games/twelve", "/games/twelve/rules", f"/t/{code}"):
            assert server.http.get(path).status_code == 200, path
        assert faces <= drawn_in(server, config_of(server, f"/t/{code}")["sprite"])
        match = ada.start(code)
        clients = ada.connect(code), bob.connect(code)
        play_out(*clients, moves=3)
        for client in clients:
            client.send(type="resign", match=match)
        clients[0].until(lambda view: view["result"])
        ada.start(running)
    assert "failed" not in (tmp_path / "server.log").read_text()
    with server_process(tmp_path) as server:
        server.http.cookies["tavolata_token"] = ada.token
        for path in (
            "/", "/matches", "/matches?game=twelve", f"/players/{ada.id}", "/leaderboards",
            f"/matches/{match}/frames", f"/api/v1/matches/{match}/moves", "/api/v1/me/data",
            "/api/v1/matches?game=twelve", "/api/v1/matches/export?format=csv", "/api/v1/me/tables",
        ):  # fmt: skip
            assert server.http.get(path).status_code == 200, path
        assert faces <= drawn_in(server, config_of(server, f"/matches/{match}")["sprite"])
        assert server.http.get(f"/t/{running}").status_code == 404
        assert server.http.get("/matches?game=never-played").status_code == 404


def test_the_version_is_printed(tmp_path):
    assert run("tavolata --version", tmp_path).stdout == f"{tavolata.__version__}\n"
