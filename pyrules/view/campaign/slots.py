"""The fields that a house rule's form has for each kind of definition."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.house_rules import Subject
from pyrules.campaign.slots import (
    OPERATIONS,
    SWITCHES,
    offered_outcomes,
    operation_of,
    results_text,
)
from pyrules.game.checking.layout import shown_keys
from pyrules.game.definitions import Game, Input, in_words
from pyrules.game.typed import stored
from pyrules.paths import as_written, key_of
from pyrules.view.campaign.names import full_label, row_name, takes_modifiers
from pyrules.view.game import filled
from pyrules.view.models.game import Option


class Slot(TypedDict):
    id: str
    label: str
    kind: Literal["formula", "text", "prose", "choice", "flag"]
    text: str
    """For a flag, "true" or empty."""
    options: NotRequired[list[Option]]
    group: NotRequired[str]
    """The heading over it and its neighbors."""
    fold: NotRequired[str]
    """It is folded away under this title until it is wanted."""
    optional: NotRequired[bool]
    hint: NotRequired[str]
    book: NotRequired[str]
    """What it is without the house rule."""


def slots_of(
    game: Game, subject: Subject, definition: Mapping[str, Any], *, is_own: bool
) -> list[Slot]:
    """`is_own` means that the table made the definition up, so more of it is theirs to choose."""
    match subject["key"].split("."):
        case ["modifiers", _]:
            return list(_modifier(game, {"to": subject.get("aim", ""), **definition}, is_own))
        case [*_, "ladders", _]:
            return list(_ladder(definition))
        case [*_, "moves", _]:
            return [*_move(definition), *_reading(definition)]
    roll = subject.get("roll") or definition.get("type") == "dice"
    tags = _tags(game, definition, "dice" if roll else "number") if is_own else ()
    reading = _own_outcomes(definition) if roll and is_own else _reading(definition)
    return [*_rule(definition), *reading, *tags]


def _slot(holder: Mapping[str, Any], id: str, label: str, **more: object) -> Slot:
    key = id.rpartition(".")[2]
    kind: Literal["text", "formula"] = "text" if key in ("text", "label") else "formula"
    slot = Slot(id=id, label=label, kind=kind, text=str(holder.get(key, "")))
    slot.update(filled(**more))
    return slot


def _rule(rule: Mapping[str, Any]) -> Iterator[Slot]:
    for index, case in enumerate(rule.get("cases", ())):
        group = case.get("label") or f"Case {index + 1}"
        if "when" in case:
            yield _slot(case, f"cases.{index}.when", "When", group=group)
        body = "text" if "text" in case else "formula"
        yield _slot(case, f"cases.{index}.{body}", "It is", group=group)
    if "text" in rule:
        yield _slot(rule, "text", "Text")
    elif "formula" in rule or not rule:
        hint = (
            "Numbers, dice such as 2d6, and the sheet’s values. Type a letter to see their names."
        )
        yield _slot(rule, "formula", "Formula", hint="" if rule else hint)
    for key, label in (("min", "Never below"), ("max", "Never above")):
        if key in rule:
            yield _slot(rule, key, label)


def _move(move: Mapping[str, Any]) -> Iterator[Slot]:
    if move and "results" not in move:
        yield _slot(move, "roll", "Roll")
    elif (text := results_text(move.get("results", []))) is not None:
        yield _slot(move, "roll", "Roll", hint="Left empty, all lines are equally likely.")
        hint = "One to a line. With a roll, each begins with its totals, as in “2-6: Rain”."
        yield Slot(id="results", label="Results", kind="prose", text=text, hint=hint)


def _reading(roll: Mapping[str, Any]) -> Iterator[Slot]:
    for name in roll.get("rolls", ()):
        yield _slot(roll["rolls"], f"rolls.{name}", f"{in_words(name)} dice")
    if "against" in roll:
        yield _slot(roll, "against", "Against")
    parts = [(f"outcomes.{n}", each, each["id"]) for n, each in enumerate(roll.get("outcomes", ()))]
    parts += [(f"follow_ups.{id}", each, id) for id, each in roll.get("follow_ups", {}).items()]
    for place, part, id in parts:
        for key, label in (("when", "When"), ("text", "Says"), ("most", "Dice")):
            if key in part:
                yield _slot(part, f"{place}.{key}", label, group=part.get("label", in_words(id)))


def _own_outcomes(roll: Mapping[str, Any]) -> Iterator[Slot]:
    *conditional, last = offered_outcomes(roll)
    for index, outcome in enumerate(conditional):
        hint = "" if index else "Such as roll >= 10. The first that holds counts."
        place = {"group": f"Outcome {index + 1}", "fold": "Outcomes"}
        yield _slot(outcome, f"outcomes.{index}.label", "Called", **place)
        yield _slot(outcome, f"outcomes.{index}.when", "When", hint=hint, **place)
    yield _slot(
        last, f"outcomes.{len(conditional)}.label", "Called", group="Otherwise", fold="Outcomes"
    )


def _ladder(ladder: Mapping[str, Any]) -> Iterator[Slot]:
    yield _slot(ladder, "measure", "Measure")
    for index, stage in enumerate(ladder.get("stages", ())):
        label = stage.get("label", in_words(stage["id"]))
        for key, word in (("reach", "from"), ("exceed", "above")):
            if key in stage:
                yield _slot(stage, f"stages.{index}.{key}", f"{label}, {word}")


def _modifier(game: Game, modifier: Mapping[str, Any], is_own: bool) -> Iterator[Slot]:
    if is_own and isinstance(modifier["to"], str):
        aims = [Option(id=id, label=label) for id, label in game.spec.get("tags", {}).items()]
        cells = (cell for cell in game.cells.values() if takes_modifiers(cell))
        values = (Option(id=as_written(cell.key), label=full_label(game, cell)) for cell in cells)
        aims += sorted(values, key=lambda option: option["label"])
        yield _slot(modifier, "to", "Applies to", kind="choice", options=aims)
    operation = operation_of(modifier)
    if is_own:
        options = [Option(id=id, label=label) for id, label in OPERATIONS.items()]
        yield Slot(
            id="operation", label="What it does", kind="choice", text=operation, options=options
        )
        amount = "" if operation in SWITCHES else str(modifier.get(operation, ""))
        yield Slot(id="amount", label="Amount", kind="formula", text=amount)
    elif operation not in SWITCHES:
        yield _slot(modifier, operation, OPERATIONS[operation])
    yield _slot(modifier, "when", "Only when", optional=True)


def column_slots(
    game: Game, table: str, entry: Mapping[str, Any], also: Collection[str] = ()
) -> Iterator[Slot]:
    """The inputs that a player would fill in, and `also` these; not those that only moves set."""
    built = {*shown_keys(game.layouts["build"]), *(key_of(table, name) for name in also)}
    for name, cell in game.tables[table].columns.items():
        if name == "name" or not isinstance(cell.origin, Input) or cell.key not in built:
            continue
        choices = cell.type.options
        if cell.type.kind == "row":
            rows = game.tables[cell.type.table].rows
            choices = {row.id: row_name(game, row) for row in rows}
        elif cell.type.kind == "flag":
            choices = {"true": "Yes", "false": "No"}
        options = [Option(id=id, label=label) for id, label in choices.items()]
        if options:
            usual = choices.get(str(stored(cell.origin.default)).lower())
            options.insert(
                0, Option(id="", label=f"{usual} (default)" if usual else "Player’s choice")
            )
        if options or cell.type.kind != "row":
            kind = "choice" if options else "text"
            yield _slot(entry, name, cell.about.label, kind=kind, options=options, optional=True)


def _tags(game: Game, rule: Mapping[str, Any], kind: str) -> Iterator[Slot]:
    """A new roll starts with the tags of most rolls, so that a penalty to all rolls reaches it."""
    alike = [cell for cell in game.cells.values() if cell.type.kind == kind]
    counts = Counter(tag for cell in alike for tag in cell.tags)
    usual = [tag for tag, count in counts.items() if 2 * count > len(alike)]
    chosen = rule.get("tags", ()) if rule else usual
    for tag, label in game.spec.get("tags", {}).items():
        if tag in counts:
            text, group = "true" * (tag in chosen), "Takes the modifiers for"
            yield Slot(id=f"tags.{tag}", label=label, kind="flag", text=text, group=group)
