"""One module a command, with its flags. Each imports its work only when run, for a quick start."""


class CommandError(Exception):
    """Something that the host can put right. It is shown as one line, with no traceback."""
