"""`tavolata`, for which every tunnel's name resolves at once and no name server is asked."""

from app.cli import main
from app.commands.serve import share

if __name__ == "__main__":
    share.resolves = lambda host: True
    share.LOOK_UP_SECONDS = 0
    main()
