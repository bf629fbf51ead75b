"""The cards that sign children in."""

from math import log2, perm

import pytest

from app.store.clubs.card_words import NUMBERS, WORDS_ON_A_CARD, vocabularies
from app.texts import LANGUAGES
from tests.clubs.classroom import Classroom
from tests.guards.asking import ask
from tests.support.pages import config_in, read
from tests.support.server import Guest, ok, problem, serving


def key_of(card):
    return card["url"].partition("/card#")[2]


def other_number(words):
    return f"{words[:-2]}{10 + int(words[-2:]) % 89}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_are_short_and_plain_and_hard_to_guess(language):
    words = vocabularies()[language]
    assert all(word.isalpha() and word.islower() and len(word) <= 5 for word in words)
    assert log2(perm(len(set(words)), WORDS_ON_A_CARD) * len(NUMBERS)) > 38


def test_a_card_signs_in_by_its_key_or_by_its_words_however_they_are_typed(server):
    room = Classroom(server, "Ada", language="it")
    ((child, card),) = room.cards().items()
    *words, number = card["words"].split()
    assert set(words) <= set(vocabularies()["it"])
    typed = f" {'-'.join(words).title()}{number}. ".replace("a", "à")
    for shown in ({"key": key_of(card)}, {"words": card["words"]}, {"words": typed}):
        signed_in = ok(room.show(**shown))
        assert signed_in["club"] == room.id
        assert ok(Guest(server, signed_in).get("/me"))["id"] == child
    assert problem(room.show(words=other_number(card["words"]))) == (401, "bad_card")
    assert problem(room.show(key=card["words"])) == (401, "bad_card")
    assert problem(room.show(key="\0")) == (401, "bad_card")
    assert problem(room.show(words=" ".join(words))) == (422, "card_incomplete")
    assert problem(room.show(words=f"x{card['words']}")) == (422, "card_misspelt")


def test_a_replaced_card_is_dead_and_so_are_its_devices(server):
    room = Classroom(server, "Ada", "Bo")
    (ada, bo), old = room.children, room.cards()
    finder = room.sign_in(ada)
    code = ok(finder.post("/me/recovery-code"))["key"]
    ok(room.teacher.post(f"{room.path}/cards/{ada}"))
    assert problem(finder.get("/me")) == (401, "bad_token")
    assert problem(server.stranger.post("/sign-in", key=code)) == (401, "bad_key")
    for shown in ({"words": old[ada]["words"]}, {"key": key_of(old[ada])}):
        assert problem(room.show(**shown)) == (401, "bad_card")
    assert room.sign_in(ada).id == ada
    assert room.cards()[bo] == old[bo]


def test_a_shared_tablet_signs_the_last_child_out_but_never_an_adult(server):
    room = Classroom(server, "Ada", "Bo")
    ada, card = room.sign_in(room.children[0]), room.cards()[room.children[1]]
    for last in (ada, room.teacher):
        cookie = {"Cookie": f"tavolata_token={last.token}"}
        warned = 'id="displaced"' in read(server, "/card", **cookie)
        assert warned == (last is room.teacher)
        ok(ask(server, "POST", "/api/v1/sign-in/card", json={"key": key_of(card)}, headers=cookie))
    assert problem(ada.get("/me")) == (401, "bad_token")
    ok(room.teacher.get("/me"))


@pytest.mark.parametrize(
    ("next", "onward"), [("/t/abc", "t/abc"), ("//example.org", ""), ("https://example.org", "")]
)
def test_the_card_page_leads_on_only_within_the_site(server, next, onward):
    assert f'data-onward="{onward}"' in read(server, f"/card?next={next}")


def test_a_clumsy_class_meets_no_limit_but_a_guesser_does(tmp_path):
    with serving(tmp_path, rate_limits=True) as server:
        room = Classroom(server, *(f"Child {n}" for n in range(30)))
        for card in (cards := room.cards().values()):
            slips = [f"x{card['words']}"] * 3 + [other_number(card["words"])] * 3
            assert {room.show(words=slip).status_code for slip in slips} == {422, 401}
            ok(room.show(words=card["words"]))
        guesses = [problem(room.show(words=other_number(card["words"])))[1] for _ in range(60)]
        assert "too_many_guesses" in guesses
        # Nor can the guesser keep the class from scanning.
        for card in cards:
            ok(room.show(key=key_of(card)))


def test_on_a_private_server_a_card_opens_the_club_and_no_more(tmp_path):
    with serving(tmp_path, passphrase="right") as server:
        server.http.headers["Tavolata-Passphrase"] = "right"
        room = Classroom(server, "Ada")
        (card,) = room.cards().values()
        del server.http.headers["Tavolata-Passphrase"]
        read(server, "/card")
        ada = Guest(server, ok(room.show(words=card["words"])))
        assert config_in(read(server, room.path, **ada.headers))["me"]["name"] == "Ada"
        read(server, "/leaderboards", 401, **ada.headers)
