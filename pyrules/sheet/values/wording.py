"""Values and their names, in words."""

from typing import Any, NamedTuple

from pyrules.dice import Dice, dice_words
from pyrules.errors import quoted
from pyrules.formula.nodes import Context
from pyrules.formula.printing import Piece
from pyrules.formula.values import (
    NUMBER,
    Cycle,
    MissingSheet,
    Needs,
    NeedsElsewhere,
    Row,
    Type,
    Unresolved,
    Value,
    dice_text,
    number_text,
    signed_text,
)
from pyrules.game.definitions import ANY_ROLL, Game, Input, Operation
from pyrules.paths import parse_path
from pyrules.sheet.character import OwnModifier
from pyrules.sheet.values.checked import CheckedCharacter, operation_of


def value_text(value: Value, type: Type, checked: CheckedCharacter | None = None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Row):
        return checked.name_of(value) if checked else value.id
    if isinstance(value, str):
        return type.options.get(value, value)
    if isinstance(value, Dice):
        return dice_words(value)
    return "none" if value is None else number_text(value) + type.unit


def operation_text(operation: Operation, amount: Any, type: Type = NUMBER) -> str:
    """What a modifier does, before its name or after it: "+1", "×2", "at least 3"."""
    match operation:
        case "add":
            return signed_text(amount) + type.unit
        case "times":
            return f"×{number_text(amount)}"
        case "advantage" | "disadvantage":
            return operation
    lead = {"set": "set to", "min": "at least", "max": "at most", "replace": "replaced by"}[
        operation
    ]
    return f"{lead} {value_text(amount, type)}"


def named_effect(label: str, effect: str) -> str:
    """A modifier and what it does: "Blessed +1", "Old maps: advantage", or just "Advantage"."""
    if says(label, effect):
        return label
    return f"{label}: {effect}" if effect[:1].isalpha() else f"{label} {effect}"


def says(label: str, effect: str) -> bool:
    """Whether a modifier's name already says what it does."""
    return f" {effect.casefold()} " in f" {label.casefold()} "


def own_modifier_text(modifier: OwnModifier, checked: CheckedCharacter) -> str:
    """What a player's modifier does, and for how long: "+1 to Attack rolls, for 2 more rounds"."""
    to, operation, game = modifier["to"], operation_of(modifier), checked.game
    aim = {ANY_ROLL: ANY_ROLL, **game.spec.get("tags", {})}.get(to) or mention_of(to, checked)
    effect = operation_text(operation, checked.read_modifier(modifier))
    words = [f"{effect} {'to' if operation == 'add' else 'on'} {aim}"]
    if until := modifier.get("until"):
        ends = f"until {game.moves[until].about.label}" if until != "roll" else "for one roll"
        words.append(ends)
    if rounds := modifier.get("rounds"):
        words.append(f"for {rounds} more round{'s' if rounds > 1 else ''}")
    return ", ".join(words)


def bonus_unit(game: Game) -> str:
    """What a bonus for one roll is counted in, such as the D of a pool."""
    tag = game.spec.get("bonus_to")
    return next((cell.type.unit for cell in game.cells.values() if tag in cell.tags), "")


def result_text(path: str, value: Any, checked: CheckedCharacter) -> str:
    """What the sheet shows at `path`, given its value or the reason for having none."""
    if isinstance(value, MissingSheet):
        return f"needs {value.noun}"
    if isinstance(value, NeedsElsewhere):
        return "needs another sheet"
    if isinstance(value, Unresolved):
        return f"needs {mention_of(value.path, checked)}" if isinstance(value, Needs) else "error"
    cell = checked.game.cells[parse_path(path).key]
    if value is None and isinstance(cell.origin, Input):
        return cell.origin.none
    return value_text(value, cell.type, checked)


def exact_text(path: str, value: Any, checked: CheckedCharacter) -> str:
    """Like `result_text`, but with dice in notation, as an explanation has them."""
    return dice_text(value) if isinstance(value, Dice) else result_text(path, value, checked)


def reason_text(reason: Unresolved, checked: CheckedCharacter) -> str:
    """Why there is no value, as a sentence."""
    if isinstance(reason, NeedsElsewhere):
        return reason.words
    if isinstance(reason, Needs):
        return f"It needs {mention_of(reason.path, checked)}."
    if isinstance(reason, Cycle):
        # It starts at the same place, whichever of its values was read first.
        loop = reason.paths[:-1] or reason.paths
        first = loop.index(min(loop))
        steps = [
            f"having {checked.name_of(Row(path))}"
            if path in checked.grantors
            else mention_of(path, checked)
            for path in (*loop[first:], *loop[: first + 1])
        ]
        steps[8:-1] = ["…"] if steps[8:-1] else []
        return f"These depend on each other: {' → '.join(steps)}."
    return str(reason)


def label_of(path: str, checked: CheckedCharacter) -> str:
    """The full name of a value or move, as a heading: "Might", "Dodge", "Sword Damage"."""
    return _full_name(path, checked, "{row} {column}")


def mention_of(path: str, checked: CheckedCharacter) -> str:
    """The same within a sentence: "Damage (Sword)". No word of the game is inflected."""
    return _full_name(path, checked, "{column} ({row})")


def _full_name(path: str, checked: CheckedCharacter, pattern: str) -> str:
    game, key = checked.game, parse_path(path).key
    label = (game.cells.get(key) or game.moves[key]).about.label
    row = parse_path(path).row
    if not row:
        return label
    if key.endswith(f".{game.tables[row.table].main}"):
        return checked.name_of(row)
    return pattern.format(row=checked.name_of(row), column=label)


class Labels(NamedTuple):
    """How printed formulas word a game's names and, given a character's entries, its values."""

    game: Game
    checked: CheckedCharacter | None = None

    def elsewhere(self, sheet: str) -> "Labels":
        return Labels(self.game.refers_to.get(sheet, self.game))

    def of_key(self, key: str) -> str:
        return self.game.cells[key].about.label

    def of_table(self, table: str) -> str:
        return self.game.tables[table].about.label

    def of_condition(self, key: str, *, holds: bool) -> str:
        """The game's own words for a flag, if it has any. A sheet shows its value instead."""
        return "" if self.checked else self.game.cells[key].wording[holds]

    def of_path(self, path: str, context: Context, *, bare: bool) -> Piece:
        assert self.checked is not None
        cell = self.game.cells[parse_path(path).key]
        try:
            value = context.read(path)
            text = exact_text(path, value, self.checked)
        except Unresolved:
            text = "?"
        label = cell.about.label if bare else mention_of(path, self.checked)
        return Piece(label, text if cell.type.kind in ("number", "dice") else f"({text})", path)

    def of_flag(self, path: str, *, holds: bool) -> Piece:
        assert self.checked is not None
        own = self.checked.cell(path).wording[holds]
        plain = (
            f"{quoted(mention_of(path, self.checked))} {'applies' if holds else 'doesn’t apply'}"
        )
        return Piece(own or plain, path=path)

    def of_ruling(self, name: str, context: Context | None) -> Piece:
        ruling = self.game.rulings[name]
        chosen = f"({ruling.type.options[context.ruling(name)]})" if context else ""
        return Piece(f"the ruling on {ruling.about.label}", chosen, ruling=name)
