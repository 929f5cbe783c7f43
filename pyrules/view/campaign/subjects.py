"""What a house rule can be about: definitions to change, and places for new ones."""

from collections.abc import Callable
from typing import Literal

from pyrules.campaign.house_rules import Subject, definition_at, is_subject
from pyrules.errors import require
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.definitions import CHARACTER, Game, Input
from pyrules.paths import as_written, file_key
from pyrules.view.campaign.names import full_label, of_sheet, takes_modifiers

Addition = Literal["value", "roll", "modifier", "random_table"]


def subjects_around(game: Game, key: str) -> list[Subject]:
    """Everything that shapes one value of `game`'s kind of sheet, and a new modifier for it."""
    return [each | {"key": _key_in_file(game, each["key"])} for each in _around(game, key)]


def subjects_to_change(game: Game) -> list[Subject]:
    return _on_every_sheet(game, _to_change)


def subjects_to_add(game: Game, addition: Addition) -> list[Subject]:
    return _on_every_sheet(game, lambda sheet: _to_add(sheet, addition))


def _on_every_sheet(game: Game, subjects_of: Callable[[Game], list[Subject]]) -> list[Subject]:
    return [
        each | {"key": _key_in_file(sheet, each["key"]), "label": of_sheet(sheet, each["label"])}
        for sheet in (game, *game.kinds.values())
        for each in subjects_of(sheet)
    ]


def _key_in_file(game: Game, key: str) -> str:
    return key if game.kind == CHARACTER else f"kinds.{game.kind}.{key}"


def _around(game: Game, key: str) -> list[Subject]:
    require(key, game.cells, "value")
    cell = game.cells[key]
    subjects = []
    if not isinstance(cell.origin, Input):
        part = "thresholds" if "ladders." in path_in_file(cell) else "formula"
        own = Subject(key=path_in_file(cell), label=f"Its {part}")
        # Where each entry of a catalog gives its own formula, the rule may have nothing to change.
        if {"formula", "text", "cases", "measure"} & definition_at(game.spec, own["key"]).keys():
            subjects.append(own)
    if like := subjects and definition_at(game.spec, subjects[0]["key"]).get("like"):
        label = f"The outcomes of {game.cells[like].about.label}, which it shares"
        subjects += [Subject(key=path_in_file(game.cells[like]), label=label)]
    for name, move in game.moves.items():
        place = file_key("moves", name)
        # The move of a catalog's entry is part of that entry.
        rolls_it = move.roll and key in move.roll.reads and is_subject(place)
        if rolls_it and "outcomes" in definition_at(game.spec, place):
            subjects.append(Subject(key=place, label=f"The outcomes of {move.about.label}"))
    for modifier in cell.modifiers:
        # What an entry grants is changed in that entry.
        if modifier.id in game.spec.get("modifiers", {}):
            subjects.append(Subject(key=f"modifiers.{modifier.id}", label=modifier.about.label))
    if takes_modifiers(cell):
        subjects.append(Subject(key="modifiers.", label="A new modifier", aim=as_written(cell.key)))
    return subjects


def _to_change(game: Game) -> list[Subject]:
    """All that shapes any value: the rules by name, and then what acts on them."""
    rules: dict[str, str] = {}
    reached: dict[tuple[str, str], list[str]] = {}
    for key, cell in game.cells.items():
        name, own = full_label(game, cell), path_in_file(cell)
        for subject in _around(game, key):
            if subject["key"] == own:
                rules[own] = f"{name} (thresholds)" if "ladders." in own else name
            reached.setdefault((subject["key"], subject["label"]), []).append(name)
    others = {
        key: f"{label} (on {names[0]}{' and more' if names[1:] else ''})"
        for (key, label), names in reached.items()
        if key not in rules and key != "modifiers."
    }
    return [
        Subject(key=key, label=labels[key])
        for labels in (rules, others)
        for key in sorted(labels, key=labels.__getitem__)
    ]


def _to_add(game: Game, addition: Addition) -> list[Subject]:
    """The places where something new can go."""
    tables = game.tables.items()
    if addition == "modifier":
        return [Subject(key="modifiers.", label="A new modifier")]
    if addition == "random_table":
        known = game.spec.get("moves", {}).items()
        drawn = [id for id, move in known if "results" in move]
        others = (Subject(key=f"moves.{id}", label=game.moves[id].about.label) for id in drawn)
        return [Subject(key="moves.", label="A new random table"), *others]
    own = "The character" if game.kind == CHARACTER else "The whole sheet"
    homes = {"": own} | {f"tables.{id}.": f"Each {t.singular}" for id, t in tables}
    roll = addition == "roll"
    return [Subject(key=f"{home}rules.", label=label, roll=roll) for home, label in homes.items()]
