"""Reading the site's pages."""

import json
import re
from html import unescape

ITALIAN = {"Accept-Language": "it-IT,it;q=0.9,en;q=0.8"}


def read(site, path, status=200, **headers):
    response = site.http.get(path, headers=headers)
    assert response.status_code == status
    assert response.headers["content-type"].startswith("text/html")
    return response.text


def config_in(page):
    return json.loads(re.search(r'id="config">(.*?)</script>', page)[1])


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())
