"""A turn, the cards played in it, and the reactions to them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    ask,
    line,
    pause,
    say,
    together,
    window,
)
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    DECK,
    FAMILIES,
    FLASH,
    SELFIE,
)
from app.rules.skattomostro.shared import draw_rebuilding
from app.rules.skattomostro.skatto_in_campo import goalmouth, table
from app.rules.skattomostro.skatto_in_campo.pitch import (
    BOX,
    CORNER_CARD,
    DEPTH,
    GOAL,
    GOAL_CARD,
    KEEPERS,
    KITS,
    LINE,
    LINE_UP,
    NUMBER,
    PITCH,
)
from app.rules.skattomostro.skatto_in_campo.plays import (
    YELLOWS,
    Play,
    Reaction,
    options,
)
from app.rules.skattomostro.skatto_in_campo.position import HAND_SIZE
from app.rules.skattomostro.skatto_in_campo.steps import legal_steps

INJURY_TURNS = 5
TURNS_FOR_GOAL_KICK = 2
SECONDS_TO_REACT = 10
DEFENDERS = (2, 3)


EXCHANGE = Button("exchange", style="quiet")
END_TURN = Button("end_turn")
PLAY_ON = Button("play_on")


class SkattoInCampo(goalmouth.CampoRules):
    info = Info(
        id="skatto-in-campo",
        name="sKatto! in campo",
        deck=DECK,
        players=(2,),
        age=8,
        minutes=(20, 30),
        categories=("tactics", "sport", "board"),
        options=(
            TableOption("turns_each", 30, (15, 30, 45)),
            TableOption("minutes", 0, (0, 10, 20, 30)),
            TableOption("only_at_goal", house_rule=True),
        ),
        version=2,
        # A portrait in a kit's colour would seem to say which team is whose.
        reserved_colours=tuple(map(FAMILIES.index, KITS)),
        ratings=Ratings(complexity=3, concentration=3, strategy=3, luck=2),
        goal_art=(
            "fig-black-6 fig-pink-6",
            "skatto-base skatto-doppio skatto-flash",
            "pink-1 ladrodirullini scattomosso",
        ),
    )

    # A turn

    def step(self) -> Step:
        state = self.state
        if not state.kicked_off:
            orders = yield together(dict.fromkeys(self.seats, "place_keeper"), arrangements)
            for seat, order in orders.items():
                self.arrange(seat, *order)
            state.kicked_off = True
            return
        seat = self.after(self.first, state.turns)
        if state.penalty_due:
            state.penalty_due = False
            yield from goalmouth.penalty(self, seat)
        else:
            if state.ball in GOAL[1 - seat] and state.keeper_turns >= TURNS_FOR_GOAL_KICK:
                self.shout("keeper_too_slow", seat=1 - seat)
                yield from goalmouth.corner(self, seat)
            yield from self.step_pawns(seat)
            yield from self.act(seat)
        state.keeper_turns += state.ball in GOAL[seat]
        yield from self.recover(seat)
        state.turns += 1
        is_over = state.turns % 2 == 0 if self.out_of_time else not self.turns_left
        if is_over and not state.penalty_due:
            reason = "drawn" if state.goals[0] == state.goals[1] else "most_goals"
            self.finish(
                reason, state.goals, unit="goals", sheet=[line("goals_scored", state.goals)]
            )

    def step_pawns(self, seat: int) -> Step:
        """Every pawn that can must step. One is offered first, to save a tap on it."""
        state, places = self.state, self.state.places
        team = state.team(seat)
        state.to_step = [team[at] for at in sorted(team, key=lambda at: at != state.ball)]
        while moves := legal_steps(state):
            first = state.stepping = moves[0][0]
            steps = [
                Option((pawn, to), (to,))
                if pawn == first
                else Option((pawn, to), (places[pawn], to), style="secondary", then="step_where")
                for pawn, to in moves
            ]
            pawn, to = yield ask(seat, say("step_pawn", n=NUMBER[first]), steps)
            if to == state.ball:
                self.log("took_ball", seat=seat, card=pawn)
            state.put(pawn, to)
            state.to_step.remove(pawn)
        state.to_step, state.stepping = [], ""

    def act(self, seat: int) -> Step:
        hand = self.hands[seat]
        plays = self.plays(seat)
        others = [*arrangements(seat, "secondary"), EXCHANGE, END_TURN]
        choice = yield ask(seat, action_prompt(plays), [*options(plays), *others])
        if choice is EXCHANGE:
            packets = [cards for n in range(HAND_SIZE) for cards in combinations(hand, n + 1)]
            ticks = [
                Option(cards, cards, "confirm", confirm=True, any_order=True, then="exchange_more")
                for cards in packets
            ]
            cards = yield ask(seat, "choose_exchange", ticks)
            self.log("exchanged", seat=seat, n=len(cards))
            self.spend(seat, *sorted(cards, key=lambda card: card.face.id))
        elif isinstance(choice, Play):
            yield from self.play(seat, choice)
        elif choice is END_TURN:
            self.log("only_stepped", seat=seat)
        else:
            self.arrange(seat, *choice)

    def spend(self, seat: int, *cards: Card) -> None:
        for card in cards:
            self.move(card, self.discards)
        draw_rebuilding(self, self.deck, self.hands[seat], self.discards, len(cards))

    def arrange(self, seat: int, keeper_at: str, goal_at: str) -> None:
        state, goal = self.state, self.goal_cards[seat]
        wanted = {keeper_at: KEEPERS[seat], goal_at: GOAL_CARD}
        order = [goal[goal.faces.index(wanted.get(at, CORNER_CARD))] for at in GOAL[seat]]
        self.rearrange(goal, order)
        state.seen = {at: face for at, face in state.seen.items() if at not in GOAL[seat]}
        self.log("arranged", seat=seat)

    def ask_to_arrange(self, seat: int) -> Step:
        self.arrange(seat, *(yield ask(seat, "place_keeper", arrangements(seat))))

    def recover(self, seat: int) -> Step:
        state, depth = self.state, DEPTH[seat]
        for pawn in [pawn for pawn in state.injured if pawn in LINE_UP[seat]]:
            state.injured[pawn] = max(0, state.injured[pawn] - 1)
            row = tuple(at for at in PITCH.squares if depth[at] == depth[LINE_UP[seat][pawn]])
            if not state.injured[pawn] and (room := state.empty(row)):
                state.places[pawn] = yield ask(seat, say("bring_back", n=NUMBER[pawn]), room)
                del state.injured[pawn]
                self.log("came_back", seat=seat, card=pawn)

    # Cards

    def play(self, seat: int, play: Play) -> Step:
        state, rival, start = self.state, 1 - seat, self.state.ball
        face = play.card.face
        told = "did_shot_at_goal" if play.square in GOAL[rival] else f"did_{play.kind}"
        self.log(told, seat=seat, card=face)
        self.spend(seat, play.card)
        match play.kind:
            case "shot" | "pass" | "goal_kick":
                yield from self.kick(seat, play)
            case "dribble":
                state.put(state.team(seat)[start], play.square)
            case "tackle":
                state.ball = play.square
                yield from (
                    self.foul_or_play_on(seat, start) if face is FLASH else self.follow_up(seat)
                )
            case "pressing":
                behind = [at for at in state.team(rival) if DEPTH[rival][at] <= DEPTH[rival][start]]
                behind.remove(start)
                if behind:
                    state.ball = yield ask(rival, "pass_back", behind, auto=True)
                else:
                    state.give_keeper(rival)
            case "injury":
                pawn = state.team(rival)[play.square]
                del state.places[pawn]
                state.injured[pawn] = INJURY_TURNS
                self.shout("injured", seat=rival, card=pawn)
            case "referee":
                yield from self.referee(seat)

    def react(self, seat: int, prompt: str, *allowed: Reaction) -> Asking[str]:
        """Offer a seat these reactions, whatever it holds. Gives the kind that it made, if any."""

        def held(seat: int) -> list[Option]:
            return options(
                Play(kind, card, square)
                for kind, faces, squares in allowed
                for card in self.hands[seat]
                if card.face in faces
                for square in squares
            )

        claims = yield window(
            [seat],
            prompt,
            held,
            seconds=SECONDS_TO_REACT,
            runs_in_full=False,
            decline=PLAY_ON,
            waiting=say("may_react", seat=seat),
        )
        if not claims:
            return ""
        play: Play = claims[seat]
        self.shout(f"did_{play.kind}", seat=seat, card=play.card)
        self.spend(seat, play.card)
        self.state.ball = play.square or self.state.ball
        return play.kind

    def kick(self, seat: int, play: Play) -> Step:
        state, rival, start, end = self.state, 1 - seat, self.state.ball, play.square
        state.ball, theirs = end, state.team(rival)
        allowed: list[Reaction] = []
        if on_line := [at for at in LINE[start, end] if at in theirs]:
            allowed.append(("intercept", [SELFIE], on_line))
        if play.kind == "pass" and DEPTH[seat][end] > DEPTH[seat][start]:
            defenders = [at for at, pawn in theirs.items() if NUMBER[pawn] in DEFENDERS]
            allowed.append(("offside", [ALBUMDEIRICORDI], defenders or list(theirs)))
        if allowed and (yield from self.react(rival, f"stop_{play.kind}", *allowed)):
            return
        if end in GOAL[rival]:
            yield from goalmouth.shot_on_goal(self, seat)

    def follow_up(self, seat: int) -> Step:
        plays = options(self.plays(seat))
        choice = yield ask(seat, "second_card" if plays else "no_second_card", [*plays, END_TURN])
        if choice is not END_TURN:
            yield from self.play(seat, choice)

    def foul_or_play_on(self, tackler: int, carrier_at: str) -> Step:
        fouled = 1 - tackler
        if (yield from self.react(fouled, "call_foul", ("foul", YELLOWS, [""]))):
            self.state.ball = carrier_at
            self.state.penalty_due = carrier_at in BOX[tackler] and goalmouth.claim_penalty(
                self, fouled
            )

    def referee(self, seat: int) -> Step:
        state, rival = self.state, 1 - seat
        drawn = self.chance.choice([GOAL_CARD, CORNER_CARD, KEEPERS[seat]])
        self.shout("referee_drew", card=drawn)
        yield pause(2, say("referee_drew", card=drawn))
        if drawn is GOAL_CARD:
            if len(team := state.team(rival)) > 1:
                pawn = team[(yield ask(rival, "send_off", list(team)))]
                del state.places[pawn]
                state.sent_off.append(pawn)
                self.shout("sent_off", seat=rival, card=pawn)
        elif drawn is CORNER_CARD and goalmouth.claim_penalty(self, seat):
            yield from goalmouth.penalty(self, seat)
        else:
            kicker = seat if drawn is CORNER_CARD else rival
            self.shout("free_kick", seat=kicker)
            state.ball = yield ask(kicker, "take_free_kick", list(state.team(kicker)), auto=True)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def arrangements(seat: int, style: str = "") -> list[Option]:
    """The six orders of a goal: a tap where the keeper goes, and one where the goal card does."""
    return [Option(two, two, style=style, then="place_goal") for two in permutations(GOAL[seat], 2)]


def action_prompt(plays: Sequence[Play]) -> Text:
    """It names what the cards in hand can do."""
    kinds = sorted({f"kind_{play.kind}" for play in plays}, reverse=True)
    return say("play_for", kinds=kinds) if kinds else say("no_play")
