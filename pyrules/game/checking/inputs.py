"""Checking what a player types or picks: an input, or a move's prompt."""

from collections.abc import Mapping

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.values import Type, Value
from pyrules.game.checking.compiler import BrokenError, GameCompiler
from pyrules.game.definitions import Input, in_words
from pyrules.game.spec.values import InputSpec
from pyrules.game.typed import read_typed

_BLANKS: Mapping[str, Value] = {"number": 0, "flag": False, "text": ""}
_IMPLIED = {"choices": "choice", "table": "row", "among": "input"}


def check_input(compiler: GameCompiler, spec: InputSpec) -> Input:
    """Raises only for a wrong type. Other problems are noted, since formulas can be checked."""
    type = input_type(compiler, spec)
    if "none" in spec and type.kind != "row":
        compiler.object_to("none", "Only an input with a “table” can point to no row.")
    if "stays_full" in spec and "of" not in spec:
        compiler.object_to("stays_full", "Only an input with an “of” can be full.")
    if "default_formula" in spec and ("default" in spec or type.kind not in ("number", "dice")):
        compiler.object_to("default_formula", "This is for a number or dice with no “default”.")
    if "min" in spec and "max" in spec and spec["min"] > spec["max"]:
        compiler.object_to("max", "This is less than “min”.")
        return Input(type, is_pointer="among" in spec)
    field = Input(
        type,
        low=spec.get("min"),
        high=spec.get("max"),
        fractions=spec.get("fractions", False),
        none=spec.get("none", ""),
        is_pointer="among" in spec,
        clearable=spec.get("clearable", False),
        stays_full=spec.get("stays_full", False),
    )
    blank = next(iter(type.options), None) if "choices" in spec else _BLANKS.get(type.kind)
    if type.kind == "number" and not spec.get("min", 0) <= 0 <= spec.get("max", 0):
        blank = spec["min"] if spec.get("min", 0) > 0 else spec["max"]
    default = start = None
    with compiler.within("default"):
        default = (
            None
            if spec.get("unknown") or "default_formula" in spec
            else read_typed(spec.get("default", blank), field)
        )
    with compiler.within("start"):
        start = read_typed(spec["start"], field) if "start" in spec else None
    return field._replace(default=default, start=start)


def input_type(compiler: GameCompiler, spec: InputSpec) -> Type:
    compiler.spend(5)
    implied = {_IMPLIED[key] for key in spec if key in _IMPLIED}
    if len(implied | {spec.get("type", min(implied, default=""))}) > 1:
        raise PyrulesError("An input has just one of “choices”, “table”, “among” and another type.")
    if "choices" in spec:
        return Type("choice", options=spec["choices"])
    if "table" in spec:
        with under("table"):
            require(spec["table"], compiler.tables, "table")
        return Type("row", table=spec["table"])
    if "among" in spec:
        inputs = compiler.spec.get("inputs", {})
        labels = {}
        for name in spec["among"]:
            with compiler.within("among"):
                require(name, inputs, "input called")
                if not is_number(inputs[name]):
                    raise PyrulesError(f"{quoted(name)} is not a number.")
                labels[name] = inputs[name].get("label", in_words(name))
        if labels.keys() != set(spec["among"]):
            raise BrokenError
        return Type("choice", options=labels)
    kind = spec.get("type", "number")
    if kind == "choice" or kind == "row" or kind == "input":
        needed = next(key for key, implies in _IMPLIED.items() if implies == kind)
        raise PyrulesError(f"An input of this type needs {quoted(needed)}.", "type")
    return Type(kind, spec.get("unit", ""))


def is_number(spec: Mapping[str, object]) -> bool:
    """Whether an input holds a number. Its definition need not have been checked."""
    return spec.get("type", "number") == "number" and not _IMPLIED.keys() & set(spec)
