"""A few words by which people can recognise their own device in a list."""

from starlette.requests import HTTPConnection

#: A word of the User-Agent header, and what it means. Browsers borrow each other's words, so the
#: rarest come first.
_SYSTEMS = {
    "iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook",
    "Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux",
}  # fmt: skip
_BROWSERS = {
    "Edg": "Edge", "OPR/": "Opera", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox",
    "FxiOS": "Firefox", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari",
}  # fmt: skip


def describe_browser(request: HTTPConnection) -> str:
    agent = request.headers.get("user-agent", "")
    found = (
        next((name for word, name in names.items() if word in agent), None)
        for names in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found))
