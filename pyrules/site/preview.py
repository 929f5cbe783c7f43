"""Serving games while they are being written: each save rebuilds the site, or shows its errors."""

import json
from collections.abc import Sequence
from pathlib import Path

from pyrules.errors import PyrulesError
from pyrules.game.reading.files import read_texts
from pyrules.site.additions import read_additions
from pyrules.site.assemble import build_site
from pyrules.site.cache import fingerprint
from pyrules.site.server import SiteServer
from pyrules.site.toolchain import Files


class Preview:
    """Keeps a server's site, and the `preview.json` that its pages ask for, up to date."""

    def __init__(self, server: SiteServer, games: Sequence[Path], wheels: Sequence[Path]) -> None:
        self.server, self.games, self.wheels = server, games, wheels
        self.seen: object = None

    def refresh(self) -> str:
        """Rebuild if a game has changed, and return its errors. The last good site stays up."""
        saved = [_contents(game) for game in self.games]
        if saved == self.seen:
            return ""
        self.seen = saved
        try:
            additions = read_additions(self.games, self.wheels)
            self._publish(self.server.site, building=True)
            self._publish(build_site(additions, preview=True))
        except PyrulesError as error:
            self._publish(self.server.site or build_site(preview=True), errors=str(error))
            return str(error)
        return ""

    def _publish(self, site: Files, building: bool = False, errors: str = "") -> None:
        if site:
            build = fingerprint(site["index.html"])
            state = {"build": build, "building": building, "errors": errors}
            self.server.site = site | {"preview.json": json.dumps(state).encode()}


def _contents(game: Path) -> object:
    try:
        return read_texts(game)
    except PyrulesError as error:
        return str(error)
