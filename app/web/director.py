"""The way from a request to what runs the tournaments. The guards and `/join` need it too."""

from starlette.requests import HTTPConnection

from app.tournaments.director import Director


def director_of(request: HTTPConnection) -> Director:
    director: Director = request.app.state.director
    return director
