"""Links: `BASE#/c/GAME/PACKED` for a character, and `campaign` or `game` in place of `c`.

The fragment never reaches a server. GAME only lets the page draw the layout before Python is up;
it is `-` for a game that the link carries.
"""

import re
from collections.abc import Mapping
from typing import Any, cast

from pyrules.campaign.membership import CampaignFile, for_players
from pyrules.errors import PyrulesError, quoted
from pyrules.files.packing import pack
from pyrules.game import registry
from pyrules.schema import FORMAT
from pyrules.sheet.character import Character

GLANCE = "_"
"""The key of what the page shows until Python is up. It is never read back as data."""

# A Markdown label often repeats the link, shortened.
_LABEL = re.compile(r"\[[^\[\]]*\]\(")
_START = re.compile(r"#\s*/\s*(?:c|campaign|game)\s*/")
_LEFT_OUT = ("portrait", "last_roll")
_KINSHIP = ("id", "lineage")
_ESCAPE = re.compile(r"%(?:25)?([0-7][0-9A-Fa-f])")


def make_link(
    character: Character, base: str, *, template: bool = False, glance: object = None
) -> str:
    """A link that opens `character` on the site at `base`.

    From a `template`, each receiver gets a separate character with a new id.
    """
    left_out = _KINSHIP if template else ()
    carried = {key: value for key, value in as_linked(character).items() if key not in left_out}
    return _link("c", carried | {GLANCE: glance} if glance else carried, base)


def as_linked(character: Character) -> Character:
    """Without what stays on its own device, and without a game that the site has."""
    left_out = (*_LEFT_OUT, "game_file") if _has_installed_game(character) else _LEFT_OUT
    return cast(Character, {key: value for key, value in character.items() if key not in left_out})


def _has_installed_game(document: Mapping[str, Any]) -> bool:
    game_file, id = document.get("game_file"), document["game"]
    return (
        bool(game_file)
        and id in registry.game_ids()
        and registry.installed_game(id).spec == game_file
    )


def campaign_link(campaign: CampaignFile, base: str) -> str:
    left_out = "game_file" if _has_installed_game(campaign) else ""
    return _link(
        "campaign", {k: v for k, v in for_players(campaign).items() if k != left_out}, base
    )


def game_link(game_file: Mapping[str, Any], base: str) -> str:
    document = {"format": FORMAT, "kind": "game", "game": game_file["id"], "game_file": game_file}
    return _link("game", document, base)


def _link(route: str, document: Mapping[str, Any], base: str) -> str:
    game = "-" if "game_file" in document else re.sub("[^a-z0-9]", "-", document["game"])
    return f"{site_address(base)}#/{route}/{game}/{pack(document)}"


def site_address(base: str) -> str:
    """An address that somebody gave, checked and without its fragment."""
    if not re.fullmatch(r"(?i)(https?|file)://\S+", base):
        raise PyrulesError(
            f"{quoted(base)} is not a site's address. Give one such as https://example.org/sheet/."
        )
    return base.partition("#")[0]


def find_packed(text: str) -> list[str]:
    """What follows the game in each link of a message, for `unpack`."""
    plain = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), _LABEL.sub("(", text))
    return [link.partition("/")[2] for link in _START.split(plain)[1:]]
