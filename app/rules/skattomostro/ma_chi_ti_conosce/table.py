"""A quiz show: the question and its answers on a stage, with the prizes in front of it."""

from collections.abc import Iterator

from app.rules.engine import (
    Json,
    Piece,
    badge,
    box,
    counter,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.ma_chi_ti_conosce.position import MaChiTiConoscePosition

JOBS = ("job_asker", "job_answerer", "job_bettor", "job_guesser")


def layout(game: MaChiTiConoscePosition) -> Json:
    # The secret number lies beside the question: under the answers it would seem to mark one.
    secret, *laid = [
        pile(zone, zone.id, style="uncounted optional")
        for zone in (game.position, game.guess, game.bet)
    ]
    prizes = [
        pile(zone, zone.id, style=f"uncounted won {game.colour_of(pair)}", browse=True)
        for pair, zone in enumerate(game.prizes)
    ]
    piles = [pile(zone, zone.id, style="uncounted") for zone in game.prize_piles]
    return table(
        top=[spot("status")],
        centre=[
            box(pile(game.turned, "turned", style="bare"), spot("screen"), secret, style="quiz"),
            spot("answers"),
            box(*laid, style="laid"),
            box(prizes[0], *piles, prizes[1], style="shelf"),
        ],
        seats=[[] for _ in game.seats],
        seating="strip",
    )


def pieces(game: MaChiTiConoscePosition) -> Iterator[Piece]:
    state = game.state
    yield badge("challenge", "status", game.progress, style="light")
    if state.refusals:
        yield badge("refusals", "status", say("refusals", n=state.refusals), style="alert")
    for seat, job in zip(game.jobs, JOBS, strict=True):
        colour = game.colour_of(seat)
        yield badge(f"job{seat}", seat, job, art=f"sym-{colour}", style=colour)
    if state.question:
        yield badge("question", "screen", state.question, owner=game.jobs[1], style="light")
    else:
        yield badge("form", "screen", f"form_{game.form.id}", style="light")
        yield badge("manners", "answers", "manners", style="plain")
    for number, answer in enumerate(state.answers, 1):
        verdict = "" if not state.truth else "true" if number == state.truth else "false"
        guessed = "guessed" if game.guess and game.guess.top.face.value == number else ""
        style = f"answer {verdict} {guessed}".strip()
        yield counter(f"answer{number}", "answers", number, answer, style=style)
    if game.bet:
        yield badge("wager", game.bet, f"bet_{game.bet.top.face.value}", style="light")
    for pair, (prizes, total) in enumerate(zip(game.prizes, game.totals(), strict=False)):
        colour = game.colour_of(pair)
        tally = say("tally", n=len(prizes), points=total)
        yield badge(
            f"tally{pair}", "status", tally, art=f"sym-{colour}", style=colour, to=prizes.seen_by
        )
