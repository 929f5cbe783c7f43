"""The file that tells a site's page which relays its live tables use: see `web/relay/site.ts`."""

import json
import re
from collections.abc import Sequence

from pyrules.errors import PyrulesError
from pyrules.limits import MAX_RELAYS
from pyrules.site.toolchain import Files

_FILE = "relays.json"
_RELAY_URL = re.compile(r"wss?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[^\s#]*)?", re.IGNORECASE)


def named_relays(urls: Sequence[str]) -> Files:
    urls = list(dict.fromkeys(url.strip() for url in urls))
    for url in urls:
        if not _RELAY_URL.fullmatch(url):
            raise PyrulesError(f"“{url}” is not a relay’s address, such as wss://relay.example.org")
    if len(urls) > MAX_RELAYS:
        raise PyrulesError(f"A site can name {MAX_RELAYS} relays at most.")
    return {_FILE: json.dumps({"relays": urls}).encode()}


def served_relay(port: int, site_url: str) -> Files:
    """A relay on the site's own host, by whatever name a device knows that.

    Invitations lead to `site_url`, since the GM may have the page open as `localhost`.
    """
    return {_FILE: json.dumps({"relays": [], "served": {"port": port, "site": site_url}}).encode()}
