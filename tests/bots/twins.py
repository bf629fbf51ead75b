"""Twins of a position: the same to one seat, and different in all that it may not know."""

from msgspec.structs import replace

from app.rules.engine import Chance, checkpoint
from app.rules.engine.knowledge import redeal, unseen_by
from app.rules.engine.questions import Together, Write
from app.rules.engine.runner import Runner
from app.rules.engine.views import Patch


def twin_of(real, seat, dice):
    """A twin, and the names of the changes that it has: those that the seat would not notice."""
    twin, made = replayed(real, real.checkpoint, real.answers), set()
    noticed = experience(twin, seat)
    for change in (other_faces, other_order, other_seed, other_answers):
        try:
            changed = replayed(twin, *change(twin, seat, dice))
        except IndexError:
            continue  # An answer that was given is not on offer with these cards.
        differs = (changed.checkpoint, changed.answers) != (twin.checkpoint, twin.answers)
        if differs and seat in changed.asked and experience(changed, seat) == noticed:
            twin = changed
            made.add(change.__name__)
    return twin, made


def replayed(like, saved, answers):
    """As `Runner.replay`, with the step's events, and its cards as they first lay."""
    game = checkpoint.load(type(like.game), saved)
    game.events, cards = [], cards_of(game)
    runner = Runner(game)
    for answer in answers:
        if answer[0] not in runner.asked:
            raise IndexError
        runner.answer(*answer)
    runner.cards = cards
    return runner


def cards_of(game):
    return [card for zone in game.all_zones for card in zone]


def experience(runner, seat):
    """What the seat was sent during this step, and the cards that it knows."""
    viewer, game = 1 << seat, runner.game
    patch = Patch(game.events, viewer)
    known = [
        sorted(
            (card.face.id, 0 if zone.is_hand else place)
            for place, card in enumerate(zone)
            if card.known & viewer
        )
        for zone in game.all_zones
    ]
    pieces = [piece for piece in game.pieces() if piece.to & viewer]
    return patch.ops, patch.events, known, pieces, len(runner.options(seat))


def other_faces(runner, seat, dice):
    now = replayed(runner, runner.checkpoint, runner.answers)
    redeal(now.game, unseen_by(now.game, 1 << seat), Chance(str(dice.random())))
    before = checkpoint.load(type(runner.game), runner.checkpoint)
    for card, later in zip(cards_of(before), now.cards, strict=True):
        card.face = later.face
    return checkpoint.save(before), runner.answers


def other_order(runner, seat, dice):
    """This also changes which card another seat has laid face down during the step."""
    before = checkpoint.load(type(runner.game), runner.checkpoint)
    for zone in before.all_zones:
        if zone.is_hand and not zone.seen_by >> seat & 1:
            dice.shuffle(zone)
    return checkpoint.save(before), runner.answers


def other_seed(runner, seat, dice):
    before = checkpoint.load(type(runner.game), runner.checkpoint)
    before.setup = replace(before.setup, seed="another seed")
    return checkpoint.save(before), runner.answers


def other_answers(runner, seat, dice):
    answers = list(runner.answers)
    if type(runner.question) is Together:
        for place in range(len(answers) - len(runner.given), len(answers)):
            other, given, _ = answers[place]
            options = enumerate(runner.options(other))
            rest = [i for i, option in options if i != given and type(option) is not Write]
            answers[place] = (other, dice.choice(rest or [given]), None)
    return runner.checkpoint, answers
