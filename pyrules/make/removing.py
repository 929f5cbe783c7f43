"""Taking something out of a draft, together with whatever can't work without it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from pyrules.errors import Problem, PyrulesError
from pyrules.game.kinds import home_of, key_within
from pyrules.game.reading.scanning import Key
from pyrules.make import splicing
from pyrules.make.captions import place_of, title_at
from pyrules.make.keywords import keyword_at
from pyrules.make.locating import definition_of
from pyrules.make.references import Reference, definition_key, references
from pyrules.make.renaming import replace_references
from pyrules.make.source import Source, key_at, table_at, value_at
from pyrules.make.spreadsheets import all_as_toml, back_to_csv
from pyrules.paths import parse_path, split_key
from pyrules.review.unused import unshown_moves, use_by_others

# If one of these keys goes, the definition that holds it goes too. It might load without the key,
# but would mean something else.
_ESSENTIAL = {
    "formula",
    "cases",
    "roll",
    "results",
    "when",
    "where",
    "each",
    "table",
    "among",
    "pick",
    "spend",
    "options",
}
# These only list things, so nobody needs to be told that they change.
_LISTINGS = ("layout", "samples", "renames")
# After each round of removals the game is checked again, to find what broke indirectly.
_MAX_ROUNDS = 8
_MAX_REPLACEMENTS = 200


class Removal(NamedTuple):
    source: Source
    removed: list[str]
    """What went with it, in the forms' words."""
    repointed: list[str]
    """What names the replacement now."""


def remove(source: Source, key: Key, instead: str = "", *, alone: bool = False) -> Removal:
    """`instead` is the id of another definition, which formulas then use in its place.

    If `alone`, only the layouts and samples follow, and what else depends on it becomes a mistake.
    """
    if value_at(source.data, key) is None:
        raise PyrulesError("This is no longer in the game.")
    changed = all_as_toml(source)
    if not definition_key(source.data, key):
        return Removal(back_to_csv(remove_keys(changed, [key]), source), [], [])
    known = set(map(_identity, _problems(changed)))
    changed, repointed = _repoint(changed, key, instead) if instead else (changed, [])
    places: list[str] = []
    doomed = [key]
    for _ in range(_MAX_ROUNDS):
        doomed = _with_dependents(changed, doomed, alone=alone)
        places += (_place(changed.data, each) for each in doomed if not _is_listing(each))
        changed = remove_keys(changed, doomed)
        doomed = [each for each in _newly_broken(changed, known) if not alone or _is_listing(each)]
        if not doomed:
            break
    removed = _outermost_places(places[1:] if not _is_listing(key) else places)
    return Removal(back_to_csv(changed, source), removed, repointed)


def remove_keys(source: Source, keys: Collection[Key]) -> Source:
    """Removes just these, and leaves the lists that held them in a form that the format allows."""
    source = splicing.remove_all(source, keys)
    for outer in dict.fromkeys(key[:-1] for key in keys if len(key) > 1):
        held = list(table_at(source.data, *outer))
        if not held and _must_go_when_empty(source.data, outer):
            source = splicing.remove(source, outer)
        elif held and outer[-1] in ("outcomes", "cases"):
            source = splicing.remove(source, (*outer, held[-1], "when"))
        elif held and outer[-1] == "stages":
            for threshold in ("reach", "exceed"):
                source = splicing.remove(source, (*outer, held[0], threshold))
    return source


def replacements(source: Source, key: Key) -> dict[str, str]:
    """Id → label of the values that could stand in for the one at `key`."""
    if key[-2:-1] not in (("inputs",), ("rules",)):
        return {}
    doomed, found = set(_with_dependents(all_as_toml(source), [key])), {}
    if game := source.mentions.game:  # Only a game that loads has types to compare.
        game = game.of_kind(key[1]) if home_of(key) else game
        cells = {tuple(definition_of(game, path)): cell for path, cell in game.cells.items()}
        for other, cell in cells.items():
            is_alike = cell.type._replace(unit="") == cells[key].type._replace(unit="")
            if is_alike and other[:-2] == key[:-2] and other not in doomed:
                found[parse_path(cell.key).name] = cell.about.label
    return dict(list(found.items())[:_MAX_REPLACEMENTS])


def _is_listing(key: Key) -> bool:
    return key_within(key)[0] in _LISTINGS


def _repoint(source: Source, key: Key, instead: str) -> tuple[Source, list[str]]:
    """Points references to `instead`. Lists of names are skipped, or they could hold it twice."""
    found = [
        each
        for each in references(source, {key[-1]})
        if each.definition == key
        and not each.is_key
        and each.key[: len(key)] != key
        and key_within(each.key)[0] not in (*_LISTINGS, "examples")
        and (each.key[-2:-1] == ("grants",) or not each.key[-1].isdecimal())
    ]
    places = dict.fromkeys(_place(source.data, each.key) for each in found)
    return replace_references(source, found, instead), list(places)


def _with_dependents(source: Source, keys: list[Key], *, alone: bool = False) -> list[Key]:
    data = source.data
    naming: defaultdict[Key, list[Reference]] = defaultdict(list)
    for reference in references(source):
        if not alone or _is_listing(reference.key) or reference.is_key:
            naming[reference.definition].append(reference)
    doomed, waiting = dict.fromkeys(keys), list(keys)
    left_in: dict[Key, int] = {}
    while waiting:
        key = waiting.pop()
        dependents = [_dependent(data, each) for each in naming[definition_key(data, key)]]
        if isinstance(outer := value_at(data, key[:-1]), list):
            left_in[key[:-1]] = left_in.get(key[:-1], len(outer)) - 1
            if not left_in[key[:-1]] and key not in keys:
                dependents.append(_owner(data, key[:-1]))
        for dependent in dependents:
            if dependent and not _is_within_any(dependent, doomed):
                doomed[dependent] = None
                waiting.append(dependent)
    return [key for key in doomed if not _is_within_any(key[:-1], doomed)]


def _is_within_any(key: Key, others: Collection[Key]) -> bool:
    return any(key[:depth] in others for depth in range(1, len(key) + 1))


def _dependent(data: dict[str, Any], reference: Reference) -> Key:
    """The smallest part of the game that must be removed to get rid of this reference."""
    place, id = reference.key, reference.definition[-1]
    if place[0] == "examples":
        return place[:2]
    if reference.is_key:
        return place[: 1 + max(at for at, part in enumerate(place) if id in split_key(part))]
    return place[:-1] if place[-1] in ("entry", "choose", "on") else _owner(data, place)


def _owner(data: dict[str, Any], key: Key) -> Key:
    """`key` itself if it can be left out, or else the nearest thing around it that can."""
    while len(key) > 1 and (outer := keyword_at(data, key[:-1])).kind == "record":
        spec = table_at(data, *key[:-1])
        is_all_of_a_move = outer.model == "MoveSpec" and not {"roll", "results"} & spec.keys()
        if key[-1] not in (*outer.required, *_ESSENTIAL, *(["steps"] if is_all_of_a_move else [])):
            break
        key = key[:-1]
    return key


def _problems(source: Source) -> list[Problem]:
    """A move counts as broken once nothing is left that shows or makes it."""
    game = source.mentions.game
    if not game:
        return source.mentions.problems
    return [
        *unshown_moves(game),
        *(
            problem.under(f"kinds.{name}")
            for name, kind in game.kinds.items()
            for problem in unshown_moves(kind, use_by_others(game, name).changed)
        ),
    ]


def _identity(problem: Problem) -> tuple[str, ...]:
    """Identifies a problem without its list positions, which shift as things are removed."""
    return problem.message, *(part for part in split_key(problem.path) if not part.isdecimal())


def _newly_broken(source: Source, known: Collection[tuple[str, ...]]) -> Iterator[Key]:
    for problem in _problems(source):
        key = key_at(source.data, problem.path)
        while key and value_at(source.data, key) is None:
            key = key[:-1]
        if _identity(problem) in known or len(key) < 2 or not any(splicing.items_at(source, key)):
            continue
        value = value_at(source.data, key)
        if key[-1] == "values" and isinstance(value, list):
            yield (*key, str(len(value) - 1))  # The task would have more values than inputs.
        else:
            yield _owner(source.data, key)


def _must_go_when_empty(data: dict[str, Any], key: Key) -> bool:
    """Whether the format lets `key` be left out, but not be empty."""
    is_required = key[-1] in keyword_at(data, key[:-1]).required
    return not is_required and not keyword_at(data, key).may_be_empty


def _place(data: dict[str, Any], key: Key) -> str:
    value = value_at(data, key)
    if key[-1].isdecimal() and not isinstance(value, dict):
        return f"{place_of(data, key[:-1])} → {title_at((str(value),), None)}"
    return f"Example: {place_of(data, key)}" if key[0] == "examples" else place_of(data, key)


def _outermost_places(places: Iterable[str]) -> list[str]:
    """Keeps the outermost places, since one round may remove all of what another trimmed."""
    unique = dict.fromkeys(places)
    return [place for place in unique if place.rpartition(" → ")[0] not in unique]
