"""What a seat sees, what it remembers, and what a bot imagines from that."""

from app.rules.engine import Button, Chance, Face, ask, only
from app.rules.engine.knowledge import unseen_by
from tests.engine.toy import toy


def after(action, **zones):
    def step(self):
        yield ask(0, "go", [Button("go")], final=True)
        action(self)
        yield ask(0, "stop", [Button("stop")])

    table = toy(step, **zones)
    table.play(0, "go")
    return table


def remembered(table, seat, zone):
    unseen = unseen_by(table.game, only(seat))
    return sorted(card.face.id for card in zone if card not in unseen)


def test_chance_is_the_same_on_every_python():
    # From `printf 'seed:1' | openssl dgst -shake128`, read as a little-endian number.
    assert Chance("seed").below(1 << 128) == int.from_bytes(
        bytes.fromhex("952544af61f9c5d3996aac25875c1f54"), "little"
    )


def test_a_card_turned_back_leaves_the_view_but_not_the_memory():
    def peek(self):
        self.show(self.grid[0], only(1))
        self.hide(self.grid[0])

    table = after(peek, grid="red-1@a red-2@b")
    assert table.sees(1, "grid") == []
    assert "red-1" not in str(table.sent(0))
    assert remembered(table, 1, table.game.grid) == ["red-1"]
    assert remembered(table, 0, table.game.grid) == []


def test_a_pile_shows_only_its_top_even_when_a_packet_lands_on_it():
    table = after(
        lambda self: self.move_all(self.grid, self.pile), pile="red-1", grid="red-2 red-3"
    )
    assert table.sees(None, "pile") == ["red-3"]
    assert "red-2" not in str(table.sent(None))


def test_a_blind_pick_erases_what_others_knew_of_a_hand():
    def take(self):
        self.move(self.open.top, self.hands[1])

    def take_and_pick(self):
        take(self)
        self.move(self.blind_pick(self.hands[1]), self.hands[2])

    table = after(take, open="red-1")
    assert remembered(table, 0, table.game.hands[1]) == ["red-1"]
    table = after(take_and_pick, open="red-1")
    assert remembered(table, 0, [*table.game.hands[1], *table.game.hands[2]]) == []


def test_a_card_played_is_taken_for_the_copy_that_was_known():
    def take_one_play_the_other(self):
        self.move(self.open.top, self.hands[1])
        self.move(self.hands[1][0], self.pile)

    table = after(take_one_play_the_other, open="skatto-base", hand1="skatto-base")
    assert remembered(table, 0, table.game.hands[1]) == []


def test_a_bot_imagines_the_same_whatever_the_unseen_cards_are():
    def imagined(table):
        game = table.match.knowledge(0).imagine(Chance("bot")).game
        return [zone.faces for zone in game.all_zones], game.chance.seed

    one = after(lambda self: None, seed="one", hand0="red-1 red-2 red-3")
    other = after(lambda self: None, seed="other", hand0="red-1 red-2 red-3")
    assert one["hand1"] != other["hand1"]
    assert imagined(one) == imagined(other)
    assert imagined(one)[0][4] == [Face.named(f"red-{value}") for value in (1, 2, 3)]
