"""Where the members of a party play one game by different rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from typing_extensions import TypedDict

from pyrules.sheet.character import house_rules_of
from pyrules.sheet.sheet import Sheet


class Side(TypedDict):
    text: str
    members: list[str]


class Disagreement(TypedDict):
    label: str
    sides: list[Side]
    """The largest first."""


class _Setting(NamedTuple):
    label: str
    text: str
    variant: object


def disagreements(sheets: Mapping[str, Sheet]) -> list[Disagreement]:
    """Each version, ruling and house rule on which these members, by id, differ."""
    games: dict[str, dict[str, dict[str, _Setting]]] = {}
    for id, sheet in sheets.items():
        games.setdefault(sheet.game.id, {})[id] = dict(_settings(sheet))
    return [found for players in games.values() for found in _differing_settings(players)]


def _settings(sheet: Sheet) -> Iterator[tuple[str, _Setting]]:
    game = sheet.game
    yield "version", _Setting(game.title, f"Version {game.version}", game.version)
    for name, choice in sheet.character["rulings"].items():
        ruling = game.rulings[name]
        yield f"rulings.{name}", _Setting(ruling.about.label, ruling.type.options[choice], choice)
    for id, rule in house_rules_of(sheet.character).items():
        setting = _Setting(f"House rule: {rule['label']}", "Plays by it", rule["overlay"])
        yield f"house_rules.{id}", setting


def _differing_settings(players: Mapping[str, Mapping[str, _Setting]]) -> Iterator[Disagreement]:
    labels = {
        point: each.label for settings in players.values() for point, each in settings.items()
    }
    for point, label in labels.items():
        variants: list[object] = []
        sides: list[Side] = []
        for id, settings in players.items():
            _, text, variant = settings.get(point, (label, "Plays without it", None))
            if variant not in variants:
                said = any(side["text"] == text for side in sides)
                variants.append(variant)
                sides.append(Side(text="Another version" if said else text, members=[]))
            sides[variants.index(variant)]["members"].append(id)
        if len(sides) > 1:
            yield Disagreement(label=label, sides=sorted(sides, key=lambda s: -len(s["members"])))
