"""Values as people type and save them → exact values, and back."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pyrules import dice
from pyrules.dice import Dice
from pyrules.errors import PyrulesError, did_you_mean, quoted, require
from pyrules.formula.values import Number, Row, Value, exact, number_text
from pyrules.game.definitions import Game, Input
from pyrules.limits import MAX_DECIMALS, MAX_TEXT, MAX_TYPED

Stored = int | float | bool | str | None

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
_NUMBER = re.compile(r"([+-]?) ?(?:(?:(\d+) )?(\d+) ?/ ?(\d+)|(\d+[.,]?\d*|[.,]\d+))", re.ASCII)
# 1 200, and 1.2E+03.
_AS_SPREADSHEETS_WRITE = r"(?a)[+-]?(\d{1,3}( \d{3})+([.,]\d+)?|\d([.,]\d+)?e[+-]\d\d)"
_SIGNS = str.maketrans({"−": "-", "–": "-", "\N{FRACTION SLASH}": "/"})


def read_typed(entry: object, field: Input) -> Value:
    """The value that `entry` stands for. Which rows exist is for the sheet to judge."""
    kind = field.type.kind
    if isinstance(entry, dict | list):
        raise PyrulesError(f"This takes {field.type}, not a list or table.")
    if kind == "text":
        return _text(entry)
    if entry is None or (isinstance(entry, str) and not entry.strip()):
        if field.default is None or field.clearable or kind == "row":
            return None
        raise PyrulesError(f"This needs {field.type}.")
    if kind == "number":
        return _refuse_outside(read_number(entry, field.type.unit), field)
    if kind == "flag":
        return read_flag(entry)
    if kind == "dice":
        return dice.parse(text_of(entry))
    if kind == "row":
        return (
            entry if isinstance(entry, Row) else Row(f"{field.type.table}.{text_of(entry).strip()}")
        )
    return read_choice(entry, field.type.options)


def to_stored(value: Value) -> Stored:
    """A value as files hold it, which `read_typed` reads back exactly."""
    if isinstance(value, Row):
        return value.id
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, Fraction):
        return str(value) if 10**MAX_DECIMALS % value.denominator else float(value)
    return value


def within(field: Input, number: Any) -> Any:
    """The number, brought inside an input's range."""
    number = max(number, -MAX_TYPED if field.low is None else field.low)
    return min(number, MAX_TYPED if field.high is None else field.high)


def fit_number(field: Input, number: Number) -> Any:
    """The nearest number at or under this one that the input can hold."""
    step = Fraction(1, 10**MAX_DECIMALS) if field.fractions else 1
    holds = field.fractions and number.denominator <= 10**MAX_DECIMALS
    return within(field, number if holds else exact(number // step * step))


def text_of(entry: object) -> str:
    try:
        return str(entry)
    except ValueError:  # Python won't write out a number of thousands of digits.
        raise PyrulesError("This number is too long.", code="out_of_range") from None


def read_flag(entry: object) -> bool:
    flag = entry if isinstance(entry, bool) else _FLAGS.get(text_of(entry).strip().lower())
    if flag is None:
        raise PyrulesError(f"{quoted(entry)} is neither true nor false.")
    return flag


def read_choice(entry: object, options: Mapping[str, str]) -> str:
    """The id of the option that `entry` names, by its id or label, in any case."""
    if isinstance(entry, str) and entry in options:
        return entry
    wanted = fold_name(text_of(entry))
    for names in (options.keys(), options.values()):
        for option, name in zip(options, names, strict=True):
            if fold_name(name) == wanted:
                return option
    advice = did_you_mean(text_of(entry), options) or f" Choose from: {', '.join(options)}."
    raise PyrulesError(f"{quoted(entry)} is not one of the choices.{advice}")


def read_ruling(name: str, entry: object, game: Game) -> str:
    require(name, game.rulings, "ruling called")
    return read_choice(entry, game.rulings[name].type.options)


def read_number(entry: object, *units: str) -> Number:
    """Reads 3, "+2", "−1", "0,5", "1 1/2", "½" and, with the unit D, "3D"."""
    if isinstance(entry, int | Fraction) and not isinstance(entry, bool):
        number = entry
    elif isinstance(entry, float):
        # Programs write 0.1 + 0.2 as 0.30000000000000004.
        number = round(Fraction(entry), MAX_DECIMALS) if abs(entry) < 1e15 else MAX_TYPED + 1
    else:
        number = _spelled_number(text_of(entry), [unit.strip().lower() for unit in units])
    if not -MAX_TYPED <= number <= MAX_TYPED or number.denominator > 10**MAX_DECIMALS:
        raise PyrulesError(
            f"Numbers go up to {MAX_TYPED:,}, with {MAX_DECIMALS} decimals.", code="out_of_range"
        )
    return exact(number)


def _spelled_number(entry: str, units: list[str]) -> Fraction:
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", entry[:100])
    text = " ".join(unicodedata.normalize("NFKC", spaced).translate(_SIGNS).lower().split())
    text = min([text, *map(text.removesuffix, units)], key=len).rstrip()
    if re.fullmatch(_AS_SPREADSHEETS_WRITE, text) and len(entry) <= 100:
        return Fraction(text.replace(" ", "").replace(",", "."))
    match = _NUMBER.fullmatch(text)
    if not match or len(entry) > 100 or (match[4] and not int(match[4])):
        raise PyrulesError(f"{quoted(entry)} is not a number.")
    sign, whole, top, bottom, decimal = match.groups()
    if not decimal:
        number = int(whole or 0) + Fraction(int(top), int(bottom))
    elif re.fullmatch(r"[1-9]\d{0,2},\d{3}", decimal):
        readings = f"{decimal.replace(',', '')} or {decimal.replace(',', '.')}"
        raise PyrulesError(f"{quoted(entry)} can be read in two ways. Write {readings}.")
    else:
        number = Fraction(decimal.replace(",", "."))
    return -number if sign == "-" else number


def _refuse_outside(number: Number, field: Input) -> Number:
    if number.denominator != 1 and not field.fractions:
        raise PyrulesError(f"This takes a whole number, not {number_text(number)}.")
    if field.low is not None and number < field.low:
        raise PyrulesError(
            f"This can't be less than {number_text(field.low)}.", code="out_of_range"
        )
    if field.high is not None and number > field.high:
        raise PyrulesError(
            f"This can't be more than {number_text(field.high)}.", code="out_of_range"
        )
    return number


def _text(entry: object) -> str:
    text = "" if entry is None else text_of(entry)
    if len(text) > MAX_TEXT:
        raise PyrulesError(f"This can have {MAX_TEXT:,} characters.", code="too_large")
    if re.search("[\ud800-\udfff]", text):  # No file could hold it.
        raise PyrulesError("This has half of a character. Type it again.")
    return text


def fold_name(name: str) -> str:
    """A name with its letter case and word breaks evened out."""
    return re.sub(r"[\s_-]+", " ", name.casefold()).strip()
