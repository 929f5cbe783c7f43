"""What was chosen for a grant. Only the answer is stored, and what it brings is worked out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pyrules.formula.nodes import Constant
from pyrules.formula.scope import Formula
from pyrules.formula.values import FLAG, NUMBER, Type, Value
from pyrules.game.definitions import About, CatalogEntry, ChoiceGrant, Each, Game, Modifier
from pyrules.paths import Row, parse_path

Chosen = Mapping[str, Sequence[str]]
"""The id of a granted choice → the options that were taken."""


def choice_id(row: Row, grant: ChoiceGrant) -> str:
    return f"{row}.{grant.choice}" + (f".{grant.level}" if grant.level else "")


def raise_id(choice: str, option: str) -> str:
    """The id of the modifier by which a granted choice raises or ticks an option."""
    return f"{choice}:{option}"


def origin_label(name: str, grant: ChoiceGrant) -> str:
    """What asks for it, as in "Warden 2"."""
    return f"{name} {grant.level}" if grant.level else name


def chosen_entries(
    game: Game, chosen: Chosen, row: Row, entry: CatalogEntry
) -> Iterator[tuple[Row, Formula | None]]:
    """The entries that were picked for a row's choices, each with its grant's condition."""
    for grant in entry.choices:
        choice = game.choices[grant.choice]
        if choice.kind == "pick":
            catalog = game.tables[choice.targets.table].catalog
            ids = chosen.get(choice_id(row, grant), ())
            yield from ((catalog[id].key, grant.when) for id in ids if id in catalog)


def chosen_modifiers(
    game: Game, chosen: Chosen, row: Row, entry: CatalogEntry
) -> Iterator[tuple[str, Modifier]]:
    """What a row's choices raise or tick, each with the key that it acts on."""
    for grant in entry.choices:
        choice, id = game.choices[grant.choice], choice_id(row, grant)
        if choice.kind not in ("spend", "tick"):
            continue
        about = About(origin_label(entry.name, grant), source=entry.about.source)
        for option, times in Counter(chosen.get(id, ())).items():
            if not choice.can_name(option):
                continue
            target = parse_path(choice.path_of(option))
            is_tick = choice.kind == "tick"
            yield (
                target.key,
                Modifier(
                    id=raise_id(id, option),
                    about=about,
                    operation="set" if is_tick else "add",
                    amount=_constant(True, FLAG) if is_tick else _constant(times, NUMBER),
                    when=grant.when,
                    each=Each("row", row.table, only=row),
                    rows=frozenset([target.row] if target.row else ()),
                ),
            )


def _constant(value: Value, type: Type) -> Formula:
    text = str(value).lower()
    return Formula(Constant(value, text), type, text, 1, 1, (), (), ())
