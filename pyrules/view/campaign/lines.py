"""What a house rule says of one definition, line by line, beside what the book has."""

from collections.abc import Iterator, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.formula.printing import as_text, print_formula
from pyrules.game.definitions import Game, in_words
from pyrules.paths import key_written
from pyrules.sheet.changes import flatten
from pyrules.sheet.character import HouseRule
from pyrules.sheet.values.wording import Labels
from pyrules.view.campaign.names import full_label
from pyrules.view.game import non_empty

_LABELS = {
    "to": "Applies to",
    "tags": "Takes the modifiers for",
    "add": "Adds",
    "times": "Multiplies by",
    "set": "Sets",
    "replace": "Replaces it outright with",
    "min": "At least",
    "max": "At most",
    "reach": "From",
    "exceed": "Above",
}
# These name or word the definition, and change nothing in play.
_UNSAID = {"id", "label", "type", "note", "otherwise", "yes"}
_WORDS = {"to", "tags", "text", "say", "message", "hint", "results"}

Key = tuple[str, ...]


class HouseRuleLine(TypedDict):
    label: str
    text: str
    is_formula: NotRequired[bool]
    book: NotRequired[str]


def changed_lines(
    game: Game, original: Mapping[str, Any], now: Mapping[str, Any]
) -> Iterator[HouseRuleLine]:
    before, after = (dict(_lines(game, each, (), "")) for each in (original, now))
    for key, line in (after | {k: v for k, v in before.items() if k not in after}).items():
        text, book = (each[key]["text"] if key in each else "" for each in (after, before))
        if text != book:
            yield line | {"text": text or "None"} | non_empty(book=book)


def house_rule_text(game: Game, rule: HouseRule) -> str:
    """All that a house rule says, in one line. `game` is under that rule."""
    aims = (*game.cells.values(), *game.move_cells.values())
    formulas = {formula.text: formula for cell in aims for formula in cell.formulas()}
    said = []
    for path, value in flatten(rule["overlay"]):
        key = path.rpartition(".")[2]
        lines = [line for _, line in _lines(game, value, (key,), "")] if value != "" else []
        for line in lines:
            formula = formulas.get(line["text"]) if line.get("is_formula") else None
            text = as_text(print_formula(formula.tree, Labels(game))) if formula else line["text"]
            said.append(text if key == "formula" else f"{line['label']}: {text}")
    return "; ".join(said)


def _lines(game: Game, value: object, key: Key, group: str) -> Iterator[tuple[Key, HouseRuleLine]]:
    """`group` is the name of the outcome, case or stage that `value` is in."""
    if isinstance(value, list) and key[-1] in ("to", "tags"):
        value = ", ".join(_aim(game, str(each)) for each in value)
    elif key == ("to",):
        value = _aim(game, str(value))
    if isinstance(value, list):
        value = {
            str(each.get("id", n) if isinstance(each, dict) else n): each
            for n, each in enumerate(value, 1)
        }
    if isinstance(value, dict):
        if len(key) == 2:
            numbered = f"{in_words(key[0]).removesuffix('s')} {key[1]}"
            group = value.get("label") or (in_words(key[1]) if key[1].isidentifier() else numbered)
        for name, part in sorted(value.items(), key=lambda pair: pair[0] != "to"):
            if name not in _UNSAID:
                yield from _lines(game, part, (*key, name), group)
        return
    label = _LABELS.get(key[-1], in_words(key[-1]))
    line = HouseRuleLine(
        label=f"{group}: {label}" if group else label,
        text="Yes" if value is True else "No" if value is False else str(value),
    )
    line.update(non_empty(is_formula=not isinstance(value, bool) and not _WORDS & set(key[-2:])))
    yield key, line


def _aim(game: Game, name: str) -> str:
    cell = game.cells.get(key_written(name))
    return full_label(game, cell) if cell else game.spec.get("tags", {}).get(name, name)
