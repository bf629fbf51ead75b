from app.bots.hints import advise


def hint(match, seat):
    """The move that a seat is advised, written as in a position test, and its reason's key."""
    index, reason = advise(match.match.knowledge(seat), "0")
    advised = match.match.prompts[seat]["options"][index]
    move = next(each for each in match.options(seat) if match.option(seat, each) == advised)
    return move, reason["key"]
