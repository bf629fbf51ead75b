"""What the commands of `app.cli` do. Each is imported only when it runs, for a quick start."""


class CommandError(Exception):
    """Something that the host can put right. It is shown as one line, with no traceback."""
