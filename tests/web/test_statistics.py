import pytest
from openskill.models import BradleyTerryFull

from app.store.records.recording import anonymise, void
from tests.support.pages import read
from tests.support.server import play_out, problem

EVERYONE = ("ada", "bob", "cy", "di")


def ratings(books, *people):
    return [books.standing(person)["rating"] for person in people]


def board(books, game="leader", **query):
    found = books.read(f"/games/{game}/leaderboard", **query)
    return found["by"], [(each["rank"], each["id"], each["wins"]) for each in found["items"]]


def test_a_match_between_people_is_rated_as_soon_as_its_result_is_seen(server, books):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    id = ada.start(code)
    play_out(ada.connect(code), bob.connect(code))
    match, moves = books.read(f"/matches/{id}"), books.read(f"/matches/{id}/moves")["items"]
    assert match["rated"]
    assert match["moves"] == sum(move["kind"] == "answer" for move in moves)
    assert [books.standing(each.id)["rated_matches"] for each in (ada, bob)] == [1, 1]


def test_ratings_are_openskills_for_many_players_and_for_teams(books):
    model = BradleyTerryFull()
    alone = model.rate([[model.rating()] for _ in EVERYONE], ranks=[2, 1, 2, 4])
    (ada,), (bob,), (cy,), (di,) = alone
    (ada, cy), (bob, di) = model.rate([[ada, cy], [bob, di]], ranks=[3, 1])
    books.finish(*EVERYONE, ranks=[2, 1, 2, 4])
    books.finish(*EVERYONE, teams=[0, 1, 0, 1], ranks=[3, 1, 3, 1])
    expected = [round(1000 + 40 * each.ordinal()) for each in (ada, bob, cy, di)]
    assert ratings(books, *EVERYONE) == expected
    chart = books.read("/players/di/ratings/leader")["items"]
    assert [point["rating"] for point in chart[1:]] == [expected[3]]


def test_one_against_three_is_an_even_contest(books):
    books.finish(*EVERYONE, teams=[0, 1, 1, 1], ranks=[1, 1, 1, 1])
    assert len(set(ratings(books, *EVERYONE))) == 1


def test_which_matches_go_unrated(books):
    books.finish("ada", "bob", None)
    books.finish("ada", "bob", unrated=True)
    books.finish("ada", "bob", teams=[0, 0], ranks=[1, 1])
    books.finish("ada")
    books.finish("ada", "bob", ending="abandoned", winners=[])
    assert not any(match["rated"] for match in books.read("/matches")["items"])
    standing = books.standing("ada")
    assert (standing["rating"], standing["matches"], standing["streak"]) == (None, 4, 4)
    books.finish("ada", "bob", ending="resigned")
    books.finish("ada", "bob", hinted=[1])
    assert books.standing("bob")["rated_matches"] == 2


def test_a_solitaire_has_wins_and_streaks(books):
    for won in (True, True, True, False, True):
        books.finish("ada", game="mostro-solitario", winners=[0] if won else [])
    standing = books.standing("ada")
    assert [standing[key] for key in ("matches", "wins", "streak", "best_streak")] == [5, 4, 1, 3]
    assert board(books, "mostro-solitario") == ("wins", [(1, "ada", 4)])


def test_rivals_and_head_to_head(books):
    books.finish("cy", "ada", "bob")
    books.finish("ada", "bob", ranks=[1, 1])
    books.finish("bob", "ada", game="tana")
    books.finish("ada", "bob", teams=[0, 0], ranks=[1, 1])
    statistics = books.read("/players/ada/statistics")
    assert (statistics["matches"], statistics["wins"]) == (4, 2)
    assert [(rival["id"], rival["matches"]) for rival in statistics["rivals"]] == [
        ("bob", 4),
        ("cy", 1),
    ]
    assert books.read("/players/ada/versus/bob")["games"] == [
        {"game": "leader", "matches": 3, "ahead": 1, "level": 1, "behind": 0, "together": 1},
        {"game": "tana", "matches": 1, "ahead": 0, "level": 0, "behind": 1, "together": 0},
    ]
    assert problem(books.get("/players/ada/versus/nobody")) == (404, "unknown_player")


def test_a_leaderboard_for_a_period(books):
    books.finish("ada", "bob", at="2026-01-05")
    books.finish("cy", "di", at="2026-02-05")
    books.finish("bob", "ada", at="2026-02-06")
    books.finish("bob", "ada", at="2026-03-01")
    assert board(books, until="2026-01-31") == ("rating", [(1, "ada", 1), (2, "bob", 0)])
    february = board(books, by="wins", since="2026-02-01", until="2026-02-28")
    assert sorted(february[1]) == [(1, "bob", 1), (1, "cy", 1)]
    assert board(books, by="wins", limit=1) == ("wins", [(1, "bob", 2)])
    assert board(books, by="rating", since="2027-01-01") == ("rating", [])
    assert problem(books.get("/games/chess/leaderboard")) == (422, "unknown_game")


def test_a_games_length_and_wins_by_turn_order(books):
    for match in range(10):
        books.finish(
            "ada", "bob", ranks=[1, 2] if match < 8 else [2, 1], seconds=50 + match % 2 * 20
        )
    books.finish("ada", None, "bob", ranks=[1, 1, 3])
    books.finish("ada", "bob", ending="resigned")
    two, three = books.read("/games/leader/statistics")["table_sizes"]
    assert (two["seats"], two["matches"], three["seats"]) == (2, 10, 3)
    # Wilson's interval for 8 in 10, and 60 ± 1.96 × 10.54 / √10.
    first = two["by_turn_order"][0]["rate"]
    assert first == pytest.approx({"value": 0.8, "low": 0.490, "high": 0.943}, abs=0.001)
    assert two["seconds"] == {"value": 60, "low": 53.47, "high": 66.53}
    assert [turn["wins"] for turn in three["by_turn_order"]] == [0.5, 0.5, 0]
    assert three["moves"] == {"value": 48, "low": None, "high": None}
    assert books.read("/games/leader/statistics", bots=True)["matches"] == 1


def test_voiding_takes_a_match_out_of_every_figure_once(books):
    routes = [f"/players/{person}/statistics" for person in EVERYONE]
    routes += ["/games/leader/statistics", "/games/leader/leaderboard"]
    books.finish("ada", "bob")
    before = [books.read(route) for route in routes]
    cheated = books.finish("bob", "ada", "cy", at=1000)
    assert [books.do(void, id) for id in (cheated, cheated, "nothing")] == [True, True, False]
    assert [books.read(route) for route in routes] == before
    record = books.read(f"/matches/{cheated}")
    assert (record["voided"], record["rated"]) == (True, False)


def test_voiding_the_only_rated_match_leaves_a_leaderboard_page_without_ratings(server, books):
    def offers_ratings():
        return "by=rating" in read(server, "/leaderboards?game=leader")

    books.finish("ada", "bob", unrated=True)
    rated = books.finish("bob", "ada")
    assert offers_ratings()
    books.do(void, rated)
    assert not offers_ratings()


def test_voiding_an_old_match_keeps_the_later_ones(books):
    books.finish("ada", "bob")
    lost = books.finish("bob", "ada")
    books.finish("ada", "cy")
    ada, cy = ratings(books, "ada", "cy")
    books.do(void, lost)
    standing = books.standing("ada")
    assert (standing["matches"], standing["streak"]) == (2, 2)
    assert standing["rating"] > ada
    assert ratings(books, "cy") == [cy]


def test_an_erased_player_leaves_an_anonymous_seat(books):
    id = books.finish("ada", "bob")
    standing = books.standing("bob")
    books.do(anonymise, "ada")
    seats = books.read(f"/matches/{id}")["players"]
    assert [(seat["id"], seat["name"], seat["rank"]) for seat in seats] == [
        (None, "", 1),
        ("bob", "bob", 2),
    ]
    assert books.standing("bob") == standing
    assert books.read("/players/bob/statistics")["rivals"] == []
    assert board(books) == ("rating", [(1, "bob", 0)])


def test_a_periods_streaks_are_made_of_its_own_wins(books):
    for day, won in enumerate("WWWWWLWLWWL", 1):
        books.finish("ada", winners=[0] if won == "W" else [], at=f"2026-03-{day:02}")

    def streaks(since, until):
        period = {"since": f"2026-03-{since}", "until": f"2026-03-{until}"}
        (row,) = books.read("/games/leader/leaderboard", **period)["items"]
        return row["streak"], row["best_streak"]

    periods = [(1, 11), (3, 5), (5, 8), (6, 8), (6, 10), (3, 11)]
    assert [streaks(*each) for each in periods] == [(0, 5), (3, 3), (0, 1), (0, 1), (2, 2), (0, 3)]


def test_a_match_that_nobody_won_moves_no_rating(books):
    match = books.finish("ada", "bob", winners=[])
    assert not books.read(f"/matches/{match}")["rated"]
    assert ratings(books, "ada", "bob") == [None, None]


@pytest.mark.parametrize("period", [{}, {"since": "2020-01-01"}])
def test_a_rating_is_provisional_and_ranks_last_until_it_counts_five_matches(books, period):
    for _ in range(4):
        books.finish("ada", "bob")
    assert books.standing("bob")["provisional"]
    books.finish("ada", "bob")
    books.finish("cy", "di")
    rows = books.read("/games/leader/leaderboard", **period)["items"]
    assert [(row["id"], row["provisional"]) for row in rows] == [
        ("ada", False),
        ("bob", False),
        ("cy", True),
        ("di", True),
    ]
    assert rows[2]["rating"] > rows[1]["rating"]
