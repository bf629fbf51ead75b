"""Three piles and the meter of the run in the middle, and three nets at each seat."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    box,
    fan,
    mark,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.accalappiamostri.position import (
    BONUSES,
    DECKS,
    HAND_SIZE,
    LOCKS,
    SIXES_TO_WIN,
    AccalappiaMostriPosition,
    bonus_of,
)


def layout(game: AccalappiaMostriPosition) -> Json:
    piles = box(
        pile(game.waste, "discards", style="uncounted"),
        pile(game.matched, "matched", style="uncounted"),
        pile(game.deck, "deck"),
        style="piles",
    )
    return table(
        top=[spot("status")],
        centre=[piles, spot("meter")],
        seats=[
            [fan(hand), row(sixes, "caught", slots=SIXES_TO_WIN, style="nets")]
            for hand, sixes in zip(game.hands, game.caught, strict=True)
        ],
    )


def pieces(game: AccalappiaMostriPosition) -> Iterator[Piece]:
    state, decks = game.state, DECKS[game.players]
    if state.tie_break:
        yield badge("decks", "status", "extra_deck", style="alert")
    else:
        deck = min(state.decks_used + 1, decks)
        yield badge("decks", "status", say("deck_of", n=deck, total=decks))
    for length in range(1, HAND_SIZE + 1):
        notch = f"notch_{length}" if length in BONUSES else say("notch", n=length)
        style = "notch"
        if length <= len(state.run):
            style += " reached" if bonus_of(state.run) else " idle"
        label = BONUSES.get(length)
        if length == LOCKS and game.options["take_or_lock"]:
            label = "bonus_lock_or_take"
        yield badge(f"notch{length}", "meter", notch, label=label, style=style)
    for sixes in game.caught:
        for six in sixes:
            if six.face in state.locked:
                yield mark(six, "locked", label="locked")
